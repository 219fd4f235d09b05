package layout

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// ComputeLayered computes a layered layout in which directed edges point down, except where they close a cycle
// (Sugiyama, Tagawa and Toda 1981). An edge has a bend in each row that it spans, and bends around nodes that
// it would overlap. If ranks is not nil it gives each node's row, from 0 at the top. The bottom row is at
// y = 0.
func ComputeLayered(g Graph, ranks []int) Placement {
	if g.NodeCount == 0 {
		return Placement{Layered: true}
	}
	if ranks == nil {
		ranks = g.assignRanks()
	}
	l := &layering{nodeCount: g.NodeCount, rows: make([][]int, slices.Max(ranks)+1)}
	for _, rank := range ranks {
		l.addNode(rank)
	}
	dummyChains := make([][]int, len(g.Edges))
	for i, e := range g.Edges {
		previous, step := e.From, cmp.Compare(ranks[e.To], ranks[e.From])
		for rank := ranks[e.From] + step; rank != ranks[e.To]; rank += step {
			dummyNode := l.addNode(rank)
			l.addEdge(previous, dummyNode)
			previous, dummyChains[i] = dummyNode, append(dummyChains[i], dummyNode)
		}
		l.addEdge(previous, e.To)
	}
	l.reduceCrossings()
	x := l.assignCoordinates()
	positions := make([]Point, len(x))
	for v := range positions {
		positions[v] = Point{x[v], float64(len(l.rows) - 1 - l.rank[v])}
	}
	placement := Placement{Positions: positions[:g.NodeCount], Bends: make([][]Point, len(g.Edges)), Layered: true}
	for i, e := range g.Edges {
		previous := e.From
		for _, next := range append(dummyChains[i], e.To) {
			placement.Bends[i] = slices.Concat(placement.Bends[i], l.computeDetour(positions, previous, next),
				l.computeDetour(positions, next, previous))
			if next != e.To {
				placement.Bends[i] = append(placement.Bends[i], positions[next])
			}
			previous = next
		}
	}
	return placement
}

// computeDetour returns the bend, if one is needed, that prevents a nearly horizontal edge from v to w in the next
// row from overlapping the nodes beside v.
func (l *layering) computeDetour(positions []Point, v, w int) []Point {
	// the half size of a node, and the bend's distance from its row
	const halfWidth, halfHeight, bendOffset = 0.4, 0.27, 0.42
	direction := positions[w].Sub(positions[v])
	step := int(math.Copysign(1, direction.X))
	for index := l.indexInRow[v] + step; direction.Y != 0 && index >= 0 &&
		index < len(l.rows[l.rank[v]]); index += step {
		u := l.rows[l.rank[v]][index]
		distance := math.Abs(positions[u].X-positions[v].X) - halfWidth
		if distance > halfHeight*math.Abs(direction.X) {
			break
		}
		if u < l.nodeCount {
			return []Point{positions[v].Add(Point{float64(step) * (distance + halfWidth/2), bendOffset * direction.Y})}
		}
	}
	return nil
}

// findBackEdges marks directed edges whose removal leaves no directed cycle.
func (g Graph) findBackEdges() []bool {
	outgoingEdges := make([][]int, g.NodeCount)
	for i, e := range g.Edges {
		if e.Directed {
			outgoingEdges[e.From] = append(outgoingEdges[e.From], i)
		}
	}
	isBackEdge, visited, isOnStack := make([]bool, len(g.Edges)), make([]bool, g.NodeCount), make([]bool, g.NodeCount)
	var visit func(v int)
	visit = func(v int) {
		if visited[v] {
			return
		}
		visited[v], isOnStack[v] = true, true
		for _, i := range outgoingEdges[v] {
			isBackEdge[i] = isOnStack[g.Edges[i].To]
			visit(g.Edges[i].To)
		}
		isOnStack[v] = false
	}
	for v := range g.NodeCount {
		visit(v)
	}
	return isBackEdge
}

