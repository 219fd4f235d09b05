package igraph

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/format"
	"chordal/eval/value"
)

var printBuiltins = []eval.Builtin{
	{
		Name: "print.igraph", Exported: true,
		Params: `x, full = "auto", graph.attributes = FALSE, vertex.attributes = FALSE, edge.attributes = FALSE, ` +
			`names = TRUE, max.lines = 10, ` +
			`id = ` +
			`TRUE, ...`,
		Inert:       "...",
		Unsupported: "graph.attributes vertex.attributes edge.attributes",
		Fn:          printGraph,
		Help: "Prints a graph's size, attributes and first edges; with full = TRUE all its edges, and with full = " +
			"FALSE none.\n\n" +
			"The flags show whether it is undirected or directed, named, weighted and bipartite.",
		Example: `print(make_ring(4))`,
	},
	{
		Name: "print_all", Params: "object, ...", Fn: func(c *eval.Call) value.Value {
			return c.Invisible(
				c.InvokeOn("print.igraph", c.Arg("object"), append(c.Dots(), value.Named("full", value.Lgl(true)))...))
		},
		Help: "Prints a graph with all its edges.", Example: `print_all(make_ring(4))`,
	},
	{
		Name: "summary.igraph", Params: "object, ...", Inert: "...", Fn: func(c *eval.Call) value.Value {
			printHeader(c, graphargs.ReadView(c, "object").Object(), true)
			return c.Invisible(c.Arg("object"))
		},
		Help: "Prints a graph's size and attributes.", Example: `summary(make_ring(4))`,
	},
	{
		Name: "print.igraph.vs", Aliases: []string{"print.igraph.es"}, Params: `x, full = "auto", id = TRUE, ...`,
		Inert: "...", Fn: printSequence,
		Help: "Prints vertices or edges; with full, all of them.", Example: `E(make_ring(4))`,
	},
}

// defaultMaxLines is the maximum number of lines printed for a sequence unless full is TRUE.
const defaultMaxLines = 10

// computeGraphID returns a hash of the structure of g, so that printing is reproducible.
func computeGraphID(g *convert.IGraph) string {
	digest, buffer := fnv.New32a(), make([]byte, 0, binary.MaxVarintLen64)
	digest.Write([]byte(graphargs.FormatEdgeMode(g)))
	for _, numbers := range [][]int{{g.VertexCount}, g.From, g.To} {
		for i, v := range numbers {
			digest.Write(binary.AppendUvarint(buffer, uint64(v)))
			value.Checkpoint(i)
		}
	}
	return fmt.Sprintf("%07x", digest.Sum32()>>4)
}

// readFullOption returns the argument full. isAuto is set if it is "auto", which limits the number of lines.
func readFullOption(c *eval.Call) (isFull, isAuto bool) {
	if value.Identical(c.Arg("full"), value.Str("auto")) {
		return false, true
	}
	return c.Bool("full"), false
}

// formatGraphID returns prefix followed by the ID of g, or "" unless withID is set.
func formatGraphID(prefix string, g *convert.IGraph, withID bool) string {
	if !withID {
		return ""
	}
	return prefix + computeGraphID(g)
}

func printGraph(c *eval.Call) value.Value {
	w, withID := graphargs.ReadView(c, "x"), c.Bool("id")
	g, maxLines := w.Object(), -1
	isFull, isAuto := readFullOption(c)
	headerLineCount := printHeader(c, g, withID)
	if !isFull && !isAuto {
		return c.Invisible(c.Arg("x"))
	}
	if isAuto && c.Arg("max.lines") != value.Null {
		maxLines = max(min(c.Int("max.lines"), math.MaxInt32)-headerLineCount, 1)
	}
	c.Printf("+ %s%s%s:\n", graphargs.Choose(len(g.From) == 1, "edge", "edges"), formatGraphID(" from ", g, withID),
		graphargs.Choose(g.IsNamed(), " (vertex names)", ""))
	if !c.Bool("names") {
		unnamedGraph := *g
		unnamedGraph.VertexAttrs = nil
		w = &graphargs.View{CachedObject: &unnamedGraph}
	}
	printEdges(c, w, value.Range(len(g.From)), maxLines)
	return c.Invisible(c.Arg("x"))
}

// printHeader prints the summary line and attribute list of g, and returns the number of lines printed.
func printHeader(c *eval.Call, g *convert.IGraph, withID bool) int {
	formatFlag := func(attrs convert.Attributes, name, letter string) string {
		return graphargs.Choose(attrs.Get(name) != value.Null, letter, "-")
	}
	graphName := ""
	name := g.GraphAttrs.Get("name")
	if (value.IsAtomic(name) || name.Type() == value.ListType) && name != value.Null {
		graphName = value.FormatNAString(slices.Concat(value.Labels(name), []string{value.NAString})[0])
	}
	flags := graphargs.Choose(g.Directed, "D", "U") + formatFlag(g.VertexAttrs, "name", "N") +
		formatFlag(g.EdgeAttrs, "weight", "W") + formatFlag(g.VertexAttrs, "type", "B")
	lines := []string{fmt.Sprintf("IGRAPH%s %s %d %d -- %s", formatGraphID(" ", g, withID), flags, g.VertexCount,
		len(g.From), graphName)}
	var descriptions []string
	for i, attrs := range []convert.Attributes{g.GraphAttrs, g.VertexAttrs, g.EdgeAttrs} {
		for _, attr := range attrs {
			descriptions = append(descriptions,
				fmt.Sprintf("%s (%c/%c)", attr.Name, "gve"[i], abbreviateMode(attr.Value)))
		}
	}
	if descriptions != nil {
		lines = append(lines, "+ attr:")
		width := c.Format().Width * 9 / 10
		for word := range strings.FieldsSeq(strings.Join(descriptions, ", ")) {
			if format.Width(lines[len(lines)-1])+format.Width(word) >= width {
				lines = append(lines, "|")
			}
			lines[len(lines)-1] += " " + word
		}
	}
	c.Printf("%s\n", strings.Join(lines, "\n"))
	return len(lines)
}

