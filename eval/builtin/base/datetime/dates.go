package datetime

import (
	"math"
	"slices"
	"strings"
	"time"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

const parseTimeParams = `x, tz = "", format, tryFormats = c("%Y-%m-%d %H:%M:%OS", "%Y/%m/%d %H:%M:%OS", ` +
	`"%Y-%m-%d %H:%M", "%Y/%m/%d %H:%M", "%Y-%m-%d", "%Y/%m/%d"), optional = FALSE, ..., origin`

var dateBuiltins = []eval.Builtin{
	{
		Name: "Sys.time", Fn: func(*eval.Call) value.Value {
			return value.NewTimes([]float64{toEpochSeconds(time.Now())}, value.Null)
		},
		Help: "Returns the current time.", Example: "start <- Sys.time()\nSys.time() - start",
	},
	{
		Name: "Sys.Date", Fn: func(*eval.Call) value.Value {
			return newDates([]float64{toEpochDays(time.Now().In(loadZone("")))})
		},
		Help: "Returns the current date.", Example: `Sys.Date()`,
	},
	{
		Name: "date", Fn: func(*eval.Call) value.Value {
			return value.Str(time.Now().In(loadZone("")).Format(time.ANSIC))
		},
		Help: "Returns the current date and time as a string.", Example: `date()`,
	},
	{
		Name: "as.Date", Params: "x, ...", Generic: eval.S3, Fn: asDate,
		Help: "Converts strings, times or numbers of days to dates.\n\n" +
			"In a format, %Y is the year, %y its last two digits, %m the month, %b or %B its name, and %d the day.",
		Example: `as.Date("3/2/2024", "%d/%m/%Y") + 30`,
	},
	{
		Name: "as.Date.character", Params: `x, format, tryFormats = c("%Y-%m-%d", "%Y/%m/%d"), optional = FALSE, ...`,
		Inert: "...",
		Fn: func(c *eval.Call) value.Value {
			return withNamesOf(newDates(parseTimeArgument(c, time.UTC, toEpochDays)), c.Arg("x"))
		},
		Help:    "Parses dates with format, or else with the first of tryFormats that matches.",
		Example: `as.Date("2024/02/03")`,
	},
	{
		Name: "as.Date.numeric", Params: "x, origin, ...", Fn: dateFromNumbers,
		Help:    "Converts days since an origin, which is 1970-01-01 unless given.",
		Example: `as.Date(45325, "1899-12-30")`,
	},
	{
		Name: "as.Date.POSIXct", Variants: []eval.Variant{{Name: "as.Date.POSIXlt", Params: "x, ..."}},
		Params: `x, tz = "UTC", ...`, Fn: func(c *eval.Call) value.Value {
			x, zone := c.Arg("x"), c.String("tz")
			if !isPOSIXlt(x) {
				c.Floats("x") // rejects a non-numeric x
			} else {
				zone = getZoneName(x)
			}
			return newDates(mapTimes(c, toInstants(x), loadZone(zone), toEpochDays))
		},
		Help:    "Returns the dates of times in a zone, or the dates of a POSIXlt.",
		Example: `as.Date(Sys.time(), tz = "")`,
	},
	{
		Name: "as.POSIXct.numeric", Params: `x, tz = "", origin, ...`, Fn: timeFromNumbers,
		Help:    "Converts seconds since an origin, which is the start of 1970 unless given.",
		Example: `as.POSIXct(86400, "UTC")`,
	},
	{
		Name: "as.POSIXlt", Params: `x, tz = "", optional = FALSE, ...`, Generic: eval.S3, Fn: asCalendarFields,
		Help: "Converts to times, as a list of their fields.", Example: `as.POSIXlt("2024-02-03")$yday`,
	},
	{
		Name: "as.POSIXlt.character", Params: parseTimeParams, Inert: "origin", Unsupported: "...",
		Fn: func(c *eval.Call) value.Value { return toPOSIXlt(c, timeFromStrings(c)) },
		Help: "Parses times as a list of their fields, with format or else with the first of tryFormats that " +
			"matches.",
		Example: `as.POSIXlt("3/2/2024", "UTC", "%d/%m/%Y")`,
	},
	{
		Name: "as.POSIXlt.factor", Params: "x, ...",
		Fn:   func(c *eval.Call) value.Value { return c.InvokeOn("as.POSIXlt.character", c.Arg("x"), c.LazyDots()...) },
		Help: "Parses the labels of a factor as times.", Example: `as.POSIXlt(factor("2024-02-03"), "UTC")`,
	},
	{
		Name: "as.POSIXlt.numeric", Params: `x, tz = "", origin, ...`, Inert: "...",
		Fn:   func(c *eval.Call) value.Value { return toPOSIXlt(c, timeFromNumbers(c)) },
		Help: "Converts seconds since an origin to a list of fields.", Example: `as.POSIXlt(86400, "UTC")$mday`,
	},
	{
		Name: "as.POSIXct", Params: `x, tz = "", ...`, Generic: eval.S3, Fn: asTime,
		Help: "Converts strings, dates or seconds to times.", Example: `as.POSIXct("2024-02-03 10:30", tz = "UTC")`,
	},
	{
		Name: "as.POSIXct.character", Params: parseTimeParams, Inert: "origin", Unsupported: "...", Fn: timeFromStrings,
		Help:    "Parses times with format, or else with the first of tryFormats that matches.",
		Example: `as.POSIXct("3/2/2024", "UTC", "%d/%m/%Y")`,
	},
	{
		Name: "strptime", Params: `x, format, tz = ""`, Fn: func(c *eval.Call) value.Value {
			seconds := parseTimes(c, vectorargs.ReadAsStrings(c, "x"), readLayouts(c, "format"),
				loadZone(c.String("tz")), toEpochSeconds)
			return toPOSIXlt(c, value.NewTimes(seconds, c.Arg("tz")))
		},
		Help: "Parses times in a given format.", Example: `strptime("03.02.2024 10:30", "%d.%m.%Y %H:%M", tz = "UTC")`,
	},
	{
		Name: "ISOdate", Params: `year, month, day, hour = 12, min = 0, sec = 0, tz = "GMT"`, Fn: timeFromComponents,
		Help: "Creates times from their components, by default at noon.", Example: `ISOdate(2024, 2, 3)`,
	},
	{
		Name: "ISOdatetime", Params: `year, month, day, hour, min, sec, tz = ""`, Fn: timeFromComponents,
		Help: "Creates times from their components.", Example: `ISOdatetime(2024, 2, 3, 10, 30, 0, tz = "UTC")`,
	},
}

func readLayouts(c *eval.Call, name string) []string {
	layouts := vectorargs.ReadCharacterVector(c, name)
	if len(layouts) == 0 || slices.Contains(layouts, value.NAString) {
		panic(c.NewArgumentError(name, `a format such as "%Y-%m-%d"`))
	}
	return value.Map(layouts, expandLayout)
}

func parseTimes(
	c *eval.Call, texts, layouts []string, zone *time.Location, toNumber func(time.Time) float64,
) []float64 {
	today := time.Now()
	return value.Zip(texts, layouts, vectorargs.ComputeRecycledLength(len(texts), len(layouts)),
		func(text, layout string) float64 {
			c.CheckInterrupt()
			if t, ok := strptime(text, layout, zone, today); ok {
				return toNumber(t)
			}
			return value.NA()
		})
}

// parseTimeArgument parses the argument x with format, or else each string with the first of tryFormats that
// matches it.
func parseTimeArgument(c *eval.Call, zone *time.Location, toNumber func(time.Time) float64) []float64 {
	texts := c.Strings("x")
	if c.Has("format") {
		return parseTimes(c, texts, readLayouts(c, "format"), zone, toNumber)
	}
	layouts, today := readLayouts(c, "tryFormats"), time.Now()
	numbers := value.Map(texts, func(text string) float64 {
		c.CheckInterrupt()
		for _, layout := range layouts {
			if t, ok := strptime(text, layout, zone, today); ok {
				// Reject a day-first date: R would parse 01/03/2026 as 20 March of the year 1.
				if t.Year() < 100 && !c.Has("tryFormats") && strings.IndexAny(strings.TrimSpace(text), "-/") <= 2 {
					break
				}
				return toNumber(t)
			}
		}
		return value.NA()
	})
	firstIndex := slices.IndexFunc(texts, func(s string) bool { return s != "" && s != value.NAString })
	if firstIndex >= 0 && math.IsNaN(numbers[firstIndex]) && !c.Bool("optional") {
		panic(value.Errorf("character string is not in a standard unambiguous format").Detailf(
			"; specify the format of %s, as in format = %q", value.Quote(texts[firstIndex], '"'), "%d/%m/%Y"))
	}
	return numbers
}

// readEpochOffsets returns the argument x, a count of days or seconds since the argument origin, as a count
// since 1970.
func readEpochOffsets(c *eval.Call, convertOrigin func(value.Value) value.Value) []float64 {
	x := c.Arg("x")
	isNonMissing := func(b value.Bool) bool { return b != value.NABool }
	if !value.IsNumeric(x) && x != value.Null ||
		x.Type() == value.LogicalType && slices.ContainsFunc(value.AsBools(x), isNonMissing) {
		panic(value.Errorf("do not know how to convert 'x', %s, to a date or time", eval.Describe(x)))
	}
	if !c.Has("origin") {
		return c.Floats("x")
	}
	return value.AsDoubles(
		value.ApplyBinary(value.Add, value.Of(c.Floats("x")), value.WithoutAttributes(convertOrigin(c.Arg("origin"))),
			c))
}

func asDate(c *eval.Call) value.Value {
	x := c.Arg("x")
	if isDate(x) {
		return x
	}
	return invokeConversion(c, "as.Date", x)
}

// invokeConversion calls the character or numeric method of generic, according to the type of x, with options and the
// arguments in `...`. A logical x can only convert to NA, so its `...`, which may hold a format, is not passed on.
func invokeConversion(c *eval.Call, generic string, x value.Value, options ...value.Arg) value.Value {
	switch {
	case x.Type() == value.CharacterType || value.IsFactor(x):
		return c.InvokeOn(generic+".character", x, append(options, c.LazyDots()...)...)
	case x.Type() == value.LogicalType || x == value.Null:
		return c.InvokeOn(generic+".numeric", x, options...)
	}
	return c.InvokeOn(generic+".numeric", x, append(options, c.LazyDots()...)...)
}

func dateFromNumbers(c *eval.Call) value.Value {
	days := readEpochOffsets(c, func(origin value.Value) value.Value { return c.Invoke("as.Date", origin) })
	return withNamesOf(newDates(days), c.Arg("x"))
}

func withNamesOf(result, x value.Value) value.Value {
	if x.Type() == value.ListType || x.Len() != result.Len() {
		return result
	}
	return value.WithNames(result, value.Names(x))
}

func asTime(c *eval.Call) value.Value {
	x, zone := c.Arg("x"), value.Str(c.String("tz"))
	switch {
	case isPOSIXlt(x) && zone.V[0] != "": // keeps the wall-clock time and changes the zone
		return value.NewTimes(toInstants(value.With(x, "tzone", zone)), zone)
	case isDate(x) || isDateTime(x):
		if !c.Has("tz") {
			zone = value.Str(getZoneName(x))
		}
		return withNamesOf(value.NewTimes(toInstants(x), zone), x)
	}
	return invokeConversion(c, "as.POSIXct", x, value.Named("tz", zone))
}

func asCalendarFields(c *eval.Call) value.Value {
	x, zone := c.Arg("x"), value.Str(c.String("tz"))
	if isDate(x) {
		fields := toPOSIXlt(c, c.Invoke("as.POSIXct", x))
		if zone.V[0] == "" {
			return fields
		}
		return value.With(fields, "tzone", zone) // midnight in that zone
	}
	options := slices.Concat(selectArguments(c, "tz", "optional"), c.LazyDots())
	return toPOSIXlt(c, c.InvokeOn("as.POSIXct", x, options...))
}

// selectArguments returns, by name, the arguments that the caller supplied for params.
func selectArguments(c *eval.Call, params ...string) (arguments []value.Arg) {
	for _, param := range params {
		if c.Has(param) {
			arguments = append(arguments, value.Named(param, c.Arg(param)))
		}
	}
	return arguments
}

func timeFromStrings(c *eval.Call) value.Value {
	zoneName := c.String("tz")
	return withNamesOf(value.NewTimes(parseTimeArgument(c, loadZone(zoneName), toEpochSeconds), value.Str(zoneName)),
		c.Arg("x"))
}

func timeFromNumbers(c *eval.Call) value.Value {
	seconds := readEpochOffsets(c, func(origin value.Value) value.Value {
		return c.Invoke("as.POSIXct", origin, value.Str("UTC"))
	})
	return withNamesOf(value.NewTimes(seconds, value.Str(c.String("tz"))), c.Arg("x"))
}

func timeFromComponents(c *eval.Call) value.Value {
	components := value.Map([]string{"year", "month", "day", "hour", "min", "sec"}, c.Strings)
	texts := vectorargs.JoinColumns(c, components, " ", true)
	return value.NewTimes(parseTimes(c, texts, []string{"%Y %m %d %H %M %OS"}, loadZone(c.String("tz")),
		toEpochSeconds), c.Arg("tz"))
}

// asInstant returns x if it is a date or a time, and otherwise as.POSIXct(x).
func asInstant(c *eval.Call, x value.Value) value.Value {
	if isDate(x) || isDateTime(x) {
		return x
	}
	return c.Invoke("as.POSIXct", x)
}
