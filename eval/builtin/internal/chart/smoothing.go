package chart

import (
	"cmp"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/stats/dist"
	"chordal/stats/quantile"
	"chordal/stats/smooth"
	"chordal/stats/special"
)

// ComputeLowess returns the lowess curve through the finite points of s.
func (r *Request) ComputeLowess(s Series, span float64, iterations int) Series {
	points := slices.DeleteFunc(s.Points(), func(p plot.Point) bool { return !special.IsFinite(p.X + p.Y) })
	if len(points) == 0 || !(span > 0) {
		panic(value.Errorf("a smooth curve needs at least one finite point and a positive span"))
	}
	r.DoInterruptible(len(points)*eval.SortStepsPerElement, func() {
		slices.SortStableFunc(points, func(p, q plot.Point) int { return cmp.Compare(p.X, q.X) })
	})
	xs := value.Map(points, func(p plot.Point) float64 { return p.X })
	ys := value.Map(points, func(p plot.Point) float64 { return p.Y })
	delta := r.FiniteNumber("delta", 0.01*(xs[len(xs)-1]-xs[0]))
	if delta < 0 {
		panic(value.Errorf("'delta' must not be negative"))
	}
	return Series{
		Xs: xs, Ys: r.RunInterruptible(len(xs)*len(xs), func() []float64 {
			return smooth.Lowess(xs, ys, min(span, 1), iterations, delta)
		}),
	}
}

// ComputePlottingPositions returns the n probabilities of R's ppoints, with the offset in the argument a.
func (r *Request) ComputePlottingPositions(n int) []float64 {
	offset := r.FiniteNumber("a", 0.5)
	if n <= 10 {
		offset = r.FiniteNumber("a", 3.0/8)
	}
	return quantile.PlottingPositions(n, offset)
}

// ComputeNormalScores returns the normal quantile for the rank of each element of ys.
func (r *Request) ComputeNormalScores(ys []float64) []float64 {
	order := r.RunInterruptible(len(ys)*eval.SortStepsPerElement, func() []int {
		return value.Order(value.SortKey{Values: value.Of(ys)})
	})
	order = slices.DeleteFunc(order, func(i int) bool { return math.IsNaN(ys[i]) })
	scores := slices.Repeat([]float64{value.NA()}, len(ys))
	for rank, p := range r.ComputePlottingPositions(len(order)) {
		r.CheckInterrupt()
		scores[order[rank]] = dist.Normal{SD: 1}.Quantile(p, dist.Lower)
	}
	return scores
}
