package table_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/stats/rng"
	"chordal/stats/table"
	"chordal/stats/table/tabletest"
)

func ExampleTable_Margin() {
	t := table.FromCells([]int{2, 3}, []float64{1, 2, 3, 4, 5, 6})
	fmt.Println(t.Margin([]int{1}).Cells, t.Permute([]int{1, 0}).Cells, t.Slice([]int{0}, []int{1}).Cells)
	// Output: [3 7 11] [1 3 5 2 4 6] [2 4 6]
}

func ExampleMultiply() {
	prior := &table.Table{Vars: []int{7}, Dims: []int{2}, Cells: []float64{0.25, 0.75}}
	conditional := &table.Table{Vars: []int{3, 7}, Dims: []int{2, 2}, Cells: []float64{1, 0, 0.5, 0.5}}
	joint, _ := table.Multiply(prior, conditional)
	fmt.Println(joint.Vars, joint.Cells, joint.Normalize([]int{3}).Cells)
	// Output: [7 3] [0.25 0.375 0 0.375] [0.4 0.6 0 1]
}

func ExampleCounts_Independence() {
	lizards := table.FromTable(table.FromCells([]int{2, 2, 2}, []float64{32, 11, 86, 35, 61, 41, 73, 70}))
	test, _ := lizards.Independence(0, 1, []int{2})
	fmt.Printf("G2 %.3f, X2 %.3f on %g df\n", test.G2, test.X2, test.DF)
	// Output: G2 2.026, X2 2.017 on 2 df
}

// countRows is the reference implementation of cross-tabulating cases by vars.
func countRows(cases *table.Cases, vars []int) []float64 {
	cells := make([]float64, int(table.Size(indices.Pick(cases.Dims, vars))))
	for row := range cases.Rows {
		cell := 0
		for _, v := range slices.Backward(vars) {
			cell = cell*cases.Dims[v] + int(cases.Columns[v][row]) - 1
		}
		cells[cell]++
	}
	return cells
}

func TestAllSourcesReturnEqualMargins(t *testing.T) {
	for seed := range 30 {
		random := tabletest.NewRandom(seed)
		cases := tabletest.GenerateCases(random, []int{7, 300, 20_000}[seed%3], 7, 2+seed%4)
		fullTable := table.FromCells(cases.Dims, countRows(cases, indices.Range(7)))
		sources := map[string]*table.Counts{
			"cases": table.FromCases(cases), "table": table.FromTable(fullTable),
			"weights": table.FromCases(fullTable.ToCases()),
		}
		for _, vars := range tabletest.GenerateSets(random, 20, 7, 7) {
			expected := countRows(cases, vars)
			for name, source := range sources {
				margin, err := source.Margin(vars)
				if err != nil || !slices.Equal(margin.Cells, expected) {
					t.Fatalf("seed %d: the margin %v from %s is wrong (%v)", seed, vars, name, err)
				}
				actual, expected := source.Summary(vars), table.Summarize(expected)
				if actual.PositiveCount != expected.PositiveCount || math.Abs(actual.NLogN-expected.NLogN) > 1e-7 {
					t.Fatalf("seed %d: the summary of %v from %s is %v, expected %v", seed, vars, name, actual,
						expected)
				}
			}
		}
	}
}

func TestG2IsADifferenceOfEntropies(t *testing.T) {
	random := tabletest.NewRandom(1)
	counts := table.FromCases(tabletest.GenerateCases(random, 2000, 60, 3))
	for range 300 {
		vars := random.Perm(60)[:2+[]int{0, 1, 2, 9, 58}[random.IntN(5)]]
		test, err := counts.Independence(vars[0], vars[1], vars[2:])
		expected := 2 * (counts.LogLik(vars) + counts.LogLik(vars[2:]) - counts.LogLik(vars[1:]) -
			counts.LogLik(append([]int{vars[0]}, vars[2:]...)))
		if err != nil || math.Abs(test.G2-expected) > 1e-7 || test.AdjustedDF > test.DF {
			t.Fatalf("%v: got %+v (%v), expected G2 %v", vars, test, err, expected)
		}
	}
}

