package bnlearn

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
	"chordal/graphs"
)

var relativeBuiltins = []eval.Builtin{
	{
		Name: "nodes.bn", Aliases: []string{"nodes.bn.fit"}, Params: "object, ...",
		Fn:   func(c *eval.Call) value.Value { return value.Of(structureArg(c, "object").Names()) },
		Help: "Returns the names of a network's nodes.", Example: exampleDAG + `nodes(net)`,
	},
	{
		Name: "nnodes", Params: "x", Fn: func(c *eval.Call) value.Value {
			return value.Int(len(structureArg(c, "x").Domain))
		},
		Help: "Counts a network's nodes.", Example: exampleDAG + `nnodes(net)`,
	},
	{
		Name: "parents.bn", Aliases: []string{"parents.bn.fit"}, Params: "x, node", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			return value.Of(s.SelectNames(s.listParents(s.FindNode(c.String("node")))))
		},
		Help: "Returns the parents of a node of a network.", Example: exampleDAG + `parents(net, "D")`,
	},
	{
		Name: "children.bn", Aliases: []string{"children.bn.fit"}, Params: "x, node",
		Fn:   newRelativeLister((*graphs.Graph).Children),
		Help: "Returns the children of a node of a network.", Example: exampleDAG + `children(net, "A")`,
	},
	{
		Name: "ancestors.bn", Aliases: []string{"ancestors.bn.fit"}, Params: "x, node",
		Fn:      newClosureLister((*graphs.Graph).Parents),
		Help:    "Returns the ancestors of a node of a network, nearest first.",
		Example: exampleDAG + `ancestors(net, "E")`,
	},
	{
		Name: "descendants.bn", Aliases: []string{"descendants.bn.fit"}, Params: "x, node",
		Fn:      newClosureLister((*graphs.Graph).Children),
		Help:    "Returns the descendants of a node of a network, nearest first.",
		Example: exampleDAG + `descendants(net, "A")`,
	},
	{
		Name: "mb", Params: "x, node", Fn: newRelativeLister((*graphs.Graph).MarkovBlanket),
		Help: "Returns a node's Markov blanket: its parents, its children and their other parents. Given those, it " +
			"is independent of all other nodes.",
		Example: exampleDAG + `mb(net, "A")`,
	},
	{
		Name: "nbr", Params: "x, node, max.dist = 1", Fn: listNeighbours,
		Help:    "Returns the nodes within max.dist arcs of a node, ignoring directions, nearest first.",
		Example: exampleDAG + `nbr(net, "B")`,
	},
	{
		Name: "spouses", Params: "x, node", Generic: eval.S3,
		Fn: newRelativeLister(func(g *graphs.Graph, v int) graphs.Set {
			spouses := g.Set()
			for child := range g.Children(v).All() {
				spouses.AddAll(g.Parents(child))
			}
			return spouses.Difference(g.Set(v))
		}),
		Help: "Returns the other parents of a node's children.", Example: exampleDAG + `spouses(net, "A")`,
	},
	{
		Name: "degree.bn", Aliases: []string{"degree.bn.fit"}, Params: "object, Nodes, ...",
		Synonyms: "x=object node=Nodes", Unsupported: "...", Fn: newRelativeCounter((*graphs.Graph).AdjacentNodes),
		Help: "Counts the arcs incident to a node of a network.", Example: exampleDAG + `degree(net, "A")`,
	},
	{
		Name: "in.degree", Params: "x, node", Fn: newRelativeCounter((*graphs.Graph).Parents),
		Help: "Counts a node's parents.", Example: exampleDAG + `in.degree(net, "D")`,
	},
	{
		Name: "out.degree", Params: "x, node", Fn: newRelativeCounter((*graphs.Graph).Children),
		Help: "Counts a node's children.", Example: exampleDAG + `out.degree(net, "A")`,
	},
	{
		Name: "root.nodes", Params: "x", Fn: newTerminalNodeLister((*graphs.Graph).Parents),
		Help: "Returns the nodes that have no parents and no undirected arcs.", Example: exampleDAG + `root.nodes(net)`,
	},
	{
		Name: "leaf.nodes", Params: "x", Fn: newTerminalNodeLister((*graphs.Graph).Children),
		Help:    "Returns the nodes that have no children and no undirected arcs.",
		Example: exampleDAG + `leaf.nodes(net)`,
	},
	{
		Name: "isolated.nodes", Params: "x", Fn: newTerminalNodeLister((*graphs.Graph).AdjacentNodes),
		Help: "Returns the nodes that have no arcs.", Example: exampleDAG + `isolated.nodes(drop.arc(net, "C", "D"))`,
	},
	{
		Name: "node.ordering", Params: "x, debug = FALSE", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			order := s.sortByDepth()
			trace(c, func(t tracer) {
				t.printf("nodes in increasing order of depth: %s", formatNodeSet(s.Universe, order))
			})
			return value.Of(s.SelectNames(order))
		},
		Help:    "Orders the nodes of a DAG so that parents come before their children.",
		Example: exampleDAG + `node.ordering(net)`,
	},
	{
		Name: "directed", Params: "x", Fn: func(c *eval.Call) value.Value {
			return value.Lgl(structureArg(c, "x").graph.CountEdges(graphs.Undirected) == 0)
		},
		Help: "Tests whether every arc of a network has a direction.", Example: exampleDAG + `directed(cpdag(net))`,
	},
	{
		Name: "acyclic", Params: "x, directed = FALSE, debug = FALSE", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			cycle := s.graph.FindDirectedCycle()
			hasCycle := cycle != nil || !c.Bool("directed") && s.graph.HasOrientableCycle()
			trace(c, func(t tracer) {
				switch {
				case cycle != nil:
					t.printf("directed cycle through %s", formatNodeSet(s.Universe, cycle))
				case hasCycle:
					t.printf("an orientation of the undirected arcs creates a cycle")
				default:
					t.printGraphSize("no cycle", s.graph)
				}
			})
			return value.Lgl(!hasCycle)
		},
		Help: "Tests whether a network has no cycle. An undirected arc may be traversed in either direction, unless " +
			"directed is TRUE.",
		Example: exampleDAG + `acyclic(net)`,
	},
	{
		Name: "path.exists", Exported: true, Aliases: []string{"path.bn", "path.bn.fit"},
		Params: "x, from, to, direct = TRUE, underlying.graph = FALSE, debug = FALSE",
		Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			a, g := arcArg(c, s), s.graph
			if a.From == a.To {
				panic(value.Errorf("'from' and 'to' must be different nodes"))
			}
			if c.Bool("underlying.graph") {
				g = g.Skeleton()
			}
			if !c.Bool("direct") {
				g.Remove(graphs.Directed, a.From, a.To)
				g.Remove(graphs.Undirected, a.From, a.To)
			}
			anteriorSet := g.AnteriorSet(g.Set(a.To))
			trace(c, func(t tracer) {
				t.printf("nodes with a path to %s: %s", s.Domain[a.To].Name,
					formatNodeSet(s.Universe, anteriorSet.Difference(g.Set(a.To)).Members()))
			})
			return value.Lgl(anteriorSet.Has(a.From))
		},
		Help: "Tests whether there is a path from one node to another. With direct = FALSE, an arc between the two " +
			"does not count.",
		Example: exampleDAG + `path.exists(net, "A", "E")`,
	},
	{
		Name: "descendants", Params: "x, node", Synonyms: "set=x object=node", Generic: eval.S3,
		Fn: graphargs.NewRelationQuery((*graphargs.View).ExtractFullGraph,
			func(g *graphs.Graph, s graphs.Set) graphs.Set { return g.DescendantSet(s).Difference(s) }),
		Help: "Returns the descendants of a set of nodes of a graph. The graph and the nodes may be in either " +
			"order.",
		Example: `descendants("a", dag(~c:a:b + d:c))`,
	},
}

