package selection

import (
	"context"
	"math"

	"chordal/graphs"
	"chordal/graphs/base/progress"
)

// A Criterion decides whether a move improves a model.
type Criterion struct {
	// If ByTest, an edge is included when its p-value is below Threshold. Otherwise it is included when its
	// test's AIC, with Penalty, is above Threshold.
	ByTest             bool
	Penalty, Threshold float64
}

// Gain returns a number that is positive if the move is an improvement, and
// larger for a better one.
func (c Criterion) Gain(move Move) float64 {
	edgeGain := move.AIC(c.Penalty) - c.Threshold
	if c.ByTest {
		edgeGain = math.Log(c.Threshold) - move.LogP()
	}
	if move.Add {
		return edgeGain
	}
	return -edgeGain
}

// A Search is stepwise selection: it applies the best move until none improves the model, for at most
// MaxSteps. Ties are broken by the order of the edges, and no model is visited twice.
type Search struct {
	Criterion
	Adds, Deletes bool // the allowed directions
	// Decomposable restricts the search to decomposable models, if the initial model is one.
	Decomposable bool
	MaxSteps     int
	// FixedIn has edges that may not be deleted, and FixedOut those that may
	// not be added. Either may be nil.
	FixedIn, FixedOut *graphs.Graph
	// Shuffle, if set, makes the search headlong: it returns the order in which to test n moves, and the
	// first improvement is applied.
	Shuffle func(n int) []int
	// ListCandidates fills the Candidates of every Step, which is slower.
	ListCandidates bool
	// Report, if set, is called with each step. The last step has no move, unless MaxSteps ended the search.
	Report func(Step)
}

// A Step is one iteration of a search.
type Step struct {
	Selected   *Move  // nil if nothing improves the model
	Candidates []Move // all the tested moves, if ListCandidates is set
	TestCount  int    // the number of tests in this step
}

// A moveSelector selects and applies the move of each step.
type moveSelector interface {
	// selectMove returns the best move among the edges that satisfy isUnvisited.
	selectMove(ctx context.Context, isUnvisited func(Edge) bool) (Step, error)
	// applyMove applies move to the model.
	applyMove(ctx context.Context, move Move) error
}

// Run changes m into the selected model.
func (s Search) Run(ctx context.Context, m *Model) error {
	s.Decomposable = s.Decomposable && m.isDecomposable
	if s.Decomposable && s.Shuffle == nil && !s.ListCandidates {
		return s.run(ctx, newMoveQueue(s, m, m.graph.findCliqueSeparator))
	}
	return s.run(ctx, exhaustiveSelector{s, m})
}

func (s Search) run(ctx context.Context, selector moveSelector) error {
	// A model is identified by a hash of the edges in which it differs from the initial model.
	var currentHash uint64
	visited := map[uint64]bool{currentHash: true}
	isUnvisited := func(e Edge) bool { return !visited[currentHash^hashEdge(e)] }
	for stepCount := range s.MaxSteps {
		step, err := selector.selectMove(newStepContext(ctx, stepCount), isUnvisited)
		if err != nil {
			return err
		}
		if s.Report != nil {
			s.Report(step)
		}
		if step.Selected == nil {
			break
		}
		if err := selector.applyMove(ctx, *step.Selected); err != nil {
			return err
		}
		currentHash ^= hashEdge(step.Selected.Edge)
		visited[currentHash] = true
	}
	return nil
}

// newStepContext reports stepCount as progress, and returns the context for the next step. The tests report
// their own progress only during the first step.
func newStepContext(ctx context.Context, stepCount int) context.Context {
	progress.Report(ctx, "steps of the search", stepCount, 0)
	if stepCount == 0 {
		return ctx
	}
	return progress.Suppress(ctx)
}

func hashEdge(e Edge) uint64 { return graphs.HashEdge(e.U, e.V) }

// allows reports whether the direction and the fixed edges permit toggling e.
func (s Search) allows(m *Model, e Edge) bool {
	isAllowed, fixedEdges := s.Adds, s.FixedOut
	if m.HasEdge(e) {
		isAllowed, fixedEdges = s.Deletes, s.FixedIn
	}
	return isAllowed && (fixedEdges == nil || !fixedEdges.Has(graphs.Undirected, e.U, e.V))
}

// canToggle reports whether s allows toggling e and, in a decomposable search, m remains decomposable.
func (s Search) canToggle(m *Model, e Edge) bool {
	isAllowed := s.allows(m, e)
	if !isAllowed || !s.Decomposable || !m.isDecomposable {
		return isAllowed
	}
	_, ok := m.findCliqueSeparator(e)
	return ok
}

// CanMove reports whether s allows toggling any edge of m, whether or not that is an improvement.
func (s Search) CanMove(m *Model) bool {
	for v := range m.family.Len() {
		for u := range v {
			if s.canToggle(m, Edge{u, v}) {
				return true
			}
		}
	}
	return false
}

// An exhaustiveSelector retests every allowed move at each step.
type exhaustiveSelector struct {
	Search
	model *Model
}

func (s exhaustiveSelector) selectMove(ctx context.Context, isUnvisited func(Edge) bool) (step Step, err error) {
	var edges []Edge
	for u := range s.model.family.Len() {
		if err := ctx.Err(); err != nil {
			return step, err
		}
		for v := u + 1; v < s.model.family.Len(); v++ {
			e := Edge{u, v}
			if s.canToggle(s.model, e) && isUnvisited(e) {
				edges = append(edges, e)
			}
		}
	}
	moves, err := s.TestEdges(ctx, s.model, edges)
	step = Step{Selected: s.findBestMove(moves), TestCount: len(moves)}
	if s.ListCandidates {
		step.Candidates = moves
	}
	return step, err
}

func (s exhaustiveSelector) applyMove(ctx context.Context, move Move) error {
	return s.model.ToggleEdge(ctx, move.Edge)
}

// TestEdges tests edges against m. A headlong search tests them in shuffled order, and stops at the first
// improvement.
func (s Search) TestEdges(ctx context.Context, m *Model, edges []Edge) (moves []Move, err error) {
	if s.Shuffle == nil {
		return m.Test(ctx, edges...)
	}
	for _, i := range s.Shuffle(len(edges)) {
		results, err := m.Test(ctx, edges[i])
		if err != nil {
			return nil, err
		}
		moves = append(moves, results[0])
		if s.Gain(results[0]) > 0 {
			break
		}
	}
	return moves, nil
}

// findBestMove returns the first of moves with the maximum gain, or nil if no gain is positive.
func (c Criterion) findBestMove(moves []Move) (bestMove *Move) {
	maxGain := 0.0
	for i := range moves {
		gain := c.Gain(moves[i])
		if gain > maxGain {
			bestMove, maxGain = &moves[i], gain
		}
	}
	return bestMove
}
