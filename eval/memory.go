package eval

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"chordal/graphs/base/memory"
)

// ClaimProcess makes value.Checkpoint respond to this interpreter's interrupts, and starts tuning the garbage
// collector.
//
// R code makes many short-lived values, so a small heap is collected far less often than Go's default. If the
// live heap nears the limit, the computation is stopped with an error before the system kills the process.
func (in *Interp) ClaimProcess() {
	in.ownsProcess = true
	debug.SetMemoryLimit(memory.Limit())
	tuneCollector(in)
}

func tuneCollector(in *Interp) {
	const minHeadroom, maxHeadroom, minHeapBytes = 32 << 20, 160 << 20, 4 << 20
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(sample[0].Value.Uint64())
	headroom := min(max(4*live, minHeadroom), maxHeadroom)
	debug.SetGCPercent(max(100, int(100*headroom/max(live, minHeapBytes))))
	// Interrupt only while the heap grows, so that the user can still remove variables.
	previous := in.liveBytes.Swap(live)
	if live > memory.Limit() && live > previous+minHeapBytes {
		in.isOutOfMemory.Store(true)
		in.Interrupt()
	}
	runtime.AddCleanup(new(*int), tuneCollector, in)
}
