package datetime

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"chordal/eval/format"
)

// expandLayout replaces the composite conversions of strftime in layout, such as %F, with their components.
func expandLayout(layout string) string {
	return strings.NewReplacer(
		"%%", "%%", "%F", "%Y-%m-%d", "%T", "%H:%M:%S", "%R", "%H:%M", "%D", "%m/%d/%y", "%x", "%m/%d/%Y", "%X",
		"%I:%M:%S %p",
		"%r", "%I:%M:%S %p", "%c", "%a %d %b %Y %I:%M:%S %p %Z", "%h", "%b", "%n", "\n", "%t", "\t",
	).Replace(layout)
}

// strftime formats t with layout, a result of expandLayout, using English names.
func strftime(t time.Time, layout string) string {
	var out []byte
	for {
		before, after, _ := strings.Cut(layout, "%")
		out = append(out, before...)
		if after == "" {
			return string(out)
		}
		if len(after) > 1 && strings.IndexByte("-_^", after[0]) >= 0 {
			out, layout = append(out, applyFlag(after[0], string(appendTimeField(nil, t, after[1])))...), after[2:]
			continue
		}
		layout = after[1:]
		if !strings.HasPrefix(after, "OS") {
			out = appendTimeField(out, t, after[0])
			continue
		}
		out, layout = t.AppendFormat(out, "05"), after[len("OS"):]
		if layout != "" && layout[0] >= '0' && layout[0] <= '6' {
			if layout[0] > '0' {
				out = t.AppendFormat(out, "."+strings.Repeat("0", int(layout[0]-'0')))
			}
			layout = layout[1:]
		}
	}
}

// applyFlag applies a flag to field: '-' removes the padding, '_' pads with spaces and '^' converts to upper
// case.
func applyFlag(flag byte, field string) string {
	unpadded := cmp.Or(strings.TrimLeft(field, "0 "), "0")
	switch flag {
	case '-':
		return unpadded
	case '_':
		return format.AlignRight(unpadded, len(field))
	}
	return strings.ToUpper(field)
}

func appendTimeField(out []byte, t time.Time, verb byte) []byte {
	const verbs = "ymdeHIMSpbBaAjZz"
	i := strings.IndexByte(verbs, verb)
	if i >= 0 {
		return t.AppendFormat(
			out, [...]string{
				"06", "01", "02", "_2", "15", "03", "04", "05", "PM", "Jan", "January", "Mon", "Monday", "002", "MST",
				"-0700",
			}[i])
	}
	isoYear, isoWeek := t.ISOWeek()
	daysSinceSunday, daysSinceMonday := int(t.Weekday()), (int(t.Weekday())+6)%7
	switch verb {
	case 'Y':
		return strconv.AppendInt(out, int64(t.Year()), 10)
	case 'C':
		return fmt.Appendf(out, "%02d", t.Year()/100)
	case 'G':
		return fmt.Append(out, isoYear)
	case 'V':
		return fmt.Appendf(out, "%02d", isoWeek)
	case 'U':
		return fmt.Appendf(out, "%02d", (t.YearDay()+6-daysSinceSunday)/7)
	case 'W':
		return fmt.Appendf(out, "%02d", (t.YearDay()+6-daysSinceMonday)/7)
	case 'u':
		return fmt.Append(out, daysSinceMonday+1)
	case 'w':
		return fmt.Append(out, daysSinceSunday)
	case 'k':
		return fmt.Appendf(out, "%2d", t.Hour())
	case 'l':
		return fmt.Appendf(out, "%2d", (t.Hour()+11)%12+1)
	case 's':
		return fmt.Append(out, t.Unix())
	case '%':
		return append(out, '%')
	}
	return append(out, '%', verb)
}

// A timeReader parses the fields of a time. time.Parse is stricter than R, which accepts 1/2/2020 and ignores
// text after the last field.
type timeReader struct {
	remaining                        string
	hasError                         bool
	year, month, day, yearDay        int
	hour, minute, second, nanosecond int
	isPM                             bool
	zone                             *time.Location
}

