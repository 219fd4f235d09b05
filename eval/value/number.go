package value

import (
	"bytes"
	"math"
	"strconv"
	"sync/atomic"
)

// A Notation is the common format of a set of doubles: fixed or scientific, with a number of decimals and a
// field width.
type Notation struct {
	Width      int
	Decimals   int
	Scientific bool
}

// ChooseNotation follows R's rule: use the minimum number of significant digits, up to digits, that shows all
// of numbers to that precision, and prefer fixed notation unless it is more than scipen columns wider than
// scientific.
func ChooseNotation(numbers []float64, digits, scipen int) Notation {
	var integerWidth, decimals, maxSignificant, nonFiniteWidth, signWidth int
	exponentWidth := len("e+00")
	for i, x := range numbers {
		Checkpoint(i)
		if text, ok := formatNonFinite(x); ok {
			nonFiniteWidth = max(nonFiniteWidth, len(text))
			continue
		}
		digitCount, exponent := countSignificantDigits(x, digits)
		minusWidth := int(BoolOf(x < 0))
		integerDigits := max(exponent+1, 1)
		if exponent >= digits && math.Abs(x) < math.Pow10(exponent)-0.5 {
			integerDigits-- // rounding carried into a digit that fixed notation will not show
		}
		integerWidth, signWidth = max(integerWidth, integerDigits+minusWidth), max(signWidth, minusWidth)
		decimals, maxSignificant = max(decimals, digitCount-exponent-1), max(maxSignificant, digitCount)
		if exponent >= 100 || exponent <= -100 {
			exponentWidth = len("e+100")
		}
	}
	if maxSignificant == 0 {
		return Notation{Width: nonFiniteWidth}
	}
	fixedWidth := integerWidth + decimals + min(decimals, 1)
	scientificWidth := signWidth + maxSignificant + min(maxSignificant-1, 1) + exponentWidth
	if fixedWidth <= scientificWidth+scipen {
		return Notation{Width: max(fixedWidth, nonFiniteWidth), Decimals: decimals}
	}
	return Notation{Width: max(scientificWidth, nonFiniteWidth), Decimals: maxSignificant - 1, Scientific: true}
}

// MaxDigits is the maximum number of significant digits that R prints.
const MaxDigits = 22

// countSignificantDigits rounds x to digits significant digits, and returns how many remain without trailing
// zeros, and the decimal exponent.
func countSignificantDigits(x float64, digits int) (digitCount, exponent int) {
	if x == 0 {
		return 1, 0
	}
	var buffer [40]byte
	text := strconv.AppendFloat(buffer[:0], math.Abs(x), 'e', min(max(digits, 1), MaxDigits)-1, 64)
	mantissa, exponentText, _ := bytes.Cut(text, []byte{'e'})
	exponent, _ = strconv.Atoi(string(exponentText))
	return max(1, len(bytes.TrimRight(mantissa, "0"))-1), exponent
}

func formatNonFinite(x float64) (string, bool) {
	switch {
	case IsNA(x):
		return "NA", true
	case math.IsNaN(x):
		return "NaN", true
	case math.IsInf(x, 1):
		return "Inf", true
	case math.IsInf(x, -1):
		return "-Inf", true
	}
	return "", false
}

// Format returns x in this notation, without padding.
func (n Notation) Format(x float64) string {
	if text, ok := formatNonFinite(x); ok {
		return text
	}
	if x == 0 {
		x = 0 // R shows no sign on negative zero
	}
	if n.Scientific {
		return strconv.FormatFloat(x, 'e', n.Decimals, 64)
	}
	return strconv.FormatFloat(x, 'f', n.Decimals, 64)
}

// FormatNumber writes one number with up to digits significant digits.
func FormatNumber(x float64, digits, scipen int) string {
	return ChooseNotation([]float64{x}, digits, scipen).Format(x)
}

// coercionScipen is options(scipen). It is global because numbers are converted to strings at too many call
// sites to pass it to each, and all must agree, or x[as.character(n)] would not match its name.
var coercionScipen atomic.Int32

// SetScipen sets the process-wide penalty on scientific notation that NumberToString uses.
func SetScipen(scipen int) { coercionScipen.Store(int32(scipen)) }

// NumberToString is as.character for one double.
func NumberToString(x float64) string { return NumberToStringWithScipen(x, int(coercionScipen.Load())) }

// NumberToStringWithScipen is NumberToString for the given value of the option scipen.
func NumberToStringWithScipen(x float64, scipen int) string {
	integer := int64(x)
	if float64(integer) == x && integer > -1e5 && integer < 1e5 && scipen >= 0 {
		return strconv.FormatInt(integer, 10)
	}
	if IsNA(x) {
		return NAString
	}
	return FormatNumber(x, 15, scipen)
}

func complexToString(z complex128) string {
	if IsNA(real(z)) || IsNA(imag(z)) {
		return NAString
	}
	sign := "+"
	if imag(z) < 0 {
		sign = "-"
	}
	return NumberToString(real(z)) + sign + NumberToString(math.Abs(imag(z))) + "i"
}
