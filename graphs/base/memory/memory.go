// Package memory rejects allocations that would get the process killed: Go cannot recover from running out of
// memory.
package memory

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync"
)

// Limit returns the maximum safe size of the heap in bytes.
func Limit() int64 { return getLimit() }

// The remaining quarter is for stacks, fragmentation and allocations too small to check.
var getLimit = sync.OnceValue(func() int64 { return getAvailableBytes() / 4 * 3 })

// HeapBytes returns the bytes of the heap's objects, garbage included.
func HeapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// Check returns an error if an allocation of the specified bytes would not fit. bytes is a float64 so that a
// product of sizes cannot overflow. Below 512 KiB it returns nil immediately.
func Check(bytes float64) error {
	if bytes < 512<<10 {
		return nil
	}
	return checkLargeAllocation(bytes)
}

// An AllocationError is the panic value of Require.
type AllocationError struct{ error }

// Require is Check for a constructor that returns no error: it panics with a Refusal.
func Require(bytes float64) {
	if err := Check(bytes); err != nil {
		panic(AllocationError{err})
	}
}

// CheckHeap returns an error if the heap exceeds its limit. A loop that allocates millions of small objects
// calls it every few thousand iterations.
func CheckHeap() error {
	if HeapBytes() > Limit() {
		runtime.GC()
		if HeapBytes() > Limit()/8*7 { // the margin avoids a collection at every call
			return NewOutOfMemoryError()
		}
	}
	return nil
}

// NewOutOfMemoryError returns the error for a heap that has reached its limit.
func NewOutOfMemoryError() error {
	return fmt.Errorf("out of memory: the limit here is %.3g GB", float64(Limit())/1e9)
}

func checkLargeAllocation(bytes float64) error {
	if bytes <= float64(getMaxAllocation()) {
		return nil
	}
	if bytes <= float64(Limit()) { // otherwise no collection could free enough
		runtime.GC()
	}
	freeBytes := getMaxAllocation()
	if bytes > float64(freeBytes) {
		return fmt.Errorf("cannot allocate %.4g GB: only %.3g GB of memory are left", bytes/1e9,
			float64(max(freeBytes, 0))/1e9)
	}
	return nil
}

// getMaxAllocation returns the size of the largest allocation that is currently safe.
//
// Under ulimit, address space is limited too: Go never unmaps it, and maps more unless the allocation fits in
// one idle fragment. The runtime does not report the fragments' sizes, so only a fraction of their sum is
// assumed to be usable.
func getMaxAllocation() int64 {
	const runtimeReserve, assumedFragmentCount = 96 << 20, 4
	freeBytes, mappableBytes := Limit()-HeapBytes(), getMappableBytes()-runtimeReserve
	if freeBytes <= mappableBytes {
		return freeBytes
	}
	idleMetrics := []metrics.Sample{
		{Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(idleMetrics)
	return min(
		freeBytes,
		max(mappableBytes, int64(idleMetrics[0].Value.Uint64()+idleMetrics[1].Value.Uint64())/assumedFragmentCount))
}
