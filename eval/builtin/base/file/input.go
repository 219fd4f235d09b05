package file

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

var inputBuiltins = []eval.Builtin{
	{
		Name:   "readLines",
		Params: `con = stdin(), n = -1L, ok = TRUE, warn = TRUE, encoding = "unknown", skipNul = FALSE`, Fn: readLines,
		Help:    "Reads the lines of a file or connection as strings.",
		Example: "writeLines(c(\"a - b\", \"b - c\"), \"edges.txt\")\nreadLines(\"edges.txt\")",
	},
}

// readEncodingArg returns the first of the arguments params that is neither "" nor "unknown", or "".
func readEncodingArg(c *eval.Call, params ...string) string {
	for _, param := range params {
		name := c.String(param)
		if name != "" && name != "unknown" {
			return name
		}
	}
	return ""
}

// checkText applies skipNul, and raises an error if input is not valid text. template is passed to
// Input.ValidateText.
func checkText(c *eval.Call, input *fileio.Input, template string) {
	if c.Bool("skipNul") {
		input.Text = strings.ReplaceAll(input.Text, "\x00", "")
	}
	value.Check(input.ValidateText(template))
}

func readLines(c *eval.Call) value.Value {
	n, lines := c.Int("n"), []string{}
	if n == 0 {
		return value.Of(lines)
	}
	input := fileargs.Source{Param: "con", Encoding: readEncodingArg(c, "encoding"), MaxLines: n}.Read(c)
	for input.Text != "" && len(lines) != n {
		c.CheckInterrupt()
		value.Checkpoint(len(lines))
		var line string
		line, input.Text, _ = strings.Cut(input.Text, "\n")
		if c.Bool("skipNul") {
			line = strings.ReplaceAll(line, "\x00", "")
		}
		line, _, hasNul := strings.Cut(line, "\x00")
		lines = append(lines, line)
		if hasNul && c.Bool("warn") {
			c.Warnf("line %d appears to contain an embedded nul", len(lines))
		}
	}
	if len(lines) < n && !c.Bool("ok") {
		panic(value.Errorf("too few lines read in readLines"))
	}
	return value.Of(lines)
}

// readTextOrFile returns the input of a reader that takes `file` or `text`. maxLines limits standard input; 0
// means no limit.
func readTextOrFile(c *eval.Call, maxLines int) *fileio.Input {
	if c.Has("text") && !c.Has("file") {
		if c.Arg("text").Type() != value.CharacterType {
			panic(c.NewArgumentError("text", "strings"))
		}
		return fileargs.ReadLiteralInput(c, "text")
	}
	input := fileargs.Source{
		Param: "file", Encoding: readEncodingArg(c, "fileEncoding", "encoding"), MaxLines: maxLines,
	}.Read(c)
	checkText(c, input, fileargs.FileEncodingTemplate)
	return input
}
