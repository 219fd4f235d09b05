package optimize

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/calculus"
	"chordal/stats/linalg"
)

var optimBuiltins = []eval.Builtin{
	{
		Name: "optim", Fn: runOptim,
		Params: `par, fn, gr = NULL, ..., method = c("Nelder-Mead", "BFGS", "L-BFGS-B", "Brent"), lower = -Inf, ` +
			`upper = Inf, control = list(), hessian = FALSE`,
		Help: "Minimizes fn from the starting values par. Bounds need the method \"L-BFGS-B\" or \"Brent\".\n\n" +
			"control may set fnscale (-1 maximizes), parscale, ndeps, maxit, abstol, reltol and factr.",
		Example: `optim(c(0, 0), function(p) sum((p - 1:2)^2), method = "BFGS")$par`,
	},
	{
		Name: "nlm", Fn: runNlm,
		Params: "f, p, ..., hessian = FALSE, typsize = rep(1, length(p)), fscale = 1, print.level = 0, ndigit = 12, " +
			"gradtol = 1e-06, " +
			"stepmax = max(1000 * sqrt(sum((p/typsize)^2)), 1000), steptol = 1e-06, iterlim = 100, " +
			"check.analyticals = TRUE",
		Inert: "print.level check.analyticals", Unsupported: "typsize fscale ndigit gradtol stepmax steptol",
		Help:    "Minimizes f from the starting values p, by a quasi-Newton method.",
		Example: `nlm(function(p) sum((p - 1:2)^2), c(0, 0))$estimate`,
	},
}

// wrapUserFunction wraps the R function in the argument name, which is called with a vector that has names,
// followed by the arguments in `...`.
func wrapUserFunction(c *eval.Call, name string, names []string) func(x []float64) []float64 {
	fn, dots := c.Func(name), c.LazyDots()
	return func(x []float64) []float64 {
		c.CheckInterrupt()
		result := c.Apply(fn, append(value.PositionalArgs(value.WithNames(value.Of(slices.Clone(x)), names)),
			dots...)...)
		if !value.IsNumeric(result) {
			panic(value.Errorf("'%s' must return numbers, not %s", name, eval.Describe(result)))
		}
		return value.AsDoubles(result)
	}
}

func requireLength(n int, name string, result []float64) []float64 {
	if len(result) != n {
		panic(value.Errorf("'%s' returned a result of length %d, not %d", name, len(result), n))
	}
	return result
}

func recycleNumbers(n int, x []float64, name string) []float64 {
	if len(x) == 0 || slices.ContainsFunc(x, math.IsNaN) {
		panic(value.Errorf("'%s' must contain numbers, without NA", name))
	}
	return value.AsDoubles(value.Of(x).Recycle(n))
}

// A controlList is the argument control of optim.
type controlList struct{ *value.List }

func readControlList(c *eval.Call) controlList {
	control := value.NewList(value.Fields(c.Vector("control"))...)
	supportedNames := []string{
		"fnscale", "parscale", "ndeps", "maxit", "abstol", "reltol", "factr", "trace", "REPORT", "warn.1d.NelderMead",
	}
	for _, name := range value.NamesOrBlank(control) {
		if !slices.Contains(supportedNames, name) {
			panic(value.Errorf("'control' cannot set '%s'%s", name, value.SuggestName(name, supportedNames)))
		}
	}
	return controlList{control}
}

// readNumbers returns the setting name, or else defaultValue, recycled to length n.
func (s controlList) readNumbers(name string, n int, defaultValue float64) []float64 {
	setting := value.Field(s.List, name)
	if setting != value.Null {
		return recycleNumbers(n, value.AsDoubles(setting), name)
	}
	return slices.Repeat([]float64{defaultValue}, n)
}

func (s controlList) readNumber(name string, defaultValue float64) float64 {
	return s.readNumbers(name, 1, defaultValue)[0]
}