func TestTabulateOmitsMissingCodes(t *testing.T) {
	cases := tabletest.GenerateCases(tabletest.NewRandom(2), 300_000, 6, 3)
	for row := 0; row < cases.Rows; row += 10 {
		cases.Columns[row/10%6][row] = math.MinInt32
	}
	completeCases, err := cases.DropIncomplete()
	if err != nil || completeCases.Rows != 270_000 {
		t.Fatalf("complete cases: %v, %v", completeCases.Rows, err)
	}
	actual, _ := cases.Tabulate(indices.Range(6))
	if !slices.Equal(actual.Cells, countRows(completeCases, indices.Range(6))) {
		t.Error("the table differs from that of the complete cases")
	}
}

func TestOversizedTableIsRejected(t *testing.T) {
	_, err := tabletest.GenerateCases(tabletest.NewRandom(3), 10, 50, 2).Tabulate(indices.Range(50))
	if _, ok := errors.AsType[*table.TooLargeError](err); !ok {
		t.Errorf("got %v, expected a *table.TooLargeError", err)
	}
}

func TestDivisionInvertsMultiplication(t *testing.T) {
	for seed := range 50 {
		random := tabletest.NewRandom(seed)
		fullTable, _ := tabletest.GenerateCases(random, 5000, 5, 3).Tabulate(indices.Range(5))
		a, b := fullTable.Margin(random.Perm(5)[:3]), fullTable.Margin(random.Perm(5)[:2])
		product, _ := table.Multiply(a, b)
		quotient, _ := table.Combine(product, b, table.Quotient)
		expected, _ := a.Expand(b)
		if !floats.EqualApprox(quotient.Cells, expected.Cells, 1e-12) {
			t.Fatalf("seed %d: %v, expected %v", seed, quotient, expected)
		}
	}
}

// With two rows, the three rank tests are equivalent.
func TestRankTestsAgreeOnTwoRows(t *testing.T) {
	s := table.Strata{Rows: 2, Columns: 4, Count: 1, Cells: []float64{9, 2, 5, 6, 3, 8, 0, 4}}
	computeChiSquared := func(sum table.RankSum) float64 {
		return (sum.Value - sum.Mean) * (sum.Value - sum.Mean) / sum.Variance
	}
	kruskal, df := s.KruskalWallis()
	if df != 1 || !floats.EqualApprox([]float64{
		computeChiSquared(s.Wilcoxon()), computeChiSquared(s.JonckheereTerpstra()),
	}, []float64{kruskal, kruskal}, 1e-12) {
		t.Errorf("Kruskal-Wallis %v on %v df, Wilcoxon %v, Jonckheere-Terpstra %v", kruskal, df, s.Wilcoxon(),
			s.JonckheereTerpstra())
	}
}

func TestMonteCarloCountsTies(t *testing.T) {
	// Fisher's tea tasting: the exact two-sided p-value is 34/70.
	tea, generator := table.Strata{Rows: 2, Columns: 2, Count: 1, Cells: []float64{3, 1, 1, 3}}, &rng.Generator{}
	generator.Seed(1)
	extremes, err := tea.MonteCarlo(t.Context(), generator, 20_000, func(s table.Strata) float64 {
		return s.Independence().G2
	})
	p := float64(extremes.Total) / 20_000
	if err != nil || math.Abs(p-34.0/70) > 0.015 {
		t.Errorf("p = %v (%v)", p, err)
	}
}

func BenchmarkTabulate(b *testing.B) {
	cases := tabletest.GenerateCases(tabletest.NewRandom(1), 1_000_000, 10, 3)
	for b.Loop() {
		_, _ = cases.Tabulate(indices.Range(10))
	}
}

func BenchmarkIndependence(b *testing.B) {
	counts := table.FromCases(tabletest.GenerateCases(tabletest.NewRandom(1), 100_000, 5, 2))
	for b.Loop() {
		_, _ = counts.Independence(0, 1, []int{2, 3, 4})
	}
}

func TestStrataOfFactorsWithManyLevels(t *testing.T) {
	cases := &table.Cases{Rows: 4, Dims: []int{1000, 1000}, Columns: [][]int32{{900, 5, 900, 900}, {7, 7, 8, 7}}}
	strata, count := cases.Stratify([]int{0, 1})
	if count != 3 || !slices.Equal(strata, []int32{0, 1, 2, 0}) {
		t.Errorf("got strata %v and stratum count %d", strata, count)
	}
}

func ExampleTable_SelectLevels() {
	fmt.Println(table.FromCells([]int{2, 3}, []float64{1, 2, 3, 4, 5, 6}).SelectLevels(1, []int{2, 0}).Cells)
	// Output: [5 6 1 2]
}
