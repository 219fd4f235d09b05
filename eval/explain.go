package eval

import (
	"fmt"
	"strings"

	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/graphs"
)

// An Explanation is a built-in's answer with the reason for it.
type Explanation struct {
	Answer  value.Value
	Witness []string // the nodes of a path or cycle, in order
	// Graph, if not nil, is drawn with each of the Highlight sets marked.
	Graph     value.Value
	Highlight []value.Arg
	// HighlightedEdges join nodes of Graph, by index. If there are none, the edges of Witness are highlighted.
	HighlightedEdges []graphs.Edge

	reason strings.Builder
}

// AddParagraphf adds a paragraph to the reason. One that starts with a space is shown
// as it is, and any other is wrapped.
func (e *Explanation) AddParagraphf(format string, args ...any) {
	fmt.Fprintf(&e.reason, format+"\n", args...)
}

// AddTable adds a table whose first row is the header, unless it has no other row.
func (e *Explanation) AddTable(rows [][]string) {
	if len(rows) < 2 {
		return
	}
	lines := make([]string, len(rows))
	for column := range rows[0] {
		cells := value.Map(rows, func(row []string) string { return row[column] })
		width := format.MaxWidth(cells)
		for i, cell := range cells {
			lines[i] += "  " + format.AlignLeft(cell, width)
		}
	}
	for _, line := range lines {
		e.AddParagraphf("%s", strings.TrimRight(line, " "))
	}
}

// Explanation returns the explanation that the call is to fill in, or nil.
func (c *Call) Explanation() *Explanation { return c.explanation }

// RunFn runs the built-in's Fn, for its Explain.
func (c *Call) RunFn() value.Value { return c.fn.Fn(c) }

// Reason returns the paragraphs added so far, one to a line.
func (e *Explanation) Reason() string { return e.reason.String() }

// AddHighlight adds a set of nodes to highlight, unless it is empty.
func (e *Explanation) AddHighlight(label string, nodes []string) {
	if len(nodes) > 0 {
		e.Highlight = append(e.Highlight, value.Named(label, value.Of(nodes)))
	}
}

// Explain makes a call of a built-in through its Explain function. It returns
// nil if the function, or the method that it dispatches to, has none.
func (in *Interp) Explain(call *value.Call, env *value.Env) *Explanation {
	compiler := &compiler{in: in, layout: env.Layout, enclosure: env}
	f, ok := compiler.compileCallee(call.Fn)(env).(*Primitive)
	if !ok {
		return nil
	}
	c, site, explanation := in.newCall(call, f, env), compiler.compileSite(call), &Explanation{}
	c.args, c.explanation = site.delay(c.args, make([]value.Promise, site.promiseCount), env), explanation
	c.run()
	if explanation.Answer == nil {
		return nil
	}
	return explanation
}
