package gauss

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/linalg"
)

// A regression is the linear regression of one node on regressors. It reuses its buffers, because a fit
// solves thousands of these small systems.
type regression struct {
	regressors   []int
	coefficients []float64
	// factor is the Cholesky factor, packed by rows, with its diagonal stored as reciprocals.
	factor []float64
	step   []float64 // scratch buffer
}

func (r *regression) factorRow(a int) []float64 { return r.factor[a*(a+1)/2:][:a+1] }

// factorize computes the Cholesky factor of the regressors' submatrix of w, or returns ErrNoEstimate.
func (r *regression) factorize(w linalg.Matrix) error {
	d := len(r.regressors)
	if r.factor == nil {
		r.factor, r.coefficients, r.step = make([]float64, d*(d+1)/2), make([]float64, d), make([]float64, d)
	}
	for a, i := range r.regressors {
		currentRow, covariances := r.factorRow(a), w.Col(i)
		for b, j := range r.regressors[:a] {
			currentRow[b] = covariances[j]
		}
		r.forwardSubstitute(currentRow[:a])
		residualVariance := covariances[i] - floats.Dot(currentRow[:a], currentRow[:a])
		if !(residualVariance > singularityTolerance*covariances[i]) {
			r.factor = nil
			return ErrNoEstimate
		}
		currentRow[a] = 1 / math.Sqrt(residualVariance)
	}
	return nil
}

// forwardSubstitute overwrites x by forward substitution with the leading len(x) rows of the factor. It processes
// four rows at a time for instruction-level parallelism.
func (r *regression) forwardSubstitute(x []float64) {
	a := 0
	for ; a+4 <= len(x); a += 4 {
		row0, row1, row2, row3 := r.factorRow(a), r.factorRow(a+1), r.factorRow(a+2), r.factorRow(a+3)
		x0, x1, x2, x3 := x[a], x[a+1], x[a+2], x[a+3]
		solution := x[:a]
		prefix0 := row0[:len(solution)]
		prefix1 := row1[:len(solution)]
		prefix2 := row2[:len(solution)]
		prefix3 := row3[:len(solution)]
		for b, xb := range solution {
			x0, x1, x2, x3 = x0-prefix0[b]*xb, x1-prefix1[b]*xb, x2-prefix2[b]*xb, x3-prefix3[b]*xb
		}
		x0 *= row0[a]
		x1 = (x1 - row1[a]*x0) * row1[a+1]
		x2 = (x2 - row2[a]*x0 - row2[a+1]*x1) * row2[a+2]
		x[a], x[a+1], x[a+2], x[a+3] = x0, x1, x2, (x3-row3[a]*x0-row3[a+1]*x1-row3[a+2]*x2)*row3[a+3]
	}
	for ; a < len(x); a++ {
		row, sum := r.factorRow(a), x[a]
		for b, xb := range x[:a] {
			sum -= row[b] * xb
		}
		x[a] = sum * row[a]
	}
}

// applyInverse multiplies x by the inverse of the factorized matrix.
func (r *regression) applyInverse(x []float64) {
	r.forwardSubstitute(x)
	for a := len(x) - 1; a >= 0; a-- {
		x[a] *= r.factorRow(a)[a]
		linalg.AddScaled(x[:a], -x[a], r.factorRow(a))
	}
}

// solve computes the coefficients of a response whose covariances with the variables of w are target.
func (r *regression) solve(w linalg.Matrix, target []float64) error {
	if err := r.factorize(w); err != nil {
		return err
	}
	for a, i := range r.regressors {
		r.coefficients[a] = target[i]
	}
	r.applyInverse(r.coefficients)
	return nil
}

// predict sets column to the covariances that the regression implies.
func (r *regression) predict(column []float64, w linalg.Matrix) {
	clear(column)
	r.addColumns(column, w, r.coefficients)
}

func (r *regression) addColumns(column []float64, w linalg.Matrix, weights []float64) {
	for a, i := range r.regressors {
		linalg.AddScaled(column, weights[a], w.Col(i))
	}
}

// computeResidual sets r.step to target minus column at each regressor, and returns the maximum absolute value.
func (r *regression) computeResidual(column, target []float64) (maxResidual float64) {
	for a, i := range r.regressors {
		r.step[a] = target[i] - column[i]
		maxResidual = max(maxResidual, math.Abs(r.step[a]))
	}
	return maxResidual
}

// update is solve followed by predict, on the correlation scale, for a w that has changed since the previous
// call. It skips the factorization if one step of iterative refinement with the previous factor removes most
// of the residual. It returns the remaining residual.
func (r *regression) update(column []float64, w linalg.Matrix, target []float64) (float64, error) {
	const (
		minRegressorsForReuse = 16
		maxResidualRatio      = 0.2
		maxVarianceFraction   = 1e-2 // of the residual variance, which must stay positive
	)
	d := len(r.regressors)
	if r.factor != nil && d >= minRegressorsForReuse && d*d > len(column) {
		r.predict(column, w)
		initialResidual := r.computeResidual(column, target)
		r.applyInverse(r.step)
		floats.Add(r.coefficients, r.step)
		r.addColumns(column, w, r.step)
		finalResidual := r.computeResidual(column, target)
		if finalResidual <= maxResidualRatio*initialResidual &&
			finalResidual < maxVarianceFraction*(1-r.computeExplainedVariance(column)) {
			return finalResidual, nil
		}
	}
	if err := r.solve(w, target); err != nil {
		return 0, err
	}
	r.predict(column, w)
	return 0, nil
}

// computeExplainedVariance returns the variance of the prediction of a response whose covariances with the variables
// are covariances.
func (r *regression) computeExplainedVariance(covariances []float64) (variance float64) {
	for a, i := range r.regressors {
		variance += r.coefficients[a] * covariances[i]
	}
	return variance
}

func (r *regression) computeResidualVariance(covariances []float64, v int) float64 {
	return covariances[v] - r.computeExplainedVariance(covariances)
}

// fillConcentrations fills k, column v of the concentration matrix, assuming that v is independent of the other
// variables given r.regressors.
func (r *regression) fillConcentrations(k, covariances []float64, v int) {
	k[v] = 1 / r.computeResidualVariance(covariances, v)
	for a, i := range r.regressors {
		k[i] = -r.coefficients[a] * k[v]
	}
}
