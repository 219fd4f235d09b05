package frame

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/crosstab"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

var ftableBuiltins = []eval.Builtin{
	{
		Name: "ftable", Params: "..., exclude = NULL, row.vars = NULL, col.vars = NULL", Generic: eval.S3,
		Fn: buildFlatTable,
		Help: "Converts a multi-way table to a two-dimensional flat table, or tabulates factors into one.\n\n" +
			"row.vars and col.vars choose the variables, by number or by name. If both are given, any others are " +
			"summed over.",
		Example: `ftable(HairEyeColor, row.vars = "Eye")`,
	},
	{
		Name: "ftable.formula", Params: "formula, data = NULL, subset, na.action, ...", Lazy: true,
		Fn:      buildFlatTableByFormula,
		Help:    "Creates a flat table from the formula columns ~ rows.",
		Example: `ftable(Admit ~ Dept + Gender, UCBAdmissions)`,
	},
	{
		Name: "as.table.ftable", Params: "x, ...", Unsupported: "...",
		Fn:      func(c *eval.Call) value.Value { return readFlatTableArg(c).toTable() },
		Help:    "Converts a flat table to a table of its row variables and then its column variables.",
		Example: `as.table(ftable(HairEyeColor))`,
	},
	{
		Name: "as.data.frame.ftable", Params: "x, row.names = NULL, optional = FALSE, ...", Inert: "optional",
		Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			return crosstab.ToCellFrame(c, readFlatTableArg(c).toTable(), "Freq", true)
		},
		Help: "Lists the cells of a flat table.", Example: `head(as.data.frame(ftable(HairEyeColor)))`,
	},
	{
		Name: "as.matrix.ftable", Params: `x, sep = "_", ...`, Unsupported: "...", Fn: func(c *eval.Call) value.Value {
			f, separator := readFlatTableArg(c), c.String("sep")
			dimensionNames := []string{
				strings.Join(f.rows.Names(), separator), strings.Join(f.columns.Names(), separator),
			}
			return value.WithDimNames(f.toMatrix(), dimensionNames, joinLevels(f.rows, separator),
				joinLevels(f.columns, separator))
		},
		Help:    "Converts a flat table to a matrix whose labels join the levels with sep.",
		Example: `as.matrix(ftable(UCBAdmissions))`,
	},
}

// A buildFlatTable is an ftable: a matrix with a row for each combination of the row variables and a column for
// each combination of the column variables. The last variable varies fastest.
type flatTable struct {
	cells         value.Vector
	rows, columns table.Domain
}

func countCells(domain table.Domain) int { return int(table.Size(domain.Dims())) }

func readFlatTableArg(c *eval.Call) flatTable { return toFlatTable(c.Arg("x")) }

// toDomain converts a named list of level vectors to a domain.
func toDomain(levels value.Value) table.Domain {
	return value.Map(value.Fields(levels), func(v value.Arg) table.Variable {
		return table.Variable{Name: v.Name, Levels: value.Labels(v.Value)}
	})
}

func toFlatTable(x value.Value) flatTable {
	f := flatTable{
		value.WithoutAttributes(value.AsVector(x)), toDomain(x.Attr("row.vars")), toDomain(x.Attr("col.vars")),
	}
	if !slices.Equal(value.Dim(x), []int{countCells(f.rows), countCells(f.columns)}) {
		panic(value.Errorf("'x' must be a flat table whose shape agrees with its row.vars and col.vars"))
	}
	return f
}

func (f flatTable) toMatrix() value.Vector {
	return value.WithDim(f.cells, countCells(f.rows), countCells(f.columns))
}

func (f flatTable) toValue() value.Value {
	buildLevelList := func(domain table.Domain) value.Value {
		levels := value.Map(domain, func(v table.Variable) value.Value { return value.Of(v.Levels) })
		return value.With(value.Of(levels), "names", value.Of(domain.Names()))
	}
	x := value.WithClass(f.toMatrix(), "ftable")
	return value.With(value.With(x, "row.vars", buildLevelList(f.rows)), "col.vars", buildLevelList(f.columns))
}

// computeStorageOrder returns the dimensions in rows and columns, ordered from the fastest varying to the
// slowest.
func computeStorageOrder(rows, columns []int) []int {
	order := slices.Concat(columns, rows)
	slices.Reverse(order)
	return order
}

func (f flatTable) toTable() value.Vector {
	domain := slices.Concat(f.rows, f.columns)
	dimensions := value.Range(len(domain))
	// Reversing each side twice restores it, so the order is its own inverse.
	order := computeStorageOrder(dimensions[:len(f.rows)], dimensions[len(f.rows):])
	x := crosstab.AsTable(value.PermuteCells(f.cells, indices.Pick(domain, order).Dims(), order), domain)
	return value.With(x, "dim", value.WithNames(x.Attr("dim"), domain.Names()))
}

