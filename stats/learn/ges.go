package learn

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/progress"
)

// A Phase of greedy equivalence search repeats one kind of move while that improves the score.
type Phase uint8

// The phases. Each move changes one arc of some DAG in the current class.
const (
	ForwardPhase  Phase = iota // inserts an arc
	BackwardPhase              // deletes an arc
	TurningPhase               // reverses an arc (Hauser and Bühlmann 2012)
)

// A GapRule says which fixed gaps an insertion releases (Nandy, Hauser and Maathuis 2018).
type GapRule uint8

// The rules.
const (
	KeepGaps         GapRule = iota
	ReleaseColliders         // the gap between the endpoints of a v-structure
	ReleaseTriples           // the gap between the endpoints of any unshielded triple
)

// GES is the greedy equivalence search of Chickering (2002). Its Score must be score equivalent.
type GES struct {
	Score
	NodeCount int
	Phases    []Phase
	Iterates  bool          // repeat the phases until none improves the score
	FixedGaps *graphs.Graph // if not nil, an undirected edge for each pair that must not be joined
	GapRule
	MaxDegrees []int // if not nil, the maximum number of adjacent nodes of each node
	// OnMove, if not nil, is called for each move. For a reversal, arc has the new direction.
	OnMove func(phase Phase, arc Arc, gain float64)
}

const (
	minClassGain = 1e-8 // a smaller change of score is rounding error
	// maxCliqueSize limits the complete sets of undirected neighbours, since a move is scored for each subset.
	maxCliqueSize = 18
)

// A classMove changes the arc between From and To in a DAG of the class in which the undirected neighbours of To that
// point to it are those in clique.
type classMove struct {
	Arc
	clique graphs.Set
	gain   float64
}

// A classSearch is the state of one run of GES.
type classSearch struct {
	GES
	ctx    context.Context
	cancel context.CancelCauseFunc
	graph  *graphs.Graph // the current essential graph
}

// Run returns the essential graph at which the search from the empty graph stops.
func (g GES) Run(ctx context.Context) (*graphs.Graph, error) {
	s := &classSearch{GES: g, graph: graphs.New(g.NodeCount)}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	defer s.cancel(nil)
	s.FixedGaps = cmp.Or(g.FixedGaps, s.graph).Clone()
	isExhausted := map[Phase]bool{}
	for hasMoved := true; hasMoved; hasMoved = hasMoved && g.Iterates {
		hasMoved = false
		for _, phase := range g.Phases {
			if !isExhausted[phase] && s.runPhase(phase) {
				hasMoved = true
				clear(isExhausted)
			}
			isExhausted[phase] = true
		}
	}
	return s.graph, context.Cause(s.ctx)
}

// runPhase makes the best valid move of phase until none improves the score, and reports whether it made any. It keeps
// the improving moves into each node, and rescores only the nodes whose parents and neighbours a move changed.
func (s *classSearch) runPhase(phase Phase) (hasMoved bool) {
	moves, staleNodes := make([][]classMove, s.NodeCount), s.graph.Nodes()
	for s.ctx.Err() == nil {
		for v := range staleNodes.All() {
			moves[v] = s.listMoves(phase, v)
			slices.SortStableFunc(moves[v], func(a, b classMove) int { return cmp.Compare(b.gain, a.gain) })
		}
		best := classMove{}
		for _, nodeMoves := range moves {
			for _, move := range nodeMoves {
				if move.gain <= best.gain+minClassGain {
					break
				}
				if s.isValid(phase, move) {
					best = move
				}
			}
		}
		if best.clique == nil || s.ctx.Err() != nil {
			break
		}
		if s.OnMove != nil {
			s.OnMove(phase, best.Arc, best.gain)
		}
		staleNodes, hasMoved = s.applyMove(phase, best), true
		progress.Report(s.ctx, "edges",
			s.graph.CountEdges(graphs.Directed)+s.graph.CountEdges(graphs.Undirected), 0)
	}
	return hasMoved
}

// iterateCliques yields the complete sets of undirected neighbours of v, starting with the empty set.
func (s *classSearch) iterateCliques(v int) iter.Seq[graphs.Set] {
	return func(yield func(graphs.Set) bool) {
		var extend func(clique, candidates graphs.Set) bool
		extend = func(clique, candidates graphs.Set) bool {
			if clique.Len() > maxCliqueSize {
				s.cancel(fmt.Errorf("variable %d is in a clique of more than %d undirected edges, with too many "+
					"subsets to score; raise the penalty or limit the degree", v+1, maxCliqueSize))
			}
			if s.ctx.Err() != nil || !yield(clique) {
				return false
			}
			for u := range candidates.All() {
				candidates.Remove(u)
				if !extend(clique.Union(s.graph.Set(u)), candidates.Intersection(s.graph.Neighbours(u))) {
					return false
				}
			}
			return true
		}
		extend(s.graph.Set(), s.graph.Neighbours(v).Clone())
	}
}

