package rds

import (
	"encoding/binary"
	"math"
	"slices"

	"golang.org/x/text/encoding"

	"chordal/eval/value"
	"chordal/graphs/base/progress"
)

type decoder struct {
	Session
	remaining                []byte
	references               []value.Value
	depth                    int
	isLittleEndian           bool // the file is in the native binary format
	hasReadBytes             bool // a string marked as bytes was read
	ascii                    bool
	nativeEncoding           encoding.Encoding          // of strings without an encoding flag; nil for UTF-8
	totalBytes, elementCount int                        // the size of the file, and the elements read so far
	promiseEnvironments      map[value.Value]*value.Env // keyed by the expression of each unevaluated promise
	closures                 []*value.Closure
}

func newCorruptFileError() *value.Error { return value.Errorf("the file is corrupt or truncated") }

func (d *decoder) consumeBytes(n int) (consumed []byte) {
	if n > len(d.remaining) {
		panic(newCorruptFileError())
	}
	consumed, d.remaining = d.remaining[:n], d.remaining[n:]
	return consumed
}

// consumeWords returns the big-endian bytes of the next count numbers of size bytes each.
func (d *decoder) consumeWords(count, size int) []byte {
	words := d.consumeBytes(count * size)
	if d.isLittleEndian {
		for word := range slices.Chunk(words, size) {
			slices.Reverse(word)
		}
	}
	return words
}

func (d *decoder) readInteger() int32 {
	if d.ascii {
		return d.readASCIIInteger()
	}
	return int32(binary.BigEndian.Uint32(d.consumeWords(1, 4)))
}

func (d *decoder) readDouble() float64 {
	if d.ascii {
		return d.readASCIIDouble()
	}
	return math.Float64frombits(binary.BigEndian.Uint64(d.consumeWords(1, 8)))
}

func (d *decoder) readBytes(n int) []byte {
	if d.ascii {
		return d.readASCIIString()
	}
	return d.consumeBytes(n)
}

// readLength reads an element count. It panics, before anything is allocated, if the remaining input is too
// short for that many elements of elementSize bytes.
func (d *decoder) readLength(elementSize int) int {
	n := int(d.readInteger())
	if d.ascii {
		elementSize = 1
	}
	if n < 0 || n*elementSize > len(d.remaining) {
		panic(newCorruptFileError())
	}
	return n
}

func readVector[T comparable](d *decoder, elementSize int, readElement func() T) *value.Vec[T] {
	elements := value.Make[T](d.readLength(elementSize))
	for i := range elements.V {
		elements.V[i] = readElement()
		d.countElement()
	}
	return elements
}

// countElement counts a decoded element, and periodically checks the memory limit, reports progress and
// checks for cancellation.
func (d *decoder) countElement() {
	const reportInterval = 1 << 14
	value.Checkpoint(d.elementCount)
	d.elementCount++
	if d.elementCount%reportInterval == 0 {
		progress.Report(d.context(), "kB decoded", (d.totalBytes-len(d.remaining))/1000, d.totalBytes/1000)
		value.Check(d.context().Err())
	}
}

// readIntegers reads an integer vector. Like readDoubles, it avoids a function call per element, because
// these vectors make up most of a typical file.
func (d *decoder) readIntegers() *value.Integer {
	if d.ascii {
		return readVector(d, 1, d.readInteger)
	}
	numbers := value.Make[int32](d.readLength(4)).V
	encoded := d.consumeWords(len(numbers), 4)
	for i := range numbers {
		numbers[i] = int32(binary.BigEndian.Uint32(encoded[4*i:]))
	}
	return value.Of(numbers)
}

func (d *decoder) readDoubles() *value.Double {
	if d.ascii {
		return readVector(d, 1, d.readDouble)
	}
	numbers := value.Make[float64](d.readLength(8)).V
	encoded := d.consumeWords(len(numbers), 8)
	for i := range numbers {
		numbers[i] = math.Float64frombits(binary.BigEndian.Uint64(encoded[8*i:]))
	}
	return value.Of(numbers)
}
