package array

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

var permuteBuiltins = []eval.Builtin{
	{
		Name: "t", Params: "x", Generic: eval.Internal, Fn: transposeMatrix,
		Help:    "Transposes a matrix. A vector becomes one row.",
		Example: `t(matrix(1:6, 2))`,
	},
	{
		Name: "aperm", Params: "a, perm = NULL, resize = TRUE, ..., keep.class = TRUE", Unsupported: "...",
		Generic: eval.Internal, Fn: permuteDimensions,
		Help:    "Permutes an array's dimensions, given by number or name; by default, it reverses them.",
		Example: `aperm(array(1:8, c(2, 2, 2)), c(2, 1, 3))`,
	},
}

// withPermutedShape returns cells with the dim and dimnames of x, permuted by order.
func withPermutedShape(cells value.Vector, x value.Value, order []int) value.Vector {
	for _, name := range [...]string{"dim", "dimnames"} {
		cells = value.With(cells, name, value.Select(x.Attr(name).(value.Vector), order))
	}
	return cells
}

func transposeMatrix(c *eval.Call) value.Value {
	x := readArray(c, "x")
	dim := value.Dim(x)
	switch {
	case x == value.Null || len(dim) > 2:
		panic(value.Errorf("argument is not a matrix"))
	case len(dim) == 2:
		order := []int{1, 0}
		return withPermutedShape(value.WithAttrsOf(value.PermuteCells(x, dim, order), x), x, order)
	}
	dimensionNames := value.DimTitles(x)
	if dimensionNames != nil {
		dimensionNames = []string{"", dimensionNames[0]}
	}
	return value.WithDimNames(value.WithDim(x, 1, x.Len()), dimensionNames, nil, value.Names(x))
}

func permuteDimensions(c *eval.Call) value.Value {
	x := c.Vector("a")
	dim := value.Dim(x)
	if dim == nil {
		panic(value.Errorf("invalid first argument, must be an array"))
	}
	order := value.Range(len(dim))
	slices.Reverse(order)
	if c.HasNonNull("perm") {
		order = value.ResolveMargins(x, c.Arg("perm"))
	}
	if len(order) != len(dim) {
		panic(value.Errorf("'perm' is of wrong length %d (!= %d)", len(order), len(dim)))
	}
	result := value.PermuteCells(x, dim, order)
	if c.Bool("resize") {
		result = withPermutedShape(result, x, order)
	} else {
		result = value.WithDim(result, dim...)
	}
	if value.Inherits(x, "table") && c.Bool("keep.class") {
		return value.With(result, "class", x.Attr("class"))
	}
	return result
}
