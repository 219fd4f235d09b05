package value

import (
	"math"
	"strconv"
)

// Round rounds x to decimals as R 4 does: to whichever of the two neighbouring candidates is nearer in
// floating point, with ties to even.
func Round(x float64, decimals int) float64 {
	switch {
	case decimals == 0:
		return math.RoundToEven(x)
	case x == 0 || math.IsNaN(x) || math.IsInf(x, 0) || float64(decimals)+math.Log10(math.Abs(x)) > 15:
		return x
	case decimals < -308:
		return 0
	case decimals > 308:
		return Round(x*1e300, decimals-300) / 1e300
	}
	magnitude, scale := math.Abs(x), math.Pow10(decimals)
	floor := math.Floor(magnitude * scale)
	lowerCandidate, upperCandidate := floor/scale, math.Ceil(magnitude*scale)/scale
	if decimals < 0 {
		unit := math.Pow10(-decimals)
		lowerCandidate, upperCandidate = floor*unit, math.Ceil(magnitude*scale)*unit
	}
	if magnitude-lowerCandidate < upperCandidate-magnitude ||
		magnitude-lowerCandidate == upperCandidate-magnitude && math.Mod(floor, 2) == 0 {
		return math.Copysign(lowerCandidate, x)
	}
	return math.Copysign(upperCandidate, x)
}

// Signif rounds x to digits significant digits.
func Signif(x float64, digits int) float64 {
	if x == 0 || math.IsNaN(x) || math.IsInf(x, 0) || digits > MaxDigits {
		return x
	}
	digits = max(digits, 1)
	shift := digits - 1 - int(math.Floor(math.Log10(math.Abs(x))))
	switch {
	case shift > 22 || shift < -22: // the power of ten would not be exact
		result, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
		return result
	case shift < 0:
		return math.RoundToEven(x/math.Pow10(-shift)) * math.Pow10(-shift)
	}
	return math.RoundToEven(x*math.Pow10(shift)) / math.Pow10(shift)
}
