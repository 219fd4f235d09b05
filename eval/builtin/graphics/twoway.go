package graphics

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/stats/exact"
	"chordal/stats/hypothesis"
)

var twoWayBuiltins = []eval.Builtin{
	{
		Name:   "assocplot",
		Params: `x, col = c("black", "red"), space = 0.3, main = NULL, xlab = NULL, ylab = NULL, ...`,
		Fn:     chart.WrapDrawing(drawAssociationPlot),
		Help: "Draws each cell of a two-way table as a bar whose height is its Pearson residual from " +
			"independence, and whose area is the difference between its observed and expected counts.",
		Example: "assocplot(margin.table(HairEyeColor, 1:2))",
	},
	{
		Name: "spineplot",
		Params: `x, y = NULL, breaks = NULL, tol.ylab = 0.05, off = NULL, ylevels = NULL, col = NULL, main = "", ` +
			`xlab = NULL, ylab = NULL, xaxlabels = NULL, yaxlabels = NULL, xlim = NULL, ylim = c(0, 1), axes = TRUE, ` +
			`weights = NULL, ...`,
		Inert: "tol.ylab off", Unsupported: "ylevels weights", Fn: chart.WrapDrawing(drawSpinePlot),
		Help: "Draws the proportions of a factor y at each level of x, in bars whose widths are proportional to " +
			"the level frequencies, and returns the table. x may be a table, a formula y ~ x, or numbers to cut as " +
			"hist does.",
		Example: "spineplot(margin.table(Titanic, c(1, 4)))",
	},
}

func checkTwoWay(table value.Value) {
	if len(value.Dim(table)) != 2 || exact.Sum(chart.ReadCounts(table)) == 0 {
		panic(value.Errorf("'x' must be a two-way table with a positive total"))
	}
}

// layOutIntervals places intervals of length extents in sequence, separated by space times their mean length.
// It returns the start of each and the end of the last.
func layOutIntervals(extents []float64, space float64) (startPositions []float64, end float64) {
	gap := space * exact.Mean(extents)
	for _, extent := range extents {
		startPositions, end = append(startPositions, end), end+extent+gap
	}
	return startPositions, end - gap
}

// drawAssociationPlot draws the display of Cohen (1980) and Friendly (1992), with the table's rows along the
// horizontal axis.
func drawAssociationPlot(r *chart.Request) value.Value {
	table, space := r.Arg("x"), r.NonNegative("space")
	checkTwoWay(table)
	counts := convert.AsMatrix(table, "x")
	fit := hypothesis.IndependenceTest(counts, false)
	widths := make([]float64, counts.Rows)
	maxPositive := make([]float64, counts.Cols)
	maxNegative := make([]float64, counts.Cols)
	cells := slices.DeleteFunc(value.Range(len(counts.Data)), func(cell int) bool { return fit.Expected[cell] == 0 })
	for _, cell := range cells {
		i, j := cell%counts.Rows, cell/counts.Rows
		widths[i] = max(widths[i], math.Sqrt(fit.Expected[cell]))
		maxPositive[j] = max(maxPositive[j], fit.Residuals[cell])
		maxNegative[j] = max(maxNegative[j], -fit.Residuals[cell])
	}
	const minHeight = 0.5 // separates the baselines where the residuals are near 0
	leftEdges, width := layOutIntervals(widths, space)
	topEdges, height := layOutIntervals(
		value.Zip(maxPositive, maxNegative, len(maxPositive), func(positive, negative float64) float64 {
			return max(positive+negative, minHeight)
		}), space)
	midpoints := value.Zip(leftEdges, widths, len(leftEdges), func(left, width float64) float64 {
		return left + width/2
	})
	baselines := value.Zip(topEdges, maxPositive, len(topEdges), func(top, positive float64) float64 {
		return height - top - positive
	})
	r.OpenWindow([]float64{0, width}, []float64{0, height})
	r.Add(plot.Guides{Positions: baselines, Pen: plot.Pen{Color: plot.Grey(0.5), Width: 1, Dashes: []float64{2, 3}}})
	fills := chart.ReadColors("col", r.Arg("col"), r.CurrentPalette())
	for _, cell := range cells {
		midpoint := midpoints[cell%counts.Rows]
		base := baselines[cell/counts.Rows]
		halfWidth := math.Sqrt(fit.Expected[cell]) / 2
		fill := chart.RecycleAt(fills, 0)
		if fit.Residuals[cell] < 0 {
			fill = chart.RecycleAt(fills, 1)
		}
		r.Add(plot.Polygon{
			Points: plot.Rect{
				Min: plot.Pt(midpoint-halfWidth, base), Max: plot.Pt(midpoint+halfWidth, base+fit.Residuals[cell]),
			}.Corners(), Fill: fill,
		})
	}
	r.AddTickLabels(plot.Bottom, midpoints, value.DimLabels(table, 0), value.Range(counts.Rows))
	r.AddTickLabels(plot.Left, baselines, value.DimLabels(table, 1), value.Range(counts.Cols))
	return r.AddTitles(chart.RecycleAt(value.DimTitles(table), 0), chart.RecycleAt(value.DimTitles(table), 1))
}

func buildSpineTable(r *chart.Request) value.Value {
	x, y := r.ReadVariable("x"), r.ReadVariable("y")
	switch {
	case formula.Is(x.Value):
		r.Alias("y", "data")
		columns := r.EvaluateFormula(x.Value)
		if len(columns) != 2 {
			panic(value.Errorf("the formula must have the form y ~ x"))
		}
		x, y = columns[1], columns[0]
	case y.Value == value.Null:
		return x.Value
	}
	if value.IsNumeric(x.Value) && x.Value.Type() != value.LogicalType {
		options := []value.Arg{value.Named("plot", value.Lgl(false))}
		if r.HasNonNull("breaks") {
			options = append(options, value.Named("breaks", r.Arg("breaks")))
		}
		x.Value = r.InvokeOn("cut", x.Value,
			value.Named("breaks", value.Field(r.InvokeOn("hist", x.Value, options...), "breaks")),
			value.Named("include.lowest", value.Lgl(true)))
	}
	return r.InvokeWith("table", x, y)
}

func drawSpinePlot(r *chart.Request) value.Value {
	r.Alias("xaxlabels", "names.arg")
	r.Alias("yaxlabels", "legend.text")
	table := buildSpineTable(r)
	checkTwoWay(table)
	totals := value.AsDoubles(r.Invoke("rowSums", table))
	proportions := make([]float64, table.Len())
	for cell, count := range value.AsDoubles(table) {
		if count > 0 {
			proportions[cell] = count / totals[cell%len(totals)]
		}
	}
	r.SetDefault("width", value.Of(totals))
	r.SetDefault("space", value.Num(0.06))
	r.SetDefault("legend.text", value.Lgl(true))
	r.SetDefault("xlab", value.Str(chart.RecycleAt(value.DimTitles(table), 0)))
	r.SetDefault("ylab", value.Str(chart.RecycleAt(value.DimTitles(table), 1)))
	r.DrawBars(r.Invoke("t", value.WithShapeOf(value.Of(proportions), table)))
	return table
}
