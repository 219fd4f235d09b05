package file

import (
	"io"
	"path/filepath"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/io/compression"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

var connectionBuiltins = []eval.Builtin{
	{
		Name: "file",
		Params: `description = "", open = "", blocking = TRUE, encoding = "native.enc", raw = FALSE, ` +
			`method = "default"`,
		Inert: "blocking raw method",
		Fn:    newFileConnection,
		Help: "Creates a connection to a file.\n\n" +
			"Once it is open, each read or write continues from where the last one stopped. " +
			`file("stdin") is the program's standard input.`,
		Example: "con <- file(\"log.txt\", \"w\")\nwriteLines(\"first\", con)\nwriteLines(\"second\", con)\nclose(con)",
	},
	{
		Name: "gzfile", Aliases: []string{"bzfile", "xzfile"},
		Params: `description, open = "", encoding = "native.enc", compression = 6`, Inert: "compression",
		Fn:      newFileConnection,
		Help:    "Creates a connection to a compressed file.",
		Example: "write.csv(cars, gzfile(\"cars.csv.gz\"))\ndim(read.csv(\"cars.csv.gz\"))",
	},
	{
		Name:   "url",
		Params: `description, open = "", blocking = TRUE, encoding = "native.enc", method = "default", headers = NULL`,
		Inert:  "description open blocking encoding method headers",
		Variants: []eval.Variant{{
			Name: "utils::download.file",
			Params: `url, destfile, method, quiet = FALSE, mode = "w", cacheOK = TRUE, extra = NULL, ` +
				`headers = NULL, ...`,
		}},
		Fn: func(c *eval.Call) value.Value {
			panic(value.Errorf("files are not fetched from the network: download the file and give its path"))
		},
		Help:    "Raises an error, because files are not fetched from the network.",
		Example: `try(url("https://example.org/survey.csv"))`,
	},
	{
		Name: "open", Params: `con, ..., open = "r", blocking = TRUE`, Inert: "blocking", Unsupported: "...",
		ForwardsDots: true, Generic: eval.S3, Fn: func(c *eval.Call) value.Value {
			connection := args.Connections(c).Get(c.Arg("con"))
			if isOpen(connection) {
				c.Warnf("connection is already open")
			} else {
				openConnection(c, connection, c.String("open"))
			}
			return c.Invisible(value.Null)
		},
		Help:    "Opens a connection for reading, writing or appending.",
		Example: "con <- file(\"log.txt\")\nopen(con, \"a\")\nclose(con)",
	},
	{
		Name: "isOpen", Params: `con, rw = ""`, Fn: func(c *eval.Call) value.Value {
			connection, accessMode := fileargs.ReadConnectionArg(c, "con"), c.String("rw")
			return value.Lgl(connection.Input != nil && !strings.HasPrefix(accessMode, "w") ||
				connection.Writer != nil && !strings.HasPrefix(accessMode, "r"))
		},
		Help: "Reports whether a connection is open.", Example: `isOpen(textConnection("a"))`,
	},
	{
		Name: "closeAllConnections", Fn: func(c *eval.Call) value.Value {
			for value.AsInts(c.Invoke("sink.number"))[0] > 0 {
				c.Invoke("sink")
			}
			value.Check(args.Connections(c).CloseAll())
			return c.Invisible(value.Null)
		},
		Help: "Ends every sink and closes every connection.", Example: `closeAllConnections()`,
	},
	{
		Name: "summary.connection", Params: "object, ...", Inert: "...",
		Fn:   func(c *eval.Call) value.Value { return describeConnection(c, "object") },
		Help: "Describes a connection, as a list.", Example: `summary(stdout())$mode`,
	},
	{
		Name: "print.connection", Params: "x, ...", Inert: "...", Fn: func(c *eval.Call) value.Value {
			properties := value.Unlist(describeConnection(c, "x"), true, true)
			c.Printf("A connection with")
			c.Print(value.WithDimNames(value.WithDim(value.WithoutAttributes(properties), properties.Len(), 1), nil,
				value.Names(properties), []string{""}))
			return c.Invisible(c.Arg("x"))
		},
		Help: "Describes a connection.", Example: `stdout()`,
	},
}

func isOpen(connection *fileio.Connection) bool {
	return connection.Input != nil || connection.Writer != nil
}

func describeConnection(c *eval.Call, param string) value.Value {
	connection := fileargs.ReadConnectionArg(c, param)
	selectString := func(condition bool, ifTrue, ifFalse string) value.Value {
		if condition {
			return value.Str(ifTrue)
		}
		return value.Str(ifFalse)
	}
	return value.NewList(
		value.Named("description", value.Str(connection.Description)),
		value.Named("class", value.Str(value.Class(c.Arg(param))[0])),
		value.Named("mode", value.Str(connection.Mode)),
		value.Named("text", selectString(strings.Contains(connection.Mode, "b"), "binary", "text")),
		value.Named("opened", selectString(isOpen(connection), "opened", "closed")),
		value.Named("can read", selectString(connection.Input != nil || connection.Writer == nil, "yes", "no")),
		value.Named("can write", selectString(connection.Writer != nil || connection.Input == nil, "yes", "no")),
	)
}

func newFileConnection(c *eval.Call) value.Value {
	connection := &fileio.Connection{Description: c.String("description"), Mode: "r", Encoding: c.String("encoding")}
	switch c.Name() {
	case "gzfile":
		connection.Compression = compression.Gzip
	case "bzfile":
		connection.Compression = compression.Bzip2
	case "xzfile":
		connection.Compression = compression.XZ
	}
	mode := c.String("open")
	if connection.Description == "" {
		connection.Description, mode = filepath.Join(ensureTempDirectory(c), generateTempName("file")), "w+"
	}
	if mode != "" {
		openConnection(c, connection, mode)
	}
	return args.Connections(c).Add(connection, c.Name())
}

func openConnection(c *eval.Call, connection *fileio.Connection, mode string) {
	switch strings.NewReplacer("t", "", "b", "").Replace(mode) {
	case "r":
		if strings.Contains(mode, "b") {
			connection.Encoding = fileio.BytesEncoding
		}
		connection.Input = &fileio.Input{Name: connection.Description}
		if connection.Description != "stdin" {
			connection.Input = value.Must(fileio.ReadFile(c.Context(), connection.Description, connection.Encoding))
		}
	case "w":
		args.Connections(c).Write(value.Str(connection.Description), false, c, nil)
		openForWriting(c, connection)
	case "a":
		openForWriting(c, connection)
	case "w+":
		openConnection(c, connection, "w")
		connection.Input = &fileio.Input{Name: connection.Description}
		connection.Writer = io.MultiWriter(connection.Writer, inputAppender{connection.Input})
	default:
		panic(c.NewArgumentError("open", `"r", "w", "a" or "w+"`))
	}
	connection.Mode = mode
}

// openForWriting opens the connection's file unbuffered, so that the output written before the process is
// killed is not lost.
func openForWriting(c *eval.Call, connection *fileio.Connection) {
	w, isClosed := value.Must(connection.Create(true)), false
	connection.Writer = w
	connection.Close = func() error {
		if isClosed {
			return nil
		}
		isClosed = true
		return w.Close()
	}
	c.OnClose(func() { value.Check(connection.Close()) })
}

type inputAppender struct{ input *fileio.Input }

func (a inputAppender) Write(text []byte) (int, error) {
	a.input.Text += string(text)
	return len(text), nil
}
