package selection

import (
	"context"
	"math"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/base/parallel"
	"chordal/graphs/base/progress"
	"chordal/stats/hypergraph"
)

// TestMutualIndependence tests whether the variables of set are mutually independent given all the others. That
// model is decomposable: each clique is one member of set with all the variables outside set.
func TestMutualIndependence(ctx context.Context, family Family, set []int) (Test, error) {
	allVariables := indices.Range(family.Len())
	conditioningSet := indices.Complement(len(allVariables), set...)
	margins := [][]int{allVariables, conditioningSet}
	for _, v := range set {
		margins = append(margins, slices.Sorted(slices.Values(append(slices.Clip(conditioningSet), v))))
	}
	scores := make([]Score, len(margins))
	err := parallel.Try(ctx, len(margins), func(i int) (err error) {
		progress.Report(ctx, "margins fitted", i, len(margins))
		scores[i], err = family.Fit(ctx, hypergraph.Maximal(margins[i:i+1]))
		return err
	})
	modelScore := scores[1]
	for _, cliqueScore := range scores[2:] {
		modelScore = modelScore.addScaled(1, cliqueScore.addScaled(-1, scores[1]))
	}
	test := modelScore.TestAgainst(scores[0])
	if math.IsInf(scores[0].Dimension, 1) {
		test.DF = math.Inf(1)
	}
	return Calibrate(ctx, family, test, margins[2:], margins[:1]), err
}

// MutualSearch is the forward selection of Gauraha and Parui (2020). It maintains a queue of the graph's
// maximal independent sets. Once a test at level Alpha accepts that a set's members are mutually independent
// given the other variables, no pair in the set is tested again.
type MutualSearch struct {
	Alpha float64
	// Report, if set, is called after each iteration.
	Report func(Iteration)
}

// An Iteration is one pass of a MutualSearch.
type Iteration struct {
	Tests []SetTest // of the queued sets
	Set   []int     // the first that was not accepted; nil if all were
	Step            // the tests of the edges in Set; if none is selected, Set is accepted
	// The queued and accepted sets at the end of the iteration.
	Queue, Accepted [][]int
}

// A SetTest is the test of mutual independence in one set.
type SetTest struct {
	Set []int
	Test
	Holds bool
}

// A MutualResult is the model that a search selected, with the steps and counts of the search.
type MutualResult struct {
	Class        hypergraph.Class
	Steps        []Move
	Sets         [][]int // the maximal independent sets; nil from RunByEdges
	FitCount     int     // the number of candidate models scored
	SetTestCount int     // the number of distinct sets tested
}

func newIndependenceModel(family Family) *Model {
	class := make(hypergraph.Class, family.Len())
	for v := range class {
		class[v] = []int{v}
	}
	return NewModel(family, class)
}

// Run selects a model for family, starting from the graph without edges.
func (s MutualSearch) Run(ctx context.Context, family Family) (result MutualResult, err error) {
	model, queue := newIndependenceModel(family), [][]int{indices.Range(family.Len())}
	acceptedPairs := graphs.New(family.Len()) // has an edge for each pair in an accepted set
	acceptSet := func(set []int) {
		result.Sets = append(result.Sets, set)
		acceptedPairs.Complete(acceptedPairs.Set(set...))
	}
	testsBySet := map[string]SetTest{}
	for len(queue) > 0 {
		ctx := newStepContext(ctx, len(result.Steps))
		var iteration Iteration
		iteration.Tests, err = s.testSets(ctx, family, queue, testsBySet)
		if err != nil {
			return result, err
		}
		queue = nil
		for _, test := range iteration.Tests {
			if test.Holds {
				acceptSet(test.Set)
			} else {
				queue = append(queue, test.Set)
			}
		}
		if len(queue) > 0 {
			iteration.Set = queue[0]
			iteration.Step, err = s.selectEdge(ctx, model, iteration.Set, acceptedPairs)
			if err != nil {
				return result, err
			}
			result.FitCount += iteration.TestCount
			if iteration.Selected == nil {
				acceptSet(iteration.Set)
				queue = queue[1:]
			} else if err := model.ToggleEdge(ctx, iteration.Selected.Edge); err != nil {
				return result, err
			} else {
				result.Steps = append(result.Steps, *iteration.Selected)
				queue, err = s.splitSets(ctx, family, queue, result.Sets, iteration.Selected.Edge, testsBySet)
				if err != nil {
					return result, err
				}
			}
		}
		iteration.Queue, iteration.Accepted = queue, result.Sets
		if s.Report != nil {
			s.Report(iteration)
		}
	}
	result.SetTestCount = len(testsBySet)
	result.Class, err = model.Class(ctx)
	return result, err
}

