package draw

import (
	"math"
	"math/bits"
	"slices"
)

// The routing costs, in half columns.
const (
	horizontalStepCost, verticalStepCost = 2, 4
	turnPenalty                          = 10
	crossingPenalty                      = 30
	paddingPortPenalty                   = 18 // for a port above or below the padding of a label
	adjacencyPenalty                     = 5  // for each cell adjacent to another vertical segment
	unusedRowPenalty                     = 8  // for a turn in a row that could otherwise be removed
	portApproachPenalty                  = 2
	// for a directed edge of a layered graph that leaves the top of a label or enters the bottom
	wrongSidePenalty = 24
)

// estimateCost returns a lower bound on the cost of a route from position to a port of v.
func (b *routingGrid) estimateCost(position cellPosition, v int) int {
	nodeBox := b.nodeBounds(v)
	return horizontalStepCost*max(0, nodeBox.left-1-position.column, position.column-nodeBox.right-1) +
		verticalStepCost*max(0, nodeBox.row-1-position.row, position.row-nodeBox.row-1)
}

// computePortCost returns the cost of the port of v at position. It favours the centre of a label, and directed
// edges that point down.
func (b *routingGrid) computePortCost(position cellPosition, v int, e Edge) (cost int) {
	nodeBox := b.nodeBounds(v)
	if position.row == nodeBox.row {
		return horizontalStepCost
	}
	cost = max(position.column-b.positions[v].column, b.positions[v].column-position.column)
	if position.column == nodeBox.left || position.column == nodeBox.right {
		cost += paddingPortPenalty
	}
	if b.Arrangement == Layered && e.HeadFrom != e.HeadTo && e.hasHeadAt(v) == (position.row > nodeBox.row) {
		cost += wrongSidePenalty
	}
	return cost
}

// computeStepCost returns the cost for edge e of net to enter position along orientation, or -1 if that is not
// allowed.
func (b *routingGrid) computeStepCost(position cellPosition, orientation axis, net int, e Edge) int {
	if position.column < 0 || position.column >= b.columnCount || position.row < 0 || position.row >= b.rowCount {
		return -1
	}
	t, cost := b.cellAt(position), horizontalStepCost
	if t.isLabel || t.nets[orientation] != 0 || t.nets[1-orientation] == net ||
		t.portNode != 0 && (t.portNode != e.To+1 || t.portAxis != orientation || !t.isFree()) {
		return -1
	}
	if orientation == vertical {
		cost = verticalStepCost + b.computeAdjacencyCost(position)
	}
	switch {
	case t.portNode != 0:
		cost += b.computePortCost(position, e.To, e)
	case !t.isFree():
		cost += crossingPenalty
	}
	return cost
}

func (b *routingGrid) computeAdjacencyCost(position cellPosition) (cost int) {
	for _, column := range [...]int{position.column - 1, position.column + 1} {
		if column >= 0 && column < b.columnCount && b.cellAt(cellPosition{column, position.row}).nets[vertical] != 0 {
			cost += adjacencyPenalty
		}
	}
	return cost
}

func (b *routingGrid) computeTurnCost(position cellPosition) int {
	cost := turnPenalty
	if b.horizontalCellCounts[position.row] == 0 {
		cost += unusedRowPenalty
	}
	if b.cellAt(position).isPortApproach {
		cost += portApproachPenalty
	}
	return cost
}

// findRoute returns the minimum-cost path for e, by A*, or nil if there is none.
func (b *routingGrid) findRoute(net int, e Edge) []cellPosition {
	const noState = -1
	for i := range b.distance {
		b.distance[i] = math.MaxInt32
	}
	for i := range b.queue {
		b.queue[i] = b.queue[i][:0]
	}
	decodeState := func(state int32) cellPosition {
		return cellPosition{int(state/2) % b.columnCount, int(state/2) / b.columnCount}
	}
	relax := func(position cellPosition, orientation axis, cost int, previousState int32) {
		state := int32(2*(position.row*b.columnCount+position.column)) + int32(orientation)
		if int32(cost) < b.distance[state] {
			b.distance[state], b.previous[state] = int32(cost), previousState
			priority := cost + b.estimateCost(position, e.To)
			for len(b.queue) <= priority {
				b.queue = append(b.queue, nil)
			}
			b.queue[priority] = append(b.queue[priority], state)
		}
	}
	b.forEachStart(net, e, func(position cellPosition, orientation axis, cost int) {
		relax(position, orientation, cost, noState)
	})
	for priority := 0; priority < len(b.queue); priority++ {
		for i := 0; i < len(b.queue[priority]); i++ {
			state := b.queue[priority][i]
			position, orientation, cost := decodeState(state), axis(state%2), int(b.distance[state])
			t := b.cellAt(position)
			if cost+b.estimateCost(position, e.To) < priority {
				continue // a stale queue entry
			}
			if t.portNode == e.To+1 {
				var path []cellPosition
				for ; state != noState; state = b.previous[state] {
					path = append(path, decodeState(state))
				}
				slices.Reverse(path)
				return slices.Compact(path)
			}
			if t.portNode == 0 && t.isFree() {
				relax(position, 1-orientation, cost+b.computeTurnCost(position), state)
			}
			for _, sign := range [...]int{-1, 1} {
				nextPosition := cellPosition{
					position.column + sign*int(1-orientation), position.row + sign*int(orientation),
				}
				stepCost := b.computeStepCost(nextPosition, orientation, net, e)
				if stepCost >= 0 {
					relax(nextPosition, orientation, cost+stepCost, state)
				}
			}
		}
	}
	return nil
}

// forEachStart calls visit for the free ports of e.From, and for the cells where e may branch from net.
func (b *routingGrid) forEachStart(net int, e Edge, visit func(position cellPosition, orientation axis, cost int)) {
	for _, position := range b.listPorts(e.From) {
		t := b.cellAt(position)
		if t.isFree() {
			visit(position, t.portAxis, b.computePortCost(position, e.From, e)+
				int(t.portAxis)*b.computeAdjacencyCost(position))
		}
	}
	for _, i := range b.nets[net-1] {
		for _, position := range b.paths[i] {
			// A junction has at most three sides, so that it is distinguishable from a crossing.
			t := b.cellAt(position)
			if t.portNode == 0 && !t.isCrossing() && bits.OnesCount8(uint8(t.sides)) == 2 {
				visit(position, horizontal, b.computeTurnCost(position)/2)
				visit(position, vertical, b.computeTurnCost(position)/2)
			}
		}
	}
}
