package grim

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/hypergraph"
	"chordal/stats/nulldist"
	"chordal/stats/selection"
	"chordal/stats/special"
)

const (
	criterionParams = `criterion = c("aic", "test", "bic"), k = 2, alpha = NULL, headlong = FALSE, details = 1, ...`
	edgeTestHelp    = "\n\n" +
		"If the model is decomposable with and without the edge, the test is one of conditional independence in the " +
		"clique that changes, and a table's empty rows and columns give no degrees of freedom. Otherwise both " +
		"models are fitted. aic is the deviance minus k for each degree of freedom, so a positive one favours " +
		"the edge. The p-value is calibrated like that of ciTest_table, and the result names its source if that " +
		"is not the chi-squared distribution."
)

var edgeTestBuiltins = []eval.Builtin{{
	Name: "testdelete", Params: "object, edge, k = 2, details = 1, ...", Unsupported: "...",
	Fn:      func(c *eval.Call) value.Value { return testEdge(c, false) },
	Help:    "Tests whether an edge can be deleted from a model." + edgeTestHelp,
	Example: imodel.HairExample + "testdelete(m, ~ Hair:Sex)",
}, {
	Name: "testadd", Params: "object, edge, k = 2, details = 1, ...", Unsupported: "...",
	Fn:      func(c *eval.Call) value.Value { return testEdge(c, true) },
	Help:    "Tests whether an edge should be added to a model." + edgeTestHelp,
	Example: imodel.HairExample + "testadd(m, ~ Eye:Sex)",
}, {
	Name: "print.testdelete", Aliases: []string{"print.testadd"}, Params: "x, ...", Fn: printEdgeTest,
	Help:    "Prints the test of an edge.",
	Example: `testdelete(dmod(~ Hair:Eye + Sex, HairEyeColor), ~ Hair:Eye)`,
}, {
	Name: "testEdges", Params: "object, edgeMAT = NULL, ingraph = TRUE, " + criterionParams, Unsupported: "...",
	Inert: "details",
	Fn:    func(c *eval.Call) value.Value { return testEdges(c, !c.Bool("ingraph")) },
	Help: "Tests each edge of a model for deletion, or with ingraph = FALSE each missing edge for addition.\n\n" +
		"The result has a row for each edge of edgeMAT, or for all. Its action is \"+\" where the change would " +
		"improve the model by the criterion; see stepwise. headlong tries the edges in random order and stops at " +
		"the first improvement.",
	Example: imodel.HairExample + "testEdges(m)",
}, {
	Name: "testInEdges", Params: "object, edgeMAT = NULL, " + criterionParams, Unsupported: "...", Inert: "details",
	Fn:   func(c *eval.Call) value.Value { return testEdges(c, false) },
	Help: "Tests each edge of a model for deletion; see testEdges.", Example: imodel.HairExample + "testInEdges(m)",
}, {
	Name: "testOutEdges", Params: "object, edgeMAT = NULL, " + criterionParams, Unsupported: "...", Inert: "details",
	Fn:      func(c *eval.Call) value.Value { return testEdges(c, true) },
	Help:    "Tests each missing edge of a model for addition; see testEdges.",
	Example: imodel.HairExample + `testOutEdges(m, criterion = "test")`,
}}

// checkEdge returns pair as an edge. It raises an error if isAddition is true and model has the edge, or if
// it is false and model does not.
func checkEdge(model *selection.Model, nameIndex *convert.NameIndex, pair []int, isAddition bool) selection.Edge {
	hasEdge := model.HasEdge(toEdge(pair))
	switch {
	case isAddition && hasEdge:
		panic(value.Errorf("the edge %s is already in the model", formatTerm(nameIndex, pair)))
	case !isAddition && !hasEdge:
		panic(value.Errorf("the edge %s is not in the model", formatTerm(nameIndex, pair)))
	}
	return toEdge(pair)
}

