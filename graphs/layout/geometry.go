package layout

import "math"

// A Point is a position or a displacement in the plane.
type Point struct{ X, Y float64 }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns p times k.
func (p Point) Scale(k float64) Point { return Point{p.X * k, p.Y * k} }

// Norm returns the length of p.
func (p Point) Norm() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Interpolate returns the linear interpolation p + t(q - p).
func (p Point) Interpolate(q Point, t float64) Point { return p.Add(q.Sub(p).Scale(t)) }

// RotateLeft returns p rotated by 90 degrees anticlockwise.
func (p Point) RotateLeft() Point { return Point{-p.Y, p.X} }

// Dot returns the inner product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// FromPolar returns the point with the polar coordinates radius and angle, in radians.
func FromPolar(radius, angle float64) Point {
	return Point{radius * math.Cos(angle), radius * math.Sin(angle)}
}

// ProjectOntoSegment returns the point of the segment from a to b that is nearest to p.
func (p Point) ProjectOntoSegment(a, b Point) Point {
	direction := b.Sub(a)
	switch projection, squaredLength := p.Sub(a).Dot(direction), direction.Dot(direction); {
	case projection <= 0:
		return a
	case projection >= squaredLength:
		return b
	default:
		return a.Add(direction.Scale(projection / squaredLength))
	}
}

// SegmentsCross reports whether the segments ab and cd cross at a point inside both.
func SegmentsCross(a, b, c, d Point) bool {
	const threshold = -1e-12
	normal := b.Sub(a).RotateLeft()
	if normal.Dot(c.Sub(a))*normal.Dot(d.Sub(a)) >= threshold {
		return false
	}
	normal = d.Sub(c).RotateLeft()
	return normal.Dot(a.Sub(c))*normal.Dot(b.Sub(c)) < threshold
}

// CountCrossings counts the pairs of edges that cross when they are drawn straight.
func CountCrossings(g Graph, positions []Point) (count int) {
	for i, e := range g.Edges {
		for _, f := range g.Edges[:i] {
			if SegmentsCross(positions[e.From], positions[e.To], positions[f.From], positions[f.To]) {
				count++
			}
		}
	}
	return count
}

// BoundingBox returns the corners of the axis-aligned bounding box of points.
func BoundingBox(points []Point) (minCorner, maxCorner Point) {
	if len(points) > 0 {
		minCorner, maxCorner = points[0], points[0]
	}
	for _, p := range points {
		minCorner = Point{min(minCorner.X, p.X), min(minCorner.Y, p.Y)}
		maxCorner = Point{max(maxCorner.X, p.X), max(maxCorner.Y, p.Y)}
	}
	return minCorner, maxCorner
}
