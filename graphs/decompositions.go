package graphs

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"

	"chordal/graphs/base/memory"
)

// A Decomposition partitions the nodes so that Separator is complete and separates A from B.
type Decomposition struct{ A, B, Separator []int }

// ListDecompositions lists the decompositions in which neither A nor B is empty, by increasing separator size. Of
// two that differ by swapping A and B, it lists the one in which A contains the smallest node.
func (g *Graph) ListDecompositions(ctx context.Context) (decompositions []Decomposition, err error) {
	const maxCount = MaxResultCount / 50 // each decomposition stores every node
	completeSets, err := g.ListCompleteSets(ctx, 1, g.n)
	if err != nil {
		return nil, err
	}
	for _, separator := range append([][]int{nil}, completeSets...) {
		if err := cmp.Or(ctx.Err(), memory.CheckHeap()); err != nil {
			return nil, err
		}
		components := g.ComponentsWithin(g.Nodes().Difference(g.Set(separator...)))
		if len(components) < 2 {
			continue
		}
		if len(components) > bits.Len(maxCount) || len(decompositions)+1<<(len(components)-1) > maxCount {
			return nil, fmt.Errorf("there are more than %d decompositions to list", maxCount)
		}
		for maskB := 2; maskB < 1<<len(components); maskB += 2 {
			var sides [2][]int
			for i, component := range components {
				sides[maskB>>i&1] = append(sides[maskB>>i&1], component...)
			}
			slices.Sort(sides[0])
			slices.Sort(sides[1])
			decompositions = append(decompositions, Decomposition{A: sides[0], B: sides[1], Separator: separator})
		}
	}
	return decompositions, nil
}
