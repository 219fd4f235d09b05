package hypothesis

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/calculus"
	"chordal/stats/dist"
	"chordal/stats/exact"
	"chordal/stats/linalg"
)

// ErrTooLarge is returned when an exact test would exceed its time or memory limit.
var ErrTooLarge = errors.New("the table is too large for an exact test")

// TestOddsRatioExact tests a common odds ratio in 2 by 2 strata, given their
// margins; with one stratum it is Fisher's test. The statistic is the sum of
// the first cells, and the estimate is by conditional maximum likelihood.
func (options TestOptions) TestOddsRatioExact(
	ctx context.Context, strata []linalg.Matrix, nullValue float64, computesInterval bool,
) (Result, error) {
	const maxSupportSize, maxProducts = 1e7, 1e9
	var r Result
	logMasses, observedIndex := []float64{0}, 0
	for _, table := range strata {
		rows, cols, _ := Margins(table)
		distribution := dist.Hypergeometric{White: cols[0], Black: cols[1], Drawn: rows[0]}
		minValue, maxValue := distribution.Support()
		if maxValue-minValue > maxSupportSize || (maxValue-minValue)*float64(len(logMasses)) > maxProducts {
			return r, ErrTooLarge
		}
		logMasses = convolveLogMasses(ctx, logMasses, distribution)
		if ctx.Err() != nil {
			return r, ctx.Err()
		}
		r.Statistic, observedIndex = r.Statistic+table.Data[0], observedIndex+int(table.Data[0]-minValue)
	}
	masses := tiltMasses(logMasses, math.Log(nullValue))
	r.P = options.computePValue(exact.Sum(masses[:observedIndex+1]), exact.Sum(masses[observedIndex:]))
	if options.Alternative == TwoSided {
		bound := masses[observedIndex] * probabilityToleranceFactor
		r.P = exact.Sum(slices.DeleteFunc(masses, func(mass float64) bool { return mass > bound }))
	}
	r.P = min(r.P, 1)
	// solveOddsRatio returns the odds ratio at which f, an increasing function of the masses, is 0.
	solveOddsRatio := func(f func(masses []float64) float64) float64 {
		const maxLogOdds = 100
		evaluateObjective := func(logOdds float64) float64 {
			if ctx.Err() != nil {
				return 0 // terminates the search
			}
			return f(tiltMasses(logMasses, logOdds))
		}
		return math.Exp(calculus.FindRoot(evaluateObjective, -maxLogOdds, maxLogOdds, evaluateObjective(-maxLogOdds),
			evaluateObjective(maxLogOdds), 1e-13, 1000).X)
	}
	isAtMinimum, isAtMaximum := observedIndex == 0, observedIndex == len(logMasses)-1
	switch r.Upper = math.Inf(1); {
	case isAtMinimum:
	case isAtMaximum:
		r.Estimate = math.Inf(1)
	default:
		r.Estimate = solveOddsRatio(func(masses []float64) (meanDeviation float64) {
			for k, mass := range masses {
				meanDeviation += float64(k-observedIndex) * mass
			}
			return meanDeviation
		})
	}
	lowerAlpha, upperAlpha := options.splitAlpha()
	if computesInterval && lowerAlpha > 0 && !isAtMinimum {
		r.Lower = solveOddsRatio(func(masses []float64) float64 {
			return exact.Sum(masses[observedIndex:]) - lowerAlpha
		})
	}
	if computesInterval && upperAlpha > 0 && !isAtMaximum {
		r.Upper = solveOddsRatio(func(masses []float64) float64 {
			return upperAlpha - exact.Sum(masses[:observedIndex+1])
		})
	}
	return r, ctx.Err()
}

// convolveLogMasses returns the log masses of the sum of a count with logMasses and an independent hypergeometric
// count.
func convolveLogMasses(ctx context.Context, logMasses []float64, distribution dist.Hypergeometric) []float64 {
	minValue, maxValue := distribution.Support()
	sums := slices.Repeat([]float64{math.Inf(-1)}, len(logMasses)+int(maxValue-minValue))
	for k := 0; k <= int(maxValue-minValue) && ctx.Err() == nil; k++ {
		logMass := distribution.LogDensity(minValue + float64(k))
		for i, otherLogMass := range logMasses {
			sums[i+k] = max(sums[i+k], logMass+otherLogMass) +
				math.Log1p(math.Exp(-math.Abs(sums[i+k]-logMass-otherLogMass)))
		}
	}
	return sums
}

// tiltMasses returns the probabilities of the counts under the log odds ratio logOdds, by exponential tilting of
// logMasses.
func tiltMasses(logMasses []float64, logOdds float64) []float64 {
	logOdds = max(-1e4, min(logOdds, 1e4))
	masses := make([]float64, len(logMasses))
	for k, logMass := range logMasses {
		masses[k] = logMass + float64(k)*logOdds
	}
	maxLogMass, sum := slices.Max(masses), 0.0
	for k := range masses {
		masses[k] = math.Exp(masses[k] - maxLogMass)
		sum += masses[k]
	}
	floats.Scale(1/sum, masses)
	return masses
}
