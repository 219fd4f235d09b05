package igraph

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
)

var literalBuiltins = []eval.Builtin{{
	Name: "graph_from_literal", Aliases: []string{"graph.formula"}, Params: "..., simplify = TRUE", Lazy: true,
	Fn: func(c *eval.Call) value.Value {
		return buildGraphFromLiterals(listDotExpressions(c), c.Bool("simplify"))
	},
	Help: "Creates a graph from a literal notation for its edges.\n\n" +
		"a - b is an undirected edge and a -+ b a directed edge, with its head at the plus. a:b - c joins both a and " +
		"b to c. One plus makes every edge directed.",
	Example: `graph_from_literal(a -+ b:c, c ++ d, e)`,
}}

func listDotExpressions(c *eval.Call) []value.Value {
	return value.Map(c.LazyDots(), func(a value.Arg) value.Value { return value.ExprOf(a.Value) })
}

// A graphLiteral is a sequence of vertex groups and the edge operators between them.
type graphLiteral struct {
	groups    [][]string
	operators []string // operators[i] precedes groups[i+1]
}

// tokenizeLiteral returns the tokens of expr, an expression of names, +, - and :, in source order.
func tokenizeLiteral(expr value.Value) []value.Value {
	call, ok := expr.(*value.Call)
	switch {
	case !ok && expr.Len() == 1:
		return []value.Value{value.Str(value.AsStrings(expr)[0])}
	case ok && slices.Contains([]string{"+", "-", ":"}, call.Name()) && len(call.Args) == 1:
		return slices.Concat([]value.Value{call.Fn}, tokenizeLiteral(call.Args[0].Value))
	case ok && slices.Contains([]string{"+", "-", ":"}, call.Name()) && len(call.Args) == 2:
		return slices.Concat(tokenizeLiteral(call.Args[0].Value), []value.Value{call.Fn},
			tokenizeLiteral(call.Args[1].Value))
	}
	panic(value.Errorf("a graph literal may contain only names, -, + and :, not %s", value.Deparse(expr)))
}

func parseLiteral(expr value.Value) (s graphLiteral) {
	pendingOperator := ""
	for _, token := range tokenizeLiteral(expr) {
		switch text := value.AsStrings(token)[0]; {
		case token.Type() == value.SymbolType:
			pendingOperator += text
		case pendingOperator == ":":
			s.groups[len(s.groups)-1], pendingOperator = append(s.groups[len(s.groups)-1], text), ""
		case s.groups == nil && pendingOperator != "" || strings.Contains(pendingOperator, ":"):
			panic(value.Errorf("an edge in %s has a missing endpoint", value.Deparse(expr)))
		case s.groups == nil:
			s.groups = [][]string{{text}}
		default:
			s.groups, s.operators, pendingOperator = append(s.groups, []string{text}),
				append(s.operators, pendingOperator), ""
		}
	}
	return s
}

func buildGraphFromLiterals(exprs []value.Value, shouldSimplify bool) value.Value {
	var combined graphLiteral
	for i, s := range value.Map(exprs, parseLiteral) {
		combined.groups = append(combined.groups, s.groups...)
		if i > 0 {
			combined.operators = append(combined.operators, "")
		}
		combined.operators = append(combined.operators, s.operators...)
	}
	names, groups := convert.EncodeSets(combined.groups)
	g := convert.NewIGraph(names, strings.Contains(strings.Join(combined.operators, ""), "+"))
	for i, operator := range combined.operators {
		for _, u := range groups[i] {
			for _, v := range groups[i+1] {
				if strings.HasSuffix(operator, "+") || !g.Directed && operator != "" {
					appendEdge(g, u, v, false)
				}
				if strings.HasPrefix(operator, "+") {
					appendEdge(g, v, u, false)
				}
			}
		}
	}
	g = convert.AsIGraph(g.ToValue())
	if shouldSimplify {
		graphargs.DeleteEdges(g, filterEdges(g, func(e int) bool { return g.From[e] == g.To[e] }))
		mergeParallelEdges(g)
	}
	return g.ToValue()
}
