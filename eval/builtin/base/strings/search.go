package strings

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

const dialectParams = "ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE"

var searchBuiltins = []eval.Builtin{
	{
		Name: "grepl", Params: "pattern, x, " + dialectParams,
		Fn: func(c *eval.Call) value.Value { return value.Of(testMatches(c)) },
		Help: "Tests which strings match a regular expression.\n\n" +
			"Patterns are POSIX extended expressions, or Perl's with perl = TRUE, or literal strings with fixed = " +
			"TRUE.",
		Example: `grepl("^p", c("phys", "smoke"))`,
	},
	{
		Name: "grep",
		Params: "pattern, x, ignore.case = FALSE, perl = FALSE, value = FALSE, fixed = FALSE, useBytes = FALSE, " +
			"invert = FALSE",
		Fn:      selectMatches,
		Help:    "Returns the positions, or the values, of the strings that match a regular expression.",
		Example: `grep("^p", c("phys", "smoke"), value = TRUE)`,
	},
	{
		Name: "grepv",
		Params: "pattern, x, ignore.case = FALSE, perl = FALSE, value = TRUE, fixed = FALSE, useBytes = FALSE, " +
			"invert = FALSE",
		Fn:   selectMatches,
		Help: "Returns the strings that match a regular expression.", Example: `grepv("^p", c("phys", "smoke"))`,
	},
	{
		Name: "glob2rx", Package: "utils", Params: "pattern, trim.head = FALSE, trim.tail = TRUE", Fn: globToPattern,
		Help: "Converts a wildcard pattern to a regular expression.", Example: `glob2rx("*.csv")`,
	},
}

// readPattern returns the compiled argument pattern, or nil if it is NA.
func readPattern(c *eval.Call) *pattern {
	key := patternKey{
		source: readFirstString(c, "pattern"), fixed: c.Bool("fixed"), perl: c.Bool("perl"),
		ignoreCase: c.Bool("ignore.case"), useBytes: c.Bool("useBytes"),
	}
	if key.fixed && key.ignoreCase {
		c.Warnf("argument 'ignore.case = TRUE' will be ignored")
	}
	if key.source == value.NAString {
		return nil
	}
	return getCachedPattern(c, key)
}

func testMatches(c *eval.Call) []value.Bool {
	p, texts := readPattern(c), vectorargs.ReadAsStrings(c, "x")
	if p == nil {
		return slices.Repeat([]value.Bool{value.NABool}, len(texts))
	}
	return mapWithPattern(c, p, texts, func(p *pattern, s string) value.Bool {
		return value.BoolOf(s != value.NAString && p.isMatch(s))
	})
}

func selectMatches(c *eval.Call) value.Value {
	texts, targetResult, positions := vectorargs.ReadAsStrings(c, "x"), value.BoolOf(!c.Bool("invert")), []int{}
	for i, isMatch := range testMatches(c) {
		switch isMatch {
		case value.NABool:
			positions = append(positions, -1)
		case targetResult:
			positions = append(positions, i)
		}
	}
	if c.Bool("value") {
		return value.Select(value.WithNames(value.Of(texts), value.Names(c.Arg("x"))), positions)
	}
	return value.Sequence(1, len(texts)).Take(positions)
}

func globToPattern(c *eval.Call) value.Value {
	wildcardReplacer := strings.NewReplacer(".", `\.`, "*", ".*", "?", ".", "(", `\(`, "[", `\[`, "{", `\{`, "+", `\+`)
	return mapStrings(c, "pattern", func(s string) string {
		s = "^" + wildcardReplacer.Replace(s) + "$"
		if c.Bool("trim.tail") {
			s = strings.TrimSuffix(s, ".*$")
		}
		if c.Bool("trim.head") {
			s = strings.TrimPrefix(s, "^.*")
		}
		return s
	})
}
