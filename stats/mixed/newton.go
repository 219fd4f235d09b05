package mixed

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/progress"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
	"chordal/stats/table"
)

// Size limits for a component that has no closed form.
const (
	maxStatistics = 5000
	maxCells      = 1 << 20
)

// constantVariable denotes, in a term, the continuous variable that is always 1.
const constantVariable = -1

// A term is a family of sufficient statistics: in each cell of a margin, the
// sum of the products of the continuous variables a and b.
type term struct {
	a, b   int
	offset int              // the index of its first statistic
	margin table.Projection // from the component's table
}

// An buildExponentialFamily is a component's model in terms of its sufficient
// statistics. They are not linearly independent, because margins overlap.
type exponentialFamily struct {
	terms    []term
	observed []float64 // the mean of each statistic
	// base is zero, except that G is minus infinity in the cells that an empty margin excludes.
	base Canonical
}

func (d *Data) buildExponentialFamily(s modelStructure) (*exponentialFamily, error) {
	factors := s.discrete.Variables()
	cellCount := d.Counts.Size(factors)
	if cellCount > maxCells {
		return nil,
			fmt.Errorf("a part of the model that has no closed form has %d factors with %.3g cells; the limit is %d",
				len(factors), cellCount, maxCells)
	}
	base, err := newCanonical(factors, d.cases.Dims, len(s.columns))
	if err != nil {
		return nil, err
	}
	f := &exponentialFamily{base: base}
	addTerm := func(margin []int, a, b int) {
		sums, _ := table.New(margin, base.G.SelectDims(margin)) // no larger than base
		for row, cell := range locateCells(d.cases, sums) {
			sums.Cells[cell] += d.getStandardizedValue(row, s.columns, a) * d.getStandardizedValue(row, s.columns, b)
		}
		sums.ScaleBy(1 / d.caseCount())
		f.terms = append(f.terms, term{a, b, len(f.observed), table.Project(base.G, sums)})
		f.observed = append(f.observed, sums.Cells...)
	}
	for i, margin := range s.discrete {
		addTerm(margin, constantVariable, constantVariable)
		for cell := range base.G.Cells {
			if f.observed[f.terms[i].statisticIndex(cell)] == 0 {
				base.G.Cells[cell] = math.Inf(-1)
			}
		}
	}
	for j, margins := range s.linear {
		if len(margins) == 0 {
			addTerm(nil, j, constantVariable)
		}
		for _, margin := range margins {
			addTerm(margin, j, constantVariable)
		}
		for i := range j + 1 {
			if i == j || s.quadratic.IsAdjacent(i, j) {
				addTerm(nil, j, i)
			}
		}
	}
	if len(f.observed) > maxStatistics {
		return nil,
			fmt.Errorf("a part of the model that has no closed form has %d sufficient statistics; the limit is %d",
				len(f.observed), maxStatistics)
	}
	return f, nil
}

func (d *Data) getStandardizedValue(row int, columns []int, j int) float64 {
	if j == constantVariable {
		return 1
	}
	return d.z.At(row, columns[j])
}

func (t term) statisticIndex(cell int) int { return t.offset + t.margin.Index(cell) }

// evaluate returns the distribution with the natural parameters theta, and its mean log-likelihood per case.
// That is minus infinity if theta defines no distribution.
func (f *exponentialFamily) evaluate(theta []float64) (Moments, float64) {
	c := Canonical{f.base.G.Clone(), f.base.H.Clone(), f.base.K.Clone()}
	for _, t := range f.terms {
		if t.b != constantVariable {
			c.K.Col(t.a)[t.b] -= theta[t.offset]
			c.K.Col(t.b)[t.a] -= theta[t.offset]
			continue
		}
		for cell := range c.G.Cells {
			if t.a == constantVariable {
				c.G.Cells[cell] += theta[t.statisticIndex(cell)]
			} else {
				c.H.Col(cell)[t.a] += theta[t.statisticIndex(cell)]
			}
		}
	}
	m, logTotal, err := c.toMoments()
	if err != nil {
		return m, math.Inf(-1)
	}
	return m, floats.Dot(theta, f.observed) - logTotal
}

