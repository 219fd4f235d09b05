package summary

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/describe"
	"chordal/stats/exact"
	"chordal/stats/linalg"
)

const (
	associationParams = `x, y = NULL, use = "everything", method = c("pearson", "kendall", "spearman")`
	useHelp           = "\n\nWith use = \"complete.obs\" it drops every case that has an NA, and with " +
		"\"pairwise.complete.obs\" it does so for each pair of columns."
)

var covarianceBuiltins = []eval.Builtin{
	{
		Name: "var", Params: "x, y = NULL, na.rm = FALSE, use", Fn: computeVariance,
		Help:    "Gives the sample variance of a vector, or the covariance matrix of columns. The divisor is n - 1.",
		Example: `var(c(1, 2, 6))`,
	},
	{
		Name: "sd", Params: "x, na.rm = FALSE", Borrows: true,
		Fn:   func(c *eval.Call) value.Value { return value.Num(math.Sqrt(computeVectorVariance(c))) },
		Help: "Gives the sample standard deviation.", Example: `sd(c(1, 2, 6))`,
	},
	{
		Name: "cov", Params: associationParams, EvaluationOrder: "y", Fn: func(c *eval.Call) value.Value {
			return computeAssociation(c, describe.Measure{Method: c.Choice("method")}, readUseOption(c))
		},
		Help:    "Gives the covariances among the columns of x, or between those of x and y." + useHelp,
		Example: `cov(cbind(a = 1:4, b = c(2, 1, 4, 3)))`,
	},
	{
		Name: "cor", Params: associationParams, EvaluationOrder: "y", Fn: func(c *eval.Call) value.Value {
			return computeAssociation(c, describe.Measure{Method: c.Choice("method"), IsCorrelation: true},
				readUseOption(c))
		},
		Help:    "Gives the correlations among the columns of x, or between those of x and y." + useHelp,
		Example: `cor(1:4, c(2, 1, 4, 3))`,
	},
	{
		Name: "cov.wt", Params: `x, wt, cor = FALSE, center = TRUE, method = c("unbiased", "ML")`,
		Fn: computeWeightedCovariance,
		Help: "Gives a list of the covariance matrix, the means and the number of cases, with optional weights. " +
			"With method = \"ML\" the divisor is n.",
		Example: `cov.wt(cbind(a = 1:4, b = c(2, 1, 4, 3)), method = "ML")`,
	},
	{
		Name: "cov2cor", Params: "V", Fn: func(c *eval.Call) value.Value {
			v := matrixargs.ReadSquareMatrix(c, "V")
			if slices.ContainsFunc(v.Diagonal(), func(variance float64) bool { return !(variance > 0) }) {
				c.Warnf("diag(V) had non-positive or NA entries; the non-finite result may be dubious")
			}
			correlation := linalg.Correlation(v)
			if !value.IsMatrix(c.Arg("V")) {
				return convert.FromMatrix(correlation, convert.RowLabels(c.Arg("V")), convert.ColumnLabels(c.Arg("V")))
			}
			return value.WithAttrsOf(value.Of(correlation.Data), c.Arg("V"))
		},
		Help: "Scales a covariance matrix to a correlation matrix. Of a concentration matrix it gives the partial " +
			"correlations with their signs changed.",
		Example: `cov2cor(matrix(c(4, 2, 2, 9), 2))`,
	},
	{
		Name: "mahalanobis", Params: "x, center, cov, inverted = FALSE, ..., tol = 2.220446049250313e-16",
		Unsupported: "...", Fn: computeMahalanobis,
		Help:    "Gives the squared Mahalanobis distance of each row from a centre.",
		Example: `mahalanobis(c(1, 1), c(0, 0), diag(2))`,
	},
}

func readUseOption(c *eval.Call) string {
	return c.OneOf("use", "all.obs", "complete.obs", "pairwise.complete.obs", "everything", "na.or.complete")
}

func computeVectorVariance(c *eval.Call) float64 {
	x, skipNA := c.Floats("x"), c.Bool("na.rm")
	if linalg.Column(x).HasNaN() {
		if !skipNA {
			return value.NA()
		}
		x = slices.DeleteFunc(slices.Clone(x), math.IsNaN)
	}
	if len(x) < 2 {
		return value.NA()
	}
	return describe.Variance(x)
}

