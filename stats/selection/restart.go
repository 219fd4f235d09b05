package selection

import (
	"cmp"
	"context"
	"math"
	"slices"

	"chordal/graphs"
	"chordal/stats/gauss"
	"chordal/stats/hypergraph"
)

// A Restart is the result of a search that began again from the smallest model.
type Restart struct {
	Model          *Model
	Steps          []Step  // those that have a move
	StartDimension float64 // the number of parameters of the original start
}

// RunWithRestart is Run, unless s deletes edges and m has more parameters than caseCount. The tests of single edges
// then carry little information, and the search stops far from a good model. So it also searches forward from the
// edges of FixedIn, among the submodels of m unless s adds edges, and continues from there with s. It returns that
// search if it ends at a lower information criterion, and otherwise nil. Report is called only for the search from m.
func (s Search) RunWithRestart(ctx context.Context, m *Model, caseCount float64) (*Restart, error) {
	// Beyond this many parameters a case, the search from m is omitted unless its tests have a closed form.
	const maxParametersPerCase = 10
	startGraph := m.graph.buildDependenceGraph()
	edgeCount := startGraph.CountEdges(graphs.Undirected)
	if !s.Deletes || edgeCount == 0 || s.MaxSteps < edgeCount {
		return nil, s.Run(ctx, m)
	}
	startClass, err := m.Class(ctx)
	if err != nil {
		return nil, err
	}
	dimension, err := m.countParameters(ctx, startClass)
	if err != nil || dimension <= caseCount {
		return nil, s.Run(ctx, m) // which needs no fit of the whole model
	}
	s.Decomposable = s.Decomposable && m.isDecomposable
	restart, restartCriterion, err := s.searchFromSmallestModel(ctx, m.family, startClass, startGraph)
	if err != nil {
		return nil, s.Run(ctx, m)
	}
	restart.StartDimension = dimension
	if !s.Decomposable && dimension > maxParametersPerCase*caseCount {
		return restart, nil
	}
	// A model that is too large to test or to fit, or has no estimate, is rejected.
	if s.Run(ctx, m) == nil {
		if criterion, err := s.computeCriterion(ctx, m); err == nil &&
			criterion <= restartCriterion+criterionTolerance {
			return nil, nil
		}
	}
	return restart, ctx.Err()
}

// criterionTolerance is the largest difference of information criteria that is treated as rounding error.
const criterionTolerance = 1e-7

// countParameters returns the dimension of class. It fits nothing for the families of this package.
func (m *Model) countParameters(ctx context.Context, class hypergraph.Class) (float64, error) {
	switch family := m.family.(type) {
	case LogLinear:
		return class.Dimension(family.Counts.Dims()), nil
	case Gaussian:
		return float64(family.Len() + m.graph.CountEdges(graphs.Undirected)), nil
	case ConditionalGaussian:
		return family.Data.Dimensions(class).Total(), nil
	}
	score, err := m.computeScore(ctx, class)
	return score.Dimension, err
}

// computeCriterion returns the information criterion of m, with Threshold as a further penalty for each edge.
func (c Criterion) computeCriterion(ctx context.Context, m *Model) (float64, error) {
	class, err := m.Class(ctx)
	if err != nil {
		return 0, err
	}
	score, err := m.computeScore(ctx, class)
	criterion := -2*score.LogLik + c.Penalty*score.Dimension
	if !c.ByTest {
		criterion += c.Threshold * float64(m.graph.CountEdges(graphs.Undirected))
	}
	return criterion, err
}

// searchFromSmallestModel runs the restart of RunWithRestart, and returns it with its information criterion.
func (s Search) searchFromSmallestModel(
	ctx context.Context, family Family, startClass hypergraph.Class, startGraph *graphs.Graph,
) (*Restart, float64, error) {
	smallestGraph, absentGraph := graphs.New(family.Len()), graphs.New(family.Len())
	for _, e := range ListEdges(startGraph, true) {
		if s.FixedIn != nil && s.FixedIn.Has(graphs.Undirected, e.U, e.V) {
			smallestGraph.Add(graphs.Undirected, e.U, e.V)
		}
	}
	for _, e := range ListEdges(startGraph, false) {
		if !s.Adds || s.FixedOut != nil && s.FixedOut.Has(graphs.Undirected, e.U, e.V) {
			absentGraph.Add(graphs.Undirected, e.U, e.V)
		}
	}
	class, err := hypergraph.FromGraph(ctx, smallestGraph)
	if err != nil {
		return nil, 0, err
	}
	restart := &Restart{Model: NewModel(family, class)}
	if s.Decomposable && !restart.Model.isDecomposable {
		restart.Model = s.findMinimalDecomposable(NewModel(family, startClass))
	}
	s.Shuffle, s.Report = nil, func(step Step) {
		if step.Selected != nil {
			restart.Steps = append(restart.Steps, step)
		}
	}
	forwardSearch := s
	forwardSearch.Adds, forwardSearch.Deletes, forwardSearch.FixedOut = true, false, absentGraph
	if err = forwardSearch.Run(ctx, restart.Model); err == nil {
		class, err = restart.Model.Class(ctx)
	}
	if err != nil {
		return nil, 0, err
	}
	if !s.Adds && !graphs.IsGraphical(family.Len(), startClass) {
		class = intersectClasses(class, startClass)
	}
	forwardRestart := &Restart{Model: NewModel(family, class), Steps: restart.Steps}
	forwardCriterion, err := s.computeCriterion(ctx, forwardRestart.Model)
	if err != nil || math.IsNaN(forwardCriterion) {
		return nil, 0, cmp.Or(err, gauss.ErrNoEstimate)
	}
	restart.Model = NewModel(family, class)
	if err := s.Run(ctx, restart.Model); err != nil {
		return nil, 0, err
	}
	// A test does not count the parameters of empty cells, so an addition can raise the criterion.
	criterion, err := s.computeCriterion(ctx, restart.Model)
	if !s.ByTest && criterion > forwardCriterion {
		return forwardRestart, forwardCriterion, err
	}
	return restart, criterion, err
}

// findMinimalDecomposable deletes edges outside FixedIn from the decomposable model m while it stays decomposable.
func (s Search) findMinimalDecomposable(m *Model) *Model {
	for changed := true; changed; {
		changed = false
		for _, e := range ListEdges(m.graph.buildDependenceGraph(), true) {
			if s.canToggle(m, e) {
				m.graph.toggleEdge(e)
				m.class, changed = nil, true
			}
		}
	}
	return m
}

// intersectClasses returns the largest submodel of both a and b.
func intersectClasses(a, b hypergraph.Class) hypergraph.Class {
	var intersections [][]int
	for _, generator := range a {
		for _, other := range b {
			common := hypergraph.Intersection(generator, other)
			if len(common) > 0 {
				intersections = append(intersections, slices.Clip(common))
			}
		}
	}
	return hypergraph.Maximal(intersections)
}
