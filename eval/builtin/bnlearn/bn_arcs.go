package bnlearn

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/learn"
)

const (
	arcCheckParams       = "check.cycles = !ignore.cycles, check.illegal = TRUE"
	arcEditParams        = "x, from, to, " + arcCheckParams + ", debug = FALSE, ignore.cycles = FALSE"
	arcReplacementParams = "x, " + arcCheckParams + ", debug = FALSE, value, ignore.cycles = FALSE"
)

var arcBuiltins = []eval.Builtin{
	{
		Name: "arcs", Params: "x", Fn: newArcLister(func(s structure) []learn.Arc { return s.arcs }),
		Help:    "Returns a network's arcs as a matrix of two columns. An undirected arc appears in both directions.",
		Example: exampleDAG + `arcs(net)`,
	},
	{
		Name: "directed.arcs", Params: "x",
		Fn:   newArcLister(func(s structure) []learn.Arc { return s.selectArcs(graphs.Directed) }),
		Help: "Returns the directed arcs.", Example: exampleDAG + `directed.arcs(cpdag(net))`,
	},
	{
		Name: "undirected.arcs", Params: "x",
		Fn:      newArcLister(func(s structure) []learn.Arc { return s.selectArcs(graphs.Undirected) }),
		Help:    "Returns the undirected arcs, each in both directions.",
		Example: exampleDAG + `undirected.arcs(cpdag(net))`,
	},
	{
		Name: "compelled.arcs", Aliases: []string{"reversible.arcs"}, Params: "x", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			essentialGraph := s.graph.EssentialGraph()
			isCompelled := func(a learn.Arc) bool { return essentialGraph.Has(graphs.Directed, a.From, a.To) }
			if c.Name() == "reversible.arcs" {
				return buildArcMatrix(s.Universe, slices.DeleteFunc(s.arcs, isCompelled))
			}
			return buildArcMatrix(s.Universe, slices.DeleteFunc(listArcs(essentialGraph), func(a learn.Arc) bool {
				return !isCompelled(a)
			}))
		},
		Help: "Returns the arcs that have the same direction in every equivalent network; as reversible.arcs, the " +
			"others.",
		Example: exampleDAG + `reversible.arcs(net)`,
	},
	{
		Name: "whitelist", Aliases: []string{"blacklist"}, Params: "x", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			return buildArcMatrix(s.Universe, s.readRecordedArcs(c.Name()))
		},
		Help: "Returns the arcs that were required when a network was learned or, as blacklist, those that were " +
			"forbidden.",
		Example: `whitelist(hc(learning.test, whitelist = c("A", "F")))`,
	},
	{
		Name: "incoming.arcs", Aliases: []string{"outgoing.arcs", "incident.arcs"}, Params: "x, node",
		Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			v, arcs := s.FindNode(c.String("node")), s.arcs
			if c.Name() != "incident.arcs" {
				arcs = s.selectArcs(graphs.Directed)
			}
			return buildArcMatrix(s.Universe, slices.DeleteFunc(arcs, func(a learn.Arc) bool {
				return (a.To != v || c.Name() == "outgoing.arcs") && (a.From != v || c.Name() == "incoming.arcs")
			}))
		},
		Help: "Returns the arcs into a node; as outgoing.arcs, those out of it; as incident.arcs, all that are " +
			"incident to it.",
		Example: exampleDAG + `incoming.arcs(net, "D")`,
	},
	{
		Name: "narcs", Params: "x", Fn: func(c *eval.Call) value.Value {
			return value.Int(len(structureArg(c, "x").graph.Edges()))
		},
		Help: "Counts a network's arcs.", Example: exampleDAG + `narcs(net)`,
	},
	{
		Name: "arcs<-", Params: arcReplacementParams, Inert: "check.illegal",
		Fn: newArcEditor(func(c *eval.Call, s structure) []learn.Arc {
			return s.ReadArcs(c.Arg("value"), "value")
		}),
		Help:    "Replaces a network's arcs by the rows of a matrix or data frame.",
		Example: exampleDAG + `arcs(net) <- cbind("A", c("B", "C"))`,
	},
	{
		Name: "amat", Params: "x", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			return value.Coerce(convert.NewGraph(s.Names()).WithEdges(s.graph).ToAdjacencyMatrix(), value.IntegerType)
		},
		Help:    "Returns a network's adjacency matrix, with 1 from each arc's row to its column.",
		Example: exampleDAG + `amat(net)`,
	},
	{
		Name: "amat<-", Params: arcReplacementParams, Inert: "check.illegal", Fn: newArcEditor(readAdjacencyArcs),
		Help:    "Replaces a network's arcs by those of an adjacency matrix.",
		Example: exampleDAG + `amat(net) <- t(amat(net))`,
	},
	{
		Name: "set.arc", Params: arcEditParams, Inert: "check.illegal",
		Fn: newArcEditor(func(c *eval.Call, s structure) []learn.Arc {
			a := arcArg(c, s)
			return append(removeArcs(s.arcs, a.Reverse()), a)
		}),
		Help:    "Adds an arc, or sets the direction of the existing arc between from and to.",
		Example: exampleDAG + `arcs(set.arc(net, "A", "F"))`,
	},
	{
		Name: "set.edge", Params: arcEditParams, Inert: "check.illegal",
		Fn: newArcEditor(func(c *eval.Call, s structure) []learn.Arc {
			return append(s.arcs, arcArg(c, s), arcArg(c, s).Reverse())
		}),
		Help: "Adds an undirected arc between two nodes.", Example: exampleDAG + `arcs(set.edge(net, "A", "F"))`,
	},
	{
		Name: "drop.arc", Aliases: []string{"drop.edge"},
		Params: "x, from, to, debug = FALSE, " + arcCheckParams + ", ignore.cycles = FALSE", Inert: "check.illegal",
		Fn: newArcEditor(func(c *eval.Call, s structure) []learn.Arc {
			a := arcArg(c, s)
			if c.Name() == "drop.edge" && !s.graph.Has(graphs.Undirected, a.From, a.To) {
				return s.arcs
			}
			return removeArcs(s.arcs, a, a.Reverse())
		}),
		Help:    "Removes the arc between two nodes, in either direction. drop.edge removes only an undirected one.",
		Example: exampleDAG + `arcs(drop.arc(net, "A", "B"))`,
	},
	{
		Name: "reverse.arc", Params: arcEditParams, Inert: "check.illegal",
		Fn: newArcEditor(func(c *eval.Call, s structure) []learn.Arc {
			a := arcArg(c, s)
			if s.graph.Has(graphs.Directed, a.To, a.From) {
				a = a.Reverse()
			} else if !s.graph.Has(graphs.Directed, a.From, a.To) {
				panic(value.Errorf("there is no directed arc between '%s' and '%s'", c.String("from"), c.String("to")))
			}
			return append(removeArcs(s.arcs, a), a.Reverse())
		}),
		Help: "Reverses the arc between two nodes.", Example: exampleDAG + `arcs(reverse.arc(net, "A", "B"))`,
	},
	{
		Name: "tiers2blacklist", Params: "tiers", Fn: buildTierBlacklist,
		Variants: []eval.Variant{{Name: "ordering2blacklist", Params: "nodes", Synonyms: "tiers=nodes"}},
		Help: "Lists the arcs from each node to the nodes of earlier tiers, for use as a blacklist. A DAG is " +
			"replaced by its node.ordering.",
		Example: `tiers2blacklist(list("A", c("B", "C")))`,
	},
}

