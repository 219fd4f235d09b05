package vector

import (
	"fmt"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/convert"
	"chordal/eval/value"
)

var subvectorBuiltins = []eval.Builtin{
	{
		Name: "rev", Params: "x", Generic: eval.Internal, Fn: reverseVector,
		Help:    "Reverses a vector or list.",
		Example: `rev(c(a = 1, b = 2))`,
	},
	{
		Name: "head", Package: "utils", Params: "x, n = 6L, ..., keepnums = FALSE", Unsupported: "...",
		Inert: "keepnums", ForwardsDots: true, Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value { return selectHeadOrTail(c, false) },
		Help: "Returns the first n elements or rows, or all but the last -n. For an array, n may have one number " +
			"for each dimension.",
		Example: `head(letters, 3); head(1:5, -2)`,
	},
	{
		Name: "tail", Package: "utils", Params: "x, n = 6L, keepnums = TRUE, addrownums, ...", Unsupported: "...",
		Generic: eval.S3, Fn: func(c *eval.Call) value.Value { return selectHeadOrTail(c, true) },
		Help:    "Returns the last n elements or rows, or all but the first -n.",
		Example: `tail(letters, 3)`,
	},
	{
		Name: "append", Params: "x, values, after = length(x)", EvaluationOrder: "x after", Fn: insertValues,
		Help:    "Inserts values into a vector, by default at its end.",
		Example: `append(1:4, 99, after = 2)`,
	},
	{
		Name: "replace", Params: "x, list, values", EvaluationOrder: "values",
		Fn: func(c *eval.Call) value.Value {
			return c.InvokeWith("[<-", value.Arg{Value: c.Arg("x")}, value.Arg{Value: c.Arg("list")},
				value.Named("value", c.Arg("values")))
		},
		Help:    "Returns a copy of x with some elements replaced.",
		Example: `replace(1:4, 2, 0L)`,
	},
	{
		Name: "length<-", Params: "x, value", Generic: eval.Internal, Fn: resizeVector,
		Help:    "Truncates a vector, or pads it with NA.",
		Example: `x <- 1:3; length(x) <- 5; x`,
	},
	{
		Name: "labels", Params: "object, ...", Generic: eval.S3, Fn: getLabels,
		Help:    "Returns the labels of a model's terms, or of the elements of a vector or array.",
		Example: `labels(terms(y ~ a * b))`,
	},
}

// dispatchLength returns length(x), with S3 dispatch.
func dispatchLength(c *eval.Call, x value.Value) int {
	if value.IsObject(x) {
		return value.AsInts(c.Invoke("length", x))[0]
	}
	return x.Len()
}

// withClassAttributes returns elements, a subset of x, with the attributes that define the class of x, such
// as the levels of a factor.
func withClassAttributes(elements value.Vector, x value.Value) value.Vector {
	if !value.IsObject(x) || value.Dim(x) != nil || value.IsFrame(x) {
		return elements
	}
	for name, attr := range value.Attrs(x) {
		if name != "names" && name != "tsp" {
			elements = value.With(elements, name, attr)
		}
	}
	return elements
}

func reverseVector(c *eval.Call) value.Value {
	x := c.Arg("x")
	switch hasNoAttributes := value.IsPlain(x); {
	case hasNoAttributes && x.Type() == value.DoubleType:
		return reverseElements(value.AsDoubles(x))
	case hasNoAttributes && x.Type() == value.IntegerType:
		return reverseElements(value.AsInt32s(x))
	}
	positions := value.Range(dispatchLength(c, x))
	slices.Reverse(positions)
	return vectorargs.SelectElements(c, x, positions)
}

func reverseElements[T comparable](elements []T) value.Value {
	elements = slices.Clone(elements)
	slices.Reverse(elements)
	return value.Of(elements)
}

// findEndPositions returns the positions among extent that head or tail selects for n. If n is NA, it returns
// all.
func findEndPositions(extent int, n float64, isTail bool) []int {
	count := float64(extent)
	if n < 0 {
		count = max(0, count+n)
	} else if n < count {
		count = n
	}
	if isTail {
		count = math.Ceil(count)
	}
	positions := value.Range(int(count))
	if isTail {
		for i := range positions {
			positions[i] += extent - len(positions)
		}
	}
	return positions
}