func testEdge(c *eval.Call, isAddition bool) value.Value {
	model := readModelArg(c, "object")
	nameIndex, searchModel := model.NewNameIndex(), model.ToSearchModel()
	pair := args.ReadDistinctSet(nameIndex, c.Arg("edge"))
	if len(pair) != 2 {
		panic(c.NewArgumentError("edge", "two variables"))
	}
	move := value.Must(searchModel.Test(c.Context(), checkEdge(searchModel, nameIndex, pair, isAddition)))[0]
	model.Data.EmitTestWarnings(c)
	fields := []value.Arg{
		value.Named("statistic", value.Num(move.Statistic)),
		value.Named("p.value", value.Num(move.P())), value.Named("df", value.Num(move.DF)),
	}
	hostClique, method := value.Value(value.Null), "model.based"
	methodField := value.Named("method", value.Str(move.PValue().Method.String()))
	if move.InClique {
		vars := slices.Concat(pair, move.ConditioningSet)
		fields = append(fields, value.Named("statname", value.Str("DEV")), methodField,
			value.Named("varNames", value.Of(indices.Pick(nameIndex.Names, vars))))
		hostClique, method = value.Of(indices.Pick(nameIndex.Names, sortInFormulaOrder(model, vars))), "data.based"
	} else if move.PValue().Method != nulldist.Asymptotic {
		fields = append(fields, methodField)
	}
	return value.WithClass(value.NewList(append(fields,
		value.Named("edge", value.Of(indices.Pick(nameIndex.Names, pair))), value.Named("hostcq", hostClique),
		value.Named("details", value.Num(float64(c.Int("details")))), value.Named("conmethod", value.Str(method)),
		value.Named("aic", value.Num(move.AIC(readPenalty(c)))), value.Named("k", value.Num(c.Float("k"))),
	)...), c.Name())
}

// sortInFormulaOrder returns vars in their order in the first generator that contains them all, or else in
// order of first appearance in the formula.
func sortInFormulaOrder(model imodel.Model, vars []int) []int {
	sortedVars := slices.Sorted(slices.Values(vars))
	for _, generator := range model.Generators {
		orderedVars := hypergraph.Intersection(generator, sortedVars)
		if len(orderedVars) == len(vars) {
			return orderedVars
		}
	}
	return indices.Distinct(hypergraph.Intersection(slices.Concat(model.Generators...), sortedVars))
}

func printEdgeTest(c *eval.Call) value.Value {
	x := c.Arg("x")
	c.Printf("dev: %8.3f df: %2s p.value: %7.5f AIC(k=%3.1f): %6.1f edge: %s \n",
		imodel.GetNumberField(x, "statistic"), imodel.FormatCount(imodel.GetNumberField(x, "df")),
		imodel.GetNumberField(x, "p.value"), imodel.GetNumberField(x, "k"), imodel.GetNumberField(x, "aic"),
		strings.Join(value.AsStrings(value.Field(x, "edge")), ":"))
	hostClique := value.Field(x, "hostcq")
	switch {
	case imodel.GetNumberField(x, "details") <= 0:
	case hostClique == value.Null:
		c.Printf("Notice: Test perfomed by comparing likelihood ratios\n") // the misspelling matches gRim's output
	default:
		c.Printf("host:  %s \nNotice: Test performed in saturated marginal model\n",
			strings.Join(value.AsStrings(hostClique), " "))
	}
	printPValueSource(c, x)
	return c.Invisible(x)
}

// printPValueSource prints a notice if the field method of the test x is not the chi-squared distribution.
func printPValueSource(c *eval.Call, x value.Value) {
	for _, method := range []nulldist.Method{nulldist.Exact, nulldist.Simulated, nulldist.Moments} {
		if slices.Contains(value.AsStrings(value.Field(x, "method")), method.String()) {
			c.Printf("Notice: p-value from %s\n", method.Source())
		}
	}
}

// readCriterion reads the arguments criterion, k and alpha.
func readCriterion(c *eval.Call, model imodel.Model) selection.Criterion {
	criterion := selection.Criterion{ByTest: c.Choice("criterion") == "test", Penalty: readPenalty(c)}
	if c.Choice("criterion") == "bic" {
		if c.Has("k") {
			panic(value.Errorf("criterion = \"bic\" sets 'k' to log(n); give one or the other"))
		}
		criterion.Penalty = math.Log(model.Data.CaseCount())
	}
	switch {
	case c.HasNonNull("alpha") && criterion.ByTest:
		criterion.Threshold = imodel.ReadSignificanceLevel(c)
	case c.HasNonNull("alpha"):
		criterion.Threshold = c.Float("alpha")
		if math.IsNaN(criterion.Threshold) {
			panic(c.NewArgumentError("alpha", "a number"))
		}
	case criterion.ByTest:
		criterion.Threshold = 0.05
	}
	return criterion
}

