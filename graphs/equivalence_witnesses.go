package graphs

import (
	"context"
	"slices"
)

// A MeekOrientation is an edge from From to To that Rule of Meek (1995) directs. Premise is the result of
// FindMeekPremise.
type MeekOrientation struct {
	From, To, Rule int
	Premise        []int
}

// DeriveOrientations starts from the skeleton of g with the edges of colliders directed, and returns an order in which
// Meek's first three rules direct other edges as g has them. When no rule applies, it directs the first remaining
// edge without a reason, and returns it in otherEdges.
func (g *Graph) DeriveOrientations(colliders []Collider) (orientations []MeekOrientation, otherEdges []Edge) {
	const ruleCount = 3
	h := g.Skeleton()
	for _, c := range colliders {
		h.orientEdge(c.Left, c.Middle)
		h.orientEdge(c.Right, c.Middle)
	}
	pendingEdges := slices.DeleteFunc(g.Edges(), func(e Edge) bool {
		return e.Kind != Directed || !h.Has(Undirected, e.From, e.To)
	})
	applyRule := func(e Edge) bool {
		for rule := 1; rule <= ruleCount; rule++ {
			premise := h.FindMeekPremise(rule, e.From, e.To, nil)
			if premise != nil {
				orientations = append(orientations, MeekOrientation{e.From, e.To, rule, premise})
				h.orientEdge(e.From, e.To)
				return true
			}
		}
		return false
	}
	for len(pendingEdges) > 0 {
		previousCount := len(pendingEdges)
		pendingEdges = slices.DeleteFunc(pendingEdges, applyRule)
		if len(pendingEdges) == previousCount {
			h.orientEdge(pendingEdges[0].From, pendingEdges[0].To)
			otherEdges, pendingEdges = append(otherEdges, pendingEdges[0]), pendingEdges[1:]
		}
	}
	return orientations, otherEdges
}

// A Statement says that Given m-separates the nodes U and V.
type Statement struct {
	U, V  int
	Given Set
}

// FindDistinguishingStatement returns a statement that holds in g and fails in h, or nil. It conditions on the
// anterior set of two nodes, or of those and a third. If two ancestral graphs are not Markov equivalent, one of them
// has such a statement (Hu and Evans 2020).
func (g *Graph) FindDistinguishingStatement(ctx context.Context, h *Graph) (*Statement, error) {
	for _, e := range g.Skeleton().Complement().Edges() {
		pair := g.Set(e.From, e.To)
		for _, thirdNode := range append([]int{e.From}, g.Nodes().Difference(pair).Members()...) {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			separator := g.AnteriorSet(pair.Union(g.Set(thirdNode))).Difference(pair)
			if !h.MSeparates(g.Set(e.From), g.Set(e.To), separator) &&
				g.MSeparates(g.Set(e.From), g.Set(e.To), separator) {
				return &Statement{e.From, e.To, separator}, nil
			}
		}
	}
	return nil, nil
}
