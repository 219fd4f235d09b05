package grbase

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

var directedBuiltins = []eval.Builtin{
	{
		Name: "parents", Params: "set, object", Generic: eval.S3,
		Fn: graphargs.NewRelationQuery((*graphargs.View).ExtractNeighbourhood,
			func(g *graphs.Graph, s graphs.Set) graphs.Set { return unionRelatives(s, g.Parents) }),
		Help:    "Returns the names of the nodes with a directed edge to a node of the set.",
		Example: `parents("c", dag(~c:a:b + d:c))`,
	},
	{
		Name: "children", Params: "set, object", Generic: eval.S3,
		Fn: graphargs.NewRelationQuery((*graphargs.View).ExtractNeighbourhood,
			func(g *graphs.Graph, s graphs.Set) graphs.Set { return unionRelatives(s, g.Children) }),
		Help:    "Returns the names of the nodes with a directed edge from a node of the set.",
		Example: `children("c", dag(~c:a:b + d:c))`,
	},
	{
		Name: "ancestors", Params: "set, object", Generic: eval.S3,
		Fn: graphargs.NewRelationQuery((*graphargs.View).ExtractFullGraph,
			func(g *graphs.Graph, s graphs.Set) graphs.Set { return g.AncestralSet(s).Difference(s) }),
		Help:    "Returns the names of the other nodes that have a directed path to the set.",
		Example: `ancestors("d", dag(~c:a:b + d:c))`,
	},
	{
		Name: "ancestralSet", Params: "set, object",
		Fn:      graphargs.NewRelationQuery((*graphargs.View).ExtractFullGraph, (*graphs.Graph).AncestralSet),
		Help:    "Returns a set of nodes together with all their ancestors.",
		Example: `ancestralSet("c", dag(~c:a:b + d:c))`,
	},
	{
		Name: "ancestralGraph", Params: "set, object", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraph(c, "object")
			return graphargs.ExtractSubgraphInForm(c, "object",
				g.AnteriorSet(graphargs.ReadNodeSet(c, "set", g)).Members())
		},
		Help: "Returns the subgraph on a set of nodes and their ancestors.\n\n" +
			"Three sets are d-separated in a DAG exactly if they are separated in the moral graph of their ancestral " +
			"graph.",
		Example: `ancestralGraph("c", dag(~c:a:b + d:c))`,
	},
	{
		Name: "moralize", Explain: makeMoralizationExplainer("object"), Params: "object, result = NULL, ...",
		Unsupported: "...", Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value {
			return graphargs.ConvertGraph(moralizeArgument(c, "object"), readResultForm(c, "object"))
		},
		Help: "Creates the moral graph of a DAG or chain graph: it joins the parents of each node and drops the " +
			"directions.\n\n" +
			"A distribution that factorizes over the DAG is Markov to this undirected graph.",
		Example: `moralize(dag(~c:a:b + d:c))`,
	},
	{
		Name: "moralizeMAT", Explain: makeMoralizationExplainer("XX_"), Params: "XX_",
		Fn: func(c *eval.Call) value.Value {
			return graphargs.ConvertGraph(moralizeArgument(c, "XX_"), graphargs.DetectForm(c.Arg("XX_")))
		},
		Help: "Equivalent to moralize for an adjacency matrix.", Example: `moralizeMAT(dag(~c:a:b, result = "matrix"))`,
	},
	{
		Name: "vpar", Aliases: []string{"vparMAT"}, Params: "object, getv = TRUE, forceCheck = TRUE", Generic: eval.S3,
		Fn:      makeFamiliesFn((*graphs.Graph).Parents),
		Help:    "Lists each node of a DAG followed by its parents; without getv, the parents alone.",
		Example: `vpar(dag(~c:a:b))`,
	},
	{
		Name: "vchi", Aliases: []string{"vchiMAT"}, Params: "object, getv = TRUE, forceCheck = TRUE",
		Fn:      makeFamiliesFn((*graphs.Graph).Children),
		Help:    "Lists each node of a DAG followed by its children; without getv, the children alone.",
		Example: `vchi(dag(~c:a:b))`,
	},
	{
		Name: "topo_sort", Aliases: []string{"topoSort"}, Params: "object, index = FALSE, mode",
		Fn: func(c *eval.Call) value.Value {
			view := graphargs.ReadView(c, "object")
			if c.Has("mode") || convert.IsGraph(view.Source) && !view.Object().IsNamed() && !c.Bool("index") {
				return graphargs.SortTopologically(view, c.Has("mode") && c.OneOf("mode", "out", "in") == "in")
			}
			return sortTopologically(c, "object")
		},
		Variants: []eval.Variant{{Name: "RBGL::tsort", Params: "x", Synonyms: "object=x"}},
		Help: "Orders the nodes of a DAG so that every edge points from an earlier node to a later one. Any other " +
			"graph gives no nodes.\n\n" +
			"With a mode, or for a graph without names, it gives vertices, as igraph::topo_sort does.",
		Example: `topo_sort(dag(~c:b + b:a))`,
	},
	{
		Name: "topo_sortMAT", Aliases: []string{"topoSortMAT"}, Params: "amat, index = FALSE",
		Fn:      func(c *eval.Call) value.Value { return sortTopologically(c, "amat") },
		Help:    "Equivalent to topo_sort for an adjacency matrix.",
		Example: `topo_sortMAT(dag(~c:b + b:a, result = "matrix"), index = TRUE)`,
	},
	{
		Name: "is_dag", Aliases: []string{"is.DAG", "is_dagMAT"}, Params: "object", Fn: isDAG,
		Variants: []eval.Variant{{Name: "igraph::is.dag", Params: "graph", Synonyms: "object=graph"}},
		Help:     "Reports whether a graph is directed and has no directed cycle.", Example: `is_dag(dag(~b:a))`,
	},
	{
		Name: "is_dg", Aliases: []string{"is.DG", "is_dgMAT"}, Params: "object",
		Fn: func(c *eval.Call) value.Value {
			return value.Lgl(graphargs.IsDirected(graphargs.ReadView(c, "object")))
		},
		Help:    "Reports whether every edge of a graph is directed, with no edge in the reverse direction.",
		Example: `is_dg(dag(~b:a))`,
	},
	{
		Name: "ug2dag", Params: "object", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadUndirectedGraph(c, "object")
			order := g.MaximumCardinalitySearch()
			if !g.IsPerfect(order) {
				return value.Null
			}
			return graphargs.ConvertObject(
				(&convert.Graph{Graph: g.Orient(order), Names: g.Names, Directed: true}).ToIGraph(),
				graphargs.DetectForm(c.Arg("object")))
		},
		Help: "Creates a DAG with the same independences as a triangulated graph. Any other graph has none, and " +
			"gives NULL.",
		Example: `ug2dag(ug(~a:b + b:c))`,
	},
}

