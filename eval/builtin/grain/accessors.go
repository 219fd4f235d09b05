package grain

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
)

var accessorBuiltins = []eval.Builtin{
	{
		Name: "print.grain", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			x := network.GrainArg(c, "x")
			c.Printf("Independence network: %s Evidence: %s \n", formatState(x),
				formatLogical(value.Field(x, "evidence") != value.Null))
			return c.Invisible(x)
		},
		Help:    "Shows whether a network is compiled and propagated, and whether it has evidence.",
		Example: network.RainNetworkExample + `net`,
	},
	{
		Name: "summary.grain", Params: `object, type = c("std", "cliques", "rip", "configurations"), ...`,
		Fn:      summarizeGrain,
		Help:    "Shows the number and size of a network's cliques, and its evidence.",
		Example: network.RainNetworkExample + `summary(net)`,
	},
	{
		Name: "getgrain", Aliases: []string{"getgin"}, Params: "object, name", Fn: extractComponent,
		Help: `Returns a component of a network: "universe", "dag", "ug", "cptlist", "rip", "evidence", ` +
			`"pEvidence", "pot_orig", "pot_temp" or "pot_equi".`,
		Example: network.RainNetworkExample + `getgrain(net, "rip")`,
	},
	{
		Name: "universe", Params: "object, ...", Inert: "...",
		Fn:      func(c *eval.Call) value.Value { return value.Field(network.GrainArg(c, "object"), "universe") },
		Help:    "Returns a network's nodes, with their states and how many each has.",
		Example: network.RainNetworkExample + `universe(net)`,
	},
	{
		Name: "nodeNames", Aliases: []string{"nodes.grain"}, Params: "object",
		Fn: func(c *eval.Call) value.Value {
			return value.Of(network.ReadUniverse(network.GrainArg(c, "object")).Names())
		},
		Help: "Returns the names of a network's nodes.", Example: network.RainNetworkExample + `nodeNames(net)`,
	},
	{
		Name: "nodeStates", Params: "object, nodes = nodeNames(object)", Fn: func(c *eval.Call) value.Value {
			u := network.ReadUniverse(network.GrainArg(c, "object"))
			return value.Select(value.AsVector(value.Field(u.ToValue(), "levels")), u.FindAll(c.Arg("nodes")))
		},
		Help: "Lists the states of a network's nodes.", Example: network.RainNetworkExample + `nodeStates(net, "wet")`,
	},
	{
		Name: "isCompiled", Aliases: []string{"isPropagated"}, Params: "object",
		Fn: func(c *eval.Call) value.Value {
			return value.Lgl(isFlagSet(network.GrainArg(c, "object"), c.Name()))
		},
		Help:    "Tests whether a network is compiled or, as isPropagated, propagated.",
		Example: network.RainNetworkExample + `isCompiled(net)`,
	},
	{
		Name: "rip.grain", Params: "object, ...",
		Fn:   func(c *eval.Call) value.Value { return value.Field(networkArg(c, "object").Object, "rip") },
		Help: "Returns a network's junction tree.", Example: network.RainNetworkExample + `rip(net)`,
	},
	{
		Name: "vpar.grain", Aliases: []string{"vpar.cpt_spec"}, Params: "object, ...",
		Fn: func(c *eval.Call) value.Value {
			tables := c.Arg("object")
			if value.Inherits(tables, "grain") {
				tables = value.Field(tables, "cptlist")
			}
			return value.WithNames(value.Of(value.Map(value.AsList(tables), func(t value.Value) value.Value {
				return value.Of(value.DimTitles(t))
			})), value.Names(tables))
		},
		Help: "Lists each node of a network with its parents.", Example: network.RainNetworkExample + `vpar(net)`,
	},
	{
		Name: "as.igraph.grain", Aliases: []string{"as.igraph.cpt_spec"}, Params: "x, ...",
		Fn: func(c *eval.Call) value.Value {
			for _, g := range []value.Value{c.Arg("x").Attr("dag"), value.Field(c.Arg("x"), "dag")} {
				if g != value.Null {
					return g
				}
			}
			return value.Field(network.GrainArg(c, "x"), "ug")
		},
		Help:    "Returns a network's DAG or, if it was built from potentials, its undirected graph.",
		Example: network.RainNetworkExample + `as.igraph(net)`,
	},
}

func formatLogical(b bool) string { return value.AsStrings(value.Lgl(b))[0] }

func formatState(object value.Value) string {
	return "Compiled: " + formatLogical(isFlagSet(object, "isCompiled")) + " Propagated: " +
		formatLogical(isFlagSet(object, "isPropagated"))
}

func summarizeGrain(c *eval.Call) value.Value {
	object, kind := network.GrainArg(c, "object"), c.Choice("type")
	c.Printf("Bayesian network: %s \n", formatState(object))
	if !isFlagSet(object, "isCompiled") {
		return c.Invisible(object)
	}
	n := networkArg(c, "object")
	var maxNodeCount, maxCellCount int
	for _, potential := range n.Tree.Potentials {
		maxNodeCount, maxCellCount = max(maxNodeCount, len(potential.Vars)), max(maxCellCount, len(potential.Cells))
	}
	c.Printf(
		" Number of cliques:              %4d \n Maximal clique size:            %4d \n"+
			" Maximal state space in cliques: %4d \n", len(n.Tree.Potentials), maxNodeCount, maxCellCount)
	evidence := value.Field(object, "evidence")
	if evidence != value.Null {
		c.Print(evidence)
	}
	switch kind {
	case "rip":
		c.Printf("\nRIP ordering:\n")
		c.Print(value.Field(object, "rip"))
	case "cliques":
		c.Printf("\nCliques:\n")
		for i, potential := range n.Tree.Potentials {
			c.Printf("  %d %s \n", i+1, strings.Join(n.SelectNames(potential.Vars), " "))
		}
	case "configurations":
		c.Printf("\nConfigurations:\n")
		for i, potential := range n.Tree.Potentials {
			c.Printf("  %d %d \n", i+1, len(potential.Cells))
		}
	}
	return c.Invisible(object)
}

func extractComponent(c *eval.Call) value.Value {
	object := network.GrainArg(c, "object")
	switch name := c.OneOf("name", "universe", "data", "dag", "ug", "cptlist", "cpt", "cqpot", "origpot", "temppot",
		"equipot", "pot_orig", "pot_temp", "pot_equi",
		"potential", "rip", "isCompiled", "isPropagated", "evidence", "pEvidence", "control", "details"); name {
	case "origpot", "temppot", "equipot":
		return readPotentialField(object, "pot_"+strings.TrimSuffix(name, "pot"))
	case "pot_orig", "pot_temp", "pot_equi":
		return readPotentialField(object, name)
	case "pEvidence":
		return c.Invoke("pEvidence", object)
	case "cpt":
		return value.Field(object, "cptlist")
	default:
		return value.Field(object, name)
	}
}
