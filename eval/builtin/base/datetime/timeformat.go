package datetime

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

var timeFormatBuiltins = []eval.Builtin{
	{
		Name: "format.POSIXct", Aliases: []string{"strftime"},
		Params: `x, format = "", tz = "", usetz = FALSE, ..., digits = getOption("digits.secs")`, Inert: "...",
		Fn: formatTimes,
		Variants: []eval.Variant{
			{Name: "format.Date", Params: `x, format = "%Y-%m-%d", ...`, Inert: "..."},
			{
				Name:   "format.POSIXlt",
				Params: `x, format = "", usetz = FALSE, digits = getOption("digits.secs"), ...`, Inert: "...",
			},
		},
		Help: "Formats dates or times; see as.Date. %H, %M and %S are the hour, minute and second, and %A the " +
			"weekday.",
		Example: `format(as.Date("2024-02-03"), "%d %B %Y")`,
	},
	{
		Name:   "as.character.POSIXt",
		Params: `x, digits = if (inherits(x, "POSIXlt")) 14L else 6L, OutDec = ".", ..., format`, Fn: timesToStrings,
		Variants: []eval.Variant{{Name: "as.character.Date", Params: "x, ..."}},
		Help:     "Converts each date or time to a string, omitting a time of day of midnight.",
		Example:  `as.character(as.Date("2024-02-03"))`,
	},
	{
		Name: "print.POSIXct", Aliases: []string{"print.POSIXlt"}, Fn: printTimes,
		Params:   `x, tz = "", usetz = TRUE, max = NULL, digits = getOption("digits.secs"), ...`,
		Variants: []eval.Variant{{Name: "print.Date", Params: "x, max = NULL, ..."}},
		Help:     "Prints dates or times.", Example: `print(as.Date("2024-02-03"))`,
	},
	{
		Name: "weekdays", Aliases: []string{"months", "quarters"}, Params: "x, abbreviate = FALSE",
		Fn:   getCalendarNames,
		Help: "Returns the weekday, month or quarter of each date.", Example: `weekdays(as.Date("2024-02-03"))`,
	},
}

const (
	dateLayout        = "%Y-%m-%d"
	maxSecondDecimals = 6
)

// chooseSecondsField returns %OSn, where n is the number of decimals that represents all of seconds, at most
// maxDecimals.
func chooseSecondsField(c *eval.Call, seconds []float64, maxDecimals int) string {
	decimalCount := 0
	for i := 0; i < len(seconds) && decimalCount < maxDecimals; i++ {
		c.CheckInterrupt()
		if isRepresentable(seconds[i]) {
			decimalCount = max(decimalCount,
				len(strings.TrimRight(toTime(seconds[i], time.UTC).Format(".000000")[1:], "0")))
		}
	}
	return "%OS" + strconv.Itoa(min(decimalCount, maxDecimals))
}

// chooseDefaultLayout returns a layout that includes the time of day unless every element of seconds is
// midnight in zone.
func chooseDefaultLayout(c *eval.Call, seconds []float64, zone *time.Location, decimals int) string {
	field := chooseSecondsField(c, seconds, decimals)
	isPastMidnight := func(s float64) bool {
		c.CheckInterrupt()
		return isRepresentable(s) && toTime(s, zone).Format(time.TimeOnly) != "00:00:00"
	}
	if field == "%OS0" && !slices.ContainsFunc(seconds, isPastMidnight) {
		return dateLayout
	}
	return dateLayout + " %H:%M:" + field
}

func formatTime(seconds float64, zone *time.Location, layout string) string {
	if !isRepresentable(seconds) {
		return value.NumberToString(seconds)
	}
	return strftime(toTime(seconds, zone), layout)
}