// isDAG reports whether the argument object is directed and acyclic. A self-loop counts as a cycle.
func isDAG(c *eval.Call) value.Value {
	view := graphargs.ReadView(c, "object")
	if value.IsMatrix(view.Source) {
		return value.Lgl(view.Graph().IsDAG() &&
			!slices.ContainsFunc(convert.AsMatrix(view.Source, "object").Diagonal(), func(x float64) bool {
				return x != 0
			}))
	}
	return value.Lgl(view.Object().Directed && !view.HasLoop() && view.Memoize("acyclic", func() bool {
		_, err := view.Network().TopologicalOrder(graphs.Out)
		return err == nil
	}))
}

func unionRelatives(s graphs.Set, getRelatives func(v int) graphs.Set) graphs.Set {
	union := make(graphs.Set, len(s))
	for v := range s.All() {
		union.AddAll(getRelatives(v))
	}
	return union
}

func moralizeArgument(c *eval.Call, param string) *convert.Graph {
	g := graphargs.ReadGraph(c, param)
	if g.HasEdgeKind(graphs.Bidirected) {
		panic(value.Errorf("'%s' has bidirected edges, so it has no moral graph", param))
	}
	g.CheckAcyclic()
	return g.WithEdges(g.Moralize())
}

func makeFamiliesFn(getRelatives func(*graphs.Graph, int) graphs.Set) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := graphargs.ReadGraph(c, "object")
		if c.Bool("forceCheck") {
			g = graphargs.ReadDAG(c, "object")
		}
		includesNode := c.Bool("getv")
		return graphargs.MapNodes(g, value.Range(g.Len()), func(v int) value.Value {
			// an undirected edge counts as a directed edge in each direction
			family := getRelatives(g.Graph, v).Union(g.Neighbours(v)).Members()
			if includesNode {
				family = slices.Insert(family, 0, v)
			}
			return value.Of(g.NodeNames(family))
		})
	}
}

func sortTopologically(c *eval.Call, param string) value.Value {
	g := graphargs.ReadGraph(c, param)
	var order []int
	if g.IsDAG() {
		order = value.Must(g.TopologicalOrderBy(graphs.RoundRobin))
	}
	if c.Bool("index") {
		return value.ToOneBased(order)
	}
	return value.Of(g.NodeNames(order))
}
