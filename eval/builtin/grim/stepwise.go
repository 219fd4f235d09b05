package grim

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/hypergraph"
	"chordal/stats/selection"
)

const searchParams = `object, criterion = c("aic", "test", "bic"), alpha = NULL, type = c("decomposable", ` +
	`"unrestricted"), search = c("all", "headlong"), steps = Inf, k = 2, `

var stepwiseBuiltins = []eval.Builtin{{
	Name: "stepwise.iModel",
	Params: searchParams +
		`direction = c("backward", "forward", "both"), fixin = NULL, fixout = NULL, details = 0, trace = 2, ...`,
	Unsupported: "...", Inert: "trace", Fn: selectStepwise, Explain: imodel.ExplainSearch,
	Help: "Selects among graphical models; see stepwise.", Example: `formula(stepwise(dmod(~ .^., reinis)))`,
}, {
	Name: "backward", Params: searchParams + "fixin = NULL, details = 1, trace = 2, ...", Unsupported: "...",
	Inert: "trace", Fn: selectBackward, Explain: imodel.ExplainSearch,
	Help:    "Deletes edges from a model while that improves it; see stepwise.",
	Example: "backward(dmod(~ .^., HairEyeColor))",
}, {
	Name: "forward", Params: searchParams + "fixout = NULL, details = 1, trace = 2, ...", Unsupported: "...",
	Inert: "trace", Fn: selectForward, Explain: imodel.ExplainSearch,
	Help:    "Adds edges to a model while that improves it; see stepwise.",
	Example: "forward(dmod(~ .^1, HairEyeColor), k = log(592))",
}}

// readSearchOptions reads the arguments common to stepwise, backward and forward.
func readSearchOptions(c *eval.Call, model imodel.Model) selection.Search {
	search := selection.Search{
		Criterion: readCriterion(c, model), Decomposable: c.Choice("type") == "decomposable", MaxSteps: c.Int("steps"),
	}
	if search.MaxSteps < 0 {
		panic(c.NewArgumentError("steps", "zero or more"))
	}
	if c.Choice("search") == "headlong" {
		search.Shuffle = newShuffler(c)
	}
	return search
}

// readEdgeConstraint returns the graph in which each set in the argument param is complete, or nil if the
// argument is NULL.
func readEdgeConstraint(c *eval.Call, model imodel.Model, param string) *graphs.Graph {
	if !c.HasNonNull(param) {
		return nil
	}
	nameIndex := model.NewNameIndex()
	return graphs.FromSets(len(nameIndex.Names), args.ReadSets(nameIndex, c.Arg(param)))
}

func selectBackward(c *eval.Call) value.Value {
	model := readModelArg(c, "object")
	search := readSearchOptions(c, model)
	search.Deletes, search.FixedIn = true, readEdgeConstraint(c, model, "fixin")
	return selectModel(c, model, search)
}

func selectForward(c *eval.Call) value.Value {
	model := readModelArg(c, "object")
	search := readSearchOptions(c, model)
	search.Adds, search.FixedOut = true, readEdgeConstraint(c, model, "fixout")
	return selectModel(c, model, search)
}

func selectStepwise(c *eval.Call) value.Value {
	model := readModelArg(c, "object")
	search, direction := readSearchOptions(c, model), c.Choice("direction")
	search.Adds, search.Deletes = direction != "backward", direction != "forward"
	search.FixedIn, search.FixedOut = readEdgeConstraint(c, model, "fixin"), readEdgeConstraint(c, model, "fixout")
	if c.Int("details") >= 1 {
		criterion, steps := "test", "1000" // gRim prints its default limit
		if !search.ByTest {
			criterion = "aic ( k = " + value.NumberToString(value.Round(search.Penalty, 2)) + " )"
		}
		if c.Has("steps") {
			steps = value.NumberToString(c.Float("steps"))
		}
		c.Printf("STEPWISE:  \n criterion: %s \n direction: %s \n type     : %s \n search   : %s \n steps    : %s \n",
			criterion, direction, c.Choice("type"), c.Choice("search"), steps)
	}
	return selectModel(c, model, search)
}

