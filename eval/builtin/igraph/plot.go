package igraph

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/value"
)

var plotBuiltins = []eval.Builtin{
	{
		Name: "plot.igraph", Exported: true, Fn: chart.WrapDrawing(plotGraph),
		Params: "x, axes = FALSE, add = FALSE, xlim = NULL, ylim = NULL, mark.groups = list(), mark.shape = 1/2, " +
			"mark.col, mark.border, mark.expand = 15, mark.lwd = 1, loop.size = 1, ..., y, layout, " +
			"highlight, " + listElementParams(),
		Inert: "mark.shape mark.expand mark.lwd loop.size", Unsupported: "add",
		Variants: []eval.Variant{
			{Name: "gRbase::plot.ripOrder", Params: "x, ..."},
			{
				Name: "tkplot", Params: "graph, canvas.width = 450, canvas.height = 450, ...",
				Inert: "canvas.width canvas.height", Synonyms: "x=graph",
			},
		},
		Help: "Draws a graph, the graph of a model or network, or the junction tree from rip.\n\n" +
			"Undirected graphs are laid out to have even edges and few crossings, and DAGs and trees in layers, the " +
			"same way on every run. layout may be one of igraph's layout functions or a matrix with a row for " +
			"each node.\n\n" +
			"highlight colours a set of nodes, or each set in a list; a list with names also gets a key. igraph's " +
			"vertex.color, vertex.size, vertex.shape, vertex.label, edge.color, edge.width, edge.lty, " +
			"edge.label, edge.curved, edge.arrow.mode and mark.groups work as arguments, and without their " +
			"prefix as attributes.",
		Example: "g <- ug(~a:b:c + c:d + d:e)\nplot(g, highlight = list(A = c(\"a\", \"b\"), B = \"e\", S = \"c\"), " +
			"main = \"A ⊥ B | S\")",
	},
	{
		Name: "write_graph", Aliases: []string{"write.graph"},
		Params: `graph, file, format = c("edgelist", "pajek", "ncol", "lgl", "graphml", "dimacs", "gml", "dot", ` +
			`"leda"), ...`,
		Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			c.OneOf("format", "dot")
			c.Invoke("toDot", c.Arg("graph"), value.Str(c.String("file")))
			return c.Invisible(value.Null)
		},
		Help:    `Saves a graph in Graphviz's format, with format = "dot".`,
		Example: `write_graph(ug(~a:b + b:c), tempfile(fileext = ".dot"), format = "dot")`,
	},
}

// listElementParams returns the plot parameters for vertices and edges. Those for groups are among R's formals.
func listElementParams() string {
	params := strings.Split(diagram.StyleParams, ", ")
	return strings.Join(slices.DeleteFunc(params, func(param string) bool {
		return strings.HasPrefix(param, "mark.")
	}), ", ")
}

// plotGraph draws the graph x. A string in the position of axes is a layout method, as in Rgraphviz's plot(g, "neato").
func plotGraph(r *chart.Request) value.Value {
	axes := r.ChartOption("axes")
	if axes.Type() == value.CharacterType {
		r.SetDefault("layout", axes)
		r.ChartArgs["axes"] = value.Lgl(false)
	}
	return diagram.PlotGraph(r)
}
