package pcalg

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/learn"
	"chordal/stats/linalg"
)

// The score and the results of ges are reference objects in R. Here they are immutable S4 instances whose slots are
// the fields, and whose $ also returns the methods.
var gesObjectBuiltins = []eval.Builtin{
	{
		Name: "$.EssGraph", Aliases: []string{"$.GaussParDAG", "$." + scoreClass}, Params: "x, name", Fn: getMember,
		Help: "Returns a field or a method of a score or of a result of ges.\n\nA score has local.score, " +
			"global.score, local.fit, global.fit and getNodes. A DAG has weight.mat, err.var, intercept, cov.mat and " +
			"simulate. A class has repr. The graphs have node.count and edge.count.",
		Example: exampleGES + "score$global.score(fit$repr)",
	},
	{
		Name: ".invokeMethod", Fn: invokeMethod,
		Params: "object, method, vertex, parents, dag, n, target = integer(0), ivent.var = numeric(0)",
		Help:   "Runs the method that $ returns.", Example: exampleGES + `.invokeMethod(fit$repr, "edge.count")`,
	},
	{
		Name: "as.igraph.EssGraph", Aliases: []string{"as.igraph.GaussParDAG"}, Params: "x, ...", Inert: "...",
		Fn:      func(c *eval.Call) value.Value { return readInEdges(c.Arg("x")).ToIGraph().ToValue() },
		Help:    "Returns the graph of a result of ges, with two arcs for an undirected edge.",
		Example: exampleGES + `as(fit$essgraph, "graphNEL")`,
	},
	{
		Name: "as.matrix.EssGraph", Aliases: []string{"as.matrix.GaussParDAG"}, Params: "x, ...", Inert: "...",
		Fn: func(c *eval.Call) value.Value {
			g := readInEdges(c.Arg("x"))
			return value.WithDim(value.Of(value.AsBools(g.ToAdjacencyMatrix())), g.Len(), g.Len())
		},
		Help:    "Returns the matrix in which [i, j] is TRUE if an edge may point from i to j.",
		Example: exampleGES + `as(fit$essgraph, "matrix")`,
	},
	{
		Name: "print.EssGraph", Aliases: []string{"print.GaussParDAG", "print." + scoreClass}, Params: "x, ...",
		Inert: "...", Fn: func(c *eval.Call) value.Value {
			object := c.Object("x", "EssGraph", "GaussParDAG", scoreClass)
			c.Printf("Reference class object of class %q\n", value.Class(object)[0])
			for _, name := range []string{".nodes", ".in.edges", ".params"} {
				if field, ok := value.GetS4Slot(object, name); ok {
					c.Printf("Field %q:\n", name)
					c.Print(field)
				}
			}
			return c.Invisible(object)
		},
		Help: "Prints the nodes, the parents and any parameters, without the data.", Example: exampleGES + "fit$repr",
	},
}

// listInEdges returns, for each node, the positions of its parents and undirected neighbours.
func listInEdges(g *graphs.Graph) *value.List {
	return value.Of(value.Map(indices.Range(g.Len()), func(v int) value.Value {
		return value.ToOneBased(g.Parents(v).Union(g.Neighbours(v)).Members())
	}))
}

// readInEdges returns the graph of an EssGraph or a GaussParDAG.
func readInEdges(object value.Value) *convert.Graph {
	g := convert.NewIGraph(value.AsStrings(getSlot(object, ".nodes")), true)
	for v, parents := range value.AsList(getSlot(object, ".in.edges")) {
		for _, u := range toPositions(parents, g.VertexCount, ".in.edges") {
			g.From, g.To = append(g.From, u), append(g.To, v)
		}
	}
	return g.ToMixedGraph()
}

func fitEquations(score gaussianScore, dag *graphs.Graph) value.Value {
	return value.Of(value.Map(indices.Range(dag.Len()), func(v int) value.Value {
		return value.Of(value.Must(score.FitEquation(v, dag.Parents(v).Members(), score.means)))
	}))
}

func fitParametricDAG(score gaussianScore, dag *graphs.Graph, labels []string) value.Value {
	return newInstance("GaussParDAG", value.Named(".nodes", value.Of(labels)),
		value.Named(".in.edges", listInEdges(dag)), value.Named(".params", fitEquations(score, dag)))
}

// methodParams has the parameters of each method of each class.
var methodParams = map[string]map[string][]string{
	"EssGraph": {"node.count": nil, "edge.count": nil, "repr": nil},
	"GaussParDAG": {
		"node.count": nil, "edge.count": nil, "err.var": nil, "intercept": nil, "weight.mat": {"target"},
		"cov.mat": {"target", "ivent.var"}, "simulate": {"n"},
	},
	scoreClass: {
		"node.count": nil, "getNodes": nil, "local.score": {"vertex", "parents"}, "local.fit": {"vertex", "parents"},
		"global.score": {"dag"}, "global.fit": {"dag"},
	},
}

