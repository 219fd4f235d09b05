package dagitty

import (
	"embed"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
)

// exampleFiles holds the published graphs that the help of getExample credits, as dagitty 0.3-4 prints them.
//
//go:embed examples
var exampleFiles embed.FS

var generatorBuiltins = []eval.Builtin{
	{
		Name: "getExample", Params: "x", Fn: loadExample,
		Help: "Returns an example graph of dagitty (Textor and others 2016), by its name or a part of it.\n\n" +
			"They are M-bias, confounding, mediator and paths, and the graphs of Sebastiani and others (2005), " +
			"Polzer and others (2012), Schipf and others (2011), Shrier and Platt (2008), Thoemmes (2013) and van " +
			"Kampen (2014), which are named Sebastiani, Polzer, Schipf, Shrier, Thoemmes and Kampen.",
		Example: `adjustmentSets(getExample("Shrier"))`,
	},
	{
		Name: "completeDAG", Params: "x", Fn: func(c *eval.Call) value.Value {
			if c.Arg("x").Type() != value.CharacterType {
				return generateDAG(readNumberedNames(c, "x"), func() bool { return true })
			}
			graphargs.CheckDistinct(c.Strings("x"))
			return generateDAG(c.Strings("x"), func() bool { return true })
		},
		Help:    "Returns the DAG with an edge from each name in x to each later one. A number n means x1 to xn.",
		Example: `completeDAG(3)`,
	},
	{
		Name: "randomDAG", Params: "N, p, ...", Fn: func(c *eval.Call) value.Value {
			if len(c.Dots()) > 0 {
				return c.InvokeWith("pcalg::randomDAG", collectArguments(c, "N p ...")...)
			}
			probability, generator := c.NonNegative("p"), args.Generator(c.Interp)
			if probability > 1 {
				panic(c.NewArgumentError("p", "a probability"))
			}
			return generateDAG(readNumberedNames(c, "N"), func() bool { return generator.Uniform() < probability })
		},
		Help: "Returns a DAG on x1 to xN in which each edge to a later node is present with probability p.\n\n" +
			"A call with any other argument goes to pcalg's randomDAG.",
		Example: "set.seed(1)\ndagitty::randomDAG(4, 0.5)",
	},
}

func loadExample(c *eval.Call) value.Value {
	names := strings.Fields("M-bias confounding mediator paths Sebastiani Polzer Schipf Shrier Thoemmes Kampen")
	part := strings.ToLower(c.String("x"))
	i := slices.IndexFunc(names, func(name string) bool { return strings.Contains(strings.ToLower(name), part) })
	if i < 0 {
		panic(c.NewArgumentError("x", "part of one of the names "+strings.Join(names, ", ")))
	}
	return causalgraph.Parse(string(value.Must(exampleFiles.ReadFile("examples/" + names[i] + ".txt")))).ToValue()
}

// maxGeneratedNodes bounds the text of a complete DAG at 2 million edges.
const maxGeneratedNodes = 2000

func readNumberedNames(c *eval.Call, name string) []string {
	if c.PositiveCount(name) > maxGeneratedNodes {
		panic(value.Errorf("'%s' must be at most %d", name, maxGeneratedNodes))
	}
	return convert.GenerateNames("x", c.PositiveCount(name))
}

// generateDAG returns the DAG with an edge from each of names to each later one for which includeEdge returns true.
func generateDAG(names []string, includeEdge func() bool) value.Value {
	if len(names) > maxGeneratedNodes {
		panic(value.Errorf("'x' must have at most %d names", maxGeneratedNodes))
	}
	g := causalgraph.Graph{Type: "dag"}
	for from, name := range names {
		g.Nodes = append(g.Nodes, causalgraph.Node{Name: name})
		for to := from + 1; to < len(names); to++ {
			if includeEdge() {
				g.Edges = append(g.Edges, causalgraph.Edge{From: from, To: to, Operator: causalgraph.Directed})
			}
		}
	}
	return g.ToValue()
}
