package diagram

import (
	"context"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/value"
	"chordal/graphs/draw"
	"chordal/graphs/layout"
)

// ToCoordinateMatrix returns positions as a two-column matrix.
func ToCoordinateMatrix(positions []layout.Point) *value.Double {
	cells := make([]float64, 2*len(positions))
	for v, p := range positions {
		cells[v], cells[len(positions)+v] = p.X+0, p.Y+0
	}
	return value.WithDim(value.Of(cells), len(positions), 2)
}

// ReadLayoutMatrix returns the n positions in matrix, which may also be a data frame or a list with a component layout.
func ReadLayoutMatrix(matrix value.Value, n int) []layout.Point {
	if value.IsFrame(matrix) {
		matrix = value.WithDim(value.Unlist(matrix, true, false), value.FrameRowCount(matrix), matrix.Len())
	} else if matrix.Type() == value.ListType {
		matrix = value.Field(matrix, "layout")
	}
	if !value.IsMatrix(matrix) || !value.IsNumeric(matrix) || value.RowCount(matrix) != n || value.Dim(matrix)[1] < 2 {
		panic(
			value.Errorf(
				"'layout' must be a layout function, or a matrix of numbers with two columns and a row for each of "+
					"the %d nodes", n))
	}
	cells := value.AsDoubles(matrix)[:2*n]
	if len(chart.FilterFinite(cells)) < len(cells) {
		panic(value.Errorf("'layout' has missing or infinite coordinates"))
	}
	return value.Map(value.Range(n), func(v int) layout.Point { return layout.Point{X: cells[v], Y: cells[n+v]} })
}

// NormalizePositions rescales each coordinate of positions to the range from low to high.
func NormalizePositions(positions []layout.Point, low, high float64) []layout.Point {
	minCorner, maxCorner := layout.BoundingBox(positions)
	rescale := func(x, minCorner, maxCorner float64) float64 {
		if minCorner == maxCorner {
			return (low + high) / 2
		}
		return low + (high-low)*(x-minCorner)/(maxCorner-minCorner)
	}
	return value.Map(positions, func(p layout.Point) layout.Point {
		return layout.Point{X: rescale(p.X, minCorner.X, maxCorner.X), Y: rescale(p.Y, minCorner.Y, maxCorner.Y)}
	})
}

// ComputeStressLayout lays out f by stress minimization. It bounds the ratio of the target edge lengths, so
// that every edge remains visible.
func ComputeStressLayout(r *chart.Request, f Figure, weightsAreLengths bool) []layout.Point {
	const maxLengthRatio = 6
	g := f.Graph()
	weights := value.Map(chart.FilterFinite(r.Numbers("weights")), math.Abs)
	if len(weights) == len(g.Edges) && len(weights) > 0 && slices.Max(weights) > 0 {
		maxWeight := slices.Max(weights)
		for i, w := range weights {
			g.Edges[i].Length = min(maxWeight/w, maxLengthRatio)
			if weightsAreLengths {
				g.Edges[i].Length = max(1, maxLengthRatio*w/maxWeight)
			}
		}
	}
	return value.Must(
		r.RunInterruptibleEngine(estimateLayoutSteps(g), func(ctx context.Context) ([]layout.Point, error) {
			return layout.ComputeStress(ctx, g)
		}))
}

func estimateLayoutSteps(g layout.Graph) int {
	return (g.NodeCount + len(g.Edges)) * eval.FormatStepsPerElement
}

// ApplyLayout positions the nodes of f according to the argument layout, or else the graph's attributes.
func ApplyLayout(r *chart.Request, f Figure) {
	r.SetDefault("layout", f.Source.GraphAttrs.Get("layout"))
	x, y := f.Source.VertexAttrs.Get("x"), f.Source.VertexAttrs.Get("y")
	if x != value.Null && value.IsNumeric(x) && y != value.Null && value.IsNumeric(y) {
		r.SetDefault("layout", value.WithDim(value.Concat(x, y), f.Source.VertexCount, 2))
	}
	if r.ChartOption("layout") == value.Null && f.hasResponseBlocks() {
		r = r.WithArguments(value.Named("layout", value.Str("blocks")))
	}
	switch selectLayoutMethod(r) {
	case "blocks":
		applyBlockLayout(r, f)
	case "dot":
		if f.roots != nil {
			f.ApplyPlacement(layout.Placement{Positions: layout.ComputeTree(f.Graph(), f.roots), Layered: true})
		} else {
			g := f.Graph()
			f.ApplyPlacement(
				value.Must(
					r.RunInterruptibleEngine(estimateLayoutSteps(g),
						func(ctx context.Context) (layout.Placement, error) { return layout.ComputeAuto(ctx, g) })))
		}
		f.TransposeIfWide()
	case "circo", "circle", "circular", "groups":
		clockwisePositions := value.Map(layout.ComputeCircle(f.Source.VertexCount, value.Range(f.Source.VertexCount)),
			func(p layout.Point) layout.Point { return layout.Point{X: p.Y, Y: p.X} })
		f.ApplyPlacement(layout.Placement{Positions: clockwisePositions})
		f.Arrangement = draw.Fixed
	case "":
		layoutOption := r.ChartOption("layout")
		if value.IsFunction(layoutOption) {
			layoutOption = r.Apply(layoutOption, value.Arg{Value: f.Source.ToValue()})
		}
		f.ApplyPlacement(layout.Placement{Positions: ReadLayoutMatrix(layoutOption, f.Source.VertexCount)})
		f.Arrangement = draw.Fixed
	default:
		f.ApplyPlacement(
			layout.Placement{Positions: ComputeStressLayout(
				r.WithArguments(value.Named("weights", f.Source.EdgeAttrs.Get("weight"))), f, false)})
	}
}

// selectLayoutMethod returns the Graphviz or qgraph name of the method in the argument layout, or "" if
// layout supplies coordinates. The built-in automatic layout functions map to names, so that a terminal can
// adjust their positions.
func selectLayoutMethod(r *chart.Request) string {
	layoutOption := r.ChartOption("layout")
	builtin, isBuiltin := layoutOption.(*eval.Primitive)
	switch {
	case layoutOption == value.Null || isBuiltin && builtin.Builtin.Name == "layout_nicely":
		return "dot"
	case isBuiltin && builtin.Builtin.Name == "layout_with_fr":
		return "spring"
	case layoutOption.Type() == value.CharacterType:
		return r.ChooseOption("layout", "dot", "neato", "fdp", "sfdp", "osage", "twopi", "spring", "circo", "circle",
			"circular", "groups", "blocks")
	}
	return ""
}
