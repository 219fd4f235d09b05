package graphargs

import (
	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
)

func SelectAttributes(g *convert.IGraph, isEdgeLevel bool) *convert.Attributes {
	return Choose(isEdgeLevel, &g.EdgeAttrs, &g.VertexAttrs)
}

func CountMembers(g *convert.IGraph, isEdgeLevel bool) int {
	return Choose(isEdgeLevel, len(g.From), g.VertexCount)
}

// SetAttribute sets the attribute name of the vertices or edges in members to v, recycled. If the attribute
// is new, the other vertices or edges get NA.
func SetAttribute(g *convert.IGraph, isEdgeLevel bool, name string, members []int, v value.Value) {
	attrs, size := SelectAttributes(g, isEdgeLevel), CountMembers(g, isEdgeLevel)
	if _, ok := v.(value.Vector); !ok {
		panic(value.Errorf("the attribute '%s' must be a vector or a list, not %s", name, eval.Describe(v)))
	}
	switch {
	case v == value.Null:
		return
	case v.Len() != len(members) && (v.Len() == 0 || v.Len() > max(len(members), 1) || len(members)%v.Len() != 0):
		panic(
			value.Errorf(
				"the attribute '%s' needs a value for each of the %d %s, or a pattern that repeats evenly, not %d "+
					"values", name, len(members), Choose(isEdgeLevel, "edges", "vertices"), v.Len()))
	case IsFullRange(members, size):
		recycled := value.Select(value.WithNames(value.AsVector(v), nil), value.Map(members, func(i int) int {
			return i % v.Len()
		}))
		attrs.Set(name, recycled)
		return
	}
	v = value.AsVector(value.Unfactor(v)).Recycle(len(members))
	oldValues := value.AsVector(value.Unfactor(attrs.Get(name)))
	commonType := max(oldValues.Type(), v.Type())
	newValues := value.Coerce(oldValues, commonType).Take(value.Range(size))
	newValues.Put(members, value.Coerce(v, commonType))
	attrs.Set(name, newValues)
}

func SetNamedAttributes(g *convert.IGraph, isEdgeLevel bool, members []int, attrs []value.Arg) {
	for _, attr := range attrs {
		if attr.Name == "" {
			panic(value.Errorf("each attribute needs a name"))
		}
		SetAttribute(g, isEdgeLevel, attr.Name, members, attr.Value)
	}
}
