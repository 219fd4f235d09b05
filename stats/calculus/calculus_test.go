package calculus

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestRulesAreExactForPolynomials(t *testing.T) {
	power := Integrand(func(x []float64) []float64 {
		for i := range x {
			x[i] = 13 * math.Pow(x[i], 12)
		}
		return x
	})
	for _, rule := range [][]ruleNode{rule15, rule21} {
		p := power.applyRule(rule, 0, 1)
		if math.Abs(p.value-1) > 1e-14 || p.errorEstimate > 1e-13 {
			t.Errorf("estimate %+v, expected the value 1", p)
		}
	}
}

func TestMinimizersFindMinimum(t *testing.T) {
	p := Problem{
		F:               func(x []float64) float64 { return (x[0]-1)*(x[0]-1) + (x[1]-2*x[0])*(x[1]-2*x[0]) },
		DifferenceSteps: []float64{1e-5, 1e-5}, Lower: []float64{-9, -9}, Upper: []float64{0.5, 9}, MaxIterations: 500,
		AbsoluteTolerance: -1, RelativeTolerance: 1e-14,
	}
	if m, err := p.NelderMead([]float64{0, 0}); err != nil || !floats.EqualApprox(m.X, []float64{1, 2}, 1e-5) {
		t.Errorf("without bounds: %+v, %v", m, err)
	}
	if m, err := p.QuasiNewton([]float64{0, 0}); err != nil || !floats.EqualApprox(m.X, []float64{0.5, 1}, 1e-5) {
		t.Errorf("with bounds: %+v, %v", m, err)
	}
}

func ExampleFindRoot() {
	fmt.Printf("%.8f\n", FindRoot(math.Cos, 0, 2, math.Cos(0), math.Cos(2), 1e-10, 100).X)
	// Output: 1.57079633
}

func vectorizeFunction(f func(float64) float64) Integrand {
	return func(x []float64) []float64 {
		for i := range x {
			x[i] = f(x[i])
		}
		return x
	}
}

func TestIntegrateHandlesEndpointSingularities(t *testing.T) {
	for _, a := range []float64{-1, -0.1, 0, 0.05, 0.1, 0.5, 0.8, 2} {
		for _, b := range []float64{0.2, 0.5, 1, 3} {
			actual, err := vectorizeFunction(func(x float64) float64 {
				return math.Pow(x, a-1) * math.Pow(1-x, b-1)
			}).Integrate(0, 1, 1e-4, 1e-4, 100)
			if a <= 0 && err == nil {
				t.Errorf("beta(%g, %g) diverges, but Integrate returned %+v", a, b, actual)
			}
			expected := math.Gamma(a) * math.Gamma(b) / math.Gamma(a+b)
			if a > 0 && (err != nil || math.Abs(actual.Value/expected-1) > 1e-6) {
				t.Errorf("beta(%g, %g): actual %+v and %v, expected %v", a, b, actual, err, expected)
			}
		}
	}
}

func ExampleIntegrand_Integrate() {
	integral, err := vectorizeFunction(math.Exp).Integrate(math.Inf(-1), 0, 1e-6, 1e-6, 100)
	fmt.Printf("%.8f %v\n", integral.Value, err)
	// Output: 1.00000000 <nil>
}

func ExampleMinimizeOnInterval() {
	fmt.Printf("%.6f\n", MinimizeOnInterval(math.Cos, 0, 5, 1e-8))
	// Output: 3.141593
}

func TestBracketExpansionStaysInDomain(t *testing.T) {
	f := func(x float64) float64 { return math.Log(x) + 3 }
	b := Bracket{1, 2, f(1), f(2)}
	b.Expand(f, 1, 100)
	if !(b.LowerValue <= 0) || b.Upper != 2 {
		t.Errorf("bracket %+v, expected a sign change with Upper unchanged", b)
	}
}
