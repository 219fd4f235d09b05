package linalg

import (
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func newRandomMatrix(rows, cols int) Matrix {
	source, m := rand.New(rand.NewPCG(uint64(rows), uint64(cols))), New(rows, cols)
	for i := range m.Data {
		m.Data[i] = source.NormFloat64()
	}
	return m
}

func multiplyNaively(a, b Matrix) Matrix {
	c := New(a.Rows, b.Cols)
	for j := range b.Cols {
		for k := range a.Cols {
			floats.AddScaled(c.Col(j), b.At(k, j), a.Col(k))
		}
	}
	return c
}

func assertNear(t *testing.T, label string, actual, expected Matrix) {
	t.Helper()
	if actual.Rows != expected.Rows || !floats.EqualApprox(actual.Data, expected.Data, 1e-8) {
		t.Errorf("%s differs from the expected %d x %d matrix", label, expected.Rows, expected.Cols)
	}
}

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func TestProductsMatchNaiveMultiplication(t *testing.T) {
	for _, shape := range [][3]int{
		{1, 1, 1}, {3, 0, 2}, {1, 40, 50}, {50, 40, 1}, {17, 13, 19}, {203, 300, 101}, {9, 5, panelCols + 7},
	} {
		a, b := newRandomMatrix(shape[0], shape[1]), newRandomMatrix(shape[1], shape[2])
		expected := multiplyNaively(a, b)
		assertNear(t, "Mul", Mul(a, b), expected)
		assertNear(t, "Cross", Cross(a.Transpose(), b), expected)
		assertNear(t, "MulTransposed", MulTransposed(a, b.Transpose()), expected)
		assertNear(t, "Gram", Gram(a), multiplyNaively(a.Transpose(), a))
		assertNear(t, "RowGram", RowGram(a), multiplyNaively(a, a.Transpose()))
	}
}

func TestZeroTimesNaNIsNaN(t *testing.T) {
	for _, n := range []int{2, 40} {
		b := New(n, n)
		b.Data[0] = math.NaN()
		if !math.IsNaN(Mul(New(n, n), b).Data[0]) {
			t.Errorf("NaN was not propagated at order %d", n)
		}
	}
}

func TestPortableKernelsAreBitIdentical(t *testing.T) {
	const depth = 37
	a, b := newRandomMatrix(tileRows, depth).Data, newRandomMatrix(tileCols, depth).Data
	simdResult, portableResult := newRandomMatrix(tileRows, tileCols).Data, newRandomMatrix(tileRows, tileCols).Data
	addTile(depth, 0.3, a, b, simdResult, tileRows)
	addTilePortable(depth, 0.3, a, b, portableResult, tileRows)
	addScaled(simdResult[:23], 0.7, a)
	addScaledPortable(portableResult[:23], 0.7, a)
	addProducts((*[dotLanes]float64)(simdResult), a[:64], b[:64])
	addProductsPortable((*[dotLanes]float64)(portableResult), a[:64], b[:64])
	if !slices.Equal(simdResult, portableResult) {
		t.Errorf("actual %v, expected %v", simdResult, portableResult)
	}
}

func TestResultsAreIndependentOfCoreCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	serialInverse := must(Inverse(newRandomMatrix(300, 300), Epsilon))
	runtime.GOMAXPROCS(3)
	if !slices.Equal(serialInverse.Data, must(Inverse(newRandomMatrix(300, 300), Epsilon)).Data) {
		t.Error("the inverses differ")
	}
}

func TestSolutionsSatisfyTheirSystems(t *testing.T) {
	for _, n := range []int{1, 5, 33, 150, 301} {
		generalMatrix, definiteMatrix, b := newRandomMatrix(n, n), Gram(newRandomMatrix(2*n, n)), newRandomMatrix(n, 11)
		for _, a := range []Matrix{generalMatrix, definiteMatrix} {
			assertNear(t, "Inverse", Mul(a, must(Inverse(a, Epsilon))), Identity(n))
			assertNear(t, "Solve", Mul(a, must(Solve(a, b, Epsilon))), b)
		}
		cholesky := must(NewCholesky(definiteMatrix))
		assertNear(t, "Cholesky", Gram(cholesky.U), definiteMatrix)
		assertNear(t, "Cholesky.Solve", Mul(definiteMatrix, cholesky.Solve(b)), b)
		logDet, sign := NewLU(definiteMatrix).LogDet()
		if sign != 1 || math.Abs(logDet-cholesky.LogDet()) > 1e-8 {
			t.Errorf("the determinants of order %d disagree", n)
		}
	}
}

func TestRankDeficiencyIsReported(t *testing.T) {
	x := newRandomMatrix(9, 4)
	floats.AddTo(x.Col(2), x.Col(0), x.Col(1))
	qr := NewQR(x, 1e-7)
	if qr.Rank != 3 || !slices.Equal(qr.Pivot, []int{0, 1, 3, 2}) {
		t.Errorf("rank %d, pivot %v", qr.Rank, qr.Pivot)
	}
	_, err := Solve(Gram(x), Identity(4), 1e-14)
	if _, ok := errors.AsType[SingularError](err); !ok {
		t.Errorf("error %v, expected a SingularError", err)
	}
}

