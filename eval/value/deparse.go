package value

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// The widths past which deparsing starts a new line.
const (
	DefaultDeparseWidth = 60
	MaxDeparseWidth     = 500
)

// maxIndent bounds indentation, which for deeply nested braces could otherwise exhaust memory.
const maxIndent = 500

// DeparseOptions control how a value is written as R code.
type DeparseOptions struct {
	Width            int  // a line is broken at the first break point past this column
	Simple           bool // omit attributes, the L suffix of integers and the types of NAs
	OmitAttributes   bool // omit attributes only
	QuoteExpressions bool // wrap language objects in quote(), so that evaluating the text does not run them
	// NamesAsAttribute writes names like any other attribute, instead of as c(a = 1).
	NamesAsAttribute bool
	ExactDigits      bool // write 17 digits where 15 would not round-trip
	firstLineOnly    bool // lines after the first may be incomplete
}

// WithControl applies the control argument of R's deparse and dput.
func (o DeparseOptions) WithControl(control []string) DeparseOptions {
	validOptions := strings.Fields(`all keepInteger quoteExpressions showAttributes useSource warnIncomplete
		delayPromises keepNA S_compatible hexNumeric digits17 niceNames exact`)
	control = Map(control, func(option string) string {
		i := PartialMatch(option, validOptions)
		if i >= 0 {
			return validOptions[i]
		}
		panic(Errorf("deparse option ‘%s’ is not recognized", FormatNAString(option)).Detailf(" in 'control'%s",
			SuggestName(option, validOptions)))
	})
	hasAny := func(options ...string) bool {
		return slices.ContainsFunc(control, func(s string) bool { return slices.Contains(options, s) })
	}
	o.Simple = !hasAny("all", "exact", "showAttributes", "keepInteger")
	o.ExactDigits = hasAny("all", "exact", "digits17", "hexNumeric")
	o.OmitAttributes = !hasAny("all", "exact", "showAttributes")
	o.QuoteExpressions = hasAny("all", "exact", "quoteExpressions")
	o.NamesAsAttribute = !hasAny("all", "exact", "niceNames")
	return o
}

// Deparse writes v as one line of R code, for labels and messages.
func Deparse(v Value) string {
	return strings.Join(Map(DeparseOptions{Width: MaxDeparseWidth}.Deparse(v), strings.TrimSpace), " ")
}

// DeparseLines is R's deparse with its defaults.
func DeparseLines(v Value) []string { return DeparseOptions{Width: DefaultDeparseWidth}.Deparse(v) }

// DeparseFirstLine returns the first line of DeparseLines(v). It is fast even for a call that contains large
// values, as one built by do.call does.
func DeparseFirstLine(v Value) string {
	return DeparseOptions{Width: DefaultDeparseWidth, firstLineOnly: true}.Deparse(v)[0]
}

// Deparse returns v as lines of R code.
func (o DeparseOptions) Deparse(v Value) []string {
	if s, ok := v.(*Symbol); ok && !o.QuoteExpressions {
		return []string{s.Name}
	}
	CheckNesting(v)
	d := deparser{DeparseOptions: o}
	d.writeValue(v)
	d.endLine()
	return d.lines
}

type deparser struct {
	DeparseOptions
	lines      []string
	line       strings.Builder
	column     int
	indent     int
	braceDepth int // the number of open braces
}

func (d *deparser) write(parts ...string) {
	if d.line.Len() == 0 {
		d.column = 4*min(d.indent, 4) + 2*max(min(d.indent, maxIndent)-4, 0)
		d.line.WriteString(strings.Repeat(" ", d.column))
	}
	for _, part := range parts {
		d.line.WriteString(part)
		d.column += utf8.RuneCountInString(part)
	}
}

func (d *deparser) endLine() {
	d.lines, d.column = append(d.lines, d.line.String()), 0
	d.line.Reset()
	Checkpoint(len(d.lines))
}

// wrapLine ends the current line if it exceeds Width, and indents the next one level past baseIndent.
func (d *deparser) wrapLine(baseIndent int) {
	if d.column > d.Width {
		d.indent = baseIndent + 1
		d.endLine()
	}
}

func (d *deparser) writeValue(v Value) {
	if d.firstLineOnly && len(d.lines) > 0 {
		return
	}
	v = ExprOf(v)
	attributes := d.selectAttributes(v)
	if len(attributes) > 0 {
		d.write("structure(")
	}
	quoteExpressions := d.QuoteExpressions
	needsQuote := quoteExpressions && IsLanguage(v) && !IsEmptyArg(v) && !Inherits(v, "formula")
	if needsQuote {
		d.write("quote(")
	}
	// the components of a language object are quoted with it
	d.QuoteExpressions = quoteExpressions && v.Type() == ListType
	switch x := v.(type) {
	case *Symbol:
		d.write(Backquote(x.Name))
	case *Call:
		d.writeCall(x)
	case *Closure:
		d.writeClosure(x)
	case Builtin:
		d.write(".Primitive(", Quote(x.Name(), '"'), ")")
	case *List:
		d.writeList(x)
	case Vector:
		d.writeAtomic(x)
	default:
		d.write("<", v.Type().String(), ">")
	}
	d.QuoteExpressions = quoteExpressions
	if needsQuote {
		d.write(")")
	}
	for _, a := range attributes {
		if a.Name != Backquote(a.Name) {
			a.Name = Quote(a.Name, '"')
		}
		d.write(", ", a.Name, " = ")
		d.writeValue(a.Value)
	}
	if len(attributes) > 0 {
		d.write(")")
	}
}

