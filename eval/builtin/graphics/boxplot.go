package graphics

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/value"
)

var boxBuiltins = []eval.Builtin{
	{
		Name: "boxplot",
		Params: `x, ..., range = 1.5, width = NULL, varwidth = FALSE, notch = FALSE, outline = TRUE, names, ` +
			`plot = TRUE, border = par("fg"), col = "lightgray", log = "", pars = list(boxwex = 0.8, ` +
			`staplewex = 0.5, outwex = 0.5), ann = !add, horizontal = FALSE, add = FALSE, at = NULL`,
		Inert: "pars", ExportsDefault: true, Generic: eval.S3,
		Fn:      wrapOptionalDrawing(func(r *chart.Request) value.Value { return r.DrawBoxes(readGroups(r)) }),
		Help:    "Draws a box plot of each vector, list element or matrix column, and returns their statistics.",
		Example: "boxplot(list(a = c(1, 3, 4, 7), b = c(2, 9, 5, 8)))",
	},
	{
		Name: "boxplot.stats", Package: "grDevices", Params: "x, coef = 1.5, do.conf = TRUE, do.out = TRUE",
		Exported: true, Fn: chart.WrapComputation(func(r *chart.Request) value.Value {
			b := r.ComputeBox(r.Floats("x"), "coef")
			var notch, outliers value.Value = value.Null, value.Make[float64](0)
			if r.Bool("do.conf") {
				notch = value.Of(b.Notch[:])
			}
			if r.Bool("do.out") {
				outliers = value.Select(r.Vector("x"), b.Outliers)
			}
			return value.NewList(value.Named("stats", value.Of(b.FiveNumbers[:])),
				value.Named("n", value.Int(b.SampleSize)), value.Named("conf", notch), value.Named("out", outliers))
		}),
		Help:    "Returns the whiskers, hinges and median of a box plot, with its notch and outliers.",
		Example: "boxplot.stats(c(1, 2, 3, 4, 50))",
	},
}

// readGroups returns the groups in x, which may be a list, a matrix or a vector, followed by the unnamed
// arguments.
func readGroups(r *chart.Request) []value.Arg {
	return append(chart.SplitColumns(r.Arg("x")), value.Map(r.UnnamedArgs, func(arg value.Arg) value.Arg {
		return value.Arg{Value: value.Force(arg.Value)}
	})...)
}

// readFormulaGroups returns the response of the argument formula, split by the variables on its right side.
func readFormulaGroups(r *chart.Request) []value.Arg {
	columns := r.EvaluateFormula(r.Arg("formula"))
	if len(columns) < 2 {
		return columns
	}
	labels := []string{
		strings.Join(value.Map(columns[1:], func(column value.Arg) string { return column.Name }), " : "),
		columns[0].Name,
	}
	if r.Flag("horizontal", false) {
		slices.Reverse(labels)
	}
	r.SetDefault("xlab", value.Str(labels[0]))
	r.SetDefault("ylab", value.Str(labels[1]))
	splitArgs := value.PositionalArgs(columns[0].Value, value.NewList(columns[1:]...))
	for _, name := range []string{"drop", "sep", "lex.order"} {
		if r.HasOption(name) {
			splitArgs = append(splitArgs, value.Named(name, r.ChartOption(name)))
		}
	}
	return value.Fields(r.InvokeWith("split", splitArgs...))
}
