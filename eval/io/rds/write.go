package rds

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"chordal/eval/value"
)

// An encoder serializes values. It ignores write errors, because bufio returns the first one from Flush.
type encoder struct {
	Session
	ascii      bool
	out        *bufio.Writer
	symbols    map[string]int
	references map[value.Value]int // environments and external pointers
	depth      int
}

func (s Session) encode(w io.Writer, magic string, format Format, writeBody func(*encoder)) {
	const r450, r350, r230 = 0x040500, 0x030500, 0x020300
	e := &encoder{
		Session: s, ascii: format.ASCII, out: bufio.NewWriterSize(&limitedWriter{w, MaxBytes}, 1<<16),
		symbols: map[string]int{}, references: map[value.Value]int{},
	}
	_, _ = e.out.WriteString(magic + format.typeCode() + "\n")
	switch format.Version {
	case 2:
		e.writeIntegers(2, r450, r230)
	case 3:
		e.writeIntegers(3, r450, r350)
		e.writeBytes("UTF-8")
	default:
		panic(value.Errorf("'version' must be 2 or 3"))
	}
	writeBody(e)
	value.Check(e.out.Flush())
}

func (e *encoder) writeIntegers(numbers ...int32) {
	for _, n := range numbers {
		if e.ascii {
			e.writeASCIINumber(value.AsDoubles(value.Scalar(n))[0])
			continue
		}
		_, _ = e.out.Write(binary.BigEndian.AppendUint32(e.out.AvailableBuffer(), uint32(n)))
	}
}

func (e *encoder) writeDoubles(numbers ...float64) {
	for _, x := range numbers {
		if e.ascii {
			e.writeASCIINumber(x)
			continue
		}
		_, _ = e.out.Write(binary.BigEndian.AppendUint64(e.out.AvailableBuffer(), math.Float64bits(x)))
	}
}

func (e *encoder) writeBytes(text string) {
	e.writeIntegers(int32(len(text)))
	if e.ascii {
		e.writeASCIIString(text)
		return
	}
	_, _ = e.out.WriteString(text)
}

func (e *encoder) writeString(s string) { e.writeEncodedString(s, false) }

func (e *encoder) writeEncodedString(s string, isBytes bool) {
	switch {
	case s == value.NAString:
		e.writeIntegers(stringItem, -1)
		return
	case !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }):
		e.writeIntegers(stringItem | asciiFlag)
	case isBytes:
		e.writeIntegers(stringItem | bytesFlag)
	case utf8.ValidString(s):
		e.writeIntegers(stringItem | utf8Flag)
	default:
		e.writeIntegers(stringItem)
	}
	e.writeBytes(s)
}

// registerOrWriteReference assigns a new key the next reference index and returns true. For a key already in
// indexes, it writes a reference and returns false.
func registerOrWriteReference[K comparable](e *encoder, indexes map[K]int, key K) bool {
	if index, ok := indexes[key]; ok {
		e.writeIntegers(referenceItem, int32(index))
		return false
	}
	indexes[key] = len(e.symbols) + len(e.references) + 1
	return true
}

func (e *encoder) writeSymbol(name string) {
	if name == "" {
		e.writeIntegers(missingItem)
	} else if registerOrWriteReference(e, e.symbols, name) {
		e.writeIntegers(symbolItem)
		e.writeString(name)
	}
}

func (e *encoder) writeFlags(kind int32, v value.Value) {
	if !value.IsPlain(v) {
		kind |= attributesFlag
	}
	if value.IsObject(v) {
		kind |= objectFlag
	}
	if value.IsS4(v) {
		kind |= s4Flag
	}
	e.writeIntegers(kind)
}

func collectAttributes(v value.Value) (attributes []value.Arg) {
	for name, attr := range value.Attrs(v) {
		if name == "row.names" {
			attr = value.CompactRowNames(attr)
		}
		attributes = append(attributes, value.Named(name, attr))
	}
	return attributes
}

func (e *encoder) writeAttributes(v value.Value) {
	if !value.IsPlain(v) {
		e.writePairlist(collectAttributes(v))
	}
}

func (e *encoder) writePairlist(cells []value.Arg) { e.writeCells(pairlistItem, cells) }

func (e *encoder) writeCells(kind int32, cells []value.Arg) {
	for _, cell := range cells {
		if cell.Name == "" {
			e.writeIntegers(kind)
		} else {
			e.writeIntegers(kind | tagFlag)
			e.writeSymbol(cell.Name)
		}
		e.writeItem(cell.Value)
		kind = pairlistItem
	}
	e.writeIntegers(nullItem)
}

