package draw

import (
	"cmp"
	"slices"
	"strings"
)

// A routingGrid holds the cells in which edges are routed orthogonally. Two routes occupy the same cell only at a
// perpendicular crossing, so each can be traced. The directed edges that leave one node form a net, whose
// routes may branch from each other.
type routingGrid struct {
	*textRenderer
	cells                []routingCell
	nets                 [][]int          // the edges of each net
	paths                [][]cellPosition // the route of each edge; a branch starts on the route that it leaves
	horizontalCellCounts []int            // the number of cells in each row that contain a horizontal segment
	distance             []int32          // the cost of the best known path to each search state
	previous             []int32
	queue                [][]int32 // a bucket queue of states, indexed by cost plus estimated remaining cost
}

// An axis is the orientation of a route segment. A cell and an axis form a search state.
type axis uint8

const (
	horizontal axis = iota
	vertical
)

// A routingCell is a cell of a routingGrid. Nets and nodes are numbered from 1, and 0 means none.
type routingCell struct {
	nets    [2]int // indexed by axis; a corner or junction occupies both
	sides   Direction
	isLabel bool
	// A port is a cell adjacent to a label. Only that node's routes may use it, and only along portAxis, so
	// that no other route appears to end there.
	portNode       int
	portAxis       axis
	isPortApproach bool // the cell leads to a port
}

// drawOrthogonal draws the graph with orthogonal routes. It reports whether every edge was routed, with at most as
// many crossings as edges.
func (s *textRenderer) drawOrthogonal() bool {
	const maxEdges, maxEdgesPerNode = 250, 3
	if len(s.nonLoopEdges) > min(maxEdges, maxEdgesPerNode*len(s.Nodes)) || !s.widenHighDegreeLabels() {
		return false
	}
	pitch := 5 + 2*len(s.nonLoopEdges)/len(s.Nodes)
	s.placeByAnnealing(pitch)
	b := newRoutingGrid(s)
	if !b.routeAllEdges() {
		return false
	}
	for _, t := range b.cells {
		if t.isCrossing() {
			s.crossingCount++
		}
	}
	s.isAmbiguous = 2*s.crossingCount > len(s.nonLoopEdges)
	b.render()
	return s.crossingCount <= len(s.nonLoopEdges)
}

// buildNets groups the unlabelled directed edges that have the same tail and style.
func (s *textRenderer) buildNets() (nets [][]int) {
	canBranch := func(e Edge) bool { return e.HeadTo && !e.HeadFrom && !e.hasCircle() && e.Label == "" }
	for _, i := range s.nonLoopEdges {
		e := s.Edges[i]
		n := slices.IndexFunc(nets, func(net []int) bool {
			f := s.Edges[net[0]]
			return canBranch(e) && canBranch(f) && e.From == f.From && e.Color == f.Color &&
				slices.Equal(e.selectLineGlyphs(), f.selectLineGlyphs())
		})
		if n < 0 {
			n, nets = len(nets), append(nets, nil)
		}
		nets[n] = append(nets[n], i)
	}
	return nets
}

// widenHighDegreeLabels pads with bars the label of each node that has more routes than ports, and reports whether all
// labels still fit the grid.
func (s *textRenderer) widenHighDegreeLabels() bool {
	portCounts := make([]int, len(s.Nodes))
	for _, net := range s.buildNets() {
		portCounts[s.Edges[net[0]].From]++
		for _, i := range net {
			portCounts[s.Edges[i].To]++
		}
	}
	for v, count := range portCounts {
		// A route can use every second cell above and below the label, and one cell at each side.
		missingPorts := count - 5 - s.widths[v]
		if missingPorts > 0 {
			padding := strings.Repeat("═", max(1, (missingPorts+1)/2-1))
			s.labels[v], s.widths[v] = padding+" "+s.labels[v]+" "+padding, s.widths[v]+2+2*len([]rune(padding))
		}
	}
	return slices.Max(s.widths)+4+columnStep <= s.columnCount
}

func newRoutingGrid(s *textRenderer) *routingGrid {
	cellCount := s.columnCount * s.rowCount
	b := &routingGrid{
		textRenderer: s, cells: make([]routingCell, cellCount), nets: s.buildNets(),
		paths:                make([][]cellPosition, len(s.Edges)),
		horizontalCellCounts: make([]int, s.rowCount), distance: make([]int32, 2*cellCount),
		previous: make([]int32, 2*cellCount),
	}
	for v := range s.Nodes {
		nodeBox := s.nodeBounds(v)
		for column := nodeBox.left; column <= nodeBox.right; column++ {
			b.cellAt(cellPosition{column, nodeBox.row}).isLabel = true
			b.cellAt(cellPosition{column, nodeBox.row - 2}).isPortApproach, b.cellAt(cellPosition{
				column, nodeBox.row + 2,
			}).isPortApproach = true, true
		}
		for _, position := range b.listPorts(v) {
			b.cellAt(position).portNode, b.cellAt(position).portAxis = v+1,
				computeAxis(position, cellPosition{position.column, nodeBox.row})
		}
	}
	return b
}

func (b *routingGrid) cellAt(position cellPosition) *routingCell {
	return &b.cells[position.row*b.columnCount+position.column]
}

func (t routingCell) isFree() bool { return t.nets == [2]int{} }

