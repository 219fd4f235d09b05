package print

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
)

var catBuiltins = []eval.Builtin{
	{
		Name: "cat", Params: `..., file = "", sep = " ", fill = FALSE, labels = NULL, append = FALSE`, Borrows: true,
		Fn:   concatenateAndPrint,
		Help: "Writes values in sequence, without quotes or a final newline.", Example: `cat("deviance", 31.78, "\n")`,
	},
	{
		Name: "writeLines", Params: `text, con = stdout(), sep = "\n", useBytes = FALSE`, Inert: "useBytes",
		Fn:   writeLines,
		Help: "Writes each string as a line.", Example: `writeLines(c("one", "two"))`,
	},
	{
		Name: "write", Params: `x, file = "data", ncolumns = if (is.character(x)) 1 else 5, append = FALSE, sep = " "`,
		Fn:   writeColumns,
		Help: "Writes the elements of a vector, ncolumns per line.", Example: `write(1:10, "", ncolumns = 4)`,
	},
}

func writeLines(c *eval.Call) value.Value {
	lines, ok := c.Arg("text").(*value.Character)
	if !ok {
		panic(value.Errorf("can only write character objects, not %s", eval.Describe(c.Arg("text"))))
	}
	writeOutput(c, "con", false, formatargs.JoinLines(lines.V, c.String("sep")))
	return c.Invisible(value.Null)
}

func writeColumns(c *eval.Call) value.Value {
	var lines []string
	for row := range slices.Chunk(formatItemsInterruptibly(c, c.Arg("x"), 1, c.Format()),
		formatargs.ReadBoundedArg(c, "ncolumns", 1, value.MaxLength)) {
		c.CheckInterrupt()
		lines = append(lines, strings.Join(value.Map(row, value.FormatNAString), c.String("sep")))
	}
	if lines == nil {
		lines = []string{""}
	}
	args.Connections(c).Write(c.Arg("file"), c.Bool("append"), c, formatargs.JoinLines(lines, "\n"))
	return c.Invisible(value.Null)
}

// A catWriter accumulates the output of one call of cat.
type catWriter struct {
	text           []byte
	separators     []string
	separatorCount int // the number of separators written
	fillWidth      int // the width of a line, or 0 for no limit
	labels         []string
	column         int
	lineCount      int
}

func concatenateAndPrint(c *eval.Call) value.Value {
	w := catWriter{separators: c.Strings("sep"), labels: c.Strings("labels")}
	if c.Arg("sep").Type() != value.CharacterType {
		panic(c.NewArgumentError("sep", "strings"))
	}
	if c.HasNonNull("labels") && c.Arg("labels").Type() != value.CharacterType {
		panic(c.NewArgumentError("labels", "strings"))
	}
	options := c.Format()
	if c.Arg("fill").Type() != value.LogicalType {
		w.fillWidth = max(0, c.Int("fill"))
	} else if c.Bool("fill") {
		w.fillWidth = options.Width
	}
	for i, arg := range c.DotValues() {
		if i > 0 && arg != value.Null {
			w.writeSeparator()
		}
		for k, item := range formatItemsInterruptibly(c, arg, i+1, options) {
			c.CheckInterrupt()
			if k > 0 {
				w.writeSeparator()
			}
			w.writeItem(value.FormatNAString(item))
		}
	}
	if w.fillWidth > 0 || slices.ContainsFunc(w.separators, func(s string) bool { return strings.Contains(s, "\n") }) {
		w.text = append(w.text, '\n')
	}
	writeOutput(c, "file", c.Bool("append"), w.text)
	return c.Invisible(value.Null)
}

func (w *catWriter) peekSeparator() string {
	if len(w.separators) == 0 {
		return ""
	}
	return value.FormatNAString(w.separators[w.separatorCount%len(w.separators)])
}

func (w *catWriter) writeSeparator() {
	w.text = append(w.text, w.peekSeparator()...)
	w.separatorCount++
}

func (w *catWriter) writeItem(item string) {
	if w.fillWidth > 0 {
		width := format.Width(item) + format.Width(w.peekSeparator())
		if w.lineCount == 0 || w.column+width > w.fillWidth {
			w.startLine()
		}
		w.column += width
	}
	w.text = append(w.text, item...)
}

func (w *catWriter) startLine() {
	if w.lineCount > 0 {
		w.text = append(w.text, '\n')
	}
	w.column = 0
	if len(w.labels) > 0 {
		label := value.FormatNAString(w.labels[w.lineCount%len(w.labels)]) + " "
		w.text, w.column = append(w.text, label...), format.Width(label)
	}
	w.lineCount++
}

func formatItemsInterruptibly(c *eval.Call, arg value.Value, position int, options format.Options) []string {
	return c.RunInterruptible(arg.Len()*eval.FormatStepsPerElement, func() []string {
		return formatItems(arg, position, options)
	})
}

// formatItems returns the elements of arg as strings. position is its 1-based index, for error messages.
func formatItems(arg value.Value, position int, options format.Options) []string {
	switch x := arg.(type) {
	case *value.Double:
		return value.Map(x.V, options.FormatNumber)
	case *value.Complex:
		return value.Map(x.V, func(z complex128) string { return options.FormatCells(value.Scalar(z))[0] })
	case *value.Symbol:
		return []string{x.Name}
	case *value.List:
		return value.Map(x.V, func(element value.Value) string {
			if element.Type() != value.SymbolType && (!value.IsAtomic(element) || element.Len() != 1) {
				panic(value.Errorf("argument %d (type 'list') cannot be handled by 'cat'", position))
			}
			return formatItems(element, position, options)[0]
		})
	case value.Vector:
		return value.AsStrings(x)
	}
	panic(value.Errorf("argument %d (type '%s') cannot be handled by 'cat'", position, arg.Type()))
}