func (d *deparser) selectAttributes(v Value) (attributes []Arg) {
	if call, ok := v.(*Call); d.Simple || d.OmitAttributes || v.Type() == EnvironmentType || ok && call.Name() == "~" {
		return nil
	}
	for name, attr := range Attrs(v) {
		if name == "row.names" {
			attr = CompactRowNames(attr)
		}
		if name != "names" || d.selectInlineNames(v) == nil {
			attributes = append(attributes, Named(name, attr))
		}
	}
	return attributes
}

// selectInlineNames returns v's names if they can be written as c(a = 1).
func (d *deparser) selectInlineNames(v Value) []string {
	names := Names(v)
	if d.NamesAsAttribute || slices.Contains(names, NAString) || isIntegerRange(v) ||
		!slices.ContainsFunc(names, func(s string) bool { return s != "" }) {
		return nil
	}
	return names
}

func isIntegerRange(v Value) bool {
	x, ok := v.(*Integer)
	if !ok || x.Len() < 2 || x.V[0] == NAInt {
		return false
	}
	step := cmp.Compare(x.V[1], x.V[0])
	for i, n := range x.V {
		if step == 0 || n == NAInt || int(n) != int(x.V[0])+i*step {
			return false
		}
	}
	return true
}

func (d *deparser) writeList(x *List) {
	d.write(x.Type().String(), "(")
	names, baseIndent := d.selectInlineNames(x), d.indent
	for i, element := range x.V {
		if i > 0 {
			d.write(", ")
		}
		d.wrapLine(baseIndent)
		if d.firstLineOnly && len(d.lines) > 0 {
			return
		}
		d.writeTag(names, i)
		d.writeValue(element)
	}
	d.indent = baseIndent
	d.write(")")
}

func (d *deparser) writeTag(names []string, i int) {
	if names != nil && names[i] != "" {
		d.write(Backquote(names[i]), " = ")
	}
}

func (d *deparser) writeAtomic(x Vector) {
	switch {
	case x == Null:
		d.write("NULL")
		return
	case x.Len() == 0:
		d.write(Class(WithoutAttributes(x))[0], "(0)")
		return
	case isIntegerRange(x):
		d.write(AsStrings(x.At(0))[0], ":", AsStrings(x.At(x.Len() - 1))[0])
		return
	}
	names, prefix, suffix := d.selectInlineNames(x), "", ""
	if x.Len() > 1 || names != nil {
		prefix, suffix = "c(", ")"
	}
	if x.Type() == RawType {
		prefix, suffix = "as.raw("+prefix, suffix+")"
	}
	if d.firstLineOnly {
		x = x.Slice(0, min(x.Len(), d.Width))
	}
	d.write(prefix)
	for i, text := range d.formatLiterals(x) {
		d.writeTag(names, i)
		d.write(text)
		if i < x.Len()-1 {
			d.write(", ")
		}
		if x.Len() > 1 && d.column > d.Width {
			d.endLine()
		}
	}
	d.write(suffix)
}

func (d *deparser) formatLiterals(x Vector) []string {
	texts, na := slices.Clone(AsStrings(x)), "NA"
	// An NA needs a type suffix only if no other element determines the type.
	if !d.Simple && x.Type() != LogicalType && !slices.ContainsFunc(texts, func(s string) bool {
		return s != NAString
	}) {
		na = "NA_" + strings.Replace(x.Type().String(), "double", "real", 1) + "_"
	}
	for i, text := range texts {
		Checkpoint(i)
		switch t := x.Type(); {
		case text == NAString:
			texts[i] = na
		case t == CharacterType:
			texts[i] = Quote(text, '"')
		case t == IntegerType && !d.Simple:
			texts[i] += "L"
		case t == RawType:
			texts[i] = "0x" + text
		case t == DoubleType && d.ExactDigits:
			number := AsDoubles(x)[i]
			parsedNumber, _ := ParseNumber(text)
			if parsedNumber != number && !math.IsNaN(number) {
				texts[i] = fmt.Sprintf("%.17g", number)
			}
		}
	}
	return texts
}

func (d *deparser) writeClosure(f *Closure) {
	d.write("function (")
	d.writeArguments(f.Params, true)
	d.write(") ")
	d.endLine()
	d.writeValue(f.Body)
}
