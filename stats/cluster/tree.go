package cluster

import (
	"slices"

	"chordal/graphs/base/indices"
)

// A Tree is a hierarchy of n cases. Nodes 0 to n-1 are the cases, and node n+i
// is made by merge i.
type Tree struct {
	Merges  [][2]int
	Heights []float64
}

// CaseCount returns the number of cases.
func (t Tree) CaseCount() int { return len(t.Merges) + 1 }

// Order returns the cases in left-to-right leaf order.
func (t Tree) Order() (order []int) {
	for stack := []int{2*t.CaseCount() - 2}; len(stack) > 0; {
		node := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if node < t.CaseCount() {
			order = append(order, node)
		} else {
			stack = append(stack, t.Merges[node-t.CaseCount()][1], t.Merges[node-t.CaseCount()][0])
		}
	}
	return order
}

// Cut returns the cluster of each case when k clusters remain. Clusters are numbered from 0 in the order of
// their first cases.
func (t Tree) Cut(k int) []int {
	n := t.CaseCount()
	roots := indices.Range(2*n - 1)
	for i, merge := range slices.Backward(t.Merges[:n-k]) {
		roots[merge[0]], roots[merge[1]] = roots[n+i], roots[n+i]
	}
	clusterIDs := map[int]int{}
	for i, node := range roots[:n] {
		if _, ok := clusterIDs[node]; !ok {
			clusterIDs[node] = len(clusterIDs)
		}
		roots[i] = clusterIDs[node]
	}
	return roots[:n]
}

// Reorder returns a copy of t in which the left branch of each merge has the smaller sum of weights.
func (t Tree) Reorder(weights []float64) Tree {
	t.Merges, weights = slices.Clone(t.Merges), slices.Clip(weights)
	for i, merge := range t.Merges {
		weights = append(weights, weights[merge[0]]+weights[merge[1]])
		if weights[merge[0]] > weights[merge[1]] {
			t.Merges[i] = [2]int{merge[1], merge[0]}
		}
	}
	return t
}
