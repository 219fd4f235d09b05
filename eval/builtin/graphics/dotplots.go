package graphics

import (
	"cmp"
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/format"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var dotBuiltins = []eval.Builtin{
	{
		Name: "stripchart",
		Params: `x, method = "overplot", jitter = 0.1, offset = 1/3, vertical = FALSE, group.names, add = FALSE, ` +
			`at = NULL, xlim = NULL, ylim = NULL, ylab = NULL, xlab = NULL, dlab = "", glab = "", log = "", pch = 0, ` +
			`col = par("fg"), cex = par("cex"), axes = TRUE, frame.plot = axes, ...`,
		Generic: eval.S3,
		Fn:      chart.WrapDrawing(func(r *chart.Request) value.Value { return drawStripchart(r, readGroups) }),
		Help: `Draws the values of each vector, ` +
			`list element or matrix column along a line. With method = "jitter" or "stack", ` +
			`equal values do not overlap.`,
		Example: `stripchart(warpbreaks$breaks, method = "stack")`,
	},
	{
		Name: "dotchart",
		Params: `x, labels = NULL, groups = NULL, gdata = NULL, offset = 1/8, ann = par("ann"), xaxt = par("xaxt"), ` +
			`frame.plot = TRUE, log = "", cex = par("cex"), pt.cex = cex, pch = 21, gpch = 21, bg = par("bg"), ` +
			`color = par("fg"), gcolor = par("fg"), lcolor = "gray", xlim = range(x[is.finite(x)]), main = NULL, ` +
			`xlab = NULL, ylab = NULL, ...`,
		Inert: "offset gpch gcolor lcolor", Unsupported: "gdata", Fn: chart.WrapDrawing(drawDotchart),
		Help: "Draws each value as a dot on a row of its own. The columns of a matrix, or groups, make blocks of " +
			"rows.",
		Example: "dotchart(c(a = 3, b = 5, c = 4))",
	},
}

// drawStripchart draws the groups that readData returns.
func drawStripchart(r *chart.Request, readData func(*chart.Request) []value.Arg) value.Value {
	isHorizontal := !r.Flag("vertical", false)
	r.SetDefault("horizontal", value.Lgl(isHorizontal))
	r.SetDefault("pch", value.Int(0))
	if isHorizontal {
		r.Alias("dlab", "xlab")
		r.Alias("glab", "ylab")
	} else {
		r.Alias("dlab", "ylab")
		r.Alias("glab", "xlab")
	}
	groups := readData(r)
	positions, customNames := r.Numbers("at", chart.GenerateSequence(len(groups))...), r.LabelOption("group.names")
	if len(positions) != len(groups) || len(groups) == 0 {
		panic(value.Errorf("'x' must have one or more groups, and 'at' one position for each"))
	}
	var names []string
	var values []float64
	for i, group := range groups {
		names = append(names, cmp.Or(chart.RecycleAt(customNames, i), group.Name, strconv.Itoa(i+1)))
		values = append(values, chart.AsNumbers("x", group.Value)...)
	}
	valueSide, labelSide := r.OpenGroupWindow(isHorizontal, positions, values)
	symbols := r.Symbols(len(groups))
	for i, group := range groups {
		xs := value.AsDoubles(group.Value)
		points := value.Zip(xs, computeStripOffsets(r, xs), len(xs), func(x, offset float64) plot.Point {
			return chart.OrientPoint(isHorizontal, positions[i]+offset, x)
		})
		r.Add(plot.Scatter{Points: points, Symbols: []plot.Symbol{chart.RecycleAt(symbols, i)}})
	}
	r.AddAxes(r.NewAxis(valueSide, nil, nil))
	if len(groups) > 1 {
		r.AddAxes(r.NewAxis(labelSide, positions, names))
	}
	r.AddBorder()
	return r.AddTitles("", "")
}

// computeStripOffsets returns the offset of each element of xs from its group's axis line.
func computeStripOffsets(r *chart.Request, xs []float64) []float64 {
	const stackStep = 0.15 // as a fraction of the distance between groups, for offset = 1
	jitter := r.FiniteNumber("jitter", 0.1)
	step := stackStep * r.FiniteNumber("offset", 1.0/3)
	offsets := make([]float64, len(xs))
	switch r.ChooseOption("method", "overplot", "jitter", "stack") {
	case "jitter":
		args.Generator(r.Interp).FillUniform(offsets)
		return value.Map(offsets, func(u float64) float64 { return jitter * (2*u - 1) })
	case "stack":
		groupIndexes, firstIndexes := value.GroupElements(value.Of(xs))
		heights := make([]float64, len(firstIndexes))
		for i, group := range groupIndexes {
			offsets[i] = heights[group]
			heights[group] += step
		}
	}
	return offsets
}

func drawDotchart(r *chart.Request) value.Value {
	r.Alias("color", "col")
	r.Alias("pt.cex", "cex")
	x, groups := r.Arg("x"), r.Arg("groups")
	values, labels := chart.AsNumbers("x", x), r.LabelOption("labels", value.Names(x)...)
	if value.IsMatrix(x) {
		labels = r.LabelOption("labels", value.DimLabels(x, 0)...)
		if groups == value.Null {
			groups = r.InvokeOn("col", x, value.Named("as.factor", value.Lgl(true)))
		}
	}
	blocks, headings := [][]int{value.Range(len(values))}, []string(nil)
	if groups != value.Null {
		factor := value.AsFactor(groups)
		if factor.Len() != len(values) || slices.Contains(factor.V, value.NAInt) {
			panic(chart.NewValueError("groups", "a group for each value", groups))
		}
		headings = value.Levels(factor)
		blocks = indices.ByGroup(factor.V, 1, len(headings))
	}
	// The first block is at the top, below its heading, and the first value of a block is in its bottom row.
	heights, names := make([]float64, len(values)), []string{}
	for b, block := range slices.Backward(blocks) {
		for _, i := range block {
			names = append(names, chart.RecycleAt(labels, i))
			heights[i] = float64(len(names))
		}
		if headings != nil {
			names = append(names, headings[b]+":")
		}
	}
	const linesPerCharacter = 0.45
	r.OpenWindow(values, []float64{0.5, float64(len(names)) + 0.5}, 4.3,
		1.6+linesPerCharacter*float64(format.MaxWidth(names)), 3.3, 1.6)
	r.Add(plot.MarkWithTextFallback{ImageMark: plot.Guides{
		Positions: heights, Pen: plot.Pen{Color: plot.Grey(0.6), Width: 1, Dashes: []float64{1, 3}},
	}})
	r.DrawSeries(chart.Series{Xs: values, Ys: heights}, "p")
	labelAxis := r.NewAxis(plot.Left, chart.GenerateSequence(len(names)), names)
	labelAxis.Pen = plot.Pen{}
	r.AddAxes(r.NewAxis(plot.Bottom, nil, nil), labelAxis)
	r.AddBorder()
	return r.AddTitles("", "")
}
