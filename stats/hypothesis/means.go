package hypothesis

import (
	"errors"
	"math"

	"chordal/stats/describe"
	"chordal/stats/dist"
	"chordal/stats/exact"
	"chordal/stats/linalg"
)

// ErrTooFewObservations is returned when a sample is too small for a test.
var ErrTooFewObservations = errors.New("not enough observations")

// TestMean runs the t test that x has mean nullValue.
func (options TestOptions) TestMean(x []float64, nullValue float64) (Result, error) {
	if len(x) < 2 {
		return Result{}, ErrTooFewObservations
	}
	n, mean := float64(len(x)), exact.Mean(x)
	return options.computeTTest(mean, math.Sqrt(describe.Variance(x)/n), n-1, nullValue, math.Abs(mean))
}

// TestMeanDifference runs the two-sample t test that the means of x and y differ by nullValue: Welch's test,
// unless isPooled.
func (options TestOptions) TestMeanDifference(x, y []float64, nullValue float64, isPooled bool) (Result, error) {
	nx, ny := float64(len(x)), float64(len(y))
	if min(nx, ny) < 1 || nx+ny < 3 || !isPooled && min(nx, ny) < 2 {
		return Result{}, ErrTooFewObservations
	}
	meanX, meanY := exact.Mean(x), exact.Mean(y)
	vx, vy := describe.Variance(x)/nx, describe.Variance(y)/ny
	variance, df := vx+vy, square(vx+vy)/(vx*vx/(nx-1)+vy*vy/(ny-1))
	if isPooled {
		df = nx + ny - 2
		variance = (sumSquaredDeviations(x) + sumSquaredDeviations(y)) / df * (1/nx + 1/ny)
	}
	return options.computeTTest(meanX-meanY, math.Sqrt(variance), df, nullValue, max(math.Abs(meanX), math.Abs(meanY)))
}

func sumSquaredDeviations(x []float64) float64 {
	if len(x) < 2 {
		return 0
	}
	return describe.Variance(x) * float64(len(x)-1)
}

func (options TestOptions) computeTTest(estimate, standardError, df, nullValue, magnitude float64) (Result, error) {
	if standardError < 10*linalg.Epsilon*magnitude {
		return Result{}, errors.New("data are essentially constant")
	}
	r := Result{
		Statistic: (estimate - nullValue) / standardError, DF: df, Estimate: estimate, StandardError: standardError,
	}
	r.P = options.computeContinuousPValue(dist.T{DF: df}, r.Statistic)
	r.Lower, r.Upper = options.computeInterval(dist.T{DF: df}, estimate, standardError)
	return r, nil
}

// TestVarianceRatio runs the F test that the variance of x is nullValue times that of y.
func (options TestOptions) TestVarianceRatio(x, y []float64, nullValue float64) (Result, error) {
	if min(len(x), len(y)) < 2 {
		return Result{}, ErrTooFewObservations
	}
	distribution := dist.F{DF1: float64(len(x) - 1), DF2: float64(len(y) - 1)}
	ratio := describe.Variance(x) / describe.Variance(y)
	lowerAlpha, upperAlpha := options.splitAlpha()
	return Result{
		Statistic: ratio / nullValue, P: options.computeContinuousPValue(distribution, ratio/nullValue),
		Estimate: ratio,
		Lower:    ratio / distribution.Quantile(lowerAlpha, dist.Upper),
		Upper:    ratio / distribution.Quantile(upperAlpha, dist.Lower),
	}, nil
}

// BartlettTest tests that normal groups, each of two or more cases, have equal variances.
func BartlettTest(groups [][]float64) Result {
	var sumOfSquares, logVarianceSum, df, reciprocalSum float64
	for _, group := range groups {
		groupSquares, groupDF := sumSquaredDeviations(group), float64(len(group)-1)
		sumOfSquares = sumOfSquares + groupSquares
		logVarianceSum = logVarianceSum + groupDF*math.Log(groupSquares/groupDF)
		df = df + groupDF
		reciprocalSum = reciprocalSum + 1/groupDF
	}
	contrastCount := float64(len(groups) - 1)
	return newChiSquaredResult(
		(df*math.Log(sumOfSquares/df)-logVarianceSum)/(1+(reciprocalSum-1/df)/(3*contrastCount)), contrastCount)
}
