package print

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

var connectionBuiltins = []eval.Builtin{
	{
		Name: "stdout", Aliases: []string{"stderr", "stdin"}, Fn: func(c *eval.Call) value.Value {
			return fileio.NewConnectionValue(slices.Index([]string{"stdin", "stdout", "stderr"}, c.Name()), "terminal")
		},
		Help: "Returns one of the standard connections.", Example: `cat("a result\n", file = stdout())`,
	},
	{
		Name: "flush", Params: "con", Fn: func(c *eval.Call) value.Value {
			c.Object("con", "connection")
			value.Check(c.Flush())
			return c.Invisible(value.Null)
		},
		Help: "Writes any buffered output.", Example: `flush(stdout())`,
	},
	{
		Name: "close", Params: `con, ..., type = "rw"`, Inert: "type", Unsupported: "...", ForwardsDots: true,
		Generic: eval.S3, Fn: func(c *eval.Call) value.Value {
			value.Check(args.Connections(c).Close(c.Arg("con")))
			return c.Invisible(value.Null)
		},
		Help: "Closes a connection or a progress bar.", Example: `close(txtProgressBar())`,
	},
}

// writeOutput writes text to the file or connection in the argument param, or to standard output if that is
// missing.
func writeOutput(c *eval.Call, param string, shouldAppend bool, text []byte) {
	if c.Has(param) {
		args.Connections(c).Write(c.Arg(param), shouldAppend, c, text)
		return
	}
	// Writing to a terminal is slow, so interrupts are checked between chunks.
	const chunkSize = 1 << 16
	for chunk := range slices.Chunk(text, chunkSize) {
		c.CheckInterrupt()
		_, err := c.Out().Write(chunk)
		value.Check(err)
	}
}
