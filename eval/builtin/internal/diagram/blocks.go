package diagram

import (
	"context"

	"chordal/eval/builtin/internal/chart"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/draw"
	"chordal/graphs/layout"
)

// toMixedGraph returns the graph whose kinds of edge are those that f draws.
func (f Figure) toMixedGraph() *graphs.Graph {
	g := graphs.New(len(f.Nodes))
	for _, e := range f.Edges {
		switch {
		case e.From == e.To:
		case e.HeadFrom && e.HeadTo:
			g.Add(graphs.Bidirected, e.From, e.To)
		case e.HeadTo:
			g.Add(graphs.Directed, e.From, e.To)
		case e.HeadFrom:
			g.Add(graphs.Directed, e.To, e.From)
		default:
			g.Add(graphs.Undirected, e.From, e.To)
		}
	}
	return g
}

// hasResponseBlocks reports whether f is a small regression graph with both directed and bidirected edges.
func (f Figure) hasResponseBlocks() bool {
	const maxNodes = 30
	if len(f.Nodes) > maxNodes {
		return false
	}
	g := f.toMixedGraph()
	_, cycleEdges := g.FindChain()
	return g.HasEdgeKind(graphs.Directed) && g.HasEdgeKind(graphs.Bidirected) && cycleEdges == nil &&
		!g.HasUndirectedEdgeAtArrowhead()
}

// applyBlockLayout positions the nodes of f, a chain graph, block by block. Unless f has groups already, it shades
// each block of two or more nodes.
func applyBlockLayout(r *chart.Request, f Figure) {
	const maxNodes = 2000
	if len(f.Nodes) > maxNodes {
		panic(value.Errorf(`layout = "blocks" allows up to %d nodes, and the graph has %d`, maxNodes, len(f.Nodes)))
	}
	chain, cycleEdges := f.toMixedGraph().FindChain()
	if cycleEdges != nil {
		panic(value.Errorf(`layout = "blocks" needs a chain graph, but the edge %s -> %s is on a cycle`,
			f.Nodes[cycleEdges[0].From].Label, f.Nodes[cycleEdges[0].To].Label))
	}
	g := f.Graph()
	f.ApplyPlacement(layout.Placement{Positions: value.Must(
		r.RunInterruptibleEngine(estimateLayoutSteps(g), func(ctx context.Context) ([]layout.Point, error) {
			return layout.ComputeBlocks(ctx, g, chain.Blocks, chain.Ranks)
		}))})
	f.Arrangement = draw.Fixed
	if len(f.Groups) > 0 || len(chain.Blocks) == 1 {
		return
	}
	for _, block := range chain.Blocks {
		if len(block) > 1 {
			f.Groups = append(f.Groups,
				draw.Group{Nodes: block, Fill: chart.ParseColor("#C4C4C450"), Border: chart.ParseColor("#C4C4C4")})
		}
	}
}
