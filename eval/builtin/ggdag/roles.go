package ggdag

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/value"
	"chordal/graphs"
)

// A role is a status with its name as a parameter and as a label, and its heading in printed output.
type role struct {
	status        causalgraph.Status
	name, heading string
}

var roles = []role{
	{causalgraph.Exposure, "exposure", "Exposure"},
	{causalgraph.Outcome, "outcome", "Outcome"},
	{causalgraph.Latent, "latent", "Latent Variable"},
}

var roleBuiltins = slices.Concat(
	newRoleQuery("status", "status", "the exposures, the outcomes and the latent nodes", labelStatuses),
	newRoleQuery("collider", "colliders", "the colliders and their descendants", labelColliders),
	newRelativeQuery("parents", "parent", "parents", "child", "parent"),
	newRelativeQuery("children", "children", "children", "parent", "child"),
	newRelativeQuery("ancestors", "ancestor", "ancestors", "descendant", "ancestor"),
	newRelativeQuery("descendants", "descendant", "descendants", "ancestor", "descendant"),
	newRelativeQuery("markov_blanket", "markov_blanket", "markovBlanket", "center variable", "Markov blanket"),
	newRelativeQuery("adjacent", "adjacent", "adjacentNodes", "center variable", "adjacent"),
)

// newRoleQuery returns node_name and ggdag_name, for which addColumn adds the column that marks description.
func newRoleQuery(name, column, description string, addColumn func(tidyGraph, bool) tidyGraph) []eval.Builtin {
	return []eval.Builtin{
		{
			Name: "node_" + name, Params: ".dag, as_factor = TRUE, ...", Fn: func(c *eval.Call) value.Value {
				return addColumn(readTidyGraph(c, ".dag", c.Dots()...), c.Bool("as_factor")).pack()
			},
			Help:    "Returns a tidy graph whose column " + column + " marks " + description + ".",
			Example: exampleGraph + "node_" + name + "(g)",
		},
		{
			Name: "ggdag_" + name, Signature: newPlotSignature(".tdy_dag, ..."+edgeTypeParam, ""),
			Fn: func(c *eval.Call) value.Value {
				return newPlot(c, addColumn(readTidyGraph(c, ".tdy_dag", c.Dots()...), true).pack(),
					mapping{fill: column})
			},
			Help: "Plots a graph and highlights " + description + ".", Example: exampleGraph + "ggdag_" + name + "(g)",
		},
	}
}

func labelStatuses(t tidyGraph, asFactor bool) tidyGraph {
	return t.withGroups("status", asFactor,
		value.Map(roles, func(r role) nodeGroup { return nodeGroup{r.name, t.FindNodes(r.status)} })...)
}

// findArrowSources returns the nodes whose edge to v has an arrowhead at v.
func (t tidyGraph) findArrowSources(v int) graphs.Set {
	return t.Model().Parents(v).Union(t.Model().Spouses(v))
}

func labelColliders(t tidyGraph, asFactor bool) tidyGraph {
	colliders := t.Model().Set()
	for v := range t.Nodes {
		if t.findArrowSources(v).Len() > 1 {
			colliders.Add(v)
		}
	}
	colliders = t.Model().DescendantSet(colliders)
	codes := value.Map(t.Index().FindAll(t.getColumn("name")), func(v int) int32 {
		return int32(value.BoolOf(colliders.Has(v)))
	})
	if !asFactor {
		return t.withColumn("colliders", value.Coerce(value.Of(codes), value.DoubleType))
	}
	return t.withColumn("colliders", value.NewFactor(
		value.Map(codes, func(code int32) int32 { return code + 1 }), []string{nonColliderLabel, "Collider"}))
}

// newRelativeQuery returns node_name and ggdag_name, which label .var and the result of dagitty's function query.
func newRelativeQuery(name, column, query, ownLabel, relativeLabel string) []eval.Builtin {
	addColumn := func(c *eval.Call, t tidyGraph, asFactor bool) value.Value {
		nodes := t.ReadSet(c, ".var")
		relatives := t.findSet(c.Invoke("dagitty::"+query, t.dag, value.Of(t.listNames(nodes))))
		return t.withGroups(column, asFactor, nodeGroup{ownLabel, nodes}, nodeGroup{relativeLabel, relatives}).pack()
	}
	description := " .var and the nodes that dagitty's " + query + " returns for it."
	return []eval.Builtin{
		{
			Name: "node_" + name, Params: ".tdy_dag, .var, as_factor = TRUE", Fn: func(c *eval.Call) value.Value {
				return addColumn(c, readTidyGraph(c, ".tdy_dag"), c.Bool("as_factor"))
			},
			Help:    "Returns a tidy graph whose column " + column + " marks" + description,
			Example: exampleGraph + "node_" + name + `(g, "x")`,
		},
		{
			Name: "ggdag_" + name, Signature: newPlotSignature(".tdy_dag, .var, ..."+edgeTypeParam, ""),
			Fn: func(c *eval.Call) value.Value {
				return newPlot(c, addColumn(c, readTidyGraph(c, ".tdy_dag", c.Dots()...), true), mapping{fill: column})
			},
			Help: "Plots a graph and highlights" + description, Example: exampleGraph + "ggdag_" + name + `(g, "x")`,
		},
	}
}
