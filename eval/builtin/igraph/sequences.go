package igraph

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var sequenceBuiltins = []eval.Builtin{
	{
		Name: "V", Params: "graph", Fn: func(c *eval.Call) value.Value {
			w := graphargs.ReadView(c, "graph")
			return w.ToVertexSequence(value.Range(w.Object().VertexCount))
		},
		Help: "Returns the vertices of a graph.\n\n" +
			"V(g)$name reads an attribute and V(g)$color <- \"red\" sets one. A subscript can use the attributes, " +
			"and .nei(v) for neighbours.",
		Example: `g <- ug(~a:b + b:c); V(g)["b"]$color <- "red"; V(g)$color`,
	},
	{
		Name: "E", Params: "graph, P = NULL, path = NULL, directed = TRUE", Fn: selectEdges,
		Help: "Returns the edges of a graph, or those between the pairs in P or along a path.\n\n" +
			"E(g)$weight reads an attribute and can be assigned to. A subscript can use the attributes, a %--% b, a " +
			"%->% b, .inc(v), .from(v) and .to(v).",
		Example: `g <- ug(~a:b + b:c); E(g)$weight <- c(2, 5); E(g)[weight > 3]`,
	},
	{
		Name: "E<-", Params: "x, path = NULL, P = NULL, directed = NULL, value", Inert: "x path P directed",
		Variants: []eval.Variant{{Name: "V<-", Params: "x, value"}},
		Fn:       func(c *eval.Call) value.Value { return readSequence(c, "value").Source },
		Help:     "Stores the attributes that were set on a graph's vertices or edges.",
		Example:  `g <- make_ring(3); E(g)$color <- "blue"; g`,
	},
	{
		Name: "$.igraph.vs", Aliases: []string{"$.igraph.es"}, Params: "x, name", Fn: func(c *eval.Call) value.Value {
			s := readSequence(c, "x")
			return getAttribute(s.Object(), s.IsEdgeLevel, c.String("name"), s.Members)
		},
		Help: "Reads an attribute of vertices or edges.", Example: `V(ug(~a:b))$name`,
	},
	{
		Name: "$<-.igraph.vs", Aliases: []string{"$<-.igraph.es"}, Params: "x, name, value",
		Fn: func(c *eval.Call) value.Value {
			s := readSequence(c, "x")
			g := convert.AsIGraph(s.Source)
			graphargs.SetAttribute(g, s.IsEdgeLevel, c.String("name"), s.Members, c.Arg("value"))
			return value.With(c.Arg("x"), graphargs.GraphAttribute, g.ToValue())
		},
		Help: "Sets an attribute of vertices or edges.", Example: `g <- make_ring(3); V(g)$name <- c("a", "b", "c"); g`,
	},
	{
		Name: "[.igraph.vs", Aliases: []string{"[.igraph.es"}, Params: "x, ..., na_ok = FALSE", Unsupported: "na_ok",
		Lazy: true, Fn: subsetSequence,
		Help:    "Selects vertices or edges by position, name or a condition on their attributes.",
		Example: `V(ug(~a:b + b:c))[name != "a"]`,
	},
	{
		Name: "[[.igraph.vs", Aliases: []string{"[[.igraph.es"}, Params: "x, ...", Lazy: true,
		Fn: func(c *eval.Call) value.Value {
			return value.With(subsetSequence(c), graphargs.DetailedAttribute, value.Lgl(true))
		},
		Help: "Selects vertices or edges that print with their attributes.", Example: `E(ug(~a:b + b:c))[[2]]`,
	},
	{
		Name: "[<-.igraph.vs", Aliases: []string{"[<-.igraph.es", "[[<-.igraph.vs", "[[<-.igraph.es"},
		Params: "x, i, value, ...", Inert: "i ...", Lazy: true,
		Fn: func(c *eval.Call) value.Value {
			return value.With(c.Arg("x"), graphargs.GraphAttribute, readSequence(c, "value").Source)
		},
		Help:    "Stores the attributes that were set on some vertices or edges.",
		Example: `g <- make_ring(3); V(g)[2]$size <- 30; V(g)$size`,
	},
	{
		Name: "c.igraph.vs", Aliases: []string{"c.igraph.es"}, Params: "..., recursive = FALSE", Inert: "recursive",
		Fn:   newSequenceCombiner(slices.Concat[[]int]),
		Help: "Concatenates sequences of vertices or edges.", Example: `v <- V(make_ring(4)); c(v[3], v[1])`,
	},
	{
		Name: "union.igraph.vs", Aliases: []string{"union.igraph.es"}, Params: "...",
		Fn: newSequenceCombiner(func(operands ...[]int) []int {
			return indices.Distinct(slices.Concat(operands...))
		}),
		Help:    "Concatenates sequences of vertices or edges, without duplicates.",
		Example: `v <- V(make_ring(4)); union(v[1:2], v[2:3])`,
	},
	{
		Name: "unique.igraph.vs", Aliases: []string{"unique.igraph.es"}, Params: "x, incomparables = FALSE, ...",
		Unsupported: "incomparables ...",
		Fn: func(c *eval.Call) value.Value {
			s := readSequence(c, "x")
			s.Members = indices.Distinct(s.Members)
			return s.ToValue()
		},
		Help:    "Removes the duplicates from a sequence of vertices or edges.",
		Example: `v <- V(make_ring(4)); unique(c(v, v))`,
	},
	{
		Name: "intersection.igraph.vs", Aliases: []string{"intersection.igraph.es"}, Params: "...",
		Fn:      newSequenceCombiner(newMembershipFilter(true)),
		Help:    "Returns the vertices or edges that are in every sequence.",
		Example: `v <- V(make_ring(4)); intersection(v[1:2], v[2:3])`,
	},
	{
		Name: "difference.igraph.vs", Aliases: []string{"difference.igraph.es"}, Params: "big, small, ...",
		Fn:      newSequenceCombiner(newMembershipFilter(false), "big", "small"),
		Help:    "Returns the vertices or edges that are in the first sequence alone.",
		Example: `v <- V(make_ring(4)); difference(v, v[2:3])`,
	},
	{
		Name: "rev.igraph.vs", Aliases: []string{"rev.igraph.es"}, Params: "x", Fn: func(c *eval.Call) value.Value {
			s := readSequence(c, "x")
			slices.Reverse(s.Members)
			return s.ToValue()
		},
		Help: "Reverses a sequence of vertices or edges.", Example: `rev(V(make_ring(4)))`,
	},
	{
		Name: "as_ids", Params: "seq", Fn: func(c *eval.Call) value.Value {
			s := readSequence(c, "seq")
			switch {
			case !s.Object().IsNamed():
				return value.ToOneBased(s.Members)
			case s.IsEdgeLevel:
				return value.Of(s.FormatEdgeNames("|"))
			}
			return value.Of(indices.Pick(s.Names(), s.Members))
		},
		Help:    "Returns vertices or edges as a vector of names, or numbers if they have none.",
		Example: `as_ids(E(ug(~a:b + b:c)))`,
	},
}

