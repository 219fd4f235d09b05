package special

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestChooseMatchesIntegerArithmetic(t *testing.T) {
	for n := int64(1); n < 1000; n += 37 {
		for k := int64(0); k <= n; k += 7 {
			expected, _ := new(big.Int).Binomial(n, k).Float64()
			actual := Choose(float64(n), float64(k))
			if math.Abs(actual-expected) > expected*0x1p-52 {
				t.Fatalf("Choose(%d, %d) = %v, expected %v", n, k, actual, expected)
			}
			actual = LogChoose(float64(n), float64(k))
			if math.Abs(actual-math.Log(expected)) > 1e-13*max(1, actual) {
				t.Fatalf("LogChoose(%d, %d) = %v, expected %v", n, k, actual, math.Log(expected))
			}
		}
	}
}

func TestFunctionsMatchClosedForms(t *testing.T) {
	const euler = 0.57721566490153286
	for name, pair := range map[string][2]float64{
		"digamma(1)":    {Digamma(1), -euler},
		"digamma(-1/2)": {Digamma(-0.5), 2 - euler - 2*math.Ln2},
		"trigamma(1)":   {Polygamma(1, 1), math.Pi * math.Pi / 6},
		"beta(1/2,1/2)": {Beta(0.5, 0.5), math.Pi},
		"lbeta(1e12,1)": {LogBeta(1e12, 1), -math.Log(1e12)},
		"gamma(23)":     {Gamma(23), 1124000727777607680000},
	} {
		if !(math.Abs(pair[0]/pair[1]-1) < 1e-13) {
			t.Errorf("%s = %v, expected %v", name, pair[0], pair[1])
		}
	}
}

// computeReferenceExp returns exp(x) to 300 bits: it sums the Taylor series of exp(x / 2^16) and squares the result 16
// times.
func computeReferenceExp(x *big.Float) *big.Float {
	toBigFloat := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(300) }
	reducedX, term, sum := new(big.Float).SetMantExp(x, -16), toBigFloat(1), toBigFloat(1)
	for n := 1.0; n < 25; n++ {
		sum.Add(sum, term.Quo(term.Mul(term, reducedX), toBigFloat(n)))
	}
	for range 16 {
		sum.Mul(sum, sum)
	}
	return sum
}

func TestExpAndLogNearlyAlwaysRoundCorrectly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	computeULP := func(x float64) float64 { return math.Nextafter(math.Abs(x), math.Inf(1)) - math.Abs(x) }
	for range 4000 {
		x := (2*random.Float64() - 1) * []float64{1e-9, 0.02, 0.5, 10, 700}[random.IntN(5)]
		y, expected := Exp(x), computeReferenceExp(big.NewFloat(x))
		difference, _ := expected.Sub(expected, big.NewFloat(y)).Float64()
		if math.Abs(difference) > 0.56*computeULP(y) {
			t.Fatalf("Exp(%v) has an error of %.2f ULP", x, difference/computeULP(y))
		}
		y *= 1 + x*x*random.Float64()/1e4
		roundTrip := computeReferenceExp(big.NewFloat(Log(y)))
		difference, _ = roundTrip.Sub(roundTrip.Quo(roundTrip, big.NewFloat(y)), big.NewFloat(1)).Float64()
		if math.Abs(difference) > 0.53*computeULP(Log(y)) {
			t.Fatalf("Log(%v) has an error of %.2f ULP", y, difference/computeULP(Log(y)))
		}
	}
}

func TestExtremeArgumentsGiveExactValues(t *testing.T) {
	inf := math.Inf(1)
	for i, pair := range [][2]float64{
		{Exp(709.5), 1.3549863193146328e308}, {Exp(709.79), inf}, {Exp(-745), 5e-324}, {Exp(-745.2), 0},
		{Exp(-inf), 0}, {Exp(0), 1},
		{Log(5e-324), -744.4400719213812}, {Log(0), -inf}, {Log(inf), inf}, {Log(1), 0},
		{Log(math.MaxFloat64), 709.782712893384},
		{Log10(1e-300), -300}, {Log2(8), 3}, {SinPi(1e15), 0}, {CosPi(3), -1}, {TanPi(0.25), 1},
	} {
		if pair[0] != pair[1] {
			t.Errorf("pair %d: actual %v, expected %v", i, pair[0], pair[1])
		}
	}
	for i, x := range []float64{
		Exp(math.NaN()), Log(math.NaN()), Log(-1), Polygamma(0, 2), Polygamma(1, math.NaN()), TanPi(0.5),
	} {
		if !math.IsNaN(x) {
			t.Errorf("value %d is %v, expected NaN", i, x)
		}
	}
}

func ExampleConvergent() {
	fmt.Println(Convergent(math.Pi, 10, 100))
	// Output: 355 113
}
