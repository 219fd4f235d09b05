package gauss

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs"
	"chordal/stats/linalg"
)

func TestDevianceMatchesPartialCorrelation(t *testing.T) {
	const n, p = 200, 30
	random := rand.New(rand.NewPCG(1, 9))
	s := &Sample{S: simulateCovariance(random, n, p, 1e8), N: n}
	// Each set is a clique from the previous split; the last sets are too small to be cached.
	for variables := random.Perm(p); len(variables) >= 2; variables = variables[1:] {
		actual, err := s.Deviance(variables[0], variables[1], variables[2:])
		r, _ := PartialCorrelation(s.S, variables)
		expected := -n * math.Log(1-r*r)
		if err != nil || !isClose(actual, expected) {
			t.Fatalf("given %d variables: %v, %v, expected %v", len(variables)-2, actual, err, expected)
		}
		s.SplitClique(variables[0], variables[1], variables[2:])
	}
}

func TestDenseFitMatchesCovariancesOnEdges(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 9))
	for _, n := range []int{45, 65, 500} {
		s, g := simulateCovariance(random, n, 60, 100), newRandomGraph(random, 60, 0.4, graphs.Undirected)
		fit, err := FitConcentrationGraph(t.Context(), s, g, Control{})
		if err == nil {
			err = checkConsistency(fit)
		}
		if err == nil {
			err = checkAllPairs(s, func(i, j int, scale float64) bool {
				if i == j || g.IsAdjacent(i, j) {
					return isClose(fit.Sigma.At(i, j)/scale, s.At(i, j)/scale)
				}
				return fit.K.At(i, j) == 0
			})
		}
		if err != nil {
			t.Errorf("%d cases: %v", n, err)
		}
	}
}

func TestNearlyCollinearCycleIsAccurate(t *testing.T) {
	const p = 6
	s, cycle := simulateCovariance(rand.New(rand.NewPCG(6, 9)), 200, p, 1), graphs.New(p)
	for i := range s.Data {
		s.Data[i] = 1 + 1e-6*s.Data[i]
	}
	for v := range p {
		cycle.Add(graphs.Undirected, v, (v+1)%p)
	}
	fit, err := FitConcentrationGraph(t.Context(), s, cycle, Control{})
	reference, referenceErr := FitConcentrationGraph(t.Context(), s, cycle, Control{Tolerance: 1e-300, MaxSweeps: 200})
	if err != nil || referenceErr != nil {
		t.Fatal(err, referenceErr)
	}
	if !fit.Converged || !isClose(fit.Deviance(s, 200), reference.Deviance(s, 200)) ||
		math.Abs(fit.K.At(0, 1)/reference.K.At(0, 1)-1) > 1e-8 {
		t.Errorf("deviance %v and K %v, expected %v and %v", fit.Deviance(s, 200), fit.K.At(0, 1),
			reference.Deviance(s, 200), reference.K.At(0, 1))
	}
}

func TestFitAllowsDegreeAboveCaseCount(t *testing.T) {
	const rimSize = 20
	wheel := graphs.New(rimSize + 1)
	for v := 1; v <= rimSize; v++ {
		wheel.Add(graphs.Undirected, 0, v)
		wheel.Add(graphs.Undirected, v, v%rimSize+1)
	}
	fit, err := FitConcentrationGraph(t.Context(), simulateCovariance(rand.New(rand.NewPCG(5, 9)), 8, rimSize+1, 10),
		wheel, Control{})
	if err == nil {
		err = checkConsistency(fit)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestAncestralFitMatchesDAGFit(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 9))
	for range 30 {
		s, g := simulateCovariance(random, 50, 6, 100), newRandomGraph(random, 6, 0.4, graphs.Directed)
		ancestralFit, err := FitAncestralGraph(t.Context(), s, g, Control{})
		dag, dagErr := FitDAG(s, g)
		if err != nil || dagErr != nil || !isClose(ancestralFit.Deviance(s, 50), dag.Deviance(s, 50)) {
			t.Fatalf("%v: %v, %v", g.Edges(), err, dagErr)
		}
	}
}

func BenchmarkDenseConcentrationGraph(b *testing.B) {
	random := rand.New(rand.NewPCG(4, 9))
	s, g := simulateCovariance(random, 1000, 200, 1), newRandomGraph(random, 200, 0.3, graphs.Undirected)
	for b.Loop() {
		if _, err := FitConcentrationGraph(b.Context(), s, g, Control{}); err != nil {
			b.Fatal(err)
		}
	}
}

