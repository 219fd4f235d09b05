package strings

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

var prefixBuiltins = []eval.Builtin{
	{
		Name: "pmatch", Params: "x, table, nomatch = NA_integer_, duplicates.ok = FALSE", Fn: matchPrefixes,
		Help:    "Finds the unique entry of table that has each string as a prefix.",
		Example: `pmatch("sm", c("smoke", "phys"))`,
	},
	{
		Name: "charmatch", Params: "x, table, nomatch = NA_integer_", Fn: matchPrefixesOrZero,
		Help:    "Finds the entry of table that has each string as a prefix, returning 0 if there are several.",
		Example: `charmatch("p", c("phys", "protein"))`,
	},
}

// findCandidates returns the one-based positions in table whose zero-based indexes satisfy predicate.
func findCandidates(table []string, predicate func(j int) bool) (positions []int32) {
	for j := range table {
		if predicate(j) {
			positions = append(positions, int32(j+1))
		}
	}
	return positions
}

func readStringsWithLiteralNA(c *eval.Call, name string) []string {
	return value.Map(vectorargs.ReadAsStrings(c, name), value.FormatNAString)
}

func matchPrefixes(c *eval.Call) value.Value {
	texts := readStringsWithLiteralNA(c, "x")
	table := readStringsWithLiteralNA(c, "table")
	allowDuplicates := c.Bool("duplicates.ok")
	results, isUsed := make([]int32, len(texts)), make([]bool, len(table))
	for _, isExact := range []bool{true, false} {
		for i, s := range texts {
			c.CheckInterrupt()
			if results[i] != 0 || s == "" {
				continue
			}
			positions := findCandidates(table, func(j int) bool {
				return !isUsed[j] && (table[j] == s || !isExact && strings.HasPrefix(table[j], s))
			})
			if len(positions) == 1 || isExact && len(positions) > 1 {
				results[i], isUsed[positions[0]-1] = positions[0], !allowDuplicates
			}
		}
	}
	noMatch := value.AsInt32s(value.Num(c.Float("nomatch")))[0]
	for i := range results {
		if results[i] == 0 {
			results[i] = noMatch
		}
	}
	return value.Of(results)
}

func matchPrefixesOrZero(c *eval.Call) value.Value {
	table, noMatch := readStringsWithLiteralNA(c, "table"), value.AsInt32s(value.Num(c.Float("nomatch")))[0]
	return value.Of(value.Map(readStringsWithLiteralNA(c, "x"), func(s string) int32 {
		c.CheckInterrupt()
		positions := findCandidates(table, func(j int) bool { return table[j] == s })
		if positions == nil {
			positions = findCandidates(table, func(j int) bool { return strings.HasPrefix(table[j], s) })
		}
		switch len(positions) {
		case 0:
			return noMatch
		case 1:
			return positions[0]
		}
		return 0
	}))
}
