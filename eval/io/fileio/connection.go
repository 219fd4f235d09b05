// Package fileio provides file access for the built-ins: R connections, decoding of text files, atomic file
// replacement, and the search for data set files on disk.
package fileio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"chordal/eval/io/compression"
	"chordal/eval/value"
	"chordal/graphs/base/progress"
)

// The numbers of the standard connections, which are always open.
const (
	Stdin = iota
	Stdout
	Stderr
	firstUserConnection
)

// A Connection is the state of an R connection, as created by file() or textConnection().
type Connection struct {
	Description string // a file's path
	Mode        string // such as "r" or "wb"
	Encoding    string
	Compression compression.Method // for writing; reading detects it from the contents

	Input  *Input    // nil unless it is open for reading
	Writer io.Writer // nil unless it is open for writing
	Close  func() error
}

// Create opens the connection's file for writing, as CreateFile does.
func (c *Connection) Create(appendMode bool) (io.WriteCloser, error) {
	w, err := CreateFile(c.Description, appendMode)
	if err == nil {
		w, err = c.Compression.NewWriter(w, compression.DefaultLevel)
	}
	if err != nil {
		return nil, err
	}
	return newEncodingWriter(w, c.Encoding)
}

// Connections is the connection table of one session; get it with eval.State.
type Connections struct {
	byNumber     map[int]*Connection
	createdCount int
}

// NewConnectionValue returns the R value that refers to the connection with the specified number and class.
func NewConnectionValue(number int, class string) value.Value {
	return value.WithClass(value.Int(number), class, "connection")
}

// AsConnectionNumber returns the number of the connection that v refers to, and whether v is a connection.
func AsConnectionNumber(v value.Value) (number int, ok bool) {
	if !value.Inherits(v, "connection") || !value.IsNumeric(v) || v.Len() != 1 {
		return 0, false
	}
	return value.AsInts(v)[0], true
}

// Add registers connection and returns its R value, of a class such as "file". Numbers are not reused, so a
// closed connection never refers to another file.
func (t *Connections) Add(connection *Connection, class string) value.Value {
	if t.byNumber == nil {
		t.byNumber = map[int]*Connection{}
	}
	number := firstUserConnection + t.createdCount
	t.byNumber[number] = connection
	t.createdCount++
	return NewConnectionValue(number, class)
}

// Get returns the connection that v refers to. It panics for a standard or closed connection.
func (t *Connections) Get(v value.Value) *Connection {
	number, _ := AsConnectionNumber(v)
	if t.byNumber[number] == nil {
		panic(value.Errorf("invalid connection"))
	}
	return t.byNumber[number]
}

// Close closes the connection v and removes it from the table.
func (t *Connections) Close(v value.Value) error {
	connection := t.Get(v)
	number, _ := AsConnectionNumber(v)
	delete(t.byNumber, number)
	if connection.Close == nil {
		return nil
	}
	return connection.Close()
}

// CloseAll closes every connection.
func (t *Connections) CloseAll() (err error) {
	for _, number := range slices.Sorted(maps.Keys(t.byNumber)) {
		err = errors.Join(err, t.Close(NewConnectionValue(number, "file")))
	}
	return err
}

// OpenInput returns the text of source, a file path or a connection other than a standard one. A non-empty
// encodingName overrides the connection's encoding.
func (t *Connections) OpenInput(ctx context.Context, source value.Value, encodingName string) (*Input, error) {
	if path, isString := source.(*value.Character); isString && path.Len() == 1 && path.V[0] != value.NAString {
		return ReadFile(ctx, path.V[0], encodingName)
	}
	if _, isConnection := AsConnectionNumber(source); !isConnection {
		return nil, fmt.Errorf("'file' must be one file name or a connection")
	}
	connection := t.Get(source)
	switch {
	case connection.Input != nil:
		return connection.Input, nil
	case connection.Writer != nil:
		return nil, fmt.Errorf("cannot read from '%s': the connection is open for writing", connection.Description)
	}
	return ReadFile(ctx, connection.Description, cmp.Or(encodingName, connection.Encoding))
}

// A Console provides the current standard output and standard error of a session.
type Console interface {
	Out() io.Writer
	PrintStderrf(format string, args ...any)
	Context() context.Context
}

// OpenWriter returns a writer for target, a file or con argument: a connection, a path, or "" for standard
// output. The caller must close it, which leaves an open connection open. Unless appendMode is set, Close
// replaces a file atomically.
func (t *Connections) OpenWriter(target value.Value, appendMode bool, console Console) (io.WriteCloser, error) {
	number, isConnection := AsConnectionNumber(target)
	switch path, isString := target.(*value.Character); {
	case isConnection && number == Stdout, isString && path.Len() == 1 && path.V[0] == "":
		return nopWriteCloser{console.Out()}, nil
	case isConnection && number == Stderr:
		return nopWriteCloser{stderrWriter{console}}, nil
	case isString && path.Len() == 1 && path.V[0] != value.NAString:
		return CreateFile(path.V[0], appendMode)
	case !isConnection:
		return nil, fmt.Errorf("the output destination must be one file name or a connection")
	}
	connection := t.Get(target)
	switch {
	case connection.Writer != nil:
		return nopWriteCloser{connection.Writer}, nil
	case connection.Input != nil:
		return nil, fmt.Errorf("cannot write to '%s': the connection is open for reading", connection.Description)
	}
	return connection.Create(false)
}

// Write writes text to target, which is interpreted as in OpenWriter.
func (t *Connections) Write(target value.Value, appendMode bool, console Console, text []byte) {
	value.Check(WriteAndClose(console.Context(), value.Must(t.OpenWriter(target, appendMode, console)), text))
}

// WriteAndClose writes text to w and closes w. It writes in chunks, because compression is slow and may be
// cancelled. On error w is not closed, which preserves the old file.
func WriteAndClose(ctx context.Context, w io.WriteCloser, text []byte) error {
	const chunkSize = 1 << 16
	for offset := 0; offset < len(text); offset += chunkSize {
		if offset > 0 {
			progress.Report(ctx, "kB written", offset/1000, len(text)/1000)
		}
		if _, err := w.Write(text[offset:min(offset+chunkSize, len(text))]); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	return w.Close()
}

type nopWriteCloser struct{ io.Writer }

func (nopWriteCloser) Close() error { return nil }

type stderrWriter struct{ console Console }

func (w stderrWriter) Write(text []byte) (int, error) {
	w.console.PrintStderrf("%s", text)
	return len(text), nil
}
