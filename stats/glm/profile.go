package glm

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/stats/dist"
	"chordal/stats/linalg"
)

// A Profiler traces the likelihood of a fitted model along each coefficient,
// maximized over the others (Venables and Ripley 2002, section 8.4).
type Profiler struct {
	Problem            *Problem // without aliased columns
	Coefficients       []float64
	Deviance           float64
	Dispersion         float64
	Limit              float64 // the signed root of the statistic at which tracing stops
	UsesScoreStatistic bool    // use Rao's statistic, not the likelihood ratio
}

// Interval returns the values of the coefficient of column at which the signed root of the statistic is
// -cutoff and cutoff, or NaN for one beyond the traced range. Like R, it interpolates between a few points,
// which determines its last digits.
func (p Profiler) Interval(
	ctx context.Context, column int, standardError, cutoff float64,
) (lower, upper float64, err error) {
	var values, signedRoots []float64
	for _, sign := range []float64{-1, 1} {
		tracedValues, tracedRoots, err := p.traceProfile(ctx, column, sign*standardError*p.Limit/5)
		if err != nil {
			return 0, 0, err
		}
		values, signedRoots = append(values, tracedValues...), append(signedRoots, tracedRoots...)
		if sign < 0 {
			slices.Reverse(values)
			slices.Reverse(signedRoots)
			values, signedRoots = append(values, p.Coefficients[column]), append(signedRoots, 0)
		}
	}
	grid := floats.Span(make([]float64, 3*len(values)), values[0], values[len(values)-1])
	splineValues, order := interpolateUniformSpline(signedRoots, len(grid)), make([]int, len(grid))
	floats.ArgsortStable(splineValues, order)
	grid = indices.Pick(grid, order)
	invertSpline := func(root float64) float64 {
		i, _ := slices.BinarySearch(splineValues, root)
		if i == 0 || i == len(grid) {
			return math.NaN()
		}
		return grid[i-1] + (grid[i]-grid[i-1])*(root-splineValues[i-1])/(splineValues[i]-splineValues[i-1])
	}
	return invertSpline(-cutoff), invertSpline(cutoff), nil
}

// traceProfile moves the coefficient of column from its estimate in increments of step until the signed root of the
// statistic exceeds Limit.
func (p Profiler) traceProfile(
	ctx context.Context, column int, step float64,
) (values, signedRoots []float64, err error) {
	const maxSteps, tolerance = 9, 1e-3
	fullDesign := p.Problem.Design
	reducedProblem := p.Problem.WithDesign(Design{
		Rows: fullDesign.Rows, Columns: slices.Concat(fullDesign.Columns[:column], fullDesign.Columns[column+1:]),
	})
	fixedColumn, offset := make([]float64, fullDesign.Rows), make([]float64, fullDesign.Rows)
	fullDesign.Columns[column].Fill(fixedColumn, 0, math.NaN())
	copy(offset, p.Problem.Offset)
	reducedProblem.StartEta, reducedProblem.Trace = fullDesign.Multiply(p.Coefficients, math.NaN()), nil
	floats.Add(reducedProblem.StartEta, offset)
	for root := 0.0; len(values) < maxSteps && root < p.Limit; {
		value := p.Coefficients[column] + float64(len(values)+1)*step
		reducedProblem.Offset = floats.AddScaledTo(make([]float64, fullDesign.Rows), offset, value, fixedColumn)
		fit, err := reducedProblem.Fit(ctx)
		if err != nil {
			return nil, nil, err
		}
		statistic := fit.Deviance - p.Deviance
		if p.UsesScoreStatistic {
			statistic, err = ScoreStatistic(ctx, fullDesign, reducedProblem.WorkingResiduals(fit), fit.WorkingWeights)
			if err != nil {
				return nil, nil, err
			}
		}
		if statistic/p.Dispersion < -tolerance {
			return nil, nil, errors.New("profiling has found a better solution, so original fit had not converged")
		}
		root, reducedProblem.StartEta = math.Sqrt(max(0, statistic/p.Dispersion)), fit.Eta
		values, signedRoots = append(values, value), append(signedRoots, math.Copysign(root, step))
	}
	return values, signedRoots, nil
}

// interpolateUniformSpline interpolates three or more evenly spaced values at count evenly
// spaced points. At each end the spline has the third derivative of the cubic
// through the last four values (Forsythe, Malcolm and Moler 1977).
func interpolateUniformSpline(y []float64, count int) []float64 {
	n := len(y)
	system, rightHandSide := linalg.New(n, n), make([]float64, n)
	for i := 1; i < n-1; i++ {
		system.Set(i, i-1, 1)
		system.Set(i, i, 4)
		system.Set(i, i+1, 1)
		rightHandSide[i] = 6 * (y[i-1] - 2*y[i] + y[i+1])
	}
	for _, end := range [][2]int{{0, 1}, {n - 1, -1}} {
		i, direction := end[0], end[1]
		system.Set(i, i, -1)
		system.Set(i, i+direction, 1)
		if n > 3 {
			rightHandSide[i] = y[i+3*direction] - 3*y[i+2*direction] + 3*y[i+direction] - y[i]
		}
	}
	curvature, _ := linalg.Solve(system, linalg.Column(rightHandSide), 0) // the system is never singular
	return tabulate(count, func(k int) float64 {
		x := float64(k*(n-1)) / float64(count-1)
		i := min(int(x), n-2)
		t := x - float64(i)
		u := 1 - t
		return u*y[i] + t*y[i+1] + ((u*u*u-u)*curvature.Data[i]+(t*t*t-t)*curvature.Data[i+1])/6
	})
}

// ProfileThresholds returns, for a confidence level, the cutoff argument of Profiler.Interval and a Profiler's
// Limit, which lies beyond it. df is infinite if the dispersion is known.
func ProfileThresholds(level, df float64) (cutoff, limit float64) {
	return CriticalValue(level, math.Inf(1)), newReferenceDistribution(df).Quantile((1-level)/8, dist.Upper)
}
