package bnlearn

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/learn"
)

const drawingParams = `groups = NULL, layout = "dot", shape = "rectangle", fontsize = 12, main = NULL, sub = NULL`

var chartBuiltins = []eval.Builtin{
	{
		Name: "strength.plot",
		Params: `x, strength, threshold = attr(strength, "threshold"), cutpoints = NULL, highlight = NULL, ` +
			drawingParams + ", render = TRUE, debug = FALSE, ...", Fn: plotStrengths,
		Help: "Draws a network with stronger arcs thicker, and those weaker than threshold dashed. An arc's width " +
			"depends on its rank among cutpoints, by default the strengths. Other arguments are passed to " +
			"graphviz.plot.",
		Example: exampleDAG + `strength.plot(net, arc.strength(net, learning.test))`,
	},
	{
		Name: "bn.fit.barchart",
		Params: `fitted, xlab = "Probabilities", ylab = "", main = paste("Conditional probabilities for node", ` +
			`fitted$node), ...`,
		Unsupported: "...",
		Fn:          plotNodeDistribution,
		Help:        "Draws a discrete node's distribution as a bar for each combination of its parents' states.",
		Example:     exampleFit + `bn.fit.barchart(fit$D)`,
	},
	{
		Name:   "graphviz.compare",
		Params: "x, ..., " + drawingParams + `, diff = c("from-first", "none"), diff.args = list()`, Inert: "layout",
		Fn: drawDifferences,
		Help: "Draws a network, and then each other network with the same layout, with its additional arcs in red " +
			"and its missing arcs dashed in blue.\n\n" +
			`diff = "none" draws each network unmarked. diff.args may set show.first, and col, ` +
			`lty and lwd with the prefix "tp.", "fp." or "fn." for the shared, additional and missing arcs.`,
		Example: exampleDAG + `graphviz.compare(net, reverse.arc(net, "A", "B"))`,
	},
	{
		Name: "graphviz.plot", Params: "x, highlight = NULL, " + drawingParams + ", render = TRUE, ...",
		Fn: chart.WrapDrawing(plotNetwork),
		Help: "Draws a Bayesian network in layers. highlight = list(nodes =, arcs =, col =, fill =) highlights " +
			"nodes and arcs.",
		Example: `graphviz.plot(dag(~c:a:b + d:c), highlight = list(nodes = "c"))`,
	},
	{
		Name: "write.dot", Params: "file, graph", Fn: func(c *eval.Call) value.Value {
			c.Invoke("writeLines", c.Invoke("toDot", c.Arg("graph")), c.Arg("file"))
			return c.Invisible(value.Null)
		},
		Help:    "Saves the graph of a network in Graphviz's format, as toDot returns it.",
		Example: `write.dot(tempfile(fileext = ".dot"), model2network("[A][B|A]"))`,
	},
}

func plotStrengths(c *eval.Call) value.Value {
	const minWidth, maxWidth, solid, dashed = 1.0, 5.0, 1.0, 2.0
	s, frame, threshold := structureArg(c, "x"), strengthsArg(c), c.Float("threshold")
	arcs, strengths := readArcStrengths(s.Universe, frame)
	cutpoints, sign := strengths, 1.0
	if c.HasNonNull("cutpoints") {
		cutpoints = c.Floats("cutpoints")
	}
	if value.Field(frame, "direction") != value.Null { // for bootstrap strengths, larger is stronger
		sign = -1
	}
	var widths, lineTypes []float64
	for _, e := range s.graph.Edges() {
		row := slices.Index(arcs, learn.Arc{From: e.From, To: e.To})
		if row < 0 {
			panic(value.Errorf("'strength' has no arc %s -> %s", s.Domain[e.From].Name, s.Domain[e.To].Name))
		}
		width, lineType := minWidth, dashed
		if sign*strengths[row] <= sign*threshold {
			weakerCount := floats.Count(func(cutpoint float64) bool {
				return sign*cutpoint >= sign*strengths[row]
			}, cutpoints)
			width = minWidth + (maxWidth-minWidth)*math.Pow(float64(weakerCount)/float64(max(1, len(cutpoints))), 2)
			lineType = solid
		}
		trace(c, func(t tracer) {
			t.printf("arc %s: strength %s, line width %s", formatArc(s.Universe, arcs[row]),
				t.formatNumber(strengths[row]), t.formatNumber(width))
		})
		widths, lineTypes = append(widths, width), append(lineTypes, lineType)
	}
	plotArgs := []value.Arg{
		{Value: c.Invoke("amat", c.Arg("x"))}, value.Named("edge.width", value.Of(widths)),
		value.Named("edge.lty", value.Of(lineTypes)),
	}
	plotArgs = append(plotArgs, collectSuppliedArgs(c, "highlight", "groups", "layout", "shape", "fontsize", "main",
		"sub", "render")...)
	return c.Invisible(c.InvokeWith("graphviz.plot", append(plotArgs, c.LazyDots()...)...))
}

func plotNodeDistribution(c *eval.Call) value.Value {
	prob := value.Field(c.Arg("fitted"), "prob")
	if prob == value.Null || !value.IsObject(c.Arg("fitted")) {
		panic(c.NewArgumentError("fitted", "a discrete node of a fitted network, such as fit$A"))
	}
	states, barLabels := value.DimLabels(prob, 0), []string{""}
	parents := value.AsList(prob.Attr("dimnames"))[1:]
	if len(parents) > 0 {
		barLabels = value.Labels(c.Invoke("interaction", value.AsList(c.Invoke("expand.grid", parents...))...))
	}
	probabilities := value.WithDimNames(value.WithDim(value.WithoutAttributes(prob), len(states), len(barLabels)), nil,
		states, barLabels)
	titles := value.Map([]string{"xlab", "ylab", "main"}, func(name string) value.Arg {
		return value.Named(name, c.Arg(name))
	})
	c.InvokeWith("barplot", append(titles, value.Arg{Value: probabilities}, value.Named("horiz", value.Lgl(true)),
		value.Named("legend.text", value.Lgl(true)))...)
	return c.Invisible(value.Null)
}

