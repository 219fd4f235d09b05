package grbase

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

var cellBuiltins = []eval.Builtin{
	{
		Name: "cell2entry", Params: "cell, dim", Fn: func(c *eval.Call) value.Value {
			return toEntryNumber(readSubscripts(c, "cell", readExtents(c)), readExtents(c))
		},
		Help:    "Returns the position in an array of the cell with the given subscripts.",
		Example: `cell2entry(c(1, 2), dim = c(2, 3))`,
	},
	{
		Name: "cell2entry_perm", Params: "cell, dim, perm", Fn: func(c *eval.Call) value.Value {
			dims := readExtents(c)
			order := readPermutation(c, dims)
			return toEntryNumber(indices.Pick(readSubscripts(c, "cell", dims), order), indices.Pick(dims, order))
		},
		Help:    "Returns the position of a cell once the array's dimensions are permuted.",
		Example: `cell2entry_perm(c(1, 2), c(2, 3), 2:1)`,
	},
	{
		Name: "entry2cell", Params: "entry, dim", Fn: func(c *eval.Call) value.Value {
			dims := readExtents(c)
			entry := c.Int("entry")
			if entry >= 1 && float64(entry) <= table.Size(dims) {
				return value.ToOneBased(toSubscripts(entry-1, dims))
			}
			panic(c.NewArgumentError("entry", "a position in the array"))
		},
		Help: "Returns the subscripts of the cell at a position in an array.", Example: `entry2cell(3, dim = c(2, 3))`,
	},
	{
		Name: "next_cell", Aliases: []string{"next_cell2", "nextCell"}, Params: "cell, dim",
		Fn:      func(c *eval.Call) value.Value { return advanceCell(c, nil) },
		Help:    "Returns the subscripts of the next cell of an array. After the last comes the first.",
		Example: `next_cell(c(2, 1), c(2, 3))`,
	},
	{
		Name: "next_cell_slice", Params: "cell, dim, slice_marg",
		Fn: func(c *eval.Call) value.Value {
			return advanceCell(c, readDimensionIndexes(c, "slice_marg", readExtents(c)))
		},
		Help:    "Equivalent to next_cell with the dimensions in slice_marg held fixed.",
		Example: `next_cell_slice(c(2, 1, 1), c(2, 2, 2), 2)`,
	},
	{
		Name: "slice2entry", Params: "slice_cell, slice_marg, dim",
		Fn: func(c *eval.Call) value.Value { return value.ToOneBased(findSliceEntries(c)) },
		Help: "Returns the positions of the cells in which the dimensions slice_marg have the subscripts " +
			"slice_cell.",
		Example: `slice2entry(1, 2, c(2, 2, 2))`,
	},
	{
		Name: "fact_grid", Aliases: []string{"factGrid"}, Params: "dim, slice_cell = NULL, slice_marg = NULL",
		Fn: func(c *eval.Call) value.Value {
			dims, entries := readExtents(c), findSliceEntries(c)
			grid := make([]int, value.CheckLength(float64(len(entries)*len(dims))))
			for row, entry := range entries {
				for v, level := range toSubscripts(entry, dims) {
					grid[row+v*len(entries)] = level
				}
			}
			return value.WithDim(value.ToOneBased(grid), len(entries), len(dims))
		},
		Help:    "Lists the subscripts of every cell of an array, or of a slice, one cell a row.",
		Example: `fact_grid(c(2, 3))`,
	},
	{
		Name: "perm_cell_entries", Params: "perm, dim", Fn: func(c *eval.Call) value.Value {
			dims := readExtents(c)
			entries := table.FromCells(dims, value.AsDoubles(value.Sequence(1, value.CheckLength(table.Size(dims)))))
			return value.Coerce(value.Of(entries.Permute(readPermutation(c, dims)).Cells), value.IntegerType)
		},
		Help:    "Returns the old position of each cell of an array whose dimensions are permuted.",
		Example: `perm_cell_entries(2:1, c(2, 3))`,
	},
}

func readExtents(c *eval.Call) []int {
	dims := c.Ints("dim")
	if len(dims) == 0 || slices.Min(dims) < 1 || table.Size(dims) > value.MaxLength {
		panic(c.NewArgumentError("dim", "the extents of an array"))
	}
	return dims
}

// readSubscripts returns the argument param as zero-based subscripts, one for each extent in dims.
func readSubscripts(c *eval.Call, param string, dims []int) []int {
	cell := c.Ints(param)
	if !slices.EqualFunc(cell, dims, func(level, extent int) bool { return level >= 1 && level <= extent }) {
		panic(c.NewArgumentError(param, "one subscript within each extent"))
	}
	return value.Map(cell, func(level int) int { return level - 1 })
}

func readDimensionIndexes(c *eval.Call, param string, dims []int) []int {
	return readSubscripts(c, param, slices.Repeat([]int{len(dims)}, c.Arg(param).Len()))
}

func readPermutation(c *eval.Call, dims []int) []int {
	order := readDimensionIndexes(c, "perm", dims)
	if !slices.Equal(slices.Sorted(slices.Values(order)), value.Range(len(dims))) {
		panic(c.NewArgumentError("perm", "a permutation of the dimensions"))
	}
	return order
}

func toEntryNumber(cell, dims []int) value.Value {
	return value.ToOneBased(value.ComputeCellPositions(dims, value.Map(cell, func(level int) []int {
		return []int{level}
	})))
}

func toSubscripts(entry int, dims []int) []int {
	cell := make([]int, len(dims))
	for v, extent := range dims {
		cell[v], entry = entry%extent, entry/extent
	}
	return cell
}

func advanceCell(c *eval.Call, fixedDimensions []int) value.Value {
	dims := readExtents(c)
	cell := readSubscripts(c, "cell", dims)
	for _, v := range indices.Complement(len(dims), fixedDimensions...) {
		cell[v] = (cell[v] + 1) % dims[v]
		if cell[v] > 0 {
			break
		}
	}
	return value.ToOneBased(cell)
}

func findSliceEntries(c *eval.Call) []int {
	dims := readExtents(c)
	value.CheckLength(table.Size(dims))
	fixedDimensions, selection := readDimensionIndexes(c, "slice_marg", dims), make(levelSelection, len(dims))
	for i, level := range readSubscripts(c, "slice_cell", indices.Pick(dims, fixedDimensions)) {
		selection[fixedDimensions[i]] = []int{level}
	}
	return selection.findCells(dims)
}
