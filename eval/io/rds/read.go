package rds

import (
	"math"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"

	"chordal/eval/value"
)

const maxNestingDepth = 10000

func (s Session) decode(contents []byte) value.Value {
	d := &decoder{
		Session: s, remaining: contents, totalBytes: len(contents), promiseEnvironments: map[value.Value]*value.Env{},
	}
	switch string(d.consumeBytes(min(2, len(contents)))) {
	case "X\n":
	case "B\n":
		d.isLittleEndian = true
	case "A\n":
		d.ascii = true
	default:
		panic(value.Errorf("the file is not in R's data format"))
	}
	version := d.readInteger()
	d.readInteger() // the R version that wrote the file
	d.readInteger() // the minimum R version that can read it
	switch version {
	case 2:
	case 3:
		// On Windows before R 4.2 the native encoding is a code page. Strings in an unknown encoding are not
		// converted.
		name := string(d.readBytes(d.readLength(1)))
		if name != "UTF-8" {
			d.nativeEncoding, _ = htmlindex.Get(name)
		}
	default:
		panic(value.Errorf("cannot read version %d of R's data format", version))
	}
	v := d.readItem()
	d.restorePromises()
	return v
}

func (d *decoder) addReference(v value.Value) value.Value {
	d.references = append(d.references, v)
	return v
}

func (d *decoder) readItem() value.Value { return d.readItemWithFlags(d.readInteger()) }

func (d *decoder) incrementDepth() {
	d.depth++
	if d.depth > maxNestingDepth {
		panic(value.Errorf("the file's contents nest more than %d deep", maxNestingDepth))
	}
}

func (d *decoder) readItemWithFlags(flags int32) value.Value {
	d.incrementDepth()
	defer func() { d.depth-- }()
	switch flags & 0xff {
	case nullItem, unboundItem:
		return value.Null
	case missingItem:
		return value.EmptyArg
	case referenceItem:
		return d.readReference(int(flags >> 8))
	case symbolItem:
		return d.addReference(value.Sym(d.readString()))
	case globalEnvItem, emptyEnvItem, baseEnvItem, baseNamespaceItem, packageItem, namespaceItem:
		return d.readPredefinedEnvironment(flags & 0xff)
	case environmentItem:
		return d.readEnvironment()
	case pairlistItem, callItem, dotsItem:
		return withS4Flag(d.readPairlist(flags), flags)
	case closureItem, promiseItem:
		return withS4Flag(d.readClosureOrPromise(flags), flags)
	case altrepItem:
		return d.importObject(withS4Flag(d.readAltrep(), flags))
	}
	v := value.WithS4Bit(d.readItemBody(flags), flags&s4Flag != 0)
	attributes := d.readOptionalItem(flags & attributesFlag)
	if v != value.Null {
		v = withAttributes(v, attributes)
	}
	return d.importObject(v)
}

// importObject converts v from R's representation.
func (d *decoder) importObject(v value.Value) value.Value {
	if !value.IsObject(v) {
		return v
	}
	v = withIGraphCache(decodeInteger64(v), func() value.Value { return value.Null })
	if d.Import != nil {
		v = d.Import(v)
	}
	return v
}

func withS4Flag(v value.Value, flags int32) value.Value {
	if flags&s4Flag == 0 {
		return v
	}
	return value.WithS4Bit(v, true)
}

func (d *decoder) readOptionalItem(flag int32) value.Value {
	if flag == 0 {
		return value.Null
	}
	return d.readItem()
}

func (d *decoder) readReference(index int) value.Value {
	if index == 0 {
		index = int(d.readInteger())
	}
	if index < 1 || index > len(d.references) {
		panic(newCorruptFileError())
	}
	return d.references[index-1]
}

