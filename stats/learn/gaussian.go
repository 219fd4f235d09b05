package learn

import (
	"errors"
	"fmt"
	"math"

	"chordal/stats/gauss"
	"chordal/stats/linalg"
	"chordal/stats/special"
)

// ErrDegenerate reports a test of a variable that has no variance given the conditioning set.
var ErrDegenerate = errors.New("the test is undefined: a tested variable is a linear function of the conditioning " +
	"variables")

// singularityTolerance is the ratio of a residual variance to the variance below which it is rounding error.
const singularityTolerance = 1e-13

// Gaussian implements Data for continuous variables.
type Gaussian struct {
	caseCount float64
	scatter   linalg.Matrix // the sums of products about the means
}

// NewGaussian returns the Data of x, which has a row for each case.
func NewGaussian(x linalg.Matrix) Gaussian { return Gaussian{float64(x.Rows), linalg.Covariance(x, 1)} }

// Len implements Data.
func (g Gaussian) Len() int { return g.scatter.Rows }

// Total implements Data.
func (g Gaussian) Total() float64 { return g.caseCount }

// Parameters implements Data.
func (Gaussian) Parameters(_ int, parents []int) float64 { return float64(len(parents) + 2) }

// LogLik implements Data, with the unbiased estimate of the variance. It is minus infinity if v is a linear
// function of parents.
func (g Gaussian) LogLik(v int, parents []int) float64 { return g.computeLogLik(v, parents, 0) }

// computeLogLik is LogLik with a residual variance of at least minResidualRatio times the variance of v.
func (g Gaussian) computeLogLik(v int, parents []int, minResidualRatio float64) float64 {
	df := g.caseCount - float64(len(parents)+1)
	residual, _, _ := g.computeResidualProducts(v, v, parents)
	residual = max(residual, minResidualRatio*g.scatter.At(v, v))
	if !(df > 0 && residual > 0) {
		return math.Inf(-1)
	}
	return -g.caseCount/2*math.Log(2*math.Pi*residual/df) - df/2
}

// computeResidualProducts returns the sums of products of u and v after regression on conditioningSet. It skips
// regressors that are collinear with earlier ones, where a Cholesky factorization would fail. A variable that
// is a linear function of the regressors has a sum of squares of exactly 0.
func (g Gaussian) computeResidualProducts(u, v int, conditioningSet []int) (uu, uv, vv float64) {
	const maxStackSize = 8
	var varBuffer [maxStackSize]int
	var cellBuffer [maxStackSize * maxStackSize]float64
	vars := append(append(varBuffer[:0], conditioningSet...), u, v)
	size, cells := len(vars), cellBuffer[:] // cells holds a lower triangle, by column
	if size > maxStackSize {
		cells = make([]float64, size*size)
	}
	for j, w := range vars {
		column := g.scatter.Col(w)
		for i := j; i < size; i++ {
			cells[j*size+i] = column[vars[i]]
		}
	}
	getResidualVariance := func(i int) float64 {
		if cells[i*size+i] < singularityTolerance*g.scatter.At(vars[i], vars[i]) {
			return 0
		}
		return cells[i*size+i]
	}
	for k := range conditioningSet {
		pivot, variance := cells[k*size:][:size], getResidualVariance(k)
		for j := k + 1; j < size && variance > 0; j++ {
			column, slope := cells[j*size:][:size], pivot[j]/variance
			for i := j; i < size; i++ {
				column[i] -= slope * pivot[i]
			}
		}
	}
	return getResidualVariance(size - 2), cells[(size-2)*size+size-1], getResidualVariance(size - 1)
}

// BGe returns the log marginal likelihood score under a normal-Wishart prior centred on the sample means
// (Kuipers, Moffa and Heckerman 2014). The prior's equivalent sample size is meanSize for the means, and
// wishartSize for the precision.
func (g Gaussian) BGe(meanSize, wishartSize float64) Score {
	n, excessDF := g.caseCount, wishartSize-float64(g.Len())
	scale := meanSize * (excessDF - 1) / (meanSize + 1)
	computeLogMarginal := func(vars []int) float64 {
		if len(vars) == 0 {
			return 0
		}
		posterior, size := g.scatter.Select(vars, vars), float64(len(vars))
		sum := size/2*(math.Log(meanSize/(n+meanSize))-n*math.Log(math.Pi)) + size*(excessDF+size)/2*math.Log(scale)
		for j := range vars {
			posterior.Set(j, j, posterior.At(j, j)+scale)
			sum += special.LogGamma((n+excessDF+size-float64(j))/2) - special.LogGamma((excessDF+size-float64(j))/2)
		}
		factor, err := linalg.NewCholesky(posterior)
		if err != nil {
			return math.NaN()
		}
		return sum - (n+excessDF+size)/2*factor.LogDet()
	}
	return Score{Equivalent: true, Local: func(v int, parents []int) float64 {
		return computeLogMarginal(append([]int{v}, parents...)) - computeLogMarginal(parents)
	}}
}

// Test implements Data.
func (g Gaussian) Test(statistic Statistic, u, v int, conditioningSet []int) (Test, error) {
	df := g.caseCount - float64(len(conditioningSet)+2)
	if df < 1 || statistic == FisherZ && df < 2 {
		return Test{}, fmt.Errorf("%g cases are too few for a test on %d variables", g.caseCount,
			len(conditioningSet)+2)
	}
	uu, uv, vv := g.computeResidualProducts(u, v, conditioningSet)
	if g.scatter.At(u, u) == 0 || g.scatter.At(v, v) == 0 {
		return Test{DF: df}, nil // a constant is independent of every variable
	}
	if uu == 0 || vv == 0 {
		return Test{}, ErrDegenerate
	}
	r := max(-1, min(uv/math.Sqrt(uu)/math.Sqrt(vv), 1))
	switch statistic {
	case LikelihoodRatio:
		return newChiSquaredTest(-g.caseCount*math.Log1p(-r*r), 1), nil
	case Correlation:
		_, _, logP := gauss.TestPartialCorrelation(r, float64(len(conditioningSet)), g.caseCount)
		return Test{Statistic: r, DF: df, LogP: logP}, nil
	case FisherZ:
		return newTwoSidedNormalTest(math.Atanh(r)*math.Sqrt(df-1), df-1), nil
	}
	return Test{}, errUnsupportedStatistic
}
