package graphs

// HashEdge hashes an ordered pair of nodes to 64 bits with the finalizer of SplitMix64. A search can identify
// a visited graph by the XOR of its edge hashes, which is updated in constant time when one edge changes.
func HashEdge(from, to int) uint64 {
	x := uint64(from)<<32 | uint64(to)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
