package vector

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

var logicalBuiltins = []eval.Builtin{
	{
		Name: "which", Params: "x, arr.ind = FALSE, useNames = TRUE", Fn: evalWhich,
		Help:    "Returns the positions that are TRUE; with arr.ind, their rows and columns.",
		Example: `which(c(a = 1, b = 5, c = 7) > 2)`,
	},
	{
		Name: "which.max", Aliases: []string{"which.min"}, Params: "x", Borrows: true, Fn: findExtremePosition,
		Help:    "Returns the position of the first largest or smallest number.",
		Example: `which.max(c(a = 1, b = 5, c = 2))`,
	},
	{
		Name: "any", Aliases: []string{"all"}, Params: "..., na.rm = FALSE", Generic: eval.Internal, Group: "Summary",
		Borrows: true, Fn: evalAnyOrAll,
		Shortcut: passScalarLogical,
		Help:     "Tests whether any, or all, of the values are TRUE.",
		Example:  `any(1:3 > 2); all(1:3 > 2)`,
	},
	{
		Name: "xor", Params: "x, y", Fn: computeExclusiveOr,
		Help:    "Tests where exactly one of x and y is TRUE.",
		Example: `xor(c(TRUE, TRUE), c(TRUE, FALSE))`,
	},
	{
		Name: "ifelse", Params: "test, yes, no", Lazy: true, Fn: evalIfElse,
		Help:    "Takes each element from yes where test is TRUE, and from no where it is FALSE.",
		Example: `ifelse(1:4 > 2, "high", "low")`,
	},
}

func findTruePositions(flags []value.Bool) []int {
	positions, count := value.Make[int](len(flags)+1).V, 0
	for i, flag := range flags {
		positions[count] = i
		count += int(flag & 1) // branch-free; the low bit of NA is 0
	}
	return positions[:count]
}

func evalWhich(c *eval.Call) value.Value {
	x, ok := c.Arg("x").(*value.Logical)
	if !ok {
		panic(value.Errorf("argument to 'which' is not logical"))
	}
	positions := findTruePositions(x.V)
	result := value.ToOneBased(positions)
	if c.Bool("arr.ind") && value.Dim(x) != nil {
		return c.Invoke("arrayInd", result, x.Attr("dim"), x.Attr("dimnames"), c.Arg("useNames"))
	}
	names := value.Names(x)
	if names != nil && c.Bool("useNames") {
		return value.With(result, "names", value.Of(names).Take(positions))
	}
	return result
}

func findExtremePosition(c *eval.Call) value.Value {
	x, sign := c.Vector("x"), 1.0
	if c.Name() == "which.min" {
		sign = -1
	}
	bestIndex, bestValue := -1, math.Inf(-1)
	for i, number := range value.AsDoubles(x) {
		number *= sign
		if number > bestValue || bestIndex < 0 && number == bestValue {
			bestIndex, bestValue = i, number
		}
	}
	if bestIndex < 0 {
		return value.Ints()
	}
	names := value.Names(x)
	if names != nil {
		return value.WithNames(value.Int(bestIndex+1), []string{names[bestIndex]})
	}
	return value.Int(bestIndex + 1)
}

func evalAnyOrAll(c *eval.Call) value.Value {
	shortCircuitValue, skipNA := value.BoolOf(c.Name() == "any"), c.Bool("na.rm")
	result := value.True - shortCircuitValue
	for _, x := range c.DotValues() {
		if x.Len() > 0 && (x.Type() == value.CharacterType || value.IsFactor(x)) {
			panic(value.Errorf("invalid 'type' (%s) of argument", value.Class(x)[0]))
		}
		if x.Len() > 0 && x.Type() > value.IntegerType {
			c.Warnf("coercing argument of type '%s' to logical", x.Type())
		}
		flags := value.AsBools(x)
		if slices.Contains(flags, shortCircuitValue) {
			return value.Scalar(shortCircuitValue)
		}
		if !skipNA && slices.Contains(flags, value.NABool) {
			result = value.NABool
		}
	}
	return value.Scalar(result)
}

func computeExclusiveOr(c *eval.Call) value.Value {
	x, y := c.Arg("x"), c.Arg("y")
	return c.Invoke("&", c.Invoke("|", x, y), c.Invoke("!", c.Invoke("&", x, y)))
}

// evalIfElse evaluates yes or no only if test selects it. Only an evaluated branch determines the result
// type.
func evalIfElse(c *eval.Call) value.Value {
	if value.IsFactor(c.Arg("test")) {
		panic(c.NewArgumentError("test", "logical"))
	}
	test := value.Coerce(c.Vector("test"), value.LogicalType).(*value.Logical)
	readBranch := func(name string, flag value.Bool) value.Vector {
		if !slices.Contains(test.V, flag) {
			return value.Scalar(value.NABool)
		}
		v := c.Vector(name)
		if v.Type() == value.RawType {
			panic(c.NewArgumentError(name, "of a type that has NA"))
		}
		if v.Len() == 0 {
			panic(value.Errorf("replacement has length zero: '%s' is empty", name))
		}
		return v
	}
	yes, no := readBranch("yes", value.True), readBranch("no", value.False)
	var result value.Value
	switch max(yes.Type(), no.Type()) {
	case value.LogicalType:
		result = selectElements(test.V, value.AsBools(yes), value.AsBools(no))
	case value.IntegerType:
		result = selectElements(test.V, value.AsInt32s(yes), value.AsInt32s(no))
	case value.DoubleType:
		result = selectElements(test.V, value.AsDoubles(yes), value.AsDoubles(no))
	case value.ComplexType:
		result = selectElements(test.V, value.AsComplexes(yes), value.AsComplexes(no))
	case value.CharacterType:
		result = selectElements(test.V, value.AsStrings(yes), value.AsStrings(no))
	default:
		result = selectElements(test.V, value.AsList(yes), value.AsList(no))
	}
	return value.WithAttrsOf(result, test)
}

func selectElements[T comparable](test []value.Bool, yes, no []T) value.Value {
	result, na := value.Make[T](len(test)).V, value.MissingValue[T]()
	if list, ok := any(&na).(*value.Value); ok {
		*list = value.Scalar(value.NABool)
	}
	yesIndex, noIndex := 0, 0
	for i, flag := range test {
		value.Checkpoint(i)
		pair := [2]T{no[noIndex], yes[yesIndex]}
		result[i] = pair[flag&1]
		if flag == value.NABool {
			result[i] = na
		}
		yesIndex++
		if yesIndex == len(yes) {
			yesIndex = 0
		}
		noIndex++
		if noIndex == len(no) {
			noIndex = 0
		}
	}
	return value.Of(result)
}
