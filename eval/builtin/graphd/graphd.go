// Package graphd provides gRapHD's minimal forests and its forward search for decomposable models.
package graphd

import (
	"fmt"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/gauss"
	"chordal/stats/hypergraph"
	"chordal/stats/learn"
	"chordal/stats/linalg"
	"chordal/stats/mixed"
	"chordal/stats/selection"
	"chordal/stats/table"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "graphd", Title: "gRapHD: forests and decomposable models", Package: "gRapHD",
	Tables: [][]eval.Builtin{graphdBuiltins},
}

var graphdBuiltins = []eval.Builtin{
	{
		Name: "minForest", Params: `dataset, homog = TRUE, forbEdges = NULL, stat = "BIC", cond = NULL, ...`,
		Unsupported: "cond ...", Fn: findMinimalForest,
		Help: "Finds the forest with the minimum BIC or AIC, or with stat = \"LR\" the tree of maximum " +
			"likelihood.\n\n" +
			"The variables may be factors, numbers or both. forbEdges is a matrix of pairs, by name or number, that " +
			"must not be adjacent.",
		Example: `minForest(iris)@edges`,
	},
	{
		Name: "stepw",
		Params: `model, dataset, stat = "BIC", saveCH = NULL, forbEdges = NULL, exact = FALSE, initial = NULL, ` +
			`threshold = 0, join = FALSE`,
		Inert: "exact", Unsupported: "saveCH initial", Fn: searchForward,
		Help: "Adds edges to a model from minForest, each time the one that most decreases the BIC or AIC and keeps " +
			"it decomposable.\n\n" +
			"Connected components stay separate unless join is TRUE. The search always considers every eligible " +
			"edge, for either value of exact.",
		Example: `stepw(minForest(marks), marks)`,
	},
	{
		Name: "print.gRapHD", Params: "x, ...", Exported: true, Fn: printForest,
		Variants: []eval.Variant{{Name: "summary.gRapHD", Params: "object, ...", Synonyms: "x=object"}},
		Help:     "Shows the size of a model from minForest or stepw, and which edges each added.",
		Example:  `minForest(iris)`,
	},
	{
		Name: "as.igraph.gRapHD", Params: "x, ...",
		Fn:   func(c *eval.Call) value.Value { return modelGraphArg(c, "x").ToValue() },
		Help: "Returns the graph of a model from minForest or stepw.", Example: `as.igraph(minForest(iris))`,
	},
	{
		Name: "plot.gRapHD", Exported: true, Fn: plotModel,
		Params: `x, vert = NULL, numIter = 50, main = "", plotVert = TRUE, plotEdges = TRUE, energy = FALSE, ` +
			`useWeights = FALSE, ` +
			`vert.hl = NULL, col.hl = "red", vert.radii = 0.01, coord = NULL, col.ed = "darkgray", lty.ed = 1, ` +
			`lwd.ed = 1, lwd.vert = 1, ` +
			`border = 0, symbol.vert = 1, cex.vert.label = 0.4, vert.labels = TRUE, asp = NA, disp = TRUE, ` +
			`font = par("font"), col.labels = NULL, add = FALSE, ...`,
		Inert: "numIter energy useWeights col.hl vert.radii lwd.vert border symbol.vert cex.vert.label " +
			"vert.labels asp font col.labels ...",
		Unsupported: "vert plotVert plotEdges disp add",
		Help: "Draws the graph of a model from minForest or stepw. For more styling options, plot " +
			"as.igraph(x).",
		Example: `plot(minForest(iris))`,
	},
	{
		Name: "Degree", Params: "model = NULL, edges = NULL, v = NULL", Unsupported: "edges",
		Fn: func(c *eval.Call) value.Value {
			g := modelGraphArg(c, "model")
			degrees := value.WithNames(value.AsVector(c.Invoke("degree", g.ToValue())),
				convert.GenerateNames("", g.Len()))
			if c.HasNonNull("v") {
				return value.Select(degrees, network.NewNodeUniverse(g.Names).ResolveVariables(c.Arg("v")))
			}
			return degrees
		},
		Help:    "Counts the neighbours of each variable, or of those in v, in a model from minForest or stepw.",
		Example: `Degree(minForest(iris))`,
	},
	{
		Name: "adjMat", Params: "model = NULL, edges = NULL, p = NULL", Unsupported: "edges p",
		Fn:   func(c *eval.Call) value.Value { return modelGraphArg(c, "model").ToAdjacencyMatrix() },
		Help: "Returns the adjacency matrix of a model from minForest or stepw.", Example: `adjMat(minForest(iris))`,
	},
}

// A selectionData is a discrete, continuous or mixed data set, prepared for edge selection.
type selectionData struct {
	*network.Universe // indexed as the data's columns; continuous variables have no levels
	family            selection.Family
	columns           []int // the column index of each variable of family
	discreteVariables []int // indexes into the variables of family
	penalty           float64
	caseCount         float64
	stat              string
}

