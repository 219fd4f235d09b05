package linalg

import (
	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/linalg"
)

var productBuiltins = []eval.Builtin{
	{
		Name: "%*%", Params: "x, y", Generic: eval.Internal, Borrows: true, Fn: multiplyMatrices,
		Help:    "Multiplies matrices. A vector is a row or a column, whichever is conformable.",
		Example: `matrix(1:4, 2) %*% c(1, 1)`,
	},
	{
		Name: "crossprod", Params: "x, y = NULL, ...", Unsupported: "...", Borrows: true, Fn: computeCrossProduct,
		Help: "Returns t(x) %*% y, or t(x) %*% x.", Example: `crossprod(matrix(1:6, 3))`,
	},
	{
		Name: "tcrossprod", Params: "x, y = NULL, ...", Unsupported: "...", Borrows: true,
		Fn:   computeTransposedCrossProduct,
		Help: "Returns x %*% t(y), or x %*% t(x).", Example: `tcrossprod(1:2)`,
	},
}

// An operand is one factor of a matrix product. imaginary is nil unless it is complex.
type operand struct {
	linalg.Matrix
	imaginary []float64
	source    value.Value
	isVector  bool
	isRow     bool // it is a vector treated as a row
}

func readOperand(c *eval.Call, name string) operand {
	v := c.Arg(name)
	o := operand{source: v, isVector: !value.IsMatrix(v)}
	if complexes, ok := v.(*value.Complex); ok {
		o.imaginary = value.Map(complexes.V, func(z complex128) float64 { return imag(z) })
		v = value.WithShapeOf(value.Of(value.Map(complexes.V, func(z complex128) float64 { return real(z) })), v)
	}
	if !value.IsNumeric(v) {
		panic(value.Errorf("requires numeric/complex matrix/vector arguments"))
	}
	o.Matrix = convert.AsMatrix(v, name)
	return o
}

func (o operand) toComplexMatrix() linalg.ComplexMatrix {
	imaginary := linalg.New(o.Rows, o.Cols)
	copy(imaginary.Data, o.imaginary)
	return linalg.ComplexMatrix{Real: o.Matrix, Imaginary: imaginary}
}

func (o *operand) transposeVectorIf(condition bool) {
	if condition && o.isVector {
		o.Rows, o.Cols, o.isRow = 1, o.Rows, true
	}
}

// getLabels returns the dimnames along axis, and the name of that axis.
func (o operand) getLabels(axis int) (labels []string, axisName string) {
	if o.isRow {
		axis = 1 - axis
	}
	if value.IsPlain(o.source) || o.isVector && (axis != 0 || len(value.Dim(o.source)) != 1) {
		return nil, ""
	}
	axisNames := value.DimTitles(o.source)
	if axisNames != nil {
		axisName = axisNames[axis]
	}
	return value.DimLabels(o.source, axis), axisName
}

// computeProduct returns multiply(x, y), whose rows correspond to xAxis of x and whose columns correspond to
// yAxis of y.
func computeProduct(
	c *eval.Call, multiply func(a, b linalg.Matrix) linalg.Matrix, x, y operand, xAxis, yAxis int,
) value.Value {
	xExtents, yExtents := [2]int{x.Rows, x.Cols}, [2]int{y.Rows, y.Cols}
	if xExtents[1-xAxis] != yExtents[1-yAxis] {
		panic(value.Errorf("non-conformable arguments"))
	}
	value.CheckLength(float64(xExtents[xAxis]) * float64(yExtents[yAxis]))
	left, right := x.Matrix, y.Matrix
	var result value.Vector
	if x.imaginary == nil && y.imaginary == nil {
		result = value.Of(c.RunInterruptible(len(x.Data)*yExtents[yAxis]/8, func() []float64 {
			return multiply(left, right).Data
		}))
	} else {
		result = value.Of(linalg.MulComplex(multiply, x.toComplexMatrix(), y.toComplexMatrix()))
	}
	result = value.WithDim(result, xExtents[xAxis], yExtents[yAxis])
	rowLabels, rowAxisName := x.getLabels(xAxis)
	columnLabels, columnAxisName := y.getLabels(yAxis)
	switch {
	case rowLabels != nil && value.DimTitles(x.source) != nil ||
		columnLabels != nil && value.DimTitles(y.source) != nil:
		return value.WithDimNames(result, []string{rowAxisName, columnAxisName}, rowLabels, columnLabels)
	case rowLabels != nil || columnLabels != nil:
		return value.WithDimNames(result, nil, rowLabels, columnLabels)
	}
	return result
}

func multiplyMatrices(c *eval.Call) value.Value {
	x, y := readOperand(c, "x"), readOperand(c, "y")
	x.transposeVectorIf(x.Rows == y.Rows || y.isVector && y.Rows != 1)
	y.transposeVectorIf(y.Rows != x.Cols)
	return computeProduct(c, linalg.Mul, x, y, 0, 1)
}

func computeCrossProduct(c *eval.Call) value.Value {
	x := readOperand(c, "x")
	if !c.HasNonNull("y") {
		if x.imaginary != nil {
			return computeProduct(c, linalg.Cross, x, x, 1, 1)
		}
		return computeProduct(c, func(a, _ linalg.Matrix) linalg.Matrix { return linalg.Gram(a) }, x, x, 1, 1)
	}
	y := readOperand(c, "y")
	y.transposeVectorIf(y.Rows != x.Rows && x.Rows == 1)
	x.transposeVectorIf(x.Rows != y.Rows && !y.isVector)
	return computeProduct(c, linalg.Cross, x, y, 1, 1)
}

func computeTransposedCrossProduct(c *eval.Call) value.Value {
	x := readOperand(c, "x")
	if !c.HasNonNull("y") {
		if x.imaginary != nil {
			return computeProduct(c, linalg.MulTransposed, x, x, 0, 0)
		}
		return computeProduct(c, func(a, _ linalg.Matrix) linalg.Matrix { return linalg.RowGram(a) }, x, x, 0, 0)
	}
	y := readOperand(c, "y")
	x.transposeVectorIf(!y.isVector && x.Rows == y.Cols)
	y.transposeVectorIf(x.Cols != 1)
	return computeProduct(c, linalg.MulTransposed, x, y, 0, 0)
}
