package vector

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/special"
)

var sequenceBuiltins = []eval.Builtin{
	{
		Name: "seq", Aliases: []string{"seq.int"},
		Params: "from = 1, to = 1, by, length.out = NULL, along.with = NULL, ...", Unsupported: "...",
		Generic: eval.Internal, Fn: generateSequence,
		Help:    "Makes evenly spaced numbers, from any three of the start, end, step and length.",
		Example: `seq(0, 1, by = 0.25); seq(10, 1, length.out = 4)`,
	},
	{
		Name: "seq_len", Params: "length.out",
		Fn:      func(c *eval.Call) value.Value { return value.Sequence(1, c.Count("length.out")) },
		Help:    "Returns 1 to n, or an empty vector if n is 0.",
		Example: `seq_len(3)`,
	},
	{
		Name: "seq_along", Params: "along.with", Borrows: true,
		Fn:      func(c *eval.Call) value.Value { return value.Sequence(1, dispatchLength(c, c.Arg("along.with"))) },
		Help:    "Returns the positions of a vector's elements.",
		Example: `seq_along(c("a", "b"))`,
	},
	{
		Name: "sequence", Params: "nvec, from = 1L, by = 1L, ...", Unsupported: "...", Fn: concatSequences,
		Help:    "Concatenates several sequences, one for each length in nvec.",
		Example: `sequence(c(3, 2))`,
	},
	{
		Name: "rep", Params: "x, ..., times = 1, length.out = NA, each = 1", Unsupported: "...", ForwardsDots: true,
		Generic: eval.Internal, Fn: repeatVector,
		Help:    "Repeats a vector, or each of its elements.",
		Example: `rep(c("a", "b"), times = 2, each = 2); rep(1:2, c(3, 1))`,
	},
	{
		Name: "rep.int", Params: "x, times",
		Fn: func(c *eval.Call) value.Value {
			return value.WithNames(c.Invoke("rep", c.Arg("x"), c.Arg("times")), nil)
		},
		Help:    "Repeats a vector, without its names.",
		Example: `rep.int(1:2, 2)`,
	},
	{
		Name: "rep_len", Params: "x, length.out", Fn: repeatToLength,
		Help:    "Recycles or truncates a vector to a length.",
		Example: `rep_len(1:3, 7)`,
	},
}

// stepTolerance absorbs rounding error in the step count, so that seq(0, 0.3, by = 0.1) includes 0.3.
const stepTolerance = 1e-10

func generateSequence(c *eval.Call) value.Value {
	switch {
	case c.Has("along.with"):
		return generateByLength(c, dispatchLength(c, c.Arg("along.with")), true)
	case c.HasNonNull("length.out"):
		n := math.Ceil(c.Float("length.out"))
		if !(n >= 0) {
			panic(value.Errorf("'length.out' must be a non-negative number"))
		}
		return generateByLength(c, value.CheckLength(n), isInteger(c, "length.out"))
	case c.Has("from") && !c.Has("to") && !c.Has("by"):
		from := c.Arg("from")
		if from.Len() != 1 || value.Mode(from) != "numeric" {
			return value.Sequence(1, dispatchLength(c, from))
		}
		return value.Colon(1, readFiniteNumber(c, "from"))
	case !c.Has("by"):
		return value.Colon(readFiniteNumber(c, "from"), readFiniteNumber(c, "to"))
	}
	return generateByStep(c)
}

func isInteger(c *eval.Call, name string) bool { return c.Arg(name).Type() <= value.IntegerType }

func readFiniteNumber(c *eval.Call, name string) float64 {
	v := c.Arg(name)
	if v.Len() != 1 || !value.IsAtomic(v) {
		panic(value.Errorf("'%s' must be of length 1", name))
	}
	x := value.AsDoubles(v)[0]
	if !special.IsFinite(x) {
		panic(value.Errorf("'%s' must be a finite number", name))
	}
	return x
}

func generateByStep(c *eval.Call) value.Value {
	from, to, by := readFiniteNumber(c, "from"), readFiniteNumber(c, "to"), c.Float("by")
	stepCount := (to - from) / by
	switch {
	case from == to:
		return value.WithoutAttributes(c.Arg("from"))
	case !special.IsFinite(stepCount):
		panic(value.Errorf("invalid '(to - from)/by' in seq(.)"))
	case stepCount < 0:
		panic(value.Errorf("wrong sign in 'by' argument"))
	}
	numbers := generateArithmeticSequence(from, by, value.CheckLength(math.Floor(stepCount+stepTolerance)+1))
	last := &numbers[len(numbers)-1]
	if (*last-to)*by > 0 {
		*last = to
	}
	return toSequenceVector(isInteger(c, "from") && isInteger(c, "to") && isInteger(c, "by"), numbers)
}

