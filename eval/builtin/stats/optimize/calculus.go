package optimize

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/calculus"
	"chordal/stats/linalg"
)

const intervalParams = "f, interval, ..., lower = min(interval), upper = max(interval), "

const defaultTolerance = "0.0001220703125" // .Machine$double.eps^0.25

var calculusBuiltins = []eval.Builtin{
	{
		Name: "optimize", Aliases: []string{"optimise"},
		Params: intervalParams + "maximum = FALSE, tol = " + defaultTolerance, Fn: findOptimum,
		Help:    "Finds a minimum, or a maximum, of a function of one number in an interval.",
		Example: `optimize(function(x) (x - 1)^2, c(0, 3))`,
	},
	{
		Name: "uniroot", Inert: "trace", Fn: findRoot,
		Params: intervalParams +
			`f.lower = f(lower, ...), f.upper = f(upper, ...), extendInt = c("no", "yes", "downX", "upX"), ` +
			"check.conv = FALSE, tol = " + defaultTolerance + ", maxiter = 1000, trace = 0",
		Help:    "Finds where a function changes sign in an interval.",
		Example: `uniroot(function(x) x^2 - 2, c(0, 2))$root`,
	},
	{
		Name: "integrate",
		Params: "f, lower, upper, ..., subdivisions = 100L, rel.tol = " + defaultTolerance + ", abs.tol = rel.tol, " +
			"stop.on.error = TRUE, keep.xy = FALSE, aux = NULL",
		Inert:   "keep.xy aux",
		Fn:      computeIntegral,
		Help:    "Integrates a vectorized function over a finite or infinite range.",
		Example: `integrate(dnorm, -Inf, Inf)`,
	},
	{
		Name: "print.integrate", Params: "x, digits = getOption(\"digits\"), ...", Inert: "...",
		Fn: func(c *eval.Call) value.Value {
			x := c.List("x")
			formatField := func(name string, digits int) string {
				return value.AsStrings(c.InvokeWith("format", value.Arg{Value: value.Field(x, name)},
					value.Named("digits", value.Int(digits))))[0]
			}
			if formatField("message", 1) == "OK" {
				c.Printf("%s with absolute error < %s\n", formatField("value", c.Int("digits")),
					formatField("abs.error", 2))
			} else {
				c.Printf("failed with message ‘%s’\n", formatField("message", 1))
			}
			return c.Invisible(x)
		},
		Help: "Prints an integral and the bound on its error.", Example: `integrate(dnorm, 0, 1.96)`,
	},
}

// readUnivariateProblem returns the argument f as a function of one number, and the endpoints of its interval.
func readUnivariateProblem(c *eval.Call) (f func(float64) float64, lower, upper float64) {
	vectorFunction, lower, upper := wrapUserFunction(c, "f", nil), c.Float("lower"), c.Float("upper")
	if !(lower < upper) || math.IsInf(upper-lower, 0) || !(c.Float("tol") > 0) {
		panic(value.Errorf("'lower' must be less than 'upper', both finite, and 'tol' positive"))
	}
	return func(x float64) float64 { return requireLength(1, "f", vectorFunction([]float64{x}))[0] }, lower, upper
}

func clampToFinite(c *eval.Call, y float64) float64 {
	if math.IsNaN(y) {
		c.Warnf("NA/NaN replaced by maximum positive value")
		return math.MaxFloat64
	}
	return max(-math.MaxFloat64, min(y, math.MaxFloat64))
}

func findOptimum(c *eval.Call) value.Value {
	f, lower, upper := readUnivariateProblem(c)
	sign, name := 1.0, "minimum"
	if c.Bool("maximum") {
		sign, name = -1, "maximum"
	}
	x := calculus.MinimizeOnInterval(func(x float64) float64 { return clampToFinite(c, sign*f(x)) }, lower, upper,
		c.Float("tol"))
	return value.NewList(value.Named(name, value.Num(x)), value.Named("objective", value.Num(f(x))))
}

func findRoot(c *eval.Call) value.Value {
	if c.Has("interval") && c.Arg("interval").Len() != 2 {
		panic(c.NewArgumentError("interval", "two numbers"))
	}
	f, lower, upper := readUnivariateProblem(c)
	evaluateEndpoint := func(name string, x float64) float64 {
		if c.Has(name) {
			return c.Float(name)
		}
		return f(x)
	}
	bracket := calculus.Bracket{
		Lower: lower, Upper: upper, LowerValue: evaluateEndpoint("f.lower", lower),
		UpperValue: evaluateEndpoint("f.upper", upper),
	}
	maxIterations := c.Count("maxiter")
	expansionCount, initialIterations := 0, value.Scalar(value.NAInt)
	extensionMode := c.Choice("extendInt")
	if extensionMode != "no" && bracket.LowerValue*bracket.UpperValue > 0 {
		expansionCount = bracket.Expand(f, map[string]float64{"upX": 1, "downX": -1}[extensionMode], maxIterations)
		initialIterations = value.Int(expansionCount)
	}
	if !(min(bracket.LowerValue, bracket.UpperValue) <= 0 && max(bracket.LowerValue, bracket.UpperValue) >= 0) {
		panic(value.Errorf("f() values at end points not of opposite sign"))
	}
	evaluateFinite := func(x float64) float64 { return clampToFinite(c, f(x)) }
	root := calculus.FindRoot(evaluateFinite, bracket.Lower, bracket.Upper, clampToFinite(c, bracket.LowerValue),
		clampToFinite(c, bracket.UpperValue), c.Float("tol"), maxIterations)
	if !root.Converged && c.Bool("check.conv") {
		panic(value.Errorf("_NOT_ converged in %d iterations", maxIterations))
	}
	if !root.Converged {
		c.Warnf("_NOT_ converged in %d iterations", maxIterations)
	}
	return value.NewList(
		value.Named("root", value.Num(root.X)), value.Named("f.root", value.Num(f(root.X))),
		value.Named("iter", value.Int(expansionCount+root.Iterations)),
		value.Named("init.it", initialIterations), value.Named("estim.prec", value.Num(root.Precision)),
	)
}

func computeIntegral(c *eval.Call) value.Value {
	f, limits := wrapUserFunction(c, "f", nil), []float64{c.Float("lower"), c.Float("upper")}
	if slices.ContainsFunc(limits, math.IsNaN) {
		panic(value.Errorf("a limit is NA or NaN"))
	}
	integral, err := calculus.Integrand(func(x []float64) []float64 {
		y := f(x)
		if len(y) != len(x) {
			panic(value.Errorf("evaluation of function gives a result of incorrect length"))
		}
		if !linalg.Column(y).IsFinite() {
			panic(value.Errorf("non-finite function value"))
		}
		return y
	}).Integrate(limits[0], limits[1], c.Float("rel.tol"), c.Float("abs.tol"), c.Count("subdivisions"))
	message := "OK"
	if err != nil {
		message = err.Error()
		if c.Bool("stop.on.error") {
			value.Check(err)
		}
	}
	return value.WithClass(value.NewList(
		value.Named("value", value.Num(integral.Value)), value.Named("abs.error", value.Num(integral.Error)),
		value.Named("subdivisions", value.Int(integral.Subintervals)), value.Named("message", value.Str(message)),
		value.Named("call", c.MatchedCall()),
	), "integrate")
}
