package linalg

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/linalg"
)

const qrExample = "qr(cbind(1, 1:3))"

var qrBuiltins = []eval.Builtin{
	{
		Name: "qr", Params: "x, tol = 1e-07, LAPACK = FALSE, ...", Unsupported: "LAPACK ...", Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value { return factorizeQR(c, "x") },
		Help: "Returns the QR decomposition of a matrix, and its rank. A column that depends on earlier ones " +
			"moves to the end.",
		Example: qrExample + "$rank",
	},
	{
		Name: "qr.Q", Params: "qr, complete = FALSE, Dvec", Fn: computeOrthogonalFactor,
		Help: "Returns the orthogonal factor of a QR decomposition, with its columns multiplied by Dvec if that is " +
			"given.",
		Example: "qr.Q(" + qrExample + ")",
	},
	{
		Name: "qr.R", Params: "qr, complete = FALSE", Fn: func(c *eval.Call) value.Value {
			qr, factors := decodeQR(c.Arg("qr"))
			rowCount := getInnerExtent(c, qr)
			return convert.FromMatrix(qr.R(rowCount), selectLabels(convert.RowLabels(factors), value.Range(rowCount)),
				convert.ColumnLabels(factors))
		},
		Help: "Returns the triangular factor of a QR decomposition.", Example: "qr.R(" + qrExample + ")",
	},
	{
		Name: "qr.coef", Params: "qr, y",
		Fn:      func(c *eval.Call) value.Value { return computeCoefficients(c, c.Arg("qr"), c.Arg("y")) },
		Help:    "Returns least-squares coefficients, with NA for dependent columns.",
		Example: "qr.coef(" + qrExample + ", c(1, 2, 4))",
	},
	{
		Name: "qr.solve", Params: "a, b, tol = 1e-07", Fn: solveByQR,
		Variants: []eval.Variant{{Name: "solve.qr", Params: "a, b, ...", Unsupported: "..."}},
		Help:     "Solves a system by least squares. Without b it returns the inverse.",
		Example:  `qr.solve(cbind(1, 1:3), c(1, 2, 4))`,
	},
	{
		Name: "qr.fitted", Params: "qr, y, k = qr$rank", Fn: computeFittedValues,
		Help:    "Projects y on the first k of the columns that were decomposed.",
		Example: "qr.fitted(" + qrExample + ", c(1, 2, 4))",
	},
	newProjectionBuiltin("qr.resid", "Returns y minus its projection on the columns that were decomposed.",
		linalg.QR.Residuals),
	newProjectionBuiltin("qr.qy", "Multiplies y by the orthogonal factor.", linalg.QR.Qy),
	newProjectionBuiltin("qr.qty", "Multiplies y by the transpose of the orthogonal factor.", linalg.QR.QTy),
}

func factorizeQR(c *eval.Call, name string) value.Value {
	tolerance := matrixargs.ReadTolerance(c)
	qr := matrixargs.RunFactorization(c, matrixargs.ReadFiniteMatrix(c, name), func(x linalg.Matrix) linalg.QR {
		return linalg.NewQR(x, tolerance)
	})
	return value.WithClass(value.NewList(
		value.Named(
			"qr", convert.FromMatrix(qr.Factors, convert.RowLabels(c.Arg(name)),
				selectLabels(convert.ColumnLabels(c.Arg(name)), qr.Pivot))),
		value.Named("rank", value.Int(qr.Rank)), value.Named("qraux", value.Of(qr.Aux)),
		value.Named("pivot", value.ToOneBased(qr.Pivot)),
	), "qr")
}

// decodeQR returns the decomposition in v, an R object of class "qr", and its labelled matrix of factors.
func decodeQR(v value.Value) (qr linalg.QR, factors value.Value) {
	if value.Inherits(v, "qr") && v.Type() == value.ListType {
		factors = value.Field(v, "qr")
		qr.Factors, qr.Aux = convert.AsMatrix(factors, "qr"), value.AsDoubles(value.Field(v, "qraux"))
		qr.Pivot = value.Map(value.AsInts(value.Field(v, "pivot")), func(i int) int { return i - 1 })
		qr.Rank = append(value.AsInts(value.Field(v, "rank")), -1)[0]
		if qr.Rank >= 0 && qr.Rank <= min(qr.Factors.Rows, qr.Factors.Cols, len(qr.Aux)) &&
			slices.Equal(slices.Sorted(slices.Values(qr.Pivot)), value.Range(qr.Factors.Cols)) {
			return qr, factors
		}
	}
	panic(value.Errorf("'qr' must be a QR decomposition, not %s", eval.Describe(v)))
}

