package infer_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"chordal/graphs/base/indices"
	"chordal/stats/infer"
	"chordal/stats/table"
)

func TestMostProbableConfigurationMatchesEnumeration(t *testing.T) {
	generator, dims := rand.New(rand.NewPCG(1, 2)), []int{2, 3, 2, 3, 2, 2, 3}
	for trial := range 100 {
		var factors []*table.Table
		for range 5 {
			vars := generator.Perm(len(dims))[:1+generator.IntN(3)]
			factor, _ := table.New(vars, indices.Pick(dims, vars))
			for i := range factor.Cells {
				factor.Cells[i] = float64(1+generator.IntN(3)) / 4 // with many ties
			}
			factors = append(factors, factor)
		}
		tree, err := infer.BuildTree(t.Context(), dims, factors)
		if err != nil {
			t.Fatal(err)
		}
		joint, _ := table.New(indices.Range(len(dims)), dims)
		joint.Fill(1)
		for _, factor := range append(factors, &table.Table{
			Vars: []int{1}, Dims: []int{3}, Cells: []float64{0, 0, 1},
		}) {
			joint.MultiplyBy(factor)
		}
		levels, logProbability, err := tree.FindMostProbable(t.Context(), []infer.Finding{tree.NewObservation(1, 2)})
		cell, expected := 0, slices.Max(joint.Cells)
		for v, level := range levels {
			cell += level * joint.Stride(v)
		}
		if err != nil || joint.Cells[cell] != expected || math.Abs(logProbability-math.Log(expected)) > 1e-12 {
			t.Errorf("trial %d: levels %v have %g, reported as %g, %v; expected %g", trial, levels, joint.Cells[cell],
				math.Exp(logProbability), err, expected)
		}
	}
}
