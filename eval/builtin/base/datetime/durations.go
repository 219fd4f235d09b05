package datetime

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

var durationBuiltins = []eval.Builtin{
	{
		Name: "difftime", Params: `time1, time2, tz, units = c("auto", "secs", "mins", "hours", "days", "weeks")`,
		Fn: func(c *eval.Call) value.Value {
			readTime := func(name string) value.Value {
				x := c.Arg(name)
				if c.Has("tz") && !isDate(x) {
					return c.Invoke("as.POSIXct", x, c.Arg("tz"))
				}
				return asInstant(c, c.Arg(name))
			}
			return subtractTimes(c, readTime("time1"), readTime("time2"), c.Choice("units"))
		},
		Help:    "Returns the time from time2 to time1.",
		Example: `difftime(as.Date("2024-03-01"), as.Date("2024-02-01"), units = "weeks")`,
	},
	{
		Name: "as.difftime", Params: `tim, format = "%X", units = "auto", tz = "UTC"`, Fn: asDuration,
		Help:    "Creates durations from numbers, or from strings that give a time of day in format.",
		Example: `as.difftime(90, units = "mins")`,
	},
	{
		Name: "units", Params: "x", Generic: eval.S3,
		Fn:   func(c *eval.Call) value.Value { return value.Str(getUnit(c.Arg("x"))) },
		Help: "Returns the unit of a duration.", Example: `units(as.difftime(90, units = "mins"))`,
	},
	{
		Name: "units<-", Params: "x, value", Generic: eval.S3, Fn: func(c *eval.Call) value.Value {
			return newDuration(convertToUnit(c.Arg("x"), c.String("value")), c.String("value"))
		},
		Help:    "Converts a duration to another unit.",
		Example: "x <- as.difftime(90, units = \"mins\")\nunits(x) <- \"hours\"\nx",
	},
	{
		Name: "as.numeric.difftime", Aliases: []string{"as.double.difftime"}, Params: `x, units = "auto", ...`,
		Unsupported: "...", Fn: func(c *eval.Call) value.Value {
			unit := readUnit(c, "units")
			if unit != "auto" {
				return value.WithoutAttributes(convertToUnit(c.Arg("x"), unit))
			}
			return value.Of(c.Floats("x"))
		},
		Help:    "Returns durations as numbers in a unit.",
		Example: `as.numeric(as.difftime(90, units = "mins"), units = "secs")`,
	},
	{
		Name: "format.difftime", Params: "x, ..., with.units = TRUE", Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			numbers := c.InvokeOn("format", toMagnitude(x), c.LazyDots()...)
			if !c.Bool("with.units") {
				return value.WithShapeOf(numbers, x)
			}
			return value.WithShapeOf(
				value.Of(vectorargs.JoinColumns(c, [][]string{value.AsStrings(numbers), {getUnit(x)}}, " ", true)), x)
		},
		Help: "Formats durations with their unit.", Example: `format(as.difftime(90, units = "mins"))`,
	},
	{
		Name: "print.difftime", Params: "x, digits = NULL, ...", Fn: func(c *eval.Call) value.Value {
			x, digits := c.Arg("x"), value.Named("digits", c.Arg("digits"))
			switch unit := getUnit(x); x.Len() {
			case 0:
				c.Printf("difftime of length 0\n")
			case 1:
				c.Printf("Time difference of %s\n",
					value.AsStrings(c.InvokeWith("format", value.Arg{Value: x}, digits))[0])
			default:
				c.Printf("Time differences in %s\n", unit)
				c.InvokeWith("print", value.Arg{Value: toMagnitude(x)}, digits)
			}
			return c.Invisible(x)
		},
		Help: "Prints durations.", Example: `print(as.difftime(90, units = "mins"))`,
	},
	{
		Name: "Ops.Date", Aliases: []string{"Ops.POSIXt", "Ops.difftime"}, Params: "e1, e2", Fn: applyTimeOperator,
		Help:    "Adds to, subtracts and compares dates, times and durations.",
		Example: `as.Date("2024-03-01") - as.Date("2024-02-01")`,
	},
}

func readUnit(c *eval.Call, name string) string {
	if !c.HasNonNull(name) {
		return "auto"
	}
	return c.OneOf(name, "auto", "secs", "mins", "hours", "days", "weeks")
}

func asDuration(c *eval.Call) value.Value {
	x, unit := c.Arg("tim"), readUnit(c, "units")
	switch {
	case isDuration(x):
		return x
	case x.Type() == value.CharacterType:
		return parseDurations(c, x, unit)
	case x.Type() < value.IntegerType:
		panic(c.NewArgumentError("tim", "numeric or character"))
	}
	if !c.Has("units") { // numbers have no format, so a second argument is their unit
		unit = readUnit(c, "format")
	}
	if unit == "auto" {
		panic(value.Errorf("need explicit units for numeric conversion"))
	}
	return newDuration(withNamesOf(value.Of(c.Floats("tim")), x), unit)
}

// parseDurations parses texts with the argument format, and returns the time since the start of the current day in
// the zone tz.
func parseDurations(c *eval.Call, texts value.Value, unit string) value.Value {
	layouts, zone := []string{"%H:%M:%S"}, loadZone(c.String("tz"))
	if !value.Identical(c.Arg("format"), value.Str("%X")) {
		layouts = readLayouts(c, "format")
	}
	seconds := parseTimes(c, value.AsStrings(texts), layouts, zone, toEpochSeconds)
	midnight := parseTimes(c, []string{"0"}, []string{"%H"}, zone, toEpochSeconds)
	return subtractTimes(c, withNamesOf(value.Of(seconds), texts), value.Of(midnight), unit)
}

func isDuration(v value.Value) bool { return value.Inherits(v, "difftime") }

