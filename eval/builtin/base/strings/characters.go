package strings

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/format"
	"chordal/eval/value"
)

var characterBuiltins = []eval.Builtin{
	{
		Name: "nchar", Params: `x, type = c("chars", "bytes", "width"), allowNA = FALSE, keepNA = NA`,
		Fn:   countCharacters,
		Help: "Counts the characters of strings.", Example: `nchar(c("smoke", "phys"))`,
	},
	{
		Name: "nzchar", Params: "x, keepNA = FALSE", Fn: func(c *eval.Call) value.Value {
			keepNA := value.Identical(c.Arg("keepNA"), value.Lgl(true))
			return value.Of(value.Map(vectorargs.ReadAsStrings(c, "x"), func(s string) value.Bool {
				if keepNA && s == value.NAString {
					return value.NABool
				}
				return value.BoolOf(s != "")
			}))
		},
		Help: "Tests which strings are not empty.", Example: `nzchar(c("", "a"))`,
	},
	{
		Name: "substr", Params: "x, start, stop",
		Fn:   func(c *eval.Call) value.Value { return extractSubstrings(c, "x", "start", "stop") },
		Help: "Extracts the characters between two positions of each string.", Example: `substr("protein", 1, 4)`,
	},
	{
		Name: "substring", Params: "text, first, last = 1000000L",
		Fn:      func(c *eval.Call) value.Value { return extractSubstrings(c, "text", "first", "last") },
		Help:    "Extracts characters between positions, recycling the strings too.",
		Example: `substring("ABC", 1:3, 1:3)`,
	},
	{
		Name: "substr<-", Params: "x, start, stop, value",
		Fn:      func(c *eval.Call) value.Value { return replaceSubstrings(c, "x", "start", "stop") },
		Help:    "Overwrites characters of strings, which keep their length.",
		Example: "x <- \"smoke\"\nsubstr(x, 1, 1) <- \"S\"\nx",
	},
	{
		Name: "substring<-", Params: "text, first, last = 1000000L, value",
		Fn:      func(c *eval.Call) value.Value { return replaceSubstrings(c, "text", "first", "last") },
		Help:    "Overwrites characters of strings from a position on.",
		Example: "x <- \"smoke\"\nsubstring(x, 2) <- \"MO\"\nx",
	},
	{
		Name: "toupper", Params: "x", Fn: func(c *eval.Call) value.Value { return mapCharacters(c, unicode.ToUpper) },
		Help: "Converts letters to upper case.", Example: `toupper("abc")`,
	},
	{
		Name: "tolower", Params: "x", Fn: func(c *eval.Call) value.Value { return mapCharacters(c, unicode.ToLower) },
		Help: "Converts letters to lower case.", Example: `tolower("ABC")`,
	},
	{
		Name: "casefold", Params: "x, upper = FALSE", Fn: func(c *eval.Call) value.Value {
			if c.Bool("upper") {
				return mapCharacters(c, unicode.ToUpper)
			}
			return mapCharacters(c, unicode.ToLower)
		},
		Help: "Changes the case of letters.", Example: `casefold("ABC")`,
	},
	{
		Name: "chartr", Params: "old, new, x", Fn: translateCharacters,
		Help:    "Replaces each character of old by the matching one of new. Both may contain ranges such as a-z.",
		Example: `chartr("yn", "10", "ynny")`,
	},
	{
		Name: "strtrim", Params: "x, width", Fn: func(c *eval.Call) value.Value {
			widths := c.Ints("width")
			if len(widths) == 0 || slices.Min(widths) < 0 {
				panic(c.NewArgumentError("width", "zero or more"))
			}
			return mapStringsWithIndex(c, "x", func(i int, s string) string {
				return format.Truncate(s, widths[i%len(widths)])
			})
		},
		Help: "Truncates strings to a display width.", Example: `strtrim("protein", 4)`,
	},
	{
		Name: "strrep", Params: "x, times", Fn: repeatStrings,
		Help: "Repeats each string.", Example: `strrep("-", 20)`,
	},
	{
		Name: "startsWith", Params: "x, prefix",
		Fn:   func(c *eval.Call) value.Value { return matchAffixes(c, "prefix", strings.HasPrefix) },
		Help: "Tests which strings start with a prefix.", Example: `startsWith(c("smoke", "phys"), "s")`,
	},
	{
		Name: "endsWith", Params: "x, suffix",
		Fn:   func(c *eval.Call) value.Value { return matchAffixes(c, "suffix", strings.HasSuffix) },
		Help: "Tests which strings end with a suffix.", Example: `endsWith(c("a.csv", "b.R"), ".R")`,
	},
}

