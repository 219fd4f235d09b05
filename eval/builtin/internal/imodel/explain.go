package imodel

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/hypergraph"
	"chordal/stats/table"
)

// MaxExplainedItems is the maximum number of terms, strata or candidates listed in an explanation.
const MaxExplainedItems = 12

// explainNonDecomposability adds to e a chordless cycle of g, or else a clique of g that class does not
// cover. It reports whether either exists.
func explainNonDecomposability(e *eval.Explanation, g *convert.Graph, class hypergraph.Class) bool {
	cycle := g.FindChordlessCycle()
	if cycle != nil {
		e.Witness = g.NodeNames(cycle)
		e.AddHighlight("cycle", e.Witness)
		e.AddParagraphf("The cycle %s has no chord, so the model is not decomposable and has no closed form.",
			g.FormatCycle(cycle))
		return true
	}
	for _, clique := range value.Must(g.RIP()).Cliques {
		if !class.Covers(clique) {
			e.AddHighlight("clique", g.NodeNames(clique))
			e.AddParagraphf(
				"The clique %s of the model's graph is not a generator, so the model is not graphical and has no "+
					"closed form.", g.FormatSet(clique))
			return true
		}
	}
	return false
}

func formatConvergence(hasConverged bool, iterationCount int, unit string) string {
	if hasConverged {
		return fmt.Sprintf("converged after %d %s", iterationCount, format.Pluralize(iterationCount, unit))
	}
	return fmt.Sprintf("had not converged after %d %s", iterationCount, format.Pluralize(iterationCount, unit))
}

func (dataset *Counts) ExplainFit(c *eval.Call, e *eval.Explanation, model Model) {
	g, fit := model.BuildGraph(), dataset.Fit(c, model.Generators)
	if explainNonDecomposability(e, g, model.Class()) {
		var iteratedMargins []string
		for _, component := range fit.Components {
			if !component.IsSaturated() {
				iteratedMargins = append(iteratedMargins, g.FormatSet(component.Vars))
			}
		}
		e.AddParagraphf("Iterative proportional fitting on the margin of %s scaled the table to each generator's "+
			"observed margin in turn. "+
			"It %s, when no fitted margin was off by more than %s of a count.",
			strings.Join(iteratedMargins, " and of "), formatConvergence(fit.Converged, fit.Cycles, "cycle"),
			value.FormatNumber(fit.MaxDeviation, 2, 0))
	} else {
		e.AddParagraphf(
			"The model is decomposable, so its expected counts have a closed form in the observed margins n:")
		e.AddParagraphf("  %s", formatClosedForm(g, fit.Components))
	}
	e.AddParagraphf(
		"Each term within a generator has the product of its variables' numbers of levels, each less one, as its " +
			"number of parameters.")
	const maxTerms = 2 * MaxExplainedItems
	// The dimension for binary variables equals the number of terms, which avoids enumerating them.
	if model.Class().Dimension(slices.Repeat([]int{2}, g.Len())) <= maxTerms {
		rows := [][]string{{"Term", "Parameters"}}
		for _, term := range model.Class().Terms() {
			freeLevelCounts := value.Map(indices.Pick(dataset.Dims(), term), func(levelCount int) int {
				return levelCount - 1
			})
			rows = append(rows, []string{
				strings.Join(g.NodeNames(term), ":"), FormatCount(table.Size(freeLevelCounts)),
			})
		}
		e.AddTable(rows)
	}
	e.AddParagraphf("The table has %s cells and their total is fixed, so df = %s - 1 - %s = %s.",
		FormatCount(dataset.CellCount()), FormatCount(dataset.CellCount()), FormatCount(fit.Dimension),
		FormatCount(dataset.CellCount()-1-fit.Dimension))
}

