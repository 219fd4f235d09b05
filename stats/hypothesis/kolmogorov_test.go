package hypothesis

import (
	"math"
	"math/bits"
	"testing"
)

func TestSmirnovMatchesEnumeration(t *testing.T) {
	pooled := []float64{1, 2, 2, 3, 4, 4, 4, 5, 6}
	splitSample := func(subsetMask uint) (x, y []float64) {
		for i, v := range pooled {
			if subsetMask>>i&1 == 1 {
				x = append(x, v)
			} else {
				y = append(y, v)
			}
		}
		return x, y
	}
	for _, alternative := range []Alternative{TwoSided, Less, Greater} {
		var results []Result
		for subsetMask := range uint(1) << len(pooled) {
			x, y := splitSample(subsetMask)
			if bits.OnesCount(subsetMask) == 4 {
				results = append(results, TestOptions{Alternative: alternative}.TestSmirnov(x, y, true))
			}
		}
		for _, r := range results {
			var fraction float64
			for _, other := range results {
				if other.Statistic >= r.Statistic {
					fraction += 1 / float64(len(results))
				}
			}
			if math.Abs(r.P-fraction) > 1e-12 {
				t.Fatalf("%s: %g has p = %g, expected %g", alternative, r.Statistic, r.P, fraction)
			}
		}
	}
}

// A statistic of 1/2 or more cannot be exceeded on both sides.
func TestTwoSidedTailIsTwiceOneSidedForLargeStatistic(t *testing.T) {
	for n := 1; n <= 12; n++ {
		for _, d := range []float64{0.5, 0.57, 0.8, 0.99} {
			twoSidedTail, expected := 1-computeKolmogorovCDF(n, d), 2*computeOneSidedTail(n, d)
			if math.Abs(twoSidedTail-expected) > 1e-12 {
				t.Errorf("n = %d, d = %g: two-sided tail %g, expected %g", n, d, twoSidedTail, expected)
			}
		}
	}
}

func TestAsymptoticTailIsContinuous(t *testing.T) {
	options := TestOptions{Alternative: TwoSided}
	tailBelowOne := options.computeAsymptoticTail(1, math.Nextafter(1, 0))
	tailAtOne := options.computeAsymptoticTail(1, 1)
	if math.Abs(tailBelowOne-tailAtOne) > 1e-14 {
		t.Errorf("the tail is discontinuous at 1: %g below, %g at 1", tailBelowOne, tailAtOne)
	}
}
