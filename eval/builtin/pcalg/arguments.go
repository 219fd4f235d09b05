package pcalg

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
)

// toPositions converts v, which holds positions from 1 to count, to indexes. param names it in errors.
func toPositions(v value.Value, count int, param string) []int {
	if v.Len() > 0 && !value.IsNumeric(v) {
		panic(value.Errorf("'%s' must hold positions of variables, not %s", param, eval.Describe(v)))
	}
	return value.Map(value.AsDoubles(v), func(position float64) int {
		if !(position >= 1 && position <= float64(count)) || position != math.Floor(position) {
			panic(value.Errorf("'%s' must hold positions from 1 to %d, not %s", param, count,
				value.NumberToString(position)))
		}
		return int(position) - 1
	})
}

func readPositions(c *eval.Call, param string, count int) []int {
	return toPositions(c.Arg(param), count, param)
}

func readPosition(c *eval.Call, param string, count int) int {
	if c.Arg(param).Len() != 1 {
		panic(c.NewArgumentError(param, "the position of one variable"))
	}
	return readPositions(c, param, count)[0]
}

// readLimit reads a non-negative number that may be Inf.
func readLimit(c *eval.Call, param string) int {
	limit := c.Float(param)
	if !(limit >= 0) {
		panic(c.NewArgumentError(param, "a non-negative number or Inf"))
	}
	return int(min(limit, math.MaxInt32))
}

// readPairs reads a logical matrix as an undirected graph that joins i and j if [i, j] or [j, i] is true. It
// returns nil for NULL.
func readPairs(c *eval.Call, param string, nodeCount int) *graphs.Graph {
	if !c.HasNonNull(param) {
		return nil
	}
	m := convert.AsMatrix(c.Arg(param), param)
	if m.Rows != nodeCount || m.Cols != nodeCount || m.HasNaN() {
		panic(value.Errorf("'%s' must be a %d x %[2]d logical matrix without NA", param, nodeCount))
	}
	pairs := graphs.New(nodeCount)
	for i, cell := range m.Data {
		if cell != 0 {
			pairs.Add(graphs.Undirected, i%nodeCount, i/nodeCount)
		}
	}
	return pairs
}

// readPDAG reads a graph in which two opposite arcs mean an undirected edge.
func readPDAG(c *eval.Call, param string) *convert.Graph {
	return graphargs.ReadView(c, param).Object().ToMixedGraph()
}

// readCPDAGMatrix reads an adjacency matrix in which element [i, j] is 1 for an edge from j to i.
func readCPDAGMatrix(c *eval.Call, param string) *graphs.Graph {
	m := convert.AsSquareMatrix(c.Arg(param), param)
	if slices.ContainsFunc(m.Data, func(cell float64) bool { return cell != 0 && cell != 1 }) {
		panic(c.NewArgumentError(param, "an adjacency matrix of 0 and 1"))
	}
	g := graphs.New(m.Rows)
	for i, cell := range m.Data {
		to, from := i%m.Rows, i/m.Rows
		if cell != 0 {
			g.Add(graphargs.Choose(m.At(from, to) != 0, graphs.Undirected, graphs.Directed), from, to)
		}
	}
	return g
}

// toGraphNEL returns g as a graphNEL, which is directed if isDirected or g has an arrowhead. An undirected edge is then
// two arcs, and a bidirected edge is two arcs of weight 2.
func toGraphNEL(g *graphs.Graph, names []string, isDirected bool) value.Value {
	object := (&convert.Graph{Graph: g, Names: names, Directed: isDirected}).ToIGraph()
	if g.HasEdgeKind(graphs.Bidirected) {
		weights := make([]float64, len(object.From))
		for e, u := range object.From {
			weights[e] = graphargs.Choose(g.Has(graphs.Bidirected, u, object.To[e]), 2.0, 1)
		}
		object.EdgeAttrs.Set("weight", value.Of(weights))
	}
	return graphargs.ConvertObject(object, graphargs.GraphNELForm)
}