// assignRanks assigns each node a row below its parents, and then moves down the nodes with more children than
// parents, which shortens the edges.
func (g Graph) assignRanks() []int {
	ranks, parentCounts, children := make([]int, g.NodeCount), make([]int, g.NodeCount), make([][]int, g.NodeCount)
	for i, isBackEdge := range g.findBackEdges() {
		e := g.Edges[i]
		if e.Directed && !isBackEdge {
			parentCounts[e.To]++
			children[e.From] = append(children[e.From], e.To)
		}
	}
	var order []int
	for v, count := range parentCounts {
		if count == 0 {
			order = append(order, v)
		}
	}
	inDegrees := slices.Clone(parentCounts)
	for i := 0; i < len(order); i++ {
		for _, w := range children[order[i]] {
			ranks[w] = max(ranks[w], ranks[order[i]]+1)
			inDegrees[w]--
			if inDegrees[w] == 0 {
				order = append(order, w)
			}
		}
	}
	for _, v := range slices.Backward(order) {
		if len(children[v]) > parentCounts[v] {
			ranks[v] = ranks[slices.MinFunc(children[v], func(a, b int) int { return ranks[a] - ranks[b] })] - 1
		}
	}
	for v, adjacency := range g.buildAdjacency() {
		if parentCounts[v]+len(children[v]) == 0 && len(adjacency) > 0 {
			ranks[v] = ranks[adjacency[0].node]
		}
	}
	return ranks
}

// A layering is a layered graph in which no edge spans more than one row. The nodes from index nodeCount are
// dummy nodes, drawn as bends.
type layering struct {
	nodeCount                                           int
	rows                                                [][]int
	rank, indexInRow                                    []int
	upperNeighbours, lowerNeighbours, sameRowNeighbours [][]int
}

func (l *layering) addNode(rank int) int {
	v := len(l.rank)
	l.rank, l.indexInRow = append(l.rank, rank), append(l.indexInRow, len(l.rows[rank]))
	l.rows[rank] = append(l.rows[rank], v)
	l.upperNeighbours = append(l.upperNeighbours, nil)
	l.lowerNeighbours = append(l.lowerNeighbours, nil)
	l.sameRowNeighbours = append(l.sameRowNeighbours, nil)
	return v
}

func (l *layering) addEdge(v, w int) {
	if l.rank[v] > l.rank[w] {
		v, w = w, v
	}
	if l.rank[v] < l.rank[w] {
		l.lowerNeighbours[v], l.upperNeighbours[w] = append(l.lowerNeighbours[v], w), append(l.upperNeighbours[w], v)
	} else if v != w {
		l.sameRowNeighbours[v], l.sameRowNeighbours[w] = append(l.sameRowNeighbours[v], w),
			append(l.sameRowNeighbours[w], v)
	}
}

func (l *layering) updateIndexes(row []int) {
	for i, v := range row {
		l.indexInRow[v] = i
	}
}

// reduceCrossings sweeps down and up, sorting each row by the barycentres of its neighbours, from several
// initial orders.
func (l *layering) reduceCrossings() {
	const sweepCount, nodeBudget = 6, 3000
	random := rand.New(rand.NewPCG(1, 2))
	bestIndexes, minCrossings := slices.Clone(l.indexInRow), l.countCrossings()
	for restart := 0; restart < max(1, min(12, nodeBudget/len(l.rank))) && minCrossings > 0; restart++ {
		for sweep := 0; sweep < sweepCount && minCrossings > 0; sweep++ {
			for i := range l.rows {
				if (sweep+restart)%2 == 0 {
					l.sortRow(l.rows[i], l.upperNeighbours)
				} else {
					l.sortRow(l.rows[len(l.rows)-1-i], l.lowerNeighbours)
				}
			}
			for _, row := range l.rows {
				l.swapAdjacentNodes(row)
			}
			count := l.countCrossings()
			if count < minCrossings {
				bestIndexes, minCrossings = slices.Clone(l.indexInRow), count
			}
		}
		for _, row := range l.rows {
			random.Shuffle(len(row), func(i, j int) { row[i], row[j] = row[j], row[i] })
			l.updateIndexes(row)
		}
	}
	l.indexInRow = bestIndexes
	for v, index := range bestIndexes {
		l.rows[l.rank[v]][index] = v
	}
}

func (l *layering) sortRow(row []int, fixedNeighbours [][]int) {
	barycentres := make([]float64, len(row))
	for i, v := range row {
		barycentres[i] = float64(i)
		neighbours := slices.Concat(fixedNeighbours[v], l.sameRowNeighbours[v])
		if len(neighbours) > 0 {
			barycentres[i] = 0
			for _, w := range neighbours {
				barycentres[i] += float64(l.indexInRow[w]) / float64(len(neighbours))
			}
		}
	}
	slices.SortStableFunc(row, func(v, w int) int {
		return cmp.Compare(barycentres[l.indexInRow[v]], barycentres[l.indexInRow[w]])
	})
	l.updateIndexes(row)
}

