package graph

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

var graphNELBuiltins = []eval.Builtin{
	{
		Name: "graphNEL", Params: `nodes = NULL, edgeL = list(), edgemode = c("undirected", "directed")`,
		Fn: newGraphNEL,
		Help: "Creates a graph from its nodes and a list that gives, under each node's name, those that it has an " +
			"edge to.",
		Example: `graphNEL(c("a", "b"), list(a = "b"), "directed")`,
	},
	{
		Name: "graphAM", Params: `adjMat, edgemode = c("undirected", "directed"), values = NA`, Unsupported: "values",
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraph(c, "adjMat")
			if c.Choice("edgemode") == "undirected" {
				g = graphargs.ReadUndirectedGraph(c, "adjMat")
			}
			return graphargs.ConvertObject(
				(&convert.Graph{Graph: g.Graph, Names: g.Names,
					Directed: c.Choice("edgemode") == "directed"}).ToIGraph(), graphargs.GraphNELForm)
		},
		Help: "Creates a graph from an adjacency matrix.", Example: `graphAM(UG(~a*b))`,
	},
	{
		Name: "ftM2graphNEL", Params: `ft, W = NULL, V = NULL, edgemode = c("directed", "undirected")`,
		Fn: func(c *eval.Call) value.Value {
			from, to := graphargs.ReadEndpointColumns(c, "ft")
			g := graphargs.FromEndpoints(value.Labels(from), value.Labels(to), c.Vector("V"),
				c.Choice("edgemode") == "directed")
			graphargs.SetAttribute(g, true, "weight", value.Range(len(g.From)), c.Arg("W"))
			return graphargs.ConvertObject(g, graphargs.GraphNELForm)
		},
		Help:    "Creates a graph from a matrix with a row for each edge, with the weights W and the nodes V.",
		Example: `ftM2graphNEL(cbind(c("a", "b"), c("b", "c")))`,
	},
	{
		Name: "edgeNames", Params: `object, ..., recipEdges = c("combined", "distinct")`,
		Fn: func(c *eval.Call) value.Value {
			dots := c.Dots()
			if len(dots) > 1 || len(dots) == 1 &&
				(c.Has("recipEdges") || !strings.HasPrefix("recipEdges", dots[0].Name)) {
				panic(value.Errorf("edgeNames takes only the arguments 'object' and 'recipEdges'"))
			}
			if len(dots) == 1 {
				return c.InvokeOn("edgeNames", c.Arg("object"), value.Named("recipEdges", dots[0].Value))
			}
			g, isDistinct := graphargs.ReadGraph(c, "object"), c.Choice("recipEdges") == "distinct"
			var names []string
			for u, name := range g.Names {
				for v := range g.AdjacentNodes(u).All() {
					if g.Has(graphs.Directed, u, v) ||
						!g.Has(graphs.Directed, v, u) && (u < v || isDistinct && g.Directed) {
						names = append(names, name+"~"+g.Names[v])
					}
				}
			}
			return value.Of(names)
		},
		Help: `Returns the names of the edges, in the form "a~b".`, Example: `edgeNames(ug(~a:b + b:c))`,
	},
	{
		Name: "inEdges", Params: "node, object", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraph(c, graphargs.Choose(c.Has("object"), "object", "node"))
			nodes := value.Range(g.Len())
			if c.Has("object") && c.Has("node") {
				nodes = graphargs.ReadNodes(c, "node", g)
			}
			return graphargs.MapNodes(g, nodes, func(v int) value.Value {
				return graphargs.ToNodeNames(g, g.Parents(v).Union(g.Neighbours(v)))
			})
		},
		Help: "Lists, for each node, those with an edge to it.", Example: `inEdges("c", dag(~c:a:b))`,
	},
	{
		Name: "edgeL", Params: "graph, index", Synonyms: "object=graph", Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			g := w.Graph()
			return graphargs.MapNodes(g, graphargs.ReadVertices(c, "index", w), func(v int) value.Value {
				return value.NewList(
					value.Named("edges", value.ToOneBased(graphargs.FindSuccessors(g.Graph, v).Members())))
			})
		},
		Help: "Lists, for each node, the numbers of those that it has an edge to.", Example: `edgeL(dag(~b:a))`,
	},
	{
		Name: "edgeWeights", Params: `object, index, ..., attr = "weight", default = 1, type.checker = is.numeric`,
		Unsupported: "... type.checker", Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "object")
			weights, defaultWeight := graphargs.GetNumericAttribute(w.Object(), c.String("attr")), c.Float("default")
			return graphargs.MapNodes(w.Graph(), graphargs.ReadVertices(c, "index", w), func(v int) value.Value {
				steps := slices.Collect(w.Network().Steps(v, graphs.Out))
				edgeWeights := slices.Repeat([]float64{defaultWeight}, len(steps))
				if weights != nil {
					edgeWeights = value.Map(steps, func(step graphs.Step) float64 { return weights[step.Edge] })
				}
				return w.AddVertexNames(value.Of(edgeWeights), w.Network().Neighbours(v, graphs.Out))
			})
		},
		Help:    "Lists, for each node, the weights of the edges that leave it. They are 1 unless set.",
		Example: `edgeWeights(ug(~a:b + b:c))`,
	},
	{
		Name: "edgeMatrix", Params: "object, duplicates = FALSE", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraph(c, "object")
			edgeList := (&convert.Graph{
				Graph: g.Graph, Names: g.Names, Directed: g.Directed || c.Bool("duplicates"),
			}).ToIGraph()
			endpoints := slices.Concat(value.Zip(edgeList.From, edgeList.To, len(edgeList.From), func(u, v int) []int {
				return []int{u, v}
			})...)
			return value.WithDimNames(value.WithDim(value.ToOneBased(endpoints), 2, len(edgeList.From)), nil, []string{
				"from", "to",
			}, nil)
		},
		Help: "Returns a column of two node numbers for each edge. With duplicates, an undirected edge is listed in " +
			"both directions.",
		Example: `edgeMatrix(ug(~a:b + b:c))`,
	},
	{
		Name: "acc", Params: "object, index", Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "object")
			return graphargs.MapNodes(w.Graph(), graphargs.ReadNodes(c, "index", w.Graph()), func(v int) value.Value {
				search := w.Network().Search(v, graphs.Out, nil)
				reachableNodes := slices.Sorted(slices.Values(search.Order[1:]))
				return w.AddVertexNames(value.Of(indices.Pick(search.Distance, reachableNodes)), reachableNodes)
			})
		},
		Help:    "Returns the distance to each node that can be reached from those in index.",
		Example: `acc(dag(~b:a + c:b), "a")`,
	},
	{
		Name: "leaves", Params: `object, degree.dir = c("out", "in")`, Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraph(c, "object")
			findSuccessors := graphargs.Choose(c.Choice("degree.dir") == "out", (*graphs.Graph).Children,
				(*graphs.Graph).Parents)
			return value.Of(g.NodeNames(slices.DeleteFunc(value.Range(g.Len()), func(v int) bool {
				if g.IsUndirected() {
					return len(g.Neighbours(v).Members()) != 1
				}
				return g.AdjacentNodes(v).IsEmpty() || !findSuccessors(g.Graph, v).IsEmpty()
			})))
		},
		Help: `Returns the nodes with one neighbour or, in a directed graph, ` +
			`those with edges but no children ("out") or no parents ("in").`,
		Example: `leaves(ug(~a:b + b:c))`,
	},
	{
		Name: "strongComp", Package: "RBGL", Params: "g", Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "g")
			components := w.Network().StrongComponents()
			return value.WithNames(w.Graph().SetsToValue(components), convert.GenerateNames("", len(components)))
		},
		Help:    "Lists the largest sets of nodes in which a path leads from each to every other.",
		Example: `strongComp(DG(b ~ a, c ~ b, a ~ c, d ~ a))`,
	},
	{
		Name: "numNodes", Params: "object",
		Fn:   func(c *eval.Call) value.Value { return value.Int(graphargs.ReadView(c, "object").Object().VertexCount) },
		Help: "Counts the nodes.", Example: `numNodes(ug(~a:b))`,
	},
	{
		Name: "numEdges", Params: "object",
		Fn:   func(c *eval.Call) value.Value { return value.Int(len(graphargs.ReadView(c, "object").Object().From)) },
		Help: "Counts the edges.", Example: `numEdges(ug(~a:b:c))`,
	},
	{
		Name: "edgemode", Params: "object", Fn: func(c *eval.Call) value.Value {
			return value.Str(graphargs.FormatEdgeMode(graphargs.ReadView(c, "object").Object()))
		},
		Help: `Returns "directed" or "undirected".`, Example: `edgemode(dag(~b:a))`,
	},
	{
		Name: "isAdjacent", Params: "object, from, to, ...", Unsupported: "...", Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "object")
			return value.Lgls(
				value.Map(w.FindEdgeIndexes(graphargs.ReadVertices(c, "from", w), graphargs.ReadVertices(c, "to", w),
					graphs.Out), func(e int) bool { return e >= 0 })...)
		},
		Help:    "Tests whether there is an edge from each node of from to the matching one of to.",
		Example: `isAdjacent(ug(~a:b + b:c), "a", "c")`,
	},
	{
		Name: "johnson.all.pairs.sp", Package: "RBGL", Params: "g", Fn: func(c *eval.Call) value.Value {
			return c.InvokeOn("distances", graphargs.ConvertView(graphargs.ReadView(c, "g"), graphargs.ObjectForm),
				value.Named("mode", value.Str("out")))
		},
		Help:    "Returns the matrix of the lengths of the shortest paths, by the edges' weights if they have any.",
		Example: `johnson.all.pairs.sp(dag(~b:a + c:b))`,
	},
	{
		Name: "print.graphNEL", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadView(c, "x").Object()
			c.Printf("A graphNEL graph with %s edges\nNumber of Nodes = %d \nNumber of Edges = %d \n",
				graphargs.FormatEdgeMode(g), g.VertexCount, len(g.From))
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints the size of a graphNEL.", Example: `ug(~a:b, result = "graphNEL")`,
	},
}

