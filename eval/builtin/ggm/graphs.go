package ggm

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

var graphBuiltins = []eval.Builtin{
	{
		Name: "UG", Params: "f", Fn: func(c *eval.Call) value.Value {
			g := convert.GraphFromSets(graphargs.ReadCompleteSets(requireFormula(c.Arg("f"))))
			return g.InduceSubgraph(sortInFormulaOrder(c.Arg("f"), g)).ToAdjacencyMatrix()
		},
		Help:    "Creates the adjacency matrix of the undirected graph in which each term of a formula is complete.",
		Example: `UG(~a*b*c + c*d)`,
	},
	{
		Name: "DAG", Params: "..., order = FALSE", Fn: func(c *eval.Call) value.Value {
			g := readRegressionGraph(c)
			if c.Bool("order") {
				g.CheckAcyclic()
				g = g.InduceSubgraph(sortTopologically(g))
			}
			cycle := g.FindDirectedCycle()
			if cycle != nil {
				c.Warnf("%v", g.NewCycleError(cycle))
			}
			return g.ToAdjacencyMatrix()
		},
		Help: "Creates the adjacency matrix of a DAG from formulas of the form child ~ parent + parent.\n\n" +
			"A 1 is a directed edge from its row to its column. Write x ~ x for an isolated node. With order, " +
			"parents come before children.",
		Example: `DAG(y ~ x + z, z ~ u)`,
	},
	{
		Name: "DG", Params: "...", Fn: func(c *eval.Call) value.Value {
			return readRegressionGraph(c).ToAdjacencyMatrix()
		},
		Help: "Equivalent to DAG for a directed graph that may have cycles.", Example: `DG(y ~ x, z ~ y, x ~ z)`,
	},
	{
		Name: "makeMG", Params: "dg = NULL, ug = NULL, bg = NULL", Fn: makeMixedGraph,
		Help: "Joins a directed, an undirected and a bidirected graph in one matrix: 1 for a directed, 10 for an " +
			"undirected and 100 for a bidirected edge.",
		Example: `makeMG(dg = DAG(b ~ a), bg = UG(~b*c))`,
	},
	{
		Name: "unmakeMG", Params: "amat", Fn: func(c *eval.Call) value.Value {
			g := readMixedGraph(c, "amat")
			extractEdgeKind := func(name string, kind graphs.Kind) value.Arg {
				return value.Named(
					name, g.WithEdges(
						convertEdgeKind(g.Graph, kind,
							graphargs.Choose(kind == graphs.Directed, kind, graphs.Undirected))).ToAdjacencyMatrix())
			}
			return value.NewList(extractEdgeKind("dg", graphs.Directed), extractEdgeKind("ug", graphs.Undirected),
				extractEdgeKind("bg", graphs.Bidirected))
		},
		Help:    "Splits a mixed graph into its directed, undirected and bidirected edges.",
		Example: `unmakeMG(makeMG(dg = DAG(b ~ a), bg = UG(~b*c)))`,
	},
	{
		Name: "grMAT", Params: "agr", Fn: func(c *eval.Call) value.Value {
			return readMixedGraph(c, "agr").ToCodedAdjacencyMatrix()
		},
		Help: `Returns the matrix of a graph object, or of triples of a type and two nodes: "a" for a directed, ` +
			`"l" for an undirected and "b" for a bidirected edge.`,
		Example: `grMAT(c("a", 1, 2, "b", 2, 3))`,
	},
	{
		Name: "pa", Params: "nn, amat", Fn: makeRelativesFn((*graphs.Graph).Parents),
		Help:    "Returns the names of the parents of a set of nodes, outside the set.",
		Example: `pa("y", DAG(y ~ x + z))`,
	},
	{
		Name: "ch", Params: "nn, amat", Fn: makeRelativesFn((*graphs.Graph).Children),
		Help:    "Returns the names of the children of a set of nodes, outside the set.",
		Example: `ch("x", DAG(y ~ x + z))`,
	},
	{
		Name: "bd", Params: "nn, amat", Fn: makeRelativesFn(graphargs.FindSuccessors, (*graphs.Graph).AdjacentNodes),
		Help:    "Returns the names of the boundary of a set of nodes: the others that an edge joins to it.",
		Example: `bd("b", UG(~a*b + b*c))`,
	},
	{
		Name: "topOrder", Params: "amat", Fn: func(c *eval.Call) value.Value {
			return graphargs.ToDoubles(sortTopologically(graphargs.ReadDAG(c, "amat")), 1)
		},
		Help:    "Returns the nodes' numbers in an order that puts parents before children.",
		Example: `topOrder(DAG(z ~ y, y ~ x))`,
	},
	{
		Name: "topSort", Params: "amat", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadDAG(c, "amat")
			return g.InduceSubgraph(sortTopologically(g)).ToAdjacencyMatrix()
		},
		Help: "Reorders a DAG's matrix so that parents come before children.", Example: `topSort(DAG(z ~ y, y ~ x))`,
	},
	{
		Name: "isAcyclic", Params: "amat, method = 2", Inert: "method", Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value {
			checkMethod(c)
			return value.Lgl(graphargs.ReadGraph(c, "amat").IsDAG())
		},
		Help: "Reports whether every edge is directed and there is no directed cycle. Both methods give the same " +
			"answer.",
		Example: `isAcyclic(DG(y ~ x, z ~ y, x ~ z))`,
	},
	{
		Name: "transClos", Params: "amat", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraph(c, "amat")
			return g.WithEdges(value.Must(g.TransitiveClosure(c.Context()))).ToAdjacencyMatrix()
		},
		Help:    "Returns the transitive closure: an edge from each node to every node that a path leads to.",
		Example: `transClos(DAG(z ~ y, y ~ x))`,
	},
	{
		Name: "cmpGraph", Params: "amat", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraph(c, "amat")
			if g.HasEdgeKind(graphs.Directed) {
				panic(c.NewArgumentError("amat", "an undirected graph"))
			}
			return g.WithEdges(g.Complement()).ToAdjacencyMatrix()
		},
		Help: "Returns the complement of an undirected graph.", Example: `cmpGraph(UG(~a*b + c))`,
	},
	{
		Name: "conComp", Params: "amat, method = 1", Inert: "method", Fn: func(c *eval.Call) value.Value {
			checkMethod(c)
			g := graphargs.ReadGraph(c, "amat")
			return value.ToOneBased(graphargs.ComputeMembership(g.Components(), g.Len()))
		},
		Help:    "Numbers the connected component of each node. Both methods give the same answer.",
		Example: `conComp(UG(~a*b + c))`,
	},
	{
		Name: "allEdges", Params: "amat", Fn: func(c *eval.Call) value.Value {
			return toEdgeMatrix(splitEndpoints(graphargs.ReadGraph(c, "amat").Edges()))
		},
		Help: "Lists the edges as rows of two node numbers.", Example: `allEdges(UG(~a*b + b*c))`,
	},
	{
		Name: "edgematrix", Params: "E, inv = FALSE", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraph(c, "E")
			if c.Bool("inv") {
				order := sortTopologically(graphargs.ReadDAG(c, "E"))
				slices.Reverse(order)
				g = g.InduceSubgraph(order)
			}
			return transposeAdjacency(g, 1)
		},
		Help: "Returns the edge matrix: the transposed adjacency matrix with ones on its diagonal. inv puts children " +
			"before parents.",
		Example: `edgematrix(DAG(y ~ x))`,
	},
	{
		Name: "adjMatrix", Params: "A",
		Fn:   func(c *eval.Call) value.Value { return transposeAdjacency(graphargs.ReadGraph(c, "A"), 0) },
		Help: "Returns the adjacency matrix of an edge matrix.", Example: `adjMatrix(edgematrix(DAG(y ~ x)))`,
	},
	{
		Name: "In", Params: "A", Fn: func(c *eval.Call) value.Value {
			if !value.IsNumeric(c.Arg("A")) {
				panic(c.NewArgumentError("A", "a numeric matrix"))
			}
			return value.Coerce(value.ApplyBinary(value.NotEqual, c.Vector("A"), value.Num(0), c), value.DoubleType)
		},
		Help: "Returns 1 where a matrix is not zero, and 0 elsewhere.", Example: `In(matrix(c(0, 2, -1, 0), 2))`,
	},
	{
		Name: "findPath", Params: "amat, st, en, path = c()", Unsupported: "path", Fn: func(c *eval.Call) value.Value {
			view := graphargs.ReadView(c, "amat")
			path := view.Network().Search(graphargs.ReadVertex(c, "st", view), graphs.Out, nil).PathTo(
				graphargs.ReadVertex(c, "en", view))
			return graphargs.Choose[value.Value](path.Nodes == nil, value.Null, graphargs.ToDoubles(path.Nodes, 1))
		},
		Help:    "Returns the node numbers of a shortest path between two nodes, or NULL.",
		Example: `findPath(UG(~a*b + b*c), 1, 3)`,
	},
	{
		Name: "isGident", Params: "amat", Fn: func(c *eval.Call) value.Value {
			return value.Lgl(graphargs.ReadGraph(c, "amat").IsGIdentifiable())
		},
		Help: "Reports whether every component of a graph's complement has a cycle of odd length, which identifies a " +
			"one-factor model.",
		Example: `isGident(UG(~a + b + c))`,
	},
	{
		Name: "powerset", Params: "set, sort = TRUE, nonempty = TRUE", Fn: func(c *eval.Call) value.Value {
			subsets := graphargs.ListSubsets(c, graphargs.ReadElements(c, "set"))
			if c.Bool("sort") {
				subsets = graphargs.SortByLength(subsets, value.Value.Len)
			}
			return value.Of(subsets[graphargs.Choose(c.Bool("nonempty"), 1, 0):])
		},
		Help: "Lists the subsets of a set, smallest first.", Example: `powerset(1:3)`,
	},
}

