package graphs

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func TestEigenCentralityIsTheLeadingEigenvector(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		net, weights := newRandomNetwork(r, n*(1+r.IntN(3)), false)
		adjacency := mat.NewSymDense(net.n, nil)
		for e, u := range net.from {
			adjacency.SetSym(u, net.to[e], weights[e])
		}
		var oracle mat.EigenSym
		oracle.Factorize(adjacency, false)
		scores, eigenvalue, err := net.EigenCentrality(t.Context(), weights)
		if err != nil || math.Abs(eigenvalue-floats.Max(oracle.Values(nil))) > 1e-10 || slices.Max(scores) != 1 ||
			!floats.EqualApprox(net.multiplyAdjacency(weights, scores),
				floats.ScaleTo(make([]float64, net.n), eigenvalue, scores), 1e-10) {
			t.Errorf("scores %v, eigenvalue %v, error %v", scores, eigenvalue, err)
		}
	})
}

// A long path has the smallest gap between its two largest eigenvalues.
func TestEigenCentralityOfAPathIsASine(t *testing.T) {
	const n = 501
	scores, _, err := newNetworkFromGraph(newGridGraph(1, n), FullSet(n).Members()).EigenCentrality(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for v, score := range scores {
		expected := math.Sin(math.Pi * float64(v+1) / (n + 1))
		if math.Abs(score-expected) > 1e-8 {
			t.Fatalf("node %d has the score %v, expected %v", v, score, expected)
		}
	}
}

func TestPageRankIsStationary(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		const damping = 0.85
		net, _ := newRandomNetwork(r, n, true)
		rank, _ := net.PageRank(t.Context(), Out, nil, damping, nil)
		nextRank := slices.Repeat([]float64{(1 - damping) / float64(n)}, n)
		for v := range n {
			targets := net.Neighbours(v, Out)
			if len(targets) == 0 {
				targets = FullSet(n).Members()
			}
			for _, w := range targets {
				nextRank[w] += damping * rank[v] / float64(len(targets))
			}
		}
		if !floats.EqualApprox(nextRank, rank, 1e-12) {
			t.Errorf("%v is not stationary: one step gives %v", rank, nextRank)
		}
	})
}
