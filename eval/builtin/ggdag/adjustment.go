package ggdag

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
)

const (
	effectParams       = "exposure = NULL, outcome = NULL, ..."
	separationParams   = ".tdy_dag, from = NULL, to = NULL, controlling_for = NULL"
	colliderLinesParam = ", collider_lines = TRUE"
)

var adjustmentBuiltins = []eval.Builtin{
	{
		Name: "dag_adjustment_sets", Params: ".tdy_dag, " + effectParams, Fn: labelAdjustmentSets,
		Help: "Returns a tidy graph whose rows are repeated for each adjustment set, with the columns adjusted and " +
			"set.\n\nThe other arguments are those of adjustmentSets. It warns if no set is valid.",
		Example: exampleGraph + "dag_adjustment_sets(g)",
	},
	{
		Name:      "ggdag_adjustment_set",
		Signature: newPlotSignature(".tdy_dag, "+effectParams+", shadow = FALSE", expansionParams),
		Fn: func(c *eval.Call) value.Value {
			return newPlot(c, labelAdjustmentSets(c),
				mapping{fill: "adjusted", panel: "set", edgeFilter: "adjusted", hasShadow: c.Bool("shadow")})
		},
		Help: "Plots a panel for each adjustment set.\n\nThe edges out of an adjusted node are omitted, or grey if " +
			"shadow is TRUE. The other arguments are those of adjustmentSets.",
		Example: exampleGraph + "ggdag_adjustment_set(g, shadow = TRUE)",
	},
	{
		Name: "control_for", Aliases: []string{"adjust_for"},
		Params: ".tdy_dag, var, as_factor = TRUE, activate_colliders = TRUE, ...",
		Fn: func(c *eval.Call) value.Value {
			t := readTidyGraph(c, ".tdy_dag", c.Dots()...)
			return t.controlFor(c, t.ReadSet(c, "var"), c.Bool("as_factor"), c.Bool("activate_colliders")).pack()
		},
		Help: "Returns a tidy graph whose column adjusted marks var.\n\nFor each collider that is in var or has a " +
			"descendant in it, rows with collider_line TRUE join the nodes that point to the collider.",
		Example: `control_for(m_bias(), "m")`,
	},
	{
		Name: "ggdag_adjust", Signature: newPlotSignature(".tdy_dag, var = NULL, ...", colliderLinesParam),
		Fn: func(c *eval.Call) value.Value {
			t := readTidyGraph(c, ".tdy_dag", c.Dots()...)
			nodes := t.ReadSet(c, "var")
			if !c.HasNonNull("var") {
				nodes = t.findAdjustedNodes()
				if nodes.IsEmpty() {
					panic(value.Errorf("'var' must name a node, unless the graph has an adjusted node"))
				}
			}
			return newPlot(c, t.controlFor(c, nodes, true, c.Bool("collider_lines")).pack(), mapping{fill: "adjusted"})
		},
		Help:    "Plots a graph with the nodes in var as boxes, and a dotted edge for each path that they open.",
		Example: `ggdag_adjust(m_bias(), "m")`,
	},
	{
		Name: "node_dconnected", Params: separationParams + ", as_factor = TRUE, ...",
		Variants: []eval.Variant{
			{Name: "node_dseparated", Params: separationParams + ", as_factor = TRUE"},
			{Name: "node_drelationship", Params: separationParams + ", as_factor = TRUE"},
		},
		Fn: func(c *eval.Call) value.Value { return labelSeparation(c, c.Bool("as_factor"), true) },
		Help: "Returns a tidy graph whose column d_relationship marks from and to as d-separated or d-connected " +
			"given controlling_for.",
		Example: `node_dseparated(m_bias(), controlling_for = "m")`,
	},
	{
		Name: "ggdag_dseparated", Aliases: []string{"ggdag_dconnected", "ggdag_drelationship"},
		Signature: newPlotSignature(separationParams+", ..."+edgeTypeParam, colliderLinesParam),
		Fn: func(c *eval.Call) value.Value {
			return newPlot(c, labelSeparation(c, true, c.Bool("collider_lines")), mapping{fill: "d_relationship"})
		},
		Help: "Plots whether from and to are d-separated given controlling_for. They default to the exposure and " +
			"the outcome.",
		Example: `ggdag_dseparated(m_bias(), controlling_for = "m")`,
	},
	{
		Name: "node_instrumental", Params: ".dag, " + effectParams,
		Fn: func(c *eval.Call) value.Value { return labelInstruments(c, ".dag") },
		Help: "Returns a tidy graph whose rows are repeated for each instrument, which the column instrumental " +
			"marks.",
		Example: exampleGraph + "node_instrumental(g)",
	},
	{
		Name: "ggdag_instrumental", Signature: newPlotSignature(".tdy_dag, "+effectParams, ""),
		Fn: func(c *eval.Call) value.Value {
			return newPlot(c, labelInstruments(c, ".tdy_dag"), mapping{
				fill: "instrumental", panel: "instrumental_name",
			})
		},
		Help:    "Plots a panel for each instrument, with the covariates that it is conditioned on as boxes.",
		Example: exampleGraph + "ggdag_instrumental(g)",
	},
}

