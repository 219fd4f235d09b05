package format

import (
	"fmt"
	"io"
	"strings"

	"chordal/eval/value"
	"chordal/lang"
)

// A Printer is R's print.default.
type Printer struct {
	Options
	Out io.Writer
	// Dispatch prints a component that has a class, using its print method.
	Dispatch func(value.Value)
	// RunInterruptible, if set, runs layout, which formats cellCount cells, so that Ctrl-C can cancel it.
	RunInterruptible func(cellCount int, layout func())
}

// Print writes v, ignoring its class.
func (p Printer) Print(v value.Value) {
	value.CheckNesting(v)
	p.PrintComponent(v)
}

// PrintComponent is Print without the nesting check, for a component passed to Dispatch, which was checked
// with its container.
func (p Printer) PrintComponent(v value.Value) { p.printValue(v, "") }

func (p Printer) runLayout(cellCount int, layout func()) {
	if p.RunInterruptible == nil {
		layout()
		return
	}
	p.RunInterruptible(cellCount, layout)
}

func (p Printer) writeLine(parts ...string) {
	// the interpreter reports a failed write when it flushes
	_, _ = io.WriteString(p.Out, value.EscapeControlCharacters(strings.Join(parts, "")+"\n"))
}

// writeNote writes text as a line of prose, folded if FoldNotes is set.
func (p Printer) writeNote(text string) {
	if p.FoldNotes {
		text = FoldLines(text, p.Width)
	}
	p.writeLine(text)
}

func (p Printer) writeLines(lines []string) { p.writeLine(strings.Join(lines, "\n")) }

// printValue writes v, whose path within the printed value is path, such as $a[[2]].
func (p Printer) printValue(v value.Value, path string) {
	switch x := v.(type) {
	case *value.Env:
		p.writeLine(EnvLabel(x))
	case *value.Closure:
		p.printClosure(x)
	case value.Builtin:
		header := value.DeparseLines(&value.Closure{Params: x.Params(), Body: value.Null})
		p.writeLine(strings.Join(header[:len(header)-1], "\n"), " ", value.Deparse(x))
	case *value.Symbol:
		p.writeLine(value.Backquote(x.Name))
	case value.Vector:
		p.printByShape(x, path)
	default:
		p.writeLines(value.DeparseOptions{Width: value.DefaultDeparseWidth, OmitAttributes: true}.Deparse(v))
	}
	p.printAttributes(v, path)
}

func (p Printer) printByShape(x value.Vector, path string) {
	switch rank := x.Attr("dim").Len(); {
	case x == value.Null:
		p.writeLine("NULL")
	case x.Type() == value.ExpressionType:
		p.writeLines(value.DeparseLines(value.WithShapeOf(value.WithoutAttributes(x), x)))
	case rank == 2:
		p.printMatrix(x)
	case rank > 2:
		p.printArray(x)
	case x.Type() == value.ListType:
		p.printList(x.(*value.List), path)
	default:
		p.printVector(x)
	}
}

func (p Printer) printWithPath(v value.Value, path string) {
	p.writeLine(path)
	if value.IsObject(v) && p.Dispatch != nil {
		p.Dispatch(v)
	} else {
		p.printValue(v, path)
	}
}

func (p Printer) printList(x *value.List, path string) {
	if x.Len() == 0 {
		p.writeLine(formatNamedPrefix(x), "list()")
	}
	names := value.Names(x)
	for i, element := range x.V {
		name := ""
		if names != nil {
			name = names[i]
		}
		switch {
		case i == p.MaxEntries && x.Len() > p.MaxEntries+1:
			p.printOmissionNote(fmt.Sprintf("%d entries", x.Len()-i))
			return
		case name == "":
			name = fmt.Sprintf("[[%d]]", i+1)
		case name == value.NAString || lang.IsName(name):
			name = "$" + Label(name)
		default:
			name = "$" + value.Backquote(name)
		}
		p.printWithPath(element, path+name)
		p.writeLine()
	}
}

func formatNamedPrefix(x value.Value) string {
	if x.Attr("names") != value.Null {
		return "named "
	}
	return ""
}

func (p Printer) printAttributes(v value.Value, path string) {
	if !strings.HasSuffix(path, ")") { // only the path to an attribute is repeated
		path = ""
	}
	for name, attr := range value.Attrs(v) {
		switch {
		case name == "dim" || name == "dimnames" || name == "comment":
		case name == "names" && v.Attr("dim").Len() < 2:
		case name == "levels" && value.IsFactor(v), name == "row.names" && value.IsFrame(v):
		default:
			p.printWithPath(attr, path+`attr(,"`+Label(name)+`")`)
		}
	}
}

func (p Printer) printClosure(f *value.Closure) {
	if f.Text != "" {
		p.writeLine(f.Text)
	} else {
		p.writeLines(value.DeparseLines(value.WithoutAttributes(f)))
	}
	if f.Env.Name() != "R_GlobalEnv" {
		p.writeLine(EnvLabel(f.Env))
	}
}

// EnvLabel returns the printed form of env, such as <environment: base>.
func EnvLabel(env *value.Env) string {
	name := env.Name()
	if env.Info != nil && env.Info.IsNamespace {
		name = "namespace:" + name
	}
	if name != "" {
		return "<environment: " + name + ">"
	}
	return fmt.Sprintf("<environment: %p>", env)
}
