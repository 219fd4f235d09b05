package plot

import (
	"math"
	"slices"
)

// A Fourfold is a 2 by 2 table, by columns, as Friendly (1994) displays it.
type Fourfold [4]float64

// OddsRatio returns the odds ratio and the standard error of its logarithm. If any cell is zero, 0.5 is added
// to every cell.
func (t Fourfold) OddsRatio() (ratio, logStandardError float64) {
	if slices.Contains(t[:], 0) {
		t = Fourfold{t[0] + 0.5, t[1] + 0.5, t[2] + 0.5, t[3] + 0.5}
	}
	return t[0] / t[1] * t[3] / t[2], math.Sqrt(1/t[0] + 1/t[1] + 1/t[2] + 1/t[3])
}

// WithOddsRatio returns the table with the same margins and another odds ratio.
func (t Fourfold) WithOddsRatio(ratio float64) Fourfold {
	rowTotal, columnTotal, total := t[0]+t[2], t[0]+t[1], t[0]+t[1]+t[2]+t[3]
	b := total + (ratio-1)*(rowTotal+columnTotal)
	firstCell := 2 * ratio * rowTotal * columnTotal / (b + math.Sqrt(b*b-4*ratio*(ratio-1)*rowTotal*columnTotal))
	return Fourfold{
		firstCell, columnTotal - firstCell, rowTotal - firstCell, total - rowTotal - columnTotal + firstCell,
	}
}

// Standardize returns the table with the same odds ratio in which the rows, the
// columns or both each sum to 1.
func (t Fourfold) Standardize(byRows, byColumns bool) Fourfold {
	switch {
	case byRows && byColumns:
		ratio, _ := t.OddsRatio()
		offDiagonal := 1 / (1 + math.Sqrt(ratio))
		return Fourfold{1 - offDiagonal, offDiagonal, offDiagonal, 1 - offDiagonal}
	case byRows:
		return Fourfold{t[0] / (t[0] + t[2]), t[1] / (t[1] + t[3]), t[2] / (t[0] + t[2]), t[3] / (t[1] + t[3])}
	}
	return Fourfold{t[0] / (t[0] + t[1]), t[1] / (t[0] + t[1]), t[2] / (t[2] + t[3]), t[3] / (t[2] + t[3])}
}

// DivideBy returns the table with each cell divided by divisor.
func (t Fourfold) DivideBy(divisor float64) Fourfold {
	return Fourfold{t[0] / divisor, t[1] / divisor, t[2] / divisor, t[3] / divisor}
}
