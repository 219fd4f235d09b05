package exact

import (
	"math"
	"slices"
)

// AccumulateColumn returns the sum of numbers and the number of terms, which excludes NaN if skipNaN is true.
func AccumulateColumn(numbers []float64, skipNaN bool) (total Accumulator, count int) {
	if !skipNaN {
		return Accumulate(numbers), len(numbers)
	}
	for _, x := range numbers {
		if !math.IsNaN(x) {
			total.Add(x)
			count++
		}
	}
	return total, count
}

// AccumulateRows returns the sum of each row of the column-major matrix cells and its number of terms, which excludes
// NaN if skipNaN is true.
func AccumulateRows(cells []float64, rowCount, columnCount int, skipNaN bool) (totals []Accumulator, counts []int) {
	totals, counts = make([]Accumulator, rowCount), slices.Repeat([]int{columnCount}, rowCount)
	for j := range columnCount {
		for i, x := range cells[j*rowCount : (j+1)*rowCount] {
			if skipNaN && math.IsNaN(x) {
				counts[i]--
			} else {
				totals[i].Add(x)
			}
		}
	}
	return totals, counts
}

// MeanWithoutNaN returns the mean of the elements of numbers that are not NaN.
func MeanWithoutNaN(numbers []float64) float64 {
	total, count := AccumulateColumn(numbers, true)
	return total.DivideBy(float64(count))
}

// RootMeanSquare returns the root mean square of the n elements of numbers that are not NaN. The divisor is n - 1, so
// the result for centred numbers is their standard deviation.
func RootMeanSquare(numbers []float64) float64 {
	squares := make([]float64, len(numbers))
	for i, x := range numbers {
		squares[i] = x * x
	}
	total, count := AccumulateColumn(squares, true)
	return math.Sqrt(total.Value() / float64(max(1, count-1)))
}
