package array

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/convert"
	"chordal/eval/value"
)

var indexBuiltins = []eval.Builtin{
	{
		Name: "row", Aliases: []string{"col"}, Params: "x, as.factor = FALSE", Fn: makeIndexMatrix,
		Help:    "Returns the matrix of each cell's row or column number.",
		Example: `x <- diag(3); row(x) - col(x)`,
	},
	{
		Name: "slice.index", Params: "x, MARGIN", Fn: makeSliceIndex,
		Help:    "Returns the array of each cell's index along one dimension, or among the combinations of several.",
		Example: `slice.index(array(0, c(1, 2, 2)), 3)`,
	},
	{
		Name: "upper.tri", Aliases: []string{"lower.tri"}, Params: "x, diag = FALSE", Fn: makeTriangleMask,
		Help:    "Returns a logical matrix that selects the cells above, or below, a matrix's diagonal.",
		Example: `x <- matrix(1:9, 3); x[upper.tri(x)]`,
	},
	{
		Name: "arrayInd", Params: "ind, .dim, .dimnames = NULL, useNames = FALSE", Fn: toArrayIndices,
		Help:    "Converts linear positions in an array to rows of indices.",
		Example: `arrayInd(5, c(2, 3))`,
	},
	{
		Name: "max.col", Params: `m, ties.method = c("random", "first", "last")`, Fn: findMaxColumns,
		Help:    "Returns the column of each row's maximum.",
		Example: `max.col(rbind(c(1, 5, 2), c(9, 0, 3)))`,
	},
}

// listIndicesAlong returns the one-based index along dimension d of each cell of an array with extents dim.
func listIndicesAlong(dim []int, d int) []int32 {
	stride, cellCount := value.CellCount(dim[:d]), value.CellCount(dim)
	period := make([]int32, 0, stride*dim[d])
	for index := range int32(dim[d]) {
		for range stride {
			period = append(period, index+1)
		}
	}
	return value.AsInt32s(value.Of(period).Recycle(cellCount))
}

func makeIndexMatrix(c *eval.Call) value.Value {
	dim, d := value.AsInts(dispatchDim(c, c.Arg("x"))), 0
	if len(dim) != 2 {
		panic(value.Errorf("a matrix-like object is required as argument to 'row'/'col'"))
	}
	if c.Name() == "col" {
		d = 1
	}
	indices := value.Of(listIndicesAlong(dim, d))
	if c.Bool("as.factor") {
		levels := c.Invoke(c.Name()+"names", c.Arg("x"), value.Lgl(false), value.Str(""))
		indices = value.NewFactor(indices.V, value.AsStrings(levels))
	}
	return value.WithDim(indices, dim...)
}

func makeSliceIndex(c *eval.Call) value.Value {
	x := asArray(c)
	dim, stride := value.Dim(x), int32(1)
	result, margins := slices.Repeat([]int32{1}, x.Len()), value.ResolveMargins(x, c.Arg("MARGIN"))
	if len(margins) == 0 {
		panic(c.NewArgumentError("MARGIN", "one or more dimensions"))
	}
	for _, d := range margins {
		for i, index := range listIndicesAlong(dim, d) {
			result[i] += (index - 1) * stride
		}
		stride *= int32(dim[d])
	}
	return value.WithDim(value.Of(result), dim...)
}

func makeTriangleMask(c *eval.Call) value.Value {
	dim := value.AsInts(dispatchDim(c, c.Arg("x")))
	if len(dim) != 2 {
		dim = []int{vectorargs.ReadCells(c, "x").Len(), 1}
	}
	isUpper, includeDiagonal := c.Name() == "upper.tri", c.Bool("diag")
	mask := value.Make[value.Bool](dim[0] * dim[1])
	for j := range dim[1] {
		column := mask.V[j*dim[0] : (j+1)*dim[0]]
		for i := range column {
			column[i] = value.BoolOf(i == j && includeDiagonal || i != j && i < j == isUpper)
		}
	}
	return value.WithDim(mask, dim...)
}

func toArrayIndices(c *eval.Call) value.Value {
	positions, dim := value.AsInts(value.Of(c.Floats("ind"))), c.Ints(".dim")
	n := len(positions)
	if len(dim) == 0 || n > 0 && slices.Min(dim) < 1 {
		panic(c.NewArgumentError(".dim", "the extents of an array"))
	}
	if slices.ContainsFunc(positions, func(p int) bool { return p < 1 && p != int(value.NAInt) }) {
		panic(c.NewArgumentError("ind", "positions from 1"))
	}
	indices := value.Make[int32](n * len(dim))
	for i, p := range positions {
		quotient := p - 1
		for d, extent := range dim {
			indices.V[d*n+i], quotient = int32(quotient%extent+1), quotient/extent
			if p == int(value.NAInt) {
				indices.V[d*n+i] = value.NAInt
			}
		}
	}
	result := value.WithDim(indices, n, len(dim))
	if !c.Bool("useNames") {
		return result
	}
	dimnames := c.List(".dimnames")
	columnLabels := value.Names(dimnames)
	switch {
	case len(columnLabels) == len(dim) && slices.ContainsFunc(columnLabels, func(title string) bool {
		return title != ""
	}):
	case len(dim) == 2:
		columnLabels = []string{"row", "col"}
	default:
		columnLabels = convert.GenerateNames("dim", len(dim))
	}
	rowLabels := value.Value(value.Null)
	if dimnames.Len() > 0 {
		rowLabels = value.Subset(dimnames.V[0], []value.Value{indices.Slice(0, n)}, true)
	}
	return value.SetAttr(result, "dimnames", value.ListOf(rowLabels, value.Of(columnLabels)))
}

func findMaxColumns(c *eval.Call) value.Value {
	x, tiesMethod := vectorargs.AsColumn(readArray(c, "m")), c.Choice("ties.method")
	cells, dim := readNumericCells(x), value.Dim(x)
	result, row := value.Make[int32](dim[0]), make([]float64, dim[1])
	for i := range result.V {
		for j := range row {
			row[j] = cells[i+j*dim[0]]
		}
		result.V[i] = value.NAInt
		if len(row) > 0 && !slices.ContainsFunc(row, math.IsNaN) {
			result.V[i] = int32(findMaxIndex(c, row, tiesMethod) + 1)
		}
	}
	return result
}

// findMaxIndex returns the index of the maximum of row. If tiesMethod is "random", values within a relative
// tolerance of 1e-5 are tied, as R documents, and the kth tied value is selected with probability 1/k
// (reservoir sampling).
func findMaxIndex(c *eval.Call, row []float64, tiesMethod string) (maxIndex int) {
	tolerance, tieCount := 0.0, 1.0
	for _, x := range row {
		if tiesMethod == "random" && !math.IsInf(x, 0) {
			tolerance = max(tolerance, 1e-5*math.Abs(x))
		}
	}
	maxValue := row[0]
	for j := 1; j < len(row); j++ {
		switch {
		case row[j] > maxValue+tolerance:
			maxIndex, maxValue, tieCount = j, row[j], 1
		case row[j] < maxValue-tolerance || tiesMethod == "first":
		case tiesMethod == "last":
			maxIndex = j
		default:
			tieCount++
			if tieCount*args.Generator(c.Interp).Uniform() < 1 {
				maxIndex = j
			}
		}
	}
	return maxIndex
}
