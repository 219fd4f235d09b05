package fileargs

import (
	"io"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/portable"
	"chordal/eval/io/compression"
	"chordal/eval/io/fileio"
	"chordal/eval/io/rds"
	"chordal/eval/value"
)

// AtomicSaveHelp is the paragraph of help that the functions that save a file share.
const AtomicSaveHelp = "\n\nThe format is R's own, so R reads the file too. An existing file is replaced atomically, " +
	"once the new one is complete."

// NewSession returns the environments and callbacks that serialization needs from in.
func NewSession(in *eval.Interp) rds.Session {
	return rds.Session{
		Global: in.Global, Base: in.Base, Empty: in.Empty, Packages: in, Context: in.Context(),
		Delay: func(expr value.Value, env *value.Env) value.Value {
			return in.Delay(expr, env, func() value.Value { return in.Eval(expr, env) })
		},
		Export: func(v value.Value) value.Value { return portable.Export(in, v) }, Import: portable.Import,
		TryForce: func(p *value.Promise) bool {
			err, _ := in.Catch([]string{"error"}, func() { value.Force(p) })
			return err == nil
		},
	}
}

// NewCallSession returns the serialization session of the interpreter that runs c.
func NewCallSession(c *eval.Call) rds.Session { return NewSession(c.Interp) }

// WriteSerialized replaces the file only if write succeeds.
func WriteSerialized(c *eval.Call, method compression.Method, level int, write func(io.Writer)) value.Value {
	_, isConnection := fileio.AsConnectionNumber(c.Arg("file"))
	if isConnection {
		method = compression.None // the connection does its own compression
	} else if c.String("file") == "" {
		panic(c.NewArgumentError("file", "the name of a file"))
	}
	w := value.Must(method.NewWriter(value.Must(args.Connections(c).OpenWriter(c.Arg("file"), false, c)), level))
	write(c.NewInterruptibleWriter(w))
	value.Check(w.Close())
	return c.Invisible(value.Null)
}
