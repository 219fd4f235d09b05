package infer

import (
	"context"

	"chordal/stats/table"
)

// FindMostProbable returns a configuration of maximum probability given findings, as the zero-based level of each
// variable, or ErrImpossible. logProbability is that of the configuration jointly with findings; subtracting the
// LogEvidence of Propagate conditions it on them. It passes max-marginals to the roots, and then traces the maximum
// back to the leaves (Dawid 1992).
func (t *Tree) FindMostProbable(
	ctx context.Context, findings []Finding,
) (levels []int, logProbability float64, err error) {
	cliques, err := t.copyCliques(ctx, findings)
	if err != nil {
		return nil, 0, err
	}
	_, logProbability, err = t.collectEvidence(ctx, cliques, maxProduct)
	if err != nil {
		return nil, 0, err
	}
	levels = make([]int, len(t.Dims))
	for i, potential := range t.Potentials {
		cell := t.findMaxCell(i, cliques[i], levels, len(potential.Vars), len(potential.Cells))
		decodeCell(potential, cell, levels)
	}
	return levels, logProbability, ctx.Err()
}

// findMaxCell returns the index of the first maximum of cells[:cellCount], a table of the first variableCount variables
// of a clique, among the cells that agree with levels on the clique's separator.
func (t *Tree) findMaxCell(cliqueIndex int, cells []float64, levels []int, variableCount, cellCount int) int {
	if variableCount == 0 {
		return 0
	}
	v := t.Potentials[cliqueIndex].Vars[variableCount-1]
	stride, firstLevel, lastLevel := cellCount/t.Dims[v], 0, t.Dims[v]-1
	if t.cliquesByVariable[v][0] != cliqueIndex {
		firstLevel, lastLevel = levels[v], levels[v]
	}
	maxCell := -1
	for level := firstLevel; level <= lastLevel; level++ {
		cell := level*stride + t.findMaxCell(cliqueIndex, cells[level*stride:], levels, variableCount-1, stride)
		if maxCell < 0 || cells[cell] > cells[maxCell] {
			maxCell = cell
		}
	}
	return maxCell
}

// decodeCell sets the element of levels for each variable of potential to its level in cell.
func decodeCell(potential *table.Table, cell int, levels []int) {
	for i, v := range potential.Vars {
		levels[v], cell = cell%potential.Dims[i], cell/potential.Dims[i]
	}
}
