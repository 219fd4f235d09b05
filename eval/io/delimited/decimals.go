package delimited

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"chordal/eval/value"
)

// inferDecimalFromSample examines rows in which every number with a point, such as 1.300, could group thousands. If
// other numbers have decimal commas it makes the comma c's decimal mark, so that 1.300 is not read as 1.3; otherwise
// it returns the assumption that the points are decimal marks.
func (c *Converter) inferDecimalFromSample(rows []row) (assumptions []string) {
	groupedPattern := regexp.MustCompile(`^-?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$`)
	groupedField, hasDecimalComma := "", false
	for _, r := range rows {
		for _, field := range r.fields {
			field = trimWhitespace(field)
			isGrouped := groupedPattern.MatchString(field)
			if isGrouped {
				groupedField = field
			} else if strings.Contains(field, ".") && isNumber(field) {
				return nil
			}
			hasDecimalComma = hasDecimalComma || strings.Contains(field, ",") && (isGrouped || isNumber(field))
		}
	}
	switch {
	case groupedField == "":
		return nil
	case hasDecimalComma:
		c.Decimal = ','
		return []string{"decimal commas"}
	}
	return []string{"that the point in " + groupedField + " marks decimals, not thousands"}
}

// ConvertWithAlternateDecimal converts, in place, the text columns that are numeric under the other decimal mark, and
// returns that mark if there were any. It returns an error if the mark could also be a thousands separator;
// formatArgument formats the argument that resolves the ambiguity.
func (c Converter) ConvertWithAlternateDecimal(
	columns []value.Vector, formatArgument func(mark string) string,
) (mark string, err error) {
	alternate := c
	alternate.Decimal = ','
	if c.Decimal == ',' {
		alternate.Decimal = '.'
	}
	mark = string(alternate.Decimal)
	convertedColumns, exampleField, isUnambiguous := slices.Clone(columns), "", false
	for j, column := range columns {
		switch column := column.(type) {
		case *value.Double:
			if slices.ContainsFunc(column.V, func(x float64) bool { return x == x && x != float64(int64(x)) }) {
				return "", nil // the configured decimal mark is in use
			}
		case *value.Character:
			numbers, invalidField := alternate.ConvertToType(column.V, value.DoubleType)
			if invalidField != "" {
				continue
			}
			for _, field := range column.V {
				if integerPart, fraction, hasMark := strings.Cut(strings.Trim(field, " -"), mark); hasMark {
					convertedColumns[j], exampleField = numbers, field
					isUnambiguous = isUnambiguous || len(fraction) != 3 || len(integerPart) > 3 || integerPart == "" ||
						integerPart[0] == '0'
				}
			}
		}
	}
	switch {
	case exampleField == "":
		return "", nil
	case !isUnambiguous:
		return "",
			fmt.Errorf("in numbers such as %s the '%s' could mark decimals or thousands: pass %s for decimals, or %s "+
				"if it is not a decimal mark",
				exampleField, mark, formatArgument(mark), formatArgument(string(c.Decimal)))
	}
	copy(columns, convertedColumns)
	return mark, nil
}