func selectionDataArg(c *eval.Call) selectionData {
	data := args.ResolveFrequencyColumn(c, network.AsFrame(c, c.Arg("dataset")))
	s := selectionData{
		Universe: network.NewNodeUniverse(network.ReadLearnableNames(data, "dataset")),
		stat:     c.OneOf("stat", "BIC", "AIC", "LR"),
	}
	factorNames, numericNames := network.PartitionVariables(data, s.Names(), "dataset")
	if len(s.Domain) == 0 || numericNames != nil && convert.FindFrequencyColumn(data) >= 0 {
		panic(c.NewArgumentError("dataset", "cases of some variables, or counts of factors"))
	}
	s.columns = value.Map(slices.Concat(factorNames, numericNames), s.FindNode)
	s.discreteVariables = value.Range(len(factorNames))
	if factorNames != nil && numericNames != nil {
		completeCases := c.Invoke("droplevels", c.Invoke("na.omit", data))
		args.ReportDroppedRows(c, value.FrameRowCount(data)-value.FrameRowCount(completeCases))
		data = completeCases
	}
	var counts convert.CountData
	var caseCount float64
	if factorNames != nil {
		counts = network.ReadCounts(c, data, factorNames, "dataset")
		for v, variable := range counts.Domain {
			s.Domain[s.columns[v]] = variable
		}
		s.family, caseCount = selection.LogLinear{Counts: counts.Counts}, counts.Total()
	}
	if numericNames != nil {
		y := network.ReadNumericMatrix(c, data, numericNames, "dataset")
		caseCount = float64(y.Rows)
		if factorNames == nil {
			s.family = selection.Gaussian{
				Sample:      &gauss.Sample{S: linalg.Covariance(y, caseCount), N: caseCount},
				Diagnostics: &selection.FitDiagnostics{},
			}
		} else {
			s.family = selection.ConditionalGaussian{
				Data: mixed.NewData(counts.Cases(), y), Diagnostics: &selection.FitDiagnostics{},
			}
		}
	}
	s.caseCount = caseCount
	s.penalty = map[string]float64{"BIC": math.Log(caseCount), "AIC": 2}[s.stat]
	return s
}

// readPairs returns the undirected graph on the variables of s.family whose edges are the rows of matrix, by
// name or by column index.
func (s selectionData) readPairs(matrix value.Value, argument string) *graphs.Graph {
	if value.IsNumeric(matrix) {
		matrix = value.WithShapeOf(value.Of(value.Map(value.AsList(matrix), func(x value.Value) string {
			return s.SelectNames(s.ResolveVariables(x))[0]
		})), matrix)
	}
	g := graphs.New(len(s.columns))
	for _, a := range network.NewNodeUniverse(s.SelectNames(s.columns)).ReadArcs(matrix, argument) {
		g.Add(graphs.Undirected, a.From, a.To)
	}
	return g
}

// appendEdges returns model with the edges of moves, their statistics and degrees of freedom, recorded under
// step.
func (s selectionData) appendEdges(model value.Value, step string, moves []selection.Move) value.Value {
	endpoints := value.AsInts(model.Attr("edges"))
	from, to := slices.Clone(endpoints[:len(endpoints)/2]), endpoints[len(endpoints)/2:]
	firstNewEdge := len(from) + 1
	for _, move := range moves {
		u, v := s.columns[move.U]+1, s.columns[move.V]+1
		from, to = append(from, min(u, v)), append(to, max(u, v))
	}
	edgeRange := value.Ints(firstNewEdge, len(from))
	if len(moves) == 0 {
		edgeRange = value.Ints(0, 0)
	}
	return value.WithAttrs(model,
		value.Named("edges", value.WithDim(value.Ints(slices.Concat(from, to)...), len(from), 2)),
		value.Named(
			"statSeq", value.Concat(model.Attr("statSeq"), value.Of(value.Map(moves, func(m selection.Move) float64 {
				return m.AIC(s.penalty)
			})))),
		value.Named(
			"numP", value.Concat(model.Attr("numP"), value.Of(value.Map(moves, func(m selection.Move) float64 {
				return m.DF
			})))),
		value.Named(step, edgeRange), value.Named("stat."+step, value.Str(s.stat)),
	)
}

