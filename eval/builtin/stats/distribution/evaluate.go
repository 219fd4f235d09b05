package distribution

import (
	"cmp"
	"context"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/value"
	"chordal/graphs/base/parallel"
	"chordal/stats/dist"
)

// buildDistributionBuiltins returns the d, p, q and r function of every family.
func buildDistributionBuiltins() []eval.Builtin {
	const tailParams = ", lower.tail = TRUE, log.p = FALSE"
	builtins := make([]eval.Builtin, 0, 4*len(families))
	for i := range families {
		f := &families[i]
		addBuiltin := func(prefix, params, help, exampleArgument string, fn func(*eval.Call) value.Value) {
			builtins = append(builtins, eval.Builtin{
				Name: prefix + f.suffix, Params: params, Fn: fn, Borrows: true,
				Help:    help + " the " + f.title + " distribution.",
				Example: prefix + f.suffix + "(" + exampleArgument + ", " + f.example + ")",
			})
		}
		addBuiltin("d", "x, "+f.params+", log = FALSE", "Gives the density or probability mass of", "1",
			f.computeDensity)
		addBuiltin("p", "q, "+f.params+tailParams, "Gives the probability up to q, or beyond it, in", "1",
			f.computeProbability)
		addBuiltin("q", "p, "+f.params+tailParams, "Gives the quantiles of", "0.95", f.computeQuantile)
		addBuiltin("r", cmp.Or(f.countParam, "n")+", "+f.params, "Draws from", "5", f.drawSample)
		if f.drawStandard != nil {
			builtins[len(builtins)-1].Shortcut = f.drawOne
		}
	}
	return builtins
}

// selectParameterization returns the parameterization that the arguments of c select.
func (f *family) selectParameterization(c *eval.Call) *parameterization {
	alternativeForm, defaultForm := &f.parameterizations[0], &f.parameterizations[len(f.parameterizations)-1]
	if alternativeForm == defaultForm || !c.Has(alternativeForm.selectorParam) {
		return defaultForm
	}
	for _, name := range defaultForm.names {
		if c.Has(name) && !slices.Contains(alternativeForm.names, name) {
			panic(value.Errorf("specify '%s' or '%s' but not both", name, alternativeForm.selectorParam))
		}
	}
	return alternativeForm
}

// parameterVectors holds the vector of each distribution parameter in a call.
type parameterVectors struct {
	values               [len(parameters{})][]float64
	count                int
	minLength, maxLength int
}

// readNumbers returns the numeric argument name. It rejects NULL, which a misspelled list component evaluates
// to.
func readNumbers(c *eval.Call, name string) []float64 {
	arg := c.Arg(name)
	if numbers, ok := arg.(*value.Double); ok {
		return numbers.V
	}
	if arg == value.Null {
		panic(c.NewArgumentError(name, "numeric"))
	}
	return c.Floats(name)
}

func (vectors *parameterVectors) readVectors(c *eval.Call, names []string) {
	vectors.count, vectors.minLength = len(names), math.MaxInt
	for j, name := range names {
		vectors.values[j] = readNumbers(c, name)
		vectors.minLength = min(vectors.minLength, len(vectors.values[j]))
		vectors.maxLength = max(vectors.maxLength, len(vectors.values[j]))
	}
}

// hasLargeNoncentrality reports whether an ncp is so large that summing the series for one value can take
// seconds.
func (vectors *parameterVectors) hasLargeNoncentrality(form *parameterization) bool {
	j := slices.Index(form.names, "ncp")
	return j >= 0 && slices.ContainsFunc(vectors.values[j], func(ncp float64) bool { return math.Abs(ncp) > 1000 })
}

func (vectors *parameterVectors) selectParameters(i int) (p parameters) {
	for j, column := range vectors.values[:vectors.count] {
		p[j] = recycleAt(column, i)
	}
	return p
}

func recycleAt(x []float64, i int) float64 {
	switch {
	case i < len(x):
		return x[i]
	case len(x) == 1:
		return x[0]
	}
	return x[i%len(x)]
}

// evaluate applies function to the distribution and the argument firstParam. Like arithmetic, it recycles the
// arguments and copies the attributes of the longest.
func (f *family) evaluate(
	c *eval.Call, firstParam string, function func(dist.Distribution, float64) float64,
) value.Value {
	const chunkSize = 4096
	var vectors parameterVectors
	form, xs := f.selectParameterization(c), readNumbers(c, firstParam)
	vectors.readVectors(c, form.names)
	if min(vectors.minLength, len(xs)) == 0 {
		return value.Make[float64](0)
	}
	result := value.Make[float64](max(vectors.maxLength, len(xs)))
	n, ctx := result.Len(), c.Context()
	if n <= chunkSize && !vectors.hasLargeNoncentrality(form) {
		vectors.fillResults(ctx, result.V, 0, xs, form, function)
	} else {
		vectorsCopy := vectors
		value.Check(c.RunInterruptible(math.MaxInt, func() error {
			return parallel.For(ctx, (n+chunkSize-1)/chunkSize, func(_, task int) {
				vectorsCopy.fillResults(ctx, result.V[:min(n, (task+1)*chunkSize)], task*chunkSize, xs, form, function)
			})
		}))
	}
	c.CheckInterrupt()
	for i, y := range result.V {
		if math.IsNaN(y) && !math.IsNaN(findFirstNaN(recycleAt(xs, i), vectors.selectParameters(i))) {
			c.Warnf("NaNs produced")
			break
		}
	}
	attributeSource := c.Arg(firstParam)
	for j := 0; attributeSource.Len() < result.Len(); j++ {
		attributeSource = c.Arg(form.names[j])
	}
	if value.IsPlain(attributeSource) {
		return result
	}
	return value.WithAttrsOf(result, attributeSource)
}

