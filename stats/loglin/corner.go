package loglin

import (
	"errors"
	"math"
	"slices"

	"chordal/stats/table"
)

// CornerParameters returns the log-linear parameters of the positive table p, with each variable's first
// level as its baseline. The parameter in a cell belongs to the interaction of the variables that are not at
// their first level there.
func CornerParameters(p *table.Table) (*table.Table, error) {
	if slices.ContainsFunc(p.Cells, func(x float64) bool { return !(x > 0) }) {
		return nil, errors.New("log-linear parameters need every cell to be positive")
	}
	lambda := p.Clone()
	for i, x := range lambda.Cells {
		lambda.Cells[i] = math.Log(x)
	}
	addBaselines(lambda, -1)
	return lambda, nil
}

// CornerProbabilities is the inverse of CornerParameters. It scales the cells
// to sum to one, so the first parameter does not matter.
func CornerProbabilities(lambda *table.Table) *table.Table {
	p := lambda.Clone()
	addBaselines(p, 1)
	maxLog := slices.Max(p.Cells)
	for i, x := range p.Cells {
		p.Cells[i] = math.Exp(x - maxLog)
	}
	p.ScaleBy(1 / p.Total())
	return p
}

// addBaselines adds to each cell of t, for each variable in turn, sign times the cell at that variable's
// first level. This is multiplication by a Kronecker product.
func addBaselines(t *table.Table, sign float64) {
	stride := 1
	for _, levelCount := range t.Dims {
		for i := range t.Cells {
			level := i / stride % levelCount
			if level > 0 {
				t.Cells[i] += sign * t.Cells[i-level*stride]
			}
		}
		stride *= levelCount
	}
}

// OddsRatios returns, for the first two variables of t, the odds ratio of each pair of later levels against
// the first levels, at each combination of the other variables.
func OddsRatios(t *table.Table) (ratios []float64) {
	rowCount, columnCount := t.Dims[0], t.Dims[1]
	for layer := range slices.Chunk(t.Cells, rowCount*columnCount) {
		for j := 1; j < columnCount; j++ {
			for i := 1; i < rowCount; i++ {
				ratios = append(ratios, layer[0]*layer[i+j*rowCount]/(layer[i]*layer[j*rowCount]))
			}
		}
	}
	return ratios
}
