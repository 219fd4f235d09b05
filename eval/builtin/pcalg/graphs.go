package pcalg

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/causal"
	"chordal/stats/learn"
	"chordal/stats/linalg"
)

// maxDAGCount is the maximum number of DAGs that are listed for one class.
const maxDAGCount = 50_000

var graphBuiltins = []eval.Builtin{
	{
		Name: "dag2cpdag", Explain: explainCPDAG, Params: "g", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadDAG(c, "g")
			class := graphargs.RunInterruptible(c, g, g.EssentialGraph)
			if value.IsMatrix(c.Arg("g")) {
				return g.WithEdges(class).ToAdjacencyMatrix()
			}
			return toGraphNEL(class, g.Names, true)
		},
		Help:    "Returns the essential graph of a DAG, with two arcs for an undirected edge.",
		Example: exampleDAG + "dag2cpdag(g)",
	},
	{
		Name: "pdag2dag", Params: "g, keepVstruct = TRUE", Generic: eval.S3, Fn: extendPDAG,
		Help: "Orients the undirected edges without a cycle or a new v-structure. If that is impossible, success is " +
			"FALSE and graph is a random DAG on the skeleton.",
		Example: exampleDAG + "pcalg::pdag2dag(dag2cpdag(g))",
	},
	{
		Name: "pdag2allDags", Params: "gm, verbose = FALSE", Inert: "verbose", Fn: listAllDAGs,
		Help:    `Lists the DAGs of a class, given as(fit, "amat"). Each row of dags is an adjacency matrix, by row.`,
		Example: examplePC + `pdag2allDags(as(fit, "amat"))`,
	},
	{
		Name: "isValidGraph", Params: `amat, type = c("pdag", "cpdag", "dag"), verbose = FALSE`,
		Fn: func(c *eval.Call) value.Value {
			class := causal.GraphClass(slices.Index([]string{"pdag", "cpdag", "dag"}, c.Choice("type")))
			violation := causal.FindViolation(readCPDAGMatrix(c, "amat"), class)
			if c.Bool("verbose") && violation != "" {
				c.Messagef("The graph is not a valid %s: %s.", c.Choice("type"), violation)
			}
			return value.Lgl(violation == "")
		},
		Help:    "Tests whether a matrix is a maximally oriented graph, an essential graph or a DAG.",
		Example: examplePC + `isValidGraph(as(fit, "amat"), "cpdag")`,
	},
	{
		Name: "shd", Params: "g1, g2", Generic: eval.S3, Fn: func(c *eval.Call) value.Value {
			return value.Num(float64(graphs.HammingDistance(readGraphPair(c, "g1", "g2"))))
		},
		Help:    "Counts the pairs of nodes whose edges differ between two graphs.",
		Example: examplePC + "pcalg::shd(dag2cpdag(g), fit)",
	},
	{
		Name: "compareGraphs", Params: "gl, gt", Fn: compareSkeletons,
		Help: "Returns the true positive, false positive and true discovery rates of the adjacencies of gl, " +
			"against gt.",
		Example: examplePC + "compareGraphs(fit@graph, g)",
	},
	{
		Name: "wgtMatrix", Params: "g, transpose = TRUE", Fn: func(c *eval.Call) value.Value {
			weights := toWeightMatrix(graphargs.ReadView(c, "g").Object())
			if c.Bool("transpose") {
				return c.Invoke("t", weights)
			}
			return weights
		},
		Help:    "Returns the matrix whose element [i, j] is the weight of the edge from j to i.",
		Example: exampleDAG + "wgtMatrix(g)",
	},
}

func extendPDAG(c *eval.Call) value.Value {
	g := readPDAG(c, "g")
	var dag *graphs.Graph
	if c.Bool("keepVstruct") {
		dag = graphargs.RunInterruptible(c, g, g.ConsistentExtension)
	} else {
		dag = g.AcyclicExtension()
	}
	isExtendable := dag != nil
	if !isExtendable {
		dag = learn.OrientRandomly(g.Skeleton(), args.Generator(c.Interp))
	}
	return value.NewList(
		value.Named("graph", toGraphNEL(dag, g.Names, true)), value.Named("success", value.Lgl(isExtendable)))
}

// listExtensions returns the consistent extensions of g in pcalg's order.
func listExtensions(c *eval.Call, g *graphs.Graph) []*graphs.Graph {
	if g.ConsistentExtension() == nil {
		return nil
	}
	const maxCellCount = 200_000_000
	limit := min(maxDAGCount, maxCellCount/max(g.Len()*g.Len(), 1))
	dags := value.Must(causal.ListExtensions(c.Context(), g, g.Edges(), limit+1))
	if len(dags) > limit {
		panic(value.Errorf("the class has more than %d DAGs, which are too many to list", limit))
	}
	causal.SortBySinkOrder(dags)
	return dags
}

func listAllDAGs(c *eval.Call) value.Value {
	g := readCPDAGMatrix(c, "gm")
	dags, rows := listExtensions(c, g), value.Value(value.Null)
	if len(dags) > 0 {
		m := linalg.New(len(dags), g.Len()*g.Len())
		for i, dag := range dags {
			for _, e := range dag.Edges() {
				m.Set(i, e.To*g.Len()+e.From, 1)
			}
		}
		rows = convert.FromMatrix(m, nil, nil)
	}
	return value.NewList(
		value.Named("dags", rows), value.Named("nodeNms", value.StringsOrNull(value.DimLabels(c.Arg("gm"), 1))))
}

// readGraphPair reads two graphs with equally many nodes. They are matched by name if they have the same names, and
// otherwise by position.
func readGraphPair(c *eval.Call, firstParam, secondParam string) (first, second *graphs.Graph) {
	g, h := readPDAG(c, firstParam), readPDAG(c, secondParam)
	if g.Len() != h.Len() {
		panic(value.Errorf("'%s' has %d nodes, but '%s' has %d", firstParam, g.Len(), secondParam, h.Len()))
	}
	positions := value.Map(g.Names, convert.NewNodeIndex(h.Names).Lookup)
	if !slices.Contains(positions, -1) {
		return g.Graph, h.Subgraph(positions)
	}
	return g.Graph, h.Graph
}

func compareSkeletons(c *eval.Call) value.Value {
	estimate, truth := readGraphPair(c, "gl", "gt")
	estimate, truth = estimate.Skeleton(), truth.Skeleton()
	estimatedCount, trueCount := estimate.CountEdges(graphs.Undirected), truth.CountEdges(graphs.Undirected)
	commonCount := (estimatedCount + trueCount - graphs.HammingDistance(estimate, truth)) / 2
	divide := func(count, total int, fallback float64) float64 {
		return graphargs.Choose(total == 0, fallback, float64(count)/float64(total))
	}
	return convert.NamedNumbers([]string{"tpr", "fpr", "tdr"}, divide(commonCount, trueCount, 0),
		divide(estimatedCount-commonCount, truth.CountMissingEdges(), 1),
		divide(commonCount, estimatedCount, graphargs.Choose(trueCount == 0, 1.0, 0)))
}
