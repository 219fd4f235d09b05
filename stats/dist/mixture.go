package dist

import (
	"math"
	"sort"
)

// computeLogPoissonMixture returns the log of the expectation of exp(logTerm(j)) for a Poisson j with the given
// mean; the noncentral distributions are built from it. It sums outwards from the mode until the terms are
// both decreasing and negligible.
func computeLogPoissonMixture(mean float64, logTerm func(j float64) float64) float64 {
	const (
		negligibleLogRatio = 45
		maxMean            = 1e9
		maxTerms           = 1e6
	)
	if !(mean >= 0 && mean < maxMean) {
		return math.NaN()
	}
	sum, mode := math.Inf(-1), math.Floor(mean)
	maxIndex := mode + maxTerms
	isIncreasing := func(j float64) bool {
		return computeLogPoissonTerm(j+1, mean)+logTerm(j+1) > computeLogPoissonTerm(j, mean)+logTerm(j)
	}
	if isIncreasing(mode + 100) { // far in a tail, the largest term is well beyond the mode of the weights
		mode += float64(sort.Search(maxTerms, func(k int) bool { return !isIncreasing(mode + float64(k)) }))
	}
	sumTerms := func(from, step float64) {
		previous := math.Inf(-1)
		for j := from; j >= 0 && j <= maxIndex; j += step {
			weight := computeLogPoissonTerm(j, mean)
			term := weight + logTerm(j)
			sum = logSumExp(sum, term)
			isNegligible := term < previous && term < sum-negligibleLogRatio
			isBelowPrecision := !isInf(term) && term+1 == term // no further term can change the logarithm
			if isNegligible || isBelowPrecision || math.IsNaN(sum) || isInf(term) && weight < -1000 {
				return
			}
			previous = term
		}
	}
	sumTerms(mode, -1)
	sumTerms(mode+1, 1)
	return sum
}

// computeMixtureProb is the distribution function of a Poisson mixture. It sums
// whichever tail is smaller.
func computeMixtureProb(mean float64, tail Tail, prob func(j float64, tail Tail) float64) float64 {
	logLower := computeLogPoissonMixture(mean, func(j float64) float64 { return prob(j, LogLower) })
	if !(logLower > -math.Ln2) {
		return tail.fromLogLower(logLower)
	}
	return tail.fromLogUpper(computeLogPoissonMixture(mean, func(j float64) float64 { return prob(j, LogUpper) }))
}
