package describe

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/linalg"
)

func TestConcordanceCountsEveryPair(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 2))
	for n := range 60 {
		x, y, expected := make([]float64, n), make([]float64, n), 0
		for i := range x {
			x[i], y[i] = float64(source.IntN(8)), float64(source.IntN(8))
			for j := range i {
				expected += cmp.Compare(x[i], x[j]) * cmp.Compare(y[i], y[j])
			}
		}
		actual := Concordance(x, y)
		if actual != float64(expected) {
			t.Errorf("%v and %v: actual %g, expected %d", x, y, actual, expected)
		}
	}
}

func ExampleRanks() {
	fmt.Println(Ranks([]float64{30, 10, 30, 20}))
	// Output: [3.5 1 3.5 2] [2]
}

func ExampleAssignRanks() {
	for _, method := range []TieMethod{MinTies, MaxTies, FirstTies, LastTies} {
		fmt.Println(AssignRanks([]float64{30, 10, 30, math.NaN()}, []int{1, 0, 2}, method))
	}
	// Output:
	// [2 1 2 NaN] [2]
	// [3 1 3 NaN] [2]
	// [2 1 3 NaN] [2]
	// [3 1 2 NaN] [2]
}

func TestCorrelationsDoNotDependOnScale(t *testing.T) {
	pearson, y := Measure{Method: "pearson", IsCorrelation: true}, linalg.Column([]float64{1, 2, 3})
	for _, scale := range []float64{1, 1e200, 1e-200} {
		actual := pearson.ComputeCrossMatrix(linalg.Column([]float64{scale, 2 * scale, 4 * scale}), y).Data[0]
		if !(math.Abs(actual-math.Sqrt(27./28)) < 1e-15) {
			t.Errorf("scale %g: correlation %v, expected sqrt(27/28)", scale, actual)
		}
	}
}

func TestEveryKernelHasUnitMassAndVariance(t *testing.T) {
	points := floats.Span(make([]float64, 512), -8, 8)
	for _, kernel := range []string{"gaussian", "epanechnikov", "rectangular", "triangular", "biweight"} {
		var mass, variance float64
		for i, density := range KernelDensity([]float64{0}, []float64{1}, points, kernel, 1) {
			mass = mass + density*(points[1]-points[0])
			variance = variance + density*(points[1]-points[0])*points[i]*points[i]
		}
		if math.Abs(mass-1) > 0.02 || math.Abs(variance-1) > 0.05 {
			t.Errorf("%s: mass %g, variance %g", kernel, mass, variance)
		}
	}
}

func ExampleMeasure_ComputeMatrix() {
	x := linalg.Matrix{Rows: 6, Cols: 2, Data: []float64{1, 2, 3, 4, 5, 6, 1, 2, 4, 4, 2, 1}}
	fmt.Println(Measure{Method: "pearson", IsCorrelation: true}.ComputeMatrix(x).Data)
	// Output: [1 0 0 1]
}

func ExampleKMeans() {
	cases := linalg.Column([]float64{1, 2, 10, 11}).Transpose()
	clusters, err := KMeans(context.Background(), cases, cases.LeadingSubmatrix(1, 2), 10)
	fmt.Println(clusters.Assignments, clusters.Centres.Data, err)
	// Output: [0 0 1 1] [1.5 10.5] <nil>
}
