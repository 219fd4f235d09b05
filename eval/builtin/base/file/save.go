package file

import (
	"bytes"
	"io"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/io/compression"
	"chordal/eval/io/fileio"
	"chordal/eval/io/rds"
	"chordal/eval/value"
	"chordal/graphs/base/memory"
	"chordal/lang"
)

var saveBuiltins = []eval.Builtin{
	{
		Name: "saveRDS", Params: `object, file = "", ascii = FALSE, version = NULL, compress = TRUE, refhook = NULL`,
		Unsupported: "refhook", Fn: func(c *eval.Call) value.Value {
			return fileargs.WriteSerialized(c, readCompressArg(c), compression.DefaultLevel, func(w io.Writer) {
				fileargs.NewCallSession(c).Write(w, c.Arg("object"), readFormatArgs(c))
			})
		},
		Help:    "Saves one value in a file." + fileargs.AtomicSaveHelp,
		Example: "saveRDS(reinis, \"reinis.rds\")\nsum(readRDS(\"reinis.rds\"))",
	},
	{
		Name: "readRDS", Aliases: []string{"readr::read_rds"}, Params: "file, refhook = NULL", Unsupported: "refhook",
		Fn: func(c *eval.Call) value.Value {
			reader := openBinaryInput(c)
			defer reader.Close()
			return fileargs.NewCallSession(c).Read(reader)
		},
		Help:    "Reads the value in a file that saveRDS wrote, here or in R. Reading runs no code.",
		Example: "saveRDS(1:3, \"x.rds\")\nreadRDS(\"x.rds\")",
	},
	{
		Name: "save", Lazy: true, Fn: saveObjects,
		Params: `..., list = character(), file, ascii = FALSE, version = NULL, envir = parent.frame(), ` +
			`compress = !ascii, compression_level = 6, eval.promises = TRUE, ` +
			`precheck = TRUE`,
		Inert:       "precheck",
		Unsupported: "eval.promises",
		Help:        "Saves variables in a file, for load to restore under the same names." + fileargs.AtomicSaveHelp,
		Example:     "x <- 1:3\nsave(x, file = \"work.RData\")",
	},
	{
		Name: "save.image", Params: `file = ".RData", version = NULL, ascii = FALSE, compress = !ascii, safe = TRUE`,
		Inert: "safe", Fn: func(c *eval.Call) value.Value {
			return saveVariables(c, value.SortStrings(c.Global.Names()), c.Global, compression.DefaultLevel)
		},
		Help:    "Saves every variable of the global environment." + fileargs.AtomicSaveHelp,
		Example: `save.image("work.RData")`,
	},
	{
		Name: "load", Params: "file, envir = parent.frame(), verbose = FALSE", Fn: loadObjects,
		Help: "Restores the variables in a file that save wrote, here or in R, and returns their names. Loading " +
			"runs no code.",
		Example: "x <- 1:3\nsave(x, file = \"work.RData\")\nprint(load(\"work.RData\"))",
	},
	{
		Name: "serialize", Params: "object, connection, ascii = FALSE, xdr = TRUE, version = NULL, refhook = NULL",
		Unsupported: "xdr refhook", Fn: func(c *eval.Call) value.Value {
			var buffer memory.Buffer
			fileargs.NewCallSession(c).Write(c.NewInterruptibleWriter(&buffer), c.Arg("object"), readFormatArgs(c))
			if c.Arg("connection") == value.Null {
				return value.Of(buffer.Bytes())
			}
			args.Connections(c).Write(c.Arg("connection"), false, c, buffer.Bytes())
			return value.Null
		},
		Help: "Serializes a value to a raw vector or a connection.", Example: `length(serialize(1:3, NULL))`,
	},
	{
		Name: "unserialize", Params: "connection, refhook = NULL", Unsupported: "refhook",
		Fn: func(c *eval.Call) value.Value {
			if raw, ok := c.Arg("connection").(*value.Raw); ok {
				return fileargs.NewCallSession(c).Read(bytes.NewReader(raw.V))
			}
			return c.Invoke("readRDS", c.Arg("connection"))
		},
		Help: "Deserializes the result of serialize.", Example: `unserialize(serialize(1:3, NULL))`,
	},
	{
		Name: ".Call", Params: ".NAME, ..., PACKAGE", Inert: "PACKAGE", Lazy: true, Fn: callCompiledRoutine,
		Help: "Emulates the compiled routines that a binomial fit saved by R calls. Any other compiled code is an " +
			"error.",
		Example: `try(.Call("my_routine"))`,
	},
	{
		Name: "dget", Params: "file, keep.source = FALSE", Unsupported: "keep.source",
		Fn: func(c *eval.Call) value.Value {
			input := fileargs.Source{Param: "file"}.Read(c)
			var result value.Value = value.Null
			for _, statement := range value.Must(c.Parse(&lang.Source{Name: input.Name, Text: input.Text})) {
				result = c.Eval(value.FromSyntax(statement.Node), value.NewEnv(c.Global))
			}
			return result
		},
		Help:    "Runs the code that dput wrote to a file, and returns its value.",
		Example: "dput(1:3, \"x.txt\")\ndget(\"x.txt\")",
	},
}

