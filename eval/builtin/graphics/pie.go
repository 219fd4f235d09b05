package graphics

import (
	"math"
	"strconv"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/graphs/layout"
	"chordal/stats/special"
)

var pieBuiltins = []eval.Builtin{
	{
		Name: "pie",
		Params: "x, labels = names(x), edges = 200, radius = 0.8, clockwise = FALSE, " +
			"init.angle = if (clockwise) 90 else 0, density = NULL, angle = 45, col = NULL, border = NULL, " +
			"lty = NULL, main = NULL, ...",
		Inert: "edges angle", Fn: chart.WrapDrawing(drawPie),
		Help: "Draws a pie chart.", Example: "pie(c(a = 1, b = 2, c = 3))",
	},
}

func drawPie(r *chart.Request) value.Value {
	values, total := r.Floats("x"), 0.0
	for _, sliceValue := range values {
		total += sliceValue
		if !(sliceValue >= 0) || !special.IsFinite(sliceValue) {
			panic(value.Errorf("'x' values must be positive"))
		}
	}
	if total == 0 {
		panic(value.Errorf("'x' must have a positive value"))
	}
	labels := r.LabelOption("labels", value.Names(r.Arg("x"))...)
	fills := r.Fills(chart.ParseColors("#8FB4DC", "#F9C766", "#7FD6B0", "#E8A9CC", "#C4C4C4", "#F7F08F", "#F0A07A")...)
	pens := r.BorderPens()
	r.SetDefault("asp", value.Num(1))
	r.OpenWindow([]float64{-1, 1}, []float64{-1, 1}, 1, 1, 1, 1)
	angle, radius := r.Float("init.angle")*math.Pi/180, r.Float("radius")
	for i, sliceValue := range values {
		sliceAngle := 2 * math.Pi * sliceValue / total
		if r.Bool("clockwise") {
			sliceAngle = -sliceAngle
		}
		direction, text := layout.FromPolar(1, angle+sliceAngle/2), strconv.Itoa(i+1)
		if len(labels) > 0 {
			text = chart.RecycleAt(labels, i)
		}
		outline := append(
			plot.SampleArc(plot.Point{}, radius, angle, angle+sliceAngle, 2+int(16*math.Abs(sliceAngle))), plot.Point{})
		label := plot.Label{
			Position: direction.Scale(1.08 * radius), Text: text, Font: r.Font("", 1, 1),
			Align: plot.Pt(0.5-math.Copysign(0.5, direction.X), 0.5-direction.Y/2),
		}
		label.Font.Color = chart.Black()
		r.Add(plot.Polygon{Points: outline, Fill: chart.RecycleAt(fills, i), Pen: pens(i)}, plot.Unclipped{Mark: label})
		angle += sliceAngle
	}
	return r.AddTitles("", "")
}
