package graphics

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
)

var labelBuiltins = []eval.Builtin{
	{
		Name: "text",
		Params: "x, y = NULL, labels = seq_along(x$x), adj = NULL, pos = NULL, offset = 0.5, vfont = NULL, cex = 1, " +
			"col = NULL, font = NULL, ...",
		Inert: "vfont", ExportsDefault: true, Generic: eval.S3, Fn: chart.WrapDrawing(drawText),
		Help:    "Writes labels at points of the open plot. pos is 1 to 4 for below, left, above and right.",
		Example: "plot(1:3)\ntext(1:3, labels = c(\"a\", \"b\", \"c\"), pos = 3)",
	},
	{
		Name:   "strwidth",
		Params: `s, units = c("user", "figure", "inches"), cex = NULL, font = NULL, vfont = NULL, ...`,
		Inert:  "vfont", Fn: chart.WrapComputation(measureTextWidths),
		Help:    "Returns the approximate widths of labels in the open plot.",
		Example: `strwidth("smoke", units = "inches")`,
	},
	{
		Name: "mtext",
		Params: "text, side = 3, line = 0, outer = FALSE, at = NA, adj = NA, padj = NA, cex = NA, col = NA, " +
			"font = NA, ...",
		Inert: "padj", Fn: chart.WrapDrawing(drawMarginText),
		Help: "Writes in a margin of the open plot, or with outer = TRUE of the page.", Example: `plot(cars)
mtext("50 cars")`,
	},
	{
		Name: "title", Params: "main = NULL, sub = NULL, xlab = NULL, ylab = NULL, line = NA, outer = FALSE, ...",
		Fn:   chart.WrapDrawing(func(r *chart.Request) value.Value { return addCaptions(r, r.BuildCaptions("", "")) }),
		Help: "Adds a title and axis labels to the open plot.", Example: `plot(cars)
title("Stopping distances")`,
	},
	{
		Name: "axis",
		Params: `side, at = NULL, labels = TRUE, tick = TRUE, line = NA, pos = NA, outer = FALSE, font = NA, ` +
			`lty = "solid", lwd = 1, lwd.ticks = lwd, col = NULL, col.ticks = NULL, hadj = NA, padj = NA, ` +
			`gap.axis = NA, ...`,
		Inert: "line pos outer lwd.ticks col.ticks hadj padj gap.axis", Fn: chart.WrapDrawing(drawAxis),
		Help:    "Adds an axis to a side of the open plot: 1 to 4 are below, left, above and right.",
		Example: "plot(1:3, xaxt = \"n\")\naxis(1, at = 1:3, labels = c(\"low\", \"middle\", \"high\"))",
	},
	{
		Name: "legend",
		Params: `x, y = NULL, legend, fill = NULL, col = par("col"), border = "black", lty, lwd, pch, angle = 45, ` +
			`density = NULL, bty = "o", bg = par("bg"), box.lwd = par("lwd"), box.lty = par("lty"), ` +
			`box.col = par("fg"), pt.bg = NA, cex = 1, pt.cex = cex, pt.lwd = lwd, xjust = 0, yjust = 1, ` +
			`x.intersp = 1, y.intersp = 1, adj = c(0, 0.5), text.width = NULL, text.col = par("col"), ` +
			`text.font = NULL, merge = do.lines && has.pch, trace = FALSE, plot = TRUE, ncol = 1, horiz = FALSE, ` +
			`title = NULL, inset = 0, xpd, title.col = text.col[1], title.adj = 0.5, title.cex = cex[1], ` +
			`title.font = text.font[1], seg.len = 2, ...`,
		Inert: "border angle density box.lwd box.lty box.col pt.lwd x.intersp y.intersp adj text.width text.font " +
			"merge trace title.col title.adj title.cex title.font seg.len",
		Fn:      chart.WrapDrawing(chart.DrawLegend),
		Help:    `Adds a legend to the open plot, at a point or at a position keyword such as "topright".`,
		Example: "plot(1:3)\nlegend(\"topleft\", legend = c(\"data\", \"fit\"), pch = c(1, NA), lty = c(0, 1))",
	},
}

