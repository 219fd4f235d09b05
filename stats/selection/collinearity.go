package selection

import (
	"context"
	"fmt"
	"math"
	"strings"

	"chordal/graphs/base/indices"
	"chordal/stats/hypergraph"
)

// CheckCollinearity returns an error if s could not complete a clique of m because one of its variables is a linear
// function of the others: the absence of that edge is no evidence of independence. A clique with at least as many
// parameters as caseCount is ignored, since too few cases make any variables collinear. The message takes the
// variables' names from names.
func (s Search) CheckCollinearity(ctx context.Context, m *Model, caseCount float64, names []string) error {
	var diagnostics *FitDiagnostics
	switch family := m.family.(type) {
	case Gaussian:
		diagnostics = family.Diagnostics
	case ConditionalGaussian:
		diagnostics = family.Diagnostics
	}
	if diagnostics == nil || !diagnostics.NoEstimate.Load() {
		return nil
	}
	for _, e := range ListEdges(m.graph.buildDependenceGraph(), false) {
		if !s.allows(m, e) || ctx.Err() != nil {
			continue
		}
		clique := m.graph.Neighbours(e.U).Intersection(m.graph.Neighbours(e.V))
		if m.graph.Len() > m.graph.variableCount {
			clique.Remove(m.graph.variableCount)
		}
		test, err := m.family.Independence(e.U, e.V, clique.Members())
		if err != nil || !math.IsNaN(test.Statistic) {
			continue
		}
		clique.Add(e.U)
		clique.Add(e.V)
		score, err := m.family.Fit(ctx, hypergraph.Class{clique.Members()})
		if err == nil && score.Dimension < caseCount {
			return fmt.Errorf("the variables %s are collinear: one is a linear function of the others, so the edges "+
				"between them cannot be tested; remove one of them",
				strings.Join(indices.Pick(names, clique.Members()), ", "))
		}
	}
	return nil
}
