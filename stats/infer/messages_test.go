package infer_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/infer"
	"chordal/stats/table"
)

// An inward message is the margin of the product of the sender's subtree, and an outward one that of all cliques.
func TestMessagesAreMarginsOfProducts(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for trial := range 100 {
		n := 2 + r.IntN(7)
		dims, tables := newRandomNetwork(r, n, n, 0)
		tree := mustCompile(dims, tables)
		findings := []infer.Finding{tree.NewObservation(r.IntN(n), 0)}
		messages, logEvidence, err := tree.TraceMessages(t.Context(), findings)
		joint := computeJointTable(dims, tables, findings)
		if err != nil || math.Abs(logEvidence-math.Log(joint.Total())) > 1e-10 {
			t.Fatalf("trial %d: log evidence %g, error %v; expected %g", trial, logEvidence, err,
				math.Log(joint.Total()))
		}
		subtrees := map[int][]*table.Table{}
		for i, potential := range tree.EnterFindings(findings) {
			subtrees[i] = []*table.Table{potential}
		}
		for i, m := range messages {
			product := joint
			if i < len(messages)/2 {
				product = computeJointTable(dims, subtrees[m.From], nil)
				subtrees[m.To] = append(subtrees[m.To], subtrees[m.From]...)
			}
			expected := product.Margin(m.Margin.Vars).Clone()
			expected.ScaleBy(1 / expected.Total())
			if !floats.EqualApprox(m.Margin.Cells, expected.Cells, 1e-10) {
				t.Errorf("trial %d: message %d is %v, expected %v", trial, i, m.Margin.Cells, expected.Cells)
			}
		}
	}
}
