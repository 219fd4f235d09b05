package print

import (
	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/value"
)

var deparseBuiltins = []eval.Builtin{
	{
		Name: "dput", Params: `x, file = "", control = c("keepNA", "keepInteger", "niceNames", "showAttributes")`,
		Fn: func(c *eval.Call) value.Value {
			writeOutput(c, "file", false, formatargs.JoinLines(deparseWithControl(c, c.Arg("x")), "\n"))
			return c.Invisible(c.Arg("x"))
		},
		Help: "Writes a value as R code that evaluates to it.", Example: `dput(list(a = 1:3, b = "x"))`,
	},
	{
		Name: "dump",
		Params: `list, file = "dumpdata.R", append = FALSE, control = "all", envir = parent.frame(), ` +
			`evaluate = TRUE`,
		Unsupported: "evaluate", Fn: dumpVariables,
		Help: "Writes variables to a script that source reads back.", Example: "x <- 1:3\ndump(\"x\", \"\")",
	},
}

func deparseWithControl(c *eval.Call, x value.Value) []string {
	options := value.DeparseOptions{Width: value.DefaultDeparseWidth}.WithControl(c.Strings("control"))
	if symbol, ok := x.(*value.Symbol); ok && !options.QuoteExpressions {
		return []string{value.Backquote(symbol.Name)}
	}
	return c.RunInterruptible(max(x.Len(), value.RowCount(x))*eval.FormatStepsPerElement, func() []string {
		return options.Deparse(x)
	})
}

func dumpVariables(c *eval.Call) value.Value {
	var lines []string
	for _, name := range c.Strings("list") {
		x, ok := c.Environment("envir").Lookup(name)
		if !ok {
			panic(value.Errorf("object '%s' not found", value.FormatNAString(name)))
		}
		lines = append(append(lines, value.Backquote(name)+" <-"), deparseWithControl(c, x)...)
	}
	args.Connections(c).Write(c.Arg("file"), c.Bool("append"), c, formatargs.JoinLines(lines, "\n"))
	return c.Invisible(value.Of(c.Strings("list")))
}
