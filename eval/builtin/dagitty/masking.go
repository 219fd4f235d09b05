package dagitty

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/value"
)

const relativeSynonyms = "set=x object=v node=v"

// maskingBuiltins are the names that dagitty shares with other packages. Each applies the method for class dagitty to
// a dagitty graph or its text, and passes any other object to the masked function.
var maskingBuiltins = []eval.Builtin{
	{
		Name: "parents", Params: "x, v", Synonyms: relativeSynonyms, Fn: newDispatcher("gRbase::parents", "x v", ""),
		Help: "Returns the parents of the nodes in v.", Example: exampleGraph + `dagitty::parents(g, "y")`,
	},
	{
		Name: "children", Params: "x, v", Synonyms: relativeSynonyms, Fn: newDispatcher("gRbase::children", "x v", ""),
		Help: "Returns the children of the nodes in v.", Example: exampleGraph + `dagitty::children(g, "z")`,
	},
	{
		Name: "ancestors", Params: "x, v, proper = FALSE", Synonyms: relativeSynonyms,
		Fn:      newDispatcher("gRbase::ancestors", "x v", "proper"),
		Help:    "Returns the nodes with a directed path to v, including v unless proper is TRUE.",
		Example: exampleGraph + `dagitty::ancestors(g, "m")`,
	},
	{
		Name: "descendants", Params: "x, v, proper = FALSE", Synonyms: relativeSynonyms,
		Fn:      newDispatcher("bnlearn::descendants", "x v", "proper"),
		Help:    "Returns the nodes with a directed path from v, including v unless proper is TRUE.",
		Example: exampleGraph + `dagitty::descendants(g, "x", proper = TRUE)`,
	},
	{
		Name: "spouses", Params: "x, v", Synonyms: "node=v", Fn: newDispatcher("bnlearn::spouses", "x v", ""),
		Help:    "Returns the nodes that a bidirected edge joins to a node of v.",
		Example: `dagitty::spouses("dag { a <-> b -> c }", "b")`,
	},
	{
		Name: "edges", Params: "x, ...", Synonyms: "object=x", Fn: newDispatcher("igraph::edges", "x ...", ""),
		Help:    "Returns a data frame of the edges: the endpoints v and w, the type e, and any control point x and y.",
		Example: exampleGraph + `dagitty::edges(g)`,
	},
	{
		Name: "moralize", Explain: explainMoralization, Params: "x, ...", Synonyms: "object=x",
		Fn: newDispatcher("gRbase::moralize", "x ...", ""),
		Help: "Returns the undirected graph that joins each two nodes that are adjacent or joined by a path of " +
			"colliders.",
		Example: `dagitty::moralize("dag { x -> m <- y }")`,
	},
	{
		Name: "isAcyclic", Params: "x, ...", Synonyms: "amat=x", Fn: newDispatcher("ggm::isAcyclic", "x ...", ""),
		Help: "Tests whether a graph has no directed cycle.", Example: `dagitty::isAcyclic("dag { a -> b -> a }")`,
	},
	{
		Name: "paths", Params: pathParams, Synonyms: "g=x a=from b=to",
		Fn:      newDispatcher("chordal::paths", "x from to", "Z limit directed"),
		Help:    "Lists up to limit paths between from and to, and whether each is open given Z.",
		Example: exampleGraph + `dagitty::paths(g, Z = "z")`,
	},
}

// newDispatcher returns a built-in that calls masked with the arguments in sharedParams, by position. It runs the
// method for class dagitty instead if x is such a graph, or if the call has an argument in ownParams.
func newDispatcher(masked, sharedParams, ownParams string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		x, hasDots := c.Arg("x"), strings.HasSuffix(sharedParams, "...")
		isGraphText := causalgraph.IsText(x) &&
			(strings.Contains(c.String("x"), "{") || strings.Contains(c.String("x"), "->"))
		if isGraphText || value.Inherits(x, causalgraph.Class) ||
			slices.ContainsFunc(strings.Fields(ownParams), c.Has) {
			if hasDots && len(c.Dots()) > 0 {
				panic(value.Errorf("'...' must be empty if 'x' is a dagitty graph"))
			}
			_, name, _ := strings.Cut(masked, "::")
			return c.MustFindBuiltin(name + ".dagitty").(*eval.Primitive).Fn(c)
		}
		return c.InvokeWith(masked, collectArguments(c, sharedParams)...)
	}
}

// collectArguments returns the arguments that c has for params, by position. Those in `...` retain their names.
func collectArguments(c *eval.Call, params string) (arguments []value.Arg) {
	for param := range strings.FieldsSeq(params) {
		if param == "..." {
			arguments = append(arguments, c.Dots()...)
		} else if c.Has(param) {
			arguments = append(arguments, value.Arg{Value: c.Arg(param)})
		}
	}
	return arguments
}
