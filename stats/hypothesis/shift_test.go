package hypothesis

import (
	"errors"
	"math"
	"testing"
)

func TestShiftIntervalsInvertRankTests(t *testing.T) {
	x, options := []float64{1.83, 0.5, 1.62, 2.48, 1.68, 1.88, 1.55, 3.06, 1.3}, TestOptions{TwoSided, 0.9}
	for _, y := range [][]float64{nil, {0.878, 0.647, 0.598, 2.051, 1.063, 1.294, 1.069}} {
		approximateEstimate, err := options.EstimateShiftAsymptotically(x, y, true, 1e-9)
		if err != nil {
			t.Fatal(err)
		}
		for isExact, estimate := range map[bool]ShiftEstimate{
			true: options.EstimateShiftExactly(x, y), false: approximateEstimate,
		} {
			isRejected := func(shift float64) bool {
				shiftedX, method := make([]float64, len(x)), RankMethod{isExact, true}
				for i := range x {
					shiftedX[i] = x[i] - shift
				}
				if y == nil {
					return options.TestSignedRank(shiftedX, method).P < 0.1
				}
				return options.TestRankSum(shiftedX, y, method).P < 0.1
			}
			const step = 1e-6
			if !isRejected(estimate.Lower-step) || isRejected(estimate.Lower+step) ||
				isRejected(estimate.Upper-step) || !isRejected(estimate.Upper+step) {
				t.Errorf("y = %v, isExact = %t: the limits of %+v do not bound the acceptance region", y, isExact,
					estimate)
			}
		}
	}
}

func TestShiftIntervalReportsAchievedLevel(t *testing.T) {
	actual := TestOptions{TwoSided, 0.95}.EstimateShiftExactly([]float64{1, 2, 4}, nil)
	expected := ShiftEstimate{2.25, 1, 4, 0.25}
	actual.Alpha = math.Round(actual.Alpha*1e12) / 1e12
	if actual != expected {
		t.Errorf("actual %+v, expected %+v", actual, expected)
	}
}

func TestShiftIntervalRejectsConstantData(t *testing.T) {
	_, err := TestOptions{TwoSided, 0.95}.EstimateShiftAsymptotically([]float64{1, 1}, []float64{2, 2}, true, 1e-4)
	if !errors.Is(err, ErrAllTied) {
		t.Errorf("actual error %v, expected ErrAllTied", err)
	}
}
