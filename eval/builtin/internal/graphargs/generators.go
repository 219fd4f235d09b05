package graphargs

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

// ReadGenerators returns the sets of node names in v.
func ReadGenerators(v value.Value) [][]string {
	elements := []value.Value{v}
	if v.Type() == value.ListType && !value.IsObject(v) {
		elements = value.AsList(v)
	}
	i := slices.IndexFunc(elements, func(element value.Value) bool {
		return value.IsMatrix(element) || value.IsFrame(element)
	})
	if i >= 0 {
		panic(value.Errorf("sets of nodes cannot be %s; for a row for each edge, use graph_from_edgelist()",
			eval.Describe(elements[i])))
	}
	sets := args.ReadNameSets(v)
	for _, set := range sets {
		CheckNodeNames(set)
	}
	return sets
}

func CheckNodeNames(names []string) {
	if slices.Contains(names, value.NAString) || slices.Contains(names, "") {
		panic(value.Errorf("the name of a node cannot be NA or empty"))
	}
}

func ToStringSetList(sets [][]string) *value.List {
	return value.Of(value.Map(sets, func(set []string) value.Value { return value.Of(set) }))
}

// FromGenerators returns the undirected graph in which each of sets is complete. Nodes and edges are in
// gRbase's order, which determines the result of rip: pair by pair, with the endpoints of each pair sorted by
// name.
func FromGenerators(sets [][]string) *convert.IGraph {
	names, indexSets := convert.EncodeSets(sets)
	convert.CheckNodeCount(len(names))
	rank := make([]int, len(names))
	for i, v := range value.Order(value.SortKey{Values: value.Of(names)}) {
		rank[v] = i
	}
	g := graphs.New(len(names))
	var edges []graphs.Edge
	for _, set := range indexSets {
		for i, firstNode := range set {
			for _, v := range set[i+1:] {
				u := firstNode
				if rank[v] < rank[u] {
					u, v = v, u
				}
				if u != v && !g.Has(graphs.Undirected, u, v) {
					g.Add(graphs.Undirected, u, v)
					edges = append(edges, graphs.Edge{From: u, To: v})
				}
			}
		}
	}
	return FromEdges(names, edges, false)
}

// FromEdges returns the graph with the nodes in order of first occurrence in edges, followed by the
// isolated nodes.
func FromEdges(names []string, edges []graphs.Edge, directed bool) *convert.IGraph {
	var orderedNames []string
	newIndexes := make([]int, len(names)) // 1-based; 0 means unassigned
	assignIndex := func(v int) int {
		if newIndexes[v] == 0 {
			orderedNames = append(orderedNames, names[v])
			newIndexes[v] = len(orderedNames)
		}
		return newIndexes[v] - 1
	}
	from, to := make([]int, len(edges)), make([]int, len(edges))
	for i, e := range edges {
		from[i], to[i] = assignIndex(e.From), assignIndex(e.To)
	}
	for v := range names {
		assignIndex(v)
	}
	g := convert.NewIGraph(orderedNames, directed)
	g.From, g.To = from, to
	return g
}

// FromFamilies returns the graph with a directed edge to the first node of each family from each of its
// other nodes, and those edges in order.
func FromFamilies(families [][]string) (*convert.Graph, []graphs.Edge) {
	names, indexSets := convert.EncodeSets(families)
	g := convert.NewGraph(names)
	g.Directed = true
	var edges []graphs.Edge
	for _, family := range indexSets {
		for _, parent := range family[1:] {
			if parent != family[0] && !g.Has(graphs.Directed, parent, family[0]) {
				g.Add(graphs.Directed, parent, family[0])
				edges = append(edges, graphs.Edge{From: parent, To: family[0]})
			}
		}
	}
	return g, edges
}
