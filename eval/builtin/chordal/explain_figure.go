package chordal

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/graphs"
)

// shouldDrawExplanation returns the argument draw. By default it reports whether there is a terminal, a rendered page
// or a device that the user opened, so that a piped script writes no file unasked.
func shouldDrawExplanation(c *eval.Call) bool {
	if c.HasNonNull("draw") {
		return c.Bool("draw")
	}
	session := c.State[plot.Session]()
	return c.Terminal || session.Capture != nil ||
		session.Current() != plot.NoDevice && !session.Device(session.Current()).Interactive
}

// drawExplanation draws the graph of e with its sets and its witness highlighted. On a terminal device, the figure
// appears at once, and leaves up to reservedRows rows of the window for the text that follows.
func drawExplanation(c *eval.Call, e *eval.Explanation, reservedRows int) {
	const minWindowRows = 16
	state := chart.LoadDeviceState(c)
	device := state.Device()
	terminal, isTerminal := device.Output.(plot.Terminal)
	if isTerminal {
		value.Check(state.Session.Flush(c.Context()))
		reducedTerminal := terminal
		reducedTerminal.Window = func() plot.Window {
			window := terminal.Window()
			window.Rows = max(window.Rows-reservedRows, min(window.Rows, minWindowRows))
			return window
		}
		device.Output = reducedTerminal
		defer func() { device.Output = terminal }()
	}
	r := (&chart.Request{Call: c, DeviceState: state}).WithArguments(
		value.Named("highlight", value.NewList(e.Highlight...)))
	var f diagram.Figure
	if value.Inherits(e.Graph, causalgraph.Class) {
		f = causalgraph.Parse(value.AsStrings(e.Graph)[0]).BuildFigure(r)
	} else {
		f = diagram.ApplyStyleAndLayout(r, diagram.ReadFigure(r, e.Graph))
	}
	highlightWitness(f, e)
	diagram.DrawFigure(r, f)
	if isTerminal && device.IsPageFull() {
		value.Check(state.Session.Flush(c.Context()))
	}
}

// highlightWitness highlights the HighlightedEdges of e in f or, if it has none, the edges between consecutive nodes
// of its Witness, taken as a cycle.
func highlightWitness(f diagram.Figure, e *eval.Explanation) {
	const widthFactor = 2
	isHighlighted := map[graphs.Edge]bool{}
	makeKey := func(u, v int, isBidirected bool) graphs.Edge {
		key := graphs.Edge{From: min(u, v), To: max(u, v)}
		if isBidirected {
			key.Kind = graphs.Bidirected
		}
		return key
	}
	for _, edge := range e.HighlightedEdges {
		isHighlighted[makeKey(edge.From, edge.To, edge.Kind == graphs.Bidirected)] = true
	}
	if len(isHighlighted) == 0 {
		names := f.Source.Names()
		nodes := value.Map(e.Witness, func(name string) int { return slices.Index(names, name) })
		for i, v := range nodes {
			isHighlighted[makeKey(v, nodes[(i+1)%len(nodes)], false)] = true
		}
	}
	for i := range f.Edges {
		edge := &f.Edges[i]
		if isHighlighted[makeKey(edge.From, edge.To, edge.HeadFrom && edge.HeadTo)] {
			edge.Color, edge.Highlighted = chart.ParseColor("#D55E00"), true
			edge.Width = widthFactor * diagram.DefaultEdgeWidth
		}
	}
}
