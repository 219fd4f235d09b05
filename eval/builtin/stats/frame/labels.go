package frame

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

var labelBuiltins = []eval.Builtin{
	{
		Name: "relevel", Params: "x, ref, ...", Unsupported: "...", Generic: eval.Internal, Fn: relevelFactor,
		Help:    "Moves one level to the front, where models use it as the reference level.",
		Example: `relevel(factor(c("a", "b")), ref = "b")`,
	},
	{
		Name: "reorder", Params: "x, X, FUN = mean, ..., order = is.ordered(x), decreasing = FALSE", Generic: eval.S3,
		Fn:      reorderLevels,
		Help:    "Sorts a factor's levels by a summary of another variable.",
		Example: `reorder(c("a", "b", "a"), c(5, 1, 7))`,
	},
	{
		Name: "setNames", Params: "object = nm, nm", EvaluationOrder: "nm",
		Fn:   func(c *eval.Call) value.Value { return c.Invoke("names<-", c.Arg("object"), c.Arg("nm")) },
		Help: "Returns object with the names nm.", Example: `setNames(1:2, c("a", "b"))`,
	},
}

func relevelFactor(c *eval.Call) value.Value {
	x := c.Arg("x")
	if !value.IsFactor(x) || value.Inherits(x, "ordered") {
		panic(value.Errorf("'relevel' only for (unordered) factors"))
	}
	f := vectorargs.ReadFactor(c, "x")
	levels := value.Levels(f)
	var index int
	if value.IsNumeric(c.Arg("ref")) {
		index = c.Int("ref") - 1
		if index < 0 || index >= len(levels) {
			panic(value.Errorf("ref = %d must be in 1L:%d", index+1, len(levels)))
		}
	} else {
		index = slices.Index(levels, c.String("ref"))
	}
	if index < 0 {
		panic(value.Errorf("'ref' must be an existing level").Detailf(", not '%s'%s", c.String("ref"),
			value.SuggestName(c.String("ref"), levels)))
	}
	return vectorargs.WithLevels(f, slices.Concat(levels[index:index+1], levels[:index], levels[index+1:]))
}

func reorderLevels(c *eval.Call) value.Value {
	f := vectorargs.AsFactor(c, c.Arg("x"))
	scores := c.InvokeWith("tapply", append(value.PositionalArgs(c.Arg("X"), f, c.Func("FUN")), c.Dots()...)...)
	order := value.Order(value.SortKey{Values: value.AsVector(scores), Decreasing: c.Bool("decreasing")})
	f = vectorargs.WithLevels(f, value.AsStrings(value.Of(value.Levels(f)).Take(order)))
	return value.With(vectorargs.WithOrder(f, vectorargs.ReadOrderedFlag(c, "order")), "scores", scores)
}
