// Package corrplot provides the chart of a correlation matrix.
package corrplot

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/stats/cluster"
	"chordal/stats/special"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "corrplot", Title: "corrplot: charts of correlation matrices", Package: "corrplot",
	Tables: [][]eval.Builtin{corrplotBuiltins},
}

var corrplotBuiltins = []eval.Builtin{
	{
		Name: "corrplot",
		Params: `corr, method = c("circle", "square", "ellipse", "number", "shade", "color", "pie"), ` +
			`type = c("full", "lower", "upper"), col = NULL, col.lim = NULL, is.corr = TRUE, bg = "white", ` +
			`title = "", add = FALSE, diag = TRUE, outline = FALSE, mar = c(0, 0, 0, 0), addgrid.col = NULL, ` +
			`addCoef.col = NULL, addCoefasPercent = FALSE, order = c("original", "AOE", "FPC", "hclust", ` +
			`"alphabet"), hclust.method = c("complete", "ward", "ward.D", "ward.D2", "single", "average", ` +
			`"mcquitty", "median", "centroid"), addrect = NULL, rect.col = "black", rect.lwd = 2, tl.pos = NULL, ` +
			`tl.cex = 1, tl.col = "red", tl.offset = 0.4, tl.srt = 90, cl.pos = NULL, cl.length = NULL, ` +
			`cl.cex = 0.8, cl.ratio = 0.15, cl.align.text = "c", cl.offset = 0.5, number.cex = 1, number.font = 2, ` +
			`number.digits = NULL, addshade = c("negative", "positive", "all"), shade.lwd = 1, shade.col = "white", ` +
			`transKeepSign = TRUE, p.mat = NULL, sig.level = 0.05, insig = c("pch", "p-value", "blank", "n", ` +
			`"label_sig"), pch = 4, pch.col = "black", pch.cex = 3, plotCI = c("n", "square", "circle", "rect"), ` +
			`lowCI.mat = NULL, uppCI.mat = NULL, na.label = "?", na.label.col = "black", win.asp = 1, ...`,
		Inert: "bg outline mar addgrid.col tl.cex tl.col tl.offset tl.srt cl.length cl.cex cl.ratio cl.align.text " +
			"cl.offset number.cex number.font addshade shade.lwd shade.col pch pch.col pch.cex na.label.col " +
			"win.asp",
		Unsupported: "transKeepSign plotCI lowCI.mat uppCI.mat",
		Fn:          chart.WrapDrawing(drawCorrplot),
		Help: "Draws a correlation matrix: blue for positive and red for negative, larger and darker for " +
			"stronger.",
		Example: "corrplot(matrix(c(1, .6, -.3, .6, 1, 0, -.3, 0, 1), 3), method = \"number\")",
	},
}