func (s MutualSearch) testSets(
	ctx context.Context, family Family, sets [][]int, testsBySet map[string]SetTest,
) (tests []SetTest, err error) {
	for _, set := range sets {
		key := hypergraph.Class{set}.Key()
		test, ok := testsBySet[key]
		if len(set) < 2 {
			test = SetTest{Set: set, Holds: true}
		} else if !ok {
			test.Test, err = TestMutualIndependence(ctx, family, set)
			if err != nil {
				return nil, err
			}
			test.Set, test.Holds = set, test.P() >= s.Alpha
			testsBySet[key] = test
		}
		tests = append(tests, test)
	}
	return tests, nil
}

func (s MutualSearch) selectEdge(
	ctx context.Context, model *Model, set []int, acceptedPairs *graphs.Graph,
) (Step, error) {
	var edges []Edge
	for i, u := range set {
		for _, v := range set[i+1:] {
			if !acceptedPairs.Has(graphs.Undirected, u, v) {
				edges = append(edges, Edge{u, v})
			}
		}
	}
	moves, err := model.Test(ctx, edges...)
	return Step{Criterion{ByTest: true, Threshold: s.Alpha}.findBestMove(moves), moves, len(moves)}, err
}

// splitSets replaces each set of queue that contains both endpoints of e by two subsets at the end, one without
// each endpoint, unless they are subsets of a queued set or of one of acceptedSets. The subset with the larger p-value
// comes first, so that the queue does not depend on the order of the variables.
func (s MutualSearch) splitSets(
	ctx context.Context, family Family, queue, acceptedSets [][]int, e Edge, testsBySet map[string]SetTest,
) ([][]int, error) {
	containsEdge := func(set []int) bool { return hypergraph.Contains(set, []int{e.U, e.V}) }
	newQueue := slices.DeleteFunc(slices.Clone(queue), containsEdge)
	// No new subset contains another, because no queued set contains another.
	coveringSets := hypergraph.Class(slices.Concat(newQueue, acceptedSets))
	for _, set := range queue {
		if !containsEdge(set) {
			continue
		}
		subsets := slices.DeleteFunc([][]int{indices.Without(set, e.V), indices.Without(set, e.U)}, coveringSets.Covers)
		tests, err := s.testSets(ctx, family, subsets, testsBySet)
		if err != nil {
			return nil, err
		}
		if len(tests) == 2 && tests[1].LogP() > tests[0].LogP() {
			slices.Reverse(subsets)
		}
		newQueue = append(newQueue, subsets...)
	}
	return newQueue, nil
}

// EdgeLevel returns the significance level of each test of RunByEdges: Alpha divided by the number of pairs
// among variableCount variables.
func (s MutualSearch) EdgeLevel(variableCount int) float64 {
	return s.Alpha / max(1, float64(variableCount)*float64(variableCount-1)/2)
}

// RunByEdges is forward selection for data too sparse for the tests of sets to have any power. It tests a pair
// given variables that separate the two in the current graph, so the graph may gain chordless cycles although
// no model is fitted. A pair is retested when its common neighbours change, and when it is the most
// significant but its separator is stale.
func (s MutualSearch) RunByEdges(ctx context.Context, family Family) (result MutualResult, err error) {
	model := newIndependenceModel(family)
	search := Search{ByTest: true, Threshold: s.EdgeLevel(family.Len()), Adds: true, MaxSteps: math.MaxInt}
	strengths := make([]float64, family.Len()) // the sum of the statistics of each variable's edges
	search.Report = func(step Step) {
		result.FitCount += step.TestCount
		if step.Selected != nil {
			result.Steps = append(result.Steps, *step.Selected)
			strengths[step.Selected.U] += step.Selected.Statistic
			strengths[step.Selected.V] += step.Selected.Statistic
		}
		if s.Report != nil {
			s.Report(Iteration{Step: step})
		}
	}
	err = search.run(ctx, newMoveQueue(search, model, func(e Edge) ([]int, bool) {
		return model.graph.findMinimalSeparator(e, strengths), true
	}))
	if err == nil {
		result.Class, err = model.Class(ctx)
	}
	return result, err
}
