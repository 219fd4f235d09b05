package vector

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

var intervalBuiltins = []eval.Builtin{
	{
		Name: "cut",
		Params: "x, breaks, labels = NULL, include.lowest = FALSE, right = TRUE, dig.lab = 3L, " +
			"ordered_result = FALSE, ...",
		Unsupported: "...",
		Generic:     eval.Internal, Fn: cutIntoIntervals,
		Help: "Creates a factor of the intervals that numbers fall in. breaks specifies their endpoints, or the " +
			"number of equal-width intervals.",
		Example: `cut(c(1, 5, 9), breaks = c(0, 3, 6, 10))`,
	},
	{
		Name: "findInterval",
		Params: "x, vec, rightmost.closed = FALSE, all.inside = FALSE, left.open = FALSE, checkSorted = TRUE, " +
			"checkNA = TRUE",
		Inert: "checkNA", EvaluationOrder: "vec",
		Fn:      findInterval,
		Help:    "Counts the elements of the sorted vec that are no greater than each x.",
		Example: `findInterval(c(1, 5, 9), c(0, 3, 6))`,
	},
}

// countBelow returns the number of sorted breaks that are less than x or, if orEqual is set, at most x.
func countBelow(breaks []float64, x float64, orEqual bool) int {
	return sort.Search(len(breaks), func(i int) bool { return breaks[i] > x || !orEqual && breaks[i] == x })
}

// findIntervalCodes returns the 1-based interval of each of numbers. With closesEnd, the interval at the open
// end of the range includes both endpoints.
func findIntervalCodes(numbers, breaks []float64, leftOpen, closesEnd bool) []int32 {
	return value.Map(numbers, func(x float64) int32 {
		switch isEndClosed := closesEnd && len(breaks) > 0; {
		case math.IsNaN(x):
			return value.NAInt
		case isEndClosed && leftOpen && x == breaks[0]:
			return 1
		case isEndClosed && !leftOpen && x == breaks[len(breaks)-1]:
			return int32(len(breaks) - 1)
		}
		return int32(countBelow(breaks, x, !leftOpen))
	})
}

func findInterval(c *eval.Call) value.Value {
	breaks := c.Floats("vec")
	if c.Bool("checkSorted") && (!slices.IsSorted(breaks) || slices.ContainsFunc(breaks, math.IsNaN)) {
		panic(value.Errorf("'vec' must be sorted non-decreasingly and not contain NAs"))
	}
	codes := findIntervalCodes(c.Floats("x"), breaks, c.Bool("left.open"), c.Bool("rightmost.closed"))
	if c.Bool("all.inside") {
		for i, code := range codes {
			if code != value.NAInt {
				codes[i] = min(max(code, 1), int32(len(breaks)-1))
			}
		}
	}
	return value.Of(codes)
}

// computeEqualBreaks divides the range of numbers into intervalCount equal intervals, and extends each end by
// 0.1% of the range to include the extremes.
func computeEqualBreaks(numbers []float64, intervalCount float64) []float64 {
	if !(intervalCount >= 2) {
		panic(value.Errorf("invalid number of intervals"))
	}
	nonMissing := slices.DeleteFunc(slices.Clone(numbers), math.IsNaN)
	if len(nonMissing) == 0 || math.IsInf(slices.Max(nonMissing)-slices.Min(nonMissing), 0) {
		panic(value.Errorf("'x' needs a finite range to be cut into equal intervals"))
	}
	n, minValue, maxValue := value.CheckLength(intervalCount), slices.Min(nonMissing), slices.Max(nonMissing)
	padding := cmp.Or(maxValue-minValue, math.Abs(minValue), 1) / 1000
	breaks := generateArithmeticSequence(minValue, (maxValue-minValue)/float64(n), n+1)
	if minValue == maxValue {
		breaks = generateArithmeticSequence(minValue-padding, 2*padding/float64(n), n+1)
	}
	breaks[0], breaks[n] = minValue-padding, maxValue+padding
	return breaks
}

func cutIntoIntervals(c *eval.Call) value.Value {
	x := c.Arg("x")
	if !value.IsNumeric(x) || x.Type() == value.LogicalType {
		panic(value.Errorf("'x' must be numeric"))
	}
	numbers, breaks := c.Floats("x"), value.SortNumbers(c.Floats("breaks"))
	if len(breaks) == 1 {
		breaks = computeEqualBreaks(numbers, breaks[0])
	}
	breaks = slices.DeleteFunc(breaks, math.IsNaN)
	if len(breaks) < 2 {
		panic(c.NewArgumentError("breaks", "a number of intervals, or two or more endpoints"))
	}
	if len(slices.Compact(slices.Clone(breaks))) < len(breaks) {
		panic(value.Errorf("'breaks' are not unique"))
	}
	right, closesEnd := c.Bool("right"), c.Bool("include.lowest")
	codes := findIntervalCodes(numbers, breaks, right, closesEnd)
	for i, code := range codes {
		if code == 0 || int(code) == len(breaks) {
			codes[i] = value.NAInt
		}
	}
	var labels []string
	switch suppliedLabels := c.Arg("labels"); {
	case suppliedLabels == value.Null:
		labels = formatIntervalLabels(breaks, c.Int("dig.lab"), right, closesEnd)
	case value.Identical(suppliedLabels, value.Lgl(false)):
		return value.Of(codes)
	case suppliedLabels.Len() != len(breaks)-1:
		panic(value.Errorf("number of intervals and length of 'labels' differ"))
	default:
		labels = vectorargs.ToLabels(c, suppliedLabels)
	}
	return vectorargs.WithOrder(vectorargs.Relabel(value.NewFactor(codes, labels), labels, nil),
		c.Bool("ordered_result"))
}

// formatIntervalLabels returns a label for each interval. It increases digits, up to maxDigits, until the
// formatted breaks are distinct.
func formatIntervalLabels(breaks []float64, digits int, right, closesEnd bool) []string {
	const maxDigits = 12
	breakLabels := value.Map(breaks, func(x float64) string {
		switch {
		case math.IsInf(x, 1) && math.IsInf(breaks[0], -1):
			return " Inf" // R pads it to the width of -Inf
		case math.IsInf(x, 0):
			return value.NumberToString(x)
		}
		return strconv.FormatFloat(x+0, 'g', min(max(digits, 1), 50), 64)
	})
	hasDuplicates := len(slices.Compact(slices.Clone(breakLabels))) < len(breakLabels)
	if hasDuplicates && digits < maxDigits {
		return formatIntervalLabels(breaks, max(digits, 0)+1, right, closesEnd)
	}
	return value.Map(value.Range(len(breaks)-1), func(i int) string {
		leftBracket, rightBracket := "[", "]"
		switch {
		case hasDuplicates:
			return "Range_" + strconv.Itoa(i+1)
		case right && (!closesEnd || i > 0):
			leftBracket = "("
		case !right && (!closesEnd || i < len(breaks)-2):
			rightBracket = ")"
		}
		return leftBracket + breakLabels[i] + "," + breakLabels[i+1] + rightBracket
	})
}