func drawCorrplot(r *chart.Request) value.Value {
	r.Alias("title", "main")
	matrix := r.Invoke("as.matrix", r.Arg("corr"))
	cells, maxMagnitude := chart.AsNumbers("corr", matrix), 1.0
	magnitudes := append(value.Map(chart.FilterFinite(cells), math.Abs), 1e-300)
	if !r.Flag("is.corr", true) {
		maxMagnitude = slices.Max(magnitudes)
	} else if slices.Max(magnitudes) > 1+1e-8 {
		panic(value.Errorf("the matrix is not in [-1, 1]; give is.corr = FALSE if it holds no correlations"))
	}
	colorLimits := r.NonEmptyNumbers("col.lim", -maxMagnitude, maxMagnitude)
	if r.HasOption("col.lim") {
		if len(colorLimits) != 2 || !special.AllFinite(colorLimits) || colorLimits[0] >= colorLimits[1] {
			panic(r.NewArgumentError("col.lim", "two finite, increasing numbers"))
		}
		if slices.ContainsFunc(chart.FilterFinite(cells), func(x float64) bool {
			return x < colorLimits[0]-1e-8 || x > colorLimits[1]+1e-8
		}) {
			panic(value.Errorf("color limits should cover matrix"))
		}
		maxMagnitude = max(maxMagnitude, -colorLimits[0], colorLimits[1])
	}
	rows, columns := value.Range(value.Dim(matrix)[0]), value.Range(value.Dim(matrix)[1])
	if len(rows) == len(columns) {
		rows = orderVariables(r, matrix)
		columns = rows
	}
	stops := r.Fills(chart.LoadBrewerPalette("RdBu", 11)...)
	selectColor := func(x float64) plot.Color { return plot.InterpolateColor(stops, (1+x/maxMagnitude)/2) }
	width, height := float64(len(columns)), float64(len(rows))
	r.SetDefault("ylim", value.Of([]float64{height + 0.5, 0.5}))
	panel := r.OpenUnpaddedWindow([]float64{0.5, width + 0.5}, nil, 1, 1, 1, 5)
	panel.Square, panel.Tabular = len(rows) == len(columns), true
	triangle, pValues := r.Choice("type"), r.Numbers("p.mat")
	for i, row := range rows {
		for j, column := range columns {
			x := cells[row+len(rows)*column]
			if triangle == "lower" && j > i || triangle == "upper" && j < i || i == j && !r.Flag("diag", true) {
				continue
			}
			centre := plot.Pt(float64(j+1), float64(i+1))
			isInsignificant := chart.RecycleAt(pValues, row+len(rows)*column) > r.Number("sig.level", 0.05)
			if !special.IsFinite(x) {
				r.Add(plot.NewCentredLabel(centre, r.StringOption("na.label", "?"), plot.NewPlainFont(0.9)))
				continue
			}
			insignificantStyle := r.ChooseOption("insig", "pch", "blank", "n")
			if !isInsignificant || insignificantStyle != "blank" {
				drawCorrelation(r, centre, x, x/maxMagnitude, selectColor(x))
			}
			if isInsignificant && insignificantStyle == "pch" {
				r.Add(plot.Scatter{
					Points:  []plot.Point{centre},
					Symbols: []plot.Symbol{{Shape: 4, Scale: 2.5, Pen: plot.NewThinPen(chart.Black())}},
				})
			}
		}
	}
	if r.HasOption("addrect") && len(rows) == len(columns) && r.Choice("order") == "hclust" {
		outlineClusters(r, clusterVariables(r, matrix))
	}
	if r.StringOption("tl.pos", "lt") != "n" {
		r.AddTickLabels(plot.Left, chart.GenerateSequence(len(rows)), value.DimLabels(matrix, 0), rows)
		r.AddTickLabels(plot.Top, chart.GenerateSequence(len(columns)), value.DimLabels(matrix, 1), columns)
	}
	if r.StringOption("cl.pos", "r") != "n" {
		barStops := value.Map(chart.Linspace(colorLimits[0], colorLimits[1], len(stops)), selectColor)
		r.Add(plot.MarkWithTextFallback{ImageMark: plot.ColorBar{
			Stops: barStops, Scale: plot.Scale{From: colorLimits[0], To: colorLimits[1]},
		}})
	}
	r.SetDefault("line", value.Num(2))
	return r.AddTitles("", "")
}

// clusterVariables clusters the variables of matrix, with 1 minus the correlation as the dissimilarity.
func clusterVariables(r *chart.Request, matrix value.Value) cluster.Tree {
	dissimilarities := r.Invoke("as.dist", value.ApplyBinary(value.Subtract, value.Num(1), matrix, r))
	return chart.ReadClusterTree(
		r.Invoke("hclust", dissimilarities, value.Str(r.StringOption("hclust.method", "complete"))))
}

// outlineClusters cuts tree into addrect clusters, and draws a rectangle around the diagonal block of each.
func outlineClusters(r *chart.Request, tree cluster.Tree) {
	clusterCount := r.PositiveCount("addrect")
	if clusterCount > tree.CaseCount() {
		panic(r.NewArgumentError("addrect", "at most the number of variables"))
	}
	clusters, order := tree.Cut(clusterCount), tree.Order()
	pen := plot.Pen{Color: r.Colors("rect.col", chart.Black())[0], Width: r.Number("rect.lwd", 2)}
	for start, end := 0, 1; end <= len(order); end++ {
		if end == len(order) || clusters[order[end]] != clusters[order[start]] {
			low, high := float64(start)+0.5, float64(end)+0.5
			r.Add(plot.MarkWithTextFallback{ImageMark: plot.Polygon{
				Points: plot.Rect{Min: plot.Pt(low, low), Max: plot.Pt(high, high)}.Corners(), Pen: pen,
			}})
			start = end
		}
	}
}

