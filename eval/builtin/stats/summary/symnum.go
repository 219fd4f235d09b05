package summary

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var symnumBuiltins = []eval.Builtin{{
	Name: "symnum", Fn: encodeAsSymbols,
	Params: `x, cutpoints = c(0.3, 0.6, 0.8, 0.9, 0.95), symbols = c(" ", ".", ",", "+", "*", "B"), ` +
		`legend = length(symbols) >= 3, na = "?", ` +
		`eps = 1e-05, numeric.x = is.numeric(x), corr = NULL, show.max = NULL, show.min = NULL, ` +
		`abbr.colnames = TRUE, lower.triangular = NULL, diag.lower.tri = NULL`,
	Help: "Shows each number as a symbol for the interval that holds it.\n\n" +
		"Without cutpoints it is meant for a correlation matrix, and shows the magnitudes in its lower triangle.",
	Example: `symnum(c(0.0001, 0.03, 0.5), cutpoints = c(0, 0.001, 0.05, 1), symbols = c("***", "*", " "))`,
}}

func encodeAsSymbols(c *eval.Call) value.Value {
	x, isNumeric := c.Vector("x"), c.Bool("numeric.x")
	isCorrelation := isNumeric && c.BoolOr("corr", !c.Has("cutpoints"))
	var texts []string
	legend := ""
	if isNumeric {
		texts, legend = encodeIntervals(c, isCorrelation)
	} else {
		texts = encodeLogicals(c)
	}
	hasNA := false
	for i := range texts {
		if x.IsNA(i) {
			texts[i], hasNA = "", true
			if c.Arg("na").Type() == value.CharacterType {
				texts[i] = c.String("na")
			}
		}
	}
	result := value.Value(value.WithShapeOf(value.Of(texts), x))
	dim := value.Dim(x)
	if len(dim) == 2 {
		if c.BoolOr("lower.triangular", isCorrelation) {
			includesDiagonal := c.BoolOr("diag.lower.tri",
				isCorrelation && (!c.Has("show.max") || c.HasNonNull("show.max")))
			for i := range texts {
				row, column := i%dim[0], i/dim[0]
				if row < column || row == column && !includesDiagonal {
					texts[i] = ""
				}
			}
		}
		result = value.WithDimNames(result, value.DimTitles(x), value.DimLabels(x, 0), abbreviateColumnLabels(c, x))
	}
	if legend != "" && x.Len() > 0 && c.Bool("legend") {
		if hasNA && c.Arg("na").Type() == value.CharacterType {
			legend += " \t    ## NA: ‘" + c.String("na") + "’"
		}
		result = value.With(result, "legend", value.Str(legend))
	}
	return value.WithClass(result, "noquote")
}

func abbreviateColumnLabels(c *eval.Call, x value.Value) []string {
	labels := value.DimLabels(x, 1)
	switch {
	case labels == nil || c.Arg("abbr.colnames") == value.Null:
		return make([]string, value.Dim(x)[1])
	case c.Bool("abbr.colnames"):
		return value.AsStrings(c.Invoke("abbreviate", value.Of(labels), c.Arg("abbr.colnames")))
	}
	return labels
}

func encodeLogicals(c *eval.Call) []string {
	symbols := []string{".", "|"}
	if c.Has("symbols") {
		symbols = c.Strings("symbols")
	}
	if len(symbols) != 2 {
		panic(value.Errorf("must have 2 'symbols' for logical 'x' argument"))
	}
	return value.Map(value.AsBools(c.Arg("x")), func(b value.Bool) string {
		return symbols[value.BoolOf(b == value.True)]
	})
}

func encodeIntervals(c *eval.Call, isCorrelation bool) (texts []string, legend string) {
	cutPoints, symbols, eps := slices.Clone(c.Floats("cutpoints")), c.Strings("symbols"), c.Float("eps")
	if slices.ContainsFunc(cutPoints, math.IsNaN) {
		panic(c.NewArgumentError("cutpoints", "numbers without NA"))
	}
	maxSymbol := ""
	if isCorrelation {
		cutPoints, maxSymbol = append(cutPoints, 0, 1), "1"
	}
	if c.Has("show.max") {
		maxSymbol = strings.Join(c.Strings("show.max"), "")
	}
	cutPoints = value.SortNumbers(cutPoints)
	if c.Has("show.max") && c.Arg("show.max").Type() == value.LogicalType && len(cutPoints) > 0 {
		maxSymbol = ""
		if c.Bool("show.max") {
			maxSymbol = c.Format().FormatNumber(cutPoints[len(cutPoints)-1])
		}
	}
	cutPoints = slices.Compact(cutPoints)
	if len(cutPoints) != len(symbols)+1 || len(symbols) == 0 {
		panic(value.Errorf("number of 'cutpoints' must be one more than number of symbols"))
	}
	lowerBound, upperBound := cutPoints[0], cutPoints[len(cutPoints)-1]
	texts = value.Map(c.Floats("x"), func(x float64) string {
		if isCorrelation {
			x = math.Abs(x)
		}
		switch interval, _ := slices.BinarySearch(cutPoints, x); {
		case x < lowerBound-eps || x > upperBound+eps:
			panic(value.Errorf("'x' must be between %g and %g", lowerBound, upperBound))
		case maxSymbol != "" && x >= upperBound-eps:
			return maxSymbol
		case c.HasNonNull("show.min") && x <= lowerBound+eps:
			return c.String("show.min")
		default:
			return symbols[min(max(interval, 1), len(symbols))-1]
		}
	})
	for i, symbol := range symbols {
		legend += c.Format().FormatNumber(cutPoints[i]) + " ‘" + value.FormatNAString(symbol) + "’ "
	}
	return texts, legend + c.Format().FormatNumber(upperBound)
}
