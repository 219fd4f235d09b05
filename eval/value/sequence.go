package value

import "math"

// Sequence returns the n integers that start at first.
func Sequence(first, n int) *Integer {
	return Of(makeProgression(int32(first), 1, CheckLength(float64(n))))
}

// ColonLength returns the length of from:to.
func ColonLength(from, to float64) int {
	if math.IsNaN(from) || math.IsNaN(to) {
		panic(Errorf("NA/NaN argument"))
	}
	return int(min(math.Abs(to-from)+1+1e-10, 1<<52))
}

// Colon is R's from:to.
func Colon(from, to float64) Vector {
	n, step := CheckLength(float64(ColonLength(from, to))), math.Copysign(1, to-from)
	if from == math.Trunc(from) && math.Abs(from) <= math.MaxInt32 && math.Abs(to) <= math.MaxInt32 {
		return Of(makeProgression(int32(from), int32(step), n))
	}
	return Of(makeProgression(from, step, n))
}

func makeProgression[T int32 | float64](from, step T, n int) []T {
	result := allocate[T](n)
	for i := range result {
		result[i] = from + T(i)*step
		Checkpoint(i)
	}
	return result
}
