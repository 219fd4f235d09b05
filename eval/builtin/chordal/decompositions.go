package chordal

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

var decompositionBuiltins = []eval.Builtin{
	{
		Name: "decompositions", Params: "g", Fn: listDecompositions,
		Help: "Lists the proper decompositions of an undirected graph.\n\n" +
			"Each has the sets A, B and S, which partition the nodes: S is complete and separates A from B, and " +
			"neither of those is empty. " +
			"Swapping A and B does not count as another.",
		Example: `decompositions(ug(~a:b + b:c:d))`,
	},
	{
		Name: "separators", Params: "g", Fn: listSeparators,
		Help: "Lists the minimal separators of an undirected graph: the sets that separate some two nodes, and would " +
			"not without any one member.\n\n" +
			"The empty set is among them if the graph is not connected. A graph is triangulated exactly when they " +
			"are all complete. " +
			"Given the result of rip, it lists that order's separators.",
		Example: `separators(ug(~a:b + b:c + c:d + d:a))`,
	},
	{
		Name: "paths", Params: "g, a, b", Generic: eval.S3, Fn: listPaths,
		Help: "Lists the paths from one set of nodes to another that repeat no node, shortest first.\n\n" +
			"Directed edges are followed in both directions, since d-separation depends on all such paths.",
		Example: `paths(ug(~A:B + B:C:D), "A", "C")`,
	},
	{
		Name: "gyo", Params: "sets", Explain: explainGYO,
		Fn: func(c *eval.Call) value.Value {
			names, sets := readHypergraph(c)
			_, remainingIndexes := reduceEars(c, len(names), sets)
			return value.Lgl(len(remainingIndexes) <= 1)
		},
		Help: "Reports whether a list of sets can be ordered to have the running intersection property.\n\n" +
			"The algorithm of Graham, Yu and Özsoyoğlu repeatedly removes an ear: a set whose intersection with the " +
			"others is a subset of one of them. " +
			"The answer is TRUE if one set is left. The sets may also be a formula, or a graph, which stands for its " +
			"cliques. explain() shows each ear.",
		Example: `gyo(list(c(1, 2), c(2, 3), c(3, 4), c(1, 4)))`,
	},
}

func listDecompositions(c *eval.Call) value.Value {
	g := graphargs.ReadUndirectedGraph(c, "g")
	return graphargs.MapToList(c, value.Must(g.ListDecompositions(c.Context())),
		func(d graphs.Decomposition) value.Value {
			return value.WithNames(g.SetsToValue([][]int{d.A, d.B, d.Separator}), []string{"A", "B", "S"})
		})
}

func listSeparators(c *eval.Call) value.Value {
	if value.Inherits(c.Arg("g"), "ripOrder") {
		return value.Field(c.Arg("g"), "separators")
	}
	g := graphargs.ReadUndirectedGraph(c, "g")
	sets := value.Must(g.MinimalSeparators(c.Context()))
	if len(g.Components()) > 1 {
		sets = append([][]int{nil}, sets...)
	}
	return graphargs.ToNodeNameSets(c, g, sets)
}

func listPaths(c *eval.Call) value.Value {
	g := graphargs.ReadSkeleton(c, "g")
	edgeList := g.ToIGraph()
	network := graphs.NewNetwork(edgeList.VertexCount, edgeList.From, edgeList.To, false)
	var allPaths [][]int
	for source := range graphargs.ReadNodeSet(c, "a", g).All() {
		allPaths = append(
			allPaths,
			value.Must(network.ListSimplePaths(c.Context(), source, graphargs.ReadNodeSet(c, "b", g), graphs.Out,
				edgeList.VertexCount))...)
		graphargs.CheckResultCount(len(allPaths))
	}
	return graphargs.ToNodeNameSets(c, g, graphargs.SortByLength(allPaths, func(path []int) int { return len(path) }))
}

func readHypergraph(c *eval.Call) (names []string, sets [][]int) {
	v := c.Arg("sets")
	if !formula.Is(v) && value.IsObject(v) || value.IsMatrix(v) {
		g := graphargs.ReadUndirectedGraph(c, "sets")
		return g.Names, value.Must(g.MaximalCliques(c.Context()))
	}
	return convert.EncodeSets(graphargs.ReadGenerators(c.Arg("sets")))
}

func reduceEars(c *eval.Call, nodeCount int, sets [][]int) (ears []graphs.Ear, remainingIndexes []int) {
	c.DoInterruptible(len(sets)*len(sets)*nodeCount, func() {
		ears, remainingIndexes = graphs.ReduceEars(nodeCount, sets)
	})
	return ears, remainingIndexes
}

func explainGYO(c *eval.Call, e *eval.Explanation) {
	names, sets := readHypergraph(c)
	g := convert.NewGraph(names).WithEdges(graphs.FromSets(len(names), sets))
	ears, remainingIndexes := reduceEars(c, len(names), sets)
	e.Answer, e.Graph = c.RunFn(), g.ToValue()
	e.AddParagraphf("An ear is a set whose overlap with the others lies inside one of them.")
	rows := [][]string{{"Ear removed", "Overlap", "Inside"}}
	for _, ear := range ears {
		rows = append(rows, []string{
			g.FormatSet(sets[ear.Set]), g.FormatSet(ear.Overlap.Members()), g.FormatSet(sets[ear.Witness]),
		})
	}
	e.AddTable(rows)
	remainingSets := indices.Pick(sets, remainingIndexes)
	if len(remainingIndexes) > 1 {
		e.AddParagraphf(
			"That leaves %s, and none of them is an ear. So no order has the running intersection property.",
			strings.Join(value.Map(remainingSets, g.FormatSet), ", "))
		e.AddHighlight("left", g.NodeNames(g.Set(slices.Concat(remainingSets...)...).Members()))
	} else if len(remainingIndexes) == 1 {
		e.AddParagraphf(
			"That leaves only %s. Starting from it, the ears in reverse have the running intersection property.",
			g.FormatSet(remainingSets[0]))
	}
}
