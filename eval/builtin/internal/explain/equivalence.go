package explain

import (
	"fmt"
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

// EquivalenceClass adds to e the reason for each directed edge of the essential graph class, which has the
// v-structures of g, and draws it.
func EquivalenceClass(e *eval.Explanation, g *convert.Graph, class *graphs.Graph) {
	namedClass := g.WithEdges(class)
	SetGraph(e, namedClass)
	e.AddParagraphf("DAGs are Markov equivalent if they have the same skeleton and the same v-structures: " +
		"colliders whose two ends are not adjacent.")
	colliders := slices.DeleteFunc(g.UnshieldedColliders(), func(c graphs.Collider) bool {
		return class.Has(graphs.Undirected, c.Left, c.Middle) || class.Has(graphs.Undirected, c.Right, c.Middle)
	})
	if len(colliders) == 0 {
		e.AddParagraphf("This graph has no v-structure.")
	} else {
		e.AddParagraphf("Its v-structures: %s.",
			joinItems(colliders, func(c graphs.Collider) string { return formatCollider(namedClass, c) }))
	}
	highlightColliders(e, namedClass, colliders)
	orientations, otherEdges := class.DeriveOrientations(colliders)
	if len(otherEdges) > 0 {
		e.AddParagraphf("Directed by arc constraints, bidirected edges or the input graph: %s.",
			formatEdges(g, otherEdges))
	}
	listOrientations(e, g, "They compel more directions.", orientations)
	listUndirectedEdges(e, namedClass, "Either direction occurs in the class")
}

// listOrientations adds heading and a table of orientations, unless there are none.
func listOrientations(e *eval.Explanation, g *convert.Graph, heading string, orientations []graphs.MeekOrientation) {
	if len(orientations) == 0 {
		return
	}
	e.AddParagraphf("%s", heading)
	addTable(e, []string{"Edge", "The reverse would make"}, len(orientations), maxTableRows, func(i int) []string {
		o := orientations[i]
		from, to, premise := g.Names[o.From], g.Names[o.To], g.NodeNames(o.Premise)
		var consequence string
		switch o.Rule {
		case 1:
			consequence = fmt.Sprintf("a new v-structure %s -> %s <- %s", premise[0], from, to)
		case 2:
			consequence = fmt.Sprintf("a cycle %s -> %s -> %s -> %[1]s", from, premise[0], to)
		default:
			consequence = "a cycle or a new v-structure with " + convert.FormatSet(premise)
		}
		return []string{from + " -> " + to, consequence}
	})
}

func listUndirectedEdges(e *eval.Explanation, g *convert.Graph, label string) {
	edges := slices.DeleteFunc(g.Edges(), func(edge graphs.Edge) bool { return edge.Kind != graphs.Undirected })
	if len(edges) > 0 {
		e.AddParagraphf("%s: %s.", label, formatEdges(g, edges))
	}
}

// MarkovEquivalence adds to e why first and second are Markov equivalent or not, as isEquivalent says. If they are
// not, it draws the one in which an independence of the other fails, with an open path.
func MarkovEquivalence(c *eval.Call, e *eval.Explanation, first, second *convert.Graph, isEquivalent bool) {
	if !slices.Equal(value.SortStrings(first.Names), value.SortStrings(second.Names)) {
		e.AddParagraphf("The graphs have different nodes: %s and %s.", convert.FormatSet(first.Names),
			convert.FormatSet(second.Names))
		return
	}
	pair := [2]*convert.Graph{first, second.InduceSubgraph(second.Find(first.Names...))}
	SetGraph(e, first)
	if isEquivalent {
		describeEquivalentPair(e, pair)
		return
	}
	ordinals := [2]string{"first", "second"}
	describeStructuralDifference(e, pair, ordinals)
	for i, g := range pair {
		other := pair[1-i]
		statement := value.Must(g.FindDistinguishingStatement(c.Context(), other.Graph))
		if statement == nil {
			continue
		}
		s := Separation{other, g.Set(statement.U), g.Set(statement.V), statement.Given}
		walk := other.FindOpenWalk(s.A, s.B, s.Given)
		e.AddParagraphf("So %s separates %s from %s in the %s graph, but in the %s the path %s is open.",
			s.FormatNodeSet(s.Given), g.Names[statement.U], g.Names[statement.V], ordinals[i], ordinals[1-i],
			other.FormatWalk(walk))
		SetGraph(e, other)
		SetWitness(e, other, walk)
		s.HighlightSets(e, "from", "to", "given")
		return
	}
}

func describeEquivalentPair(e *eval.Explanation, pair [2]*convert.Graph) {
	g, colliders := pair[0], pair[0].UnshieldedColliders()
	switch {
	case !g.Skeleton().Equal(pair[1].Skeleton()) || !slices.Equal(colliders, pair[1].UnshieldedColliders()):
		e.AddParagraphf("The graphs differ in their edges, but not once each two nodes that no set separates are " +
			"joined. Those maximal graphs have the same skeleton and the same separations.")
		return
	case len(colliders) == 0:
		e.AddParagraphf("The graphs have the same skeleton, and neither has a v-structure.")
	default:
		e.AddParagraphf("The graphs have the same skeleton and the same v-structures: %s.",
			joinItems(colliders, func(c graphs.Collider) string { return formatCollider(g, c) }))
	}
	highlightColliders(e, g, colliders)
	e.Witness = nil
}

// describeStructuralDifference adds the first adjacency, or else v-structure, that only one graph of pair has.
func describeStructuralDifference(e *eval.Explanation, pair [2]*convert.Graph, ordinals [2]string) {
	for i, g := range pair {
		edges := listAddedEdges(pair[1-i].Graph, g.Graph)
		if len(edges) > 0 {
			e.AddParagraphf("The skeletons differ: only the %s graph has %s.", ordinals[i], formatEdges(g, edges))
			return
		}
	}
	for i, g := range pair {
		otherColliders := pair[1-i].UnshieldedColliders()
		for _, collider := range g.UnshieldedColliders() {
			if !slices.Contains(otherColliders, collider) {
				e.AddParagraphf("The skeletons agree, but only the %s graph has the v-structure %s.", ordinals[i],
					formatCollider(g, collider))
				return
			}
		}
	}
	e.AddParagraphf("The skeletons and the v-structures agree, but the graphs differ in a collider on a longer path.")
}
