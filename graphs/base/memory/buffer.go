package memory

import (
	"fmt"
	"unsafe"
)

// A Buffer accumulates bytes, such as a decompressed file. Unlike bytes.Buffer, it returns an error if it
// would exceed the available memory or Limit.
type Buffer struct {
	Limit    int // 0 for none
	contents []byte
}

// Reserve ensures capacity for n more bytes.
func (b *Buffer) Reserve(n int) error {
	requiredSize := len(b.contents) + n
	if b.Limit > 0 && requiredSize > b.Limit {
		return fmt.Errorf("the file size exceeds the limit of %d MB", b.Limit>>20)
	}
	if requiredSize <= cap(b.contents) {
		return nil
	}
	capacity := max(requiredSize, 2*cap(b.contents))
	if Check(float64(capacity)) != nil { // doubling is only an optimization
		capacity = max(requiredSize, cap(b.contents)/4*5)
	}
	if err := Check(float64(capacity)); err != nil {
		return err
	}
	b.contents = append(make([]byte, 0, capacity), b.contents...)
	return nil
}

func (b *Buffer) Write(p []byte) (int, error) {
	if err := b.Reserve(len(p)); err != nil {
		return 0, err
	}
	b.contents = append(b.contents, p...)
	return len(p), nil
}

// Bytes returns the contents, which later writes do not modify.
func (b *Buffer) Bytes() []byte { return b.contents }

// String returns the contents as a string, without a copy.
func (b *Buffer) String() string { return unsafe.String(unsafe.SliceData(b.contents), len(b.contents)) }
