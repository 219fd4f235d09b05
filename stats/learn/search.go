package learn

import (
	"context"
	"errors"
	"math"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/parallel"
	"chordal/graphs/base/progress"
	"chordal/stats/exact"
	"chordal/stats/rng"
)

// A Search is hill climbing: each step adds, deletes or reverses the arc that most increases the score. Ties
// are broken in that order of move kinds, and then by Arc.Compare.
type Search struct {
	Score
	ArcConstraints
	MaxParents, MaxSteps int
	// With a tabu list of recent DAGs, the search continues from a local maximum for a limited number of
	// steps without a better score (Glover 1989).
	TabuLength, MaxStepsWithoutImprovement int
	// At a local maximum, the search makes Perturbations random moves and continues, up to Restarts times.
	Restarts, Perturbations int
	Generator               *rng.Generator
	// OnStep, if not nil, is called after each move.
	OnStep func(Step)
}

// A Step is a move that a Search has applied.
type Step struct {
	Kind           MoveKind
	Arc                    // for a reversal, the arc before the move
	Gain, Score    float64 // Score is that of the DAG after the move
	IsPerturbation bool    // the move is one of the random moves of a restart
}

// gainTolerance is the largest gain that is treated as rounding error.
const gainTolerance = 1.5e-8

// A MoveKind is a kind of change to one arc.
type MoveKind uint8

// The kinds of move.
const (
	Addition MoveKind = iota
	Deletion
	Reversal
)

type move struct {
	kind MoveKind
	Arc
	gain float64
}

// reportStep calls c.OnStep, if it is set, for the move m that has just been applied.
func (c *searchState) reportStep(m move, isPerturbation bool) {
	if c.OnStep != nil {
		c.OnStep(Step{
			Kind: m.kind, Arc: m.Arc, Gain: m.gain, Score: exact.Sum(c.terms), IsPerturbation: isPerturbation,
		})
	}
}

func (m move) isBetterThan(other move) bool {
	if math.Abs(m.gain-other.gain) > gainTolerance || m.kind != other.kind {
		return m.gain > other.gain+gainTolerance
	}
	return m.Compare(other.Arc) < 0
}

// A searchState is the current DAG with the change in score that toggling each arc would make.
type searchState struct {
	Search
	dag             *graphs.Graph
	arcs            []Arc        // in insertion order
	terms           []float64    // each node's term of the score
	gains           [][]float64  // gains[to][from] is the gain of adding or deleting the arc
	maxGains        []float64    // the maximum of gains[to]
	ancestralSets   []graphs.Set // each node with its ancestors
	evaluationCount int
	hash            uint64
	tabuList        []uint64
}

// Run returns the arcs of the best DAG found on n nodes, and the number of candidate terms evaluated. It
// starts from the arcs in start, which must be acyclic.
func (s Search) Run(ctx context.Context, n int, start []Arc) (arcs []Arc, evaluationCount int, err error) {
	c, err := s.newSearchState(ctx, n, start)
	if err != nil {
		return nil, 0, err
	}
	// The score is tracked relative to the best so far. Relative to the initial score, which may be minus
	// infinity, later gains would be lost to rounding.
	arcs, gainOverBest, stepsWithoutImprovement, remainingRestarts := slices.Clone(c.arcs), 0.0, 0, s.Restarts
	for step := 0; step < s.MaxSteps && ctx.Err() == nil; step++ {
		progress.Report(ctx, "arcs changed", step, 0)
		minGain := 0.0
		if s.TabuLength > 0 && stepsWithoutImprovement < s.MaxStepsWithoutImprovement {
			minGain = math.Inf(-1)
		}
		m, hasMove := c.findBestMove(minGain)
		if !hasMove && remainingRestarts == 0 {
			break
		}
		if hasMove {
			gainOverBest += c.applyMove(ctx, m)
			c.reportStep(m, false)
		} else {
			remainingRestarts, gainOverBest = remainingRestarts-1, gainOverBest+c.perturb(ctx)
		}
		stepsWithoutImprovement++
		if gainOverBest > gainTolerance {
			arcs, gainOverBest, stepsWithoutImprovement = append(arcs[:0], c.arcs...), 0, 0
		}
	}
	return arcs, c.evaluationCount, ctx.Err()
}

