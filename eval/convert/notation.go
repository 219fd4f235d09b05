package convert

import (
	"strings"

	"chordal/graphs"
)

// FormatSet formats names as a set: {a, b}.
func FormatSet(names []string) string { return "{" + strings.Join(names, ", ") + "}" }

// FormatSet formats the names of nodes as a set.
func (g *Graph) FormatSet(nodes []int) string { return FormatSet(g.NodeNames(nodes)) }

// FormatPath formats path, using an undirected edge where g has one and otherwise a directed edge: a - b ->
// c.
func (g *Graph) FormatPath(path []int) string {
	return g.formatNodeSequence(path, func(i int) (bool, bool) {
		return false, !g.Has(graphs.Undirected, path[i], path[i+1])
	})
}

// FormatWalk formats walk with the kind of each edge: a -> b <-> c - d.
func (g *Graph) FormatWalk(walk graphs.Walk) string {
	return g.formatNodeSequence(walk.Nodes, walk.Arrowheads)
}

func (g *Graph) formatNodeSequence(nodes []int, arrowheads func(i int) (atStart, atEnd bool)) string {
	var text strings.Builder
	text.WriteString(g.Names[nodes[0]])
	for i, v := range nodes[1:] {
		edge := "-"
		atStart, atEnd := arrowheads(i)
		if atStart {
			edge = "<" + edge
		}
		if atEnd {
			edge += ">"
		}
		text.WriteString(" " + edge + " " + g.Names[v])
	}
	return text.String()
}

// FormatCycle is FormatPath for cycle, with its first node repeated at the end.
func (g *Graph) FormatCycle(cycle []int) string {
	return g.FormatPath(append(cycle[:len(cycle):len(cycle)], cycle[0]))
}
