package vector

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

var factorMethodBuiltins = []eval.Builtin{
	{
		Name: "Ops.factor", Params: "e1, e2", Fn: compareFactors,
		Help:    "Compares factors by label. Only ordered factors have < and >, and none has arithmetic.",
		Example: `factor(c("a", "b")) == "a"`,
	},
	{
		Name: "Math.factor", Params: "x, ...",
		Help:    "Raises an error, because mathematical functions are undefined for factors.",
		Example: `try(sqrt(factor(c(4, 9))))`,
		Fn: func(c *eval.Call) value.Value {
			panic(value.Errorf("‘%s’ not meaningful for factors", c.GenericName()))
		},
	},
	{
		Name: "Summary.ordered", Params: "..., na.rm = FALSE", Fn: summarizeOrdered,
		Help:    "Returns the min, max or range of an ordered factor.",
		Example: `max(ordered(c("low", "high"), c("low", "high")))`,
	},
	{
		Name: "c.factor", Params: "..., recursive = TRUE, use.names = TRUE", Fn: combineFactors,
		Help:    "Concatenates factors, with all their levels.",
		Example: `c(factor("a"), factor("b"))`,
	},
	{
		Name: "[.factor", Params: "x, ..., drop = FALSE", Fn: subsetFactor,
		Help:    "Selects from a factor; with drop, it keeps only the levels that occur.",
		Example: `gl(3, 1)[1:2, drop = TRUE]`,
	},
	{
		Name: "[<-.factor", Aliases: []string{"[[<-.factor"}, Params: "x, ..., value", Fn: assignLevels,
		Help:    "Replaces elements of a factor by label.",
		Example: `f <- factor(c("a", "b")); f[1] <- "b"; f`,
	},
}

func compareFactors(c *eval.Call) value.Value {
	op, isOperator := value.LookupOp(c.GenericName())
	x, y := c.Arg("e1"), value.Value(value.Null)
	if c.Has("e2") {
		y = c.Arg("e2")
	}
	isOrdered := value.Inherits(x, "ordered") || value.Inherits(y, "ordered")
	isEqualityTest := op == value.Equal || op == value.NotEqual
	switch {
	case isOperator && (isEqualityTest || isOrdered && op >= value.Less && op <= value.GreaterOrEqual):
		return compareLevels(c, op, x, y)
	case isOrdered:
		c.Warnf("'%s' is not meaningful for ordered factors", c.GenericName())
	default:
		c.Warnf("‘%s’ not meaningful for factors", c.GenericName())
	}
	return value.Scalar(value.NABool).Recycle(max(x.Len(), y.Len()))
}

// compareLevels applies op to the level codes of x and y, which is faster than comparing their labels.
func compareLevels(c *eval.Call, op value.Op, x, y value.Value) value.Value {
	isEqualityTest, levels := op == value.Equal || op == value.NotEqual, x.Attr("levels")
	switch {
	case !value.IsFactor(x):
		levels = y.Attr("levels")
	case !value.IsFactor(y) || value.Identical(levels, y.Attr("levels")):
	case !isEqualityTest || levels.Len() != y.Attr("levels").Len() ||
		slices.Contains(value.Match(levels, y.Attr("levels")), -1):
		panic(value.Errorf("level sets of factors are different"))
	}
	toCodes := func(v value.Value) value.Value {
		if value.IsFactor(v) {
			return value.WithoutAttributes(vectorargs.WithLevels(v.(*value.Integer), value.AsStrings(levels)))
		}
		labels := vectorargs.ToLabels(c, v)
		positions := vectorargs.MatchPositions(value.Of(labels), levels)
		for i, label := range labels {
			if label == value.NAString {
				positions.V[i] = value.NAInt
			} else if isEqualityTest && positions.V[i] == value.NAInt {
				positions.V[i] = 0
			}
		}
		return value.WithShapeOf(positions, v)
	}
	return value.ApplyBinary(op, toCodes(x), toCodes(y), c)
}

func hasCommonOrder(factors []value.Value) bool {
	return !slices.ContainsFunc(factors, func(f value.Value) bool {
		return !value.Inherits(f, "ordered") || !value.Identical(f.Attr("levels"), factors[0].Attr("levels"))
	})
}

func summarizeOrdered(c *eval.Call) value.Value {
	generic, factors := c.GenericName(), c.DotValues()
	if generic != "min" && generic != "max" && generic != "range" {
		panic(value.Errorf("'%s' not defined for ordered factors", generic))
	}
	if !hasCommonOrder(factors) {
		panic(value.Errorf("'%s' is only meaningful for ordered factors if all arguments have the same level sets",
			generic))
	}
	codes := c.InvokeWith(generic, value.Arg{Value: value.Concat(factors...)}, value.Named("na.rm", c.Arg("na.rm")))
	return vectorargs.WithOrder(value.NewFactor(value.AsInt32s(codes), value.Levels(factors[0])), true)
}

func combineFactors(c *eval.Call) value.Value {
	combined := combineArguments(c)
	factors := slices.DeleteFunc(c.DotValues(), func(v value.Value) bool { return v == value.Null })
	if len(factors) == 0 || slices.ContainsFunc(factors, func(v value.Value) bool { return !value.IsFactor(v) }) {
		return combined
	}
	return value.WithNames(vectorargs.WithOrder(value.ConcatFactors(factors), hasCommonOrder(factors)),
		value.Names(combined))
}

func subsetFactor(c *eval.Call) value.Value {
	subset := value.Subset(vectorargs.ReadFactor(c, "x"), c.Subscripts(), true)
	if c.Bool("drop") {
		return c.Invoke("droplevels", subset)
	}
	return subset
}

func assignLevels(c *eval.Call) value.Value {
	f, labels := vectorargs.ReadFactor(c, "x"), vectorargs.ToLabels(c, c.Arg("value"))
	codes := vectorargs.MatchPositions(value.Of(labels), f.Attr("levels"))
	for i, code := range codes.V {
		if code == value.NAInt && labels[i] != value.NAString {
			c.Warnf("invalid factor level, NA generated")
			break
		}
	}
	if c.Name() == "[[<-.factor" {
		return value.AssignElement(f, c.Subscripts(), codes)
	}
	return value.AssignSubset(f, c.Subscripts(), codes, c)
}
