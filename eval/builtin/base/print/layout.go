package print

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
)

var layoutBuiltins = []eval.Builtin{
	{
		Name: "strwrap",
		Params: `x, width = 0.9 * getOption("width"), indent = 0, exdent = 0, prefix = "", simplify = TRUE, ` +
			`initial = prefix`,
		Fn:      wrapStrings,
		Help:    "Wraps text into lines shorter than width.",
		Example: `writeLines(strwrap("A graph is chordal if every long cycle has a chord.", 24))`,
	},
	{
		Name: "formatDL", Params: `x, y, style = c("table", "list"), width = 0.9 * getOption("width"), indent = NULL`,
		Fn:      formatDescriptionList,
		Help:    "Formats terms and their descriptions as a table or list.",
		Example: `writeLines(formatDL(c("A", "B"), c("smoking", "mental work")))`,
	},
}

func wrapStrings(c *eval.Call) value.Value {
	indent := formatargs.ReadBoundedArg(c, "indent", 0, format.MaxFieldWidth)
	exdent := formatargs.ReadBoundedArg(c, "exdent", 0, format.MaxFieldWidth)
	width, linePrefix, prefix := c.Int("width"), c.String("initial"), c.String("prefix")
	width -= format.Width(strings.ReplaceAll(prefix, "\t", "")) // as in R, a tab has zero width
	paragraphs := value.Map(c.Strings("x"), func(text string) []string {
		c.CheckInterrupt()
		if strings.TrimSpace(text) == "" {
			return []string{""}
		}
		lines := format.Wrap(value.FormatNAString(text), width, indent, exdent)
		for i, line := range lines {
			lines[i], linePrefix = linePrefix+line, prefix
		}
		return lines
	})
	if c.Bool("simplify") {
		return value.Of(slices.Concat(paragraphs...))
	}
	return value.Of(value.Map(paragraphs, func(lines []string) value.Value { return value.Of(lines) }))
}

func formatDescriptionList(c *eval.Call) value.Value {
	terms, descriptions := value.NamesOrBlank(c.Arg("x")), c.Strings("x")
	if c.Has("y") {
		if c.Arg("x").Type() == value.ListType {
			panic(c.NewArgumentError("x", "a vector of terms"))
		}
		terms, descriptions = descriptions, c.Strings("y")
	}
	if len(terms) != len(descriptions) {
		panic(value.Errorf("'x' and 'y' must have the same length"))
	}
	width, isListStyle := formatargs.ReadBoundedArg(c, "width", 0, format.MaxFieldWidth), c.Choice("style") == "list"
	indent := max(width/3, 3)
	if isListStyle {
		indent = max(width/9, 3)
	}
	if c.HasNonNull("indent") {
		indent = formatargs.ReadBoundedArg(c, "indent", 0, width/2)
	}
	var lines []string
	for i, term := range value.Map(terms, value.FormatNAString) {
		value.Checkpoint(i)
		if isListStyle {
			lines = append(lines, format.Wrap(term+": "+value.FormatNAString(descriptions[i]), width, 0, indent)...)
			continue
		}
		if format.Width(term) > indent-3 {
			lines, term = append(lines, term), ""
		}
		for _, line := range format.Wrap(value.FormatNAString(descriptions[i]), width-indent, 0, 0) {
			lines, term = append(lines, format.AlignLeft(term, indent)+line), ""
		}
	}
	return value.Of(lines)
}
