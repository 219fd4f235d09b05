package bnlearn

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
)

// exampleDAG is the R code that defines the network used in examples. Its nodes are the variables of
// learning.test.
const exampleDAG = `net <- model2network("[A][C][F][B|A][D|A:C][E|B:F]")
`

var structureBuiltins = []eval.Builtin{
	{
		Name: "model2network", Params: "string, ordering = NULL, debug = FALSE", Fn: func(c *eval.Call) value.Value {
			s := parseModel(c.String("string"))
			if c.HasNonNull("ordering") {
				s = s.reindexNodes(network.NewNodeUniverse(c.Strings("ordering")))
			}
			trace(c, func(t tracer) { t.printGraphSize("parsed model string", s.graph) })
			return s.toValue()
		},
		Help:    "Builds the structure of a Bayesian network from a string with [node|parent1:parent2] for each node.",
		Example: exampleDAG + `net`,
	},
	{
		Name: "modelstring", Variants: []eval.Variant{{Name: "as.character.bn", Params: "x, ...", Inert: "..."}},
		Params: "x",
		Fn: func(c *eval.Call) value.Value {
			return value.Str(strings.Join(structureArg(c, "x").formatFamilies(), ""))
		},
		Help:    "Formats a DAG as a model string for model2network, with parents before their children.",
		Example: exampleDAG + `modelstring(net)`,
	},
	{
		Name: "modelstring<-", Params: "x, debug = FALSE, value", Fn: func(c *eval.Call) value.Value {
			original := structureArg(c, "x")
			s := parseModel(c.String("value")).reindexNodes(original.Universe)
			trace(c, func(t tracer) { t.printChanges(s.Universe, original.graph, s.graph) })
			return s.toValue()
		},
		Help:    "Replaces a network's arcs with those of a model string.",
		Example: `net <- empty.graph(c("A", "B")); modelstring(net) <- "[A][B|A]"`,
	},
	{
		Name: "empty.graph", Params: "nodes, num = 1", Fn: func(c *eval.Call) value.Value {
			return generateStructures(c, func() value.Value {
				return newStructure(nodesArg(c), nil, newGenerationRecord("empty")).toValue()
			})
		},
		Help: "Returns the structure of a network without arcs.", Example: `empty.graph(c("A", "B"))`,
	},
	{
		Name: "as.bn", Aliases: []string{"bn.net"}, Params: "x, ..., check.cycles = TRUE", Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			if c.Arg("x").Type() == value.CharacterType {
				return parseModel(c.String("x")).toValue()
			}
			if isNetwork(c.Arg("x")) {
				return structureArg(c, "x").toValue()
			}
			s := graphStructureArg(c, "x")
			if c.Bool("check.cycles") {
				s.requireAcyclic()
			}
			return s.toValue()
		},
		Help:    "Returns the structure of a fitted network, a grain, a graph or a model string.",
		Example: `as.bn(dag(~a + b:a))`,
	},
	{
		Name: "as.igraph.bn", Aliases: []string{"as.igraph.bn.fit"}, Params: "x, ...",
		Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			g := convert.NewIGraph(s.Names(), true)
			for _, a := range s.arcs {
				g.From, g.To = append(g.From, a.From), append(g.To, a.To)
			}
			return g.ToValue()
		},
		Help: "Returns a network's structure as a directed graph, with a directed edge in each direction for an " +
			"undirected arc.",
		Example: exampleDAG + `as.igraph(net)`,
	},
	{
		Name: "nodes<-.bn", Params: "object, value", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "object")
			if len(c.Strings("value")) != len(s.Domain) {
				panic(c.NewArgumentError("value", "one name for each node"))
			}
			u := network.NewNodeUniverse(network.NewNamesArg(c, "value", c.Strings("value")))
			return newStructure(u, s.arcs, s.restrictLearningRecord(value.Range(len(s.Domain)), u)).toValue()
		},
		Help: "Renames the nodes of a network.", Example: exampleDAG + `nodes(net) <- letters[1:6]`,
	},
	{
		Name: "rename.nodes", Params: "x, names", Fn: func(c *eval.Call) value.Value {
			return c.Invoke("nodes<-.bn", c.Object("x", "bn"), value.Of(c.Strings("names")))
		},
		Help:    "Returns a network with its nodes renamed.",
		Example: exampleDAG + `modelstring(rename.nodes(net, letters[1:6]))`,
	},
	{
		Name: "add.node", Params: "x, node", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			return newStructure(network.NewNodeUniverse(append(s.Names(), c.String("node"))), s.arcs,
				s.learning).toValue()
		},
		Help: "Adds a node without arcs to a network.", Example: exampleDAG + `add.node(net, "G")`,
	},
	{
		Name: "remove.node", Params: "x, node", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			retainedNodes := s.Complement([]int{s.FindNode(c.String("node"))})
			u := network.NewNodeUniverse(s.SelectNames(retainedNodes))
			return newStructure(u, listArcs(s.graph.Subgraph(retainedNodes)),
				s.restrictLearningRecord(retainedNodes, u)).toValue()
		},
		Help: "Removes a node and its arcs from a network.", Example: exampleDAG + `remove.node(net, "A")`,
	},
	{
		Name: "subgraph.bn", Aliases: []string{"subgraph.bn.fit"}, Params: "x, nodes",
		Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			retainedNodes := s.FindAll(c.Arg("nodes"))
			return newStructure(network.NewNodeUniverse(s.SelectNames(retainedNodes)),
				listArcs(s.graph.Subgraph(retainedNodes)), newGenerationRecord("empty")).toValue()
		},
		Help:    "Returns the subgraph of a network that nodes induces.",
		Example: exampleDAG + `subgraph(net, c("A", "B", "E"))`,
	},
	{
		Name: "as.graphNEL", Aliases: []string{"as.graphAM"},
		Variants: []eval.Variant{
			{Name: "igraph::as_graphnel", Params: "graph", Synonyms: "x=graph"},
			{Name: "igraph::igraph.to.graphNEL", Params: "graph", Synonyms: "x=graph"},
		},
		Params: "x", Generic: eval.S3, Fn: graphargs.NewConverter("x", graphargs.GraphNELForm),
		Help:    "Returns a graph that prints as a graphNEL does. Every graph function accepts it.",
		Example: `as(ug(~a:b), "graphNEL")`,
	},
}

func nodesArg(c *eval.Call) *network.Universe {
	convert.CheckNodeCount(c.Arg("nodes").Len())
	checkNodeNames(c, "nodes")
	return network.NewNodeUniverse(network.NewNamesArg(c, "nodes", c.Strings("nodes")))
}

// generateStructures returns a list of num results of generate, or the result itself if num is 1.
func generateStructures(c *eval.Call, generate func() value.Value) value.Value {
	if c.IntegerCount("num") == 1 {
		return generate()
	}
	return value.Of(value.Map(value.Range(c.Count("num")), func(int) value.Value {
		c.CheckInterrupt()
		return generate()
	}))
}

// checkNodeNames raises an error unless the argument is a character vector, a factor or a list of those.
func checkNodeNames(c *eval.Call, argument string) {
	for _, element := range network.FlattenLists([]value.Value{c.Arg(argument)}) {
		if value.Unfactor(element).Type() != value.CharacterType {
			panic(c.NewArgumentError(argument, "the names of nodes, as strings"))
		}
	}
}
