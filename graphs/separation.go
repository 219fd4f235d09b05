package graphs

import "slices"

// findReachable returns sources and the nodes reachable from them over edges of the specified kinds, without entering
// excluded.
func (g *Graph) findReachable(sources, excluded Set, kinds ...Kind) Set {
	visited, newNodes := sources.Clone(), g.Set()
	for stack := sources.Members(); len(stack) > 0; {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, kind := range kinds {
			for i, word := range g.row(kind, v) {
				newNodes[i] = word &^ (visited[i] | excluded[i])
				visited[i] |= newNodes[i]
			}
			stack = slices.AppendSeq(stack, newNodes.All())
		}
	}
	return visited
}

// ReachableSet returns sources and the nodes reachable from them over undirected edges, without entering
// excluded.
func (g *Graph) ReachableSet(sources, excluded Set) Set {
	return g.findReachable(sources, excluded, Undirected)
}

// Components returns the components connected by edges of any kind, ordered by their smallest node.
func (g *Graph) Components() [][]int {
	return g.findComponents(g.Nodes(), Undirected, Directed, reverseDirected, Bidirected)
}

// ComponentsWithin returns the connected components of the undirected subgraph induced by s. If s contains
// all the nodes of a chain graph, they are its chain components.
func (g *Graph) ComponentsWithin(s Set) [][]int { return g.findComponents(s, Undirected) }

func (g *Graph) findComponents(nodes Set, kinds ...Kind) (components [][]int) {
	excluded, remaining := g.Nodes().Difference(nodes), nodes.Clone()
	for v := remaining.First(); v >= 0; v = remaining.First() {
		component := g.findReachable(g.Set(v), excluded, kinds...)
		remaining.RemoveAll(component)
		components = append(components, component.Members())
	}
	return components
}

// Separates reports whether every undirected path from a to b intersects conditioningSet.
func (g *Graph) Separates(a, b, conditioningSet Set) bool {
	return !g.ReachableSet(a.Difference(conditioningSet), conditioningSet).Intersects(b)
}

// IsDecomposition reports whether a, b and separator partition the nodes, and separator is complete and
// separates a from b.
func (g *Graph) IsDecomposition(a, b, separator Set) bool {
	isPartition := a.Len()+b.Len()+separator.Len() == g.n && a.Union(b).Union(separator).Len() == g.n
	return isPartition && g.IsComplete(separator) && g.Separates(a, b, separator)
}

// FindPathAvoiding returns a shortest undirected path from a to b that has no node in excluded, or nil if
// excluded separates them.
func (g *Graph) FindPathAvoiding(a, b, excluded Set) []int {
	queue, visited := a.Difference(excluded).Members(), a.Union(excluded)
	previous := slices.Repeat([]int{-1}, g.n)
	for next := 0; next < len(queue); next++ {
		v := queue[next]
		if b.Has(v) {
			return reconstructPath(v, previous)
		}
		for w := range g.Neighbours(v).Difference(visited).All() {
			visited.Add(w)
			previous[w], queue = v, append(queue, w)
		}
	}
	return nil
}

// reconstructPath returns the path to target from the node whose entry in previous is -1.
func reconstructPath(target int, previous []int) (path []int) {
	for v := target; v >= 0; v = previous[v] {
		path = append(path, v)
	}
	slices.Reverse(path)
	return path
}
