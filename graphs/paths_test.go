package graphs

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// newRandomNetwork returns a network without parallel edges, and small integer weights so that path lengths tie.
func newRandomNetwork(r *rand.Rand, n int, directed bool) (*Network, []float64) {
	var from, to []int
	var weights []float64
	for u := range n {
		for v := range n {
			if (u < v || directed && u > v) && r.IntN(5) < 2 {
				from, to, weights = append(from, u), append(to, v), append(weights, float64(1+r.IntN(3)))
			}
		}
	}
	return NewNetwork(n, from, to, directed), weights
}

// findShortestByEnumeration returns the minimum length of a simple path from u to v, and the paths of that length.
func findShortestByEnumeration(
	t *testing.T, net *Network, weights []float64, u, v int,
) (minDistance float64, shortestPaths [][]int) {
	paths, _ := net.ListSimplePaths(t.Context(), u, NewSet(net.n, v), Out, net.n)
	minDistance = math.Inf(1)
	for _, path := range paths {
		length := float64(len(path) - 1)
		for i := 1; i < len(path) && weights != nil; i++ {
			length += weights[net.FindEdge(path[i-1], path[i], Out)] - 1
		}
		if length < minDistance {
			minDistance, shortestPaths = length, nil
		}
		if length == minDistance {
			shortestPaths = append(shortestPaths, path)
		}
	}
	return minDistance, shortestPaths
}

func TestShortestPathsAgreeWithEnumeration(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		net, weights := newRandomNetwork(r, n, r.IntN(2) == 0)
		if r.IntN(2) == 0 {
			weights = nil
		}
		nodeScores, edgeScores := make([]float64, n), make([]float64, len(net.from))
		for u := range n {
			s := net.Search(u, Out, weights)
			for v := range FullSet(n).Difference(NewSet(n, u)).All() {
				minDistance, shortestPaths := findShortestByEnumeration(t, net, weights, u, v)
				paths, _ := s.ListPathsTo(t.Context(), []int{v})
				if s.Distance[v] != minDistance || len(paths) != len(shortestPaths) {
					t.Errorf("from %d to %d: actual %v at %v, expected %v at %v", u, v, paths, s.Distance[v],
						shortestPaths, minDistance)
				}
				for _, path := range shortestPaths {
					for _, w := range path[1 : len(path)-1] {
						nodeScores[w] += 1 / float64(len(shortestPaths))
					}
					for i, w := range path[1:] {
						edgeScores[net.FindEdge(path[i], w, Out)] += 1 / float64(len(shortestPaths))
					}
				}
			}
		}
		isClose := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
		actual, _ := net.Betweenness(t.Context(), Out, weights)
		if !slices.EqualFunc(actual, nodeScores, isClose) {
			t.Errorf("betweenness %v, expected %v", actual, nodeScores)
		}
		actual, _ = net.EdgeBetweenness(t.Context(), Out, weights)
		if !slices.EqualFunc(actual, edgeScores, isClose) {
			t.Errorf("edge betweenness %v, expected %v", actual, edgeScores)
		}
	})
}

func TestStrongComponentsAreMutuallyReachable(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		net, _ := newRandomNetwork(r, n, true)
		for _, component := range net.StrongComponents() {
			findReachable := func(mode Mode) Set { return NewSet(n, net.Search(component[0], mode, nil).Order...) }
			expected := findReachable(Out).Intersection(findReachable(In)).Members()
			if !slices.Equal(component, expected) {
				t.Errorf("actual %v, expected %v", component, expected)
			}
		}
	})
}

func TestSpanningForestHasMinimumWeight(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		net, weights := newRandomNetwork(r, n, false)
		forest := net.SpanningForest(weights)
		buildSubforest := func(maxWeight float64) *Graph {
			g := New(n)
			for _, e := range forest {
				if weights[e] <= maxWeight {
					g.Add(Undirected, net.from[e], net.to[e])
				}
			}
			return g
		}
		if len(forest)+len(buildSubforest(math.Inf(1)).Components()) != n {
			t.Errorf("%v has a cycle", forest)
		}
		for e, weight := range weights {
			if buildSubforest(weight).Separates(NewSet(n, net.from[e]), NewSet(n, net.to[e]), NewSet(n)) {
				t.Errorf("edge %d would reduce the weight of %v", e, forest)
			}
		}
	})
}

func TestNeighbourhoodsContainNodesInDistanceRange(t *testing.T) {
	runTrials(t, func(r *rand.Rand, n int) {
		net, _ := newRandomNetwork(r, n, true)
		minDistance, maxDistance := r.IntN(2), 1+r.IntN(2)
		neighbourhoods, _ := net.Neighbourhoods(t.Context(), FullSet(n).Members(), Out, minDistance, maxDistance)
		for centre, actual := range neighbourhoods {
			s := net.Search(centre, Out, nil)
			expected := slices.DeleteFunc(s.Order, func(v int) bool {
				return s.Distance[v] < float64(minDistance) || s.Distance[v] > float64(maxDistance)
			})
			if !slices.Equal(actual, expected) {
				t.Errorf("centre %d: actual %v, expected %v", centre, actual, expected)
			}
		}
	})
}
