package convert

import (
	"slices"
	"strings"

	"chordal/eval/value"
)

// ApplyGraphvizAttributes sets g's attributes from Rgraphviz rendering attributes: first the lists node and
// edge in defaults, then nodeAttrs and edgeAttrs, whose values are named by node, or by edge as "a~b". Any of
// the three may be NULL.
func ApplyGraphvizAttributes(g *IGraph, defaults, nodeAttrs, edgeAttrs value.Value) {
	names := g.Names()
	buildEdgeNames := func(from, to []int) []string {
		return value.Zip(from, to, len(from), func(u, v int) string { return names[u] + "~" + names[v] })
	}
	for _, attr := range slices.Concat(value.Fields(value.Field(defaults, "node")), value.Fields(nodeAttrs)) {
		if attr.Name == "label" && g.VertexAttrs.Get("label") == value.Null {
			g.VertexAttrs.Set("label", value.Of(names))
		}
		defaultColour := "black"
		if strings.HasPrefix(attr.Name, "fill") {
			defaultColour = "white"
		}
		updateAttribute(&g.VertexAttrs, translateNodeAttribute(attr.Name), defaultColour, attr.Value, names, names)
	}
	forwardNames, reverseNames := buildEdgeNames(g.From, g.To), buildEdgeNames(g.To, g.From)
	if g.Directed {
		reverseNames = forwardNames
	}
	for _, attr := range slices.Concat(value.Fields(value.Field(defaults, "edge")), value.Fields(edgeAttrs)) {
		updateAttribute(&g.EdgeAttrs, translateEdgeAttribute(attr.Name), "black", attr.Value, forwardNames,
			reverseNames)
	}
}

// translateNodeAttribute returns igraph's name for the Rgraphviz node attribute name, or "" if there is no
// equivalent.
func translateNodeAttribute(name string) string {
	switch name {
	case "fill", "fillcolor":
		return "color"
	case "col", "color":
		return "frame.color"
	case "textCol", "fontcolor":
		return "label.color"
	case "shape", "label":
		return name
	}
	return ""
}

func translateEdgeAttribute(name string) string {
	switch name {
	case "col", "color":
		return "color"
	case "textCol", "fontcolor":
		return "label.color"
	case "lwd":
		return "width"
	case "lty", "label":
		return name
	}
	return ""
}

// updateAttribute sets the attribute name from v for the nodes or edges that v names, by names or by aliases.
// The others are unchanged, except that an unset colour becomes defaultColour.
func updateAttribute(attrs *Attributes, name, defaultColour string, v value.Value, names, aliases []string) {
	if name == "" || v.Len() == 0 {
		return
	}
	newValues := value.AsVector(value.Unlist(v, true, true))
	if value.Names(newValues) == nil {
		attrs.Set(name, newValues.Recycle(len(names)))
		return
	}
	oldValues := value.AsVector(attrs.Get(name))
	switch {
	case oldValues != value.Null:
	case strings.HasSuffix(name, "color"):
		oldValues = value.Str(defaultColour).Recycle(len(names))
	case name == "lty" && value.IsNumeric(newValues):
		oldValues = value.Num(1).Recycle(len(names))
	case name == "lty":
		oldValues = value.Str("solid").Recycle(len(names))
	}
	commonType := max(oldValues.Type(), newValues.Type())
	result := value.Coerce(oldValues, commonType).Take(value.Range(len(names)))
	targetNames, coercedValues := value.Of(value.Names(newValues)), value.Coerce(newValues, commonType)
	aliasIndexes := value.Match(targetNames, value.Of(aliases))
	for i, nameIndex := range value.Match(targetNames, value.Of(names)) {
		index := max(nameIndex, aliasIndexes[i])
		if index >= 0 {
			result.Put([]int{index}, coercedValues.Take([]int{i}))
		}
	}
	attrs.Set(name, result)
}
