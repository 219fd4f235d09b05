package vector

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/graphs/base/memory"
)

var groupBuiltins = []eval.Builtin{
	{
		Name: "interaction", Params: `..., drop = FALSE, sep = ".", lex.order = FALSE`, Fn: buildInteraction,
		Help:    "Makes one factor whose levels are the combinations of several.",
		Example: `interaction(c("a", "b"), c("x", "y"))`,
	},
	{
		Name: "split", Params: `x, f, drop = FALSE, sep = ".", lex.order = FALSE, ...`, Unsupported: "...",
		Generic: eval.Internal, Fn: splitIntoGroups,
		Help:    "Divides a vector or data frame into the groups of a factor, or of a list of factors.",
		Example: `split(1:6, c("a", "b"))`,
	},
	{
		Name: "split<-", Params: `x, f, drop = FALSE, ..., value, sep = ".", lex.order = FALSE`, Unsupported: "...",
		ForwardsDots: true, ExportsDefault: true, Generic: eval.Internal,
		Fn: func(c *eval.Call) value.Value {
			return replaceGroups(c, c.Arg("x"), crossWithOptions(c, c.Arg("f")), c.Vector("value"))
		},
		Help:    "Replaces each group of a vector's elements or a data frame's rows.",
		Example: `x <- 1:4; split(x, c(1, 2)) <- list(0L, 9L); x`,
	},
	{
		Name: "unsplit", Params: "value, f, drop = FALSE", EvaluationOrder: "f", Fn: mergeGroups,
		Help:    "Undoes split.",
		Example: `f <- c("a", "b", "a"); unsplit(split(1:3, f), f)`,
	},
	{
		Name: "tabulate", Params: "bin, nbins = max(1L, bin, na.rm = TRUE)", Fn: tabulateBins,
		Help:    "Counts how often each of the integers 1 to nbins occurs.",
		Example: `tabulate(c(1, 3, 3), nbins = 4)`,
	},
}

// crossFactors returns the factor of the level combinations of variables. The first variable varies fastest,
// or the last if isLexicographic is set.
func crossFactors(c *eval.Call, variables []value.Value, drop bool, sep string, isLexicographic bool) *value.Integer {
	if len(variables) == 1 && variables[0].Type() == value.ListType {
		variables = value.AsList(variables[0])
	}
	if len(variables) == 0 {
		panic(value.Errorf("No factors specified"))
	}
	factors := value.Map(variables, func(v value.Value) *value.Integer {
		return validateCodes(vectorargs.AsFactor(c, v))
	})
	combinationCount := 1.0
	for _, f := range factors {
		combinationCount *= float64(len(value.Levels(f)))
	}
	if !drop {
		const bytesPerLevel = 100
		value.CheckLength(combinationCount)
		value.Check(memory.Check(bytesPerLevel * combinationCount))
	}
	result := factors[0]
	if drop {
		result = vectorargs.WithLevels(result, excludeLabels(findUsedLevels(result), value.Str(value.NAString)))
	}
	for _, f := range factors[1:] {
		c.CheckInterrupt()
		result = crossFactorPair(c, result, f, drop, sep, isLexicographic)
	}
	levels := value.Levels(result) // "a.b" with "c" and "a" with "b.c" are one level
	return c.RunInterruptible(len(levels)*eval.SortStepsPerElement, func() *value.Integer {
		return vectorargs.Relabel(value.NewFactor(result.V, levels), levels, nil)
	})
}

// validateCodes returns f, and raises an error if a code has no level, as after attr removes levels.
func validateCodes(f *value.Integer) *value.Integer {
	count := len(value.Levels(f))
	for _, code := range f.V {
		if (code < 1 || int(code) > count) && code != value.NAInt {
			panic(value.Errorf("malformed factor: it has the code %d but %d levels", code, count))
		}
	}
	return f
}

// crossFactorPair returns the interaction of first and second. With drop, it builds labels only for the pairs
// that occur.
func crossFactorPair(
	c *eval.Call, first, second *value.Integer, drop bool, sep string, isLexicographic bool,
) *value.Integer {
	minor, major := first, second
	if isLexicographic {
		minor, major = second, first
	}
	minorLevels, majorLevels, n := value.Levels(minor), value.Levels(major), max(minor.Len(), major.Len())
	if min(minor.Len(), major.Len()) == 0 {
		n = 0
	} else if n%minor.Len() != 0 || n%major.Len() != 0 {
		c.Warnf("longer object length is not a multiple of shorter object length")
	}
	cells := value.Of(value.Zip(minor.V, major.V, n, func(a, b int32) float64 {
		if a == value.NAInt || b == value.NAInt {
			return value.NA()
		}
		return float64(int(a) + len(minorLevels)*int(b-1))
	}))
	var codes []int32
	var retainedCells []float64
	if drop {
		c.DoInterruptible(n*eval.SortStepsPerElement, func() {
			retainedCells = slices.DeleteFunc(value.AsDoubles(value.Unique(cells)), math.IsNaN)
			slices.Sort(retainedCells)
			codes = vectorargs.MatchPositions(cells, value.Of(retainedCells)).V
		})
	} else {
		retainedCells = value.AsDoubles(
			value.Sequence(1, value.CheckLength(float64(len(minorLevels))*float64(len(majorLevels)))))
		codes = value.AsInt32s(cells)
	}
	return value.NewFactor(codes, value.Map(retainedCells, func(cell float64) string {
		a, b := minorLevels[int(cell-1)%len(minorLevels)], majorLevels[int(cell-1)/len(minorLevels)]
		if isLexicographic {
			a, b = b, a
		}
		return value.FormatNAString(a) + sep + value.FormatNAString(b)
	}))
}

