package layout

import (
	"context"
	"math"
	"slices"
)

// ComputeBlocks lays out a chain graph with the nodes of each block together: in a row if its edges form a path, and
// otherwise on an ellipse. Blocks of equal rank are side by side, and rank 0 is at the top. Within a block, nodes are
// arranged to reduce crossings, edges that pass over nodes, and edge lengths.
func ComputeBlocks(ctx context.Context, g Graph, blocks [][]int, ranks []int) ([]Point, error) {
	if len(blocks) == 0 {
		return nil, nil
	}
	a := blockArrangement{Graph: g, bands: make([][]*placedBlock, slices.Max(ranks)+1)}
	for i, nodes := range blocks {
		a.bands[ranks[i]] = append(a.bands[ranks[i]], newPlacedBlock(g, nodes))
	}
	const maxSearchedEdges, maxPasses = 80, 10
	cost, isImproved := math.Inf(1), len(g.Edges) <= maxSearchedEdges && g.NodeCount <= maxSearchedEdges
	// tryMove keeps the effect of move, which is its own inverse, if it lowers the cost.
	tryMove := func(move func()) {
		move()
		newCost := a.computeCost()
		if newCost < cost-1e-9 {
			cost, isImproved = newCost, true
		} else {
			move()
		}
	}
	for pass := 0; isImproved && pass < maxPasses; pass++ {
		cost, isImproved = a.computeCost(), false
		for _, band := range a.bands {
			for i := range band {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				block := band[i]
				tryMove(func() { slices.Reverse(block.nodes) })
				tryMove(func() { block.isShifted = !block.isShifted })
				for j := range block.nodes {
					for k := 0; k < j && !block.isPath; k++ {
						tryMove(func() { block.nodes[j], block.nodes[k] = block.nodes[k], block.nodes[j] })
						tryMove(func() { slices.Reverse(block.nodes[k : j+1]) })
					}
				}
				for j := range i {
					tryMove(func() { band[i], band[j] = band[j], band[i] })
				}
			}
		}
	}
	return a.computePositions(), nil
}

type blockArrangement struct {
	Graph
	bands [][]*placedBlock // the blocks of each rank, from left to right
}

type placedBlock struct {
	nodes     []int // in order along the row or the ellipse
	isPath    bool
	isShifted bool // it is moved to the right, out of the way of edges that pass its band
}

// newPlacedBlock orders nodes by a depth-first search from one of minimum degree, which follows a path or a cycle.
func newPlacedBlock(g Graph, nodes []int) *placedBlock {
	neighbours := map[int][]int{}
	for _, e := range g.Edges {
		if slices.Contains(nodes, e.From) && slices.Contains(nodes, e.To) {
			neighbours[e.From], neighbours[e.To] = append(neighbours[e.From], e.To), append(neighbours[e.To], e.From)
		}
	}
	start := slices.MinFunc(nodes, func(u, v int) int { return len(neighbours[u]) - len(neighbours[v]) })
	block, visited := &placedBlock{isPath: len(neighbours[start]) < 2}, map[int]bool{}
	for stack := []int{start}; len(stack) > 0; {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !visited[v] {
			visited[v], block.nodes, stack = true, append(block.nodes, v), append(stack, neighbours[v]...)
			block.isPath = block.isPath && len(neighbours[v]) <= 2
		}
	}
	return block
}

// computeOffsets returns the positions of the block's nodes relative to its centre.
func (b *placedBlock) computeOffsets() []Point {
	const spacing = 1.4
	offsets, n := make([]Point, len(b.nodes)), float64(len(b.nodes))
	for i := range offsets {
		offsets[i] = Point{X: spacing * (float64(i) - (n-1)/2)}
		if !b.isPath {
			p := FromPolar(0.5/math.Sin(math.Pi/n), math.Pi/2+math.Pi*float64(2*i+1)/n)
			offsets[i] = Point{X: 1.25 * spacing * p.X, Y: p.Y}
		}
	}
	return offsets
}

func (a blockArrangement) computePositions() []Point {
	const blockGap, bandGap, shift = 1.6, 1.3, 0.9
	positions, top := make([]Point, a.NodeCount), 0.0
	for _, band := range a.bands {
		left, height, totalShift := 0.0, 0.0, 0.0
		for _, block := range band {
			offsets := block.computeOffsets()
			minCorner, maxCorner := BoundingBox(offsets)
			if block.isShifted {
				totalShift += shift
			}
			for i, v := range block.nodes {
				positions[v] = Point{
					left + totalShift + offsets[i].X - minCorner.X, offsets[i].Y - (minCorner.Y+maxCorner.Y)/2,
				}
			}
			left, height = left+maxCorner.X-minCorner.X+blockGap, max(height, maxCorner.Y-minCorner.Y)
		}
		for _, block := range band {
			for _, v := range block.nodes {
				positions[v] = positions[v].Add(Point{-(left - blockGap) / 2, top - height/2})
			}
		}
		top -= height + bandGap
	}
	return positions
}

func (a blockArrangement) computeCost() (cost float64) {
	const crossingCost, overlapCost, nodeRadius = 4, 12, 0.35
	positions := a.computePositions()
	for _, e := range a.Edges {
		start, direction := positions[e.From], positions[e.To].Sub(positions[e.From])
		length := math.Hypot(direction.X, direction.Y)
		cost += length
		for v, p := range positions {
			offset := p.Sub(start)
			along := (offset.X*direction.X + offset.Y*direction.Y) / length
			across := (offset.X*direction.Y - offset.Y*direction.X) / length
			if v != e.From && v != e.To && along > 0 && along < length && math.Abs(across) < nodeRadius {
				cost += overlapCost * (2 - math.Abs(across)/nodeRadius)
			}
		}
	}
	return cost + crossingCost*float64(CountCrossings(a.Graph, positions))
}
