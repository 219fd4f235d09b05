// Package datetime provides dates, times and time differences.
package datetime

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-datetime", Title: "Dates and times", Package: "base",
	Tables: [][]eval.Builtin{dateBuiltins, timeFormatBuiltins, durationBuiltins, timeMethodBuiltins, sequenceBuiltins},
}