func TestDecompositionsReconstructInput(t *testing.T) {
	for _, shape := range [][2]int{{2, 2}, {4, 3}, {3, 4}, {90, 7}, {7, 90}, {140, 135}} {
		x, k := newRandomMatrix(shape[0], shape[1]), min(shape[0], shape[1])
		svd := must(NewSVD(x, k, k))
		assertNear(t, "SVD", MulTransposed(svd.U.ScaleColumns(svd.Values), svd.V), x)
		qr := NewQR(x, 1e-7)
		assertNear(t, "QR", Mul(qr.Q(k), qr.R(k)), x)
		root, _, err := SpectralRoot(Gram(x), 1e-9)
		assertNear(t, "SpectralRoot", RowGram(must(root, err)), Gram(x))
	}
}

func TestDecompositionsHandleExtremeExponents(t *testing.T) {
	x := newRandomMatrix(5, 4)
	expectedEigenvalues, _, _ := SymmetricEigen(Gram(x), true)
	for _, exponent := range []int{-1030, 1018} {
		svd := must(NewSVD(scaleByPowerOfTwo(x, exponent), 4, 4))
		assertNear(t, "singular values", scaleByPowerOfTwo(Column(svd.Values), -exponent),
			Column(must(NewSVD(x, 0, 0)).Values))
		values, _, err := SymmetricEigen(scaleByPowerOfTwo(Gram(x), exponent), true)
		assertNear(t, "eigenvalues", scaleByPowerOfTwo(Column(must(values, err)), -exponent),
			Column(expectedEigenvalues))
	}
}

func ExampleSolve() {
	x, err := Solve(Matrix{Rows: 2, Cols: 2, Data: []float64{2, 1, 1, 3}}, Column([]float64{4, 7}), Epsilon)
	fmt.Println(x.Data, err)
	// Output: [1 2] <nil>
}

func BenchmarkMul(b *testing.B) {
	for a := newRandomMatrix(1000, 1000); b.Loop(); {
		Mul(a, a)
	}
}

func BenchmarkCovariance(b *testing.B) {
	for x := newRandomMatrix(5000, 800); b.Loop(); {
		Covariance(x, 4999)
	}
}

func BenchmarkInverse(b *testing.B) {
	for name, a := range map[string]Matrix{
		"general": newRandomMatrix(1000, 1000), "definite": Gram(newRandomMatrix(2000, 1000)),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(Inverse(a, Epsilon))
			}
		})
	}
}

// gonum's routines panic on empty matrices, and may not terminate on NaN.
func TestDegenerateMatricesDecomposeOrReturnError(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		x, scale := New(source.IntN(7), source.IntN(7)), math.Pow10([]int{0, 0, 8, -8, 140, -140}[source.IntN(6)])
		for i := range x.Data {
			x.Data[i] = float64(source.IntN(3)*source.IntN(2)) * scale // many ties, zeros and dependent columns
		}
		if len(x.Data) > 0 && source.IntN(10) == 0 {
			x.Data[source.IntN(len(x.Data))] = []float64{math.NaN(), math.Inf(1)}[source.IntN(2)]
		}
		k, gram := min(x.Rows, x.Cols), Gram(x)
		svd, svdErr := NewSVD(x, k, k)
		valuesOnly, _ := NewSVD(x, 0, 0)
		root, _, rootErr := SpectralRoot(gram, 1e-9)
		_, _, eigenErr := Eigen(x.LeadingSubmatrix(k, k), true)
		u, pivot, _ := PivotedCholesky(gram, -1)
		if !x.IsFinite() {
			if !errors.Is(svdErr, ErrNotFinite) || !errors.Is(rootErr, ErrNotFinite) {
				t.Fatalf("%v: errors %v and %v, expected ErrNotFinite", x, svdErr, rootErr)
			}
			continue
		}
		if err := errors.Join(svdErr, rootErr, eigenErr); err != nil {
			t.Fatalf("%v: %v", x, err)
		}
		assertNear(t, "SVD", MulTransposed(svd.U.ScaleColumns(svd.Values), svd.V).divideBy(scale), x.divideBy(scale))
		assertNear(t, "singular values", Column(valuesOnly.Values).divideBy(scale), Column(svd.Values).divideBy(scale))
		assertNear(t, "SpectralRoot", RowGram(root.divideBy(scale)), Gram(x))
		assertNear(t, "PivotedCholesky", Gram(u.divideBy(scale)), Gram(x).Select(pivot, pivot))
	}
}

func TestEigenHandlesNonsymmetricMatrix(t *testing.T) {
	a := newRandomMatrix(9, 9)
	values, vectors, err := Eigen(a, true)
	for j, value := range must(values, err) {
		vector := vectors[j*a.Rows:][:a.Rows]
		for i := range vector {
			residual := value * vector[i]
			for k, z := range vector {
				residual -= complex(a.At(i, k), 0) * z
			}
			if cmplx.Abs(residual) > 1e-12 {
				t.Fatalf("eigenvector %d has a residual above 1e-12", j)
			}
		}
	}
}

func TestNaNIsNotTreatedAsZeroPivot(t *testing.T) {
	logDet, _ := NewLU(Matrix{2, 2, []float64{math.NaN(), 0, 0, 1}}).LogDet()
	if !math.IsNaN(logDet) {
		t.Errorf("log determinant %v, expected NaN", logDet)
	}
}