func newGraphNEL(c *eval.Call) value.Value {
	g := convert.NewGraph(c.Strings("nodes"))
	graphargs.CheckDistinct(g.Names)
	g.Directed = c.Choice("edgemode") == "directed"
	adjacencyLists := c.List("edgeL")
	if adjacencyLists.Len() > 0 && value.Names(adjacencyLists) == nil {
		panic(c.NewArgumentError("edgeL", "a list with the nodes as its names"))
	}
	var loopNodes []int
	weights := map[[2]int]float64{}
	for i, u := range g.Find(value.Names(adjacencyLists)...) {
		targets := adjacencyLists.V[i]
		targetWeights := value.AsDoubles(value.Field(targets, "weights"))
		if slices.Contains(value.Names(targets), "edges") {
			targets = value.Field(targets, "edges")
		}
		targetNodes := graphargs.FindNodes(targets, g)
		if len(targetWeights) > 0 && len(targetWeights) != len(targetNodes) {
			panic(value.Errorf("in 'edgeL', '%s' has %d edges and %d weights", g.Names[u], len(targetNodes),
				len(targetWeights)))
		}
		for j, v := range targetNodes {
			if u != v {
				g.Add(graphargs.Choose(g.Directed, graphs.Directed, graphs.Undirected), u, v)
			} else if !slices.Contains(loopNodes, u) {
				loopNodes = append(loopNodes, u)
			}
			if len(targetWeights) > 0 {
				weights[[2]int{u, v}] = targetWeights[j]
				if !g.Directed {
					weights[[2]int{v, u}] = targetWeights[j]
				}
			}
		}
	}
	object := g.ToIGraph()
	object.From, object.To = append(object.From, loopNodes...), append(object.To, loopNodes...)
	if len(weights) > 0 {
		object.EdgeAttrs.Set("weight",
			value.Of(value.Zip(object.From, object.To, len(object.From), func(u, v int) float64 {
				if weight, ok := weights[[2]int{u, v}]; ok {
					return weight
				}
				return 1
			})))
	}
	return graphargs.ConvertObject(object, graphargs.GraphNELForm)
}
