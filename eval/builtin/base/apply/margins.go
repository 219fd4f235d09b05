package apply

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/eval"
	"chordal/eval/builtin/internal/calls"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var marginBuiltins = []eval.Builtin{
	{
		Name: "apply", Params: "X, MARGIN, FUN, ..., simplify = TRUE", Lazy: true, Fn: applyOverMargins,
		Help: "Calls a function on each row (MARGIN = 1), column (2) or other slice of an array. Margins may be " +
			"given by name.",
		Example: `apply(matrix(1:6, 2), 1, sum)`,
	},
	{
		Name: "asplit", Params: "x, MARGIN, drop = FALSE", Fn: splitArray,
		Help:    "Splits an array into a list of its rows, columns or other slices.",
		Example: `asplit(matrix(1:4, 2), 1)`,
	},
	{
		Name: "sweep", Params: `x, MARGIN, STATS, FUN = "-", check.margin = TRUE, ...`, Fn: sweepMargins,
		Help: "Subtracts one number from each row, column or other slice of an array, or combines them by another " +
			"function.",
		Example: `x <- matrix(1:4, 2); sweep(x, 2, c(3, 7), "/")`,
	},
	{
		Name: "outer", Params: `X, Y, FUN = "*", ...`,
		Fn:      func(c *eval.Call) value.Value { return applyOuter(c, c.Func("FUN"), c.Dots()) },
		Help:    "Creates the array of a function's values at each pair of elements. The function must be vectorized.",
		Example: `outer(1:3, 1:3); outer(1:2, 1:2, "+")`,
	},
	{
		Name: "%o%", Params: "X, Y", Fn: func(c *eval.Call) value.Value {
			return applyOuter(c, c.MustFindBuiltin("*"), nil)
		},
		Help:    "The outer product.",
		Example: `c(0.3, 0.7) %o% c(0.5, 0.5)`,
	},
}

// A slicedArray is an array permuted so that the cells of each slice are contiguous.
type slicedArray struct {
	cells                   value.Vector
	sliceShape, marginShape shape
}

// readMargins returns the 0-based dimensions of x that MARGIN selects, and their complement.
func readMargins(c *eval.Call, x value.Value) (margins, otherDimensions []int) {
	margins = value.ResolveMargins(x, c.Arg("MARGIN"))
	if len(margins) == 0 {
		panic(c.NewArgumentError("MARGIN", "one or more dimensions, by number or name"))
	}
	return margins, indices.Complement(len(value.Dim(x)), margins...)
}

func sliceArray(c *eval.Call, name string) slicedArray {
	x := c.Arg(name)
	if value.IsFrame(x) {
		x = c.Invoke("as.matrix", x)
	}
	if value.Dim(x) == nil {
		panic(value.Errorf("dim(%s) must have a positive length", name))
	}
	x = value.With(value.Unfactor(x), "class", value.Null)
	margins, otherDimensions := readMargins(c, x)
	fullShape, order := newShape(x), slices.Concat(otherDimensions, margins)
	if !slices.IsSorted(order) {
		x = c.Invoke("aperm", x, value.ToOneBased(order))
	}
	return slicedArray{
		value.AsVector(x), fullShape.selectDimensions(otherDimensions), fullShape.selectDimensions(margins),
	}
}

// mapSlices returns the result of f on each slice. Each slice has the attributes of template.
func (s slicedArray) mapSlices(template value.Value, f func(value.Value) value.Value) []value.Value {
	results, size := value.Make[value.Value](s.marginShape.size()).V, s.sliceShape.size()
	for i := range results {
		value.Checkpoint(i)
		results[i] = f(value.WithAttrsOf(s.cells.Slice(i*size, (i+1)*size), template))
	}
	return results
}

func applyOverMargins(c *eval.Call) value.Value {
	f, s := calls.NewUnaryCaller(c, c.Func("FUN"), c.LazyDots()), sliceArray(c, "X")
	zeroSlice := s.sliceShape.toVectorOrArray(value.MakeVector(s.cells.Type(), s.sliceShape.size()))
	if s.marginShape.size() == 0 { // a call on a zero-filled slice determines the result type
		return s.marginShape.toVectorOrArray(value.AsVector(f.Call(zeroSlice)).Slice(0, 0))
	}
	results := s.mapSlices(zeroSlice, func(slice value.Value) value.Value { return f.Call(slice) })
	first := results[0]
	if !c.Bool("simplify") || first.Type() >= value.ListType || !hasEqualLengths(results) {
		return s.marginShape.toVectorOrArray(value.Of(results))
	}
	cells := value.AsVector(value.Unlist(value.Of(results), false, false))
	switch first.Len() {
	case 0:
		return cells
	case 1:
		return s.marginShape.toVectorOrArray(cells)
	}
	resultShape := shape{dim: []int{first.Len()}, labels: [][]string{value.Names(first)}}
	if slices.ContainsFunc(results, func(v value.Value) bool {
		return !slices.Equal(value.Names(v), resultShape.labels[0])
	}) {
		resultShape.labels[0] = nil
	}
	if len(s.sliceShape.titles) == 1 && s.sliceShape.titles[0] != "" &&
		len(resultShape.labels[0]) == len(s.sliceShape.labels[0]) {
		resultShape.titles = s.sliceShape.titles
	}
	return resultShape.concat(s.marginShape).toArray(value.AsVector(value.Unfactor(cells)))
}

