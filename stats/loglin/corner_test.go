package loglin

import (
	"fmt"

	"chordal/stats/table"
)

func ExampleCornerParameters() {
	p := CornerProbabilities(table.FromCells([]int{2, 3}, []float64{0, 0.5, -0.25, 0.1, 1, 0}))
	lambda, _ := CornerParameters(p)
	fmt.Printf("%.2f\n%.3f\n", lambda.Cells[1:5], OddsRatios(p))
	// Output:
	// [0.50 -0.25 0.10 1.00]
	// [1.105 1.000]
}
