package nulldist

import (
	"math"

	"chordal/stats/dist"
	"chordal/stats/special"
)

// Regression is the exact null Distribution of the deviance for dropping DF coefficients from a normal linear model
// with ResidualDF: -CaseCount log B, where B is Beta(ResidualDF / 2, DF / 2).
type Regression struct{ CaseCount, ResidualDF, DF float64 }

// Method implements Distribution.
func (r Regression) Method() Method { return Exact }

// LogUpper implements Distribution.
func (r Regression) LogUpper(x float64) float64 {
	f := math.Expm1(x/r.CaseCount) * r.ResidualDF / r.DF
	return dist.F{DF1: r.DF, DF2: r.ResidualDF}.Prob(f, dist.LogUpper)
}

// Cumulants returns the exact cumulants of r.
func (r Regression) Cumulants() Cumulants {
	a, b := r.ResidualDF/2, (r.ResidualDF+r.DF)/2
	return Cumulants{
		special.Digamma(b) - special.Digamma(a),
		special.Polygamma(a, 1) - special.Polygamma(b, 1),
		special.Polygamma(b, 2) - special.Polygamma(a, 2),
	}.Scale(r.CaseCount)
}
