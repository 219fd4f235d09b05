package dagitty

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/draw"
)

var conversionBuiltins = []eval.Builtin{
	{
		Name: "convert", Params: "x, to, ...", Inert: "...", Fn: func(c *eval.Call) value.Value {
			if c.String("to") == "causaleffect" {
				return causalgraph.Read(c, "x", "dag").ToIGraph().ToValue()
			}
			return formatGraph(c, "to")
		},
		Help: "Returns a dagitty graph as text for \"dagitty\", \"tikz\", \"lavaan\" or \"bnlearn\", or as a graph " +
			"object for \"causaleffect\".",
		Example: exampleGraph + `convert(g, "bnlearn")`,
	},
	{
		Name: "toString.dagitty", Params: `x, format = "dagitty", ...`, Inert: "...",
		Fn:      func(c *eval.Call) value.Value { return formatGraph(c, "format") },
		Help:    "Returns a dagitty graph as text, in one of the formats of convert.",
		Example: exampleGraph + `toString(g, "lavaan")`,
	},
	{
		Name: "lavaanToGraph", Params: "x, digits = 3, ...", Inert: "...", Fn: convertFromLavaan,
		Help:    "Converts a lavaan parameter table or model string to a dagitty graph, with any estimates as beta.",
		Example: `lavaanToGraph("f =~ a + b + c; y ~ f")`,
	},
}

// formatGraph returns the argument x as text in the format that the argument param names.
func formatGraph(c *eval.Call, param string) value.Value {
	g := causalgraph.Read(c, "x")
	switch c.OneOf(param, "dagitty", "tikz", "lavaan", "bnlearn") {
	case "tikz":
		if !g.HasCoordinates() {
			g = addLayout(c, g)
		}
		return value.Str(formatTikZ(g))
	case "lavaan":
		return value.Str(formatLavaan(g))
	case "bnlearn":
		return value.Str(formatModelString(g))
	}
	return value.Str(g.String())
}

func formatTikZ(g *causalgraph.Graph) string {
	escaper := draw.NewLaTeXEscaper()
	var text strings.Builder
	for v, node := range g.Nodes {
		fmt.Fprintf(&text, "\\node (v%d) at (%.4f,%.4f) {%s};\n", v, node.Position.X, 0-node.Position.Y,
			escaper.Replace(draw.SanitizeText(node.Name)))
	}
	for _, e := range g.Edges {
		style := ""
		if e.Operator.Kind() != graphs.Undirected {
			style = "[" + string(causalgraph.FromKind(e.Operator.Kind())) + "] "
		}
		fmt.Fprintf(&text, "\\draw %s(v%d) edge (v%d);\n", style, e.From, e.To)
	}
	return text.String()
}

