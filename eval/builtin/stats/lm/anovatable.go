package lm

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/glm"
)

// An anovaTable is an analysis of variance or deviance under construction.
type anovaTable struct {
	rowLabels []string
	columns   []value.Arg
}

func (t *anovaTable) addColumn(name string, column []float64) {
	t.columns = append(t.columns, value.Named(name, value.Of(column)))
}

func (t *anovaTable) addIntegerColumn(name string, column []float64) {
	t.columns = append(t.columns, value.Named(name, value.Of(value.AsInt32s(value.Of(column)))))
}

// addChiSquaredTest adds the p-value of each row that has degrees of freedom.
func (t *anovaTable) addChiSquaredTest(name string, statistics, dfs []float64) {
	t.addColumn(name, glm.ChiSquaredPValues(statistics, dfs, value.NA()))
}

// addFTests adds the statistics of tests in the column name, followed by their p-values.
func (t *anovaTable) addFTests(name string, tests glm.FTests) {
	t.addColumn(name, tests.Statistics)
	t.addColumn("Pr(>F)", tests.PValues)
}

func (t *anovaTable) toValue(heading ...string) value.Value {
	frame := value.With(value.NewFrame(t.columns...), "row.names", value.Of(t.rowLabels))
	return value.With(value.WithClass(frame, "anova", "data.frame"), "heading", value.StringsOrNull(heading))
}

func printAnova(c *eval.Call) value.Value {
	x := c.List("x")
	for _, line := range value.StringAttr(x, "heading") {
		c.Printf("%s\n", line)
	}
	names := value.Names(x)
	if !value.IsFrame(x) || len(names) == 0 {
		panic(c.NewArgumentError("x", "a data frame with column names"))
	}
	cells := convert.FromMatrix(convert.AsMatrix(x, "x"), value.AsStrings(x.Attr("row.names")), names)
	lastName := names[len(names)-1]
	table := format.NewCoefTable(cells, newPrinter(c).Digits).WithPValues(strings.HasPrefix(lastName, "Pr(") ||
		strings.HasPrefix(lastName, "P("))
	table.EstimateColumns, table.TestColumns, table.NAPrint = nil, nil, ""
	applyTableStyle(c, &table)
	for j, name := range names {
		switch {
		case strings.Index(name, " value") == 1 || name == "F" || name == "Cp" || name == "Chisq":
			table.TestColumns = append(table.TestColumns, j)
		case !strings.HasSuffix(name, "Df") && (!table.HasPValues || j < len(names)-1):
			table.ZapColumns = append(table.ZapColumns, j)
		}
	}
	c.Printer().PrintCoefTable(table)
	return c.Invisible(x)
}

func newAnovaTable(frame value.Value) *anovaTable {
	return &anovaTable{rowLabels: value.AsStrings(frame.Attr("row.names")), columns: value.Fields(frame)}
}

func (t *anovaTable) findColumn(names ...string) []float64 {
	for _, column := range t.columns {
		if slices.Contains(names, column.Name) {
			return value.AsDoubles(column.Value)
		}
	}
	panic(value.Errorf("%s is not defined for this model", names[0]))
}

func (t *anovaTable) selectRows(rows []int) *anovaTable {
	return &anovaTable{indices.Pick(t.rowLabels, rows), value.Map(t.columns, func(column value.Arg) value.Arg {
		return value.Named(column.Name, value.AsVector(column.Value).Take(rows))
	})}
}

// stackTables returns the rows of top, which may be nil, followed by all rows of bottom except the first.
func stackTables(top, bottom *anovaTable) *anovaTable {
	if top == nil {
		return bottom
	}
	combinedTable := &anovaTable{rowLabels: slices.Concat(top.rowLabels, bottom.rowLabels[1:])}
	for _, column := range top.columns {
		combinedTable.addColumn(column.Name,
			slices.Concat(value.AsDoubles(column.Value), bottom.findColumn(column.Name)[1:]))
	}
	return combinedTable
}

func (t *anovaTable) orderByCriterion() []int {
	return value.Order(value.SortKey{Values: value.Of(t.findColumn("AIC", "Cp"))})
}
