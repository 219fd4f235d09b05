package pcalg

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/dist"
)

var plotBuiltins = []eval.Builtin{
	{
		Name: "plot.pcAlgo", Params: "x, y, main = NULL, zvalue.lwd = FALSE, lwd.max = 7, labels = NULL, ...",
		Inert: "y", Fn: plotPDAG,
		Help: "Draws the graph of a result of pc or skeleton. With zvalue.lwd, an edge's width is proportional to " +
			"the z value of its weakest test.",
		Example: examplePC + `plot(fit, main = "Estimate")`,
	},
	{
		Name: "plot.EssGraph", Aliases: []string{"plot.GaussParDAG"}, Params: "x, y, main = NULL, ...", Inert: "y",
		Fn:   func(c *eval.Call) value.Value { return plotGraph(c, toDrawnGraph(readInEdges(c.Arg("x")))) },
		Help: "Draws a result of ges.", Example: exampleGES + "plot(fit$essgraph)",
	},
	{
		Name: "plot.fciAlgo", Params: "x, y, main = NULL, ...", Inert: "y", Fn: func(c *eval.Call) value.Value {
			return plotGraph(c, toMarkedGraph(c.Arg("x"), false))
		},
		Help:    "Draws a partial ancestral graph, with a circle for each undetermined mark.",
		Example: exampleFCI + "plot(fit)",
	},
}

func plotGraph(c *eval.Call, g *convert.IGraph) value.Value {
	options := c.LazyDots()
	if c.HasNonNull("main") {
		options = append(slices.Clip(options), value.Named("main", c.Arg("main")))
	}
	return c.Invisible(c.InvokeOn("plot.igraph", g.ToValue(), options...))
}

// toDrawnGraph returns a graph with one edge for each of g's, and its arrowheads in the attribute arrow.mode.
func toDrawnGraph(g *convert.Graph) *convert.IGraph {
	edges := g.Edges()
	drawing := graphargs.FromEdges(g.Names, edges, !g.IsUndirected())
	drawing.EdgeAttrs.Set("arrow.mode", value.Of(value.Map(edges, func(e graphs.Edge) string {
		return graphargs.Choose(e.Kind == graphs.Directed, "->", "-")
	})))
	return drawing
}

func plotPDAG(c *eval.Call) value.Value {
	g := toDrawnGraph(readPDAG(c, "x"))
	if c.HasNonNull("labels") {
		g.VertexAttrs.Set("label", c.Vector("labels").Recycle(g.VertexCount))
	}
	if c.Bool("zvalue.lwd") && len(g.From) > 0 {
		const minPValue, minWidth = 1e-300, 0.5
		maxPValues := convert.AsSquareMatrix(getSlot(c.Arg("x"), "pMax"), "pMax")
		zValues := make([]float64, len(g.From))
		for e, u := range g.From {
			zValues[e] = math.Abs(dist.Normal{SD: 1}.Quantile(max(maxPValues.At(u, g.To[e]), minPValue)/2, dist.Upper))
		}
		scale := c.NonNegative("lwd.max") / slices.Max(zValues)
		g.EdgeAttrs.Set("width", value.Of(value.Map(zValues, func(z float64) float64 {
			return max(scale*z, minWidth)
		})))
	}
	return plotGraph(c, g)
}
