package apply

import (
	"slices"

	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

// A shape holds the extents, labels and titles of an array's dimensions, or of a subset of them.
type shape struct {
	dim    []int
	labels [][]string
	titles []string // nil if no dimension has a title
}

// newShape returns the shape of x. A vector has one dimension.
func newShape(x value.Value) shape {
	dim := value.Dim(x)
	if dim == nil {
		return shape{dim: []int{x.Len()}, labels: [][]string{value.Names(x)}}
	}
	return shape{
		dim, value.Map(value.Range(len(dim)), func(d int) []string { return value.DimLabels(x, d) }),
		value.DimTitles(x),
	}
}

func (s shape) selectDimensions(dimensions []int) shape {
	selection := shape{dim: indices.Pick(s.dim, dimensions), labels: indices.Pick(s.labels, dimensions)}
	if s.titles != nil {
		selection.titles = indices.Pick(s.titles, dimensions)
	}
	return selection
}

func (s shape) concat(other shape) shape {
	combined := shape{dim: slices.Concat(s.dim, other.dim), labels: slices.Concat(s.labels, other.labels)}
	if s.titles != nil || other.titles != nil {
		combined.titles = make([]string, len(combined.dim))
		copy(combined.titles, s.titles)
		copy(combined.titles[len(s.dim):], other.titles)
	}
	return combined
}

func (s shape) size() int { return value.CheckLength(table.Size(s.dim)) }

func (s shape) toArray(cells value.Vector) value.Vector {
	return value.WithDimNames(value.WithDim(cells, s.dim...), s.titles, s.labels...)
}

// toVectorOrArray is like toArray, but returns a named vector if s has one dimension.
func (s shape) toVectorOrArray(cells value.Vector) value.Vector {
	switch len(s.dim) {
	case 0:
		return cells
	case 1:
		return value.WithNames(cells, s.labels[0])
	}
	return s.toArray(cells)
}
