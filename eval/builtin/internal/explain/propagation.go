package explain

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/infer"
	"chordal/stats/table"
)

// A Query asks for the distribution of Nodes in a network with evidence.
type Query struct {
	Network    network.Network
	DAG        *graphs.Graph // nil if the network has none
	MoralGraph *convert.Graph
	Nodes      []int
	IsJoint    bool
}

// Explain adds to e the compilation of the network and the messages of its propagation. It draws the triangulated
// graph, with the edges that compilation added highlighted.
func (q Query) Explain(ctx context.Context, e *eval.Explanation) {
	g, findings := q.MoralGraph, q.Network.ReadFindings()
	cliques := value.Map(q.Network.Tree.Potentials, func(t *table.Table) []int { return t.Vars })
	triangulation := graphs.FromSets(g.Len(), cliques)
	SetGraph(e, g.WithEdges(triangulation))
	q.describeCompilation(e, triangulation)
	addTable(e, []string{"Clique", "Nodes", "Evidence"}, len(cliques), maxStepRows, func(i int) []string {
		cliqueFindings := slices.DeleteFunc(slices.Clone(findings), func(f infer.Finding) bool {
			return q.Network.Tree.FindFirstClique([]int{f.Var}) != i
		})
		return []string{strconv.Itoa(i + 1), g.FormatSet(cliques[i]), joinItems(cliqueFindings, q.formatFinding)}
	})
	messages, logEvidence, err := q.Network.Tree.TraceMessages(ctx, findings)
	value.Check(err)
	if len(messages) == 0 {
		e.AddParagraphf("3. No two cliques share a node, so no message is needed.")
	} else {
		e.AddParagraphf("3. Pass messages to the root and back. Each is the sender's table, summed to the separator " +
			"and scaled to a total of 1.")
	}
	addTable(e, []string{"Message", "Separator", "Values"}, len(messages), maxStepRows, func(i int) []string {
		m := messages[i]
		return []string{fmt.Sprintf("%d -> %d", m.From+1, m.To+1), g.FormatSet(m.Margin.Vars), formatCells(m.Margin)}
	})
	source := "The answer sums a clique that has the node."
	host := q.Network.Tree.FindFirstClique(q.Nodes)
	if host >= 0 {
		source = fmt.Sprintf("The answer is in clique %d.", host+1)
	} else if q.IsJoint {
		source = "No clique has all the nodes, so the answer combines several."
	}
	observedNodes := g.Set(value.Map(findings, func(f infer.Finding) int { return f.Var })...)
	if len(findings) == 0 {
		e.AddParagraphf("4. Each clique now holds its marginal distribution. %s", source)
	} else {
		e.AddParagraphf("4. Each clique now holds its distribution given the evidence, which has probability %.4g. %s",
			math.Exp(logEvidence), source)
	}
	highlightSet(e, "query", g, g.Set(q.Nodes...).Difference(observedNodes))
	highlightSet(e, "evidence", g, observedNodes)
}

func (q Query) describeCompilation(e *eval.Explanation, triangulation *graphs.Graph) {
	g := q.MoralGraph
	if q.DAG == nil {
		e.AddParagraphf("1. The network is undirected, so it needs no moralization.")
	} else if e.HighlightedEdges = listAddedEdges(q.DAG, g.Graph); len(e.HighlightedEdges) == 0 {
		e.AddParagraphf("1. Moralize: drop the directions. The parents of each node are already adjacent.")
	} else {
		e.AddParagraphf("1. Moralize: drop the directions, and join the parents %s.",
			formatEdges(g, e.HighlightedEdges))
	}
	fillIn := listAddedEdges(g.Graph, triangulation)
	e.HighlightedEdges = append(e.HighlightedEdges, fillIn...)
	if len(fillIn) == 0 {
		e.AddParagraphf("2. Triangulate: no edge is needed. The cliques form a junction tree.")
	} else {
		e.AddParagraphf("2. Triangulate: add %s. The cliques form a junction tree.", formatEdges(g, fillIn))
	}
}

func (q Query) formatFinding(f infer.Finding) string {
	name := q.MoralGraph.Names[f.Var]
	state := q.Network.FindHardState(f)
	if state != value.NAString {
		return name + " = " + state
	}
	return "weights on " + name
}

// formatCells formats the first cells of t, with its first variable varying fastest.
func formatCells(t *table.Table) string {
	const maxCellCount = 4
	text := strings.Join(value.Map(t.Cells[:min(len(t.Cells), maxCellCount)], func(x float64) string {
		return fmt.Sprintf("%.3g", x)
	}), " ")
	if len(t.Cells) > maxCellCount {
		text += " ..."
	}
	return text
}
