package learn

import (
	"errors"
	"math"

	"chordal/stats/dist"
	"chordal/stats/nulldist"
	"chordal/stats/table"
)

// A Statistic identifies a test of conditional independence.
type Statistic uint8

// LikelihoodRatio applies to any Data, Correlation and FisherZ to Gaussian, and the others to Discrete.
// The degrees of freedom of an adjusted test exclude empty rows and columns, and with fewer than minCasesPerCell
// its statistic is 0. A calibrated test replaces an asymptotic p-value that does not keep its level.
const (
	LikelihoodRatio Statistic = iota
	AdjustedLikelihoodRatio
	Pearson
	AdjustedPearson
	Jonckheere
	Correlation
	FisherZ
	CalibratedLikelihoodRatio
	CalibratedJonckheere
)

const minCasesPerCell = 5

// IsSigned reports whether the statistic has a direction, and so a two-sided test.
func (s Statistic) IsSigned() bool {
	return s == Jonckheere || s == CalibratedJonckheere || s == Correlation || s == FisherZ
}

// A Test is the result of an independence test. DF is NaN if the statistic has no degrees of freedom.
type Test struct {
	Statistic, DF float64
	LogP          float64         // the log p-value, which still ranks tests whose p-values underflow
	Method        nulldist.Method // the source of LogP
}

// P returns the p-value.
func (t Test) P() float64 { return math.Exp(t.LogP) }

var errUnsupportedStatistic = errors.New("the test statistic does not apply to this type of data")

func newChiSquaredTest(statistic, df float64) Test {
	if df == 0 {
		return Test{}
	}
	return Test{Statistic: statistic, DF: df, LogP: nulldist.ChiSquaredPValue(statistic, df).Log}
}

func newTwoSidedNormalTest(z, df float64) Test {
	return Test{Statistic: z, DF: df, LogP: math.Ln2 + dist.Normal{SD: 1}.Prob(math.Abs(z), dist.LogUpper)}
}

func (t Test) withPValue(pValue nulldist.PValue) Test {
	t.LogP, t.Method = pValue.Log, pValue.Method
	return t
}

// Test implements Data.
func (d Discrete) Test(statistic Statistic, u, v int, conditioningSet []int) (Test, error) {
	if statistic == Jonckheere || statistic == CalibratedJonckheere {
		return d.testJonckheere(u, v, conditioningSet, statistic == CalibratedJonckheere)
	}
	if statistic == CalibratedLikelihoodRatio {
		if len(conditioningSet) == 0 { // Independence is faster than Strata for a marginal test
			if result, err := d.Independence(u, v, nil); nulldist.IsDense(result) {
				return newChiSquaredTest(result.G2, result.DF), err
			}
		}
		strata, err := d.Strata(u, v, conditioningSet)
		result := strata.Independence()
		pValue := nulldist.Deviance.Test(strata, result, result.DF)
		return Test{Statistic: result.G2, DF: result.DF}.withPValue(pValue), err
	}
	result, err := d.Independence(u, v, conditioningSet)
	if statistic == AdjustedLikelihoodRatio || statistic == AdjustedPearson {
		result.DF = result.AdjustedDF
		if d.Total() < minCasesPerCell*d.Size([]int{u, v})*d.Size(conditioningSet) {
			return Test{DF: result.DF}, err
		}
	}
	switch statistic {
	case LikelihoodRatio, AdjustedLikelihoodRatio:
		return newChiSquaredTest(result.G2, result.DF), err
	case Pearson, AdjustedPearson:
		return newChiSquaredTest(result.X2, result.DF), err
	}
	return Test{}, errUnsupportedStatistic
}

func (d Discrete) testJonckheere(u, v int, conditioningSet []int, isCalibrated bool) (Test, error) {
	strata, err := d.Strata(u, v, conditioningSet)
	if err != nil {
		return Test{}, err
	}
	jt := strata.JonckheereTerpstra()
	if !(jt.Variance > 0) {
		return Test{DF: math.NaN()}, nil
	}
	test := newTwoSidedNormalTest((jt.Value-jt.Mean)/math.Sqrt(jt.Variance), math.NaN())
	if isCalibrated {
		test = test.withPValue(nulldist.TestRankSum(strata, table.Strata.JonckheereTerpstra))
	}
	return test, nil
}