// readPenalty returns the argument k, the AIC penalty per parameter.
func readPenalty(c *eval.Call) float64 {
	k := c.Float("k")
	if special.IsFinite(k) {
		return k
	}
	panic(c.NewArgumentError("k", "a finite number"))
}

// newShuffler returns a function that computes R's sample(n) with zero-based indexes.
func newShuffler(c *eval.Call) func(n int) []int {
	generator := args.Generator(c.Interp)
	return func(n int) []int { return generator.Sample(n, n, false) }
}

func testEdges(c *eval.Call, isAddition bool) value.Value {
	model := readModelArg(c, "object")
	nameIndex := model.NewNameIndex()
	searchModel := model.ToSearchModel()
	search := selection.Search{Criterion: readCriterion(c, model)}
	if c.Bool("headlong") {
		search.Shuffle = newShuffler(c)
	}
	pairs := readEdges(c, "edgeMAT", nameIndex)
	if !c.HasNonNull("edgeMAT") {
		g := convert.GraphFromSets(imodel.GetGeneratorNames(model.Object))
		nodes := nameIndex.FindAll(g.Names)
		pairs = value.Map(selection.ListEdges(g.Graph, !isAddition), func(e selection.Edge) []int {
			return []int{nodes[e.U], nodes[e.V]}
		})
	}
	isReversed := map[selection.Edge]bool{}
	edges := value.Map(pairs, func(pair []int) selection.Edge {
		if pair[0] > pair[1] {
			isReversed[toEdge(pair)] = true
		}
		return checkEdge(searchModel, nameIndex, pair, isAddition)
	})
	moves := value.Must(search.TestEdges(c.Context(), searchModel, edges))
	model.Data.EmitTestWarnings(c)
	for i, move := range moves {
		if isReversed[move.Edge] {
			moves[i].U, moves[i].V = move.V, move.U
		}
	}
	return buildMovesFrame(nameIndex.Names, moves, search.Criterion)
}

// buildMovesFrame returns gRim's data frame of edge tests, with one row for each of moves.
func buildMovesFrame(names []string, moves []selection.Move, criterion selection.Criterion) value.Value {
	columns := []value.Arg{
		imodel.MakeColumn("statistic", moves, func(move selection.Move) float64 { return move.Statistic }),
		imodel.MakeColumn("df", moves, func(move selection.Move) float64 { return move.DF }),
		imodel.MakeColumn("p.value", moves, func(move selection.Move) float64 {
			return move.P()
		}),
		imodel.MakeColumn("aic", moves, func(move selection.Move) float64 { return move.AIC(criterion.Penalty) }),
		imodel.MakeColumn("V1", moves, func(move selection.Move) string { return names[move.U] }),
		imodel.MakeColumn("V2", moves, func(move selection.Move) string { return names[move.V] }),
		imodel.MakeColumn("action", moves, func(move selection.Move) string {
			if criterion.Gain(move) > 0 {
				return "+"
			}
			return "-"
		}),
	}
	return value.NewFrame(append(columns, imodel.MakeMethodColumn(moves)...)...)
}

// readEdges returns the argument param as pairs of variable indexes.
func readEdges(c *eval.Call, param string, nameIndex *convert.NameIndex) [][]int {
	sets := args.ReadSets(nameIndex, c.Arg(param))
	for _, set := range sets {
		if len(set) != 2 {
			panic(value.Errorf("an edge in '%s' must join two variables, not be %s", param, formatTerm(nameIndex, set)))
		}
	}
	return sets
}

func formatTerm(nameIndex *convert.NameIndex, vars []int) string {
	return strings.Join(indices.Pick(nameIndex.Names, vars), ":")
}
