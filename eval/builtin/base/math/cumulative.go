package math

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/cmplxs"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/stats/exact"
)

var cumulativeBuiltins = []eval.Builtin{
	{
		Name: "cumsum", Aliases: []string{"cumprod", "cummax", "cummin"}, Params: "x", Generic: eval.Internal,
		Group: "Math", Fn: computeCumulative,
		Help:    "Returns the cumulative sum, product, maximum or minimum.",
		Example: `cumsum(1:4); cummax(c(1, 3, 2))`,
	},
	{
		Name: "diff", Params: "x, lag = 1L, differences = 1L, ...", Unsupported: "...", Generic: eval.Internal,
		Fn:      computeDifferences,
		Help:    "Returns the differences between successive elements, or rows of a matrix.",
		Example: `diff(c(1, 4, 9, 16))`,
	},
	{
		Name: "pmax", Aliases: []string{"pmin", "pmax.int", "pmin.int"}, Params: "..., na.rm = FALSE",
		Fn:      computeParallelExtreme,
		Help:    "Returns the elementwise maximum or minimum of several vectors.",
		Example: `pmax(c(-1, 2), 0)`,
	},
}

func computeCumulative(c *eval.Call) value.Value {
	x, name := c.Vector("x"), c.Name()
	if z, ok := x.(*value.Complex); ok {
		if name == "cummax" || name == "cummin" {
			panic(value.Errorf("'%s' not defined for complex numbers", name))
		}
		accumulateComplex := cmplxs.CumSum
		if name == "cumprod" {
			accumulateComplex = cmplxs.CumProd
		}
		return value.WithNames(value.Of(accumulateComplex(make([]complex128, z.Len()), z.V)), value.Names(x))
	}
	if integers, ok := x.(*value.Integer); ok && name == "cumsum" {
		if totals, ok := accumulateIntegers(integers.V); ok {
			return value.WithNames(value.Of(totals), value.Names(x))
		}
	}
	numbers := value.AsDoubles(x)
	results := value.WithNames(value.Of(accumulateDoubles(name, numbers)), value.Names(x))
	n := len(numbers)
	if n > 0 && math.IsNaN(results.V[n-1]) { // NA takes precedence over NaN
		firstNA := slices.IndexFunc(numbers, value.IsNA)
		if firstNA >= 0 {
			copy(results.V[firstNA:], slices.Repeat(numbers[firstNA:firstNA+1], n-firstNA))
		}
	}
	if name == "cumprod" || x == value.Null || x.Type() > value.IntegerType ||
		slices.ContainsFunc(results.V, func(x float64) bool { return math.Abs(x) > math.MaxInt32 }) {
		return results
	}
	return value.Coerce(results, value.IntegerType)
}

// accumulateIntegers returns the cumulative sums of numbers. ok is false if an element is NA or a sum
// overflows int32.
func accumulateIntegers(numbers []int32) (totals []int32, ok bool) {
	totals = make([]int32, len(numbers))
	total := 0
	for i, n := range numbers {
		total += int(n)
		if n == value.NAInt || total > math.MaxInt32 || total < -math.MaxInt32 {
			return nil, false
		}
		totals[i] = int32(total)
	}
	return totals, true
}

func accumulateDoubles(name string, numbers []float64) []float64 {
	results := value.Make[float64](len(numbers)).V
	switch name {
	case "cumsum":
		exact.FillCumulativeSums(results, numbers)
	case "cumprod":
		total := exact.NewProduct()
		for i, x := range numbers {
			total.Multiply(x)
			results[i] = total.Value()
		}
	default:
		isMax := name == "cummax"
		copy(results, numbers)
		for i := 1; i < len(results); i++ {
			previous := results[i-1]
			if math.IsNaN(previous) || isMax && results[i] < previous || !isMax && results[i] > previous {
				results[i] = previous
			}
		}
	}
	return results
}

