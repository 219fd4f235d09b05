package file

import (
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

var textConnectionBuiltins = []eval.Builtin{
	{
		Name: "textConnection", Params: `object, open = "r", local = FALSE, name = NULL, encoding = ""`,
		Fn:      newTextConnection,
		Help:    "Creates a connection that reads from strings, or that collects lines in a variable.",
		Example: `read.table(textConnection("a 1\nb 2"))`,
	},
	{
		Name: "textConnectionValue", Params: "con", Fn: func(c *eval.Call) value.Value {
			collector, ok := args.Connections(c).Get(c.Arg("con")).Writer.(*lineCollector)
			if !ok {
				panic(c.NewArgumentError("con", "a text connection that is open for writing"))
			}
			return collector.toVector(true)
		},
		Help:    "Returns the lines written to a text connection.",
		Example: "con <- textConnection(NULL, \"w\")\nwriteLines(\"a\", con)\ntextConnectionValue(con)",
	},
}

func newTextConnection(c *eval.Call) value.Value {
	connection := &fileio.Connection{Description: c.DeparseArg("object"), Mode: c.String("open")}
	if c.HasNonNull("name") {
		connection.Description = c.String("name")
	}
	if c.String("encoding") != "" {
		c.OneOf("encoding", "bytes", "UTF-8")
	}
	isLocal := c.Bool("local")
	if strings.HasPrefix(connection.Mode, "r") || connection.Mode == "" {
		if c.Arg("object").Type() != value.CharacterType {
			panic(c.NewArgumentError("object", "strings"))
		}
		connection.Input = fileargs.ReadLiteralInput(c, "object")
		return args.Connections(c).Add(connection, "textConnection")
	}
	collector := &lineCollector{env: c.Global}
	if isLocal {
		collector.env = c.Env()
	}
	if c.HasNonNull("object") {
		collector.variable = c.String("object")
		if strings.HasPrefix(connection.Mode, "a") {
			collector.lines = append(collector.lines,
				value.AsStrings(collector.env.GetOr(collector.variable, value.Null))...)
		}
	}
	collector.updateVariable(false)
	connection.Writer, connection.Close = collector, func() error { collector.updateVariable(true); return nil }
	return args.Connections(c).Add(connection, "textConnection")
}

// A lineCollector stores the lines written to it in an R variable.
type lineCollector struct {
	env         *value.Env
	variable    string // "" for none
	lines       []string
	partialLine string
}

func (l *lineCollector) Write(text []byte) (int, error) {
	segments := strings.Split(l.partialLine+string(text), "\n")
	l.lines, l.partialLine = append(l.lines, segments[:len(segments)-1]...), segments[len(segments)-1]
	l.updateVariable(false)
	return len(text), nil
}

func (l *lineCollector) toVector(includePartialLine bool) value.Value {
	lines := l.lines[:len(l.lines):len(l.lines)]
	if includePartialLine && l.partialLine != "" {
		lines = append(lines, l.partialLine)
	}
	return value.Of(lines)
}

func (l *lineCollector) updateVariable(includePartialLine bool) {
	if l.variable != "" {
		l.env.Set(l.variable, l.toVector(includePartialLine))
	}
}
