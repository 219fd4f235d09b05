package selection

import (
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/nulldist"
	"chordal/stats/table"
)

// A ChainComparison is the comparison of two nested regression graph models, for the distribution of some nodes given
// the earlier ones.
type ChainComparison struct {
	Submodel, Supermodel *graphs.Graph // only their adjacencies matter
	EarlierNodes, Nodes  []int         // in the order of the blocks of Supermodel, or of Submodel if that is complete
	CaseCount            float64
	Observed             *table.Table // nil for Gaussian data
}

// Calibrate returns test, the likelihood ratio test of m, with a p-value that keeps its level. For DAGs the deviance
// is a sum over the nodes of tests of the parents that Submodel drops, whose cumulants add. Other regression graphs
// take the cumulants of the DAGs with their adjacencies, scaled to the df of test.
func (m ChainComparison) Calibrate(test Test) Test {
	return test.withNull(func(df float64) nulldist.Distribution {
		var sum nulldist.Cumulants
		earlierNodes, dagDF := m.Submodel.Set(m.EarlierNodes...), 0.0
		for _, v := range m.Nodes {
			parents := m.Supermodel.AdjacentNodes(v).Intersection(earlierNodes)
			retainedParents := parents.Intersection(m.Submodel.AdjacentNodes(v))
			droppedParents := parents.Difference(retainedParents)
			if !droppedParents.IsEmpty() {
				cumulants, nodeDF := m.computeNodeCumulants(v, droppedParents.Members(), retainedParents.Members())
				sum, dagDF = sum.AddScaled(1, cumulants), dagDF+nodeDF
			}
			earlierNodes.Add(v)
		}
		if !(sum.Variance > 0) {
			return nil
		}
		return nulldist.Cumulants{}.AddScaled(df/dagDF, sum)
	})
}

// computeNodeCumulants returns the null cumulants and the df of the deviance for the independence of v and
// droppedParents given retainedParents.
func (m ChainComparison) computeNodeCumulants(
	v int, droppedParents, retainedParents []int,
) (nulldist.Cumulants, float64) {
	if m.Observed == nil {
		df := float64(len(droppedParents))
		residualDF := m.CaseCount - 1 - df - float64(len(retainedParents))
		return nulldist.Regression{CaseCount: m.CaseCount, ResidualDF: residualDF, DF: df}.Cumulants(), df
	}
	strata := table.Strata{
		Rows: m.Observed.Dims[v], Columns: int(table.Size(indices.Pick(m.Observed.Dims, droppedParents))),
		Count: table.Size(indices.Pick(m.Observed.Dims, retainedParents)),
		Cells: m.Observed.Margin(slices.Concat([]int{v}, droppedParents, retainedParents)).Cells,
	}
	return nulldist.Deviance.Cumulants(strata), float64((strata.Rows-1)*(strata.Columns-1)) * strata.Count
}
