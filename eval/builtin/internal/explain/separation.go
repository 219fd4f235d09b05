package explain

import (
	"context"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

// A Separation is a query whether Given separates the node sets A and B.
type Separation struct {
	*convert.Graph
	A, B, Given graphs.Set
}

// ReadSeparation reads the node sets in the three named arguments, and stores the result of c, the graph and
// the highlighted sets in e.
func ReadSeparation(
	c *eval.Call, e *eval.Explanation, g *convert.Graph, firstParam, secondParam, givenParam string,
) Separation {
	s := Separation{
		g, graphargs.ReadNodeSet(c, firstParam, g), graphargs.ReadNodeSet(c, secondParam, g),
		graphargs.ReadNodeSet(c, givenParam, g),
	}
	e.Answer = c.RunFn()
	SetGraph(e, g)
	s.HighlightSets(e, "from", "to", "given")
	return s
}

// HighlightSets replaces the highlighted sets of e by A, B and Given, labelled with their roles.
func (s Separation) HighlightSets(e *eval.Explanation, firstRole, secondRole, givenRole string) {
	e.Highlight = nil
	highlightSet(e, firstRole, s.Graph, s.A)
	highlightSet(e, secondRole, s.Graph, s.B)
	highlightSet(e, givenRole, s.Graph, s.Given)
}

// FormatNodeSet formats set as {a, b}.
func (s Separation) FormatNodeSet(set graphs.Set) string { return s.FormatSet(set.Members()) }

// ExplainCut adds to e a path from A to B that avoids Given or, if there is none, the components that remain
// without Given.
func (s Separation) ExplainCut(e *eval.Explanation) {
	path := s.FindPathAvoiding(s.A, s.B, s.Given)
	if path != nil {
		e.Witness = s.NodeNames(path)
		e.AddParagraphf("The path %s leads from %s to %s and avoids %s.", s.FormatPath(path), s.FormatNodeSet(s.A),
			s.FormatNodeSet(s.B), s.FormatNodeSet(s.Given))
		return
	}
	components := s.ComponentsWithin(s.Nodes().Difference(s.Given))
	e.AddParagraphf("Without %s, the parts of the graph are %s. None of them has nodes of both %s and %s.",
		s.FormatNodeSet(s.Given), strings.Join(value.Map(components, s.FormatSet), ", "), s.FormatNodeSet(s.A),
		s.FormatNodeSet(s.B))
}

// ExplainDSeparation adds to e a path from A to B that is open given Given. If there is none, it adds the
// separation in the moral graph of their ancestors or, unless the graph is a DAG, the node that blocks each path.
func (s Separation) ExplainDSeparation(ctx context.Context, e *eval.Explanation) {
	overlap := s.A.Intersection(s.B).Difference(s.Given)
	if !overlap.IsEmpty() {
		e.Witness = s.NodeNames([]int{overlap.First()})
		e.AddParagraphf("Both sides contain %s, and no node is separated from itself.", s.FormatNodeSet(overlap))
		return
	}
	walk := s.FindOpenWalk(s.A, s.B, s.Given)
	if walk.Nodes != nil {
		SetWitness(e, s.Graph, walk)
		e.AddParagraphf("The path %s is open given %s.", s.FormatWalk(walk), s.FormatNodeSet(s.Given))
		DescribeInteriorNodes(e, s.Graph, walk, s.Given)
		return
	}
	e.AddParagraphf("Every path from %s to %s is blocked by %s.", s.FormatNodeSet(s.A), s.FormatNodeSet(s.B),
		s.FormatNodeSet(s.Given))
	if !s.IsDAG() {
		listBlockedPaths(ctx, e, s.Graph, s.A.Difference(s.Given), s.B.Difference(s.Given), s.Given)
		return
	}
	ancestors := s.AncestralSet(s.A.Union(s.B).Union(s.Given)).Members()
	subgraph := s.InduceSubgraph(ancestors)
	toSubgraphSet := func(set graphs.Set) graphs.Set {
		return subgraph.Set(indices.Where(len(ancestors), func(i int) bool { return set.Has(ancestors[i]) })...)
	}
	e.AddParagraphf(
		"To see it, keep only those sets and their ancestors, %s, join the parents of each node, and drop the "+
			"directions.", s.FormatSet(ancestors))
	Separation{
		subgraph.WithEdges(subgraph.Moralize()), toSubgraphSet(s.A), toSubgraphSet(s.B), toSubgraphSet(s.Given),
	}.ExplainCut(e)
}

// ExplainConnectedSet adds to e an open path from A to each other node of connected, which must be the nodes that
// are d-connected to A given the other nodes of Given.
func (s Separation) ExplainConnectedSet(e *eval.Explanation, connected graphs.Set) {
	targets := connected.Difference(s.A).Members()
	if len(targets) == 0 {
		e.AddParagraphf("No path from %s is open given %s.", s.FormatNodeSet(s.A), s.FormatNodeSet(s.Given))
		return
	}
	e.AddParagraphf("Given %s, an open path leads from %s to each of these nodes, and to no other.",
		s.FormatNodeSet(s.Given), s.FormatNodeSet(s.A))
	addTable(e, []string{"Node", "Open path"}, len(targets), maxTableRows, func(i int) []string {
		target := s.Set(targets[i])
		walk := s.FindOpenWalk(s.A.Difference(s.Given), target, s.Given.Difference(target))
		return []string{s.Names[targets[i]], s.FormatWalk(walk)}
	})
	highlightSet(e, "connected", s.Graph, s.Set(targets...).Difference(s.Given))
}

// NoteRepresentative adds to e that the paths are those of one member of an equivalence class, if member differs
// from class.
func NoteRepresentative(e *eval.Explanation, class, member *graphs.Graph) {
	if !class.Equal(member) {
		e.AddParagraphf("The graph stands for several with the same independences. The directions here are those " +
			"of one of them.")
	}
}
