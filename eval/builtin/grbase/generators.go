package grbase

import (
	"math"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs"
)

var generatorBuiltins = []eval.Builtin{
	{
		Name: "ug", Aliases: []string{"ugi"}, Params: `..., result = "igraph"`,
		Fn: func(c *eval.Call) value.Value { return makeUG(c, graphargs.ReadSpecifications(c)) },
		Help: "Creates the undirected graph in which each of the given sets of nodes is complete.\n\n" +
			"Write the sets in formulas, as in ~a:b + b:c:d, or as character vectors or a list of them; or give an " +
			"adjacency matrix. " +
			`The result can be an "igraph", "graphNEL", "matrix" or "dgCMatrix".`,
		Example: `ug(~a:b + b:c:d + e)`,
	},
	{
		Name: "ugList", Params: `x, result = "igraph"`,
		Fn:      func(c *eval.Call) value.Value { return makeUG(c, c.Arg("x")) },
		Help:    "Creates an undirected graph from a list of sets, as ug does.",
		Example: `ugList(list(c("a", "b"), c("b", "c")), result = "matrix")`,
	},
	{
		Name: "dag", Params: `..., result = "igraph", forceCheck = FALSE`,
		Fn: func(c *eval.Call) value.Value {
			return makeDAGFromValue(c, graphargs.ReadSpecifications(c))
		},
		Variants: []eval.Variant{{Name: "dagi", Params: "..., forceCheck = FALSE"}},
		Help: "Creates a directed acyclic graph. Each term names a node and then its parents.\n\n" +
			`So c:a:b, c|a*b and c("c", "a", ` +
			`"b") all say that a and b point to c, ` +
			`as c ~ a + b does. An adjacency matrix has edges from its rows to its columns. A ` +
			`directed cycle gives a warning, or an error if forceCheck is TRUE.`,
		Example: `dag(~a + b:a + c:a:b)`,
	},
	{
		Name: "dagList", Params: `x, result = "igraph", forceCheck = FALSE`,
		Fn:      func(c *eval.Call) value.Value { return makeDAGFromValue(c, c.Arg("x")) },
		Help:    "Creates a directed acyclic graph from a list of families, as dag does.",
		Example: `dagList(list("a", c("b", "a")))`,
	},
	{
		Name: "glist2adjMAT", Aliases: []string{"ugList2matrix", "ugList2M"}, Params: `glist, result = "matrix"`,
		Fn:   func(c *eval.Call) value.Value { return makeUG(c, c.Arg("glist")) },
		Help: "Equivalent to ugList with a matrix as its result.", Example: `glist2adjMAT(list(c("a", "b"), "c"))`,
	},
	{
		Name: "vpaList2adjMAT", Aliases: []string{"dagList2matrix", "dagList2M"},
		Params: `glist, result = "matrix", forceCheck = FALSE`,
		Fn:     func(c *eval.Call) value.Value { return makeDAGFromValue(c, c.Arg("glist")) },
		Help:   "Equivalent to dagList with a matrix as its result.", Example: `vpaList2adjMAT(list(c("b", "a")))`,
	},
	{
		Name: "random_dag", Params: "V, maxpar = 3, wgt = 0.1", Fn: drawRandomDAG,
		Help: "Draws a DAG on the nodes V.\n\n" +
			"Each node takes k parents from those after it, up to maxpar, with probability proportional to wgt^k.",
		Example: `random_dag(letters[1:6], wgt = 0.8)`,
	},
	{
		Name: "isGraphical", Params: "x", ExportsDefault: true, Generic: eval.S3,
		Fn:      makeClassPredicateFn(graphs.IsGraphical),
		Help:    "Reports whether the generators of a generating class or model are the cliques of its graph.",
		Example: `isGraphical(~a:b + b:c + a:c)`,
	},
	{
		Name: "isDecomposable", Params: "x", ExportsDefault: true, Generic: eval.S3,
		Fn:      makeClassPredicateFn(graphs.IsDecomposable),
		Help:    "Reports whether a generating class or model is graphical and its graph triangulated.",
		Example: `isDecomposable(~a:b + b:c + c:d + d:a)`,
	},
	{
		Name: "rhsFormula2list", Aliases: []string{"rhsf2list"}, Params: "form", Fn: func(c *eval.Call) value.Value {
			return graphargs.ToStringSetList(graphargs.ReadGenerators(c.Arg("form")))
		},
		Help: "Lists the terms of a formula as character vectors.", Example: `rhsFormula2list(~a:b + b:c)`,
	},
	{
		Name: "rhsf2vec", Params: "form", Fn: func(c *eval.Call) value.Value {
			return value.Unlist(graphargs.ToStringSetList(graphargs.ReadGenerators(c.Arg("form"))), true, false)
		},
		Help: "Lists the variables in the terms of a formula.", Example: `rhsf2vec(~a:b)`,
	},
	{
		Name: "list2rhsFormula", Aliases: []string{"list2rhsf"}, Params: "form", Fn: func(c *eval.Call) value.Value {
			sets := graphargs.ReadGenerators(c.Arg("form"))
			if len(sets) == 0 {
				panic(c.NewArgumentError("form", "one or more sets"))
			}
			return formula.FromGenerators(sets, "*", c.Global)
		},
		Help: "Writes a list of sets as a formula.", Example: `list2rhsFormula(list(c("a", "b"), "c"))`,
	},
}

