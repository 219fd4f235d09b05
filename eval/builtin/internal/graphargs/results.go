package graphargs

import (
	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

// MapNodes returns the list of computeElement(v) for each v in nodes, named by node.
func MapNodes(g *convert.Graph, nodes []int, computeElement func(v int) value.Value) value.Value {
	return value.WithNames(value.Of(value.Map(nodes, computeElement)), g.NodeNames(nodes))
}

// ToDoubles returns each of counts plus offset as a double, the type of igraph's counts.
func ToDoubles(counts []int, offset int) *value.Double {
	return value.Of(value.Map(counts, func(count int) float64 { return float64(count + offset) }))
}

// RunInterruptible runs compute, whose time may be cubic in the node count of g, so that an interrupt can
// cancel the wait.
func RunInterruptible[T any](c *eval.Call, g *convert.Graph, compute func() T) T {
	const stepsPerNode = 10
	return c.RunInterruptible(stepsPerNode*g.Len()*g.Len()*g.Len(), compute)
}

// MapToList returns the list of convertItem applied to items, checking for interrupts and the memory limit at
// each.
func MapToList[T any](c *eval.Call, items []T, convertItem func(T) value.Value) *value.List {
	list := make([]value.Value, len(items))
	for i, item := range items {
		c.CheckInterrupt()
		value.Checkpoint(i)
		list[i] = convertItem(item)
	}
	return value.Of(list)
}

// ToNodeNameSets returns sets as a list of vectors of node names.
func ToNodeNameSets(c *eval.Call, g *convert.Graph, sets [][]int) *value.List {
	return MapToList(c, sets, func(set []int) value.Value { return value.Of(g.NodeNames(set)) })
}

// CheckResultCount raises an error if count exceeds graphs.MaxResultCount.
func CheckResultCount(count int) {
	if count > graphs.MaxResultCount {
		value.Check(graphs.ErrTooManyResults)
	}
}

// Choose returns ifTrue if condition holds, and otherwise ifFalse. Both are evaluated.
func Choose[T any](condition bool, ifTrue, ifFalse T) T {
	if condition {
		return ifTrue
	}
	return ifFalse
}

func CheckEdgeCount(count float64) {
	const maxEdgeCount = 20_000_000
	if count > maxEdgeCount {
		panic(value.Errorf("a graph can have at most %d edges, not about %.0f", maxEdgeCount, count))
	}
}
