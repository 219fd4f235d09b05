package vector

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/describe"
)

var sortingBuiltins = []eval.Builtin{
	{
		Name: "sort", Generic: eval.Internal, Fn: sortVector,
		Params: `x, decreasing = FALSE, na.last = NA, ..., partial = NULL, method = c("auto", "shell", "quick", ` +
			`"radix"), ` +
			`index.return = ` +
			`FALSE`,
		Unsupported: "...",
		Inert:       "partial", ForwardsDots: true,
		Variants: []eval.Variant{{
			Name: "sort.int",
			Params: `x, partial = NULL, na.last = NA, decreasing = FALSE, method = c("auto", "shell", "quick", ` +
				`"radix"), index.return = FALSE`,
		}},
		Help: `Sorts a vector, dropping NA unless na.last specifies its position. Strings sort in collation ` +
			`order, or by byte with method = "radix".`,
		Example: `sort(c(b = 2, a = 3, c = 1), decreasing = TRUE)`,
	},
	{
		Name: "order", Params: `..., na.last = TRUE, decreasing = FALSE, method = c("auto", "shell", "radix")`,
		Fn:      func(c *eval.Call) value.Value { return value.ToOneBased(computeOrder(c, c.DotValues())) },
		Help:    "Returns the positions that would sort the first vector, with ties broken by the others.",
		Example: `order(c(2, 1, 2), c(9, 5, 3))`,
	},
	{
		Name: "sort.list",
		Params: `x, partial = NULL, na.last = TRUE, decreasing = FALSE, method = c("auto", "shell", "quick", ` +
			`"radix")`,
		Unsupported: "partial",
		Fn: func(c *eval.Call) value.Value {
			return value.ToOneBased(computeOrder(c, []value.Value{c.Arg("x")}))
		},
		Help:    "Is order for one vector.",
		Example: `sort.list(c(3, 1, 2))`,
	},
	{
		Name: "sort_by", Params: "x, y, ...", Generic: eval.S3, Fn: sortBy,
		Help:    "Sorts x by another vector, or by a list of them.",
		Example: `sort_by(c("a", "b", "c"), c(3, 1, 2))`,
	},
	{
		Name: "xtfrm", Params: "x", Generic: eval.Internal, Fn: evalXtfrm,
		Help:    "Returns numbers that sort as x does.",
		Example: `order(-xtfrm(c("b", "a", "c")))`,
	},
	{
		Name: "rank", Params: `x, na.last = TRUE, ties.method = c("average", "first", "last", "random", "max", "min")`,
		Fn:      rankElements,
		Help:    "Returns each element's position in sorted order.",
		Example: `rank(c(10, 30, 10, 20))`,
	},
	{
		Name: "is.unsorted", Params: "x, na.rm = FALSE, strictly = FALSE", Fn: isUnsorted,
		Help:    "Tests whether any element is smaller than the one before it.",
		Example: `is.unsorted(c(1, 3, 2))`,
	},
}

// computeSortKey returns the vector to sort x by: xtfrm(x) for an object other than a factor, and otherwise
// x.
func computeSortKey(c *eval.Call, x value.Value) value.Vector {
	if value.IsObject(x) && !value.IsFactor(x) {
		x = c.Invoke("xtfrm", x)
	}
	if x != value.Null && !value.IsAtomic(x) {
		panic(value.Errorf("'x' must be atomic").Detailf(": cannot sort %s", eval.Describe(x)))
	}
	return x.(value.Vector)
}

func evalXtfrm(c *eval.Call) value.Value {
	x := c.Vector("x")
	switch {
	case value.IsFrame(x):
		panic(value.Errorf("cannot sort a whole data frame: order its rows by a column, as in d[order(d$x), ]"))
	case value.IsFactor(x):
		return value.WithoutAttributes(x)
	case value.IsNumeric(x) && x.Type() != value.LogicalType:
		return value.With(x, "class", value.Null)
	}
	return value.Coerce(value.Of(computeRanks(c, x, "min")), value.IntegerType)
}

// rankByBytes returns the dense ranks of text in bytewise order.
func rankByBytes(text *value.Character) value.Vector {
	sorted := slices.DeleteFunc(value.AsStrings(value.Unique(text)), func(s string) bool { return s == value.NAString })
	slices.Sort(sorted)
	return vectorargs.MatchPositions(text, value.Of(sorted))
}

// computeOrder returns the permutation that sorts by vectors, under the arguments decreasing, na.last and
// method.
func computeOrder(c *eval.Call, vectors []value.Value) []int {
	if len(vectors) == 0 {
		return nil
	}
	decreasing, naLast := value.AsBools(c.Arg("decreasing")), value.AsBools(c.Arg("na.last"))
	if len(decreasing) != 1 && len(decreasing) != len(vectors) || slices.Contains(decreasing, value.NABool) {
		panic(c.NewArgumentError("decreasing", "TRUE or FALSE"))
	}
	if len(naLast) != 1 {
		panic(c.NewArgumentError("na.last", "TRUE, FALSE or NA"))
	}
	keys, isBytewise := make([]value.SortKey, 0, len(vectors)), c.Has("method") && c.Choice("method") == "radix"
	for i, v := range vectors {
		key := value.SortKey{
			Values: computeSortKey(c, v), Decreasing: decreasing[i%len(decreasing)] == value.True,
			NAFirst: naLast[0] == value.False,
		}
		if i > 0 && key.Values.Len() != keys[0].Values.Len() {
			panic(value.Errorf("argument lengths differ"))
		}
		if text, ok := key.Values.(*value.Character); ok && isBytewise {
			key.Values = c.RunInterruptible(text.Len()*eval.FormatStepsPerElement, func() value.Vector {
				return rankByBytes(text)
			})
		}
		keys = append(keys, key)
		if z, ok := key.Values.(*value.Complex); ok {
			key.Values = value.Of(value.Map(z.V, func(z complex128) float64 { return imag(z) }))
			keys = append(keys, key)
		}
	}
	order := c.RunInterruptible(keys[0].Values.Len()*eval.SortStepsPerElement, func() []int {
		return value.Order(keys...)
	})
	for _, key := range keys {
		if naLast[0] == value.NABool && hasNA(key.Values) {
			order = slices.DeleteFunc(order, key.Values.IsNA)
		}
	}
	return order
}

