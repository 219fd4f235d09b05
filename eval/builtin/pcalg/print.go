package pcalg

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
)

var printBuiltins = []eval.Builtin{
	{
		Name: "print.pcAlgo", Aliases: []string{"print.fciAlgo"}, Params: `x, amat = FALSE, zero.print = ".", ...`,
		Inert: "...", Fn: printFit,
		Help:    "Prints the call and the size of a result, and with amat its adjacency matrix.",
		Example: examplePC + "fit",
	},
	{
		Name: "summary.pcAlgo", Aliases: []string{"summary.fciAlgo"}, Inert: "...", Fn: summarizeFit,
		Params:  `object, amat = TRUE, zero.print = ".", ...`,
		Help:    "Prints the numbers of tests and the adjacency matrix of a result.",
		Example: examplePC + "summary(fit)",
	},
	{
		Name: "print.amat", Params: `x, zero.print = ".", ...`, Inert: "...", Fn: func(c *eval.Call) value.Value {
			x := c.Object("x", "amat")
			c.Printf("Adjacency Matrix 'amat' (%d x %[1]d) of type ‘%s’:\n", value.RowCount(x),
				strings.Join(value.StringAttr(x, "type"), " "))
			printMatrix(c, value.With(value.With(x, "type", value.Null), "class", value.Null))
			return c.Invisible(x)
		},
		Help: "Prints an adjacency matrix with dots for zeros.", Example: examplePC + `as(fit, "amat")`,
	},
	{
		Name: "showAmat", Params: "object", Fn: showAdjacencyMatrix,
		Help:    "Returns a matrix in which [i, j] is the mark at j: 1 for an arrowhead, and 2 for a tail.",
		Example: examplePC + "showAmat(fit)",
	},
	{
		Name: "showEdgeList", Params: "object, labels = NULL", Fn: showEdgeList,
		Help:    "Prints the undirected and the directed edges of a result of pc.",
		Example: examplePC + "showEdgeList(fit)",
	},
}

func printMatrix(c *eval.Call, m value.Value) {
	c.InvokeOn("print.table", m, value.Named("zero.print", value.Str(c.String("zero.print"))))
}

func printCall(c *eval.Call, fit value.Value) {
	c.Printf("Object of class '%s', from Call:\n%s\n", value.Class(fit)[0],
		strings.Join(value.DeparseLines(getSlot(fit, "call")), "\n"))
}

func printFit(c *eval.Call) value.Value {
	fit := c.Object("x", "pcAlgo", "fciAlgo")
	printCall(c, fit)
	if c.Bool("amat") {
		printAdjacencyMatrix(c, fit)
	}
	if value.Inherits(fit, "pcAlgo") {
		g := convert.AsIGraph(getSlot(fit, "graph")).ToMixedGraph()
		undirectedCount, directedCount := g.CountEdges(graphs.Undirected), g.CountEdges(graphs.Directed)
		c.Printf("Number of undirected edges:  %d \nNumber of directed edges:    %d \n"+
			"Total number of edges:       %d \n",
			undirectedCount, directedCount, undirectedCount+directedCount)
	}
	return c.Invisible(fit)
}

func printAdjacencyMatrix(c *eval.Call, fit value.Value) {
	c.Printf("\nAdjacency Matrix G:\n")
	if value.Inherits(fit, "fciAlgo") {
		c.Printf("G[i,j] = 1/2/3 if edge mark of edge i-j at j is circle/head/tail.\n\n")
		printMatrix(c, getSlot(fit, "amat"))
		return
	}
	printMatrix(c, toWeightMatrix(convert.AsIGraph(getSlot(fit, "graph"))))
}

// printLine prints parts as cat does, followed by a newline.
func printLine(c *eval.Call, parts ...value.Value) {
	c.Invoke("cat", append(parts, value.Str("\n"))...)
}

// printTestCounts prints the numbers of tests in the slots of fit whose names end in suffix, if there are any.
func printTestCounts(c *eval.Call, fit value.Value, title, suffix string) {
	maxOrder := getSlot(fit, "max.ord"+suffix)
	if maxOrder.Len() == 0 {
		return
	}
	c.Printf("\n%s\n", title)
	printLine(c, value.Str("Max. order of algorithm: "), maxOrder)
	c.Invoke("cat", value.Str("Number of edgetests from m = 0 up to m ="), maxOrder, value.Str(": "),
		getSlot(fit, "n.edgetests"+suffix))
	c.Printf("\n")
}