// toMagnitude returns the numbers of a date, time or duration x, with its names and no class.
func toMagnitude(x value.Value) value.Value {
	if isPOSIXlt(x) {
		return value.Of(toInstants(x))
	}
	return value.WithShapeOf(value.WithoutAttributes(x), x)
}

func newDuration(numbers value.Value, unit string) value.Value {
	return value.With(value.WithClass(numbers, "difftime"), "units", value.Str(unit))
}

func getUnit(x value.Value) string {
	units := value.StringAttr(x, "units")
	if len(units) == 1 {
		return units[0]
	}
	panic(value.Errorf("%s is not a duration", eval.Describe(x)))
}

func getSecondsPerUnit(unit string) float64 {
	i := slices.Index([]string{"secs", "mins", "hours", "days", "weeks"}, unit)
	if i < 0 {
		panic(value.Errorf("invalid units specified: '%s'", unit))
	}
	return [...]float64{1, 60, 3600, secondsInDay, 7 * secondsInDay}[i]
}

func convertToUnit(x value.Value, unit string) value.Value {
	sourceSeconds, targetSeconds := getSecondsPerUnit(getUnit(x)), getSecondsPerUnit(unit)
	return value.WithShapeOf(value.Of(value.Map(value.AsDoubles(x), func(n float64) float64 {
		return n * sourceSeconds / targetSeconds
	})), x)
}

// subtractTimes returns later - earlier in unit. "auto" selects the largest unit, up to days, that does not
// exceed the smallest absolute difference.
func subtractTimes(c *eval.Call, later, earlier value.Value, unit string) value.Value {
	seconds := value.ApplyBinary(value.Subtract, withNamesOf(value.Of(toInstants(later)), later),
		withNamesOf(value.Of(toInstants(earlier)), earlier), c)
	if unit == "auto" {
		minSeconds := math.Inf(1)
		for _, s := range value.AsDoubles(seconds) {
			if math.Abs(s) < minSeconds {
				minSeconds = math.Abs(s)
			}
		}
		unit = "secs"
		for _, largerUnit := range []string{"mins", "hours", "days"} {
			if minSeconds >= getSecondsPerUnit(largerUnit) && !math.IsInf(minSeconds, 1) {
				unit = largerUnit
			}
		}
	}
	return newDuration(convertToUnit(newDuration(seconds, "secs"), unit), unit)
}

// convertToScale returns x as numbers in the unit of prototype: days for a date, seconds for a time, or the
// unit of a duration.
func convertToScale(c *eval.Call, prototype, x value.Value) value.Value {
	isText := x.Type() == value.CharacterType || value.IsFactor(x)
	switch {
	case isDuration(x) && isDate(prototype):
		return c.Invoke("round", convertToUnit(x, "days"))
	case isDuration(x) && isDateTime(prototype):
		return convertToUnit(x, "secs")
	case isDuration(x):
		return convertToUnit(x, getUnit(prototype))
	case isDate(prototype) && (isText || isDateTime(x)):
		x = c.Invoke("as.Date", x)
	case isDateTime(prototype) && (isText || isDate(x)):
		x = c.Invoke("as.POSIXct", x, value.Str(getZoneName(prototype)))
	}
	return toMagnitude(x)
}

// withTimeClass returns numbers with the class of prototype, and its unit or time zone.
func withTimeClass(numbers, prototype value.Value) value.Value {
	switch {
	case isDate(prototype):
		return value.With(numbers, "class", prototype.Attr("class"))
	case isDateTime(prototype):
		return value.With(value.WithClass(numbers, "POSIXct", "POSIXt"), "tzone", prototype.Attr("tzone"))
	}
	return newDuration(numbers, getUnit(prototype))
}

func applyTimeOperator(c *eval.Call) value.Value {
	x, name := c.Arg("e1"), c.GenericName()
	newUndefinedError := func(v value.Value) *value.Error {
		return value.Errorf("%s not defined for \"%s\" objects", name, value.Class(v)[0])
	}
	if !c.Has("e2") {
		if !isDuration(x) || name == "!" {
			panic(newUndefinedError(x))
		}
		return withTimeClass(c.Invoke(name, toMagnitude(x)), x)
	}
	y, isInstant := c.Arg("e2"), func(v value.Value) bool { return isDate(v) || isDateTime(v) }
	prototype := x // the operand to whose scale the other is converted
	if !isDateTime(x) && isDateTime(y) || !isInstant(x) && (isInstant(y) || !isDuration(x)) {
		prototype = y
	}
	op, _ := value.LookupOp(name)
	applyOperator := func() value.Value {
		return value.ApplyBinary(op, convertToScale(c, prototype, x), convertToScale(c, prototype, y), c)
	}
	areBothDurations := isDuration(x) && isDuration(y)
	switch {
	case op >= value.Equal && op <= value.GreaterOrEqual, op == value.Divide && areBothDurations:
		return applyOperator()
	case op == value.Subtract && isDate(x) && isDate(y):
		return newDuration(applyOperator(), "days")
	case op == value.Subtract && isInstant(x) && isInstant(y):
		return subtractTimes(c, x, y, "auto")
	case op <= value.Subtract && areBothDurations && getUnit(x) != getUnit(y):
		prototype = newDuration(value.Num(0), "secs")
		return withTimeClass(applyOperator(), prototype)
	case op == value.Add && (!isInstant(x) || !isInstant(y)), op == value.Subtract && !isInstant(y),
		op == value.Multiply && isDuration(prototype) && !areBothDurations,
		op == value.Divide && isDuration(x) && !isInstant(y):
		return withTimeClass(applyOperator(), prototype)
	}
	panic(newUndefinedError(prototype))
}
