package multivariate

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/stats/cluster"
)

var heatmapBuiltins = []eval.Builtin{
	{
		Name: "heatmap",
		Params: `x, Rowv = NULL, Colv = if (symm) "Rowv" else NULL, distfun = dist, hclustfun = hclust, ` +
			`reorderfun = function(d, w) reorder(d, w), add.expr, symm = FALSE, revC = identical(Colv, "Rowv"), ` +
			`scale = if (symm) "none" else "row", na.rm = TRUE, margins = c(5, 5), ColSideColors, RowSideColors, ` +
			`cexRow = 0.2 + 1/log10(nr), cexCol = 0.2 + 1/log10(nc), labRow = NULL, labCol = NULL, main = NULL, ` +
			`xlab = NULL, ylab = NULL, keep.dendro = FALSE, verbose = getOption("verbose"), ...`,
		Inert: "margins cexRow cexCol verbose", Unsupported: "reorderfun na.rm", Lazy: true,
		Fn: chart.WrapDrawing(drawHeatmap),
		Help: "Draws a matrix as coloured cells, with its rows and columns clustered, and returns their order. " +
			"Rowv = NA and Colv = NA keep the order.",
		Example: "heatmap(cor(matrix(c(1, 2, 3, 5, 2, 4, 5, 9, 7, 3, 2, 2), 4)), symm = TRUE)",
	},
}

func drawHeatmap(r *chart.Request) value.Value {
	matrix := r.Arg("x")
	if !value.IsMatrix(matrix) || !value.IsNumeric(matrix) || matrix.Len() == 0 {
		panic(r.NewArgumentError("x", "a numeric matrix"))
	}
	rowTree, rows := clusterRows(r, "Rowv", matrix)
	columnTree, columns := rowTree, rows
	if !value.Identical(r.Arg("Colv"), value.Str("Rowv")) {
		columnTree, columns = clusterRows(r, "Colv", r.Invoke("t", matrix))
	} else if value.Dim(matrix)[1] != len(rows) {
		panic(value.Errorf("a symmetric heat map needs a square matrix"))
	}
	scaledMatrix := matrix
	scaleMode := r.OneOf("scale", "row", "column", "none")
	switch scaleMode {
	case "column":
		scaledMatrix = r.Invoke("scale", matrix)
	case "row":
		scaledMatrix = r.Invoke("t", r.Invoke("scale", r.Invoke("t", matrix)))
	}
	addHeatmapMarks(r, scaledMatrix, heatmapAxis{
		rowTree, rows, r.LabelOption("labRow", value.DimLabels(matrix, 0)...),
	}, heatmapAxis{columnTree, columns, r.LabelOption("labCol", value.DimLabels(matrix, 1)...)})
	r.ChartOption("add.expr") // forces the promise, which draws on the heat map
	exportTree := func(tree cluster.Tree, dimension int) value.Value {
		if !r.Bool("keep.dendro") || len(tree.Merges) == 0 {
			return value.Null
		}
		return buildDendrogram(tree, value.DimLabels(matrix, dimension))
	}
	return value.NewList(value.Named("rowInd", value.ToOneBased(rows)),
		value.Named("colInd", value.ToOneBased(columns)), value.Named("Rowv", exportTree(rowTree, 0)),
		value.Named("Colv", exportTree(columnTree, 1)))
}

// A heatmapAxis is the rows or the columns of a heat map. Its tree may be empty.
type heatmapAxis struct {
	tree  cluster.Tree
	order []int
	names []string
}

