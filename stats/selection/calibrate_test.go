package selection_test

import (
	"math"
	"slices"
	"testing"

	"chordal/stats/gauss"
	"chordal/stats/hypergraph"
	"chordal/stats/mixed"
	"chordal/stats/nulldist"
	"chordal/stats/rng"
	"chordal/stats/selection"
	"chordal/stats/table"
)

// drawChainCases returns cases in which each variable copies the previous one with probability effect.
func drawChainCases(generator *rng.Generator, rowCount, variableCount, levelCount int, effect float64) *table.Cases {
	cases := &table.Cases{Rows: rowCount, Dims: slices.Repeat([]int{levelCount}, variableCount)}
	for v := range variableCount {
		column := make([]int32, rowCount)
		for row := range column {
			column[row] = int32(generator.Index(levelCount)) + 1
			if v > 0 && generator.Uniform() < effect {
				column[row] = cases.Columns[v-1][row]
			}
		}
		cases.Columns = append(cases.Columns, column)
	}
	return cases
}

func drawGaussianFamily(generator *rng.Generator, rowCount, variableCount int) selection.Family {
	// Centring loses one case.
	x, s := generator.NormalMatrix(rowCount-1, variableCount), generator.NormalMatrix(variableCount, variableCount)
	for i := range variableCount {
		for j := range variableCount {
			s.Col(j)[i] = 0
			for row, entry := range x.Col(i) {
				s.Col(j)[i] += entry * x.Col(j)[row] / float64(rowCount)
			}
		}
	}
	return selection.Gaussian{Sample: &gauss.Sample{S: s, N: float64(rowCount)}}
}

func compareClasses(t *testing.T, family selection.Family, submodel, supermodel hypergraph.Class) selection.Test {
	t.Helper()
	var scores [2]selection.Score
	for i, class := range []hypergraph.Class{submodel, supermodel} {
		var err error
		if scores[i], err = family.Fit(t.Context(), class); err != nil {
			t.Fatal(err)
		}
	}
	return selection.Calibrate(t.Context(), family, scores[0].TestAgainst(scores[1]), submodel, supermodel)
}

func TestCalibratedComparisonsKeepLevel(t *testing.T) {
	generator := new(rng.Generator)
	drawCounts := func() selection.Family {
		return selection.LogLinear{Counts: table.FromCases(drawChainCases(generator, 500, 5, 3, 0.15))}
	}
	drawNormal := func() selection.Family { return drawGaussianFamily(generator, 10, 5) }
	drawMixed := func() selection.Family {
		return selection.ConditionalGaussian{
			Data: mixed.NewData(drawChainCases(generator, 30, 2, 3, 0), generator.NormalMatrix(30, 3)),
		}
	}
	chain := hypergraph.Class{{0, 1}, {1, 2}, {2, 3}, {3, 4}}
	cycle := append(slices.Clone(chain), []int{0, 4})
	for _, comparison := range []struct {
		name       string
		drawFamily func() selection.Family
		submodel   hypergraph.Class
	}{
		{"log-linear chain", drawCounts, chain}, {"log-linear cycle", drawCounts, cycle},
		{"Gaussian chain", drawNormal, chain}, {"Gaussian cycle", drawNormal, cycle},
		{"mixed chain", drawMixed, chain}, {"mixed factors", drawMixed, hypergraph.Class{{0, 2, 3, 4}, {1, 2, 3, 4}}},
	} {
		const runCount = 200
		generator.Seed(1)
		rejectionCount := 0
		for range runCount {
			test := compareClasses(t, comparison.drawFamily(), comparison.submodel, hypergraph.Class{{0, 1, 2, 3, 4}})
			if test.P() < nulldist.NominalLevel {
				rejectionCount++
			}
		}
		level := float64(rejectionCount) / runCount
		if level > nulldist.MaxLevel || level < 0.015 {
			t.Errorf("%s: level %.3f", comparison.name, level)
		}
	}
}

func TestCalibratedPValueIgnoresOrderOfVariablesRowsAndLevels(t *testing.T) {
	generator := new(rng.Generator)
	generator.Seed(2)
	cases := drawChainCases(generator, 150, 4, 3, 0)
	reversedCases := &table.Cases{Rows: cases.Rows, Dims: cases.Dims}
	for _, column := range slices.Backward(cases.Columns) {
		var reversedColumn []int32
		for _, code := range slices.Backward(column) {
			reversedColumn = append(reversedColumn, 4-code)
		}
		reversedCases.Columns = append(reversedCases.Columns, reversedColumn)
	}
	// Reversing the variables maps each class to itself.
	for _, submodel := range []hypergraph.Class{
		{{0}, {1}, {2}, {3}}, {{0, 1}, {1, 2}, {2, 3}, {0, 3}}, {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}},
	} {
		var pValues []nulldist.PValue
		for _, data := range []*table.Cases{cases, reversedCases} {
			family := selection.LogLinear{Counts: table.FromCases(data)}
			pValues = append(pValues, compareClasses(t, family, submodel, hypergraph.Class{{0, 1, 2, 3}}).PValue())
		}
		if pValues[0].Method != nulldist.Moments || math.Abs(pValues[0].Log-pValues[1].Log) > 1e-3 {
			t.Errorf("submodel %v: p-values %+v, expected two equal calibrated ones", submodel, pValues)
		}
	}
}
