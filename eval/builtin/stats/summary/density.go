package summary

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/value"
	"chordal/stats/describe"
	"chordal/stats/exact"
	"chordal/stats/special"
)

var densityBuiltins = []eval.Builtin{
	{
		Name: "density", Generic: eval.S3, Fn: estimateDensity,
		Params: `x, bw = "nrd0", adjust = 1, kernel = c("gaussian", "epanechnikov", "rectangular", "triangular", ` +
			`"biweight", "cosine", "optcosine"), weights = NULL, window = kernel, width, give.Rkern = FALSE, ` +
			`subdensity = FALSE, warnWbw = var(weights) > 0, n = 512, from, to, cut = 3, ext = 4, ` +
			`old.coords = FALSE, na.rm = FALSE, ...`,
		Inert: "subdensity warnWbw", Unsupported: "width give.Rkern ext old.coords ...", ExportsDefault: true,
		Help: `Estimates the density of a sample by smoothing. The bandwidth is a number, ` +
			`or the rule "nrd0" or "nrd".`,
		Example: `density(c(1, 2, 4, 8))`,
	},
	{
		Name: "print.density", Params: "x, digits = NULL, ...", Fn: func(c *eval.Call) value.Value {
			x := c.List("x")
			if value.Field(x, "bw").Len() != 1 || value.Field(x, "n").Len() != 1 ||
				value.Field(x, "data.name").Len() != 1 {
				panic(c.NewArgumentError("x", "a result of density"))
			}
			bandwidthDigits, options := 4, c.Dots()
			if c.HasNonNull("digits") {
				bandwidthDigits = min(c.Count("digits"), 22)
				options = append(options, value.Named("digits", c.Arg("digits")))
			}
			c.Printf("\nCall:\n\t%s\n\nData: %s (%s obs.);\tBandwidth 'bw' = %.*g\n\n",
				value.Deparse(value.Field(x, "call")),
				value.AsStrings(value.Field(x, "data.name"))[0], value.AsStrings(value.Field(x, "n"))[0],
				bandwidthDigits, value.AsDoubles(value.Field(x, "bw"))[0])
			c.InvokeOn(
				"print", c.Invoke(
					"summary", value.NewFrame(value.Named("x", value.Field(x, "x")),
						value.Named("y", value.Field(x, "y")))), options...)
			return c.Invisible(x)
		},
		Help: "Prints a summary of a density estimate.", Example: `density(faithful$waiting)`,
	},
	{
		Name:   "plot.density",
		Params: `x, main = NULL, xlab = NULL, ylab = "Density", type = "l", zero.line = TRUE, ...`,
		Inert:  "zero.line", Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			x := r.Arg("x")
			r.SetDefault("main", value.Str(value.Deparse(value.Field(x, "call"))))
			r.SetDefault("type", value.Str("l"))
			r.SetDefault(
				"xlab", value.Str(fmt.Sprintf("N = %s   Bandwidth = %s", formatField(x, "n"), formatField(x, "bw"))))
			r.SetDefault("ylab", value.Str("Density"))
			return r.PlotPair(r.ReadVariable("x"), value.Arg{Value: value.Null})
		}),
		Help: "Draws a density estimate.", Example: "plot(density(c(1, 2, 2, 3, 5, 8, 9)))",
	},
}

// selectBandwidth returns the argument bw, or the result for x of the rule that it names: Silverman's or
// Scott's.
func selectBandwidth(c *eval.Call, x []float64) float64 {
	if value.IsNumeric(c.Arg("bw")) {
		return c.Float("bw")
	}
	if len(x) < 2 {
		panic(value.Errorf("need at least 2 points to select a bandwidth automatically"))
	}
	scale := c.RunInterruptible(len(x)*eval.SortStepsPerElement, func() float64 { return describe.BandwidthScale(x) })
	if c.OneOf("bw", "nrd0", "nrd") == "nrd" {
		return 1.06 * scale
	}
	return 0.9 * scale
}

// readWeightedSample returns x and its weights, rescaled to preserve their sum if NAs are removed.
func readWeightedSample(c *eval.Call) (x, weights []float64) {
	x, weights, total := c.Floats("x"), c.Floats("weights"), 1.0
	switch {
	case !c.HasNonNull("weights"):
		weights = slices.Repeat([]float64{1}, len(x))
	case len(weights) != len(x) || slices.ContainsFunc(weights, func(w float64) bool { return !(w >= 0) }):
		panic(c.NewArgumentError("weights", "as long as 'x', and not negative"))
	default:
		total = exact.Sum(weights)
	}
	if c.Bool("na.rm") {
		weights, x = describe.SelectCompletePairs(weights, x)
	}
	if len(x) == 0 || !special.AllFinite(x) {
		panic(value.Errorf("'x' is empty, or contains missing or infinite values"))
	}
	scale := total / cmp.Or(exact.Sum(weights), 1)
	return x, value.Map(weights, func(w float64) float64 { return w * scale })
}

func estimateDensity(c *eval.Call) value.Value {
	x, weights := readWeightedSample(c)
	bandwidth, kernel := c.Float("adjust")*selectBandwidth(c, x), c.Choice("kernel")
	if c.Has("window") && !c.Has("kernel") {
		kernel = c.OneOf("window", value.AsStrings(c.Arg("kernel"))...)
	}
	from, to, n := slices.Min(x)-c.Float("cut")*bandwidth, slices.Max(x)+c.Float("cut")*bandwidth, c.Count("n")
	if c.Has("from") {
		from = c.Float("from")
	}
	if c.Has("to") {
		to = c.Float("to")
	}
	if !(bandwidth > 0 && from <= to) || math.IsInf(to-from+bandwidth, 0) || n < 2 || n > 1<<16 {
		panic(value.Errorf("'bw' must be positive, 'from' and 'to' finite and in order, and 'n' from 2 to 65536"))
	}
	positions := value.Map(value.Range(n), func(i int) float64 { return from + float64(i)*(to-from)/float64(n-1) })
	call := c.MatchedCall()
	call.Fn = value.Sym("density.default")
	densities := c.RunInterruptible(n*n+len(x), func() []float64 {
		return describe.KernelDensity(x, weights, positions, kernel, bandwidth)
	})
	return value.WithClass(value.NewList(
		value.Named("x", value.Of(positions)), value.Named("y", value.Of(densities)),
		value.Named("bw", value.Num(bandwidth)), value.Named("n", value.Int(len(x))),
		value.Named("old.coords", value.Lgl(false)),
		value.Named("call", call), value.Named("data.name", value.Str(c.DeparseArg("x"))),
		value.Named("has.na", value.Lgl(false)),
	), "density")
}

func formatField(list value.Value, name string) string {
	v := value.Field(list, name)
	if v.Type() == value.DoubleType && v.Len() == 1 {
		return fmt.Sprintf("%.4g", value.AsDoubles(v)[0])
	}
	return chart.RecycleAt(chart.FormatLabels(value.Field(list, name)), 0)
}
