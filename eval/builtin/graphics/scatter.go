package graphics

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/formula"
	"chordal/eval/value"
)

var scatterBuiltins = []eval.Builtin{
	{
		Name: "plot", Package: "base", Params: "x, y, ...", Generic: eval.S3,
		Help: "Draws a graph, a model's graph, or a chart selected by the types of the data.\n\n" +
			"Two numeric vectors give a scatter plot, or lines with type = \"l\". A factor gives bars, a number " +
			"against a factor box plots, and a table a mosaic. At a terminal the plot appears among the text; " +
			"otherwise it is saved as Rplot001.svg, Rplot002.svg and so on. See ?plot.igraph for graphs.",
		Example: "plot(1:10, (1:10)^2, type = \"b\", main = \"Squares\")\nplot(ug(~a:b:c + c:d))",
	},
	{
		Name: "plot.default",
		Params: `x, y = NULL, type = "p", xlim = NULL, ylim = NULL, log = "", main = NULL, sub = NULL, xlab = NULL, ` +
			`ylab = NULL, ann = par("ann"), axes = TRUE, frame.plot = axes, panel.first = NULL, panel.last = NULL, ` +
			`asp = NA, xgap.axis = NA, ygap.axis = NA, ...`,
		Inert: "xgap.axis ygap.axis", Exported: true, Lazy: true, Fn: chart.WrapDrawing(plotDefault),
		Help: "Draws a scatter plot of y against x, or the chart for their types. panel.first is evaluated before " +
			"the points are drawn, and panel.last after.",
		Example: "plot(cars$speed, cars$dist, panel.first = grid())",
	},
	{
		Name:   "plot.formula",
		Params: "formula, data = parent.frame(), ..., subset, ylab = varnames[response], ask = dev.interactive()",
		Inert:  "ask", Lazy: true, Fn: chart.WrapDrawing(plotFormula),
		Help:    "Plots the left side of a formula against each variable on the right.",
		Example: "plot(y ~ x, data.frame(x = 1:5, y = c(2, 4, 5, 4, 6)))",
	},
	{
		Name: "plot.data.frame", Params: "x, ...", Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			if len(r.UnnamedArgs) > 0 {
				y := value.Force(r.UnnamedArgs[0].Value)
				if y.Type() != value.CharacterType {
					panic(value.Errorf("'y' cannot be given when 'x' is a data frame; choose a column, as in x[[1]]"))
				}
				r.SetDefault("type", y)
			}
			return plotColumns(r, value.Fields(r.Arg("x")))
		}),
		Help: "Plots two columns against each other, and more as pairs does.", Example: `plot(trees)`,
	},
	{
		Name: "matplot",
		Params: `x, y = NULL, type = "p", lty = 1:5, lwd = 1, lend = par("lend"), pch = NULL, col = 1:6, cex = NULL, ` +
			`bg = NA, xlab = NULL, ylab = NULL, xlim = NULL, ylim = NULL, log = "", ..., add = FALSE, ` +
			`verbose = getOption("verbose")`,
		Inert: "lend verbose", Variants: []eval.Variant{
			{Name: "matlines", Params: `x, y = NULL, type = "l", lty = 1:5, lwd = 1, pch = NULL, col = 1:6, ...`},
			{Name: "matpoints", Params: `x, y = NULL, type = "p", lty = 1:5, lwd = 1, pch = NULL, col = 1:6, ...`},
		}, Fn: chart.WrapDrawing(plotMatrices),
		Help: "Plots the columns of one matrix against those of another. matlines and matpoints add them to the " +
			"open plot.",
		Example: `matplot(1:5, cbind(1:5, (1:5)^2), type = "l")`,
	},
	{
		Name: "pairs",
		Params: `x, labels, panel = points, ..., horInd = 1:nc, verInd = 1:nc, lower.panel = panel, ` +
			`upper.panel = panel, diag.panel = NULL, text.panel = textPanel, label.pos = 0.5 + has.diag/3, ` +
			`line.main = 3, cex.labels = NULL, font.labels = 1, row1attop = TRUE, gap = 1, log = "", ` +
			`horOdd = !row1attop, verOdd = !row1attop`,
		Inert:          "text.panel label.pos line.main cex.labels font.labels row1attop gap horOdd verOdd",
		ExportsDefault: true, Generic: eval.S3, Fn: chart.WrapDrawing(plotPairs),
		Help:    "Draws a scatter plot of each pair of variables.",
		Example: "pairs(data.frame(a = 1:5, b = c(2, 4, 5, 4, 6), c = c(9, 7, 8, 3, 1)))",
	},
	{
		Name: "plot.new", Exported: true, Aliases: []string{"frame"}, Params: "...",
		Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			r.OpenWindow([]float64{0, 1}, []float64{0, 1})
			return value.Null
		}),
		Help: "Starts an empty plot.", Example: `plot.new()
text(0.5, 0.5, "A ⊥ B | S")`,
	},
	{
		Name: "plot.window", Exported: true, Params: `xlim, ylim, log = "", asp = NA, ...`,
		Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			panel := r.Panel()
			panel.X, panel.Y, panel.Aspect = r.NewScale("x", nil), r.NewScale("y", nil), r.Number("asp", 0)
			return value.Null
		}),
		Help: "Sets the scales of the open plot.", Example: "plot.new()\nplot.window(c(0, 10), c(0, 1))\naxis(1)",
	},
}

