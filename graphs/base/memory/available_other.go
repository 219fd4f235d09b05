//go:build !linux

package memory

import "math"

// getAvailableBytes returns a constant, since macOS and Windows page to disk rather
// than kill a process that exceeds the machine's memory.
func getAvailableBytes() int64 { return 32 << 30 }

func getMappableBytes() int64 { return math.MaxInt64 }
