package graphics

import (
	"fmt"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/graphs/base/progress"
	"chordal/stats/special"
)

var surfaceBuiltins = []eval.Builtin{
	{
		Name: "image",
		Params: `x = seq(0, 1, length.out = nrow(z)), y = seq(0, 1, length.out = ncol(z)), z, ` +
			`zlim = range(z[is.finite(z)]), xlim = range(x), ylim = range(y), col = hcl.colors(12, "YlOrRd", ` +
			`rev = TRUE), add = FALSE, xaxs = "i", yaxs = "i", xlab, ylab, breaks, oldstyle = FALSE, useRaster, ...`,
		Inert: "useRaster", Unsupported: "oldstyle", ExportsDefault: true, Generic: eval.S3,
		Fn:      chart.WrapDrawing(drawImage),
		Help:    "Draws a matrix as coloured cells, with its rows running from left to right and its columns upwards.",
		Example: "image(outer(1:5, 1:5))",
	},
	{
		Name: "contour",
		Params: `x = seq(0, 1, length.out = nrow(z)), y = seq(0, 1, length.out = ncol(z)), z, nlevels = 10, ` +
			`levels = pretty(zlim, nlevels), labels = NULL, xlim = range(x, finite = TRUE), ylim = range(y, ` +
			`finite = TRUE), zlim = range(z, finite = TRUE), labcex = 0.6, drawlabels = TRUE, method = "flattest", ` +
			`vfont, axes = TRUE, frame.plot = axes, col = par("fg"), lty = par("lty"), lwd = par("lwd"), ` +
			`add = FALSE, ...`,
		Inert: "labcex method vfont", ExportsDefault: true, Generic: eval.S3, Fn: chart.WrapDrawing(drawContours),
		Help:    "Draws the contour lines of a surface.",
		Example: "x <- (-20:20) / 8\ncontour(x, x, outer(dnorm(x), dnorm(x)))",
	},
}

// readSurface returns the grid and heights from x, y and z, from a list of them, or from z alone.
func readSurface(r *chart.Request) (s chart.Series, heights []float64, rowCount int) {
	x, y, z := r.ChartOption("x"), r.ChartOption("y"), r.ChartOption("z")
	if z == value.Null && x.Type() == value.ListType {
		x, y, z = value.Field(x, "x"), value.Field(x, "y"), value.Field(x, "z")
	} else if z == value.Null {
		x, z = value.Null, x
	} else if x != value.Null && y != value.Null {
		s.Xlab, s.Ylab = r.DeparseArg("x"), r.DeparseArg("y")
	}
	if !value.IsMatrix(z) || !slices.ContainsFunc(chart.AsNumbers("z", z), special.IsFinite) {
		panic(chart.NewValueError("z", "a matrix with at least one finite number", z))
	}
	readGridLines := func(name string, v value.Value, n int) []float64 {
		if v == value.Null {
			return chart.Linspace(0, 1, n)
		}
		gridLines := chart.AsNumbers(name, v)
		if len(chart.FilterFinite(gridLines)) != len(gridLines) || !slices.IsSorted(gridLines) ||
			len(gridLines) != n && (len(gridLines) != n+1 || r.Name() == "contour") {
			panic(value.Errorf("'%s' must be %d increasing numbers, to match 'z'", name, n))
		}
		return gridLines
	}
	s.Xs, s.Ys = readGridLines("x", x, value.Dim(z)[0]), readGridLines("y", y, value.Dim(z)[1])
	return s, value.AsDoubles(z), value.RowCount(z)
}

// computeCellBoundaries returns the n+1 boundaries of n cells. positions holds either the boundaries or the
// midpoints.
func computeCellBoundaries(positions []float64, n int) []float64 {
	if len(positions) > n {
		return positions
	} else if n == 1 {
		return []float64{positions[0] - 0.5, positions[0] + 0.5}
	}
	paddedPositions := slices.Concat([]float64{2*positions[0] - positions[1]}, positions,
		[]float64{2*positions[n-1] - positions[n-2]})
	return value.Zip(paddedPositions, paddedPositions[1:], n+1, func(a, b float64) float64 { return (a + b) / 2 })
}

func drawImage(r *chart.Request) value.Value {
	s, heights, rowCount := readSurface(r)
	xs, ys := computeCellBoundaries(s.Xs, rowCount), computeCellBoundaries(s.Ys, len(heights)/rowCount)
	colorScale := r.NewColorScale(heights)
	colors := r.RunInterruptible(len(heights)*eval.SortStepsPerElement, func() []plot.Color {
		return value.Map(heights, colorScale)
	})
	r.OpenUnpaddedWindow(xs, ys)
	r.Add(plot.Tiles{Xs: xs, Ys: ys, Colors: colors})
	return r.AddAxesAndTitles(s.Xlab, s.Ylab)
}

func drawContours(r *chart.Request) value.Value {
	const maxLevels = 1000 // limits nlevels; rounding can produce more levels
	s, heights, _ := readSurface(r)
	low, high := r.ComputeZLimits(heights)
	levels := r.NonEmptyNumbers("levels", plot.Pretty(low, high, min(r.Count("nlevels"), maxLevels), 1)...)
	pens := r.Pens("col", chart.Black())
	if len(chart.FilterFinite(levels)) < len(levels) || len(levels) > 10*maxLevels {
		panic(r.NewArgumentError("levels", fmt.Sprint("at most ", 10*maxLevels, " finite numbers")))
	}
	labels := r.LabelOption("labels", plot.FormatTickLabels(levels, true)...)
	r.OpenWindow(s.Xs, s.Ys)
	var captions []plot.Mark
	for i, level := range levels {
		progress.Report(r.Context(), "levels traced", i, len(levels))
		curves := r.RunInterruptible(len(heights)*eval.SortStepsPerElement, func() [][]plot.Point {
			return plot.TraceContours(s.Xs, s.Ys, heights, level)
		})
		for _, curve := range curves {
			r.Add(plot.Line{Points: curve, Pen: pens(i)})
		}
		if len(curves) > 0 && r.Flag("drawlabels", true) {
			// Successive labels are at different fractions of their curves, to avoid overlap.
			longestCurve := slices.MaxFunc(curves, func(a, b []plot.Point) int { return len(a) - len(b) })
			label := plot.NewCentredLabel(longestCurve[len(longestCurve)*(2+3*i%7)/11], chart.RecycleAt(labels, i),
				plot.Font{Color: pens(i).Color, Scale: 0.7})
			label.Background = plot.Grey(1)
			captions = append(captions, label)
		}
	}
	r.Add(captions...)
	return r.AddAxesAndTitles("", "")
}