func callCompiledRoutine(c *eval.Call) value.Value {
	familyFields := map[string]string{
		"C_logit_link": "linkfun", "C_logit_linkinv": "linkinv", "C_logit_mu_eta": "mu.eta",
		"C_binomial_dev_resids": "dev.resids",
	}
	field, ok := familyFields[c.DeparseArg(".NAME")]
	if !ok {
		panic(value.Errorf("the compiled routine %s cannot be run", c.DeparseArg(".NAME")))
	}
	return c.Apply(value.Field(c.Invoke("binomial"), field), c.Dots()...)
}

func readFormatArgs(c *eval.Call) rds.Format {
	format := rds.Format{Version: 3, ASCII: c.Bool("ascii")}
	if c.HasNonNull("version") {
		format.Version = c.Int("version")
	}
	return format
}

func readCompressArg(c *eval.Call) compression.Method {
	switch {
	case c.Arg("compress").Type() == value.CharacterType:
		return compression.Method(c.OneOf("compress", "gzip", "bzip2", "xz", "zstd"))
	case c.Bool("compress"):
		return compression.Gzip
	}
	return compression.None
}

func openBinaryInput(c *eval.Call) io.ReadCloser {
	_, isConnection := fileio.AsConnectionNumber(c.Arg("file"))
	if !isConnection {
		return value.Must(fileio.OpenFile(c.String("file")))
	}
	connection := fileargs.ReadConnectionArg(c, "file")
	if connection.Input != nil && connection.Encoding == fileio.BytesEncoding {
		return io.NopCloser(strings.NewReader(connection.Input.Text))
	}
	return value.Must(fileio.OpenFile(connection.Description))
}

func saveObjects(c *eval.Call) value.Value {
	if !c.Has("file") {
		panic(value.Errorf("'file' must be specified, by name: save(x, file = \"x.RData\")"))
	}
	names := c.NamesInDots()
	if len(names) == 0 && !c.Has("list") {
		panic(value.Errorf("nothing specified to be save()d; save.image() saves everything"))
	}
	return saveVariables(c, names, c.Environment("envir"), c.Int("compression_level"))
}

func saveVariables(c *eval.Call, names []string, env *value.Env, level int) value.Value {
	variables := value.Map(names, func(name string) value.Arg {
		return value.Named(name, c.Eval(value.Sym(name), env))
	})
	return fileargs.WriteSerialized(c, readCompressArg(c), level, func(w io.Writer) {
		fileargs.NewCallSession(c).WriteWorkspace(w, variables, readFormatArgs(c))
	})
}

func loadObjects(c *eval.Call) value.Value {
	reader := openBinaryInput(c)
	defer reader.Close()
	variables := fileargs.NewCallSession(c).ReadWorkspace(reader)
	if c.Bool("verbose") {
		c.Printf("Loading objects:\n")
	}
	return c.Invisible(value.Of(value.Map(variables, func(variable value.Arg) string {
		c.Environment("envir").Set(variable.Name, variable.Value)
		if c.Bool("verbose") {
			c.Printf("  %s\n", variable.Name)
		}
		return variable.Name
	})))
}
