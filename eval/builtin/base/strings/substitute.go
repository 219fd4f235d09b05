package strings

import (
	"strings"
	"unicode/utf8"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/graphs/base/memory"
)

var substituteBuiltins = []eval.Builtin{
	{
		Name: "sub", Aliases: []string{"gsub"}, Params: "pattern, replacement, x, " + dialectParams,
		Fn: substituteMatches,
		Help: "Replaces the first match of a regular expression in each string; gsub replaces every match.\n\n" +
			`In the replacement, \\1 to \\9 stand for the groups in parentheses. With perl = TRUE, ` +
			`\\U and \\L change the case of those that follow, until \\E.`,
		Example: `gsub("(\\w+):(\\w+)", "\\2 -- \\1", "smoke:phys")`,
	},
	{
		Name: "strsplit", Params: "x, split, fixed = FALSE, perl = FALSE, useBytes = FALSE", Fn: splitStrings,
		Help:    `Splits each string at the matches of a regular expression, or into characters if that is "".`,
		Example: `strsplit(c("A:B", "B:C:D"), ":")`,
	},
	{
		Name: "trimws", Params: `x, which = c("both", "left", "right"), whitespace = "[ \t\r\n]"`, Fn: trimWhitespace,
		Help: "Removes leading and trailing whitespace.", Example: `trimws("  a ")`,
	},
}

// A replacementSegment is literal text, optionally followed by a back-reference to a group.
type replacementSegment struct {
	text        string
	group       int // -1 if there is no back-reference
	convertCase func(string) string
}

func parseReplacement(replacement string, perl bool) (segments []replacementSegment) {
	current := replacementSegment{group: -1}
	for {
		before, after, _ := strings.Cut(replacement, `\`)
		current.text += before
		if after == "" {
			return append(segments, current)
		}
		switch escapeCharacter := after[0]; {
		case escapeCharacter >= '1' && escapeCharacter <= '9':
			segments = append(segments, replacementSegment{
				current.text, int(escapeCharacter - '0'), current.convertCase,
			})
			current.text = ""
		case perl && escapeCharacter == 'U':
			current.convertCase = strings.ToUpper
		case perl && escapeCharacter == 'L':
			current.convertCase = strings.ToLower
		case perl && escapeCharacter == 'E':
			current.convertCase = nil
		default:
			current.text += after[:1]
		}
		replacement = after[1:]
	}
}

func (p replacementSegment) appendTo(out []byte, s string, m match) []byte {
	out = append(out, p.text...)
	if p.group < 0 || 2*p.group >= len(m) || m[2*p.group] < 0 {
		return out
	}
	group := s[m[2*p.group]:m[2*p.group+1]]
	if p.convertCase != nil {
		group = p.convertCase(group)
	}
	return append(out, group...)
}

func substituteMatches(c *eval.Call) value.Value {
	p, replacement, limit := readPattern(c), readFirstString(c, "replacement"), -1
	if c.Name() == "sub" {
		limit = 1
	}
	segments := []replacementSegment{{text: replacement, group: -1}}
	if !c.Bool("fixed") {
		segments = parseReplacement(replacement, c.Bool("perl"))
	}
	if p == nil {
		return mapStrings(c, "x", func(string) string { return value.NAString })
	}
	return withStringAttributes(mapWithPattern(c, p, vectorargs.ReadAsStrings(c, "x"),
		func(p *pattern, s string) string {
			p.matchBuffer = p.find(p.matchBuffer, s, limit)
			if len(p.matchBuffer) == 0 || s == value.NAString {
				return s
			}
			if replacement == value.NAString {
				return replacement
			}
			// the factor allows for the growth of the buffer
			value.Check(memory.Check(3 * float64(len(s)+len(p.matchBuffer)*len(replacement))))
			out, copiedEnd := p.outputBuffer[:0], 0
			for _, m := range p.matchBuffer {
				out, copiedEnd = append(out, s[copiedEnd:m[0]]...), m[1]
				for _, segment := range segments {
					out = segment.appendTo(out, s, m)
				}
			}
			p.outputBuffer = append(out, s[copiedEnd:]...)
			return string(p.outputBuffer)
		}), c.Arg("x"))
}

func splitStrings(c *eval.Call) value.Value {
	if c.Arg("x").Type() != value.CharacterType {
		panic(value.Errorf("non-character argument").Detailf(": 'x' is %s", eval.Describe(c.Arg("x"))))
	}
	texts, separators := vectorargs.ReadCharacterVector(c, "x"), vectorargs.ReadAsStrings(c, "split")
	if len(separators) == 0 {
		separators = []string{""}
	}
	if len(separators) == 1 {
		return value.WithNames(value.Of(splitAt(c, texts, separators[0])), value.Names(c.Arg("x")))
	}
	lists := value.Zip(texts, separators, len(texts), func(s, separator string) value.Value {
		c.CheckInterrupt()
		return splitAt(c, []string{s}, separator)[0]
	})
	return value.WithNames(value.Of(lists), value.Names(c.Arg("x")))
}

func splitAt(c *eval.Call, texts []string, separator string) []value.Value {
	if separator == value.NAString {
		return value.AsList(value.Of(texts))
	}
	p := getCachedPattern(c, patternKey{
		source: separator, fixed: c.Bool("fixed"), perl: c.Bool("perl"), useBytes: c.Bool("useBytes"),
	})
	return mapWithPattern(c, p, texts, func(p *pattern, s string) value.Value {
		switch {
		case s == value.NAString:
			return value.Str(s)
		case separator == "" && !p.key.useBytes:
			return value.Of(strings.Split(s, ""))
		}
		p.partBuffer = p.split(p.partBuffer[:0], s)
		return value.Of(append([]string{}, p.partBuffer...))
	})
}

// split appends the parts of s between matches to parts. As in R, each search starts at the beginning of the
// remaining text, and an empty match splits off one character.
func (p *pattern) split(parts []string, s string) []string {
	for s != "" {
		p.matchBuffer = p.find(p.matchBuffer, s, 1)
		if len(p.matchBuffer) == 0 {
			return append(parts, s)
		}
		start, end := p.matchBuffer[0][0], p.matchBuffer[0][1]
		if end == 0 {
			_, start = utf8.DecodeRuneInString(s)
			if p.key.useBytes {
				start = 1
			}
			end = start
		}
		parts, s = append(parts, s[:start]), s[end:]
	}
	return parts
}

func trimWhitespace(c *eval.Call) value.Value {
	side, whitespace := c.Choice("which"), c.String("whitespace")
	trimLeft := func(s string) string { return strings.TrimLeft(s, " \t\r\n") }
	trimRight := func(s string) string { return strings.TrimRight(s, " \t\r\n") }
	if c.Has("whitespace") {
		newRemover := func(source string) func(string) string {
			p := getCachedPattern(c, patternKey{source: source, perl: true})
			return func(s string) string {
				matches := p.find(nil, s, 1)
				if len(matches) > 0 {
					return s[:matches[0][0]] + s[matches[0][1]:]
				}
				return s
			}
		}
		trimLeft, trimRight = newRemover("^(?:"+whitespace+")+"), newRemover("(?:"+whitespace+")+$")
	}
	return mapStrings(c, "x", func(s string) string {
		if side != "right" {
			s = trimLeft(s)
		}
		if side != "left" {
			s = trimRight(s)
		}
		return s
	})
}
