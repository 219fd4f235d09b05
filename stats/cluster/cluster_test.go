package cluster

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func generateNormalRows(n int) (rows [][]float64) {
	random := rand.New(rand.NewPCG(1, 2))
	for range n {
		rows = append(rows, []float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()})
	}
	return rows
}

func TestHeightsAreTheLinkageOfTheMergedClusters(t *testing.T) {
	const n = 40
	d, _ := Distances(t.Context(), generateNormalRows(n), Euclidean, 2)
	for _, linkage := range []Linkage{Single, Complete, Average} {
		tree, err := Agglomerate(t.Context(), n, d, linkage)
		if err != nil {
			t.Fatal(err)
		}
		members := make([][]int, n)
		for i := range members {
			members[i] = []int{i}
		}
		for step, merge := range tree.Merges {
			left, right := members[merge[0]], members[merge[1]]
			expectedHeights := map[Linkage]float64{Single: math.Inf(1)}
			for _, i := range left {
				for _, j := range right {
					x := d[PairIndex(n, min(i, j), max(i, j))]
					expectedHeights[Single], expectedHeights[Complete] = min(expectedHeights[Single], x),
						max(expectedHeights[Complete], x)
					expectedHeights[Average] += x / float64(len(left)*len(right))
				}
			}
			height := tree.Heights[step]
			if math.Abs(height-expectedHeights[linkage]) > 1e-12 || step > 0 && height < tree.Heights[step-1] {
				t.Fatalf("linkage %d, merge %d: height %g, expected %g", linkage, step, height,
					expectedHeights[linkage])
			}
			members = append(members, append(append([]int{}, left...), right...))
		}
	}
}

func ExampleAgglomerate() {
	d, _ := Distances(context.Background(), [][]float64{{1}, {9}, {2}, {7}}, Euclidean, 2)
	tree, _ := Agglomerate(context.Background(), 4, d, Complete)
	fmt.Println(tree.Heights, tree.Order(), tree.Cut(2))
	// Output: [1 2 8] [0 2 1 3] [0 1 0 1]
}

func BenchmarkAgglomerate(b *testing.B) {
	const n = 2000
	d, _ := Distances(b.Context(), generateNormalRows(n), Euclidean, 2)
	for b.Loop() {
		if _, err := Agglomerate(b.Context(), n, d, Complete); err != nil {
			b.Fatal(err)
		}
	}
}

func TestInitialSizesWeightAverageLinkage(t *testing.T) {
	tree, err := AgglomerateClusters(t.Context(), []float64{3, 1, 1}, []float64{1, 4, 8}, Average)
	if err != nil || tree.Heights[1] != (3*4+8)/4 {
		t.Errorf("heights %v, expected 1 and 5; error %v", tree.Heights, err)
	}
}