func orderVariables(r *chart.Request, matrix value.Value) []int {
	n := value.RowCount(matrix)
	sortBy := func(keys value.Vector) []int { return value.Order(value.SortKey{Values: keys}) }
	switch method := r.Choice("order"); method {
	case "alphabet":
		return sortBy(value.Of(append(slices.Clone(value.DimLabels(matrix, 0)), make([]string, n)...)[:n]))
	case "hclust":
		return clusterVariables(r, matrix).Order()
	case "AOE", "FPC":
		eigenvectors := value.AsDoubles(value.Field(r.Invoke("eigen", matrix), "vectors"))
		if method == "FPC" || n < 2 {
			return sortBy(value.Of(eigenvectors[:n]))
		}
		return sortBy(value.Of(value.Zip(eigenvectors, eigenvectors[n:], n, func(x, y float64) float64 {
			return math.Mod(math.Atan2(y, x)+2.5*math.Pi, 2*math.Pi)
		})))
	}
	return value.Range(n)
}

// drawCorrelation draws the cell at centre. scaledValue is x rescaled to the range from -1 to 1.
func drawCorrelation(r *chart.Request, centre plot.Point, x, scaledValue float64, color plot.Color) {
	newSquare := func(halfWidth float64) plot.Rect {
		return plot.Rect{Min: centre.Sub(plot.Pt(halfWidth, halfWidth)), Max: centre.Add(plot.Pt(halfWidth, halfWidth))}
	}
	method, radius := r.Choice("method"), 0.45*math.Sqrt(math.Abs(scaledValue))
	defaultDigits := 2.0
	if r.Bool("addCoefasPercent") {
		x, defaultDigits = 100*x, 0
	}
	numberLabel := plot.NewCentredLabel(centre,
		fmt.Sprintf("%.*f", int(max(0, min(r.Number("number.digits", defaultDigits), 15))), x), plot.NewPlainFont(0.9))
	numberLabel.MaxWidth = 0.9
	outline := plot.SampleArc(centre, radius, 0, 2*math.Pi, 40)
	switch method {
	case "number":
		outline, numberLabel.Font.Bold, numberLabel.Font.Color = nil, true,
			plot.InterpolateColor([]plot.Color{color, chart.Black()}, 0.4*(1-math.Abs(scaledValue)))
	case "square":
		outline = newSquare(radius).Corners()
	case "shade", "color":
		outline = newSquare(0.5).Corners()
	case "pie":
		outline = append(plot.SampleArc(centre, 0.43, -math.Pi/2, -math.Pi/2+2*math.Pi*scaledValue, 40), centre)
	case "ellipse":
		phase := math.Acos(max(-0.99, min(scaledValue, 0.99))) / 2
		outline = value.Map(chart.Linspace(0, 2*math.Pi, 40), func(t float64) plot.Point {
			return centre.Add(plot.Pt(math.Cos(t+phase), -math.Cos(t-phase)).Scale(0.42))
		})
	}
	r.Add(plot.MarkWithTextFallback{
		ImageMark: plot.Polygon{Points: outline, Fill: color},
		TextMark:  plot.Block{Rect: newSquare(0.5), Fill: color, HasText: true},
	})
	r.Add(plot.MarkWithTextFallback{ImageMark: plot.Polygon{
		Points: newSquare(0.5).Corners(), Pen: plot.NewThinPen(plot.Grey(0.8)),
	}})
	textModeLabel := numberLabel
	textModeLabel.Font, textModeLabel.MaxWidth = plot.NewPlainFont(1), 0
	numberLabel.Font.Color = cmp.Or(chart.RecycleAt(r.Colors("addCoef.col"), 0), numberLabel.Font.Color)
	if method == "number" || r.HasOption("addCoef.col") {
		r.Add(plot.MarkWithTextFallback{ImageMark: numberLabel})
	}
	r.Add(plot.MarkWithTextFallback{TextMark: textModeLabel})
}