func drawText(r *chart.Request) value.Value {
	var s chart.Series
	y := r.ChartOption("y")
	if y != value.Null && !value.IsNumeric(y) && !value.IsFrame(y) && !r.HasOption("labels") {
		r.SetDefault("labels", y)
		s = chart.NewSeries(r.ReadVariable("x"), value.Arg{Value: value.Null})
	} else {
		s = r.ReadSeries()
	}
	r.SetDefault("labels", value.Sequence(1, len(s.Xs)))
	points, labels := s.Points(), r.LabelOption("labels")
	colors := r.Colors("col", chart.Black())
	sizes := r.Sizes("cex")
	fontFaces := r.Numbers("font", 1)
	sides := r.Numbers("pos")
	alignment := r.Numbers("adj", 0.5)
	if len(points) == 0 && len(labels) > 0 {
		panic(value.Errorf("'x' and 'y' give no points for the labels"))
	} else if len(points) == 0 {
		return r.Add()
	} else if len(labels) == 0 {
		panic(value.Errorf("zero-length 'labels' specified"))
	} else if slices.ContainsFunc(sides, func(side float64) bool { return !(side >= 1 && side <= 4) }) {
		panic(chart.NewValueError("pos", "numbers from 1 to 4", r.ChartOption("pos")))
	}
	alignment = value.Map(alignment, func(fraction float64) float64 {
		return chart.RecycleAt(chart.FilterFinite([]float64{fraction, 0.5}), 0)
	})
	degrees, offset := r.Number("srt", 0), r.Number("offset", 0.5)
	return r.Add(chart.GenerateItems(r.Call, max(len(points), len(labels)), func(i int) plot.Mark {
		label := plot.NewCentredLabel(chart.RecycleAt(points, i), chart.RecycleAt(labels, i), chart.WithFace(plot.Font{
			Color: chart.RecycleAt(colors, i), Scale: chart.RecycleAt(sizes, i),
		}, chart.RecycleAt(fontFaces, i)))
		label.Align.X, label.Degrees, label.AvoidOverlap = alignment[0], degrees, true
		if len(alignment) > 1 {
			label.Align.Y = alignment[1]
		}
		side := chart.RecycleAt(sides, i)
		if side >= 1 && side <= 4 {
			direction := []plot.Point{plot.Pt(0, -1), plot.Pt(-1, 0), plot.Pt(0, 1), plot.Pt(1, 0)}[int(side)-1]
			label.Align, label.Offset = plot.Pt(0.5, 0.5).Sub(direction.Scale(0.5)), direction.Scale(offset)
		}
		return label
	})...)
}

func measureTextWidths(r *chart.Request) value.Value {
	font, unitsPerPoint := r.Font("", 1, 1), 1.0/72
	units := r.Choice("units")
	if units != "inches" {
		panel := r.Panel()
		width := r.Device().Size.X * panel.Region.Size().X
		font.Scale, unitsPerPoint = font.Scale*panel.TextScale, 1/width
		if units == "user" {
			unitsPerPoint = (panel.X.To - panel.X.From) /
				(width - (panel.Margins[plot.Left]+panel.Margins[plot.Right])*plot.LineHeight*panel.TextScale)
		}
	}
	return value.Of(value.Map(r.LabelOption("s"), func(label string) float64 {
		return unitsPerPoint * plot.MeasureTextWidth(label, font)
	}))
}

func toSide(number float64) plot.Side {
	if !(number >= 1 && number <= 4) {
		panic(value.Errorf("'side' must be 1, 2, 3 or 4"))
	}
	return plot.Side(number - 1)
}

func selectScale(r *chart.Request, side plot.Side) plot.Scale {
	return []plot.Scale{r.Panel().X, r.Panel().Y}[side%2]
}

func addCaptions(r *chart.Request, captions []plot.Caption) value.Value {
	panel := r.Panel()
	for _, caption := range captions {
		page := r.Device().Page()
		if r.Flag("outer", false) {
			page.Captions = append(page.Captions, caption)
		} else {
			panel.Add(caption)
		}
	}
	return value.Null
}

func drawMarginText(r *chart.Request) value.Value {
	labels := r.LabelOption("text")
	sides := r.NonEmptyNumbers("side", 3)
	lines := r.NonEmptyNumbers("line", 0)
	positions := chart.FilterFinite(r.NonEmptyNumbers("at"))
	if len(labels) == 0 && r.ChartOption("text") != value.Null {
		panic(value.Errorf("zero-length 'text' specified"))
	}
	colors, font := r.Colors("col", chart.Black()), r.Font("", 1, 1)
	return addCaptions(r, value.Map(value.Range(max(len(labels), len(sides), len(positions))),
		func(i int) plot.Caption {
			font.Color = chart.RecycleAt(colors, i)
			caption := plot.NewTitle(toSide(chart.RecycleAt(sides, i)), chart.RecycleAt(lines, i),
				chart.RecycleAt(labels, i), font)
			caption.Position, caption.Align = r.Number("adj", 0.5), r.Number("adj", 0.5)
			if len(positions) > 0 && r.Flag("outer", false) {
				caption.Position = chart.RecycleAt(positions, i)
			} else if len(positions) > 0 {
				caption.Position = selectScale(r, caption.Side).ToFraction(chart.RecycleAt(positions, i))
			}
			return caption
		}))
}

func drawAxis(r *chart.Request) value.Value {
	side := toSide(r.Float("side"))
	positions, labels := r.Numbers("at", selectScale(r, side).ComputeTicks(5)...), []string(nil)
	v := r.Arg("labels")
	if v != value.Null && v.Type() != value.LogicalType {
		labels = chart.FormatLabels(v)
		if len(labels) != len(positions) {
			panic(value.Errorf("'at' and 'labels' lengths differ, %d != %d", len(positions), len(labels)))
		}
	} else if v != value.Null && value.AsBools(v)[0] != value.True {
		labels = make([]string, len(positions))
	}
	mark := r.NewAxis(side, positions, labels)
	mark.Font = chart.WithFace(mark.Font, r.Number("font", r.Number("font.axis", 1)))
	mark.Pen = r.Pens("col", chart.Black())(0)
	if !r.Bool("tick") {
		mark.Pen = plot.Pen{}
	}
	r.Add(mark)
	return r.InvokeWith("sort", value.Arg{Value: value.Of(positions)}, value.Named("na.last", value.Lgl(true)))
}
