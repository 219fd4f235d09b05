package nulldist

import (
	"math"
	"slices"
	"testing"

	"chordal/stats/exact"

	"chordal/stats/dist"
	"chordal/stats/rng"
	"chordal/stats/table"
)

func TestCumulantFormulaApproximatesEnumeration(t *testing.T) {
	for _, totals := range [][2][]float64{
		{{2, 2}, {2, 2}}, {{1, 9}, {3, 7}}, {{3, 4, 5}, {2, 4, 6}}, {{1, 2, 30}, {2, 3, 28}},
		{{2, 3, 3, 4}, {1, 3, 4, 4}},
		{{400, 600}, {300, 700}}, {{5, 995}, {100, 200, 700}}, {{20, 20}, {2, 3, 5, 10, 20}},
	} {
		m := margins{totals[0], totals[1], exact.Sum(totals[0])}
		for _, statistic := range []CellStatistic{Deviance, Pearson} {
			expected := m.enumerateTables(statistic.newEvaluator(m)).computeCumulants()
			actual := (&cumulantCalculator{statistic: statistic}).computeTable(m)
			// The mean is exact. The errors of the others are largest in tiny tables, and widen the distribution.
			varianceRatio, thirdRatio := actual.Variance/expected.Variance, actual.Third/expected.Third
			if math.Abs(actual.Mean-expected.Mean) > 1e-4 || varianceRatio < 0.95 || varianceRatio > 1.25 ||
				thirdRatio < 0.8 || thirdRatio > 2.5 {
				t.Errorf("statistic %d, margins %v: cumulants %v, expected %v", statistic, totals, actual, expected)
			}
		}
	}
}

func TestExactPValueMatchesHypergeometricProbability(t *testing.T) {
	// In each stratum 2 of the 20 equally likely assignments are diagonal, and so have the largest deviance.
	strata := table.Strata{Rows: 2, Columns: 2, Count: 2, Cells: []float64{3, 0, 0, 3, 0, 3, 3, 0}}
	actual := Deviance.Test(strata, strata.Independence(), 2)
	if actual.Method != Exact || math.Abs(actual.P()-0.01) > 1e-12 || math.Abs(actual.AsymptoticLevel-0.19) > 1e-12 {
		t.Errorf("p-value %+v, expected an exact 0.01 in place of a test of level 0.19", actual)
	}
}

func TestCumulantsOfChiSquaredGiveItsFarTail(t *testing.T) {
	actual, expected := ChiSquaredCumulants(7).LogUpper(3000), dist.ChiSquared{DF: 7}.Prob(3000, dist.LogUpper)
	if math.Abs(actual/expected-1) > 1e-6 {
		t.Errorf("log p-value %g, expected %g", actual, expected)
	}
}

// A design generates stratified tables. With probability effect, a case has the same level in both variables.
type design struct {
	name                    string
	caseCount, stratumCount int
	probabilities           []float64
}

func (d design) drawStrata(generator *rng.Generator, effect float64) table.Strata {
	levelCount, levels := len(d.probabilities), rng.NewCategorical(d.probabilities)
	strata := table.Strata{Rows: levelCount, Columns: levelCount, Count: float64(d.stratumCount)}
	strata.Cells = make([]float64, levelCount*levelCount*d.stratumCount)
	for range d.caseCount {
		row, column := levels.Draw(generator), levels.Draw(generator)
		if generator.Uniform() < effect {
			column = row
		}
		strata.Cells[(generator.Index(d.stratumCount)*levelCount+column)*levelCount+row]++
	}
	return strata
}

func (d design) estimateRejectionRate(runCount int, effect float64, test func(table.Strata) PValue) (rate float64) {
	generator := newGenerator(1)
	for range runCount {
		if test(d.drawStrata(generator, effect)).P() < NominalLevel {
			rate += 1 / float64(runCount)
		}
	}
	return rate
}

func newUniformProbabilities(levelCount int) []float64 {
	return slices.Repeat([]float64{1 / float64(levelCount)}, levelCount)
}

func testDeviance(strata table.Strata) PValue {
	test := strata.Independence()
	return Deviance.Test(strata, test, test.AdjustedDF)
}

func TestDevianceKeepsLevelAndPower(t *testing.T) {
	for _, d := range []design{
		{"81 strata", 1000, 81, newUniformProbabilities(3)},
		{"4 cases a stratum", 1000, 256, newUniformProbabilities(2)},
		{"6 cases a cell", 6144, 256, newUniformProbabilities(2)},
		{"20 levels", 600, 1, newUniformProbabilities(20)},
		{"skewed", 1000, 40, []float64{0.7, 0.2, 0.1}},
		{"4 strata", 24, 4, newUniformProbabilities(2)},
	} {
		level := d.estimateRejectionRate(400, 0, testDeviance)
		if level > MaxLevel || level < 0.02 {
			t.Errorf("%s: level %.3f", d.name, level)
		}
		power := d.estimateRejectionRate(50, min(0.9, 10/math.Sqrt(float64(d.caseCount))),
			testDeviance)
		if power < 0.8 {
			t.Errorf("%s: power %.2f", d.name, power)
		}
	}
}

func TestSkewedStatisticsKeepLevel(t *testing.T) {
	d := design{"rare levels", 30, 1, []float64{0.88, 0.06, 0.06}}
	for name, test := range map[string]func(table.Strata) PValue{
		"Pearson": func(strata table.Strata) PValue {
			test := strata.Independence()
			return Pearson.Test(strata, test, test.AdjustedDF)
		},
		"Kruskal-Wallis": TestKruskalWallis,
		"Jonckheere": func(strata table.Strata) PValue {
			return TestRankSum(strata, table.Strata.JonckheereTerpstra)
		},
	} {
		level := d.estimateRejectionRate(1000, 0, test)
		if level > 0.07 {
			t.Errorf("%s: level %.3f", name, level)
		}
	}
}

func TestSimulationMatchesEnumeration(t *testing.T) {
	groups := []marginGroup{{margins{[]float64{1, 2, 9}, []float64{2, 3, 7}, 12}, 2}}
	exact := enumerate(groups, Pearson.newEvaluator)
	simulated := newSample(simulate(groups, Pearson.newEvaluator), Pearson.computeCumulants(groups))
	for _, x := range []float64{5, 10, 15, 20} {
		actual, expected := math.Exp(simulated.LogUpper(x)),
			math.Exp(exact.LogUpper(x))
		if math.Abs(actual-expected) > 0.015 {
			t.Errorf("tail at %g is %g, expected %g", x, actual, expected)
		}
	}
	near, far := simulated.LogUpper(100), simulated.LogUpper(200)
	if !(far < near) || math.IsInf(far, -1) {
		t.Errorf("log tails %g and %g beyond the draws are not finite and decreasing", near, far)
	}
}
