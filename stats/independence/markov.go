package independence

import (
	"context"
	"fmt"
	"math/bits"

	"chordal/graphs"
)

// findNonDescendants returns the nodes of g other than v, excluding the descendants of v if isDirected. A
// Markov property for v involves only these.
func findNonDescendants(g *graphs.Graph, v int, isDirected bool) graphs.Set {
	if isDirected {
		return g.Nodes().Difference(g.DescendantSet(g.Set(v)))
	}
	return g.Nodes().Difference(g.Set(v))
}

// Pairwise returns a statement for each missing edge of g, an undirected graph or, if isDirected, a DAG
// (Lauritzen 1996, section 3.2).
func Pairwise(g *graphs.Graph, isDirected bool) (statements []Statement) {
	for u := range g.Nodes().All() {
		candidates := findNonDescendants(g, u, isDirected)
		for v := range candidates.Difference(g.AdjacentNodes(u)).All() {
			conditioningSet := candidates.Difference(g.Set(v))
			// otherwise it duplicates the statement for v
			if v > u || !conditioningSet.Union(g.Set(u)).Equal(findNonDescendants(g, v, isDirected)) {
				statements = append(statements, Statement{
					Parts: [][]int{{u}, {v}}, ConditioningSet: conditioningSet.Members(),
				})
			}
		}
	}
	return statements
}

// Local returns a statement for each node of g: given its neighbours, it is independent of the remaining
// nodes or, if isDirected, given its parents, of the remaining non-descendants. It omits a node for which
// none remain.
func Local(g *graphs.Graph, isDirected bool) (statements []Statement) {
	for v := range g.Nodes().All() {
		boundary := g.Neighbours(v)
		if isDirected {
			boundary = g.Parents(v)
		}
		independentNodes := findNonDescendants(g, v, isDirected).Difference(boundary)
		if !independentNodes.IsEmpty() {
			statements = append(statements, Statement{
				Parts: [][]int{{v}, independentNodes.Members()}, ConditioningSet: boundary.Members(),
			})
		}
	}
	return statements
}

// Mutual returns a statement for each maximal independent set of two or more nodes of g: they are mutually
// independent given the other nodes (Gauraha and Parui 2020).
func Mutual(ctx context.Context, g *graphs.Graph) (statements []Statement, err error) {
	sets, err := g.MaximalIndependentSets(ctx)
	for _, set := range sets {
		s := Statement{ConditioningSet: g.Nodes().Difference(g.Set(set...)).Members()}
		for _, v := range set {
			s.Parts = append(s.Parts, []int{v})
		}
		if len(set) > 1 {
			statements = append(statements, s)
		}
	}
	return statements, err
}

// MaxGlobalNodes is the maximum number of nodes for Global, whose result grows as 4^n.
const MaxGlobalNodes = 10

// Global returns every separation of two sets in g, in increasing size of the conditioning set. It lists one
// of each symmetric pair of statements.
func Global(g *graphs.Graph) (statements []Statement, err error) {
	n := g.Nodes().Len()
	if n > MaxGlobalNodes {
		return nil,
			fmt.Errorf(
				"the global property is listed for up to %d nodes, and this graph has %d; holds() decides any one "+
					"statement", MaxGlobalNodes, n)
	}
	allNodes := mask(1)<<n - 1
	for size := range n {
		for conditioningSet := range allNodes {
			if bits.OnesCount32(uint32(conditioningSet)) == size {
				statements = appendSeparations(statements, g, allNodes&^conditioningSet, conditioningSet)
			}
		}
	}
	return statements, nil
}

// appendSeparations appends a statement for each two subsets of remainingNodes that conditioningSet separates
// in g. Two sets are separated if all their pairs are.
func appendSeparations(statements []Statement, g *graphs.Graph, remainingNodes, conditioningSet mask) []Statement {
	var separatedNodes [MaxGlobalNodes]mask
	for _, u := range remainingNodes.listMembers() {
		for _, v := range (remainingNodes &^ newSingletonMask(u)).listMembers() {
			isSeparated, _ := (Graph{g}).Independent([]int{u}, []int{v}, conditioningSet.listMembers())
			if isSeparated {
				separatedNodes[u] |= newSingletonMask(v)
			}
		}
	}
	for a := remainingNodes.nextSubset(0); a != 0; a = remainingNodes.nextSubset(a) {
		candidates := remainingNodes &^ (a&-a - 1) // the smallest node of both sets is in a
		for _, u := range a.listMembers() {
			candidates &= separatedNodes[u]
		}
		for b := candidates.nextSubset(0); b != 0; b = candidates.nextSubset(b) {
			statements = append(statements, triple{a, b, conditioningSet}.toStatement())
		}
	}
	return statements
}
