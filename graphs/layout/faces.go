package layout

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A nodeSet has a bit for each node of a small graph.
type nodeSet uint64

const nodeSetCapacity = 64

func newNodeSet(nodes ...int) (set nodeSet) {
	for _, v := range nodes {
		set |= 1 << v
	}
	return set
}

func (s nodeSet) has(v int) bool        { return s>>v&1 != 0 }
func (s nodeSet) size() int             { return bits.OnesCount64(uint64(s)) }
func (s nodeSet) first() int            { return bits.TrailingZeros64(uint64(s)) }
func (s nodeSet) withoutFirst() nodeSet { return s & (s - 1) }

// A face is a region of a planar drawing. Its boundary walk may visit a node more than once.
type face struct {
	walk  []int
	nodes nodeSet
}

func newFace(walks ...[]int) face {
	walk := slices.Concat(walks...)
	return face{walk, newNodeSet(walk...)}
}

// A fragment is a connected subgraph that is not yet embedded, with the embedded nodes to which it attaches.
// A fragment with an empty interior is a single edge.
type fragment struct{ interior, attachments nodeSet }

// An embedding is a partial planar embedding, represented by its faces.
type embedding struct {
	faces             []face
	embeddedNodes     nodeSet
	pendingNeighbours []nodeSet // for each node, the opposite endpoints of its edges that are not embedded
	random            *rand.Rand
}

// findPlanarFaces returns the faces of a planar embedding of a connected graph, or nil if the graph is not
// planar. It embeds one path at a time, first those with only one admissible face (Demoucron, Malgrange and
// Pertuiset 1964). Ties are broken with random, so another call may return another embedding.
func findPlanarFaces(nodeCount int, edges [][2]int, random *rand.Rand) []face {
	e := &embedding{pendingNeighbours: make([]nodeSet, nodeCount), random: random}
	for _, edge := range edges {
		e.pendingNeighbours[edge[0]] |= newNodeSet(edge[1])
		e.pendingNeighbours[edge[1]] |= newNodeSet(edge[0])
	}
	startEdge := edges[random.IntN(len(edges))]
	e.faces = []face{newFace(startEdge[:])}
	e.markEmbedded(startEdge[:])
	for fragments := e.findFragments(); len(fragments) > 0; fragments = e.findFragments() {
		fragmentToEmbed, admissibleFaces := e.selectFragment(fragments)
		if len(admissibleFaces) == 0 {
			return nil
		}
		// The longest face is likely to be the outer face, which has the largest area.
		faceIndex := slices.MaxFunc(admissibleFaces, func(a, b int) int {
			return len(e.faces[a].walk) - len(e.faces[b].walk)
		})
		e.embedPath(e.findFragmentPath(fragmentToEmbed), faceIndex)
	}
	return e.faces
}

func (e *embedding) markEmbedded(path []int) {
	e.embeddedNodes |= newNodeSet(path...)
	for i, v := range path[1:] {
		e.pendingNeighbours[v] &^= newNodeSet(path[i])
		e.pendingNeighbours[path[i]] &^= newNodeSet(v)
	}
}

func (e *embedding) findFragments() (fragments []fragment) {
	visited := e.embeddedNodes
	for v, neighbours := range e.pendingNeighbours {
		if e.embeddedNodes.has(v) {
			for lowerNeighbours := neighbours & e.embeddedNodes &
				(newNodeSet(v) - 1); lowerNeighbours != 0; lowerNeighbours = lowerNeighbours.withoutFirst() {
				fragments = append(fragments, fragment{attachments: newNodeSet(v, lowerNeighbours.first())})
			}
		} else if !visited.has(v) {
			var f fragment
			for frontier := newNodeSet(v); frontier != 0; frontier &^= f.interior {
				w := frontier.first()
				f.interior = f.interior | newNodeSet(w)
				f.attachments = f.attachments | e.pendingNeighbours[w]&e.embeddedNodes
				frontier = frontier | e.pendingNeighbours[w]&^e.embeddedNodes
			}
			fragments, visited = append(fragments, f), visited|f.interior
		}
	}
	return fragments
}

// selectFragment returns a fragment with fewer than two admissible faces, or else an arbitrary one, and the
// faces that contain all its attachments. A fragment with one attachment can always be embedded, so it is
// selected last.
func (e *embedding) selectFragment(fragments []fragment) (fragmentToEmbed fragment, admissibleFaces []int) {
	e.random.Shuffle(len(fragments), func(i, j int) { fragments[i], fragments[j] = fragments[j], fragments[i] })
	multiAttachmentFragments := slices.DeleteFunc(slices.Clone(fragments), func(f fragment) bool {
		return f.attachments.size() == 1
	})
	if len(multiAttachmentFragments) > 0 {
		fragments = multiAttachmentFragments
	}
	for _, fragmentToEmbed = range fragments {
		admissibleFaces = admissibleFaces[:0]
		for i, f := range e.faces {
			if fragmentToEmbed.attachments&^f.nodes == 0 {
				admissibleFaces = append(admissibleFaces, i)
			}
		}
		if len(admissibleFaces) < 2 {
			break
		}
	}
	return fragmentToEmbed, admissibleFaces
}

// findFragmentPath returns a shortest path in f between two attachments or, if f has only one, an edge at that
// attachment.
func (e *embedding) findFragmentPath(f fragment) []int {
	from, otherAttachments := f.attachments.first(), f.attachments.withoutFirst()
	if f.interior == 0 {
		return []int{from, otherAttachments.first()}
	}
	if otherAttachments == 0 {
		return []int{from, (e.pendingNeighbours[from] & f.interior).first()}
	}
	unvisited := f.interior
	for queue := [][]int{{from}}; ; queue = queue[1:] {
		path := queue[0]
		neighbours := e.pendingNeighbours[path[len(path)-1]]
		if len(path) > 1 && neighbours&otherAttachments != 0 {
			return append(path, (neighbours & otherAttachments).first())
		}
		for candidates := neighbours & unvisited; candidates != 0; candidates = candidates.withoutFirst() {
			queue = append(queue, append(slices.Clip(path), candidates.first()))
		}
		unvisited &^= neighbours
	}
}

// embedPath embeds path in the face faceIndex. This splits the face in two, unless path is an edge to a new node.
func (e *embedding) embedPath(path []int, faceIndex int) {
	walk, lastIndex := e.faces[faceIndex].walk, len(path)-1
	start := slices.Index(walk, path[0])
	walk = slices.Concat(walk[start:], walk[:start])
	end := slices.Index(walk, path[lastIndex])
	if end < 0 {
		e.faces[faceIndex] = newFace(path, walk)
	} else {
		reversePath := slices.Clone(path[1:])
		slices.Reverse(reversePath)
		e.faces[faceIndex] = newFace(path[:lastIndex], walk[end:])
		e.faces = append(e.faces, newFace(walk[:end], reversePath))
	}
	e.markEmbedded(path)
}

// computeNestingDepth returns the sum, over all nodes, of the number of faces between the node and outerFace.
func computeNestingDepth(faces []face, outerFace face, nodeCount int) (sum int) {
	for visited := outerFace.nodes; visited.size() < nodeCount; {
		sum += nodeCount - visited.size()
		boundary := visited
		for _, f := range faces {
			if f.nodes&boundary != 0 {
				visited |= f.nodes
			}
		}
	}
	return sum
}
