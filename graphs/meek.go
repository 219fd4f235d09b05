package graphs

import "math/bits"

// A TriplePredicate tests the path left, middle, right. It is symmetric in left and right. A nil predicate is false.
type TriplePredicate func(left, middle, right int) bool

func (p TriplePredicate) holds(left, middle, right int) bool {
	return p != nil && p(left, middle, right)
}

// FindMeekPremise returns the other nodes by which a rule of Meek (1995) orients the undirected edge u - v as u -> v,
// or nil if the rule does not apply. It does not rely on an unshielded triple that satisfies isAmbiguous.
//
//	rule 1: a -> u, where a and v are not adjacent
//	rule 2: u -> a -> v
//	rule 3: u - a -> v and u - b -> v, where a and b are not adjacent
//	rule 4: a -> b -> v, both adjacent to u, where a and v are not adjacent; only background knowledge needs it
func (g *Graph) FindMeekPremise(rule, u, v int, isAmbiguous TriplePredicate) []int {
	switch rule {
	case 1:
		a := g.findNonadjacentNode(g.Parents(u), g.Parents(u), u, v, isAmbiguous)
		if a >= 0 {
			return []int{a}
		}
	case 2:
		if g.Children(u).Intersects(g.Parents(v)) {
			return []int{g.Children(u).Intersection(g.Parents(v)).First()}
		}
	case 3:
		if g.Neighbours(u).IntersectionLen(g.Parents(v)) < 2 {
			return nil
		}
		for a := range g.Neighbours(u).Intersection(g.Parents(v)).All() {
			b := g.findNonadjacentNode(g.Neighbours(u), g.Parents(v), u, a, isAmbiguous)
			if b >= 0 {
				return []int{a, b}
			}
		}
	case 4:
		adjacentNodes := g.AdjacentNodes(u)
		for b := range g.Parents(v).Intersection(adjacentNodes).All() {
			a := g.findNonadjacentNode(g.Parents(b), adjacentNodes, u, v, isAmbiguous)
			if a >= 0 {
				return []int{a, b}
			}
		}
	}
	return nil
}

// findNonadjacentNode returns the first member of both s and t, other than v, that is not adjacent to v and forms an
// unambiguous triple with middle and v. It returns -1 if there is none.
func (g *Graph) findNonadjacentNode(s, t Set, middle, v int, isAmbiguous TriplePredicate) int {
	for i, word := range s {
		word &= t[i]
		for kind := Kind(0); kind < rowKindCount && word != 0; kind++ {
			word &^= g.row(kind, v)[i]
		}
		for ; word != 0; word &= word - 1 {
			a := i*wordBits + bits.TrailingZeros64(word)
			if a != v && !isAmbiguous.holds(a, middle, v) {
				return a
			}
		}
	}
	return -1
}

// IsCompelled reports whether Meek's first three rules orient the undirected edge u - v as u -> v.
func (g *Graph) IsCompelled(u, v int) bool { return g.isCompelledByRules(3, u, v) }

func (g *Graph) isCompelledByRules(ruleCount, u, v int) bool {
	for rule := 1; rule <= ruleCount; rule++ {
		if g.FindMeekPremise(rule, u, v, nil) != nil {
			return true
		}
	}
	return false
}

// OrientCompelledEdges orients each undirected edge whose opposite orientation would create a cycle or a new
// v-structure, by the first three rules of Meek (1995).
func (g *Graph) OrientCompelledEdges() { g.applyMeekRules(3) }

// OrientMaximally is OrientCompelledEdges with all four rules, for a graph that includes background knowledge.
func (g *Graph) OrientMaximally() { g.applyMeekRules(4) }

func (g *Graph) applyMeekRules(ruleCount int) {
	for hasChanged := true; hasChanged; {
		hasChanged = false
		for u := range g.n {
			for v := range g.Neighbours(u).All() {
				if g.isCompelledByRules(ruleCount, u, v) {
					g.orientEdge(u, v)
					hasChanged = true
				}
			}
		}
	}
}

// Direct replaces the edges between from and to by from -> to.
func (g *Graph) Direct(from, to int) {
	g.Remove(Directed, to, from)
	g.Remove(Bidirected, from, to)
	g.orientEdge(from, to)
}

// OrientAround directs the undirected edges at v: into v from the members of parents, and out of v otherwise.
func (g *Graph) OrientAround(v int, parents Set) {
	for u := range g.Neighbours(v).All() {
		if parents.Has(u) {
			g.orientEdge(u, v)
		} else {
			g.orientEdge(v, u)
		}
	}
}

// ListUnshieldedTriples returns the paths Left, Middle, Right whose endpoints are not adjacent, whatever the kinds
// of their edges, in order of Middle.
func (g *Graph) ListUnshieldedTriples() (triples []Collider) {
	for middle := range g.n {
		endpoints := g.AdjacentNodes(middle).Members()
		for i, left := range endpoints {
			for _, right := range endpoints[i+1:] {
				if !g.IsAdjacent(left, right) {
					triples = append(triples, Collider{left, middle, right})
				}
			}
		}
	}
	return triples
}
