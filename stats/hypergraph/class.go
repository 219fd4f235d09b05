// Package hypergraph handles generating classes: the sets of variables that
// may interact in a hierarchical model, whatever the kind of data.
package hypergraph

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
)

// A Class lists generators, each in increasing order. None is empty or a subset of another. Maximal
// constructs one.
type Class [][]int

// Maximal returns the non-empty elements of sets that are not subsets of another, in their original order. Of
// duplicates it retains the first.
func Maximal(sets [][]int) Class {
	sortedSets, maxSize := make(Class, 0, len(sets)), 0
	for _, set := range sets {
		if !slices.IsSorted(set) {
			set = slices.Sorted(slices.Values(set))
		}
		if len(set) > 0 {
			sortedSets, maxSize = append(sortedSets, set), max(maxSize, len(set))
		}
	}
	index, isDuplicate := sortedSets.buildIndex(), sortedSets.markDuplicates()
	maximalSets := make(Class, 0, len(sortedSets))
	for i, set := range sortedSets {
		isSuperset := func(j int) bool { return len(sortedSets[j]) > len(set) && Contains(sortedSets[j], set) }
		if !isDuplicate[i] && (len(set) == maxSize || !slices.ContainsFunc(index.findCandidates(set), isSuperset)) {
			maximalSets = append(maximalSets, set)
		}
	}
	return maximalSets
}

// markDuplicates reports, for each set of c, whether it equals an earlier one.
func (c Class) markDuplicates() []bool {
	order, isDuplicate := indices.Range(len(c)), make([]bool, len(c))
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(slices.Compare(c[i], c[j]), i-j) })
	for i := 1; i < len(order); i++ {
		isDuplicate[order[i]] = slices.Equal(c[order[i]], c[order[i-1]])
	}
	return isDuplicate
}

// FromGraph returns the maximal cliques of g, in an order with the running intersection property if g is
// chordal.
func FromGraph(ctx context.Context, g *graphs.Graph) (Class, error) {
	if tree, err := g.RIP(); err == nil {
		return tree.Cliques, nil
	}
	return g.MaximalCliques(ctx)
}

// Contains reports whether set includes every member of subset. Both must be in increasing order.
func Contains(set, subset []int) bool {
	for _, v := range subset {
		i, ok := slices.BinarySearch(set, v)
		if !ok {
			return false
		}
		set = set[i+1:]
	}
	return true
}

// Intersection returns the members of a that are in b, which must be in increasing order.
func Intersection(a, b []int) (intersection []int) {
	for _, v := range a {
		if _, ok := slices.BinarySearch(b, v); ok {
			intersection = append(intersection, v)
		}
	}
	return intersection
}

// Variables returns the union of the generators, in increasing order.
func (c Class) Variables() []int {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(c...))))
}

// Covers reports whether set, which must be in increasing order, is a subset of a generator.
func (c Class) Covers(set []int) bool {
	return slices.ContainsFunc(c, func(generator []int) bool { return Contains(generator, set) })
}

// Includes reports whether every generator of other is a subset of a generator of c.
func (c Class) Includes(other Class) bool {
	index := c.buildIndex()
	return !slices.ContainsFunc(other, func(generator []int) bool { return !index.covers(generator) })
}

// Restrict returns the class of the generators' intersections with vars, which must be in increasing order.
func (c Class) Restrict(vars []int) Class {
	intersections := make([][]int, len(c))
	for i, generator := range c {
		intersections[i] = Intersection(generator, vars)
	}
	return Maximal(intersections)
}

// With returns the class in which the variables of term may interact too.
func (c Class) With(term []int) Class { return Maximal(append(slices.Clone(c), term)) }

// Without returns the largest subclass of c that excludes the interaction term, which must be in increasing
// order. For a term of two variables, that deletes their edge.
func (c Class) Without(term []int) Class {
	var sets [][]int
	for _, generator := range c {
		if !Contains(generator, term) {
			sets = append(sets, generator)
			continue
		}
		for _, v := range slices.Backward(term) {
			sets = append(sets, indices.Without(generator, v))
		}
	}
	return Maximal(sets)
}

// WithEdge returns c plus the cliques that an edge between u and v completes in the dependence graph.
func (c Class) WithEdge(ctx context.Context, u, v int) (Class, error) {
	if c.Covers([]int{min(u, v), max(u, v)}) {
		return c, nil
	}
	index := c.buildIndex()
	commonNeighbours := Intersection(index.findIntersecting([]int{u}).Variables(),
		index.findIntersecting([]int{v}).Variables())
	cliques := [][]int{nil}
	if len(commonNeighbours) > 0 {
		var err error
		cliques, err = index.findIntersecting(commonNeighbours).Restrict(commonNeighbours).buildGraph(
			commonNeighbours).MaximalCliques(ctx)
		if err != nil {
			return nil, err
		}
	}
	sets := slices.Clone(c)
	for _, clique := range cliques {
		sets = append(sets, append(indices.Pick(commonNeighbours, clique), u, v))
	}
	return Maximal(sets), nil
}

// Key returns a string that is equal for classes with the same generators, in any order.
func (c Class) Key() string {
	var key []byte
	for _, generator := range slices.SortedFunc(slices.Values(c), slices.Compare) {
		for _, v := range generator {
			key = binary.AppendUvarint(key, uint64(v)+1)
		}
		key = append(key, 0)
	}
	return string(key)
}

// Renumber returns c with each variable replaced by its index in vars, which must be in increasing order.
func (c Class) Renumber(vars []int) Class {
	result := make(Class, len(c))
	for i, generator := range c {
		result[i] = make([]int, len(generator))
		for j, v := range generator {
			result[i][j], _ = slices.BinarySearch(vars, v)
		}
	}
	return result
}

// buildGraph returns the dependence graph, whose node i is vars[i].
func (c Class) buildGraph(vars []int) *graphs.Graph {
	return graphs.FromSets(len(vars), c.Renumber(vars))
}

// A generatorIndex maps each variable to the generators that contain it, so that a local operation on a large class
// need not scan all of it.
type generatorIndex struct {
	class                Class
	generatorsByVariable map[int][]int
}

func (c Class) buildIndex() generatorIndex {
	generatorsByVariable := make(map[int][]int, len(c))
	for i, generator := range c {
		for _, v := range generator {
			generatorsByVariable[v] = append(generatorsByVariable[v], i)
		}
	}
	return generatorIndex{c, generatorsByVariable}
}

// findCandidates returns a superset of the indexes of the generators that contain set, which must not be empty.
func (x generatorIndex) findCandidates(set []int) []int {
	shortestList := x.generatorsByVariable[set[0]]
	for _, v := range set[1:] {
		generatorIndexes := x.generatorsByVariable[v]
		if len(generatorIndexes) < len(shortestList) {
			shortestList = generatorIndexes
		}
	}
	return shortestList
}

func (x generatorIndex) covers(set []int) bool {
	return slices.ContainsFunc(x.findCandidates(set), func(i int) bool { return Contains(x.class[i], set) })
}

// findIntersecting returns the generators that contain any of vars.
func (x generatorIndex) findIntersecting(vars []int) (generators Class) {
	var positions []int
	for _, v := range vars {
		positions = append(positions, x.generatorsByVariable[v]...)
	}
	slices.Sort(positions)
	for _, i := range slices.Compact(positions) {
		generators = append(generators, x.class[i])
	}
	return generators
}
