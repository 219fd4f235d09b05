package graphargs

import (
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
)

// ReadEndpointColumns returns the first two columns of the matrix or data frame in the argument name.
func ReadEndpointColumns(c *eval.Call, name string) (from, to value.Value) {
	switch v := c.Vector(name); {
	case value.IsFrame(v) && v.Len() >= 2:
		return value.Unfactor(v.At(0)), value.Unfactor(v.At(1))
	case value.IsMatrix(v) && value.Dim(v)[1] == 2:
		return v.Slice(0, v.Len()/2), v.Slice(v.Len()/2, v.Len())
	}
	panic(c.NewArgumentError(name, "a matrix or data frame with two columns for the endpoints of the edges"))
}

// FromEndpoints returns the graph with an edge from each from[i] to to[i]. vertices holds the vertex names; if
// it is NULL, they are the distinct endpoints.
func FromEndpoints(from, to []string, vertices value.Value, directed bool) *convert.IGraph {
	if slices.Contains(from, value.NAString) || slices.Contains(to, value.NAString) {
		panic(value.Errorf("the end of an edge cannot be NA"))
	}
	if vertices == value.Null {
		names, indexSets := convert.EncodeSets([][]string{from, to})
		g := convert.NewIGraph(names, directed)
		g.From, g.To = indexSets[0], indexSets[1]
		return g
	}
	names := value.Labels(vertices)
	CheckDistinct(names)
	g := convert.NewIGraph(names, directed)
	nodes := convert.NewNodeIndex(names)
	g.From, g.To = nodes.FindAll(from), nodes.FindAll(to)
	return g
}

// GetNumericAttribute returns the numeric edge attribute name of g, or nil if there is none.
func GetNumericAttribute(g *convert.IGraph, name string) []float64 {
	attr := g.EdgeAttrs.Get(name)
	if attr == value.Null {
		return nil
	}
	if !value.IsNumeric(attr) {
		panic(value.Errorf("the edges' attribute '%s' must be numeric", name))
	}
	return value.AsDoubles(attr)
}
