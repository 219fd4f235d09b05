package causal

import (
	"context"
	"fmt"
	"slices"

	"chordal/graphs"
)

// MaxParentSets is the maximum number of sets that ListPossibleParents returns.
const MaxParentSets = 1 << 20

// ListPossibleParents returns the parent sets that v can have in the DAGs of the essential graph g (Maathuis, Kalisch
// and Bühlmann 2009), by size and then lexicographically. If hasBackgroundKnowledge, g may be any maximally oriented
// graph, and each set is checked against all of it (Perković, Kalisch and Maathuis 2017).
func ListPossibleParents(
	ctx context.Context, g *graphs.Graph, v int, hasBackgroundKnowledge bool,
) ([]graphs.Set, error) {
	sets, lastAdditions := []graphs.Set{g.Parents(v).Clone()}, []int{-1}
	for i := 0; i < len(sets) && ctx.Err() == nil; i++ {
		for u := range g.Neighbours(v).All() {
			if u > lastAdditions[i] && sets[i].IsSubset(g.AdjacentNodes(u)) {
				sets, lastAdditions = append(sets, sets[i].Union(g.Set(u))), append(lastAdditions, u)
			}
		}
		if len(sets) > MaxParentSets {
			return nil, fmt.Errorf("node %d has more than %d possible sets of parents", v+1, MaxParentSets)
		}
	}
	if hasBackgroundKnowledge {
		sets = slices.DeleteFunc(sets, func(parents graphs.Set) bool {
			return ctx.Err() != nil || OrientWithParents(g, v, parents) == nil
		})
	}
	return sets, ctx.Err()
}

// OrientWithParents returns g maximally oriented given that v has exactly the specified parents, or nil if no
// consistent extension of g has them.
func OrientWithParents(g *graphs.Graph, v int, parents graphs.Set) *graphs.Graph {
	oriented := g.Clone()
	oriented.OrientAround(v, parents)
	if len(oriented.UnshieldedColliders()) > len(g.UnshieldedColliders()) || oriented.ConsistentExtension() == nil {
		return nil
	}
	oriented.OrientMaximally()
	return oriented
}

// ListLocalOrientations returns g maximally oriented for each possible combination of the parents of nodes.
func ListLocalOrientations(ctx context.Context, g *graphs.Graph, nodes []int) ([]*graphs.Graph, error) {
	const maxOrientationCount = 10_000
	orientations := []*graphs.Graph{g}
	for _, v := range nodes {
		var refinements []*graphs.Graph
		for _, partial := range orientations {
			parentSets, err := ListPossibleParents(ctx, partial, v, false)
			if err != nil {
				return nil, err
			}
			if len(refinements)+len(parentSets) > maxOrientationCount {
				return nil, fmt.Errorf("the edges at the exposures have more than %d orientations", maxOrientationCount)
			}
			for _, parents := range parentSets {
				oriented := OrientWithParents(partial, v, parents)
				if oriented != nil {
					refinements = append(refinements, oriented)
				}
			}
		}
		orientations = refinements
	}
	return orientations, nil
}

// An OptimalAdjustment is the adjustment set that gives the smallest variance (Henckel, Perković and Maathuis 2022).
type OptimalAdjustment struct {
	Set     graphs.Set // the parents of the nodes on causal paths, other than the exposures and the forbidden nodes
	Causes  graphs.Set // the exposures at which a causal path starts
	IsValid bool       // if false, no set is valid
}

// FindOptimalAdjustment returns the adjustment for the joint effect of exposures on outcome in dag.
func FindOptimalAdjustment(dag *graphs.Graph, exposures graphs.Set, outcome int) OptimalAdjustment {
	intervened := dag.Clone()
	for x := range exposures.All() {
		for parent := range dag.Parents(x).All() {
			intervened.Remove(graphs.Directed, parent, x)
		}
	}
	mediators := intervened.DescendantSet(exposures).Intersection(intervened.AncestralSet(dag.Set(outcome)))
	mediators.RemoveAll(exposures)
	parents := dag.Set()
	for v := range mediators.All() {
		parents.AddAll(dag.Parents(v))
	}
	forbidden := dag.DescendantSet(mediators)
	causes := parents.Intersection(exposures)
	return OptimalAdjustment{parents.Difference(forbidden).Difference(exposures), causes, !forbidden.Intersects(causes)}
}

// SortBySinkOrder sorts dags lexicographically by the order in which repeated removal of the first sink visits
// their nodes.
func SortBySinkOrder(dags []*graphs.Graph) {
	orders := make(map[*graphs.Graph][]int, len(dags))
	for _, dag := range dags {
		for remaining := dag.Nodes(); !remaining.IsEmpty(); {
			for v := range remaining.All() {
				if !dag.Children(v).Intersects(remaining) {
					remaining.Remove(v)
					orders[dag] = append(orders[dag], v)
					break
				}
			}
		}
	}
	slices.SortFunc(dags, func(a, b *graphs.Graph) int { return slices.Compare(orders[a], orders[b]) })
}

// A GraphClass is a class of partially directed graphs.
type GraphClass uint8

// The classes.
const (
	MaximalPDAGs GraphClass = iota // essential graphs with background knowledge, closed under Meek's rules
	EssentialGraphs
	DAGs
)

// FindViolation returns the reason why g is not in class, or "".
func FindViolation(g *graphs.Graph, class GraphClass) string {
	extension, closure := g.ConsistentExtension(), g.Clone()
	closure.OrientMaximally()
	switch {
	case g.FindDirectedCycle() != nil:
		return "it has a directed cycle"
	case class == DAGs && g.HasEdgeKind(graphs.Undirected):
		return "it has an undirected edge"
	case extension == nil:
		return ErrNoExtension.Error()
	case !closure.Equal(g):
		return "Meek's rules orient one of its undirected edges"
	case class == EssentialGraphs && !extension.EssentialGraph().Equal(g):
		return "one of its directed edges is reversed in an equivalent DAG"
	}
	return ""
}
