package bnlearn

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/io/netfile"
	"chordal/eval/value"
	"chordal/stats/learn"
	"chordal/stats/table"
)

var fileBuiltins = []eval.Builtin{
	{
		Name: "read.bif", Aliases: []string{"read.dsc", "read.net"}, Params: "file, debug = FALSE", Fn: readFitted,
		Help:    "Reads a network of discrete nodes from a BIF, DSC or Hugin NET file, as a fitted network.",
		Example: exampleFit + "write.bif(\"small.bif\", fit)\nread.bif(\"small.bif\")$B",
	},
	{
		Name: "write.bif", Aliases: []string{"write.dsc", "write.net"}, Params: "file, fitted",
		Fn: func(c *eval.Call) value.Value {
			f := fittedArg(c, "fitted")
			if !f.IsDiscrete() {
				panic(
					value.Errorf(
						"'fitted' has Gaussian nodes, which this format cannot represent; saveRDS stores any network"))
			}
			f.fillUndefinedTables(c).Write(c, inferFileFormat(c))
			return c.Invisible(value.Null)
		},
		Help:    "Writes a fitted network of discrete nodes as a BIF, DSC or Hugin NET file.",
		Example: exampleFit + `write.bif("small.bif", fit)`,
	},
}

func inferFileFormat(c *eval.Call) netfile.Format {
	_, extension, _ := strings.Cut(c.Name(), ".")
	return netfile.Format(extension)
}

func readFitted(c *eval.Call) value.Value {
	n := network.ReadNetwork(c, inferFileFormat(c), false)
	slices.SortFunc(n.Tables, func(a, b *table.Table) int { return a.Vars[0] - b.Vars[0] })
	var arcs []learn.Arc
	for v, t := range n.Tables {
		for _, parent := range t.Vars[1:] {
			arcs = append(arcs, learn.Arc{From: parent, To: v})
		}
	}
	f := newStructure(network.NewUniverse(n.Nodes, "node"), arcs, value.Null).newFittedNetwork()
	f.Tables = n.Tables
	trace(c, func(t tracer) { t.printDistributions(f) })
	return f.toFitValue(func(_ int, node value.Value) value.Value { return node })
}
