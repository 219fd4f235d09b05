package grbase

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/builtin/internal/explain"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
)

func explainSeparates(c *eval.Call, e *eval.Explanation) {
	explain.ReadSeparation(c, e, graphargs.ReadUndirectedGraph(c, "object"), "set", "set2", "set3").ExplainCut(e)
}

func explainDecomposition(c *eval.Call, e *eval.Explanation) {
	separation := explain.ReadSeparation(c, e, graphargs.ReadUndirectedGraph(c, "object"), "set", "set2", "set3")
	separation.HighlightSets(e, "first side", "second side", "separator")
	overlap := separation.A.Intersection(separation.B).Union(
		separation.A.Union(separation.B).Intersection(separation.Given))
	uncoveredNodes := separation.Nodes().Difference(separation.A.Union(separation.B).Union(separation.Given))
	switch {
	case !overlap.IsEmpty():
		e.AddParagraphf("The three sets must not overlap, but two of them have %s.", separation.FormatNodeSet(overlap))
	case !uncoveredNodes.IsEmpty():
		e.AddParagraphf("The three sets must hold every node, but none has %s.",
			separation.FormatNodeSet(uncoveredNodes))
	case !separation.IsComplete(separation.Given):
		separatorGraph := separation.InduceSubgraph(separation.Given.Members())
		missingEdge := separatorGraph.Complement().Edges()[0]
		e.AddParagraphf("The separator %s must be complete, but %s and %s are not joined.",
			separation.FormatNodeSet(separation.Given), separatorGraph.Names[missingEdge.From],
			separatorGraph.Names[missingEdge.To])
	default:
		e.AddParagraphf("The three sets share out the nodes, and %s is complete. It must also separate the other two.",
			separation.FormatNodeSet(separation.Given))
		separation.ExplainCut(e)
	}
}

// explainCycle adds a chordless cycle of g to e, and reports whether there is one.
func explainCycle(e *eval.Explanation, g *convert.Graph) bool {
	cycle := g.FindChordlessCycle()
	e.Graph = g.ToValue()
	if cycle != nil {
		e.Witness = g.NodeNames(cycle)
		e.AddHighlight("cycle", e.Witness)
		e.AddParagraphf("The cycle %s has %d nodes and no chord, so the graph is not triangulated.",
			g.FormatCycle(cycle), len(cycle))
	}
	return cycle != nil
}

func explainTriangulated(c *eval.Call, e *eval.Explanation) {
	g := graphargs.ReadGraph(c, "object")
	e.Answer = c.RunFn()
	if !g.IsUndirected() {
		e.AddParagraphf("Only an undirected graph can be triangulated, and this one has arrows. Try its moral graph.")
		return
	}
	if explainCycle(e, g) {
		return
	}
	e.AddParagraphf(
		"The nodes can be removed in an order in which the neighbours that each has left are all joined. No cycle " +
			"without a chord could survive that.")
	rows, remainingNodes := [][]string{{"Remove", "Neighbours left"}}, g.Nodes()
	for _, v := range slices.Backward(g.MaximumCardinalitySearch()) {
		remainingNodes.Remove(v)
		rows = append(rows, []string{g.Names[v], g.FormatSet(g.Neighbours(v).Intersection(remainingNodes).Members())})
	}
	e.AddTable(rows)
}

func explainRIP(c *eval.Call, e *eval.Explanation) {
	g := graphargs.ReadUndirectedGraph(c, "object")
	e.Answer = c.RunFn()
	if explainCycle(e, g) {
		e.AddParagraphf("Its cliques therefore have no order with the running intersection property.")
		return
	}
	e.AddParagraphf(
		"Each clique C meets all the earlier ones in its separator S, and S lies inside just one of them, its parent.")
	tree, rows := value.Must(g.RIP(graphargs.ReadNodes(c, "root", g)...)), [][]string{{"", "C", "S", `C \ S`}}
	for i, clique := range tree.Cliques {
		residualNodes := g.Set(clique...).Difference(g.Set(tree.Separators[i]...)).Members()
		rows = append(rows, []string{
			strconv.Itoa(i + 1), g.FormatSet(clique), g.FormatSet(tree.Separators[i]), g.FormatSet(residualNodes),
		})
	}
	e.AddTable(rows)
	e.Graph = e.Answer
}

// makeMoralizationExplainer returns the Explain hook of a built-in that moralizes its argument param.
func makeMoralizationExplainer(param string) func(*eval.Call, *eval.Explanation) {
	return func(c *eval.Call, e *eval.Explanation) {
		e.Answer = c.RunFn()
		explain.Moralization(e, graphargs.ReadGraph(c, param), moralizeArgument(c, param).Graph)
	}
}
