package explain

import (
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/graphs"
)

// Moralization adds to e the edges that moralGraph has beyond the skeleton of g, each with its cause, and draws
// moralGraph with them highlighted.
func Moralization(e *eval.Explanation, g *convert.Graph, moralGraph *graphs.Graph) {
	SetGraph(e, g.WithEdges(moralGraph))
	addedEdges := listAddedEdges(g.Graph, moralGraph)
	if len(addedEdges) == 0 {
		e.AddParagraphf("Any two parents of one node are already adjacent, so the moral graph only drops the " +
			"directions.")
		return
	}
	e.AddParagraphf("The moral graph drops the directions, and adds an edge between two nodes that conditioning on " +
		"their children can make dependent.")
	parents, children := g.Set(), g.Set()
	for _, edge := range addedEdges {
		commonChildren := g.Children(edge.From).Intersection(g.Children(edge.To))
		if e.Witness == nil && !commonChildren.IsEmpty() {
			e.Witness = g.NodeNames([]int{edge.From, commonChildren.First(), edge.To})
		}
		children.AddAll(commonChildren)
		parents.AddAll(g.Set(edge.From, edge.To))
	}
	addTable(e, []string{"New edge", "Reason"}, len(addedEdges), maxTableRows, func(i int) []string {
		return []string{formatEdge(g, addedEdges[i]), describeMoralEdge(g, addedEdges[i])}
	})
	e.HighlightedEdges = addedEdges
	highlightSet(e, "joined", g, parents)
	highlightSet(e, "common child", g, children.Difference(parents))
}

// listAddedEdges returns the edges of supergraph whose endpoints are not adjacent in g.
func listAddedEdges(g, supergraph *graphs.Graph) []graphs.Edge {
	return slices.DeleteFunc(supergraph.Edges(), func(edge graphs.Edge) bool {
		return g.IsAdjacent(edge.From, edge.To)
	})
}

func describeMoralEdge(g *convert.Graph, edge graphs.Edge) string {
	switch children := g.Children(edge.From).Intersection(g.Children(edge.To)); {
	case !children.IsEmpty():
		return "both are parents of " + g.FormatSet(children.Members())
	case g.HasEdgeKind(graphs.Bidirected):
		return "a path of colliders joins them"
	}
	return "both are parents of one chain component"
}