// listMoves returns the improving moves of phase into v that satisfy the local conditions for validity.
func (s *classSearch) listMoves(phase Phase, v int) (moves []classMove) {
	g := s.graph
	for clique := range s.iterateCliques(v) {
		parents := g.Parents(v).Union(clique)
		parentList, otherNeighbours := parents.Members(), g.Neighbours(v).Difference(clique).Members()
		term := s.Local(v, parentList)
		addMove := func(u int, gain float64) {
			if gain > minClassGain {
				moves = append(moves, classMove{Arc{u, v}, clique, gain})
			}
		}
		// u can join the parents only if the clique holds every neighbour of v that is adjacent to u.
		isCovered := func(u int) bool {
			return !slices.ContainsFunc(otherNeighbours, func(w int) bool { return g.IsAdjacent(u, w) })
		}
		switch phase {
		case ForwardPhase:
			for u, newTerm := range s.computeAdditionTerms(v, parentList) {
				if newTerm > term && u != v && !g.IsAdjacent(u, v) && isCovered(u) {
					addMove(u, newTerm-term)
				}
			}
		case BackwardPhase:
			for u := range parents.All() { // every parent of v is adjacent to every member of the clique
				addMove(u, s.Local(v, parents.Difference(g.Set(u)).Members())-term)
			}
		case TurningPhase:
			for u := range g.Children(v).Union(g.Set(otherNeighbours...)).All() {
				tailParents := g.Parents(u).Union(clique.Intersection(g.Neighbours(u))).Union(g.Set(v))
				if g.Has(graphs.Directed, v, u) {
					tailParents = g.Parents(u)
				}
				if g.Has(graphs.Undirected, v, u) || isCovered(u) {
					addMove(u, s.Local(v, append(slices.Clip(parentList), u))-term+
						s.Local(u, tailParents.Difference(g.Set(v)).Members())-s.Local(u, tailParents.Members()))
				}
			}
		}
	}
	return moves
}

// computeAdditionTerms returns the term of v with each node in turn added to parents.
func (s *classSearch) computeAdditionTerms(v int, parents []int) []float64 {
	if s.scoreAdditions != nil {
		return s.scoreAdditions(s.ctx, v, parents)
	}
	terms := make([]float64, s.NodeCount)
	for u := range terms {
		if u != v && !slices.Contains(parents, u) {
			terms[u] = s.Local(v, append(slices.Clip(parents), u))
		}
	}
	return terms
}

// isValid checks the conditions on move that depend on more than the parents and neighbours of its head.
func (s *classSearch) isValid(phase Phase, move classMove) bool {
	g, u, v := s.graph, move.From, move.To
	switch {
	case phase == BackwardPhase:
		return true
	case phase == ForwardPhase:
		isFull := func(w int) bool { return s.MaxDegrees != nil && g.AdjacentNodes(w).Len() >= s.MaxDegrees[w] }
		return !s.FixedGaps.Has(graphs.Undirected, u, v) && !isFull(u) && !isFull(v) &&
			!s.hasIndirectPath(v, u, move.clique)
	case g.Has(graphs.Directed, v, u):
		return !s.hasIndirectPath(v, u, move.clique.Union(g.Neighbours(u)))
	}
	// Among the neighbours of v, the common neighbours in the clique must separate the rest of it from the others.
	common := g.Neighbours(v).Intersection(g.Neighbours(u))
	excluded := g.Nodes().Difference(g.Neighbours(v)).Union(common.Intersection(move.clique))
	sources := move.clique.Difference(common)
	return !sources.IsEmpty() && !g.ReachableSet(sources, excluded).Intersects(common.Difference(move.clique))
}

// hasIndirectPath reports whether a path of at least two undirected or forward edges leads from one node to another
// and avoids excluded.
func (s *classSearch) hasIndirectPath(from, to int, excluded graphs.Set) bool {
	visited, successors := excluded.Union(s.graph.Set(from, to)), s.graph.Set()
	for stack := []int{from}; len(stack) > 0; {
		w := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		copy(successors, s.graph.Children(w))
		successors.AddAll(s.graph.Neighbours(w))
		if w != from && successors.Has(to) {
			return true
		}
		successors.RemoveAll(visited)
		visited.AddAll(successors)
		stack = slices.AppendSeq(stack, successors.All())
	}
	return false
}

// applyMove replaces s.graph by the class after move, and returns the nodes whose moves must be listed again.
func (s *classSearch) applyMove(phase Phase, move classMove) (staleNodes graphs.Set) {
	previous, u, v := s.graph, move.From, move.To
	var dag *graphs.Graph
	if phase == TurningPhase {
		dag = previous.Clone()
		dag.OrientAround(v, move.clique)
		dag.OrientAround(u, move.clique)
		dag = dag.ConsistentExtension()
	} else {
		dag = previous.RepresentativeDAG(append(move.clique.Members(), v)...)
	}
	if phase == BackwardPhase {
		dag.Remove(graphs.Directed, u, v)
	} else {
		dag.Direct(u, v)
	}
	s.graph = dag.EssentialGraph()
	if phase == TurningPhase {
		return s.graph.Nodes()
	}
	if phase == ForwardPhase {
		s.releaseGaps()
	}
	staleNodes = s.graph.Set(u, v).Union(previous.Neighbours(u)).Union(previous.Neighbours(v))
	for w := range s.NodeCount {
		if !s.graph.Parents(w).Equal(previous.Parents(w)) || !s.graph.Neighbours(w).Equal(previous.Neighbours(w)) {
			staleNodes.Add(w)
		}
	}
	return staleNodes
}

func (s *classSearch) releaseGaps() {
	var triples []graphs.Collider
	switch s.GapRule {
	case ReleaseColliders:
		triples = s.graph.UnshieldedColliders()
	case ReleaseTriples:
		triples = s.graph.ListUnshieldedTriples()
	}
	for _, t := range triples {
		s.FixedGaps.Remove(graphs.Undirected, t.Left, t.Right)
	}
}
