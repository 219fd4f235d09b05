package glm

import (
	"math"

	"chordal/stats/dist"
	"chordal/stats/linalg"
)

// SequentialSumsOfSquares returns the terms that have a non-aliased column in qr, each with its degrees of
// freedom and the sum of squares that it explains after the preceding terms. columnTerms has the term of each
// column of the design, and effects is Q'y.
func SequentialSumsOfSquares(
	qr linalg.QR, effects []float64, columnTerms []int,
) (terms []int, dfs, sumsOfSquares []float64) {
	for i, j := range qr.Pivot[:qr.Rank] {
		if len(terms) == 0 || terms[len(terms)-1] != columnTerms[j] {
			terms, dfs, sumsOfSquares = append(terms, columnTerms[j]), append(dfs, 0), append(sumsOfSquares, 0)
		}
		dfs[len(dfs)-1]++
		sumsOfSquares[len(sumsOfSquares)-1] += effects[i] * effects[i]
	}
	return terms, dfs, sumsOfSquares
}

// Decrements returns x[i-1] - x[i] for each i. The first element is missingValue.
func Decrements(x []float64, missingValue float64) []float64 {
	return tabulate(len(x), func(i int) float64 {
		if i == 0 {
			return missingValue
		}
		return x[i-1] - x[i]
	})
}

// ClampToNonNegative returns x with 0 for its negative elements, which result from rounding error. It preserves
// the payload of a NaN.
func ClampToNonNegative(x []float64) []float64 {
	return tabulate(len(x), func(i int) float64 {
		if x[i] < 0 {
			return 0
		}
		return x[i]
	})
}

// ChiSquaredPValues returns the p-value of each of statistics. A negative element of dfs compares the models in
// reverse order, so that its statistic is negated too. The result is missingValue where there are no degrees of
// freedom or the signs disagree.
func ChiSquaredPValues(statistics, dfs []float64, missingValue float64) []float64 {
	return tabulate(len(dfs), func(i int) float64 {
		statistic, df := math.Copysign(1, dfs[i])*statistics[i], math.Abs(dfs[i])
		if !(statistic >= 0 && df > 0) {
			return missingValue
		}
		return dist.ChiSquared{DF: df}.Prob(statistic, dist.Upper)
	})
}

// FPValue returns the upper tail probability of an F statistic. It returns a NaN statistic unchanged.
func FPValue(statistic, numeratorDF, denominatorDF float64) float64 {
	if math.IsNaN(statistic) {
		return statistic
	}
	return dist.F{DF1: numeratorDF, DF2: denominatorDF}.Prob(statistic, dist.Upper)
}

// FTests holds the statistics and p-values of a series of F tests.
type FTests struct{ Statistics, PValues []float64 }

// NewFTests tests each of reductions in deviance, on dfs degrees of freedom, against a dispersion with
// dispersionDF degrees of freedom. The results are missingValue where there are no degrees of freedom or the
// statistic is negative.
func NewFTests(reductions, dfs []float64, dispersion, dispersionDF, missingValue float64) (tests FTests) {
	for i, df := range dfs {
		tests.add(reductions[i], df, dispersion, dispersionDF, missingValue)
	}
	return tests
}

func (tests *FTests) add(reduction, df, dispersion, dispersionDF, missingValue float64) {
	statistic, pValue := reduction/df/dispersion, missingValue
	if !(math.Abs(df) > 0) || statistic < 0 {
		statistic = missingValue
	} else {
		pValue = FPValue(statistic, math.Abs(df), dispersionDF)
	}
	tests.Statistics, tests.PValues = append(tests.Statistics, statistic), append(tests.PValues, pValue)
}

// MallowsCp returns, for each model, its deviance plus twice the dispersion for each of its parameters.
func MallowsCp(deviances, residualDFs []float64, dispersion float64, caseCount int) []float64 {
	return tabulate(len(deviances), func(i int) float64 {
		return deviances[i] + 2*dispersion*(float64(caseCount)-residualDFs[i])
	})
}

// InformationCriterion returns -2 logLikelihood plus penalty for each parameter: 2 for AIC, and the logarithm of
// the number of cases for BIC.
func InformationCriterion(logLikelihood, parameterCount, penalty float64) float64 {
	return -2*logLikelihood + penalty*parameterCount
}

// SingleTermFits holds the statistics of a base model, at index 0, and of the models that differ from it by the
// addition or deletion of one term.
type SingleTermFits struct {
	IsAddition       bool
	Deviances, Ranks []float64
	CaseCount        int
	MissingValue     float64 // the result of comparing the base model with itself
}

// findPair returns the indexes of the smaller and the larger of the base model and model i.
func (s SingleTermFits) findPair(i int) (smallerIndex, largerIndex int) {
	if s.IsAddition {
		return 0, i
	}
	return i, 0
}

func (s SingleTermFits) tabulatePairs(compare func(smallerIndex, largerIndex int) float64) []float64 {
	return tabulate(len(s.Ranks), func(i int) float64 {
		if i == 0 {
			return s.MissingValue
		}
		return compare(s.findPair(i))
	})
}

// DFs returns the degrees of freedom of each term.
func (s SingleTermFits) DFs() []float64 {
	return s.tabulatePairs(func(smallerIndex, largerIndex int) float64 {
		return s.Ranks[largerIndex] - s.Ranks[smallerIndex]
	})
}

// ComputeReductions returns, for each term, x in the model without it minus x in the model with it.
func (s SingleTermFits) ComputeReductions(x []float64) []float64 {
	return s.tabulatePairs(func(smallerIndex, largerIndex int) float64 { return x[smallerIndex] - x[largerIndex] })
}

// ComputeLinearCriteria returns the LinearCriterion of each model.
func (s SingleTermFits) ComputeLinearCriteria(scale float64) []float64 {
	return tabulate(len(s.Deviances), func(i int) float64 {
		return LinearCriterion(s.Deviances[i], s.CaseCount, scale)
	})
}

// AddPenalty returns criteria plus penalty times the rank of each model.
func (s SingleTermFits) AddPenalty(criteria []float64, penalty float64) []float64 {
	return tabulate(len(criteria), func(i int) float64 { return criteria[i] + penalty*s.Ranks[i] })
}

// ComputeFTests tests each term against the residual mean deviance of the model that contains it.
func (s SingleTermFits) ComputeFTests() (tests FTests) {
	reductions := ClampToNonNegative(s.ComputeReductions(s.Deviances))
	dfs := s.DFs()
	dfs[0] = 0 // the base model has no test
	for i, df := range dfs {
		_, largerIndex := s.findPair(i)
		residualDF := float64(s.CaseCount) - s.Ranks[largerIndex]
		tests.add(reductions[i], df, s.Deviances[largerIndex]/residualDF, residualDF, s.MissingValue)
	}
	return tests
}
