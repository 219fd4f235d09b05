package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/stats/loglin"
	"chordal/stats/special"
)

// ComputeLevelPositions returns a one-way table's levels if they are numbers, and otherwise 1 to n.
func ComputeLevelPositions(table value.Value) []float64 {
	positions := make([]float64, table.Len())
	for i := range positions {
		positions[i], _ = value.ParseNumber(RecycleAt(value.Names(table), i))
		if !special.IsFinite(positions[i]) {
			return GenerateSequence(table.Len())
		}
	}
	return positions
}

// ReadCounts returns the cells of table, which must be finite and non-negative.
func ReadCounts(table value.Value) []float64 {
	counts := AsNumbers("x", table)
	if len(counts) == 0 || len(FilterFinite(counts)) < len(counts) || slices.Min(counts) < 0 {
		panic(value.Errorf("'x' must be a table of counts, none missing or negative"))
	}
	return counts
}

// DrawMosaic draws table as a mosaic plot.
func (r *Request) DrawMosaic(table value.Value) value.Value {
	return r.DrawFittedMosaic(table, value.Null)
}

// DrawFittedMosaic is DrawMosaic with residuals from the table of expected counts fitted. If fitted is NULL, the
// option margin specifies the model.
func (r *Request) DrawFittedMosaic(table, fitted value.Value) value.Value {
	r.IgnoreArguments("off")
	if value.Dim(table) == nil {
		table = r.Invoke("as.table", value.WithoutClass(table, "table"))
	}
	if r.HasOption("sort") {
		table = r.Invoke("aperm", table, r.ChartOption("sort"))
		if fitted != value.Null {
			fitted = r.Invoke("aperm", fitted, r.ChartOption("sort"))
		}
	}
	counts, extents, directions := ReadCounts(table), value.Dim(table), r.LabelOption("dir", "v", "h")
	isVertical := value.Map(value.Range(len(extents)), func(v int) bool { return RecycleAt(directions, v) == "v" })
	mosaic := r.RunInterruptible(len(counts)*len(extents)*eval.SortStepsPerElement, func() plot.Mosaic {
		return plot.NewMosaic(counts, extents, isVertical)
	})
	levelCount := extents[len(extents)-1]
	r.Alias("col", "color")
	fills := []plot.Color{DefaultFill()}
	if r.ChartOption("color").Type() != value.LogicalType {
		fills = r.Colors("color", fills...)
	} else if r.Flag("color", false) {
		fills = generateShades(levelCount)
	}
	selectFill := func(cell int) plot.Color { return RecycleAt(fills, cell/(len(counts)/levelCount)) }
	hasCutPoints := r.ChartOption("shade") != value.Null && r.ChartOption("shade").Type() != value.LogicalType
	isShaded, margins := hasCutPoints || r.Flag("shade", false), []float64{1.5, 1.5, 1.5, 1.5}
	var legend plot.Legend
	if isShaded {
		selectFill, legend = r.buildResidualShading(table, fitted)
		margins[plot.Right] = 8
	}
	r.OpenUnpaddedWindow([]float64{0, 1}, []float64{0, 1}, margins...)
	pens := r.BorderPens()
	for cell, tile := range mosaic.Tiles {
		r.Add(plot.MarkWithTextFallback{
			ImageMark: plot.Polygon{Points: tile.Corners(), Fill: selectFill(cell), Pen: pens(0)},
			TextMark:  plot.Block{Rect: tile, Fill: selectFill(cell)},
		})
	}
	for v, labelStrip := range mosaic.Labels {
		names := value.DimLabels(table, v)
		axis := r.NewAxis(labelStrip.Side, append([]float64{}, labelStrip.Positions...),
			value.Map(labelStrip.Levels, func(level int) string {
				return cmp.Or(RecycleAt(names, level), fmt.Sprint(level+1))
			}))
		axis.Pen = plot.Pen{}
		r.Add(axis)
	}
	if isShaded {
		r.Add(plot.MarkWithTextFallback{ImageMark: legend})
	}
	titles := append(slices.Clone(value.DimTitles(table)), "", "")
	if !isVertical[0] {
		titles[0], titles[1] = titles[1], titles[0]
	}
	r.SetDefault("line", value.Num(2))
	return r.AddTitles(titles[0], titles[1])
}

// buildResidualShading returns a function that colours each cell of table by its residual from fitted, and
// the legend of those colours. If fitted is NULL, the log-linear model in the option margin is fitted.
func (r *Request) buildResidualShading(
	table, fitted value.Value,
) (selectFill func(cell int) plot.Color, legend plot.Legend) {
	if !slices.ContainsFunc(value.AsDoubles(table), func(count float64) bool { return count > 0 }) {
		panic(value.Errorf("'x' has no cases, so there are no residuals to shade by"))
	}
	if fitted == value.Null {
		r.SetDefault("margin", value.Of(value.AsList(value.Sequence(1, len(value.Dim(table))))))
		fit := r.InvokeWith("loglin", value.Arg{Value: table}, value.Arg{Value: r.ChartOption("margin")},
			value.Named("fit", value.Lgl(true)), value.Named("print", value.Lgl(false)))
		fitted = value.Field(fit, "fit")
	}
	expected := value.AsDoubles(fitted)
	counts := value.AsDoubles(table)
	residualType := r.ChooseOption("type", "pearson", "deviance", "FT")
	cutPoints := []float64{2, 4}
	if r.ChartOption("shade").Type() != value.LogicalType {
		cutPoints = value.SortNumbers(r.NonEmptyNumbers("shade"))
		if !(cutPoints[0] > 0) {
			panic(NewValueError("shade", "TRUE, FALSE or positive cut points", r.ChartOption("shade")))
		}
	}
	stops := ParseColors("#C5283D", "#EBEBEB", "#2B62B0")
	computeTint := func(band int) plot.Color {
		return plot.InterpolateColor(stops, 0.5+float64(band)/float64(2*len(cutPoints)))
	}
	legend = plot.Legend{
		Title: "Residual", Columns: 1, Font: plot.NewPlainFont(0.85), InPanel: true, Position: plot.Pt(1.06, 0.5),
		Align: plot.Pt(0, 0.5),
	}
	for band := len(cutPoints); band >= -len(cutPoints); band-- {
		text := fmt.Sprintf("within ±%g", cutPoints[0])
		if band > 0 {
			text = fmt.Sprintf("> %g", cutPoints[band-1])
		} else if band < 0 {
			text = fmt.Sprintf("< −%g", cutPoints[-band-1])
		}
		legend.Entries = append(legend.Entries, plot.LegendEntry{
			Text: text, TextColor: Black(), Fill: computeTint(band),
		})
	}
	computeResidual := map[string]func(observed, fitted float64) float64{
		"pearson": loglin.PearsonResidual, "deviance": loglin.DevianceResidual, "FT": loglin.FreemanTukeyResidual,
	}[residualType]
	return func(cell int) plot.Color {
		residual := computeResidual(counts[cell], expected[cell])
		band, _ := slices.BinarySearch(cutPoints, math.Abs(residual))
		return computeTint(band * cmp.Compare(residual, 0))
	}, legend
}
