package learn

import (
	"fmt"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
)

// A ColliderRule decides whether an unshielded triple is a collider.
type ColliderRule uint8

// The last two rules find every subset of the neighbours of either endpoint that separates the endpoints.
const (
	FirstSeparator ColliderRule = iota // the middle node is not in the separator that removed the edge
	Conservative                       // it is in no separator; if in only some, the triple is ambiguous (Ramsey 2006)
	Majority                           // it is in fewer than half; if in exactly half, the triple is ambiguous
)

// MaxSubsetBits limits a search over all the subsets of a set to 2^MaxSubsetBits tests.
const MaxSubsetBits = 30

// A tripleSet is a set of unshielded triples.
type tripleSet map[graphs.Collider]bool

func (t tripleSet) has(left, middle, right int) bool {
	return len(t) > 0 && t[graphs.Collider{Left: min(left, right), Middle: middle, Right: max(left, right)}]
}

// isCollider reports whether the unshielded triple t is an unambiguous collider.
func (s *causalSearch) isCollider(t graphs.Collider) bool {
	return !s.ambiguousTriples[t] && !s.Has(t.Left, t.Right, t.Middle)
}

// A separatorTally counts the separators of a pair, and for each of its triples those that contain the middle node.
type separatorTally struct {
	triples        []graphs.Collider
	memberCounts   []int
	separatorCount int
}

// classifyTriples sets s.ambiguousTriples by rule, and edits the separators to agree with its decision on each other
// triple. If no set of neighbours separates the endpoints, the triple is ambiguous unless trustsFirstSeparator.
func (s *causalSearch) classifyTriples(rule ColliderRule, trustsFirstSeparator bool) {
	s.ambiguousTriples = tripleSet{}
	if rule == FirstSeparator {
		return
	}
	var tallies []separatorTally
	tallyIndexes := map[Arc]int{}
	for _, t := range s.skeleton.ListUnshieldedTriples() {
		i, ok := tallyIndexes[Arc{t.Left, t.Right}]
		if !ok {
			i, tallies = len(tallies), append(tallies, separatorTally{})
			tallyIndexes[Arc{t.Left, t.Right}] = i
		}
		tallies[i].triples = append(tallies[i].triples, t)
	}
	s.runParallel("unshielded triples tested", len(tallies), func(i int) { s.countSeparators(&tallies[i], rule) })
	for _, tally := range tallies {
		for i, memberCount := range tally.memberCounts {
			t, otherCount := tally.triples[i], tally.separatorCount-memberCount
			switch {
			case tally.separatorCount == 0 && trustsFirstSeparator:
			case memberCount == otherCount || rule == Conservative && min(memberCount, otherCount) > 0:
				s.ambiguousTriples[t] = true
				s.OnStep.report(CausalStep{Kind: AmbiguityStep, U: t.Left, Middle: t.Middle, V: t.Right})
			default:
				s.setMembership(t.Left, t.Right, t.Middle, memberCount > otherCount)
				s.setMembership(t.Right, t.Left, t.Middle, memberCount > otherCount)
			}
		}
	}
}

func (s Separators) setMembership(u, v, node int, isMember bool) {
	switch wasMember := slices.Contains(s[u][v], node); {
	case isMember && !wasMember:
		s[u][v] = append(slices.Clip(s[u][v]), node)
	case wasMember && !isMember:
		s[u][v] = append([]int{}, indices.Without(s[u][v], node)...)
	}
}

// countSeparators fills in the counts of tally. Under the conservative rule, it stops once every triple is ambiguous.
func (s *causalSearch) countSeparators(tally *separatorTally, rule ColliderRule) {
	u, v := tally.triples[0].Left, tally.triples[0].Right
	tally.memberCounts = make([]int, len(tally.triples))
	isUnanimous := func(memberCount int) bool { return memberCount == 0 || memberCount == tally.separatorCount }
	for _, endpoint := range []int{u, v} {
		neighbours := s.skeleton.Neighbours(endpoint).Members()
		if len(neighbours) > MaxSubsetBits {
			s.cancel(fmt.Errorf("variable %d has %d neighbours, but all their subsets can be tested only for up to %d",
				endpoint+1, len(neighbours), MaxSubsetBits))
		}
		for size := range len(neighbours) + 1 {
			for subset := range s.iterateSubsets(neighbours, size) {
				if s.computePValue(u, v, subset) < s.Alpha {
					continue
				}
				tally.separatorCount++
				for i, t := range tally.triples {
					tally.memberCounts[i] += indices.OneIf(slices.Contains(subset, t.Middle))
				}
				if rule == Conservative && !slices.ContainsFunc(tally.memberCounts, isUnanimous) {
					return
				}
			}
		}
	}
}
