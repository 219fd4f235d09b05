package infer

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/exact"
	"chordal/stats/table"
)

// ErrImpossible reports evidence of probability 0.
var ErrImpossible = errors.New("the evidence has probability 0")

// A Finding holds the likelihood of each level of a variable. For an observation it is 1 at the observed
// level and 0 elsewhere.
type Finding struct {
	Var     int
	Weights []float64
}

// NewObservation returns the finding that v has the zero-based level.
func (t *Tree) NewObservation(v, level int) Finding {
	weights := make([]float64, t.Dims[v])
	weights[level] = 1
	return Finding{v, weights}
}

// EnterFindings returns the potentials multiplied by findings. Potentials that no finding changes are shared with t.
func (t *Tree) EnterFindings(findings []Finding) []*table.Table {
	potentials := slices.Clone(t.Potentials)
	for _, f := range findings {
		cliqueIndex := t.cliquesByVariable[f.Var][0]
		if potentials[cliqueIndex] == t.Potentials[cliqueIndex] {
			potentials[cliqueIndex] = potentials[cliqueIndex].Clone()
		}
		potentials[cliqueIndex].MultiplyBy(&table.Table{
			Vars: []int{f.Var}, Dims: []int{len(f.Weights)}, Cells: f.Weights,
		})
	}
	return potentials
}

// Propagate returns the distribution given findings, or ErrImpossible. Each message is rescaled, so a long
// chain does not underflow.
func (t *Tree) Propagate(ctx context.Context, findings []Finding) (*Posterior, error) {
	cliques, err := t.copyCliques(ctx, findings)
	if err != nil {
		return nil, err
	}
	messages, logEvidence, err := t.collectEvidence(ctx, cliques, sumProduct)
	if err != nil {
		return nil, err
	}
	t.distributeEvidence(ctx, cliques, messages)
	return &Posterior{Tree: t, Cliques: cliques, LogEvidence: logEvidence}, ctx.Err()
}

// copyCliques returns a copy of the cells of each potential, multiplied by findings.
func (t *Tree) copyCliques(ctx context.Context, findings []Finding) ([][]float64, error) {
	cliques, storage := make([][]float64, len(t.edges)), make([]float64, 0, t.cellCount)
	for i, potential := range t.EnterFindings(findings) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		storage = append(storage, potential.Cells...)
		cliques[i] = slices.Clip(storage[len(storage)-len(potential.Cells):])
	}
	return cliques, nil
}

// A semiring holds the operation that eliminates variables: onto a separator, and from a whole root clique.
type semiring struct {
	marginalize func(p table.Projection, margin, cells []float64)
	reduce      func(cells []float64) float64
}

var (
	sumProduct = semiring{table.Projection.Sum, exact.Sum}
	maxProduct = semiring{table.Projection.Max, floats.Max}
)

// collectEvidence passes messages towards the roots, and normalizes the root cliques. Each message is the margin of
// its clique, which absorbMessages divides by its maximum cell.
func (t *Tree) collectEvidence(
	ctx context.Context, cliques [][]float64, operations semiring,
) (messages [][]float64, logEvidence float64, err error) {
	messages = make([][]float64, len(cliques))
	for i, edge := range slices.Backward(t.edges) {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		logEvidence += t.absorbMessages(cliques[i], edge.children, messages)
		messages[i] = make([]float64, int(table.Size(edge.separator.Dims)))
		if edge.parent >= 0 {
			operations.marginalize(edge.childProjection, messages[i], cliques[i])
		} else {
			messages[i][0] = operations.reduce(cliques[i])
		}
		maxCell := floats.Max(messages[i])
		if !(maxCell > 0) {
			return nil, 0, ErrImpossible
		}
		if edge.parent < 0 {
			logEvidence += math.Log(maxCell)
			divideCells(cliques[i], maxCell)
		}
	}
	return messages, logEvidence, nil
}

// absorbMessages multiplies clique by the rescaled messages of children, and returns the logarithm of the omitted
// scale factor.
func (t *Tree) absorbMessages(clique []float64, children []int, messages [][]float64) (logScale float64) {
	// A product of more factors could underflow, even in the cells that are largest in the result.
	const maxDirectFactors = 8
	if len(children) <= maxDirectFactors {
		for _, child := range children {
			scaledMessage := slices.Clone(messages[child])
			maxCell := floats.Max(scaledMessage)
			divideCells(scaledMessage, maxCell)
			t.edges[child].parentProjection.Multiply(clique, scaledMessage)
			logScale += math.Log(maxCell)
		}
		return logScale
	}
	transformCells(clique, math.Log)
	for _, child := range children {
		logValues := transformCells(slices.Clone(messages[child]), math.Log)
		t.edges[child].parentProjection.Apply(clique, logValues, func(sum, term float64) float64 { return sum + term })
	}
	logScale = max(floats.Max(clique), -math.MaxFloat64)
	transformCells(clique, func(x float64) float64 { return math.Exp(x - logScale) })
	return logScale
}

// distributeEvidence updates each clique to match its parent's margin on their separator.
func (t *Tree) distributeEvidence(ctx context.Context, cliques, messages [][]float64) {
	var ratios []float64
	for i, edge := range t.edges {
		if edge.parent < 0 || ctx.Err() != nil {
			continue
		}
		ratios = slices.Grow(ratios[:0], len(messages[i]))[:len(messages[i])]
		edge.parentProjection.Sum(ratios, cliques[edge.parent])
		for cell, collectedValue := range messages[i] {
			ratios[cell] = min(table.Quotient(ratios[cell], collectedValue), math.MaxFloat64)
		}
		edge.childProjection.Multiply(cliques[i], ratios)
	}
}

// divideCells divides each of cells by divisor. It does not multiply by the reciprocal, which may overflow.
func divideCells(cells []float64, divisor float64) {
	for i := range cells {
		cells[i] /= divisor
	}
}

func transformCells(cells []float64, f func(float64) float64) []float64 {
	for i, x := range cells {
		cells[i] = f(x)
	}
	return cells
}
