package sem

import (
	"math"
	"testing"

	"chordal/graphs"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
	"chordal/stats/rng"
)

func TestTestsHaveNominalSizeAndCoverage(t *testing.T) {
	const n, trialCount = 40, 1000
	newEdge := func(from, to int, coefficient float64) Edge {
		return Edge{graphs.Edge{From: from, To: to, Kind: graphs.Directed}, coefficient}
	}
	cov := NewModel(4, []Edge{newEdge(0, 1, 0.9), newEdge(0, 2, 0.5), newEdge(0, 3, 0.6)}).ComputeCovariance(1, true)
	generator, options := &rng.Generator{}, Options{ConfidenceLevel: 0.95}
	generator.Seed(1)
	errorRates := map[string]float64{}
	for range trialCount {
		cases, err := gauss.Draw(t.Context(), generator, n, cov)
		if err != nil {
			t.Fatal(err)
		}
		sample := linalg.Covariance(cases, n-1)
		univariate, _ := options.TestCorrelation(Statement{[]int{1}, []int{2}, []int{0}}, sample, n)
		multivariate, _ := options.TestCorrelation(Statement{[]int{1}, []int{2, 3}, []int{0}}, sample, n)
		marginal, _ := options.TestCorrelation(Statement{X: []int{0}, Y: []int{1}}, sample, n)
		for name, isError := range map[string]bool{
			"univariate": univariate.P < 0.05, "multivariate": multivariate.P < 0.05,
			"interval": marginal.Lower > 0.9 || marginal.Upper < 0.9,
		} {
			if isError {
				errorRates[name] += 1.0 / trialCount
			}
		}
	}
	for _, name := range []string{"univariate", "multivariate", "interval"} {
		if math.Abs(errorRates[name]-0.05) > 0.022 {
			t.Errorf("%s: error rate %g, expected 0.05", name, errorRates[name])
		}
	}
}
