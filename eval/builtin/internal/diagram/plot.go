package diagram

import (
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/convert"
	"chordal/eval/value"
)

// StyleParams follow `...`, so that they complete at the prompt and match only in full.
const StyleParams = "vertex.color, vertex.frame.color, vertex.size, vertex.shape, vertex.label, vertex.label.color, " +
	"vertex.label.cex, " +
	"vertex.label.font, vertex.label.dist, vertex.label.degree, edge.color, edge.width, edge.lty, edge.curved, " +
	"edge.arrow.mode, " +
	"edge.arrow.size, edge.label, edge.label.color, edge.label.cex, mark.groups, mark.col, mark.border"

// PlotGraph draws the argument x, which is any object that ReadFigure accepts.
func PlotGraph(r *chart.Request) value.Value {
	r.IgnoreArguments("canvas.width canvas.height radius arrow")
	y := r.ChartOption("y")
	if y.Type() == value.CharacterType {
		r.SetDefault("layout", y)
	}
	x := r.Arg("x")
	rip := value.Field(x, "rip")
	if rip != value.Null && !convert.IsGraph(x) && r.StringOption("type", "") == "jt" {
		x = rip
	}
	f := ReadFigure(r, x)
	convert.ApplyGraphvizAttributes(f.Source, r.ChartOption("attrs"), r.ChartOption("nodeAttrs"),
		r.ChartOption("edgeAttrs"))
	return DrawFigure(r, ApplyStyleAndLayout(r, f))
}
