package exact

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSumAndProductAreCorrectlyRounded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		numbers, product := make([]float64, 1+random.IntN(200)), NewProduct()
		referenceSum, referenceProduct := new(big.Float).SetPrec(500), big.NewFloat(1).SetPrec(500)
		for i := range numbers {
			numbers[i] = random.NormFloat64() * math.Exp(3*random.NormFloat64())
			product.Multiply(numbers[i])
			referenceSum.Add(referenceSum, big.NewFloat(numbers[i]))
			referenceProduct.Mul(referenceProduct, big.NewFloat(numbers[i]))
		}
		expected, _ := referenceSum.Float64()
		if Sum(numbers) != expected {
			t.Fatalf("sum %v, expected %v", Sum(numbers), expected)
		}
		expected, _ = referenceProduct.Float64()
		if product.Value() != expected {
			t.Fatalf("product %v, expected %v", product.Value(), expected)
		}
	}
}

func TestIntermediateOverflowDoesNotAffectResult(t *testing.T) {
	actual := Mean([]float64{math.MaxFloat64, math.MaxFloat64})
	if actual != math.MaxFloat64 {
		t.Errorf("mean %v, expected MaxFloat64", actual)
	}
	actual = Sum([]float64{1e308, 1e308, -1e308})
	if actual != 1e308 {
		t.Errorf("sum %v, expected 1e308", actual)
	}
	product := NewProduct()
	for _, x := range []float64{0x1p1000, 0x1p1000, 0x1p-1000} {
		product.Multiply(x)
	}
	if product.Value() != 0x1p1000 {
		t.Errorf("product %v, expected 2^1000", product.Value())
	}
	actual = Sum([]float64{1, math.Inf(1), 2})
	if !math.IsInf(actual, 1) {
		t.Errorf("sum %v, expected +Inf", actual)
	}
}

func TestCrossedFactorsAreUncorrelated(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var x, y []float64
		levels := []float64{random.Float64(), random.Float64(), random.NormFloat64()}
		offset := math.Pow10(random.IntN(9))
		for range 2 + random.IntN(9) {
			x, y = append(x, levels...), append(y, slices.Repeat([]float64{offset + random.Float64()}, len(levels))...)
		}
		actual := CentredProductSum(x, y)
		if actual != 0 {
			t.Fatalf("centred product sum %v for %v and %v, expected 0", actual, x, y)
		}
	}
	actual := CentredProductSum([]float64{1, 2, 3 + 0x1p-50}, []float64{2, -1, 2})
	if actual != 0x1p-50 {
		t.Errorf("centred product sum %v, expected 2^-50", actual)
	}
}

func ExampleSum() {
	fmt.Println(Sum([]float64{1e100, 1, -1e100}))
	// Output: 1
}
