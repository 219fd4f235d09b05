package summary

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/smooth"
)

var interpolationBuiltins = []eval.Builtin{
	{
		Name: "approx",
		Params: `x, y = NULL, xout, method = c("linear", "constant"), n = 50, yleft, yright, rule = 1, f = 0, ` +
			`ties = mean, na.rm = TRUE`, EvaluationOrder: "y x",
		Fn:      interpolate,
		Help:    "Interpolates between points, along straight lines or in steps.",
		Example: `approx(1:3, c(2, 4, 8), xout = 2.5)`,
	},
	{
		Name: "approxfun",
		Params: `x, y = NULL, method = c("linear", "constant"), yleft, yright, rule = 1, f = 0, ties = mean, ` +
			`na.rm = TRUE`,
		Fn:      func(c *eval.Call) value.Value { return newInterpolationClosure(c, readInterpolant(c)) },
		Help:    "Makes the function that interpolates between points.",
		Example: `approxfun(1:3, c(2, 4, 8))(2.5)`,
	},
	{
		Name: "ecdf", Params: "x", Fn: newECDF,
		Help:    "Makes the function that gives the fraction of a sample at or below a number.",
		Example: `ecdf(c(1, 2, 2, 5))(2)`,
	},
	{
		Name: "knots", Params: "Fn, ...",
		Unsupported: "...", Fn: func(c *eval.Call) value.Value { return readKnots(c, "Fn") },
		Help:    "Gives the positions of the jumps of an ecdf.",
		Example: `knots(ecdf(c(1, 2, 2, 5)))`,
	},
	{
		Name: "quantile.ecdf", Params: "x, ...",
		Fn:      func(c *eval.Call) value.Value { return c.InvokeOn("quantile", reconstructSample(c), c.Dots()...) },
		Help:    "Gives the quantiles of the sample that an ecdf was made from.",
		Example: `quantile(ecdf(c(1, 2, 2, 5)), 0.9)`,
	},
	{
		Name: "summary.ecdf", Params: "object, ...", Fn: func(c *eval.Call) value.Value {
			steps := readKnots(c, "object")
			header := value.Str(fmt.Sprintf("Empirical CDF:\t  %d unique values with summary\n", steps.Len()))
			return value.WithClass(value.With(c.InvokeOn("summary", steps, c.Dots()...), "header", header),
				"summary.ecdf")
		},
		Help: "Summarizes the distinct values of an ecdf's sample.", Example: `summary(ecdf(c(1, 2, 2, 5)))`,
	},
	{
		Name: "print.summary.ecdf", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			c.Invoke("cat", c.Arg("x").Attr("header"))
			c.InvokeOn("print", value.WithClass(value.With(c.Arg("x"), "header", value.Null), "summaryDefault",
				"table"), c.Dots()...)
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints the summary of an ecdf.", Example: `print(summary(ecdf(c(1, 2, 2, 5))))`,
	},
	{Name: "print.ecdf", Params: `x, digits = getOption("digits") - 2L, ...`,
		Inert: "...", Fn: printECDF, Help: "Prints an ecdf.", Example: `ecdf(c(1, 2, 2, 5))`},
	{
		Name: "plot.ecdf", Aliases: []string{"lines.ecdf"},
		Params: `x, ..., ylab = "Fn(x)", verticals = FALSE, col.01line = "gray70", pch = 19`,
		Inert:  "verticals col.01line pch", Exported: true, Fn: chart.WrapDrawing(plotECDF),
		Help:    "Draws an empirical distribution function, or that of a numeric vector.",
		Example: "plot(ecdf(c(1, 2, 2, 5)))",
	},
	{
		Name: "lowess", Params: "x, y = NULL, f = 2/3, iter = 3, delta = NULL",
		Fn: chart.WrapComputation(func(r *chart.Request) value.Value {
			s := r.ComputeLowess(r.ReadSeries().RequireEqualLengths(), r.Float("f"), r.Count("iter"))
			return value.NewList(value.Named("x", value.Of(s.Xs)), value.Named("y", value.Of(s.Ys)))
		}),
		Help: "Returns a smooth curve through points, by robust local regression on a fraction f of them at a " +
			"time. Points with NA are omitted.",
		Example: "lowess(1:6, c(2, 4, 5, 4, 6, 9))",
	},
	{
		Name: ".approxfun", Params: "x, y, v, method, yleft, yright, f, na.rm = TRUE", Fn: evaluateSavedInterpolant,
		Help:    "Computes an ecdf, approxfun or stepfun that R has saved. Call it through that function.",
		Example: `.approxfun(1:3, c(2, 4, 8), 2.5, 1L, NA, NA, 0)`,
	},
}

