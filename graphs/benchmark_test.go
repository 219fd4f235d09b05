package graphs

import (
	"math/rand/v2"
	"testing"
)

func newGridGraph(rowCount, columnCount int) *Graph {
	g := New(rowCount * columnCount)
	for v := range g.n {
		if v%rowCount > 0 {
			g.Add(Undirected, v-1, v)
		}
		if v >= rowCount {
			g.Add(Undirected, v-rowCount, v)
		}
	}
	return g
}

func BenchmarkTriangulate(b *testing.B) {
	for g := newGridGraph(10, 200); b.Loop(); {
		g.Triangulate(nil)
	}
}

func BenchmarkJunctionTree(b *testing.B) {
	for g := newGridGraph(10, 200); b.Loop(); {
		g.JunctionTree(nil)
	}
}

func BenchmarkPrimeComponents(b *testing.B) {
	for g := newRandomGraph(rand.New(rand.NewPCG(1, 1)), 1000, 0.003, Undirected); b.Loop(); {
		g.PrimeComponents()
	}
}

func BenchmarkCountCliques(b *testing.B) {
	for g := newRandomGraph(rand.New(rand.NewPCG(1, 1)), 250, 0.4, Undirected); b.Loop(); {
		if _, err := g.CountCliques(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkMSeparates(b *testing.B) {
	for g := newRandomGraph(rand.New(rand.NewPCG(1, 1)), 1000, 0.003, Directed); b.Loop(); {
		g.MSeparates(g.Set(0), g.Set(1), g.Set(2, 3, 4))
	}
}
