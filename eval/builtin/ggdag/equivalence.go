package ggdag

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/value"
)

var equivalenceBuiltins = []eval.Builtin{
	{
		Name: "node_equivalent_dags", Params: `.dag, n = 100, layout = "auto", ...`, Fn: listEquivalentDAGs,
		Help:    "Returns a tidy graph with the rows of up to n Markov equivalent DAGs, which the column dag numbers.",
		Example: "node_equivalent_dags(mediation_triangle())",
	},
	{
		Name: "ggdag_equivalent_dags", Signature: newPlotSignature(".tdy_dag, ...", ""),
		Fn: func(c *eval.Call) value.Value {
			return newPlot(c, c.InvokeOn("ggdag::node_equivalent_dags", c.Arg(".tdy_dag"), c.Dots()...),
				mapping{panel: "dag"})
		},
		Help:    "Plots a panel for each Markov equivalent DAG. The other arguments are those of node_equivalent_dags.",
		Example: "ggdag_equivalent_dags(mediation_triangle())",
	},
}

func listEquivalentDAGs(c *eval.Call) value.Value {
	t := readTidyGraph(c, ".dag", append(c.Dots(), value.Named("layout", c.Arg("layout")))...)
	var panels []tidyGraph
	for i, dag := range value.AsList(c.Invoke("dagitty::equivalentDAGs", t.dag, value.Int(c.PositiveCount("n")))) {
		edges := listRowEdges(causalgraph.Parse(value.AsStrings(dag)[0]))
		panels = append(panels, t.withEdgeRows(c, edges).withConstant("dag", value.Int(i+1)))
	}
	if panels == nil {
		panic(value.Errorf("no DAG is consistent with the edges of '.dag'"))
	}
	return concatRows(c, panels...).pack()
}
