package print

import (
	"math"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/special"
)

var numberBuiltins = []eval.Builtin{
	{
		Name: "formatC", Fn: formatLikeC,
		Params: `x, digits = NULL, width = NULL, format = NULL, flag = "", mode = NULL, ` + markParams +
			`, preserve.width = c("individual", "common", "none"), zero.print = NULL, replace.zero = TRUE, ` +
			`drop0trailing = FALSE`,
		Unsupported: "replace.zero",
		Help: "Formats each number separately, in one of C's formats.\n\n" +
			`"f" gives digits decimals, "e" scientific notation, "g" whichever is shorter, ` +
			`"fg" digits significant digits in fixed notation, and "d" integers.`,
		Example: `formatC(c(3.14159, 1234.5), digits = 2, format = "f", big.mark = ",")`,
	},
	{
		Name: "prettyNum",
		Params: `x, ` + markParams +
			`, input.d.mark = decimal.mark, preserve.width = c("common", "individual", "none"), ` +
			`zero.print = NULL, replace.zero = FALSE, drop0trailing = FALSE, is.cmplx = NA, ...`,
		Unsupported: "input.d.mark replace.zero is.cmplx", Fn: formatPrettyNumbers,
		Help:    "Inserts marks, such as a thousands separator, into numbers.",
		Example: `prettyNum(1234567, big.mark = ",")`,
	},
}

func formatPrettyNumbers(c *eval.Call) value.Value {
	if value.IsFrame(c.Arg("x")) {
		panic(c.NewArgumentError("x", "a vector"))
	}
	x, widthMode := value.AsVector(value.Unfactor(c.Vector("x"))), "none"
	texts := value.Map(value.Range(x.Len()), func(i int) string {
		c.CheckInterrupt()
		if text, ok := x.(*value.Character); ok {
			return text.V[i]
		}
		return strings.Join(value.AsStrings(c.InvokeOn("format", x.At(i), c.LazyDots()...)), ", ")
	})
	if c.Has("preserve.width") {
		widthMode = c.Choice("preserve.width")
	}
	return value.WithShapeOf(value.Of(applyMarks(texts, readMarkArgs(c), widthMode)), x)
}

func applyMarks(texts []string, marks format.Marks, widthMode string) []string {
	switch {
	case marks == format.Marks{}:
		return texts
	case widthMode == "individual":
		return value.Map(texts, marks.ApplyPreservingWidth)
	case widthMode == "common":
		return format.AlignAllRight(value.Map(texts, marks.Apply))
	}
	return value.Map(texts, marks.Apply)
}

func formatLikeC(c *eval.Call) value.Value {
	x := value.AsVector(value.Unfactor(c.Vector("x")))
	if x.Type() > value.CharacterType || x.Type() == value.ComplexType || x.Type() == value.RawType {
		panic(c.NewArgumentError("x", "numbers or strings"))
	}
	var texts []string
	conversion, verb := readConversionArgs(c), readVerbArg(c, x)
	if verb == "s" {
		style := format.Style{Justify: format.JustifyRight, MinWidth: conversion.Width}
		if strings.Contains(conversion.Flags, "-") {
			style.Justify = format.JustifyLeft
		}
		texts = formatVector(c, style, value.Of(c.Labels(x)))
	} else {
		if c.HasNonNull("digits") {
			conversion.Precision = formatargs.ReadBoundedArg(c, "digits", -1, format.MaxFieldWidth)
			if conversion.Width == 0 { // R then derives the width from digits
				conversion.Width = max(0, conversion.Precision+int(value.BoolOf(!c.HasNonNull("width"))))
			}
		}
		numbers, marks, widthMode := value.AsDoubles(x), readMarkArgs(c), c.Choice("preserve.width")
		texts = c.RunInterruptible(len(numbers)*eval.FormatStepsPerElement, func() []string {
			return applyMarks(value.Map(numbers, newNumberFormatter(conversion, verb)), marks, widthMode)
		})
		alignNonFinite(texts, numbers, marks.Zero)
	}
	return value.With(value.WithAttrsOf(value.Of(texts), x), "class", value.Null)
}