func newInvalidUTF8Error(i int) *value.Error {
	return value.Errorf("invalid multibyte string, element %d", i+1).Detailf(
		`: 'x' is not UTF-8; convert it with iconv(x, "windows-1252", "UTF-8")`)
}

// mapCharacters applies f to each character of the argument x. Invalid UTF-8 is an error, because strings.Map
// would replace those bytes.
func mapCharacters(c *eval.Call, f func(rune) rune) value.Value {
	return mapStringsWithIndex(c, "x", func(i int, s string) string {
		if !utf8.ValidString(s) {
			panic(newInvalidUTF8Error(i))
		}
		return strings.Map(f, s)
	})
}

func countCharacters(c *eval.Call) value.Value {
	x, unit := c.Arg("x"), c.Choice("type")
	if value.IsFactor(x) {
		panic(value.Errorf("'nchar()' requires a character vector"))
	}
	countUnits, keepNA := utf8.RuneCountInString, true
	switch unit {
	case "bytes":
		countUnits = func(s string) int { return len(s) }
	case "width":
		countUnits, keepNA = format.Width, false
	}
	if !value.Identical(c.Arg("keepNA"), value.Scalar(value.NABool)) {
		keepNA = c.Bool("keepNA")
	}
	texts, allowNA := c.Labels(x), c.Bool("allowNA")
	counts := make([]int32, len(texts))
	for i, s := range texts {
		c.CheckInterrupt()
		switch isInvalid := unit != "bytes" && !utf8.ValidString(s); {
		case isInvalid && !allowNA:
			panic(newInvalidUTF8Error(i))
		case isInvalid || s == value.NAString && keepNA:
			counts[i] = value.NAInt
		default:
			counts[i] = int32(countUnits(value.FormatNAString(s)))
		}
	}
	return value.WithShapeOf(value.Of(counts), x)
}

// readPositions returns the named argument as a non-empty vector of integers, which may be NA.
func readPositions(c *eval.Call, name string) []int32 {
	if c.Vector(name).Len() == 0 {
		panic(c.NewArgumentError(name, "at least one number"))
	}
	return value.AsInt32s(c.Arg(name))
}

// skipCharacters returns the byte offset in s after the first n characters.
func skipCharacters(s string, n int) int {
	if n >= len(s) {
		return len(s)
	}
	for offset := range s {
		n--
		if n < 0 {
			return offset
		}
	}
	return len(s)
}

// findByteRange returns the half-open byte range of s that holds the characters at the one-based positions
// first to last.
func findByteRange(s string, first, last int32) (start, end int) {
	first = max(first, 1)
	start = skipCharacters(s, int(first)-1)
	return start, start + skipCharacters(s[start:], int(last)-int(first)+1)
}

func extractSubstrings(c *eval.Call, param, firstParam, lastParam string) value.Value {
	texts := vectorargs.ReadAsStrings(c, param)
	if len(texts) == 0 {
		return value.Strs()
	}
	firstPositions, lastPositions, n := readPositions(c, firstParam), readPositions(c, lastParam), len(texts)
	if !c.Has(lastParam) {
		lastPositions = []int32{value.MaxLength}
	}
	if c.Name() == "substring" {
		n = max(n, len(firstPositions), len(lastPositions))
	}
	parts := make([]string, n)
	for i := range parts {
		c.CheckInterrupt()
		s := texts[i%len(texts)]
		first := firstPositions[i%len(firstPositions)]
		last := lastPositions[i%len(lastPositions)]
		parts[i] = value.NAString
		if s != value.NAString && first != value.NAInt && last != value.NAInt {
			start, end := findByteRange(s, first, last)
			parts[i] = s[start:end]
		}
	}
	return withStringAttributes(parts, c.Arg(param))
}

