package linalg

// BlockDiagonal returns the matrix with blocks along its diagonal and zeros elsewhere. The blocks need not be square.
func BlockDiagonal(blocks []Matrix) Matrix {
	var rowCount, columnCount int
	for _, block := range blocks {
		rowCount, columnCount = rowCount+block.Rows, columnCount+block.Cols
	}
	result := New(rowCount, columnCount)
	var rowOffset, columnOffset int
	for _, block := range blocks {
		for j := range block.Cols {
			copy(result.Col(columnOffset + j)[rowOffset:], block.Col(j))
		}
		rowOffset, columnOffset = rowOffset+block.Rows, columnOffset+block.Cols
	}
	return result
}
