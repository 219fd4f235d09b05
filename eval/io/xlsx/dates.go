package xlsx

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// ToUnixSeconds converts days, a serial date of the workbook, to seconds since 1970.
func (w *Workbook) ToUnixSeconds(days float64) float64 {
	const unixEpochFrom1900, unixEpochFrom1904, secondsPerDay = 25569, 24107, 86400
	switch {
	case w.uses1904Dates:
		days -= unixEpochFrom1904
	case days < 61: // Excel counts a 29 February 1900
		days -= unixEpochFrom1900 - 1
	default:
		days -= unixEpochFrom1900
	}
	return math.Round(days*secondsPerDay*1000) / 1000
}

// parseISODate converts text, an ISO 8601 date, time or duration of a strict workbook, to seconds since 1970, rounded
// to milliseconds. A value without a date is relative to 31 December 1899, like a serial date below 1.
func parseISODate(text string) (float64, error) {
	const dayZero = "1899-12-31"
	toSeconds := func(t time.Time) float64 { return float64(t.Round(time.Millisecond).UnixMilli()) / 1000 }
	if durationText, isDuration := strings.CutPrefix(text, "PT"); isDuration {
		duration, err := time.ParseDuration(strings.ToLower(durationText))
		return toSeconds(time.Date(1899, time.December, 31, 0, 0, 0, 0, time.UTC).Add(duration)), err
	}
	timeText := strings.TrimPrefix(text, "T")
	if strings.IndexByte(timeText, ':') == 2 {
		text = dayZero + "T" + timeText
	}
	for _, layout := range []string{"2006-01-02T15:04:05", time.DateOnly, "2006-01-02T15:04"} {
		for _, zoneLayout := range []string{"", "Z07:00"} {
			if timestamp, err := time.Parse(layout+zoneLayout, text); err == nil {
				return toSeconds(timestamp), nil
			}
		}
	}
	return 0, fmt.Errorf("%q is not an ISO 8601 date or time", text)
}

// findDateStyles returns, by style index, whether the style formats a number as a date or time.
func (w *Workbook) findDateStyles() (map[int]bool, error) {
	type numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Formats []numberFormat `xml:"numFmts>numFmt"`
		Cells   []numberFormat `xml:"cellXfs>xf"`
	}
	err := w.decodePart(w.relationshipTargets["styles"], &styles)
	codes, isDate := map[int]string{}, map[int]bool{}
	for _, format := range styles.Formats {
		codes[format.ID] = format.Code
	}
	for i, style := range styles.Cells {
		if code, isCustom := codes[style.ID]; isCustom {
			isDate[i] = isDateFormat(code)
		} else {
			isDate[i] = 14 <= style.ID && style.ID <= 22 || 27 <= style.ID && style.ID <= 36 ||
				45 <= style.ID && style.ID <= 47 || 50 <= style.ID && style.ID <= 58
		}
	}
	return isDate, err
}

// isDateFormat reports whether the number format code has a date or time specifier outside its literal text and
// brackets.
func isDateFormat(code string) bool {
	for code != "" {
		switch character, remaining := code[:1], code[1:]; character {
		case `"`:
			_, code, _ = strings.Cut(remaining, `"`)
		case "[":
			_, code, _ = strings.Cut(remaining, "]")
		case `\`, "_", "*":
			code = remaining[min(1, len(remaining)):]
		default:
			code = remaining
			if strings.Contains("dmyhsDMYHS", character) {
				return true
			}
		}
	}
	return false
}
