package graphs

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A Search holds the shortest paths from one node of a Network.
type Search struct {
	Order       []int     // the reachable nodes, by increasing distance
	Distance    []float64 // infinite for unreachable nodes
	Predecessor []Step    // the step towards the source; its Node is -1 if there is none

	net     *Network
	mode    Mode
	weights []float64
	queue   minHeap
}

// Search finds the shortest paths from source. Edge e has the length
// weights[e], which may not be negative; nil means that all are 1.
func (net *Network) Search(source int, mode Mode, weights []float64) *Search {
	s := net.newSearch(mode, weights)
	s.run(source)
	return s
}

func (net *Network) newSearch(mode Mode, weights []float64) *Search {
	return &Search{
		Distance: slices.Repeat([]float64{math.Inf(1)}, net.n), Predecessor: slices.Repeat([]Step{{-1, -1}}, net.n),
		net: net, mode: mode, weights: weights,
	}
}

func (s *Search) run(source int) {
	for _, v := range s.Order {
		s.Distance[v], s.Predecessor[v] = math.Inf(1), Step{-1, -1}
	}
	s.Order, s.Distance[source] = s.Order[:0], 0
	if s.weights == nil {
		s.runBreadthFirst(source)
	} else {
		s.runDijkstra(source)
	}
}

func (s *Search) runBreadthFirst(source int) {
	index := s.net.ensureIndex(s.mode)
	s.Order = append(s.Order, source)
	for next := 0; next < len(s.Order); next++ {
		v := s.Order[next]
		for step := range index.steps(v) {
			if s.relaxEdge(v, step, 1) {
				s.Order = append(s.Order, step.Node)
			}
		}
	}
}

// runDijkstra is the algorithm of Dijkstra (1959).
func (s *Search) runDijkstra(source int) {
	index := s.net.ensureIndex(s.mode)
	for s.queue.push(heapEntry{source, 0}); len(s.queue) > 0; {
		minEntry := s.queue.pop()
		if minEntry.distance > s.Distance[minEntry.node] {
			continue
		}
		s.Order = append(s.Order, minEntry.node)
		for step := range index.steps(minEntry.node) {
			if s.relaxEdge(minEntry.node, step, s.weights[step.Edge]) {
				s.queue.push(heapEntry{step.Node, s.Distance[step.Node]})
			}
		}
	}
}

func (s *Search) relaxEdge(v int, step Step, length float64) bool {
	if s.Distance[v]+length >= s.Distance[step.Node] {
		return false
	}
	s.Distance[step.Node], s.Predecessor[step.Node] = s.Distance[v]+length, Step{v, step.Edge}
	return true
}

type heapEntry struct {
	node     int
	distance float64
}

// A minHeap is a binary heap ordered by distance. container/heap would allocate for each entry.
type minHeap []heapEntry

func (f *minHeap) push(c heapEntry) {
	heap, i := append(*f, c), len(*f)
	for ; i > 0 && heap[(i-1)/2].distance > c.distance; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *f = c, heap
}

func (f *minHeap) pop() heapEntry {
	heap, size := *f, len(*f)-1
	minEntry, lastEntry, i := heap[0], heap[size], 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		if heap[child+1].distance < heap[child].distance {
			child++
		}
		if heap[child].distance >= lastEntry.distance {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], *f = lastEntry, heap[:size]
	return minEntry
}

// A Path is its nodes and the edges between them.
type Path struct{ Nodes, Edges []int }

func (p Path) reverse() Path {
	p = Path{slices.Clone(p.Nodes), slices.Clone(p.Edges)}
	slices.Reverse(p.Nodes)
	slices.Reverse(p.Edges)
	return p
}

// PathTo returns a shortest path to v, which is empty if v was not reached.
func (s *Search) PathTo(v int) Path {
	if math.IsInf(s.Distance[v], 1) {
		return Path{}
	}
	reversePath := Path{Nodes: []int{v}}
	for step := s.Predecessor[v]; step.Node >= 0; step = s.Predecessor[step.Node] {
		reversePath.Nodes = append(reversePath.Nodes, step.Node)
		reversePath.Edges = append(reversePath.Edges, step.Edge)
	}
	return reversePath.reverse()
}

// isTight reports whether reverseStep from v lies on a shortest path.
func (s *Search) isTight(v int, reverseStep Step) bool {
	const tolerance = 1e-10
	previousDistance := s.Distance[reverseStep.Node]
	if s.weights == nil {
		return previousDistance < s.Distance[v]
	}
	return reverseStep == s.Predecessor[v] ||
		previousDistance < s.Distance[v] && previousDistance+s.weights[reverseStep.Edge] <= s.Distance[v]*(1+tolerance)
}

// CountPaths returns the number of shortest paths to each node.
func (s *Search) CountPaths() []float64 {
	counts := make([]float64, s.net.n)
	countPaths(counts, s.Order[0], s.appendLinks(nil))
	return counts
}

// A link holds the endpoints of an edge on a shortest path.
type link struct{ from, to int32 }

// appendLinks appends to links so that the links into a node precede the links out of it.
func (s *Search) appendLinks(links []link) []link {
	index := s.net.ensureIndex(s.mode.reverse())
	for _, v := range s.Order[1:] {
		for reverseStep := range index.steps(v) {
			if s.isTight(v, reverseStep) {
				links = append(links, link{int32(reverseStep.Node), int32(v)})
			}
		}
	}
	return links
}

// countPaths stores the number of shortest paths from source to each node in counts, which must be zeroed.
func countPaths(counts []float64, source int, links []link) {
	counts[source] = 1
	for _, l := range links {
		counts[l.to] += counts[l.from]
	}
}

// ListPathsTo returns every shortest path to each of the targets.
func (s *Search) ListPathsTo(ctx context.Context, targets []int) (paths []Path, err error) {
	var extendBackwards func(reversePath Path)
	extendBackwards = func(reversePath Path) {
		v := reversePath.Nodes[len(reversePath.Nodes)-1]
		if v == s.Order[0] {
			paths = append(paths, reversePath.reverse())
			err = cmp.Or(ctx.Err(), checkResultCount(len(paths)))
		}
		for step := range s.net.Steps(v, s.mode.reverse()) {
			if err == nil && s.isTight(v, step) {
				extendBackwards(Path{append(reversePath.Nodes, step.Node), append(reversePath.Edges, step.Edge)})
			}
		}
	}
	counts := s.CountPaths()
	for _, v := range targets {
		if float64(len(paths))+counts[v] > MaxResultCount {
			return nil, ErrTooManyResults
		}
		if err == nil && counts[v] > 0 {
			extendBackwards(Path{Nodes: []int{v}})
		}
	}
	return paths, err
}