// fillResults computes results[from:]. It returns early if ctx is cancelled, because a noncentral quantile
// can take milliseconds.
func (vectors *parameterVectors) fillResults(
	ctx context.Context, results []float64, from int, xs []float64, form *parameterization,
	function func(dist.Distribution, float64) float64,
) {
	var distribution dist.Distribution
	var p parameters
	for i := from; i < len(results) && (i%8 < 7 || ctx.Err() == nil); i++ {
		if distribution == nil || vectors.maxLength > 1 {
			p = vectors.selectParameters(i)
			distribution = form.newDistribution(p)
		}
		x := recycleAt(xs, i)
		results[i] = findFirstNaN(x, p)
		if results[i] == 0 {
			results[i] = function(distribution, x)
		}
	}
}

// findFirstNaN returns the first NA or NaN among x and p, or else 0.
func findFirstNaN(x float64, p parameters) float64 {
	for _, v := range [...]float64{x, p[0], p[1], p[2]} {
		if math.IsNaN(v) {
			return v
		}
	}
	return 0
}

func (f *family) computeDensity(c *eval.Call) value.Value {
	density := dist.Distribution.Density
	if c.Bool("log") {
		density = dist.Distribution.LogDensity
	}
	if !f.isDiscrete {
		return f.evaluate(c, "x", density)
	}
	xs := c.Floats("x")
	i := slices.IndexFunc(xs, func(x float64) bool { return math.Abs(roundNearInteger(x)-math.Round(x)) > 0 })
	if i >= 0 {
		c.Warnf("non-integer x = %f", xs[i])
	}
	return f.evaluate(c, "x", func(distribution dist.Distribution, x float64) float64 {
		return density(distribution, roundNearInteger(x))
	})
}

func (f *family) computeProbability(c *eval.Call) value.Value {
	tail := dist.NewTail(c.Bool("lower.tail"), c.Bool("log.p"))
	return f.evaluate(c, "q", func(distribution dist.Distribution, q float64) float64 {
		return distribution.Prob(q, tail)
	})
}

func (f *family) computeQuantile(c *eval.Call) value.Value {
	tail := dist.NewTail(c.Bool("lower.tail"), c.Bool("log.p"))
	return f.evaluate(c, "p", func(distribution dist.Distribution, p float64) float64 {
		return distribution.Quantile(p, tail)
	})
}

// readDrawCount returns the number of draws in the argument name: its value, or its length if that is not 1.
func readDrawCount(c *eval.Call, name string) int {
	arg := c.Arg(name)
	if v, ok := arg.(value.Vector); ok && v.Len() != 1 && v != value.Null {
		return v.Len()
	}
	return c.Count(name)
}

// drawOne is the fast path for runif(1) and rnorm(1).
func (f *family) drawOne(in *eval.Interp, _ string, n, second value.Slot) value.Slot {
	if !n.IsUnboxed() || n.Num != 1 || second.Tag != value.Unbound {
		return value.Slot{}
	}
	return value.Slot{Num: f.drawStandard(args.Generator(in)), Tag: value.UnboxedDouble}
}

func (f *family) drawSample(c *eval.Call) value.Value {
	var vectors parameterVectors
	n, form := readDrawCount(c, cmp.Or(f.countParam, "n")), f.selectParameterization(c)
	vectors.readVectors(c, form.names)
	g, result := args.Generator(c.Interp), value.Num(0)
	if n != 1 {
		result = value.Make[float64](n)
	}
	var p parameters
	for i := range result.V {
		c.CheckInterrupt()
		if vectors.minLength == 0 {
			result.V[i] = value.NA()
			continue
		}
		if i == 0 || vectors.maxLength > 1 {
			p = vectors.selectParameters(i)
		}
		result.V[i] = form.draw(g, p)
	}
	if form.completeRatio != nil && vectors.minLength > 0 {
		for i, numerator := range result.V {
			c.CheckInterrupt()
			result.V[i] = form.completeRatio(g, vectors.selectParameters(i), numerator)
		}
	}
	hasNaN, fitsIntegers := false, f.isDiscrete
	for _, x := range result.V {
		hasNaN, fitsIntegers = hasNaN || math.IsNaN(x), fitsIntegers && !(x > math.MaxInt32)
	}
	if hasNaN {
		c.Warnf("NAs produced")
	}
	if fitsIntegers && form.selectorParam != "mu" { // R returns doubles for that parameterization
		return value.Of(value.AsInt32s(result))
	}
	return result
}
