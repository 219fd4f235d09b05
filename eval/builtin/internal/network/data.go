package network

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/linalg"
	"chordal/stats/special"
)

// AsFrame converts a numeric matrix to a data frame, and returns any other data, such as a table of counts,
// unchanged.
func AsFrame(c *eval.Call, data value.Value) value.Value {
	if value.IsMatrix(data) && !value.IsObject(data) && value.DimTitles(data) == nil {
		return c.Invoke("as.data.frame", data)
	}
	return data
}

// PartitionVariables partitions names into the discrete and the continuous variables of data.
func PartitionVariables(data value.Value, names []string, argument string) (factorNames, numericNames []string) {
	if !value.IsFrame(data) {
		return names, nil
	}
	for _, x := range SelectColumns(data, names, argument) {
		if convert.IsContinuous(x.Value) {
			numericNames = append(numericNames, x.Name)
		} else {
			factorNames = append(factorNames, x.Name)
		}
	}
	return factorNames, numericNames
}

// SelectCompleteNumericCases returns the numeric variables without the rows that have a missing value, and
// the number of rows removed. An infinite value is an error.
func SelectCompleteNumericCases(variables []value.Arg) (completeColumns [][]float64, droppedRowCount int) {
	completeColumns = value.Map(variables, func(x value.Arg) []float64 { return value.AsDoubles(x.Value) })
	if !slices.ContainsFunc(completeColumns, func(x []float64) bool {
		return !special.AllFinite(x) || len(x) != len(completeColumns[0])
	}) {
		return completeColumns, 0
	}
	frame, droppedRowCount := convert.SelectCompleteCases(variables)
	for v, x := range frame.V {
		completeColumns[v] = value.AsDoubles(x)
		if slices.ContainsFunc(completeColumns[v], func(x float64) bool { return math.IsInf(x, 0) }) {
			panic(value.Errorf("'%s' has a value that is infinite", variables[v].Name))
		}
	}
	return completeColumns, droppedRowCount
}

// ReadNumericMatrix returns the complete cases of the named numeric variables of data. A constant variable is an
// error.
func ReadNumericMatrix(c *eval.Call, data value.Value, names []string, argument string) linalg.Matrix {
	completeColumns, droppedRowCount := SelectCompleteNumericCases(SelectColumns(data, names, argument))
	args.ReportDroppedRows(c, droppedRowCount)
	for v, x := range completeColumns {
		CheckNotConstant(x, names[v])
	}
	return linalg.Matrix{
		Rows: len(completeColumns[0]), Cols: len(completeColumns), Data: slices.Concat(completeColumns...),
	}
}

// CheckNotConstant raises an error unless x, the observed values of the variable name, has two distinct values.
func CheckNotConstant(x []float64, name string) {
	if len(x) < 2 {
		panic(value.Errorf("'%s' has fewer than two complete cases", name))
	}
	if slices.Min(x) == slices.Max(x) {
		panic(value.Errorf("'%s' is constant", name))
	}
}

// GraphArg returns the argument name as a graph. A formula or list is passed to the built-in constructor,
// "ug" or "dag".
func GraphArg(c *eval.Call, name, constructor string) *convert.Graph {
	v := c.Arg(name)
	if args.IsGeneratingClass(v) {
		v = c.Invoke(constructor, v)
	}
	g := args.ReadGraph(c, v)
	if g.Len() == 0 {
		panic(value.Errorf("the graph has no nodes"))
	}
	return g
}

// ReadCounts returns the counts of data, with the variables indexed in the order of names.
func ReadCounts(c *eval.Call, data value.Value, names []string, argument string) convert.CountData {
	counts := convert.AsCountData(data, names, argument)
	CheckCompleteCases(c, counts, argument)
	return counts
}

// CheckCompleteCases raises an error if counts has no complete cases, and otherwise reports the dropped rows.
func CheckCompleteCases(c *eval.Call, counts convert.CountData, argument string) {
	if counts.Total() == 0 {
		panic(value.Errorf("'%s' has no complete cases", argument))
	}
	args.ReportDroppedRows(c, counts.DroppedRowCount)
}

// ReadObservedCounts is ReadCounts for a caller that uses each margin's own observed rows. It resolves the column Freq,
// and requires only that each variable is observed in some case.
func ReadObservedCounts(c *eval.Call, data value.Value, names []string, argument string) convert.CountData {
	counts := convert.AsCountData(args.ResolveFrequencyColumn(c, data, value.Of(names)), names, argument)
	if counts.Total() > 0 {
		return counts
	}
	for v, name := range names {
		if counts.ComputeObservedMargin([]int{v}).Total() == 0 {
			panic(value.Errorf("'%s' has no cases in which '%s' is observed", argument, name))
		}
	}
	return counts
}

// CheckLearnable raises an error if variableCount is too large for structure learning.
func CheckLearnable(variableCount int) {
	// Structure learning stores a number for each pair of variables.
	const maxVariableCount = 10_000
	if variableCount > maxVariableCount {
		panic(value.Errorf("a structure can be learned for at most %d variables, not %d", maxVariableCount,
			variableCount))
	}
}

// ReadLearnableNames returns the variable names of data, after CheckLearnable on their number.
func ReadLearnableNames(data value.Value, argument string) []string {
	names := convert.VariableNames(data, argument)
	CheckLearnable(len(names))
	return names
}
