// Package fileargs holds what the readers and writers of files share: connection arguments, delimited text,
// diagnostics for the columns read, and serialization.
package fileargs

import (
	"bufio"
	"io"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
	"chordal/lang"
)

// ReadLiteralInput returns an input whose lines are the strings of the argument param.
func ReadLiteralInput(c *eval.Call, param string) *fileio.Input {
	var text strings.Builder
	for i, line := range c.Strings(param) {
		value.Checkpoint(i)
		text.WriteString(value.FormatNAString(line) + "\n")
	}
	return &fileio.Input{Name: param, Text: lang.NormalizeNewlines(text.String())}
}

// stdinReader is the session's buffered standard input.
type stdinReader struct{ *bufio.Reader }

// A Source specifies how to read text from a file or connection argument.
type Source struct {
	Param    string
	Encoding string
	// MaxLines limits the lines read from standard input, where a further read could block. 0 means no limit.
	MaxLines int
}

// Read returns the text of the file, connection or standard input that the argument s.Param specifies.
func (s Source) Read(c *eval.Call) *fileio.Input {
	target := c.Arg(s.Param)
	number, isConnection := fileio.AsConnectionNumber(target)
	switch {
	case !isConnection && (target.Type() != value.CharacterType || target.Len() != 1):
		panic(c.NewArgumentError(s.Param, "one file name or a connection"))
	case !isConnection && c.String(s.Param) == "":
		if !c.Interactive {
			panic(value.Errorf("'%s' is empty: specify a file name, or pass the data with text =", s.Param))
		}
		return s.readStdin(c, true)
	case !isConnection && c.String(s.Param) == "stdin":
		return s.readStdin(c, false)
	case isConnection && number == fileio.Stdin:
		return s.readStdin(c, c.Interactive)
	case isConnection && ReadConnectionArg(c, s.Param).Description == "stdin" && value.Inherits(target, "file"):
		return s.readStdin(c, false)
	}
	return value.Must(args.Connections(c).OpenInput(c.Context(), target, s.Encoding))
}

func (s Source) readStdin(c *eval.Call, untilBlankLine bool) *fileio.Input {
	stdin := c.State[stdinReader]()
	if stdin.Reader == nil {
		stdin.Reader = bufio.NewReader(c.Stdin)
	}
	var text strings.Builder
	for lineCount := 1; ; lineCount++ {
		if untilBlankLine && s.MaxLines <= 0 { // prompt with the index of the next field
			c.Printf("%d: ", len(strings.Fields(text.String()))+1)
		}
		value.Check(c.Flush())
		line, err := stdin.ReadString('\n')
		if untilBlankLine && line == "\n" && s.MaxLines <= 0 {
			break
		}
		text.WriteString(line)
		if err != nil || lineCount == s.MaxLines {
			break
		}
	}
	return &fileio.Input{Name: "stdin", Text: lang.NormalizeNewlines(text.String())}
}

// ReadConnectionArg returns the connection in the argument param. For a standard connection it returns a
// descriptor only.
func ReadConnectionArg(c *eval.Call, param string) *fileio.Connection {
	switch number, ok := fileio.AsConnectionNumber(c.Arg(param)); {
	case !ok:
		panic(c.NewArgumentError(param, "a connection"))
	case number == fileio.Stdin:
		return &fileio.Connection{Description: "stdin", Mode: "r", Input: &fileio.Input{}}
	case number == fileio.Stdout:
		return &fileio.Connection{Description: "stdout", Mode: "w", Writer: io.Discard}
	case number == fileio.Stderr:
		return &fileio.Connection{Description: "stderr", Mode: "w", Writer: io.Discard}
	}
	return args.Connections(c).Get(c.Arg(param))
}