func abbreviateMode(v value.Value) byte {
	mode := value.Mode(v)
	if mode == "numeric" && !value.IsFactor(v) || mode == "character" || mode == "logical" {
		return mode[0]
	}
	return 'x'
}

func printEdges(c *eval.Call, w *graphargs.View, edges []int, maxLines int) {
	separator, isText := graphargs.Choose(w.Object().Directed, "->", "--"), !value.IsNumeric(w.Labels())
	printLabels(c, len(edges), maxLines, "edges", func(count int) []string {
		from, to := graphargs.GetEndpoints(w.Object(), edges[:count])
		return value.Zip(formatLabels(w, from, isText), formatLabels(w, to, isText), count, func(u, v string) string {
			return u + separator + v
		})
	})
}

// formatLabels returns the labels of vertices at a common width: left-aligned if isText is set, otherwise
// right-aligned.
func formatLabels(w *graphargs.View, vertices []int, isText bool) []string {
	labels := value.Map(vertices, func(v int) string { return format.Label(w.Names()[v]) })
	align, width := graphargs.Choose(isText, format.AlignLeft, format.AlignRight), format.MaxWidth(labels)
	return value.Map(labels, func(label string) string { return align(label, width) })
}

// printLabels prints labelCount labels as an indexed vector, in at most maxLines lines unless that is
// negative. formatPrefix returns the first count labels at a common width, so that omitted labels do not
// affect the width.
func printLabels(c *eval.Call, labelCount, maxLines int, noun string, formatPrefix func(count int) []string) {
	width, count := c.Format().Width, labelCount
	if maxLines >= 0 {
		count = sort.Search(min(labelCount, maxLines*width), func(i int) bool {
			return i+1 >= maxLines*max(width/(format.Width(formatPrefix(i + 1)[0])+1), 2)
		})
	}
	labels, indexWidth, printedCount := formatPrefix(count), len(strconv.Itoa(count))+len("[]"), 0
	for line := 0; printedCount < count && line != maxLines; line++ {
		end := min(printedCount+max((width-indexWidth)/(format.Width(labels[0])+1), 1), count)
		c.Printf("%*s %s\n", indexWidth, "["+strconv.Itoa(printedCount+1)+"]",
			strings.Join(labels[printedCount:end], " "))
		printedCount = end
	}
	if printedCount < labelCount {
		c.Printf("+ ... omitted several %s\n", noun)
	}
}

func printSequence(c *eval.Call) value.Value {
	s := readSequence(c, "x")
	g, isSingular := s.Object(), len(s.Members) == 1
	isFull, _ := readFullOption(c)
	maxLines := graphargs.Choose(isFull, -1, defaultMaxLines)
	if s.IsEdgeLevel {
		c.Printf("+ %d/%d %s%s%s:\n", len(s.Members), len(g.From), graphargs.Choose(isSingular, "edge", "edges"),
			formatGraphID(" from ", g, c.Bool("id")), graphargs.Choose(g.IsNamed(), " (vertex names)", ""))
	} else {
		c.Printf("+ %d/%d %s%s%s:\n", len(s.Members), g.VertexCount,
			graphargs.Choose(isSingular, "vertex", "vertices"), graphargs.Choose(g.IsNamed(), ", named", ""),
			formatGraphID(", from ", g, c.Bool("id")))
	}
	switch {
	case c.Arg("x").Attr(graphargs.DetailedAttribute) != value.Null && len(s.Members) > 0 &&
		(s.IsEdgeLevel || len(g.VertexAttrs) > 0):
		c.Print(buildAttributeFrame(s))
	case s.IsEdgeLevel:
		printEdges(c, s.View, s.Members, maxLines)
	default:
		printLabels(c, len(s.Members), maxLines, "vertices", func(count int) []string {
			return formatLabels(s.View, s.Members[:count], g.IsNamed())
		})
	}
	return c.Invisible(c.Arg("x"))
}

// buildAttributeFrame returns a data frame of the attributes of the members of s.
func buildAttributeFrame(s graphargs.Sequence) value.Value {
	g := s.Object()
	columns := graphargs.SelectAttributes(g, s.IsEdgeLevel).Take(s.Members)
	if s.IsEdgeLevel {
		from, to := graphargs.GetEndpoints(s.Object(), s.Members)
		labels := s.Labels()
		columns = slices.Concat(convert.Attributes{
			value.Named("tail", labels.Take(from)), value.Named("head", labels.Take(to)),
			value.Named("tid", value.ToOneBased(from)), value.Named("hid", value.ToOneBased(to)),
		}, columns)
	}
	return value.With(value.NewFrame(columns...), "row.names", value.ToOneBased(s.Members))
}
