package delimited

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval/value"
)

// A row is one line of the sample from which a file's layout is inferred.
type row struct {
	fields           []string
	start            int
	nonBlankCount    int
	followsBlankLine bool // an empty line precedes it
}

func newRow(fields []string, start int, followsBlankLine bool) row {
	r := row{fields: fields, start: start, followsBlankLine: followsBlankLine}
	for _, field := range fields {
		r.nonBlankCount += int(value.BoolOf(isNonBlank(field)))
	}
	return r
}

// readSampleRows returns up to sampleRowCount non-blank rows of text, from offset start.
func (s Syntax) readSampleRows(text string, start int) (rows []row) {
	followsBlankLine := false
	for scanner := s.NewScanner(text, start); scanner.HasMore() && len(rows) < sampleRowCount; {
		position := scanner.Position
		r := newRow(scanner.ReadRecord(nil), position, followsBlankLine)
		followsBlankLine = r.nonBlankCount == 0
		if !followsBlankLine {
			rows = append(rows, r)
		}
	}
	return rows
}

// InferenceOptions specifies which settings the caller left unspecified, and may therefore be inferred.
type InferenceOptions struct {
	Separator          bool
	Decimal            bool
	Title              bool   // lines above the header may be skipped
	FallbackSeparators string // separators to try if no standard one yields several columns
	// SeparatorArgument is the name of the calling R function's separator argument.
	SeparatorArgument string
}

// Scores for how well a separator fits a file, from worst to best.
const (
	fitSingleColumn = iota
	fitRagged
	fitRegularBelowTitle // or with row names
	fitRegular
)

// A layout is a candidate separator and title length for a file.
type layout struct {
	separator     byte
	titleRowCount int   // the number of rows that precede the table
	rows          []row // of the table
	firstRow      row   // of the text, if it has several columns
	fitScore      int
	// uncertainHeaderStart is the offset of the row below an apparent title that is not skipped, or 0.
	uncertainHeaderStart int
}

// FormatSeparator returns separator as an R string literal.
func FormatSeparator(separator byte) string {
	return value.Quote(strings.Trim(string(separator), "\x00"), '"')
}

// InferLayout updates f.Separator and f.Decimal, and advances start past a title, where options allow it and
// text is unambiguous. It returns the new start offset and a description of each assumption.
func (f *Format) InferLayout(text string, start int, options InferenceOptions) (newStart int, assumptions []string) {
	defaultSeparator := f.Separator
	var alternative layout
	prefix := text[start:min(start+6, len(text))]
	if options.Separator && len(prefix) == 6 && strings.HasPrefix(prefix, "sep=") && prefix[5] == '\n' {
		f.Separator, start, options.Separator = prefix[4], start+6, false // Excel's separator directive
	}
	best := f.evaluateLayout(f.Separator, text, start, options.Title)
	if options.Separator {
		defaultLayout := best
		best = f.selectBestLayout(defaultLayout, text, start, options)
		if best.separator != defaultLayout.separator && isValidWithout(defaultLayout, best) {
			best, alternative = defaultLayout, best
		}
	}
	f.Separator = best.separator
	if f.Separator != defaultSeparator {
		assumptions = append(assumptions, options.SeparatorArgument+" = "+FormatSeparator(f.Separator))
	}
	if alternative.fitScore > fitSingleColumn {
		assumptions = append(assumptions, fmt.Sprintf("%s = %s (the text also fits %[1]s = %[3]s)",
			options.SeparatorArgument, FormatSeparator(f.Separator), FormatSeparator(alternative.separator)))
	}
	if best.titleRowCount > 0 {
		start = best.rows[0].start
		assumptions = append(assumptions, DescribeTitle(findLineNumber(text, start)-1, true))
	} else if best.uncertainHeaderStart > 0 {
		assumptions = append(assumptions, DescribeTitle(findLineNumber(text, best.uncertainHeaderStart)-1, false))
	}
	f.IsDecimalUnknown = options.Decimal && f.Separator != ',' &&
		(f.Separator != defaultSeparator || best.titleRowCount > 0)
	if f.IsDecimalUnknown && f.Separator == ';' && f.Decimal == '.' {
		assumptions = append(assumptions, f.inferDecimalFromSample(best.rows)...)
	}
	return start, assumptions
}

