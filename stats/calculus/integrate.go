package calculus

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"chordal/stats/special"
)

// An Integral holds the value of an integral, a bound on its absolute error, and the number of subintervals
// at which that bound was reached.
type Integral struct {
	Value, Error float64
	Subintervals int
}

// ErrMaxSubdivisions is returned when an integral does not reach the requested tolerance.
var ErrMaxSubdivisions = errors.New("maximum number of subdivisions reached")

// A ruleNode is a symmetric pair of nodes ±x, with their weights in the Kronrod rule
// and in the embedded Gauss rule. The weights at 0 are halved.
type ruleNode struct{ x, kronrod, gauss float64 }

var (
	rule21 = []ruleNode{
		{0.995657163025808081, 0.011694638867371874, 0},
		{0.973906528517171720, 0.032558162307964727, 0.066671344308688138},
		{0.930157491355708226, 0.054755896574351996, 0},
		{0.865063366688984511, 0.075039674810919953, 0.149451349150580593},
		{0.780817726586416897, 0.093125454583697606, 0},
		{0.679409568299024406, 0.109387158802297642, 0.219086362515982044},
		{0.562757134668604683, 0.123491976262065851, 0},
		{0.433395394129247191, 0.134709217311473326, 0.269266719309996355},
		{0.294392862701460198, 0.142775938577060081, 0},
		{0.148874338981631211, 0.147739104901338491, 0.295524224714752870},
		{0, 0.149445554002916906 / 2, 0},
	}
	rule15 = []ruleNode{
		{0.991455371120812639, 0.022935322010529225, 0},
		{0.949107912342758525, 0.063092092629978553, 0.129484966168869693},
		{0.864864423359769073, 0.104790010322250184, 0},
		{0.741531185599394440, 0.140653259715525919, 0.279705391489276668},
		{0.586087235467691130, 0.169004726639267903, 0},
		{0.405845151377397167, 0.190350578064785410, 0.381830050505118945},
		{0.207784955007898468, 0.204432940075298892, 0}, {0, 0.209482141084727828 / 2, 0.417959183673469388 / 2},
	}
)

// An Integrand is a vectorized function: it returns its value at each element of x.
type Integrand func(x []float64) []float64

type subinterval struct{ from, to, value, errorEstimate float64 }

// applyRule applies a Gauss-Kronrod rule to [from, to], with the error estimate of Piessens and others (1983).
func (f Integrand) applyRule(rule []ruleNode, from, to float64) subinterval {
	halfWidth, points := (to-from)/2, make([]float64, 0, 2*len(rule))
	for _, node := range rule {
		points = append(points, from+halfWidth-halfWidth*node.x, from+halfWidth+halfWidth*node.x)
	}
	var kronrod, gauss, absoluteSum, absoluteDeviation float64
	values := f(points)
	for i, y := range values {
		kronrod, gauss, absoluteSum = kronrod+rule[i/2].kronrod*y, gauss+rule[i/2].gauss*y,
			absoluteSum+rule[i/2].kronrod*math.Abs(y)
	}
	for i, y := range values {
		absoluteDeviation += rule[i/2].kronrod * math.Abs(y-kronrod/2)
	}
	errorEstimate := math.Abs(kronrod - gauss)
	if absoluteDeviation > 0 {
		errorEstimate = absoluteDeviation * min(1, math.Pow(200*errorEstimate/absoluteDeviation, 1.5))
	}
	return subinterval{from, to, kronrod * halfWidth, max(errorEstimate, 50*epsilon*absoluteSum) * halfWidth}
}

// mapToUnitInterval returns an integrand on (0, 1] whose integral equals that of f from from to to, where one or both
// limits are infinite.
func (f Integrand) mapToUnitInterval(from, to float64) Integrand {
	addHalfLine := func(t []float64, origin, direction float64, sums []float64) {
		x := make([]float64, len(t))
		for i := range x {
			x[i] = origin + direction*(1-t[i])/t[i]
		}
		for i, y := range f(x) {
			sums[i] += y / t[i] / t[i]
		}
	}
	return func(t []float64) []float64 {
		sums := make([]float64, len(t))
		switch {
		case special.IsFinite(from):
			addHalfLine(t, from, 1, sums)
		case special.IsFinite(to):
			addHalfLine(t, to, -1, sums)
		default:
			addHalfLine(t, 0, 1, sums)
			addHalfLine(t, 0, -1, sums)
		}
		return sums
	}
}

// targetRelativeError is the relative error targeted regardless of the tolerances, so that the digits printed
// by default are correct.
const targetRelativeError = 1e-9

