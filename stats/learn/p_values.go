package learn

import (
	"fmt"
	"math"

	"chordal/graphs"
	"chordal/stats/linalg"
)

// A PValueFunc returns the p-value for the independence of u and v given conditioningSet, which it must not retain.
// An error that matches ErrDegenerate means that the test carries no information.
type PValueFunc func(u, v int, conditioningSet []int) (float64, error)

// MaxCorrelation bounds the absolute partial correlation in Fisher's z, so that the statistic is finite.
const MaxCorrelation = 0.9999999

// A TooFewCasesError reports a test that needs more cases. It matches ErrDegenerate.
type TooFewCasesError struct{ CaseCount, MinCaseCount float64 }

func (e TooFewCasesError) Error() string {
	return fmt.Sprintf("the test needs at least %g cases, but there are %g", e.MinCaseCount, e.CaseCount)
}

// Is reports whether target is ErrDegenerate.
func (TooFewCasesError) Is(target error) bool { return target == ErrDegenerate }

// NewGaussianFromScatter returns the Data of caseCount cases with the specified sums of products. For tests and
// regression coefficients, a covariance or correlation matrix serves equally.
func NewGaussianFromScatter(scatter linalg.Matrix, caseCount float64) Gaussian {
	return Gaussian{caseCount, scatter}
}

// ComputePartialCorrelation returns the correlation of u and v given conditioningSet, clamped to [-bound, bound]. If
// it is undefined, the result is 0 and ErrDegenerate.
func (g Gaussian) ComputePartialCorrelation(u, v int, conditioningSet []int, bound float64) (float64, error) {
	uu, uv, vv := g.scatter.At(u, u), g.scatter.At(v, u), g.scatter.At(v, v)
	if len(conditioningSet) > 0 {
		uu, uv, vv = g.computeResidualProducts(u, v, conditioningSet)
	}
	r := uv / math.Sqrt(uu*vv)
	if math.IsNaN(r) || math.IsInf(r, 0) {
		return 0, ErrDegenerate
	}
	return max(-bound, min(r, bound)), nil
}

// ComputeFisherZ returns the standardized z-transform of the partial correlation, or 0 and an error.
func (g Gaussian) ComputeFisherZ(u, v int, conditioningSet []int) (float64, error) {
	df := g.caseCount - float64(len(conditioningSet)+3)
	if df <= 0 {
		return 0, TooFewCasesError{g.caseCount, float64(len(conditioningSet) + 4)}
	}
	r, err := g.ComputePartialCorrelation(u, v, conditioningSet, MaxCorrelation)
	return math.Sqrt(df) * math.Atanh(r), err
}

// ComputeFisherZPValue is the PValueFunc of the two-sided test by ComputeFisherZ.
func (g Gaussian) ComputeFisherZPValue(u, v int, conditioningSet []int) (float64, error) {
	z, err := g.ComputeFisherZ(u, v, conditioningSet)
	return math.Erfc(math.Abs(z) / math.Sqrt2), err
}

// A GSquareTest is the likelihood ratio test for factors.
type GSquareTest struct {
	Discrete
	// AdaptsDF subtracts the number of empty cells from the degrees of freedom of a conditional test, down to 1.
	AdaptsDF bool
	// MinCaseCount is the number of cases that a test needs. NaN means 10 for each degree of freedom.
	MinCaseCount float64
}

// ComputePValue is the PValueFunc of t. With an error, the p-value is 1.
func (t GSquareTest) ComputePValue(u, v int, conditioningSet []int) (float64, error) {
	df, minCaseCount := float64(t.Dims()[u]-1)*t.Parameters(v, conditioningSet), t.MinCaseCount
	if math.IsNaN(minCaseCount) {
		minCaseCount = 10 * df
	}
	if t.Total() < minCaseCount {
		return 1, TooFewCasesError{t.Total(), minCaseCount}
	}
	result, err := t.Independence(u, v, conditioningSet)
	if err != nil {
		return 1, err
	}
	if result.AdjustedDF == 0 && len(conditioningSet) > 0 {
		return 1, ErrDegenerate
	}
	if t.AdaptsDF && len(conditioningSet) > 0 {
		df = max(df-t.countEmptyCells(u, v, conditioningSet), 1)
	}
	return newChiSquaredTest(result.G2, df).P(), nil
}

// countEmptyCells returns the number of empty cells in the margin on u, v and conditioningSet.
func (t GSquareTest) countEmptyCells(u, v int, conditioningSet []int) float64 {
	vars := append([]int{u, v}, conditioningSet...)
	emptyCount := t.Size(vars)
	for _, count := range t.OccupiedCounts(vars) {
		if count > 0 {
			emptyCount--
		}
	}
	return emptyCount
}

// NewSeparationOracle returns the PValueFunc that is 1 for an m-separation in g, and 0 otherwise.
func NewSeparationOracle(g *graphs.Graph) PValueFunc {
	return func(u, v int, conditioningSet []int) (float64, error) {
		if g.MSeparates(g.Set(u), g.Set(v), g.Set(conditioningSet...)) {
			return 1, nil
		}
		return 0, nil
	}
}