func replaceSubstrings(c *eval.Call, param, firstParam, lastParam string) value.Value {
	firstPositions := readPositions(c, firstParam)
	lastPositions := readPositions(c, lastParam)
	replacements := vectorargs.ReadAsStrings(c, "value")
	if len(replacements) == 0 {
		panic(c.NewArgumentError("value", "at least one string"))
	}
	return mapStringsWithIndex(c, param, func(i int, s string) string {
		first := firstPositions[i%len(firstPositions)]
		last := lastPositions[i%len(lastPositions)]
		replacement := replacements[i%len(replacements)]
		if first == value.NAInt || last == value.NAInt || replacement == value.NAString {
			return value.NAString
		}
		start, end := findByteRange(s, first, last)
		n := min(utf8.RuneCountInString(s[start:end]), utf8.RuneCountInString(replacement))
		return s[:start] + replacement[:skipCharacters(replacement, n)] + s[start+skipCharacters(s[start:], n):]
	})
}

func expandRanges(spec string) (characters []rune) {
	runes := []rune(spec)
	for i := 0; i < len(runes); i++ {
		if i+2 >= len(runes) || runes[i+1] != '-' {
			characters = append(characters, runes[i])
			continue
		}
		if runes[i] > runes[i+2] {
			panic(value.Errorf("decreasing range specification ('%s')", string(runes[i:i+3])))
		}
		for r := runes[i]; r <= runes[i+2]; r++ {
			characters = append(characters, r)
		}
		i += 2
	}
	return characters
}

func translateCharacters(c *eval.Call) value.Value {
	oldCharacters, newCharacters := expandRanges(c.String("old")), expandRanges(c.String("new"))
	if len(oldCharacters) > len(newCharacters) {
		panic(value.Errorf("'old' is longer than 'new'"))
	}
	replacements := map[rune]rune{}
	for i, r := range oldCharacters {
		replacements[r] = newCharacters[i]
	}
	return mapCharacters(c, func(r rune) rune { return cmp.Or(replacements[r], r) })
}

func repeatStrings(c *eval.Call) value.Value {
	texts, times := vectorargs.ReadAsStrings(c, "x"), value.AsInt32s(c.Vector("times"))
	results := value.Zip(texts, times, vectorargs.ComputeRecycledLength(len(texts), len(times)),
		func(s string, n int32) string {
			if s == value.NAString || n == value.NAInt {
				return value.NAString
			}
			if n < 0 {
				panic(c.NewArgumentError("times", "zero or more"))
			}
			c.CheckInterrupt()
			value.CheckLength(float64(len(s)) * float64(n))
			return strings.Repeat(s, int(n))
		})
	if len(results) == len(texts) && value.IsAtomic(c.Arg("x")) {
		return value.WithNames(value.Of(results), value.Names(c.Arg("x")))
	}
	return value.Of(results)
}

func matchAffixes(c *eval.Call, param string, hasAffix func(s, affix string) bool) value.Value {
	texts, affixes := vectorargs.ReadCharacterVector(c, "x"), vectorargs.ReadCharacterVector(c, param)
	return value.Of(value.Zip(texts, affixes, vectorargs.ComputeRecycledLength(len(texts), len(affixes)),
		func(s, affix string) value.Bool {
			if s == value.NAString || affix == value.NAString {
				return value.NABool
			}
			return value.BoolOf(hasAffix(s, affix))
		}))
}

// withStringAttributes returns texts as an R vector. As in R, it has the attributes of x if x is a character
// vector of the same length.
func withStringAttributes(texts []string, x value.Value) value.Value {
	if x.Type() == value.CharacterType && x.Len() == len(texts) {
		return value.WithAttrsOf(value.Of(texts), x)
	}
	return value.Of(texts)
}
