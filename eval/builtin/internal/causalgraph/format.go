package causalgraph

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

// QuoteName returns name as an identifier, in quotes if it has characters other than ASCII letters, digits, _ and ".".
func QuoteName(name string) string {
	if name != "" && strings.TrimLeftFunc(name, isBareCharacter) == "" {
		return name
	}
	return quoteString(name)
}

func quoteString(text string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`) + `"`
}

// FormatCoordinate formats x with three decimals. An exact tie is rounded away from zero.
func FormatCoordinate(x float64) string {
	if math.Abs(math.Mod(16*x, 2)) == 1 {
		x = math.Nextafter(x, 2*x)
	}
	if x == 0 {
		x = 0 // not -0
	}
	return strconv.FormatFloat(x, 'f', 3, 64)
}

// formatProperties returns the bracketed list of fields, the position and attributes, or "" if it is empty.
func formatProperties(fields []string, p Properties) string {
	if p.Position != nil {
		fields = append(
			fields, fmt.Sprintf(`pos="%s,%s"`, FormatCoordinate(p.Position.X), FormatCoordinate(p.Position.Y)))
	}
	for _, attribute := range p.Attributes {
		fields = append(fields, QuoteName(attribute.Key)+"="+quoteString(attribute.Value))
	}
	if len(fields) == 0 {
		return ""
	}
	return " [" + strings.Join(fields, ",") + "]"
}

func formatNode(node Node) string {
	var fields []string
	for i, name := range [...]string{"exposure", "outcome", "adjusted", "latent", "selected"} {
		if node.Status&(1<<i) != 0 {
			fields = append(fields, name)
		}
	}
	return QuoteName(node.Name) + formatProperties(fields, node.Properties)
}

func (g *Graph) formatEdge(e Edge) string {
	from, to := g.Nodes[e.From].Name, g.Nodes[e.To].Name
	if e.Operator.isSymmetric() && to < from {
		from, to = to, from
	}
	if label, ok := e.LookupAttribute("label"); ok {
		others := slices.DeleteFunc(slices.Clone(e.Attributes), func(a Attribute) bool { return a.Key == "label" })
		e.Attributes = append([]Attribute{{"label", strings.ReplaceAll(url.QueryEscape(label), "+", "%20")}}, others...)
	}
	return QuoteName(from) + " " + string(e.Operator) + " " + QuoteName(to) + formatProperties(nil, e.Properties)
}

// String returns the canonical text of g: a sorted line for each node, then one for each edge.
func (g *Graph) String() string {
	var text strings.Builder
	text.WriteString(g.Type + " ")
	if g.Name != "" {
		text.WriteString(QuoteName(g.Name))
	}
	text.WriteString("{\n")
	if g.BoundingBox != "" {
		text.WriteString("bb=" + quoteString(g.BoundingBox) + "\n")
	}
	for _, line := range slices.Sorted(slices.Values(value.Map(g.Nodes, formatNode))) {
		text.WriteString(line + "\n")
	}
	text.WriteString(strings.Join(slices.Sorted(slices.Values(value.Map(g.Edges, g.formatEdge))), "\n"))
	return text.String() + "\n}\n"
}

// ToValue returns g as a dagitty object.
func (g *Graph) ToValue() value.Value { return value.WithClass(value.Str(g.String()), Class) }

// sort returns a copy of g in the order of its canonical text, except that nodes named by integers come first, in
// numerical order.
func (g *Graph) sort() *Graph {
	nodeLines, edgeLines := value.Map(g.Nodes, formatNode), value.Map(g.Edges, g.formatEdge)
	numbers := value.Map(g.Nodes, func(node Node) uint64 {
		if number, err := strconv.ParseUint(node.Name, 10, 32); err == nil &&
			strconv.FormatUint(number, 10) == node.Name {
			return number
		}
		return math.MaxUint64
	})
	nodeOrder, edgeOrder := value.Range(len(g.Nodes)), value.Range(len(g.Edges))
	slices.SortFunc(nodeOrder, func(u, v int) int {
		return cmp.Or(cmp.Compare(numbers[u], numbers[v]), strings.Compare(nodeLines[u], nodeLines[v]))
	})
	slices.SortFunc(edgeOrder, func(i, j int) int { return strings.Compare(edgeLines[i], edgeLines[j]) })
	sorted, newIndexes := g.Clone(), make([]int, len(g.Nodes))
	sorted.Nodes, sorted.Edges = indices.Pick(g.Nodes, nodeOrder), indices.Pick(g.Edges, edgeOrder)
	for newIndex, v := range nodeOrder {
		newIndexes[v] = newIndex
	}
	for i, e := range sorted.Edges {
		sorted.Edges[i].From, sorted.Edges[i].To = newIndexes[e.From], newIndexes[e.To]
	}
	return sorted
}
