package ggdag

import (
	"math"
	"slices"
	"strings"

	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/graphs/draw"
	"chordal/graphs/layout"
)

// The labels of nodes that are not highlighted.
const (
	unadjustedLabel  = "unadjusted"
	nonColliderLabel = "Non-Collider"
)

const (
	maxPanelCount = 100
	arcCurvature  = 0.12 // small enough that an arc between two outer nodes stays on the page
	defaultSize   = 12   // of the font, in points
)

func drawPlot(r *chart.Request) value.Value {
	x := r.Object("x", plotClass)
	t, m := unpackTidyGraph(x, "x"), unpackMapping(x)
	titles, rowsByTitle := groupRows(t.getColumn(m.panel))
	if len(titles) > maxPanelCount {
		panic(value.Errorf("the plot has %d panels, and the limit is %d", len(titles), maxPanelCount))
	}
	getText := func(name string) string {
		return strings.Join(value.AsStrings(value.Field(value.Field(x, "labels"), name)), " ")
	}
	heading, caption := joinLines(getText("title"), getText("subtitle")), getText("caption")
	scale := chart.RecycleAt(append(value.AsDoubles(value.Field(value.Field(x, "theme"), "base_size")), defaultSize),
		0) /
		defaultSize
	g := t.placeNodes(r)
	drawPanels := func(heading, caption string) {
		for _, title := range titles {
			r.CheckInterrupt()
			request := r.WithArguments(append(value.Fields(value.Field(x, "style")),
				value.Named("highlight", value.ListOf(value.Strs())), // disables the fills for statuses
				value.Named("main", value.Str(joinLines(heading, title))), value.Named("sub", value.Str(caption)),
				value.Named("cex.main", value.Num(1.2*scale)), value.Named("cex.sub", value.Num(scale)))...)
			f, panel := g.BuildFigure(request), t.selectRows(r.Call, rowsByTitle[title])
			f.Groups = nil // the blocks of a regression graph have no causal meaning
			if !g.HasCoordinates() && f.Arrangement == draw.Fixed {
				f.Arrangement = draw.Layered
			}
			panel.styleNodes(f, m)
			panel.styleEdges(f, m)
			diagram.DrawFigure(request, f)
		}
	}
	// A text terminal has too few characters for a grid, so each panel is a page.
	terminal, isTerminal := r.Device().Output.(plot.Terminal)
	if len(titles) == 0 || len(titles) == 1 && caption == "" ||
		isTerminal && terminal.Mode == plot.TextMode {
		drawPanels(heading, caption)
	} else {
		drawGrid(r, len(titles), heading, caption, scale, func() { drawPanels("", "") })
	}
	return x
}

func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool {
		return line == "" || line == value.NAString
	}), "\n")
}

// groupRows returns the distinct labels in order of appearance, and the rows of each.
func groupRows(labels []string) (distinct []string, rowsByLabel map[string][]int) {
	rowsByLabel = map[string][]int{}
	for row, label := range labels {
		if rowsByLabel[label] == nil {
			distinct = append(distinct, label)
		}
		rowsByLabel[label] = append(rowsByLabel[label], row)
	}
	return distinct, rowsByLabel
}

// drawGrid calls drawPanels on a page of panelCount regions, between heading and caption.
func drawGrid(r *chart.Request, panelCount int, heading, caption string, scale float64, drawPanels func()) {
	columnCount := int(math.Ceil(math.Sqrt(float64(panelCount))))
	computeMargin := func(text string) float64 {
		return 1.5 * scale * float64(len(slices.Collect(strings.Lines(text))))
	}
	previous := r.Invoke("par", value.Strs("mfrow", "cex", "oma"))
	r.Finally(func() {
		r.InvokeWith("par", value.Named("mfrow", value.Ints((panelCount+columnCount-1)/columnCount, columnCount)),
			value.Named("oma", value.Of([]float64{computeMargin(caption), 0, computeMargin(heading), 0})))
		drawPanels()
		addText := func(text string, side, font int, size float64) {
			if text != "" {
				r.InvokeOn("mtext", value.Str(text), value.Named("side", value.Int(side)),
					value.Named("outer", value.Lgl(true)), value.Named("font", value.Int(font)),
					value.Named("cex", value.Num(size)))
			}
		}
		addText(heading, 3, 2, 1.2*scale)
		addText(caption, 1, 1, scale)
	}, func() { r.Invoke("par", previous) })
}

