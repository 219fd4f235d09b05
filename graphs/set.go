package graphs

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

const wordBits = 64

// A Set is a bitset of nodes. Its capacity is fixed by NewSet, and the operands of one operation must have
// the same capacity. Methods without a result modify the set in place.
type Set []uint64

func countWords(n int) int { return (n + wordBits - 1) / wordBits }

// NewSet returns a set of members with capacity for the nodes 0 to n-1.
func NewSet(n int, members ...int) Set {
	s := make(Set, countWords(n))
	for _, v := range members {
		s.Add(v)
	}
	return s
}

// FullSet returns the set of the nodes 0 to n-1.
func FullSet(n int) Set {
	s := NewSet(n)
	for i := range s {
		s[i] = ^uint64(0)
	}
	trailingBits := n % wordBits
	if trailingBits != 0 {
		s[len(s)-1] = 1<<trailingBits - 1
	}
	return s
}

// newSets returns count empty sets in one allocation.
func newSets(count, n int) []Set {
	wordCount := countWords(n)
	sets, storage := make([]Set, count), make(Set, count*wordCount)
	for i := range sets {
		sets[i] = storage[i*wordCount : (i+1)*wordCount : (i+1)*wordCount]
	}
	return sets
}

// Has reports whether v is a member.
func (s Set) Has(v int) bool { return s[uint(v)/wordBits]>>(uint(v)%wordBits)&1 != 0 }

// Add makes v a member.
func (s Set) Add(v int) { s[uint(v)/wordBits] |= 1 << (uint(v) % wordBits) }

// Remove deletes v from s.
func (s Set) Remove(v int) { s[uint(v)/wordBits] &^= 1 << (uint(v) % wordBits) }

// AddAll adds the members of t.
func (s Set) AddAll(t Set) {
	for i, word := range t[:len(s)] {
		s[i] |= word
	}
}

// RemoveAll deletes the members of t from s.
func (s Set) RemoveAll(t Set) {
	for i, word := range t[:len(s)] {
		s[i] &^= word
	}
}

// RetainAll deletes the members of s that are not in t.
func (s Set) RetainAll(t Set) { s.SetIntersection(s, t) }

// SetIntersection makes s the intersection of a and b.
func (s Set) SetIntersection(a, b Set) {
	a, b = a[:len(s)], b[:len(s)]
	for i := range s {
		s[i] = a[i] & b[i]
	}
}

// Clone returns a copy.
func (s Set) Clone() Set { return slices.Clone(s) }

// Union returns a new set of the members of s or t.
func (s Set) Union(t Set) Set { u := s.Clone(); u.AddAll(t); return u }

// Intersection returns a new set of the members of both s and t.
func (s Set) Intersection(t Set) Set { u := s.Clone(); u.RetainAll(t); return u }

// Difference returns a new set of the members of s that are not in t.
func (s Set) Difference(t Set) Set { u := s.Clone(); u.RemoveAll(t); return u }

// Len returns the number of members.
func (s Set) Len() int { return s.IntersectionLen(s) }

// IntersectionLen returns the size of the intersection with t.
func (s Set) IntersectionLen(t Set) (count int) {
	for i, word := range t[:len(s)] {
		count += bits.OnesCount64(s[i] & word)
	}
	return count
}

// IsEmpty reports whether there are no members.
func (s Set) IsEmpty() bool { return !s.Intersects(s) }

// Intersects reports whether s and t have a common member.
func (s Set) Intersects(t Set) bool {
	for i, word := range t[:len(s)] {
		if s[i]&word != 0 {
			return true
		}
	}
	return false
}

// IsSubset reports whether every member of s is in t.
func (s Set) IsSubset(t Set) bool {
	for i, word := range t[:len(s)] {
		if s[i]&^word != 0 {
			return false
		}
	}
	return true
}

// Equal reports whether s and t have the same members.
func (s Set) Equal(t Set) bool { return slices.Equal(s, t) }

// First returns the smallest member, or -1 if s is empty.
func (s Set) First() int {
	for v := range s.All() {
		return v
	}
	return -1
}

// last returns the largest member, or -1 if s is empty.
func (s Set) last() int {
	for i, word := range slices.Backward(s) {
		if word != 0 {
			return i*wordBits + bits.Len64(word) - 1
		}
	}
	return -1
}

// All yields the members in increasing order. The loop body may remove the current member.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i*wordBits + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Members returns the members in increasing order.
func (s Set) Members() []int {
	members := make([]int, 0, s.Len())
	for v := range s.All() {
		members = append(members, v)
	}
	return members
}

// Key returns a map key that is equal for equal sets.
func (s Set) Key() string {
	key := make([]byte, 0, 8*len(s))
	for _, word := range s {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	return string(key)
}

// FindMaximalSets returns the indexes of the sets that are contained in no other. Of equal sets, only the first
// is returned.
func FindMaximalSets(sets []Set) []int {
	return findUndominated(sets, Set.IsSubset)
}

// FindMinimalSets returns the indexes of the sets that contain no other. Of equal sets, only the first is
// returned.
func FindMinimalSets(sets []Set) []int {
	return findUndominated(sets, func(s, t Set) bool { return t.IsSubset(s) })
}

func findUndominated(sets []Set, isDominatedBy func(s, t Set) bool) (selectedIndexes []int) {
next:
	for i, s := range sets {
		for j, t := range sets {
			if j != i && isDominatedBy(s, t) && (j < i || !s.Equal(t)) {
				continue next
			}
		}
		selectedIndexes = append(selectedIndexes, i)
	}
	return selectedIndexes
}
