package grim

import (
	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/nulldist"
	"chordal/stats/table"
)

var ordinalBuiltins = []eval.Builtin{{
	Name:   "ciTest_ordinal",
	Params: `x, set = NULL, statistic = c("deviance", "wilcoxon", "kruskal", "jt"), N = 0, ...`, Unsupported: "...",
	Fn: testOrdinalIndependence,
	Help: "Tests conditional independence of two factors whose levels may be ordered.\n\n" +
		"\"wilcoxon\" is for a binary first variable and an ordered second, \"kruskal\" for a nominal first and an " +
		"ordered second, and \"jt\" (Jonckheere-Terpstra) for two ordered ones. With N above 0, montecarlo.P is " +
		"the p-value from that many random tables. P is calibrated like that of ciTest_table; method is present if " +
		"it is not the asymptotic p-value.",
	Example: `ciTest_ordinal(Titanic, ~ Survived + Class + Sex, "wilcoxon")`,
}}

func testOrdinalIndependence(c *eval.Call) value.Value {
	strata, data := readStrata(c)
	var result []value.Arg
	var statistic func(table.Strata) float64
	var pValue nulldist.PValue
	runChiSquaredTest := func(name string, compute func(table.Strata) (statistic, df float64)) {
		observed, df := compute(strata)
		result = []value.Arg{value.Named(name, value.Num(observed)), value.Named("df", value.Num(df))}
		statistic = func(s table.Strata) float64 { replicate, _ := compute(s); return replicate }
	}
	runRankSumTest := func(name string, compute func(table.Strata) table.RankSum) {
		rankSum := compute(strata)
		pValue = nulldist.TestRankSum(strata, compute)
		result = []value.Arg{value.Named(name, value.Num(rankSum.Value)), value.Named("E"+name,
			value.Num(rankSum.Mean))}
		statistic = func(s table.Strata) float64 { replicate := compute(s); return replicate.Value - replicate.Mean }
	}
	if c.Choice("statistic") != "deviance" {
		value.Check(strata.CheckRankable())
	}
	switch c.Choice("statistic") {
	case "deviance":
		pValue = tableTestOptions{adjustDF: true, isCalibrated: true}.computePValue(strata)
		runChiSquaredTest("deviance", func(s table.Strata) (float64, float64) {
			test := s.Independence()
			return test.G2, test.AdjustedDF
		})
	case "kruskal":
		pValue = nulldist.TestKruskalWallis(strata)
		runChiSquaredTest("KW", table.Strata.KruskalWallis)
	case "jt":
		runRankSumTest("JT", table.Strata.JonckheereTerpstra)
	default:
		if strata.Rows != 2 {
			panic(value.Errorf("Wilcoxon's test needs '%s' to have two levels; try \"kruskal\"", data.Domain[0].Name))
		}
		runRankSumTest("W", table.Strata.Wilcoxon)
	}
	result = append(result, value.Named("P", value.Num(pValue.P())))
	if pValue.Method != nulldist.Asymptotic {
		result = append(result, value.Named("method", value.Str(pValue.Method.String())))
	}
	if c.Int("N") > 0 {
		replicateCount := c.Count("N")
		result = append(
			result, value.Named("montecarlo.P",
				value.Num(float64(runMonteCarlo(c, strata, replicateCount, statistic).Total)/float64(replicateCount))))
	}
	return value.NewList(append(result, value.Named("set", value.Of(data.Domain.Names())))...)
}
