package matrix

import (
	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
)

// A matrix that R's package Matrix saved stays an S4 object unless it is a small dgCMatrix. Its methods convert it
// to a dense matrix.
var s4Builtins = []eval.Builtin{
	{
		Name: "dim.Matrix", Params: "x", Fn: func(c *eval.Call) value.Value { return c.Arg("x").Attr("Dim") },
		Help: "Returns the dimensions of a Matrix that R saved.", Example: `dim(ug(~a:b, result = "dgCMatrix"))`,
	},
	{
		Name: "dimnames.Matrix", Params: "x",
		Fn:   func(c *eval.Call) value.Value { return convert.S4DimNames(c.Arg("x")) },
		Help: "Returns the dimnames of a Matrix that R saved.", Example: `dimnames(ug(~a:b, result = "dgCMatrix"))`,
	},
	{
		Name: "as.matrix.Matrix", Params: "...", Fn: applyToDense,
		Aliases: []string{
			"Ops.Matrix", "Math.Matrix", "Summary.Matrix", "t.Matrix", "mean.Matrix", "as.double.Matrix",
			"as.vector.Matrix", "solve.Matrix", "isSymmetric.Matrix", "is.na.Matrix",
		},
		Help:    "Applies a function to a Matrix that R saved as to a dense matrix.",
		Example: `t(ug(~a:b, result = "dgCMatrix"))`,
	},
	{
		Name: "[.Matrix", Params: "x, ...", Lazy: true, Fn: subsetS4,
		Help: "Selects from a Matrix that R saved.", Example: `ug(~a:b, result = "dgCMatrix")[1, ]`,
	},
	{
		Name: "length.Matrix", Params: "x",
		Fn:      func(c *eval.Call) value.Value { return c.Invoke("prod", c.Arg("x").Attr("Dim")) },
		Help:    "Returns the number of cells of a Matrix that R saved.",
		Example: `length(ug(~a:b, result = "dgCMatrix"))`,
	},
	{
		Name: "print.Matrix", Params: "x, ...", Fn: printSparse,
		Help: "Prints a Matrix that R saved.", Example: `ug(~a:b, result = "dgCMatrix")`,
	},
}

// toDense returns v as an ordinary matrix if it is an S4 Matrix, and otherwise v.
func toDense(v value.Value) value.Value {
	if value.IsS4Matrix(v) {
		return convert.DenseFromS4(v)
	}
	return v
}

func applyToDense(c *eval.Call) value.Value {
	return c.InvokeWith(c.GenericName(), value.Map(c.Dots(), func(arg value.Arg) value.Arg {
		return value.Named(arg.Name, value.WithoutClass(toDense(arg.Value), "Matrix"))
	})...)
}

func subsetS4(c *eval.Call) value.Value {
	return c.InvokeOn("[", value.WithoutClass(toDense(c.Arg("x")), "Matrix"), c.LazyDots()...)
}
