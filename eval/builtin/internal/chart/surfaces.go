package chart

import (
	"slices"
	"sort"

	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/stats/special"
)

// ComputeZLimits returns zlim, or else the range of the finite heights.
func (r *Request) ComputeZLimits(heights []float64) (low, high float64) {
	limits := r.NonEmptyNumbers("zlim")
	if limits == nil {
		limits = FilterFinite(heights)
		if len(limits) == 0 {
			return 0, 0
		}
	} else if len(limits) != 2 || !special.IsFinite(limits[1]-limits[0]) {
		panic(NewValueError("zlim", "two finite numbers", r.ChartOption("zlim")))
	}
	return slices.Min(limits), slices.Max(limits)
}

// NewColorScale returns a function that maps a value to its colour, from col and either breaks or zlim.
func (r *Request) NewColorScale(values []float64) func(float64) plot.Color {
	colors := r.Fills(InterpolateColors(LoadBrewerPalette("YlOrRd", 9), 24)...)
	low, high := r.ComputeZLimits(values)
	breaks := value.SortNumbers(r.Numbers("breaks", Linspace(low, high, len(colors)+1)...))
	if len(breaks) != len(colors)+1 {
		panic(value.Errorf("must have one more break than colour"))
	}
	return func(x float64) plot.Color {
		if !(x >= breaks[0] && x <= breaks[len(colors)]) {
			return plot.Color{}
		}
		return colors[max(0, sort.SearchFloat64s(breaks, x)-1)]
	}
}
