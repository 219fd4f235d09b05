package dagitty

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/causal"
)

var relativeBuiltins = []eval.Builtin{
	{
		Name: "parents.dagitty", Params: "x, v", Fn: newAdjacencyQuery((*graphs.Graph).Parents),
		Help:    "Returns the parents of v in a dagitty graph.",
		Example: exampleGraph + `parents(g, "y")`,
	},
	{
		Name: "children.dagitty", Params: "x, v", Fn: newAdjacencyQuery((*graphs.Graph).Children),
		Help:    "Returns the children of v in a dagitty graph.",
		Example: exampleGraph + `children(g, "z")`,
	},
	{
		Name: "spouses.dagitty", Params: "x, v", Fn: newAdjacencyQuery((*graphs.Graph).Spouses),
		Help:    "Returns the nodes that a bidirected edge joins to v.",
		Example: `spouses(dagitty("dag { a <-> b }"), "a")`,
	},
	{
		Name: "ancestors.dagitty", Params: "x, v, proper = FALSE", Fn: newReachabilityQuery((*graphs.Graph).Parents),
		Help:    "Returns the ancestors of v, including v unless proper is TRUE.",
		Example: exampleGraph + `ancestors(g, "m")`,
	},
	{
		Name: "descendants.dagitty", Params: "x, v, proper = FALSE", Fn: newReachabilityQuery((*graphs.Graph).Children),
		Help:    "Returns the descendants of v, including v unless proper is TRUE.",
		Example: exampleGraph + `descendants(g, "x")`,
	},
	{
		Name: "neighbours", Params: "x, v", Fn: newAdjacencyQuery((*graphs.Graph).Neighbours),
		Help:    "Returns the nodes that an undirected edge joins to a node of v.",
		Example: `neighbours("pdag { a -- b -> c }", "b")`,
	},
	{
		Name: "adjacentNodes", Params: "x, v",
		Fn: newAdjacencyQuery(
			(*graphs.Graph).Neighbours, (*graphs.Graph).Children, (*graphs.Graph).Parents, (*graphs.Graph).Spouses),
		Help: "Returns the nodes that any edge joins to a node of v.", Example: exampleGraph + `adjacentNodes(g, "x")`,
	},
	{
		Name: "markovBlanket", Params: "x, v", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x")
			return toNames(g, causal.ListMarkovBlanket(g.Model().Graph, g.ReadNodes(c, "v")))
		},
		Help: "Returns the nodes that separate v from all others: in a DAG, its parents, its children and their " +
			"other parents.",
		Example: exampleGraph + `markovBlanket(g, "m")`,
	},
	{
		Name: "exogenousVariables", Params: "x", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x")
			return toNames(g, slices.DeleteFunc(indices.Range(len(g.Nodes)), func(v int) bool {
				return !g.Model().Parents(v).IsEmpty()
			}))
		},
		Help: "Returns the nodes without parents.", Example: exampleGraph + `exogenousVariables(g)`,
	},
	{
		Name: "isCollider", Params: "x, u, v, w", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x")
			u, v, w := g.Index().Find(c.String("u")), g.Index().Find(c.String("v")), g.Index().Find(c.String("w"))
			sources := g.Model().Parents(v).Union(g.Model().Spouses(v))
			return value.Lgl(sources.Has(u) && sources.Has(w))
		},
		Help:    "Tests whether edges from u and from w both have an arrowhead at v.",
		Example: exampleGraph + `isCollider(g, "i", "x", "z")`,
	},
	{
		Name: "isAcyclic.dagitty", Params: "x",
		Fn:      func(c *eval.Call) value.Value { return value.Lgl(causalgraph.Read(c, "x").FindCycle() == nil) },
		Help:    "Tests whether a dagitty graph has no directed cycle.",
		Example: exampleGraph + `isAcyclic(g)`,
	},
	{
		Name: "findCycle", Params: "x", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x")
			cycle := g.FindCycle()
			return toNamesOrList(g, append(cycle, cycle[:min(1, len(cycle))]...))
		},
		Help:    "Returns the nodes of a directed cycle with the first repeated, or an empty list.",
		Example: `findCycle("dag { a -> b -> c -> a }")`,
	},
	{
		Name: "topologicalOrdering", Params: "x", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x", "dag")
			g.CheckAcyclic()
			return value.WithNames(value.Of(value.AsList(value.Ints(causal.NumberTopologically(g.Model().Graph)...))),
				g.Names())
		},
		Help:    "Lists a number for each node that is smaller than those of its descendants.",
		Example: exampleGraph + `unlist(topologicalOrdering(g))`,
	},
}

// A relation returns the nodes of g that one kind of edge joins to v.
type relation func(g *graphs.Graph, v int) graphs.Set

// newAdjacencyQuery returns a built-in that lists the distinct nodes in each of relations to each node of v.
func newAdjacencyQuery(relations ...relation) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := causalgraph.Read(c, "x")
		var nodes []int
		for _, v := range g.ReadNodes(c, "v") {
			for _, related := range relations {
				set := related(g.Model().Graph, v)
				first := set.First()
				if first >= 0 && related(g.Model().Graph, first).Has(v) { // a symmetric relation
					nodes = append(nodes, causal.ListFrom(set, v)...)
				} else {
					nodes = append(nodes, set.Members()...)
				}
			}
		}
		return value.Unique(value.AsVector(toNames(g, nodes)))
	}
}

// newReachabilityQuery returns a built-in that lists the transitive closure of related from the nodes of v.
func newReachabilityQuery(related relation) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := causalgraph.Read(c, "x")
		var nodes []int
		for _, source := range g.ReadNodes(c, "v") {
			nodes = append(nodes,
				causal.ListReachable(len(g.Nodes), []int{source}, func(v int) graphs.Set {
					return related(g.Model().Graph, v)
				})...)
		}
		if c.Bool("proper") {
			nodes = slices.DeleteFunc(nodes, g.ReadSet(c, "v").Has)
		}
		return value.Unique(value.AsVector(toNames(g, nodes)))
	}
}
