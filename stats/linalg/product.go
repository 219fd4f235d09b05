package linalg

// Mul returns the product ab.
func Mul(a, b Matrix) Matrix { return multiplyViews(a.asView(), b.asView()) }

// Cross returns a'b.
func Cross(a, b Matrix) Matrix { return multiplyViews(a.asView().transpose(), b.asView()) }

// MulTransposed returns ab'.
func MulTransposed(a, b Matrix) Matrix { return multiplyViews(a.asView(), b.asView().transpose()) }

// Gram returns a'a, exactly symmetric, in half the time of Cross.
func Gram(a Matrix) Matrix { return multiplyByTranspose(a.asView().transpose()) }

// RowGram returns aa', exactly symmetric.
func RowGram(a Matrix) Matrix { return multiplyByTranspose(a.asView()) }

func multiplyViews(a, b view) Matrix {
	if a.cols != b.rows {
		panic("linalg: incompatible dimensions in a matrix product")
	}
	c := New(a.rows, b.cols)
	new(multiplier).addProduct(c.asView(), 1, a, b, fullMatrix)
	return c
}

func multiplyByTranspose(a view) Matrix {
	c := New(a.rows, a.rows)
	new(multiplier).addProduct(c.asView(), 1, a, a.transpose(), upperTriangle)
	c.mirrorUpper()
	return c
}