func plotDefault(r *chart.Request) value.Value {
	switch x := r.Arg("x"); {
	case value.IsObject(x) && !formula.Is(x) && r.FindMethod("as.igraph", x, r.Env()) != nil:
		return diagram.PlotGraph(r)
	case x.Type() == value.ListType && (value.Field(x, "x") == value.Null || value.Field(x, "y") == value.Null) &&
		!value.IsFrame(x):
		panic(value.Errorf("cannot plot %s: it has no graph, and no components 'x' and 'y'", eval.Describe(x)))
	}
	return r.PlotPair(r.ReadVariable("x"), r.ReadVariable("y"))
}

func plotFormula(r *chart.Request) value.Value {
	columns := r.EvaluateFormula(r.Arg("formula"))
	if len(r.Arg("formula").(*value.Call).Args) < 2 || len(columns) < 2 {
		return plotColumns(r, columns)
	}
	for _, x := range columns[1:] {
		xlab := r.ChartOption("xlab")
		r.PlotPair(convertTextToFactor(x), convertTextToFactor(columns[0]))
		r.ChartArgs["xlab"] = xlab
	}
	return value.Null
}

func convertTextToFactor(column value.Arg) value.Arg {
	if column.Value.Type() == value.CharacterType {
		column.Value = value.AsFactor(column.Value)
	}
	return column
}

func plotColumns(r *chart.Request, columns []value.Arg) value.Value {
	switch columns = value.Map(columns, convertTextToFactor); len(columns) {
	case 1:
		return r.PlotPair(columns[0], value.Arg{Value: value.Null})
	case 2:
		return r.PlotPair(columns[0], columns[1])
	}
	return drawPairs(r, columns)
}

func plotMatrices(r *chart.Request) value.Value {
	x, y := r.ReadVariable("x"), r.ReadVariable("y")
	if y.Value == value.Null {
		x, y = value.Named("", value.Sequence(1, value.RowCount(x.Value))), x
	}
	if value.RowCount(x.Value) != value.RowCount(y.Value) {
		panic(value.Errorf("'x' and 'y' must have same number of rows"))
	}
	readColumn := func(column value.Arg) []float64 { return chart.AsNumbers("x", column.Value) }
	xs, ys := value.Map(chart.SplitColumns(x.Value), readColumn), value.Map(chart.SplitColumns(y.Value), readColumn)
	r.SetDefault("add", value.Lgl(r.Name() != "matplot"))
	if r.Name() == "matlines" {
		r.SetDefault("type", value.Str("l"))
	}
	r.SetDefault("lty", value.Sequence(1, 5))
	r.SetDefault("col", value.Sequence(1, 6))
	r.SetDefault("pch", value.Strs("1", "2", "3", "4", "5", "6", "7", "8", "9", "0"))
	r.OpenWindow(slices.Concat(xs...), slices.Concat(ys...))
	for j := range max(len(xs), len(ys)) {
		r.SelectSeriesStyle(j, "type", "lty", "lwd", "col", "pch", "cex", "bg").DrawSeries(chart.Series{
			Xs: chart.RecycleAt(xs, j), Ys: chart.RecycleAt(ys, j),
		}, "p")
	}
	return r.AddAxesAndTitles(x.Name, y.Name)
}
