package chart

import (
	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/cluster"
)

// ReadClusterTree converts v, a result of hclust, and validates its merges.
func ReadClusterTree(v value.Value) cluster.Tree {
	const invalidTreeFormat = "a tree from hclust is needed, not %s"
	if v.Type() != value.ListType || value.Field(v, "height").Len() == 0 ||
		value.Field(v, "merge").Len() != 2*value.Field(v, "height").Len() {
		panic(value.Errorf(invalidTreeFormat, eval.Describe(v)))
	}
	tree := cluster.Tree{Heights: AsNumbers("height", value.Field(v, "height"))}
	merges := value.AsInts(value.Field(v, "merge"))
	n := len(tree.Heights) + 1
	tree.Merges = make([][2]int, n-1)
	isMerged := make([]bool, 2*n)
	for i, code := range merges {
		node := n + code - 1
		if code < 0 {
			node = -code - 1
		}
		if code == 0 || code < -n || code > i%(n-1) || isMerged[node] {
			panic(value.Errorf(invalidTreeFormat, "one whose merges are invalid"))
		}
		tree.Merges[i%(n-1)][i/(n-1)], isMerged[node] = node, true
	}
	return tree
}
