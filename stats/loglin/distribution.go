package loglin

import (
	"context"
	"math"
	"slices"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/progress"
	"chordal/stats/table"
)

// A Distribution is a fitted table, stored as its margins on cliques in an order with the running
// intersection property.
type Distribution []*table.Table

// computeConditionals returns each clique's distribution given its separator, and the separators. The separator's
// variables are the last dimensions of each table.
func (d Distribution) computeConditionals() (conditionals []*table.Table, separators [][]int) {
	seen := map[int]bool{}
	for _, margin := range d {
		var residualVars, conditioningSet []int
		for _, v := range margin.Vars {
			if seen[v] {
				conditioningSet = append(conditioningSet, v)
			} else {
				residualVars, seen[v] = append(residualVars, v), true
			}
		}
		conditionals = append(conditionals,
			margin.Permute(append(residualVars, conditioningSet...)).Normalize(conditioningSet))
		separators = append(separators, conditioningSet)
	}
	return conditionals, separators
}

// ToTable returns the fitted counts with dimensions in the order of vars, which
// are all the variables, or a *table.TooLargeError.
func (d Distribution) ToTable(vars []int) (*table.Table, error) {
	conditionals, separators := d.computeConditionals()
	var dims []int
	for i, conditional := range conditionals {
		dims = append(dims, conditional.Dims[:len(conditional.Dims)-len(separators[i])]...)
	}
	cellCount := table.Size(dims)
	if cellCount > table.MaxCells {
		return nil, &table.TooLargeError{Variables: len(dims), Cells: cellCount}
	}
	joint := d[0].Clone()
	for _, conditional := range conditionals[1:] {
		var err error
		joint, err = table.Multiply(joint, conditional)
		if err != nil {
			return nil, err
		}
	}
	if slices.Equal(joint.Vars, vars) {
		return joint, nil
	}
	return joint.Permute(vars), nil
}

// countSupport returns the number of cells of the full table with positive fitted counts. Each clique passes to
// its parent the number of positive extensions of each cell of their separator.
func (d Distribution) countSupport() float64 {
	conditionals, separators := d.computeConditionals()
	firstClique, supportSize := map[int]int{}, 1.0
	for i, extensionCounts := range slices.Backward(conditionals) {
		for j, p := range extensionCounts.Cells {
			extensionCounts.Cells[j] = math.Ceil(min(p, 1))
		}
		for _, v := range extensionCounts.Vars {
			firstClique[v] = i
		}
	}
	for i, extensionCounts := range slices.Backward(conditionals) {
		if len(separators[i]) == 0 {
			supportSize *= extensionCounts.Total()
			continue
		}
		parent := 0
		for _, v := range separators[i] {
			parent = max(parent, firstClique[v])
		}
		conditionals[parent].MultiplyBy(extensionCounts.Margin(separators[i]))
	}
	return supportSize
}

// Pearson returns the chi-squared statistic of cases, computed from the non-empty cells only. d must include
// all the variables of cases.
func (d Distribution) Pearson(cases *table.Cases) float64 {
	logP, cells := make([]float64, cases.Rows), make([]int, cases.Rows)
	conditionals, _ := d.computeConditionals()
	for _, conditional := range conditionals {
		for i, p := range conditional.Cells {
			conditional.Cells[i] = math.Log(p)
		}
		cases.Locate(conditional, 0, cells)
		for row, cell := range cells {
			logP[row] += conditional.Cells[cell]
		}
	}
	strata, stratumCount := cases.Stratify(indices.Range(len(cases.Dims)))
	observed, total, sum := cases.ComputeTotals(strata, stratumCount), d[0].Total(), 0.0
	for row, stratum := range strata {
		weight := cases.Weight(row)
		if weight > 0 {
			sum += weight * observed[stratum] / total * math.Exp(-logP[row])
		}
	}
	return max(0, sum-total)
}

// Sample draws rowCount cases of the variables 0 to len(dims)-1, with one call of uniform for each case and
// clique.
func (d Distribution) Sample(
	ctx context.Context, rowCount int, dims []int, uniform func() float64,
) (*table.Cases, error) {
	cases := &table.Cases{Rows: rowCount, Dims: dims, Columns: make([][]int32, len(dims))}
	conditionals, separators := d.computeConditionals()
	separatorCells := make([]int, rowCount)
	for i, conditional := range conditionals {
		residualVars := conditional.Vars[:len(conditional.Vars)-len(separators[i])]
		size := int(table.Size(conditional.Dims[:len(residualVars)]))
		for cell := range conditional.Cells {
			if cell%size > 0 {
				conditional.Cells[cell] += conditional.Cells[cell-1]
			}
		}
		for _, v := range residualVars {
			cases.Columns[v] = make([]int32, rowCount)
		}
		cases.Locate(&table.Table{Vars: separators[i], Dims: conditional.Dims[len(residualVars):]}, 0, separatorCells)
		for row := range rowCount {
			if row%(1<<16) == 0 {
				progress.Report(ctx, "cases drawn", (i*rowCount+row)/len(d), rowCount)
				if ctx.Err() != nil {
					return nil, ctx.Err()
				}
			}
			cumulative := conditional.Cells[separatorCells[row]*size:][:size]
			cell, _ := slices.BinarySearch(cumulative, uniform()*cumulative[size-1])
			for _, v := range residualVars {
				cases.Columns[v][row], cell = int32(cell%dims[v])+1, cell/dims[v]
			}
		}
	}
	return cases, nil
}
