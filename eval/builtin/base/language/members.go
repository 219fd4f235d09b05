package language

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

var memberBuiltins = []eval.Builtin{
	{
		Name: "getElement", Params: "object, name",
		Fn:   func(c *eval.Call) value.Value { return c.Invoke("[[", c.Arg("object"), c.Arg("name")) },
		Help: "Returns the element with exactly this name.", Example: `getElement(list(a = 1), "a")`,
	},
	{
		Name: "hasName", Package: "utils", Params: "x, name", Fn: func(c *eval.Call) value.Value {
			names := value.AsStrings(c.Invoke("names", c.Arg("x")))
			return value.Lgls(value.Map(c.Strings("name"), func(name string) bool {
				return slices.Contains(names, name)
			})...)
		},
		Help:    "Tests whether there is an element with exactly this name.",
		Example: `hasName(list(alpha = 1), c("alpha", "a"))`,
	},
	{
		Name: "relist", Package: "utils", Params: "flesh, skeleton", Fn: func(c *eval.Call) value.Value {
			if value.IsFactor(c.Arg("flesh")) {
				panic(c.NewArgumentError("flesh", "a vector that is not a factor"))
			}
			flesh := value.WithoutAttributes(c.Vector("flesh"))
			expectedLength := value.Unlist(c.Arg("skeleton"), true, false).Len()
			if flesh.Len() != expectedLength {
				panic(value.Errorf("'flesh' has %d elements, but 'skeleton' has %d", flesh.Len(), expectedLength))
			}
			result, _ := fillSkeleton(c.Arg("skeleton"), flesh)
			return result
		},
		Help:    "Undoes unlist: it puts the elements of a vector into the shape of a list.",
		Example: `relist(1:3, list(mean = 0, range = c(0, 0)))`,
	},
}

// fillSkeleton returns skeleton with its elements replaced by the leading elements of flesh, and the unused
// elements.
func fillSkeleton(skeleton value.Value, flesh value.Vector) (result value.Value, remainder value.Vector) {
	list, ok := skeleton.(*value.List)
	switch n := skeleton.Len(); {
	case n == 0:
		return skeleton, flesh
	case !ok && value.IsFactor(skeleton):
		return value.WithAttrsOf(value.Coerce(flesh.Slice(0, n), value.IntegerType), skeleton),
			flesh.Slice(n, flesh.Len())
	case !ok:
		return value.WithShapeOf(flesh.Slice(0, n), skeleton), flesh.Slice(n, flesh.Len())
	}
	parts := make([]value.Value, list.Len())
	for i, part := range list.V {
		parts[i], flesh = fillSkeleton(part, flesh)
	}
	return value.WithAttrsOf(value.Of(parts), list), flesh
}
