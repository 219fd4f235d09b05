package explain

import (
	"context"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/causal"
)

// maxListedPaths is the maximum number of rows of a table of paths.
const maxListedPaths = 6

// SetWitness makes walk the witness of e, and highlights its edges.
func SetWitness(e *eval.Explanation, g *convert.Graph, walk graphs.Walk) {
	e.Witness = g.NodeNames(walk.Nodes)
	for i, v := range walk.Nodes[1:] {
		edge := graphs.Edge{From: walk.Nodes[i], To: v}
		if atStart, atEnd := walk.Arrowheads(i); atStart && atEnd {
			edge.Kind = graphs.Bidirected
		}
		e.HighlightedEdges = append(e.HighlightedEdges, edge)
	}
}

// DescribeInteriorNodes adds the reason why each interior node of walk leaves it open given conditioningSet.
func DescribeInteriorNodes(e *eval.Explanation, g *convert.Graph, walk graphs.Walk, conditioningSet graphs.Set) {
	for i := 1; i < len(walk.Nodes)-1; i++ {
		v := walk.Nodes[i]
		switch {
		case i > maxTableRows:
			e.AddParagraphf("  ... and %d more", len(walk.Nodes)-1-i)
			return
		case !walk.IsCollider(i):
			e.AddParagraphf("  %s is no collider, and is not given.", g.Names[v])
		case conditioningSet.Has(v):
			e.AddParagraphf("  %s is a collider, and is given.", g.Names[v])
		default:
			e.AddParagraphf("  %s is a collider, with descendants that are given: %s.", g.Names[v],
				g.FormatSet(g.DescendantSet(g.Set(v)).Intersection(conditioningSet).Members()))
		}
	}
}

// listBlockedPaths adds a table of the first paths of g from sources to targets, each with the node at which
// conditioningSet blocks it.
func listBlockedPaths(
	ctx context.Context, e *eval.Explanation, g *convert.Graph, sources, targets, conditioningSet graphs.Set,
) {
	paths := value.Must(causal.ListPaths(ctx, g.Graph, sources, targets, false, maxListedPaths+1))
	rows, ancestors := [][]string{{"Path", "Blocked at"}}, g.AncestralSet(conditioningSet)
	for _, path := range paths[:min(len(paths), maxListedPaths)] {
		switch v, isCollider := path.FindBlockingNode(conditioningSet, ancestors); {
		case isCollider:
			rows = append(rows, []string{
				formatPath(g, path), g.Names[v] + ", a collider",
			})
		case v >= 0:
			rows = append(rows, []string{formatPath(g, path), g.Names[v] + ", given"})
		}
	}
	e.AddTable(rows)
	if len(paths) > maxListedPaths {
		e.AddParagraphf("  ... and more")
	}
}

func formatPath(g *convert.Graph, path causal.Path) string {
	text := g.Names[path.Source]
	for _, step := range path.Steps {
		switch {
		case step.Kind == graphs.Bidirected:
			text += " <-> "
		case step.Kind == graphs.Undirected:
			text += " - "
		case step.IsBackward:
			text += " <- "
		default:
			text += " -> "
		}
		text += g.Names[step.Node]
	}
	return text
}
