package layout

import "testing"

func TestComputeBlocksOrdersRanksAndAvoidsCrossings(t *testing.T) {
	g := Graph{NodeCount: 5, Edges: []Edge{
		{From: 0, To: 1}, {From: 2, To: 4}, {From: 3, To: 4},
		{From: 0, To: 3, Directed: true}, {From: 1, To: 2, Directed: true},
	}}
	positions, err := ComputeBlocks(t.Context(), g, [][]int{{0, 1}, {2, 3, 4}}, []int{0, 1})
	if err != nil {
		t.Fatal(err)
	}
	if positions[0].Y != positions[1].Y || positions[2].Y != positions[3].Y || positions[2].Y >= positions[0].Y ||
		CountCrossings(g, positions) > 0 {
		t.Errorf("positions %v, expected a row for each block and no crossings", positions)
	}
}