// tryReadAdjacencyMatrix returns the graph of sets if it is a numeric matrix or a list of only one, and
// otherwise nil.
func tryReadAdjacencyMatrix(sets value.Value) *convert.Graph {
	if sets.Type() == value.ListType && sets.Len() == 1 {
		sets = value.AsList(sets)[0]
	}
	if !value.IsMatrix(sets) || !value.IsNumeric(sets) {
		return nil
	}
	return convert.AsGraph(sets)
}

func makeUG(c *eval.Call, generators value.Value) value.Value {
	form := graphargs.ReadForm(c, "result")
	g := tryReadAdjacencyMatrix(generators)
	if g != nil {
		if !g.IsUndirected() {
			panic(
				value.Errorf(
					"the adjacency matrix of an undirected graph must be symmetric; for directed edges, use dag()"))
		}
		return graphargs.ConvertObject(g.ToIGraph(), form)
	}
	sets := graphargs.ReadCompleteSets(generators)
	if form == graphargs.ObjectForm {
		return graphargs.FromGenerators(sets).ToValue()
	}
	if form == graphargs.GraphNELForm {
		return graphargs.ConvertObject(convert.GraphFromSets(sets).ToIGraph(), form)
	}
	return graphargs.ConvertGraph(convert.GraphFromSets(sets), form)
}

func makeDAGFromValue(c *eval.Call, families value.Value) value.Value {
	form := graphargs.ReadForm(c, "result")
	g := tryReadAdjacencyMatrix(families)
	if g == nil {
		return makeDAG(c, graphargs.ReadFamilies(families), form)
	}
	g.Directed = true
	checkCycles(c, g.ToIGraph().ToGraph()) // the conversion turns an undirected edge into two directed edges
	return graphargs.ConvertObject(g.ToIGraph(), form)
}

// checkCycles raises an error if g has a directed cycle and the argument forceCheck is TRUE. If that argument is not
// given, it warns.
func checkCycles(c *eval.Call, g *convert.Graph) {
	if c.Bool("forceCheck") {
		g.CheckAcyclic()
	} else if cycle := g.FindDirectedCycle(); cycle != nil && !c.Has("forceCheck") {
		c.Warnf("%v", g.NewCycleError(cycle))
	}
}

func makeDAG(c *eval.Call, families [][]string, form string) value.Value {
	g, directedEdges := graphargs.FromFamilies(families)
	checkCycles(c, g)
	if form == graphargs.ObjectForm {
		return graphargs.FromEdges(g.Names, directedEdges, true).ToValue()
	}
	return graphargs.ConvertObject(g.ToIGraph(), form)
}

func drawRandomDAG(c *eval.Call) value.Value {
	names, maxParents, weight := c.Strings("V"), c.Count("maxpar"), c.NonNegative("wgt")
	if len(names) == 1 && value.IsNumeric(c.Arg("V")) {
		convert.CheckNodeCount(c.IntegerCount("V"))
		names = convert.GenerateNames("", c.Count("V"))
	}
	graphargs.CheckNodeNames(names)
	graphargs.CheckDistinct(names)
	families := make([][]string, len(names))
	for i, name := range names {
		candidateParents := names[i+1:]
		weights := value.Map(value.Range(min(maxParents, len(candidateParents))+1), func(k int) float64 {
			return math.Pow(weight, float64(k))
		})
		countIndex := c.Invoke("sample.int", value.Int(len(weights)), value.Int(1), value.Lgl(false), value.Of(weights))
		families[i] = []string{name}
		for _, j := range value.AsInts(
			c.Invoke("sample.int", value.Int(len(candidateParents)), value.Int(value.AsInts(countIndex)[0]-1))) {
			families[i] = append(families[i], candidateParents[j-1])
		}
	}
	g, directedEdges := graphargs.FromFamilies(families)
	return graphargs.FromEdges(g.Names, directedEdges, true).ToValue()
}

// makeClassPredicateFn returns a built-in that applies predicate to the generating class x. A graph is read
// as the class of its cliques.
func makeClassPredicateFn(predicate func(nodeCount int, sets [][]int) bool) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		x := c.Arg("x")
		if convert.IsGraph(x) || value.IsMatrix(x) {
			g := graphargs.ReadUndirectedGraph(c, "x")
			cliques := value.Must(g.MaximalCliques(c.Context()))
			return value.Lgl(graphargs.RunInterruptible(c, g, func() bool { return predicate(g.Len(), cliques) }))
		}
		if x == value.Null || value.IsAtomic(x) {
			panic(c.NewArgumentError("x", "a formula, a list of sets, a model or a graph"))
		}
		names, sets := convert.EncodeSets(graphargs.ReadGenerators(c.Arg("x")))
		convert.CheckNodeCount(len(names))
		return value.Lgl(c.RunInterruptible(len(names)*len(sets)*len(sets), func() bool {
			return predicate(len(names), sets)
		}))
	}
}
