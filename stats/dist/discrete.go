package dist

import (
	"math"

	"chordal/stats/special"
)

// floorCount returns floor(x), with a tolerance for an x that rounding error has left just below an integer.
func floorCount(x float64) float64 { return math.Floor(x + 1e-7) }

// Binomial is the number of successes in N trials.
type Binomial struct{ N, P float64 }

func (d Binomial) isUndefinedAt(x float64) bool {
	return !(isCount(d.N) && d.P >= 0 && d.P <= 1) || math.IsNaN(x)
}

// Density implements Distribution.
func (d Binomial) Density(x float64) float64 {
	const maxExactTrials = 50 // binomial coefficients are exact up to this N
	if d.isUndefinedAt(x) || !isCount(x) || x > d.N || d.N > maxExactTrials || d.P < 1e-6 {
		return math.Exp(d.LogDensity(x))
	}
	coefficient := 1.0
	for i := 1.0; i <= min(x, d.N-x); i++ {
		coefficient = coefficient * (d.N - i + 1) / i
	}
	return coefficient * math.Pow(d.P, x) * math.Pow(1-d.P, d.N-x)
}

// LogDensity implements Distribution.
func (d Binomial) LogDensity(x float64) float64 {
	switch {
	case d.isUndefinedAt(x):
		return math.NaN()
	case !isCount(x) || x > d.N:
		return math.Inf(-1)
	}
	return computeLogBinomialTerm(x, d.N-x, d.P, 1-d.P)
}

// Prob implements Distribution.
func (d Binomial) Prob(x float64, tail Tail) float64 {
	k := floorCount(x)
	switch {
	case d.isUndefinedAt(x):
		return math.NaN()
	case k < 0 || k >= d.N:
		return tail.fromPointMass(k >= 0)
	}
	return computeIncompleteBeta(k+1, d.N-k, d.P, 1-d.P, tail.opposite())
}

// Quantile implements Distribution.
func (d Binomial) Quantile(p float64, tail Tail) float64 {
	if d.isUndefinedAt(p) {
		return math.NaN()
	}
	return findDiscreteQuantile(d, p, tail, d.N*d.P, d.N*d.P*(1-d.P), 0, d.N)
}

// Poisson is the Poisson distribution.
type Poisson struct{ Mean float64 }

func (d Poisson) isUndefinedAt(x float64) bool { return !(d.Mean >= 0) || math.IsNaN(x) }

// Density implements Distribution.
func (d Poisson) Density(x float64) float64 { return math.Exp(d.LogDensity(x)) }

// LogDensity implements Distribution.
func (d Poisson) LogDensity(x float64) float64 {
	switch {
	case d.isUndefinedAt(x):
		return math.NaN()
	case !isCount(x):
		return math.Inf(-1)
	}
	return computeLogPoissonTerm(x, d.Mean)
}

// Prob implements Distribution.
func (d Poisson) Prob(x float64, tail Tail) float64 {
	switch {
	case d.isUndefinedAt(x):
		return math.NaN()
	case x < 0 || isInf(x):
		return tail.fromPointMass(x > 0)
	}
	return computeIncompleteGamma(floorCount(x)+1, d.Mean, tail.opposite())
}

// Quantile implements Distribution.
func (d Poisson) Quantile(p float64, tail Tail) float64 {
	switch {
	case d.isUndefinedAt(p) || isInf(d.Mean):
		return math.NaN()
	case d.Mean == 0:
		return findDiscreteQuantile(d, p, tail, 0, 0, 0, 0)
	}
	return findDiscreteQuantile(d, p, tail, d.Mean, d.Mean, 0, math.Inf(1))
}

// NegativeBinomial is the number of failures before the Size-th success, when
// there are Odds failures for each success. Its mean is Size * Odds.
type NegativeBinomial struct{ Size, Odds float64 }

func (d NegativeBinomial) isUndefinedAt(x float64) bool {
	return !(d.Size >= 0 && d.Odds >= 0) || isInf(d.Size+d.Odds) || math.IsNaN(x)
}

// Density implements Distribution.
func (d NegativeBinomial) Density(x float64) float64 { return math.Exp(d.LogDensity(x)) }

// LogDensity implements Distribution.
func (d NegativeBinomial) LogDensity(x float64) float64 {
	switch {
	case d.isUndefinedAt(x):
		return math.NaN()
	case !isCount(x):
		return math.Inf(-1)
	case x == 0:
		return 0 - d.Size*math.Log1p(d.Odds)
	}
	return special.Log(d.Size/(d.Size+x)) + computeLogBinomialTerm(d.Size, x, 1/(1+d.Odds), d.Odds/(1+d.Odds))
}

