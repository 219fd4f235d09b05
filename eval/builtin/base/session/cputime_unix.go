//go:build unix

package session

import (
	"syscall"
	"time"
)

func readProcessorTimes() (user, system time.Duration) {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it cannot fail for the process itself
	return time.Duration(usage.Utime.Nano()), time.Duration(usage.Stime.Nano())
}
