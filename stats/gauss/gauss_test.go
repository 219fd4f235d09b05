package gauss

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs"
	"chordal/stats/linalg"
)

// simulateCovariance returns the covariance matrix of n cases of p variables, each of which depends on the previous one
// and is scaled by a factor between 1/scaleRange and scaleRange.
func simulateCovariance(random *rand.Rand, n, p int, scaleRange float64) linalg.Matrix {
	x := linalg.New(n, p)
	for i := range x.Data {
		x.Data[i] = random.NormFloat64()
		if i >= n {
			x.Data[i] += 0.6 * x.Data[i-n]
		}
	}
	for j := range p {
		floats.Scale(math.Pow(scaleRange, 2*random.Float64()-1), x.Col(j))
	}
	return linalg.Covariance(x, float64(n))
}

func newRandomGraph(random *rand.Rand, p int, density float64, kind graphs.Kind) *graphs.Graph {
	g := graphs.New(p)
	for v := range p {
		for u := range v {
			if random.Float64() < density {
				g.Add(kind, u, v)
			}
		}
	}
	return g
}

// checkAllPairs calls check with each pair of variables of s and the product of their standard deviations. It
// returns an error for the first pair that fails.
func checkAllPairs(s linalg.Matrix, check func(i, j int, scale float64) bool) error {
	for j := range s.Cols {
		for i := range s.Rows {
			if !check(i, j, math.Sqrt(s.At(i, i)*s.At(j, j))) {
				return fmt.Errorf("the check failed for element (%d, %d)", i, j)
			}
		}
	}
	return nil
}

func isClose(x, y float64) bool { return math.Abs(x-y) < 1e-6 }

func checkConsistency(e *Estimate) error {
	recomputedEstimate, err := newEstimate(e.Sigma)
	if err != nil || !e.Converged || !isClose(recomputedEstimate.LogDetK, e.LogDetK) {
		return errors.New("the fit did not converge, or LogDetK does not match Sigma")
	}
	return checkAllPairs(e.Sigma, func(i, j int, scale float64) bool {
		return isClose(recomputedEstimate.K.At(i, j)*scale, e.K.At(i, j)*scale)
	})
}

func runOnRandomSamples(t *testing.T, test func(random *rand.Rand, s linalg.Matrix) error) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 100 {
		if err := test(random, simulateCovariance(random, 40, 1+random.IntN(9), 1e8)); err != nil {
			t.Fatalf("trial %d: %v", trial, err)
		}
	}
}

func TestConcentrationGraphSolvesTheLikelihoodEquations(t *testing.T) {
	runOnRandomSamples(t, func(random *rand.Rand, s linalg.Matrix) error {
		g := newRandomGraph(random, s.Rows, random.Float64(), graphs.Undirected)
		e, err := FitConcentrationGraph(t.Context(), s, g, Control{})
		if err != nil || g.IsChordal() != (e.Sweeps == 0) {
			return fmt.Errorf("got error %w, expected a fit with Sweeps == 0 exactly if g is chordal", err)
		}
		return errors.Join(checkConsistency(e), checkAllPairs(s, func(i, j int, scale float64) bool {
			if i == j || g.IsAdjacent(i, j) {
				return isClose(e.Sigma.At(i, j)/scale, s.At(i, j)/scale)
			}
			return e.K.At(i, j) == 0
		}))
	})
}

func TestCovarianceGraphSolvesTheLikelihoodEquations(t *testing.T) {
	runOnRandomSamples(t, func(random *rand.Rand, s linalg.Matrix) error {
		g := newRandomGraph(random, s.Rows, 0.5, graphs.Undirected)
		e, err := FitCovarianceGraph(t.Context(), s, g, linalg.Matrix{}, Control{})
		if err != nil {
			return err
		}
		sandwich := linalg.Mul(e.K, linalg.Mul(s, e.K))
		return errors.Join(checkConsistency(e), checkAllPairs(s, func(i, j int, scale float64) bool {
			if i == j || g.IsAdjacent(i, j) {
				return isClose(sandwich.At(i, j)*scale, e.K.At(i, j)*scale)
			}
			return e.Sigma.At(i, j) == 0
		}))
	})
}

func TestPerfectDAGEqualsItsSkeleton(t *testing.T) {
	runOnRandomSamples(t, func(random *rand.Rand, s linalg.Matrix) error {
		g := newRandomGraph(random, s.Rows, 0.4, graphs.Undirected).Triangulate(nil)
		tree, _ := g.RIP()
		dagFit, err := FitDAG(s, g.Orient(tree.Order))
		if err != nil {
			return err
		}
		undirectedFit, _ := FitConcentrationGraph(t.Context(), s, g, Control{})
		return checkAllPairs(s, func(i, j int, scale float64) bool {
			return isClose(dagFit.Sigma.At(i, j)/scale, undirectedFit.Sigma.At(i, j)/scale)
		})
	})
}

