package graphics

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/stats/dist"
)

var fourfoldBuiltins = []eval.Builtin{
	{
		Name: "fourfoldplot",
		Params: `x, color = c("#99CCFF", "#6699CC"), conf.level = 0.95, std = c("margins", "ind.max", "all.max"), ` +
			`margin = c(1, 2), space = 0.2, main = NULL, mfrow = NULL, mfcol = NULL, ...`,
		Inert: "space", Fn: chart.WrapDrawing(drawFourfoldPlot),
		Help: "Draws each 2 by 2 layer of a table as four quarter circles, scaled to equal margins. Equal " +
			"quarters mean independence; rings that do not overlap their neighbours' mean that the odds ratio " +
			"differs from 1 at conf.level.",
		Example: "fourfoldplot(matrix(c(60, 20, 15, 45), 2))",
	},
}

func drawFourfoldPlot(r *chart.Request) value.Value {
	table := r.Arg("x")
	counts, extents := chart.ReadCounts(table), value.Dim(table)
	if len(extents) < 2 || len(extents) > 3 || extents[0] != 2 || extents[1] != 2 {
		panic(value.Errorf("'x' must be a 2 by 2 table, or 2 by 2 by k"))
	}
	r.Alias("mfcol", "mfrow")
	layerCount := len(counts) / 4
	columnCount := int(math.Ceil(math.Sqrt(float64(layerCount))))
	shape := r.WithArguments(value.Named("shape", r.ChartOption("mfrow"))).Numbers("shape")
	if len(shape) == 2 {
		columnCount = int(max(1, min(shape[1], float64(layerCount))))
	}
	startPanel := subdividePanel(r, (layerCount+columnCount-1)/columnCount, columnCount, 0)
	formatLevel := func(v, level int) string {
		return cmp.Or(chart.RecycleAt(value.DimTitles(table), v), []string{"Row", "Col", "Strata"}[v]) + ": " +
			cmp.Or(chart.RecycleAt(value.DimLabels(table, v), level), string(rune('A'+level%26)))
	}
	for layer := range layerCount {
		panel, t, maxCount := startPanel(layer), plot.Fourfold(counts[4*layer:]), slices.Max(counts)
		panel.X, panel.Y, panel.Square = plot.Scale{From: -1, To: 1}, plot.Scale{From: -1, To: 1}, true
		if r.Choice("std") == "ind.max" {
			maxCount = slices.Max(t[:])
		}
		drawQuarters(r, t, maxCount)
		for side, text := range []string{formatLevel(0, 1), formatLevel(1, 0), formatLevel(0, 0), formatLevel(1, 1)} {
			caption := plot.NewTitle(plot.Side(side), 0.1, text, plot.NewPlainFont(1))
			if caption.Side.IsVertical() { // a terminal would draw both vertical captions above the square
				sideAxis := plot.Axis{
					Side: caption.Side, Positions: []float64{0},
					Labels: []string{strings.Replace(text, ": ", "\n", 1)}, Font: caption.Font,
				}
				if caption.Side == plot.Right { // pad to separate it from the next panel's label
					sideAxis.Labels[0] = strings.Replace(text, ": ", " \n", 1) + " "
				}
				panel.Add(plot.MarkWithTextFallback{ImageMark: caption, TextMark: sideAxis})
			} else {
				panel.Add(caption)
			}
		}
		if len(extents) == 3 {
			panel.Add(plot.NewTitle(plot.Top, 1.2, formatLevel(2, layer), plot.Font{
				Color: chart.Black(), Scale: 1.15, Bold: true,
			}))
		}
	}
	return value.Null
}

// standardizeCounts returns the squared radius of each quarter circle.
func standardizeCounts(r *chart.Request, t plot.Fourfold, maxCount float64) plot.Fourfold {
	if r.Choice("std") != "margins" {
		return t.DivideBy(maxCount)
	}
	margins := r.Ints("margin")
	if len(margins) == 0 || slices.Min(margins) < 1 || slices.Max(margins) > 2 {
		panic(r.NewArgumentError("margin", "1, 2 or c(1, 2)"))
	}
	return t.Standardize(slices.Contains(margins, 1), slices.Contains(margins, 2))
}

func drawQuarters(r *chart.Request, t plot.Fourfold, maxCount float64) {
	oddsRatio, logStandardError := t.OddsRatio()
	colors, pen := chart.ReadColors("color", r.Arg("color"), r.CurrentPalette()), plot.NewThinPen(chart.Black())
	sampleQuarterArc := func(cell int, area float64) []plot.Point {
		from := []float64{1, 2, 0, 3}[cell] * math.Pi / 2
		return plot.SampleArc(plot.Point{}, math.Sqrt(area), from, from+math.Pi/2, 24)
	}
	for cell, area := range standardizeCounts(r, t, maxCount) {
		fill := chart.RecycleAt(colors, 0)
		if (cell == 0 || cell == 3) == (oddsRatio > 1) {
			fill = chart.RecycleAt(colors, 1)
		}
		r.Add(plot.Polygon{Points: append(sampleQuarterArc(cell, area), plot.Point{}), Fill: fill, Pen: pen})
	}
	level := r.Float("conf.level")
	if level > 0 && level < 1 {
		z := dist.Normal{SD: 1}.Quantile((1+level)/2, dist.Lower)
		for _, bound := range []float64{
			oddsRatio * math.Exp(-z*logStandardError), oddsRatio * math.Exp(z*logStandardError),
		} {
			for cell, area := range standardizeCounts(r, t.WithOddsRatio(bound), maxCount) {
				r.Add(plot.MarkWithTextFallback{ImageMark: plot.Line{Points: sampleQuarterArc(cell, area), Pen: pen}})
			}
		}
	}
	r.Add(plot.MarkWithTextFallback{ImageMark: plot.Guides{Positions: []float64{0}, Pen: pen}},
		plot.MarkWithTextFallback{ImageMark: plot.Guides{Vertical: true, Positions: []float64{0}, Pen: pen}},
		plot.Border{Pen: pen})
	for cell, count := range t {
		corner := plot.Pt(float64(cell/2), float64(1-cell%2))
		r.Add(plot.Label{
			Position: corner.Scale(1.8).Sub(plot.Pt(0.9, 0.9)), Text: value.FormatNumber(count, 7, 0),
			Font: plot.NewPlainFont(1.1), Align: corner,
		})
	}
}
