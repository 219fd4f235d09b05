package causal

import (
	"context"
	"errors"

	"chordal/graphs"
)

// ErrNoExtension reports a partially directed graph that represents no DAG.
var ErrNoExtension = errors.New(
	"the undirected edges cannot be oriented without creating a directed cycle or a new v-structure")

// FindEquivalenceClass returns the essential graph of the DAG g. Its bidirected edges are retained, and compel
// directions as their latent causes would.
func FindEquivalenceClass(g *graphs.Graph) *graphs.Graph {
	class := selectEdges(g, isNotBidirected).Skeleton()
	for _, e := range g.Edges() {
		if e.Kind != graphs.Directed {
			continue
		}
		// e is compelled if an endpoint has a spouse, or its head has a parent that is not adjacent to its tail.
		otherParents := g.Parents(e.To).Difference(g.Parents(e.From)).Difference(g.Children(e.From))
		if otherParents.Len() > 1 || !g.Spouses(e.To).IsEmpty() || !g.Spouses(e.From).IsEmpty() {
			class.Direct(e.From, e.To)
		}
	}
	class.OrientCompelledEdges()
	return addBidirectedEdges(class, g)
}

// OrientMaximally returns g with each undirected edge directed if it has one direction in every consistent extension.
func OrientMaximally(ctx context.Context, g *graphs.Graph) (*graphs.Graph, error) {
	oriented := selectEdges(g, isNotBidirected)
	extension := oriented.ConsistentExtension()
	if extension == nil {
		return nil, ErrNoExtension
	}
	oriented.OrientCompelledEdges()
	for _, e := range extension.Edges() {
		if ctx.Err() == nil && oriented.Has(graphs.Undirected, e.From, e.To) &&
			tryOrientation(oriented, e.To, e.From) == nil {
			oriented.Direct(e.From, e.To)
			oriented.OrientCompelledEdges()
		}
	}
	return addBidirectedEdges(oriented, g), ctx.Err()
}

// tryOrientation returns g, which must be closed under Meek's first three rules, with the edge between from and to
// directed and closed again. It returns nil if no consistent extension has that edge.
func tryOrientation(g *graphs.Graph, from, to int) *graphs.Graph {
	oriented := g.Clone()
	oriented.Direct(from, to)
	if oriented.ConsistentExtension() == nil {
		return nil
	}
	oriented.OrientCompelledEdges()
	return oriented
}

// ListExtensions returns up to limit consistent extensions of g, with polynomial delay. It orients the undirected
// edges in the order of edges, which must include them all, first from From to To.
func ListExtensions(ctx context.Context, g *graphs.Graph, edges []graphs.Edge, limit int) ([]*graphs.Graph, error) {
	class := selectEdges(g, isNotBidirected)
	if class.ConsistentExtension() == nil {
		return nil, ErrNoExtension
	}
	class.OrientCompelledEdges()
	extensions := collector[*graphs.Graph]{limit: limit}
	var search func(partial *graphs.Graph) bool
	search = func(partial *graphs.Graph) bool {
		if partial == nil {
			return true
		}
		for _, e := range edges {
			u, v := e.From, e.To
			if partial.Has(graphs.Undirected, u, v) {
				return ctx.Err() == nil && search(tryOrientation(partial, u, v)) &&
					search(tryOrientation(partial, v, u))
			}
		}
		return extensions.add(addBidirectedEdges(partial, g))
	}
	search(class)
	return extensions.finish(ctx)
}