// Prob implements Distribution.
func (d NegativeBinomial) Prob(x float64, tail Tail) float64 {
	switch {
	case d.isUndefinedAt(x):
		return math.NaN()
	case x < 0 || isInf(x) || d.Size == 0:
		return tail.fromPointMass(x >= 0)
	}
	return computeIncompleteBeta(d.Size, floorCount(x)+1, 1/(1+d.Odds), d.Odds/(1+d.Odds), tail)
}

// Quantile implements Distribution.
func (d NegativeBinomial) Quantile(p float64, tail Tail) float64 {
	mean := d.Size * d.Odds
	switch {
	case d.isUndefinedAt(p):
		return math.NaN()
	case mean == 0:
		return findDiscreteQuantile(d, p, tail, 0, 0, 0, 0)
	}
	return findDiscreteQuantile(d, p, tail, mean, mean*(1+d.Odds), 0, math.Inf(1))
}

// Hypergeometric is the number of white balls among those drawn from an urn
// without replacement.
type Hypergeometric struct{ White, Black, Drawn float64 }

func (d Hypergeometric) isUndefinedAt(x float64) bool {
	return !(isCount(d.White) && isCount(d.Black) && isCount(d.Drawn) && d.Drawn <= d.White+d.Black) || math.IsNaN(x)
}

// Support returns the minimum and maximum possible counts.
func (d Hypergeometric) Support() (minValue, maxValue float64) {
	return max(0, d.Drawn-d.Black), min(d.Drawn, d.White)
}

// Density implements Distribution.
func (d Hypergeometric) Density(x float64) float64 { return math.Exp(d.LogDensity(x)) }

// LogDensity implements Distribution.
func (d Hypergeometric) LogDensity(x float64) float64 {
	minValue, maxValue := d.Support()
	switch {
	case d.isUndefinedAt(x):
		return math.NaN()
	case !isCount(x) || x < minValue || x > maxValue:
		return math.Inf(-1)
	case minValue == maxValue:
		return 0
	}
	undrawnCount := d.White + d.Black - d.Drawn
	p, q := d.Drawn/(d.Drawn+undrawnCount), undrawnCount/(d.Drawn+undrawnCount)
	return computeLogBinomialTerm(x, d.White-x, p, q) + computeLogBinomialTerm(d.Drawn-x, d.Black-d.Drawn+x, p, q) -
		computeLogBinomialTerm(d.Drawn, undrawnCount, p, q)
}

// Prob implements Distribution.
func (d Hypergeometric) Prob(x float64, tail Tail) float64 {
	k := floorCount(x)
	switch minValue, maxValue := d.Support(); {
	case d.isUndefinedAt(x):
		return math.NaN()
	case k < minValue || k >= maxValue:
		return tail.fromPointMass(k >= minValue)
	case k*(d.White+d.Black) > d.Drawn*d.White: // count the black balls, whose tail is the smaller
		d.White, d.Black, k, tail = d.Black, d.White, d.Drawn-k-1, tail.opposite()
	}
	sum := 1.0
	for term, j := 1.0, k; term > sum*epsilon/4; j-- {
		term *= j * (d.Black - d.Drawn + j) / ((d.Drawn + 1 - j) * (d.White + 1 - j))
		sum += term
	}
	return tail.fromLogLower(min(0, d.LogDensity(k)+special.Log(sum)))
}

// Quantile implements Distribution.
func (d Hypergeometric) Quantile(p float64, tail Tail) float64 {
	if d.isUndefinedAt(p) {
		return math.NaN()
	}
	minValue, maxValue := d.Support()
	total := max(1, d.White+d.Black)
	mean := d.Drawn * d.White / total
	return findDiscreteQuantile(d, p, tail, mean, mean*d.Black/total*(1-d.Drawn/total), minValue, maxValue)
}

// MultinomialLogDensity is the log probability of the counts, given
// probabilities that sum to 1.
func MultinomialLogDensity(counts, probs []float64) float64 {
	var total, sum float64
	for i, count := range counts {
		if count > 0 {
			total += count
			sum += count*special.Log(probs[i]) - special.LogGamma(count+1)
		}
	}
	return special.LogGamma(total+1) + sum
}
