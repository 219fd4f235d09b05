package datetime

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var timeMethodBuiltins = []eval.Builtin{
	{
		Name: "[.Date", Params: "x, ..., drop = TRUE", Lazy: true, Fn: subsetTimes,
		Aliases: []string{"[.POSIXct", "[.difftime", "[[.Date", "[[.POSIXct", "[[.difftime"},
		Help:    "Selects dates, times or durations.", Example: `(as.Date("2024-02-03") + 0:6)[2]`,
	},
	{
		Name: "rep.Date", Params: "x, ...", Fn: applyToMagnitude,
		Aliases: []string{
			"rep.POSIXt", "rep.difftime", "rev.POSIXlt", "unique.Date", "unique.POSIXt", "unique.difftime",
			"mean.Date", "mean.POSIXt", "mean.difftime", "median.Date", "median.POSIXt", "median.difftime",
			"Math.difftime",
		},
		Help:    "Operates on dates, times or durations as on numbers, and keeps their class.",
		Example: `mean(as.Date("2024-02-03") + 0:2)`,
	},
	{
		Name: "[.POSIXlt", Params: "x, i, j, drop = TRUE", Inert: "drop", Lazy: true, Fn: subsetPOSIXlt,
		Help:    "Selects the times i of a POSIXlt, or only their field named j.",
		Example: `as.POSIXlt("2024-02-03")[1, "mday"]`,
	},
	{
		Name: "[[.POSIXlt", Params: "x, i, drop = TRUE", Inert: "drop", Fn: func(c *eval.Call) value.Value {
			return withTimeRepresentation(c, c.Invoke("[[", toMagnitude(c.Arg("x")), c.Arg("i")), c.Arg("x"))
		},
		Help: "Selects one time of a POSIXlt.", Example: `as.POSIXlt("2024-02-03")[[1]]`,
	},
	{
		Name: "sort.POSIXlt", Params: "x, decreasing = FALSE, na.last = NA, ...", Fn: func(c *eval.Call) value.Value {
			x, options := c.Arg("x"), append(selectArguments(c, "decreasing", "na.last"), c.LazyDots()...)
			return withTimeRepresentation(c, c.InvokeOn("sort", toMagnitude(x), options...), x)
		},
		Help: "Sorts the times of a POSIXlt.", Example: `sort(as.POSIXlt(c("2024-03-01", "2024-02-03")))`,
	},
	{
		Name: "c.Date", Aliases: []string{"c.POSIXt", "c.difftime"}, Params: "..., recursive = FALSE",
		Fn:   func(c *eval.Call) value.Value { return applyToAllMagnitudes(c, selectArguments(c, "recursive")) },
		Help: "Concatenates dates, times or durations.", Example: `c(as.Date("2024-02-03"), as.Date("2024-03-01"))`,
	},
	{
		Name: "Summary.Date", Aliases: []string{"Summary.POSIXt", "Summary.difftime"}, Params: "..., na.rm",
		Fn:      func(c *eval.Call) value.Value { return applyToAllMagnitudes(c, selectArguments(c, "na.rm")) },
		Help:    "Returns the minimum, maximum or range of dates, times or durations, or the sum of durations.",
		Example: `range(as.Date("2024-02-03") + 0:6)`,
	},
	{
		Name: "[<-.Date", Aliases: []string{"[<-.POSIXct"}, Params: "x, ..., value", Lazy: true,
		Fn:   func(c *eval.Call) value.Value { return assignTimes(c, c.Arg("x"), c.Subscripts()) },
		Help: "Replaces dates or times.", Example: "x <- Sys.Date() + 0:1\nx[2] <- \"2024-02-03\"",
	},
	{
		Name: "[<-.difftime", Params: "x, i, value, ...", Lazy: true,
		Fn: func(c *eval.Call) value.Value {
			return assignTimes(c, c.Arg("x"), append(readSubscript(c), c.Subscripts()...))
		},
		Help:    "Replaces durations, converting value to the unit of x.",
		Example: "x <- as.difftime(1:2, units = \"mins\")\nx[2] <- as.difftime(1, units = \"hours\")",
	},
	{
		Name: "[<-.POSIXlt", Params: "x, i, j, value", Lazy: true, Fn: assignPOSIXlt,
		Help:    "Replaces the times i of a POSIXlt, or only their field named j.",
		Example: "x <- as.POSIXlt(\"2024-02-03\")\nx[1, \"mday\"] <- 4L",
	},
	{
		Name: "diff.Date", Aliases: []string{"diff.POSIXt"}, Params: "x, lag = 1L, differences = 1L, ...",
		Fn:       computeTimeDifferences,
		Variants: []eval.Variant{{Name: "diff.difftime", Params: "x, ..."}},
		Help:     "Returns the differences between successive dates or times.",
		Example:  `diff(as.Date(c("2024-02-03", "2024-03-03")))`,
	},
	{
		Name: "length.POSIXlt", Aliases: []string{"is.na.POSIXlt", "xtfrm.POSIXlt"}, Params: "x",
		Variants: []eval.Variant{
			{Name: "as.numeric.POSIXlt", Params: "x, ...", Unsupported: "..."},
			{Name: "as.double.POSIXlt", Params: "x, ...", Unsupported: "..."},
		},
		Fn: func(c *eval.Call) value.Value {
			return c.Invoke(strings.TrimSuffix(c.Name(), ".POSIXlt"), toMagnitude(c.Object("x", "POSIXlt")))
		},
		Help: "Treats a POSIXlt as a vector of times.", Example: `length(as.POSIXlt(Sys.time()))`,
	},
}