func crossWithOptions(c *eval.Call, variables ...value.Value) *value.Integer {
	return crossFactors(c, variables, c.Bool("drop"), c.String("sep"), c.Bool("lex.order"))
}

func buildInteraction(c *eval.Call) value.Value { return crossWithOptions(c, c.DotValues()...) }

// groupPositionsByLevel returns the positions of each level in f, recycled to length n.
func groupPositionsByLevel(c *eval.Call, f *value.Integer, n int) [][]int {
	if f.Len() == 0 && n > 0 {
		panic(value.Errorf("group length is 0 but data length > 0"))
	}
	if n > 0 && n%f.Len() != 0 {
		c.Warnf("data length is not a multiple of split variable")
	}
	return indices.ByGroup(value.AsInt32s(f.Recycle(n)), 1, len(value.Levels(f)))
}

func countCodes(codes []int32, binCount int) []int32 {
	counts := value.Make[int32](binCount).V
	for _, code := range codes {
		if code >= 1 && int(code) <= binCount {
			counts[code-1]++
		}
	}
	return counts
}

func splitIntoGroups(c *eval.Call) value.Value {
	x, f := c.Vector("x"), crossWithOptions(c, c.Arg("f"))
	if x == value.Null {
		panic(value.Errorf("first argument must be a vector"))
	}
	parts := value.Map(groupPositionsByLevel(c, f, dispatchLength(c, x)), func(positions []int) value.Value {
		c.CheckInterrupt()
		return vectorargs.SelectElements(c, x, positions)
	})
	return value.With(value.Of(parts), "names", f.Attr("levels"))
}

func replaceGroups(c *eval.Call, x value.Value, f *value.Integer, parts value.Vector) value.Value {
	n := x.Len()
	if value.IsFrame(x) {
		n = value.FrameRowCount(x)
	}
	if len(value.Levels(f)) == 0 {
		return x
	}
	if parts.Len() == 0 {
		panic(value.Errorf("replacement has length zero"))
	}
	if value.IsObject(x) {
		for level, positions := range groupPositionsByLevel(c, f, n) {
			c.CheckInterrupt()
			args := value.PositionalArgs(x, value.ToOneBased(positions))
			if value.IsFrame(x) {
				args = append(args, value.Arg{Value: value.EmptyArg})
			}
			x = c.InvokeWith("[<-", append(args, value.Named("value", parts.At(level%parts.Len())))...)
		}
		return x
	}
	// A single assignment for all groups copies x only once.
	groups := groupPositionsByLevel(c, f, n)
	replacements := make([]value.Value, len(groups))
	for level, positions := range groups {
		part := value.AsVector(parts.At(level % parts.Len()))
		if part.Len() == 0 && len(positions) > 0 {
			panic(value.Errorf("replacement has length zero"))
		}
		if len(positions)%max(part.Len(), 1) != 0 {
			c.Warnf("number of items to replace is not a multiple of replacement length")
		}
		replacements[level] = part.Recycle(len(positions))
	}
	return value.AssignSubset(x, []value.Value{value.ToOneBased(slices.Concat(groups...))},
		value.Concat(replacements...), c)
}

func mergeGroups(c *eval.Call) value.Value {
	f := crossFactors(c, []value.Value{c.Arg("f")}, c.Bool("drop"), ".", false)
	parts, isList := c.Arg("value").(*value.List)
	if !isList { // one value for each group, as tapply returns
		parts = value.Of(value.AsList(c.Invoke("as.list", c.Vector("value"))))
	}
	if parts.Len() == 0 {
		panic(c.NewArgumentError("value", "a list of groups"))
	}
	naIndexes := value.Scalar(value.NAInt).Recycle(f.Len())
	if !value.IsFrame(parts.V[0]) {
		return replaceGroups(c, value.WithNames(c.Invoke("[", parts.V[0], naIndexes), nil), f, parts)
	}
	naFrame := c.InvokeWith(
		"[", append(value.PositionalArgs(parts.V[0], naIndexes, value.EmptyArg),
			value.Named("drop", value.Lgl(false)))...)
	rowNames := value.Of(value.Map(parts.V, func(part value.Value) value.Value { return part.Attr("row.names") }))
	return value.With(replaceGroups(c, naFrame, f, parts), "row.names", replaceGroups(c, naIndexes, f, rowNames))
}

func tabulateBins(c *eval.Call) value.Value {
	bins := c.Arg("bin")
	if value.Mode(bins) != "numeric" {
		panic(value.Errorf("'bin' must be numeric or a factor"))
	}
	codes := value.AsInt32s(bins)
	if c.Has("nbins") {
		return value.Of(countCodes(codes, c.Count("nbins")))
	}
	return value.Of(countCodes(codes, int(slices.Max(append(slices.Clip(codes), 1)))))
}