func checkMethod(c *eval.Call) {
	method := c.Float("method")
	if method != 1 && method != 2 {
		panic(c.NewArgumentError("method", "1 or 2"))
	}
}

func requireFormula(v value.Value) value.Value {
	if !formula.Is(v) {
		panic(value.Errorf("a formula is needed, not %s", eval.Describe(v)))
	}
	return v
}

// sortInFormulaOrder returns the nodes of g in order of first appearance in the formula f, followed by those
// that are not symbols in f.
func sortInFormulaOrder(f value.Value, g *convert.Graph) []int {
	symbolNodes := indices.Without(value.Map(formula.VariableNames(f), convert.NewNodeIndex(g.Names).Lookup), -1)
	return indices.Distinct(append(symbolNodes, value.Range(g.Len())...))
}

func readRegressionGraph(c *eval.Call) *convert.Graph {
	g, _ := graphargs.FromFamilies(value.Map(c.DotValues(), func(f value.Value) []string {
		return graphargs.ReadRegressionFamily(requireFormula(f))
	}))
	return g
}

// sortTopologically returns a topological order of g, with ties broken as in ggm. It is the identity if the
// nodes are already sorted.
func sortTopologically(g *convert.Graph) []int {
	if !slices.ContainsFunc(g.Edges(), func(e graphs.Edge) bool { return e.From > e.To }) {
		return value.Range(g.Len())
	}
	return value.Must(g.TopologicalOrderBy(graphs.LIFO))
}

