package graphics

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/plot"
	"chordal/eval/value"
)

var mosaicBuiltins = []eval.Builtin{
	{
		Name: "mosaicplot",
		Params: `x, main = deparse1(substitute(x)), sub = NULL, xlab = NULL, ylab = NULL, sort = NULL, off = NULL, ` +
			`dir = NULL, color = NULL, shade = FALSE, margin = NULL, cex.axis = 0.66, las = par("las"), ` +
			`border = NULL, type = c("pearson", "deviance", "FT"), ...`,
		Inert: "off", Generic: eval.S3, Fn: chart.WrapDrawing(drawMosaicPlot),
		Help: "Draws a table as tiles whose areas are in proportion to the counts. Under independence the gaps line " +
			"up.\n\n" +
			"shade = TRUE colours each tile by its residual from mutual independence, or from the log-linear model " +
			"whose generators are in margin: blue for more cases than the model expects and red for fewer.",
		Example: "mosaicplot(matrix(c(60, 20, 15, 45), 2), shade = TRUE)",
	},
	{
		Name:    "plot.table",
		Params:  `x, type = "h", ylim = c(0, max(x)), lwd = 2, xlab = NULL, ylab = NULL, frame.plot = is.num, ...`,
		Fn:      chart.WrapDrawing(plotTable),
		Help:    "Draws the counts of one variable as spikes, and of more as a mosaic.",
		Example: `plot(table(mtcars$carb))`,
	},
}

func plotTable(r *chart.Request) value.Value {
	table := r.Arg("x")
	if len(value.Dim(table)) != 1 {
		r.SetDefault("main", value.Str(r.DeparseArg("x")))
		return r.DrawMosaic(table)
	}
	s := chart.Series{Xs: chart.ComputeLevelPositions(table), Ys: chart.AsNumbers("x", table)}
	r.SetDefault("lwd", value.Num(2.5))
	r.OpenWindow(s.Xs, append([]float64{0}, s.Ys...))
	r.DrawSeries(s, "h")
	r.AddAxes(r.NewAxis(plot.Bottom, s.Xs, value.Names(table)), r.NewAxis(plot.Left, nil, nil))
	r.AddBorder()
	return r.AddTitles(chart.RecycleAt(value.DimTitles(table), 0), r.DeparseArg("x"))
}

func drawMosaicPlot(r *chart.Request) value.Value {
	table := r.Arg("x")
	if value.IsFrame(table) {
		table = r.Invoke("data.matrix", table)
	}
	if _, isSupplied := r.ChartArgs["main"]; !isSupplied {
		r.SetDefault("main", value.Str(r.DeparseArg("x")))
	}
	return r.DrawMosaic(table)
}

// tabulateFormula returns the contingency table of the variables in the argument formula. data is a table or
// a data frame.
func tabulateFormula(r *chart.Request) value.Value {
	f, data := r.Arg("formula"), r.ChartOption("data")
	if len(value.Dim(data)) > 0 {
		variables := slices.DeleteFunc(formula.VariableNames(f), func(name string) bool { return name == "Freq" })
		return r.Invoke("margin.table", data,
			value.ToOneBased(convert.NewVariableIndex(value.DimTitles(data), "'data'").FindAll(variables)))
	}
	columns := r.EvaluateFormula(f)
	if len(f.(*value.Call).Args) == 2 && value.IsNumeric(columns[0].Value) {
		return r.InvokeWith("tapply", value.Arg{Value: columns[0].Value},
			value.Arg{Value: value.NewList(columns[1:]...)}, value.Arg{Value: value.Str("sum")},
			value.Named("default", value.Num(0)))
	}
	return r.InvokeWith("table", columns...)
}
