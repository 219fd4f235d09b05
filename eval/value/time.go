package value

// IsInstant reports whether v holds dates, or times as numbers of seconds.
func IsInstant(v Value) bool { return Inherits(v, "Date") || Inherits(v, "POSIXct") }

// IsTemporal reports whether v represents dates, times or durations.
func IsTemporal(v Value) bool { return IsInstant(v) || Inherits(v, "difftime") }

// NewTimes returns seconds since 1970 as POSIXct. A Null zone is the local time zone.
func NewTimes(seconds []float64, zone Value) Value {
	return With(WithClass(Of(seconds), "POSIXct", "POSIXt"), "tzone", zone)
}
