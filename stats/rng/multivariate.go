package rng

import (
	"math"

	"chordal/stats/linalg"
)

// NormalMatrix draws a matrix of standard normals, a column at a time.
func (g *Generator) NormalMatrix(rows, cols int) linalg.Matrix {
	z := linalg.New(rows, cols)
	g.FillNormal(z.Data)
	return z
}

// Wishart draws by Bartlett's decomposition, given the factor of the scale
// matrix. There must be at least as many degrees of freedom as variables.
func (g *Generator) Wishart(df float64, scale linalg.Cholesky) linalg.Matrix {
	bartlettFactor := linalg.New(scale.U.Rows, scale.U.Rows)
	for j := range bartlettFactor.Cols {
		bartlettFactor.Set(j, j, math.Sqrt(g.ChiSquared(df-float64(j), 0)))
		for i := range j {
			bartlettFactor.Set(i, j, g.Normal())
		}
	}
	return linalg.Gram(linalg.Mul(bartlettFactor, scale.U))
}