func computeVariance(c *eval.Call) value.Value {
	switch {
	case c.Arg("x") == value.Null:
		panic(value.Errorf("'x' is NULL"))
	case c.Has("use"):
		return computeAssociation(c, describe.Measure{}, readUseOption(c))
	case !c.HasNonNull("y") && !matrixargs.IsTabular(c.Arg("x")):
		return value.Num(computeVectorVariance(c))
	case c.Bool("na.rm"):
		return computeAssociation(c, describe.Measure{}, "na.or.complete")
	}
	return computeAssociation(c, describe.Measure{}, "everything")
}

func computeAssociation(c *eval.Call, measure describe.Measure, use string) value.Value {
	x, secondParam, isSingleMatrix := matrixargs.ReadMatrix(c, "x"), "x", !c.HasNonNull("y")
	y := x
	if !isSingleMatrix {
		y, secondParam = matrixargs.ReadMatrix(c, "y"), "y"
	}
	// the result, a scaled copy of it, and the centred data
	value.CheckLength(2*float64(x.Cols)*float64(y.Cols) + float64(len(x.Data)))
	hasMissing := x.HasNaN() || !isSingleMatrix && y.HasNaN()
	switch {
	case isSingleMatrix && !matrixargs.IsTabular(c.Arg("x")) && c.Name() != "var":
		panic(value.Errorf("supply both 'x' and 'y' or a matrix-like 'x'"))
	case x.Rows != y.Rows:
		panic(value.Errorf("incompatible dimensions"))
	case hasMissing && use == "all.obs":
		panic(value.Errorf("missing observations in cov/cor"))
	case hasMissing && (use == "complete.obs" || use == "na.or.complete"):
		x, y = selectCompleteCases(x, y)
		if x.Rows == 0 && use == "complete.obs" {
			panic(value.Errorf("no complete element pairs"))
		}
	}
	var result linalg.Matrix
	steps := len(x.Data) * y.Cols * eval.SortStepsPerElement // an upper bound: each pair may be ranked separately
	switch {
	case x.Rows < 2:
		result = linalg.Matrix{Rows: x.Cols, Cols: y.Cols, Data: slices.Repeat([]float64{value.NA()}, x.Cols*y.Cols)}
	case hasMissing && use == "pairwise.complete.obs":
		result = c.RunInterruptible(steps, func() linalg.Matrix { return measure.ComputePairwiseComplete(x, y) })
	case isSingleMatrix:
		result = c.RunInterruptible(steps, func() linalg.Matrix { return measure.ComputeMatrix(x) })
	default:
		result = c.RunInterruptible(steps, func() linalg.Matrix { return measure.ComputeCrossMatrix(x, y) })
	}
	if result.HasNaN() {
		markMissing(c, result, x, y, measure.IsCorrelation)
	}
	if !matrixargs.IsTabular(c.Arg("x")) && !matrixargs.IsTabular(c.Arg(secondParam)) {
		return value.Of(result.Data)
	}
	return convert.FromMatrix(result, convert.ColumnLabels(c.Arg("x")), convert.ColumnLabels(c.Arg(secondParam)))
}

func selectCompleteCases(x, y linalg.Matrix) (completeX, completeY linalg.Matrix) {
	isIncomplete := make([]bool, x.Rows)
	for _, m := range []linalg.Matrix{x, y} {
		for i, v := range m.Data {
			if math.IsNaN(v) {
				isIncomplete[i%m.Rows] = true
			}
		}
	}
	rows := slices.DeleteFunc(value.Range(x.Rows), func(i int) bool { return isIncomplete[i] })
	return x.Select(rows, value.Range(x.Cols)), y.Select(rows, value.Range(y.Cols))
}

