package igraph

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/cache"
	"chordal/graphs/base/indices"
)

// sequenceVariable names the variable that holds the sequence while a subscript of V(g) or E(g) is evaluated.
const sequenceVariable = ".sequence"

var selectorBuiltins = []eval.Builtin{
	{
		Name: ".nei", Aliases: []string{".innei", ".outnei"}, Params: "...",
		Fn: newSelector(`v, mode = c("all", "in", "out", "total")`, selectNeighbours),
		Help: "Inside V(g)[...], selects the neighbours of vertices. The arguments are the vertices v and, for .nei, " +
			"a mode.",
		Example: `V(ug(~a:b + b:c))[.nei("a")]`,
	},
	{
		Name: ".inc", Aliases: []string{".from", ".to"}, Params: "...", Fn: newSelector("v", selectIncident),
		Help: "Inside E(g)[...], selects the edges at, from or to vertices; inside V(g)[...], the endpoints of " +
			"edges.",
		Example: `E(dag(~c:a:b + d:c))[.to("c")]`,
	},
	{
		Name: "%--%", Aliases: []string{"%->%"}, Params: "f, t", Fn: newPairSelector("f", "t"),
		Help:    "Inside E(g)[...], selects the edges between two sets of vertices.",
		Example: `E(ug(~a:b + b:c))["a" %--% "b"]`,
	},
	{
		Name: "%<-%", Params: "t, value", Fn: newPairSelector("value", "t"),
		Help:    "Inside E(g)[...], selects the edges to the vertices t from the vertices value.",
		Example: `E(dag(~b:a))["b" %<-% "a"]`,
	},
}

// subsetSequence evaluates each subscript with the attributes of the sequence x in scope, and returns the
// selected members.
func subsetSequence(c *eval.Call) value.Value {
	s := readSequence(c, "x")
	var members []int
	for _, subscript := range c.LazyDots() {
		if value.IsEmptyArg(value.ExprOf(subscript.Value)) {
			members = append(members, s.Members...)
		} else {
			members = append(members, resolveSubscript(s, evaluateSubscript(s, c, subscript.Value))...)
		}
	}
	if len(c.LazyDots()) > 0 {
		s.Members = members
	}
	return s.ToValue()
}

func evaluateSubscript(s graphargs.Sequence, c *eval.Call, subscript value.Value) value.Value {
	promise, ok := subscript.(*value.Promise)
	if !ok || promise.IsForced() {
		return value.Force(subscript)
	}
	promise.Env.Captured = true
	attrs := *graphargs.SelectAttributes(s.Object(), s.IsEdgeLevel)
	if symbol, ok := promise.Expr.(*value.Symbol); ok && attrs.Get(symbol.Name) == value.Null {
		return value.Force(subscript) // V(g)[v] in a loop need not copy the attributes
	}
	scope := value.EnvOf(value.NewList(attrs.Take(s.Members)...), promise.Env)
	scope.Set(sequenceVariable, c.Arg("x"))
	return c.Eval(promise.Expr, scope)
}

// resolveSubscript returns the members of s that subscript selects: by name for strings and factors, otherwise by
// position in s.
func resolveSubscript(s graphargs.Sequence, subscript value.Value) []int {
	noun := graphargs.Choose(s.IsEdgeLevel, "edge", "vertex")
	if subscript.Type() == value.CharacterType || value.IsFactor(subscript) {
		members := s.Find(s.IsEdgeLevel, subscript)
		memberSet := graphs.NewSet(graphargs.CountMembers(s.Object(), s.IsEdgeLevel), s.Members...)
		i := slices.IndexFunc(members, func(member int) bool { return !memberSet.Has(member) })
		if i >= 0 {
			panic(value.Errorf("there is no %s '%s' in the sequence", noun, value.Labels(subscript)[i]))
		}
		return members
	}
	if mask, ok := subscript.(*value.Logical); ok {
		subscript = value.Of(value.Map(mask.V, func(b value.Bool) value.Bool { return value.BoolOf(b == value.True) }))
		if mask.Len() == 1 {
			subscript = value.AsVector(subscript).Recycle(len(s.Members))
		}
	}
	return indices.Pick(s.Members, convert.ResolveSubscript(subscript, len(s.Members), noun, "the sequence"))
}

