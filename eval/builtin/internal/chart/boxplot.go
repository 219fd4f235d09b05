package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"chordal/eval/plot"
	"chordal/eval/value"
)

// ComputeBox returns the box plot statistics of xs. The argument coefficientParam is the maximum whisker
// length, in interquartile ranges.
func (r *Request) ComputeBox(xs []float64, coefficientParam string) plot.Box {
	coefficient := r.FiniteNumber(coefficientParam, 1.5)
	if coefficient < 0 {
		panic(value.Errorf("'%s' must not be negative", coefficientParam))
	}
	return plot.NewBox(xs, [5]float64(value.AsDoubles(r.Invoke("fivenum", value.Of(xs)))), coefficient)
}

// DrawBoxes draws a box plot of each of groups, and returns their statistics as R's boxplot does.
func (r *Request) DrawBoxes(groups []value.Arg) value.Value {
	if len(groups) == 0 {
		panic(value.Errorf("there are no groups to draw"))
	}
	var boxes []plot.Box
	var fiveNumbers, notches, sampleSizes, outliers, outlierGroups []float64
	var names, outlierNames []string
	customNames := r.LabelOption("names")
	for i, group := range groups {
		xs := AsNumbers(cmp.Or(group.Name, "x"), group.Value)
		b := r.ComputeBox(xs, "range")
		boxes = append(boxes, b)
		fiveNumbers = append(fiveNumbers, b.FiveNumbers[:]...)
		notches = append(notches, b.Notch[:]...)
		sampleSizes = append(sampleSizes, float64(b.SampleSize))
		caseNames := value.Names(group.Value)
		for _, k := range b.Outliers {
			outlierNames = append(outlierNames, RecycleAt(caseNames, k))
			outliers, outlierGroups = append(outliers, xs[k]), append(outlierGroups, float64(i+1))
		}
		names = append(names, cmp.Or(RecycleAt(customNames, i), group.Name, strconv.Itoa(i+1)))
	}
	if !slices.ContainsFunc(outlierNames, func(name string) bool { return name != "" }) {
		outlierNames = nil
	}
	if r.Flag("plot", true) {
		r.addBoxMarks(boxes, names, Series{Xs: outlierGroups, Ys: outliers}, fiveNumbers)
	}
	return value.NewList(
		value.Named("stats", value.WithDim(value.Of(fiveNumbers), 5, len(boxes))),
		value.Named("n", value.Of(sampleSizes)),
		value.Named("conf", value.WithDim(value.Of(notches), 2, len(boxes))),
		value.Named("out", value.WithNames(value.Of(outliers), outlierNames)),
		value.Named("group", value.Of(outlierGroups)), value.Named("names", value.Of(names)),
	)
}

// OpenGroupWindow starts a plot of values with one group at each of positions, and returns the sides of the
// value axis and of the group labels.
func (r *Request) OpenGroupWindow(isHorizontal bool, positions, values []float64) (valueSide, labelSide plot.Side) {
	limits := []float64{slices.Min(positions) - 0.5, slices.Max(positions) + 0.5}
	if isHorizontal {
		r.OpenWindow(values, limits)
		return plot.Bottom, plot.Left
	}
	r.OpenWindow(limits, values)
	return plot.Left, plot.Bottom
}

func (r *Request) addBoxMarks(boxes []plot.Box, names []string, outliers Series, values []float64) {
	r.IgnoreArguments(
		"pars staplewex outwex outpch outcol outcex medcol medlwd whisklty whiskcol staplelty boxlwd boxfill")
	isHorizontal, positions := r.Flag("horizontal", false), r.Numbers("at", GenerateSequence(len(boxes))...)
	if len(positions) != len(boxes) {
		panic(value.Errorf("'at' must have one position for each of the %d boxes", len(boxes)))
	}
	if !r.Flag("outline", true) {
		outliers = Series{}
	}
	if isHorizontal {
		// In R, xlim and ylim are transposed with the boxes.
		r.ChartArgs["xlim"], r.ChartArgs["ylim"] = r.ChartOption("ylim"), r.ChartOption("xlim")
	}
	valueSide, labelSide := r.OpenGroupWindow(isHorizontal, positions, slices.Concat(values, outliers.Ys))
	widths := r.Numbers("width", 1)
	if r.Flag("varwidth", false) {
		widths = value.Map(boxes, func(b plot.Box) float64 { return math.Sqrt(float64(b.SampleSize)) })
	}
	fills, pens := r.Fills(DefaultFill()), r.BorderPens()
	for i, b := range boxes {
		halfWidth := r.Number("boxwex", 0.7) / 2 * RecycleAt(widths, i) / slices.Max(widths)
		pen := pens(i)
		fiveNumbers := b.FiveNumbers
		buildPath := func(coordinates ...float64) (points []plot.Point) {
			for ; len(coordinates) > 0; coordinates = coordinates[2:] {
				points = append(points, OrientPoint(isHorizontal, positions[i]+halfWidth*coordinates[0],
					coordinates[1]))
			}
			return points
		}
		outline := buildPath(-1, fiveNumbers[1], 1, fiveNumbers[1], 1, fiveNumbers[3], -1, fiveNumbers[3])
		medianWidth := 1.0
		if r.Flag("notch", false) {
			outline = buildPath(-1, fiveNumbers[1], 1, fiveNumbers[1], 1, b.Notch[0], 0.5, fiveNumbers[2], 1,
				b.Notch[1], 1, fiveNumbers[3], -1, fiveNumbers[3], -1, b.Notch[1], -0.5, fiveNumbers[2], -1, b.Notch[0])
			medianWidth = 0.5
		}
		for _, line := range [][]plot.Point{
			buildPath(0, fiveNumbers[0], 0, fiveNumbers[1]), buildPath(0, fiveNumbers[3], 0, fiveNumbers[4]),
			buildPath(-0.4, fiveNumbers[0], 0.4, fiveNumbers[0]), buildPath(-0.4, fiveNumbers[4], 0.4, fiveNumbers[4]),
		} {
			r.Add(plot.Line{Points: line, Pen: pen})
		}
		r.Add(plot.MarkWithTextFallback{
			ImageMark: plot.Polygon{Points: outline, Fill: RecycleAt(fills, i), Pen: pen},
			TextMark:  plot.Polygon{Points: outline, Pen: pen},
		})
		r.Add(plot.Line{
			Points: buildPath(-medianWidth, fiveNumbers[2], medianWidth, fiveNumbers[2]),
			Pen:    plot.Pen{Color: pen.Color, Width: 3 * pen.Width},
		})
	}
	r.Add(plot.Scatter{
		Points: value.Map(outliers.Points(), func(p plot.Point) plot.Point {
			return OrientPoint(isHorizontal, positions[int(p.X)-1], p.Y)
		}),
		Symbols: r.WithArguments(value.Named("pch", r.ChartOption("pch"))).Symbols(1),
	})
	r.AddAxes(r.NewAxis(valueSide, nil, nil))
	if len(boxes) > 1 || names[0] != "1" {
		r.AddAxes(r.NewAxis(labelSide, positions, names))
	}
	r.AddBorder()
	r.AddTitles("", "")
}
