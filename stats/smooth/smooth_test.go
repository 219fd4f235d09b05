package smooth

import (
	"fmt"
	"testing"
)

func ExampleLowess() {
	xs := []float64{1, 2, 3, 4, 5, 6, 7, 8, 9}
	withOutlier := []float64{2.1, 3.9, 6.1, 7.9, 50, 12.1, 13.9, 16.1, 17.9}
	fmt.Printf("%.0f\n", Lowess(xs, withOutlier, 1, 3, 0))
	// Output: [2 4 6 8 10 12 14 16 18]
}

func ExampleInterpolant() {
	f := Interpolant{X: []float64{1, 2, 3}, Y: []float64{2, 4, 8}, Left: -1}
	fmt.Println(f.Evaluate(0), f.Evaluate(2), f.Evaluate(2.5))
	f.IsStepFunction = true
	fmt.Println(f.Evaluate(2.5))
	// Output:
	// -1 4 6
	// 4
}

func TestECDFAccumulatesTies(t *testing.T) {
	ecdf := NewECDF([]float64{1, 2, 2, 5})
	for x, expected := range map[float64]float64{0: 0, 1: 0.25, 2: 0.75, 4: 0.75, 5: 1, 6: 1} {
		actual := ecdf.Evaluate(x)
		if actual != expected {
			t.Errorf("at %g: %g, expected %g", x, actual, expected)
		}
	}
}
