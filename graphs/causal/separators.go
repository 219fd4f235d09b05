package causal

import (
	"context"
	"slices"

	"chordal/graphs"
)

// Augment returns the augmented graph of the subgraph of g induced by the anterior set nodes: two nodes are adjacent
// if they are joined by a path of colliders. For a DAG it is the moral graph (Richardson and Spirtes 2002).
func Augment(g *graphs.Graph, nodes graphs.Set) *graphs.Graph {
	augmented, outside := graphs.New(g.Len()), g.Nodes().Difference(nodes)
	remaining, family := nodes.Clone(), g.Set()
	for v := range nodes.All() {
		for u := range g.Neighbours(v).All() {
			augmented.Add(graphs.Undirected, u, v)
		}
		if g.Spouses(v).IsEmpty() {
			copy(family, g.Parents(v))
			family.Add(v)
			augmented.Complete(family)
		} else if remaining.Has(v) {
			district := findClosure(g.Set(v), outside, g.Spouses)
			remaining.RemoveAll(district)
			copy(family, district)
			for member := range district.All() {
				family.AddAll(g.Parents(member))
			}
			augmented.Complete(family)
		}
	}
	return augmented
}

// A separationProblem asks for the sets that m-separate sources from targets in graph, contain required, and are
// contained in the union of required and allowed. sources and targets are disjoint from the other sets.
type separationProblem struct {
	graph                               *graphs.Graph
	sources, targets, required, allowed graphs.Set
}

// findMaximalCandidate returns a set that is a solution if there is any.
func (p separationProblem) findMaximalCandidate() graphs.Set {
	candidate := p.graph.AnteriorSet(p.sources.Union(p.targets).Union(p.required))
	candidate.RetainAll(p.allowed)
	candidate.AddAll(p.required)
	return candidate
}

// reduce returns an undirected graph and a set of excluded nodes, such that the minimal separators of sources and
// targets in the remaining nodes are the minimal solutions without required.
func (p separationProblem) reduce() (reduced *graphs.Graph, excluded graphs.Set) {
	endpoints := p.sources.Union(p.targets)
	anterior := p.graph.AnteriorSet(endpoints.Union(p.required))
	reduced = Augment(p.graph, anterior)
	eliminated := anterior.Difference(p.allowed)
	eliminated.RemoveAll(endpoints)
	eliminated.RemoveAll(p.required)
	if !eliminated.IsEmpty() {
		for _, component := range reduced.ComponentsWithin(eliminated) {
			reduced.Complete(reduced.Boundary(reduced.Set(component...)))
		}
	}
	return reduced, eliminated.Union(p.required)
}

// findNearestSeparator returns the minimal separator of sources and targets in g without excluded that is contained
// in the boundary of sources, which must not intersect targets.
func findNearestSeparator(g *graphs.Graph, sources, targets, excluded graphs.Set) graphs.Set {
	blocked := g.Boundary(sources)
	blocked.AddAll(excluded)
	separator := g.Boundary(findClosure(targets, blocked, g.Neighbours))
	separator.RemoveAll(excluded)
	return separator
}

// visitMinimal calls visit with each minimal solution until it returns false or ctx is cancelled. The delay between
// two solutions is polynomial (Takata 2010).
func (p separationProblem) visitMinimal(ctx context.Context, visit func(graphs.Set) bool) {
	g, excluded := p.reduce()
	targetSide := g.Boundary(p.targets).Union(p.targets)
	targetSide.RemoveAll(excluded)
	if targetSide.Intersects(p.sources) {
		return
	}
	var order *branchOrder // built when there is a choice
	// search visits the separators whose source component contains sourceSide and is disjoint from targetSide.
	// layers partitions sourceSide in the order in which it grew.
	var search func(sourceSide, targetSide graphs.Set, layers []graphs.Set) bool
	search = func(sourceSide, targetSide graphs.Set, layers []graphs.Set) bool {
		separator := findNearestSeparator(g, sourceSide, p.targets, excluded)
		component := findClosure(sourceSide, separator.Union(excluded), g.Neighbours)
		if component.Intersects(targetSide) {
			return true
		}
		targetSide = targetSide.Clone()
		layers = append(layers, component.Difference(sourceSide))
		candidates := separator.Difference(targetSide).Members()
		if len(candidates) > 1 {
			if order == nil {
				order = newBranchOrder(p, g)
			}
			candidates = order.sortCandidates(g.Set(candidates...), component, layers)
		}
		for _, v := range candidates {
			component.Add(v)
			if ctx.Err() != nil || !search(component, targetSide, append(layers, g.Set(v))) {
				return false
			}
			component.Remove(v)
			targetSide.Add(v)
		}
		separator.AddAll(p.required)
		return visit(separator)
	}
	search(p.sources, targetSide, []graphs.Set{p.sources})
}

// visitAll calls visit with each solution until it returns false or ctx is cancelled. The order is that of the sets
// as binary numbers, in which node 0 is the least significant bit. Only branches with a solution are entered, so the
// delay is polynomial.
func (p separationProblem) visitAll(ctx context.Context, visit func(graphs.Set) bool) {
	p.required, p.allowed = p.required.Clone(), p.allowed.Difference(p.required)
	// search requires solution to be the maximal candidate of the current problem.
	var search func(undecided []int, solution graphs.Set) bool
	search = func(undecided []int, solution graphs.Set) bool {
		if len(undecided) == 0 {
			return ctx.Err() == nil && visit(p.required.Clone())
		}
		v := undecided[0]
		searchBranch := func(isIncluded bool) bool {
			if solution.Has(v) == isIncluded {
				return search(undecided[1:], solution)
			}
			candidate := p.findMaximalCandidate()
			return !p.graph.MSeparates(p.sources, p.targets, candidate) || search(undecided[1:], candidate)
		}
		p.allowed.Remove(v)
		defer p.allowed.Add(v)
		if !searchBranch(false) {
			return false
		}
		p.required.Add(v)
		defer p.required.Remove(v)
		return searchBranch(true)
	}
	candidate := p.findMaximalCandidate()
	if p.graph.MSeparates(p.sources, p.targets, candidate) {
		undecided := p.allowed.Members()
		slices.Reverse(undecided)
		search(undecided, candidate)
	}
}

// A collector accumulates up to limit results.
type collector[T any] struct {
	results []T
	limit   int
}

// add appends result if it is within the limit, and reports whether the listing should continue.
func (c *collector[T]) add(result T) bool {
	if !c.isFull() {
		c.results = append(c.results, result)
	}
	return !c.isFull()
}

func (c *collector[T]) isFull() bool { return len(c.results) >= min(c.limit, MaxResultCount+1) }

func (c *collector[T]) finish(ctx context.Context) ([]T, error) {
	if len(c.results) > MaxResultCount {
		return nil, ErrTooManyResults
	}
	return c.results, ctx.Err()
}