func subsetTimes(c *eval.Call) value.Value { return withTimeClass(c.NextMethod(), c.Arg("x")) }

func applyToMagnitude(c *eval.Call) value.Value {
	x := c.Arg("x")
	return withTimeRepresentation(c, c.InvokeOn(c.GenericName(), toMagnitude(x), c.LazyDots()...), x)
}

// withTimeRepresentation returns withTimeClass(numbers, prototype), converted to POSIXlt if prototype is a
// POSIXlt.
func withTimeRepresentation(c *eval.Call, numbers, prototype value.Value) value.Value {
	if isPOSIXlt(prototype) {
		return toPOSIXlt(c, withTimeClass(numbers, prototype))
	}
	return withTimeClass(numbers, prototype)
}

// readSubscript returns the argument i as a list of one subscript, which is empty if i is missing.
func readSubscript(c *eval.Call) []value.Value {
	if c.Has("i") {
		return []value.Value{c.Arg("i")}
	}
	return []value.Value{value.EmptyArg}
}

// readFieldName returns the argument j, which must name a field of the POSIXlt x.
func readFieldName(c *eval.Call, x value.Value) string {
	name := c.String("j")
	if !slices.Contains(value.Names(x), name) {
		panic(c.NewArgumentError("j", `the name of a field, such as "hour"`))
	}
	return name
}

func subsetPOSIXlt(c *eval.Call) value.Value {
	x := c.Object("x", "POSIXlt")
	if c.Has("j") {
		return value.Subset(value.Field(x, readFieldName(c, x)), readSubscript(c), true)
	}
	return withTimeRepresentation(c, value.Subset(toMagnitude(x), readSubscript(c), true), x)
}

// assignTimes returns x with the argument value, converted to the unit of x, assigned at subscripts.
func assignTimes(c *eval.Call, x value.Value, subscripts []value.Value) value.Value {
	return value.AssignSubset(x, subscripts, convertToScale(c, x, c.Arg("value")), c)
}

func assignPOSIXlt(c *eval.Call) value.Value {
	x := c.Object("x", "POSIXlt")
	if c.Has("j") {
		name := readFieldName(c, x)
		field := value.AssignSubset(value.Field(x, name), readSubscript(c), c.Arg("value"), c)
		return value.AssignSubset(x, []value.Value{value.Str(name)}, value.ListOf(field), c)
	}
	return withTimeRepresentation(c,
		value.AssignSubset(toMagnitude(x), readSubscript(c), convertToScale(c, x, c.Arg("value")), c), x)
}

func computeTimeDifferences(c *eval.Call) value.Value {
	x := c.Arg("x")
	differences := c.InvokeOn("diff", toMagnitude(x),
		append(selectArguments(c, "lag", "differences"), c.LazyDots()...)...)
	switch {
	case isDate(x):
		return newDuration(differences, "days")
	case isDateTime(x):
		return subtractTimes(c, differences, value.Num(0), "auto")
	}
	return withTimeClass(differences, x)
}

// applyToAllMagnitudes calls the current generic, with options, on the arguments in `...` converted to a common unit.
func applyToAllMagnitudes(c *eval.Call, options []value.Arg) value.Value {
	args, generic := c.Dots(), c.GenericName()
	prototype := args[0].Value
	if !slices.Contains([]string{"c", "min", "max", "range"}, generic) && (generic != "sum" || !isDuration(prototype)) {
		panic(value.Errorf("%s not defined for \"%s\" objects", generic, value.Class(prototype)[0]))
	}
	if isDuration(prototype) && slices.ContainsFunc(args, func(a value.Arg) bool {
		return isDuration(a.Value) && getUnit(a.Value) != getUnit(prototype)
	}) {
		prototype = newDuration(value.Num(0), "secs")
	}
	for i := range args {
		args[i].Value = convertToScale(c, prototype, args[i].Value)
	}
	return withTimeClass(c.InvokeWith(generic, append(args, options...)...), prototype)
}
