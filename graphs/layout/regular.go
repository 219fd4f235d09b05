package layout

import "math"

// ComputeCircle puts the nodes in order on the unit circle, anticlockwise from the right, and the others of the n
// nodes at its centre.
func ComputeCircle(n int, order []int) []Point {
	positions := make([]Point, n)
	for i, v := range order {
		positions[v] = FromPolar(1, 2*math.Pi/float64(len(order))*float64(i))
	}
	return positions
}

// ComputeGrid puts n nodes in rows of width nodes, from the bottom. A width of 0 gives a square.
func ComputeGrid(n, width int) []Point {
	if width <= 0 {
		width = int(math.Ceil(math.Sqrt(float64(n))))
	}
	positions := make([]Point, n)
	for v := range positions {
		positions[v] = Point{float64(v % width), float64(v / width)}
	}
	return positions
}