// convertEdgeKind returns a graph with an edge of targetKind for each edge of sourceKind in g.
func convertEdgeKind(g *graphs.Graph, sourceKind, targetKind graphs.Kind) *graphs.Graph {
	h := graphs.New(g.Len())
	for _, e := range g.Edges() {
		if e.Kind == sourceKind {
			h.Add(targetKind, e.From, e.To)
		}
	}
	return h
}

// scaleEdgeKind returns the kind of the edges of v after its entries are multiplied by 10^exponent, as makeMG does
// to its arguments. So a matrix of 10s stands for the next kind. If the products are not one edge code, v counts as
// a matrix of 1s.
func scaleEdgeKind(v value.Value, exponent int) graphs.Kind {
	kinds := []graphs.Kind{graphs.Directed, graphs.Undirected, graphs.Bidirected}
	if !value.IsMatrix(v) {
		return kinds[exponent]
	}
	cells := convert.ReadAdjacencyCells(v)
	for shift, code := range []float64{1, 10, 100}[:len(kinds)-exponent] {
		if !slices.ContainsFunc(cells, func(cell convert.Cell) bool { return cell.Value != code }) {
			return kinds[exponent+shift]
		}
	}
	return kinds[exponent]
}

func makeMixedGraph(c *eval.Call) value.Value {
	var subgraphs []*convert.Graph
	var kinds []graphs.Kind
	for i, param := range []string{"dg", "ug", "bg"} {
		if c.HasNonNull(param) {
			subgraphs = append(
				subgraphs, graphargs.Choose(param == "dg", graphargs.ReadGraph, graphargs.ReadSkeleton)(c, param))
			kinds = append(kinds, scaleEdgeKind(c.Arg(param), i))
		}
	}
	names, nodeIndexes := convert.EncodeSets(value.Map(subgraphs, func(subgraph *convert.Graph) []string {
		return subgraph.Names
	}))
	g := convert.NewGraph(names)
	for i, subgraph := range subgraphs {
		graphargs.CheckDistinct(subgraph.Names)
		for _, e := range subgraph.Edges() {
			u, v := nodeIndexes[i][e.From], nodeIndexes[i][e.To]
			g.Add(kinds[i], u, v)
			if e.Kind != graphs.Directed {
				g.Add(kinds[i], v, u)
			}
		}
	}
	return g.ToCodedAdjacencyMatrix()
}

