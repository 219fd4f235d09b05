// Package matrix provides the methods of sparse adjacency matrices, and of the matrices that R's package Matrix saved.
package matrix

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "matrix", Title: "Matrix: sparse adjacency matrices", Package: "Matrix",
	Tables: [][]eval.Builtin{matrixBuiltins, s4Builtins},
}

// A "dgCMatrix" is stored as a dense matrix with a class attribute, so every matrix function accepts it.
var matrixBuiltins = []eval.Builtin{
	{
		Name: "print.dgCMatrix", Params: "x, ...", Fn: printSparse,
		Help: "Prints a matrix with dots for its zeros.", Example: `ug(~a:b + b:c, result = "dgCMatrix")`,
	},
	{
		Name: "as.matrix.dgCMatrix", Params: "x, ...", Fn: graphargs.NewConverter("x", graphargs.MatrixForm),
		Help: "Returns a sparse matrix as a dense one.", Example: `as.matrix(ug(~a:b, result = "dgCMatrix"))`,
	},
	{
		Name: "[.dgCMatrix", Params: "x, ...", Lazy: true,
		Fn:   func(c *eval.Call) value.Value { return graphargs.MarkSparseIfMatrix(c.NextMethod()) },
		Help: "Selects from a sparse matrix.", Example: `ug(~a:b + b:c, result = "dgCMatrix")[1:2, ]`,
	},
	{
		Name:    "as.dgCMatrix",
		Aliases: []string{"as.Matrix", "as.sparseMatrix", "as.CsparseMatrix", "graphNEL2dgCMatrix"}, Params: "x",
		Fn:      graphargs.NewConverter("x", graphargs.SparseForm),
		Help:    "Returns a matrix, or a graph's adjacency matrix, that prints its zeros as dots.",
		Example: `as(ug(~a:b + b:c), "dgCMatrix")`,
	},
}

func printSparse(c *eval.Call) value.Value {
	x, class := toDense(c.Arg("x")), value.Class(c.Arg("x"))[0]
	if !value.IsMatrix(x) {
		panic(c.NewArgumentError("x", "a matrix"))
	}
	dim, numbers := value.Dim(x), value.AsDoubles(x)
	source := c.Arg("x")
	if value.IsS4(source) && source.Attr("i") == value.Null && source.Attr("j") == value.Null {
		c.Printf("%d x %d Matrix of class \"%s\"\n", dim[0], dim[1], class)
		c.Invoke("print", x)
		return c.Invisible(source)
	}
	cells := value.Make[string](len(numbers)).V[:0]
	for column := range slices.Chunk(numbers, max(dim[0], 1)) {
		notation := value.ChooseNotation(column, c.Format().Digits, c.Format().Scipen)
		for _, number := range column {
			value.Checkpoint(len(cells))
			text := notation.Format(number)
			if number == 0 { // the dot is aligned with the units digit
				text = "." + strings.Repeat(" ", len(text)-1)
			} else if number == 1 && value.IsS4(c.Arg("x")) && x.Type() == value.LogicalType {
				text = "|"
			}
			cells = append(cells, text)
		}
	}
	c.Printf("%d x %d sparse Matrix of class \"%s\"\n", dim[0], dim[1], class)
	columnNames := value.DimLabels(x, 1)
	if columnNames == nil {
		columnNames = make([]string, dim[1])
	}
	formattedMatrix := value.WithDimNames(value.WithDim(value.Of(cells), dim...), nil, value.DimLabels(x, 0),
		columnNames)
	c.InvokeWith("print", value.Arg{Value: formattedMatrix}, value.Named("quote", value.Lgl(false)),
		value.Named("right", value.Lgl(true)))
	return c.Invisible(c.Arg("x"))
}
