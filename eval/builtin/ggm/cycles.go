package ggm

import (
	"fmt"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

var cycleBuiltins = []eval.Builtin{
	{
		Name: "bfsearch", Params: "amat, v = 1", Fn: func(c *eval.Call) value.Value {
			tree := buildSpanningTree(c, graphargs.ReadVertex(c, "v", graphargs.ReadView(c, "amat")))
			if tree == nil {
				return value.Null
			}
			return value.NewList(value.Named("tree", tree.ToAdjacencyMatrix()),
				value.Named("branches", toEdgeMatrix(splitEndpoints(tree.branches))),
				value.Named("chords", toEdgeMatrix(splitEndpoints(tree.chords))))
		},
		Help: "Searches a connected graph breadth first, and gives the spanning tree, its branches, and the other " +
			"edges as chords. Any other graph gives NULL.",
		Example: `bfsearch(UG(~a*b*c + c*d))`,
	},
	{
		Name: "fundCycles", Params: "amat", Fn: makeCycleFn(func(_ *spanningTree, cycles [][]int) value.Value {
			return value.Of(value.Map(cycles, func(cycle []int) value.Value {
				edgeMatrix := value.WithDim(graphargs.ToDoubles(slices.Concat(cycle, cycle[1:], cycle[:1]), 1),
					len(cycle), 2)
				return value.WithDimNames(edgeMatrix, nil, make([]string, len(cycle)), nil)
			}))
		}),
		Help: "Lists the fundamental cycles of a connected graph, each as rows of two node numbers, or gives NULL " +
			"for a tree.\n\n" +
			"Each edge outside a spanning tree closes one of them, and every other cycle is a sum of these.",
		Example: `fundCycles(UG(~a*b*c + c*d))`,
	},
	{
		Name: "cycleMatrix", Params: "amat", Fn: makeCycleFn(buildCycleMatrix),
		Help: "Returns a row for each fundamental cycle and a column for each edge, with 1 where the cycle has the " +
			"edge.",
		Example: `cycleMatrix(UG(~a*b*c + c*d))`,
	},
}

// A spanningTree is a spanning tree of a graph. Its branches are the tree edges, and its chords the other
// edges of the graph.
type spanningTree struct {
	*convert.Graph
	branches, chords []graphs.Edge
}

// buildSpanningTree returns the breadth-first tree of the argument amat from root, or nil if the graph is not
// connected.
func buildSpanningTree(c *eval.Call, root int) *spanningTree {
	g := graphargs.ReadUndirectedGraph(c, "amat")
	if len(g.Components()) != 1 {
		return nil
	}
	search := graphargs.ReadView(c, "amat").Network().Search(root, graphs.All, nil)
	tree := &spanningTree{Graph: g.WithEdges(graphs.New(g.Len()))}
	for _, v := range search.Order[1:] {
		tree.Add(graphs.Undirected, search.Predecessor[v].Node, v)
		tree.branches = append(tree.branches, graphs.Edge{From: search.Predecessor[v].Node, To: v})
	}
	tree.chords = graphargs.RunInterruptible(c, g, func() []graphs.Edge { return tree.FillIn(g.Graph) })
	return tree
}

func splitEndpoints(edges []graphs.Edge) (from, to []int) {
	return value.Map(edges, func(e graphs.Edge) int { return e.From }), value.Map(edges, func(e graphs.Edge) int {
		return e.To
	})
}

func makeCycleFn(toValue func(tree *spanningTree, cycles [][]int) value.Value) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		tree := buildSpanningTree(c, 0)
		if tree == nil {
			panic(value.Errorf("the graph is not connected"))
		}
		if len(tree.chords) == 0 {
			return value.Null
		}
		return toValue(tree, value.Map(tree.chords, func(e graphs.Edge) []int {
			c.CheckInterrupt()
			return tree.FindPathAvoiding(tree.Set(e.From), tree.Set(e.To), tree.Set())
		}))
	}
}

func buildCycleMatrix(tree *spanningTree, cycles [][]int) value.Value {
	edges := slices.SortedFunc(slices.Values(slices.Concat(tree.branches, tree.chords)), func(e, f graphs.Edge) int {
		return slices.Compare([]int{min(e.From, e.To), max(e.From, e.To)}, []int{min(f.From, f.To), max(f.From, f.To)})
	})
	incidence := value.Make[float64](value.CheckLength(float64(len(cycles)) * float64(len(edges))))
	for i, cycle := range cycles {
		cycleNodes := tree.Set(cycle...)
		for j, e := range edges {
			if cycleNodes.Has(e.From) && cycleNodes.Has(e.To) &&
				(tree.IsAdjacent(e.From, e.To) || e == tree.chords[i]) {
				incidence.V[i+j*len(cycles)] = 1
			}
		}
	}
	labels := value.Map(edges, func(e graphs.Edge) string {
		return fmt.Sprint(min(e.From, e.To)+1, max(e.From, e.To)+1)
	})
	return value.WithDimNames(value.WithDim(incidence, len(cycles), len(edges)), nil,
		convert.GenerateNames("", len(cycles)), labels)
}
