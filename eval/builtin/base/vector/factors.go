package vector

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var factorBuiltins = []eval.Builtin{
	{
		Name: "factor", Params: "x = character(), levels, labels, exclude = NA, ordered = is.ordered(x), nmax = NA",
		Inert: "nmax", Fn: buildFactor,
		Help: "Creates a categorical variable. Its levels are the sorted distinct values, unless given; labels " +
			"renames or merges them.",
		Example: `factor(c(0, 1, 1), levels = 0:1, labels = c("no", "yes"))`,
	},
	{
		Name: "ordered", Params: "x = character(), ...",
		Fn: func(c *eval.Call) value.Value {
			return c.InvokeWith(
				"factor", append(c.Dots(), value.Named("x", c.Arg("x")), value.Named("ordered", value.Lgl(true)))...)
		},
		Help:    "Creates a factor whose levels have an order.",
		Example: `ordered(c("low", "high"), levels = c("low", "high"))`,
	},
	{
		Name: "is.factor", Aliases: []string{"is.ordered"}, Params: "x", Borrows: true,
		Fn: func(c *eval.Call) value.Value {
			return value.Lgl(value.Inherits(c.Arg("x"), strings.TrimPrefix(c.Name(), "is.")))
		},
		Help:    "Tests whether a value is a factor, or an ordered one.",
		Example: `is.factor(gl(2, 1)); is.ordered(gl(2, 1))`,
	},
	{
		Name: "as.factor", Params: "x",
		Fn:      func(c *eval.Call) value.Value { return vectorargs.AsFactor(c, c.Arg("x")) },
		Help:    "Creates a factor of a vector, unless it is one.",
		Example: `as.factor(c("b", "a"))`,
	},
	{
		Name: "as.ordered", Params: "x", Generic: eval.Internal, Fn: asOrdered,
		Help:    "Creates an ordered factor of a vector, unless it is one.",
		Example: `as.ordered(c(2, 1))`,
	},
	{
		Name: "gl", Params: "n, k, length = n * k, labels = seq_len(n), ordered = FALSE", Fn: generateLevels,
		Help:    "Creates a factor that cycles through n levels, k times each.",
		Example: `gl(2, 2, 8, labels = c("y", "n"))`,
	},
	{
		Name: "levels", Params: "x", Generic: eval.Internal, Borrows: true,
		Fn:      func(c *eval.Call) value.Value { return c.Arg("x").Attr("levels") },
		Help:    "Returns a factor's levels.",
		Example: `levels(factor(c("b", "a")))`,
	},
	{
		Name: "nlevels", Params: "x", Fn: func(c *eval.Call) value.Value {
			return value.Int(c.Invoke("levels", c.Arg("x")).Len())
		},
		Help:    "Counts a factor's levels.",
		Example: `nlevels(gl(3, 2))`,
	},
	{
		Name: "levels<-", Params: "x, value", Generic: eval.Internal, Fn: setLevels,
		Help: "Renames a factor's levels. Levels given one name are merged; a named list maps each new level to " +
			"its old levels.",
		Example: `f <- gl(3, 1); levels(f) <- c("a", "b", "a"); f`,
	},
	{
		Name: "droplevels", Params: "x, ..., exclude = if (anyNA(levels(x))) NULL else NA", Unsupported: "...",
		ForwardsDots: true, Generic: eval.S3, Fn: dropLevels,
		Help:    "Drops the levels that do not occur.",
		Example: `droplevels(gl(3, 1)[1:2])`,
	},
	{
		Name: "addNA", Params: "x, ifany = FALSE", Fn: addNA,
		Help:    "Makes NA a level of a factor.",
		Example: `addNA(factor(c("a", NA)))`,
	},
}

// findUsedLevels returns the levels that occur in f, followed by NA if f has a missing code.
func findUsedLevels(f *value.Integer) []string {
	levels := append(slices.Clip(value.Levels(f)), value.NAString)
	isUsed := make([]bool, len(levels))
	for _, code := range f.V {
		isUsed[min(uint(code-1), uint(len(levels)-1))] = true
	}
	return value.AsStrings(value.Of(levels).Take(indices.Where(len(levels), func(i int) bool { return isUsed[i] })))
}

func excludeLabels(labels []string, exclusions value.Value) []string {
	return value.AsStrings(
		selectByMembership(value.Of(labels), value.Match(value.Of(labels), value.Of(value.Labels(exclusions))), false))
}

