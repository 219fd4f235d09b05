package hypergraph_test

import (
	"fmt"
	"slices"
	"testing"

	"chordal/graphs"
	"chordal/stats/hypergraph"
	"chordal/stats/table/tabletest"
)

func ExampleClass_Decompose() {
	cycleWithTail := hypergraph.Maximal([][]int{{0, 1}, {1, 2}, {2, 3}, {3, 0}, {3, 4}, {4}})
	for _, component := range cycleWithTail.Decompose() {
		fmt.Println(component.Vars, component.Separator, component.IsSaturated())
	}
	// Output:
	// [0 1 2 3] [] false
	// [3 4] [3] true
}

func ExampleClass_Without() {
	fmt.Println(hypergraph.Class{{0, 1, 2}}.Without([]int{0, 1}))
	// Output: [[0 2] [1 2]]
}

func TestDimensionCountsEachTermOnce(t *testing.T) {
	dims := []int{2, 3, 1, 4, 2, 5, 3}
	for seed := range 200 {
		class := hypergraph.Maximal(tabletest.GenerateSets(tabletest.NewRandom(seed), seed%9, len(dims), 4))
		expected := 0
		for _, term := range class.Terms() {
			parameterCount := 1
			for _, v := range term {
				parameterCount *= dims[v] - 1
			}
			expected += parameterCount
		}
		actual := class.Dimension(dims)
		if actual != float64(expected) {
			t.Fatalf("%v: got %v, expected %d", class, actual, expected)
		}
	}
}

func TestComponentsReconstructTheClass(t *testing.T) {
	for seed := range 300 {
		class := hypergraph.Maximal(tabletest.GenerateSets(tabletest.NewRandom(seed), seed%14, 9, 3))
		components := class.Decompose()
		var previousGenerators [][]int
		for _, component := range components {
			separator := hypergraph.Intersection(component.Vars, hypergraph.Class(previousGenerators).Variables())
			if !slices.Equal(separator, component.Separator) || !class.Covers(separator) {
				t.Fatalf("%v: component %+v intersects the earlier ones in %v", class, component, separator)
			}
			previousGenerators = append(previousGenerators, component.Class...)
		}
		if hypergraph.Maximal(previousGenerators).Key() != class.Key() ||
			components.IsDecomposable() != graphs.IsDecomposable(9, class) {
			t.Fatalf("%v: %+v", class, components)
		}
	}
}

func TestWithEdgePreservesGraphicalModel(t *testing.T) {
	for seed := range 200 {
		random := tabletest.NewRandom(seed)
		g, pair := graphs.FromSets(8, tabletest.GenerateSets(random, seed%14, 8, 3)), random.Perm(8)
		class, _ := hypergraph.FromGraph(t.Context(), g)
		actual, err := class.WithEdge(t.Context(), pair[0], pair[1])
		g.Add(graphs.Undirected, pair[0], pair[1])
		expected, _ := hypergraph.FromGraph(t.Context(), g)
		if err != nil || actual.Key() != expected.Key() {
			t.Fatalf("%v with %v: got %v (%v), expected %v", class, pair[:2], actual, err, expected)
		}
	}
}

func ExampleMaximal() {
	fmt.Println(hypergraph.Maximal([][]int{{3}, {2, 1}, {}, {0, 1}, {1}, {1, 2}, {3}}))
	// Output: [[3] [1 2] [0 1]]
}
