package grim

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/linalg"
	"chordal/stats/mixed"
)

var cgStatsBuiltins = []eval.Builtin{{
	Name: "CGstats", Params: "object, varnames = NULL, homogeneous = TRUE, simplify = TRUE", Fn: computeCGStats,
	Help: "Returns the counts (n.obs), means (center) and covariances (cov) of a data frame's numeric variables in " +
		"each cell of its factors.\n\n" +
		"Covariances are divided by the number of cases. With homogeneous they are pooled; otherwise each cell's " +
		"matrix is a column. simplify = FALSE gives lists with an element for each cell.",
	Example: `CGstats(iris, c("Species", "Sepal.Length", "Sepal.Width"))`,
}}

func computeCGStats(c *eval.Call) value.Value {
	frame := args.ResolveCases(c, c.DataFrame("object"), "object", c.Arg("varnames"))
	columns := value.Range(frame.Len())
	if c.HasNonNull("varnames") {
		columns = slices.Sorted(
			slices.Values(args.ReadDistinctSet(imodel.NewVariableIndex(value.NamesOrBlank(frame), "'object'"),
				c.Arg("varnames"))))
	}
	mixedFrame := imodel.SplitFrame(imodel.SelectCompleteCases(c, frame, columns))
	counts, means, err := mixed.ComputeCellMeans(mixedFrame.Factors, value.Range(len(mixedFrame.Domain)), mixedFrame.Y)
	value.Check(err)
	cellCovariances, pooledCovariance, err := mixed.ComputeCellCovariances(mixedFrame.Factors, counts, mixedFrame.Y)
	value.Check(err)
	toMeanVector := func(means []float64) value.Value { return convert.NamedNumbers(mixedFrame.Continuous, means...) }
	toCovarianceMatrix := func(cells []float64) value.Value {
		return convert.FromMatrix(linalg.Matrix{Rows: mixedFrame.Y.Cols, Cols: mixedFrame.Y.Cols, Data: cells},
			mixedFrame.Continuous, mixedFrame.Continuous)
	}
	splitByCell := func(m linalg.Matrix, rowNames []string, convertColumn func([]float64) value.Value) value.Value {
		if c.Bool("simplify") {
			return convert.FromMatrix(m, rowNames, mixedFrame.FormatCellLabels())
		}
		return value.WithNames(value.Of(value.Map(value.Range(m.Cols), func(cell int) value.Value {
			return convertColumn(m.Col(cell))
		})), mixedFrame.FormatCellLabels())
	}
	fields := []value.Arg{value.Named("n.obs",
		value.WithClass(convert.WithDomain(value.Coerce(value.Of(counts.Cells), value.IntegerType), mixedFrame.Domain),
			"xtabs", "table"))}
	switch {
	case len(mixedFrame.Domain) == 0:
		fields = []value.Arg{
			value.Named("cov", toCovarianceMatrix(pooledCovariance.Data)),
			value.Named("center", toMeanVector(means.Data)), value.Named("n.obs", value.Int(mixedFrame.Y.Rows)),
		}
	case mixedFrame.Y.Cols == 0:
	case c.Bool("homogeneous"):
		fields = append(fields, value.Named("center", splitByCell(means, mixedFrame.Continuous, toMeanVector)),
			value.Named("cov", toCovarianceMatrix(pooledCovariance.Data)))
	default:
		fields = append(fields, value.Named("center", splitByCell(means, mixedFrame.Continuous, toMeanVector)),
			value.Named("cov", splitByCell(cellCovariances, nil, toCovarianceMatrix)))
	}
	return value.NewList(append(fields, mixedFrame.BuildNameFields()...)...)
}
