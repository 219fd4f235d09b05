package chart

import (
	"math"
	"slices"

	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/stats/special"
)

// computeBarEdges returns the left and right edge of each bar. barsPerGroup is 0 unless the bars are grouped.
func (r *Request) computeBarEdges(barCount, barsPerGroup int) (leftEdges, rightEdges []float64) {
	widths, spaces, meanWidth, edge := r.Numbers("width", 1), r.Numbers("space", 0.2), 0.0, 0.0
	if barsPerGroup > 0 {
		spaces = r.Numbers("space", 0, 1)
	}
	for _, width := range widths {
		meanWidth += width / float64(len(widths))
	}
	leftEdges, rightEdges = make([]float64, barCount), make([]float64, barCount)
	for i := range barCount {
		r.CheckInterrupt()
		space := RecycleAt(spaces, i)
		if barsPerGroup > 0 && len(spaces) == 2 {
			space = spaces[1-min(1, i%barsPerGroup)]
		}
		leftEdges[i] = edge + space*meanWidth
		rightEdges[i] = leftEdges[i] + RecycleAt(widths, i)
		edge = rightEdges[i]
	}
	return leftEdges, rightEdges
}

// DrawBars draws a bar plot of table, a vector or matrix of heights, and returns the bar midpoints.
func (r *Request) DrawBars(table value.Value) value.Value {
	if !value.IsNumeric(table) || len(value.Dim(table)) > 2 || table.Len() == 0 {
		panic(NewValueError("height", "a vector or a matrix of numbers", table))
	}
	r.IgnoreArguments("axis.lty inside")
	heights, names, stackSize, barsPerGroup := value.AsDoubles(table), value.Names(table), 1, 0
	fills := r.Fills(DefaultFill())
	if value.IsMatrix(table) {
		names = value.DimLabels(table, 1)
		stackSize = value.RowCount(table)
		fills = r.Fills(generateShades(value.RowCount(table))...)
		if r.Flag("beside", false) {
			stackSize, barsPerGroup = 1, stackSize
		}
	}
	leftEdges, rightEdges := r.computeBarEdges(len(heights)/stackSize, barsPerGroup)
	midpoints := value.Zip(leftEdges, rightEdges, len(leftEdges), func(left, right float64) float64 {
		return (left + right) / 2
	})
	result := value.Of(midpoints)
	if barsPerGroup > 0 {
		result = value.WithDim(result, value.Dim(table)...)
	} else if !value.IsMatrix(table) {
		result = value.WithDim(result, len(midpoints), 1)
	}
	if !r.Flag("plot", true) {
		return result
	}
	isHorizontal, valueAxis := r.Flag("horiz", false), "y"
	if isHorizontal {
		valueAxis = "x"
	}
	if !r.HasOption(valueAxis+"lim") && !slices.ContainsFunc(heights, special.IsFinite) {
		panic(value.Errorf("'height' has no finite values"))
	}
	bases, tops := computeBarExtents(heights, r.Numbers("offset", 0), stackSize, r.IsLog(valueAxis))
	r.CheckInterrupt()
	r.SetDefault(valueAxis+"axs", value.Str("i"))
	r.openBarWindow(isHorizontal, slices.Concat(leftEdges, rightEdges), slices.Concat(bases, tops))
	pens := r.BorderPens()
	for i := range heights {
		styleIndex := i
		if stackSize > 1 {
			styleIndex = i % stackSize
		}
		bar := plot.Rect{
			Min: OrientPoint(isHorizontal, leftEdges[i/stackSize], bases[i]),
			Max: OrientPoint(isHorizontal, rightEdges[i/stackSize], tops[i]),
		}
		r.Add(plot.Polygon{Points: bar.Corners(), Fill: RecycleAt(fills, styleIndex), Pen: pens(styleIndex)})
	}
	r.labelBars(isHorizontal, midpoints, r.LabelOption("names.arg", names...))
	r.addBarLegend(table, fills, stackSize > 1 && !isHorizontal)
	r.AddTitles("", "")
	return result
}

// computeBarExtents returns the base and top of each bar, stacking stackSize consecutive heights on each
// offset. A logarithmic axis has no zero, so on one the bars start just below the smallest positive height.
func computeBarExtents(heights, offsets []float64, stackSize int, isLog bool) (bases, tops []float64) {
	logBaseline := math.MaxFloat64
	for _, height := range heights {
		if height > 0 {
			logBaseline = min(logBaseline, 0.9*height)
		}
	}
	bases, tops = make([]float64, len(heights)), make([]float64, len(heights))
	for i, height := range heights {
		bases[i] = RecycleAt(offsets, i/stackSize)
		if i%stackSize > 0 {
			bases[i] = tops[i-1]
		}
		tops[i] = bases[i] + height
		if isLog && bases[i] == 0 {
			bases[i] = logBaseline
		}
		value.Checkpoint(i)
	}
	return bases, tops
}

// openBarWindow starts a plot whose value axis extends to the next tick, and whose position axis reserves
// space for a legend.
func (r *Request) openBarWindow(isHorizontal bool, positions, values []float64) {
	const legendExpansion = 1.25
	values = FilterFinite(values)
	r.CheckInterrupt()
	if len(values) > 0 && !r.HasOption("log") {
		low, high := slices.Min(values), slices.Max(values)
		legend := r.ChartOption("legend.text")
		if legend.Len() > 0 && !value.Identical(legend, value.Lgl(false)) && !r.HasOption("args.legend") &&
			!isHorizontal {
			positions = append(positions, legendExpansion*slices.Max(positions))
		}
		values = append(plot.Pretty(low, high, 5, 1), low, high)
	}
	if isHorizontal {
		positions, values = values, positions
	}
	r.OpenWindow(positions, values)
}

func (r *Request) labelBars(isHorizontal bool, midpoints []float64, names []string) {
	valueSide, labelSide := plot.Left, plot.Bottom
	if isHorizontal {
		valueSide, labelSide = labelSide, valueSide
	}
	r.AddAxes(r.NewAxis(valueSide, nil, nil))
	if len(names) == 0 || !r.Flag("axisnames", true) {
		return
	}
	if len(midpoints)%len(names) != 0 {
		panic(value.Errorf("incorrect number of names: %d for %d bars", len(names), len(midpoints)))
	}
	groupSize := len(midpoints) / len(names)
	axis := r.NewAxis(labelSide, value.Map(value.Range(len(names)), func(i int) float64 {
		return (midpoints[i*groupSize] + midpoints[(i+1)*groupSize-1]) / 2
	}), names)
	axis.Pen, axis.Font.Scale = plot.Pen{}, r.Number("cex.names", axis.Font.Scale)
	r.Add(axis)
}

func (r *Request) addBarLegend(table value.Value, fills []plot.Color, isStacked bool) {
	labels := r.LabelOption("legend.text")
	if r.ChartOption("legend.text").Type() == value.LogicalType {
		labels = nil
		if r.Flag("legend.text", false) {
			labels = slices.Clone(value.DimLabels(table, 0))
		}
	}
	if len(labels) == 0 {
		return
	}
	codes := value.Map(value.Range(len(labels)), func(i int) string { return FormatColor(RecycleAt(fills, i), true) })
	if isStacked {
		slices.Reverse(labels)
		slices.Reverse(codes)
	}
	legendRequest := r.WithArguments(value.Fields(r.ChartOption("args.legend"))...)
	legendRequest.SetDefault("x", value.Str("topright"))
	legendRequest.SetDefault("legend", value.Of(labels))
	legendRequest.SetDefault("fill", value.Of(codes))
	DrawLegend(legendRequest)
}