func (l *layering) swapAdjacentNodes(row []int) {
	computeCost := func(v, w int) int {
		return l.countInversions(l.upperNeighbours[v], l.upperNeighbours[w]) + l.countInversions(l.lowerNeighbours[v],
			l.lowerNeighbours[w]) + l.countSkippedNodes(v) + l.countSkippedNodes(w)
	}
	for pass, hasSwapped := 0, true; hasSwapped && pass < 8; pass++ {
		hasSwapped = false
		for i := 1; i < len(row); i++ {
			v, w := row[i-1], row[i]
			previousCost := computeCost(v, w)
			l.indexInRow[v], l.indexInRow[w] = i, i-1
			if computeCost(w, v) < previousCost {
				row[i-1], row[i], hasSwapped = w, v, true
			} else {
				l.indexInRow[v], l.indexInRow[w] = i-1, i
			}
		}
	}
}

func (l *layering) countInversions(left, right []int) (count int) {
	for _, v := range left {
		for _, w := range right {
			if l.indexInRow[v] > l.indexInRow[w] {
				count++
			}
		}
	}
	return count
}

// countSkippedNodes returns the number of nodes between v and its neighbours in the same row.
func (l *layering) countSkippedNodes(v int) (count int) {
	for _, w := range l.sameRowNeighbours[v] {
		count += max(l.indexInRow[v]-l.indexInRow[w], l.indexInRow[w]-l.indexInRow[v]) - 1
	}
	return count
}

func (l *layering) countCrossings() (count int) {
	for _, row := range l.rows {
		var endpoints []int
		for _, v := range row {
			count += l.countInversions(endpoints, l.lowerNeighbours[v]) + l.countSkippedNodes(v)
			endpoints = append(endpoints, l.lowerNeighbours[v]...)
		}
	}
	return count
}

// assignCoordinates returns the x coordinates. It moves each row in turn as near to its neighbours as its order allows.
func (l *layering) assignCoordinates() []float64 {
	const iterationCount = 40
	x, adjacency := make([]float64, len(l.rank)), make([][]int, len(l.rank))
	for v := range adjacency {
		adjacency[v] = slices.Concat(l.upperNeighbours[v], l.lowerNeighbours[v], l.sameRowNeighbours[v])
	}
	for range iterationCount {
		for _, row := range l.rows {
			l.assignRowCoordinates(row, adjacency, x)
		}
	}
	minX := slices.Min(x)
	for v := range x {
		x[v] = math.Round((x[v]-minX)*100) / 100
	}
	return x
}

// assignRowCoordinates is an isotonic regression, by pooling adjacent violators.
func (l *layering) assignRowCoordinates(row []int, adjacency [][]int, x []float64) {
	type pool struct {
		sum, weight float64
		start       int
	}
	var pools []pool
	packedX, rightEdge := make([]float64, len(row)), 0.0
	for i, v := range row {
		halfWidth := 0.5
		if v >= l.nodeCount {
			halfWidth = 0.2
		}
		packedX[i], rightEdge = rightEdge+halfWidth, rightEdge+2*halfWidth
		p := pool{weight: 1e-3, sum: 1e-3 * (x[v] - packedX[i]), start: i}
		for _, w := range adjacency[v] {
			edgeWeight := 1.0
			if v >= l.nodeCount && w >= l.nodeCount {
				edgeWeight = 4 // straightens long edges
			}
			p.sum, p.weight = p.sum+edgeWeight*(x[w]-packedX[i]), p.weight+edgeWeight
		}
		for len(pools) > 0 && pools[len(pools)-1].sum/pools[len(pools)-1].weight > p.sum/p.weight {
			lastPool := pools[len(pools)-1]
			p, pools = pool{lastPool.sum + p.sum, lastPool.weight + p.weight, lastPool.start}, pools[:len(pools)-1]
		}
		pools = append(pools, p)
	}
	end := len(row)
	for _, p := range slices.Backward(pools) {
		for i := p.start; i < end; i++ {
			x[row[i]] = p.sum/p.weight + packedX[i]
		}
		end = p.start
	}
}
