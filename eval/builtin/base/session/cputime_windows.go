package session

import (
	"syscall"
	"time"
)

func readProcessorTimes() (user, system time.Duration) {
	var creationTime, exitTime, kernelTime, userTime syscall.Filetime
	process, _ := syscall.GetCurrentProcess() // neither can fail for the process itself
	_ = syscall.GetProcessTimes(process, &creationTime, &exitTime, &kernelTime, &userTime)
	toDuration := func(t syscall.Filetime) time.Duration {
		return 100 * time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime))
	}
	return toDuration(userTime), toDuration(kernelTime)
}
