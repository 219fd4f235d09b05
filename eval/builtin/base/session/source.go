package session

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
	"chordal/lang"
)

var sourceBuiltins = []eval.Builtin{{
	Name: "source", Fn: sourceFile,
	Params: `file, local = FALSE, echo = FALSE, print.eval = echo, exprs, spaced = NULL, verbose = FALSE, ` +
		`prompt.echo = getOption("prompt", "> "), max.deparse.length = 150, width.cutoff = 60L, ` +
		`deparseCtrl = "showAttributes", chdir = FALSE, catch.aborts = FALSE, encoding = "UTF-8", ` +
		`continue.echo = getOption("continue", "+ "), skip.echo = 0, ` +
		`keep.source = FALSE`,
	Unsupported: "verbose catch.aborts skip.echo",
	Help:        "Runs the code in a file. Nothing runs unless all of it parses.",
	Example:     "writeLines(\"x <- 2\", \"setup.R\")\nsource(\"setup.R\")\nx",
}}

func sourceFile(c *eval.Call) value.Value {
	if c.Has("exprs") {
		if c.Has("file") {
			panic(value.Errorf("specify either 'file' or 'exprs' but not both"))
		}
		exprs := value.AsList(c.Invoke("as.expression", c.Arg("exprs")))
		return evalSourceExprs(c, exprs, func(i int) { echoDeparsed(c, exprs[i]) })
	}
	path := c.String("file")
	if strings.Contains(path, "://") {
		// Scripts often source Bioconductor's installer from a URL.
		c.Warnf("scripts are not fetched from the network, so '%s' was not run", path)
		return c.Invisible(value.Null)
	}
	script := &lang.Source{Name: path, Text: value.Must(fileio.ReadFile(c.Context(), path, c.String("encoding"))).Text}
	statements, err := c.Parse(script)
	if syntaxError, ok := errors.AsType[*lang.SyntaxError](err); ok {
		panic(value.Errorf("%s\n%s", syntaxError.Message, syntaxError.Pos.FormatExcerpt()))
	}
	if c.Bool("chdir") {
		previousDirectory := value.Must(os.Getwd())
		value.Check(os.Chdir(filepath.Dir(fileio.ExpandPath(path))))
		defer func() { value.Check(os.Chdir(previousDirectory)) }()
	}
	exprs := value.Map(statements, func(s lang.Statement) value.Value { return value.FromSyntax(s.Node) })
	if !c.Bool("echo") || !c.Bool("keep.source") {
		return evalSourceExprs(c, exprs, func(i int) { echoDeparsed(c, exprs[i]) })
	}
	lines, nextLine := strings.Split(strings.TrimSuffix(script.Text, "\n"), "\n"), 0
	// echoLines echoes the lines from nextLine to lastLine. Those after firstLine continue a statement.
	echoLines := func(firstLine, lastLine int) {
		for nextLine < firstLine && strings.TrimSpace(lines[nextLine]) == "" {
			nextLine++
		}
		if nextLine <= lastLine {
			printEcho(c, lines[nextLine:lastLine+1], firstLine-nextLine+1)
			nextLine = lastLine + 1
		}
	}
	findLine := func(offset int) int { return strings.Count(script.Text[:offset], "\n") }
	result := evalSourceExprs(c, exprs, func(i int) {
		echoLines(findLine(statements[i].Start), findLine(statements[i].End-1))
	})
	echoLines(len(lines), len(lines)-1) // trailing comments
	return result
}

// evalSourceExprs evaluates exprs under the arguments local and print.eval. If the argument echo is set, it first calls
// echoExpr with the index of each expression.
func evalSourceExprs(c *eval.Call, exprs []value.Value, echoExpr func(index int)) value.Value {
	env, ok := c.Arg("local").(*value.Env)
	if !ok {
		env = c.Global
		if c.Bool("local") {
			env = c.Env()
		}
	}
	var result value.Value = value.Null
	echoes, printsResults, isVisible := c.Bool("echo"), c.Bool("print.eval"), false
	for i, expr := range exprs {
		if echoes {
			echoExpr(i)
		}
		result = c.Eval(expr, env)
		isVisible = c.Visible
		if isVisible && printsResults {
			c.Print(result)
		}
	}
	return c.Invisible(value.NewList(value.Named("value", result), value.Named("visible", value.Lgl(isVisible))))
}

// echoDeparsed echoes expr under the arguments width.cutoff and deparseCtrl. As in R, expr is deparsed inside a call of
// expression, whose name counts towards the width of the first line.
func echoDeparsed(c *eval.Call, expr value.Value) {
	call := value.NewCall("expression", value.Arg{Value: expr})
	control := c.Strings("deparseCtrl")
	options := value.DeparseOptions{Width: c.PositiveCount("width.cutoff")}.WithControl(control)
	if slices.Equal(control, []string{"showAttributes"}) {
		options.Simple = true // parsed code has no attributes, and without keepInteger R writes 1L as 1
	}
	text := strings.TrimSuffix(strings.TrimPrefix(strings.Join(options.Deparse(call), "\n"), "expression("), ")")
	printEcho(c, strings.Split(text, "\n"), 1)
}

// printEcho prints lines, truncated to max.deparse.length characters. The first promptCount lines follow prompt.echo,
// and the others continue.echo.
func printEcho(c *eval.Call, lines []string, promptCount int) {
	prefixedLines := make([]string, len(lines))
	for i, line := range lines {
		prefixedLines[i] = c.String("continue.echo") + line
		if i < promptCount {
			prefixedLines[i] = c.String("prompt.echo") + line
		}
	}
	text := strings.Join(prefixedLines, "\n")
	characters, maxLength := []rune(text), max(c.Int("max.deparse.length"), 0)
	if len(characters) > maxLength {
		text = string(characters[:maxLength])
		if strings.Count(text, `"`)%2 == 1 {
			text += ` ..." ... [TRUNCATED] `
		} else {
			text += " .... [TRUNCATED] "
		}
	}
	if c.BoolOr("spaced", !c.Has("exprs")) {
		text = "\n" + text
	}
	c.Printf("%s\n", text)
}
