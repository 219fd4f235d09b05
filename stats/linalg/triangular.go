package linalg

import "math"

// A triangularShape describes which half of a square matrix holds a triangular matrix, and whether its
// diagonal is implicitly 1.
type triangularShape struct{ isLower, hasUnitDiagonal bool }

// SolveUpper returns x with ux = b, reading only the upper triangle of u.
func SolveUpper(u, b Matrix) Matrix { return solveTriangular(u.asView(), triangularShape{}, b) }

// SolveUpperTransposed returns x with u'x = b, reading only the upper triangle of u.
func SolveUpperTransposed(u, b Matrix) Matrix {
	return solveTriangular(u.asView().transpose(), triangularShape{isLower: true}, b)
}

func solveTriangular(t view, shape triangularShape, b Matrix) Matrix {
	x := b.Clone()
	new(multiplier).solve(t, shape, x.asView())
	return x
}

// maxSubstitutionRows is the maximum order of a triangular system that is solved without further splitting.
const maxSubstitutionRows = 32

// solve replaces b by the solution of tx = b. It splits t recursively, so that nearly all operations are in
// matrix products.
func (m *multiplier) solve(t view, shape triangularShape, b view) {
	if t.rows <= maxSubstitutionRows {
		solveBySubstitution(t, shape, b)
		return
	}
	n := computeSplitIndex(t.rows)
	topLeft, topRight, bottomLeft, bottomRight := t.splitQuadrants(n)
	top, bottom := b.subview(0, n, 0, b.cols), b.subview(n, b.rows, 0, b.cols)
	if shape.isLower {
		m.solve(topLeft, shape, top)
		m.addProduct(bottom, -1, bottomLeft, top, fullMatrix)
		m.solve(bottomRight, shape, bottom)
	} else {
		m.solve(bottomRight, shape, bottom)
		m.addProduct(top, -1, topRight, bottom, fullMatrix)
		m.solve(topLeft, shape, top)
	}
}

// solveBySubstitution replaces b by the solution of the small triangular system tx = b, one strip of columns at a
// time. The strip is stored row-major, so that each step is one vector operation.
func solveBySubstitution(t view, shape triangularShape, b view) {
	const stripCols = 96
	if b.cols < 8 {
		for j := range b.cols {
			substituteColumn(t, shape, b.subview(0, b.rows, j, j+1))
		}
		return
	}
	forEachTask(countBlocks(b.cols, stripCols), 8*t.rows*t.rows*b.cols, func(_, task int) {
		block := b.subview(0, b.rows, task*stripCols, min((task+1)*stripCols, b.cols))
		if block.colStride == 1 {
			substituteRows(t, shape, block.transpose())
			return
		}
		var storage [maxSubstitutionRows * stripCols]float64
		rows := view{storage[:], block.cols, block.rows, 1, block.cols}
		for j := range block.cols {
			for i, x := range block.col(j) {
				storage[j+i*block.cols] = x
			}
		}
		substituteRows(t, shape, rows)
		for j := range block.cols {
			column := block.col(j)
			for i := range column {
				column[i] = storage[j+i*block.cols]
			}
		}
	})
}

// locateStep returns the index k of the unknown solved at step, and the range [from, to) of the unknowns that
// depend on it.
func (shape triangularShape) locateStep(step, n int) (k, from, to int) {
	if shape.isLower {
		return step, step + 1, n
	}
	return n - 1 - step, 0, n - 1 - step
}

// substituteRows solves the triangular system t in place, where rows is the transpose of the right-hand
// sides.
func substituteRows(t view, shape triangularShape, rows view) {
	for step := range t.rows {
		k, from, to := shape.locateStep(step, t.rows)
		solution := rows.col(k)
		if !shape.hasUnitDiagonal {
			scaleBy(solution, 1 / *t.at(k, k))
		}
		for i := from; i < to; i++ {
			addScaled(rows.col(i), -*t.at(i, k), solution)
		}
	}
}

func substituteColumn(t view, shape triangularShape, b view) {
	for step := range t.rows {
		k, from, to := shape.locateStep(step, t.rows)
		solution := b.at(k, 0)
		if !shape.hasUnitDiagonal {
			*solution /= *t.at(k, k)
		}
		for i := from; i < to; i++ {
			*b.at(i, 0) = math.FMA(-*solution, *t.at(i, k), *b.at(i, 0))
		}
	}
}

// invertUpper replaces an upper triangle, with zeros below it, by its inverse.
func (m *multiplier) invertUpper(u view) {
	if u.rows <= maxSubstitutionRows {
		inverse := Identity(u.rows)
		solveBySubstitution(u, triangularShape{}, inverse.asView())
		for j := range u.cols {
			copy(u.col(j), inverse.Col(j))
		}
		return
	}
	topLeft, topRight, _, bottomRight := u.splitQuadrants(computeSplitIndex(u.rows))
	for j := range topRight.cols {
		scaleBy(topRight.col(j), -1)
	}
	m.solve(topLeft, triangularShape{}, topRight)
	m.solve(bottomRight.transpose(), triangularShape{isLower: true}, topRight.transpose())
	m.invertUpper(topLeft)
	m.invertUpper(bottomRight)
}

// UpperTriangle returns a copy of m with zeros below the diagonal.
func (m Matrix) UpperTriangle() Matrix {
	upper := m.Clone()
	upper.clearLower()
	return upper
}