// readCoordinates reads the points from x and y, or from a list, two columns or a series in x.
func readCoordinates(c *eval.Call) (xs, ys []float64) {
	x, y := c.Arg("x"), c.Arg("y")
	switch {
	case y != value.Null:
	case value.IsFrame(x) && x.Len() > 1, value.IsMatrix(x) && value.Dim(x)[1] > 1:
		columns := value.FlattenColumns(x)
		x, y = columns[0], columns[1]
	case x.Type() == value.ListType:
		x, y = value.Field(x, "x"), value.Field(x, "y")
		if x == value.Null || y == value.Null {
			panic(value.Errorf("'x' is a list, but does not have components 'x' and 'y'"))
		}
	default:
		x, y = value.Sequence(1, x.Len()), x
	}
	xs, ys = vectorargs.AsMathOperand(x), vectorargs.AsMathOperand(y)
	if len(xs) != len(ys) {
		panic(value.Errorf("'x' and 'y' lengths differ"))
	}
	return xs, ys
}

// readSortedPoints returns the points sorted by x, with tied values merged by the argument ties. If na.rm is
// TRUE, it omits the points that have an NA.
func readSortedPoints(c *eval.Call) (xs, ys []float64) {
	allX, allY := readCoordinates(c)
	keepTies := value.Identical(c.Arg("ties"), value.Str("ordered"))
	if keepTies && slices.IsSorted(allX) && !slices.ContainsFunc(allX, math.IsNaN) &&
		!slices.ContainsFunc(allY, math.IsNaN) {
		return allX, allY // fast path for each call of an ecdf
	}
	removesNA := c.Bool("na.rm")
	if !removesNA && slices.ContainsFunc(allX, math.IsNaN) {
		panic(value.Errorf("approx(x,y, .., na.rm=FALSE): NA values in x are not allowed"))
	}
	order := slices.DeleteFunc(computeSortOrder(c, allX), func(i int) bool {
		return math.IsNaN(allX[i]) || removesNA && math.IsNaN(allY[i])
	})
	for first, next := 0, 0; first < len(order); first = next {
		c.CheckInterrupt()
		for next++; next < len(order) && !keepTies && allX[order[next]] == allX[order[first]]; {
			next++
		}
		xs, ys = append(xs, allX[order[first]]), append(ys, allY[order[first]])
		if next > first+1 {
			mergedValue := c.Apply(c.Func("ties"), value.Arg{Value: value.Of(allY).Take(order[first:next])})
			if !value.IsNumeric(mergedValue) || mergedValue.Len() != 1 {
				panic(value.Errorf("'ties' must give one number, not %s", eval.Describe(mergedValue)))
			}
			ys[len(ys)-1] = value.AsDoubles(mergedValue)[0]
		}
	}
	if len(xs) < len(order) && !c.Has("ties") {
		c.Warnf("collapsing to unique 'x' values")
	}
	return xs, ys
}

func readInterpolant(c *eval.Call) *smooth.Interpolant {
	f := &smooth.Interpolant{IsStepFunction: c.Choice("method") == "constant", StepFraction: c.Float("f")}
	rules := c.Ints("rule")
	f.X, f.Y = readSortedPoints(c)
	if len(f.X) == 0 || !f.IsStepFunction && len(f.X) == 1 {
		panic(value.Errorf("need at least two non-NA values to interpolate"))
	}
	if len(rules) == 0 {
		panic(c.NewArgumentError("rule", "1 or 2"))
	}
	extrapolate := func(name string, rule int, boundaryValue float64) float64 {
		switch {
		case c.Has(name):
			return c.Float(name)
		case rule == 1:
			return value.NA()
		}
		return boundaryValue
	}
	f.Left = extrapolate("yleft", rules[0], f.Y[0])
	f.Right = extrapolate("yright", rules[len(rules)-1], f.Y[len(f.Y)-1])
	return f
}

func interpolate(c *eval.Call) value.Value {
	f := readInterpolant(c)
	var xout value.Value
	if c.Has("xout") {
		xout = c.Arg("xout")
	} else {
		xout = c.InvokeWith("seq", append(value.PositionalArgs(value.Num(f.X[0]), value.Num(f.X[len(f.X)-1])),
			value.Named("length.out", c.Arg("n")))...)
	}
	return value.NewList(value.Named("x", xout),
		value.Named("y", value.Of(value.Map(vectorargs.AsMathOperand(xout), f.Evaluate))))
}