// printSizeDistribution prints a table of the sizes of sets. The size of NULL is nullSize.
func printSizeDistribution(c *eval.Call, name string, sets []value.Value, nullSize int32) {
	sizes := value.Map(sets, func(set value.Value) int32 {
		return graphargs.Choose(set == value.Null, nullSize, int32(set.Len()))
	})
	c.Printf("\nSize distribution of %s:", name)
	c.Print(c.InvokeOn("table", value.Of(sizes), value.Named("useNA", value.Str("ifany")),
		value.Named("deparse.level", value.Int(0))))
}

func summarizeFit(c *eval.Call) value.Value {
	fit := c.Object("object", "pcAlgo", "fciAlgo")
	printCall(c, fit)
	printTestCounts(c, fit, "Nmb. edgetests during skeleton estimation:\n"+strings.Repeat("=", 43), "")
	if value.Inherits(fit, "fciAlgo") {
		printTestCounts(c, fit, "Add. nmb. edgetests when using PDSEP:\n"+strings.Repeat("=", 37), "PDSEP")
		separators := slices.Concat(value.Map(value.AsList(getSlot(fit, "sepset")), value.AsList)...)
		printSizeDistribution(c, "SEPSET", separators, value.NAInt)
		printSizeDistribution(c, "PDSEP", value.AsList(getSlot(fit, "allPdsep")), 0)
	}
	if value.Inherits(fit, "pcAlgo") {
		g := convert.AsIGraph(getSlot(fit, "graph")).ToGraph()
		degrees := value.Map(indices.Range(g.Len()), func(v int) int {
			return graphargs.FindSuccessors(g.Graph, v).Len()
		})
		maxDegree := slices.Max(append(degrees, 0))
		c.Printf("\nGraphical properties of skeleton:\n=================================\n")
		printLine(c, value.Str("Max. number of neighbours: "), value.Int(maxDegree), value.Str("at node(s)"),
			value.ToOneBased(indices.Where(g.Len(), func(v int) bool { return degrees[v] == maxDegree })))
		printLine(c, value.Str("Avg. number of neighbours: "), c.Invoke("mean", value.Ints(degrees...)))
	}
	if c.Bool("amat") {
		printAdjacencyMatrix(c, fit)
	}
	return c.Invisible(value.Null)
}

func showAdjacencyMatrix(c *eval.Call) value.Value {
	g := readPDAG(c, "object")
	c.Warnf(`showAmat() is deprecated; use as(*, "amat")`)
	c.Printf("\nAdjacency Matrix G:\nG[i,j] = 1/2 if edge mark of edge i-j at j is head/tail.\n")
	marks := linalg.New(g.Len(), g.Len())
	for _, e := range g.Edges() {
		marks.Set(e.From, e.To, graphargs.Choose(e.Kind == graphs.Directed, 1.0, 2))
		marks.Set(e.To, e.From, 2)
	}
	return convert.FromMatrix(marks, g.Names, g.Names)
}

func showEdgeList(c *eval.Call) value.Value {
	g := readPDAG(c, "object")
	labels := g.Names
	if c.HasNonNull("labels") {
		labels = value.Labels(c.Vector("labels"))
		if len(labels) != g.Len() {
			panic(c.NewArgumentError("labels", "a vector with a name for each node"))
		}
	}
	c.Printf("\nEdge List: \n")
	edges := g.Edges()
	slices.SortStableFunc(edges, func(a, b graphs.Edge) int { return a.To - b.To })
	printEdges := func(kind graphs.Kind, title, symbol string) value.Value {
		var from, to []int
		c.Printf("%s", title)
		for _, e := range edges {
			if e.Kind == kind {
				c.Printf("  %s  %s  %s \n", labels[e.From], symbol, labels[e.To])
				from, to = append(from, e.From), append(to, e.To)
			}
		}
		return value.WithDimNames(value.WithDim(value.ToOneBased(slices.Concat(from, to)), len(from), 2), nil,
			indices.Pick(g.Names, from), []string{"row", "col"})
	}
	undirectedTitle, directedTitle := "\nUndirected Edges:\n", "\nDirected Edges:\n"
	if !g.Directed {
		undirectedTitle, directedTitle = "\nUndirected graph with Edges:\n", ""
	}
	return c.Invisible(value.NewList(value.Named("undir", printEdges(graphs.Undirected, undirectedTitle, "---")),
		value.Named("direct", printEdges(graphs.Directed, directedTitle, "-->"))))
}
