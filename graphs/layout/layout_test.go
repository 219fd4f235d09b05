package layout

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// newGraphFromCliques returns the graph in which the letters of each word in words form a clique.
func newGraphFromCliques(words string) (g Graph) {
	letters := ""
	for word := range strings.FieldsSeq(words) {
		for i, letter := range word {
			if !strings.ContainsRune(letters, letter) {
				letters += string(letter)
			}
			for _, previousLetter := range word[:i] {
				g.Edges = append(g.Edges, Edge{
					From: strings.IndexRune(letters, previousLetter), To: strings.IndexRune(letters, letter),
				})
			}
		}
	}
	g.NodeCount = len(letters)
	return g
}

// newOuterplanarGraph joins each new node to both endpoints of an outer edge, so the graph is planar and chordal.
func newOuterplanarGraph(random *rand.Rand, n int) Graph {
	g := Graph{NodeCount: n, Edges: []Edge{{From: 0, To: 1}}}
	outerEdges := []Edge{g.Edges[0], g.Edges[0]}
	for v := 2; v < n; v++ {
		i := random.IntN(len(outerEdges))
		newEdges := []Edge{{From: outerEdges[i].From, To: v}, {From: outerEdges[i].To, To: v}}
		g.Edges, outerEdges = append(g.Edges, newEdges...), append(slices.Delete(outerEdges, i, i+1), newEdges...)
	}
	return g
}

// newSparseGraph returns a connected acyclic graph with about 1.4 edges for each node.
func newSparseGraph(random *rand.Rand, n int, directed bool) Graph {
	g := Graph{NodeCount: n}
	for v := 1; v < n; v++ {
		for range 1 + random.IntN(5)/3 {
			g.Edges = append(g.Edges, Edge{From: v - 1 - random.IntN(min(v, 8)), To: v, Directed: directed})
		}
	}
	return g
}

func findMinDistance(positions []Point) float64 {
	minDistance := math.Inf(1)
	for v, p := range positions {
		for _, q := range positions[:v] {
			minDistance = min(minDistance, p.Sub(q).Norm())
		}
	}
	return minDistance
}

func runAutoLayout(t testing.TB, g Graph) Placement {
	t.Helper()
	p, err := ComputeAuto(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestSmallPlanarGraphsHaveNoCrossing(t *testing.T) {
	var testGraphs []Graph
	for _, words := range []string{
		"ab bcd e", "uzy uyx yxw", "abc cde", "ab bc cd da", "abc dec ad be", "df fg gcb cbe cea", "abd ac", "abcd",
		"abcd cde", "ac bc ad bd ae be",
	} {
		testGraphs = append(testGraphs, newGraphFromCliques(words))
	}
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 60 {
		testGraphs = append(testGraphs, newOuterplanarGraph(random, 4+i%9))
	}
	for _, g := range testGraphs {
		positions := runAutoLayout(t, g).Positions
		if CountCrossings(g, positions) > 0 || findMinDistance(positions) < 0.4 {
			t.Errorf("%d crossings, and nodes %.2f apart, in %v", CountCrossings(g, positions),
				findMinDistance(positions), g)
		}
	}
}

func TestLayoutsAreDeterministicAndSeparateNodes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, n := range []int{0, 1, 2, 20, 50} {
		for _, g := range []Graph{newSparseGraph(random, n, false), newSparseGraph(random, n, true), {NodeCount: n}} {
			positions := runAutoLayout(t, g).Positions
			if !slices.Equal(positions, runAutoLayout(t, g).Positions) || !(findMinDistance(positions) >= 0.4) {
				t.Errorf("%d nodes: the layout changed, or nodes are %.2f apart", n, findMinDistance(positions))
			}
		}
	}
}

func TestLargeGridHasNoCrossing(t *testing.T) {
	const sideLength = 20
	g := Graph{NodeCount: sideLength * sideLength}
	for v := range g.NodeCount {
		if v%sideLength > 0 {
			g.Edges = append(g.Edges, Edge{From: v - 1, To: v})
		}
		if v >= sideLength {
			g.Edges = append(g.Edges, Edge{From: v - sideLength, To: v})
		}
	}
	crossingCount := CountCrossings(g, runAutoLayout(t, g).Positions)
	if crossingCount > 0 {
		t.Errorf("%d crossings", crossingCount)
	}
}

func TestDirectedEdgesPointDownAndAvoidOtherNodes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for n := 2; n < 40; n++ {
		g := newSparseGraph(random, n, true)
		p := ComputeLayered(g, nil)
		for i, e := range g.Edges {
			path := slices.Concat([]Point{p.Positions[e.From]}, p.Bends[i], []Point{p.Positions[e.To]})
			for j, to := range path[1:] {
				descent := path[j].Y - to.Y
				if descent <= 0 || descent > 1 {
					t.Fatalf("edge %v has the path %v", e, path)
				}
				for v, position := range p.Positions {
					if v != e.From && v != e.To &&
						position.Sub(position.ProjectOntoSegment(path[j], to)).Norm() < 0.25 {
						t.Fatalf("edge %v has the path %v, over the node at %v", e, path, position)
					}
				}
			}
		}
	}
}

func TestTreesHaveNoCrossing(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for n := 1; n < 60; n++ {
		g := Graph{NodeCount: n}
		for v := 1; v < n; v++ {
			g.Edges = append(g.Edges, Edge{From: random.IntN(v), To: v})
		}
		positions := ComputeTree(g, nil)
		if CountCrossings(g, positions) > 0 || findMinDistance(positions) < 1-1e-9 {
			t.Fatalf("a tree of %d nodes has a crossing or overlapping nodes", n)
		}
	}
}

func TestADenseDAGIsNotLayered(t *testing.T) {
	g := Graph{NodeCount: 60}
	for v := range g.NodeCount {
		for w := range v {
			g.Edges = append(g.Edges, Edge{From: w, To: v, Directed: true})
		}
	}
	if runAutoLayout(t, g).Layered {
		t.Error("the layout is layered, which needs 34,000 bends")
	}
}

func TestStressCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ComputeStress(ctx, newGraphFromCliques("abc")); !errors.Is(err, context.Canceled) {
		t.Errorf("actual %v, expected context.Canceled", err)
	}
}

func ExampleComputeTree() {
	fmt.Println(ComputeTree(Graph{NodeCount: 3, Edges: []Edge{{From: 0, To: 1}, {From: 0, To: 2}}}, []int{0}))
	// Output: [{0 1} {-0.5 0} {0.5 0}]
}

func BenchmarkAuto(b *testing.B) {
	for _, n := range []int{8, 50, 2000} {
		for _, directed := range []bool{false, true} {
			g := newSparseGraph(rand.New(rand.NewPCG(1, 1)), n, directed)
			b.Run(fmt.Sprintf("nodes=%d/directed=%t", n, directed), func(b *testing.B) {
				for b.Loop() {
					runAutoLayout(b, g)
				}
			})
		}
	}
}

func TestPathIsHorizontal(t *testing.T) {
	for _, path := range []string{"ab bc", "ab bc cd de ef fg"} {
		positions, _ := ComputeStress(context.Background(), newGraphFromCliques(path)) // it is never cancelled
		minCorner, maxCorner := BoundingBox(positions)
		if maxCorner.Y-minCorner.Y > 1e-6 {
			t.Errorf("%s: %v", path, positions)
		}
	}
}
