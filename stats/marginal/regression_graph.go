package marginal

import (
	"context"
	"fmt"
	"math"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/base/progress"
	"chordal/stats/linalg"
	"chordal/stats/table"
)

// A Level is a level of a variable other than its first, which is the baseline.
type Level struct{ Variable, Index int }

// A Coefficient is a parameter of a regression graph model. In a block of responses it is the effect of the
// interaction of Covariates on the highest log-linear interaction in the margin of Responses. In a context block it
// is a log-linear interaction, and has no Covariates.
type Coefficient struct {
	Responses, Covariates []Level
	Estimate              float64 // NaN if it is infinite or not identified
}

// A BlockFit is the estimate of the distribution of a block given its parents.
type BlockFit struct {
	Convergence
	LogLik       float64
	Deviance, DF float64 // against the saturated model of the block given all earlier blocks
	Coefficients []Coefficient
	Covariance   linalg.Matrix // the inverse of the expected information
	Conditional  *table.Table
}

// A GraphFit is the maximum likelihood estimate of a regression graph model. The estimates of different blocks are
// asymptotically independent.
type GraphFit struct {
	Blocks []BlockFit
	Fitted *table.Table // counts
}

// MaxCoefficients is the maximum number of parameters of a regression graph model of a table.
const MaxCoefficients = 2000

// FitRegressionGraph fits the regression graph g, with the given blocks, to counts, whose variables are its nodes and
// have two or more levels each.
func FitRegressionGraph(ctx context.Context, counts *table.Counts, g *graphs.Graph, blocks [][]int) (*GraphFit, error) {
	fitted, err := table.New(indices.Range(g.Len()), counts.Dims())
	if err != nil {
		return nil, err
	}
	fitters, coefficientCount := make([]blockFitter, len(blocks)), 0
	for i, block := range blocks {
		if g.HasArrowhead(block[0]) {
			fitters[i], err = newResponseBlock(counts, g, block)
		} else {
			fitters[i], err = newContextBlock(ctx, counts, g, block)
		}
		if err != nil {
			return nil, err
		}
		coefficientCount += fitters[i].countCoefficients()
		if coefficientCount > MaxCoefficients {
			return nil, fmt.Errorf("the model has more than %d parameters, which is the limit", MaxCoefficients)
		}
	}
	fit := &GraphFit{Fitted: fitted.Fill(counts.Total())}
	for i, fitter := range fitters {
		progress.Report(ctx, "fitting blocks", i, len(blocks))
		blockFit, err := fitter.fit(ctx)
		if err != nil {
			return nil, err
		}
		past, present := slices.Concat(blocks[:i]...), slices.Concat(blocks[:i+1]...)
		slices.Sort(past)
		slices.Sort(present)
		blockFit.DF = counts.Size(present) - counts.Size(past) - float64(fitter.countCoefficients())
		if blockFit.DF > 0 {
			blockFit.Deviance = max(0, 2*(counts.LogLik(present)-counts.LogLik(past)-blockFit.LogLik))
		}
		fit.Blocks = append(fit.Blocks, blockFit)
		fit.Fitted.MultiplyBy(blockFit.Conditional)
	}
	return fit, nil
}

type blockFitter interface {
	countCoefficients() int
	fit(ctx context.Context) (BlockFit, error)
}

// relativePseudocount is the fraction of the sample size that stands in for an empty cell.
const relativePseudocount = 1e-10

// markNonEstimable sets to NaN the coefficients, with their covariances, whose information comes only from
// pseudocount: their variance is of the order of its reciprocal.
func (b BlockFit) markNonEstimable(pseudocount float64) {
	for i, variance := range b.Covariance.Diagonal() {
		if variance*math.Sqrt(pseudocount) < 1 {
			continue
		}
		b.Coefficients[i].Estimate = math.NaN()
		for j := range b.Coefficients {
			b.Covariance.Set(i, j, math.NaN())
			b.Covariance.Set(j, i, math.NaN())
		}
	}
}

// listLevels returns the levels other than baselines in a cell of t.
func listLevels(t *table.Table, cell int) (levels []Level) {
	for i, levelCount := range t.Dims {
		if cell%levelCount > 0 {
			levels = append(levels, Level{t.Vars[i], cell % levelCount})
		}
		cell /= levelCount
	}
	return levels
}

// listVariables returns the variables of levels.
func listVariables(levels []Level) (variables []int) {
	for _, level := range levels {
		variables = append(variables, level.Variable)
	}
	return variables
}

// locateCell returns the cell of t that has those of levels whose variable is in variables, and baselines otherwise.
func locateCell(t *table.Table, levels []Level, variables []int) (cell int) {
	for _, level := range levels {
		if slices.Contains(variables, level.Variable) {
			cell += level.Index * t.Stride(level.Variable)
		}
	}
	return cell
}

// forEachBaselinePair treats the columns of m as the cells of a table with the level counts dims. For each variable in
// turn, it calls update with every column at a later level and the corresponding column at the baseline.
func forEachBaselinePair(m linalg.Matrix, dims []int, update func(baseline, column []float64)) {
	stride := 1
	for _, levelCount := range dims {
		for cell := range m.Cols {
			level := cell / stride % levelCount
			if level > 0 {
				update(m.Col(cell-level*stride), m.Col(cell))
			}
		}
		stride *= levelCount
	}
}

// toMoebius replaces cell probabilities by marginal ones: a baseline comes to mean that its variable is summed out.
func toMoebius(m linalg.Matrix, dims []int) {
	forEachBaselinePair(m, dims, func(baseline, column []float64) { linalg.AddScaled(baseline, 1, column) })
}

// fromMoebius is the inverse of toMoebius.
func fromMoebius(m linalg.Matrix, dims []int) {
	forEachBaselinePair(m, dims, func(baseline, column []float64) { linalg.AddScaled(baseline, -1, column) })
}

// subtractBaselines replaces values by their effects in baseline coding. It is the transpose of fromMoebius.
func subtractBaselines(m linalg.Matrix, dims []int) {
	forEachBaselinePair(m, dims, func(baseline, column []float64) { linalg.AddScaled(column, -1, baseline) })
}

// asRow returns a matrix of one row that shares x.
func asRow(x []float64) linalg.Matrix { return linalg.Matrix{Rows: 1, Cols: len(x), Data: x} }