// isValidWithout reports whether defaultLayout is a valid reading of a text that candidate also fits: it has
// several regular columns, or it has one column and candidate would pad cases without a separator or take a
// case for the header.
func isValidWithout(defaultLayout, candidate layout) bool {
	const minRowCount = 10 // among fewer answers such as a;b, the first may be unique by chance
	if defaultLayout.fitScore == fitRegular {
		return defaultLayout.separator != Whitespace
	}
	if slices.ContainsFunc(defaultLayout.rows, func(r row) bool { return len(r.fields) > 1 }) {
		return false
	}
	if candidate.titleRowCount == 0 {
		// A final line without a separator may be a footnote.
		return slices.ContainsFunc(candidate.rows[:len(candidate.rows)-1], func(r row) bool {
			return len(r.fields) == 1
		})
	}
	return len(candidate.firstRow.fields) == 1 && !isDistinctHeader(candidate.rows[0], candidate.rows[1:], minRowCount)
}

// selectBestLayout returns defaultLayout unless another separator fits text at least as well.
func (f Format) selectBestLayout(defaultLayout layout, text string, start int, options InferenceOptions) layout {
	best := defaultLayout
	newAmbiguityError := func(a, b byte) *value.Error {
		return value.Errorf("the columns could be separated in two ways: pass %[1]s = %[2]s or %[1]s = %[3]s",
			options.SeparatorArgument, FormatSeparator(a), FormatSeparator(b))
	}
	for _, separator := range []byte(";\t,") {
		if separator == defaultLayout.separator {
			continue
		}
		candidate := f.evaluateLayout(separator, text, start, options.Title)
		switch {
		case separator == ',' && isDecimalCommaColumn(candidate.rows): // the commas may all be decimal marks
			if best.fitScore == fitSingleColumn && f.Decimal != ',' {
				panic(newAmbiguousCommaError(options))
			}
			// they are decimal marks, within consistent columns
		case separator == ',' && defaultLayout.fitScore > fitRagged && f.hasOnlyDecimalCommas(defaultLayout):
		case candidate.fitScore > best.fitScore && (candidate.fitScore > fitRagged || best.fitScore == fitSingleColumn):
			best = candidate
			// the candidate is rejected; in the cases below, both fit equally well
		case candidate.fitScore < fitRegularBelowTitle || candidate.fitScore < best.fitScore ||
			separator == ',' && best.separator != Whitespace:
			// a tab is whitespace too, but "a, b" is separated by commas
		case best.separator == Whitespace && separator != ';':
			if separator == ',' && strings.HasSuffix(best.rows[0].fields[0], ",") {
				best = candidate
			}
		case best.separator == ',' && f.hasOnlyDecimalCommas(candidate):
			if best.fitScore == fitRegular {
				panic(newAmbiguityError(best.separator, separator))
			}
			best = candidate
		case best.fitScore == fitRegular && best.separator == defaultLayout.separator && best.separator != Whitespace:
			best = candidate // InferLayout only reports it
			// the candidate needs no title, or yields more columns
		case best.titleRowCount > 0 && candidate.titleRowCount == 0,
			best.separator == Whitespace && len(candidate.rows[0].fields) > len(best.rows[0].fields):
			best = candidate
		case candidate.titleRowCount == 0 || best.titleRowCount > 0:
			panic(newAmbiguityError(best.separator, separator))
		}
	}
	for _, separator := range []byte(options.FallbackSeparators) {
		candidate := f.evaluateLayout(separator, text, start, false)
		if best.fitScore == fitSingleColumn && candidate.fitScore == fitRegular {
			best = candidate
		}
	}
	if best.separator == ',' && len(best.rows) > 1 && len(best.rows[0].fields) == 1 &&
		isDecimalCommaColumn(best.rows[1:]) && !strings.HasPrefix(text[best.rows[1].start:], `"`) {
		panic(newAmbiguousCommaError(options))
	}
	return best
}

