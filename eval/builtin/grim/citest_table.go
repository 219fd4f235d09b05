package grim

import (
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/exact"
	"chordal/stats/nulldist"
	"chordal/stats/selection"
	"chordal/stats/table"
)

// readStrata returns the two-way tables of the first two tested variables, one for each combination of levels
// of the other tested variables, and the data.
func readStrata(c *eval.Call) (table.Strata, convert.CountData) {
	x, variableNames := readTestData(c)
	data := convert.AsCountData(x, variableNames, "x")
	args.ReportDroppedRows(c, data.DroppedRowCount)
	imodel.CheckHasCases(data)
	variables := value.Range(len(data.Domain))
	if data.Size(variables) > imodel.MaxEagerCells {
		return value.Must(data.Strata(0, 1, variables[2:])), data
	}
	return table.Strata{
		Rows: data.Dims()[0], Columns: data.Dims()[1], Count: data.Size(variables[2:]),
		Cells: value.Must(data.Margin(variables)).Cells,
	}, data
}

// tableTestOptions configures the test of conditional independence in a contingency table.
type tableTestOptions struct {
	isPearson      bool
	adjustDF       bool
	isCalibrated   bool // whether to replace a chi-squared p-value that does not keep its level
	replicateCount int  // number of Monte Carlo tables; 0 selects computePValue
}

func (options tableTestOptions) computePValue(s table.Strata) nulldist.PValue {
	test, statistic := options.computeTest(s), nulldist.Deviance
	if !options.isCalibrated {
		return test.PValue()
	}
	if options.isPearson {
		statistic = nulldist.Pearson
	}
	return statistic.Test(s, s.Independence(), test.DF)
}

func (options tableTestOptions) computeTest(s table.Strata) selection.Test {
	statistics := s.Independence()
	test := selection.Test{Statistic: statistics.G2, DF: statistics.DF}
	if options.isPearson {
		test.Statistic = statistics.X2
	}
	if options.adjustDF {
		test.DF = statistics.AdjustedDF
	}
	return test
}

func (options tableTestOptions) computeStatistic(s table.Strata) float64 {
	return options.computeTest(s).Statistic
}

func testTableIndependence(c *eval.Call) value.Value {
	strata, data := readStrata(c)
	statname := strings.TrimSuffix(readCaseInsensitiveChoice(c, "statistic", "DEV", "X2", "DEVIANCE"), "IANCE")
	options := tableTestOptions{isPearson: statname == "X2", adjustDF: c.Bool("adjust.df")}
	switch readCaseInsensitiveChoice(c, "method", "AUTO", "CHISQ", "MC", "SMC") {
	case "AUTO":
		options.isCalibrated = true
	case "MC", "SMC":
		options.replicateCount = c.PositiveCount("B")
	}
	var stratumTests []selection.Test // nil unless the result has a $slice
	if c.Bool("slice.info") && len(data.Domain) > 2 && table.Size(data.Dims()) <= imodel.MaxEagerCells {
		stratumTests = value.Map(value.Range(strata.Len()), func(i int) selection.Test {
			return options.computeTest(strata.At(i))
		})
	}
	test, names := options.computeTest(strata), value.Named("varNames", value.Of(data.Domain.Names()))
	fields := []value.Arg{value.Named("statistic", value.Num(test.Statistic))}
	columns := []value.Arg{imodel.MakeColumn("statistic", stratumTests, func(options selection.Test) float64 {
		return options.Statistic
	})}
	var pValue nulldist.PValue
	if options.replicateCount == 0 {
		pValue = options.computePValue(strata)
		fields = append(fields, value.Named("p.value", value.Num(pValue.P())),
			value.Named("df", value.Num(test.DF)),
			value.Named("statname", value.Str(statname)), value.Named("method", value.Str(pValue.Method.String())),
			value.Named("adjust.df", value.Lgl(options.adjustDF)), names)
		columns = append(columns, imodel.MakeColumn("p.value", value.Range(len(stratumTests)), func(i int) float64 {
			return options.computePValue(strata.At(i)).P()
		}),
			imodel.MakeColumn("df", stratumTests, func(options selection.Test) float64 { return options.DF }))
	} else {
		extremeCounts := runMonteCarlo(c, strata, options.replicateCount, options.computeStatistic)
		missingValue := value.Scalar(value.NABool)
		toProportion := func(count int) float64 { return float64(count) / float64(options.replicateCount) }
		fields = append(fields, value.Named("p.value", value.Num(toProportion(extremeCounts.Total))),
			value.Named("df", missingValue),
			value.Named("statname", value.Str(statname)), value.Named("method", value.Str("MC")), names,
			value.Named("n.extreme", value.Int(extremeCounts.Total)),
			value.Named("B", value.Num(float64(options.replicateCount))))
		columns = append(columns, value.Named("n.extreme", value.Ints(extremeCounts.ByStratum...)),
			imodel.MakeColumn("p.value", extremeCounts.ByStratum, toProportion),
			value.Named("df", missingValue.Recycle(len(stratumTests))))
	}
	var slice value.Value = value.Null
	if stratumTests != nil {
		slice = buildSliceFrame(strata, data.Domain[2:], columns)
	}
	e := c.Explanation()
	if e != nil {
		options.explain(e, strata, data.Domain)
		imodel.ExplainPValue(e, pValue)
	}
	return value.WithClass(value.NewList(append(fields, value.Named("slice", slice))...), "citest")
}

func runMonteCarlo(
	c *eval.Call, strata table.Strata, replicateCount int, statistic func(table.Strata) float64,
) table.ExtremeCounts {
	return value.Must(strata.MonteCarlo(c.Context(), args.Generator(c.Interp), replicateCount, statistic))
}

// buildSliceFrame returns a data frame of columns, followed by the case count of each stratum and its levels
// of conditioningDomain.
func buildSliceFrame(strata table.Strata, conditioningDomain table.Domain, columns []value.Arg) value.Value {
	stratumIndexes := value.Range(strata.Len())
	columns = append(columns, imodel.MakeColumn("n", stratumIndexes, func(i int) float64 {
		return exact.Sum(strata.At(i).Cells)
	}))
	stride := 1
	for _, variable := range conditioningDomain {
		codes := value.Map(stratumIndexes, func(i int) int32 { return int32(i/stride%len(variable.Levels)) + 1 })
		columns = append(columns, value.Named(variable.Name, value.NewFactor(codes, variable.Levels)))
		stride = stride * len(variable.Levels)
	}
	if len(conditioningDomain) == 1 {
		return value.With(value.NewFrame(columns...), "row.names", value.Of(conditioningDomain[0].Levels))
	}
	return value.NewFrame(columns...)
}
