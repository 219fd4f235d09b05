package delimited

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"chordal/eval/value"
)

// A Converter infers the type of a column of text, as R's type.convert does.
type Converter struct {
	Decimal   byte
	NAStrings []string // the strings that are read as NA
	NoLogical bool
	// KeepExact leaves a column as text if a double would lose some of its digits.
	KeepExact bool
	// KeepCodes leaves identifiers such as 007 and 2i as text.
	KeepCodes bool
	// KeepLongIntegers leaves a column as text if a double would round one of its integers.
	KeepLongIntegers bool
}

// A Kind is the storage type of a column while it is read. Each kind can represent the values of the
// preceding kinds.
type Kind uint8

// The kinds. A caller of Format.Read requests Inferred or Text.
const (
	Inferred Kind = iota
	integerKind
	doubleKind
	Text
)

// IsMissing reports whether field is one of the NA strings.
func (c Converter) IsMissing(field string) bool {
	return field == value.NAString || slices.Contains(c.NAStrings, field)
}

func (c Converter) isMissingOrBlank(field string) bool {
	return c.IsMissing(field) || trimWhitespace(field) == ""
}

// parseSimpleDecimal is the fast path for a field that consists of an optional sign, up to 15 digits and an optional
// decimal mark. Both operands of the division are exact, so the result is correctly rounded. Any other field
// yields the kind Text.
func parseSimpleDecimal(field string, decimal byte) (float64, Kind) {
	if field == "" || len(field) > 16 {
		return 0, Text
	}
	var mantissa int64
	i, digitCount, scale := 0, 0, 1.0
	if field[0] == '-' {
		i++
	}
	for ; i < len(field) && field[i]-'0' <= 9; i, digitCount = i+1, digitCount+1 {
		mantissa = 10*mantissa + int64(field[i]-'0')
	}
	kind := integerKind
	if i < len(field) && field[i] == decimal {
		for i++; i < len(field) && field[i]-'0' <= 9; i, digitCount = i+1, digitCount+1 {
			mantissa, scale = 10*mantissa+int64(field[i]-'0'), 10*scale
		}
		kind = doubleKind
	}
	if i < len(field) || digitCount == 0 || digitCount > 15 {
		return 0, Text
	}
	if mantissa > math.MaxInt32 {
		kind = doubleKind
	}
	if field[0] == '-' {
		scale = -scale
	}
	return float64(mantissa) / scale, kind
}

// parseNumberAndKind returns the value of field and the narrowest kind that can represent it.
func (c Converter) parseNumberAndKind(field string) (float64, Kind) {
	if c.isMissingOrBlank(field) {
		return value.NA(), Inferred
	}
	if c.KeepCodes && hasLeadingZero(field) {
		return 0, Text
	}
	x, kind := parseSimpleDecimal(field, c.Decimal)
	if kind != Text {
		return x, kind
	}
	if n, err := strconv.ParseInt(strings.TrimLeft(field, " \t"), 10, 64); err == nil && -math.MaxInt32 <= n &&
		n <= math.MaxInt32 {
		return float64(n), integerKind
	}
	if c.Decimal != '.' {
		if strings.Contains(field, ".") {
			return 0, Text
		}
		field = strings.Replace(field, string(c.Decimal), ".", 1)
	}
	if x, ok := value.ParseNumber(field); ok && !value.IsNA(x) && (!c.KeepExact || !LosesPrecision(field)) &&
		(!c.KeepLongIntegers || !IsRoundedInteger(field)) {
		return x, doubleKind
	}
	return 0, Text
}

func hasLeadingZero(field string) bool {
	return len(field) > 1 && field[0] == '0' && field[1]-'0' <= 9
}

// ParseNumber returns the value of field, which may be NA, and whether field is a number.
func (c Converter) ParseNumber(field string) (float64, bool) {
	x, kind := c.parseNumberAndKind(field)
	return x, kind != Text
}

// LosesPrecision reports whether number has more significant digits than a double can represent.
func LosesPrecision(number string) bool {
	mantissa := 0.0
	for _, r := range number {
		if r == 'e' || r == 'E' {
			break
		}
		if '0' <= r && r <= '9' {
			mantissa = 10*mantissa + float64(r-'0')
		}
	}
	return mantissa >= 1<<53
}