func getInnerExtent(c *eval.Call, qr linalg.QR) int {
	if c.Bool("complete") {
		return qr.Factors.Rows
	}
	return min(qr.Factors.Rows, qr.Factors.Cols)
}

// mapColumns applies f to each column of rightHandSide, and returns the concatenated results and the number
// of columns.
func mapColumns(
	c *eval.Call, qr linalg.QR, rightHandSide value.Value, f func([]float64) []float64,
) (results []float64, columnCount int) {
	y := convert.AsMatrix(rightHandSide, "y")
	if y.Rows != qr.Factors.Rows {
		panic(value.Errorf("'qr' and 'y' must have the same number of rows"))
	}
	for j := range y.Cols {
		c.CheckInterrupt()
		results = append(results, f(y.Col(j))...)
	}
	return results, y.Cols
}

func newProjectionBuiltin(name, help string, project func(linalg.QR, []float64) []float64) eval.Builtin {
	return eval.Builtin{Name: name, Params: "qr, y", Help: help, Example: name + "(" + qrExample +
		", c(1, 2, 4))",
		Fn: func(c *eval.Call) value.Value {
			qr, _ := decodeQR(c.Arg("qr"))
			return projectColumns(c, qr, project)
		}}
}

// projectColumns applies project to each column of the argument y. The result has the shape and labels of y.
func projectColumns(c *eval.Call, qr linalg.QR, project func(linalg.QR, []float64) []float64) value.Value {
	results, columnCount := mapColumns(c, qr, c.Arg("y"), func(y []float64) []float64 { return project(qr, y) })
	return labelSolution(linalg.Matrix{Rows: qr.Factors.Rows, Cols: columnCount, Data: results},
		convert.RowLabels(c.Arg("y")), c.Arg("y"))
}

func computeFittedValues(c *eval.Call) value.Value {
	qr, _ := decodeQR(c.Arg("qr"))
	if c.Has("k") {
		if c.PositiveCount("k") > qr.Rank {
			panic(value.Errorf("'k' is too large").Detailf(": the rank is %d", qr.Rank))
		}
		qr.Rank = c.PositiveCount("k")
	}
	return projectColumns(c, qr, linalg.QR.Fitted)
}

func computeOrthogonalFactor(c *eval.Call) value.Value {
	qr, _ := decodeQR(c.Arg("qr"))
	columnCount := getInnerExtent(c, qr)
	cellCount := value.CheckLength(float64(qr.Factors.Rows) * float64(columnCount))
	q := c.RunInterruptible(cellCount*qr.Rank, func() linalg.Matrix { return qr.Q(columnCount) })
	if c.Has("Dvec") {
		scales := c.Floats("Dvec")
		if len(scales) < max(1, min(qr.Factors.Rows, qr.Factors.Cols)) {
			panic(c.NewArgumentError("Dvec", "one number for each column of the orthogonal factor"))
		}
		q = q.ScaleColumns(value.AsDoubles(value.Of(scales).Recycle(columnCount)))
	}
	return convert.FromMatrix(q, nil, nil)
}

func computeCoefficients(c *eval.Call, decomposition, rightHandSide value.Value) value.Value {
	qr, factors := decodeQR(decomposition)
	results, columnCount := mapColumns(c, qr, rightHandSide, func(y []float64) []float64 {
		return qr.Coefficients(y, value.NA())
	})
	names := selectLabels(convert.ColumnLabels(factors), value.Order(value.SortKey{Values: value.Ints(qr.Pivot...)}))
	return labelSolution(linalg.Matrix{Rows: qr.Factors.Cols, Cols: columnCount, Data: results}, names, rightHandSide)
}

func solveByQR(c *eval.Call) value.Value {
	decomposition := c.Arg("a")
	if !value.Inherits(decomposition, "qr") {
		decomposition = factorizeQR(c, "a")
	}
	qr, factors := decodeQR(decomposition)
	switch rowCount, columnCount := qr.Factors.Rows, qr.Factors.Cols; {
	case qr.Rank < min(rowCount, columnCount):
		panic(value.Errorf("singular matrix 'a' in solve"))
	case c.Has("b"):
		x := computeCoefficients(c, decomposition, c.Arg("b")).(*value.Double)
		for i := range x.V {
			if slices.Contains(qr.Pivot[qr.Rank:], i%columnCount) {
				x.V[i] = 0
			}
		}
		return x
	case rowCount != columnCount:
		panic(value.Errorf("only square matrices can be inverted"))
	}
	return computeCoefficients(c, decomposition,
		convert.FromMatrix(linalg.Identity(qr.Rank), nil, convert.RowLabels(factors)))
}
