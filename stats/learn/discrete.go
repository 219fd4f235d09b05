package learn

import (
	"slices"

	"chordal/stats/special"
	"chordal/stats/table"
)

// Discrete implements Data for factors.
type Discrete struct{ *table.Counts }

// Len implements Data.
func (d Discrete) Len() int { return len(d.Dims()) }

// LogLik implements Data.
func (d Discrete) LogLik(v int, parents []int) float64 {
	// Up to this size, counting the family once is faster than looking up two margins.
	const maxDirectCells = 256
	family := append([]int{v}, parents...)
	if d.Size(family) <= maxDirectCells {
		if counts, err := d.Margin(family); err == nil {
			return table.Summarize(counts.Cells).NLogN - table.Summarize(counts.Margin(parents).Cells).NLogN
		}
	}
	return d.Counts.LogLik(family) - d.Counts.LogLik(parents)
}

// Parameters implements Data.
func (d Discrete) Parameters(v int, parents []int) float64 {
	return float64(d.Dims()[v]-1) * d.Size(parents)
}

// BDeu returns the log marginal likelihood score under Dirichlet priors that divide equivalentSampleSize
// equally among each table's cells (Heckerman, Geiger and Chickering 1995).
func (d Discrete) BDeu(equivalentSampleSize float64) Score {
	return Score{Equivalent: true, Local: func(v int, parents []int) float64 {
		return d.computeDirichletScore(v, parents, equivalentSampleSize/d.Size(parents)/float64(d.Dims()[v]))
	}}
}

// K2 returns the Dirichlet score with a prior count of 1 in every cell (Cooper and Herskovits 1992).
func (d Discrete) K2() Score {
	return Score{Local: func(v int, parents []int) float64 { return d.computeDirichletScore(v, parents, 1) }}
}

func (d Discrete) computeDirichletScore(v int, parents []int, priorPerCell float64) float64 {
	return d.sumLogRisingFactorials(append([]int{v}, parents...), priorPerCell) -
		d.sumLogRisingFactorials(parents, priorPerCell*float64(d.Dims()[v]))
}

// sumLogRisingFactorials sums log Γ(prior + n) - log Γ(prior) over the counts n of the margin on vars.
func (d Discrete) sumLogRisingFactorials(vars []int, prior float64) (sum float64) {
	counts := []float64{d.Total()}
	if len(vars) > 0 {
		counts = d.OccupiedCounts(slices.Sorted(slices.Values(vars)))
	}
	for _, n := range counts {
		if n > 0 {
			sum += special.LogGamma(prior+n) - special.LogGamma(prior)
		}
	}
	return sum
}

// isDegenerate reports whether u or v is constant in every stratum of conditioningSet.
func (d Discrete) isDegenerate(u, v int, conditioningSet []int) bool {
	result, err := d.Independence(u, v, conditioningSet)
	return err == nil && result.AdjustedDF == 0
}
