package infer

import (
	"encoding/binary"
	"iter"

	"chordal/stats/table"
)

// Cases holds a column for some of a network's nodes: codes in Columns if the network is discrete, and
// otherwise Numbers. The other nodes' columns are nil.
type Cases struct {
	*table.Cases
	Numbers [][]float64
}

// NewCases returns rowCount cases without columns, for variables whose level counts are dims.
func NewCases(rowCount int, dims []int) Cases {
	return Cases{
		&table.Cases{Rows: rowCount, Dims: dims, Columns: make([][]int32, len(dims))}, make([][]float64, len(dims)),
	}
}

// rowsPerBlock is small enough for the scratch buffers of a block to fit in the L1 cache.
const rowsPerBlock = 1024

// locateBlocks yields, for each block of rows of cases, the index of its first row and each row's cell in the
// table of t.Vars[responseCount:]. The cell is negative if a code is missing.
func locateBlocks(cases *table.Cases, t *table.Table, responseCount int) iter.Seq2[int, []int] {
	conditioningTable := &table.Table{Vars: t.Vars[responseCount:], Dims: t.Dims[responseCount:]}
	return func(yield func(int, []int) bool) {
		buffer := make([]int, min(rowsPerBlock, cases.Rows))
		for firstRow := 0; firstRow < cases.Rows; firstRow += rowsPerBlock {
			block := buffer[:min(rowsPerBlock, cases.Rows-firstRow)]
			cases.Locate(conditioningTable, firstRow, block)
			if !yield(firstRow, block) {
				return
			}
		}
	}
}

// groupEqualRows groups the rows for which getCode is equal on each of vars, in order of first appearance.
func groupEqualRows(rows, vars []int, getCode func(v, row int) int32) (groups [][]int) {
	var key []byte
	groupIndexes := map[string]int{}
	for _, row := range rows {
		key = key[:0]
		for _, v := range vars {
			key = binary.AppendVarint(key, int64(getCode(v, row)))
		}
		groupIndex, ok := groupIndexes[string(key)]
		if !ok {
			groupIndex, groups = len(groups), append(groups, nil)
			groupIndexes[string(key)] = groupIndex
		}
		groups[groupIndex] = append(groups[groupIndex], row)
	}
	return groups
}

// listObservedNodes returns the nodes that have a column.
func (c Cases) listObservedNodes() (nodes []int) {
	for v := range c.Columns {
		if c.Columns[v] != nil || c.Numbers[v] != nil {
			nodes = append(nodes, v)
		}
	}
	return nodes
}