func TestGraphicalLassoIsOptimal(t *testing.T) {
	runOnRandomSamples(t, func(random *rand.Rand, s linalg.Matrix) error {
		penalty := linalg.New(s.Rows, s.Rows)
		floats.AddConst(0.4*random.Float64(), penalty.Data)
		rescale(penalty, s, 0.5)
		e, err := GraphicalLasso(t.Context(), s, penalty, Control{})
		if err != nil {
			return err
		}
		return errors.Join(checkConsistency(e), checkAllPairs(s, func(i, j int, scale float64) bool {
			difference, bound := (e.Sigma.At(i, j)-s.At(i, j))/scale, penalty.At(i, j)/scale
			k := e.K.At(i, j)
			if k != 0 {
				return isClose(difference, math.Copysign(bound, k))
			}
			return math.Abs(difference) < bound+1e-6
		}))
	})
}

func TestEstimateExistsOnlyWithEnoughCasesPerClique(t *testing.T) {
	s := simulateCovariance(rand.New(rand.NewPCG(5, 6)), 4, 6, 1)
	chain, err := FitConcentrationGraph(t.Context(), s, graphs.FromSets(6, [][]int{{0, 1}, {1, 2}, {2, 3}}), Control{})
	if err != nil || !math.IsInf(chain.Deviance(s, 4), 1) {
		t.Errorf("chain: got error %v, expected a fit with infinite deviance", err)
	}
	if _, err := FitConcentrationGraph(t.Context(), s, graphs.FromSets(6, [][]int{{0, 1, 2, 3}}),
		Control{}); !errors.Is(err, ErrNoEstimate) {
		t.Errorf("clique of 4 variables with 4 cases: got %v, expected ErrNoEstimate", err)
	}
}

func ExampleFitConcentrationGraph() {
	s := linalg.Matrix{Rows: 3, Cols: 3, Data: []float64{1, 0.5, 0.1, 0.5, 1, 0.4, 0.1, 0.4, 1}}
	chain := graphs.FromSets(3, [][]int{{0, 1}, {1, 2}})
	fit, _ := FitConcentrationGraph(context.Background(), s, chain, Control{})
	fmt.Printf("%.2f, deviance %.2f\n", fit.Sigma.At(0, 2), fit.Deviance(s, 100))
	// Output: 0.20, deviance 1.60
}

func BenchmarkFitConcentrationGraph(b *testing.B) {
	random := rand.New(rand.NewPCG(7, 8))
	s, g := simulateCovariance(random, 1000, 200, 1), newRandomGraph(random, 200, 0.2, graphs.Undirected)
	for b.Loop() {
		_, _ = FitConcentrationGraph(b.Context(), s, g, Control{})
	}
}

func BenchmarkGraphicalLasso(b *testing.B) {
	s := linalg.Correlation(simulateCovariance(rand.New(rand.NewPCG(7, 8)), 1000, 400, 1))
	penalty := linalg.New(400, 400)
	floats.AddConst(0.05, penalty.Data)
	for b.Loop() {
		_, _ = GraphicalLasso(b.Context(), s, penalty, Control{})
	}
}

func TestDualEstimateMatchesTheConcentrationsOnTheEdges(t *testing.T) {
	runOnRandomSamples(t, func(random *rand.Rand, s linalg.Matrix) error {
		g := newRandomGraph(random, s.Rows, 0.5, graphs.Undirected)
		e, err := FitCovarianceGraphDual(t.Context(), s, g, Control{})
		if err != nil {
			return err
		}
		k, _ := Invert(s)
		return errors.Join(checkConsistency(e), checkAllPairs(s, func(i, j int, scale float64) bool {
			if i == j || g.IsAdjacent(i, j) {
				return isClose(e.K.At(i, j)*scale, k.At(i, j)*scale)
			}
			return e.Sigma.At(i, j) == 0
		}))
	})
}

func TestNeighbourhoodLassoWithoutPenaltyIsRegression(t *testing.T) {
	runOnRandomSamples(t, func(_ *rand.Rand, s linalg.Matrix) error {
		coefficients, err := NeighbourhoodLasso(t.Context(), s, linalg.New(s.Rows, s.Rows), Control{})
		k, _ := Invert(s)
		return errors.Join(err, checkAllPairs(s, func(i, j int, scale float64) bool {
			coefficientScale := scale / s.At(j, j)
			return i == j || isClose(coefficients.At(i, j)*coefficientScale, -k.At(i, j)/k.At(j, j)*coefficientScale)
		}))
	})
}
