package dist

import (
	"fmt"
	"math"
	"testing"
)

var continuousDistributions = []Distribution{
	Normal{1, 2}, LogNormal{Normal{0, 1}}, Gamma{0.3, 2}, ChiSquared{DF: 500}, ChiSquared{3, 8}, T{2.5}, T{1e6},
	F{DF1: 3, DF2: 20}, Beta{A: 2, B: 30}, Weibull{2, 3}, Logistic{1, 2}, Cauchy{1, 2},
}

func TestQuantileInvertsProb(t *testing.T) {
	for _, d := range continuousDistributions {
		for _, tail := range []Tail{LogLower, LogUpper} {
			for _, logP := range []float64{-60, -5, -0.7, -0.01} {
				actual := d.Prob(d.Quantile(logP, tail), tail)
				if !(math.Abs(actual/logP-1) < 1e-9) {
					t.Errorf("%#v, tail %d: round trip returned %g, expected %g", d, tail, actual, logP)
				}
			}
		}
	}
}

func TestDensityIsDerivativeOfProb(t *testing.T) {
	for _, d := range append(continuousDistributions, NoncentralT{8, 1.5}, Uniform{1, 4}) {
		x := d.Quantile(0.3, Lower)
		step := 1e-6 * math.Abs(x)
		slope := (d.Prob(x+step, Lower) - d.Prob(x-step, Lower)) / (2 * step)
		if !(math.Abs(slope/d.Density(x)-1) < 1e-6) {
			t.Errorf("%#v: slope %g, density %g", d, slope, d.Density(x))
		}
	}
}

func TestMassesSumToProb(t *testing.T) {
	for _, d := range []Distribution{
		Binomial{40, 0.4}, Binomial{200, 0.1}, Poisson{14}, NegativeBinomial{2.5, 4}, Hypergeometric{30, 40, 35},
	} {
		for k, sum := 0.0, 0.0; k <= 25; k++ {
			sum += d.Density(k)
			p := d.Prob(k, Lower)
			if !(math.Abs(p/sum-1) < 1e-12) || d.Quantile(p, Lower) != k {
				t.Errorf("%#v at %g: sum %g, prob %g, quantile %g", d, k, sum, p, d.Quantile(p, Lower))
			}
		}
	}
}

func ExampleChiSquared_Prob() {
	fmt.Printf("%.4f %.1f\n", ChiSquared{DF: 1}.Prob(3.84, Upper), ChiSquared{DF: 2}.Prob(5000, LogUpper))
	// Output: 0.0500 -2500.0
}

func BenchmarkChiSquaredQuantile(b *testing.B) {
	for b.Loop() {
		ChiSquared{DF: 7}.Quantile(0.95, Lower)
	}
}

func TestLargeShapeApproximationMatchesSeries(t *testing.T) {
	const a = 1e10
	for _, z := range []float64{-30, -5, -0.1, 0, 2, 30} {
		x := a + z*math.Sqrt(a)
		for _, tail := range []Tail{Lower, Upper} {
			actual := (Normal{SD: 1}).Prob(computeGammaNormalScore(a, x), tail)
			expected := computeIncompleteGamma(a, x, tail)
			if !(math.Abs(actual/expected-1) < 1e-9) {
				t.Errorf("at %g deviations: actual %g, expected %g", z, actual, expected)
			}
		}
	}
}

// gonum's functions panic outside their domains, and a series can fail to converge.
func TestExtremeArgumentsGiveAProbabilityOrNaN(t *testing.T) {
	extremeValues := []float64{
		math.Inf(-1), -1, 0, 5e-324, 1e-300, 0.5, 1, 3, 1e30 - 1e16, 1e30, 1e300, math.Inf(1), math.NaN(),
	}
	for _, a := range extremeValues {
		for _, b := range extremeValues {
			for _, d := range []Distribution{
				Normal{a, b}, Gamma{a, b}, T{a}, Poisson{a}, Weibull{a, b}, Logistic{a, b}, Cauchy{a, b},
				Beta{A: a, B: min(b, 1e6)},
			} {
				for _, x := range extremeValues {
					p := d.Prob(x, Upper)
					if p < 0 || p > 1 || d.Density(x) < 0 {
						t.Errorf("%#v at %g: probability %g, density %g", d, x, p, d.Density(x))
					}
					low, high := d.Quantile(x/4, Lower), d.Quantile(x, Lower)
					if low > high+1e-9*math.Abs(high) {
						t.Errorf("%#v at %g: quantiles %g and %g", d, x, low, high)
					}
				}
			}
		}
	}
}