// computeInformation returns the means of the statistics under m, and their covariances.
func (f *exponentialFamily) computeInformation(
	ctx context.Context, m Moments,
) (expected []float64, covariance linalg.Matrix) {
	expected, covariance = make([]float64, len(f.observed)), linalg.New(len(f.observed), len(f.observed))
	// The constant is treated as a normal variable at index 0, with mean 1 and variance 0.
	sigma, mu := linalg.New(m.Sigma.Rows+1, m.Sigma.Rows+1), []float64{1}
	for j := range m.Sigma.Cols {
		copy(sigma.Col(j + 1)[1:], m.Sigma.Col(j))
	}
	// By Isserlis's theorem a fourth moment is a sum of products of means and covariances. The products of
	// two covariances are the same in every cell.
	for j, t := range f.terms {
		covariancesA, covariancesB := sigma.Col(t.a+1), sigma.Col(t.b+1)
		for _, other := range f.terms[:j+1] {
			covariance.Col(t.offset)[other.offset] = covariancesA[other.a+1]*covariancesB[other.b+1] +
				covariancesA[other.b+1]*covariancesB[other.a+1]
		}
	}
	type cellTerm struct {
		statistic, a, b int
		mean, muA, muB  float64
	}
	activeTerms, termCovariances := make([]cellTerm, len(f.terms)), make([]float64, sigma.Rows)
	for cell, p := range m.P.Cells {
		if p == 0 || ctx.Err() != nil {
			continue
		}
		mu = append(mu[:1], m.Mu.Col(cell)...)
		for j, t := range f.terms {
			a, b := t.a+1, t.b+1
			activeTerms[j] = cellTerm{t.statisticIndex(cell), a, b, sigma.At(a, b) + mu[a]*mu[b], mu[a], mu[b]}
			column, weightedMean := covariance.Col(activeTerms[j].statistic), p*activeTerms[j].mean
			expected[activeTerms[j].statistic] += weightedMean
			floats.AddScaled(floats.ScaleTo(termCovariances, p*mu[a], sigma.Col(b)), p*mu[b], sigma.Col(a))
			for i := range activeTerms[:j+1] {
				other := &activeTerms[i]
				column[other.statistic] += weightedMean*other.mean + other.muA*termCovariances[other.b] +
					other.muB*termCovariances[other.a]
			}
		}
	}
	for j, mean := range expected {
		const ridge = 1e-11 // makes the matrix invertible; the gradient is orthogonal to its null space
		column := covariance.Col(j)[:j+1]
		column[j] += ridge * (column[j] + ridge)
		floats.AddScaled(column, -mean, expected[:j+1])
	}
	return expected, covariance
}

// A convergenceError reports that Newton's method found no maximum, which does not prove that there is none. A search
// treats it as gauss.ErrNoEstimate, and skips the model.
type convergenceError struct{ iterationCount int }

func (e convergenceError) Error() string {
	return fmt.Sprintf("Newton's method did not converge in %d steps. The estimate may not exist, as when a variable "+
		"is a linear function of others or there are too few cases", e.iterationCount)
}

func (convergenceError) Is(target error) bool { return target == gauss.ErrNoEstimate }

// fitByNewton maximizes the likelihood of s, which is concave in the natural parameters, by Newton's method
// with step halving. It stops when the Newton decrement reaches convergedDecrement, or after maxIterations.
func (d *Data) fitByNewton(ctx context.Context, s modelStructure) (marginFit, error) {
	const (
		maxIterations      = 200
		convergedDecrement = 1e-18 // gives nine correct digits
		flatDecrement      = 1e-9  // below this, the likelihood is too flat to evaluate a step
		minStep            = 1e-10
	)
	progress.Report(ctx, "steps of the fit", 0, 0)
	f, err := d.buildExponentialFamily(s)
	if err != nil {
		return marginFit{}, err
	}
	theta := make([]float64, len(f.observed))
	for _, t := range f.terms {
		if t.a == t.b && t.a != constantVariable {
			theta[t.offset] = -0.5 // start from standard normal variables
		}
	}
	m, logLik := f.evaluate(theta)
	fit, decrement := marginFit{factors: f.base.G.Vars, columns: s.columns}, math.Inf(1)
	for ; decrement > convergedDecrement && fit.iterations < maxIterations; fit.iterations++ {
		expected, covariance := f.computeInformation(ctx, m)
		if err := ctx.Err(); err != nil {
			return marginFit{}, err
		}
		factor, err := linalg.NewCholesky(covariance)
		if err != nil {
			break
		}
		gradient := floats.SubTo(expected, f.observed, expected)
		direction, nextTheta := factor.Solve(linalg.Column(gradient)).Data, make([]float64, len(theta))
		decrement = floats.Dot(gradient, direction)
		for step := 1.0; step > minStep; step /= 2 {
			nextMoments, nextLogLik := f.evaluate(floats.AddScaledTo(nextTheta, theta, step, direction))
			if nextLogLik >= logLik || decrement < flatDecrement && nextLogLik > logLik-flatDecrement {
				theta, m, logLik = nextTheta, nextMoments, nextLogLik
				break
			}
		}
		progress.Report(ctx, "steps of the fit", fit.iterations+1, 0)
	}
	if !(decrement < flatDecrement) {
		return marginFit{}, convergenceError{fit.iterations}
	}
	fit.logLik = d.caseCount() * logLik
	fit.converged = true
	fit.computeMoments = func() (Moments, error) { return m, nil }
	return fit, nil
}