func isSequence(v value.Value) bool { return convert.IsGraph(v.Attr(graphargs.GraphAttribute)) }

func readSequence(c *eval.Call, name string) graphargs.Sequence {
	if !isSequence(c.Arg(name)) {
		panic(c.NewArgumentError(name, "vertices or edges, as V() and E() give"))
	}
	return decodeSequence(c, c.Arg(name))
}

func decodeSequence(c *eval.Call, v value.Value) graphargs.Sequence {
	s := graphargs.Sequence{
		View:        graphargs.GetView(c, v.Attr(graphargs.GraphAttribute)),
		IsEdgeLevel: value.Inherits(v, graphargs.EdgeClass),
	}
	s.Members = s.Find(s.IsEdgeLevel, value.WithoutAttributes(v))
	return s
}

func selectEdges(c *eval.Call) value.Value {
	w := graphargs.ReadView(c, "graph")
	var from, to []int
	switch {
	case c.HasNonNull("P"):
		from, to = graphargs.SplitEndpoints(graphargs.ReadVertices(c, "P", w))
	case c.HasNonNull("path"):
		from, to = splitPathIntoEdges(graphargs.ReadVertices(c, "path", w))
	default:
		return w.ToEdgeSequence(value.Range(len(w.Object().From)))
	}
	return w.ToEdgeSequence(w.FindEdgesBetween(from, to, readDirection(c)))
}

func newMembershipFilter(isIntersection bool) func(operands ...[]int) []int {
	return func(operands ...[]int) []int {
		retained := indices.Distinct(operands[0])
		for _, operand := range operands[1:] {
			positions := value.Match(value.Ints(retained...), value.Ints(operand...))
			retained = indices.Pick(retained, indices.Where(len(retained), func(i int) bool {
				return positions[i] >= 0 == isIntersection
			}))
		}
		return retained
	}
}

// newSequenceCombiner returns a built-in that applies combine to the arguments named in params and those in `...`.
func newSequenceCombiner(combine func(operands ...[]int) []int, params ...string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		operands := append(value.Map(params, c.Arg), c.DotValues()...)
		if len(operands) == 0 || !isSequence(operands[0]) {
			panic(value.Errorf("the first argument must be vertices or edges, as V() and E() give"))
		}
		s := decodeSequence(c, operands[0])
		s.Members = combine(value.Map(operands, func(operand value.Value) []int {
			return s.Find(s.IsEdgeLevel, operand)
		})...)
		return s.ToValue()
	}
}
