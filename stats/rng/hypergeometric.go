package rng

import (
	"math"

	"chordal/stats/dist"
	"chordal/stats/special"
)

// Hypergeometric draws the number of white balls among those taken from an
// urn, by the algorithms of Kachitvichyanukul and Schmeiser (1985).
func (g *Generator) Hypergeometric(white, black, sampleSize float64) float64 {
	total, distribution := white+black, dist.Hypergeometric{White: white, Black: black, Drawn: sampleSize}
	switch {
	case !isCount(white) || !isCount(black) || !isCount(sampleSize) || sampleSize > total:
		return math.NaN()
	case max(white, black, sampleSize) >= math.MaxInt32:
		return distribution.Quantile(g.Uniform(), dist.Upper)
	case white > black:
		return sampleSize - g.Hypergeometric(black, white, sampleSize)
	case 2*sampleSize >= total:
		distribution.Drawn = total - sampleSize
		return white - g.drawReducedHypergeometric(distribution)
	}
	return g.drawReducedHypergeometric(distribution)
}

// drawReducedHypergeometric draws from distribution, in which White and Drawn must each be at most half of the total.
func (g *Generator) drawReducedHypergeometric(distribution dist.Hypergeometric) float64 {
	mode := math.Floor(
		(distribution.Drawn + 1) * (distribution.White + 1) / (distribution.White + distribution.Black + 2))
	switch _, maxValue := distribution.Support(); {
	case maxValue == 0:
		return 0
	case mode < 10:
		for {
			u, mass := g.Uniform(), distribution.Density(0)
			for k := 0.0; mass > 0; k++ {
				if u <= mass {
					return k
				}
				u, mass = u-mass, mass*computeMassRatio(distribution, k)
			}
		}
	}
	return g.drawHypergeometricByRejection(distribution, mode)
}

// computeMassRatio returns the ratio of the probability of k + 1 to that of k.
func computeMassRatio(distribution dist.Hypergeometric, k float64) float64 {
	return (distribution.White - k) * (distribution.Drawn - k) /
		((k + 1) * (distribution.Black - distribution.Drawn + k + 1))
}

// drawHypergeometricByRejection is algorithm H2PE, whose envelope is a rectangle with exponential tails.
func (g *Generator) drawHypergeometricByRejection(distribution dist.Hypergeometric, mode float64) float64 {
	total, logMassAtMode := distribution.White+distribution.Black, distribution.LogDensity(mode)
	computeRelativeMass := func(k float64) float64 { return math.Exp(distribution.LogDensity(k) - logMassAtMode) }
	halfWidth := math.Floor(
		1.5 * math.Sqrt(
			(total-distribution.Drawn)*distribution.Drawn*distribution.White*distribution.Black/(total-1)/total/total))
	left, right := mode-halfWidth, mode+halfWidth+1
	leftRate := math.Log(computeMassRatio(distribution, left-1))
	rightRate := -math.Log(computeMassRatio(distribution, right-1))
	bodyArea := right - left
	bodyAndLeftTailArea := bodyArea + computeRelativeMass(left)/leftRate
	totalArea := bodyAndLeftTailArea + computeRelativeMass(right-1)/rightRate
	for {
		var x float64
		u, v := g.Uniform()*totalArea, g.Uniform()
		switch {
		case u < bodyArea:
			x = left + u
		case u <= bodyAndLeftTailArea:
			x, v = left+math.Log(v)/leftRate, v*(u-bodyArea)*leftRate
		default:
			x, v = right-math.Log(v)/rightRate, v*(u-bodyAndLeftTailArea)*rightRate
		}
		k := float64(int(x))
		if v <= computeRelativeMass(k) {
			return k
		}
	}
}

// A TableSampler draws two-way tables with given margins under independence,
// by the algorithm of Patefield (1981).
type TableSampler struct {
	rowSums, colSums, remainingColSums []int
	total                              int
	logFactorials                      []float64
}

// NewTableSampler returns a sampler for the margins rowSums and colSums, which must be non-negative and have
// the same sum.
func NewTableSampler(rowSums, colSums []int) *TableSampler {
	const maxTabulated = 1 << 16
	s := &TableSampler{rowSums: rowSums, colSums: colSums, remainingColSums: make([]int, len(colSums))}
	for _, sum := range rowSums {
		s.total += sum
	}
	s.logFactorials = make([]float64, min(s.total+1, maxTabulated))
	for n := range s.logFactorials {
		s.logFactorials[n] = special.LogFactorial(float64(n))
	}
	return s
}

// LogFactorial returns log(n!), from a lookup table if n is in its range.
func (s *TableSampler) LogFactorial(n int) float64 {
	if n < len(s.logFactorials) {
		return s.logFactorials[n]
	}
	return special.LogFactorial(float64(n))
}

// Draw fills table with a random table, in column-major order.
func (s *TableSampler) Draw(g *Generator, table []int32) {
	copy(s.remainingColSums, s.colSums)
	rowCount, lastCol, remainingRowsTotal := len(s.rowSums), len(s.colSums)-1, s.total
	for i, rowRemainder := range s.rowSums[:rowCount-1] {
		subtableTotal := remainingRowsTotal // the total of the subtable whose top-left cell is the current one
		remainingRowsTotal -= rowRemainder
		for j, colRemainder := range s.remainingColSums {
			count := rowRemainder
			if j < lastCol && subtableTotal > 0 {
				count = s.drawCell(g, rowRemainder, colRemainder, subtableTotal)
			}
			table[i+j*rowCount] = int32(count)
			rowRemainder = rowRemainder - count
			subtableTotal = subtableTotal - colRemainder
			s.remainingColSums[j] = colRemainder - count
		}
	}
	for j, colRemainder := range s.remainingColSums {
		table[rowCount-1+j*rowCount] = int32(colRemainder)
	}
}

// drawCell draws a hypergeometric count by inversion, visiting counts outwards from the mean.
func (s *TableSampler) drawCell(g *Generator, rowSum, colSum, total int) int {
	distribution := dist.Hypergeometric{White: float64(colSum), Black: float64(total - colSum), Drawn: float64(rowSum)}
	minValue, maxValue := max(0, rowSum+colSum-total), min(rowSum, colSum)
	start, logFactorial := int(float64(rowSum)*(float64(colSum)/float64(total))+0.5), s.LogFactorial
	startMass := math.Exp(logFactorial(rowSum) + logFactorial(total-rowSum) + logFactorial(colSum) +
		logFactorial(total-colSum) - logFactorial(total) -
		logFactorial(start) - logFactorial(rowSum-start) - logFactorial(colSum-start) -
		logFactorial(total-rowSum-colSum+start))
	for u := g.Uniform(); ; {
		sum, upperMass, lowerMass := startMass, startMass, startMass
		if sum >= u {
			return start
		}
		for high, low := start, start; high < maxValue || low > minValue; {
			if high < maxValue {
				upperMass *= computeMassRatio(distribution, float64(high))
				high, sum = high+1, sum+upperMass
				if sum >= u {
					return high
				}
			}
			if low > minValue {
				lowerMass /= computeMassRatio(distribution, float64(low-1))
				low, sum = low-1, sum+lowerMass
				if sum >= u {
					return low
				}
			}
		}
		u = sum * g.Uniform() // rounding error left the sum below 1
	}
}
