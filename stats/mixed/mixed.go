// Package mixed fits homogeneous mixed interaction models: conditional Gaussian distributions whose means,
// but not covariances, depend on the factors (Lauritzen 1996, chapter 6).
//
// A generator allows the interaction of its factors, a dependence on their cell of the canonical mean h of
// each of its continuous variables, and nonzero concentrations among its continuous variables.
package mixed

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/gauss"
	"chordal/stats/hypergraph"
	"chordal/stats/linalg"
	"chordal/stats/loglin"
	"chordal/stats/table"
)

// Data holds complete cases. The factors are numbered first, and then the continuous variables, which are
// stored standardized so that no fit depends on their units.
type Data struct {
	Counts *table.Counts

	cases                     *table.Cases
	z, correlation            linalg.Matrix
	means, standardDeviations []float64
}

// NewData combines the factors of cases with the columns of y, none of which may be constant.
func NewData(cases *table.Cases, y linalg.Matrix) *Data {
	d := &Data{Counts: table.FromCases(cases), cases: cases, means: linalg.ColumnMeans(y)}
	d.z = linalg.CentreColumns(y, d.means)
	for j := range y.Cols {
		d.standardDeviations = append(d.standardDeviations, floats.Norm(d.z.Col(j), 2)/math.Sqrt(d.caseCount()))
		floats.Scale(1/d.standardDeviations[j], d.z.Col(j))
	}
	d.correlation = linalg.Correlation(linalg.Gram(d.z))
	return d
}

// Len returns the number of variables.
func (d *Data) Len() int { return len(d.cases.Dims) + d.z.Cols }

// Discrete returns the factors.
func (d *Data) Discrete() []int { return indices.Range(len(d.cases.Dims)) }

func (d *Data) caseCount() float64 { return float64(d.z.Rows) }

// splitVariables partitions variables, which must be in increasing order, into factors and columns of z.
func (d *Data) splitVariables(variables []int) (factors, columns []int) {
	factorCount, _ := slices.BinarySearch(variables, len(d.cases.Dims))
	for _, v := range variables[factorCount:] {
		columns = append(columns, v-len(d.cases.Dims))
	}
	return variables[:factorCount:factorCount], columns
}

// A modelStructure is the canonical form of a class: equal for classes that define the same model.
type modelStructure struct {
	discrete  hypergraph.Class
	columns   []int              // of z
	linear    []hypergraph.Class // the factors on which each column's h depends
	quadratic *graphs.Graph      // on the positions in columns
}

func (d *Data) buildStructure(class hypergraph.Class) (s modelStructure) {
	_, s.columns = d.splitVariables(class.Variables())
	s.linear = make([]hypergraph.Class, len(s.columns))
	var continuousSets hypergraph.Class
	for _, generator := range class {
		factors, columns := d.splitVariables(generator)
		s.discrete, continuousSets = append(s.discrete, factors), append(continuousSets, columns)
	}
	continuousSets = continuousSets.Renumber(s.columns)
	for i, positions := range continuousSets {
		for _, j := range positions {
			s.linear[j] = append(s.linear[j], s.discrete[i])
		}
	}
	for j, margins := range s.linear {
		s.linear[j] = hypergraph.Maximal(margins)
	}
	s.discrete, s.quadratic = hypergraph.Maximal(s.discrete), graphs.FromSets(len(s.columns), continuousSets)
	return s
}

// Dimensions counts a model's free parameters by kind.
type Dimensions struct {
	Discrete  float64 // of the cells' probabilities
	Linear    float64 // of the canonical means h
	Quadratic float64 // the concentrations, with those on the diagonal
}

// Total returns the number of free parameters.
func (d Dimensions) Total() float64 { return d.Discrete + d.Linear + d.Quadratic }

// Dimensions returns the parameter counts of the model class.
func (d *Data) Dimensions(class hypergraph.Class) Dimensions {
	s := d.buildStructure(class)
	dimensions := Dimensions{
		Discrete:  s.discrete.Dimension(d.cases.Dims),
		Quadratic: float64(len(s.columns) + s.quadratic.CountEdges(graphs.Undirected)),
	}
	for _, margins := range s.linear {
		dimensions.Linear += 1 + margins.Dimension(d.cases.Dims)
	}
	return dimensions
}

