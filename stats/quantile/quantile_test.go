package quantile

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSelectAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		numbers, distinctCount := make([]float64, 1+random.IntN(150)), 1+random.IntN(40)
		for i := range numbers {
			numbers[i] = 1 / float64(random.IntN(distinctCount)) // with ties, and infinity
		}
		k, sorted := random.IntN(len(numbers)), slices.Sorted(slices.Values(numbers))
		actual := Select(numbers, k)
		if actual != sorted[k] || slices.Max(numbers[:k+1]) != actual || slices.Min(numbers[k:]) != actual {
			t.Fatalf("Select at rank %d of %v returned %v", k, numbers, actual)
		}
	}
}

func TestSampleRejectsInvalidArguments(t *testing.T) {
	if _, err := Sample([]float64{1}, []float64{math.Pi}, 7); err == nil {
		t.Error("accepted a probability above 1")
	}
	if _, err := Sample([]float64{1}, []float64{0.5}, 10); err == nil {
		t.Error("accepted definition 10")
	}
}

func ExampleSample() {
	fmt.Println(Sample([]float64{4, 1, 3, 2}, []float64{0, 0.25, 0.5, 1}, 7))
	// Output: [1 1.75 2.5 4] <nil>
}

func ExampleTrimmedMean() {
	fmt.Println(TrimmedMean([]float64{100, 2, -50, 4, 9}, 0.2), Median([]float64{9, 1, 2, 10}))
	// Output: 5 5.5
}