// newInterpolationClosure returns the serializable closure function(v) approx(x, y, v, ...)$y. Its
// environment also holds extraVariables.
func newInterpolationClosure(c *eval.Call, f *smooth.Interpolant, extraVariables ...value.Arg) value.Value {
	args := append(value.PositionalArgs(value.Sym("x"), value.Sym("y"), value.Sym("v")),
		value.Named("yleft", value.Num(f.Left)), value.Named("yright", value.Num(f.Right)),
		value.Named("ties", value.Str("ordered")))
	if f.IsStepFunction {
		args = append(args, value.Named("method", value.Str("constant")), value.Named("f", value.Num(f.StepFraction)))
	}
	if slices.ContainsFunc(f.Y, math.IsNaN) {
		args = append(args, value.Named("na.rm", value.Lgl(false)))
	}
	return &value.Closure{
		Params: []value.Arg{value.Named("v", value.EmptyArg)},
		Body:   value.NewCall("$", value.PositionalArgs(value.NewCall("approx", args...), value.Sym("y"))...),
		Env: value.EnvOf(
			value.NewList(append(extraVariables, value.Named("x", value.Of(f.X)), value.Named("y", value.Of(f.Y)))...),
			c.DefiningEnv()),
	}
}

func newECDF(c *eval.Call) value.Value {
	sample := c.Floats("x")
	numbers := slices.DeleteFunc(indices.Pick(sample, computeSortOrder(c, sample)), math.IsNaN)
	if len(numbers) == 0 {
		panic(value.Errorf("'x' must have 1 or more non-missing values"))
	}
	fn := newInterpolationClosure(c, smooth.NewECDF(numbers), value.Named("nobs", value.Int(len(numbers))))
	return value.With(value.WithClass(fn, "ecdf", "stepfun", "function"), "call", value.Value(c.Site))
}

func readKnots(c *eval.Call, name string) value.Vector {
	fn, ok := c.Arg(name).(*value.Closure)
	if !ok || !value.Inherits(fn, "stepfun") {
		panic(c.NewArgumentError(name, "an ecdf"))
	}
	return value.AsVector(fn.Env.GetOr("x", value.Null))
}

// reconstructSample returns the sample of the ecdf x: each knot repeated in proportion to its step height.
func reconstructSample(c *eval.Call) value.Value {
	knots, env := readKnots(c, "x"), c.Arg("x").(*value.Closure).Env
	size, hasSize := env.Lookup("nobs")
	if !hasSize {
		panic(value.Errorf("'x' does not store its sample size; recreate it with ecdf"))
	}
	return c.Invoke(
		"rep", knots, c.Invoke("diff",
			c.Invoke("c", value.Num(0), c.Invoke("round", c.Invoke("*", size, env.GetOr("y", value.Null))))))
}

func printECDF(c *eval.Call) value.Value {
	knots, digits := value.AsDoubles(readKnots(c, "x")), c.Count("digits")
	texts := value.Map(knots, func(x float64) string { return fmt.Sprintf("%*.*g", digits+1, digits, x) })
	n := len(knots)
	if n > 5 {
		texts = slices.Concat(texts[:3], []string{" ..."}, texts[n-2:])
	}
	c.Printf("Empirical CDF \nCall: %s\n x[1:%d] = %s\n", value.Deparse(c.Arg("x").Attr("call")), n,
		strings.Join(texts, ", "))
	return c.Invisible(c.Arg("x"))
}

func plotECDF(r *chart.Request) value.Value {
	r.IgnoreArguments("do.points")
	r.SetDefault("add", value.Lgl(r.Name() == "lines.ecdf" || r.Flag("add", false)))
	ecdf := r.Arg("x")
	if value.IsFunction(ecdf) {
		r.SetDefault("main", value.Str(value.Deparse(ecdf.Attr("call"))))
	} else {
		ecdf = r.Invoke("ecdf", value.Of(r.Floats("x")))
		r.SetDefault("main", value.Str("ecdf("+r.DeparseArg("x")+")"))
	}
	knots := value.AsDoubles(r.Invoke("knots", ecdf))
	x := r.OpenWindow(knots, []float64{0, 1}).X
	xs := slices.Concat([]float64{min(x.FromFraction(0), knots[0])}, knots,
		[]float64{max(x.FromFraction(1), slices.Max(knots))})
	ys := chart.AsNumbers("x", r.Apply(ecdf, value.Arg{Value: value.Of(xs)}))
	r.DrawSeries(chart.Series{Xs: xs, Ys: ys}, "s")
	return r.AddAxesAndTitles("x", "Fn(x)")
}

// evaluateSavedInterpolant evaluates a function that R serialized. Its points are sorted, and include NA
// heights if na.rm was FALSE.
func evaluateSavedInterpolant(c *eval.Call) value.Value {
	const constantMethod = 2 // R's code for method = "constant"
	f := &smooth.Interpolant{
		X: c.Floats("x"), Y: c.Floats("y"), Left: c.Float("yleft"), Right: c.Float("yright"),
		IsStepFunction: c.Int("method") == constantMethod, StepFraction: c.Float("f"),
	}
	c.ValidateUnusedArguments("na.rm")
	if len(f.X) == 0 || len(f.X) != len(f.Y) || !slices.IsSorted(f.X) || math.IsNaN(f.X[0]) {
		panic(c.NewArgumentError("x", "sorted, and as long as 'y'"))
	}
	return value.Of(value.Map(c.Floats("v"), f.Evaluate))
}
