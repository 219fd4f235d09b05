package graphics

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/value"
)

var barBuiltins = []eval.Builtin{
	{
		Name: "barplot",
		Params: `height, width = 1, space = NULL, names.arg = NULL, legend.text = NULL, beside = FALSE, ` +
			`horiz = FALSE, density = NULL, angle = 45, col = NULL, border = par("fg"), main = NULL, sub = NULL, ` +
			`xlab = NULL, ylab = NULL, xlim = NULL, ylim = NULL, xpd = TRUE, log = "", axes = TRUE, ` +
			`axisnames = TRUE, cex.axis = par("cex.axis"), cex.names = par("cex.axis"), inside = TRUE, plot = TRUE, ` +
			`axis.lty = 0, offset = 0, add = FALSE, ann = !add && par("ann"), args.legend = NULL, ...`,
		Inert: "angle inside axis.lty", ExportsDefault: true,
		Generic: eval.S3, Fn: wrapOptionalDrawing(drawBarplot),
		Help: "Draws a bar for each value, and returns their midpoints. The rows of a matrix are stacked, or with " +
			"beside = TRUE grouped.",
		Example: "barplot(matrix(c(20, 30, 25, 15), 2, dimnames = list(c(\"no\", \"yes\"), c(\"a\", \"b\"))), " +
			"legend.text = TRUE)",
	},
}

func drawBarplot(r *chart.Request) value.Value { return r.DrawBars(r.Arg("height")) }

func drawFormulaBarplot(r *chart.Request) value.Value {
	columns := r.EvaluateFormula(r.Arg("formula"))
	if len(columns) < 2 || len(columns) > 3 {
		panic(value.Errorf("the formula must have the form y ~ a or y ~ a + b"))
	}
	r.SetDefault("xlab", value.Str(columns[len(columns)-1].Name))
	r.SetDefault("ylab", value.Str(columns[0].Name))
	return r.DrawBars(r.Invoke("tapply", columns[0].Value, value.NewList(columns[1:]...), value.Str("sum")))
}

// wrapOptionalDrawing returns a built-in that calls draw, and whose result is visible only if plot = FALSE.
func wrapOptionalDrawing(draw func(r *chart.Request) value.Value) func(*eval.Call) value.Value {
	return chart.WrapComputation(func(r *chart.Request) value.Value {
		result := draw(r)
		if r.Flag("plot", true) {
			return r.Invisible(result)
		}
		return result
	})
}
