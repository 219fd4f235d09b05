package graphargs

import (
	"sort"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/cache"
	"chordal/graphs/base/indices"
)

// A View is an R graph with lazily computed representations. They are shared between calls, so they must not
// be modified.
type View struct {
	Source       value.Value
	CachedObject *convert.IGraph
	graph        *convert.Graph
	network      *graphs.Network
	nodes        *convert.NameIndex
	properties   cache.Cache[string, bool]
}

// maxSmallNodeCount is the maximum node count at which bitset adjacency rows are cheap to build and to cache
// for several graphs.
const maxSmallNodeCount = 2000

// maxCachedViews is the number of graphs whose views an interpreter caches.
const maxCachedViews = 4

// A viewCache holds the most recently used views of one interpreter.
type viewCache struct {
	latestView *View
	bySource   cache.Cache[value.Value, *View]
}

// GetView returns the view of source. Recent views are cached, because scripts make many small queries of one graph.
// Values are immutable, so the identity of source is a valid key. Only the latest view retains large bitset rows.
func GetView(c *eval.Call, source value.Value) *View {
	views := c.State[viewCache]()
	switch latestView := views.latestView; {
	case latestView == nil:
		views.bySource.Capacity, views.bySource.Policy = maxCachedViews, cache.EvictLeastRecentlyUsed
	case latestView.Source == source:
		return latestView
	case latestView.graph != nil && latestView.graph.Len() > maxSmallNodeCount:
		latestView.graph = nil
	}
	w, ok := views.bySource.Get(source)
	if !ok {
		w = views.bySource.Add(source, &View{Source: source}, 1)
	}
	views.latestView = w
	return w
}

// ReadView returns the view of the argument name: a graph in any form, or a value that as.igraph accepts.
func ReadView(c *eval.Call, name string) *View {
	v := c.Arg(name)
	switch {
	case value.IsS4Matrix(v):
		return GetView(c, value.WithClass(value.Coerce(convert.DenseFromS4(v), value.DoubleType), SparseForm))
	case convert.IsGraph(v) || value.IsMatrix(v):
		return GetView(c, v)
	case args.IsGeneratingClass(v) || c.FindMethod("as.igraph", v, c.Env()) != nil:
		return GetView(c, c.Invoke("as.igraph", v))
	}
	panic(c.NewArgumentError(name, "a graph or an adjacency matrix"))
}

func (w *View) Object() *convert.IGraph {
	if w.CachedObject == nil {
		w.CachedObject = convert.AsIGraph(w.Source)
	}
	return w.CachedObject
}

// Graph returns the bitset representation, in which a mutual pair of directed edges is an undirected edge.
func (w *View) Graph() *convert.Graph {
	switch {
	case w.graph != nil:
	case convert.IsGraph(w.Source):
		w.graph = w.Object().ToMixedGraph()
	default:
		w.graph = convert.AsGraph(w.Source)
	}
	return w.graph
}

// Memoize returns the Boolean graph property called name, calling compute only on its first use for w.
func (w *View) Memoize(name string, compute func() bool) bool {
	if property, ok := w.properties.Get(name); ok {
		return property
	}
	return w.properties.Add(name, compute(), 1)
}

// isLarge reports whether w is a graph object with too many vertices for cheap bitset rows.
func (w *View) isLarge() bool {
	return convert.IsGraph(w.Source) && w.Object().VertexCount > maxSmallNodeCount
}

// ExtractNeighbourhood returns a subgraph that contains nodes and all their neighbours, and the indexes of
// nodes in it. For a large graph, this avoids building every bitset row.
func (w *View) ExtractNeighbourhood(nodes []int) (*convert.Graph, []int) {
	if !w.isLarge() {
		return w.Graph(), nodes
	}
	retained := graphs.NewSet(w.Object().VertexCount, nodes...)
	for _, v := range nodes {
		for step := range w.Network().Steps(v, graphs.All) {
			retained.Add(step.Node)
		}
	}
	members := retained.Members()
	g := w.ExtractSubgraph(members).ToMixedGraph()
	g.Names = indices.Pick(w.Names(), members)
	return g, value.Map(nodes, func(v int) int { return sort.SearchInts(members, v) })
}

func (w *View) Nodes() *convert.NameIndex {
	switch {
	case w.nodes != nil:
	case w.CachedObject == nil && !convert.IsGraph(w.Source):
		w.nodes = convert.NewNodeIndex(w.Graph().Names)
	default:
		w.nodes = convert.NewNodeIndex(w.Object().Names())
	}
	return w.nodes
}

func (w *View) Names() []string { return w.Nodes().Names }

func (w *View) Network() *graphs.Network {
	if w.network == nil {
		g := w.Object()
		w.network = graphs.NewNetwork(g.VertexCount, g.From, g.To, g.Directed)
	}
	return w.network
}

// Value returns the graph as a graph object, even if Source is a matrix.
func (w *View) Value() value.Value {
	if convert.IsGraph(w.Source) {
		return w.Source
	}
	return w.Object().ToValue()
}