func runOptim(c *eval.Call) value.Value {
	n, names, method, control := len(c.Floats("par")), value.Names(c.Arg("par")), c.Choice("method"), readControlList(c)
	if n == 0 {
		panic(c.NewArgumentError("par", "one or more numbers"))
	}
	scaling := calculus.Scaling{
		Value: control.readNumber("fnscale", 1), Parameters: control.readNumbers("parscale", n, 1),
	}
	fn := wrapUserFunction(c, "fn", names)
	problem := calculus.Problem{
		F:     func(x []float64) float64 { return requireLength(1, "fn", fn(x))[0] },
		Lower: recycleNumbers(n, c.Floats("lower"), "lower"), Upper: recycleNumbers(n, c.Floats("upper"), "upper"),
		DifferenceSteps:   control.readNumbers("ndeps", n, 1e-3),
		AbsoluteTolerance: control.readNumber("abstol", math.Inf(-1)),
		RelativeTolerance: control.readNumber("reltol", 0x1p-26),
	}
	for i, lower := range problem.Lower {
		if !(lower <= problem.Upper[i] && scaling.Parameters[i] > 0) {
			panic(value.Errorf("'lower' must not exceed 'upper', and 'parscale' must be positive"))
		}
	}
	if c.HasNonNull("gr") {
		gr := wrapUserFunction(c, "gr", names)
		problem.Gradient = func(x []float64) []float64 { return requireLength(n, "gr", gr(x)) }
	}
	problem = scaling.ScaleProblem(problem)
	isBounded := !math.IsInf(slices.Max(problem.Lower), -1) || !math.IsInf(slices.Min(problem.Upper), 1)
	if isBounded && method != "Brent" && method != "L-BFGS-B" {
		c.Warnf("bounds can only be used with method L-BFGS-B (or Brent)")
		method = "L-BFGS-B"
	}
	minimum := runMinimizer(problem, scaling.ToScaled(c.Floats("par")), method, control)
	fields := append([]value.Arg{
		value.Named("par", value.WithShapeOf(value.Of(scaling.FromScaled(minimum.X)), c.Arg("par"))),
		value.Named("value", value.Num(minimum.Value*scaling.Value)),
	}, buildConvergenceFields(minimum, method)...)
	if c.Bool("hessian") {
		hessian := scaling.UnscaleHessian(problem.Hessian(minimum.X))
		fields = append(fields, value.Named("hessian", convert.FromMatrix(hessian, names, names)))
	}
	return value.NewList(fields...)
}

func buildConvergenceFields(minimum calculus.Minimum, method string) []value.Arg {
	counts, code, message := value.Ints(minimum.EvaluationCount, minimum.GradientCount), 1, value.Value(value.Null)
	for i, count := range counts.V {
		if count == 0 {
			counts.V[i] = value.NAInt
		}
	}
	if minimum.Converged {
		code = 0
		if method == "L-BFGS-B" {
			message = value.Str("CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH")
		}
	}
	return []value.Arg{
		value.Named("counts", value.WithNames(counts, []string{"function", "gradient"})),
		value.Named("convergence", value.Int(code)), value.Named("message", message),
	}
}

func runMinimizer(problem calculus.Problem, start []float64, method string, control controlList) calculus.Minimum {
	readMaxIterations := func(defaultValue float64) int {
		return int(min(control.readNumber("maxit", defaultValue), math.MaxInt32))
	}
	switch method {
	case "Nelder-Mead":
		problem.MaxIterations = readMaxIterations(500)
		return value.Must(problem.NelderMead(start))
	case "BFGS":
		problem.MaxIterations = readMaxIterations(100)
	case "L-BFGS-B":
		// Backtracking takes more and smaller steps than a full line search, so the iteration limit is higher
		// and the tolerance smaller.
		problem.MaxIterations, problem.RelativeTolerance = 10*readMaxIterations(100),
			control.readNumber("factr", 1e7)*linalg.Epsilon/1000
	default:
		if len(start) != 1 || !(problem.Lower[0] < problem.Upper[0]) ||
			math.IsInf(problem.Upper[0]-problem.Lower[0], 0) {
			panic(value.Errorf(`method = "Brent" needs one parameter, with finite 'lower' and 'upper'`))
		}
		x := []float64{calculus.MinimizeOnInterval(func(x float64) float64 { return problem.F([]float64{x}) },
			problem.Lower[0], problem.Upper[0], problem.RelativeTolerance)}
		return calculus.Minimum{X: x, Value: problem.F(x), Converged: true}
	}
	return value.Must(problem.QuasiNewton(start))
}

func runNlm(c *eval.Call) value.Value {
	start, f := recycleNumbers(len(c.Floats("p")), c.Floats("p"), "p"), wrapUserFunction(c, "f", nil)
	problem := calculus.Problem{
		F:               func(x []float64) float64 { return requireLength(1, "f", f(x))[0] },
		DifferenceSteps: calculus.ComputeDifferenceSteps(start, 1e-6),
		Lower:           slices.Repeat([]float64{math.Inf(-1)}, len(start)),
		Upper:           slices.Repeat([]float64{math.Inf(1)}, len(start)),
		MaxIterations:   10 * c.Count("iterlim"), AbsoluteTolerance: math.Inf(-1), RelativeTolerance: 1e-14,
	}
	minimum, code := value.Must(problem.QuasiNewton(start)), 4 // nlm's code for too many iterations
	if minimum.Converged {
		code = 1
	}
	fields := []value.Arg{
		value.Named("minimum", value.Num(minimum.Value)), value.Named("estimate", value.Of(minimum.X)),
		value.Named("gradient", value.Of(problem.EvaluateGradient(minimum.X))),
	}
	problem.DifferenceSteps = calculus.ComputeDifferenceSteps(minimum.X, 1e-4)
	if c.Bool("hessian") {
		fields = append(fields, value.Named("hessian", convert.FromMatrix(problem.Hessian(minimum.X), nil, nil)))
	}
	return value.NewList(
		append(fields, value.Named("code", value.Int(code)),
			value.Named("iterations", value.Int(minimum.GradientCount)))...)
}