// markMissing replaces each NaN in result by NA unless its column of x or y has an infinite value. For a
// correlation it warns if a column is constant.
func markMissing(c *eval.Call, result, x, y linalg.Matrix, isCorrelation bool) {
	hasConstant := false
	findInfiniteColumns := func(m linalg.Matrix) []bool {
		return value.Map(value.Range(m.Cols), func(j int) bool {
			hasConstant = hasConstant || describe.Variance(slices.DeleteFunc(slices.Clone(m.Col(j)), math.IsNaN)) == 0
			return slices.ContainsFunc(m.Col(j), func(v float64) bool { return math.IsInf(v, 0) })
		})
	}
	isInfiniteX, isInfiniteY := findInfiniteColumns(x), findInfiniteColumns(y)
	for i, v := range result.Data {
		if math.IsNaN(v) && !isInfiniteX[i%x.Cols] && !isInfiniteY[i/x.Cols] {
			result.Data[i] = value.NA()
		}
	}
	if hasConstant && isCorrelation {
		c.Warnf("the standard deviation is zero")
	}
}

func computeWeightedCovariance(c *eval.Call) value.Value {
	if !matrixargs.IsTabular(c.Arg("x")) {
		panic(value.Errorf("'x' must be a matrix or a data frame"))
	}
	x, names := matrixargs.ReadMatrix(c, "x"), convert.ColumnLabels(c.Arg("x"))
	if !x.IsFinite() {
		panic(value.Errorf("'x' must contain finite values only"))
	}
	value.CheckLength(float64(x.Cols) * float64(x.Cols))
	weights, centres := slices.Repeat([]float64{1 / float64(x.Rows)}, x.Rows), linalg.ColumnMeans(x)
	if c.Has("wt") {
		total := exact.Sum(c.Floats("wt"))
		weights = value.Map(c.Floats("wt"), func(w float64) float64 { return w / total })
		if len(weights) != x.Rows {
			panic(value.Errorf("length of 'wt' must equal the number of rows in 'x'"))
		}
		if !(total > 0) || slices.Min(weights) < 0 {
			panic(value.Errorf("weights must be non-negative and not all zero"))
		}
		centres = linalg.Cross(x, linalg.Column(weights)).Data
	}
	centre := c.Arg("center")
	switch {
	case centre.Type() != value.LogicalType:
		centres = c.Floats("center")
		if len(centres) != x.Cols {
			panic(value.Errorf("length of 'center' must equal the number of columns in 'x'"))
		}
	case c.Bool("center"):
		centre = value.WithNames(value.Of(centres), names)
	default:
		centre, centres = value.Num(0), make([]float64, x.Cols)
	}
	divisor := 1.0
	if c.Choice("method") == "unbiased" {
		divisor -= linalg.Gram(linalg.Column(weights)).Data[0]
	}
	scatter := matrixargs.RunFactorization(c, x, func(x linalg.Matrix) linalg.Matrix {
		return describe.WeightedScatter(x, centres, weights, divisor)
	})
	fields := []value.Arg{
		value.Named("cov", convert.FromMatrix(scatter, names, names)), value.Named("center", centre),
		value.Named("n.obs", value.Int(x.Rows)),
	}
	if c.Has("wt") {
		fields = append(fields, value.Named("wt", value.WithShapeOf(value.Of(weights), c.Arg("wt"))))
	}
	if c.Bool("cor") {
		fields = append(fields, value.Named("cor", convert.FromMatrix(linalg.Correlation(scatter), names, names)))
	}
	return value.NewList(fields...)
}

func computeMahalanobis(c *eval.Call) value.Value {
	x := matrixargs.ReadMatrix(c, "x")
	names := convert.RowLabels(c.Arg("x"))
	precision := matrixargs.ReadSquareMatrix(c, "cov")
	centre := c.Floats("center")
	if !matrixargs.IsTabular(c.Arg("x")) {
		x, names = x.Transpose(), nil
	}
	if len(centre) == 1 {
		centre = slices.Repeat(centre, x.Cols)
	}
	if len(centre) != x.Cols || precision.Rows != x.Cols {
		panic(value.Errorf("'center' and 'cov' must match the %d columns of 'x'", x.Cols))
	}
	if !c.Bool("inverted") {
		precision = matrixargs.InvertWithTolerance(c, precision)
	}
	distances := c.RunInterruptible(len(x.Data)*x.Cols, func() []float64 {
		return describe.QuadraticForms(x, centre, precision)
	})
	return value.WithNames(value.Of(distances), names)
}
