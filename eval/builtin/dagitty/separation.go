package dagitty

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/causal"
)

const pathParams = "x, from = exposures(x), to = outcomes(x), Z = list(), limit = 100, directed = FALSE"

var separationBuiltins = []eval.Builtin{
	{
		Name: "dseparated", Explain: explainSeparation, Params: "x, X, Y = list(), Z = list()",
		Fn: func(c *eval.Call) value.Value { return querySeparation(c, false) },
		Help: "Tests whether Z blocks every path between X and Y. Without Y, returns the nodes that Z separates " +
			"from X.",
		Example: exampleGraph + `dseparated(g, "i", "y", c("x", "z"))`,
	},
	{
		Name: "dconnected", Explain: explainSeparation, Params: "x, X, Y = list(), Z = list()",
		Fn:      func(c *eval.Call) value.Value { return querySeparation(c, true) },
		Help:    "Tests whether a path between X and Y is open given Z. Without Y, returns the nodes connected to X.",
		Example: exampleGraph + `dconnected(g, "i", "z", "y")`,
	},
	{
		Name: "paths.dagitty", Params: pathParams, Fn: listPaths,
		Help:    "Lists the paths of a dagitty graph, and whether each is open given Z.",
		Example: exampleGraph + `paths(g, Z = "z")`,
	},
}

func querySeparation(c *eval.Call, asksConnection bool) value.Value {
	g := causalgraph.Read(c, "x")
	targets := g.ReadSet(c, "Y")
	member, sources, conditioningSet := g.Model().FindRepresentative(), g.ReadSet(c, "X"), g.ReadSet(c, "Z")
	connected := causal.FindConnected(member, sources, conditioningSet)
	switch {
	case !targets.IsEmpty():
		return value.Lgl(connected.Intersects(targets) == asksConnection)
	case asksConnection:
		return toNames(g, causal.SortConnected(member, sources, conditioningSet, connected))
	}
	return toNames(g, g.Model().Nodes().Difference(connected).Members())
}

func listPaths(c *eval.Call) value.Value {
	g := causalgraph.Read(c, "x", "dag", "mag", "pdag")
	sources, targets, conditioningSet := g.ReadSet(c, "from"), g.ReadSet(c, "to"), g.ReadSet(c, "Z")
	if sources.IsEmpty() || targets.IsEmpty() {
		panic(value.Errorf("'from' and 'to' must each name a node, unless the graph has an exposure and an outcome"))
	}
	m := g.Model()
	paths := value.Must(
		causal.ListPaths(c.Context(), m.Graph, sources, targets, c.Bool("directed"), readLimit(c, "limit")))
	if len(paths) == 0 {
		return value.NewList(value.Named("paths", value.ListOf()), value.Named("open", value.ListOf()))
	}
	ancestors := m.AncestralSet(conditioningSet)
	return value.NewList(
		value.Named("paths", value.Of(value.Map(paths, func(p causal.Path) string { return formatPath(g, p) }))),
		value.Named("open", value.Lgls(value.Map(paths, func(p causal.Path) bool {
			return p.IsOpen(conditioningSet, ancestors)
		})...)))
}

func formatPath(g *causalgraph.Graph, path causal.Path) string {
	tokens := []string{causalgraph.QuoteName(g.Nodes[path.Source].Name)}
	for _, step := range path.Steps {
		operator := string(causalgraph.FromKind(step.Kind))
		if step.Kind == graphs.Directed && step.IsBackward {
			operator = "<-"
		}
		tokens = append(tokens, operator, causalgraph.QuoteName(g.Nodes[step.Node].Name))
	}
	return strings.Join(tokens, " ")
}