// readItemBody reads the body of an item whose attributes follow the body.
func (d *decoder) readItemBody(flags int32) value.Value {
	switch flags & 0xff {
	case logicalItem:
		return value.Coerce(d.readIntegers(), value.LogicalType)
	case integerItem:
		return d.readIntegers()
	case doubleItem:
		return d.readDoubles()
	case complexItem:
		return readVector(d, 16, func() complex128 { re := d.readDouble(); return complex(re, d.readDouble()) })
	case characterItem:
		d.hasReadBytes = false
		text := readVector(d, 8, d.readString)
		if d.hasReadBytes {
			return value.MarkBytesEncoding(text)
		}
		return text
	case rawItem:
		if d.ascii {
			return readVector(d, 1, d.readASCIIByte)
		}
		return value.Of(slices.Clone(d.consumeBytes(d.readLength(1))))
	case listItem:
		return readVector(d, 4, d.readItem)
	case expressionItem:
		return value.NewExpression(readVector(d, 4, d.readItem).V)
	case builtinItem, specialItem:
		return d.readPrimitive(flags & 0xff)
	case bytecodeItem:
		return d.readBytecode(make([]value.Value, value.CheckLength(float64(d.readLength(1)))))
	case s4Item:
		return value.NewS4Object()
	case pointerItem:
		pointer := &value.ExternalPointer{Protected: value.Null, Tag: value.Null}
		d.addReference(pointer)
		pointer.Protected = d.readItem()
		pointer.Tag = d.readItem()
		return pointer
	case weakRefItem:
		return d.addReference(&value.ExternalPointer{Protected: value.Null, Tag: value.Null, IsWeakReference: true})
	}
	panic(newCorruptFileError())
}

func (d *decoder) readString() string {
	flags := d.readInteger()
	if flags&0xff != stringItem {
		panic(newCorruptFileError())
	}
	n := int(d.readInteger())
	if n < 0 {
		return value.NAString
	}
	text := d.readBytes(n)
	d.hasReadBytes = d.hasReadBytes || flags&bytesFlag != 0
	if flags&latin1Flag != 0 {
		text = value.Must(charmap.Windows1252.NewDecoder().Bytes(text))
	} else if d.nativeEncoding != nil && flags&(bytesFlag|utf8Flag|asciiFlag) == 0 && !utf8.Valid(text) {
		text = value.Must(d.nativeEncoding.NewDecoder().Bytes(text))
	}
	return string(text)
}

func withAttributes(v, attributes value.Value) value.Value {
	if _, isVector := v.(value.Vector); !isVector && v.Type() != value.CallType && value.IsS4(v) {
		return value.WithAttrs(v, value.Fields(attributes)...) // slots such as names and dim have no special meaning
	}
	dim := value.Field(attributes, "dim")
	if dim != value.Null {
		v = value.SetAttr(v, "dim", dim)
	}
	for _, a := range value.Fields(attributes) {
		switch a.Name {
		case "dim", "srcref", "srcfile", "wholeSrcref":
		case "names", "dimnames":
			v = value.SetAttr(v, a.Name, a.Value)
			if hasSameLabels(v.Attr(a.Name), a.Value) {
				v = value.With(v, a.Name, a.Value) // the labels may have attributes of their own
			}
		case "row.names":
			checkRowCount(v, a.Value)
			fallthrough
		default:
			v = value.SetAttr(v, a.Name, a.Value)
		}
	}
	return v
}

// hasSameLabels reports whether the names or dimnames saved differ from normalized only in their attributes.
func hasSameLabels(normalized, saved value.Value) bool {
	if normalized.Type() != saved.Type() || normalized.Len() != saved.Len() || value.IsObject(saved) {
		return false
	}
	return saved.Type() != value.ListType ||
		slices.EqualFunc(value.AsList(normalized), value.AsList(saved), hasSameLabels)
}

// checkRowCount panics on compact row names, c(NA, n), whose n is large and exceeds the row count of every
// column of frame. Expanding them could allocate gigabytes.
func checkRowCount(frame, rowNames value.Value) {
	const maxUncheckedRows = 1 << 20
	if !value.IsNumeric(rowNames) || rowNames.Len() != 2 || !value.AsVector(rowNames).IsNA(0) {
		return
	}
	rowCount := math.Abs(value.AsDoubles(rowNames)[1])
	if rowCount > maxUncheckedRows && !slices.ContainsFunc(value.AsList(frame), func(column value.Value) bool {
		return float64(value.RowCount(column)) >= rowCount
	}) {
		panic(newCorruptFileError())
	}
}

