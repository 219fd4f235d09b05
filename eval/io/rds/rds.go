// Package rds reads and writes R's serialization format, as in the files of
// saveRDS and save. It follows the "Serialization Formats" section of the
// R Internals manual. Like package value, it reports errors by panicking.
package rds

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"strconv"

	"chordal/eval/io/compression"
	"chordal/eval/value"
)

// A PackageResolver finds what a file names rather than stores: the built-in packages and their functions.
type PackageResolver interface {
	// Namespace returns the namespace of pkg, or nil.
	Namespace(pkg string) *value.Env
	// FindBuiltin returns the built-in called pkg::name or name, or nil.
	FindBuiltin(qualifiedName string) value.Value
}

// A Session names the environments that are written by reference. The zero Session serves for plain data.
type Session struct {
	Global, Base, Empty *value.Env
	Packages            PackageResolver
	// Context, if set, cancels reading and receives progress reports.
	Context context.Context
	// Delay, if set, restores an argument that a saved function had not yet evaluated.
	Delay func(expr value.Value, env *value.Env) value.Value
	// TryForce, if set, evaluates promise p for saving and reports whether it succeeded.
	TryForce func(p *value.Promise) bool
	// Export and Import, if set, convert each value that has a class attribute to and from R's representation.
	Export, Import func(v value.Value) value.Value
}

// findNamespace returns the namespace of pkg, or else that of base, from which every built-in is visible.
func (s Session) findNamespace(pkg string) *value.Env {
	if s.Packages == nil {
		return nil
	}
	return cmp.Or(s.Packages.Namespace(pkg), s.Packages.Namespace("base"))
}

func (s Session) context() context.Context { return cmp.Or(s.Context, context.Background()) }

// The type codes of items.
const (
	symbolItem      = 1
	pairlistItem    = 2
	closureItem     = 3
	environmentItem = 4
	promiseItem     = 5
	callItem        = 6
	specialItem     = 7
	builtinItem     = 8
	stringItem      = 9
	logicalItem     = 10
	integerItem     = 13
	doubleItem      = 14
	complexItem     = 15
	characterItem   = 16
	dotsItem        = 17
	listItem        = 19
	expressionItem  = 20
	bytecodeItem    = 21
	pointerItem     = 22
	weakRefItem     = 23
	rawItem         = 24
	s4Item          = 25

	altrepItem        = 238
	attrPairlistItem  = 239
	attrCallItem      = 240
	baseEnvItem       = 241
	emptyEnvItem      = 242
	sharedRefItem     = 243
	sharedDefItem     = 244
	packageItem       = 248
	namespaceItem     = 249
	baseNamespaceItem = 250
	missingItem       = 251
	unboundItem       = 252
	globalEnvItem     = 253
	nullItem          = 254
	referenceItem     = 255
)

// The flag bits stored with an item's type code.
const (
	objectFlag        = 1 << 8
	attributesFlag    = 1 << 9
	tagFlag           = 1 << 10
	bytesFlag         = 1 << 13
	latin1Flag        = 1 << 14
	s4Flag            = 1 << 16
	utf8Flag          = 1 << 15
	lockedBindingFlag = 1 << 26
	activeBindingFlag = 1 << 27
	asciiFlag         = 1 << 18
)

// MaxBytes is the maximum decompressed size of a file, for both reading and writing.
const MaxBytes = 4 << 30

// decompress returns the contents of r, which is uncompressed or a gzip, bzip2, xz or zstd stream.
func (s Session) decompress(r io.Reader) []byte {
	return value.Must(compression.ReadAll(s.context(), r, MaxBytes, nil)).Bytes()
}

func isWorkspace(contents []byte) bool { return len(contents) >= 5 && string(contents[:2]) == "RD" }

// Read reads a file that saveRDS wrote.
func (s Session) Read(r io.Reader) value.Value {
	contents := s.decompress(r)
	if isWorkspace(contents) {
		panic(value.Errorf("the file was written by save(): read it with load()"))
	}
	return s.decode(contents)
}

// ReadWorkspace reads the variables in a file that save wrote.
func (s Session) ReadWorkspace(r io.Reader) []value.Arg {
	contents := s.decompress(r)
	if bytes.HasPrefix(contents, []byte("X\n")) || bytes.HasPrefix(contents, []byte("A\n")) {
		panic(value.Errorf("the file was written by saveRDS(): read it with readRDS()"))
	}
	if isWorkspace(contents) {
		contents = contents[5:]
	}
	return value.Fields(s.decode(contents))
}

// A Format selects the version and the encoding, ASCII or binary, of R's serialization format.
type Format struct {
	Version int // 2 or 3
	ASCII   bool
}

func (f Format) typeCode() string {
	if f.ASCII {
		return "A"
	}
	return "X"
}

// Write writes v, uncompressed.
func (s Session) Write(w io.Writer, v value.Value, format Format) {
	s.encode(w, "", format, func(e *encoder) { e.writeItem(v) })
}

// WriteWorkspace writes variables, uncompressed, as save does.
func (s Session) WriteWorkspace(w io.Writer, variables []value.Arg, format Format) {
	s.encode(w, "RD"+format.typeCode()+strconv.Itoa(format.Version)+"\n", format, func(e *encoder) {
		e.writePairlist(variables)
	})
}