// incrementDepth panics if the nesting depth exceeds maxNestingDepth, the decoder's limit.
func (e *encoder) incrementDepth() {
	e.depth++
	if e.depth > maxNestingDepth {
		panic(value.Errorf("cannot save a value whose parts nest more than %d deep", maxNestingDepth))
	}
}

func (e *encoder) writeItem(v value.Value) {
	e.incrementDepth()
	defer func() { e.depth-- }()
	switch x := e.exportObject(v).(type) {
	case savedPromise:
		e.writeUnevaluated(x.Value, x.env)
	case *value.Promise:
		e.writePromise(x)
	case *value.Symbol:
		e.writeSymbol(x.Name)
	case *value.Env:
		e.writeEnvironment(x)
	case *value.Dots:
		e.writeCells(dotsItem, x.Args)
	case *value.Call:
		e.writeCall(x)
	case *value.Closure:
		e.writeClosure(x)
	case *value.S4Object:
		e.writeFlags(s4Item, x)
		e.writeAttributes(x)
	case *value.ExternalPointer:
		e.writePointer(x)
	case value.Builtin:
		e.writeBuiltin(x)
	case value.Vector:
		e.writeVector(x)
	}
}

// exportObject converts v to R's representation.
func (e *encoder) exportObject(v value.Value) value.Value {
	if !value.IsObject(v) {
		return v
	}
	if e.Export != nil {
		v = e.Export(v)
	}
	return withIGraphCache(encodeInteger64(v), e.newIGraphCache)
}

func (e *encoder) writePointer(pointer *value.ExternalPointer) {
	if !registerOrWriteReference(e, e.references, value.Value(pointer)) {
		return
	}
	if pointer.IsWeakReference {
		e.writeFlags(weakRefItem, pointer)
	} else {
		e.writeFlags(pointerItem, pointer)
		e.writeItem(pointer.Protected)
		e.writeItem(pointer.Tag)
	}
	e.writeAttributes(pointer)
}

func (e *encoder) writeCall(c *value.Call) {
	e.writeFlags(callItem, c)
	e.writeAttributes(c)
	e.writeItem(c.Fn)
	if c.Name() != "function" || len(c.Args) < 2 {
		e.writePairlist(c.Args)
		return
	}
	e.writeIntegers(pairlistItem)
	e.writePairlist(value.Fields(c.Args[0].Value))
	e.writePairlist([]value.Arg{c.Args[1], {Value: value.Null}}) // the body and the srcref
}

func (e *encoder) writePairlistVector(v value.Vector) {
	cells, unnamed := value.Fields(v), value.With(v, "names", value.Null)
	if cells[0].Name == "" {
		e.writeFlags(pairlistItem, unnamed)
		e.writeAttributes(unnamed)
	} else {
		e.writeFlags(pairlistItem|tagFlag, unnamed)
		e.writeAttributes(unnamed)
		e.writeSymbol(cells[0].Name)
	}
	e.writeItem(cells[0].Value)
	e.writePairlist(cells[1:])
}

func (e *encoder) writeVector(v value.Vector) {
	if v == value.Null {
		e.writeIntegers(nullItem)
		return
	}
	if value.IsPairlist(v) && v.Len() > 0 {
		e.writePairlistVector(v)
		return
	}
	kinds := [...]int32{
		value.RawType: rawItem, value.LogicalType: logicalItem, value.IntegerType: integerItem,
		value.DoubleType:  doubleItem,
		value.ComplexType: complexItem, value.CharacterType: characterItem, value.ListType: listItem,
		value.ExpressionType: expressionItem,
	}
	e.writeFlags(kinds[v.Type()], v)
	e.writeIntegers(int32(v.Len()))
	switch x := v.(type) {
	case *value.Raw:
		if !e.ascii {
			_, _ = e.out.Write(x.V)
			break
		}
		for _, b := range x.V {
			_, _ = fmt.Fprintf(e.out, "%02x\n", b)
		}
	case *value.Double:
		e.writeDoubles(x.V...)
	case *value.Complex:
		for _, z := range x.V {
			e.writeDoubles(real(z), imag(z))
		}
	case *value.Character:
		isBytes := value.HasBytesEncoding(x)
		for _, s := range x.V {
			e.writeEncodedString(s, isBytes)
		}
	case *value.List:
		for _, element := range x.V {
			e.writeItem(element)
		}
	default:
		e.writeIntegers(value.AsInt32s(v)...)
	}
	e.writeAttributes(v)
}

// A limitedWriter returns an error once the output is too large to read back.
type limitedWriter struct {
	target         io.Writer
	remainingBytes int
}

func (w *limitedWriter) Write(p []byte) (int, error) {
	w.remainingBytes -= len(p)
	if w.remainingBytes < 0 {
		return 0, fmt.Errorf("cannot save more than %d GB in one file", MaxBytes>>30)
	}
	return w.target.Write(p)
}
