package graphs

import (
	"math/rand/v2"
	"testing"
)

func TestMeekRulesDeriveEveryCompelledEdge(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		dag := newRandomGraph(r, n, 0.5, Directed)
		class, colliders := dag.EssentialGraph(), dag.UnshieldedColliders()
		orientations, otherEdges := class.DeriveOrientations(colliders)
		derived := dag.Skeleton()
		for _, c := range colliders {
			derived.orientEdge(c.Left, c.Middle)
			derived.orientEdge(c.Right, c.Middle)
		}
		for _, o := range orientations {
			if !derived.IsCompelled(o.From, o.To) {
				t.Errorf("%v is not compelled by the earlier orientations", o)
			}
			derived.orientEdge(o.From, o.To)
		}
		if otherEdges != nil || !derived.Equal(class) {
			t.Errorf("derived %v, leaving %v; expected %v", derived.Edges(), otherEdges, class.Edges())
		}
	})
}

func TestDistinguishingStatementExistsUnlessGraphsAreEquivalent(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		g := newRandomGraph(r, n, 0.6, Directed, Directed, Bidirected)
		edges := g.Edges()
		if len(edges) == 0 {
			return
		}
		h, edge := g.Clone(), edges[r.IntN(len(edges))]
		h.Remove(edge.Kind, edge.From, edge.To)
		h.Add(Directed, edge.To, edge.From)
		if !g.IsAncestral() || !h.IsAncestral() {
			return
		}
		forward, _ := g.FindDistinguishingStatement(t.Context(), h)
		backward, _ := h.FindDistinguishingStatement(t.Context(), g)
		if (forward == nil && backward == nil) != hasSameIndependences(g, h) {
			t.Errorf("%v and %v have the statements %v and %v", g.Edges(), h.Edges(), forward, backward)
		}
	})
}