// readPairlist reads a linked list of cells as a list, a call or dots.
func (d *decoder) readPairlist(flags int32) value.Value {
	kind, attributes := flags&0xff, d.readOptionalItem(flags&attributesFlag)
	var cells []value.Arg
	for {
		cells = append(cells, value.Named(getTagName(d.readOptionalItem(flags&tagFlag)), d.readItem()))
		flags = d.readInteger()
		nextKind := flags & 0xff
		if nextKind != pairlistItem && nextKind != callItem && nextKind != dotsItem {
			break
		}
		d.readOptionalItem(flags & attributesFlag)
	}
	tail := d.readItemWithFlags(flags)
	if tail != value.Null {
		cells = append(cells, value.Arg{Value: tail})
	}
	switch kind {
	case dotsItem:
		return &value.Dots{Args: cells}
	case callItem:
		return withAttributes(newCallFromCells(cells), attributes)
	}
	return withAttributes(value.AsPairlist(value.NewList(cells...)), attributes)
}

func getTagName(tag value.Value) string {
	if symbol, ok := tag.(*value.Symbol); ok {
		return symbol.Name
	}
	return ""
}

func newCallFromCells(cells []value.Arg) *value.Call {
	call := &value.Call{Fn: cells[0].Value, Args: cells[1:]}
	if call.Name() == "function" && len(call.Args) > 2 {
		call.Args = call.Args[:2] // the third argument is a srcref
	}
	return call
}

func (d *decoder) readClosureOrPromise(flags int32) value.Value {
	attributes := d.readOptionalItem(flags & attributesFlag)
	env, _ := d.readOptionalItem(flags & tagFlag).(*value.Env)
	paramsOrValue, code := d.readItem(), d.readItem()
	if flags&0xff == promiseItem {
		switch {
		case env == nil || paramsOrValue != value.Null:
			return paramsOrValue
		case value.IsLanguage(code):
			return d.recordPromise(code, env)
		}
		return code
	}
	if env == nil {
		panic(newCorruptFileError())
	}
	name := value.AsStrings(value.Field(attributes, builtinAttribute))
	if len(name) == 1 {
		return withAttributes(d.lookupBuiltin(name[0]), value.WithField(attributes, builtinAttribute, value.Null))
	}
	closure := &value.Closure{Params: value.Fields(paramsOrValue), Body: code, Env: env}
	d.closures = append(d.closures, closure)
	return withAttributes(closure, attributes)
}

// readAltrep reads and expands an ALTREP vector, the compact representation that R 3.5 introduced.
func (d *decoder) readAltrep() value.Value {
	class, state, attributes := value.AsList(d.readItem()), d.readItem(), d.readItem()
	if len(class) == 0 || state.Len() == 0 {
		panic(newCorruptFileError())
	}
	v := value.AsList(state)[0]
	switch name := getTagName(class[0]); name {
	case "compact_intseq", "compact_realseq":
		numbers := value.AsDoubles(state)
		if len(numbers) != 3 {
			panic(newCorruptFileError())
		}
		count, from, step := numbers[0], numbers[1], numbers[2]
		v = value.Colon(from, from+(count-1)*step)
		if name == "compact_realseq" {
			v = value.Coerce(v, value.DoubleType)
		}
	case "deferred_string":
		v = expandDeferredStrings(v, value.AsList(state)[state.Len()-1])
	case "wrap_integer", "wrap_real", "wrap_logical", "wrap_string", "wrap_complex", "wrap_raw", "wrap_list":
		v = value.WithoutAttributes(v)
	default:
		panic(value.Errorf("the file contains a vector of the ALTREP class '%s', which cannot be read", name))
	}
	return withAttributes(v, attributes)
}

// expandDeferredStrings converts numbers to text under scipen, the option's value when R deferred the conversion.
func expandDeferredStrings(numbers, scipen value.Value) value.Value {
	doubles, ok := numbers.(*value.Double)
	if !ok || scipen.Type() != value.IntegerType || scipen.Len() != 1 {
		return value.Of(value.AsStrings(numbers))
	}
	penalty := value.AsInts(scipen)[0]
	return value.Of(value.Map(doubles.V, func(x float64) string { return value.NumberToStringWithScipen(x, penalty) }))
}
