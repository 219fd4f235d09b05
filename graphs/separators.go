package graphs

import (
	"context"
	"slices"

	"chordal/graphs/base/progress"
)

// MinimalSeparators returns the sets that separate some two connected nodes and have no proper subset that
// does, sorted lexicographically (Berry, Bordat and Cogis 2000).
func (g *Graph) MinimalSeparators(ctx context.Context) ([][]int, error) {
	var separators [][]int
	separatorKeys := map[string]bool{}
	// The boundary of each component that remains after removing set is a minimal separator.
	addSeparators := func(set Set) {
		for _, component := range g.ComponentsWithin(g.Nodes().Difference(set)) {
			separator := g.Boundary(g.Set(component...))
			if !separator.IsEmpty() && !separatorKeys[separator.Key()] {
				separatorKeys[separator.Key()], separators = true, append(separators, separator.Members())
			}
		}
	}
	for v := 0; v < g.n && ctx.Err() == nil; v++ {
		addSeparators(g.Set(v).Union(g.Neighbours(v)))
	}
	for next := 0; next < len(separators) && ctx.Err() == nil; next++ {
		if err := checkResultCount(len(separators)); err != nil {
			return nil, err
		}
		progress.Report(ctx, "separators found", len(separators), 0)
		for i := 0; i < len(separators[next]) && ctx.Err() == nil; i++ {
			addSeparators(g.Set(separators[next]...).Union(g.Neighbours(separators[next][i])))
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	slices.SortFunc(separators, slices.Compare)
	return separators, nil
}

// IsBipartite reports whether no undirected cycle has an odd length.
func (g *Graph) IsBipartite() bool {
	for _, component := range g.ComponentsWithin(g.Nodes()) {
		layer, visited := g.Set(component[0]), g.Set()
		for ; !layer.IsEmpty(); layer = g.Boundary(layer).Difference(visited) {
			for v := range layer.All() {
				if g.Neighbours(v).Intersects(layer) {
					return false
				}
			}
			visited.AddAll(layer)
		}
	}
	return true
}
