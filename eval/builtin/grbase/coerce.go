package grbase

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
)

var coercionBuiltins = []eval.Builtin{
	{
		Name: "as.adjMAT", Aliases: []string{"graphNEL2adjMAT", "graphNEL2M", "graphNEL2MAT", "graphNEL2matrix"},
		Params: `object, result = "matrix"`,
		Fn: func(c *eval.Call) value.Value {
			return graphargs.NewConverter("object", graphargs.ReadForm(c, "result"))(c)
		},
		Help: "Returns a graph's adjacency matrix.", Example: `as.adjMAT(dag(~b:a))`,
	},
	{
		Name: "M2graphNEL", Params: "amat", Fn: graphargs.NewConverter("amat", graphargs.GraphNELForm),
		Help: "Returns the graphNEL of an adjacency matrix.", Example: `M2graphNEL(UG(~a*b))`,
	},
	{
		Name: "M2igraph", Aliases: []string{"graphNEL2igraph"}, Params: "amat",
		Fn:   graphargs.NewConverter("amat", graphargs.ObjectForm),
		Help: "Returns the igraph of an adjacency matrix or a graphNEL.", Example: `M2igraph(UG(~a*b))`,
	},
	{
		Name: "M2adjList", Aliases: []string{"g_M2adl_"}, Params: "amat",
		Fn:      func(c *eval.Call) value.Value { return c.Invoke("edges", c.Arg("amat")) },
		Help:    "Lists, for each node of an adjacency matrix, those that it has an edge to.",
		Example: `M2adjList(UG(~a*b + b*c))`,
	},
	{
		Name: "M2ugList", Aliases: []string{"g_M2ugl_"}, Params: "amat",
		Fn:   func(c *eval.Call) value.Value { return listCliques(c, "amat") },
		Help: "Lists the cliques of an adjacency matrix, as ugList takes them.", Example: `M2ugList(UG(~a*b + b*c))`,
	},
	{
		Name: "M2dagList", Aliases: []string{"g_M2dagl_"}, Params: "amat",
		Fn:      func(c *eval.Call) value.Value { return c.Invoke("vpar", c.Arg("amat")) },
		Help:    "Lists each node of a DAG's adjacency matrix with its parents, as dagList takes them.",
		Example: `M2dagList(DAG(c ~ a + b))`,
	},
	{
		Name: "coerceGraph", Params: "object, class", Fn: func(c *eval.Call) value.Value {
			return graphargs.NewConverter("object", graphargs.ReadForm(c, "class"))(c)
		},
		Help:    `Converts a graph to "igraph", "graphNEL", "matrix" or "dgCMatrix".`,
		Example: `coerceGraph(ug(~a:b), "matrix")`,
	},
	{
		Name: "graph_as", Params: "object, outtype, intype = NULL", Inert: "intype",
		Fn: func(c *eval.Call) value.Value {
			return graphargs.NewConverter("object", graphargs.ReadForm(c, "outtype"))(c)
		},
		Help: "Converts a graph, as coerceGraph does.", Example: `graph_as(ug(~a:b), "matrix")`,
	},
	{
		Name: "is_adjMAT", Aliases: []string{"is.adjMAT"}, Params: "object", Fn: isAdjacencyMatrix,
		Help:    "Reports whether a value is a square matrix of zeros and ones with zeros on its diagonal.",
		Example: `is_adjMAT(diag(2))`,
	},
}

// readResultForm returns the graph representation named by the argument result, or else that of the argument
// param.
func readResultForm(c *eval.Call, param string) string {
	if c.HasNonNull("result") {
		return graphargs.ReadForm(c, "result")
	}
	return graphargs.DetectForm(c.Arg(param))
}

func isAdjacencyMatrix(c *eval.Call) value.Value {
	matrix := c.Arg("object")
	dim := value.Dim(matrix)
	if len(dim) != 2 || dim[0] != dim[1] || !value.IsNumeric(matrix) {
		return value.Lgl(false)
	}
	return value.Lgl(!slices.ContainsFunc(convert.ReadAdjacencyCells(matrix), func(cell convert.Cell) bool {
		return cell.Value != 1 || cell.Row == cell.Column
	}))
}
