package ggm

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

const projectionParams = "amat, M = NULL, C = NULL, showmat = TRUE, plot = FALSE, plotfun = plotGraph, ..."

var independenceBuiltins = []eval.Builtin{
	{
		Name: "dSep", Params: "amat, first, second, cond = NULL",
		Fn:      makeSeparationFn("amat", "first", "second", "cond"),
		Explain: makeSeparationExplainer("amat", "first", "second", "cond"),
		Help: "Reports whether cond d-separates two sets of nodes in a DAG, so that they are independent given " +
			"it.\n\n" +
			"Every path between them must be blocked: by a node of cond where it does not collide, or by a collider " +
			"that is outside cond and has no descendant there.",
		Example: `D <- DAG(wet ~ rain + hose); dSep(D, "rain", "hose", NULL); dSep(D, "rain", "hose", "wet")`,
	},
	{
		Name: "msep", Params: "a, alpha, beta, C = NULL", Fn: makeSeparationFn("a", "alpha", "beta", "C"),
		Explain: makeSeparationExplainer("a", "alpha", "beta", "C"),
		Help: "Reports whether C m-separates two sets of nodes. This is dSep for a graph that may also have " +
			"undirected and bidirected edges.",
		Example: `msep(makeMG(dg = DAG(b ~ a), bg = UG(~b*c)), "a", "c", "b")`,
	},
	{
		Name: "basiSet", Params: "amat", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadDAG(c, "amat")
			g = g.InduceSubgraph(sortTopologically(g))
			graphargs.CheckResultCount(g.CountMissingEdges())
			statements := graphargs.RunInterruptible(c, g, g.BasisSet)
			return graphargs.Choose[value.Value](statements == nil, value.Null,
				graphargs.ToNodeNameSets(c, g, statements))
		},
		Help: "Lists an independence for each missing edge of a DAG: two nodes, and then their parents, given " +
			"which they are independent. Together they imply all the others.",
		Example: `basiSet(DAG(z ~ y, y ~ x))`,
	},
	{
		Name: "essentialGraph", Explain: explainEssentialGraph, Params: "dagx", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadDAG(c, "dagx")
			return value.Coerce(g.WithEdges(graphargs.RunInterruptible(c, g, g.EssentialGraph)).ToAdjacencyMatrix(),
				value.IntegerType)
		},
		Help: "Returns the essential graph of a DAG, which all Markov equivalent DAGs share.\n\n" +
			"An edge stays directed if it has the same direction in all of them; otherwise it becomes undirected, " +
			"with a 1 in each direction.",
		Example: `essentialGraph(DAG(b ~ a, c ~ b))`,
	},
	{
		Name: "inducedCovGraph", Params: "amat, sel = NULL, cond = NULL", Fn: makeInducedGraphFn(graphs.Bidirected),
		Help: "Returns the covariance graph that a DAG implies for sel: 100 joins two nodes that are dependent " +
			"given cond.",
		Example: `inducedCovGraph(DAG(c ~ a + b), sel = c("a", "b"), cond = "c")`,
	},
	{
		Name: "inducedConGraph", Params: "amat, sel = NULL, cond = NULL", Fn: makeInducedGraphFn(graphs.Undirected),
		Help: "Returns the concentration graph that a DAG implies for sel: 10 joins two nodes that are dependent " +
			"given cond and the other nodes of sel.",
		Example: `inducedConGraph(DAG(c ~ a + b))`,
	},
	{
		Name: "inducedRegGraph", Params: "amat, sel = NULL, cond = NULL", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraph(c, "amat")
			selectedNodes, conditioningSet := readSelection(c, g)
			adjacency := g.WithEdges(graphargs.RunInterruptible(c, g, func() *graphs.Graph {
				return g.InducedChainGraph([][]int{conditioningSet, selectedNodes}, g.Set(), graphs.Regression)
			})).ToAdjacencyMatrix()
			return value.Subset(adjacency, []value.Value{
				value.ToOneBased(conditioningSet), value.ToOneBased(selectedNodes),
			}, false)
		},
		Help:    "Shows which coefficients a DAG leaves free when each of sel is regressed on cond.",
		Example: `inducedRegGraph(DAG(z ~ y, y ~ x), sel = "z", cond = c("x", "y"))`,
	},
	{
		Name: "inducedDAG", Params: "amat, order, cond = NULL", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraph(c, "amat")
			return induceChainGraph(c, g, slices.Collect(slices.Chunk(graphargs.ReadNodes(c, "order", g), 1)),
				graphargs.ReadNodes(c, "cond", g), graphs.Regression)
		},
		Help:    "Returns the DAG that a DAG implies for some of its nodes in a new order, given cond.",
		Example: `inducedDAG(DAG(c ~ a + b), order = c("c", "a", "b"))`,
	},
	{
		Name: "inducedChainGraph", Params: `amat, cc = NULL, cond = NULL, type = c("LWF", "AMP", "MRG")`,
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraph(c, "amat")
			blocks := value.Map(
				value.AsList(graphargs.Choose[value.Value](c.HasNonNull("cc"), c.Arg("cc"), value.Of(g.Names))),
				func(v value.Value) []int { return graphargs.FindNodes(v, g) })
			interpretation := graphs.ChainGraphInterpretation(slices.Index([]string{
				graphs.Concentration: "LWF", graphs.Alternative: "AMP", graphs.Regression: "MRG",
			}, c.Choice("type")))
			return induceChainGraph(c, g, blocks, graphargs.ReadNodes(c, "cond", g), interpretation)
		},
		Help: "Returns the chain graph that a DAG implies for the blocks in the list cc, earliest first, given " +
			"cond. The type chooses the Markov property.",
		Example: `inducedChainGraph(DAG(c ~ a + h, d ~ b + h), cc = list(c("a", "b"), c("c", "d")), type = "MRG")`,
	},
	{
		Name: "RG", Aliases: []string{"MRG"}, Params: projectionParams,
		Fn: makeProjectionFn((*graphs.Graph).RibbonlessGraph),
		Help: "Returns the ribbonless graph that results from marginalizing over M and conditioning on C. MRG " +
			"also joins the nodes that no set separates.",
		Example: `RG(DAG(a ~ h, b ~ h), M = "h")`,
	},
	{
		Name: "SG", Aliases: []string{"MSG"}, Params: projectionParams,
		Fn: makeProjectionFn((*graphs.Graph).SummaryGraph),
		Help: "Returns the summary graph that results from marginalizing over M and conditioning on C. MSG also " +
			"joins the nodes that no set separates.",
		Example: `SG(DAG(s ~ a + b), C = "s")`,
	},
	{
		Name: "AG", Aliases: []string{"MAG"}, Params: projectionParams,
		Fn: makeProjectionFn((*graphs.Graph).AncestralGraph),
		Help: "Returns the ancestral graph that results from marginalizing over M and conditioning on C. MAG also " +
			"joins the nodes that no set separates.",
		Example: `MAG(DAG(b ~ a + h, c ~ b + h), M = "h")`,
	},
	{
		Name: "Max", Params: "amat", Fn: func(c *eval.Call) value.Value {
			g := readMixedGraph(c, "amat")
			return g.WithEdges(graphargs.RunInterruptible(c, g, g.MaximalGraph)).ToCodedAdjacencyMatrix()
		},
		Help:    "Joins each two nodes of a mixed graph that no set separates, which changes no independence.",
		Example: `Max(makeMG(dg = DAG(b ~ a, c ~ b), bg = UG(~b*c)))`,
	},
	{
		Name: "isAG", Params: "amat", Fn: func(c *eval.Call) value.Value {
			return value.Lgl(readMixedGraph(c, "amat").IsAncestral())
		},
		Help: "Reports whether a mixed graph is ancestral: no directed cycle, no undirected edge at an arrowhead, " +
			"and no bidirected edge to an ancestor.",
		Example: `isAG(makeMG(dg = DAG(b ~ a), bg = UG(~a*b)))`,
	},
	{
		Name: "isADMG", Params: "amat",
		Fn:      func(c *eval.Call) value.Value { return value.Lgl(readMixedGraph(c, "amat").IsAcyclicMixed()) },
		Help:    "Reports whether a mixed graph has no directed cycle and no undirected edge at an arrowhead.",
		Example: `isADMG(makeMG(dg = DAG(b ~ a), bg = UG(~a*b)))`,
	},
	{
		Name: "MarkEqMag", Explain: explainMarkovEquivalence, Params: "amat, bmat",
		Fn:      makeEquivalenceFn((*graphs.Graph).IsMarkovEquivalent),
		Help:    "Reports whether two ancestral graphs, such as DAGs, state the same independences.",
		Example: `MarkEqMag(DAG(b ~ a, c ~ b), DAG(a ~ b, c ~ b))`,
	},
	{
		Name: "MarkEqRcg", Explain: explainMarkovEquivalence, Params: "amat, bmat",
		Fn: makeEquivalenceFn(func(g, h *graphs.Graph) bool {
			return g.Skeleton().Equal(h.Skeleton()) && slices.Equal(g.UnshieldedColliders(), h.UnshieldedColliders())
		}),
		Help: "Reports whether two regression graphs have the same skeleton and v-structures, and so the same " +
			"independences.",
		Example: `MarkEqRcg(DAG(b ~ a + c), DAG(b ~ a, c ~ b))`,
	},
	{
		Name: "RepMarDAG", Params: "amat", Fn: makeRepresentationFn((*graphs.Graph).FindEquivalentDAG),
		Help: "Searches for a DAG with the independences of an ancestral graph: verify is TRUE if there is one, and " +
			"amat is its adjacency matrix.",
		Example: `RepMarDAG(UG(~a*b + b*c))`,
	},
	{
		Name: "RepMarUG", Params: "amat", Fn: makeRepresentationFn(makeEquivalentGraphFinder(graphs.Undirected)),
		Help: "Equivalent to RepMarDAG for an undirected graph.", Example: `RepMarUG(DAG(b ~ a, c ~ b))`,
	},
	{
		Name: "RepMarBG", Params: "amat", Fn: makeRepresentationFn(makeEquivalentGraphFinder(graphs.Bidirected)),
		Help: "Equivalent to RepMarDAG for a bidirected graph.", Example: `RepMarBG(DAG(b ~ a + c))`,
	},
}

