package causal

import (
	"context"

	"chordal/graphs"
	"chordal/graphs/base/progress"
)

// An Independence states that X is independent of Y given Z.
type Independence struct {
	X    int
	Y, Z graphs.Set
}

// ListMinimalIndependences returns up to limit statements: for each two observed nodes, one for each minimal set of
// observed nodes that separates them.
func (m *Model) ListMinimalIndependences(ctx context.Context, limit int) ([]Independence, error) {
	return m.listPairwiseIndependences(ctx, separationProblem.visitMinimal, limit)
}

// ListAllIndependences is ListMinimalIndependences with every separating set.
func (m *Model) ListAllIndependences(ctx context.Context, limit int) ([]Independence, error) {
	return m.listPairwiseIndependences(ctx, separationProblem.visitAll, limit)
}

func (m *Model) listPairwiseIndependences(ctx context.Context, traverse traversal, limit int) ([]Independence, error) {
	g, observed := m.FindRepresentative(), m.Nodes().Difference(m.Latent)
	statements := collector[Independence]{limit: limit}
	for x := range observed.All() {
		progress.Report(ctx, "nodes", x, g.Len())
		for y := range observed.Difference(g.AdjacentNodes(x)).All() {
			if statements.isFull() || ctx.Err() != nil {
				return statements.finish(ctx)
			}
			if y <= x {
				continue
			}
			pair, target := g.Set(x, y), g.Set(y)
			selected := m.Selected.Difference(pair)
			problem := separationProblem{g, g.Set(x), target, selected, observed.Difference(pair)}
			traverse(problem, ctx, func(set graphs.Set) bool {
				// A selected node is stated only if the separation depends on it.
				for v := range selected.All() {
					if set.Remove(v); !g.MSeparates(problem.sources, target, set) {
						set.Add(v)
					}
				}
				return statements.add(Independence{x, target, set})
			})
		}
	}
	return statements.finish(ctx)
}

// ListLocalIndependences returns, for each node, its independence of the non-descendants that its parents separate it
// from. In a DAG these statements are the local Markov property.
func (m *Model) ListLocalIndependences() (statements []Independence) {
	g := m.FindRepresentative()
	isDAG := g.IsDAG()
	for v := range g.Len() {
		source, parents := g.Set(v), g.Parents(v).Union(g.Neighbours(v))
		others := g.Nodes().Difference(g.DescendantSet(source)).Difference(parents)
		if !isDAG {
			others.RemoveAll(FindConnected(g, source, parents))
		}
		if !others.IsEmpty() {
			statements = append(statements, Independence{v, others, parents})
		}
	}
	return statements
}

// FindConnected returns sources, and each other node v that is m-connected to them given conditioningSet without v.
func FindConnected(g *graphs.Graph, sources, conditioningSet graphs.Set) graphs.Set {
	connected := sources.Clone()
	for v := range sources.Difference(conditioningSet).All() {
		connected.AddAll(g.FindMConnected(v, conditioningSet))
	}
	return connected
}

// ListMarkovBlanket returns the other nodes that are adjacent to nodes in the augmented graph of g: their parents, then
// their children, then the children's parents, then any others.
func ListMarkovBlanket(g *graphs.Graph, nodes []int) (blanket []int) {
	remaining := Augment(g, g.Nodes()).Boundary(g.Set(nodes...))
	appendRelated := func(sources []int, related relation) {
		for _, v := range sources {
			blanket = append(blanket, related(v).Intersection(remaining).Members()...)
			remaining.RemoveAll(related(v))
		}
	}
	appendRelated(nodes, g.Parents)
	appendRelated(nodes, g.Children)
	for _, v := range nodes {
		appendRelated(g.Children(v).Members(), g.Parents)
	}
	return append(blanket, remaining.Members()...)
}
