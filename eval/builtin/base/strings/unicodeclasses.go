package strings

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// posixClasses holds the non-ASCII contents of the POSIX classes, for a bracket expression. As in R, the letters are
// the characters with the property Alphabetic, which includes vowel signs, and the digits of other scripts.
// Punctuation is every other visible character.
type posixClasses struct{ alpha, upper, lower, punct string }

var getPOSIXClasses = sync.OnceValue(func() posixClasses {
	includeAll := func(rune) bool { return true }
	isNotAlphabetic := func(r rune) bool { return !unicode.Is(unicode.Other_Alphabetic, r) }
	return posixClasses{
		alpha: `\p{L}\p{Nl}` + formatRanges(unicode.Other_Alphabetic, includeAll) +
			formatRanges(unicode.Nd, includeAll),
		upper: `\p{Lu}\p{Lt}` + formatRanges(unicode.Other_Uppercase, includeAll),
		lower: `\p{Ll}` + formatRanges(unicode.Other_Lowercase, includeAll) + "\u01c5\u01c8\u01cb\u01f2",
		punct: `\p{P}\p{No}\p{Cf}\p{Co}` + noBreakSpaces + formatRanges(unicode.M, isNotAlphabetic) +
			formatRanges(unicode.S, isNotAlphabetic),
	}
})

const noBreakSpaces = "\u00a0\u2007\u202f"

// formatRanges returns the non-ASCII characters of table that satisfy isIncluded, as ranges for a bracket expression.
func formatRanges(table *unicode.RangeTable, isIncluded func(rune) bool) string {
	var bounds []rune
	addRange := func(low, high, stride rune) {
		for r := low; r <= high; r += stride {
			switch last := len(bounds) - 1; {
			case r < utf8.RuneSelf || !isIncluded(r):
			case last > 0 && bounds[last] == r-1:
				bounds[last] = r
			default:
				bounds = append(bounds, r, r)
			}
		}
	}
	for _, r := range table.R16 {
		addRange(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	for _, r := range table.R32 {
		addRange(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	var text strings.Builder
	for i := 0; i < len(bounds); i += 2 {
		text.WriteString(string(bounds[i]) + "-" + string(bounds[i+1]))
	}
	return text.String()
}

// expandUnicodeClass returns the non-ASCII contents of the POSIX class name, for a bracket expression.
func expandUnicodeClass(name string, isPerl bool) string {
	const blanks = "\u1680\u2000-\u2006\u2008-\u200a\u205f\u3000" // excludes the no-break spaces
	const visible = `\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}`
	if isPerl {
		return map[string]string{
			"alpha": `\p{L}`, "alnum": `\p{L}\p{N}`, "word": `\p{L}\p{N}\p{Mn}\p{Pc}`, "digit": `\p{Nd}`,
			"upper": `\p{Lu}`, "lower": `\p{Ll}`, "space": `\p{Z}\x85`, "blank": `\p{Zs}`, "punct": `\p{P}`,
			"cntrl": `\p{Cc}`, "graph": visible, "print": visible + `\p{Zs}`,
		}[name]
	}
	switch name {
	case "alpha", "alnum", "word":
		return getPOSIXClasses().alpha
	case "upper":
		return getPOSIXClasses().upper
	case "lower":
		return getPOSIXClasses().lower
	case "punct":
		return getPOSIXClasses().punct
	}
	return map[string]string{
		"space": blanks + "\u2028\u2029", "blank": blanks, "cntrl": `\p{Cc}` + "\u2028\u2029",
		"graph": visible + `\p{Co}` + noBreakSpaces, "print": visible + `\p{Co}\p{Zs}`,
	}[name]
}

// isUnicodeWordCharacter reports whether r, which is not ASCII, is in the class "word" of expandUnicodeClass.
func isUnicodeWordCharacter(r rune, isPerl bool) bool {
	if isPerl {
		return unicode.In(r, unicode.L, unicode.N, unicode.Mn, unicode.Pc)
	}
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Nd, unicode.Other_Alphabetic)
}
