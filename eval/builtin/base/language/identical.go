package language

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

var identicalBuiltins = []eval.Builtin{
	{
		Name: "identical", Borrows: true, Fn: compareIdentical,
		Params: "x, y, num.eq = TRUE, single.NA = TRUE, attrib.as.set = TRUE, ignore.bytecode = TRUE, " +
			"ignore.environment = FALSE, ignore.srcref = TRUE, " +
			"extptr.as.ref = FALSE",
		Inert: "ignore.bytecode ignore.srcref extptr.as.ref",
		Help:  "Tests whether two values are exactly the same.", Example: `identical(1:2, c(1, 2))`,
	},
	{
		Name: "isTRUE", Aliases: []string{"isFALSE"}, Params: "x", Fn: func(c *eval.Call) value.Value {
			x, ok := c.Arg("x").(*value.Logical)
			return value.Lgl(ok && slices.Equal(x.V, []value.Bool{value.BoolOf(c.Name() == "isTRUE")}))
		},
		Help: "Tests whether a value is a single TRUE, or FALSE.", Example: `isTRUE(NA)`,
	},
}

func compareIdentical(c *eval.Call) value.Value {
	x, y := c.Arg("x"), c.Arg("y")
	if f, ok := x.(*value.Closure); ok && c.Bool("ignore.environment") {
		if g, ok := y.(*value.Closure); ok {
			rebound := *f
			rebound.Env, x = g.Env, &rebound
		}
	}
	isIdentical := value.Identical(x, y)
	if isIdentical && (c.Has("num.eq") || c.Has("single.NA") || c.Has("attrib.as.set")) {
		checks := representationChecks{
			numberBits: !c.Bool("num.eq"), nanBits: !c.Bool("single.NA"), attributeOrder: !c.Bool("attrib.as.set"),
		}
		isIdentical = hasSameRepresentation(x, y, checks)
	}
	return value.Lgl(isIdentical)
}

// representationChecks selects the differences in representation that make two values not identical.
type representationChecks struct {
	numberBits     bool // distinguishes 0 from -0
	nanBits        bool // distinguishes the bit patterns of NA and of NaN
	attributeOrder bool
}

// hasSameRepresentation reports whether x and y, which satisfy value.Identical, also pass checks.
func hasSameRepresentation(x, y value.Value, checks representationChecks) bool {
	listAttributeNames := func(v value.Value) (names []string) {
		for name := range value.Attrs(v) {
			names = append(names, name)
		}
		return names
	}
	if checks.attributeOrder && !slices.Equal(listAttributeNames(x), listAttributeNames(y)) {
		return false
	}
	switch x := x.(type) {
	case *value.Double:
		return slices.EqualFunc(x.V, value.AsDoubles(y), func(a, b float64) bool {
			comparesBits := checks.numberBits
			if math.IsNaN(a) {
				comparesBits = checks.nanBits
			}
			return !comparesBits || math.Float64bits(a) == math.Float64bits(b)
		})
	case *value.List:
		return slices.EqualFunc(x.V, value.AsList(y), func(a, b value.Value) bool {
			return hasSameRepresentation(a, b, checks)
		})
	}
	return true
}
