package infer_test

import (
	"slices"
	"testing"

	"chordal/stats/infer"
	"chordal/stats/table"
)

func TestImputationMethodsSelectDifferentModes(t *testing.T) {
	// The pairs have probabilities 0.33, 0.27, 0 and 0.4.
	network := newNetwork([]*table.Table{
		{Vars: []int{0}, Dims: []int{2}, Cells: []float64{0.6, 0.4}},
		{Vars: []int{1, 0}, Dims: []int{2, 2}, Cells: []float64{0.55, 0.45, 0, 1}},
	})
	cases := network.NewCases(2)
	cases.Columns[0], cases.Columns[1] = []int32{-1, -1}, []int32{-1, 2}
	for method, expected := range map[infer.Imputation][]int32{
		infer.FromParents: {1, 1, 1, 2}, infer.JointMode: {2, 2, 2, 2},
	} {
		imputedCases, err := network.Impute(t.Context(), cases, method)
		actual := slices.Concat(imputedCases.Columns...)
		if err != nil || !slices.Equal(actual, expected) {
			t.Errorf("imputation %d gives %v, %v; expected %v", method, actual, err, expected)
		}
	}
	if cases.Columns[0][0] > 0 {
		t.Error("Impute modified its input")
	}
}
