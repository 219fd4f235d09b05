package lm

import (
	"cmp"
	"fmt"
	"math"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
)

var plotBuiltins = []eval.Builtin{{
	Name: "plot.lm", Fn: chart.WrapDrawing(plotDiagnostics),
	Params: `x, which = c(1, 2, 3, 5), caption = list("Residuals vs Fitted", "Q-Q Residuals", "Scale-Location", ` +
		`"Cook's distance", "Residuals vs Leverage"), ` +
		`panel, sub.caption = NULL, main = "", ask = FALSE, ..., id.n = 3, labels.id = names(residuals(x)), ` +
		`cex.id = 0.75, qqline = TRUE, ` +
		`cook.levels = c(0.5, 1), cook.col = 8, cook.lty = 2, cook.legendChanges = list(), ` +
		`add.smooth = getOption("add.smooth"), ` +
		`iter.smooth = if (inherits(x, "glm")) 0 else 3, label.pos = c(4, 2), cex.caption = 1, cex.oma.main = 1.25, ` +
		`extend.ylim.f = 0.08`,
	Inert: "sub.caption main ask cex.id cook.levels cook.col cook.lty cook.legendChanges label.pos cex.caption " +
		"cex.oma.main extend.ylim.f",
	Unsupported: "panel",
	Help: "Draws a regression's diagnostics: 1 residuals against fitted values, 2 their normal quantiles, 3 " +
		"their magnitude, 4 Cook's distances, 5 residuals against leverage.",
	Example: "x <- 1:8\ny <- c(2, 4, 5, 4, 6, 9, 8, 12)\nplot(lm(y ~ x), which = 1)",
}}

func plotDiagnostics(r *chart.Request) value.Value {
	model := r.Arg("x")
	invokeOnModel := func(generic string, args ...value.Arg) []float64 {
		return value.AsDoubles(r.InvokeOn(generic, model, args...))
	}
	pearsonArgs := []value.Arg{value.Named("type", value.Str("pearson"))}
	residuals := invokeOnModel("residuals", pearsonArgs...)
	fitted := invokeOnModel("predict")
	names := r.Strings("labels.id")
	captions := value.AsList(r.Vector("caption"))
	fittedLabel := "Predicted values"
	if !value.Inherits(model, "glm") {
		pearsonArgs, fittedLabel = nil, "Fitted values"
	}
	for _, which := range r.Ints("which") {
		var s chart.Series
		switch which {
		case 1:
			s = chart.Series{Xs: fitted, Ys: residuals, Xlab: fittedLabel, Ylab: "Residuals"}
		case 2:
			s = chart.Series{
				Xs: r.ComputeNormalScores(invokeOnModel("rstandard")), Ys: invokeOnModel("rstandard"),
				Xlab: "Theoretical Quantiles", Ylab: "Standardized residuals",
			}
		case 3:
			roots := value.Map(invokeOnModel("rstandard", pearsonArgs...), func(x float64) float64 {
				return math.Sqrt(math.Abs(x))
			})
			s = chart.Series{Xs: fitted, Ys: roots, Xlab: fittedLabel, Ylab: "√|Standardized residuals|"}
		case 4:
			s = chart.Series{
				Xs: chart.GenerateSequence(len(fitted)), Ys: invokeOnModel("cooks.distance"), Xlab: "Obs. number",
				Ylab: "Cook's distance",
			}
		case 5:
			s = chart.Series{
				Xs: invokeOnModel("hatvalues"), Ys: invokeOnModel("rstandard", pearsonArgs...), Xlab: "Leverage",
				Ylab: "Standardized residuals",
			}
		default:
			panic(r.NewArgumentError("which", "numbers from 1 to 5"))
		}
		title := value.Value(value.Str(""))
		if which <= len(captions) {
			title = captions[which-1]
		}
		panel := r.WithArguments(
			append(r.CollectPointArgs(), value.Named("main", title), value.Named("font.main", value.Int(1)))...)
		panel.OpenWindow(s.RequireEqualLengths().Xs, append([]float64{0}, s.Ys...))
		dottedPen := plot.Pen{Color: plot.Grey(0.5), Width: 1, Dashes: []float64{2, 3}}
		switch which {
		case 2:
			if r.Bool("qqline") {
				panel.Add(plot.Slope{Gradient: 1, Pen: dottedPen})
			}
		case 4:
			panel.SetDefault("type", value.Str("h"))
		default:
			panel.Add(plot.Guides{Positions: []float64{0}, Pen: dottedPen})
			if r.BoolOr("add.smooth", true) {
				panel.Add(plot.Line{
					Points: r.ComputeLowess(s, 2.0/3, r.Count("iter.smooth")).Points(),
					Pen:    plot.NewThinPen(chart.ParseColor("#DF536B")),
				})
			}
		}
		panel.DrawSeries(s, "p")
		outlierScores := s.Ys
		if which == 5 {
			outlierScores = invokeOnModel("cooks.distance")
		}
		labelExtremes(panel, s, outlierScores, names, r.Count("id.n"))
		panel.AddAxesAndTitles(s.Xlab, s.Ylab)
	}
	return value.Null
}

func labelExtremes(r *chart.Request, s chart.Series, outlierScores []float64, names []string, count int) {
	order := value.Order(value.SortKey{Values: value.Of(value.Map(outlierScores, math.Abs)), Decreasing: true})
	for _, i := range order[:min(count, len(order), len(s.Xs))] {
		offsetSign := math.Copysign(1, 0.5-r.Panel().X.ToFraction(chart.RecycleAt(s.Xs, i)))
		r.Add(plot.Label{
			Position: chart.RecycleAt(s.Points(), i), Text: cmp.Or(chart.RecycleAt(names, i), fmt.Sprint(i+1)),
			Font: plot.NewPlainFont(0.75), AvoidOverlap: true, Align: plot.Pt(0.5-offsetSign/2, 0.5),
			Offset: plot.Pt(0.4*offsetSign, 0),
		})
	}
}
