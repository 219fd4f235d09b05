package graphargs

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

func (w *View) Find(isEdgeLevel bool, v value.Value) []int {
	if isEdgeLevel {
		return w.FindEdges(v)
	}
	return w.FindVertices(v)
}

// FindVertices returns the indexes of the vertices in v. As in igraph, strings are names and numbers are
// positions.
func (w *View) FindVertices(v value.Value) []int {
	switch {
	case v.Type() == value.ListType:
		return slices.Concat(value.Map(value.AsList(v), w.FindVertices)...)
	case v != value.Null && !value.IsAtomic(v):
		panic(value.Errorf("vertices must be given by name or number, not as %s", eval.Describe(v)))
	case value.IsNumeric(v):
		rejectIndexes(v, "vertices", func(number float64) bool { return number == 0 })
		return convert.ResolveSubscript(v, w.Object().VertexCount, "node", "the graph")
	}
	return w.Nodes().Resolve(v)
}

// rejectIndexes raises an error if a number in v satisfies isInvalid. igraph rejects these subscripts, which
// would silently select nothing or nearly everything.
func rejectIndexes(v value.Value, pluralNoun string, isInvalid func(number float64) bool) {
	if v.Type() == value.LogicalType {
		return
	}
	numbers := value.AsDoubles(v)
	i := slices.IndexFunc(numbers, isInvalid)
	if i >= 0 {
		panic(
			value.Errorf("%s are numbered from 1, so there is no number %s", pluralNoun,
				value.NumberToString(numbers[i])))
	}
}

// FindEdges returns the indexes of the edges in v: numbers, edge names, or endpoint names in the form "a|b".
func (w *View) FindEdges(v value.Value) []int {
	switch {
	case v.Type() == value.ListType:
		return slices.Concat(value.Map(value.AsList(v), w.FindEdges)...)
	case v == value.Null || value.IsNumeric(v):
		rejectIndexes(v, "edges", func(number float64) bool { return number <= 0 })
		return convert.ResolveSubscript(v, len(w.Object().From), "edge", "the graph")
	}
	edgeNames := convert.NameIndex{Names: value.Labels(w.Object().EdgeAttrs.Get("name"))}
	return value.Map(value.Labels(v), func(name string) int {
		e := edgeNames.Lookup(name)
		if e >= 0 {
			return e
		}
		if !strings.Contains(name, "|") {
			panic(
				value.Errorf(`the graph has no edge named '%s'; write the endpoints as "a|b"`,
					value.FormatNAString(name)))
		}
		from, to := w.splitEdgeName(name)
		return w.mustFindEdge(w.Nodes().Find(from), w.Nodes().Find(to), graphs.Out)
	})
}

// splitEdgeName splits name at the first "|" that has a node name on each side, because node names may contain
// "|".
func (w *View) splitEdgeName(name string) (from, to string) {
	for i, character := range name {
		if character == '|' && w.Nodes().Lookup(name[:i]) >= 0 && w.Nodes().Lookup(name[i+1:]) >= 0 {
			return name[:i], name[i+1:]
		}
	}
	from, to, _ = strings.Cut(name, "|")
	return from, to
}

func (w *View) mustFindEdge(u, v int, mode graphs.Mode) int {
	e := w.Network().FindEdge(u, v, mode)
	if e < 0 {
		panic(value.Errorf("the graph has no edge from '%s' to '%s'", w.Names()[u], w.Names()[v]))
	}
	return e
}

func (w *View) FindEdgesBetween(from, to []int, mode graphs.Mode) []int {
	return value.Zip(from, to, len(from), func(u, v int) int { return w.mustFindEdge(u, v, mode) })
}

// ReadMembers returns the vertices or edges in the argument name, or all of them if it is missing.
func ReadMembers(c *eval.Call, name string, w *View, isEdgeLevel bool) []int {
	if !c.Has(name) {
		return value.Range(CountMembers(w.Object(), isEdgeLevel))
	}
	return w.Find(isEdgeLevel, c.Arg(name))
}

func ReadVertices(c *eval.Call, name string, w *View) []int { return ReadMembers(c, name, w, false) }

func ReadVertex(c *eval.Call, name string, w *View) int {
	vertices := w.FindVertices(c.Arg(name))
	if len(vertices) != 1 {
		panic(c.NewArgumentError(name, "one vertex"))
	}
	return vertices[0]
}

// SplitEndpoints splits the consecutive pairs in endpoints into tails and heads.
func SplitEndpoints(endpoints []int) (from, to []int) {
	if len(endpoints)%2 != 0 {
		panic(value.Errorf("each edge needs two endpoints, but the number of endpoints is %d", len(endpoints)))
	}
	for pair := range slices.Chunk(endpoints, 2) {
		from, to = append(from, pair[0]), append(to, pair[1])
	}
	return from, to
}

// NormalizeEndpoints returns the endpoints of the edges of g, with each vertex v mapped to newIndexes[v]. If g is
// undirected, the smaller index is in from.
func NormalizeEndpoints(g *convert.IGraph, newIndexes []int) (from, to []int) {
	from, to = indices.Pick(newIndexes, g.From), indices.Pick(newIndexes, g.To)
	for e := 0; e < len(from) && !g.Directed; e++ {
		from[e], to[e] = min(from[e], to[e]), max(from[e], to[e])
	}
	return from, to
}
