package causal

import (
	"context"
	"slices"

	"chordal/graphs"
)

// A Step is an edge of a path, traversed to Node.
type Step struct {
	Node       int
	Kind       graphs.Kind
	IsBackward bool // against the direction of a directed edge
}

func (s Step) hasHeadAtStart() bool { return s.Kind == graphs.Bidirected || s.IsBackward }

func (s Step) hasHeadAtEnd() bool { return s.Kind != graphs.Undirected && !s.IsBackward }

// A Path is a sequence of edges from Source that repeats no node.
type Path struct {
	Source int
	Steps  []Step
}

// ListPaths returns up to limit paths from sources to targets that have no interior node in either set, or only the
// directed ones. The search is depth first: children, then parents, neighbours and spouses. It enters only nodes from
// which a target is reachable, so the delay is polynomial.
func ListPaths(
	ctx context.Context, g *graphs.Graph, sources, targets graphs.Set, isDirected bool, limit int,
) ([]Path, error) {
	forward, backward := []relation{g.Children}, []relation{g.Parents}
	if !isDirected {
		forward = []relation{g.Children, g.Parents, g.Neighbours, g.Spouses}
		backward = forward
	}
	kinds := []graphs.Kind{graphs.Directed, graphs.Directed, graphs.Undirected, graphs.Bidirected}
	paths, visited := collector[Path]{limit: limit}, sources.Clone()
	var extend func(path Path, v int) bool
	extend = func(path Path, v int) bool {
		if targets.Has(v) {
			return paths.add(Path{path.Source, slices.Clone(path.Steps)})
		}
		viable := findClosure(targets.Difference(visited), visited, backward...)
		for i, related := range forward {
			candidates := related(v).Intersection(viable)
			nextNodes := candidates.Members()
			if kinds[i] != graphs.Directed {
				nextNodes = ListFrom(candidates, v)
			}
			for _, next := range nextNodes {
				visited.Add(next)
				if ctx.Err() != nil || !extend(Path{
					path.Source, append(path.Steps, Step{next, kinds[i], i == 1}),
				}, next) {
					return false
				}
				visited.Remove(next)
			}
		}
		return true
	}
	for source := range sources.All() {
		if !extend(Path{Source: source}, source) {
			break
		}
	}
	return paths.finish(ctx)
}

// IsOpen reports whether each collider of p is in ancestors, which must be the ancestral set of conditioningSet, and
// no other node of p is in conditioningSet.
func (p Path) IsOpen(conditioningSet, ancestors graphs.Set) bool {
	node, _ := p.FindBlockingNode(conditioningSet, ancestors)
	return node < 0
}