func buildFactor(c *eval.Call) value.Value {
	x := c.Arg("x")
	f := vectorargs.AsFactor(c, x)
	var levels []string
	if c.Has("levels") {
		suppliedLevels := c.Arg("levels")
		levels = vectorargs.ToLabels(c, suppliedLevels)
		if value.IsNumeric(x) && value.IsNumeric(suppliedLevels) && !value.IsObject(x) &&
			x.Type() != suppliedLevels.Type() {
			// TRUE matches 1, and 100000L matches 1e5, although their labels differ.
			commonType := max(x.Type(), suppliedLevels.Type())
			f = value.AsFactor(value.Coerce(x, commonType))
			f = vectorargs.Relabel(
				f, value.AsStrings(
					value.Of(levels).Take(value.Match(f.Attr("levels"), value.Coerce(suppliedLevels, commonType)))),
				nil)
		}
	} else {
		levels = findUsedLevels(f)
	}
	levels = excludeLabels(levels, c.Arg("exclude"))
	f = vectorargs.WithLevels(value.NewFactor(f.V, value.Levels(f)), levels)
	if c.Has("labels") {
		f = vectorargs.Relabel(f, expandLabels(vectorargs.ToLabels(c, c.Arg("labels")), len(levels)), nil)
	} else if c.Has("levels") {
		checkDistinct(levels)
	}
	return vectorargs.WithOrder(value.With(value.WithNames(value.Of(f.V), value.Names(x)), "levels", f.Attr("levels")),
		vectorargs.ReadOrderedFlag(c, "ordered"))
}

func checkDistinct(levels []string) {
	for i, first := range value.Match(value.Of(levels), value.Of(levels)) {
		if first != i {
			panic(value.Errorf("factor level [%d] is duplicated", i+1))
		}
	}
}

// expandLabels returns count labels. A single label L expands to L1, L2 and so on.
func expandLabels(labels []string, count int) []string {
	switch len(labels) {
	case count:
		return labels
	case 1:
		return convert.GenerateNames(value.FormatNAString(labels[0]), count)
	}
	panic(value.Errorf("invalid 'labels'; length %d should be 1 or %d", len(labels), count))
}

func asOrdered(c *eval.Call) value.Value {
	if value.Inherits(c.Arg("x"), "ordered") {
		return c.Arg("x")
	}
	return c.Invoke("ordered", c.Arg("x"))
}

func generateLevels(c *eval.Call) value.Value {
	n, k, labels := c.Count("n"), c.Count("k"), c.Strings("labels")
	if len(labels) < n {
		panic(value.Errorf("'labels' has %d names for %d levels", len(labels), n))
	}
	checkDistinct(labels)
	codes := repeatEach(value.Sequence(1, n), slices.Repeat([]int{k}, n)).Recycle(c.Count("length"))
	return vectorargs.WithOrder(value.NewFactor(value.AsInt32s(codes), labels), c.Bool("ordered"))
}

func setLevels(c *eval.Call) value.Value {
	x, replacement := c.Arg("x"), c.Arg("value")
	if !value.IsFactor(x) {
		return value.With(x, "levels", replacement)
	}
	f, oldLevels := x.(*value.Integer), value.Levels(x)
	labels, levels := value.Labels(replacement), value.Labels(replacement)
	if replacement.Type() == value.ListType {
		labels, levels = slices.Repeat([]string{value.NAString}, len(oldLevels)), value.NamesOrBlank(replacement)
		for _, group := range value.Fields(replacement) {
			value.Of(labels).Put(value.Match(group.Value, value.Of(oldLevels)), value.Str(group.Name))
		}
	}
	if len(labels) < len(oldLevels) {
		panic(value.Errorf("number of levels differs"))
	}
	return vectorargs.Relabel(f, labels,
		excludeLabels(value.AsStrings(value.Unique(value.Of(levels))), value.Str(value.NAString)))
}

func dropLevels(c *eval.Call) value.Value {
	f := vectorargs.ReadFactor(c, "x")
	return vectorargs.WithLevels(f, excludeLabels(findUsedLevels(f), c.Arg("exclude")))
}

func addNA(c *eval.Call) value.Value {
	f := vectorargs.AsFactor(c, c.Arg("x"))
	if c.Bool("ifany") && !hasNA(f) {
		return f
	}
	return vectorargs.WithLevels(f,
		value.AsStrings(value.Unique(value.Concat(f.Attr("levels"), value.Str(value.NAString)))))
}