func getMember(c *eval.Call) value.Value {
	object, name := c.Object("x", "EssGraph", "GaussParDAG", scoreClass), c.NameOrString("name")
	if field, ok := value.GetS4Slot(object, name); ok {
		return field
	}
	params, ok := methodParams[value.Class(object)[0]][name]
	if !ok {
		panic(value.Errorf("‘%s’ is not a valid field or method name for reference class “%s”", name,
			value.Class(object)[0]))
	}
	body := value.NewCall(".invokeMethod", value.PositionalArgs(value.Sym(".self"), value.Str(name))...)
	method := &value.Closure{Body: body, Env: value.EnvOf(value.NewList(value.Named(".self", object)), c.DefiningEnv())}
	for _, param := range params {
		isOptional := param == "target" || param == "ivent.var"
		method.Params = append(method.Params,
			value.Named(param, graphargs.Choose[value.Value](isOptional, value.Ints(), value.EmptyArg)))
		body.Args = append(body.Args, value.Named(param, value.Sym(param)))
	}
	return method
}

func invokeMethod(c *eval.Call) value.Value {
	object, method := c.Object("object", "EssGraph", "GaussParDAG", scoreClass), c.String("method")
	if _, ok := methodParams[value.Class(object)[0]][method]; !ok {
		panic(c.NewArgumentError("method", "the name of a method of 'object'"))
	}
	switch {
	case method == "node.count":
		return value.Int(getSlot(object, ".nodes").Len())
	case method == "getNodes":
		return getSlot(object, ".nodes")
	case method == "edge.count":
		return value.Int(len(readInEdges(object).ToIGraph().From))
	case method == "repr":
		g := readInEdges(object)
		return fitParametricDAG(readScore(getSlot(object, ".score")), g.RepresentativeDAG(), g.Names)
	case value.Inherits(object, scoreClass):
		return invokeScoreMethod(c, readScore(object), method)
	}
	return invokeDAGMethod(c, object, method)
}

func invokeScoreMethod(c *eval.Call, score gaussianScore, method string) value.Value {
	if method == "local.score" || method == "local.fit" {
		v, parents := readPosition(c, "vertex", score.Len()), readPositions(c, "parents", score.Len())
		if slices.Contains(parents, v) {
			panic(value.Errorf("'parents' must not include 'vertex'"))
		}
		if method == "local.score" {
			return value.Num(score.Local(v, parents))
		}
		return value.Of(value.Must(score.FitEquation(v, parents, score.means)))
	}
	dag := graphargs.ReadDAG(c, "dag")
	if dag.Len() != score.Len() {
		panic(value.Errorf("'dag' has %d nodes, but the score has %d variables", dag.Len(), score.Len()))
	}
	if method == "global.fit" {
		return fitEquations(score, dag.Graph)
	}
	return c.Invoke("sum", value.Of(score.ComputeTerms(dag.Graph)))
}

func invokeDAGMethod(c *eval.Call, object value.Value, method string) value.Value {
	g := readInEdges(object)
	model := learn.LinearDAG{Graph: g.Graph, Weights: linalg.New(g.Len(), g.Len())}
	targets := readPositions(c, "target", g.Len())
	var variances, intercepts []float64
	for v, parameters := range value.AsList(getSlot(object, ".params")) {
		estimates := value.AsDoubles(parameters)
		variances, intercepts = append(variances, estimates[0]), append(intercepts, estimates[1])
		for i, u := range g.Parents(v).Members() {
			model.Weights.Set(u, v, graphargs.Choose(slices.Contains(targets, v), 0, estimates[2+i]))
		}
	}
	switch method {
	case "err.var":
		return value.Of(variances)
	case "intercept":
		return value.Of(intercepts)
	case "weight.mat":
		return convert.FromMatrix(model.Weights, g.Names, g.Names)
	case "cov.mat":
		if len(c.Floats("ivent.var")) != len(targets) {
			panic(c.NewArgumentError("ivent.var", "a vector with a variance for each node in 'target'"))
		}
		for i, v := range targets {
			variances[v] = c.Floats("ivent.var")[i]
		}
		return convert.FromMatrix(value.Must(model.ComputeCovariance(variances)), g.Names, g.Names)
	}
	value.CheckLength(float64(c.Count("n")) * float64(g.Len()))
	errorTerms := args.Generator(c.Interp).NormalMatrix(g.Len(), c.Count("n")).Transpose()
	errorTerms = errorTerms.ScaleColumns(value.Map(variances, math.Sqrt)).ShiftColumns(intercepts)
	return convert.FromMatrix(value.Must(model.Propagate(errorTerms)), nil, g.Names)
}