func formatTimes(c *eval.Call) value.Value {
	// the unit of an unclassed number is ambiguous
	if c.Name() != "strftime" && value.Mode(c.Arg("x")) == "numeric" && !value.IsFactor(c.Arg("x")) {
		c.Object("x", "Date", "POSIXt")
	}
	x := asInstant(c, c.Arg("x"))
	zone, decimals := getZoneName(x), 0
	if !isDate(x) && !isPOSIXlt(x) && (c.String("tz") != "" || c.Name() == "strftime") {
		zone = c.String("tz")
	}
	if c.Arg("digits") != value.Null {
		decimals = c.Count("digits")
	}
	seconds, location := toInstants(x), loadZone(zone)
	layouts := value.Map(readLayouts(c, "format"), func(layout string) string {
		switch {
		case layout == "" && isDate(x):
			layout = dateLayout
		case layout == "":
			layout = chooseDefaultLayout(c, seconds, location, decimals)
		case strings.HasSuffix(layout, "%OS"):
			layout = strings.TrimSuffix(layout, "%OS") + chooseSecondsField(c, seconds, decimals)
		}
		if c.Bool("usetz") {
			return layout + " %Z"
		}
		return layout
	})
	return withNamesOf(value.Of(value.Zip(seconds, layouts,
		vectorargs.ComputeRecycledLength(len(seconds), len(layouts)), func(s float64, layout string) string {
			c.CheckInterrupt()
			return formatTime(s, location, layout)
		})), x)
}

// findFormatArgument returns the layout in a call of as.character: the argument format, or a string in the second
// position. It returns nil if there is none.
func findFormatArgument(c *eval.Call) value.Value {
	if c.Has("format") {
		return c.Arg("format")
	}
	for _, argument := range append(selectArguments(c, "digits"), c.Dots()...) {
		if argument.Value.Type() == value.CharacterType && (argument.Name == "" || argument.Name == "digits") {
			return argument.Value
		}
	}
	return nil
}

func timesToStrings(c *eval.Call) value.Value {
	x, layout := c.Object("x", "Date", "POSIXt"), findFormatArgument(c)
	switch {
	case layout != nil:
		return value.WithoutAttributes(c.Invoke("format", x, layout))
	case isDate(x):
		return value.WithoutAttributes(c.Invoke("format", x))
	}
	zone, decimals, decimalMark := loadZone(getZoneName(x)), maxSecondDecimals, c.String("OutDec")
	if c.Has("digits") {
		decimals = min(c.Count("digits"), maxSecondDecimals)
	}
	return value.Of(value.Map(toInstants(x), func(s float64) string {
		if decimals < maxSecondDecimals && isRepresentable(s) {
			s = math.Floor(s) + value.Round(s-math.Floor(s), decimals)
		}
		return strings.Replace(formatTime(s, zone, chooseDefaultLayout(c, []float64{s}, zone, decimals)), ".",
			decimalMark, 1)
	}))
}

func printTimes(c *eval.Call) value.Value {
	x := c.Object("x", "Date", "POSIXt")
	texts := c.InvokeOn("format", x,
		append(selectArguments(c, "tz", "digits"),
			value.Named("usetz", value.Lgl(isDateTime(x) && c.Bool("usetz"))))...)
	if texts.Len() == 0 {
		c.Printf("%s of length 0\n", value.Class(x)[0])
	} else {
		c.InvokeOn("print", texts, append(selectArguments(c, "max"), c.LazyDots()...)...)
	}
	return c.Invisible(x)
}

func getCalendarNames(c *eval.Call) value.Value {
	x, abbreviate := c.Arg("x"), c.Bool("abbreviate")
	if !isDate(x) && !isDateTime(x) {
		panic(c.NewArgumentError("x", "dates or times"))
	}
	return value.Of(mapTimes(c, toInstants(x), loadZone(getZoneName(x)), func(t time.Time) string {
		name := t.Weekday().String()
		switch c.Name() {
		case "quarters":
			return "Q" + string(rune('1'+(t.Month()-1)/3))
		case "months":
			name = t.Month().String()
		}
		if abbreviate {
			return name[:3]
		}
		return name
	}))
}
