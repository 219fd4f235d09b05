package hypothesis

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"chordal/stats/linalg"
	"chordal/stats/rng"
)

func TestNetworkAgreesWithHypergeometricSum(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		table := linalg.New(2, 2)
		for i := range table.Data {
			table.Data[i] = float64(source.IntN(12))
		}
		expected, _ := TestOptions{TwoSided, 0.95}.TestOddsRatioExact(t.Context(), []linalg.Matrix{table}, 1, false)
		if actual, err := FisherExactTest(t.Context(), table); err != nil || !(math.Abs(actual/expected.P-1) < 1e-9) {
			t.Errorf("%v: actual %g (%v), expected %g", table.Data, actual, err, expected.P)
		}
	}
}

func TestOddsRatioLimitsAttainConfidenceLevel(t *testing.T) {
	strata := []linalg.Matrix{{Rows: 2, Cols: 2, Data: []float64{3, 1, 1, 3}}}
	r, _ := TestOptions{TwoSided, 0.95}.TestOddsRatioExact(t.Context(), strata, 1, true)
	for alternative, limit := range map[Alternative]float64{Greater: r.Lower, Less: r.Upper} {
		result, _ := (TestOptions{alternative, 0.95}).TestOddsRatioExact(t.Context(), strata, limit, false)
		if !(math.Abs(result.P-0.025) < 1e-10) {
			t.Errorf("odds ratio %g: tail probability %g, expected 0.025", limit, result.P)
		}
	}
}

func TestExactRankTestsAgreeWithEnumeration(t *testing.T) {
	const n, m = 9, 4
	ranks, lowerTailOptions := []float64{1, 2, 3, 4, 5, 6, 7, 8, 9}, TestOptions{Less, 0.95}
	var signedRankResults, rankSumResults []Result
	for subset := range uint(1 << n) {
		var differences, x, y []float64
		for i, rank := range ranks {
			if subset>>i&1 == 1 {
				differences, x = append(differences, rank), append(x, rank)
			} else {
				differences, y = append(differences, -rank), append(y, rank)
			}
		}
		signedRankResults = append(signedRankResults,
			lowerTailOptions.TestSignedRank(differences, RankMethod{Exact: true}))
		if len(x) == m {
			rankSumResults = append(rankSumResults, lowerTailOptions.TestRankSum(x, y, RankMethod{Exact: true}))
		}
	}
	for _, results := range [][]Result{signedRankResults, rankSumResults} {
		for _, r := range results {
			lowerTailResults := slices.DeleteFunc(slices.Clone(results), func(other Result) bool {
				return other.Statistic > r.Statistic
			})
			expected := float64(len(lowerTailResults)) / float64(len(results))
			if math.Abs(r.P-expected) > 1e-12 {
				t.Fatalf("at %g: actual %g, expected %g", r.Statistic, r.P, expected)
			}
		}
	}
}

func TestAdjustedPValuesIncreaseFromHommelToBonferroni(t *testing.T) {
	source := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		p := make([]float64, 1+source.IntN(8))
		for i := range p {
			p[i] = source.Float64() / 4
		}
		previous := p
		for _, method := range []string{"hommel", "hochberg", "holm", "bonferroni"} {
			adjusted := AdjustPValues(p, method, len(p))
			for i := range p {
				if adjusted[i] < previous[i]-1e-15 {
					t.Fatalf("%s of %v is %v, below %v", method, p, adjusted, previous)
				}
			}
			previous = adjusted
		}
	}
}

func TestSimulationAgreesWithFishersExactTest(t *testing.T) {
	table, g := linalg.Matrix{Rows: 2, Cols: 3, Data: []float64{3, 1, 1, 3, 2, 5}}, &rng.Generator{}
	g.Seed(1)
	expected, _ := FisherExactTest(t.Context(), table)
	if actual, err := SimulateFisher(t.Context(), g, table, 20_000); err != nil ||
		!(math.Abs(actual-expected) < 0.015) {
		t.Errorf("actual %g (%v), expected %g", actual, err, expected)
	}
}

func TestGeneralMantelHaenszelMatchesTwoByTwo(t *testing.T) {
	strata := []linalg.Matrix{
		{Rows: 2, Cols: 2, Data: []float64{11, 6, 9, 14}}, {Rows: 2, Cols: 2, Data: []float64{16, 8, 7, 12}},
	}
	expected, _ := TestOptions{TwoSided, 0.95}.TestMantelHaenszel(strata, false)
	if actual, err := GeneralMantelHaenszelTest(strata); err != nil || !(math.Abs(actual.P/expected.P-1) < 1e-10) {
		t.Errorf("actual %g (%v), expected %g", actual.P, err, expected.P)
	}
}

func ExampleIndependenceTest() {
	fit := IndependenceTest(linalg.Matrix{Rows: 2, Cols: 2, Data: []float64{30, 20, 20, 30}}, false)
	fmt.Printf("%g on %g df, p = %.4f\n", fit.Statistic, fit.DF, fit.P)
	// Output: 4 on 1 df, p = 0.0455
}

func BenchmarkFisher(b *testing.B) {
	for table := (linalg.Matrix{
		Rows: 4, Cols: 4, Data: []float64{1, 2, 1, 0, 3, 3, 6, 1, 10, 10, 14, 9, 6, 7, 12, 11},
	}); b.Loop(); {
		if _, err := FisherExactTest(b.Context(), table); err != nil {
			b.Fatal(err)
		}
	}
}