type relation func(g *graphs.Graph, v int) graphs.Set

func newRelativeLister(findRelatives relation) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		s := structureArg(c, "x")
		return buildNameVector(s.Universe, findRelatives(s.graph, s.FindNode(c.String("node"))))
	}
}

func listNeighbours(c *eval.Call) value.Value {
	return listByDistance(c, (*graphs.Graph).AdjacentNodes, c.PositiveCount("max.dist"))
}

func newRelativeCounter(findRelatives relation) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value { return value.Int(newRelativeLister(findRelatives)(c).Len()) }
}

// newClosureLister returns a built-in that lists the transitive closure of findRelatives from a node, in breadth-first
// order.
func newClosureLister(findRelatives relation) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value { return listByDistance(c, findRelatives, math.MaxInt) }
}

// listByDistance returns the names of the nodes that at most maxDistance applications of findRelatives reach from the
// argument node, in breadth-first order.
func listByDistance(c *eval.Call, findRelatives relation, maxDistance int) value.Value {
	s := structureArg(c, "x")
	queue := []int{s.FindNode(c.String("node"))}
	visited := s.graph.Set(queue...)
	for distance, levelStart := 0, 0; distance < maxDistance && levelStart < len(queue); distance++ {
		level := queue[levelStart:]
		levelStart = len(queue)
		for _, v := range level {
			unvisitedNodes := findRelatives(s.graph, v).Difference(visited)
			queue = append(queue, unvisitedNodes.Members()...)
			visited.AddAll(unvisitedNodes)
		}
	}
	return value.Of(s.SelectNames(queue[1:]))
}

// newTerminalNodeLister returns a built-in that lists the nodes that have no undirected arcs and for which
// findRelatives is empty.
func newTerminalNodeLister(findRelatives relation) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		s := structureArg(c, "x")
		return value.Of(s.SelectNames(slices.DeleteFunc(value.Range(len(s.Domain)), func(v int) bool {
			return !findRelatives(s.graph, v).IsEmpty() || !s.graph.Neighbours(v).IsEmpty()
		})))
	}
}
