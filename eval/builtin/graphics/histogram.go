package graphics

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/stats/describe"
)

var histogramBuiltins = []eval.Builtin{
	{
		Name: "hist",
		Params: `x, breaks = "Sturges", freq = NULL, probability = !freq, include.lowest = TRUE, right = TRUE, ` +
			`fuzz = 1e-07, density = NULL, angle = 45, col = "lightgray", border = NULL, ` +
			`main = paste("Histogram of", xname), xlim = range(breaks), ylim = NULL, xlab = xname, ylab, ` +
			`axes = TRUE, plot = TRUE, labels = FALSE, nclass = NULL, warn.unused = TRUE, ...`,
		Inert: "angle warn.unused", Unsupported: "fuzz", ExportsDefault: true, Generic: eval.S3,
		Fn:      wrapOptionalDrawing(computeHistogram),
		Help:    "Draws a histogram, and returns its breaks, counts, density and midpoints.",
		Example: "h <- hist(c(1, 2, 2, 3, 5, 8, 9))\nh$counts",
	},
	{
		Name: "plot.histogram",
		Params: `x, freq = equidist, density = NULL, angle = 45, col = "lightgray", border = NULL, lty = NULL, ` +
			`main = paste("Histogram of", paste(x$xname, collapse = "\n")), sub = NULL, xlab = x$xname, ylab, ` +
			`xlim = range(x$breaks), ylim = NULL, log = "", axes = TRUE, labels = FALSE, add = FALSE, ann = TRUE, ...`,
		Inert: "angle", Variants: []eval.Variant{
			{Name: "lines.histogram", Params: "x, ..."},
		}, Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			r.SetDefault("add", value.Lgl(r.Name() == "lines.histogram"))
			return drawHistogram(r, r.Arg("x"))
		}),
		Help: "Draws a result of hist.", Example: `plot(hist(faithful$waiting, plot = FALSE), col = "orange")`,
	},
	{
		Name: "nclass.Sturges", Package: "grDevices", Aliases: []string{"nclass.scott"}, Params: "x",
		Variants: []eval.Variant{{Name: "nclass.FD", Params: "x, digits = 5"}},
		Fn: func(c *eval.Call) value.Value {
			return value.Num(computeBinCount(c, strings.TrimPrefix(c.Name(), "nclass."), c.Floats("x")))
		},
		Help: "Returns the number of bins for a histogram by the rule of Sturges, of Scott, or of Freedman and " +
			"Diaconis.",
		Example: `nclass.Sturges(faithful$waiting)`,
	},
}

// computeBinCount returns the number of bins for xs by the named rule.
func computeBinCount(c *eval.Call, rule string, xs []float64) float64 {
	switch value.PartialMatch(strings.ToLower(rule), []string{"sturges", "scott", "fd", "freedman-diaconis"}) {
	case 0:
		return describe.SturgesBinCount(len(xs))
	case 1:
		return describe.ScottBinCount(xs)
	case 2, 3:
		if slices.ContainsFunc(xs, math.IsNaN) {
			panic(value.Errorf("'x' must not have missing values"))
		}
		digits := 5
		if c.Name() == "nclass.FD" {
			digits = c.Count("digits")
		}
		roundedValues := value.AsDoubles(c.Invoke("signif", value.Of(xs), value.Int(digits)))
		return c.RunInterruptible(len(xs)*eval.SortStepsPerElement, func() float64 {
			return describe.FreedmanDiaconisBinCount(xs, roundedValues)
		})
	}
	panic(value.Errorf(`'breaks' must be numbers, "Sturges", "Scott" or "FD", not %q`, rule))
}

