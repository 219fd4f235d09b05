package fileargs

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

// NewTibble returns a tibble of the named columns.
func NewTibble(columns []value.Arg) value.Value {
	return value.WithClass(value.NewFrame(columns...), "tbl_df", "tbl", "data.frame")
}

// RepairNames applies the name repair in the argument param. By default it appends the column index to each
// empty or duplicate name.
func RepairNames(c *eval.Call, names []string, param string) []string {
	if value.IsFunction(c.Arg(param)) {
		repairedNames := value.AsStrings(c.Apply(c.Arg(param), value.Arg{Value: value.Of(names)}))
		if len(repairedNames) != len(names) {
			panic(c.NewArgumentError(param, "a function that returns one name for each column"))
		}
		return repairedNames
	}
	method := c.OneOf(param, "unique", "unique_quiet", "minimal", "check_unique", "universal", "universal_quiet")
	counts := map[string]int{"": 1}
	for _, name := range names {
		counts[name]++
	}
	repairedNames := slices.Clone(names)
	for j, name := range names {
		if counts[name] > 1 && method == "check_unique" {
			panic(value.Errorf("the name of column %d is empty or repeated", j+1))
		}
		if name != "" && strings.HasPrefix(method, "universal") {
			repairedNames[j] = value.AsStrings(c.Invoke("make.names", value.Str(name)))[0]
		}
		if counts[name] > 1 && method != "minimal" {
			repairedNames[j] += fmt.Sprint("...", j+1)
		}
	}
	return repairedNames
}

// NewUTCTimes returns Unix times in seconds as a POSIXct vector in UTC.
func NewUTCTimes(seconds []float64) value.Value {
	return value.NewTimes(seconds, value.Str("UTC"))
}
