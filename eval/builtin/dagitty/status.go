package dagitty

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/value"
)

var statusBuiltins = slices.Concat(
	newStatusAccessors("exposures", causalgraph.Exposure, "the exposures"),
	newStatusAccessors("outcomes", causalgraph.Outcome, "the outcomes"),
	newStatusAccessors("latents", causalgraph.Latent, "the latent nodes"),
	newStatusAccessors("adjustedNodes", causalgraph.Adjusted, "the nodes that every minimal adjustment set contains"),
	[]eval.Builtin{{
		Name: "setVariableStatus", Params: "x, status, value", Fn: func(c *eval.Call) value.Value {
			status := causalgraph.ParseStatus(c.String("status"))
			if status == 0 {
				panic(c.NewArgumentError("status", `"exposure", "outcome", "latent", "adjustedNode" or "selectedNode"`))
			}
			return setStatus(c, status)
		},
		Help:    "Gives status to the nodes in value, and removes it from the others.",
		Example: `setVariableStatus("dag { x <- u -> y }", "latent", "u")`,
	}},
)

// newStatusAccessors returns the getter called name and the replacement function for status.
func newStatusAccessors(name string, status causalgraph.Status, description string) []eval.Builtin {
	example := "g <- dagitty(\"dag { a -> b }\")\n" + name + "(g) <- \"a\"\n" + name + "(g)"
	return []eval.Builtin{
		{
			Name: name, Params: "x", Help: "Returns " + description + ".", Example: example,
			Fn: func(c *eval.Call) value.Value {
				g := causalgraph.Read(c, "x")
				return toNamesOrList(g, g.FindNodes(status).Members())
			},
		},
		{
			Name: name + "<-", Params: "x, value", Help: "Sets " + description + ".", Example: example,
			Fn: func(c *eval.Call) value.Value { return setStatus(c, status) },
		},
	}
}

func setStatus(c *eval.Call, status causalgraph.Status) value.Value {
	g := causalgraph.Read(c, "x").Clone()
	for v := range g.Nodes {
		g.Nodes[v].Status &^= status
	}
	for _, v := range g.ReadNodes(c, "value") {
		g.Nodes[v].Status |= status
	}
	return g.ToValue()
}
