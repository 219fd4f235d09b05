package bnlearn

import (
	"fmt"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/graphs"
	"chordal/stats/learn"
)

// A tracer prints the output of debug = TRUE to standard output.
type tracer struct{ call *eval.Call }

// trace calls write if the argument debug is TRUE. Code that only the trace needs belongs in write, so that it does
// not run otherwise.
func trace(c *eval.Call, write func(t tracer)) {
	if c.Has("debug") && c.Bool("debug") {
		write(tracer{c})
	}
}

// printf prints one line of the trace.
func (t tracer) printf(layout string, args ...any) { t.call.Printf("* "+layout+"\n", args...) }

func (t tracer) formatNumber(x float64) string { return t.call.Format().FormatNumber(x) }

// printGraphSize prints label with the numbers of nodes and arcs of g.
func (t tracer) printGraphSize(label string, g *graphs.Graph) {
	t.printf("%s: %d nodes, %d directed and %d undirected arcs", label, g.Len(), g.CountEdges(graphs.Directed),
		g.CountEdges(graphs.Undirected))
}

// printChanges prints each pair of nodes whose edge differs between oldGraph and newGraph, and the number of
// such pairs.
func (t tracer) printChanges(u *network.Universe, oldGraph, newGraph *graphs.Graph) {
	changeCount := 0
	for v := range oldGraph.Len() {
		for w := range oldGraph.AdjacentNodes(v).Union(newGraph.AdjacentNodes(v)).All() {
			oldEdge, newEdge := formatEdge(u, oldGraph, v, w), formatEdge(u, newGraph, v, w)
			if v < w && oldEdge != newEdge {
				t.printf("%s becomes %s", oldEdge, newEdge)
				changeCount++
			}
		}
	}
	t.printf("pairs of nodes that differ: %d", changeCount)
}

// printFamilies prints each node of s with its parents and the result of describeNode.
func (t tracer) printFamilies(s structure, describeNode func(v int) string) {
	for v := range s.Domain {
		t.printf("node %s: %s", network.FormatFamily(s.SelectNames(network.ListFamily(s.graph, v))), describeNode(v))
	}
}

// printDistributions prints the size of the table, or the regression's standard deviation, of each node of f.
func (t tracer) printDistributions(f fittedNetwork) {
	t.printFamilies(f.structure, func(v int) string {
		if f.IsDiscrete() {
			return fmt.Sprintf("table of %d states and %d cells", len(f.Domain[v].Levels), len(f.Tables[v].Cells))
		}
		return "regression with residual standard deviation " + t.formatNumber(f.Regressions[v].SD)
	})
}

// printStep prints a move of a score-based search on the nodes of u.
func (t tracer) printStep(u *network.Universe, step learn.Step) {
	action := [...]string{learn.Addition: "add", learn.Deletion: "remove", learn.Reversal: "reverse"}[step.Kind]
	if step.IsPerturbation {
		action = "random restart: " + action
	}
	t.printf("%s %s: gain %s, score %s", action, formatArc(u, step.Arc), t.formatNumber(step.Gain),
		t.formatNumber(step.Score))
}

// printTest prints the p-value of a test of the first two of names given the others.
func (t tracer) printTest(names []string, pValue float64) {
	hypothesis := names[0] + " _|_ " + network.FormatFamily(names[1:])
	t.printf("test %s: p-value %s", hypothesis, t.formatNumber(pValue))
}

// formatEdge describes the edge between v and w in g, or its absence.
func formatEdge(u *network.Universe, g *graphs.Graph, v, w int) string {
	switch {
	case g.Has(graphs.Directed, v, w):
		return formatArc(u, learn.Arc{From: v, To: w})
	case g.Has(graphs.Directed, w, v):
		return formatArc(u, learn.Arc{From: w, To: v})
	case g.IsAdjacent(v, w):
		return u.Domain[v].Name + " - " + u.Domain[w].Name
	}
	return "no arc"
}

func formatArc(u *network.Universe, a learn.Arc) string {
	return u.Domain[a.From].Name + " -> " + u.Domain[a.To].Name
}

// formatNodeSet formats the names of nodes as "{A, B}".
func formatNodeSet(u *network.Universe, nodes []int) string {
	return "{" + strings.Join(u.SelectNames(nodes), ", ") + "}"
}
