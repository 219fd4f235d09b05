package linalg

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/value"
	"chordal/stats/linalg"
)

var normBuiltins = []eval.Builtin{
	{
		Name: "norm", Params: `x, type = "O"`, Fn: computeNorm,
		Help: `Returns a matrix norm: "O" the maximum absolute column sum, "I" the maximum absolute row sum, ` +
			`"F" the Frobenius norm, "M" the maximum absolute element, "2" the spectral norm.`,
		Example: `norm(matrix(1:4, 2), "F")`,
	},
	{
		Name: "rcond", Params: `x, norm = c("O", "I", "1"), triangular = FALSE, uplo = "U", ...`, Unsupported: "...",
		Fn: estimateReciprocalCondition,
		Help: "Estimates the reciprocal of the condition number, in the 1-norm or the infinity norm. For a " +
			"non-square matrix it uses the triangular factor of the QR decomposition.",
		Example: `rcond(diag(c(1, 10)))`,
	},
}

func computeNorm(c *eval.Call) value.Value {
	x := matrixargs.ReadMatrix(c, "x")
	switch strings.ToUpper(c.String("type") + " ")[0] {
	case 'O', '1':
		return value.Num(linalg.OneNorm(x))
	case 'I':
		return value.Num(linalg.OneNorm(x.Transpose()))
	case 'F', 'E':
		return value.Num(linalg.FrobeniusNorm(x))
	case 'M':
		return value.Num(linalg.MaxNorm(x))
	case '2':
		if x.HasNaN() {
			return value.Num(value.NA())
		}
		return value.Num(matrixargs.ComputeSVD(c, matrixargs.ReadFiniteMatrix(c, "x"), 0, 0).Values[0])
	}
	panic(c.NewArgumentError("type", `one of "O", "I", "F", "M" and "2"`))
}

func estimateReciprocalCondition(c *eval.Call) value.Value {
	x, norm := matrixargs.ReadMatrix(c, "x"), c.Choice("norm")
	switch {
	case x.Rows != x.Cols:
		x = matrixargs.RunFactorization(c, matrixargs.ReadFiniteMatrix(c, "x"), func(x linalg.Matrix) linalg.Matrix {
			const rankTolerance = 1e-7 // the default of qr
			if x.Rows < x.Cols {
				x = x.Transpose()
			}
			return linalg.NewQR(x, rankTolerance).R(x.Cols)
		})
	case !c.Bool("triangular"):
	case c.OneOf("uplo", "U", "L") == "U":
		x = x.UpperTriangle()
	default:
		x = x.Transpose().UpperTriangle().Transpose()
	}
	if norm == "I" {
		x = x.Transpose()
	}
	return value.Num(matrixargs.RunFactorization(c, x, linalg.ReciprocalCondition))
}