// flattenArray returns the flat table of x with the dimensions in rows and columns, summed over any others.
func flattenArray(c *eval.Call, x value.Vector, rows, columns []int) flatTable {
	order, domain := computeStorageOrder(rows, columns), convert.DomainOf(crosstab.ProvideDimNames(c, x))
	dimensionNames := slices.Concat(value.DimTitles(x), make([]string, len(domain)))
	for d := range domain {
		domain[d].Name = dimensionNames[d]
	}
	if value.Unique(value.Ints(order...)).Len() < len(order) {
		panic(value.Errorf("a variable cannot be in both the rows and the columns"))
	}
	f := flatTable{rows: indices.Pick(domain, rows), columns: indices.Pick(domain, columns)}
	if len(order) == len(domain) {
		f.cells = value.PermuteCells(x, value.Dim(x), order)
	} else {
		f.cells = crosstab.CoerceSums(crosstab.ToDenseTable(x).Margin(order).Cells, x)
	}
	return f
}

func findOtherDimensions(x value.Value, excluded []int) []int {
	return indices.Complement(len(value.Dim(x)), excluded...)
}

// asArray returns x as an array, and reports whether x is an array or an ftable.
func asArray(x value.Value) (value.Vector, bool) {
	if value.Inherits(x, "ftable") {
		return toFlatTable(x).toTable(), true
	}
	if value.Dim(x) == nil {
		return nil, false
	}
	return x.(value.Vector), true
}

func buildFlatTable(c *eval.Call) value.Value {
	args := c.LazyDots()
	if len(args) == 0 {
		panic(value.Errorf("nothing to tabulate"))
	}
	x, isArray := asArray(value.Force(args[0].Value))
	if isArray && len(args) > 1 {
		panic(
			value.Errorf(
				"a table must be the only argument in '...'; specify its layout with row.vars = and col.vars ="))
	}
	if !isArray {
		if c.Has("exclude") {
			args = append(args, value.Named("exclude", c.Arg("exclude")))
		}
		x = value.AsVector(c.InvokeWith("table", args...))
	}
	rows, columns := value.ResolveMargins(x, c.Arg("row.vars")), value.ResolveMargins(x, c.Arg("col.vars"))
	switch {
	case c.HasNonNull("row.vars") && c.HasNonNull("col.vars"):
	case c.HasNonNull("row.vars"):
		columns = findOtherDimensions(x, rows)
	case c.HasNonNull("col.vars"):
		rows = findOtherDimensions(x, columns)
	default:
		columns = []int{len(value.Dim(x)) - 1}
		rows = findOtherDimensions(x, columns)
	}
	return flattenArray(c, x, rows, columns).toValue()
}

func buildFlatTableByFormula(c *eval.Call) value.Value {
	f := formula.From(c, c.Arg("formula"), c.Env())
	left, right := formula.Left(f), formula.Right(f)
	if left == nil {
		panic(value.Errorf("'formula' must have both left and right hand sides"))
	}
	if value.IsSymbol(left, ".") && value.IsSymbol(right, ".") {
		panic(value.Errorf("'formula' has '.' in both left and right hand sides"))
	}
	x, isArray := asArray(c.Arg("data"))
	if !isArray {
		combinedFormula := formula.New(nil, formula.Join("+", []value.Value{right, left}), formula.Env(f, c.Env()))
		frame := formula.NewFrame(c, formula.ReadFrameSpec(c, combinedFormula))
		x = value.AsVector(c.InvokeOn("table", value.NewList(frame.Columns...), c.Dots()...))
	} else if c.Has("subset") || len(c.LazyDots()) > 0 {
		panic(value.Errorf("only 'formula' and 'data' can be given when the data are a table"))
	}
	rows, columns := resolveSideDimensions(c, right, x), resolveSideDimensions(c, left, x)
	if value.IsSymbol(left, ".") {
		columns = findOtherDimensions(x, rows)
	} else if value.IsSymbol(right, ".") {
		rows = findOtherDimensions(x, columns)
	}
	return flattenArray(c, x, rows, columns).toValue()
}

// resolveSideDimensions returns the dimensions of x that side, one side of a formula, names.
func resolveSideDimensions(c *eval.Call, side, x value.Value) []int {
	if value.IsSymbol(side, ".") {
		return nil
	}
	terms := formula.Expand(c, formula.New(nil, side, nil), formula.ExpandOptions{DotIsName: true})
	return value.ResolveMargins(x, value.Of(value.Map(terms.Terms, func(term formula.Term) string {
		if len(term) > 1 {
			panic(value.Errorf("interactions are not allowed"))
		}
		return formula.ColumnName(terms.Variables[term[0]])
	})))
}

// joinLevels returns a label for each cell of domain, with the last variable varying fastest.
func joinLevels(domain table.Domain, separator string) []string {
	if len(domain) == 0 {
		return nil
	}
	labels := domain[0].Levels
	for _, variable := range domain[1:] {
		var extendedLabels []string
		for _, label := range labels {
			for _, level := range variable.Levels {
				extendedLabels = append(extendedLabels,
					value.FormatNAString(label)+separator+value.FormatNAString(level))
			}
		}
		labels = extendedLabels
	}
	return labels
}