func formatLavaan(g *causalgraph.Graph) string {
	lines, latent := []string{"# Please set lavaan's fixed.x appopriately!"}, g.Model().Latent
	for _, e := range g.Edges {
		switch from, to := g.Nodes[e.From].Name, g.Nodes[e.To].Name; {
		case e.Operator == causalgraph.Bidirected:
			lines = append(lines, to+" ~~ "+from)
		case e.Operator != causalgraph.Directed:
			panic(value.Errorf("Unsupported edge for lavaan conversion : %s %s %s", from, e.Operator, to))
		case latent.Has(e.From) && !latent.Has(e.To):
			lines = append(lines, from+"=~"+to)
		default:
			lines = append(lines, to+"~"+from)
		}
	}
	for v, name := range g.Names() {
		if g.Model().AdjacentNodes(v).IsEmpty() {
			lines = append(lines, name+" ~~ "+name)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func formatModelString(g *causalgraph.Graph) string {
	if slices.ContainsFunc(g.Edges, func(e causalgraph.Edge) bool { return e.Operator != causalgraph.Directed }) {
		panic(value.Errorf("'x' must have only directed edges to be converted for bnlearn"))
	}
	var text strings.Builder
	for v, family := range g.Names() {
		parents := g.Model().Parents(v).Members()
		if len(parents) > 0 {
			family += "|" + strings.Join(indices.Pick(g.Names(), parents), ":")
		}
		text.WriteString("[" + family + "]")
	}
	return text.String()
}

// A lavaanParameter is a row of a parameter table. Its estimate is NA if unknown.
type lavaanParameter struct {
	left, operator, right string
	estimate              float64
	isFixed               bool
}

func convertFromLavaan(c *eval.Call) value.Value {
	var parameters []lavaanParameter
	if c.Arg("x").Type() == value.CharacterType {
		parameters = parseLavaanModel(strings.Join(c.Strings("x"), "\n"))
	} else {
		parameters = readParameterTable(c)
	}
	b, digits := causalgraph.Builder{}, min(c.PositiveCount("digits"), 15)
	b.Type = "dag"
	for _, p := range parameters {
		if !slices.Contains([]string{"=~", "~", "<~", "~~"}, p.operator) {
			continue
		}
		to, from, operator := b.AddNode(p.left), b.AddNode(p.right), causalgraph.Directed
		switch p.operator {
		case "=~":
			from, to = to, from
			b.Nodes[from].Status |= causalgraph.Latent
		case "<~":
			b.Nodes[to].Status |= causalgraph.Latent
		case "~~":
			operator = causalgraph.Bidirected
		}
		if from == to || p.isFixed && p.estimate == 0 {
			continue
		}
		i := b.AddEdge(from, operator, to)
		if !value.IsNA(p.estimate) {
			b.Edges[i].SetAttribute("beta", value.NumberToString(value.Signif(p.estimate, digits)))
		}
	}
	return b.ToValue()
}

func readParameterTable(c *eval.Call) []lavaanParameter {
	table := c.DataFrame("x")
	readLabels := func(name string) []string {
		if value.Field(table, name) == value.Null {
			panic(c.NewArgumentError("x", "a parameter table with the columns lhs, op and rhs"))
		}
		return value.Labels(value.Field(table, name))
	}
	left, operators, right := readLabels("lhs"), readLabels("op"), readLabels("rhs")
	readNumber := func(name string, row int) float64 {
		numbers := value.AsDoubles(value.Field(table, name))
		if row < len(numbers) {
			return numbers[row]
		}
		return value.NA()
	}
	return value.Map(value.Range(min(len(left), len(operators), len(right))), func(i int) lavaanParameter {
		estimate := readNumber("est", i)
		if value.IsNA(estimate) {
			estimate = readNumber("ustart", i)
		}
		return lavaanParameter{left[i], operators[i], right[i], estimate, readNumber("free", i) == 0}
	})
}

// parseLavaanModel returns the parameters that the formulas in text state. It omits intercepts and constraints.
func parseLavaanModel(text string) (parameters []lavaanParameter) {
	var formulas []string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		for formula := range strings.SplitSeq(strings.Join(strings.Fields(line), ""), ";") {
			last := len(formulas) - 1
			if last >= 0 && (strings.HasPrefix(formula, "+") ||
				strings.HasSuffix(formulas[last], "+") || strings.HasSuffix(formulas[last], "~")) {
				formulas[last] += formula
			} else if formula != "" {
				formulas = append(formulas, formula)
			}
		}
	}
	operators := []string{"~*~", "=~", "<~", "~~", "~", ":=", "==", "<", ">", "|"}
	for _, formula := range formulas {
		i := slices.IndexFunc(operators, func(operator string) bool { return strings.Contains(formula, operator) })
		if i < 0 {
			panic(value.Errorf("the formula %q in 'x' has no operator such as ~, ~~ or =~", formula))
		}
		leftTerms, rightTerms, _ := strings.Cut(formula, operators[i])
		for left := range strings.SplitSeq(leftTerms, "+") {
			for term := range strings.SplitSeq(rightTerms, "+") {
				p := lavaanParameter{left, operators[i], term[strings.LastIndex(term, "*")+1:], value.NA(), true}
				if left == "" || p.right == "" {
					panic(value.Errorf("the formula %q in 'x' has an empty term", formula))
				}
				if modifier, _, ok := strings.Cut(term, "*"); ok {
					if number, ok := value.ParseNumber(modifier); ok {
						p.estimate = number
					}
				}
				if p.right != "1" {
					parameters = append(parameters, p)
				}
			}
		}
	}
	return parameters
}