func (t routingCell) isCrossing() bool {
	return t.nets[horizontal] > 0 && t.nets[vertical] > 0 && t.nets[horizontal] != t.nets[vertical]
}

func computeAxis(p, q cellPosition) axis {
	if p.row == q.row {
		return horizontal
	}
	return vertical
}

func (b *routingGrid) listPorts(v int) []cellPosition {
	nodeBox := b.nodeBounds(v)
	ports := []cellPosition{{nodeBox.left - 1, nodeBox.row}, {nodeBox.right + 1, nodeBox.row}}
	for column := nodeBox.left; column <= nodeBox.right; column++ {
		ports = append(ports, cellPosition{column, nodeBox.row - 1}, cellPosition{column, nodeBox.row + 1})
	}
	return ports
}

// routeAllEdges routes the short edges first, and then reroutes each net with all the others present. It reports
// whether every edge has a route.
func (b *routingGrid) routeAllEdges() bool {
	const iterationCount = 3
	estimateLength := func(i int) int { return b.estimateCost(b.positions[b.Edges[i].From], b.Edges[i].To) }
	for _, net := range b.nets {
		slices.SortStableFunc(net, func(i, j int) int { return estimateLength(i) - estimateLength(j) })
	}
	slices.SortStableFunc(b.nets, func(m, n []int) int {
		return estimateLength(m[len(m)-1]) - estimateLength(n[len(n)-1])
	})
	for iteration := range iterationCount {
		isComplete := true
		for n, net := range b.nets {
			b.removeNet(n + 1)
			for _, i := range net {
				b.paths[i] = b.findRoute(n+1, b.Edges[i])
				b.addRoute(n+1, b.paths[i])
				isComplete = isComplete && b.paths[i] != nil
			}
		}
		if isComplete && iteration > 0 {
			return true
		}
	}
	return false
}

// removeNet removes the routes of net from the grid.
func (b *routingGrid) removeNet(net int) {
	for _, i := range b.nets[net-1] {
		for _, position := range b.paths[i] {
			t := b.cellAt(position)
			if t.nets[horizontal] == net {
				t.nets[horizontal], t.sides = 0, t.sides&^(Left|Right)
				b.horizontalCellCounts[position.row]--
			}
			if t.nets[vertical] == net {
				t.nets[vertical], t.sides = 0, t.sides&^(Up|Down)
			}
		}
		b.paths[i] = nil
	}
}

func (b *routingGrid) addRoute(net int, path []cellPosition) {
	connect := func(position, to cellPosition) {
		t, orientation := b.cellAt(position), computeAxis(position, to)
		if orientation == horizontal && t.nets[horizontal] == 0 {
			b.horizontalCellCounts[position.row]++
		}
		t.nets[orientation], t.sides = net, t.sides|computeDirection(position, to)
	}
	for i := 1; i < len(path); i++ {
		connect(path[i-1], path[i])
		connect(path[i], path[i-1])
	}
}

func computeDirection(from, to cellPosition) Direction {
	switch {
	case to.column < from.column:
		return Left
	case to.column > from.column:
		return Right
	case to.row < from.row:
		return Up
	}
	return Down
}

// render draws the routes and labels, and removes the redundant rows and columns.
func (b *routingGrid) render() {
	b.grid = NewGrid(b.columnCount, b.rowCount, b.depth)
	for i, t := range b.cells {
		if t.isFree() {
			continue
		}
		e := b.Edges[b.nets[cmp.Or(t.nets[vertical], t.nets[horizontal])-1][0]]
		glyph := []rune(" ───│╯╰┴│╮╭┬│┤├┼")[t.sides]
		if glyph == '─' {
			glyph = e.selectLineGlyphs()[horizontal]
		} else if glyph == '│' || t.isCrossing() {
			glyph = e.selectLineGlyphs()[vertical]
		}
		b.grid.Write(i%b.columnCount, i/b.columnCount, string(glyph), Style{Foreground: e.Color})
	}
	b.writeLabels()
	b.writeArrowheads(b.paths)
	b.writeEdgeLabels(b.paths)
	b.grid.compact()
}

// compact removes the blank columns on the left, and the rows that contain only vertical segments and are not
// adjacent to a label.
func (g *Grid) compact() {
	minColumn, hasContent, hasLabel := g.ColumnCount, make([]bool, g.RowCount+2), make([]bool, g.RowCount+2)
	for i, c := range g.cells {
		row := i/g.ColumnCount + 1
		if c.text != "" {
			minColumn = min(minColumn, i%g.ColumnCount)
			hasContent[row] = hasContent[row] || !strings.Contains("│╎┃", c.text)
			hasLabel[row] = hasLabel[row] || c.text == " "
		}
	}
	firstRow, lastRow := slices.Index(hasContent, true), len(hasContent)-1
	for !hasContent[lastRow] {
		lastRow--
	}
	shift, compactGrid := max(0, minColumn-1), NewGrid(g.ColumnCount, 0, g.Depth)
	for row := firstRow; row <= lastRow; row++ {
		if hasContent[row] || hasLabel[row-1] || hasLabel[row+1] {
			compactGrid.AppendRows(1)
			copy(compactGrid.cells[(compactGrid.RowCount-1)*g.ColumnCount:],
				g.cells[(row-1)*g.ColumnCount+shift:row*g.ColumnCount])
		}
	}
	*g = *compactGrid
}
