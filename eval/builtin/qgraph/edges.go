package qgraph

import (
	"math"
	"slices"

	"chordal/eval/builtin/internal/chart"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/special"
)

// isEdgeList reports whether input, a matrix or data frame, has a row for each edge. Unless the option edgelist is
// given, a square numeric input is a matrix of weights.
func isEdgeList(r *chart.Request, input value.Value) bool {
	matrix := r.Invoke("as.matrix", input)
	rowCount, columnCount := value.Dim(matrix)[0], value.Dim(matrix)[1]
	return r.Flag("edgelist",
		(columnCount == 2 || columnCount == 3) && (rowCount != columnCount || !value.IsNumeric(matrix)))
}

// readThreshold returns the absolute weight that an edge must exceed to be drawn.
func readThreshold(r *chart.Request) float64 {
	if r.ChartOption("minimum").Type() == value.CharacterType ||
		r.ChartOption("threshold").Type() == value.CharacterType {
		panic(value.Errorf("'minimum' and 'threshold' must be numbers; edges cannot be chosen by significance"))
	}
	return max(r.Number("minimum", 0), r.Number("threshold", 0))
}

// readEdgeList returns the graph and edge weights of input, whose columns are the two endpoints and optionally the
// weight. Numeric endpoints are node numbers.
func readEdgeList(r *chart.Request, input value.Value) (g *convert.IGraph, weights []float64) {
	columns := value.AsList(r.Invoke("as.data.frame", input))
	if len(columns) != 2 && len(columns) != 3 {
		panic(value.Errorf("an edge list must have 2 columns, or 3 with weights, not %d", len(columns)))
	}
	edgeCount, endpoints := columns[0].Len(), slices.Concat(value.Labels(columns[0]), value.Labels(columns[1]))
	if slices.Contains(endpoints, value.NAString) {
		panic(value.Errorf("the edge list has a missing endpoint"))
	}
	names, _ := convert.EncodeSets([][]string{endpoints})
	if value.IsNumeric(columns[0]) && value.IsNumeric(columns[1]) && edgeCount > 0 {
		numbers := slices.Concat(value.AsDoubles(columns[0]), value.AsDoubles(columns[1]))
		if slices.ContainsFunc(numbers, func(x float64) bool {
			return !(x >= 1 && x <= math.MaxInt32) || x != math.Trunc(x)
		}) {
			panic(value.Errorf("the node numbers in an edge list must be positive whole numbers"))
		}
		convert.CheckNodeCount(int(slices.Max(numbers)))
		names = convert.GenerateNames("", int(slices.Max(numbers)))
		endpoints = value.Map(numbers, func(x float64) string { return names[int(x)-1] })
	}
	allWeights := slices.Repeat([]float64{1}, edgeCount)
	if len(columns) == 3 {
		allWeights = value.AsDoubles(columns[2])
		if value.Inherits(columns[2], "factor") || !special.AllFinite(allWeights) {
			panic(value.Errorf("the third column of an edge list must be finite weights"))
		}
	}
	directedEdges := readDirectedEdges(r, edgeCount)
	g = convert.NewIGraph(names, directedEdges != nil || r.Flag("directed", true))
	var isDirected []bool
	nodes, threshold := convert.NewNodeIndex(names).FindAll(endpoints), readThreshold(r)
	for i, w := range allWeights {
		if math.Abs(w) > threshold {
			g.From, g.To, weights = append(g.From, nodes[i]), append(g.To, nodes[edgeCount+i]), append(weights, w)
			if directedEdges != nil {
				isDirected = append(isDirected, directedEdges[i])
			}
		}
	}
	setArrowModes(g, isDirected)
	return g, weights
}

// readWeightMatrix returns the graph and edge weights of a square matrix. An asymmetric pair of weights gives two
// edges, even in an undirected graph.
func readWeightMatrix(r *chart.Request, matrix value.Value) (g *convert.IGraph, weights []float64) {
	names, n := convert.ReadAdjacencyNames(matrix), value.RowCount(matrix)
	if names == nil {
		names = convert.GenerateNames("", n)
	}
	graphType := r.ChooseOption("graph", "default", "cor", "association", "pcor", "concentration")
	if graphType == "pcor" || graphType == "concentration" {
		matrix = r.Invoke("cov2pcor", matrix)
	}
	cells, threshold := value.AsDoubles(matrix), readThreshold(r)
	isAsymmetric := func(i int) bool { return math.Abs(cells[i]-cells[i%n*n+i/n]) > 1e-8*max(1, math.Abs(cells[i])) }
	directedEdges := readDirectedEdges(r, n*n)
	g = convert.NewIGraph(names,
		directedEdges != nil || r.Flag("directed", slices.ContainsFunc(value.Range(n*n), isAsymmetric)))
	var isDirected []bool
	for i, w := range cells {
		value.Checkpoint(i)
		from, to := i%n, i/n
		isPairDirected := g.Directed
		if directedEdges != nil {
			isPairDirected = directedEdges[i] || directedEdges[from*n+to]
		}
		if special.IsFinite(w) && math.Abs(w) > threshold &&
			(from < to || from > to && (isPairDirected || isAsymmetric(i))) {
			g.From, g.To, weights = append(g.From, from), append(g.To, to), append(weights, w)
			if directedEdges != nil {
				isDirected = append(isDirected, directedEdges[i])
			}
		}
	}
	setArrowModes(g, isDirected)
	return g, weights
}

// readDirectedEdges returns the option directed as one flag for each of the weightCount weights of the input, or nil
// if the option has at most one value.
func readDirectedEdges(r *chart.Request, weightCount int) []bool {
	option := r.ChartOption("directed")
	if option.Len() <= 1 {
		return nil
	}
	if option.Type() != value.LogicalType || option.Len() != weightCount ||
		slices.Contains(value.AsBools(option), value.NABool) {
		panic(chart.NewValueError("directed", "TRUE or FALSE, either once or for each weight of 'input'", option))
	}
	flags := value.AsBools(option)
	return value.Map(value.Range(weightCount), func(i int) bool { return flags[i] != value.False })
}

// setArrowModes removes the arrowhead of each edge of g for which isDirected is false. A nil isDirected has no effect.
func setArrowModes(g *convert.IGraph, isDirected []bool) {
	if isDirected == nil {
		return
	}
	g.EdgeAttrs.Set("arrow.mode", value.Of(value.Map(isDirected, func(hasArrowhead bool) string {
		if hasArrowhead {
			return "->"
		}
		return "-"
	})))
}