// Includes reports whether every distribution of submodel belongs to supermodel. Both must include all the
// variables.
func (d *Data) Includes(supermodel, submodel hypergraph.Class) bool {
	outer, inner := d.buildStructure(supermodel), d.buildStructure(submodel)
	for j := range inner.columns {
		if !outer.linear[j].Includes(inner.linear[j]) ||
			!inner.quadratic.Neighbours(j).IsSubset(outer.quadratic.Neighbours(j)) {
			return false
		}
	}
	return outer.discrete.Includes(inner.discrete)
}

// HasEmptyMargin reports whether the factors of some generator have a cell
// without cases, so that some of the model's parameters cannot be estimated.
func (d *Data) HasEmptyMargin(class hypergraph.Class) bool {
	return slices.ContainsFunc(d.buildStructure(class).discrete, d.Counts.HasEmptyCell)
}

// AdjustedDimension counts the parameters of class, and of the saturated model, that can be estimated from
// the positive cells of p, the fitted table of all the factors. modelDimension is NaN if the margins are too
// large.
func (d *Data) AdjustedDimension(class hypergraph.Class, p *table.Table) (modelDimension, saturatedDimension float64) {
	s, q := d.buildStructure(class), float64(d.z.Cols)
	modelDimension = loglin.ComputeDesignRank(p, s.discrete) - 1 + q +
		float64(s.quadratic.CountEdges(graphs.Undirected))
	for _, margins := range s.linear {
		modelDimension += loglin.ComputeDesignRank(p, margins)
	}
	return modelDimension, (1+q)*float64(p.CountPositive()) - 1 + q*(q+1)/2
}

// computePooledCovariance returns the pooled covariance matrix of columns within the cells of factors, and
// the number of non-empty cells.
func (d *Data) computePooledCovariance(factors, columns []int) (covariance linalg.Matrix, cellCount int) {
	if len(factors) == 0 {
		return d.correlation.Select(columns, columns), 1
	}
	strata, cellCount := d.cases.Stratify(factors)
	totals := d.cases.ComputeTotals(strata, cellCount)
	sums := make([]float64, cellCount)
	residuals := linalg.New(d.z.Rows, len(columns))
	for j, column := range columns {
		clear(sums)
		z, residual := d.z.Col(column), residuals.Col(j)
		for row, stratum := range strata {
			sums[stratum] += z[row]
		}
		floats.Div(sums, totals)
		for row, stratum := range strata {
			residual[row] = z[row] - sums[stratum]
		}
		if floats.Dot(residual, residual) < roundingVariance*d.caseCount() {
			clear(residual)
		}
	}
	covariance = linalg.Gram(residuals)
	floats.Scale(1/d.caseCount(), covariance.Data)
	return covariance, cellCount
}

// roundingVariance is an upper bound on the rounding error in the pooled variance of a standardized variable
// that is constant in each cell.
const roundingVariance = 1e-20

// RegressionTest returns the deviance for the independence of the continuous variable y and any variable x
// given conditioningSet: the deviance for dropping x from the regression of y.
func (d *Data) RegressionTest(y, x int, conditioningSet []int) (deviance, df float64, err error) {
	var logVariances, coefficientCounts [2]float64
	for i, regressors := range [][]int{conditioningSet, append(slices.Clip(conditioningSet), x)} {
		factors, columns := d.splitVariables(slices.Sorted(slices.Values(regressors)))
		covariance, cellCount := d.computePooledCovariance(factors, append(columns, y-len(d.cases.Dims)))
		k, err := gauss.Invert(covariance)
		if err != nil {
			return 0, 0, err
		}
		logVariances[i] = -math.Log(k.At(len(columns), len(columns)))
		coefficientCounts[i] = float64(cellCount + len(columns))
	}
	df = coefficientCounts[1] - coefficientCounts[0]
	if df == 0 {
		return 0, 0, nil
	}
	return max(0, d.caseCount()*(logVariances[0]-logVariances[1])), df, nil
}
