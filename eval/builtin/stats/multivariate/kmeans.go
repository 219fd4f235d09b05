package multivariate

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/describe"
	"chordal/stats/exact"
	"chordal/stats/linalg"
)

var kmeansBuiltins = []eval.Builtin{
	{
		Name: "kmeans",
		Params: `x, centers, iter.max = 10L, nstart = 1L, algorithm = c("Hartigan-Wong", "Lloyd", "Forgy", ` +
			`"MacQueen"), trace = FALSE`,
		Inert: "trace", Fn: fitKMeans,
		Help: "Splits the rows of x into clusters with small sums of squares. centers is their number, or a " +
			"matrix of starting centres.",
		Example: `kmeans(c(1, 2, 10, 11), 2)$size`,
	},
	{
		Name: "print.kmeans", Params: "x, ...", Fn: printClusters, Help: "Prints a k-means clustering.",
		Example: `kmeans(c(1, 2, 9, 10), centers = c(1, 9))`,
	},
}

// selectInitialCentres returns the argument centers if it is a matrix, or else random distinct rows of x for
// each start.
func selectInitialCentres(c *eval.Call, x linalg.Matrix) []linalg.Matrix {
	if c.Arg("centers").Len() != 1 || matrixargs.IsTabular(c.Arg("centers")) {
		centres := matrixargs.ReadFiniteMatrix(c, "centers")
		if centres.Cols != x.Cols {
			panic(value.Errorf("must have same number of columns in 'x' and 'centers'"))
		}
		return []linalg.Matrix{centres}
	}
	k, startCount := c.Count("centers"), max(1, c.Count("nstart"))
	value.CheckLength(float64(startCount) * float64(k) * float64(x.Cols))
	selectDistinctRows := func(m linalg.Matrix) linalg.Matrix {
		return convert.AsMatrix(c.Invoke("unique", convert.FromMatrix(m, nil, nil)), "x")
	}
	sampleCentres := func(candidates linalg.Matrix) linalg.Matrix {
		if k < 1 || k > candidates.Rows {
			panic(value.Errorf("'centers' must be from 1 to the number of distinct data points"))
		}
		return candidates.Select(args.Generator(c.Interp).Sample(candidates.Rows, k, false), value.Range(x.Cols))
	}
	if startCount == 1 { // to match R's random stream, sample from all rows first
		centres := sampleCentres(x)
		if selectDistinctRows(centres).Rows == k {
			return []linalg.Matrix{centres}
		}
	}
	return value.Map(slices.Repeat([]linalg.Matrix{selectDistinctRows(x)}, startCount), sampleCentres)
}

func fitKMeans(c *eval.Call) value.Value {
	const improvementFactor = 1 - 1e-12
	var bestClusters describe.Clusters
	algorithm, fit := c.Choice("algorithm"), describe.KMeans
	switch algorithm {
	case "Lloyd", "Forgy":
		fit = describe.KMeansLloyd
	case "MacQueen":
		fit = describe.KMeansMacQueen
	}
	x := matrixargs.ReadFiniteMatrix(c, "x")
	cases, starts := x.Transpose(), selectInitialCentres(c, x)
	for i, centres := range starts {
		c.Progress.Set("starts", i, len(starts))
		clusters := value.Must(fit(c.Context(), cases, centres.Transpose(), max(1, c.Count("iter.max"))))
		if i == 0 ||
			exact.Sum(clusters.WithinSumsOfSquares) < exact.Sum(bestClusters.WithinSumsOfSquares)*improvementFactor {
			bestClusters = clusters
		}
	}
	var faultCode value.Value = value.Null
	if algorithm == "Hartigan-Wong" {
		faultCode = value.Int(0)
	}
	if !bestClusters.Converged {
		c.Warnf("did not converge in %d iterations", max(1, c.Count("iter.max")))
		faultCode = value.Int(2) // R's code for reaching iter.max
	}
	totalSumOfSquares, withinSumOfSquares := describe.TotalSumOfSquares(x), exact.Sum(bestClusters.WithinSumsOfSquares)
	return value.WithClass(value.NewList(
		value.Named(
			"cluster", value.WithNames(value.ToOneBased(bestClusters.Assignments), convert.RowLabels(c.Arg("x")))),
		value.Named(
			"centers", convert.FromMatrix(bestClusters.Centres.Transpose(),
				value.AsStrings(value.Sequence(1, len(bestClusters.Sizes))), convert.ColumnLabels(c.Arg("x")))),
		value.Named("totss", value.Num(totalSumOfSquares)),
		value.Named("withinss", value.Of(bestClusters.WithinSumsOfSquares)),
		value.Named("tot.withinss", value.Num(withinSumOfSquares)),
		value.Named("betweenss", value.Num(totalSumOfSquares-withinSumOfSquares)),
		value.Named("size", value.Ints(bestClusters.Sizes...)),
		value.Named("iter", value.Int(bestClusters.Iterations)), value.Named("ifault", faultCode),
	), "kmeans")
}

func printClusters(c *eval.Call) value.Value {
	x := c.List("x")
	sizes := value.AsStrings(value.Field(x, "size"))
	c.Printf("K-means clustering with %d clusters of sizes %s\n", len(sizes), strings.Join(sizes, ", "))
	for _, section := range [][2]string{
		{"Cluster means", "centers"}, {"Clustering vector", "cluster"},
		{"Within cluster sum of squares by cluster", "withinss"},
	} {
		c.Printf("\n%s:\n", section[0])
		c.InvokeOn("print", value.Field(x, section[1]), c.Dots()...)
	}
	for _, fraction := range value.AsDoubles(value.ApplyBinary(value.Divide, value.Field(x, "betweenss"),
		value.Field(x, "totss"), c)) {
		c.Printf(" (between_SS / total_SS = %5.1f %%)\n", 100*fraction)
	}
	c.Printf("\nAvailable components:\n\n")
	c.Print(value.StringsOrNull(value.Names(x)))
	return c.Invisible(x)
}
