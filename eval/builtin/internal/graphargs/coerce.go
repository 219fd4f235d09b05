package graphargs

import (
	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

// The representations of a graph as an R value.
const (
	ObjectForm   = "igraph"
	GraphNELForm = "graphNEL"
	MatrixForm   = "matrix"
	SparseForm   = convert.SparseClass
)

func ReadForm(c *eval.Call, name string) string {
	form := c.OneOf(name, ObjectForm, GraphNELForm, MatrixForm, SparseForm, "Matrix", "NEL")
	switch form {
	case "Matrix":
		return SparseForm
	case "NEL":
		return GraphNELForm
	}
	return form
}

func DetectForm(v value.Value) string {
	for _, form := range []string{GraphNELForm, SparseForm} {
		if value.Inherits(v, form) {
			return form
		}
	}
	if value.IsMatrix(v) {
		return MatrixForm
	}
	return ObjectForm
}

func NewConverter(param, form string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value { return ConvertView(ReadView(c, param), form) }
}

func ConvertView(w *View, form string) value.Value {
	isMatrix := value.IsMatrix(w.Source)
	switch {
	case form == DetectForm(w.Source):
		return w.Source
	case form == SparseForm:
		return value.WithClass(ConvertView(w, MatrixForm), SparseForm)
	case form == MatrixForm && isMatrix:
		return value.With(w.Source, "class", value.Null)
	case form == MatrixForm:
		return ToAdjacencyMatrix(w.Object(), nil)
	case isMatrix:
		return ConvertGraph(w.Graph(), form)
	}
	return ConvertObject(w.Object(), form)
}

func ConvertObject(g *convert.IGraph, form string) value.Value {
	if form == MatrixForm || form == SparseForm {
		return ConvertView(&View{Source: ToAdjacencyMatrix(g, nil)}, form)
	}
	clone := *g
	clone.IsGraphNEL = form == GraphNELForm
	return clone.ToValue()
}

func ConvertGraph(g *convert.Graph, form string) value.Value {
	if form == MatrixForm || form == SparseForm {
		return ConvertView(&View{Source: g.ToAdjacencyMatrix()}, form)
	}
	CheckEdgeCount(float64(g.CountEdges(graphs.Undirected)))
	return ConvertObject(ToLabelledIGraph(g), form)
}

// ToLabelledIGraph returns g as an igraph with the vertex attribute label, which gRbase sets on the graphs that it
// computes.
func ToLabelledIGraph(g *convert.Graph) *convert.IGraph {
	object := g.ToIGraph()
	object.VertexAttrs.Set("label", value.Of(g.Names))
	return object
}

// ToAdjacencyMatrix returns the matrix of the summed weights of the edges of g, or of edge counts if weights is
// nil.
func ToAdjacencyMatrix(g *convert.IGraph, weights []float64) *value.Double {
	m := value.Make[float64](value.CheckLength(float64(g.VertexCount) * float64(g.VertexCount)))
	for e, u := range g.From {
		v, weight := g.To[e], 1.0
		if weights != nil {
			weight = weights[e]
		}
		m.V[u+g.VertexCount*v] += weight
		if !g.Directed && u != v {
			m.V[v+g.VertexCount*u] += weight
		}
	}
	m = value.WithDim(m, g.VertexCount, g.VertexCount)
	if g.IsNamed() {
		return value.WithDimNames(m, nil, g.Names(), g.Names())
	}
	return m
}

// IsDirected reports whether w has only directed edges. It is false for an undirected graph object without
// edges.
func IsDirected(w *View) bool {
	g := w.Graph()
	return (g.Directed || value.IsMatrix(w.Source)) && !g.HasEdgeKind(graphs.Undirected) &&
		!g.HasEdgeKind(graphs.Bidirected)
}

func MarkSparseIfMatrix(v value.Value) value.Value {
	if value.IsMatrix(v) {
		return value.WithClass(v, SparseForm)
	}
	return v
}

func FormatEdgeMode(g *convert.IGraph) string { return Choose(g.Directed, "directed", "undirected") }
