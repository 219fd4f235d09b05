package lm

import (
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var fullCoefficientBuiltins = []eval.Builtin{{
	Name: "dummy.coef", Params: "object, ...", Unsupported: "...", Generic: eval.S3, Fn: computeFullCoefficients,
	Help: "Gives each term's effect at every level of its factors, including the levels that the contrasts omit.\n\n" +
		"Under contr.sum these are the u-terms of a log-linear model.",
	Example: `dummy.coef(glm(breaks ~ tension, poisson, warpbreaks, contrasts = list(tension = "contr.sum")))`,
}, {
	Name: "print.dummy_coef", Params: "x, ..., title", Fn: printFullCoefficients,
	Help:    "Prints each term's effects under the names of its levels.",
	Example: `dummy.coef(lm(breaks ~ tension, warpbreaks))`,
}}

// enumerateValues returns a row and a label for each value of column that has a separate effect: the levels of a
// factor, and otherwise unit values.
func enumerateValues(column value.Arg) (rows value.Value, labels []string) {
	switch v := column.Value; {
	case v.Type() == value.LogicalType:
		return value.Lgl(true), []string{column.Name}
	case !value.IsNumeric(v):
		labels = value.Levels(value.AsFactor(v))
		return value.NewFactor(value.Sequence(1, len(labels)).V, labels), labels
	case value.IsMatrix(v):
		labels = value.DimLabels(v, 1)
		if labels == nil {
			labels = convert.GenerateNames("", value.Dim(v)[1])
		}
		return newIndicatorMatrix(labels), value.Map(labels, func(label string) string { return column.Name + label })
	}
	return value.Num(1), []string{column.Name}
}

// computeTermEffects evaluates term k at every combination of the values that enumerateValues returns for its
// variables.
func (m *model) computeTermEffects(k int) value.Value {
	term, columns := m.frame().Terms.Terms[k], m.frame().Columns[:len(m.frame().Terms.Variables)]
	names, separator, strides := []string{""}, "", map[int]int{}
	for _, v := range term {
		_, labels := enumerateValues(columns[v])
		if len(labels) == 1 {
			continue
		}
		value.CheckLength(float64(len(names)) * float64(len(labels)))
		strides[v] = len(names)
		names = slices.Concat(value.Map(labels, func(label string) []string {
			return value.Map(names, func(name string) string { return name + separator + label })
		})...)
		separator = ":"
	}
	if len(names) == 1 {
		names[0] = m.frame().Terms.Label(term)
	}
	grid := &formula.Frame{Terms: m.frame().Terms, RowNames: value.Of(names)}
	for v, column := range columns {
		values, labels := enumerateValues(column)
		rows := value.Map(value.Range(len(names)), func(row int) int { return row / max(1, strides[v]) % len(labels) })
		grid.Columns = append(grid.Columns, value.Named(column.Name, formula.TakeRows(value.AsVector(values), rows)))
	}
	d := m.buildDesign(grid)
	termColumns := d.SelectColumns(func(term int) bool { return term == k+1 })
	return value.WithNames(
		value.Of(
			d.Select(termColumns).Predict(indices.Pick(m.readSizedNumbers("coefficients", len(d.Columns)),
				termColumns), value.NA())), names)
}

func computeFullCoefficients(c *eval.Call) value.Value {
	m := readSingleResponseModel(c, "object")
	var effects []value.Arg
	if m.readTerms().Intercept {
		effects = append(
			effects, value.Named("(Intercept)", value.Select(value.AsVector(m.field("coefficients")), []int{0})))
	}
	for k, label := range m.readTerms().Labels() {
		effects = append(effects, value.Named(label, m.computeTermEffects(k)))
	}
	return value.WithClass(value.NewList(effects...), "dummy_coef")
}

func printFullCoefficients(c *eval.Call) value.Value {
	p, width := c.Printer(), 0
	var lines [][]string
	var labels []string
	for _, term := range value.Fields(c.List("x")) {
		labels, width = append(labels, term.Name+":   "), max(width, term.Value.Len())
		if term.Value.Len() > 1 {
			lines, labels = append(lines, value.NamesOrBlank(term.Value)), append(labels, "")
		}
		lines = append(lines, p.FormatNumbers(value.AsDoubles(term.Value)))
	}
	cells := make([]string, len(lines)*width)
	for i, line := range lines {
		for j, cell := range line {
			cells[j*len(lines)+i] = cell
		}
	}
	c.Printf("%s \n", c.StringOr("title", "Full coefficients are"))
	p.Quote, p.Right = false, true
	p.Print(value.WithDimNames(value.WithDim(value.Of(cells), len(lines), width), nil, labels, make([]string, width)))
	return c.Invisible(c.Arg("x"))
}
