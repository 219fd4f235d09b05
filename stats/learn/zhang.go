package learn

import (
	"slices"

	"chordal/graphs"
)

// ZhangRules enables each of the ten orientation rules of Zhang (2008). Rule 1 has index 0.
type ZhangRules [10]bool

// A pagOrienter applies Zhang's rules. Each of its rule methods takes an edge whose mark at b is a circle, and
// replaces that circle if the rule applies. In the comments, * is any mark.
type pagOrienter struct {
	*graphs.PAG
	search *causalSearch
	// verifyPath, if set, must accept a discriminating path before rule 4 uses it. Otherwise it removes an edge.
	verifyPath func(path []int) bool
	rule       int
	hasChanged bool
}

// applyZhangRules applies the enabled rules to s.PAG until none changes it.
func (s *causalSearch) applyZhangRules(isEnabled ZhangRules, verifyPath func(path []int) bool) {
	o := &pagOrienter{PAG: s.PAG, search: s, verifyPath: verifyPath, hasChanged: true}
	rules := []func(b, c int){
		o.applyNonColliderRule, o.applyAncestorRule, o.applyDoubleTriangleRule, o.applyDiscriminatingPathRule,
		o.applyCirclePathRule, o.applyUndirectedEdgeRule, o.applyTailCircleRule, o.applyChainRule,
		o.applyDirectedPathRule, o.applyTwoPathRule,
	}
	for o.hasChanged && s.ctx.Err() == nil {
		o.hasChanged = false
		for i, applyRule := range rules {
			o.rule = i + 1
			if isEnabled[i] {
				o.visitCircles(applyRule)
			}
		}
	}
}

// visitCircles calls applyRule for each edge b o-* c.
func (o *pagOrienter) visitCircles(applyRule func(b, c int)) {
	for node := 0; node < o.Skeleton.Len() && o.search.ctx.Err() == nil; node++ {
		for neighbour := range o.Skeleton.Neighbours(node).All() {
			b, c := node, neighbour
			if o.rule > 2 {
				b, c = c, b
			}
			if o.Mark(c, b) == graphs.Circle {
				applyRule(b, c)
			}
		}
	}
}

// FormatEdge returns the edge of pag between u and v in a form such as "o->".
func FormatEdge(pag *graphs.PAG, u, v int) string {
	return string([]byte{" o<-"[pag.Mark(v, u)], '-', " o>-"[pag.Mark(u, v)]})
}

func (o *pagOrienter) setEdge(u int, atU, atV graphs.Mark, v int, premise ...int) {
	o.SetMark(v, u, atU)
	o.SetMark(u, v, atV)
	o.hasChanged = true
	o.search.OnStep.report(CausalStep{
		Kind: ZhangStep, Rule: o.rule, U: u, V: v, Set: premise, Edge: FormatEdge(o.PAG, u, v),
	})
}

// isUnshielded reports whether the path a, b, c is an unambiguous unshielded triple.
func (o *pagOrienter) isUnshielded(a, b, c int) bool {
	return a != c && o.Mark(a, c) == graphs.NoEdge && !o.search.ambiguousTriples.has(a, b, c)
}

// findNeighbour returns the first neighbour of v that satisfies predicate, or -1.
func (o *pagOrienter) findNeighbour(v int, predicate func(u int) bool) int {
	for u := range o.Skeleton.Neighbours(v).All() {
		if predicate(u) {
			return u
		}
	}
	return -1
}

// applyNonColliderRule is rule 1: an unshielded a *-> b o-* c gives b -> c.
func (o *pagOrienter) applyNonColliderRule(b, c int) {
	a := o.findNeighbour(b, func(a int) bool { return o.Mark(a, b) == graphs.Arrowhead && o.isUnshielded(a, b, c) })
	if a >= 0 {
		o.setEdge(b, graphs.Tail, graphs.Arrowhead, c, a)
	}
}

// applyAncestorRule is rule 2: c -> a *-> b or c *-> a -> b gives c *-> b.
func (o *pagOrienter) applyAncestorRule(b, c int) {
	a := o.findNeighbour(b, func(a int) bool {
		return o.Mark(c, a) == graphs.Arrowhead && o.Mark(a, b) == graphs.Arrowhead &&
			(o.IsParent(c, a) || o.IsParent(a, b))
	})
	if a >= 0 {
		o.setEdge(c, o.Mark(b, c), graphs.Arrowhead, b, a)
	}
}

// applyDoubleTriangleRule is rule 3: a *-> b <-* d with an unshielded a *-o c o-* d gives c *-> b.
func (o *pagOrienter) applyDoubleTriangleRule(b, c int) {
	isPremise := func(a int) bool { return o.Mark(a, b) == graphs.Arrowhead && o.Mark(a, c) == graphs.Circle }
	for a := range o.Skeleton.Neighbours(b).All() {
		if !isPremise(a) {
			continue
		}
		d := o.findNeighbour(b, func(d int) bool { return isPremise(d) && o.isUnshielded(a, c, d) })
		if d >= 0 {
			o.setEdge(c, o.Mark(b, c), graphs.Arrowhead, b, a, d)
			return
		}
	}
}

