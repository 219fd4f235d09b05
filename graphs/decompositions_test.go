package graphs

import (
	"math/rand/v2"
	"testing"
)

func newGraphFromMask(n int, edgeMask uint64) *Graph {
	g := New(n)
	for v := range n {
		for u := range v {
			if edgeMask&1 == 1 {
				g.Add(Undirected, u, v)
			}
			edgeMask >>= 1
		}
	}
	return g
}

func TestCliquesReduceToOneEarExactlyWhenChordal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 9))
	for range 500 {
		g := newGraphFromMask(7, random.Uint64())
		cliques, _ := g.MaximalCliques(t.Context())
		_, remaining := ReduceEars(7, cliques)
		if (len(remaining) == 1) != g.IsChordal() {
			t.Fatalf("%d sets remain of %v", len(remaining), cliques)
		}
	}
}

func TestDecompositionsAgainstBruteForce(t *testing.T) {
	const n, assignmentCount = 5, 3 * 3 * 3 * 3 * 3
	for edgeMask := range uint64(1 << 10) {
		g, expected := newGraphFromMask(n, edgeMask), 0
		for assignment := range assignmentCount {
			sets := [3]Set{g.Set(), g.Set(), g.Set()}
			for v := range n {
				sets[assignment%3].Add(v)
				assignment /= 3
			}
			if !sets[0].IsEmpty() && !sets[1].IsEmpty() && g.IsDecomposition(sets[0], sets[1], sets[2]) {
				expected++
			}
		}
		decompositions, err := g.ListDecompositions(t.Context())
		if err != nil || 2*len(decompositions) != expected {
			t.Fatalf("%v has %d decompositions, expected %d", g.Edges(), expected/2, len(decompositions))
		}
		for _, d := range decompositions {
			if !g.IsDecomposition(g.Set(d.A...), g.Set(d.B...), g.Set(d.Separator...)) {
				t.Fatalf("%v is not a decomposition of %v", d, g.Edges())
			}
		}
	}
}
