package ggm

import (
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/linalg"
)

var blockBuiltins = []eval.Builtin{
	{
		Name: "blkdiag", Params: "...", Fn: func(c *eval.Call) value.Value {
			arguments := slices.DeleteFunc(c.DotValues(), func(argument value.Value) bool {
				return argument == value.Null
			})
			blocks := value.Map(arguments, func(argument value.Value) linalg.Matrix {
				return convert.AsMatrix(argument, "...")
			})
			rowNames := concatLabels(value.Map(arguments, convert.RowLabels),
				value.Map(blocks, func(m linalg.Matrix) int { return m.Rows }))
			columnNames := concatLabels(value.Map(arguments, convert.ColumnLabels),
				value.Map(blocks, func(m linalg.Matrix) int { return m.Cols }))
			return convert.FromMatrix(buildBlockDiagonal(blocks), rowNames, columnNames)
		},
		Help: "Creates a block diagonal matrix from matrices.", Example: `blkdiag(matrix(1:4, 2), diag(1))`,
	},
	{
		Name: "blodiag", Params: "x, blo", Fn: splitIntoDiagonalRows,
		Help: "Splits a vector into segments with the lengths in blo, and returns the block diagonal matrix with one " +
			"row for each.",
		Example: `blodiag(1:5, c(2, 3))`,
	},
	{
		Name: "diagv", Params: "v, M", Fn: func(c *eval.Call) value.Value {
			m, scales := convert.AsMatrix(c.Arg("M"), "M"), c.Floats("v")
			if len(scales) != m.Rows {
				panic(c.NewArgumentError("v", "a number for each row of 'M'"))
			}
			return convert.FromMatrix(m.Transpose().ScaleColumns(scales).Transpose(), convert.RowLabels(c.Arg("M")),
				convert.ColumnLabels(c.Arg("M")))
		},
		Help: "Returns diag(v) %*% M: each row of M times its element of v.", Example: `diagv(1:2, matrix(1, 2, 3))`,
	},
	{
		Name: "null", Aliases: []string{"MASS::Null"}, Params: "M", Fn: func(c *eval.Call) value.Value {
			decomposition := c.Invoke("qr", c.Arg("M"))
			q := convert.AsMatrix(c.Invoke("qr.Q", decomposition, value.Lgl(true)), "M")
			columnIndexes := value.Range(q.Rows)
			return convert.FromMatrix(
				q.Select(columnIndexes, columnIndexes[value.AsInts(value.Field(decomposition, "rank"))[0]:]), nil, nil)
		},
		Help:    "Returns orthonormal columns that span the orthogonal complement of the columns of M.",
		Example: `null(c(1, 1, 1))`,
	},
}

func splitIntoDiagonalRows(c *eval.Call) value.Value {
	var rowBlocks []linalg.Matrix
	remainingElements := c.Floats("x")
	if c.Arg("blo").Len() == 0 {
		panic(c.NewArgumentError("blo", "one or more lengths"))
	}
	for _, size := range c.Ints("blo") {
		c.CheckInterrupt()
		if size < 1 || size > len(remainingElements) {
			panic(c.NewArgumentError("blo", "positive lengths that add up to no more than that of 'x'"))
		}
		rowBlocks = append(rowBlocks, linalg.Matrix{Rows: 1, Cols: size, Data: remainingElements[:size]})
		remainingElements = remainingElements[size:]
	}
	return convert.FromMatrix(buildBlockDiagonal(rowBlocks), nil, nil)
}

// concatLabels concatenates the labels of blocks of the given sizes, with empty strings for an unlabelled
// block. It returns nil if no block has labels.
func concatLabels(labels [][]string, sizes []int) (allLabels []string) {
	if len(slices.Concat(labels...)) == 0 {
		return nil
	}
	for i, size := range sizes {
		allLabels = slices.Concat(allLabels, labels[i], make([]string, size-len(labels[i])))
	}
	return allLabels
}

// buildBlockDiagonal is linalg.BlockDiagonal that raises an error if the result is too large to allocate.
func buildBlockDiagonal(blocks []linalg.Matrix) linalg.Matrix {
	var rowCount, columnCount int
	for _, block := range blocks {
		rowCount, columnCount = rowCount+block.Rows, columnCount+block.Cols
	}
	value.CheckLength(float64(rowCount) * float64(columnCount))
	return linalg.BlockDiagonal(blocks)
}
