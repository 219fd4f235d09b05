package hypothesis

import (
	"context"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"chordal/graphs/base/progress"
	"chordal/stats/linalg"
	"chordal/stats/special"
)

// A network is the graph of Mehta and Patel (1983), in which a path fills a table one column at a time. A
// table's probability decreases with its path length, the sum of its cells' log factorials.
type network struct {
	ctx            context.Context
	cols           []int
	logFactorials  []float64
	nodes          map[string]*node
	operationCount int
}

// A node represents the remaining row sums, regardless of order.
type node struct {
	arcs                 []arc
	minLength, maxLength float64           // over the paths to the terminal node
	logTotal             float64           // log of the sum of exp(-length) over those paths
	pathProbabilities    map[int64]float64 // the probability of reaching this node, by rounded path length
}

type arc struct {
	to     *node
	length float64
}

const (
	maxNetworkArcs   = 2e7  // about 300 MB
	arcsPerNode      = 10   // a node takes as much memory as this many arcs
	maxPathLengths   = 2e5  // distinct path lengths at one node
	maxNetworkSteps  = 2e8  // a few seconds
	lengthResolution = 1e-9 // paths whose lengths differ by less are merged
)

// FisherExactTest returns the probability, given the margins, of a table no more likely than table, whose counts must
// be integers. Its error may be ErrTooLarge.
func FisherExactTest(ctx context.Context, table linalg.Matrix) (float64, error) {
	rows, cols, total := Margins(table)
	if len(rows) > len(cols) {
		rows, cols = cols, rows
	}
	if total > maxNetworkArcs {
		return 0, ErrTooLarge
	}
	net := network{ctx: ctx, cols: slices.Sorted(slices.Values(toIntegers(cols))), nodes: map[string]*node{}}
	for n := 0.0; n <= total; n++ {
		net.logFactorials = append(net.logFactorials, special.LogFactorial(n))
	}
	start, bound := net.buildNode(toIntegers(rows), 0), computePathLength(table)-math.Log(probabilityToleranceFactor)
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	if net.operationCount > maxNetworkArcs {
		return 0, ErrTooLarge
	}
	return net.sumTailProbability(start, bound)
}

// sumTailProbability returns the total probability of the paths from start whose length is at least bound. It
// extends a path only while completions on both sides of bound are possible.
func (net *network) sumTailProbability(start *node, bound float64) (p float64, err error) {
	start.pathProbabilities = map[int64]float64{0: 1}
	for queue, visitedCount := []*node{start}, 0; len(queue) > 0; queue, visitedCount = queue[1:], visitedCount+1 {
		progress.Report(net.ctx, "partial tables searched", visitedCount, 0)
		from := queue[0]
		lengths := slices.Sorted(maps.Keys(from.pathProbabilities))
		// element i is the probability of a path length of at least lengths[i]
		tailProbabilities := make([]float64, len(lengths)+1)
		for i, length := range slices.Backward(lengths) {
			tailProbabilities[i] = tailProbabilities[i+1] + from.pathProbabilities[length]
		}
		for _, a := range from.arcs {
			arcProbability := math.Exp(a.to.logTotal - a.length - from.logTotal)
			undecidedStart, _ := slices.BinarySearch(lengths, int64((bound-a.length-a.to.maxLength)/lengthResolution))
			undecidedEnd, _ := slices.BinarySearch(lengths, int64((bound-a.length-a.to.minLength)/lengthResolution))
			p += arcProbability * tailProbabilities[undecidedEnd]
			for _, length := range lengths[undecidedStart:undecidedEnd] {
				if a.to.pathProbabilities == nil {
					a.to.pathProbabilities, queue = map[int64]float64{}, append(queue, a.to)
				}
				a.to.pathProbabilities[length+int64(math.Round(a.length/lengthResolution))] += arcProbability *
					from.pathProbabilities[length]
			}
			net.operationCount += undecidedEnd - undecidedStart
			if net.operationCount > maxNetworkSteps || len(a.to.pathProbabilities) > maxPathLengths {
				return 0, ErrTooLarge
			}
		}
		from.pathProbabilities = nil
		if net.ctx.Err() != nil {
			return 0, net.ctx.Err()
		}
	}
	return min(p, 1), nil
}

func computePathLength(table linalg.Matrix) (length float64) {
	for _, count := range table.Data {
		length += special.LogFactorial(count)
	}
	return length
}

// buildNode returns the node for the row sums rows before column col, building it and its descendants if
// necessary.
func (net *network) buildNode(rows []int, col int) *node {
	rows = slices.Sorted(slices.Values(rows))
	key, total := binary.AppendUvarint(make([]byte, 0, 32), uint64(col)), 0
	for _, sum := range rows {
		key, total = binary.AppendUvarint(key, uint64(sum)), total+sum
	}
	cachedNode := net.nodes[string(key)]
	if cachedNode != nil {
		return cachedNode
	}
	n := &node{logTotal: net.logFactorials[total], minLength: math.Inf(1)}
	net.nodes[string(key)], net.operationCount = n, net.operationCount+arcsPerNode
	for _, sum := range slices.Concat(rows, net.cols[col:]) {
		n.logTotal -= net.logFactorials[sum]
	}
	if net.ctx.Err() != nil {
		net.operationCount = maxNetworkArcs + 1 // terminates every loop
	}
	if col == len(net.cols)-1 {
		n.minLength, n.maxLength = -n.logTotal, -n.logTotal
		return n
	}
	var enumerateColumn func(row, columnRemainder, remainingTotal int, length float64)
	enumerateColumn = func(row, columnRemainder, remainingTotal int, length float64) {
		if row == len(rows) {
			next := net.buildNode(rows, col+1)
			n.arcs, net.operationCount = append(n.arcs, arc{next, length}), net.operationCount+1
			n.minLength, n.maxLength = min(n.minLength, length+next.minLength), max(n.maxLength, length+next.maxLength)
			return
		}
		sum := rows[row]
		for count := max(0, columnRemainder-(remainingTotal-sum)); count <= min(columnRemainder, sum) &&
			net.operationCount <= maxNetworkArcs; count++ {
			rows[row] = sum - count
			enumerateColumn(row+1, columnRemainder-count, remainingTotal-sum, length+net.logFactorials[count])
		}
		rows[row] = sum
	}
	enumerateColumn(0, net.cols[col], total, 0)
	return n
}