// placeNodes returns the graph with the positions in the data. It omits those of the automatic layout, so that the
// device can route edges and adjust the positions.
func (t tidyGraph) placeNodes(r *chart.Request) *causalgraph.Graph {
	positions := t.getPositions()
	if !t.HasCoordinates() && slices.Equal(positions, computePositions(r.Call, t.Graph, "nicely")) {
		return t.Graph
	}
	g := t.Clone()
	for v, position := range positions {
		g.Nodes[v].Position = &layout.Point{X: position.X, Y: -position.Y}
	}
	for i := range g.Edges {
		g.Edges[i].Position = nil
	}
	return g
}

// styleNodes gives each label in the column m.fill a colour and a legend entry, and draws adjusted nodes as boxes.
func (t tidyGraph) styleNodes(f diagram.Figure, m mapping) {
	nodes := t.Index().FindAll(t.getColumn("name"))
	labels, rowsByLabel := groupRows(t.getColumn(m.fill))
	adjustedLabels := t.getColumn("adjusted")
	fills := chart.ParseColors("#F9C766", "#8FD0F5", "#D9D9D9")
	slices.Sort(labels)
	if m.fill == "status" {
		labels = value.Map(roles, func(r role) string { return r.name })
	}
	highlightRows := func(sample draw.Node, rows []int) {
		for _, row := range rows {
			f.Nodes[nodes[row]].Fill, f.Nodes[nodes[row]].Highlight = sample.Fill, sample.Highlight
		}
		if rows != nil {
			f.Legend = append(f.Legend, sample)
		}
	}
	for i, label := range slices.DeleteFunc(labels, func(label string) bool {
		return slices.Contains([]string{value.NAString, "adjusted", unadjustedLabel, nonColliderLabel}, label)
	}) {
		highlightRows(draw.Node{Label: label, Fill: chart.RecycleAt(fills, i), Highlight: i + 1}, rowsByLabel[label])
	}
	if m.fill == "" {
		return
	}
	_, rowsByStatus := groupRows(adjustedLabels)
	highlightRows(draw.Node{
		Label: "adjusted", Fill: chart.ParseColor("#7FD6B0"), Highlight: len(f.Legend) + 1, Shape: draw.Box,
	}, rowsByStatus["adjusted"])
	for _, row := range rowsByStatus["adjusted"] {
		f.Nodes[nodes[row]].Shape = draw.Box
	}
}

// styleEdges replaces the edges of f, which are those of the graph, with the edges in the rows.
func (t tidyGraph) styleEdges(f diagram.Figure, m mapping) {
	type edgeKey struct {
		from, to     int
		isBidirected bool
	}
	routedEdges := map[edgeKey]draw.Edge{}
	for i, e := range t.Edges {
		routedEdges[edgeKey{e.From, e.To, e.Operator == causalgraph.Bidirected}] = f.Edges[i]
	}
	f.Edges = nil
	sources, directions := t.Index().FindAll(t.getColumn("name")), t.getColumn("direction")
	isColliderLine, filterLabels := t.getColumn("collider_line"), t.getColumn(m.edgeFilter)
	if m.panel == "dag" { // equivalent DAGs share their positions, so an edge may point up
		f.Arrangement = draw.Fixed
	}
	for row, target := range t.getColumn("to") {
		if target == value.NAString {
			continue
		}
		from, to, isBidirected := sources[row], t.Index().Find(target), directions[row] == "<->"
		if isColliderLine[row] == "TRUE" {
			f.Edges = append(f.Edges, draw.Edge{
				From: from, To: to, Curvature: arcCurvature, Dashes: []float64{1, 3},
				Color:       chart.ParseColor("#D55E00"),
				Highlighted: true,
			})
			continue
		}
		e, ok := routedEdges[edgeKey{from, to, isBidirected}]
		if !ok {
			e = routedEdges[edgeKey{to, from, isBidirected}]
			e.Bends = slices.Clone(e.Bends)
			slices.Reverse(e.Bends)
		}
		e.From, e.To, e.HeadFrom, e.HeadTo = from, to, isBidirected, directions[row] != "--"
		if f.Arrangement == draw.Fixed {
			e.Curvature = min(e.Curvature, arcCurvature)
		}
		switch label := filterLabels[row]; {
		case label == openPathLabel:
			e.Highlighted = m.hasShadow
		case m.edgeFilter == "" || label == unadjustedLabel || label == "adjusted" && isBidirected:
		case m.hasShadow:
			e.Color = chart.ParseColor("#CCCCCC")
		default:
			continue
		}
		f.Edges = append(f.Edges, e)
	}
}
