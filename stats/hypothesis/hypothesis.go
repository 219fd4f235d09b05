// Package hypothesis provides the classical tests of means, proportions, ranks and two-way tables.
package hypothesis

import (
	"chordal/stats/dist"
)

// An Alternative is the direction of the alternative hypothesis.
type Alternative string

// The alternatives, spelt as in R.
const (
	TwoSided Alternative = "two.sided"
	Less     Alternative = "less"
	Greater  Alternative = "greater"
)

// TestOptions holds the alternative hypothesis and the confidence level of a test.
type TestOptions struct {
	Alternative     Alternative
	ConfidenceLevel float64
}

// A Result is the outcome of a test. Fields that do not apply to the test are zero.
type Result struct {
	Statistic, DF, P       float64
	Estimate, Lower, Upper float64
	StandardError          float64
}

// probabilityToleranceFactor is the relative tolerance for rounding error when probabilities are compared.
const probabilityToleranceFactor = 1 + 1e-7

// computePValue returns the p-value for the alternative, given the lower and upper tail probabilities of the
// observed statistic.
func (options TestOptions) computePValue(lowerTail, upperTail float64) float64 {
	switch options.Alternative {
	case Less:
		return lowerTail
	case Greater:
		return upperTail
	}
	return min(1, 2*min(lowerTail, upperTail))
}

func (options TestOptions) computeContinuousPValue(d dist.Distribution, statistic float64) float64 {
	return options.computePValue(d.Prob(statistic, dist.Lower), d.Prob(statistic, dist.Upper))
}

// splitAlpha returns the probabilities that the true value lies below the lower confidence limit and above the
// upper one.
func (options TestOptions) splitAlpha() (lowerAlpha, upperAlpha float64) {
	switch options.Alternative {
	case Less:
		return 0, 1 - options.ConfidenceLevel
	case Greater:
		return 1 - options.ConfidenceLevel, 0
	}
	return (1 - options.ConfidenceLevel) / 2, (1 - options.ConfidenceLevel) / 2
}

// computeInterval returns the confidence interval for an estimate whose standardized error has the symmetric
// distribution d.
func (options TestOptions) computeInterval(
	d dist.Distribution, estimate, standardError float64,
) (lower, upper float64) {
	lowerAlpha, upperAlpha := options.splitAlpha()
	return estimate - standardError*d.Quantile(lowerAlpha, dist.Upper),
		estimate + standardError*d.Quantile(upperAlpha, dist.Upper)
}

func newChiSquaredResult(statistic, df float64) Result {
	return Result{Statistic: statistic, DF: df, P: dist.ChiSquared{DF: df}.Prob(statistic, dist.Upper)}
}

func newStandardNormal() dist.Normal { return dist.Normal{SD: 1} }

func square(x float64) float64 { return x * x }
