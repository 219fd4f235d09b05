package plot

import (
	"errors"
	"math"
	"sort"

	"chordal/stats/quantile"
)

// A Box has the box plot statistics of one sample (McGill, Tukey and Larsen 1978).
type Box struct {
	FiveNumbers [5]float64 // whisker, hinge, median, hinge, whisker
	Notch       [2]float64
	SampleSize  int
	Outliers    []int // their indexes in the sample
}

// NewBox returns the statistics of sample, whose Tukey five-number summary is fiveNumbers. Each whisker ends
// at the most extreme value within whiskerRange box lengths of the box or, if whiskerRange is 0, at the
// minimum or maximum.
func NewBox(sample []float64, fiveNumbers [5]float64, whiskerRange float64) Box {
	const notchWidth = 1.58 // two medians whose notches do not overlap differ at about 5%
	b := Box{FiveNumbers: fiveNumbers}
	boxLength, low, high := fiveNumbers[3]-fiveNumbers[1], fiveNumbers[1], fiveNumbers[3]
	for i, x := range sample {
		if math.IsNaN(x) {
			continue
		}
		b.SampleSize++
		if whiskerRange > 0 &&
			(x < fiveNumbers[1]-whiskerRange*boxLength || x > fiveNumbers[3]+whiskerRange*boxLength) {
			b.Outliers = append(b.Outliers, i)
		} else {
			low, high = min(low, x), max(high, x)
		}
	}
	notchHalfWidth := notchWidth * boxLength / math.Sqrt(float64(b.SampleSize))
	b.Notch = [2]float64{fiveNumbers[2] - notchHalfWidth, fiveNumbers[2] + notchHalfWidth}
	if b.SampleSize > 0 {
		b.FiveNumbers[0], b.FiveNumbers[4] = low, high
	}
	return b
}

// Bins are the intervals of a histogram.
type Bins struct {
	Breaks []float64 // two or more, increasing
	// RightClosed closes each bin on the right rather than the left, and IncludeOuterBreak also closes the
	// open end of the first or last bin.
	RightClosed, IncludeOuterBreak bool
}

// Widths returns the width of each bin.
func (b Bins) Widths() []float64 {
	widths := make([]float64, len(b.Breaks)-1)
	for i := range widths {
		widths[i] = b.Breaks[i+1] - b.Breaks[i]
	}
	return widths
}

// Count returns the number of values in each bin. A value within rounding error of a break is treated as
// equal to it.
func (b Bins) Count(values []float64) ([]int32, error) {
	tolerance, outerIndex := 1e-7*quantile.Median(b.Widths()), 0
	if !b.RightClosed {
		tolerance, outerIndex = -tolerance, len(b.Breaks)-1
	}
	limits := mapSlice(b.Breaks, func(x float64) float64 { return x + tolerance })
	if b.IncludeOuterBreak {
		limits[outerIndex] -= 2 * tolerance
	}
	counts := make([]int32, len(b.Breaks)-1)
	for _, x := range values {
		bin := sort.SearchFloat64s(limits, x) - 1
		if bin < 0 || bin >= len(counts) {
			return nil, errors.New("some 'x' not counted; maybe 'breaks' do not span range of 'x'")
		}
		counts[bin]++
	}
	return counts, nil
}
