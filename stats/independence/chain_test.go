package independence

import (
	"math/rand/v2"
	"testing"

	"chordal/graphs"
)

// drawChainGraph returns a graph on 6 nodes in three groups, whose later groups have edges of responseKind.
func drawChainGraph(random *rand.Rand, responseKind graphs.Kind) *graphs.Graph {
	groups, g := []int{0, 0, 1, 1, 1, 1 + random.IntN(2)}, graphs.New(6)
	for v := range groups {
		for u := range v {
			switch {
			case random.IntN(2) == 0:
			case groups[u] < groups[v]:
				g.Add(graphs.Directed, u, v)
			case groups[v] == 0:
				g.Add(graphs.Undirected, u, v)
			default:
				g.Add(responseKind, u, v)
			}
		}
	}
	return g
}

func TestChainPropertiesAreSeparationsThatImplyThePairwiseProperty(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 30 {
		g := drawChainGraph(random, []graphs.Kind{graphs.Bidirected, graphs.Undirected}[trial%2])
		chain, _ := g.FindChain()
		connected, _ := ConnectedSet(t.Context(), g, chain)
		ordered, _ := Ordered(t.Context(), g, chain)
		pairwise := ChainPairwise(g)
		for i, statements := range [][]Statement{pairwise, ChainLocal(g, chain), connected, ordered} {
			for _, statement := range statements {
				if holds, _ := statement.Holds(Graph{g}); !holds {
					t.Fatalf("property %d: %v is not a separation in %v", i, statement, g.Edges())
				}
			}
			for _, conclusion := range pairwise {
				derivation, err := Derive(t.Context(), g.Len(), statements, conclusion, Compositional)
				if err != nil || !derivation.Follows {
					t.Fatalf("property %d of %v does not imply %v (error %v)", i, g.Edges(), conclusion, err)
				}
			}
		}
	}
}
