package portable

import (
	"slices"

	"chordal/eval/convert"
	"chordal/eval/value"
)

func newGraphPackageObject(class string, slots ...value.Arg) value.Value {
	return value.WithS4Class(value.WithAttrs(value.NewS4Object(), slots...), class, "graph")
}

// exportGraph returns the graph object v as the S4 object of class graphNEL of R's package graph.
func exportGraph(v value.Value) value.Value {
	g := convert.AsIGraph(v)
	names, targets := g.Names(), make([][]int, g.VertexCount)
	var edgeData, nodeData []value.Arg
	addEdge := func(e, from, to int) {
		targets[from] = append(targets[from], to)
		if len(g.EdgeAttrs) > 0 {
			edgeData = append(edgeData, value.Named(names[from]+"|"+names[to], selectAttributes(g.EdgeAttrs, e)))
		}
	}
	for e, from := range g.From {
		addEdge(e, from, g.To[e])
		if !g.Directed && from != g.To[e] {
			addEdge(e, g.To[e], from)
		}
	}
	nodeAttrs := slices.Clone(g.VertexAttrs)
	nodeAttrs.Set("name", value.Null)
	for i := 0; i < len(names) && len(nodeAttrs) > 0; i++ {
		nodeData = append(nodeData, value.Named(names[i], selectAttributes(nodeAttrs, i)))
	}
	edgeLists := value.Map(targets, func(to []int) value.Value {
		return value.NewList(value.Named("edges", value.ToOneBased(to)))
	})
	edgeMode, empty := "undirected", value.ListOf()
	if g.Directed {
		edgeMode = "directed"
	}
	return newGraphPackageObject("graphNEL",
		value.Named("nodes", value.Of(names)), value.Named("edgeL", value.WithNames(value.Of(edgeLists), names)),
		value.Named("edgeData", newAttributeData(edgeData, g.EdgeAttrs)),
		value.Named("nodeData", newAttributeData(nodeData, nodeAttrs)),
		value.Named("renderInfo", newGraphPackageObject("renderInfo", value.Named("nodes", empty),
			value.Named("edges", empty), value.Named("graph", empty), value.Named("pars", empty))),
		value.Named("graphData", value.NewList(value.Named("edgemode", value.Str(edgeMode)))))
}

func selectAttributes(attrs convert.Attributes, index int) value.Value {
	return value.NewList(value.Map(attrs, func(attr value.Arg) value.Arg {
		return value.Named(attr.Name, value.AsVector(attr.Value).At(index))
	})...)
}

func newAttributeData(data []value.Arg, attrs convert.Attributes) value.Value {
	defaults := value.Map(attrs, func(attr value.Arg) value.Arg {
		if attr.Name == "weight" {
			return value.Named(attr.Name, value.Num(1))
		}
		return value.Named(attr.Name, value.AsVector(attr.Value).Take([]int{-1}))
	})
	return newGraphPackageObject("attrData", value.Named("data", value.NewList(data...)),
		value.Named("defaults", value.NewList(defaults...)))
}

// importGraph returns the S4 object v of class graphNEL as a graph object.
func importGraph(v value.Value) value.Value {
	names, edgeMode := value.AsStrings(v.Attr("nodes")), value.Field(v.Attr("graphData"), "edgemode")
	if edgeMode == value.Null {
		edgeMode = v.Attr("edgemode") // the slot in early versions of the class
	}
	g := convert.NewIGraph(names, slices.Contains(value.AsStrings(edgeMode), "directed"))
	g.IsGraphNEL = true
	edgeLists := indexByName(v.Attr("edgeL"))
	var edgeKeys []string
	for from, name := range names {
		if edgeLists[name] == nil {
			continue
		}
		for _, to := range value.AsInts(value.Field(edgeLists[name], "edges")) {
			if to < 1 || to > len(names) {
				panic(value.Errorf("the graphNEL has an edge to node %d, but %d nodes", to, len(names)))
			}
			if g.Directed || from < to {
				g.From = append(g.From, from)
				g.To = append(g.To, to-1)
				edgeKeys = append(edgeKeys, name+"|"+names[to-1])
			}
		}
	}
	g.VertexAttrs = append(g.VertexAttrs, readAttributeData(v.Attr("nodeData"), names)...)
	g.EdgeAttrs = readAttributeData(v.Attr("edgeData"), edgeKeys)
	return g.ToValue()
}

func indexByName(list value.Value) map[string]value.Value {
	elements := map[string]value.Value{}
	for _, field := range value.Fields(list) {
		elements[field.Name] = field.Value
	}
	return elements
}

// readAttributeData returns the attributes in the attrData object of the nodes or edges that keys name.
func readAttributeData(attrData value.Value, keys []string) convert.Attributes {
	data := indexByName(attrData.Attr("data"))
	return value.Map(value.Fields(attrData.Attr("defaults")), func(defaultValue value.Arg) value.Arg {
		elements := value.Map(keys, func(key string) value.Value {
			if data[key] != nil && value.Field(data[key], defaultValue.Name) != value.Null {
				return value.Field(data[key], defaultValue.Name)
			}
			return defaultValue.Value
		})
		elementType := value.LogicalType
		for _, element := range elements {
			if !value.IsAtomic(element) || element.Len() != 1 {
				return value.Named(defaultValue.Name, value.Of(elements))
			}
			elementType = max(elementType, element.Type())
		}
		return value.Named(defaultValue.Name, value.Coerce(value.Of(elements), elementType))
	})
}
