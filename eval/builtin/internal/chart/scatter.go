package chart

import (
	"math"
	"slices"

	"chordal/eval/plot"
	"chordal/eval/value"
)

// PlotPair draws y against x, selecting the chart type from the types of the two variables.
func (r *Request) PlotPair(x, y value.Arg) value.Value {
	if value.IsFactor(x.Value) && y.Value == value.Null {
		return r.DrawBars(r.Invoke("table", x.Value))
	}
	if value.IsFactor(x.Value) || value.IsFactor(y.Value) && r.Name() != "plot.default" {
		if x.Value.Len() != y.Value.Len() {
			panic(value.Errorf("'x' and 'y' lengths differ: %d and %d", x.Value.Len(), y.Value.Len()))
		}
		r.SetDefault("xlab", value.Str(x.Name))
		r.SetDefault("ylab", value.Str(y.Name))
		if !value.IsFactor(y.Value) {
			return r.DrawBoxes(value.Fields(r.Invoke("split", y.Value, x.Value)))
		}
		if !value.IsFactor(x.Value) {
			x.Value = r.InvokeWith("cut", value.Arg{Value: x.Value},
				value.Named("breaks", r.Invoke("pretty", x.Value)), value.Named("include.lowest", value.Lgl(true)))
		}
		r.SetDefault("color", value.Lgl(true))
		return r.DrawMosaic(r.Invoke("table", x.Value, y.Value))
	}
	s := NewSeries(x, y).RequireEqualLengths()
	panel := r.OpenWindow(s.Xs, s.Ys)
	if value.Inherits(x.Value, "Date") && y.Value != value.Null {
		days := slices.Compact(value.Map(panel.X.ComputeTicks(4), math.Ceil))
		r.AddAxes(
			r.NewAxis(plot.Bottom, days, value.AsStrings(r.Invoke("format", value.WithClass(value.Of(days), "Date")))))
		r.ChartArgs["xaxt"] = value.Str("n")
	}
	r.ChartOption("panel.first")
	r.DrawSeries(s, "p")
	r.ChartOption("panel.last")
	return r.AddAxesAndTitles(s.Xlab, s.Ylab)
}

// SelectSeriesStyle returns a request in which each argument in names has only its element for series i.
func (r *Request) SelectSeriesStyle(i int, names ...string) *Request {
	var styles []value.Arg
	for _, name := range names {
		v := value.AsVector(r.ChartOption(name))
		if v.Len() > 0 {
			styles = append(styles, value.Named(name, v.At(i%v.Len())))
		}
	}
	return r.WithArguments(styles...)
}
