package datetime

import (
	"math"
	"os"
	"slices"
	"time"

	"chordal/eval"
	"chordal/eval/value"
)

// Representations of dates and times: days or seconds since 1970, or a list of fields.

const secondsInDay = 24 * 60 * 60

func isDate(v value.Value) bool { return value.Inherits(v, "Date") }

func isDateTime(v value.Value) bool { return value.Inherits(v, "POSIXt") }

// isPOSIXlt reports whether v is a time represented as a list of calendar fields.
func isPOSIXlt(v value.Value) bool { return value.Inherits(v, "POSIXlt") }

func newDates(days []float64) value.Value { return value.WithClass(value.Of(days), "Date") }

func toEpochSeconds(t time.Time) float64 { return float64(t.Unix()) + float64(t.Nanosecond())/1e9 }

// toEpochDays returns the calendar date of t in its time zone, as days since 1970.
func toEpochDays(t time.Time) float64 {
	year, month, day := t.Date()
	return float64(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsInDay)
}

// isRepresentable reports whether seconds is neither NA nor too large in magnitude to convert to a calendar
// date.
func isRepresentable(seconds float64) bool { return math.Abs(seconds) < 1e16 }

func toTime(seconds float64, zone *time.Location) time.Time {
	integerSeconds := math.Floor(seconds)
	return time.Unix(int64(integerSeconds), int64(math.Round((seconds-integerSeconds)*1e6))*1e3).In(zone)
}

func loadZone(name string) *time.Location {
	if name == "" {
		name = os.Getenv("TZ") // a script may have set it after the Go runtime read it
	}
	switch name {
	case "":
		return time.Local
	case "GMT":
		return time.FixedZone(name, 0)
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		panic(value.Errorf("unknown time zone '%s'", name))
	}
	return zone
}

func getZoneName(x value.Value) string {
	if isDate(x) {
		return "UTC"
	}
	return append(slices.Clip(value.StringAttr(x, "tzone")), "")[0]
}

// toInstants returns the dates or times in x as seconds since 1970.
func toInstants(x value.Value) []float64 {
	switch {
	case isDate(x):
		return value.Map(value.AsDoubles(x), func(days float64) float64 { return days * secondsInDay })
	case isPOSIXlt(x):
		return fieldsToInstants(x)
	}
	return value.AsDoubles(x)
}

// mapTimes applies f to each representable element of seconds as a time in zone, and returns NA for the
// others.
func mapTimes[T comparable](c *eval.Call, seconds []float64, zone *time.Location, f func(time.Time) T) []T {
	return value.Map(seconds, func(s float64) T {
		c.CheckInterrupt()
		if !isRepresentable(s) {
			return value.MissingValue[T]()
		}
		return f(toTime(s, zone))
	})
}

// toPOSIXlt converts the POSIXct x to a POSIXlt.
func toPOSIXlt(c *eval.Call, x value.Value) value.Value {
	seconds, zone := value.AsDoubles(x), loadZone(getZoneName(x))
	makeField := func(name string, f func(time.Time) int) value.Arg {
		return value.Named(name, value.Of(mapTimes(c, seconds, zone, func(t time.Time) int32 { return int32(f(t)) })))
	}
	fields := value.NewList(
		value.Named("sec", value.Of(mapTimes(c, seconds, zone, func(t time.Time) float64 {
			return float64(t.Second()) + float64(t.Nanosecond())/1e9
		}))),
		makeField("min", time.Time.Minute), makeField("hour", time.Time.Hour), makeField("mday", time.Time.Day),
		makeField("mon", func(t time.Time) int { return int(t.Month()) - 1 }),
		makeField("year", func(t time.Time) int { return t.Year() - 1900 }),
		makeField("wday", func(t time.Time) int { return int(t.Weekday()) }),
		makeField("yday", func(t time.Time) int { return t.YearDay() - 1 }),
		makeField("isdst", func(t time.Time) int { return int(value.BoolOf(t.IsDST())) }),
	)
	return value.With(value.WithClass(fields, "POSIXlt", "POSIXt"), "tzone", value.Str(getZoneName(x)))
}

func fieldsToInstants(x value.Value) []float64 {
	zone, n := loadZone(getZoneName(x)), 0
	fields := value.Map([]string{"year", "mon", "mday", "hour", "min", "sec"}, func(name string) []float64 {
		n = max(n, value.Field(x, name).Len())
		return value.AsDoubles(value.Field(x, name))
	})
	return value.Map(value.Range(n), func(i int) float64 {
		components := value.Map(fields, func(field []float64) float64 {
			if len(field) == 0 {
				return value.NA()
			}
			return field[i%len(field)]
		})
		if slices.ContainsFunc(components, math.IsNaN) {
			return value.NA()
		}
		return components[5] + toEpochSeconds(time.Date(1900+int(components[0]), time.Month(components[1]+1),
			int(components[2]), int(components[3]), int(components[4]), 0, 0, zone))
	})
}
