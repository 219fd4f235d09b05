package hypothesis

import (
	"math"
	"slices"

	"chordal/stats/describe"
	"chordal/stats/dist"
	"chordal/stats/exact"
)

// MaxExactRankCases is the maximum number of cases in an exact rank test.
const MaxExactRankCases = 300

// A RankMethod selects how a rank test computes its p-value. Exact requires data without ties.
type RankMethod struct{ Exact, UsesContinuityCorrection bool }

// HasTies reports whether two elements of x are equal.
func HasTies(x []float64) bool {
	_, tieSizes := describe.Ranks(x)
	return len(tieSizes) > 0
}

func sumOverTies(tieSizes []float64, f func(t float64) float64) (sum float64) {
	for _, t := range tieSizes {
		sum += f(t)
	}
	return sum
}

func computeTieTerm(t float64) float64 { return t*t*t - t }

// computeExactPValue returns the p-value of statistic, where frequencies[k] is proportional to the null probability of
// the value k.
func (options TestOptions) computeExactPValue(frequencies []float64, statistic float64) float64 {
	total, k := exact.Sum(frequencies), int(math.Round(statistic))
	return options.computePValue(exact.Sum(frequencies[:k+1])/total, exact.Sum(frequencies[k:])/total)
}

func (options TestOptions) computeNormalPValue(deviation, variance float64, useCorrection bool) float64 {
	distribution, correction := dist.Normal{SD: math.Sqrt(variance)}, 0.0
	if useCorrection {
		correction = 0.5
	}
	return options.computePValue(distribution.Prob(deviation+correction, dist.Lower),
		distribution.Prob(deviation-correction, dist.Upper))
}

// A rankStatistic is the value of a Wilcoxon statistic, with its mean and variance under the null hypothesis.
type rankStatistic struct{ value, mean, variance float64 }

func computeSignedRankStatistic(differences []float64) rankStatistic {
	magnitudes, n := make([]float64, len(differences)), float64(len(differences))
	for i, d := range differences {
		magnitudes[i] = math.Abs(d)
	}
	ranks, tieSizes := describe.Ranks(magnitudes)
	statistic := rankStatistic{
		mean: n * (n + 1) / 4, variance: n*(n+1)*(2*n+1)/24 - sumOverTies(tieSizes, computeTieTerm)/48,
	}
	for i, d := range differences {
		if d > 0 {
			statistic.value += ranks[i]
		}
	}
	return statistic
}

func computeRankSumStatistic(x, y []float64) rankStatistic {
	ranks, tieSizes := describe.Ranks(slices.Concat(x, y))
	m, n := float64(len(x)), float64(len(y))
	return rankStatistic{
		value: exact.Sum(ranks[:len(x)]) - m*(m+1)/2, mean: m * n / 2,
		variance: m * n / 12 * (m + n + 1 - sumOverTies(tieSizes, computeTieTerm)/((m+n)*(m+n-1))),
	}
}

// countSignedRankSums returns the null frequency of each value of the signed rank statistic of n cases.
func countSignedRankSums(n int) []float64 {
	frequencies := make([]float64, n*(n+1)/2+1)
	frequencies[0] = 1
	for rank := 1; rank <= n; rank++ {
		for sum := len(frequencies) - 1; sum >= rank; sum-- {
			frequencies[sum] += frequencies[sum-rank]
		}
	}
	return frequencies
}

// countRankSums returns the null frequency of each value of the rank sum statistic of samples of m and n cases.
func countRankSums(m, n int) []float64 {
	// frequencies[k] counts, by their sum, the partitions into k parts that are each at most the current
	// size.
	frequencies := make([][]float64, m+1)
	for k := range frequencies {
		frequencies[k] = make([]float64, k*n+1)
		frequencies[k][0] = 1
	}
	for size := 1; size <= n; size++ {
		for k := 1; k <= m; k++ {
			for sum, count := range frequencies[k-1][:(k-1)*size+1] {
				frequencies[k][sum+size] += count
			}
		}
	}
	return frequencies[m]
}

// TestSignedRank is Wilcoxon's test that differences, none of them 0, are symmetric about 0.
func (options TestOptions) TestSignedRank(differences []float64, method RankMethod) Result {
	s := computeSignedRankStatistic(differences)
	if method.Exact {
		return Result{Statistic: s.value, P: options.computeExactPValue(countSignedRankSums(len(differences)), s.value)}
	}
	return Result{
		Statistic: s.value, P: options.computeNormalPValue(s.value-s.mean, s.variance, method.UsesContinuityCorrection),
	}
}

// TestRankSum runs the test of Wilcoxon, Mann and Whitney that x and y have the same distribution.
func (options TestOptions) TestRankSum(x, y []float64, method RankMethod) Result {
	s := computeRankSumStatistic(x, y)
	if method.Exact {
		return Result{Statistic: s.value, P: options.computeExactPValue(countRankSums(len(x), len(y)), s.value)}
	}
	return Result{
		Statistic: s.value, P: options.computeNormalPValue(s.value-s.mean, s.variance, method.UsesContinuityCorrection),
	}
}

// KruskalWallisTest tests that groups, none of them empty, have the same distribution.
func KruskalWallisTest(groups [][]float64) Result {
	ranks, tieSizes := describe.Ranks(slices.Concat(groups...))
	n, betweenSquares := float64(len(ranks)), 0.0
	for _, group := range groups {
		betweenSquares += float64(len(group)) * square(exact.Mean(ranks[:len(group)])-(n+1)/2)
		ranks = ranks[len(group):]
	}
	return newChiSquaredResult(12*betweenSquares/(n*(n+1))/(1-sumOverTies(tieSizes, computeTieTerm)/computeTieTerm(n)),
		float64(len(groups)-1))
}
