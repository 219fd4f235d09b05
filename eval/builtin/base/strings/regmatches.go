package strings

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

var regmatchesBuiltins = []eval.Builtin{
	{
		Name: "regmatches", Params: "x, m, invert = FALSE", Fn: extractMatches,
		Help:    "Extracts the matches that regexpr, gregexpr or regexec found, or the substrings between them.",
		Example: "x <- \"X12 and X3\"\nregmatches(x, gregexpr(\"[0-9]+\", x))",
	},
	{
		Name: "regmatches<-", Params: "x, m, invert = FALSE, value", Fn: replaceMatches,
		Help:    "Replaces the matches that regexpr or gregexpr found.",
		Example: "x <- \"a-b\"\nregmatches(x, regexpr(\"-\", x)) <- \" to \"\nx",
	},
}

// readSpans returns the spans in the argument m for each of texts, whether they count bytes, and whether m is
// a list.
func readSpans(c *eval.Call, texts []string) (spansByString []spans, inBytes, isList bool) {
	m := c.Vector("m")
	if m.Len() != len(texts) {
		panic(value.Errorf("'x' and 'm' must have the same length"))
	}
	decodeSpans := func(v value.Value) spans {
		s := spans{value.AsInt32s(v), value.AsInt32s(v.Attr("match.length"))}
		if len(s.starts) != len(s.lengths) {
			panic(c.NewArgumentError("m", "the result of regexpr, gregexpr or regexec"))
		}
		inBytes = inBytes || value.Identical(v.Attr("useBytes"), value.Lgl(true))
		return s
	}
	if list, ok := m.(*value.List); ok {
		spansByString = value.Map(list.V, decodeSpans)
		return spansByString, inBytes, true
	}
	allSpans := decodeSpans(m)
	for i := range allSpans.starts {
		spansByString = append(spansByString, spans{allSpans.starts[i : i+1], allSpans.lengths[i : i+1]})
	}
	return spansByString, inBytes, false
}

// partition returns the matched substrings of text, and the unmatched substrings before, between and after
// them.
func (s spans) partition(text string, inBytes bool) (matchedParts, unmatchedParts []string) {
	if len(s.starts) == 0 || s.starts[0] < 0 {
		return []string{}, []string{text}
	}
	if text == value.NAString {
		return slices.Repeat([]string{text}, len(s.starts)), slices.Repeat([]string{text}, len(s.starts)+1)
	}
	size, getSubstring := len(text), func(from, to int) string { return text[from:to] }
	if !inBytes && !isASCII(text) {
		runes := []rune(text)
		size, getSubstring = len(runes), func(from, to int) string { return string(runes[from:to]) }
	}
	end := 0
	for k, start := range s.starts {
		from := min(max(int(start)-1, 0), size)
		to := min(from+max(int(s.lengths[k]), 0), size)
		matchedParts = append(matchedParts, getSubstring(from, to))
		unmatchedParts = append(unmatchedParts, getSubstring(min(end, from), from))
		end = to
	}
	return matchedParts, append(unmatchedParts, getSubstring(end, size))
}

func interleaveParts(outer, inner []string) (parts []string) {
	for k, s := range inner {
		parts = append(parts, outer[k], s)
	}
	return append(parts, outer[len(inner)])
}

func extractMatches(c *eval.Call) value.Value {
	texts := vectorargs.ReadAsStrings(c, "x")
	spansByString, inBytes, isList := readSpans(c, texts)
	includeAllParts := value.Identical(c.Arg("invert"), value.Scalar(value.NABool))
	invert := includeAllParts || c.Bool("invert")
	lists, matchedIndexes := make([]value.Value, len(texts)), []int{}
	for i, text := range texts {
		c.CheckInterrupt()
		matchedParts, unmatchedParts := spansByString[i].partition(text, inBytes)
		switch {
		case includeAllParts:
			lists[i] = value.Of(interleaveParts(unmatchedParts, matchedParts))
		case invert:
			lists[i] = value.Of(unmatchedParts)
		case len(matchedParts) > 0:
			lists[i], matchedIndexes = value.WithNames(value.Of(matchedParts), getGroupNames(c.Vector("m"), i)),
				append(matchedIndexes, i)
		default:
			lists[i] = value.Strs()
		}
	}
	result := value.WithNames(value.Of(lists), value.Names(c.Arg("x")))
	if isList || invert {
		return result
	}
	return value.Coerce(value.Unlist(value.Select(result, matchedIndexes), false, true), value.CharacterType)
}

func getGroupNames(m value.Vector, i int) []string {
	if list, ok := m.(*value.List); ok {
		return value.Names(list.V[i])
	}
	return nil
}

func replaceMatches(c *eval.Call) value.Value {
	spansByString, inBytes, isList := readSpans(c, vectorargs.ReadAsStrings(c, "x"))
	replacements, invert, matchedCount := value.Map(value.AsList(c.Arg("value")), value.Labels), c.Bool("invert"), 0
	return mapStringsWithIndex(c, "x", func(i int, text string) string {
		matchedParts, unmatchedParts := spansByString[i].partition(text, inBytes)
		target := matchedParts
		if invert {
			target = unmatchedParts
		}
		if len(target) == 0 {
			return text
		}
		matchedCount++
		if !isList && !invert { // only strings with a match consume a replacement
			i = matchedCount - 1
		}
		if len(replacements) == 0 || len(replacements[i%len(replacements)]) == 0 {
			panic(value.Errorf("must have replacement values for matches"))
		}
		stringReplacements := replacements[i%len(replacements)]
		for k := range target {
			target[k] = stringReplacements[k%len(stringReplacements)]
		}
		return strings.Join(value.Map(interleaveParts(unmatchedParts, matchedParts), value.FormatNAString), "")
	})
}
