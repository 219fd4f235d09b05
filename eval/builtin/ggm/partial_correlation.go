package ggm

import (
	"math"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
)

var partialBuiltins = []eval.Builtin{
	{
		Name: "parcor", Params: "S", Fn: func(c *eval.Call) value.Value {
			return matrixargs.ComputePartialCorrelations(c, "S")
		},
		Help: "Returns the correlation of each pair of variables given all the others, from a covariance or " +
			"correlation matrix.\n\n" +
			"It is the inverse of S, scaled to a unit diagonal, with the signs off the diagonal changed. Values near " +
			"zero suggest the missing edges of a concentration graph.",
		Example: `round(parcor(cov(marks)), 2)`,
	},
	{
		Name: "correlations", Params: "x", Fn: computeCorrelations,
		Help: "Shows marginal correlations below the diagonal and partial ones above it, from a data frame or a " +
			"covariance matrix.",
		Example: `round(correlations(marks), 2)`,
	},
	{
		Name: "pcor", Params: "u, S", Fn: func(c *eval.Call) value.Value {
			s := convert.AsCovariance(c.Arg("S"), "S")
			if c.Arg("u").Len() < 2 {
				panic(c.NewArgumentError("u", "two variables and then those to condition on"))
			}
			return value.Num(value.Must(gauss.PartialCorrelation(s.Matrix, s.ResolveSubscript(c.Arg("u")))))
		},
		Help: "Returns the correlation of the first two variables in u given the others in u, from the covariance " +
			"matrix S.",
		Example: `pcor(c("vectors", "analysis", "algebra"), cov(marks))`,
	},
	{
		Name: "pcor.test", Params: "r, q, n", Fn: testPartialCorrelation,
		Help: "Tests that a partial correlation r, given q variables in n cases, is zero, by Student's t on n - 2 " +
			"- q degrees of freedom.",
		Example: `pcor.test(pcor(c("vectors", "analysis", "algebra"), cov(marks)), q = 1, n = 88)`,
	},
	{
		Name: "shipley.test", Params: "amat, S, n", Fn: runShipleyTest,
		Help: "Tests all the independences of a Gaussian DAG at once.\n\n" +
			"Each statement of the DAG's basis set is tested by its partial correlation. The tests are independent, " +
			"so minus twice the sum of their log p-values is chi-squared.",
		Example: `shipley.test(DAG(algebra ~ vectors, vectors ~ mechanics), cov(marks), n = 88)`,
	},
}

func computeCorrelations(c *eval.Call) value.Value {
	x := c.Arg("x")
	if value.IsFrame(x) {
		x = c.Invoke("cov", x)
	}
	s := convert.AsCovariance(x, "x")
	result := gauss.PartialCorrelations(matrixargs.Invert(c, s.Matrix))
	marginalCorrelations := linalg.Correlation(s.Matrix)
	for j := range result.Cols {
		copy(result.Col(j)[j:], marginalCorrelations.Col(j)[j:])
	}
	return s.LabelMatrix(result)
}

func testPartialCorrelation(c *eval.Call) value.Value {
	conditioningCount, n := float64(c.IntegerCount("q")), matrixargs.ReadSampleSize(c, "n")
	if n-2-conditioningCount <= 0 {
		panic(value.Errorf("%g cases are too few for a correlation given %g variables", n, conditioningCount))
	}
	var statistics, pValues []float64
	for i, r := range c.Floats("r") {
		value.Checkpoint(i)
		if math.Abs(r) > 1 {
			panic(c.NewArgumentError("r", "between -1 and 1"))
		}
		t, _, logP := gauss.TestPartialCorrelation(r, conditioningCount, n)
		statistics, pValues = append(statistics, t), append(pValues, convert.NaNToNA(math.Exp(logP)))
	}
	return value.NewList(
		value.Named("tval", value.WithShapeOf(value.Of(statistics), c.Arg("r"))),
		value.Named("df", value.Num(n-2-conditioningCount)),
		value.Named("pvalue", value.WithShapeOf(value.Of(pValues), c.Arg("r"))),
	)
}

func runShipleyTest(c *eval.Call) value.Value {
	s, _ := matrixargs.RestrictToGraph(convert.AsCovariance(c.Arg("S"), "S"), args.ReadGraph(c, c.Arg("amat")))
	basis := value.Map(value.AsList(c.Invoke("basiSet", c.Arg("amat"))), s.ResolveSubscript)
	statistic, df, p, err := gauss.ShipleyTest(c.Context(), s.Matrix, matrixargs.ReadSampleSize(c, "n"), basis)
	value.Check(err)
	lowerTail := 1 - p // ggm reports 1 minus the lower tail, which is 0 below 1e-16
	return value.NewList(value.Named("ctest", value.Num(statistic)), value.Named("df", value.Num(df)),
		value.Named("pvalue", value.Num(1-lowerTail)))
}
