package strings

import (
	"strconv"
	"strings"

	"chordal/eval/format"
	"chordal/eval/value"
)

// A directive is literal text and the conversion that follows it.
type directive struct {
	literal         string
	spec            string // the source text of the conversion; empty in the final directive
	argument        int
	starArgument    int  // the index of the argument that supplies the width or precision, or -1
	isStarPrecision bool // starArgument supplies the precision
	format.Conversion
}

// A templateParser splits a format of sprintf into directives.
type templateParser struct {
	remaining    string
	nextArgument int // the index of the argument for the next unnumbered conversion
}

func parseTemplate(template string) (directives []directive) {
	p, literal := templateParser{remaining: template}, ""
	for {
		before, after, ok := strings.Cut(p.remaining, "%")
		literal, p.remaining = literal+before, after
		switch {
		case !ok:
			return append(directives, directive{literal: literal})
		case p.skip("%"):
			literal += "%"
		default:
			d := p.parseConversion()
			d.literal, literal = literal, ""
			directives = append(directives, d)
		}
	}
}

// lastTemplate memoizes the most recently parsed format, so that a loop parses it once.
type lastTemplate struct {
	text       string
	directives []directive
}

func (t *lastTemplate) parse(text string) []directive {
	if t.directives == nil || t.text != text {
		t.directives, t.text = parseTemplate(text), text
	}
	return t.directives
}

func (p *templateParser) skip(prefix string) (ok bool) {
	p.remaining, ok = strings.CutPrefix(p.remaining, prefix)
	return ok
}

func (p *templateParser) readSpan(characters string) string {
	original := p.remaining
	p.remaining = strings.TrimLeft(original, characters)
	return original[:len(original)-len(p.remaining)]
}

func (p *templateParser) readNumber() int {
	n, _ := strconv.Atoi(p.readSpan("0123456789"))
	return checkFieldSize(n)
}

func checkFieldSize(n int) int {
	if n > format.MaxFieldWidth {
		panic(value.Errorf("a width or precision may be at most %d", format.MaxFieldWidth))
	}
	return n
}

// readArgumentIndex reads an argument number, as in %2$d, and returns its zero-based index, or -1 if there is
// none.
func (p *templateParser) readArgumentIndex() int {
	original := p.remaining
	n := p.readNumber()
	if n > 0 && p.skip("$") {
		return n - 1
	}
	p.remaining = original
	return -1
}

func (p *templateParser) resolveArgument(argument int) int {
	if argument >= 0 {
		return argument
	}
	p.nextArgument++
	return p.nextArgument - 1
}

func (p *templateParser) parseConversion() directive {
	original := p.remaining
	d := directive{argument: p.readArgumentIndex(), starArgument: -1}
	d.Flags, d.Precision = p.readSpan("-+ #0"), -1
	if p.skip("*") {
		d.starArgument = p.resolveArgument(p.readArgumentIndex())
	} else {
		d.Width = p.readNumber()
	}
	if p.skip(".") {
		if d.starArgument < 0 && p.skip("*") {
			d.starArgument, d.isStarPrecision = p.resolveArgument(p.readArgumentIndex()), true
		} else {
			d.Precision = p.readNumber()
		}
	}
	if p.remaining == "" || !strings.Contains("dioxXfeEgGaAs", p.remaining[:1]) {
		panic(value.Errorf("unrecognised format specification '%%%s'", original))
	}
	d.Verb, p.remaining = p.remaining[0], p.remaining[1:]
	d.spec, d.argument = "%"+original[:len(original)-len(p.remaining)], p.resolveArgument(d.argument)
	return d
}
