// Package graphargs reads graph and vertex arguments, and returns graphs and vertex sequences in the
// representation of the argument.
//
// A graph may be an igraph or graphNEL object, an adjacency matrix, a generating class, or a model that has
// an as.igraph method.
package graphargs

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

func ReadGraph(c *eval.Call, name string) *convert.Graph { return ReadView(c, name).Graph() }

// ReadGraphCopy returns a modifiable copy of the graph in the argument name.
func ReadGraphCopy(c *eval.Call, name string) *convert.IGraph {
	return convert.AsIGraph(ReadView(c, name).Source)
}

func ReadSkeleton(c *eval.Call, name string) *convert.Graph { return Skeleton(ReadGraph(c, name)) }

func Skeleton(g *convert.Graph) *convert.Graph {
	if g.IsUndirected() {
		return g
	}
	return g.WithEdges(g.Skeleton())
}

func ReadUndirectedGraph(c *eval.Call, name string) *convert.Graph {
	g := ReadGraph(c, name)
	if !g.IsUndirected() {
		panic(
			value.Errorf(
				"'%s' must be an undirected graph; for a DAG, use moralize() first, or dSep() to test separation",
				name))
	}
	return g
}

func ReadDAG(c *eval.Call, name string) *convert.Graph {
	g := ReadGraph(c, name)
	g.CheckDAG(name)
	return g
}

// ReadNodes returns the distinct nodes of g in the argument name, in order of first occurrence.
func ReadNodes(c *eval.Call, name string, g *convert.Graph) []int {
	return indices.Distinct(FindNodes(c.Arg(name), g))
}

func FindNodes(v value.Value, g *convert.Graph) []int {
	return ResolveNodes(convert.NewNodeIndex(g.Names), v)
}

// ReadViewNodes returns the distinct nodes of w in the argument name, without building bitset rows.
func ReadViewNodes(c *eval.Call, name string, w *View) []int {
	return indices.Distinct(ResolveNodes(w.Nodes(), c.Arg(name)))
}

// ReadNeighbourhood returns the neighbourhood subgraph of the nodes in the argument set within the argument
// graph, and their indexes in it.
func ReadNeighbourhood(c *eval.Call, graph, set string) (*convert.Graph, []int) {
	w := ReadView(c, graph)
	return w.ExtractNeighbourhood(ReadViewNodes(c, set, w))
}

// ResolveNodes returns the indexes in nodes of the elements of v. It skips "", which is gRbase's notation for
// the empty set.
func ResolveNodes(nodes *convert.NameIndex, v value.Value) []int {
	if text, ok := v.(*value.Character); ok && slices.Contains(text.V, "") {
		v = value.Of(slices.DeleteFunc(slices.Clone(text.V), func(name string) bool { return name == "" }))
	}
	return args.ReadPositions(nodes, v)
}

func ReadNodeSet(c *eval.Call, name string, g *convert.Graph) graphs.Set {
	return g.Set(ReadNodes(c, name, g)...)
}

func ToNodeNames(g *convert.Graph, s graphs.Set) value.Value {
	return value.Of(g.NodeNames(s.Members()))
}
