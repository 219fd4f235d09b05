package format

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"chordal/eval/value"
	"chordal/stats/special"
)

// MaxFieldWidth is the maximum width and precision in a format specification.
const MaxFieldWidth = 1_000_000

// A Conversion is one of C's format specifications, such as %-8.3f.
type Conversion struct {
	Flags     string
	Width     int
	Precision int // negative if there is none
	Verb      byte
}

func (c Conversion) hasFlag(flag byte) bool { return strings.IndexByte(c.Flags, flag) >= 0 }

// AppendString writes s under the verb s.
func (c Conversion) AppendString(out []byte, s string) []byte {
	if c.Precision >= 0 && utf8.RuneCountInString(s) > c.Precision {
		s = string([]rune(s)[:c.Precision])
	}
	return c.pad(append(out, s...), len(out), -1)
}

// AppendInt writes n under one of the verbs d, i, o, x and X.
func (c Conversion) AppendInt(out []byte, n int64) []byte {
	start, base := len(out), 10
	switch c.Verb {
	case 'o':
		base, n = 8, int64(uint32(n))
	case 'x', 'X':
		base, n = 16, int64(uint32(n))
	default:
		out, n = c.appendSign(out, n < 0), max(n, -n)
	}
	if c.hasFlag('#') && n != 0 && base == 16 {
		out = append(out, "0x"...)
	} else if c.hasFlag('#') && n != 0 && base == 8 {
		out = append(out, '0')
	}
	digitsOffset := len(out)
	out = strconv.AppendInt(out, n, base)
	if c.Precision >= 0 {
		out, digitsOffset = insertPadding(out, digitsOffset, '0', c.Precision-(len(out)-digitsOffset)), -1
	}
	return c.pad(c.applyCase(out, start), start, digitsOffset)
}

// AppendFloat writes x under one of the verbs f, e, g and a, or their capitals.
func (c Conversion) AppendFloat(out []byte, x float64) []byte {
	start := len(out)
	if !special.IsFinite(x) {
		if x > 0 || math.IsNaN(x) && c.hasFlag(' ') && c.Verb != 'd' {
			out = c.appendSign(out, false)
		}
		return c.pad(append(out, value.Notation{}.Format(x)...), start, -1)
	}
	out = c.appendSign(out, math.Signbit(x))
	digitsOffset, precision, verb := len(out), c.Precision, c.Verb|0x20
	if precision < 0 && verb != 'a' {
		precision = 6
	}
	x = math.Abs(x)
	switch verb {
	case 'a':
		text := strconv.FormatFloat(x, 'x', precision, 64)
		out = append(out, strings.NewReplacer("p+0", "p+", "p-0", "p-").Replace(text)...)
	case 'g':
		out = appendGeneral(out, x, max(precision, 1), c.hasFlag('#'))
	default:
		out = strconv.AppendFloat(out, x, verb, precision, 64)
		if c.hasFlag('#') && precision == 0 && verb == 'f' {
			out = append(out, '.')
		}
	}
	return c.pad(c.applyCase(out, start), start, digitsOffset)
}

// appendGeneral is C's %g, which differs from Go's in its threshold for scientific notation.
func appendGeneral(out []byte, x float64, digits int, keepZeros bool) []byte {
	mantissa, exponentText, _ := strings.Cut(strconv.FormatFloat(x, 'e', digits-1, 64), "e")
	exponent, _ := strconv.Atoi(exponentText)
	if exponent >= -4 && exponent < digits {
		mantissa, exponentText = strconv.FormatFloat(x, 'f', digits-1-exponent, 64), ""
	} else {
		exponentText = "e" + exponentText
	}
	switch hasPoint := strings.Contains(mantissa, "."); {
	case keepZeros && !hasPoint:
		mantissa += "."
	case !keepZeros && hasPoint:
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	return append(append(out, mantissa...), exponentText...)
}

func (c Conversion) appendSign(out []byte, isNegative bool) []byte {
	switch {
	case isNegative:
		return append(out, '-')
	case c.hasFlag('+'):
		return append(out, '+')
	case c.hasFlag(' '):
		return append(out, ' ')
	}
	return out
}

func (c Conversion) applyCase(out []byte, start int) []byte {
	if c.Verb < 'a' {
		copy(out[start:], strings.ToUpper(string(out[start:])))
	}
	return out
}

// pad pads the field out[start:] to c.Width. With the 0 flag, zeros are inserted at digitsOffset, unless that
// is negative.
func (c Conversion) pad(out []byte, start, digitsOffset int) []byte {
	if c.Width == 0 {
		return out
	}
	switch paddingWidth := c.Width - utf8.RuneCount(out[start:]); {
	case c.hasFlag('-'):
		return insertPadding(out, len(out), ' ', paddingWidth)
	case c.hasFlag('0') && digitsOffset >= 0:
		return insertPadding(out, digitsOffset, '0', paddingWidth)
	default:
		return insertPadding(out, start, ' ', paddingWidth)
	}
}

func insertPadding(out []byte, offset int, padByte byte, count int) []byte {
	if count <= 0 {
		return out
	}
	out = append(out, make([]byte, count)...)
	copy(out[offset+count:], out[offset:])
	for i := range count {
		out[offset+i] = padByte
	}
	return out
}