// readConversionArgs reads formatC's flag and width. A negative width means left justification.
func readConversionArgs(c *eval.Call) format.Conversion {
	flags := c.Labels(c.Vector("flag"))
	if len(flags) != 1 || strings.Trim(flags[0], "0+- #'") != "" {
		panic(c.NewArgumentError("flag", `one string made of "0", "+", "-", " ", "#" and "'"`))
	}
	// The flag ' selects the locale's thousands separator, which is empty in R's numeric locale.
	conversion := format.Conversion{Flags: strings.ReplaceAll(flags[0], "'", ""), Precision: 4}
	if c.HasNonNull("width") {
		widths := value.AsDoubles(c.Vector("width"))
		if len(widths) != 1 || !(math.Abs(widths[0]) <= format.MaxFieldWidth) {
			panic(c.NewArgumentError("width",
				"from "+strconv.Itoa(-format.MaxFieldWidth)+" to "+strconv.Itoa(format.MaxFieldWidth)))
		}
		conversion.Width = int(widths[0])
	}
	if conversion.Width < 0 {
		conversion.Width, conversion.Flags = -conversion.Width, conversion.Flags+"-"
	}
	return conversion
}

// alignNonFinite pads the texts of NA, NaN and Inf to a common width, and removes the padding from zeroText.
func alignNonFinite(texts []string, numbers []float64, zeroText *string) {
	var nonFiniteIndexes []int
	for i, x := range numbers {
		if !special.IsFinite(x) {
			nonFiniteIndexes = append(nonFiniteIndexes, i)
		} else if zeroText != nil && strings.TrimSpace(texts[i]) == strings.TrimSpace(*zeroText) {
			texts[i] = *zeroText
		}
	}
	for k, text := range format.AlignAllRight(indices.Pick(texts, nonFiniteIndexes)) {
		texts[nonFiniteIndexes[k]] = text
	}
}

func readVerbArg(c *eval.Call, x value.Value) string {
	switch {
	case x.Type() == value.CharacterType:
		return "s"
	case c.HasNonNull("format"):
		return c.OneOf("format", "d", "o", "x", "X", "f", "e", "E", "g", "G", "fg", "s")
	case x.Type() == value.LogicalType:
		return "s"
	case c.HasNonNull("mode"):
		mode := c.OneOf("mode", "double", "real", "integer", "character")
		return map[string]string{"double": "g", "real": "g", "integer": "d", "character": "s"}[mode]
	case x.Type() == value.IntegerType:
		return "d"
	}
	return "g"
}

func newNumberFormatter(conversion format.Conversion, verb string) func(float64) string {
	var buffer []byte
	return func(x float64) string {
		spec := conversion
		spec.Verb = verb[0]
		switch isFinite := special.IsFinite(x); {
		case !isFinite:
			spec.Flags = strings.Repeat("-", strings.Count(spec.Flags, "-"))
		case verb == "d": // as a double, since it may be too large for an integer
			spec.Verb, spec.Precision, x = 'f', 0, math.Trunc(x)+0
		case verb == "fg":
			spec.Precision = countDecimals(x, spec.Precision, strings.Contains(spec.Flags, "#"))
		case strings.Contains("oxX", verb):
			spec.Precision = -1
			return string(spec.AppendInt(nil, int64(x)))
		}
		buffer = spec.AppendFloat(buffer[:0], x)
		return string(buffer)
	}
}

// countDecimals returns the number of decimals that shows x to the given number of significant digits.
// Trailing zeros count only if keepZeros is true.
func countDecimals(x float64, digits int, keepZeros bool) int {
	if digits < 0 {
		digits = 6
	}
	mantissa, exponentText, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', max(digits, 1)-1, 64), "e")
	exponent, _ := strconv.Atoi(exponentText)
	if !keepZeros || x == 0 {
		mantissa = strings.TrimRight(mantissa, "0")
	}
	return max(0, max(0, len(mantissa)-len("0."))-exponent)
}