func selectModel(c *eval.Call, model imodel.Model, search selection.Search) value.Value {
	startClass, isChanged := isolateConstants(c, model, search)
	names := model.Data.VariableNames()
	searchModel := selection.NewModel(model.Data.Family(), startClass)
	details := c.Int("details")
	report := func(step selection.Step) {
		if len(step.Candidates) > 0 {
			printFrame(c, buildMovesFrame(names, step.Candidates, search.Criterion))
		}
		switch {
		case details < 1:
		case step.Selected != nil:
			printMove(c, names, *step.Selected, search.Criterion)
		case !search.Adds && !search.CanMove(searchModel):
			c.Printf("No edges can be removed\n")
		case !search.Deletes && !search.CanMove(searchModel):
			c.Printf("No edges can be added\n")
		}
	}
	search.ListCandidates = details >= 2
	if c.Explanation() != nil {
		search.ListCandidates, report = true, newStepExplainer(c.Explanation(), names, search.Criterion)
	}
	search.Report = func(step selection.Step) {
		isChanged = isChanged || step.Selected != nil
		report(step)
	}
	caseCount := model.Data.CaseCount()
	restart := value.Must(search.RunWithRestart(c.Context(), searchModel, caseCount))
	if restart != nil {
		text := "The starting model has " + imodel.FormatCount(restart.StartDimension) + " parameters for " +
			imodel.FormatCount(caseCount) + " cases, too many to test its edges. The search restarted forward from " +
			"the smallest model, and that result is returned."
		if c.Explanation() != nil {
			c.Explanation().AddParagraphf("\n%s", text)
		} else {
			c.Messagef("%s", text)
		}
		searchModel, isChanged = restart.Model, true
		for _, step := range restart.Steps {
			report(step)
		}
	}
	value.Check(search.CheckCollinearity(c.Context(), searchModel, caseCount, names))
	model.Data.EmitTestWarnings(c)
	if !isChanged && isFitted(model.Object) {
		return model.Object
	}
	return model.WithClass(c, value.Must(searchModel.Class(c.Context())), true)
}

// isolateConstants returns the initial class of search: that of model, without the edges of constant
// variables. Such an edge has no parameter, so its deletion never lowers the AIC and the search would never
// delete it.
func isolateConstants(
	c *eval.Call, model imodel.Model, search selection.Search,
) (startClass hypergraph.Class, isChanged bool) {
	startClass = model.Class()
	dataset, ok := model.Data.(*imodel.Counts)
	if !ok || !search.Deletes || search.MaxSteps == 0 {
		return startClass, false
	}
	for v, name := range dataset.VariableNames() {
		hasEdgeAtV := func(generator []int) bool { return len(generator) > 1 && slices.Contains(generator, v) }
		if dataset.Summary([]int{v}).PositiveCount > 1 || !slices.ContainsFunc(startClass, hasEdgeAtV) ||
			search.FixedIn != nil && !search.FixedIn.Neighbours(v).IsEmpty() {
			continue
		}
		c.Messagef("'%s' has only one value, so its edges are deleted.", name)
		startClass = hypergraph.Maximal(append(value.Map(startClass, func(generator []int) []int {
			return indices.Without(generator, v)
		}), []int{v}))
		isChanged = true
	}
	return startClass, isChanged
}

func printFrame(c *eval.Call, frame value.Value) {
	c.InvokeWith("print", value.Arg{Value: frame}, value.Named("row.names", value.Lgl(false)),
		value.Named("digits", value.Int(4)))
}

func printMove(c *eval.Call, names []string, move selection.Move, criterion selection.Criterion) {
	measureName, measureValue, actionText := "change.AIC", move.AIC(criterion.Penalty), "deleted"
	source := ""
	if criterion.ByTest {
		measureName, measureValue, source = "p.value", move.P(), imodel.FormatPValueSource(move.Test)
	}
	if move.Add {
		actionText = "added"
	}
	c.Printf("  %s %9.4f Edge %s: %s,%s%s\n", measureName, measureValue, actionText, names[move.U], names[move.V],
		source)
}

// newStepExplainer returns a Report callback that adds the best candidates of each step to e.
func newStepExplainer(e *eval.Explanation, names []string, criterion selection.Criterion) func(selection.Step) {
	if criterion.ByTest {
		e.AddParagraphf("An edge belongs in the model if the p-value of its test is below %g.", criterion.Threshold)
	} else {
		e.AddParagraphf("A move must lower the criterion -2 log L + %.4g * parameters.", criterion.Penalty)
	}
	formatMove := func(move selection.Move) string {
		if move.Add {
			return "add " + names[move.U] + "-" + names[move.V]
		}
		return "delete " + names[move.U] + "-" + names[move.V]
	}
	stepNumber := 0
	return func(step selection.Step) {
		stepNumber++
		if step.Selected != nil {
			e.AddParagraphf("\nStep %d: the best of %d moves is to %s.", stepNumber, len(step.Candidates),
				formatMove(*step.Selected))
		} else {
			e.AddParagraphf("\nStep %d: of %d moves, none improves the model, so the search stops.", stepNumber,
				len(step.Candidates))
		}
		gains := value.Of(value.Map(step.Candidates, criterion.Gain))
		rankedMoves := indices.Pick(step.Candidates, value.Order(value.SortKey{Values: gains, Decreasing: true}))
		rows := [][]string{{"Move", "Statistic", "df", "p-value", "Change in criterion"}}
		for _, move := range rankedMoves[:min(len(rankedMoves), imodel.MaxExplainedItems)] {
			change := move.AIC(criterion.Penalty)
			if move.Add {
				change = -change
			}
			notation := value.Notation{Decimals: 2}
			rows = append(rows, []string{
				formatMove(move), notation.Format(move.Statistic), imodel.FormatCount(move.DF),
				imodel.FormatPValue(move.Test) + imodel.FormatPValueSource(move.Test), notation.Format(change),
			})
		}
		if criterion.ByTest {
			rows = value.Map(rows, func(row []string) []string { return row[:len(row)-1] })
		}
		e.AddTable(rows)
	}
}