func newAmbiguousCommaError(options InferenceOptions) *value.Error {
	return value.Errorf(`the commas could separate columns or be decimal marks: pass %s = ",", or use read.csv2`,
		options.SeparatorArgument)
}

// hasOnlyDecimalCommas reports whether the last row of l contains commas, and only as decimal marks.
func (f Format) hasOnlyDecimalCommas(l layout) bool {
	fields := l.rows[len(l.rows)-1].fields
	hasComma := func(field string) bool { return strings.Contains(field, ",") }
	return slices.ContainsFunc(fields, hasComma) && !slices.ContainsFunc(fields, func(field string) bool {
		return hasComma(field) && !isNumber(field)
	})
}

// isDecimalCommaColumn reports whether rows split at commas could be one column of numbers.
func isDecimalCommaColumn(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool { return len(r.fields) == 2 }) &&
		!slices.ContainsFunc(rows, func(r row) bool {
			_, kind := parseSimpleDecimal(strings.Join(r.fields, ","), ',')
			return kind == Text
		})
}

func isNumber(field string) bool {
	x, ok := value.ParseNumber(strings.Replace(field, ",", ".", 1))
	return ok && !value.IsNA(x)
}

func (f Format) evaluateLayout(separator byte, text string, start int, allowTitle bool) layout {
	f.Separator = separator
	l := layout{separator: separator, rows: f.readSampleRows(text, start)}
	width := findModalWidth(l.rows)
	if width < 2 {
		if len(l.rows) > 0 && len(l.rows[0].fields) > 1 && separator != ';' && separator != '\t' {
			l.fitScore = fitRagged
		}
		return l
	}
	l.firstRow = l.rows[0]
	if allowTitle {
		titleRowCount := countLeadingTitleRows(l.rows, width, separator)
		if isTitleCertain(l.rows, titleRowCount, width) {
			l.titleRowCount, l.rows = titleRowCount, l.rows[titleRowCount:]
		} else {
			l.uncertainHeaderStart = l.rows[titleRowCount].start
		}
	}
	headerWidth := len(l.rows[0].fields)
	hasUniformWidth := !slices.ContainsFunc(l.rows[1:], func(r row) bool { return len(r.fields) != width })
	switch {
	case hasUniformWidth && headerWidth == width && l.titleRowCount == 0:
		l.fitScore = fitRegular
	case hasUniformWidth && headerWidth > 1 && (headerWidth == width || headerWidth == width-1):
		l.fitScore = fitRegularBelowTitle
	case headerWidth > 1:
		l.fitScore = fitRagged
	}
	return l
}

// findModalWidth returns the most frequent field count of rows. A tie goes to the count that reached that
// frequency last.
func findModalWidth(rows []row) (width int) {
	counts := map[int]int{}
	for _, r := range rows {
		counts[len(r.fields)]++
		if counts[len(r.fields)] >= counts[width] {
			width = len(r.fields)
		}
	}
	return width
}

// MeasureWidth returns the maximum field count in the first maxRows rows, or in all rows if maxRows is negative, and
// whether any row of that width has a non-blank last field.
func (s Syntax) MeasureWidth(text string, start, maxRows int) (width int, hasNonBlankLastField bool) {
	var fields []string
	for scanner := s.NewScanner(text, start); scanner.HasMore() && maxRows != 0; {
		fields = scanner.ReadRecord(fields)
		if len(fields) == 0 {
			continue
		}
		maxRows--
		if len(fields) > width {
			width, hasNonBlankLastField = len(fields), false
		}
		hasNonBlankLastField = hasNonBlankLastField || len(fields) == width && isNonBlank(fields[width-1])
	}
	return width, hasNonBlankLastField
}
