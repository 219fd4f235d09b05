package learn

import (
	"cmp"
	"slices"

	"chordal/graphs"
)

// An ArcWeights accumulates the weighted frequency of each arc over many networks. The zero value is empty.
type ArcWeights struct {
	weights map[Arc]float64
	total   float64
}

// Add adds weight to each directed edge of g, and half of weight to each direction of an undirected edge.
func (t *ArcWeights) Add(g *graphs.Graph, weight float64) {
	if t.weights == nil {
		t.weights = map[Arc]float64{}
	}
	for _, e := range g.Edges() {
		a := Arc{e.From, e.To}
		if e.Kind == graphs.Undirected {
			t.weights[a] += weight / 2
			t.weights[a.Reverse()] += weight / 2
		} else {
			t.weights[a] += weight
		}
	}
	t.total += weight
}

// A Support holds the fraction of networks in which the endpoints of an arc are adjacent (Strength), and the
// fraction of those in which the edge has the arc's direction (Direction).
type Support struct {
	Arc
	Strength, Direction float64
}

// Support returns the Support of a, which need not have occurred.
func (t *ArcWeights) Support(a Arc) Support {
	edgeWeight := t.weights[a] + t.weights[a.Reverse()]
	return Support{a, edgeWeight / t.total, t.weights[a] / cmp.Or(edgeWeight, 1)}
}

// EstimateInclusionThreshold returns the threshold at which rounding strengths to 0 and 1 minimizes the L1 distance
// between the two distribution functions. That is the largest strength not above 0.5.
func EstimateInclusionThreshold(strengths []float64) (threshold float64) {
	for _, strength := range strengths {
		if strength <= 0.5 {
			threshold = max(threshold, strength)
		}
	}
	return threshold
}

// SelectConsensusArcs returns, in the order of supports, the arcs on n nodes whose strength is 1 or above threshold,
// each in its more frequent direction, or in both on a tie. The weakest arc of any directed cycle is returned
// in cyclicArcs instead.
func SelectConsensusArcs(n int, supports []Support, threshold float64) (arcs, cyclicArcs []Arc) {
	selectedSupports := slices.DeleteFunc(slices.Clone(supports), func(s Support) bool {
		return s.Direction < 0.5 || s.Strength <= threshold && s.Strength < 1
	})
	dag := graphs.New(n)
	for _, s := range slices.SortedStableFunc(slices.Values(selectedSupports), func(a, b Support) int {
		return cmp.Compare(b.Strength, a.Strength)
	}) {
		switch {
		case s.Direction == 0.5:
		case dag.DescendantSet(dag.Set(s.To)).Has(s.From):
			cyclicArcs = append(cyclicArcs, s.Arc)
		default:
			dag.Add(graphs.Directed, s.From, s.To)
		}
	}
	for _, s := range selectedSupports {
		if s.Direction == 0.5 || dag.Has(graphs.Directed, s.From, s.To) {
			arcs = append(arcs, s.Arc)
		}
	}
	return arcs, cyclicArcs
}
