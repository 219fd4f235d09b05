package marginal

import (
	"context"
	"math"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/hypergraph"
	"chordal/stats/linalg"
	"chordal/stats/loglin"
	"chordal/stats/table"
)

// A contextBlock is a block of undirected edges, whose model is the graphical log-linear one.
type contextBlock struct {
	counts *table.Counts
	nodes  []int
	class  hypergraph.Class
	terms  [][]Level // the log-linear parameters; the list stops once it exceeds MaxCoefficients
}

func newContextBlock(ctx context.Context, counts *table.Counts, g *graphs.Graph, nodes []int) (*contextBlock, error) {
	cliques, err := g.Subgraph(nodes).MaximalCliques(ctx)
	b := &contextBlock{counts: counts, nodes: nodes, terms: [][]Level{nil}}
	for _, clique := range cliques {
		b.class = append(b.class, slices.Sorted(slices.Values(indices.Pick(nodes, clique))))
	}
	for i := 0; i < len(b.terms) && len(b.terms) <= MaxCoefficients+1; i++ {
		for _, v := range nodes {
			if slices.ContainsFunc(b.terms[i], func(l Level) bool {
				return l.Variable >= v || !g.IsAdjacent(l.Variable, v)
			}) {
				continue
			}
			for index := 1; index < counts.Dims()[v]; index++ {
				b.terms = append(b.terms, append(slices.Clone(b.terms[i]), Level{v, index}))
			}
		}
	}
	b.terms = b.terms[1:]
	return b, err
}

func (b *contextBlock) countCoefficients() int { return len(b.terms) }

// fit obtains the coefficients from the fitted table by least squares on its logarithm, weighted by the fitted counts,
// so that empty cells drop out. The cross products of the design are marginal probabilities.
func (b *contextBlock) fit(ctx context.Context) (fit BlockFit, err error) {
	model, err := loglin.New(ctx, b.counts, b.class)
	if err != nil {
		return fit, err
	}
	distribution, err := model.Distribution()
	if err != nil {
		return fit, err
	}
	p, err := distribution.ToTable(b.nodes)
	if err != nil {
		return fit, err
	}
	p = p.Normalize(nil)
	fit = BlockFit{Convergence: Convergence{model.Cycles, model.Converged}, LogLik: model.LogLik, Conditional: p}
	margins, logMoments := slices.Clone(p.Cells), make([]float64, len(p.Cells))
	for i, x := range p.Cells {
		if x > 0 {
			logMoments[i] = x * math.Log(x)
		}
	}
	toMoebius(asRow(margins), p.Dims)
	toMoebius(asRow(logMoments), p.Dims)
	n, hasEmptyCell := b.counts.Total(), slices.Contains(p.Cells, 0)
	information, crossProducts := linalg.New(len(b.terms), len(b.terms)), linalg.New(len(b.terms), 1)
	cells := make([]int, len(b.terms))
	for i, term := range b.terms {
		cells[i] = locateCell(p, term, b.nodes)
		crossProducts.Data[i] = n * (logMoments[cells[i]] - margins[cells[i]]*logMoments[0])
		for j := range i + 1 {
			covariance := -margins[cells[i]] * margins[cells[j]]
			if cell, ok := mergeCells(p.Dims, cells[i], cells[j]); ok {
				covariance += margins[cell]
			}
			if i == j && hasEmptyCell {
				covariance += relativePseudocount
			}
			information.Set(i, j, n*covariance)
			information.Set(j, i, n*covariance)
		}
	}
	factor, err := factorizeWithDamping(information)
	if err != nil {
		return fit, err
	}
	fit.Covariance = factor.Inverse()
	for i, estimate := range factor.Solve(crossProducts).Data {
		fit.Coefficients = append(fit.Coefficients, Coefficient{Responses: b.terms[i], Estimate: estimate})
	}
	if hasEmptyCell {
		fit.markNonEstimable(n * relativePseudocount)
	}
	return fit, nil
}

// mergeCells returns the cell that has the levels other than baselines of the cells a and b. ok is false if these
// conflict.
func mergeCells(dims []int, a, b int) (cell int, ok bool) {
	stride := 1
	for _, levelCount := range dims {
		x, y := a/stride%levelCount, b/stride%levelCount
		if x > 0 && y > 0 && x != y {
			return 0, false
		}
		cell, stride = cell+max(x, y)*stride, stride*levelCount
	}
	return cell, true
}
