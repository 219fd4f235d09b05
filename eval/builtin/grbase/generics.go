package grbase

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
)

var genericBuiltins = []eval.Builtin{
	{
		Name: "compile", Params: "object, ...", Generic: eval.S3,
		Help:    "Prepares an object for computation: for a network, it builds the junction tree.",
		Example: network.RainNetworkExample + `compile(net)`,
	},
	{
		Name: "propagate", Params: "object, ...", Generic: eval.S3,
		Help:    "Passes messages between the cliques of a network until their margins are consistent.",
		Example: network.RainNetworkExample + `propagate(net)`,
	},
	{
		Name: "stepwise", Params: "object, ...", Generic: eval.S3,
		Help: "Selects a graphical model by deleting or adding one edge at a time, always the best, until no change " +
			"improves it.\n\n" +
			"direction is \"backward\", \"forward\" or \"both\". With criterion = \"aic\", " +
			"a change must lower the AIC, with penalty k per parameter; k = log(n), or criterion = \"bic\", " +
			"gives the BIC. With criterion = \"test\", an edge belongs in the model if its p-value is below " +
			"alpha, by default 0.05.\n\n" +
			"type = \"decomposable\" restricts the search to decomposable models if the initial model is one, " +
			"and scales to thousands of variables. type = \"unrestricted\" tries every edge. search = " +
			"\"headlong\" takes the first improvement in a random order. fixin has edges that may not be deleted " +
			"and fixout edges that may not be added, as a two-column matrix, a list of sets or a formula. " +
			"details = 1 prints each step, and 2 its candidates too.",
		Example: `m <- stepwise(dmod(~ .^., HairEyeColor), details = 1)
formula(m)`,
	},
	{
		Name: "iplot", Params: "x, ..., y, layout, highlight, " + diagram.StyleParams, Generic: eval.S3,
		Fn:      chart.WrapDrawing(plotGraph),
		Help:    "Draws a graph, or the graph of a model or network, as plot does. See ?plot.igraph for the arguments.",
		Example: "iplot(ug(~a:b:c + c:d))",
	},
	{
		Name: "compareModels", Params: "object, object2, ...", Generic: eval.S3,
		Help:    "Tests the smaller of two nested models against the larger, by their likelihood ratio.",
		Example: imodel.HairExample + "compareModels(m, dmod(~ Hair:Eye + Sex, HairEyeColor))",
	},
	{
		Name: "fit", Params: "object, ...", Generic: eval.S3,
		Help:    "Fits a model that was made with fit = FALSE.",
		Example: "fit(dmod(~ Hair:Eye + Sex, HairEyeColor, fit = FALSE))",
	},
}

// plotGraph implements iplot. The first unnamed argument in `...` is the y of plot, a Graphviz layout name.
func plotGraph(r *chart.Request) value.Value {
	if len(r.UnnamedArgs) > 0 {
		r.SetDefault("y", value.Force(r.UnnamedArgs[0].Value))
	}
	return diagram.PlotGraph(r)
}