func selectHeadOrTail(c *eval.Call, isTail bool) value.Value {
	x, counts := c.Arg("x"), c.Floats("n")
	if value.IsFunction(x) {
		lines := value.Of(value.DeparseLines(x))
		x = value.WithDimNames(value.WithDim(lines, lines.Len(), 1), nil,
			value.AsStrings(value.Sequence(1, lines.Len())), []string{""})
		x = c.Invoke("noquote", x)
	}
	dim := value.AsInts(c.Invoke("dim", x))
	if len(counts) == 0 || len(counts) > max(1, len(dim)) || !slices.ContainsFunc(counts, func(n float64) bool {
		return !math.IsNaN(n)
	}) {
		panic(c.NewArgumentError("n", "a number, or one for each dimension"))
	}
	if len(dim) == 0 {
		return vectorargs.SelectElements(c, x, findEndPositions(dispatchLength(c, x), counts[0], isTail))
	}
	if isTail && len(dim) > 1 && !value.IsFrame(x) && readKeepNums(c) {
		x = withIndexLabels(x, counts)
	}
	args := value.PositionalArgs(x)
	for d := range dim {
		subscript := value.Value(value.EmptyArg)
		if d < len(counts) {
			subscript = value.ToOneBased(findEndPositions(dim[d], counts[d], isTail))
		}
		args = append(args, value.Arg{Value: subscript})
	}
	return c.InvokeWith("[", append(args, value.Named("drop", value.Lgl(false)))...)
}

// readKeepNums returns the argument keepnums of tail, or its deprecated form addrownums.
func readKeepNums(c *eval.Call) bool {
	if c.Has("addrownums") {
		c.Warnf("tail(., addrownums = V) is deprecated.\nUse tail(., keepnums = V) instead.\n")
		if !c.Has("keepnums") {
			return c.Bool("addrownums")
		}
	}
	return c.Bool("keepnums")
}

// withIndexLabels returns x with index labels on each unlabelled dimension that tail subsets by counts.
func withIndexLabels(x value.Value, counts []float64) value.Value {
	dim := value.Dim(x)
	labels := make([][]string, len(dim))
	for d, extent := range dim {
		labels[d] = value.DimLabels(x, d)
		if labels[d] != nil || d >= len(counts) || math.IsNaN(counts[d]) {
			continue
		}
		pattern := [...]string{"[%d,]", "[,%d]", "%d"}[min(d, 2)]
		labels[d] = make([]string, extent)
		for _, i := range findEndPositions(extent, counts[d], true) {
			labels[d][i] = fmt.Sprintf(pattern, i+1)
			if d == 0 {
				labels[d][i] = fmt.Sprintf("%*s", len(fmt.Sprintf(pattern, extent)), labels[d][i])
			}
		}
	}
	return value.WithDimNames(x, value.DimTitles(x), labels...)
}

func insertValues(c *eval.Call) value.Value {
	x, values := c.Arg("x"), c.Arg("values")
	switch {
	case !c.Has("after") || c.Count("after") >= dispatchLength(c, x):
		return c.Invoke("c", x, values)
	case c.Count("after") == 0:
		return c.Invoke("c", values, x)
	}
	positions, after := value.Range(dispatchLength(c, x)), c.Count("after")
	return c.Invoke("c", vectorargs.SelectElements(c, x, positions[:after]), values,
		vectorargs.SelectElements(c, x, positions[after:]))
}

func resizeVector(c *eval.Call) value.Value {
	x, n := c.Vector("x"), c.Count("value")
	if x == value.Null && n > 0 {
		x = value.ListOf()
	}
	result := x.Take(value.Range(n))
	names := value.Names(x)
	if names != nil {
		result = value.WithNames(result, slices.Concat(names, make([]string, n))[:n])
	}
	if value.IsFactor(x) || value.IsTemporal(x) {
		return withClassAttributes(result, x)
	}
	return result
}

func getLabels(c *eval.Call) value.Value {
	object := c.Arg("object")
	defaultToIndexes := func(names []string, n int) value.Value {
		if names == nil {
			names = convert.GenerateNames("", n)
		}
		return value.Of(names)
	}
	if value.IsFrame(object) {
		return c.Invoke("dimnames", object)
	}
	dim := value.Dim(object)
	if dim == nil {
		return defaultToIndexes(value.Names(object), object.Len())
	}
	return value.WithNames(value.Of(value.Map(value.Range(len(dim)), func(k int) value.Value {
		return defaultToIndexes(value.DimLabels(object, k), dim[k])
	})), value.DimTitles(object))
}