func findMinimalForest(c *eval.Call) value.Value {
	s := selectionDataArg(c)
	if !c.Bool("homog") && len(s.discreteVariables) > 0 && len(s.discreteVariables) < len(s.columns) {
		panic(value.Errorf("only homogeneous mixed models are provided, so 'homog' must be TRUE"))
	}
	forbiddenEdges := s.readPairs(c.Arg("forbEdges"), "forbEdges")
	weights := value.Must(learn.ComputePairWeights(c.Context(), len(s.columns), func(u, v int) (float64, error) {
		if forbiddenEdges.IsAdjacent(u, v) {
			return 0, nil
		}
		test, err := s.family.Independence(u, v, nil)
		if math.IsNaN(test.Statistic) && test.DF+1 < s.caseCount {
			return math.Inf(1), err // one variable determines the other
		}
		return test.AIC(s.penalty), err
	}))
	model := value.WithAttrs(value.WithClass(value.ListOf(), "gRapHD"),
		value.Named("p", value.Int(len(s.columns))), value.Named("vertNames", value.Of(s.Names())),
		value.Named("numCat", value.Ints(s.Dims()...)),
		value.Named("homog", value.Lgl(true)), value.Named("stepw", value.Ints(0, 0)),
		value.Named("stat.stepw", value.Str("")),
	)
	return s.appendEdges(model, "minForest",
		value.Map(learn.MaximumSpanningForest(weights, 0, s.discreteVariables), func(a learn.Arc) selection.Move {
			return selection.Move{
				Edge: selection.NewEdge(a.From, a.To), Test: value.Must(s.family.Independence(a.From, a.To, nil)),
			}
		}))
}

func modelGraphArg(c *eval.Call, name string) *convert.Graph {
	model := c.Arg(name)
	if !value.Inherits(model, "gRapHD") {
		panic(c.NewArgumentError(name, "a model from minForest or stepw"))
	}
	u := network.NewNodeUniverse(value.StringAttr(model, "vertNames"))
	return convert.NewGraph(u.Names()).WithEdges(selectionData{
		Universe: u, columns: value.Range(len(u.Domain)),
	}.readPairs(model.Attr("edges"), name))
}

func searchForward(c *eval.Call) value.Value {
	s, initialGraph := selectionDataArg(c), modelGraphArg(c, "model")
	if !slices.Equal(initialGraph.Names, s.Names()) {
		panic(value.Errorf("'dataset' must have the model's variables, in the same order"))
	}
	g, forbiddenEdges := initialGraph.Subgraph(s.columns), s.readPairs(c.Arg("forbEdges"), "forbEdges")
	if !c.Bool("join") {
		allowedEdges := graphs.FromSets(g.Len(), g.Components())
		for _, e := range forbiddenEdges.Edges() {
			allowedEdges.Remove(graphs.Undirected, e.From, e.To)
		}
		forbiddenEdges = allowedEdges.Complement()
	}
	var moves []selection.Move
	search := selection.Search{
		Penalty: s.penalty, Threshold: -c.Float("threshold"), Adds: true, Decomposable: true, MaxSteps: math.MaxInt,
		FixedOut: forbiddenEdges,
		Report: func(step selection.Step) {
			if step.Selected != nil {
				moves = append(moves, *step.Selected)
			}
		},
	}
	model := selection.NewModel(s.family, hypergraph.Maximal(value.Must(g.RIP()).Cliques))
	value.Check(search.Run(c.Context(), model))
	value.Check(search.CheckCollinearity(c.Context(), model, s.caseCount, s.SelectNames(s.columns)))
	return s.appendEdges(c.Arg("model"), "stepw", moves)
}

func plotModel(c *eval.Call) value.Value {
	var options []value.Arg
	// Each pair is a parameter of gRapHD and the equivalent one of plot.igraph.
	for _, names := range [][2]string{
		{"main", "main"}, {"vert.hl", "highlight"}, {"coord", "layout"}, {"col.ed", "edge.color"},
		{"lty.ed", "edge.lty"}, {"lwd.ed", "edge.width"},
	} {
		if c.HasNonNull(names[0]) {
			options = append(options, value.Named(names[1], c.Arg(names[0])))
		}
	}
	return c.Invisible(c.InvokeOn("plot", modelGraphArg(c, "x").ToValue(), options...))
}

func printForest(c *eval.Call) value.Value {
	g, model, kind := modelGraphArg(c, "x"), c.Arg("x"), "mixed and homogeneous"
	switch table.FromCells(nil, value.AsDoubles(model.Attr("numCat"))).CountPositive() {
	case 0:
		kind = "continuous"
	case g.Len():
		kind = "discrete"
	}
	c.Printf("gRapHD object\n")
	printRow := func(label, text string) { c.Printf("    %-21s = %s\n", label, text) }
	printRow("Number of edges", fmt.Sprint(g.CountEdges(graphs.Undirected)))
	printRow("Number of vertices", fmt.Sprint(g.Len()))
	printRow("Model", kind)
	for _, step := range []string{"minForest", "stepw"} {
		edgeRange := value.AsStrings(model.Attr(step))
		if len(edgeRange) == 2 && edgeRange[0] != "0" {
			printRow(
				"Edges ("+step+")", fmt.Sprintf("%s...%s, by %s", edgeRange[0], edgeRange[1],
					value.AsStrings(model.Attr("stat." + step))[0]))
		}
	}
	return c.Invisible(model)
}
