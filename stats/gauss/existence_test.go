package gauss

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"chordal/graphs"
	"chordal/stats/linalg"
)

func generateCorrelations(generator *rand.Rand, caseCount, p int) linalg.Matrix {
	x, mixing := linalg.New(caseCount, p), linalg.New(p, p)
	for _, m := range []linalg.Matrix{x, mixing} {
		for i := range m.Data {
			m.Data[i] = generator.NormFloat64()
		}
	}
	x = linalg.Mul(x, mixing)
	return linalg.Correlation(linalg.Cross(x, x))
}

func TestSolversFindTheEstimateOfAnIndefiniteMatrix(t *testing.T) {
	const p, rho = 7, 0.15
	generator := rand.New(rand.NewPCG(1, 2))
	for trial := range 30 {
		// Each perturbation leaves the positive definite original feasible.
		original := scaleOffDiagonal(generateCorrelations(generator, 4, p), 0.99)
		noisy, masked, g := original.Clone(), original.Clone(), graphs.New(p)
		for j := range p {
			for i := range j {
				sign := float64(2*generator.IntN(2) - 1)
				noisy.Set(i, j, original.At(i, j)+rho*sign)
				noisy.Set(j, i, noisy.At(i, j))
				if generator.IntN(2) == 0 {
					g.Add(graphs.Undirected, i, j)
				} else {
					masked.Set(i, j, sign)
					masked.Set(j, i, sign)
				}
			}
		}
		penalty := NewLassoPenalty([]float64{rho}, p, false)
		fit, err := GraphicalLasso(t.Context(), noisy, penalty, Control{})
		if err != nil {
			t.Fatalf("trial %d: GraphicalLasso: %v", trial, err)
		}
		// The duality gap is zero at the optimum.
		gap := 2*fit.PenalizedLogLikelihood(noisy, penalty, 1) - fit.LogDetK + p
		if !(math.Abs(gap) < 1e-4) {
			t.Errorf("trial %d: the duality gap is %g", trial, gap)
		}
		if fit, err = FitConcentrationGraph(t.Context(), masked, g, Control{}); err != nil ||
			!isPositiveDefinite(fit.K) {
			t.Errorf("trial %d: FitConcentrationGraph has no positive definite estimate: %v", trial, err)
		}
	}
}

func TestGraphicalLassoReportsAnInfeasibleMatrix(t *testing.T) {
	s := linalg.Matrix{Rows: 3, Cols: 3, Data: []float64{1, -0.9, -0.9, -0.9, 1, -0.9, -0.9, -0.9, 1}}
	for rho, expected := range map[float64]error{0: ErrNoEstimate, 0.39: ErrNoEstimate, 0.41: nil} {
		_, err := GraphicalLasso(t.Context(), s, NewLassoPenalty([]float64{rho}, 3, false), Control{})
		if !errors.Is(err, expected) {
			t.Errorf("rho %g gives %v, expected %v", rho, err, expected)
		}
	}
}

func TestGraphicalLassoDecidesExistenceForNoisyCorrelations(t *testing.T) {
	const p = 25
	generator, s := rand.New(rand.NewPCG(5, 6)), linalg.Identity(p)
	for j := range p {
		for i := range j {
			s.Set(i, j, 0.3*generator.NormFloat64())
			s.Set(j, i, s.At(i, j))
		}
	}
	for rho, expected := range map[float64]error{0.01: ErrNoEstimate, 0.22: ErrNoEstimate, 0.24: nil, 0.4: nil} {
		_, err := GraphicalLasso(t.Context(), s, NewLassoPenalty([]float64{rho}, p, true), Control{})
		if !errors.Is(err, expected) {
			t.Errorf("rho %g gives %v, expected %v", rho, err, expected)
		}
	}
}

func TestCovarianceGraphIgnoresTheOrderOfVariables(t *testing.T) {
	const p = 5
	generator := rand.New(rand.NewPCG(3, 4))
	for trial := range 10 {
		s := generateCorrelations(generator, 8, p)
		g := graphs.New(p)
		reorderedGraph := graphs.New(p)
		order := generator.Perm(p)
		for j := range p {
			for i := range j {
				if generator.IntN(2) == 0 {
					g.Add(graphs.Undirected, order[i], order[j])
					reorderedGraph.Add(graphs.Undirected, i, j)
				}
			}
		}
		control := Control{Tolerance: 1e-6, MaxSweeps: 300}
		fit, err := FitCovarianceGraph(t.Context(), s, g, linalg.Matrix{}, control)
		reorderedFit, otherErr := FitCovarianceGraph(t.Context(), s.Select(order, order), reorderedGraph,
			linalg.Matrix{}, control)
		if err := errors.Join(err, otherErr); err != nil {
			t.Fatal(err)
		}
		difference := fit.Deviance(s, 1) -
			reorderedFit.Deviance(s.Select(order, order), 1)
		if math.Abs(difference) > 1e-5 {
			t.Errorf("trial %d: the deviances differ by %g", trial, difference)
		}
	}
}
