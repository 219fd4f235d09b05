package calculus

import "math"

// MinimizeOnInterval returns a local minimizer of f in [a, b], to within tolerance, by the golden-section search and
// parabolic interpolation of Brent (1973, chapter 5).
func MinimizeOnInterval(f func(float64) float64, a, b, tolerance float64) float64 {
	goldenFraction := (3 - math.Sqrt(5)) / 2
	bestX := a + goldenFraction*(b-a)
	fBest := f(bestX)
	secondBestX, thirdBestX, fSecond, fThird := bestX, bestX, fBest, fBest
	var step, previousStep float64
	for {
		midpoint, minStep := (a+b)/2, math.Sqrt(epsilon)*math.Abs(bestX)+tolerance/3
		if !(math.Abs(bestX-midpoint) > 2*minStep-(b-a)/2) {
			return bestX
		}
		var p, q, bound float64
		if math.Abs(previousStep) > minStep {
			r, s := (bestX-secondBestX)*(fBest-fThird), (bestX-thirdBestX)*(fBest-fSecond)
			p, q = (bestX-thirdBestX)*s-(bestX-secondBestX)*r, 2*(s-r)
			if q > 0 {
				p = -p
			}
			q, bound, previousStep = math.Abs(q), previousStep, step
		}
		if math.Abs(p) < math.Abs(q*bound/2) && p > q*(a-bestX) && p < q*(b-bestX) {
			step = p / q
			if bestX+step-a < 2*minStep || b-bestX-step < 2*minStep {
				step = -math.Copysign(minStep, bestX-midpoint)
			}
		} else {
			previousStep = a - bestX
			if bestX < midpoint {
				previousStep = b - bestX
			}
			step = goldenFraction * previousStep
		}
		x := bestX + math.Copysign(max(math.Abs(step), minStep), step)
		fx, newEndpoint := f(x), x
		if fx <= fBest {
			newEndpoint = bestX
		}
		if (x < bestX) == (fx <= fBest) {
			b = newEndpoint
		} else {
			a = newEndpoint
		}
		switch {
		case fx <= fBest:
			bestX, secondBestX, thirdBestX, fBest, fSecond, fThird = x, bestX, secondBestX, fx, fBest, fSecond
		case fx <= fSecond || secondBestX == bestX:
			secondBestX, thirdBestX, fSecond, fThird = x, secondBestX, fx, fSecond
		case fx <= fThird || thirdBestX == bestX || thirdBestX == secondBestX:
			thirdBestX, fThird = x, fx
		}
	}
}
