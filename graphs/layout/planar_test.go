package layout

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// newNestedPlanarGraph puts each new node in a triangular face, and joins it to one or more of the corners.
// The graph is connected and planar, and its nodes are shuffled.
func newNestedPlanarGraph(random *rand.Rand, n int) Graph {
	permutation := random.Perm(n)
	g := Graph{
		NodeCount: n,
		Edges:     []Edge{{From: permutation[0], To: permutation[1]}, {From: permutation[1], To: permutation[2]}},
	}
	faces := [][3]int{[3]int(permutation), [3]int(permutation)}
	for _, v := range permutation[3:] {
		i, requiredCorner := random.IntN(len(faces)), random.IntN(3)
		corners := faces[i]
		faces = slices.Delete(faces, i, i+1)
		for j, corner := range corners {
			faces = append(faces, [3]int{v, corner, corners[(j+1)%3]})
			if j == requiredCorner || random.IntN(2) == 0 {
				g.Edges = append(g.Edges, Edge{From: corner, To: v})
			}
		}
	}
	return g
}

func findFaces(g Graph, random *rand.Rand) []face {
	return findPlanarFaces(g.NodeCount, newStressModel(g.buildAdjacency()).edges, random)
}

func TestFacesTraverseEachEdgeOncePerDirectionAndSatisfyEuler(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		g := newNestedPlanarGraph(random, 3+i%(nodeSetCapacity-2))
		faces, traversalCounts := findFaces(g, random), map[[2]int]int{}
		for _, f := range faces {
			for j, v := range f.walk {
				traversalCounts[[2]int{v, f.walk[(j+1)%len(f.walk)]}]++
			}
		}
		hasWrongCount := func(e Edge) bool {
			return traversalCounts[[2]int{e.From, e.To}] != 1 || traversalCounts[[2]int{e.To, e.From}] != 1
		}
		if g.NodeCount-len(g.Edges)+len(faces) != 2 || len(traversalCounts) != 2*len(g.Edges) ||
			slices.ContainsFunc(g.Edges, hasWrongCount) {
			t.Fatalf("%v has the faces %v", g, faces)
		}
	}
}

func TestNonPlanarGraphsHaveNoFaces(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for name, words := range map[string]string{
		"K5 with a tail": "abcde ef fg",
		"K3,3":           "ax ay az bx by bz cx cy cz",
		"Petersen":       "ab bc cd de ea af bg ch di ej fh hj jg gi if",
	} {
		for range 20 {
			faces := findFaces(newGraphFromCliques(words), random)
			if faces != nil {
				t.Fatalf("%s has the faces %v", name, faces)
			}
		}
	}
}

func TestPlanarGraphsHaveNoCrossing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for n := 8; n <= 30; n++ {
		for _, g := range []Graph{newNestedPlanarGraph(random, n), newOuterplanarGraph(random, n+20)} {
			positions := runAutoLayout(t, g).Positions
			if CountCrossings(g, positions) > 0 || findMinDistance(positions) < 0.4 {
				t.Errorf("%d crossings, and nodes %.2f apart, in %v", CountCrossings(g, positions),
					findMinDistance(positions), g)
			}
		}
	}
}

func BenchmarkPlanar(b *testing.B) {
	g := newNestedPlanarGraph(rand.New(rand.NewPCG(1, 1)), 30)
	for b.Loop() {
		runAutoLayout(b, g)
	}
}
