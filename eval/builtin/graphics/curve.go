package graphics

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/formula"
	"chordal/eval/value"
)

var curveBuiltins = []eval.Builtin{
	{
		Name: "curve",
		Params: `expr, from = NULL, to = NULL, n = 101, add = FALSE, type = "l", xname = "x", xlab = xname, ` +
			`ylab = NULL, log = NULL, xlim = NULL, ...`, Lazy: true, Fn: chart.WrapDrawing(drawCurve),
		Help:    "Draws a function, or an expression in x, between two limits.",
		Example: "curve(dchisq(x, df = 3), 0, 12)",
	},
	{
		Name: "plot.function", Params: `x, y = 0, to = 1, from = y, xlim = NULL, ylab = NULL, ..., n = 101, type = "l"`,
		Exported: true, Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			r.Alias("y", "from")
			return drawFunction(r, r.DeparseArg("x"), "x", func(xs value.Value) value.Value {
				return r.Apply(r.Arg("x"), value.Arg{Value: xs})
			})
		}),
		Help: "Draws a function between two limits.", Example: `plot(dnorm, -3, 3)`,
	},
}

func drawCurve(r *chart.Request) value.Value {
	expr, name := r.Expr("expr"), r.String("xname")
	if _, isName := expr.(*value.Symbol); isName && !value.IsSymbol(expr, name) {
		expr = &value.Call{Fn: expr, Args: value.PositionalArgs(value.Sym(name))}
	}
	if !slices.Contains(formula.VariableNames(expr), name) {
		panic(value.Errorf("'expr' must be a function, or a call or an expression containing '%s'", name))
	}
	return drawFunction(r, value.Deparse(expr), name, func(xs value.Value) value.Value {
		return r.Eval(expr, value.EnvOf(value.NewList(value.Named(name, xs)), r.ExprEnv("expr")))
	})
}

func drawFunction(r *chart.Request, label, name string, f func(xs value.Value) value.Value) value.Value {
	limits, isLog := r.Numbers("xlim", 0, 1), r.IsLog("x")
	if r.Flag("add", false) {
		const padding = 0.04 / 1.08
		x := r.Panel().X
		limits, isLog = r.Numbers("xlim", x.FromFraction(padding), x.FromFraction(1-padding)), x.Log
	}
	from, to := r.FiniteNumber("from", limits[0]), r.FiniteNumber("to", limits[len(limits)-1])
	xs := chart.Linspace(from, to, r.Count("n"))
	if isLog {
		xs = value.Map(chart.Linspace(math.Log(from), math.Log(to), len(xs)), math.Exp)
	}
	ys := f(value.Of(xs))
	if ys.Len() != len(xs) {
		panic(value.Errorf("the function gave %d values for %d points; it must be vectorized", ys.Len(), len(xs)))
	}
	s := chart.Series{Xs: xs, Ys: chart.AsNumbers("expr", ys)}
	r.OpenWindow(s.Xs, s.Ys)
	r.DrawSeries(s, "l")
	r.AddAxesAndTitles(name, label)
	return value.NewList(value.Named("x", value.Of(xs)), value.Named("y", ys))
}
