package hypothesis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/special"
)

// selectDeviation returns the statistic for the alternative, given the positive and negative deviations of an
// empirical distribution function from another.
func (options TestOptions) selectDeviation(positiveDeviation, negativeDeviation float64) float64 {
	switch options.Alternative {
	case Greater:
		return positiveDeviation
	case Less:
		return negativeDeviation
	}
	return max(positiveDeviation, negativeDeviation)
}

// TestKolmogorov tests that probabilities, the values of the hypothesized distribution function at a sample, are
// uniform.
func (options TestOptions) TestKolmogorov(probabilities []float64, isExact bool) (r Result) {
	n := float64(len(probabilities))
	for i, p := range slices.Sorted(slices.Values(probabilities)) {
		r.Statistic = max(r.Statistic, options.selectDeviation(float64(i+1)/n-p, p-float64(i)/n))
	}
	if !isExact {
		r.P = options.computeAsymptoticTail(n, r.Statistic)
		return r
	}
	// Below this one-sided tail, crossing both boundaries has negligible probability, and 1 - CDF would lose
	// precision.
	const smallTail = 1e-6
	r.P = computeOneSidedTail(len(probabilities), r.Statistic)
	if options.Alternative == TwoSided && r.P < smallTail {
		r.P *= 2
	} else if options.Alternative == TwoSided {
		r.P = max(0, 1-computeKolmogorovCDF(len(probabilities), r.Statistic))
	}
	return r
}

// computeOneSidedTail returns the probability of a one-sided statistic of at least d in a sample of the given size,
// by the sum of Birnbaum and Tingey (1951).
func computeOneSidedTail(size int, d float64) (sum float64) {
	if d <= 0 {
		return 1
	}
	for n, j := float64(size), 0.0; j < n && d+j/n < 1; j++ {
		sum += d * math.Exp(special.LogChoose(n, j)+(n-j)*math.Log1p(-d-j/n)+(j-1)*math.Log(d+j/n))
	}
	return min(sum, 1)
}

// computeKolmogorovCDF returns the probability of a two-sided statistic below d: n!/n^n times the central element
// of the nth power of Durbin's matrix (Marsaglia, Tsang and Wang 2003).
func computeKolmogorovCDF(n int, d float64) float64 {
	k := int(float64(n)*d) + 1
	size, h := 2*k-1, float64(k)-float64(n)*d
	rows := make([][]float64, size)
	for i := range rows {
		rows[i] = make([]float64, min(i+2, size))
		for j := range rows[i] {
			exponent, element := float64(i-j+1), 1.0
			if j == 0 {
				element -= math.Pow(h, exponent)
			}
			if i == size-1 {
				element -= math.Pow(h, exponent)
			}
			if j == 0 && i == size-1 {
				element += math.Pow(max(0, 2*h-1), exponent)
			}
			rows[i][j] = element / special.Gamma(exponent+1)
		}
	}
	column, next := make([]float64, size), make([]float64, size)
	column[k-1] = 1
	for power := 1; power <= n; power++ {
		for i, row := range rows {
			next[i] = floats.Dot(row, column[:len(row)]) * float64(power) / float64(n)
		}
		column, next = next, column
	}
	return column[k-1]
}

// computeAsymptoticTail returns the asymptotic p-value of the statistic d for the effective sample size n.
func (options TestOptions) computeAsymptoticTail(n, d float64) float64 {
	const termCount = 8 // sufficient for either series in its range of n*d*d
	scaledSquare, sum := n*d*d, 0.0
	switch {
	case options.Alternative != TwoSided || d == 0:
		return math.Exp(-2 * scaledSquare)
	case scaledSquare < 1:
		for odd := 1.0; odd < 2*termCount; odd += 2 {
			sum += math.Exp(-odd * odd * math.Pi * math.Pi / (8 * scaledSquare))
		}
		return 1 - sum*math.Sqrt(2*math.Pi/scaledSquare)
	}
	for k := float64(termCount); k > 0; k-- {
		sum = math.Exp(-2*k*k*scaledSquare) - sum
	}
	return 2 * sum
}

// TestSmirnov tests that the samples x and y, which must not contain NaN, have the same distribution. The exact
// test is conditional on any ties.
func (options TestOptions) TestSmirnov(x, y []float64, isExact bool) (r Result) {
	x, y = slices.Sorted(slices.Values(x)), slices.Sorted(slices.Values(y))
	m, n := len(x), len(y)
	// computeDeviation returns m*n times the statistic after i values of x and j of y, which is an integer.
	computeDeviation := func(i, j int) float64 { return options.selectDeviation(float64(i*n-j*m), float64(j*m-i*n)) }
	isTieBoundary, maxDeviation := make([]bool, m+n+1), 0.0
	for i, j := 0, 0; i < m || j < n; {
		minValue := math.Inf(1)
		if i < m {
			minValue = x[i]
		}
		if j < n {
			minValue = min(minValue, y[j])
		}
		for i < m && x[i] == minValue {
			i++
		}
		for j < n && y[j] == minValue {
			j++
		}
		isTieBoundary[i+j], maxDeviation = true, max(maxDeviation, computeDeviation(i, j))
	}
	r.Statistic = maxDeviation / float64(m*n)
	if !isExact {
		r.P = options.computeAsymptoticTail(float64(m*n)/float64(m+n), r.Statistic)
		return r
	}
	// tailProbabilities[j] is the fraction of the orderings of i and j values whose deviation has reached
	// maxDeviation (Viehmann 2021).
	tailProbabilities := make([]float64, n+1)
	for i := range m + 1 {
		for j := range n + 1 {
			if isTieBoundary[i+j] && computeDeviation(i, j) >= maxDeviation {
				tailProbabilities[j] = 1
			} else if j > 0 {
				tailProbabilities[j] = (float64(i)*tailProbabilities[j] + float64(j)*tailProbabilities[j-1]) /
					float64(i+j)
			}
		}
	}
	r.P = tailProbabilities[n]
	return r
}
