package grain

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/io/netfile"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

var fileBuiltins = []eval.Builtin{
	{
		Name: "loadHuginNet", Params: "file, description = NULL, details = 0", Inert: "description details",
		Fn: loadHuginNet,
		Help: "Reads a network of discrete nodes from a Hugin NET file, as a grain.\n\n" +
			"A node is named by the letters, digits and dots of its label. If that name is empty or not unique, the " +
			"node's identifier is used.",
		Example: network.RainNetworkExample +
			"saveHuginNet(net, \"rain.net\")\nquerygrain(loadHuginNet(\"rain.net\"), \"wet\")",
	},
	{
		Name: "saveHuginNet", Params: "gin, file, details = 0", Inert: "details", Fn: saveHuginNet,
		Help:    "Writes a grain, without its evidence, as a Hugin NET file.",
		Example: network.RainNetworkExample + `saveHuginNet(net, "rain.net")`,
	},
}

// loadHuginNet reads a NET file. As in gRain, the nodes are in the order of their tables, and each node's
// parents are reversed.
func loadHuginNet(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("description", "details")
	n := network.ReadNetwork(c, netfile.NET, true)
	for v, name := range deriveNodeNames(n.Nodes.Names(), n.Labels) {
		n.Nodes[v].Name = name
	}
	domain, tableIndexes := make(table.Domain, len(n.Nodes)), make([]int, len(n.Nodes))
	for index, t := range n.Tables {
		domain[index], tableIndexes[t.Vars[0]] = n.Nodes[t.Vars[0]], index
	}
	for _, t := range n.Tables {
		t.Vars = indices.Pick(tableIndexes, t.Vars)
	}
	return network.Compile(c, network.Conditionals{
		Universe: network.NewUniverse(domain, "node"), Tables: value.Map(n.Tables, reverseParents),
	}.ToGrain(), nil, nil).Object
}

func reverseParents(t *table.Table) *table.Table {
	family := slices.Clone(t.Vars)
	slices.Reverse(family[1:])
	return t.Permute(family)
}

func deriveNodeNames(identifiers, labels []string) []string {
	names, nameCounts := make([]string, len(labels)), map[string]int{}
	for v, label := range labels {
		segments := strings.FieldsFunc(label, func(r rune) bool {
			return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != '.'
		})
		names[v] = cmp.Or(strings.Join(segments, ""), identifiers[v])
		nameCounts[names[v]]++
	}
	for v, name := range names {
		if nameCounts[name] > 1 {
			names[v] = identifiers[v]
		}
	}
	if value.Unique(value.Of(names)).Len() < len(names) { // an identifier equals another node's label
		return identifiers
	}
	return names
}

func saveHuginNet(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("details")
	object := network.GrainArg(c, "gin")
	n := network.Conditionals{Universe: network.ReadUniverse(object)}
	if value.Field(object, "cptlist") != value.Null && value.Field(object, "absorbed").Len() == 0 {
		n.Tables = network.ReadFactors(object, n.Universe)
	} else {
		n.Tables = computePosterior(networkArg(c, "gin").WithFindings(nil), c).FactorizeByChainRule()
	}
	n.Tables = value.Map(n.Tables, reverseParents)
	n.Write(c, netfile.NET)
	return c.Invisible(value.Int(0)) // as in gRain
}
