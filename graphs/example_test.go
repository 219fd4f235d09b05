package graphs_test

import (
	"context"
	"fmt"

	"chordal/graphs"
)

func ExampleGraph_RIP() {
	tree, _ := graphs.FromSets(5, [][]int{{0, 1}, {1, 2, 3}, {2, 3, 4}}).RIP()
	fmt.Println(tree.Cliques, tree.Separators, tree.Parents)
	// Output: [[0 1] [1 2 3] [2 3 4]] [[] [1] [2 3]] [-1 0 1]
}

func ExampleGraph_FindChordlessCycle() {
	square := graphs.FromSets(4, [][]int{{0, 1}, {1, 2}, {2, 3}, {3, 0}})
	fmt.Println(square.FindChordlessCycle(), square.FillIn(square.Triangulate(nil)))
	// Output: [3 0 1 2] [{1 3 0}]
}

func ExampleGraph_FindOpenWalk() {
	g := graphs.New(3)
	g.Add(graphs.Directed, 0, 2)
	g.Add(graphs.Directed, 1, 2)
	fmt.Println(g.FindOpenWalk(g.Set(0), g.Set(1), g.Set()).Nodes, g.FindOpenWalk(g.Set(0), g.Set(1), g.Set(2)).Nodes)
	// Output: [] [0 2 1]
}

func ExampleGraph_MaximalIndependentSets() {
	fmt.Println(graphs.FromSets(4, [][]int{{0, 1}, {1, 2}, {2, 3}}).MaximalIndependentSets(context.Background()))
	// Output: [[0 2] [0 3] [1 3]] <nil>
}

func ExampleHammingDistance() {
	path, other := graphs.FromSets(3, [][]int{{0, 1}, {1, 2}}), graphs.FromSets(3, [][]int{{0, 1}})
	other.Add(graphs.Directed, 1, 2)
	other.Add(graphs.Undirected, 0, 2)
	fmt.Println(graphs.HammingDistance(path, other))
	// Output: 2
}
