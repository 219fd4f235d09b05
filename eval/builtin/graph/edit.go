package graph

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var editBuiltins = []eval.Builtin{
	{
		Name: "addNode", Params: "node, object, edges", Fn: func(c *eval.Call) value.Value {
			g, names := graphargs.ReadGraphCopy(c, "object"), c.Strings("node")
			convert.CheckNodeCount(g.VertexCount + len(names))
			graphargs.CheckDistinct(slices.Concat(g.Names(), names))
			graphargs.AddVertices(g, len(names), []value.Arg{value.Named("name", value.Of(names))})
			if c.HasNonNull("edges") {
				addNodeEdges(c, g, len(names))
			}
			return graphargs.ConvertObject(g, graphargs.DetectForm(c.Arg("object")))
		},
		Help: "Adds nodes. edges can list, for each, the names of the nodes that it has an edge to, or weights with " +
			"those names.",
		Example: `nodes(addNode("c", ug(~a:b)))`,
	},
	{
		Name: "removeNode", Params: "node, object", Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "object")
			return graphargs.ExtractSubgraphInForm(c, "object",
				indices.Complement(len(w.Names()), graphargs.ReadViewNodes(c, "node", w)...))
		},
		Help: "Removes nodes and their edges.", Example: `removeNode("a", ug(~a:b + b:c))`,
	},
	{
		Name: "nodes<-", Params: "object, value", Generic: eval.S3, Fn: renameNodes,
		Help: "Renames the nodes of a graph.", Example: `g <- ug(~a:b); nodes(g) <- c("x", "y"); g`,
	},
	{
		Name: "boundary", Params: "subgraph, graph", Fn: func(c *eval.Call) value.Value {
			g, nodes := graphargs.ReadNeighbourhood(c, "graph", "subgraph")
			nodeSet := g.Set(nodes...)
			return graphargs.MapNodes(g, nodes, func(v int) value.Value {
				return graphargs.ToNodeNames(g, g.AdjacentNodes(v).Difference(nodeSet))
			})
		},
		Help:    "Lists, for each node of a set, its neighbours outside the set.",
		Example: `boundary(c("a", "b"), ug(~a:b + b:c))`,
	},
}

// addNodeEdges adds to g the edges in the argument edges, which has an element for each of the last nodeCount nodes.
func addNodeEdges(c *eval.Call, g *convert.IGraph, nodeCount int) {
	targetLists, nodes := c.List("edges").V, convert.NewNodeIndex(g.Names())
	if len(targetLists) != nodeCount {
		panic(c.NewArgumentError("edges", "a list with an element for each new node"))
	}
	var from, to []int
	weights := slices.Repeat([]float64{1}, len(g.From))
	isWeighted := g.EdgeAttrs.Get("weight") != value.Null
	copy(weights, graphargs.GetNumericAttribute(g, "weight"))
	for i, targets := range targetLists {
		names, targetWeights := value.Labels(targets), slices.Repeat([]float64{1}, targets.Len())
		if value.IsNumeric(targets) {
			names, targetWeights, isWeighted = value.Names(targets), value.AsDoubles(targets), true
		}
		if len(names) != targets.Len() {
			panic(value.Errorf("the weights in element %d of 'edges' must have node names", i+1))
		}
		from = append(from, slices.Repeat([]int{g.VertexCount - nodeCount + i}, len(names))...)
		to, weights = append(to, nodes.FindAll(names)...), append(weights, targetWeights...)
	}
	oldEdgeCount := len(g.From)
	graphargs.AddEdges(g, from, to, nil)
	if isWeighted {
		g.EdgeAttrs.Set("weight", value.Of(weights))
	}
	// An undirected edge between two new nodes may be listed under both.
	isDuplicate := graphargs.MarkDuplicateEdges(g)
	graphargs.RetainEdges(g, indices.Where(len(g.From), func(e int) bool {
		return e < oldEdgeCount || !isDuplicate[e]
	}))
}

func renameNodes(c *eval.Call) value.Value {
	g, names := graphargs.ReadGraphCopy(c, "object"), c.Strings("value")
	if len(names) != g.VertexCount {
		panic(value.Errorf("the graph has %d nodes, but %d names are given", g.VertexCount, len(names)))
	}
	graphargs.CheckDistinct(names)
	m := c.Arg("object")
	if value.IsMatrix(m) {
		return value.WithDimNames(m, nil, names, names)
	}
	if value.Identical(g.VertexAttrs.Get("label"), g.VertexAttrs.Get("name")) {
		g.VertexAttrs.Set("label", graphargs.Choose[value.Value](g.IsNamed(), value.Of(names), value.Null))
	}
	g.VertexAttrs.Set("name", value.Of(names))
	return g.ToValue()
}
