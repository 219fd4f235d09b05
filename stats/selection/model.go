package selection

import (
	"context"
	"sync"

	"chordal/graphs"
	"chordal/graphs/base/cache"
	"chordal/graphs/base/parallel"
	"chordal/graphs/base/progress"
	"chordal/stats/hypergraph"
)

// A Model is a generating class whose edges can be tested and changed.
type Model struct {
	family         Family
	isMixed        bool
	graph          *workingGraph
	class          hypergraph.Class // nil until it is recomputed from the graph's cliques
	isDecomposable bool
	components     func() hypergraph.Decomposition

	scores cache.Cache[string, Score] // keyed by Class.Key
}

// A Move is the test of adding an edge to a model, or of deleting one.
type Move struct {
	Edge
	Add bool
	Test
	// InClique means that the test is of independence given the conditioning set. Otherwise it compares the
	// likelihoods of two fitted models.
	InClique        bool
	ConditioningSet []int
}

// NewModel returns the model of class, which must include all the variables of family.
func NewModel(family Family, class hypergraph.Class) *Model {
	m := &Model{family: family}
	var discreteNodes []int
	if mixed, ok := family.(Mixed); ok {
		m.isMixed, discreteNodes = true, mixed.Discrete()
	}
	m.graph = newWorkingGraph(graphs.FromSets(family.Len(), class), discreteNodes)
	m.setClass(class)
	return m
}

func (m *Model) setClass(class hypergraph.Class) {
	m.class, m.components = class, sync.OnceValue(class.Decompose)
	m.isDecomposable = m.graph.IsChordal() && m.components().IsDecomposable()
}

// IsDecomposable reports whether the model has a closed form.
func (m *Model) IsDecomposable() bool { return m.isDecomposable }

// HasEdge reports whether the model has the edge e.
func (m *Model) HasEdge(e Edge) bool { return m.graph.hasEdge(e) }

// Class returns the generators.
func (m *Model) Class(ctx context.Context) (hypergraph.Class, error) {
	if m.class == nil {
		class, err := hypergraph.FromGraph(ctx, m.graph.buildDependenceGraph())
		if err != nil {
			return nil, err
		}
		m.setClass(class)
	}
	return m.class, nil
}

// findCliqueSeparator is findCliqueSeparator for a model that may not be decomposable.
func (m *Model) findCliqueSeparator(e Edge) (conditioningSet []int, ok bool) {
	if !m.isDecomposable {
		return nil, false
	}
	return m.graph.findCliqueSeparator(e)
}

// ToggleEdge adds e, or deletes it if the model has it.
func (m *Model) ToggleEdge(ctx context.Context, e Edge) error {
	if _, ok := m.findCliqueSeparator(e); ok {
		m.graph.toggleEdge(e)
		m.class = nil
		return nil
	}
	class, err := m.Class(ctx)
	if err == nil {
		class, err = m.toggleInClass(ctx, class, e)
	}
	if err == nil {
		m.graph.toggleEdge(e)
		m.setClass(class)
	}
	return err
}

func (m *Model) toggleInClass(ctx context.Context, class hypergraph.Class, e Edge) (hypergraph.Class, error) {
	if m.HasEdge(e) {
		return class.Without([]int{e.U, e.V}), nil
	}
	return class.WithEdge(ctx, e.U, e.V)
}

// Test tests each of edges against the model: for deletion if the model has it, and otherwise for addition.
func (m *Model) Test(ctx context.Context, edges ...Edge) ([]Move, error) {
	if _, err := m.Class(ctx); err != nil {
		return nil, err
	}
	moves, fitContext := make([]Move, len(edges)), ctx
	if len(edges) > 1 {
		fitContext = progress.Suppress(ctx)
	}
	return moves, parallel.Try(ctx, len(moves), func(i int) (err error) {
		const testsPerReport = 64 // applies to the fast tests within a clique
		move := Move{Edge: edges[i], Add: !m.HasEdge(edges[i])}
		move.ConditioningSet, move.InClique = m.findCliqueSeparator(move.Edge)
		if !move.InClique || i%testsPerReport == 0 {
			progress.Report(ctx, "edges tested", i, len(edges))
		}
		if move.InClique {
			move.Test, err = m.family.Independence(move.U, move.V, move.ConditioningSet)
		} else {
			move.ConditioningSet = nil
			move.Test, err = m.compareFits(fitContext, move.Edge)
		}
		moves[i] = move
		return err
	})
}

func (m *Model) compareFits(ctx context.Context, e Edge) (Test, error) {
	class := m.class
	if !m.isMixed {
		class = m.components().FindLocalClass(e.U, e.V)
	}
	toggledClass, err := m.toggleInClass(ctx, class, e)
	if err != nil {
		return Test{}, err
	}
	if m.HasEdge(e) {
		class, toggledClass = toggledClass, class
	}
	submodel, err := m.computeScore(ctx, class)
	if err != nil {
		return Test{}, err
	}
	supermodel, err := m.computeScore(ctx, toggledClass)
	return Calibrate(context.WithoutCancel(ctx), m.family, submodel.TestAgainst(supermodel), class, toggledClass), err
}

// computeScore returns the score of class as a sum over its components, and caches each score for the lifetime of m.
func (m *Model) computeScore(ctx context.Context, class hypergraph.Class) (total Score, err error) {
	key := class.Key()
	if cachedScore, ok := m.scores.Get(key); ok {
		return cachedScore, nil
	}
	var components hypergraph.Decomposition
	if !m.isMixed {
		components = class.Decompose()
	}
	if len(components) <= 1 {
		total, err = m.family.Fit(ctx, class)
		components = nil
	}
	for _, component := range components {
		var componentScore, separatorScore Score
		componentScore, err = m.computeScore(ctx, component.Class)
		if err == nil {
			separatorScore, err = m.computeScore(ctx, hypergraph.Maximal([][]int{component.Separator}))
		}
		if err != nil {
			break
		}
		total = total.addScaled(1, componentScore).addScaled(-1, separatorScore)
	}
	if err == nil {
		m.scores.Add(key, total, 1)
	}
	return total, err
}
