// Package loglin provides loglin, and loglm of MASS.
package loglin

import (
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/hypergraph"
	"chordal/stats/loglin"
	"chordal/stats/table"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "stats-loglin", Title: "Log-linear models", Package: "stats",
	Tables: [][]eval.Builtin{loglinBuiltins, loglmBuiltins, loglmTableBuiltins},
}

var loglinBuiltins = []eval.Builtin{{
	Name:   "loglin",
	Params: "table, margin, start = NULL, fit = FALSE, eps = 0.1, iter = 20L, param = FALSE, print = TRUE",
	Fn:     fitLoglin,
	Help: "Fits a log-linear model to a table by iterative proportional fitting.\n\n" +
		"margin lists the generators, by number or name. Fitting stops when every fitted margin is within eps of the " +
		"observed one, or after iter cycles. A zero in start is a cell that cannot occur. The result has the " +
		"deviance (lrt), pearson and df; fit = TRUE adds the fitted table, and param = TRUE the terms of its " +
		"logarithm.",
	Example: "loglin(UCBAdmissions, list(c(1, 3), c(2, 3)), print = FALSE)",
}}

// A tableFit is a full contingency table and its fitted table, as computed by loglin and loglm.
type tableFit struct {
	convert.CountData
	loglin.Convergence
	class            hypergraph.Class
	cliques          loglin.Distribution
	observed, fitted *table.Table
}

// fitTable fits margins to array by iterative proportional fitting from start, controlled by the arguments
// eps, iter and print.
func fitTable(c *eval.Call, array value.Value, margins [][]int, start value.Value) tableFit {
	array = clearStructuralZeros(c, array, start)
	observed, _ := convert.AsTable(array, "table")
	fit := tableFit{
		CountData: convert.AsCountData(array, nil, "table"), observed: observed, class: hypergraph.Maximal(margins),
	}
	if len(observed.Cells) == 0 {
		panic(value.Errorf("the table has no cells"))
	}
	scaling := imodel.ReadScalingOptions(c)
	if start != value.Null {
		scaling.Start = readStartTable(start, observed)
	}
	sortedMargins := value.Map(margins, func(margin []int) []int { return slices.Sorted(slices.Values(margin)) })
	scalingResult := value.Must(scaling.Run(c.Context(), fit.Counts, observed.Vars, sortedMargins))
	fit.Convergence, fit.cliques = scalingResult.Convergence, scalingResult.Distribution(nil)
	fit.fitted = value.Must(fit.cliques.ToTable(observed.Vars))
	c.CheckInterrupt()
	switch {
	case !c.Bool("print"):
	case fit.Cycles == 0:
		c.Printf("0 iterations\n")
	default:
		c.Printf("%d iterations: deviation %s \n", fit.Cycles, c.Format().FormatNumber(fit.MaxDeviation))
	}
	if !fit.Converged {
		c.Warnf("algorithm did not converge")
	}
	return fit
}

// clearStructuralZeros returns array with 0 in the cells where start is 0, since the model excludes those cells. It
// reports the number of cases removed.
func clearStructuralZeros(c *eval.Call, array, start value.Value) value.Value {
	if start == value.Null {
		return array
	}
	observed, _ := convert.AsTable(array, "table")
	cells, excludedCount := slices.Clone(observed.Cells), 0.0
	for i, startValue := range readStartTable(start, observed).Cells {
		if startValue == 0 && cells[i] > 0 {
			cells[i], excludedCount = 0, excludedCount+cells[i]
		}
	}
	if excludedCount == 0 {
		return array
	}
	c.Messagef("Cases left out because their cells are structural zeros in 'start': %s",
		value.NumberToString(excludedCount))
	return value.WithAttrsOf(value.Of(cells), array)
}

func readStartTable(start value.Value, observed *table.Table) *table.Table {
	if !value.IsNumeric(start) || start.Len() != len(observed.Cells) {
		panic(value.Errorf("'start' must be %d numbers, one for each cell of the table", len(observed.Cells)))
	}
	cells := value.AsDoubles(start)
	if slices.ContainsFunc(cells, func(x float64) bool { return !(x >= 0) }) {
		panic(value.Errorf("'start' must not have negative or missing values"))
	}
	return table.FromCells(observed.Dims, cells)
}

func (fit tableFit) computeResidualDF() float64 {
	return float64(len(fit.observed.Cells)) - 1 - fit.class.Dimension(fit.Dims())
}

// computeStatistics returns the fields lrt, pearson and df of the result of loglin and loglm.
func (fit tableFit) computeStatistics(df float64) []value.Arg {
	g2, x2 := loglin.GoodnessOfFit(fit.observed.Cells, fit.fitted.Cells)
	return []value.Arg{
		value.Named("lrt", value.Num(g2)), value.Named("pearson", value.Num(x2)), value.Named("df", value.Num(df)),
	}
}

// computeParameters returns the log-linear terms, named by the dimension names of array, or by dimension
// numbers if it has none.
func (fit tableFit) computeParameters(c *eval.Call, array value.Value) value.Value {
	intercept, terms, err := loglin.ComputeParameters(c.Context(), fit.fitted, fit.class)
	value.Check(err)
	fields, dimensionNames := []value.Arg{value.Named("(Intercept)", value.Num(intercept))}, value.DimTitles(array)
	for _, term := range terms {
		names := value.Map(term.Vars, func(v int) string { return strconv.Itoa(v + 1) })
		labels := value.Map(term.Vars, func(v int) []string { return value.DimLabels(array, v) })
		cells := value.WithDim(value.Of(term.Cells), term.Dims...)
		if dimensionNames != nil {
			names = indices.Pick(dimensionNames, term.Vars)
			cells = value.WithDimNames(cells, names, labels...)
		}
		if len(term.Vars) == 1 {
			cells = value.WithNames(value.Of(term.Cells), labels[0])
		}
		fields = append(fields, value.Named(strings.Join(names, "."), cells))
	}
	return value.NewList(fields...)
}

// readMargins returns the argument margin as sets of dimension indexes of the argument table.
func readMargins(c *eval.Call) [][]int {
	_, domain := convert.AsTable(c.Arg("table"), "table")
	nameIndex := imodel.NewVariableIndex(domain.Names(), "the table")
	return value.Map(value.AsList(c.Vector("margin")), func(margin value.Value) []int {
		return args.ReadDistinctSet(nameIndex, margin)
	})
}

func fitLoglin(c *eval.Call) value.Value {
	array, margins := c.Arg("table"), readMargins(c)
	fit := fitTable(c, array, margins, c.Arg("start"))
	margin := c.Arg("margin")
	if value.DimTitles(array) != nil && len(margins) > 0 {
		margin = value.WithNames(convert.DecodeSets(fit.Domain.Names(), margins), value.Names(margin))
	}
	fields := append(fit.computeStatistics(fit.computeResidualDF()), value.Named("margin", margin))
	if c.Bool("fit") {
		fields = append(fields, value.Named("fit", value.WithAttrsOf(value.Of(fit.fitted.Cells), array)))
	}
	if c.Bool("param") {
		fields = append(fields, value.Named("param", fit.computeParameters(c, array)))
	}
	return value.NewList(fields...)
}
