package memory

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// getAvailableBytes returns the minimum of the machine's memory, the container's limit, and the address space
// remaining under ulimit.
func getAvailableBytes() int64 {
	var systemInfo unix.Sysinfo_t
	// it fails only for a bad pointer
	_ = unix.Sysinfo(&systemInfo)
	//nolint:unconvert // the fields are 32 bits on some platforms
	minBytes := (uint64(systemInfo.Totalram) + uint64(systemInfo.Totalswap)) * uint64(systemInfo.Unit)
	for _, path := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		if bytes, ok := readFirstNumber(path); ok {
			minBytes = min(minBytes, bytes)
		}
	}
	var resourceLimit unix.Rlimit
	if pageCount, ok := readFirstNumber("/proc/self/statm"); ok &&
		unix.Getrlimit(unix.RLIMIT_AS, &resourceLimit) == nil {
		// Go never unmaps address space, so freed blocks fragment it.
		minBytes = min(minBytes, (resourceLimit.Cur-min(resourceLimit.Cur, pageCount*uint64(os.Getpagesize())))/5*3)
	}
	if unix.Getrlimit(unix.RLIMIT_DATA, &resourceLimit) == nil {
		minBytes = min(minBytes, resourceLimit.Cur/5*4) // this limit also counts freed blocks and threads
	}
	return int64(minBytes)
}

func readFirstNumber(path string) (number uint64, ok bool) {
	text, err := os.ReadFile(path)
	if err == nil {
		_, err = fmt.Sscan(string(text), &number)
	}
	return number, err == nil
}

// getMappableBytes returns the number of additional bytes that ulimit allows the process to map.
func getMappableBytes() int64 {
	mappableBytes := uint64(math.MaxInt64)
	// field is the index in statm
	for _, limit := range [...]struct{ resource, field int }{{unix.RLIMIT_AS, 0}, {unix.RLIMIT_DATA, 5}} {
		var resourceLimit unix.Rlimit
		if unix.Getrlimit(limit.resource, &resourceLimit) != nil || resourceLimit.Cur >= math.MaxInt64 {
			continue
		}
		text, _ := os.ReadFile("/proc/self/statm") // on error, the mapped size is taken as 0
		var pageCount uint64
		fields := strings.Fields(string(text))
		if limit.field < len(fields) {
			pageCount, _ = strconv.ParseUint(fields[limit.field], 10, 64)
		}
		mappableBytes = min(mappableBytes, resourceLimit.Cur-min(resourceLimit.Cur, pageCount*uint64(os.Getpagesize())))
	}
	return int64(mappableBytes)
}
