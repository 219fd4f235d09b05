package infer

import (
	"context"
	"slices"

	"chordal/stats/exact"
	"chordal/stats/table"
)

// A Message is the margin that the clique From sends to the clique To on their separator, scaled to sum to 1.
type Message struct {
	From, To int
	Margin   *table.Table
}

// TraceMessages returns the messages of Propagate in order, first towards the roots and then away from them, and the
// logarithm of the probability of findings.
func (t *Tree) TraceMessages(
	ctx context.Context, findings []Finding,
) (messages []Message, logEvidence float64, err error) {
	cliques, err := t.copyCliques(ctx, findings)
	if err != nil {
		return nil, 0, err
	}
	margins, logEvidence, err := t.collectEvidence(ctx, cliques, sumProduct)
	if err != nil {
		return nil, 0, err
	}
	t.distributeEvidence(ctx, cliques, margins)
	addMessage := func(from, to int, separator *table.Table, cells []float64) {
		divideCells(cells, exact.Sum(cells))
		messages = append(messages,
			Message{from, to, &table.Table{Vars: separator.Vars, Dims: separator.Dims, Cells: cells}})
	}
	for i, edge := range slices.Backward(t.edges) {
		if edge.parent >= 0 {
			addMessage(i, edge.parent, edge.separator, margins[i])
		}
	}
	for i, edge := range t.edges {
		if edge.parent >= 0 {
			cells := make([]float64, len(margins[i]))
			edge.parentProjection.Sum(cells, cliques[edge.parent])
			addMessage(edge.parent, i, edge.separator, cells)
		}
	}
	return messages, logEvidence, ctx.Err()
}
