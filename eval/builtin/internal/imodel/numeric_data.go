package imodel

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
)

// Numeric data are a data frame, a matrix of cases, or a summary such as the result of cov.wt.

// HasMeasurements reports whether data are for a Gaussian model and not a log-linear one.
func HasMeasurements(data value.Value) bool {
	switch {
	case value.IsFrame(data):
		isMeasurement := func(column value.Value) bool {
			return convert.IsContinuous(column) && hasThreeDistinctValues(value.AsDoubles(column))
		}
		return convert.FindFrequencyColumn(data) < 0 && slices.ContainsFunc(value.AsList(data), isMeasurement)
	case value.IsMatrix(data):
		isCount := func(x float64) bool { return x >= 0 && x == math.Trunc(x) }
		hasCaseRows := value.DimLabels(data, 0) == nil && value.DimLabels(data, 1) != nil
		return !value.Inherits(data, "table") && value.DimTitles(data) == nil && value.IsNumeric(data) &&
			(hasCaseRows || slices.ContainsFunc(value.AsDoubles(data), func(x float64) bool { return !isCount(x) }))
	}
	return isSummary(data)
}

// hasThreeDistinctValues reports whether x has more than two distinct values other than NaN, and so is not a
// numerically coded binary variable.
func hasThreeDistinctValues(x []float64) bool {
	var distinctValues []float64
	return slices.ContainsFunc(x, func(number float64) bool {
		if !math.IsNaN(number) && !slices.Contains(distinctValues, number) {
			distinctValues = append(distinctValues, number)
		}
		return len(distinctValues) > 2
	})
}

// isSummary reports whether data are a covariance matrix with its sample size, as from cov.wt.
func isSummary(data value.Value) bool { return data.Type() == value.ListType && !value.IsFrame(data) }

// ReadMeasuredNames returns the variables of a data frame, a matrix of cases or a summary.
func ReadMeasuredNames(data value.Value, param string) []string {
	switch {
	case value.IsFrame(data):
		return value.NamesOrBlank(data)
	case isSummary(data) && value.Field(data, "cov") != value.Null && value.Field(data, "n.obs") != value.Null:
		return convert.AsCovariance(value.Field(data, "cov"), param+"$cov").Names
	case isSummary(data):
		panic(value.Errorf("'%s' must have the fields cov and n.obs, as the result of cov.wt has", param))
	case !value.IsMatrix(data) || !value.IsNumeric(data) || value.Inherits(data, "table"):
		panic(value.Errorf("'%s' must be a data frame, a matrix of cases, or the result of cov.wt, not %s", param,
			eval.Describe(data)))
	}
	m := convert.AsMatrix(data, param)
	if m.Rows == m.Cols && gauss.CheckCovariance(m, convert.GenerateNames("", m.Rows)) == nil {
		panic(value.Errorf("'%s' is a covariance matrix, which needs its sample size: use list(cov = S, n.obs = n)",
			param))
	}
	names := convert.ColumnLabels(data)
	if names != nil {
		return names
	}
	return convert.GenerateNames("V", value.Dim(data)[1])
}

// ReadMeasurements returns the dataset of variables, which are indexes into the result of ReadMeasuredNames.
// Errors refer to data as param.
func ReadMeasurements(c *eval.Call, data value.Value, param string, variables []int) *Measurements {
	names := SelectUniqueNames(ReadMeasuredNames(data, param), variables)
	if isSummary(data) {
		return readSummaryMeasurements(data, param, variables)
	}
	value.CheckLength(float64(len(names)) * float64(len(names)))
	var y linalg.Matrix
	var ownData value.Value
	if value.IsFrame(data) {
		ownData = value.NewFrame(indices.Pick(value.Fields(data), variables)...)
		y = readNumericColumns(SelectCompleteCases(c, data, variables), param)
	} else {
		matrix := convert.AsMatrix(data, param)
		columns := value.Map(variables, func(v int) value.Arg { return value.Named("", value.Of(matrix.Col(v))) })
		ownData = value.WithNames(value.NewFrame(columns...), names)
		y = readNumericColumns(SelectCompleteCases(c, ownData, value.Range(len(names))), param)
	}
	covariance := c.RunInterruptible(len(y.Data)*y.Cols, func() linalg.Matrix {
		return linalg.Covariance(y, float64(y.Rows))
	})
	s := convert.Covariance{Matrix: covariance, Names: names, IsNamed: true}
	value.Check(gauss.CheckCovariance(s.Matrix, names))
	return newMeasurements(s, float64(y.Rows), linalg.ColumnMeans(y), ownData)
}

func readSummaryMeasurements(data value.Value, param string, variables []int) *Measurements {
	s, n := convert.AsCovariance(value.Field(data, "cov"), param+"$cov"), GetNumberField(data, "n.obs")
	if !(n > 0) || math.IsInf(n, 1) {
		panic(value.Errorf("'%s$n.obs' must be the number of cases, not %s", param, value.NumberToString(n)))
	}
	center := make([]float64, s.Rows)
	suppliedCenter := value.Field(data, "center")
	if value.IsNumeric(suppliedCenter) && suppliedCenter.Len() == s.Rows {
		center = value.AsDoubles(suppliedCenter)
	}
	s = s.Marginal(variables)
	s.IsNamed = true
	value.Check(gauss.CheckCorrelations(s.Matrix, s.Names))
	center = indices.Pick(center, variables)
	return newMeasurements(s, n, center, value.NewList(value.Named("cov", s.LabelMatrix(s.Matrix)),
		value.Named("center", convert.NamedNumbers(s.Names, center...)),
		value.Named("n.obs", value.Field(data, "n.obs"))))
}

// SelectUniqueNames returns the elements of variableNames at the indexes variables. It raises an error if one
// of them occurs twice in variableNames.
func SelectUniqueNames(variableNames []string, variables []int) []string {
	names, occurrenceCounts := indices.Pick(variableNames, variables), map[string]int{}
	for _, name := range variableNames {
		occurrenceCounts[name]++
	}
	i := slices.IndexFunc(names, func(name string) bool { return occurrenceCounts[name] > 1 })
	if i >= 0 {
		panic(value.Errorf("the variable '%s' occurs twice", value.FormatNAString(names[i])))
	}
	return names
}

// SelectCompleteCases returns the given columns of frame, without the rows that have a missing value in them.
func SelectCompleteCases(c *eval.Call, frame value.Value, columns []int) value.Value {
	completeFrame, droppedRowCount := convert.SelectCompleteCases(indices.Pick(value.Fields(frame), columns))
	args.ReportDroppedRows(c, droppedRowCount)
	if value.FrameRowCount(completeFrame) < 2 {
		panic(value.Errorf("the data have fewer than two complete cases"))
	}
	return completeFrame
}

// readNumericColumns returns frame as a matrix. It raises an error unless every column is numeric, finite and
// non-constant.
func readNumericColumns(frame value.Value, param string) linalg.Matrix {
	for _, column := range value.Fields(frame) {
		if !value.IsNumeric(column.Value) || value.RowCount(column.Value) != column.Value.Len() {
			panic(value.Errorf("'%s' is not a numeric variable, but %s; mmod() takes factors too", column.Name,
				eval.Describe(column.Value)))
		}
		y := value.AsDoubles(column.Value)
		if !linalg.Column(y).IsFinite() {
			panic(value.Errorf("'%s' has an infinite value", column.Name))
		}
		if !slices.ContainsFunc(y, func(x float64) bool { return x != y[0] }) {
			panic(value.Errorf("'%s' is constant, so it cannot have a normal distribution", column.Name))
		}
	}
	return convert.AsMatrix(frame, param)
}
