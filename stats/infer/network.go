package infer

import (
	"context"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs"
	"chordal/stats/exact"
	"chordal/stats/table"
)

// A Network is a Bayesian network: a DAG with either a table or a regression for each node. The variables of
// Tables[v] are v and then its parents, and its cells are NaN where the distribution is unknown.
type Network struct {
	DAG         *graphs.Graph
	Tables      []*table.Table
	Regressions []Regression
}

// IsDiscrete reports whether the nodes have tables.
func (n Network) IsDiscrete() bool { return n.Tables != nil }

// NewCases returns rowCount cases of the network, without columns.
func (n Network) NewCases(rowCount int) Cases {
	dims := make([]int, n.DAG.Len())
	for v, t := range n.Tables {
		dims[v] = t.Dims[0]
	}
	return NewCases(rowCount, dims)
}

// ParameterCount returns the number of free parameters.
func (n Network) ParameterCount() (count float64) {
	for _, t := range n.Tables {
		count += float64(len(t.Cells) - len(t.Cells)/t.Dims[0])
	}
	for _, r := range n.Regressions {
		count += float64(len(r.Coefficients) + 1)
	}
	return count
}

// LogLiks returns each case's log-likelihood for nodes given their parents. It is NaN if a value is missing
// or a distribution is unknown.
func (n Network) LogLiks(ctx context.Context, cases Cases, nodes []int) ([]float64, error) {
	sums := make([]float64, cases.Rows)
	for _, v := range nodes {
		for firstRow, logValues := range n.iterateLogDensities(cases, v) {
			floats.Add(sums[firstRow:][:len(logValues)], logValues)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return sums, nil
}

// LogLik returns the weighted sum of LogLiks. With skipMissing, each node contributes its mean over the cases
// that are not NaN, times the total number of cases.
func (n Network) LogLik(ctx context.Context, cases Cases, nodes []int, skipMissing bool) (logLik float64, err error) {
	for _, v := range nodes {
		var sum, includedWeight, skippedWeight float64
		for firstRow, logValues := range n.iterateLogDensities(cases, v) {
			total := exact.Sum(logValues)
			if cases.Weights == nil && !math.IsNaN(total) {
				sum, includedWeight = sum+total, includedWeight+float64(len(logValues))
				continue
			}
			for i, logValue := range logValues {
				weight := cases.Weight(firstRow + i)
				if skipMissing && math.IsNaN(logValue) {
					skippedWeight += weight
				} else if weight != 0 {
					sum, includedWeight = sum+weight*logValue, includedWeight+weight
				}
			}
		}
		if skippedWeight > 0 {
			sum *= (includedWeight + skippedWeight) / includedWeight
		}
		logLik += sum
		if ctx.Err() != nil {
			break
		}
	}
	return logLik, ctx.Err()
}

// iterateLogDensities yields, for each block of rows of cases, the index of its first row and the log probability or
// log density of v in each row.
func (n Network) iterateLogDensities(cases Cases, v int) iter.Seq2[int, []float64] {
	return func(yield func(int, []float64) bool) {
		if !n.IsDiscrete() {
			yield(0, n.Regressions[v].computeLogDensities(cases.Numbers, cases.Numbers[v]))
			return
		}
		logValues := transformCells(slices.Clone(n.Tables[v].Cells), math.Log)
		buffer := make([]float64, min(rowsPerBlock, cases.Rows))
		for firstRow, cells := range locateBlocks(cases.Cases, n.Tables[v], 0) {
			for i, cell := range cells {
				if uint(cell) < uint(len(logValues)) {
					buffer[i] = logValues[cell]
				} else {
					buffer[i] = math.NaN()
				}
			}
			if !yield(firstRow, buffer[:len(cells)]) {
				return
			}
		}
	}
}