func makeSeparationFn(graphParam, firstParam, secondParam, conditioningParam string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := readMixedGraph(c, graphParam)
		if c.Name() == "dSep" && g.HasUndirectedEdgeAtArrowhead() {
			panic(
				value.Errorf(
					"'%s' has an undirected edge at an arrowhead, so it is not a DAG; for a chain graph or an "+
						"essential graph, use holds()", graphParam))
		}
		return value.Lgl(
			g.MSeparates(graphargs.ReadNodeSet(c, firstParam, g), graphargs.ReadNodeSet(c, secondParam, g),
				graphargs.ReadNodeSet(c, conditioningParam, g)))
	}
}

func checkDisjoint(g *convert.Graph, sets ...[]int) {
	visited := g.Set()
	for _, v := range slices.Concat(sets...) {
		if visited.Has(v) {
			panic(value.Errorf("the sets of nodes must not overlap, but '%s' is in two", g.Names[v]))
		}
		visited.Add(v)
	}
}

// readSelection returns the disjoint node sets in the arguments sel and cond. sel defaults to all nodes not
// in cond.
func readSelection(c *eval.Call, g *convert.Graph) (selectedNodes, conditioningSet []int) {
	selectedNodes, conditioningSet = graphargs.ReadNodes(c, "sel", g), graphargs.ReadNodes(c, "cond", g)
	if !c.Has("sel") {
		selectedNodes = g.Nodes().Difference(g.Set(conditioningSet...)).Members()
	}
	checkDisjoint(g, selectedNodes, conditioningSet)
	return selectedNodes, conditioningSet
}

