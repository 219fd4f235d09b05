package linalg

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

var kroneckerBuiltins = []eval.Builtin{
	{
		Name: "kronecker", Aliases: []string{"%x%"}, Params: `X, Y, FUN = "*", make.dimnames = FALSE, ...`,
		Fn:      computeKronecker,
		Help:    "Returns the Kronecker product: each element of X becomes a block, that element times Y.",
		Example: `diag(2) %x% matrix(1:4, 2)`,
	},
}

func computeKronecker(c *eval.Call) value.Value {
	x, y := readArray(c, "X"), readArray(c, "Y")
	if !c.Has("FUN") && x.Type() < value.DoubleType {
		x = value.Coerce(x, value.DoubleType)
	}
	rank := max(len(value.Dim(x)), len(value.Dim(y)))
	xDim, yDim := padDim(x, rank), padDim(y, rank)
	dim := value.Zip(xDim, yDim, rank, func(nx, ny int) int { return nx * ny })
	operands := c.RunInterruptible(value.CheckLength(float64(x.Len())*float64(y.Len())), func() []value.Arg {
		xPositions, yPositions := pairPositions(xDim, yDim)
		return value.PositionalArgs(x.Take(xPositions), y.Take(yPositions))
	})
	result := value.SetAttr(c.Apply(c.Func("FUN"), append(operands, c.Dots()...)...), "dim", value.Ints(dim...))
	if !c.Bool("make.dimnames") || x.Attr("dimnames") == value.Null && y.Attr("dimnames") == value.Null {
		return result
	}
	getLabel := func(v value.Value, d, i int) string {
		if d >= len(value.Dim(v)) || value.DimLabels(v, d) == nil {
			return ""
		}
		return value.FormatNAString(value.DimLabels(v, d)[i])
	}
	return value.WithDimNames(result, nil, value.Map(value.Range(rank), func(d int) []string {
		return value.Map(value.Range(dim[d]), func(i int) string {
			return getLabel(x, d, i/yDim[d]) + ":" + getLabel(y, d, i%yDim[d])
		})
	})...)
}

func readArray(c *eval.Call, name string) value.Vector {
	switch x := c.Vector(name); {
	case value.IsFrame(x):
		return value.AsVector(c.Invoke("as.matrix", x))
	case value.Dim(x) == nil:
		return value.AsVector(c.Invoke("as.array", x))
	default:
		return x
	}
}

// padDim returns the extents of x, padded with ones to length rank.
func padDim(x value.Value, rank int) []int {
	return slices.Concat(value.Dim(x), slices.Repeat([]int{1}, rank))[:rank]
}

// pairPositions returns, for each cell of the Kronecker product, the positions of its factors in X and Y.
// Each dimension replicates the positions of the earlier dimensions, with Y's index varying fastest.
func pairPositions(xDim, yDim []int) (xPositions, yPositions []int) {
	xPositions, yPositions = []int{0}, []int{0}
	xStride, yStride := 1, 1
	for d, nx := range xDim {
		ny, blockSize := yDim[d], len(xPositions)
		nextX, nextY := value.Make[int](blockSize*nx*ny).V, value.Make[int](blockSize*nx*ny).V
		for i := range nx * ny {
			xOffset, yOffset := i/ny*xStride, i%ny*yStride
			for k := range blockSize {
				nextX[i*blockSize+k], nextY[i*blockSize+k] = xPositions[k]+xOffset, yPositions[k]+yOffset
			}
		}
		xPositions, yPositions, xStride, yStride = nextX, nextY, xStride*nx, yStride*ny
	}
	return xPositions, yPositions
}