func computeDifferences(c *eval.Call) value.Value {
	original, lag, order := c.Vector("x"), c.Int("lag"), c.Int("differences")
	if lag < 1 || order < 1 {
		panic(value.Errorf("'lag' and 'differences' must be integers >= 1"))
	}
	if value.IsFactor(original) || value.IsFrame(original) {
		panic(c.NewArgumentError("x", "a numeric vector or matrix"))
	}
	x, n := value.Value(original), original.Len()
	if value.IsMatrix(x) {
		n = value.RowCount(x)
	}
	if float64(lag)*float64(order) >= float64(n) {
		return original.Slice(0, 0)
	}
	sliceRows := func(start, count int) value.Value {
		switch {
		case value.IsPlain(x):
			return x.(value.Vector).Slice(start, start+count)
		case value.IsMatrix(x):
			return value.Subset(x, []value.Value{value.Sequence(start+1, count), value.EmptyArg}, false)
		}
		return c.Invoke("[", x, value.Sequence(start+1, count))
	}
	for range order {
		n -= lag
		x = c.Invoke("-", sliceRows(lag, n), sliceRows(0, n))
	}
	if value.Inherits(original, "table") {
		return value.WithClass(x, value.Class(original)...)
	}
	return x
}

func computeParallelExtreme(c *eval.Call) value.Value {
	vectors := c.DotValues()
	if len(vectors) == 0 {
		panic(value.Errorf("no arguments"))
	}
	if value.Inherits(vectors[0], "ordered") {
		vectors = value.Map(vectors, func(v value.Value) value.Value { return toLevelCodes(vectors[0], v) })
	}
	cellType, n := value.IntegerType, 0
	for _, v := range vectors {
		if v != value.Null && !value.IsAtomic(v) || v.Type() == value.ComplexType ||
			value.IsFactor(v) && !value.Inherits(vectors[0], "ordered") {
			panic(value.Errorf("%s cannot compare %s", c.Name(), eval.Describe(v)))
		}
		cellType, n = max(cellType, v.Type()), max(n, v.Len())
	}
	if slices.ContainsFunc(vectors, func(v value.Value) bool { return v.Len() == 0 }) {
		return value.MakeVector(cellType, 0)
	}
	if slices.ContainsFunc(vectors, func(v value.Value) bool { return n%v.Len() != 0 }) {
		c.Warnf("an argument will be fractionally recycled")
	}
	result := computeElementwiseExtremes(vectors, cellType, n, strings.HasPrefix(c.Name(), "pmax"), c.Bool("na.rm"))
	if vectors[0].Len() == n {
		return value.WithAttrsOf(result, vectors[0])
	}
	if value.IsFactor(vectors[0]) {
		return value.WithAttrsOf(result, value.WithNames(vectors[0], nil))
	}
	return result
}

// toLevelCodes returns the labels of v as codes of the levels of orderedFactor.
func toLevelCodes(orderedFactor, v value.Value) value.Value {
	levels := orderedFactor.Attr("levels")
	if !value.IsFactor(v) {
		return value.Sequence(1, levels.Len()).Take(value.Match(v, levels))
	}
	if !value.Identical(v.Attr("levels"), levels) {
		panic(value.Errorf("level sets of factors are different"))
	}
	return v
}

// computeElementwiseExtremes returns the maximum, or else the minimum, of vectors at each of n positions.
// Strings are compared by their ranks among all the strings.
func computeElementwiseExtremes(vectors []value.Value, cellType value.Type, n int, isMax, skipNA bool) value.Vector {
	if cellType == value.CharacterType {
		sortedStrings := value.Of(
			value.SortStrings(value.AsStrings(vectorargs.RemoveNA(value.Unique(value.Concat(vectors...))))))
		ranks := value.Map(vectors, func(v value.Value) value.Value {
			return value.Sequence(0, sortedStrings.Len()).Take(value.Match(v, sortedStrings))
		})
		return sortedStrings.Take(value.AsInts(computeElementwiseExtremes(ranks, value.IntegerType, n, isMax, skipNA)))
	}
	extremes := value.AsDoubles(vectors[0])
	for _, v := range vectors[1:] {
		extremes = value.Zip(extremes, value.AsDoubles(v), n, func(a, b float64) float64 {
			switch {
			case math.IsNaN(a) || math.IsNaN(b):
				if math.IsNaN(a) == skipNA {
					return b
				}
				return a
			case isMax:
				return max(a, b)
			}
			return min(a, b)
		})
	}
	return value.Coerce(value.Of(extremes), cellType)
}