// Integrate integrates f over [from, to]. It bisects the subinterval with the largest error until the total
// error is within relativeTolerance or absoluteTolerance, and then continues towards targetRelativeError,
// using at most maxSubintervals. Where bisection converges too slowly, as at an endpoint singularity, it
// extrapolates.
func (f Integrand) Integrate(
	from, to, relativeTolerance, absoluteTolerance float64, maxSubintervals int,
) (Integral, error) {
	const minRelativeWidth = 1e-12
	if from > to {
		reversedIntegral, errorEstimate := f.Integrate(to, from, relativeTolerance, absoluteTolerance, maxSubintervals)
		reversedIntegral.Value = -reversedIntegral.Value
		return reversedIntegral, errorEstimate
	}
	rule := rule21
	if !special.IsFinite(to - from) {
		f, rule, from, to = f.mapToUnitInterval(from, to), rule15, 0, 1
	}
	var result Integral
	var achievedError float64 // the error of result.Value, which may be less than result.Error
	fullInterval, isWithinTolerance := f.applyRule(rule, from, to), false
	for subintervals := []subinterval{fullInterval}; ; {
		value, errorEstimate := sumSubintervals(subintervals)
		result.Value, achievedError = value, errorEstimate
		if !isWithinTolerance {
			result.Error = errorEstimate
			result.Subintervals = len(subintervals)
			isWithinTolerance = errorEstimate <= max(absoluteTolerance, relativeTolerance*math.Abs(value))
		}
		if isWithinTolerance && errorEstimate <= targetRelativeError*max(math.Abs(value), absoluteTolerance) {
			return result, nil
		}
		maxErrorSubinterval := slices.MaxFunc(subintervals, func(a, b subinterval) int {
			return cmp.Compare(a.errorEstimate, b.errorEstimate)
		})
		if len(subintervals) >= maxSubintervals ||
			maxErrorSubinterval.to-maxErrorSubinterval.from <= minRelativeWidth*math.Abs(maxErrorSubinterval.to) {
			break
		}
		subintervals = f.bisectSubinterval(rule, subintervals, slices.Index(subintervals, maxErrorSubinterval))
	}
	limit := f.extrapolate(rule, fullInterval, maxSubintervals)
	if limit.Error <= min(achievedError, max(absoluteTolerance, relativeTolerance*math.Abs(limit.Value))) {
		return limit, nil
	}
	if !isWithinTolerance {
		return result, ErrMaxSubdivisions
	}
	return result, nil
}

func sumSubintervals(subintervals []subinterval) (value, errorEstimate float64) {
	for _, p := range subintervals {
		value, errorEstimate = value+p.value, errorEstimate+p.errorEstimate
	}
	return value, errorEstimate
}

func (f Integrand) bisectSubinterval(rule []ruleNode, subintervals []subinterval, i int) []subinterval {
	from, to := subintervals[i].from, subintervals[i].to
	subintervals[i] = f.applyRule(rule, from, (from+to)/2)
	return append(subintervals, f.applyRule(rule, (from+to)/2, to))
}

// extrapolate bisects, in each round, every subinterval whose error exceeds targetRelativeError. At a power
// singularity the sums then converge geometrically to the integral. If they do not, the returned Error is
// infinite.
func (f Integrand) extrapolate(rule []ruleNode, fullInterval subinterval, maxSubintervals int) Integral {
	const maxRounds, maxStepRatio = 24, 0.999
	subintervals, sums := []subinterval{fullInterval}, []float64{fullInterval.value}
	var limits []float64
	bestEstimate := Integral{Error: math.Inf(1)}
	for n := 1; n <= maxRounds && len(subintervals) < maxSubintervals &&
		bestEstimate.Error > targetRelativeError*math.Abs(bestEstimate.Value); n++ {
		for i, p := range subintervals {
			if p.errorEstimate > targetRelativeError*math.Abs(sums[n-1]) {
				subintervals = f.bisectSubinterval(rule, subintervals, i)
			}
		}
		sum, _ := sumSubintervals(subintervals)
		sums = append(sums, sum)
		limits = append(limits, estimateWynnLimit(sums))
		if n < 3 {
			continue
		}
		// The sums of a divergent integral also have a formal limit, but their differences do not decrease.
		limit := limits[n-1]
		errorEstimate := math.Abs(limit-limits[n-2]) + math.Abs(limit-limits[n-3])
		if errorEstimate < bestEstimate.Error && math.Abs(sum-sums[n-1]) < maxStepRatio*math.Abs(sums[n-1]-sums[n-2]) {
			bestEstimate = Integral{limit, max(errorEstimate, 50*epsilon*math.Abs(limit)), len(subintervals)}
		}
	}
	return bestEstimate
}

// estimateWynnLimit estimates the limit of a sequence by the epsilon algorithm of Wynn (1956).
func estimateWynnLimit(sequence []float64) float64 {
	previous, column, limit := make([]float64, len(sequence)), sequence, sequence[len(sequence)-1]
	for order := 1; len(column) > 1; order++ {
		next := make([]float64, len(column)-1)
		for i := range next {
			step := column[i+1] - column[i]
			if math.Abs(step) <= 16*epsilon*math.Abs(column[i]) { // only rounding error is left
				return limit
			}
			next[i] = previous[i+1] + 1/step
		}
		previous, column = column, next
		if order%2 == 0 {
			limit = next[len(next)-1]
		}
	}
	return limit
}