// The outcomes of comparing an edge between two networks. They index the prefixes of the names in diff.args.
const (
	truePositive = iota
	falsePositive
	falseNegative
)

// readDifferenceStyles returns, by name, each element of diff.args or its default.
func readDifferenceStyles(c *eval.Call) map[string]value.Value {
	styles := map[string]value.Value{
		"tp.col": value.Str("black"), "fp.col": value.Str("red"), "fn.col": value.Str("blue"),
		"tp.lty": value.Str("solid"), "fp.lty": value.Str("solid"), "fn.lty": value.Str("dashed"),
		"tp.lwd": value.Num(1), "fp.lwd": value.Num(1), "fn.lwd": value.Num(1), "show.first": value.Lgl(true),
	}
	lineTypeNames := []string{"blank", "solid", "dashed", "dotted", "dotdash", "longdash", "twodash"}
	for _, field := range value.Fields(c.List("diff.args")) {
		if styles[field.Name] == nil || !value.IsAtomic(field.Value) || field.Value.Len() != 1 {
			panic(
				value.Errorf(
					"'%s' in 'diff.args' must be one value, named show.first or like tp.col, fp.lty or fn.lwd",
					field.Name))
		}
		styles[field.Name] = field.Value
		// The line types are concatenated, so a number becomes its name.
		if strings.HasSuffix(field.Name, ".lty") && value.IsNumeric(field.Value) &&
			slices.Contains(value.Range(len(lineTypeNames)), value.AsInts(field.Value)[0]) {
			styles[field.Name] = value.Str(lineTypeNames[value.AsInts(field.Value)[0]])
		}
	}
	return styles
}

func drawDifferences(c *eval.Call) value.Value {
	reference, networks, styles := structureArg(c, "x"), []value.Value{c.Arg("x")}, readDifferenceStyles(c)
	options := append(collectSuppliedArgs(c, "groups", "shape", "fontsize"),
		value.Named("layout", c.Invoke("layout_nicely", c.Arg("x"))))
	for _, arg := range c.Dots() {
		if isNetwork(arg.Value) {
			networks = append(networks, arg.Value)
		} else {
			options = append(options, arg)
		}
	}
	for i, bn := range networks {
		if i == 0 && value.AsBools(styles["show.first"])[0] == value.False {
			continue
		}
		current := readStructure(bn, "...").reindexNodes(reference.Universe)
		if c.Choice("diff") == "none" {
			reference = current
		}
		g, outcomes := buildDifferenceGraph(reference, current)
		selectStyles := func(suffix string) value.Value {
			return value.Select(value.Concat(styles["tp."+suffix], styles["fp."+suffix], styles["fn."+suffix]),
				outcomes)
		}
		plotArgs := []value.Arg{
			{Value: g}, value.Named("edge.color", selectStyles("col")), value.Named("edge.lty", selectStyles("lty")),
		}
		if slices.ContainsFunc(value.Names(c.Arg("diff.args")), func(name string) bool {
			return strings.HasSuffix(name, ".lwd")
		}) {
			plotArgs = append(plotArgs, value.Named("edge.width", selectStyles("lwd")))
		}
		for _, name := range []string{"main", "sub"} {
			titles := c.Strings(name)
			if i < len(titles) {
				plotArgs = append(plotArgs, value.Named(name, value.Str(titles[i])))
			}
		}
		c.InvokeWith("graphviz.plot", append(plotArgs, options...)...)
	}
	return c.Invisible(value.Null)
}

// buildDifferenceGraph returns a graph with the edges of current, and the edges of reference whose endpoints are not
// adjacent in current. It also returns the outcome of the comparison for each edge.
func buildDifferenceGraph(reference, current structure) (graph value.Value, outcomes []int) {
	g := convert.NewIGraph(reference.Names(), true)
	var arrowModes []string
	addEdge := func(e graphs.Edge, outcome int) {
		g.From, g.To, outcomes = append(g.From, e.From), append(g.To, e.To), append(outcomes, outcome)
		arrowModes = append(arrowModes, map[graphs.Kind]string{graphs.Undirected: "-", graphs.Directed: ">"}[e.Kind])
	}
	for _, e := range current.graph.Edges() {
		if reference.graph.Has(e.Kind, e.From, e.To) {
			addEdge(e, truePositive)
		} else {
			addEdge(e, falsePositive)
		}
	}
	for _, e := range reference.graph.Edges() {
		if !current.graph.IsAdjacent(e.From, e.To) {
			addEdge(e, falseNegative)
		}
	}
	g.EdgeAttrs.Set("arrow.mode", value.Of(arrowModes))
	return g.ToValue(), outcomes
}

func plotNetwork(r *chart.Request) value.Value {
	r.SetDefault("vertex.shape", r.Arg("shape"))
	r.Alias("groups", "mark.groups")
	f := diagram.ApplyStyleAndLayout(r, diagram.ReadFigure(r, r.Arg("x")))
	if r.Bool("render") {
		diagram.DrawFigure(r, f)
	}
	return f.Source.ToValue()
}
