package format

import (
	"cmp"
	"strings"
)

// Marks holds the arguments of R's prettyNum. The zero value changes nothing.
type Marks struct {
	Big, Small, Decimal        string
	BigInterval, SmallInterval int // 0 selects the defaults, 3 and 5
	Zero                       *string
	DropTrailingZeros          bool
}

// Apply returns number with the marks inserted.
func (m Marks) Apply(number string) string {
	start := strings.IndexAny(number, "0123456789")
	if start < 0 {
		return number
	}
	integerPart, suffix := cutDigits(number[start:])
	fraction := ""
	hasPoint := strings.HasPrefix(suffix, ".")
	if hasPoint {
		fraction, suffix = cutDigits(suffix[1:])
	}
	if m.Zero != nil && strings.Trim(integerPart+fraction, "0") == "" {
		return replaceZero(number, start, *m.Zero)
	}
	switch {
	case !m.DropTrailingZeros || !hasPoint:
	case suffix == "e+00":
		suffix = ""
	case !strings.HasPrefix(suffix, "e"):
		fraction = strings.TrimRight(fraction, "0")
		hasPoint = fraction != ""
	}
	bigInterval, smallInterval := defaultIfNonPositive(m.BigInterval, 3), defaultIfNonPositive(m.SmallInterval, 5)
	text := number[:start] + groupDigits(integerPart, m.Big, (len(integerPart)-1)%bigInterval+1, bigInterval)
	if hasPoint {
		text += cmp.Or(m.Decimal, ".") + groupDigits(fraction, m.Small, smallInterval, smallInterval)
	}
	return text + suffix
}

// ApplyPreservingWidth is Apply, except that the marks consume any left padding of number.
func (m Marks) ApplyPreservingWidth(number string) string {
	result := m.Apply(number)
	if Width(result) <= Width(number) {
		return result
	}
	return AlignRight(strings.TrimLeft(result, " "), Width(number))
}

// replaceZero returns zero aligned at digitOffset, in a field as wide as number.
func replaceZero(number string, digitOffset int, zero string) string {
	return AlignLeft(Spaces(min(digitOffset, len(number)-Width(zero)))+zero, len(number))
}

func defaultIfNonPositive(n, defaultValue int) int {
	if n > 0 {
		return n
	}
	return defaultValue
}

func cutDigits(s string) (digits, suffix string) {
	suffix = strings.TrimLeft(s, "0123456789")
	return s[:len(s)-len(suffix)], suffix
}

// groupDigits inserts mark into digits after firstGroupSize digits, and then after every interval digits.
func groupDigits(digits, mark string, firstGroupSize, interval int) string {
	if mark == "" {
		return digits
	}
	var b strings.Builder
	for size := firstGroupSize; len(digits) > size; size = interval {
		b.WriteString(digits[:size])
		b.WriteString(mark)
		digits = digits[size:]
	}
	return b.String() + digits
}
