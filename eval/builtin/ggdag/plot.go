package ggdag

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/value"
)

const (
	plotClass       = "ggdag_plot"
	edgeTypeParam   = `, edge_type = "link_arc"`
	expansionParams = ", expand_x = expansion(c(0.25, 0.25)), expand_y = expansion(c(0.2, 0.2))"
	styleParams     = `, node_size = 16, text_size = 3.88, label_size = text_size, text_col = "white", ` +
		`label_col = text_col, node = TRUE, stylized = FALSE, text = TRUE, use_labels = NULL`
	defaultTextSize    = 3.88
	defaultClassicSize = 8
)

var plotBuiltins = []eval.Builtin{
	{
		Name: "ggdag", Signature: newPlotSignature(".tdy_dag, ..."+edgeTypeParam, ""),
		Fn: func(c *eval.Call) value.Value {
			return newPlot(c, readTidyGraph(c, ".tdy_dag", c.Dots()...).pack(), mapping{})
		},
		Help: "Returns a plot of a causal graph, which is drawn when it is printed.\n\n" +
			"+ adds a theme, ggtitle or labs to it. use_labels names a column of labels, such as \"label\" for those " +
			"of dagify, and text = FALSE omits the names. Nodes are light and fit their text, so node_size and the " +
			"text colours have no effect. The other arguments are those of tidy_dagitty.",
		Example: exampleGraph + `ggdag(g) + theme_dag() + ggtitle("Confounding")`,
	},
	{
		Name: "ggdag_classic", Inert: "label_rect_size",
		Params: `.tdy_dag, ..., size = 8, label_rect_size = NULL, text_label = "name", text_col = "black"`,
		Fn: func(c *eval.Call) value.Value {
			x := readTidyGraph(c, ".tdy_dag", c.Dots()...).pack()
			return packPlot(x, mapping{},
				value.Named("vertex.label", buildLabels(c, x, false, "text_label")),
				value.Named("vertex.shape", value.Str("none")),
				value.Named("vertex.label.color", value.Str(c.String("text_col"))),
				value.Named("vertex.label.cex", value.Num(c.NonNegative("size")/defaultClassicSize)))
		},
		Help:    "Returns a plot of a causal graph whose nodes have no outline.",
		Example: exampleGraph + "ggdag_classic(g)",
	},
	{
		Name: "print.ggdag_plot", Aliases: []string{"plot.ggdag_plot"}, Params: "x, ...", Inert: "...",
		Fn:      chart.WrapDrawing(drawPlot),
		Help:    "Draws a ggdag plot. Its panels form a grid, or are consecutive pages in a text terminal.",
		Example: "print(ggdag_paths(butterfly_bias()))",
	},
}

// newPlotSignature returns the signature that has the style parameters between leadingParams and trailingParams.
func newPlotSignature(leadingParams, trailingParams string) eval.Signature {
	inert := "node_size label_size text_col label_col stylized"
	if strings.Contains(leadingParams, edgeTypeParam) {
		inert += " edge_type"
	}
	if trailingParams == expansionParams {
		inert += " expand_x expand_y"
	}
	return eval.Signature{Params: leadingParams + styleParams + trailingParams, Inert: inert}
}

// A mapping names the columns that determine the appearance of a plot. An empty name is no column.
type mapping struct {
	fill, panel string
	edgeFilter  string // "adjusted" omits the edges out of adjusted nodes, and "path" those that are not on the path
	hasShadow   bool   // the edges that edgeFilter omits are grey instead
}

func unpackMapping(plot value.Value) mapping {
	getColumnName := func(field string) string { return chart.RecycleAt(value.AsStrings(value.Field(plot, field)), 0) }
	return mapping{
		getColumnName("fill"), getColumnName("panel"), getColumnName("edge_filter"),
		value.Identical(value.Field(plot, "shadow"), value.Lgl(true)),
	}
}

// packPlot returns the plot object of the tidy graph x. style has arguments of plot.igraph.
func packPlot(x value.Value, m mapping, style ...value.Arg) value.Value {
	return value.WithClass(value.NewList(append(value.Fields(x),
		value.Named("fill", value.Str(m.fill)), value.Named("panel", value.Str(m.panel)),
		value.Named("edge_filter", value.Str(m.edgeFilter)), value.Named("shadow", value.Lgl(m.hasShadow)),
		value.Named("style", value.NewList(style...)), value.Named("labels", value.ListOf()),
		value.Named("theme", value.ListOf()))...), plotClass)
}

// newPlot returns the plot object of the tidy graph x, with the style arguments of c.
func newPlot(c *eval.Call, x value.Value, m mapping) value.Value {
	style := []value.Arg{
		value.Named("vertex.label", buildLabels(c, x, c.Bool("text"), "use_labels")),
		value.Named("vertex.label.cex", value.Num(c.NonNegative("text_size")/defaultTextSize)),
	}
	if !c.Bool("node") {
		style = append(style, value.Named("vertex.shape", value.Str("none")))
	}
	return packPlot(x, m, style...)
}

// buildLabels returns the text of each node of the tidy graph x: its name if showsNames is set, and its value in the
// column that the argument param names, if any.
func buildLabels(c *eval.Call, x value.Value, showsNames bool, param string) value.Value {
	t := unpackTidyGraph(x, ".tdy_dag")
	texts := make([]string, len(t.Nodes))
	if showsNames {
		copy(texts, t.Names())
	}
	if c.Arg(param) == value.Null {
		return value.Of(texts)
	}
	column := c.String(param)
	if value.Field(t.data, column) == value.Null {
		panic(value.Errorf("'%s' must name a column of the graph's data, not %q", param, column).
			Detailf("The argument 'labels' of dagify adds the column \"label\"."))
	}
	labels := t.getColumn(column)
	for row, v := range t.Index().FindAll(t.getColumn("name")) {
		switch name, label := t.Nodes[v].Name, strings.Join(strings.Fields(labels[row]), " "); {
		case labels[row] == value.NAString:
		case showsNames && label != name:
			texts[v] = name + ": " + label
		default:
			texts[v] = label
		}
	}
	return value.Of(texts)
}
