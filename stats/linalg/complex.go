package linalg

import "slices"

// A ComplexMatrix holds the real and imaginary parts of a matrix, which have the same dimensions.
type ComplexMatrix struct{ Real, Imaginary Matrix }

// MulComplex extends multiply, a bilinear product such as Mul or Cross, to a and b. It returns the elements of the
// product in column-major order.
func MulComplex(multiply func(a, b Matrix) Matrix, a, b ComplexMatrix) []complex128 {
	realReal, imagImag := multiply(a.Real, b.Real).Data, multiply(a.Imaginary, b.Imaginary).Data
	realImag, imagReal := multiply(a.Real, b.Imaginary).Data, multiply(a.Imaginary, b.Real).Data
	product := make([]complex128, len(realReal))
	for k := range product {
		product[k] = complex(realReal[k]-imagImag[k], realImag[k]+imagReal[k])
	}
	return product
}

// SolveComplex returns the solution x of a x = b in column-major order. It calls Solve, with tolerance, on the
// equivalent real system of twice the order.
func SolveComplex(a, b ComplexMatrix, tolerance float64) ([]complex128, error) {
	n := a.Real.Rows
	negatedImaginary := a.Imaginary.Clone().ScaleColumns(slices.Repeat([]float64{-1}, n))
	system := Matrix{2 * n, 2 * n, append(stackRows(a.Real, a.Imaginary), stackRows(negatedImaginary, a.Real)...)}
	x, err := Solve(system, Matrix{2 * n, b.Real.Cols, stackRows(b.Real, b.Imaginary)}, tolerance)
	if err != nil {
		return nil, err
	}
	solution := make([]complex128, n*x.Cols)
	for k := range solution {
		solution[k] = complex(x.At(k%n, k/n), x.At(n+k%n, k/n))
	}
	return solution, nil
}

// stackRows returns the column-major elements of the matrix with the rows of top followed by those of bottom.
func stackRows(top, bottom Matrix) (data []float64) {
	for j := range top.Cols {
		data = append(append(data, top.Col(j)...), bottom.Col(j)...)
	}
	return data
}
