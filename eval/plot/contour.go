package plot

import (
	"slices"

	"chordal/stats/special"
)

// TraceContours returns the curves on which a surface equals level, by marching squares. heights is on the grid of
// xs and ys, with x varying fastest; squares with a missing corner are skipped.
func TraceContours(xs, ys, heights []float64, level float64) [][]Point {
	var segments [][2]Point
	for j := 1; j < len(ys); j++ {
		for i := 1; i < len(xs); i++ {
			corners := [4][2]int{{i - 1, j - 1}, {i, j - 1}, {i, j}, {i - 1, j}}
			crossings, cornerSum := make([]Point, 0, 4), 0.0
			for k, from := range corners {
				to := corners[(k+1)%4]
				if k >= 2 { // so that the adjacent square computes an identical point
					from, to = to, from
				}
				a, b := heights[from[0]+len(xs)*from[1]]-level, heights[to[0]+len(xs)*to[1]]-level
				cornerSum += a + b
				if (a > 0) != (b > 0) {
					crossings = append(crossings, Pt(xs[from[0]], ys[from[1]]).Interpolate(Pt(xs[to[0]], ys[to[1]]),
						a/(a-b)))
				}
			}
			if !special.IsFinite(cornerSum) {
				continue
			}
			// At a saddle, the mean of the corners determines how the crossings are paired.
			if len(crossings) == 4 && (cornerSum > 0) != (heights[i-1+len(xs)*(j-1)] > level) {
				crossings = append(crossings[1:], crossings[0])
			}
			for ; len(crossings) >= 2; crossings = crossings[2:] {
				segments = append(segments, [2]Point{crossings[0], crossings[1]})
			}
		}
	}
	return joinSegments(segments)
}

// joinSegments links the segments that share an endpoint into polylines.
func joinSegments(segments [][2]Point) (curves [][]Point) {
	segmentsByEndpoint, visited := map[Point][]int{}, make([]bool, len(segments))
	for i, segment := range segments {
		segmentsByEndpoint[segment[0]], segmentsByEndpoint[segment[1]] = append(segmentsByEndpoint[segment[0]], i),
			append(segmentsByEndpoint[segment[1]], i)
	}
	for first, segment := range segments {
		if visited[first] {
			continue
		}
		curve := []Point{segment[0]}
		for range 2 {
			for {
				end := curve[len(curve)-1]
				k := slices.IndexFunc(segmentsByEndpoint[end], func(i int) bool { return !visited[i] })
				if k < 0 {
					break
				}
				next := segmentsByEndpoint[end][k]
				visited[next], curve = true, append(curve, segments[next][1-slices.Index(segments[next][:], end)])
			}
			slices.Reverse(curve)
		}
		curves = append(curves, curve)
	}
	return curves
}