func makeInducedGraphFn(kind graphs.Kind) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := graphargs.ReadGraph(c, "amat")
		selectedNodes, conditioningSet := readSelection(c, g)
		return induceChainGraph(c, g, [][]int{selectedNodes}, conditioningSet,
			graphargs.Choose(kind == graphs.Undirected, graphs.Concentration, graphs.Regression))
	}
}

func induceChainGraph(
	c *eval.Call, g *convert.Graph, blocks [][]int, conditioningSet []int,
	interpretation graphs.ChainGraphInterpretation,
) value.Value {
	nodes := slices.Concat(blocks...)
	checkDisjoint(g, nodes, conditioningSet)
	return g.WithEdges(graphargs.RunInterruptible(c, g, func() *graphs.Graph {
		return g.InducedChainGraph(blocks, g.Set(conditioningSet...), interpretation)
	})).InduceSubgraph(nodes).ToCodedAdjacencyMatrix()
}

func makeProjectionFn(
	project func(g *graphs.Graph, latentSet, conditioningSet graphs.Set) *graphs.Graph,
) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := readMixedGraph(c, "amat")
		latentSet, conditioningSet := graphargs.ReadNodeSet(c, "M", g), graphargs.ReadNodeSet(c, "C", g)
		checkDisjoint(g, latentSet.Members(), conditioningSet.Members())
		projectedGraph := graphargs.RunInterruptible(c, g, func() *graphs.Graph {
			return project(g.Graph, latentSet, conditioningSet)
		})
		g = g.WithEdges(projectedGraph).InduceSubgraph(g.Nodes().Difference(latentSet.Union(conditioningSet)).Members())
		if strings.HasPrefix(c.Name(), "M") { // MRG, MSG or MAG
			g = g.WithEdges(graphargs.RunInterruptible(c, g, g.MaximalGraph))
		}
		adjacency := g.ToCodedAdjacencyMatrix()
		if c.Bool("plot") {
			c.Apply(c.Func("plotfun"), append(value.PositionalArgs(adjacency), c.Dots()...)...)
		}
		if !c.Bool("showmat") {
			return c.Invisible(adjacency)
		}
		return adjacency
	}
}

