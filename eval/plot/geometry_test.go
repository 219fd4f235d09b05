package plot

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMosaicAreasAreProportionalToCounts(t *testing.T) {
	counts := []float64{10, 30, 20, 40}
	tiles := NewMosaic(counts, []int{2, 2}, []bool{true, false}).Tiles
	computeAreaPerCase := func(i int) float64 { return tiles[i].Size().X * tiles[i].Size().Y / counts[i] }
	for i := range counts {
		if math.Abs(computeAreaPerCase(i)/computeAreaPerCase(0)-1) > 1e-9 {
			t.Errorf("tile %d has %g for each case, not %g", i, computeAreaPerCase(i), computeAreaPerCase(0))
		}
	}
}

func TestConeContourIsSingleCircle(t *testing.T) {
	var grid, heights []float64
	for i := range 21 {
		grid = append(grid, float64(i-10))
	}
	for i := range 21 * 21 {
		heights = append(heights, math.Hypot(grid[i%21], grid[i/21]))
	}
	curves := TraceContours(grid, grid, heights, 6.5)
	if len(curves) != 1 || curves[0][0] != curves[0][len(curves[0])-1] ||
		slices.ContainsFunc(curves[0], func(p Point) bool { return math.Abs(p.Norm()-6.5) > 0.05 }) {
		t.Errorf("actual %v", curves)
	}
}

func ExamplePretty() {
	fmt.Println(Pretty(0.12, 0.97, 5, 1))
	// Output: [0 0.2 0.4 0.6 0.8 1]
}

func TestTickLabelsAreDistinct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		from := random.NormFloat64() * math.Pow10(random.IntN(24)-12)
		scale := Scale{From: from, To: from + math.Abs(from)*math.Pow(10, 2-12*random.Float64())}
		ticks := scale.ComputeTicks(5)
		labels := FormatTickLabels(ticks, false)
		if len(ticks) < 2 || len(ticks) > 10 || len(slices.Compact(slices.Clone(labels))) < len(ticks) {
			t.Fatalf("%+v has %q", scale, labels)
		}
	}
}

func TestFourfoldPreservesMarginsOrOddsRatio(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	isClose := func(x, y float64) bool { return math.Abs(x-y) < 1e-8*y }
	hasOddsRatio := func(table Fourfold, expected float64) bool {
		ratio, _ := table.OddsRatio()
		return isClose(ratio, expected)
	}
	for range 200 {
		var table Fourfold
		for i := range table {
			table[i] = float64(1 + random.IntN(50))
		}
		targetRatio := math.Exp(random.NormFloat64())
		adjustedTable := table.WithOddsRatio(targetRatio)
		if !hasOddsRatio(adjustedTable, targetRatio) ||
			!isClose(adjustedTable[0]+adjustedTable[1], table[0]+table[1]) ||
			!isClose(adjustedTable[1]+adjustedTable[3], table[1]+table[3]) {
			t.Fatalf("%v with ratio %g is %v", table, targetRatio, adjustedTable)
		}
		ratio, _ := table.OddsRatio()
		for _, margins := range [][2]bool{{true, false}, {false, true}, {true, true}} {
			standardizedTable := table.Standardize(margins[0], margins[1])
			if !hasOddsRatio(standardizedTable, ratio) ||
				margins[0] && !isClose(standardizedTable[0]+standardizedTable[2], 1) ||
				margins[1] && !isClose(standardizedTable[0]+standardizedTable[1], 1) {
				t.Fatalf("%v standardized by %v is %v", table, margins, standardizedTable)
			}
		}
	}
}

func ExampleBins_Count() {
	tenth := 0.1
	fmt.Println(Bins{Breaks: []float64{0, 0.3, 0.6}, RightClosed: true, IncludeOuterBreak: true}.Count([]float64{
		0, 3 * tenth, 0.4,
	}))
	// Output: [2 1] <nil>
}

func ExampleNewBox() {
	box := NewBox([]float64{1, 2, 3, 4, 50}, [5]float64{1, 2, 3, 4, 50}, 1.5)
	fmt.Println(box.FiveNumbers, box.Outliers)
	// Output: [1 2 3 4 4] [4]
}