func computeBreaks(r *chart.Request, xs []float64) []float64 {
	r.Alias("nclass", "breaks")
	r.SetDefault("breaks", value.Str("Sturges"))
	breaksOption := r.ChartOption("breaks")
	if value.IsFunction(breaksOption) {
		breaksOption = r.Apply(breaksOption, value.Arg{Value: value.Of(xs)})
	} else if breaksOption.Type() == value.CharacterType {
		breaksOption = value.Num(computeBinCount(r.Call, r.StringOption("breaks", ""), xs))
	}
	breaks := value.SortNumbers(chart.AsNumbers("breaks", breaksOption))
	if len(breaks) == 0 || len(chart.FilterFinite(breaks)) < len(breaks) ||
		len(breaks) == 1 && (breaks[0] < 1 || breaks[0] > vectorargs.MaxBins) {
		panic(
			value.Errorf("'breaks' must be finite break points, or a number of bins from 1 to %d", vectorargs.MaxBins))
	} else if len(breaks) == 1 {
		return plot.Pretty(slices.Min(xs), slices.Max(xs), int(breaks[0]), 1)
	}
	return breaks
}

func computeHistogram(r *chart.Request) value.Value {
	xs := chart.FilterFinite(r.Floats("x"))
	if len(xs) == 0 {
		panic(value.Errorf("'x' has no finite values"))
	}
	bins := plot.Bins{
		Breaks: computeBreaks(r, xs), RightClosed: r.Bool("right"), IncludeOuterBreak: r.Bool("include.lowest"),
	}
	var counts []int32
	var err error
	r.DoInterruptible(len(xs)*eval.SortStepsPerElement, func() { counts, err = bins.Count(xs) })
	value.Check(err)
	breaks, widths, n := bins.Breaks, bins.Widths(), len(counts)
	result := value.WithClass(value.NewList(
		value.Named("breaks", value.Of(breaks)),
		value.Named("counts", value.Of(counts)),
		value.Named("density", value.Of(value.Zip(counts, widths, n, func(count int32, width float64) float64 {
			return float64(count) / (float64(len(xs)) * width)
		}))),
		value.Named("mids", value.Of(value.Zip(breaks[1:], breaks, n, func(high, low float64) float64 {
			return (high + low) / 2
		}))),
		value.Named("xname", value.Str(r.DeparseArg("x"))),
		value.Named("equidist", value.Lgl(slices.Max(widths)-slices.Min(widths) < 1e-7*(breaks[n]-breaks[0]))),
	), "histogram")
	if r.Flag("plot", true) {
		drawHistogram(r, result)
	}
	return result
}

func drawHistogram(r *chart.Request, h value.Value) value.Value {
	breaks := chart.AsNumbers("breaks", value.Field(h, "breaks"))
	name := strings.Join(chart.FormatLabels(value.Field(h, "xname")), " ")
	field, ylab := "density", "Density"
	if r.Flag("freq", !r.Flag("probability", !value.Identical(value.Field(h, "equidist"), value.Lgl(true)))) {
		field, ylab = "counts", "Frequency"
	}
	heights := chart.AsNumbers(field, value.Field(h, field))
	if len(heights) != len(breaks)-1 {
		panic(value.Errorf("the histogram needs one more break than it has bars"))
	}
	if _, isSupplied := r.ChartArgs["main"]; !isSupplied {
		r.SetDefault("main", value.Str("Histogram of "+name))
	}
	r.OpenWindow(breaks, append([]float64{0}, heights...))
	fills, pens, labels := r.Fills(chart.DefaultFill()), r.BorderPens(), r.LabelOption("labels")
	if r.ChartOption("labels").Type() == value.LogicalType {
		labels = nil
		if r.Flag("labels", false) {
			labels = value.Map(heights, func(height float64) string {
				return value.NumberToString(value.Round(height, 3))
			})
		}
	}
	for i, height := range heights {
		bar := plot.Rect{Min: plot.Pt(breaks[i], 0), Max: plot.Pt(breaks[i+1], height)}
		r.Add(plot.Polygon{Points: bar.Corners(), Fill: chart.RecycleAt(fills, i), Pen: pens(i)})
		if len(labels) > 0 {
			r.Add(plot.Label{
				Position: bar.PointAt(0.5, 1), Text: chart.RecycleAt(labels, i), Font: plot.NewPlainFont(0.9),
				Align: plot.Pt(0.5, -0.3),
			})
		}
	}
	r.SetDefault("frame.plot", value.Lgl(false))
	return r.AddAxesAndTitles(name, ylab)
}
