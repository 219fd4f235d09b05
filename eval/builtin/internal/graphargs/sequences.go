package graphargs

import (
	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

// A sequence of vertices or edges is an integer vector of one of these classes, with its graph as an
// attribute.
const (
	vertexClass       = "igraph.vs"
	EdgeClass         = "igraph.es"
	GraphAttribute    = "graph"
	DetailedAttribute = "single" // set by [[, to print the attributes
)

type Sequence struct {
	*View
	IsEdgeLevel bool
	Members     []int
}

func (w *View) ToVertexSequence(members []int) value.Value {
	return Sequence{w, false, members}.ToValue()
}
func (w *View) ToEdgeSequence(members []int) value.Value { return Sequence{w, true, members}.ToValue() }

func (w *View) ToVertexSequences(c *eval.Call, sets [][]int) value.Value {
	return MapToList(c, sets, w.ToVertexSequence)
}

// Labels returns the vertex names, or the 1-based vertex numbers if there are no names.
func (w *View) Labels() value.Vector {
	switch names := w.Object().VertexAttrs.Get("name"); {
	case value.IsNumeric(names):
		return value.WithoutAttributes(value.AsVector(names))
	case names != value.Null:
		return value.Of(w.Names())
	}
	return ToDoubles(value.Range(w.Object().VertexCount), 1)
}

// AddVertexNames returns results, which has an element for each of vertices, with their names if the graph is named.
func (w *View) AddVertexNames(results value.Value, vertices []int) value.Value {
	if !w.Object().IsNamed() {
		return results
	}
	if IsFullRange(vertices, w.Object().VertexCount) {
		return value.WithNames(results, w.Names())
	}
	return value.WithNames(results, indices.Pick(w.Names(), vertices))
}

// IsFullRange reports whether members is 0, 1, ..., n-1, in which case attributes need not be copied.
func IsFullRange(members []int, n int) bool {
	for i, member := range members {
		if member != i {
			return false
		}
	}
	return len(members) == n
}

func (s Sequence) ToValue() value.Value {
	var v value.Value = value.ToOneBased(s.Members)
	if !s.IsEdgeLevel {
		v = s.AddVertexNames(v, s.Members)
	}
	return value.With(value.WithClass(v, Choose(s.IsEdgeLevel, EdgeClass, vertexClass)), GraphAttribute, s.Value())
}

// GetEndpoints returns the endpoints of the edges of g indexed by edges.
func GetEndpoints(g *convert.IGraph, edges []int) (from, to []int) {
	return indices.Pick(g.From, edges), indices.Pick(g.To, edges)
}

func (s Sequence) FormatEdgeNames(separator string) []string {
	from, to := GetEndpoints(s.Object(), s.Members)
	return value.Zip(from, to, len(from), func(u, v int) string { return s.Names()[u] + separator + s.Names()[v] })
}