func makeEquivalenceFn(isEquivalent func(g, h *graphs.Graph) bool) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g, h := readMixedGraph(c, "amat"), readMixedGraph(c, "bmat")
		if g.Len() != h.Len() {
			return value.Lgl(false)
		}
		alignedGraph := h.Subgraph(h.Find(g.Names...))
		return value.Lgl(graphargs.RunInterruptible(c, g, func() bool { return isEquivalent(g.Graph, alignedGraph) }))
	}
}

func makeEquivalentGraphFinder(kind graphs.Kind) func(*graphs.Graph) *graphs.Graph {
	return func(g *graphs.Graph) *graphs.Graph {
		h := convertEdgeKind(g.MaximalGraph().Skeleton(), graphs.Undirected, kind)
		return graphargs.Choose(h.IsMarkovEquivalent(g), h, nil)
	}
}

func makeRepresentationFn(find func(*graphs.Graph) *graphs.Graph) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := readMixedGraph(c, "amat")
		var adjacency value.Value = value.Scalar(value.NABool)
		equivalentGraph := graphargs.RunInterruptible(c, g, func() *graphs.Graph { return find(g.Graph) })
		if equivalentGraph != nil {
			adjacency = g.WithEdges(equivalentGraph).ToCodedAdjacencyMatrix()
		}
		return value.NewList(value.Named("verify", value.Lgl(equivalentGraph != nil)), value.Named("amat", adjacency))
	}
}
