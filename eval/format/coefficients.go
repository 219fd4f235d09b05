package format

import (
	"math"
	"slices"
	"strings"

	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

// Epsilon is the p-value below which R shows only a bound.
const Epsilon = 0x1p-52

// FormatPValues is R's format.pval with o.Digits. Pass Epsilon for R's default eps.
func (o Options) FormatPValues(p []float64, eps float64) []string {
	return Style{Options: o}.FormatPValues(p, eps, "NA")
}

// FormatPValues is R's format.pval. Values of p below minFixed are formatted separately from the others, so
// that one small value does not force scientific notation on all of them.
func (s Style) FormatPValues(p []float64, eps float64, na string) []string {
	texts, minFixed := make([]string, len(p)), 1e-4
	if s.Digits <= 1 {
		minFixed = 1e-3
	}
	var fixedIndexes, scientificIndexes, belowEpsIndexes []int
	for i, x := range p {
		value.Checkpoint(i)
		switch {
		case math.IsNaN(x):
			texts[i] = na
		case x < eps:
			belowEpsIndexes = append(belowEpsIndexes, i)
		case x < minFixed:
			scientificIndexes = append(scientificIndexes, i)
		default:
			fixedIndexes = append(fixedIndexes, i)
		}
	}
	width := 0
	for _, group := range [][]int{fixedIndexes, scientificIndexes} {
		for k, text := range s.FormatVector(value.Of(indices.Pick(p, group))) {
			texts[group[k]], width = text, max(width, Width(text))
		}
	}
	// The bound loses digits, and then its space, to fit the width of the other values.
	s.Digits = max(1, s.Digits-2)
	if width > 0 && s.Digits+len("< e-16") > width {
		s.Digits = max(1, width-len("< .e-16"))
	}
	boundPrefix := "< "
	if s.Digits == 1 && width <= len("<2e-16") {
		boundPrefix = "<"
	}
	for _, i := range belowEpsIndexes {
		texts[i] = boundPrefix + s.FormatVector(value.Num(eps))[0]
	}
	return texts
}

// SignificanceCode returns the significance code of a p-value, or "" for NA.
func SignificanceCode(p float64) string {
	switch {
	case p <= 0.001:
		return "***"
	case p <= 0.01:
		return "**"
	case p <= 0.05:
		return "*"
	case p <= 0.1:
		return "."
	case p > 0.1:
		return " "
	}
	return ""
}

// A CoefTable holds the arguments of R's printCoefmat. Columns count from 0.
type CoefTable struct {
	Matrix          value.Value // numeric, with dimnames
	Digits          int
	TestDigits      int   // dig.tst: the decimals of statistics and the digits of p-values
	EstimateColumns []int // cs.ind: columns that are rounded together
	TestColumns     []int // tst.ind
	ZapColumns      []int // zap.ind
	HasPValues      bool  // has.Pvalue: the last column holds p-values
	ShowPValues     bool  // P.values: that column is shown
	ShowStars       bool
	ShowLegend      bool
	Eps             float64
	NAPrint         string
	Quote, Left     bool // of the printed cells
}

// NewCoefTable returns printCoefmat's defaults for a matrix whose columns are
// estimates, then a statistic, then perhaps a p-value with a name like Pr(>|t|).
func NewCoefTable(matrix value.Value, digits int) CoefTable {
	t := CoefTable{
		Matrix: matrix, Digits: digits, TestDigits: max(1, min(5, digits-1)),
		ShowStars: true, ShowLegend: true, Eps: Epsilon, NAPrint: "NA",
	}
	names := value.DimLabels(matrix, 1)
	if len(names) >= 4 {
		lastName := names[len(names)-1]
		t.HasPValues = strings.HasPrefix(lastName, "Pr(") || strings.HasPrefix(lastName, "p-v")
	}
	return t.WithPValues(t.HasPValues)
}

// WithPValues returns t with the last column treated as p-values if hasPValues is true. The last of the other
// columns becomes the test statistic, and the preceding ones the estimates.
func (t CoefTable) WithPValues(hasPValues bool) CoefTable {
	t.HasPValues, t.ShowPValues = hasPValues, hasPValues
	testColumn := value.Dim(t.Matrix)[1] - 1 - int(value.BoolOf(hasPValues))
	t.EstimateColumns, t.TestColumns = value.Range(max(testColumn, 1)), nil
	if testColumn > 0 {
		t.TestColumns = []int{testColumn}
	}
	return t
}

// PrintCoefTable is R's printCoefmat.
func (p Printer) PrintCoefTable(t CoefTable) {
	rowCount, columnCount := value.Dim(t.Matrix)[0], value.Dim(t.Matrix)[1]
	var formatTable, stars []string
	p.runLayout(rowCount*columnCount, func() { formatTable, stars = t.formatTable(p.Options) })
	labels := value.DimLabels(t.Matrix, 1)
	if t.HasPValues && !t.ShowPValues && columnCount > 0 {
		columnCount--
		formatTable, labels = formatTable[:rowCount*columnCount], labels[:min(columnCount, len(labels))]
	}
	if stars != nil {
		formatTable, columnCount = append(formatTable, Style{}.formatStrings(stars)...), columnCount+1
		if labels == nil {
			labels = make([]string, columnCount-1)
		}
		labels = append(slices.Clone(labels), "")
	}
	p.Quote, p.Right = t.Quote, !t.Left
	p.Print(
		value.WithDimNames(value.WithDim(value.Of(formatTable), rowCount, columnCount), nil,
			value.DimLabels(t.Matrix, 0), labels))
	if stars != nil && t.ShowLegend {
		p.PrintSignificanceLegend()
	}
}

// PrintSignificanceLegend prints the legend of the significance codes.
func (p Printer) PrintSignificanceLegend() {
	const title, codes = "Signif. codes:  ", "0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"
	p.writeLine("---")
	if Width(title+codes) <= p.Width+4 {
		p.writeNote(title + codes)
	} else {
		p.writeNote(title + "\n" + codes)
	}
}

// formatTable returns the text of the cells in column-major order, and the significance codes if they are to
// be printed.
func (t CoefTable) formatTable(o Options) (cells, stars []string) {
	dim := value.Dim(t.Matrix)
	numbers := slices.Clone(value.AsDoubles(t.Matrix))
	cells = make([]string, len(numbers))
	findCells := func(columns ...int) []int {
		for _, j := range columns {
			if j < 0 || j >= dim[1] {
				panic(value.Errorf("the table has no column %d", j+1))
			}
		}
		return value.ComputeCellPositions(dim, [][]int{value.Range(dim[0]), columns})
	}
	formatCells := func(positions []int, values []float64, digits int) {
		for k, text := range o.WithDigits(digits).FormatNumbers(values) {
			cells[positions[k]] = text
		}
	}
	for _, j := range t.ZapColumns {
		zappedValues := ZapSmall(indices.Pick(numbers, findCells(j)), t.Digits)
		copy(numbers[j*dim[0]:], zappedValues)
	}
	var roundedToZeroCells []int
	for j := range dim[1] {
		formatCells(findCells(j), indices.Pick(numbers, findCells(j)), t.Digits)
	}
	estimateCells, testCells := findCells(t.EstimateColumns...), findCells(t.TestColumns...)
	formatCells(
		estimateCells, roundAll(indices.Pick(numbers, estimateCells),
			computeEstimateDecimals(indices.Pick(numbers, estimateCells), t.Digits)), t.Digits)
	formatCells(testCells, roundAll(indices.Pick(numbers, testCells), t.TestDigits), t.Digits)
	for k, i := range estimateCells {
		value.Checkpoint(k)
		printedValue, _ := value.ParseNumber(cells[i])
		if printedValue == 0 && numbers[i] != 0 && !slices.Contains(t.TestColumns, i/dim[0]) {
			roundedToZeroCells = append(roundedToZeroCells, i)
		}
	}
	formatCells(roundedToZeroCells, indices.Pick(numbers, roundedToZeroCells), max(1, t.Digits-1))
	if t.ShowPValues && dim[1] > 0 {
		pValueCells := findCells(dim[1] - 1)
		p := indices.Pick(numbers, pValueCells)
		copy(cells[len(cells)-dim[0]:], o.WithDigits(t.TestDigits).FormatPValues(p, t.Eps))
		if t.ShowStars && slices.ContainsFunc(p, func(x float64) bool { return x < 0.1 }) {
			stars = value.Map(p, SignificanceCode)
		}
	}
	for i, x := range numbers {
		if value.IsNA(x) {
			cells[i] = t.NAPrint
		} else if math.IsNaN(x) {
			cells[i] = "NaN"
		}
	}
	return cells, stars
}

// computeEstimateDecimals returns the number of decimals that shows the smallest nonzero magnitude in
// estimates to digits significant digits.
func computeEstimateDecimals(estimates []float64, digits int) int {
	minMagnitude := math.Inf(1)
	for _, x := range estimates {
		if x != 0 && math.Abs(x) < minMagnitude {
			minMagnitude = math.Abs(x)
		}
	}
	if math.IsInf(minMagnitude, 1) {
		minMagnitude = 1
	}
	return max(1, digits-1-int(math.Floor(math.Log10(minMagnitude))))
}
