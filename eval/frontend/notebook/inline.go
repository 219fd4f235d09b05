package notebook

import (
	"strings"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/lang"
)

var (
	inlineCodePattern       = compileLazily("`r[ #]([^`]+)`")
	quartoInlineCodePattern = compileLazily("`(?:r[ #]|\\{r\\} )([^`]+)`")
)

// expandInlineCode evaluates each `r code` span of prose in order, and returns the text and the values. As in knitr,
// a span runs wherever it is, unless its backtick is the third of a fence.
func (p *Presentation) expandInlineCode(prose textRange) (segments []segment, err error) {
	pattern, text, consumedOffset := inlineCodePattern(), prose.text(), 0
	if p.document.isQuarto() {
		pattern = quartoInlineCodePattern()
	}
	for offset := 0; err == nil; {
		match := pattern.FindStringSubmatchIndex(text[offset:])
		if match == nil {
			break
		}
		start, end, code := offset+match[0], offset+match[1], text[offset+match[2]:offset+match[3]]
		if strings.HasSuffix(text[:start], "``") {
			offset = start + 1
			continue
		}
		result := segment{kind: inlineValue}
		err = p.runAt(lang.Pos{Source: prose.source, Offset: prose.start + start}, func() {
			result.text = p.evaluateInlineCode(code)
		})
		segments = append(segments, segment{text: text[consumedOffset:start]}, result)
		offset, consumedOffset = end, end
	}
	return append(segments, segment{text: text[consumedOffset:]}), err
}

// evaluateInlineCode returns the formatted value of code, or "" if it is invisible.
func (p *Presentation) evaluateInlineCode(code string) string {
	in := p.session.Interp
	if p.document.IsNotebook {
		p.enterCodeDirectory()
	}
	var result value.Value = value.Null
	for _, expression := range value.Must(value.Parse("inline code", code)) {
		result = p.knit.evaluate(in, expression)
	}
	if !in.Visible {
		return ""
	}
	if hook, ok := p.knit.findOutputHook("inline"); ok {
		result = callHook(in, hook, value.Arg{Value: result})
	}
	return formatInlineValue(in, result)
}

func formatInlineValue(in *eval.Interp, v value.Value) string {
	if value.IsObject(v) || !value.IsAtomic(v) && v != value.Null {
		v = callHook(in, value.Named("as.character", in.MustFindFunction("as.character", in.Base)), value.Arg{Value: v})
	}
	elements := value.AsStrings(v)
	if v.Type() == value.DoubleType {
		elements = value.Map(value.AsDoubles(v), in.Format().FormatNumber)
	}
	return strings.Join(value.Map(elements, value.FormatNAString), ", ")
}