// strptime parses text with layout, a result of expandLayout. Date fields that layout omits default to those
// of today.
func strptime(text, layout string, zone *time.Location, today time.Time) (t time.Time, ok bool) {
	r := timeReader{remaining: text, year: today.Year(), zone: zone}
	for ; layout != "" && !r.hasError; layout = layout[1:] {
		switch {
		case layout[0] == ' ':
			r.remaining = strings.TrimLeft(r.remaining, " \t")
		case strings.HasPrefix(layout, "%OS"):
			r.readField('S')
			r.readFraction()
			layout = layout[len("OS"):]
		case layout[0] == '%' && len(layout) > 1:
			layout = layout[1:]
			r.readField(layout[0])
		default:
			r.hasError = !r.skip(layout[:1])
		}
	}
	switch {
	case r.yearDay > 0:
		year, month, day := time.Date(r.year, 1, r.yearDay, 0, 0, 0, 0, time.UTC).Date()
		r.month, r.day, r.hasError = int(month), day, r.hasError || year != r.year
	case r.month == 0 && r.day == 0:
		r.month, r.day = int(today.Month()), today.Day()
	case r.month == 0:
		r.month = int(today.Month())
	}
	if r.isPM && r.hour < 12 {
		r.hour += 12
	}
	isValidDay := time.Date(r.year, time.Month(r.month), r.day, 0, 0, 0, 0, time.UTC).Day() == r.day
	return time.Date(r.year, time.Month(r.month), r.day, r.hour, r.minute, r.second, r.nanosecond, r.zone),
		isValidDay && !r.hasError
}

func (r *timeReader) skip(prefix string) bool {
	if len(r.remaining) < len(prefix) || !strings.EqualFold(r.remaining[:len(prefix)], prefix) {
		return false
	}
	r.remaining = r.remaining[len(prefix):]
	return true
}

func (r *timeReader) readNumber(maxDigits, minValue, maxValue int) int {
	r.remaining = strings.TrimLeft(r.remaining, " ")
	length := min(maxDigits, len(r.remaining)-len(strings.TrimLeft(r.remaining, "0123456789")))
	n, err := strconv.Atoi(r.remaining[:length])
	r.remaining, r.hasError = r.remaining[length:], r.hasError || err != nil || n < minValue || n > maxValue
	return n
}

func (r *timeReader) readFraction() {
	if r.skip(".") {
		remaining := strings.TrimLeft(r.remaining, "0123456789")
		fraction, _ := strconv.ParseFloat("0."+r.remaining[:len(r.remaining)-len(remaining)], 64)
		r.remaining, r.nanosecond = remaining, int(fraction*1e9)
	}
}

// readName reads one of count names, in full or abbreviated to three letters, and returns its index.
func (r *timeReader) readName(count int, getName func(int) string) int {
	for i := range count {
		if r.skip(getName(i)) || r.skip(getName(i)[:3]) {
			return i
		}
	}
	r.hasError = true
	return 0
}

func (r *timeReader) readField(verb byte) {
	switch verb {
	case 'Y':
		r.year = r.readNumber(4, 0, 9999)
	case 'y':
		r.year = 1969 + (r.readNumber(2, 0, 99)+31)%100 // POSIX maps 69 to 99 to the 1900s
	case 'm':
		r.month = r.readNumber(2, 1, 12)
	case 'd', 'e':
		r.day = r.readNumber(2, 1, 31)
	case 'j':
		r.yearDay = r.readNumber(3, 1, 366)
	case 'H', 'k':
		r.hour = r.readNumber(2, 0, 24)
	case 'I', 'l':
		r.hour = r.readNumber(2, 1, 12) % 12
	case 'M':
		r.minute = r.readNumber(2, 0, 59)
	case 'S':
		r.second = r.readNumber(2, 0, 61)
	case 'p':
		r.isPM = r.skip("PM")
		r.hasError = !r.isPM && !r.skip("AM")
	case 'b', 'B':
		r.month = 1 + r.readName(12, func(i int) string { return time.Month(i + 1).String() })
	case 'a', 'A':
		r.readName(7, func(i int) string { return time.Weekday(i).String() })
	case 'z':
		r.readZoneOffset()
	default:
		r.hasError = verb != '%' || !r.skip("%")
	}
}

func (r *timeReader) readZoneOffset() {
	if r.skip("Z") {
		r.zone = time.UTC
		return
	}
	sign := 1
	if r.skip("-") {
		sign = -1
	} else {
		r.hasError = !r.skip("+")
	}
	hours := r.readNumber(2, 0, 14)
	r.skip(":")
	r.zone = time.FixedZone("", sign*60*(60*hours+r.readNumber(2, 0, 59)))
}
