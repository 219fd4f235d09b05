package hypothesis

import (
	"math"

	"chordal/stats/describe"
	"chordal/stats/dist"
	"chordal/stats/special"
)

// TestPearson tests for zero correlation, given Pearson's r from n pairs. The interval uses Fisher's z
// transformation.
func (options TestOptions) TestPearson(r, n float64) Result {
	t := math.Sqrt(n-2) * r / math.Sqrt(1-r*r)
	lower, upper := options.computeInterval(newStandardNormal(), math.Atanh(r), 1/math.Sqrt(n-3))
	return Result{
		Statistic: t, DF: n - 2, P: options.computeContinuousPValue(dist.T{DF: n - 2}, t), Estimate: r,
		Lower: math.Tanh(lower), Upper: math.Tanh(upper),
	}
}

// TestKendall tests that tau is 0. The statistic is the number of concordant
// pairs if the test is exact, and otherwise a normal deviate.
func (options TestOptions) TestKendall(x, y []float64, method RankMethod) (r Result) {
	n, score := float64(len(x)), describe.Concordance(x, y)
	if method.Exact {
		frequencies := []float64{1}
		for size := 2; size <= len(x); size++ { // the new case adds 0 to size-1 concordant pairs
			nextFrequencies := make([]float64, len(frequencies)+size-1)
			for k, count := range frequencies {
				for addedPairs := range size {
					nextFrequencies[k+addedPairs] += count / float64(size)
				}
			}
			frequencies = nextFrequencies
		}
		r.Statistic = (score + n*(n-1)/2) / 2
		r.P = options.computeExactPValue(frequencies, r.Statistic)
		return r
	}
	_, tieSizesX := describe.Ranks(x)
	_, tieSizesY := describe.Ranks(y)
	countPairs := func(t float64) float64 { return t * (t - 1) }
	countTriples := func(t float64) float64 { return countPairs(t) * (t - 2) }
	computeVarianceTerm := func(t float64) float64 { return countPairs(t) * (2*t + 5) }
	variance := (computeVarianceTerm(n)-sumOverTies(tieSizesX, computeVarianceTerm)-
		sumOverTies(tieSizesY, computeVarianceTerm))/18 +
		sumOverTies(tieSizesX, countPairs)*sumOverTies(tieSizesY, countPairs)/(2*countPairs(n)) +
		sumOverTies(tieSizesX, countTriples)*sumOverTies(tieSizesY, countTriples)/(9*max(1, countTriples(n)))
	if method.UsesContinuityCorrection && score != 0 {
		score -= math.Copysign(1, score)
	}
	r.Statistic = score / math.Sqrt(variance)
	r.P = options.computeContinuousPValue(newStandardNormal(), r.Statistic)
	return r
}

// TestSpearman tests for zero rank correlation, given rho from n pairs. method.Exact selects enumeration up to 9
// pairs, and the series of Best and Roberts (1975) up to 1290.
func (options TestOptions) TestSpearman(rho, n float64, method RankMethod) (r Result) {
	mean := computeTieTerm(n) / 6
	r.Statistic = mean * (1 - rho)
	switch s := math.Round(r.Statistic); {
	case math.IsNaN(rho):
		r.P = rho
	case method.Exact && n <= 9:
		frequencies := make([]float64, int(2*mean)+1)
		countDistances(frequencies, int(n), 0, 0, 0)
		r.P = options.computeExactPValue(frequencies, 2*mean-s)
	case method.Exact && n <= 1290:
		r.P = options.computePValue(approximateSpearmanUpperTail(s, n), approximateSpearmanUpperTail(2*mean-s, n))
	default:
		if method.UsesContinuityCorrection {
			rho = 1 - r.Statistic/(mean+1)
		}
		r.P = options.TestPearson(rho, n).P
	}
	return r
}

// countDistances adds to frequencies the permutations of n ranks, indexed by their squared distance from the
// identity. usedMask has the ranks assigned before position, which contribute distance.
func countDistances(frequencies []float64, n, position, usedMask, distance int) {
	if position == n {
		frequencies[distance]++
	}
	for rank := range n {
		if usedMask&(1<<rank) == 0 {
			countDistances(frequencies, n, position+1, usedMask|1<<rank, distance+(rank-position)*(rank-position))
		}
	}
}

func approximateSpearmanUpperTail(s, n float64) float64 {
	if s <= 0 {
		return 1
	}
	b, x := 1/n, (6*(s-1)/computeTieTerm(n)-1)*math.Sqrt(n-1)
	series := special.Polynomial(x*x, special.Polynomial(b, 0.2274, 0.2531, 0.1745),
		special.Polynomial(b, -0.0758, 0.1033, 0.3932),
		-b*(0.0879+0.0151*b), b*(0.0072-0.0831*b), b*b*0.0131, -b*b*4.6e-4)
	return max(0, min(1, x*b*series*math.Exp(-x*x/2)+newStandardNormal().Prob(x, dist.Upper)))
}
