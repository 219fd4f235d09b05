package vector

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/special"
)

var missingBuiltins = []eval.Builtin{
	{
		Name: "is.na", Params: "x", Generic: eval.Internal, Borrows: true, Fn: flagMissing,
		Shortcut: testScalarNA,
		Help:     "Tests which elements are missing: NA or NaN.",
		Example:  `is.na(c(1, NA, NaN))`,
	},
	{
		Name: "is.na<-", Params: "x, value", ExportsDefault: true, Generic: eval.Internal,
		Fn: func(c *eval.Call) value.Value {
			x, na := c.Arg("x"), value.Scalar(value.NABool)
			if value.IsFactor(x) { // the code is missing even if NA is a level
				return value.With(c.Invoke("replace", value.With(x, "class", value.Null), c.Arg("value"), na), "class",
					x.Attr("class"))
			}
			return c.Invoke("replace", x, c.Arg("value"), na)
		},
		Help:    "Sets the elements at the given positions to NA.",
		Example: `x <- 1:3; is.na(x) <- 2; x`,
	},
	{
		Name: "anyNA", Params: "x, recursive = FALSE", Generic: eval.Internal, Borrows: true, Fn: evalAnyNA,
		Help:    "Tests whether any element is missing.",
		Example: `anyNA(c(1, NA))`,
	},
	{
		Name: "is.finite", Aliases: []string{"is.infinite", "is.nan"}, Params: "x", Generic: eval.Internal,
		Borrows: true, Fn: classifyNumbers,
		Help:    "Tests which elements are finite, infinite, or NaN.",
		Example: `is.finite(c(1, Inf, NA))`,
	},
}

func flagMissing(c *eval.Call) value.Value {
	x, ok := c.Arg("x").(value.Vector)
	if !ok {
		c.Warnf("is.na() applied to non-(list or vector) of type '%s'", c.Arg("x").Type())
		return value.Make[value.Bool](c.Arg("x").Len())
	}
	result := value.Make[value.Bool](x.Len())
	switch flags := result.V; x := x.(type) {
	case *value.Double:
		for i, number := range x.V {
			flags[i] = value.BoolOf(math.IsNaN(number))
		}
	case *value.Integer:
		for i, number := range x.V {
			flags[i] = value.BoolOf(number == value.NAInt)
		}
	default:
		for i := range flags {
			flags[i] = value.BoolOf(x.IsNA(i))
		}
	}
	return value.WithShapeOf(result, x)
}

func hasNA(x value.Vector) bool {
	switch x := x.(type) {
	case *value.Double:
		return slices.ContainsFunc(x.V, math.IsNaN)
	case *value.Integer:
		return slices.Contains(x.V, value.NAInt)
	}
	for i := range x.Len() {
		if x.IsNA(i) {
			return true
		}
	}
	return false
}

func hasNestedNA(v value.Value) bool {
	if list, ok := v.(*value.List); ok {
		return slices.ContainsFunc(list.V, hasNestedNA)
	}
	return value.IsAtomic(v) && hasNA(v.(value.Vector))
}

func evalAnyNA(c *eval.Call) value.Value {
	x := c.Vector("x")
	if c.Bool("recursive") || value.IsFrame(x) {
		value.CheckNesting(x)
		return value.Lgl(hasNestedNA(x))
	}
	return value.Lgl(hasNA(x))
}

func classifyNumbers(c *eval.Call) value.Value {
	x := c.Vector("x")
	if x.Type() >= value.ListType {
		panic(value.Errorf("default method not implemented for type 'list'"))
	}
	switch x := x.(type) {
	case *value.Character:
		return value.WithShapeOf(value.Make[value.Bool](x.Len()), x)
	case *value.Complex: // is.finite requires both components; is.infinite and is.nan require either
		operator := value.Or
		if c.Name() == "is.finite" {
			operator = value.And
		}
		classifyComponent := func(component string) value.Value {
			return classifyDoubles(c.Name(), value.AsDoubles(c.Invoke(component, value.WithoutAttributes(x))))
		}
		return value.WithShapeOf(value.ApplyBinary(operator, classifyComponent("Re"), classifyComponent("Im"), c), x)
	}
	return value.WithShapeOf(classifyDoubles(c.Name(), value.AsDoubles(x)), x)
}

func classifyDoubles(predicateName string, numbers []float64) *value.Logical {
	result := value.Make[value.Bool](len(numbers))
	testsFinite := predicateName == "is.finite"
	testsInfinite := predicateName == "is.infinite"
	for i, number := range numbers {
		switch {
		case testsFinite:
			result.V[i] = value.BoolOf(special.IsFinite(number))
		case testsInfinite:
			result.V[i] = value.BoolOf(math.IsInf(number, 0))
		default:
			result.V[i] = value.BoolOf(math.IsNaN(number) && !value.IsNA(number))
		}
	}
	return result
}