// sortVector sorts x completely, which also satisfies any value of partial.
func sortVector(c *eval.Call) value.Value {
	x := c.Arg("x")
	order := computeOrder(c, []value.Value{x})
	if c.Bool("index.return") {
		return value.NewList(value.Named("x", vectorargs.SelectElements(c, x, order)),
			value.Named("ix", value.ToOneBased(order)))
	}
	return vectorargs.SelectElements(c, x, order)
}

func sortBy(c *eval.Call) value.Value {
	x, by := c.Arg("x"), c.Arg("y")
	if value.Inherits(by, "formula") && value.IsFrame(x) {
		by = c.InvokeWith("model.frame", value.Arg{Value: by}, value.Named("data", x),
			value.Named("na.action", value.Str("na.pass")))
	}
	if by.Type() != value.ListType {
		by = value.ListOf(by)
	}
	keys := value.AsList(by)
	if len(keys) == 0 || keys[0].Len() != value.RowCount(x) && keys[0].Len() != dispatchLength(c, x) {
		panic(c.NewArgumentError("y", "as long as 'x', or a list of such vectors"))
	}
	order := c.InvokeWith("order", append(value.PositionalArgs(keys...), c.Dots()...)...)
	if value.IsFrame(x) {
		return c.InvokeWith(
			"[", append(value.PositionalArgs(x, order, value.EmptyArg), value.Named("drop", value.Lgl(false)))...)
	}
	return c.Invoke("[", x, order)
}

// toComparableNumbers returns numbers with the same ordering as x.
func toComparableNumbers(c *eval.Call, x value.Vector) []float64 {
	switch x.Type() {
	case value.ComplexType:
		panic(value.Errorf("%s of complex numbers is not provided: use order", c.Name()))
	case value.CharacterType:
		return c.RunInterruptible(x.Len()*eval.FormatStepsPerElement, func() []float64 {
			return value.ToSortableNumbers(x)
		})
	}
	return value.ToSortableNumbers(x)
}

// tieMethods maps the values of ties.method. For "random", the sort order already breaks the ties.
var tieMethods = map[string]describe.TieMethod{
	"average": describe.AverageTies, "min": describe.MinTies, "max": describe.MaxTies,
	"first": describe.FirstTies, "last": describe.LastTies, "random": describe.FirstTies,
}

// computeRanks returns the ranks of the elements of x under tiesMethod. NA and NaN are copied unchanged.
func computeRanks(c *eval.Call, x value.Vector, tiesMethod string) []float64 {
	numbers := toComparableNumbers(c, x)
	keys := []value.SortKey{{Values: value.Of(numbers)}}
	nonMissingPositions := indices.Where(len(numbers), func(i int) bool { return !math.IsNaN(numbers[i]) })
	if tiesMethod == "random" {
		draws := value.Make[float64](len(numbers))
		draws.Put(nonMissingPositions, value.AsVector(c.Invoke("runif", value.Int(len(nonMissingPositions)))))
		keys = append(keys, value.SortKey{Values: draws})
	}
	return c.RunInterruptible(len(numbers)*eval.SortStepsPerElement, func() []float64 {
		ranks, _ := describe.AssignRanks(numbers, value.Order(keys...)[:len(nonMissingPositions)],
			tieMethods[tiesMethod])
		return ranks
	})
}

func rankElements(c *eval.Call) value.Value {
	x, tiesMethod := computeSortKey(c, c.Arg("x")), c.Choice("ties.method")
	ranks, missingPositions := computeRanks(c, x, tiesMethod), indices.Where(x.Len(), x.IsNA)
	result := value.WithNames[value.Vector](value.Of(ranks), value.Names(c.Arg("x")))
	switch naLast := c.Vector("na.last"); {
	case value.Identical(naLast, value.Str("keep")):
		for _, i := range missingPositions {
			ranks[i] = value.NA() // also for NaN
		}
	case naLast.Len() == 1 && naLast.IsNA(0):
		result = value.Select(result, indices.Where(x.Len(), func(i int) bool { return !x.IsNA(i) }))
	default:
		rankOffset := x.Len() - len(missingPositions)
		if !c.Bool("na.last") {
			rankOffset = 0
			for i := range ranks {
				ranks[i] += float64(len(missingPositions))
			}
		}
		for n, i := range missingPositions {
			ranks[i] = float64(rankOffset + n + 1)
		}
	}
	if tiesMethod == "average" {
		return result
	}
	return value.Coerce(result, value.IntegerType)
}

func isUnsorted(c *eval.Call) value.Value {
	numbers := toComparableNumbers(c, computeSortKey(c, c.Arg("x")))
	strictly := c.Bool("strictly")
	dropNA := c.Bool("na.rm")
	if len(numbers) > 1 && slices.ContainsFunc(numbers, math.IsNaN) {
		if !dropNA {
			return value.Scalar(value.NABool)
		}
		numbers = slices.DeleteFunc(slices.Clone(numbers), math.IsNaN)
	}
	for i := 1; i < len(numbers); i++ {
		if numbers[i] < numbers[i-1] || strictly && numbers[i] == numbers[i-1] {
			return value.Lgl(true)
		}
	}
	return value.Lgl(false)
}
