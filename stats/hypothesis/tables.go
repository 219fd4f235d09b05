package hypothesis

import (
	"math"

	"chordal/stats/exact"
	"chordal/stats/linalg"
)

// Margins returns the row sums, the column sums and the total of a table.
func Margins(table linalg.Matrix) (rows, cols []float64, total float64) {
	rows, cols = make([]float64, table.Rows), make([]float64, table.Cols)
	for j := range cols {
		for i, count := range table.Col(j) {
			rows[i], cols[j], total = rows[i]+count, cols[j]+count, total+count
		}
	}
	return rows, cols, total
}

// A ChiSquaredFit is the result of Pearson's comparison of observed and expected counts.
type ChiSquaredFit struct {
	Result
	Expected, Residuals, StandardizedResiduals []float64
	Correction                                 float64
}

func (f *ChiSquaredFit) addCell(observed, expected, variance float64) {
	f.Expected = append(f.Expected, expected)
	f.Residuals = append(f.Residuals, (observed-expected)/math.Sqrt(expected))
	f.StandardizedResiduals = append(f.StandardizedResiduals, (observed-expected)/math.Sqrt(variance))
}

func computePearsonStatistic[Count int32 | float64](
	counts []Count, expected []float64, correction float64,
) (sum float64) {
	for i, count := range counts {
		sum += square(math.Abs(float64(count)-expected[i])-correction) / expected[i]
	}
	return sum
}

// IndependenceTest tests independence in a two-way table, with Yates's correction if useCorrection is set and the
// table is 2 by 2.
func IndependenceTest(table linalg.Matrix, useCorrection bool) (f ChiSquaredFit) {
	rows, cols, total := Margins(table)
	allocateCells := func() []float64 { return linalg.New(table.Rows, table.Cols).Data[:0] }
	f.Expected, f.Residuals, f.StandardizedResiduals = allocateCells(), allocateCells(), allocateCells()
	for k, count := range table.Data {
		row, col := rows[k%table.Rows], cols[k/table.Rows]
		f.addCell(count, row*col/total, row*col*(total-row)*(total-col)/(total*total*total))
	}
	if useCorrection && table.Rows == 2 && table.Cols == 2 {
		f.Correction = min(0.5, math.Abs(table.Data[0]-f.Expected[0]))
	}
	f.Result = newChiSquaredResult(computePearsonStatistic(table.Data, f.Expected, f.Correction),
		float64((table.Rows-1)*(table.Cols-1)))
	return f
}

// GoodnessOfFitTest tests that counts have the given probabilities.
func GoodnessOfFitTest(counts, probs []float64) (f ChiSquaredFit) {
	total := exact.Sum(counts)
	for i, count := range counts {
		f.addCell(count, total*probs[i], total*probs[i]*(1-probs[i]))
	}
	f.Result = newChiSquaredResult(computePearsonStatistic(counts, f.Expected, 0), float64(len(counts)-1))
	return f
}

func toIntegers(x []float64) []int {
	integers := make([]int, len(x))
	for i, v := range x {
		integers[i] = int(v)
	}
	return integers
}

// McNemarTest tests that a square table is symmetric, and reports whether it corrected for continuity.
func McNemarTest(table linalg.Matrix, useCorrection bool) (r Result, isCorrected bool) {
	var statistic, correction float64
	isCorrected = useCorrection && table.Rows == 2 && table.At(0, 1) != table.At(1, 0)
	if isCorrected {
		correction = 1
	}
	for j := range table.Cols {
		for i := range j {
			statistic += square(math.Abs(table.At(i, j)-table.At(j, i))-correction) / (table.At(i, j) + table.At(j, i))
		}
	}
	return newChiSquaredResult(statistic, float64(table.Rows*(table.Rows-1)/2)), isCorrected
}
