package value

import (
	"sync/atomic"

	"chordal/graphs/base/memory"
)

// interruptFlag is the flag that Checkpoint polls, or nil. Like memory, Ctrl-C is process-wide, so loops can
// poll it without a reference to an interpreter.
var interruptFlag atomic.Pointer[atomic.Bool]

// SetInterruptFlag makes Checkpoint raise an error whenever flag is true, until restore is called.
func SetInterruptFlag(flag *atomic.Bool) (restore func()) {
	previous := interruptFlag.Swap(flag)
	return func() { interruptFlag.Store(previous) }
}

// Checkpoint raises an error if the user has pressed Ctrl-C or the heap limit is exceeded. Call it at each
// step of a loop over user data; it checks once every stepsPerCheck steps. An interruptible computation may
// call it, and then terminates on cancellation.
func Checkpoint(step int) {
	if step&(stepsPerCheck-1) == stepsPerCheck-1 {
		checkInterruptAndHeap()
	}
}

const stepsPerCheck = 1 << 12

func checkInterruptAndHeap() {
	checkInterrupt()
	Check(memory.CheckHeap())
}

func checkInterrupt() {
	flag := interruptFlag.Load()
	if flag != nil && flag.Load() {
		panic(Errorf("interrupted")) // the interpreter converts this to its interrupt signal
	}
}
