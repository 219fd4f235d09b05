package ggdag

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/causal"
)

const (
	pathParams    = "from = NULL, to = NULL, adjust_for = NULL, limit = 100, directed = FALSE"
	openPathLabel = "open path"
)

var pathBuiltins = []eval.Builtin{
	{
		Name: "dag_paths", Params: ".dag, " + pathParams + ", paths_only = FALSE, ...",
		Fn: func(c *eval.Call) value.Value { return labelOpenPaths(c, ".dag", c.Bool("paths_only")) },
		Help: "Returns a tidy graph whose rows are repeated for each path between from and to that is open given " +
			"adjust_for.\n\nThe column set numbers the paths, and the column path marks their rows. It examines at " +
			"most limit paths, open or closed, and warns if there are more.",
		Example: exampleGraph + "dag_paths(g)",
	},
	{
		Name: "ggdag_paths", Signature: newPlotSignature(".tdy_dag, "+pathParams+", shadow = FALSE, ...", ""),
		Fn: func(c *eval.Call) value.Value {
			return newPlot(c, labelOpenPaths(c, ".tdy_dag", false),
				mapping{fill: "path", panel: "set", edgeFilter: "path", hasShadow: c.Bool("shadow")})
		},
		Help: "Plots a panel for each path between from and to that is open given adjust_for.\n\n" +
			"The other edges are omitted, or grey if shadow is TRUE.",
		Example: exampleGraph + "ggdag_paths(g, shadow = TRUE)",
	},
}

func labelOpenPaths(c *eval.Call, param string, omitsOtherRows bool) value.Value {
	t := readTidyGraph(c, param, c.Dots()...)
	from, to := t.readSetOr(c, "from", causalgraph.Exposure), t.readSetOr(c, "to", causalgraph.Outcome)
	conditioningSet, limit := t.ReadSet(c, "adjust_for"), int(min(c.NonNegative("limit"), 1<<30))
	paths := value.Must(causal.ListPaths(c.Context(), t.Model().Graph, from, to, c.Bool("directed"), limit+1))
	if len(paths) > limit {
		c.Warnf("only the first %d paths were examined: increase 'limit'", limit)
		paths = paths[:limit]
	}
	ancestors := t.Model().AncestralSet(conditioningSet)
	var panels []tidyGraph
	for _, path := range paths {
		if path.IsOpen(conditioningSet, ancestors) {
			panels = append(panels, t.labelPath(c, path, strconv.Itoa(len(panels)+1), omitsOtherRows))
		}
	}
	if panels == nil {
		t = t.withPathColumns("(No open paths)", slices.Repeat([]string{value.NAString}, value.FrameRowCount(t.data)))
		if omitsOtherRows {
			t = t.selectRows(c, nil)
		}
		return t.pack()
	}
	return concatRows(c, panels...).pack()
}

// withPathColumns sets the first column, set, to title and the column path to labels.
func (t tidyGraph) withPathColumns(title string, labels []string) tidyGraph {
	others := slices.DeleteFunc(value.Fields(t.data), func(column value.Arg) bool { return column.Name == "set" })
	return t.withColumns(slices.Insert(others, 0, value.Named("set", value.Str(title).Recycle(len(labels))))...).
		withColumn("path", value.Of(labels))
}

// labelPath marks the rows of the edges of path. A node of path without a marked row gets a row without an edge.
func (t tidyGraph) labelPath(c *eval.Call, path causal.Path, title string, omitsOtherRows bool) tidyGraph {
	pathGraph, nodes, previous := graphs.New(len(t.Nodes)), t.Model().Set(path.Source), path.Source
	for _, step := range path.Steps {
		if step.IsBackward {
			pathGraph.Add(step.Kind, step.Node, previous)
		} else {
			pathGraph.Add(step.Kind, previous, step.Node)
		}
		nodes.Add(step.Node)
		previous = step.Node
	}
	var edges []causalgraph.Edge
	var labels []string
	unmarkedNodes := nodes.Clone()
	for _, e := range listRowEdges(t.Graph) {
		isOnPath := nodes.Has(e.From) && (e.To == noTarget || pathGraph.Has(e.Operator.Kind(), e.From, e.To))
		if isOnPath {
			unmarkedNodes.Remove(e.From)
		}
		if isOnPath || !omitsOtherRows {
			edges, labels = append(edges, e), append(labels, graphargs.Choose(isOnPath, openPathLabel, value.NAString))
		}
	}
	for v := range unmarkedNodes.All() {
		edges, labels = append(edges, causalgraph.Edge{From: v, To: noTarget}), append(labels, openPathLabel)
	}
	return t.withEdgeRows(c, edges).withPathColumns(title, labels)
}
