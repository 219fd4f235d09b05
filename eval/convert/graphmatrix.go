package convert

import (
	"math"
	"slices"
	"unsafe"

	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/memory"
)

// In ggm, a cell of a mixed graph's adjacency matrix is a sum of these edge codes.
const (
	directedCode   = 1
	undirectedCode = 10
	bidirectedCode = 100
)

// ReadAdjacencyNames checks that v is a square matrix of numbers, and returns the
// names of its nodes, or nil.
func ReadAdjacencyNames(v value.Value) []string {
	dim := value.Dim(v)
	if len(dim) != 2 || !value.IsNumeric(v) {
		panic(value.Errorf("an adjacency matrix must be a numeric or logical matrix"))
	}
	if dim[0] != dim[1] {
		panic(value.Errorf("an adjacency matrix must be square, not %d by %d", dim[0], dim[1]))
	}
	columnNames := value.DimLabels(v, 1)
	if columnNames != nil {
		return columnNames
	}
	return value.DimLabels(v, 0)
}

// A Cell is an entry of an adjacency matrix that is not zero.
type Cell struct {
	Row, Column int32
	Value       float64
}

// ReadAdjacencyCells returns the cells of a square matrix that are not zero, by column.
func ReadAdjacencyCells(v value.Value) (cells []Cell) {
	n, entries := value.Dim(v)[0], value.AsDoubles(v)
	for column := range value.Dim(v)[1] {
		for row, x := range entries[column*n:][:n] {
			if x == 0 {
				continue
			}
			if math.IsNaN(x) {
				panic(value.Errorf("the adjacency matrix has a missing value in row %d, column %d", row+1, column+1))
			}
			if len(cells) == cap(cells) {
				memory.Require(2 * float64(len(cells)) * float64(unsafe.Sizeof(Cell{})))
			}
			value.Checkpoint(len(cells))
			cells = append(cells, Cell{int32(row), int32(column), x})
		}
	}
	return cells
}

// graphFromMatrix decodes ggm's edge codes if v contains no other nonzero values; otherwise any nonzero entry
// is a directed edge. Opposite directed edges form an undirected edge. The diagonal is ignored.
func graphFromMatrix(v value.Value) *Graph {
	names := ReadAdjacencyNames(v)
	if names == nil {
		names = GenerateNames("", value.Dim(v)[0])
	}
	rowNames := value.DimLabels(v, 0)
	if rowNames != nil && !slices.Equal(rowNames, names) {
		panic(value.Errorf("the rows and columns of an adjacency matrix must have the same names in the same order"))
	}
	g, cells := NewGraph(names), ReadAdjacencyCells(v)
	codes := []float64{1, 10, 11, 100, 101, 110, 111}
	usesEdgeCodes := !slices.ContainsFunc(cells, func(c Cell) bool {
		return c.Row != c.Column && !slices.Contains(codes, c.Value)
	})
	for i, cell := range cells {
		value.Checkpoint(i)
		u, w, code := int(cell.Row), int(cell.Column), directedCode
		if usesEdgeCodes {
			code = int(cell.Value)
		}
		if code/bidirectedCode == 1 {
			g.Add(graphs.Bidirected, u, w)
		}
		if code/undirectedCode%10 == 1 {
			g.Add(graphs.Undirected, u, w)
		}
		if code%10 == directedCode {
			g.addOrMergeDirectedEdge(u, w)
		}
	}
	g.Directed = !g.IsUndirected()
	return g
}

func (g *Graph) addOrMergeDirectedEdge(u, v int) {
	if g.Has(graphs.Directed, v, u) {
		g.Remove(graphs.Directed, v, u)
		g.Add(graphs.Undirected, u, v)
	} else {
		g.Add(graphs.Directed, u, v)
	}
}

// ToAdjacencyMatrix returns the adjacency matrix, with 1 at [from, to] for a directed edge, and symmetric
// entries of 1 for an undirected edge and 100 for a bidirected edge.
func (g *Graph) ToAdjacencyMatrix() *value.Double { return g.buildAdjacencyMatrix(directedCode) }

// ToCodedAdjacencyMatrix is ToAdjacencyMatrix with ggm's code 10 for an undirected edge.
func (g *Graph) ToCodedAdjacencyMatrix() *value.Double { return g.buildAdjacencyMatrix(undirectedCode) }

func (g *Graph) buildAdjacencyMatrix(undirectedValue float64) *value.Double {
	n := g.Len()
	m := value.Make[float64](value.CheckLength(float64(n) * float64(n)))
	codes := [...]float64{
		graphs.Undirected: undirectedValue, graphs.Directed: directedCode, graphs.Bidirected: bidirectedCode,
	}
	for _, e := range g.Edges() {
		m.V[e.From+n*e.To] += codes[e.Kind]
		if e.Kind != graphs.Directed {
			m.V[e.To+n*e.From] += codes[e.Kind]
		}
	}
	return value.WithDimNames(value.WithDim(m, n, n), nil, g.Names, g.Names)
}