// IsRoundedInteger reports whether field is an integer that is neither the exact nor the shortest decimal form of a
// double, as most identifiers of more than 16 digits are.
func IsRoundedInteger(field string) bool {
	if len(field) <= 15 {
		return false
	}
	digits := strings.TrimLeft(trimWhitespace(field), "+-0")
	if strings.Trim(digits, "0123456789") != "" {
		return false
	}
	x, err := strconv.ParseFloat(digits, 64)
	return err == nil && strconv.FormatFloat(x, 'f', 0, 64) != digits && strconv.FormatFloat(x, 'f', -1, 64) != digits
}

func toInteger(x float64) int32 {
	if x != x {
		return value.NAInt
	}
	return int32(x)
}

// Convert returns fields as the first of logical, integer, double, complex and character that can represent
// them all.
func (c Converter) Convert(fields []string) value.Vector {
	if logicals, ok := convertFields(c, fields, value.NABool, c.parseLogical); ok {
		return logicals
	}
	widestKind := integerKind
	numbers, ok := convertFields(c, fields, value.NA(), func(field string) (float64, bool) {
		x, kind := c.parseNumberAndKind(field)
		widestKind = max(widestKind, kind)
		return x, kind != Text
	})
	switch {
	case ok && widestKind == integerKind:
		return value.Of(value.Map(numbers.V, toInteger))
	case ok:
		return numbers
	}
	if numbers, ok := convertFields(c, fields, complex(value.NA(), value.NA()), parseComplex); ok && !c.KeepExact &&
		!c.KeepCodes && !slices.ContainsFunc(fields, IsRoundedInteger) && c.Decimal == '.' {
		return numbers
	}
	return value.Of(c.ReplaceNAStrings(fields))
}

// ReplaceNAStrings returns fields with each NA string replaced by NA.
func (c Converter) ReplaceNAStrings(fields []string) []string {
	if !slices.ContainsFunc(fields, c.IsMissing) {
		return fields
	}
	return value.Map(fields, func(field string) string {
		if c.IsMissing(field) {
			return value.NAString
		}
		return field
	})
}

func convertFields[T comparable](
	c Converter, fields []string, na T, parse func(string) (T, bool),
) (*value.Vec[T], bool) {
	elements := make([]T, 0, min(len(fields), 16)) // most conversions fail on the first field
	for _, field := range fields {
		element := na
		if !c.isMissingOrBlank(field) {
			var ok bool
			element, ok = parse(field)
			if !ok {
				return nil, false
			}
		}
		if len(elements) == cap(elements) {
			elements = slices.Grow(elements, len(fields)-len(elements))
		}
		elements = append(elements, element)
	}
	return value.Of(elements), true
}

func (c Converter) parseLogical(field string) (value.Bool, bool) {
	switch field {
	case "T", "TRUE":
		return value.True, !c.NoLogical
	case "F", "FALSE":
		return value.False, !c.NoLogical
	}
	return value.NABool, false
}

func parseComplex(field string) (complex128, bool) {
	z, err := strconv.ParseComplex(trimWhitespace(field), 128)
	return z, err == nil && !strings.ContainsAny(field, "(_")
}

// ConvertToType converts fields to the atomic type t. On failure it returns the first invalid field.
func (c Converter) ConvertToType(fields []string, t value.Type) (column value.Vector, invalidField string) {
	c.KeepLongIntegers = false
	recordValidity := func(field string, ok bool) bool {
		if !ok {
			invalidField = field
		}
		return ok
	}
	switch t {
	case value.LogicalType:
		column, _ = convertFields(c, fields, value.NABool, func(field string) (value.Bool, bool) {
			logical := value.ParseBool(trimWhitespace(field))
			return logical, recordValidity(field, logical != value.NABool)
		})
	case value.IntegerType:
		column, _ = convertFields(c, fields, value.NAInt, func(field string) (int32, bool) {
			x, kind := c.parseNumberAndKind(trimWhitespace(field))
			return toInteger(x), recordValidity(field, kind <= integerKind)
		})
	case value.DoubleType:
		column, _ = convertFields(c, fields, value.NA(), func(field string) (float64, bool) {
			x, ok := c.ParseNumber(trimWhitespace(field))
			return x, recordValidity(field, ok)
		})
	case value.ComplexType:
		column, _ = convertFields(c, fields, complex(value.NA(), value.NA()), func(field string) (complex128, bool) {
			z, ok := parseComplex(field)
			return z, recordValidity(field, ok)
		})
	case value.RawType:
		column, _ = convertFields(c, fields, 0, func(field string) (byte, bool) {
			n, err := strconv.ParseUint(field, 16, 8)
			return byte(n), recordValidity(field, err == nil)
		})
	default:
		column = value.Of(c.ReplaceNAStrings(fields))
	}
	return column, invalidField
}