func addHeatmapMarks(r *chart.Request, matrix value.Value, rowAxis, columnAxis heatmapAxis) {
	rowTree, rows, columnTree, columns := rowAxis.tree, rowAxis.order, columnAxis.tree, columnAxis.order
	cells, width, height := value.AsDoubles(matrix), float64(len(columns)), float64(len(rows))
	colorScale, ys := r.NewColorScale(cells), chart.GenerateSequence(len(rows))
	if r.Bool("revC") {
		slices.Reverse(ys)
	}
	tiles := plot.Tiles{
		HasRowLabels: true, Xs: chart.Linspace(0.5, width+0.5, len(columns)+1),
		Ys: chart.Linspace(0.5, height+0.5, len(rows)+1), Colors: make([]plot.Color, len(cells)),
	}
	for i, row := range rows {
		for j, column := range columns {
			tiles.Colors[j+len(columns)*int(ys[i]-1)] = colorScale(cells[row+len(rows)*column])
		}
	}
	// fractions of the cells' extent, except gapFraction, which is of the tree's
	const bandFraction, treeFraction, gapFraction = 0.04, 0.2, 0.25
	left := 0.5 - width*bandFraction*float64(min(1, r.ChartOption("RowSideColors").Len()))
	top := height + 0.5 + height*bandFraction*float64(min(1, r.ChartOption("ColSideColors").Len()))
	r.OpenUnpaddedWindow([]float64{left - width*treeFraction*float64(min(1, len(rowTree.Merges))), width + 0.5},
		[]float64{0.5, top + height*treeFraction*float64(min(1, len(columnTree.Merges)))}, 1, 1, 1, 1)
	r.Add(tiles)
	rowColors, columnColors := r.Colors("RowSideColors"), r.Colors("ColSideColors")
	for i, row := range rows {
		r.Add(plot.NewTile(plot.Rect{
			Min: plot.Pt(left, ys[i]-0.5), Max: plot.Pt(0.5-width*bandFraction/4, ys[i]+0.5),
		}, chart.RecycleAt(rowColors, row)))
	}
	for j, column := range columns {
		r.Add(plot.NewTile(plot.Rect{
			Min: plot.Pt(float64(j)+0.5, height+0.5+height*bandFraction/4), Max: plot.Pt(float64(j)+1.5, top),
		}, chart.RecycleAt(columnColors, column)))
	}
	drawBranches(r, rowTree, func(position, fraction float64) plot.Point {
		return plot.Pt(left-width*treeFraction*(gapFraction+(1-gapFraction)*fraction),
			ys[0]+(position-1)*(ys[len(ys)-1]-ys[0])/(height-1))
	})
	drawBranches(r, columnTree, func(position, fraction float64) plot.Point {
		return plot.Pt(position, top+height*treeFraction*(gapFraction+(1-gapFraction)*fraction))
	})
	r.AddTickLabels(plot.Right, ys, rowAxis.names, rows)
	r.AddTickLabels(plot.Bottom, chart.GenerateSequence(len(columns)), columnAxis.names, columns)
	r.AddTitles("", "")
}

// clusterRows returns the tree and the order of the rows of matrix, according to the argument name, which is
// Rowv or Colv.
func clusterRows(r *chart.Request, name string, matrix value.Value) (tree cluster.Tree, order []int) {
	switch treeOption := r.Arg(name); {
	case value.Inherits(treeOption, "dendrogram"):
		tree, _ = convertDendrogram(treeOption)
	case treeOption.Len() == 1 && value.AsVector(treeOption).IsNA(0) || value.RowCount(matrix) < 2:
		return tree, value.Range(value.RowCount(matrix))
	default:
		tree = chart.ReadClusterTree(
			r.Apply(r.Func("hclustfun"), value.Arg{Value: r.Apply(r.Func("distfun"), value.Arg{Value: matrix})}))
		if treeOption == value.Null || value.Identical(treeOption, value.Lgl(true)) {
			treeOption = r.InvokeWith("rowMeans", value.Arg{Value: matrix}, value.Named("na.rm", value.Lgl(true)))
		}
		if treeOption.Len() == tree.CaseCount() {
			tree = tree.Reorder(chart.AsNumbers(name, treeOption))
		}
	}
	if tree.CaseCount() != value.RowCount(matrix) {
		panic(value.Errorf("the tree for '%s' has %d leaves, but should have %d", name, tree.CaseCount(),
			value.RowCount(matrix)))
	}
	return tree, tree.Order()
}