func getCurrentSequence(c *eval.Call) graphargs.Sequence {
	v, ok := c.Env().Lookup(sequenceVariable)
	if !ok || !isSequence(v) {
		panic(value.Errorf("%s can only be used inside V(g)[...] or E(g)[...]", c.Name()))
	}
	return decodeSequence(c, v)
}

func findVertexSet(w *graphargs.View, v value.Value) graphs.Set {
	return graphs.NewSet(w.Object().VertexCount, w.FindVertices(v)...)
}

// A selectorTable holds an interpreter's selector functions by name, so that each signature is parsed once.
type selectorTable struct {
	cache.Cache[string, *eval.Primitive]
}

// newSelector returns a built-in that matches its `...` against params and calls fn. igraph exports these names with
// only `...`, and binds their real parameters inside a subscript.
func newSelector(params string, fn func(*eval.Call) value.Value) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		selectors := c.State[selectorTable]()
		selector, ok := selectors.Get(c.Name())
		if !ok {
			selector = selectors.Add(c.Name(),
				eval.NewPrimitive(&eval.Builtin{Name: c.Name(), Params: params, Fn: fn}), 1)
		}
		return c.Apply(selector, c.Dots()...)
	}
}

func selectNeighbours(c *eval.Call) value.Value {
	s, mode := getCurrentSequence(c), readMode(c)
	if s.IsEdgeLevel {
		panic(value.Errorf("%s selects vertices; for edges use .inc", c.Name()))
	}
	if c.Name() != ".nei" {
		mode = graphargs.Choose(c.Name() == ".innei", graphs.In, graphs.Out)
	}
	neighbours := slices.Concat(value.Map(s.FindVertices(c.Arg("v")), func(v int) []int {
		return s.Network().Neighbours(v, mode)
	})...)
	return value.Lgls(value.Map(s.Members, graphs.NewSet(s.Object().VertexCount, neighbours...).Has)...)
}

func selectIncident(c *eval.Call) value.Value {
	s := getCurrentSequence(c)
	g := s.Object()
	matchesTail, matchesHead := c.Name() != ".to" || !g.Directed, c.Name() != ".from" || !g.Directed
	if s.IsEdgeLevel {
		vertices := findVertexSet(s.View, c.Arg("v"))
		return value.Lgls(value.Map(s.Members, func(e int) bool {
			return matchesTail && vertices.Has(g.From[e]) || matchesHead && vertices.Has(g.To[e])
		})...)
	}
	from, to := graphargs.GetEndpoints(s.Object(), s.FindEdges(c.Arg("v")))
	endpoints := graphs.NewSet(g.VertexCount,
		slices.Concat(graphargs.Choose(matchesTail, from, nil), graphargs.Choose(matchesHead, to, nil))...)
	return value.Lgls(value.Map(s.Members, endpoints.Has)...)
}

// newPairSelector returns a built-in that selects the edges from the vertices in the argument tailParam to those in
// headParam. Directions are ignored by %--% and in an undirected graph.
func newPairSelector(tailParam, headParam string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		s := getCurrentSequence(c)
		if !s.IsEdgeLevel {
			panic(value.Errorf("%s selects edges, so use it inside E(g)[...]", c.Name()))
		}
		g, tails, heads := s.Object(), findVertexSet(s.View, c.Arg(tailParam)), findVertexSet(s.View, c.Arg(headParam))
		ignoresDirection := c.Name() == "%--%" || !g.Directed
		return value.Lgls(value.Map(s.Members, func(e int) bool {
			u, v := g.From[e], g.To[e]
			return tails.Has(u) && heads.Has(v) || ignoresDirection && tails.Has(v) && heads.Has(u)
		})...)
	}
}
