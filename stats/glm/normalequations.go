package glm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
	"chordal/stats/special"
)

// factorizeGram returns the Cholesky factor of the p by p matrix gram, X'WX, with R's pivoting: a column that is
// numerically dependent on the preceding ones moves to the end.
func factorizeGram(gram []float64, p int) linalg.QR {
	const dependenceTolerance = 1e-10 // relative to the diagonal; well above the rounding error in a pivot
	qr := linalg.QR{Factors: linalg.New(p, p), Pivot: make([]int, 0, p)}
	var dependentColumns []int
	projectColumn := func(j, position int) []float64 {
		column := qr.Factors.Col(position)[:qr.Rank]
		for i, k := range qr.Pivot[:qr.Rank] {
			column[i] = (gram[min(j, k)*p+max(j, k)] - floats.Dot(qr.Factors.Col(i)[:i], column[:i])) /
				qr.Factors.At(i, i)
		}
		return column
	}
	for j := range p {
		column := projectColumn(j, qr.Rank)
		residualSquares := gram[j*p+j] - floats.Dot(column, column)
		if residualSquares > dependenceTolerance*gram[j*p+j] {
			qr.Factors.Set(qr.Rank, qr.Rank, math.Sqrt(residualSquares))
			qr.Pivot, qr.Rank = append(qr.Pivot, j), qr.Rank+1
		} else {
			dependentColumns = append(dependentColumns, j)
		}
	}
	for _, j := range dependentColumns {
		projectColumn(j, len(qr.Pivot))
		qr.Pivot = append(qr.Pivot, j)
	}
	return qr
}

// solveNormalEquations solves the weighted least-squares problem from gram. ok is false if the precision lost
// in forming X'WX would affect the coefficients, their standard errors or the aliasing.
func (s *solver) solveNormalEquations(gram, weights, y []float64) (solution Solution, ok bool) {
	const minAccurateValue, minApproximateValue = 1e-4, 1e-6 // thresholds on the smallest singular value
	p := len(s.Columns)
	if !special.AllFinite(gram) {
		return solution, false
	}
	qr := factorizeGram(gram, p)
	if qr.Rank == 0 {
		return solution, false
	}
	factor := linalg.Cholesky{U: qr.Factors.LeadingSubmatrix(qr.Rank, qr.Rank)}
	minSingularValue, passCount := estimateMinSingularValue(factor), 2
	isApproximate := !(minSingularValue > minAccurateValue)
	if isApproximate && s.allowsApproximate && minSingularValue > minApproximateValue {
		passCount = 5
	} else if isApproximate {
		return solution, false
	}
	// Iterative refinement on the residuals recovers the precision of the coefficients.
	solveWithRefinement := func(y []float64) []float64 {
		coefficients, residuals := make([]float64, p), slices.Clone(y)
		for pass := range passCount {
			if pass > 0 {
				floats.SubTo(residuals, y, s.multiply(coefficients))
			}
			floats.Mul(residuals, weights)
			step := factor.Solve(linalg.Column(indices.Pick(s.multiplyTransposed(residuals), qr.Pivot[:qr.Rank])))
			for i, change := range step.Data {
				coefficients[qr.Pivot[i]] += change
			}
		}
		return coefficients
	}
	if qr.Rank < p {
		// The dependent columns are aliased if an arbitrary linear combination of them is.
		combination := make([]float64, p)
		for _, j := range qr.Pivot[qr.Rank:] {
			if gram[j*p+j] > 0 {
				combination[j] = (2 + generateProbeValue(j)) / math.Sqrt(gram[j*p+j])
			}
		}
		floats.Sub(combination, solveWithRefinement(s.multiply(combination)))
		if SumOfSquares(s.multiply(combination), weights) > s.tolerance*s.tolerance {
			return solution, false
		}
	}
	coefficients := solveWithRefinement(y)
	effects := linalg.Mul(qr.Factors, linalg.Column(indices.Pick(coefficients, qr.Pivot))).Data
	return Solution{
		Coefficients: coefficients, QR: qr, Effects: effects[:qr.Rank],
		isApproximate: minSingularValue <= minAccurateValue,
	}, true
}

// generateProbeValue returns element j of a fixed vector to which a design is unlikely to be orthogonal.
func generateProbeValue(j int) float64 { return math.Sin(float64((j + 1) * (j + 1))) }

// estimateMinSingularValue estimates, by inverse iteration on factor, the smallest singular value of the design
// with its columns scaled to unit norm.
func estimateMinSingularValue(factor linalg.Cholesky) float64 {
	columnNorms := tabulate(factor.U.Cols, func(j int) float64 {
		return math.Sqrt(floats.Dot(factor.U.Col(j), factor.U.Col(j)))
	})
	v := tabulate(len(columnNorms), generateProbeValue)
	for range 2 {
		floats.Scale(1/floats.Norm(v, 2), v)
		floats.Mul(v, columnNorms)
		floats.MulTo(v, factor.Solve(linalg.Column(v)).Data, columnNorms)
	}
	return 1 / math.Sqrt(floats.Norm(v, 2))
}