func (s Search) newSearchState(ctx context.Context, n int, start []Arc) (*searchState, error) {
	if s.searchLocal != nil {
		s.Local = s.searchLocal
	}
	c := &searchState{Search: s, dag: graphs.New(n), gains: make([][]float64, n), maxGains: make([]float64, n)}
	for _, a := range slices.Concat(start, s.listRequiredArcs()) {
		if s.allows(a) && !c.dag.IsAdjacent(a.From, a.To) {
			c.toggleArc(a)
		}
	}
	if !c.dag.IsDAG() {
		return nil, errors.New("the required arcs and those of the starting network form a cycle")
	}
	c.terms = s.ComputeTerms(c.dag)
	c.updateAncestralSets()
	// Between two nodes without parents, an equivalent score has the same gain in both directions.
	hasSymmetricGain := func(from, to int) bool {
		return s.Equivalent && from > to && c.dag.Parents(from).IsEmpty() && c.dag.Parents(to).IsEmpty() &&
			s.allows(Arc{from, to}) && s.allows(Arc{to, from})
	}
	for to := range n {
		progress.Report(ctx, "nodes scored", to, n)
		c.gains[to] = make([]float64, n)
		c.updateGains(ctx, to, hasSymmetricGain)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	for to := range n {
		for from := range n {
			if hasSymmetricGain(from, to) {
				c.gains[to][from] = c.gains[from][to]
			}
		}
		c.maxGains[to] = slices.Max(c.gains[to])
	}
	return c, ctx.Err()
}

// updateGains recomputes the gains of the arcs into the node to, except those for which shouldSkip, if not nil,
// is true.
func (c *searchState) updateGains(ctx context.Context, to int, shouldSkip func(from, to int) bool) {
	parents, gains := c.dag.Parents(to).Members(), c.gains[to]
	var candidates []int
	for from := range gains {
		gains[from] = math.Inf(-1)
		isCandidate := c.dag.Has(graphs.Directed, from, to) || len(parents) < c.MaxParents && c.allows(Arc{from, to})
		if from != to && isCandidate && (shouldSkip == nil || !shouldSkip(from, to)) {
			candidates = append(candidates, from)
		}
	}
	c.evaluationCount += len(candidates)
	// A gain from minus infinity is clamped, so that sums of gains stay finite.
	maxFiniteGain := math.MaxFloat64 / float64(4*len(gains))
	for i, term := range c.computeToggledTerms(ctx, to, parents, candidates) {
		gain := term - c.terms[to]
		if !math.IsNaN(gain) {
			gains[candidates[i]] = min(gain, maxFiniteGain)
		}
	}
	c.maxGains[to] = slices.Max(gains)
}

// computeToggledTerms returns the term of v with each of candidates in turn added to or removed from parents.
func (c *searchState) computeToggledTerms(ctx context.Context, v int, parents, candidates []int) []float64 {
	const termsPerCandidate = 10 // that scoreAdditions computes in the time of one call of Local
	var additionTerms []float64
	if c.scoreAdditions != nil && termsPerCandidate*len(candidates) >= c.dag.Len() {
		additionTerms = c.scoreAdditions(ctx, v, parents)
	}
	terms, unscoredIndexes := make([]float64, len(candidates)), []int(nil)
	for i, u := range candidates {
		if additionTerms == nil || slices.Contains(parents, u) {
			unscoredIndexes = append(unscoredIndexes, i)
		} else {
			terms[i] = additionTerms[u]
		}
	}
	_ = parallel.For(ctx, len(unscoredIndexes), func(_, task int) { // Run reports a cancellation
		u, newParents := candidates[unscoredIndexes[task]], slices.Clone(parents)
		i, isParent := slices.BinarySearch(parents, u)
		if isParent {
			newParents = slices.Delete(newParents, i, i+1)
		} else {
			newParents = slices.Insert(newParents, i, u)
		}
		terms[unscoredIndexes[task]] = c.Local(v, newParents)
	})
	return terms
}

// findBestMove returns the best legal move whose gain exceeds minGain and whose result is not in the tabu list.
func (c *searchState) findBestMove(minGain float64) (bestMove move, hasMove bool) {
	bestMove = move{Arc: Arc{-1, -1}, gain: minGain}
	considerMove := func(m move) {
		if m.gain > minGain+gainTolerance && m.isBetterThan(bestMove) && c.isLegal(m) &&
			!slices.Contains(c.tabuList, c.hashAfterMove(m)) {
			bestMove, hasMove = m, true
		}
	}
	for to, gains := range c.gains {
		if c.maxGains[to] <= minGain+gainTolerance || c.maxGains[to] < bestMove.gain-gainTolerance {
			continue
		}
		for from, gain := range gains {
			if gain >= bestMove.gain-gainTolerance {
				considerMove(move{Addition, Arc{from, to}, gain})
			}
		}
	}
	for _, a := range c.arcs {
		considerMove(move{Deletion, a, c.gains[a.To][a.From]})
	}
	for _, a := range c.arcs {
		considerMove(move{Reversal, a, c.gains[a.To][a.From] + c.gains[a.From][a.To]})
	}
	return bestMove, hasMove
}

func (c *searchState) isLegal(m move) bool {
	switch m.kind {
	case Addition:
		return !c.dag.IsAdjacent(m.From, m.To) && !c.ancestralSets[m.From].Has(m.To)
	case Deletion:
		return !c.requiresPair(m.From, m.To)
	}
	for parent := range c.dag.Parents(m.To).All() {
		if parent != m.From && c.ancestralSets[parent].Has(m.From) {
			return false
		}
	}
	return true
}

func (c *searchState) updateAncestralSets() {
	for len(c.ancestralSets) < c.dag.Len() {
		c.ancestralSets = append(c.ancestralSets, c.dag.Set())
	}
	order, _ := c.dag.TopologicalOrder() // no move creates a cycle
	for _, v := range order {
		clear(c.ancestralSets[v])
		c.ancestralSets[v].Add(v)
		for parent := range c.dag.Parents(v).All() {
			c.ancestralSets[v].AddAll(c.ancestralSets[parent])
		}
	}
}

func hashArc(a Arc) uint64 { return graphs.HashEdge(a.From, a.To) }

func (c *searchState) hashAfterMove(m move) uint64 {
	if m.kind == Reversal {
		return c.hash ^ hashArc(m.Arc) ^ hashArc(m.Reverse())
	}
	return c.hash ^ hashArc(m.Arc)
}

func (c *searchState) toggleArc(a Arc) {
	c.hash ^= hashArc(a)
	if c.dag.Has(graphs.Directed, a.From, a.To) {
		c.dag.Remove(graphs.Directed, a.From, a.To)
		c.arcs = slices.DeleteFunc(c.arcs, func(other Arc) bool { return other == a })
	} else {
		c.dag.Add(graphs.Directed, a.From, a.To)
		c.arcs = append(c.arcs, a)
	}
}

// applyMove applies m, and returns its gain.
func (c *searchState) applyMove(ctx context.Context, m move) float64 {
	if c.TabuLength > 0 {
		c.tabuList = append(c.tabuList[max(0, len(c.tabuList)+1-c.TabuLength):], c.hash)
	}
	toggledArcs := []Arc{m.Arc}
	if m.kind == Reversal {
		toggledArcs = append(toggledArcs, m.Reverse())
	}
	for _, a := range toggledArcs {
		c.toggleArc(a)
		c.terms[a.To] = c.Local(a.To, c.dag.Parents(a.To).Members())
		c.updateGains(ctx, a.To, nil)
	}
	c.updateAncestralSets()
	return m.gain
}

// perturb applies up to c.Perturbations random legal moves, and returns their total gain.
func (c *searchState) perturb(ctx context.Context) (gain float64) {
	const attemptsPerMove = 20
	n := c.dag.Len()
	for moveCount, attemptCount := 0, 0; moveCount < c.Perturbations &&
		attemptCount/attemptsPerMove < c.Perturbations && ctx.Err() == nil; attemptCount++ {
		m := move{kind: MoveKind(c.Generator.Index(3)), Arc: Arc{c.Generator.Index(n), c.Generator.Index(n)}}
		if m.kind != Addition {
			if len(c.arcs) == 0 {
				continue
			}
			m.Arc = c.arcs[c.Generator.Index(len(c.arcs))]
		}
		m.gain = c.gains[m.To][m.From]
		if m.kind == Reversal {
			m.gain += c.gains[m.From][m.To]
		}
		if !math.IsInf(m.gain, -1) && c.isLegal(m) {
			moveCount, gain = moveCount+1, gain+c.applyMove(ctx, m)
			c.reportStep(m, true)
		}
	}
	return gain
}
