package selection

import (
	"cmp"
	"container/heap"
	"context"
	"slices"

	"chordal/graphs/base/parallel"
	"chordal/graphs/base/progress"
	"chordal/stats/dist"
)

// A moveQueue is a priority queue of the improving moves by gain. A move's test depends only on its separator,
// and toggling an edge changes the separators of few pairs, so each step retests only those (Deshpande,
// Garofalakis and Jordan 2001; Petitjean and Webb 2015). A move's validity is checked only when it reaches
// the top.
type moveQueue struct {
	Search
	model *Model
	// findSeparator returns the conditioning set for the edge, and whether the move is valid.
	findSeparator func(Edge) (conditioningSet []int, ok bool)

	// No statistic below this is significant, which avoids computing most p-values.
	minSignificantStatistic float64

	entries             moveHeap
	sizeAfterCompaction int          // the number of entries after stale ones were last removed
	versions            map[Edge]int // the number of times that a pair's separator has changed
	isInitialized       bool
	stalePairs          []Edge // pairs to test before the next selection
	// blockedMoves holds the currently invalid moves, keyed by whether they are additions. Only a move in the
	// opposite direction can make one valid.
	blockedMoves map[bool][]Edge
}

// A cliqueSplitter is a Family that can derive, from its cached state for a clique, the state for the two cliques
// that remain when the edge between u and v is deleted.
type cliqueSplitter interface {
	splitClique(u, v int, conditioningSet []int)
}

type queueEntry struct {
	Move
	gain    float64
	version int
}

func newMoveQueue(s Search, m *Model, findSeparator func(Edge) ([]int, bool)) *moveQueue {
	q := &moveQueue{
		Search: s, model: m, findSeparator: findSeparator, versions: map[Edge]int{}, blockedMoves: map[bool][]Edge{},
	}
	if s.ByTest {
		const tolerance = 1e-6
		q.minSignificantStatistic = dist.ChiSquared{DF: 1}.Quantile(s.Threshold, dist.Upper) - tolerance
	}
	return q
}

// A taskResult is the output of one parallel task.
type taskResult struct {
	improvingMoves []queueEntry
	blockedEdges   []Edge
	testCount      int
}

func (q *moveQueue) evaluateMove(e Edge, result *taskResult) error {
	if !q.allows(q.model, e) {
		return nil
	}
	conditioningSet, ok := q.findSeparator(e)
	if !ok {
		if q.Adds && q.Deletes {
			result.blockedEdges = append(result.blockedEdges, e)
		}
		return nil
	}
	test, err := q.model.family.Independence(e.U, e.V, conditioningSet)
	move := Move{Edge: e, Add: !q.model.HasEdge(e), Test: test, InClique: true, ConditioningSet: conditioningSet}
	result.testCount++
	if q.ByTest && move.Add && test.Statistic < q.minSignificantStatistic {
		return err
	}
	gain := q.Gain(move)
	if gain > 0 {
		result.improvingMoves = append(result.improvingMoves, queueEntry{move, gain, q.versions[e]})
	}
	return err
}

// testStalePairs tests the stale pairs, initially all pairs, and returns the number of tests.
func (q *moveQueue) testStalePairs(ctx context.Context) (testCount int, err error) {
	variableCount := q.model.family.Len()
	results := make([]taskResult, len(q.stalePairs))
	work := func(i int) error { return q.evaluateMove(q.stalePairs[i], &results[i]) }
	if !q.isInitialized {
		results = make([]taskResult, variableCount)
		work = func(u int) (err error) {
			progress.Report(ctx, "variables tested", u, variableCount)
			var localResult taskResult // avoids false sharing between adjacent results
			for v := u + 1; v < variableCount && err == nil; v++ {
				err = cmp.Or(q.evaluateMove(Edge{u, v}, &localResult), ctx.Err())
			}
			results[u] = localResult
			return err
		}
	}
	err = parallel.Try(ctx, len(results), work)
	for _, b := range results {
		for _, e := range b.improvingMoves {
			heap.Push(&q.entries, &e)
		}
		for _, e := range b.blockedEdges {
			q.deferMove(e)
		}
		testCount += b.testCount
	}
	if len(q.entries) > 2*q.sizeAfterCompaction+variableCount {
		// Stale entries retain their separators, which may be large.
		q.entries = slices.DeleteFunc(q.entries, func(e *queueEntry) bool { return e.version != q.versions[e.Edge] })
		heap.Init(&q.entries)
		q.sizeAfterCompaction = len(q.entries)
	}
	q.isInitialized, q.stalePairs = true, q.stalePairs[:0]
	return testCount, err
}

func (q *moveQueue) deferMove(e Edge) {
	isAddition := !q.model.HasEdge(e)
	if q.Adds && q.Deletes {
		q.blockedMoves[isAddition] = append(q.blockedMoves[isAddition], e)
	}
}

func (q *moveQueue) selectMove(ctx context.Context, isUnvisited func(Edge) bool) (step Step, err error) {
	for {
		if err := ctx.Err(); err != nil {
			return step, err
		}
		if !q.isInitialized || len(q.stalePairs) > 0 {
			testCount, err := q.testStalePairs(ctx)
			step.TestCount += testCount
			if err != nil {
				return step, err
			}
		}
		if len(q.entries) == 0 {
			return step, nil
		}
		top := heap.Pop(&q.entries).(*queueEntry)
		if top.version != q.versions[top.Edge] {
			continue
		}
		conditioningSet, ok := q.findSeparator(top.Edge)
		switch {
		case !ok:
			q.deferMove(top.Edge)
		case !slices.Equal(conditioningSet, top.ConditioningSet):
			q.stalePairs = append(q.stalePairs, top.Edge)
		case !isUnvisited(top.Edge):
			// After any other move it may lead to an unvisited model.
			defer heap.Push(&q.entries, top)
		default:
			step.Selected = &top.Move
			return step, nil
		}
	}
}

func (q *moveQueue) applyMove(_ context.Context, move Move) error {
	if family, ok := q.model.family.(cliqueSplitter); ok && !move.Add {
		family.splitClique(move.U, move.V, move.ConditioningSet)
	}
	g := q.model.graph
	g.toggleEdge(move.Edge)
	q.model.class = nil
	q.stalePairs = append(append(q.stalePairs, move.Edge), q.blockedMoves[!move.Add]...)
	delete(q.blockedMoves, !move.Add)
	for _, endpoints := range [][2]int{{move.U, move.V}, {move.V, move.U}} {
		for _, v := range g.neighbours[endpoints[1]] {
			if v != endpoints[0] && v < g.variableCount {
				q.stalePairs = append(q.stalePairs, NewEdge(endpoints[0], v))
			}
		}
	}
	slices.SortFunc(q.stalePairs, compareEdges)
	q.stalePairs = slices.Compact(q.stalePairs)
	for _, e := range q.stalePairs {
		q.versions[e]++
	}
	return nil
}

// moveHeap implements heap.Interface, with the maximum gain at the top.
type moveHeap []*queueEntry

func (h moveHeap) Len() int      { return len(h) }
func (h moveHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *moveHeap) Push(e any)   { *h = append(*h, e.(*queueEntry)) }

func (h moveHeap) Less(i, j int) bool {
	if h[i].gain != h[j].gain {
		return h[i].gain > h[j].gain
	}
	return compareEdges(h[i].Edge, h[j].Edge) < 0
}

func (h *moveHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
