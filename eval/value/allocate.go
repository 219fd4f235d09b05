package value

import (
	"math"
	"time"
	"unsafe"

	"chordal/graphs/base/memory"
)

// Go cannot recover from running out of memory, so storage whose size depends on user data is allocated
// through these functions, which raise an R error instead.

// MaxLength is the maximum number of elements in a vector.
const MaxLength = math.MaxInt32

// CheckLength returns n as an int, and raises an error if a vector of length n cannot be allocated. n is a
// float64 so that products of extents cannot overflow.
func CheckLength(n float64) int {
	if n > MaxLength {
		panic(Errorf("cannot make a vector of %.4g elements: the limit is %d", n, MaxLength))
	}
	if n < 0 || n != n {
		panic(Errorf("invalid vector length"))
	}
	Check(memory.Check(8 * n))
	return int(n)
}

// allocate returns a zeroed slice of n elements, and raises an error where make would terminate the process.
// A large allocation also checks for an interrupt, so a series of short passes needs no Checkpoint.
func allocate[T any](n int) []T {
	if n < stepsPerCheck {
		return make([]T, n)
	}
	const minAsyncBytes = 64 << 20
	var element T
	byteCount := float64(n) * float64(unsafe.Sizeof(element))
	checkInterrupt()
	Check(memory.Check(byteCount))
	if byteCount < minAsyncBytes {
		return make([]T, n)
	}
	return allocateAsync[T](n)
}

// allocateAsync allocates n elements in another goroutine and polls for an interrupt, because zeroing memory
// cannot be cancelled.
func allocateAsync[T any](n int) []T {
	resultChannel := make(chan []T, 1)
	go func() { resultChannel <- make([]T, n) }()
	for {
		select {
		case elements := <-resultChannel:
			return elements
		case <-time.After(10 * time.Millisecond):
			checkInterrupt()
		}
	}
}

// Map returns the result of f for each of elements.
func Map[From, To any](elements []From, f func(From) To) []To {
	result := allocate[To](len(elements))
	for i, x := range elements {
		result[i] = f(x)
		Checkpoint(i)
	}
	return result
}

// Range returns the indexes 0 to n-1. Unlike indices.Range, it raises an error if there is not enough memory.
func Range(n int) []int {
	positions := allocate[int](n)
	for i := range positions {
		positions[i] = i
	}
	return positions
}
