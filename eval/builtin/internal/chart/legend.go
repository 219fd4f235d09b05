package chart

import (
	"slices"
	"strings"

	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/graphs/layout"
)

// DrawLegend adds the legend that r describes to the open plot.
func DrawLegend(r *Request) value.Value {
	r.IgnoreArguments(
		"box.lwd box.lty box.col x.intersp y.intersp text.width text.font merge title.col title.adj title.cex " +
			"title.font seg.len pt.lwd trace")
	y := r.ChartOption("y")
	if !r.HasOption("legend") && y != value.Null {
		r.ChartArgs["legend"], r.ChartArgs["y"] = y, value.Null
	}
	labels := r.LabelOption("legend")
	if len(labels) == 0 {
		panic(value.Errorf("'legend' must have at least one label"))
	}
	legend := plot.Legend{
		Title:   strings.Join(r.LabelOption("title"), " "),
		Columns: int(max(1, min(r.Number("ncol", 1), float64(len(labels))))),
		Font:    plot.NewPlainFont(0.95 * r.Sizes("cex")[0]), Background: plot.Grey(1),
		Align: plot.Pt(r.Number("xjust", 0), r.Number("yjust", 1)),
	}
	if r.Flag("horiz", false) {
		legend.Columns = len(labels)
	}
	if !r.HasOption("bty") || r.StringOption("bty", "o") != "n" {
		legend.Border = plot.NewThinPen(plot.Grey(0.35))
	}
	if r.HasOption("bg") {
		legend.Background = r.Colors("bg")[0]
	}
	r.positionLegend(&legend)
	r.Alias("cex", "pt.cex")
	symbols := r.WithArguments(value.Named("pch", r.ChartOption("pch")), value.Named("col", r.ChartOption("col")),
		value.Named("cex", r.ChartOption("pt.cex")), value.Named("bg", r.ChartOption("pt.bg"))).Symbols(len(labels))
	pens, fills, textColors := r.Pens("col", Black()), r.Colors("fill"), r.Colors("text.col", Black())
	for i, label := range labels {
		r.CheckInterrupt()
		entry := plot.LegendEntry{Text: label, TextColor: RecycleAt(textColors, i), Fill: RecycleAt(fills, i)}
		if r.HasOption("pch") {
			entry.Symbol = RecycleAt(symbols, i)
		}
		if r.HasOption("lty") || r.HasOption("lwd") {
			entry.Pen = pens(i)
		}
		legend.Entries = append(legend.Entries, entry)
	}
	if r.Flag("plot", true) {
		r.Add(legend)
	}
	return value.Null
}

func (r *Request) positionLegend(legend *plot.Legend) {
	x, y := r.ChartOption("x"), r.ChartOption("y")
	if x.Type() != value.CharacterType {
		corners := NewSeries(value.Arg{Value: x}, value.Arg{Value: y}).Points()
		if len(corners) < 1 || len(corners) > 2 {
			panic(value.Errorf(`'x' and 'y' must give a point, two corners, or a position keyword such as "topright"`))
		}
		low, high := layout.BoundingBox(corners)
		legend.Position = plot.Pt(low.X, high.Y)
		return
	}
	keywords := []string{"bottomleft", "bottom", "bottomright", "left", "center", "right", "topleft", "top", "topright"}
	keywordIndex, inset := slices.Index(keywords, r.ChooseOption("x", keywords...)), r.Numbers("inset", 0)
	legend.InPanel, legend.Align = true, plot.Pt(float64(keywordIndex%3)/2, float64(keywordIndex/3)/2)
	legend.Position = legend.Align.Add(plot.Pt((1-2*legend.Align.X)*inset[0], (1-2*legend.Align.Y)*RecycleAt(inset, 1)))
}