func splitArray(c *eval.Call) value.Value {
	s := sliceArray(c, "x")
	template := value.Value(value.Null)
	if !c.Bool("drop") && len(s.sliceShape.dim) > 0 {
		template = s.sliceShape.toArray(value.Make[value.Bool](s.sliceShape.size()))
	}
	return s.marginShape.toArray(value.Of(s.mapSlices(template, func(slice value.Value) value.Value {
		c.CheckInterrupt()
		return slice
	})))
}

func sweepMargins(c *eval.Call) value.Value {
	x, stats := c.Arg("x"), value.AsVector(value.Unfactor(c.Vector("STATS")))
	template := x
	if value.IsFrame(x) {
		// dimensions only, no cells
		template = value.With[value.Value](value.Null, "dim", value.Ints(value.FrameRowCount(x), x.Len()))
	}
	if value.Dim(template) == nil {
		panic(c.NewArgumentError("x", "a matrix, array or data frame"))
	}
	margins, otherDimensions := readMargins(c, template)
	order := slices.Concat(margins, otherDimensions)
	fullShape := newShape(template)
	if c.Bool("check.margin") {
		warnOnExtentMismatch(c, stats, fullShape.selectDimensions(margins))
	}
	broadcastStats := value.WithDim(stats.Recycle(fullShape.size()), fullShape.selectDimensions(order).dim...)
	inversePermutation := value.ToOneBased(value.Order(value.SortKey{Values: value.Ints(order...)}))
	return c.Apply(
		c.Func("FUN"), append(value.PositionalArgs(x, c.Invoke("aperm", broadcastStats, inversePermutation)),
			c.Dots()...)...)
}

func warnOnExtentMismatch(c *eval.Call, stats value.Vector, margins shape) {
	switch dim := value.Dim(stats); {
	case stats.Len() > margins.size():
		c.Warnf("STATS is longer than the extent of 'dim(x)[MARGIN]'")
	case len(dim) > 1 && len(dim) == len(margins.dim) && !slices.Equal(dim, margins.dim):
		c.Warnf("length(STATS) or dim(STATS) do not match dim(x)[MARGIN]")
	case stats.Len() > 0 && margins.size()%stats.Len() != 0:
		c.Warnf("STATS does not recycle exactly across MARGIN")
	}
}

func applyOuter(c *eval.Call, fn value.Value, extraArgs []value.Arg) value.Value {
	x, y := c.Vector("X"), c.Vector("Y")
	resultShape := newShape(x).concat(newShape(y))
	size := resultShape.size()
	if builtin, ok := fn.(value.Builtin); ok && builtin.Name() == "*" && len(extraArgs) == 0 {
		if value.IsNumeric(x) && value.IsNumeric(y) {
			return resultShape.toArray(computeOuterProduct(value.AsDoubles(x), value.AsDoubles(y)))
		}
		if x == value.Null || y == value.Null || value.IsFactor(x) || value.IsFactor(y) {
			panic(value.Errorf("requires numeric/complex matrix/vector arguments"))
		}
	}
	f := calls.NewCaller(c, fn, value.PositionalArgs(value.Sym("X"), value.Sym("Y")), extraArgs)
	result := f.Call(
		c.Invoke("rep", value.WithNames(x, nil), value.Int(y.Len())),
		c.InvokeWith("rep", value.Arg{Value: value.WithNames(y, nil)}, value.Named("each", value.Int(x.Len()))))
	if result.Len() != size {
		panic(value.Errorf("dims [product %d] do not match the length of object [%d]", size, result.Len()))
	}
	return resultShape.toArray(value.AsVector(result))
}

func computeOuterProduct(x, y []float64) value.Vector {
	products := value.Make[float64](len(x) * len(y))
	for j, factor := range y {
		floats.ScaleTo(products.V[j*len(x):(j+1)*len(x)], factor, x)
	}
	return products
}