func (t tidyGraph) withAdjusted(nodes graphs.Set, asFactor bool) tidyGraph {
	return t.withGroups("adjusted", asFactor,
		nodeGroup{"adjusted", nodes}, nodeGroup{unadjustedLabel, t.Model().Nodes()})
}

// findAdjustedNodes returns the nodes that the column adjusted marks, or that have that status.
func (t tidyGraph) findAdjustedNodes() graphs.Set {
	nodes, names := t.FindNodes(causalgraph.Adjusted), t.getColumn("name")
	for row, label := range t.getColumn("adjusted") {
		if label == "adjusted" {
			nodes.Add(t.Index().Find(names[row]))
		}
	}
	return nodes
}

// controlFor marks nodes as adjusted, and replaces any collider lines with those of nodes if activatesColliders is set.
func (t tidyGraph) controlFor(c *eval.Call, nodes graphs.Set, asFactor, activatesColliders bool) tidyGraph {
	isColliderLine := t.getColumn("collider_line")
	t = t.selectRows(c, slices.DeleteFunc(indices.Range(len(isColliderLine)), func(row int) bool {
		return isColliderLine[row] == "TRUE"
	}))
	openedPaths := graphs.New(len(t.Nodes))
	for v := range t.Model().AncestralSet(nodes).All() {
		openedPaths.Complete(t.findArrowSources(v))
	}
	if activatesColliders && openedPaths.HasEdgeKind(graphs.Undirected) {
		lines := t.withEdgeRows(c, value.Map(openedPaths.Edges(), func(e graphs.Edge) causalgraph.Edge {
			return causalgraph.Edge{From: e.From, To: e.To, Operator: causalgraph.Bidirected}
		}))
		t = concatRows(c,
			t.withConstant("collider_line", value.Lgl(false)), lines.withConstant("collider_line", value.Lgl(true)))
	}
	return t.withAdjusted(nodes, asFactor)
}

func labelAdjustmentSets(c *eval.Call) value.Value {
	t := readTidyGraph(c, ".tdy_dag")
	sets := value.AsList(c.InvokeOn("dagitty::adjustmentSets", t.dag, append(
		[]value.Arg{value.Named("exposure", c.Arg("exposure")), value.Named("outcome", c.Arg("outcome"))},
		c.Dots()...)...))
	buildPanel := func(nodes graphs.Set, title string) tidyGraph {
		return t.withAdjusted(nodes, false).withConstant("set", value.Str("{"+title+"}"))
	}
	if len(sets) == 0 {
		c.Warnf("no set of observed covariates is a valid adjustment set")
		return buildPanel(t.Model().Set(), "(No Way to Block Backdoor Paths)").pack()
	}
	return concatRows(c, value.Map(sets, func(set value.Value) tidyGraph {
		return buildPanel(t.findSet(set), graphargs.Choose(set.Len() == 0,
			"(Backdoor Paths Unconditionally Closed)", strings.Join(value.AsStrings(set), ", ")))
	})...).pack()
}

func labelSeparation(c *eval.Call, asFactor, activatesColliders bool) value.Value {
	t := readTidyGraph(c, ".tdy_dag", c.Dots()...)
	from, to := t.readSetOr(c, "from", causalgraph.Exposure), t.readSetOr(c, "to", causalgraph.Outcome)
	conditioningSet := t.ReadSet(c, "controlling_for")
	isSeparated := value.AsBools(c.Invoke("dagitty::dseparated", t.dag, value.Of(t.listNames(from)),
		value.Of(t.listNames(to)), value.Of(t.listNames(conditioningSet))))[0] == value.True
	return t.controlFor(c, conditioningSet, asFactor, activatesColliders).withGroups("d_relationship", asFactor,
		nodeGroup{graphargs.Choose(isSeparated, "d-separated", "d-connected"), from.Union(to)}).pack()
}

func labelInstruments(c *eval.Call, param string) value.Value {
	t := readTidyGraph(c, param, c.Dots()...)
	buildPanel := func(title string, instrument, conditioningSet graphs.Set) tidyGraph {
		return t.withAdjusted(conditioningSet, false).withConstant("instrumental_name", value.Str(title)).
			withGroups("instrumental", false, nodeGroup{"instrumental", instrument})
	}
	instruments := value.AsList(
		c.Invoke("dagitty::instrumentalVariables", t.dag, c.Arg("exposure"), c.Arg("outcome")))
	if len(instruments) == 0 {
		return buildPanel("(No instrumental variables present)", t.Model().Set(), t.Model().Set()).pack()
	}
	return concatRows(c, value.Map(instruments, func(instrument value.Value) tidyGraph {
		node, covariates := value.Field(instrument, "I"), value.Field(instrument, "Z")
		title := value.AsStrings(node)[0]
		if covariates.Len() > 0 {
			title += " | " + strings.Join(value.AsStrings(covariates), ", ")
		}
		return buildPanel(title, t.findSet(node), t.findSet(covariates))
	})...).pack()
}