// readMixedGraph reads the argument param as a graph, or as ggm's vector of triples of an edge type and two
// nodes.
func readMixedGraph(c *eval.Call, param string) *convert.Graph {
	triples, ok := c.Arg(param).(*value.Character)
	if !ok || value.IsMatrix(triples) || value.Inherits(triples, "dagitty") || triples.Len() == 0 {
		return graphargs.ReadGraph(c, param)
	}
	var kinds []graphs.Kind
	var endpoints [][]string
	for triple := range slices.Chunk(triples.V, 3) {
		kind := slices.Index([]string{graphs.Undirected: "l", graphs.Directed: "a", graphs.Bidirected: "b"}, triple[0])
		if kind < 0 || len(triple) < 3 {
			panic(c.NewArgumentError(param, `a graph, or triples of "a", "l" or "b" and two nodes`))
		}
		kinds, endpoints = append(kinds, graphs.Kind(kind)), append(endpoints, triple[1:])
	}
	names, pairs := convert.EncodeSets(endpoints)
	graphargs.CheckNodeNames(names)
	g := convert.NewGraph(names)
	for i, pair := range pairs {
		g.Add(kinds[i], pair[0], pair[1])
	}
	return g.InduceSubgraph(value.Order(value.SortKey{Values: value.Of(names)}))
}

func makeRelativesFn(relations ...func(*graphs.Graph, int) graphs.Set) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := graphargs.ReadGraph(c, "amat")
		var relatives []int
		for _, relation := range relations {
			relatives = append(relatives, graphargs.CollectNeighbours(g, graphargs.ReadNodes(c, "nn", g),
				func(v int) graphs.Set { return relation(g.Graph, v) })...)
		}
		return value.Of(g.NodeNames(indices.Distinct(relatives)))
	}
}

func toEdgeMatrix(from, to []int) value.Value {
	rows := value.WithDim(value.ToOneBased(slices.Concat(from, to)), len(from), 2)
	return value.WithDimNames(rows, nil, make([]string, len(from)), make([]string, 2))
}

func transposeAdjacency(g *convert.Graph, diagonal float64) value.Value {
	m, n := g.ToAdjacencyMatrix(), g.Len()
	for i := range n {
		m.V[i+n*i] = diagonal
		for j := range i {
			m.V[i+n*j], m.V[j+n*i] = m.V[j+n*i], m.V[i+n*j]
		}
	}
	return m
}