func newArcLister(selectArcs func(structure) []learn.Arc) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		s := structureArg(c, "x")
		return buildArcMatrix(s.Universe, selectArcs(s))
	}
}

// newArcEditor returns a built-in that replaces the arcs of its argument x with the result of edit.
func newArcEditor(edit func(*eval.Call, structure) []learn.Arc) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		if value.Inherits(c.Arg("x"), "bn.fit") {
			panic(
				value.Errorf("the arcs of a fitted network cannot be changed; take its structure with bn.net() first"))
		}
		c.ValidateUnusedArguments("check.illegal")
		original := structureArg(c, "x")
		s := original.withArcs(edit(c, original))
		trace(c, func(t tracer) { t.printChanges(s.Universe, original.graph, s.graph) })
		if c.Bool("check.cycles") {
			s.requireAcyclic()
		}
		return c.Invisible(s.toValue())
	}
}

func arcArg(c *eval.Call, s structure) learn.Arc {
	return learn.Arc{From: s.FindNode(c.String("from")), To: s.FindNode(c.String("to"))}
}

func removeArcs(arcs []learn.Arc, removedArcs ...learn.Arc) []learn.Arc {
	return slices.DeleteFunc(slices.Clone(arcs), func(a learn.Arc) bool { return slices.Contains(removedArcs, a) })
}

func readAdjacencyArcs(c *eval.Call, s structure) (arcs []learn.Arc) {
	matrix, nodeIndexes := c.Arg("value"), value.Range(len(s.Domain))
	names := convert.ReadAdjacencyNames(matrix)
	if names != nil {
		nodeIndexes = value.Map(names, s.FindNode)
	}
	if value.RowCount(matrix) != len(s.Domain) {
		panic(c.NewArgumentError("value", "a matrix with a row and a column for each node"))
	}
	for _, cell := range convert.ReadAdjacencyCells(matrix) {
		if cell.Value != 1 {
			panic(value.Errorf("an adjacency matrix must hold only 0 and 1, not %s", value.NumberToString(cell.Value)))
		}
		arcs = append(arcs, learn.Arc{From: nodeIndexes[cell.Row], To: nodeIndexes[cell.Column]})
	}
	slices.SortFunc(arcs, learn.Arc.Compare)
	return arcs
}

func buildTierBlacklist(c *eval.Call) value.Value {
	if isNetwork(c.Arg("tiers")) {
		return c.Invoke(c.Name(), c.Invoke("node.ordering", c.Arg("tiers")))
	}
	checkNodeNames(c, "tiers")
	u := network.NewNodeUniverse(network.NewNamesArg(c, "tiers", args.ReadNames(c.Arg("tiers"))))
	arcs := []learn.Arc(nil)
	value.CheckLength(2 * float64(len(u.Domain)) * float64(len(u.Domain)))
	nextTierStart := 0 // the first node of the next tier
	for _, tier := range value.AsList(c.Vector("tiers")) {
		members := u.FindAll(tier)
		nextTierStart += len(members)
		for _, to := range members {
			for from := nextTierStart; from < len(u.Domain); from++ {
				arcs = append(arcs, learn.Arc{From: from, To: to})
			}
		}
	}
	return buildArcMatrix(u, arcs)
}
