package grim

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/value"
	"chordal/stats/selection"
)

var singleEdgeBuiltins = []eval.Builtin{{
	Name: "drop1.iModel", Aliases: []string{"add1.iModel"},
	Params: `object, scope = NULL, test = c("none", "Chisq", "LRT"), k = 2`, Fn: testSingleEdgeChanges,
	Help: "Shows what deleting each edge of a graphical model, or adding each missing edge, changes in the fit.\n\n" +
		"The tests are those of testdelete and testadd. scope restricts them to the edges within some sets of " +
		"variables, given as a formula or a list.",
	Example: imodel.HairExample + `drop1(m, test = "Chisq")
add1(m)`,
}}

func testSingleEdgeChanges(c *eval.Call) value.Value {
	model, isAddition := readModelArg(c, "object"), c.Name() == "add1.iModel"
	nameIndex := model.NewNameIndex()
	k := readPenalty(c)
	edges := selection.ListEdges(model.BuildGraph().Graph, !isAddition)
	title, sign := "Single edge deletions", 1.0
	if isAddition {
		title, sign = "Single edge additions", -1
	}
	scope := readEdgeConstraint(c, model, "scope")
	if scope != nil {
		edges = slices.DeleteFunc(edges, func(e selection.Edge) bool { return !scope.IsAdjacent(e.U, e.V) })
		if len(edges) == 0 {
			panic(value.Errorf("'scope' has no edge to test"))
		}
	}
	modelScore, deviance := readScore(model.Object), getFitNumber(model.Object, "dev")
	aic := -2*modelScore.LogLik + k*modelScore.Dimension
	moves := value.Must(model.ToSearchModel().Test(c.Context(), edges...))
	model.Data.EmitTestWarnings(c)
	// The first row is the unchanged model.
	makeColumn := func(name string, modelValue float64, computeCell func(selection.Move) float64) value.Arg {
		return value.Named(name, value.Of(append([]float64{modelValue}, value.Map(moves, computeCell)...)))
	}
	columns := []value.Arg{
		makeColumn("Df", value.NA(), func(move selection.Move) float64 { return move.DF }),
		makeColumn("Deviance", deviance, func(move selection.Move) float64 {
			return max(0, deviance+sign*move.Statistic)
		}),
		makeColumn("AIC", aic, func(move selection.Move) float64 { return aic + sign*move.AIC(k) }),
	}
	if c.Choice("test") != "none" {
		columns = append(columns,
			makeColumn("LRT", value.NA(), func(move selection.Move) float64 { return move.Statistic }),
			makeColumn("Pr(>Chi)", value.NA(), selection.Move.P))
	}
	labels := append([]string{"<none>"}, value.Map(edges, func(e selection.Edge) string {
		return formatTerm(nameIndex, []int{e.U, e.V})
	})...)
	heading := append([]string{title, "\nModel:"},
		value.DeparseLines(value.WithoutAttributes(c.Invoke("formula", model.Object)))...)
	if c.Choice("test") != "none" {
		tests := value.Map(moves, func(move selection.Move) selection.Test { return move.Test })
		heading = append(heading, imodel.FormatSourceHeading(labels[1:], tests)...)
	}
	return newAnovaTable(labels, heading, columns...)
}