// The covariance matrix of three cases has rank two, so each variable corresponds to an angle. A cycle then
// has an estimate unless the angles are in the cycle's order (Buhl 1993), and the descent can stall on the
// singular matrix.
func TestFourCycleWithThreeCasesIsFittedIfEstimateExists(t *testing.T) {
	random, fourCycle := rand.New(rand.NewPCG(7, 9)), graphs.FromSets(4, [][]int{{0, 1}, {1, 2}, {2, 3}, {0, 3}})
	for range 200 {
		angles, s := make([]float64, 4), linalg.New(4, 4)
		for i, position := range random.Perm(4) {
			angles[i] = (float64(position) + 0.9*random.Float64()) * math.Pi / 4
		}
		for i, a := range angles {
			for j, b := range angles {
				s.Set(i, j, math.Cos(a-b))
			}
		}
		isBetween := func(v int) bool { return (angles[0] < angles[v]) != (angles[2] < angles[v]) }
		fit, err := FitConcentrationGraph(t.Context(), s, fourCycle, Control{})
		estimateExists := isBetween(1) == isBetween(3)
		if estimateExists != (err == nil) || estimateExists && checkConsistency(fit) != nil {
			t.Fatalf("angles %v: the estimate exists: %v, but got %v", angles, estimateExists, err)
		}
	}
}

func TestCovarianceIsSingularIfCaseCountEqualsVariableCount(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 9))
	for range 500 {
		if logDet, err := LogDet(simulateCovariance(random, 10, 10, 100)); err == nil {
			t.Fatalf("got log determinant %v, expected ErrSingular", logDet)
		}
	}
}

func TestAncestralFitSolvesTheLikelihoodEquations(t *testing.T) {
	random, g := rand.New(rand.NewPCG(9, 9)), graphs.New(5)
	g.Add(graphs.Directed, 0, 1)
	g.Add(graphs.Directed, 4, 3)
	g.Add(graphs.Bidirected, 1, 2)
	g.Add(graphs.Bidirected, 2, 3)
	for range 30 {
		s := linalg.Correlation(simulateCovariance(random, 50, 5, 1))
		fit, err := FitAncestralGraph(t.Context(), s, g, Control{})
		if err != nil {
			t.Fatal(err)
		}
		// The likelihood's gradients in Omega and in B vanish where they are free.
		omegaGradient := linalg.Mul(fit.K, linalg.Mul(s, fit.K))
		floats.Sub(omegaGradient.Data, fit.K.Data)
		inverse, _ := linalg.Inverse(fit.B, 0)
		bGradient := linalg.Mul(linalg.Cross(inverse, omegaGradient), fit.Sigma)
		omegaGradient = linalg.Mul(linalg.Cross(inverse, omegaGradient), inverse)
		gradient := []float64{
			omegaGradient.At(1, 2), omegaGradient.At(2, 3), omegaGradient.At(2, 2), bGradient.At(1, 0),
			bGradient.At(3, 4),
		}
		if floats.Norm(gradient, 2) > 1e-6 {
			t.Fatalf("the gradient is %v", gradient)
		}
	}
}

func TestLatentFactorWithThreeIndicatorsFitsExactly(t *testing.T) {
	s := linalg.Matrix{Rows: 3, Cols: 3, Data: []float64{1, 0.56, 0.48, 0.56, 1, 0.42, 0.48, 0.42, 1}}
	g := graphs.New(4)
	for v := range 3 {
		g.Add(graphs.Directed, 3, v)
	}
	fit, err := FitLatentDAG(t.Context(), s, g, false, Control{})
	if err != nil || !fit.Observed.Converged ||
		!floats.EqualApprox(fit.Sigma.Col(3), []float64{0.8, 0.7, 0.6, 1}, 1e-6) {
		t.Errorf("got %v (%v)", fit, err)
	}
}

func TestFullSweepReturnsNegatedInverse(t *testing.T) {
	s := linalg.Correlation(simulateCovariance(rand.New(rand.NewPCG(10, 9)), 50, 5, 1))
	sweptMatrix, err := Sweep(s, []int{3, 1, 0, 2, 4})
	decomposition, decompositionErr := NewTriangular(s)
	if err != nil || decompositionErr != nil {
		t.Fatal(err, decompositionErr)
	}
	// The inverse is also A' diag(1 / variances) A.
	weights := slices.Repeat([]float64{-1}, 5)
	floats.Div(weights, decomposition.Variances)
	expected := linalg.Mul(decomposition.A.Transpose().ScaleColumns(weights), decomposition.A)
	if !floats.EqualApprox(sweptMatrix.Data, expected.Data, 1e-10) {
		t.Errorf("got %v, expected %v", sweptMatrix, expected)
	}
}
