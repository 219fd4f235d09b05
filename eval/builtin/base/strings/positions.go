package strings

import (
	"slices"
	"unicode/utf8"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

var positionBuiltins = []eval.Builtin{
	{
		Name: "regexpr", Params: "pattern, text, " + dialectParams, Fn: findFirstMatches,
		Help:    "Returns the position of the first match of a regular expression in each string, or -1.",
		Example: `regexpr("[0-9]+", c("X12", "Y"))`,
	},
	{
		Name: "gregexpr", Aliases: []string{"regexec"}, Params: "pattern, text, " + dialectParams, Fn: findMatchLists,
		Help:    "Finds every match of a regular expression in each string; regexec finds the first and its groups.",
		Example: `gregexpr("[A-Z]", "[AB][BC]")[[1]]`,
	},
}

// spans holds matches in R's representation: one-based starts and lengths.
type spans struct{ starts, lengths []int32 }

// An offsetConverter converts byte offsets in text to character positions, in linear total time if the
// offsets ascend.
type offsetConverter struct {
	text             string
	inBytes          bool
	offset, position int
}

func (converter *offsetConverter) toPosition(offset int) int32 {
	if converter.inBytes {
		return int32(offset)
	}
	if offset < converter.offset {
		converter.position -= utf8.RuneCountInString(converter.text[offset:converter.offset])
	} else {
		converter.position += utf8.RuneCountInString(converter.text[converter.offset:offset])
	}
	converter.offset = offset
	return int32(converter.position)
}

func (s *spans) appendGroup(converter *offsetConverter, m match, group int) {
	start, length := int32(-1), int32(-1)
	switch {
	case converter.text == value.NAString:
		start, length = value.NAInt, value.NAInt
	case m != nil && m[2*group] >= 0:
		start = converter.toPosition(m[2*group]) + 1
		length = converter.toPosition(m[2*group+1]) + 1 - start
	}
	s.starts, s.lengths = append(s.starts, start), append(s.lengths, length)
}

// A search is the state of one call of regexpr, gregexpr or regexec.
type search struct {
	*pattern
	texts               []string
	inBytes             bool
	indexType, useBytes value.Value
}

func newSearch(c *eval.Call) search {
	s := search{
		pattern: readPattern(c), texts: vectorargs.ReadAsStrings(c, "text"), inBytes: c.Bool("useBytes"),
		indexType: value.Str("chars"), useBytes: value.Lgl(true),
	}
	if s.pattern == nil {
		panic(c.NewArgumentError("pattern", "one string"))
	}
	if s.inBytes {
		s.indexType = value.Str("bytes")
	}
	// R reports byte positions if every string is ASCII.
	s.inBytes = s.inBytes || !slices.ContainsFunc(s.texts, func(text string) bool { return !isASCII(text) })
	return s
}

// findMatches returns up to limit matches for each string, or a single nil match for a string that has none.
func (s search) findMatches(c *eval.Call, limit int) [][]match {
	noMatch := []match{nil}
	return mapWithPattern(c, s.pattern, s.texts, func(p *pattern, text string) []match {
		matches := p.find(nil, text, limit)
		switch n := len(matches); {
		case n == 0 || text == value.NAString:
			return noMatch
		case n > 1 && matches[n-1][0] == len(text):
			return matches[:n-1] // R does not search again at the end of the string
		}
		return matches
	})
}

// buildResult returns R's value for the spans of the matches and of each group.
func (s search) buildResult(matchSpans spans, groups []spans) value.Value {
	result := value.With(value.Of(matchSpans.starts), "match.length", value.Of(matchSpans.lengths))
	if s.inBytes {
		result = value.With(value.With(result, "index.type", s.indexType), "useBytes", s.useBytes)
	}
	if len(groups) == 0 {
		return result
	}
	var groupSpans spans
	for _, group := range groups {
		groupSpans.starts = append(groupSpans.starts, group.starts...)
		groupSpans.lengths = append(groupSpans.lengths, group.lengths...)
	}
	makeMatrix := func(cells []int32) value.Value {
		return value.WithDimNames(value.WithDim(value.Of(cells), len(matchSpans.starts), len(groups)), nil, nil,
			s.groupNames)
	}
	result = value.With(value.With(result, "capture.start", makeMatrix(groupSpans.starts)), "capture.length",
		makeMatrix(groupSpans.lengths))
	return value.With(result, "capture.names", value.Of(s.groupNames))
}

// allocateCaptures returns empty spans for each group if perl is TRUE, and otherwise nil: R reports groups
// only for Perl patterns.
func (s search) allocateCaptures(c *eval.Call) []spans {
	if c.Bool("perl") {
		return make([]spans, len(s.groupNames))
	}
	return nil
}

func (s search) appendSpans(text string, matches []match, matchSpans *spans, groups []spans) {
	converter := offsetConverter{text: text, inBytes: s.inBytes}
	for _, m := range matches {
		matchSpans.appendGroup(&converter, m, 0)
		for k := range groups {
			groups[k].appendGroup(&converter, m, k+1)
		}
	}
}

func findFirstMatches(c *eval.Call) value.Value {
	s := newSearch(c)
	matchSpans, groups := spans{}, s.allocateCaptures(c)
	for i, matches := range s.findMatches(c, 1) {
		c.CheckInterrupt()
		s.appendSpans(s.texts[i], matches, &matchSpans, groups)
	}
	return s.buildResult(matchSpans, groups)
}

func findMatchLists(c *eval.Call) value.Value {
	s, limit := newSearch(c), 1
	if c.Name() == "gregexpr" {
		limit = -1
	}
	return value.Of(value.Zip(s.texts, s.findMatches(c, limit), len(s.texts),
		func(text string, matches []match) value.Value {
			c.CheckInterrupt()
			switch {
			case text == value.NAString:
				return value.With(value.Scalar(value.NAInt), "match.length", value.Scalar(value.NAInt))
			case limit == 1:
				return s.buildGroupResult(text, matches[0])
			}
			matchSpans, groups := spans{}, s.allocateCaptures(c)
			s.appendSpans(text, matches, &matchSpans, groups)
			return s.buildResult(matchSpans, groups)
		}))
}

// buildGroupResult returns the result of regexec for text: the span of m, followed by that of each group.
func (s search) buildGroupResult(text string, m match) value.Value {
	groupSpans, converter := spans{}, offsetConverter{text: text, inBytes: s.inBytes}
	for group := range max(1, len(m)/2) {
		groupSpans.appendGroup(&converter, m, group)
		if group > 0 && m[2*group] < 0 {
			groupSpans.starts[group], groupSpans.lengths[group] = 0, 0
		}
	}
	if m != nil && slices.ContainsFunc(s.groupNames, func(name string) bool { return name != "" }) {
		return value.WithNames(s.buildResult(groupSpans, nil), append([]string{""}, s.groupNames...))
	}
	return s.buildResult(groupSpans, nil)
}
