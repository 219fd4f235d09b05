package frame

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/crosstab"
	"chordal/eval/value"
	"chordal/stats/table"
)

var marginBuiltins = []eval.Builtin{
	{
		Name: "addmargins", Params: "A, margin = NULL, FUN = NULL, quiet = FALSE", Fn: addMargins,
		Help: "Adds a level of sums, or of other summaries, to each dimension in margin. FUN is a function, or a " +
			"list with one or more for each margin.",
		Example: `addmargins(marginSums(UCBAdmissions, 1:2))`,
	},
}

func addMargins(c *eval.Call) value.Value {
	x := crosstab.ReadNumericArrayArg(c, "A")
	if value.Inherits(x, "ftable") {
		x = value.WithDim(value.WithoutAttributes(x), value.Dim(x)...)
	}
	dimensions := value.Range(len(value.Dim(x)))
	if c.Has("margin") {
		dimensions = value.ResolveMargins(x, c.Arg("margin"))
		if len(dimensions) == 0 {
			panic(c.NewArgumentError("margin", "one or more dimensions"))
		}
	}
	summaries, quiet := readMarginFunctions(c, len(dimensions)), c.Bool("quiet")
	result := value.WithShapeOf(value.Vector(value.Of(value.AsDoubles(x))), x)
	for i, dimension := range dimensions {
		result = appendMargin(c, result, dimension, summaries[i])
	}
	if c.HasNonNull("FUN") && !quiet && len(dimensions) > 1 {
		c.Printf("Margins computed over dimensions\nin the following order:\n")
		dimensionNames := slices.Concat(value.DimTitles(x), make([]string, len(value.Dim(x))))
		for i, dimension := range dimensions {
			c.Printf("%d: %s\n", i+1, dimensionNames[dimension])
		}
	}
	if value.Inherits(x, "table") {
		return value.WithClass(result, append([]string{"table"}, value.Class(result)...)...)
	}
	return result
}

// readMarginFunctions returns the named functions in FUN for each of n margins.
func readMarginFunctions(c *eval.Call, n int) [][]value.Arg {
	if !c.HasNonNull("FUN") {
		return slices.Repeat([][]value.Arg{{value.Named("Sum", c.MustFindBuiltin("sum"))}}, n)
	}
	marginArgs, exprs := nameElements(value.Arg{Value: c.Arg("FUN")}, c.Expr("FUN"))
	functions := make([][]value.Arg, len(marginArgs))
	for i := range marginArgs {
		functions[i], _ = nameElements(marginArgs[i], exprs[i])
	}
	switch {
	case len(functions) == 1:
		return slices.Repeat(functions, n)
	case n == 1:
		return [][]value.Arg{slices.Concat(functions...)}
	case len(functions) != n:
		panic(value.Errorf("'FUN' has %d elements, but there are %d margins", len(functions), n))
	}
	return functions
}

// nameElements returns the elements of argument, which is a list or one function, and the expression of each
// within expr. An unnamed element is named by its deparsed expression.
func nameElements(argument value.Arg, expr value.Value) (elements []value.Arg, exprs []value.Value) {
	elements, exprs = []value.Arg{argument}, []value.Value{expr}
	if argument.Value.Type() == value.ListType {
		elements, exprs = value.Fields(argument.Value), value.Make[value.Value](argument.Value.Len()).V
		if call, ok := expr.(*value.Call); ok && len(call.Args) == len(elements) {
			exprs = value.AsList(call)[1:]
		}
	}
	for i := range elements {
		if elements[i].Name == "" && exprs[i] != value.Null {
			elements[i].Name = value.Deparse(exprs[i])
		}
	}
	return elements, exprs
}

// appendMargin returns x with one more level of dimension for each of functions, which holds that function's
// summaries.
func appendMargin(c *eval.Call, x value.Vector, dimension int, functions []value.Arg) value.Vector {
	dim, cells := value.Dim(x), value.AsDoubles(x)
	stride, extent, blockCount := int(table.Size(dim[:dimension])), dim[dimension], int(table.Size(dim[dimension+1:]))
	labels := value.Map(value.Range(len(dim)), func(d int) []string { return value.DimLabels(x, d) })
	if labels[dimension] == nil {
		labels[dimension] = make([]string, extent)
	}
	labels[dimension] = slices.Concat(labels[dimension], value.Map(functions, func(f value.Arg) string {
		return f.Name
	}))
	dim[dimension] += len(functions)
	extendedCells := make([]float64, 0, value.CheckLength(table.Size(dim)))
	for b := range blockCount {
		block := cells[b*stride*extent : (b+1)*stride*extent]
		extendedCells = append(extendedCells, block...)
		for _, f := range functions {
			for offset := range stride {
				c.CheckInterrupt()
				fiber := make([]float64, extent)
				for level := range fiber {
					fiber[level] = block[offset+level*stride]
				}
				summary := c.Apply(f.Value, value.Arg{Value: value.Of(fiber)})
				if !value.IsNumeric(summary) || summary.Len() != 1 {
					panic(value.Errorf("'FUN' must return one number, not %s", eval.Describe(summary)))
				}
				extendedCells = append(extendedCells, value.AsDoubles(summary)[0])
			}
		}
	}
	return value.WithDimNames(value.WithDim(value.Of(extendedCells), dim...), value.DimTitles(x), labels...)
}
