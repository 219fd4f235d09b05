package hypothesis

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/dist"
	"chordal/stats/exact"
)

// TestBinomial runs the exact test that x successes in n trials have probability nullValue, with the interval of
// Clopper and Pearson.
func (options TestOptions) TestBinomial(x, n, nullValue float64) Result {
	distribution := dist.Binomial{N: n, P: nullValue}
	r := Result{
		Estimate: x / n, Upper: 1,
		P: options.computePValue(distribution.Prob(x, dist.Lower), distribution.Prob(x-1, dist.Upper)),
	}
	if options.Alternative == TwoSided {
		// The counts that are more likely than x form an interval around the mode.
		bound := distribution.LogDensity(x) + math.Log(probabilityToleranceFactor)
		mode := min(n, math.Floor((n+1)*nullValue))
		firstLikelier := sort.Search(int(mode)+1, func(k int) bool {
			return distribution.LogDensity(float64(k)) > bound
		})
		likelierAboveMode := sort.Search(int(n-mode), func(k int) bool {
			return distribution.LogDensity(mode+1+float64(k)) <= bound
		})
		r.P = min(1, distribution.Prob(float64(firstLikelier-1), dist.Lower)+
			distribution.Prob(mode+float64(likelierAboveMode), dist.Upper))
	}
	lowerAlpha, upperAlpha := options.splitAlpha()
	if x > 0 {
		r.Lower = dist.Beta{A: x, B: n - x + 1}.Quantile(lowerAlpha, dist.Lower)
	}
	if x < n {
		r.Upper = dist.Beta{A: x + 1, B: n - x}.Quantile(upperAlpha, dist.Upper)
	}
	return r
}

// TestProportions runs the chi-squared test that x[i] successes in n[i] trials have probability nullValue[i] or,
// if nullValue is nil, a common probability. The interval is Wilson's for one sample, and Wald's for the
// difference of two. It also returns the continuity correction applied, and the minimum expected count.
func (options TestOptions) TestProportions(
	x, n, nullValue []float64, useCorrection bool,
) (r Result, correction, minExpected float64) {
	var successes, trials, statistic float64
	if useCorrection && len(x) <= 2 {
		correction = 0.5
	}
	var difference, lower, upper float64
	switch lowerAlpha, upperAlpha := options.splitAlpha(); {
	case len(x) == 1:
		difference = x[0] - n[0]*nullValue[0]
		correction = min(correction, math.Abs(difference))
		lower, upper = computeWilsonLimit(x[0]-correction, n[0], lowerAlpha),
			1-computeWilsonLimit(n[0]-x[0]-correction, n[0], upperAlpha)
	case len(x) == 2 && nullValue == nil:
		a, b, reciprocalSum := x[0]/n[0], x[1]/n[1], 1/n[0]+1/n[1]
		difference = a - b
		correction = min(correction, math.Abs(difference)/reciprocalSum)
		lower, upper = options.computeInterval(newStandardNormal(), difference, math.Sqrt(a*(1-a)/n[0]+b*(1-b)/n[1]))
		lower, upper = max(-1, lower-correction*reciprocalSum), min(1, upper+correction*reciprocalSum)
	}
	for i := range x {
		successes, trials = successes+x[i], trials+n[i]
	}
	df, minExpected := float64(len(x)-1), math.Inf(1)
	for i := range x {
		p := successes / trials
		if nullValue != nil {
			p, df = nullValue[i], float64(len(x))
		}
		statistic += square(math.Abs(x[i]-n[i]*p)-correction) / (n[i] * p * (1 - p))
		minExpected = min(minExpected, n[i]*p, n[i]*(1-p))
	}
	r = newChiSquaredResult(statistic, df)
	r.Lower, r.Upper = lower, upper
	if options.Alternative != TwoSided {
		r.P = options.computeContinuousPValue(newStandardNormal(), math.Copysign(math.Sqrt(statistic), difference))
	}
	return r, correction, minExpected
}

// computeWilsonLimit returns the lower score limit, with tail probability alpha, for x successes in n trials.
func computeWilsonLimit(x, n, alpha float64) float64 {
	if x <= 0 || alpha == 0 {
		return 0
	}
	z := newStandardNormal().Quantile(alpha, dist.Upper)
	return (x + z*z/2 - z*math.Sqrt(x*(1-x/n)+z*z/4)) / (n + z*z)
}

// TrendTest is the test of Cochran and Armitage that the proportions x[i] of n[i] have no linear trend in the scores.
func TrendTest(x, n, scores []float64) Result {
	total := exact.Sum(n)
	p, meanScore := exact.Sum(x)/total, floats.Dot(n, scores)/total
	var sumOfProducts, sumOfSquares float64
	for i, score := range scores {
		sumOfProducts = sumOfProducts + (score-meanScore)*(x[i]-n[i]*p)
		sumOfSquares = sumOfSquares + n[i]*(score-meanScore)*(score-meanScore)
	}
	return newChiSquaredResult(sumOfProducts*sumOfProducts/(sumOfSquares*p*(1-p)), 1)
}