func generateByLength(c *eval.Call, n int, isIntegerLength bool) value.Value {
	hasFrom, hasTo := c.Has("from"), c.Has("to")
	if n == 0 || !hasFrom && !hasTo && !c.Has("by") {
		return value.Sequence(1, n)
	}
	from, to, by := readFiniteNumber(c, "from"), readFiniteNumber(c, "to"), 1.0
	isIntegerResult := isIntegerLength
	switch {
	case c.Has("by") && hasFrom && hasTo:
		panic(value.Errorf("too many arguments: give at most three of 'from', 'to', 'by' and 'length.out'"))
	case c.Has("by"):
		by, isIntegerResult = readFiniteNumber(c, "by"), isInteger(c, "by")
	case hasFrom && hasTo && n > 1:
		by = (to/2 - from/2) / float64(n-1) * 2 // halved because to - from may overflow
	}
	isIntegerResult = isIntegerResult && by == math.Trunc(by) && (!hasTo || isInteger(c, "to")) &&
		(hasTo && !hasFrom || isInteger(c, "from"))
	if hasTo && !hasFrom {
		numbers := generateArithmeticSequence(to, -by, n)
		slices.Reverse(numbers)
		return toSequenceVector(isIntegerResult, numbers)
	}
	numbers := generateArithmeticSequence(from, by, n)
	if hasTo && n > 1 {
		numbers[n-1] = to
	}
	return toSequenceVector(isIntegerResult, numbers)
}

func generateArithmeticSequence(from, by float64, n int) []float64 {
	numbers := value.Make[float64](n).V
	for i := 1; i < n; i++ {
		numbers[i] = from + float64(float64(i)*by) // the conversion prevents a fused multiply-add
		value.Checkpoint(i)
	}
	numbers[0] = from
	return numbers
}

func toSequenceVector(isIntegerResult bool, numbers []float64) value.Value {
	if isIntegerResult && max(math.Abs(numbers[0]), math.Abs(numbers[len(numbers)-1])) <= math.MaxInt32 {
		return value.Coerce(value.Of(numbers), value.IntegerType)
	}
	return value.Of(numbers)
}

func concatSequences(c *eval.Call) value.Value {
	lengths, from, by := c.Ints("nvec"), c.Ints("from"), c.Ints("by")
	if len(from) == 0 || len(by) == 0 {
		panic(value.Errorf("'from' and 'by' must not be empty"))
	}
	numbers := value.Make[int32](sumCounts(lengths, "nvec")).V[:0]
	for i, n := range lengths {
		last := from[i%len(from)] + max(n-1, 0)*by[i%len(by)]
		if max(last, -last) > math.MaxInt32 {
			panic(value.Errorf("'from' and 'by' take sequence %d past the largest integer", i+1))
		}
		for j := range n {
			numbers = append(numbers, int32(from[i%len(from)]+j*by[i%len(by)]))
		}
	}
	return value.Of(numbers)
}

func sumCounts(counts []int, name string) int {
	total := 0.0
	for _, n := range counts {
		if n < 0 {
			panic(value.Errorf("invalid '%s' argument", name))
		}
		total += float64(n)
	}
	return value.CheckLength(total)
}

func repeatVector(c *eval.Call) value.Value {
	x := c.Vector("x")
	each, length := 1, -1
	if c.HasNonNull("each") && !math.IsNaN(c.Float("each")) {
		each = c.Count("each")
	}
	if c.HasNonNull("length.out") && !math.IsNaN(c.Float("length.out")) {
		length = c.Count("length.out")
	}
	repeat := func(v value.Vector) value.Vector {
		if each != 1 {
			v = repeatEach(v, slices.Repeat([]int{each}, v.Len()))
		}
		switch times := c.Floats("times"); {
		case length >= 0:
			return v.Recycle(length)
		case len(times) == 1 && times[0] >= 0:
			return v.Recycle(value.CheckLength(math.Trunc(times[0]) * float64(v.Len())))
		case len(times) == v.Len():
			return repeatEach(v, value.AsInts(c.Arg("times")))
		}
		panic(value.Errorf("invalid 'times' argument"))
	}
	result := repeat(x)
	names := value.Names(x)
	if names != nil {
		result = value.With(result, "names", repeat(value.Of(names)))
	}
	if value.IsFactor(x) {
		return withClassAttributes(result, x)
	}
	return result
}

func repeatEach(x value.Vector, counts []int) value.Vector {
	total := sumCounts(counts, "times")
	switch x := x.(type) {
	case *value.Integer:
		return repeatElements(x.V, counts, total)
	case *value.Double:
		return repeatElements(x.V, counts, total)
	case *value.Character:
		return repeatElements(x.V, counts, total)
	case *value.Logical:
		return repeatElements(x.V, counts, total)
	}
	return x.Take(value.AsInts(repeatElements(value.Sequence(0, x.Len()).V, counts, total)))
}

func repeatElements[T comparable](elements []T, counts []int, total int) value.Vector {
	result := value.Make[T](total)
	remaining := result.V
	for i, element := range elements {
		run := remaining[:counts[i]]
		for j := range run {
			run[j] = element
			value.Checkpoint(j)
		}
		value.Checkpoint(i)
		remaining = remaining[len(run):]
	}
	return result
}

func repeatToLength(c *eval.Call) value.Value {
	x, n := c.Vector("x"), c.Count("length.out")
	if x == value.Null && n > 0 {
		panic(value.Errorf("cannot replicate NULL to a non-zero length"))
	}
	return withClassAttributes(x.Recycle(n), x)
}
