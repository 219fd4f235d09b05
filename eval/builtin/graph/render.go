package graph

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

// A laid-out graph of Rgraphviz is represented as a graph whose coordinates and rendering attributes are
// stored as igraph attributes.
var renderBuiltins = []eval.Builtin{
	{
		Name: "agopen", Package: "Rgraphviz",
		Params: `graph, name = "", nodes, edges, kind = NULL, layout = TRUE, layoutType = "dot", attrs = NULL, ` +
			`nodeAttrs = NULL, edgeAttrs = NULL, subGList = list(), edgeMode = edgemode(graph), ` +
			`recipEdges = c("combined", "distinct")`,
		Inert: "name layout recipEdges", Unsupported: "nodes edges kind subGList edgeMode",
		Variants: []eval.Variant{{
			Name: "layoutGraph", Params: `x, layoutFun, ..., name = "", recipEdges = c("combined", "distinct")`,
			Unsupported: "layoutFun ...", Synonyms: "graph=x",
		}},
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadGraphCopy(c, "graph")
			g.GraphAttrs.Set("layout", c.Arg("layoutType"))
			g.GraphAttrs.Set("layout", c.Invoke("layout_nicely", g.ToValue()))
			convert.ApplyGraphvizAttributes(g, c.Arg("attrs"), c.Arg("nodeAttrs"), c.Arg("edgeAttrs"))
			return g.ToValue()
		},
		Help:    "Stores the positions of a graph's nodes, so that they are unchanged when edges are removed.",
		Example: `plot(agopen(ug(~a:b:c + c:d), layoutType = "neato"))`,
	},
	{
		Name: "renderGraph", Package: "Rgraphviz", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			c.InvokeOn("plot", graphargs.ReadView(c, "x").Value(), c.LazyDots()...)
			return c.Invisible(c.Arg("x"))
		},
		Help: "Draws a graph.", Example: `renderGraph(layoutGraph(dag(~c:a:b)))`,
	},
	{
		Name: "nodeRenderInfo<-", Aliases: []string{"edgeRenderInfo<-"}, Params: "g, value",
		Fn: func(c *eval.Call) value.Value {
			g, isNodeLevel := graphargs.ReadGraphCopy(c, "g"), c.Name() == "nodeRenderInfo<-"
			convert.ApplyGraphvizAttributes(g, value.Null,
				graphargs.Choose[value.Value](isNodeLevel, c.List("value"), value.Null),
				graphargs.Choose[value.Value](isNodeLevel, value.Null, c.List("value")))
			return g.ToValue()
		},
		Help: `Sets rendering attributes of nodes or edges: fill, col, textCol, shape, label, ` +
			`lty or lwd. Each is one value, or values named by node or as "a~b".`,
		Example: "g <- dag(~c:a:b)\nnodeRenderInfo(g) <- list(fill = c(a = \"gold\"))\nrenderGraph(g)",
	},
	{
		Name: "makeNodeAttrs", Package: "Rgraphviz",
		Params: `g, label = nodes(g), shape = "ellipse", fillcolor = "#e0e0e0", ...`,
		Fn: func(c *eval.Call) value.Value {
			names := graphargs.ReadView(c, "g").Names()
			attributes := append(value.Map([]string{"label", "shape", "fillcolor"}, func(name string) value.Arg {
				return value.Named(name, c.Arg(name))
			}), c.Dots()...)
			return value.NewList(value.Map(attributes, func(attribute value.Arg) value.Arg {
				if attribute.Value.Len() != 1 && attribute.Value.Len() != len(names) {
					panic(value.Errorf("'%s' needs one value, or one for each of the %d nodes", attribute.Name,
						len(names)))
				}
				return value.Named(attribute.Name,
					value.WithNames(value.AsVector(attribute.Value).Recycle(len(names)), names))
			})...)
		},
		Help:    "Lists rendering attributes for each node, for plot's nodeAttrs.",
		Example: "g <- dag(~b:a)\nplot(g, nodeAttrs = makeNodeAttrs(g, fillcolor = \"gold\"))",
	},
	{
		Name: "AgEdge", Package: "Rgraphviz", Params: "object", Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadView(c, "object").Object()
			names := g.Names()
			return graphargs.ToStringSetList(value.Zip(g.From, g.To, len(g.From), func(u, v int) []string {
				return []string{names[u], names[v]}
			}))
		},
		Help: "Lists a graph's edges, each as its two endpoints.", Example: `AgEdge(ug(~a:b + b:c))`,
	},
	{
		Name: "AgEdge<-", Package: "Rgraphviz", Params: "object, value", Fn: func(c *eval.Call) value.Value {
			g, w := graphargs.ReadGraphCopy(c, "object"), graphargs.ReadView(c, "object")
			from, to := graphargs.SplitEndpoints(
				w.Nodes().FindAll(slices.Concat(value.Map(c.List("value").V, value.Labels)...)))
			graphargs.RetainEdges(g, w.FindEdgesBetween(from, to, graphs.Out))
			return g.ToValue()
		},
		Help:    "Retains only the listed edges of a graph.",
		Example: "g <- agopen(ug(~a:b:c))\nAgEdge(g) <- AgEdge(g)[-1]\nE(g)",
	},
}