// applyDiscriminatingPathRule is rule 4: a discriminating path d, ..., a, b, c gives b -> c if b is in the separator
// of d and c, and a <-> b <-> c otherwise.
func (o *pagOrienter) applyDiscriminatingPathRule(b, c int) {
	for a := range o.Skeleton.Neighbours(b).All() {
		path := o.FindDiscriminatingPath(a, b, c)
		switch {
		case path == nil:
			continue
		case o.verifyPath != nil && !o.verifyPath(path):
			o.hasChanged = true
		case o.search.Has(path[0], c, b):
			o.setEdge(b, graphs.Tail, graphs.Arrowhead, c, path...)
		default:
			o.setEdge(a, graphs.Arrowhead, graphs.Arrowhead, b, path...)
			o.setEdge(b, graphs.Arrowhead, graphs.Arrowhead, c, path...)
		}
		return
	}
}

// applyCirclePathRule is rule 5: if b o-o c closes an uncovered cycle of such edges, they all become undirected.
func (o *pagOrienter) applyCirclePathRule(b, c int) {
	isCircleEdge := func(u, v int) bool { return o.HasEdge(u, graphs.Circle, graphs.Circle, v) }
	closesCycle := func(path []int) bool {
		last := path[len(path)-1]
		return len(path) > 3 && isCircleEdge(last, b) && o.isUnshielded(path[len(path)-2], last, b) &&
			o.isUnshielded(last, b, c)
	}
	path := o.FindUncoveredPath(b, c, isCircleEdge, o.search.ambiguousTriples.has, closesCycle)
	for i, u := range path {
		o.setEdge(u, graphs.Tail, graphs.Tail, path[(i+1)%len(path)], path...)
	}
}

// applyUndirectedEdgeRule is rule 6: a --- b o-* c gives b --* c.
func (o *pagOrienter) applyUndirectedEdgeRule(b, c int) {
	a := o.findNeighbour(b, func(a int) bool { return o.HasEdge(a, graphs.Tail, graphs.Tail, b) })
	if a >= 0 {
		o.setEdge(b, graphs.Tail, o.Mark(b, c), c, a)
	}
}

// applyTailCircleRule is rule 7: an unshielded a --o b o-* c gives b --* c.
func (o *pagOrienter) applyTailCircleRule(b, c int) {
	a := o.findNeighbour(b, func(a int) bool {
		return o.HasEdge(a, graphs.Tail, graphs.Circle, b) && o.isUnshielded(a, b, c)
	})
	if a >= 0 {
		o.setEdge(b, graphs.Tail, o.Mark(b, c), c, a)
	}
}

// applyChainRule is rule 8: b -> a -> c or b --o a -> c turns b o-> c into b -> c.
func (o *pagOrienter) applyChainRule(b, c int) {
	a := o.findNeighbour(b, func(a int) bool {
		return o.Mark(a, b) == graphs.Tail && o.Mark(b, a) != graphs.Tail && o.IsParent(a, c)
	})
	if a >= 0 && o.Mark(b, c) == graphs.Arrowhead {
		o.setEdge(b, graphs.Tail, graphs.Arrowhead, c, a)
	}
}

// findDirectedPath returns an uncovered, potentially directed path first, second, ..., last, or nil.
func (o *pagOrienter) findDirectedPath(first, second, last int) []int {
	return o.FindUncoveredPath(first, second, o.IsPossibleParent, o.search.ambiguousTriples.has,
		func(path []int) bool { return path[len(path)-1] == last })
}

// applyDirectedPathRule is rule 9: an uncovered, potentially directed path b, a, ..., c, where a and c are not
// adjacent, turns b o-> c into b -> c.
func (o *pagOrienter) applyDirectedPathRule(b, c int) {
	for a := range o.Skeleton.Neighbours(b).All() {
		if o.Mark(b, c) != graphs.Arrowhead || !o.isUnshielded(a, b, c) {
			continue
		}
		path := o.findDirectedPath(b, a, c)
		if path != nil {
			o.setEdge(b, graphs.Tail, graphs.Arrowhead, c, path...)
			return
		}
	}
}

// applyTwoPathRule is rule 10: uncovered, potentially directed paths from b to two parents of c, whose second nodes are
// distinct and not adjacent, turn b o-> c into b -> c.
func (o *pagOrienter) applyTwoPathRule(b, c int) {
	parents := slices.DeleteFunc(o.Skeleton.Neighbours(c).Members(), func(a int) bool { return !o.IsParent(a, c) })
	if o.Mark(b, c) != graphs.Arrowhead || len(parents) < 2 {
		return
	}
	var paths []Arc // the second and the last node of each path
	for second := range o.Skeleton.Neighbours(b).All() {
		for _, parent := range parents {
			if second == c || o.findDirectedPath(b, second, parent) == nil {
				continue
			}
			for _, path := range paths {
				if path.To != parent && o.isUnshielded(path.From, b, second) {
					o.setEdge(b, graphs.Tail, graphs.Arrowhead, c, path.To, parent)
					return
				}
			}
			paths = append(paths, Arc{second, parent})
		}
	}
}
