// Package explain holds the explanations that several modules share: one for each idea, whichever function asks.
package explain

import (
	"strings"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

// maxTableRows is the maximum number of rows of a table, without its header.
const maxTableRows = 12

// maxStepRows replaces maxTableRows in a table of the steps of an algorithm.
const maxStepRows = 100

// SetGraph makes g the graph that e draws.
func SetGraph(e *eval.Explanation, g *convert.Graph) {
	if g.HasEdgeKind(graphs.Bidirected) || g.HasEdgeKind(graphs.Directed) && g.HasEdgeKind(graphs.Undirected) {
		e.Graph = g.ToCodedAdjacencyMatrix() // a graph object does not distinguish the kinds of edge
	} else {
		e.Graph = g.ToValue()
	}
}

// addTable adds a table of itemCount rows under header. It formats the first maxRows with formatRow, and counts
// the others.
func addTable(e *eval.Explanation, header []string, itemCount, maxRows int, formatRow func(i int) []string) {
	rows := [][]string{header}
	for i := range min(itemCount, maxRows) {
		rows = append(rows, formatRow(i))
	}
	e.AddTable(rows)
	if itemCount > maxRows {
		e.AddParagraphf("  ... and %d more", itemCount-maxRows)
	}
}

// joinItems formats the first maxTableRows of items with formatItem, as a comma-separated list.
func joinItems[T any](items []T, formatItem func(T) string) string {
	text := strings.Join(value.Map(items[:min(len(items), maxTableRows)], formatItem), ", ")
	if len(items) > maxTableRows {
		text += ", ..."
	}
	return text
}

func formatEdge(g *convert.Graph, edge graphs.Edge) string {
	symbols := [...]string{graphs.Undirected: " - ", graphs.Directed: " -> ", graphs.Bidirected: " <-> "}
	return g.Names[edge.From] + symbols[edge.Kind] + g.Names[edge.To]
}

func formatEdges(g *convert.Graph, edges []graphs.Edge) string {
	return joinItems(edges, func(edge graphs.Edge) string { return formatEdge(g, edge) })
}

// formatCollider formats c, whose edges are directed unless g has them as bidirected edges.
func formatCollider(g *convert.Graph, c graphs.Collider) string {
	left, right := " -> ", " <- "
	if g.Has(graphs.Bidirected, c.Left, c.Middle) {
		left = " <-> "
	}
	if g.Has(graphs.Bidirected, c.Right, c.Middle) {
		right = " <-> "
	}
	return g.Names[c.Left] + left + g.Names[c.Middle] + right + g.Names[c.Right]
}

// highlightColliders highlights the edges and middle nodes of colliders. The first is the witness.
func highlightColliders(e *eval.Explanation, g *convert.Graph, colliders []graphs.Collider) {
	middles := g.Set()
	for _, c := range colliders {
		middles.Add(c.Middle)
		for _, endpoint := range []int{c.Left, c.Right} {
			edge := graphs.Edge{From: endpoint, To: c.Middle, Kind: graphs.Directed}
			if g.Has(graphs.Bidirected, endpoint, c.Middle) {
				edge.Kind = graphs.Bidirected
			}
			e.HighlightedEdges = append(e.HighlightedEdges, edge)
		}
	}
	if len(colliders) > 0 {
		e.Witness = g.NodeNames([]int{colliders[0].Left, colliders[0].Middle, colliders[0].Right})
	}
	highlightSet(e, "collider", g, middles)
}

func highlightSet(e *eval.Explanation, role string, g *convert.Graph, set graphs.Set) {
	e.AddHighlight(role, g.NodeNames(set.Members()))
}
