package summary

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
)

var interactionplotBuiltins = []eval.Builtin{{
	Name: "interaction.plot",
	Params: `x.factor, trace.factor, response, fun = mean, type = c("l", "p", "b", "o", "c"), legend = TRUE, ` +
		`trace.label = deparse1(substitute(trace.factor)), fixed = FALSE, xlab = deparse1(substitute(x.factor)), ` +
		`ylab = ylabel, ylim = range(cells, na.rm = TRUE), lty = nc:1, col = 1, pch = c(1L:9, 0, letters), ` +
		`xpd = NULL, leg.bg = par("bg"), leg.bty = "n", xtick = FALSE, xaxt = par("xaxt"), axes = TRUE, ...`,
	Inert: "fixed leg.bg leg.bty xtick", Fn: chart.WrapDrawing(drawInteractionPlot),
	Help: "Draws the mean response at the levels of one factor, with a line for each level of another. Without " +
		"interaction the lines are parallel.",
	Example: "with(warpbreaks, interaction.plot(tension, wool, breaks))",
}}

func drawInteractionPlot(r *chart.Request) value.Value {
	means := r.Invoke("tapply", r.Arg("response"), value.ListOf(r.Vector("x.factor"), r.Vector("trace.factor")),
		r.Func("fun"))
	if !value.IsNumeric(means) || len(chart.FilterFinite(value.AsDoubles(means))) == 0 {
		panic(value.Errorf("'fun' must give one number for each group of 'response'"))
	}
	const legendFraction = 0.3
	traces, positions, legendWidth := chart.SplitColumns(means), chart.GenerateSequence(value.RowCount(means)), 0.0
	if r.Bool("legend") {
		legendWidth = legendFraction * float64(len(positions))
	}
	r.OpenWindow([]float64{1, float64(len(positions)) + legendWidth}, value.AsDoubles(means))
	r.SetDefault("lty", value.Of(value.Map(chart.GenerateSequence(len(traces)), func(i float64) float64 {
		return float64(len(traces)) + 1 - i
	})))
	r.SetDefault("pch", value.Of(value.AsStrings(value.Sequence(1, len(traces)))))
	r.SetDefault("col", value.Int(1))
	plotType := r.ChooseOption("type", "l", "p", "b", "o", "c")
	for i, trace := range traces {
		r.SelectSeriesStyle(i, "lty", "pch", "col", "lwd").DrawSeries(chart.Series{
			Xs: positions, Ys: value.AsDoubles(trace.Value),
		}, plotType)
	}
	if r.Bool("legend") {
		legendRequest := r.WithArguments(value.Named("x", value.Str("topright")),
			value.Named("legend", value.Of(value.DimLabels(means, 1))), value.Named("col", r.ChartOption("col")),
			value.Named("title", value.Str(r.StringOption("trace.label", r.DeparseArg("trace.factor")))),
			value.Named("bty", value.Str("n")))
		if plotType != "p" {
			legendRequest.SetDefault("lty", r.ChartOption("lty"))
		}
		if plotType != "l" && plotType != "c" {
			legendRequest.SetDefault("pch", r.ChartOption("pch"))
		}
		chart.DrawLegend(legendRequest)
	}
	r.AddAxes(r.NewAxis(plot.Bottom, positions, value.DimLabels(means, 0)), r.NewAxis(plot.Left, nil, nil))
	r.AddBorder()
	return r.AddTitles(r.DeparseArg("x.factor"), r.DeparseArg("fun")+" of "+r.DeparseArg("response"))
}
