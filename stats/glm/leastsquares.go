package glm

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/memory"
	"chordal/stats/linalg"
)

// DefaultTolerance is the relative norm, after the preceding columns are projected out, below which lm treats
// a column as aliased.
const DefaultTolerance = 1e-7

// A Solution is a weighted least-squares fit.
type Solution struct {
	Coefficients []float64 // zero for an aliased column
	// QR factorizes the weighted rows whose weight is not zero. For a large
	// problem it holds only R, with Pivot and Rank; Aux is then nil.
	QR linalg.QR
	// Effects is Q'y, for the columns of Q that are available. The square of each of the first Rank elements
	// is the sum of squares that its column explains.
	Effects []float64

	isApproximate bool // the coefficients are accurate, but QR has only a few significant digits
}

// Estimates returns the coefficients, with aliasedValue for each aliased column.
func (s Solution) Estimates(aliasedValue float64) []float64 {
	estimates := slices.Clone(s.Coefficients)
	for _, j := range s.QR.Pivot[s.QR.Rank:] {
		estimates[j] = aliasedValue
	}
	return estimates
}

// A solver solves repeated weighted least-squares problems for one design.
type solver struct {
	Design
	matrixProducts
	tolerance float64
	isSmall   bool
	// allowsApproximate permits a solution whose QR is too inaccurate for standard errors.
	allowsApproximate bool
	isIllConditioned  bool
}

// Limits on rows times columns squared: up to maxSmallWork a problem is solved by a full QR, and up to
// maxStoredQRWork a full QR is stored in the fitted model.
const (
	maxSmallWork    = 1e5
	maxStoredQRWork = 5e6
)

// OperationCount returns the approximate number of arithmetic operations in one least-squares fit.
func (d Design) OperationCount() float64 {
	return float64(d.Rows) * float64(len(d.Columns)) * float64(len(d.Columns))
}

func newSolver(d Design, tolerance, workLimit float64) (s *solver, err error) {
	s = &solver{Design: d, tolerance: tolerance, isSmall: d.OperationCount() <= workLimit || d.Rows < len(d.Columns)}
	if s.isSmall {
		s.matrixProducts = newDenseColumns(d)
	} else {
		s.matrixProducts, err = newMatrixProducts(d)
	}
	return s, err
}

func (s *solver) solve(ctx context.Context, weights, y []float64) (Solution, error) {
	if !s.isSmall && !s.isIllConditioned {
		gram, err := s.computeGram(ctx, weights)
		if err != nil {
			return Solution{}, err
		}
		if solution, ok := s.solveNormalEquations(gram, weights, y); ok {
			return solution, nil
		}
		s.isIllConditioned = true
	}
	return s.solveByQR(ctx, weights, y)
}

// checkMemory returns an error if copyCount dense copies of the design would exceed the memory limit.
func (d Design) checkMemory(copyCount float64) error {
	return memory.Check(8 * copyCount * float64(d.Rows) * float64(len(d.Columns)))
}

func (d Design) panelRows() int { return max(1024, 4*len(d.Columns)) }

func (s *solver) solveByQR(ctx context.Context, weights, y []float64) (Solution, error) {
	if s.OperationCount() > maxStoredQRWork && s.Rows > 2*s.panelRows() {
		return s.solveByPanels(ctx, weights, y)
	}
	if err := s.checkMemory(2); err != nil {
		return Solution{}, err
	}
	return s.solveByFullQR(weights, y), ctx.Err()
}

func solveLeastSquares(x linalg.Matrix, y []float64, tolerance float64) Solution {
	qr := linalg.NewQR(x, tolerance)
	return Solution{Coefficients: qr.Coefficients(y, 0), QR: qr, Effects: qr.QTy(y)}
}

func (s *solver) solveByFullQR(weights, y []float64) Solution {
	dense, ok := s.matrixProducts.(denseColumns)
	if !ok {
		dense = newDenseColumns(s.Design)
	}
	columns := dense.columns
	rowCount := floats.Count(func(w float64) bool { return w != 0 }, weights)
	x, sqrtWeights := linalg.New(rowCount, len(columns)), vectorize(math.Sqrt)(weights)
	appendWeighted := func(out, column []float64) []float64 {
		for i, sqrtWeight := range sqrtWeights {
			if sqrtWeight != 0 {
				out = append(out, sqrtWeight*column[i])
			}
		}
		return out
	}
	for j, column := range columns {
		appendWeighted(x.Col(j)[:0], column)
	}
	return solveLeastSquares(x, appendWeighted(make([]float64, 0, rowCount), y), s.tolerance)
}

// solveByPanels reduces [X y] to triangular form one panel of rows at a time, which is as accurate as a
// single QR and does not materialize X.
func (s *solver) solveByPanels(ctx context.Context, weights, y []float64) (Solution, error) {
	columns := append(slices.Clip(s.Columns), Column{{Values: y}})
	width := len(columns)
	triangularFactor, panelHeight := linalg.New(width, width), s.panelRows()
	for from := 0; from < s.Rows && ctx.Err() == nil; from += panelHeight {
		sqrtWeights := vectorize(math.Sqrt)(weights[from:min(s.Rows, from+panelHeight)])
		panel := linalg.New(width+len(sqrtWeights), width)
		for j, column := range columns {
			rows := panel.Col(j)[copy(panel.Col(j), triangularFactor.Col(j)):]
			column.Fill(rows, from, math.NaN())
			floats.Mul(rows, sqrtWeights)
		}
		triangularFactor = linalg.NewQR(panel, 0).R(width)
	}
	p := width - 1
	solution := solveLeastSquares(triangularFactor.LeadingSubmatrix(p, p), triangularFactor.Col(p)[:p], s.tolerance)
	solution.QR.Factors, solution.QR.Aux = solution.QR.R(p), nil
	return solution, ctx.Err()
}

// QR returns the full factorization of the weighted rows, regardless of size.
func (d Design) QR(weights []float64, tolerance float64) linalg.QR {
	return (&solver{Design: d, tolerance: tolerance}).solveByFullQR(weights, make([]float64, d.Rows)).QR
}
