package learn

import (
	"math"
	"slices"
	"testing"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/causal"
	"chordal/stats/linalg"
	"chordal/stats/rng"
)

// drawLinearDAG returns a random weighted DAG whose nodes are in random order.
func drawLinearDAG(seed, nodeCount int, density float64) (LinearDAG, *rng.Generator) {
	generator := &rng.Generator{}
	generator.Seed(int32(seed))
	model := LinearDAG{graphs.New(nodeCount), linalg.New(nodeCount, nodeCount)}
	order := generator.Sample(nodeCount, nodeCount, false)
	arcs, weights := DrawWeightedArcs(generator, nodeCount, density, 0.3, 1)
	for i, arc := range arcs {
		model.Add(graphs.Directed, order[arc.From], order[arc.To])
		model.Weights.Set(order[arc.From], order[arc.To], weights[i])
	}
	return model, generator
}

func simulateGaussian(t *testing.T, seed, nodeCount, caseCount int) Gaussian {
	t.Helper()
	model, generator := drawLinearDAG(seed, nodeCount, 0.45)
	x, err := model.Propagate(generator.NormalMatrix(caseCount, nodeCount))
	if err != nil {
		t.Fatal(err)
	}
	return NewGaussian(x)
}

func newOracleLearner(g *graphs.Graph, nodeCount int) CausalLearner {
	return CausalLearner{NodeCount: nodeCount, Test: NewSeparationOracle(g), Alpha: 0.5, MaxConditioningSize: nodeCount}
}

func TestPCWithOracleRecoversClass(t *testing.T) {
	for seed := range 120 {
		dag, generator := drawLinearDAG(seed, 8, 0.35)
		learner := newOracleLearner(dag.Graph, 8)
		learner.ColliderRule, learner.IsOrderDependent = ColliderRule(seed%3), seed%5 == 0
		fit, err := learner.RunPC(t.Context(), Orientation{ConflictRule: ConflictRule(seed % 4), Generator: generator})
		if err != nil || !fit.Graph.Equal(dag.EssentialGraph()) {
			t.Errorf("seed %d: edges %v, error %v, for the DAG %v", seed, fit.Graph.Edges(), err, dag.Edges())
		}
	}
}

// listSeparations returns the truth value of every statement about two nodes among the first nodeCount of g, given
// other such nodes and selectedNodes.
func listSeparations(g *graphs.Graph, nodeCount int, selectedNodes []int) (separations []bool) {
	for mask := range 1 << nodeCount {
		set := g.Set(append(indices.Where(nodeCount, func(v int) bool { return mask>>v&1 == 1 }), selectedNodes...)...)
		for u := range nodeCount {
			for v := range u {
				if !set.Has(u) && !set.Has(v) {
					separations = append(separations, g.MSeparates(g.Set(u), g.Set(v), set))
				}
			}
		}
	}
	return separations
}

// listEquivalentMAGs returns, by brute force, the ancestral graphs on skeleton that have the specified separations.
func listEquivalentMAGs(skeleton *graphs.Graph, separations []bool) (mags []*graphs.Graph) {
	edges := skeleton.Edges()
	for code := range 1 << (2 * len(edges)) {
		mag := graphs.New(skeleton.Len())
		for i, e := range edges {
			kind := code >> (2 * i) & 3
			if kind == 3 {
				mag.Add(graphs.Directed, e.To, e.From)
			} else {
				mag.Add(graphs.Kind(kind), e.From, e.To)
			}
		}
		if !mag.HasUndirectedEdgeAtArrowhead() && mag.IsAncestral() &&
			slices.Equal(listSeparations(mag, mag.Len(), nil), separations) {
			mags = append(mags, mag)
		}
	}
	return mags
}

func TestFCIWithOracleFindsInvariantMarks(t *testing.T) {
	const observedCount, maxEdgeCount = 5, 5
	rules, checkedCount := ZhangRules(slices.Repeat([]bool{true}, 10)), 0
	for seed := range 70 {
		dag, _ := drawLinearDAG(seed, 8, 0.3)
		selectedNodes := []int{7}[:seed%2]
		learner, oracle := newOracleLearner(dag.Graph, observedCount), NewSeparationOracle(dag.Graph)
		learner.Test = func(u, v int, set []int) (float64, error) {
			return oracle(u, v, slices.Concat(set, selectedNodes))
		}
		fit, err := learner.RunFCI(t.Context(), FCIOptions{Rules: rules, MaxPossibleDSep: observedCount})
		if err != nil {
			t.Fatal(err)
		}
		if fit.Graph.CountEdges(graphs.Undirected) > maxEdgeCount {
			continue
		}
		checkedCount++
		mags := listEquivalentMAGs(fit.Graph, listSeparations(dag.Graph, observedCount, selectedNodes))
		for u := range observedCount {
			for v := range fit.Graph.Neighbours(u).All() {
				headCount := len(indices.Where(len(mags), func(i int) bool {
					return mags[i].Has(graphs.Directed, u, v) || mags[i].Has(graphs.Bidirected, u, v)
				}))
				expected := map[int]graphs.Mark{0: graphs.Tail, len(mags): graphs.Arrowhead}[headCount]
				if len(mags) == 0 || fit.PAG.Mark(u, v) != max(expected, graphs.Circle) {
					t.Errorf("seed %d: %d %s %d, with an arrowhead in %d of %d graphs", seed, u,
						FormatEdge(fit.PAG, u, v), v, headCount, len(mags))
				}
			}
		}
	}
	if checkedCount < 40 {
		t.Errorf("only %d graphs were checked", checkedCount)
	}
}

