package rds

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"chordal/eval/value"
	"chordal/stats/special"
)

// The ASCII format has the same items as the binary format, one per line.

func (d *decoder) readLine() string {
	line, remaining, hasNewline := bytes.Cut(d.remaining, []byte{'\n'})
	if !hasNewline {
		panic(newCorruptFileError())
	}
	d.remaining = remaining
	return string(bytes.TrimSuffix(line, []byte{'\r'}))
}

func (d *decoder) readASCIIDouble() float64 {
	x, ok := value.ParseNumber(d.readLine())
	if !ok {
		panic(newCorruptFileError())
	}
	return x
}

func (d *decoder) readASCIIInteger() int32 {
	x := d.readASCIIDouble()
	if !math.IsNaN(x) {
		return int32(x)
	}
	return value.NAInt
}

func (d *decoder) readASCIIByte() byte {
	b, err := strconv.ParseUint(d.readLine(), 16, 8)
	if err != nil {
		panic(newCorruptFileError())
	}
	return byte(b)
}

func (d *decoder) readASCIIString() (text []byte) {
	for line := d.readLine(); line != ""; {
		if r, _, remaining, err := strconv.UnquoteChar(line, 0); err == nil {
			text, line = append(text, byte(r)), remaining
		} else if len(line) > 1 { // an escaped quote or question mark
			text, line = append(text, line[1]), line[2:]
		} else {
			panic(newCorruptFileError())
		}
	}
	return text
}

func (e *encoder) writeASCIINumber(x float64) {
	text := strconv.FormatFloat(x, 'g', 17, 64)
	if !special.IsFinite(x) || x == math.Trunc(x) && math.Abs(x) <= math.MaxInt32 {
		text = value.Notation{}.Format(x)
	}
	_, _ = e.out.WriteString(text + "\n")
}

func (e *encoder) writeASCIIString(text string) {
	for _, b := range []byte(text) {
		if b <= ' ' || b > '~' || b == '\\' {
			_, _ = fmt.Fprintf(e.out, `\%03o`, b)
		} else {
			_ = e.out.WriteByte(b)
		}
	}
	_ = e.out.WriteByte('\n')
}
