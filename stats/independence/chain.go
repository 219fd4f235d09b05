package independence

import (
	"context"
	"fmt"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
)

// The Markov properties in this file apply to regression graphs, which include bidirected graphs, and to chain graphs
// in the interpretation of Lauritzen, Wermuth and Frydenberg.

// MaxBlockNodes is the maximum size of a block whose subsets are enumerated.
const MaxBlockNodes = 16

// ChainPairwise returns a statement for each missing edge of g: its endpoints are independent given their other
// anterior nodes (Sadeghi and Lauritzen 2014).
func ChainPairwise(g *graphs.Graph) (statements []Statement) {
	for u := range g.Len() {
		for v := u + 1; v < g.Len(); v++ {
			pair := g.Set(u, v)
			if !g.IsAdjacent(u, v) {
				statements = appendStatement(statements, []int{u}, g.Set(v), g.AnteriorSet(pair).Difference(pair))
			}
		}
	}
	return statements
}

// ChainLocal returns the statement of ConnectedSet for each single node.
func ChainLocal(g *graphs.Graph, chain graphs.Chain) (statements []Statement) {
	for _, block := range chain.Blocks {
		candidates := findNonSuccessors(g, chain, block)
		for _, v := range block {
			statements = appendLocalStatement(statements, g, []int{v}, candidates)
		}
	}
	return statements
}

// ConnectedSet returns a statement for each connected subset of a block: given its parents and undirected neighbours,
// it is independent of the nodes that are neither adjacent to it nor in a block that descends from its own
// (Richardson 2003; Drton 2009).
func ConnectedSet(ctx context.Context, g *graphs.Graph, chain graphs.Chain) (statements []Statement, err error) {
	skeleton := g.Skeleton()
	for _, block := range chain.Blocks {
		subsets, err := listSubsets(ctx, block)
		if err != nil {
			return nil, err
		}
		candidates := findNonSuccessors(g, chain, block)
		for _, set := range subsets {
			if len(skeleton.ComponentsWithin(g.Set(set...))) == 1 {
				statements = appendLocalStatement(statements, g, set, candidates)
			}
		}
	}
	return statements, nil
}

// Ordered returns the statements of each block about itself and its past, the earlier blocks of chain. In a block of
// bidirected edges, a connected set is independent of the past given its parents, and the components of a
// disconnected set are mutually independent given the past (Marchetti and Lupparelli 2011); statements that others
// imply by decomposition are omitted. In any other block, a node is independent of the block and the past given its
// parents and neighbours.
func Ordered(ctx context.Context, g *graphs.Graph, chain graphs.Chain) (statements []Statement, err error) {
	past := g.Set()
	for _, block := range chain.Blocks {
		if g.Spouses(block[0]).IsEmpty() {
			past.AddAll(g.Set(block...))
			for _, v := range block {
				statements = appendLocalStatement(statements, g, []int{v}, past)
			}
			continue
		}
		subsets, err := listSubsets(ctx, block)
		if err != nil {
			return nil, err
		}
		for _, set := range subsets {
			districts := g.SplitIntoDistricts(set)
			switch {
			case len(districts) == 1 && isMaximalForParents(g, set):
				statements = appendLocalStatement(statements, g, set, past)
			case len(districts) > 1 && isMaximalDisconnected(g, block, districts):
				statements = append(statements, Statement{Parts: districts, ConditioningSet: past.Members()})
			}
		}
		past.AddAll(g.Set(block...))
	}
	return statements, nil
}

// ListConstrainedMargins returns the subsets of block, a block of bidirected edges, whose distribution given the
// block's parents is constrained: the disconnected sets, and the connected sets that have fewer parents. It omits
// those whose constraint follows from that of a larger set.
func ListConstrainedMargins(ctx context.Context, g *graphs.Graph, block []int) ([][]int, error) {
	subsets, err := listSubsets(ctx, block)
	return slices.DeleteFunc(subsets, func(set []int) bool {
		districts := g.SplitIntoDistricts(set)
		if len(districts) > 1 {
			return !isMaximalDisconnected(g, block, districts)
		}
		return len(set) == len(block) || !isMaximalForParents(g, set)
	}), err
}

// isMaximalForParents reports whether each spouse of set has a parent that set does not.
func isMaximalForParents(g *graphs.Graph, set []int) bool {
	parents := g.ParentSet(set)
	return !slices.ContainsFunc(findSpouses(g, set).Members(), func(v int) bool {
		return g.Parents(v).IsSubset(parents)
	})
}

// isMaximalDisconnected reports whether each node of block outside districts is adjacent to two or more of them.
func isMaximalDisconnected(g *graphs.Graph, block []int, districts [][]int) bool {
	return !slices.ContainsFunc(indices.Without(block, slices.Concat(districts...)...), func(v int) bool {
		return len(indices.Where(len(districts), func(i int) bool {
			return slices.ContainsFunc(districts[i], g.Spouses(v).Has)
		})) < 2
	})
}

// findSpouses returns the nodes outside set that a bidirected edge joins to it.
func findSpouses(g *graphs.Graph, set []int) graphs.Set {
	spouses := g.Set()
	for _, v := range set {
		spouses.AddAll(g.Spouses(v))
	}
	return spouses.Difference(g.Set(set...))
}

// findNonSuccessors returns the nodes of block and of the blocks of chain that do not descend from it.
func findNonSuccessors(g *graphs.Graph, chain graphs.Chain, block []int) graphs.Set {
	successors := g.Set(block...)
	for _, other := range chain.Blocks {
		if slices.ContainsFunc(other, func(v int) bool { return g.Parents(v).Intersects(successors) }) {
			successors.AddAll(g.Set(other...))
		}
	}
	return g.Nodes().Difference(successors).Union(g.Set(block...))
}

// appendLocalStatement appends the statement that set is independent of the non-adjacent candidates, given its
// parents and undirected neighbours.
func appendLocalStatement(statements []Statement, g *graphs.Graph, set []int, candidates graphs.Set) []Statement {
	boundary, members := g.ParentSet(set), g.Set(set...)
	for _, v := range set {
		boundary.AddAll(g.Neighbours(v).Difference(members))
	}
	return appendStatement(statements, set, candidates.Difference(boundary.Union(members).Union(findSpouses(g, set))),
		boundary)
}

// appendStatement appends the statement that a is independent of b given conditioningSet, unless b is empty.
func appendStatement(statements []Statement, a []int, b, conditioningSet graphs.Set) []Statement {
	if b.IsEmpty() {
		return statements
	}
	return append(statements, Statement{Parts: [][]int{a, b.Members()}, ConditioningSet: conditioningSet.Members()})
}

// listSubsets returns the non-empty subsets of block, by size and then in lexicographic order.
func listSubsets(ctx context.Context, block []int) (subsets [][]int, err error) {
	if len(block) > MaxBlockNodes {
		return nil, fmt.Errorf("the subsets of a block are listed for up to %d nodes, and this graph has a block of %d",
			MaxBlockNodes, len(block))
	}
	subsets = [][]int{nil}
	for i := 0; i < len(subsets); i++ {
		for _, v := range block {
			set := subsets[i]
			if len(set) == 0 || v > set[len(set)-1] {
				subsets = append(subsets, append(slices.Clone(set), v))
			}
		}
	}
	return subsets[1:], ctx.Err()
}