func TestFCIWithOracleAgreesWithAncestors(t *testing.T) {
	const observedCount = 8
	rules := ZhangRules(slices.Repeat([]bool{true}, 10))
	for seed := range 60 {
		dag, _ := drawLinearDAG(seed, 11, 0.25)
		learner := newOracleLearner(dag.Graph, observedCount)
		expected, _ := learner.RunOnAncestors(t.Context(), dag.Graph, indices.Range(observedCount), rules)
		learner.ColliderRule = ColliderRule(seed % 3)
		fci, _ := learner.RunFCI(t.Context(),
			FCIOptions{Rules: rules, MaxPossibleDSep: observedCount, IsWithinBlocks: seed%2 == 0})
		rfci, _ := learner.RunRFCI(t.Context(), rules)
		for u := range observedCount {
			for v := range observedCount {
				isAncestor := dag.AncestralSet(dag.Set(u)).Has(v)
				mark := rfci.PAG.Mark(u, v)
				if fci.PAG.Mark(u, v) != expected.PAG.Mark(u, v) ||
					mark == graphs.Tail && !isAncestor || mark == graphs.Arrowhead && isAncestor {
					t.Errorf("seed %d, nodes %d and %d: FCI %q, RFCI %q, expected %q", seed, u, v,
						FormatEdge(fci.PAG, u, v), FormatEdge(rfci.PAG, u, v), FormatEdge(expected.PAG, u, v))
				}
			}
		}
	}
}

func TestParallelSearchAgreesWithSequential(t *testing.T) {
	for seed := range 10 {
		learner := CausalLearner{
			NodeCount: 12, Test: simulateGaussian(t, seed, 12, 200).ComputeFisherZPValue, Alpha: 0.05,
			MaxConditioningSize: 12,
		}
		actual, _ := learner.RunPC(t.Context(), Orientation{})
		testCount := 0
		learner.OnStep = func(step CausalStep) { testCount += indices.OneIf(step.Kind == TestStep) }
		expected, _ := learner.RunPC(t.Context(), Orientation{})
		for _, count := range actual.TestCounts {
			testCount -= count
		}
		if !actual.Graph.Equal(expected.Graph) || !slices.Equal(actual.MaxPValues.Data, expected.MaxPValues.Data) ||
			testCount != 0 {
			t.Errorf("seed %d: the searches differ, by %d tests", seed, testCount)
		}
	}
}

func sumTerms(score Score, dag *graphs.Graph) (total float64) {
	for _, term := range score.ComputeTerms(dag) {
		total += term
	}
	return total
}

// findBestNeighbour returns, by brute force, the class with the maximum score after at most one move of phase.
func findBestNeighbour(t *testing.T, score Score, class *graphs.Graph, phase Phase) *graphs.Graph {
	t.Helper()
	dags, err := causal.ListExtensions(t.Context(), class, class.Edges(), math.MaxInt32)
	if err != nil {
		t.Fatal(err)
	}
	best, bestScore := dags[0], sumTerms(score, dags[0])
	for _, dag := range dags {
		for pair := range dag.Len() * dag.Len() {
			u, v, neighbour := pair/dag.Len(), pair%dag.Len(), dag.Clone()
			switch {
			case phase == BackwardPhase:
				neighbour.Remove(graphs.Directed, u, v)
			case dag.IsAdjacent(u, v) == (phase == TurningPhase):
				neighbour.Direct(u, v)
			}
			total := sumTerms(score, neighbour)
			if total > bestScore+1e-7 && neighbour.IsDAG() {
				best, bestScore = neighbour, total
			}
		}
	}
	return best.EssentialGraph()
}

func TestGESAgreesWithBruteForce(t *testing.T) {
	const nodeCount = 6
	phases, moveCounts := []Phase{ForwardPhase, TurningPhase, BackwardPhase}, map[Phase]int{}
	for seed := range 40 {
		score := simulateGaussian(t, seed, nodeCount, 300).NewMaxLikelihoodScore(2)
		search := GES{Score: score, NodeCount: nodeCount, Phases: phases}
		search.OnMove = func(phase Phase, _ Arc, _ float64) { moveCounts[phase]++ }
		actual, err := search.Run(t.Context())
		expected := graphs.New(nodeCount)
		for _, phase := range phases {
			for previous := graphs.New(0); !previous.Equal(expected); {
				previous = expected
				expected = findBestNeighbour(t, score, expected, phase)
			}
		}
		if err != nil || !actual.Equal(expected) {
			t.Errorf("seed %d: edges %v, error %v, expected %v", seed, actual.Edges(), err, expected.Edges())
		}
	}
	if len(moveCounts) != len(phases) {
		t.Errorf("the moves by phase are %v", moveCounts)
	}
}
