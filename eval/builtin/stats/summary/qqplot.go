package summary

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
)

var qqplotBuiltins = []eval.Builtin{
	{
		Name: "ppoints", Params: "n, a = NULL", Fn: chart.WrapComputation(func(r *chart.Request) value.Value {
			n := r.Arg("n").Len()
			if n != 1 {
				return value.Of(r.ComputePlottingPositions(n))
			}
			return value.Of(r.ComputePlottingPositions(r.Count("n")))
		}),
		Help:    "Returns the probabilities at which n ordered values are compared with a distribution.",
		Example: "ppoints(5)",
	},
	{
		Name: "qqnorm",
		Params: `y, ylim, main = "Normal Q-Q Plot", xlab = "Theoretical Quantiles", ylab = "Sample Quantiles", ` +
			`plot.it = TRUE, ` +
			`datax = FALSE, ...`, Generic: eval.S3, Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			r.SetDefault("main", value.Str("Normal Q-Q Plot"))
			x := value.Named("Theoretical Quantiles", value.Of(r.ComputeNormalScores(r.Floats("y"))))
			y := value.Named("Sample Quantiles", r.Arg("y"))
			if r.Bool("datax") {
				x, y = y, x
				// ylim, xlab and ylab describe the variables, so they are transposed too.
				r.ChartArgs["xlim"], r.ChartArgs["ylim"] = r.ChartOption("ylim"), r.ChartOption("xlim")
				r.ChartArgs["xlab"], r.ChartArgs["ylab"] = r.ChartOption("ylab"), r.ChartOption("xlab")
			}
			return drawQuantiles(r, x, y)
		}),
		Help: "Plots values against the quantiles of the normal distribution. If they are normal, the points lie " +
			"on a line.",
		Example: "x <- c(2.1, 3.5, 3.6, 4, 5, 7)\nqqnorm(x)\nqqline(x)",
	},
	{
		Name: "qqline", Params: "y, datax = FALSE, distribution = qnorm, probs = c(0.25, 0.75), qtype = 7, ...",
		Fn:      chart.WrapDrawing(drawQQLine),
		Help:    "Adds the line through the quartiles to a quantile plot.",
		Example: "qqnorm(mathmark$algebra)\nqqline(mathmark$algebra)",
	},
	{
		Name: "qqplot",
		Params: "x, y, plot.it = TRUE, xlab = deparse1(substitute(x)), ylab = deparse1(substitute(y)), ..., " +
			"conf.level = NULL, conf.args = list(exact = NULL, simulate.p.value = FALSE, B = 2000, col = NA, " +
			"border = NULL)",
		Unsupported: "conf.level conf.args", Fn: chart.WrapDrawing(drawQQPlot),
		Help:    "Plots the quantiles of one sample against those of another.",
		Example: `qqplot(mathmark$algebra, mathmark$analysis)`,
	},
}

func drawQuantiles(r *chart.Request, x, y value.Arg) value.Value {
	if r.Bool("plot.it") {
		s := chart.Series{Xs: value.AsDoubles(x.Value), Ys: value.AsDoubles(y.Value), Xlab: x.Name, Ylab: y.Name}
		r.OpenWindow(s.Xs, s.Ys)
		r.DrawSeries(s, "p")
		r.AddAxesAndTitles(s.Xlab, s.Ylab)
	}
	return value.NewList(value.Named("x", x.Value), value.Named("y", y.Value))
}

func computeSampleQuantiles(r *chart.Request, sample, probabilities, definition value.Value) []float64 {
	return value.AsDoubles(r.InvokeWith("quantile", value.Arg{Value: sample}, value.Arg{Value: probabilities},
		value.Named("type", definition), value.Named("na.rm", value.Lgl(true)), value.Named("names", value.Lgl(false))))
}

func drawQQLine(r *chart.Request) value.Value {
	xs := chart.AsNumbers("distribution", r.Apply(r.Func("distribution"), value.Arg{Value: r.Arg("probs")}))
	ys := computeSampleQuantiles(r, r.Arg("y"), r.Arg("probs"), r.Arg("qtype"))
	if len(xs) != 2 || len(ys) != 2 {
		panic(r.NewArgumentError("probs", "two probabilities"))
	} else if len(chart.FilterFinite(ys)) < 2 {
		panic(value.Errorf("'y' has too few finite values for a line"))
	} else if r.Bool("datax") {
		xs, ys = ys, xs
	}
	gradient := (ys[1] - ys[0]) / (xs[1] - xs[0])
	return r.Add(plot.Slope{
		Intercept: ys[0] - gradient*xs[0], Gradient: gradient, Pen: r.Pens("col", chart.Black())(0),
	})
}

func drawQQPlot(r *chart.Request) value.Value {
	counts := value.Map([]string{"x", "y"}, func(name string) int {
		return len(slices.DeleteFunc(slices.Clone(r.Floats(name)), math.IsNaN))
	})
	// The longer sample is interpolated to the length of the shorter.
	readSortedSample := func(name string) value.Arg {
		sample, n := r.Invoke("sort", r.Arg(name)), slices.Min(counts)
		if sample.Len() > n {
			sample = value.Of(computeSampleQuantiles(r, sample, value.Of(chart.Linspace(0, 1, n)), value.Int(7)))
		}
		return value.Named(r.DeparseArg(name), sample)
	}
	return drawQuantiles(r, readSortedSample("x"), readSortedSample("y"))
}
