// Package selection tests and searches the edges of graphical models. It supports any type of data through a
// Family.
package selection

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"chordal/stats/hypergraph"
	"chordal/stats/loglin"
	"chordal/stats/nulldist"
	"chordal/stats/table"
)

// A Family is a data set with the models for its type of variables, which are numbered from 0. Its methods
// must be safe for concurrent use.
type Family interface {
	// Len returns the number of variables.
	Len() int
	// Fit scores class on the margin of its variables. A class of one generator is the saturated model, and
	// the empty class scores zero.
	Fit(ctx context.Context, class hypergraph.Class) (Score, error)
	// Independence tests u against v in the saturated model for them and conditioningSet. A Statistic of NaN
	// means that there are too few cases, and makes a search skip the edge.
	Independence(u, v int, conditioningSet []int) (Test, error)
}

// A Mixed family has both discrete and continuous variables. Its models have a closed form only if they are
// strongly decomposable, so its Fit receives them undecomposed; the Fit of any other family receives only
// classes that cannot be decomposed further.
type Mixed interface {
	Family
	Discrete() []int
}

// A Score is the maximized log-likelihood of a model, and its number of parameters.
type Score struct{ LogLik, Dimension float64 }

func (s Score) addScaled(factor float64, other Score) Score {
	return Score{s.LogLik + factor*other.LogLik, s.Dimension + factor*other.Dimension}
}

// TestAgainst returns the likelihood ratio test of the model scored by s within supermodel.
func (s Score) TestAgainst(supermodel Score) Test {
	return Test{Statistic: max(0, 2*(supermodel.LogLik-s.LogLik)), DF: supermodel.Dimension - s.Dimension}
}

// A Test is a statistic with an asymptotic chi-squared distribution. One that a Family, a Model or Calibrate returns
// has a calibrated p-value, which is computed on first use; any other has the chi-squared p-value.
type Test struct {
	Statistic, DF float64
	calibration   *calibration // nil if the chi-squared p-value applies
}

// A calibration caches the calibrated p-value of a Test.
type calibration struct {
	once        sync.Once
	computeNull func(df float64) nulldist.Distribution
	pValue      nulldist.PValue
}

// withNull returns t with the null distribution that computeNull returns for its df, which may be nil.
func (t Test) withNull(computeNull func(df float64) nulldist.Distribution) Test {
	t.calibration = &calibration{computeNull: computeNull}
	return t
}

// PValue returns the p-value with its source.
func (t Test) PValue() nulldist.PValue {
	c := t.calibration
	if c == nil || !(t.DF > 0) || math.IsNaN(t.Statistic) {
		return nulldist.ChiSquaredPValue(t.Statistic, t.DF)
	}
	c.once.Do(func() { c.pValue, c.computeNull = nulldist.Calibrate(t.Statistic, t.DF, c.computeNull(t.DF)), nil })
	return c.pValue
}

// LogP returns the logarithm of the p-value, which still ranks tests whose
// p-values underflow.
func (t Test) LogP() float64 { return t.PValue().Log }

// P returns the p-value.
func (t Test) P() float64 { return math.Exp(t.LogP()) }

// AIC returns the submodel's information criterion minus the supermodel's, with penalty for each parameter.
func (t Test) AIC(penalty float64) float64 { return t.Statistic - penalty*t.DF }

// LogLinear is the Family of log-linear models for counts.
type LogLinear struct {
	Counts *table.Counts
	// NominalDF makes Independence count the degrees of freedom of empty rows,
	// columns and strata too.
	NominalDF bool
	// Unconverged, if not nil, is set when a fit does not converge.
	Unconverged *atomic.Bool
}

// Len implements Family.
func (f LogLinear) Len() int { return len(f.Counts.Dims()) }

// Fit implements Family.
func (f LogLinear) Fit(ctx context.Context, class hypergraph.Class) (Score, error) {
	if len(class) == 1 {
		return Score{f.Counts.LogLik(class[0]), f.Counts.Size(class[0]) - 1}, nil
	}
	fit, err := loglin.New(ctx, f.Counts, class)
	if err != nil {
		return Score{}, err
	}
	if !fit.Converged && f.Unconverged != nil {
		f.Unconverged.Store(true)
	}
	return Score{fit.LogLik, fit.Dimension}, nil
}

// Independence implements Family.
func (f LogLinear) Independence(u, v int, conditioningSet []int) (Test, error) {
	statistics, err := f.Counts.Independence(u, v, conditioningSet)
	test := Test{Statistic: statistics.G2, DF: statistics.AdjustedDF}
	if f.NominalDF {
		test.DF = statistics.DF
	}
	if err != nil || nulldist.IsDense(statistics) {
		return test, err
	}
	counts, strataVars := f.Counts, slices.Clone(conditioningSet)
	return test.withNull(func(df float64) nulldist.Distribution {
		strata, _ := counts.Strata(u, v, strataVars) // Independence has tabulated them without an error
		return nulldist.Deviance.Null(strata, df)
	}), nil
}
