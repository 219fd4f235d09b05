package causal

import (
	"math/rand/v2"
	"testing"

	"chordal/graphs"
)

func TestWitnessesAgreeWithInstrumentsAndForbiddenNodes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		m := generateModel(random, true)
		effect := m.NewTotalEffect(m.Set(0), m.Set(1))
		for v := range effect.findAllowedNodes().All() {
			instrument, _ := effect.FindInstrument(v)
			isSeparable := instrument.ConditioningSet != nil
			walk := effect.FindExclusionViolation(v)
			if (walk.Nodes == nil) != isSeparable {
				t.Errorf("trial %d: node %d has the path %v, but isSeparable is %t", trial, v, walk.Nodes, isSeparable)
			}
		}
		for v := range effect.Forbidden.Difference(m.Set(0, 1)).All() {
			path := effect.FindCausalPathTo(v).Nodes
			if len(path) < 2 || path[0] != 0 || !effect.Mediators.Has(path[1]) || path[len(path)-1] != v {
				t.Fatalf("trial %d: the causal path to %d is %v", trial, v, path)
			}
			for i, next := range path[1:] {
				if !m.Has(graphs.Directed, path[i], next) {
					t.Errorf("trial %d: the path %v is not directed", trial, path)
				}
			}
		}
	}
}