func formatClosedForm(g *convert.Graph, components hypergraph.Decomposition) string {
	formatMargin := func(set []int) string {
		if len(set) == 0 {
			return "n"
		}
		return "n(" + strings.Join(g.NodeNames(set), ", ") + ")"
	}
	lines := []string{"  " + formatMargin(components[0].Vars)}
	for _, component := range components[1:min(len(components), MaxExplainedItems)] {
		lines = append(lines, "* "+formatMargin(component.Vars)+" / "+formatMargin(component.Separator))
	}
	if len(components) > MaxExplainedItems {
		lines = append(lines, "* ...")
	}
	return strings.Join(lines, "\n  ")
}

func (dataset *Measurements) ExplainFit(c *eval.Call, e *eval.Explanation, model Model) {
	g := model.BuildGraph()
	text, cycle := g.ExplainConcentrationFit(dataset.fit(c, g.Graph))
	e.Witness = cycle
	e.AddHighlight("cycle", cycle)
	e.AddParagraphf("%s", text)
}

func (dataset *Mixture) ExplainFit(c *eval.Call, e *eval.Explanation, model Model) {
	g := model.BuildGraph()
	if explainNonDecomposability(e, g, model.Class()) || explainForbiddenPath(e, g, g.Set(dataset.Data.Discrete()...)) {
		fit := dataset.Fit(c, model.Generators)
		e.AddParagraphf("The parts that need it were fitted by iteration, which %s.",
			formatConvergence(fit.Converged, fit.Iterations, "step"))
	} else {
		e.AddParagraphf("The graph is triangulated, and no path through numeric variables alone joins two factors " +
			"that are not adjacent. " +
			"So the model is decomposable, and its fit has a closed form in the counts, means and covariances of its " +
			"cliques.")
	}
	modelDimensions := dataset.Data.Dimensions(model.Class())
	saturatedDimensions := dataset.Data.Dimensions(hypergraph.Class{value.Range(dataset.Data.Len())})
	e.AddParagraphf(
		"The parameters give the cells' probabilities, the means in each cell, and one concentration matrix, with a " +
			"zero for each missing edge between numeric variables.")
	e.AddTable([][]string{
		{"Parameters", "Saturated", "Model"},
		{"Probabilities", FormatCount(saturatedDimensions.Discrete), FormatCount(modelDimensions.Discrete)},
		{"Means", FormatCount(saturatedDimensions.Linear), FormatCount(modelDimensions.Linear)},
		{"Concentrations", FormatCount(saturatedDimensions.Quadratic), FormatCount(modelDimensions.Quadratic)},
	})
	e.AddParagraphf("So df = %s - %s = %s.", FormatCount(saturatedDimensions.Total()),
		FormatCount(modelDimensions.Total()), FormatCount(saturatedDimensions.Total()-modelDimensions.Total()))
}

// explainForbiddenPath adds to e a path through continuous nodes between two non-adjacent factors, and
// reports whether one exists. Such a path prevents the chordal graph g from being strongly decomposable.
func explainForbiddenPath(e *eval.Explanation, g *convert.Graph, factors graphs.Set) bool {
	for u := range factors.All() {
		for v := range factors.All() {
			if u >= v || g.IsAdjacent(u, v) {
				continue
			}
			path := g.FindPathAvoiding(g.Set(u), g.Set(v), factors.Difference(g.Set(u, v)))
			if path != nil {
				e.Witness = g.NodeNames(path)
				e.AddHighlight("path", e.Witness)
				e.AddParagraphf(
					"The path %s runs through numeric variables alone and joins two factors that are not adjacent, "+
						"so the model is not decomposable and has no closed form.", g.FormatPath(path))
				return true
			}
		}
	}
	return false
}

// ExplainSearch is the Explain hook of a model search. It runs the search, appends its printed output to e,
// and sets e.Graph to the selected graph.
func ExplainSearch(c *eval.Call, e *eval.Explanation) {
	var output strings.Builder
	restore := c.RedirectOutput(&output)
	defer restore()
	e.Answer = c.RunFn()
	for line := range strings.Lines(output.String()) {
		e.AddParagraphf(" %s", strings.TrimSuffix(line, "\n"))
	}
	e.Graph = ReadModel(c, e.Answer).BuildGraph().ToValue()
}
