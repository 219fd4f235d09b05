package grim

import (
	"fmt"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/value"
	"chordal/stats/gauss"
	"chordal/stats/independence"
	"chordal/stats/selection"
	"chordal/stats/table"
)

// explainByRunning is the Explain hook of a built-in whose Fn writes to c.Explanation.
func explainByRunning(c *eval.Call, e *eval.Explanation) { e.Answer = c.RunFn() }

// formatHypothesis returns the statement that the first two of names are independent given the others.
func formatHypothesis(names []string) string {
	return independence.Statement{Parts: [][]int{{0}, {1}}, ConditioningSet: value.Range(len(names))[2:]}.Format(names)
}

func (options tableTestOptions) explain(e *eval.Explanation, strata table.Strata, domain table.Domain) {
	names, scopeText := domain.Names(), "the table"
	if len(names) == 2 {
		e.AddParagraphf("The hypothesis %s says that the rows and columns of the %d x %d table of %s by %s are "+
			"independent.",
			formatHypothesis(names), strata.Rows, strata.Columns, names[0], names[1])
	} else {
		scopeText = "its slice"
		e.AddParagraphf("The hypothesis %s cuts the table into %s slices by the levels of %s. In each, it says that "+
			"the rows and columns of the %d x %d table of %s by %s are independent.",
			formatHypothesis(names), imodel.FormatCount(strata.Count), strings.Join(names[2:], ", "), strata.Rows,
			strata.Columns, names[0], names[1])
	}
	statisticText := "The deviance sums 2 n log(n / m)"
	if options.isPearson {
		statisticText = "Pearson's statistic sums (n - m)^2 / m"
	}
	e.AddParagraphf(
		"A cell's expected count m is its row total times its column total, over the total of %s. %s over the "+
			"observed counts n.", scopeText, statisticText)
	if options.replicateCount > 0 {
		e.AddParagraphf(
			"The p-value is the share of %d random tables, with the same totals, whose statistic is at least as "+
				"large. So it needs no df.", options.replicateCount)
		return
	}
	test, dfFormula := strata.Independence(), fmt.Sprintf("(%d - 1)(%d - 1)", strata.Rows, strata.Columns)
	if len(names) > 2 {
		dfFormula = imodel.FormatCount(strata.Count) + " * " + dfFormula
	}
	e.AddParagraphf("Each two-way table has (rows - 1)(columns - 1) degrees of freedom:")
	e.AddParagraphf("  %s = %s", dfFormula, imodel.FormatCount(test.DF))
	switch {
	case test.AdjustedDF == test.DF:
	case options.adjustDF:
		e.AddParagraphf("But rows and columns without cases do not count, which leaves df = %s.",
			imodel.FormatCount(test.AdjustedDF))
	default:
		e.AddParagraphf("Some rows or columns have no cases. adjust.df = TRUE would not count them, and give df = %s.",
			imodel.FormatCount(test.AdjustedDF))
	}
	if len(names) > 2 && float64(strata.Len()) == strata.Count {
		e.AddTable(options.formatSliceRows(strata, domain[2:]))
	}
}

// formatSliceRows returns a text table of the df and statistic of the first imodel.MaxExplainedItems strata.
func (options tableTestOptions) formatSliceRows(strata table.Strata, conditioningDomain table.Domain) [][]string {
	tableRows := [][]string{append(conditioningDomain.Names(), "Cases", "Rows", "Columns", "df", "Statistic")}
	rowTotals, columnTotals := make([]float64, strata.Rows), make([]float64, strata.Columns)
	formatLevelCount := func(totals []float64) string {
		if options.adjustDF {
			return strconv.Itoa(table.Summarize(totals).PositiveCount)
		}
		return strconv.Itoa(len(totals))
	}
	for i := range min(strata.Len(), imodel.MaxExplainedItems) {
		var tableRow []string
		quotient := i
		for _, variable := range conditioningDomain {
			tableRow = append(tableRow, variable.Levels[quotient%len(variable.Levels)])
			quotient = quotient / len(variable.Levels)
		}
		caseCount, test := strata.ComputeTotals(i, rowTotals, columnTotals), options.computeTest(strata.At(i))
		tableRows = append(
			tableRows, append(tableRow, value.FormatNumber(caseCount, 7, 0), formatLevelCount(rowTotals),
				formatLevelCount(columnTotals), imodel.FormatCount(test.DF),
				value.Notation{Decimals: 3}.Format(test.Statistic)))
	}
	if strata.Len() > imodel.MaxExplainedItems {
		tableRows = append(tableRows, append([]string{"..."}, make([]string, len(tableRows[0])-1)...))
	}
	return tableRows
}

func explainNormalTest(e *eval.Explanation, dataset *imodel.Measurements, isExact bool) {
	r, correlationName := value.Must(gauss.PartialCorrelation(dataset.Matrix, value.Range(dataset.Rows))), "correlation"
	if dataset.Rows > 2 {
		correlationName = "partial correlation"
	}
	e.AddParagraphf("For normal variables, the hypothesis %s says that the %s of %s and %s is zero. In these n = %s "+
		"cases it is r = %s.",
		formatHypothesis(dataset.Names), correlationName, dataset.Names[0], dataset.Names[1],
		imodel.FormatCount(dataset.CaseCount()), value.FormatNumber(r, 4, 0))
	if isExact {
		e.AddParagraphf(
			"With %d variables the statistic is F = (n - %d) r^2 / (1 - r^2), on 1 and n - %d degrees of freedom.",
			dataset.Rows, dataset.Rows, dataset.Rows)
	} else {
		e.AddParagraphf("The deviance is -n log(1 - r^2). One parameter is set to zero, so df = 1.")
	}
}

func explainMixedTest(e *eval.Explanation, dataset *imodel.Mixture, names []string, move selection.Move) {
	variableNames, hypothesis := dataset.VariableNames(), formatHypothesis(names)
	if !move.InClique {
		e.AddParagraphf("The hypothesis %s deletes the edge between two factors from the saturated model of mmod. "+
			"The deviance compares the two fits, and df = %s counts the parameters lost: "+
			"the factors' interaction in the cells' probabilities, and in the means of each numeric variable.",
			hypothesis, imodel.FormatCount(move.DF))
		return
	}
	// Factors have the lowest indexes, so the endpoint V is numeric.
	response, regressor := variableNames[move.V], variableNames[move.U]
	e.AddParagraphf("The hypothesis %s says that %s adds nothing to the regression of %s, which has an intercept for "+
		"each cell of the factors that has cases and a slope for each numeric variable. "+
		"The deviance is n log(RSS without %s / RSS with it), and df = %s counts the coefficients that it adds.",
		hypothesis, regressor, response, regressor, imodel.FormatCount(move.DF))
}
