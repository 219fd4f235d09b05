package multivariate

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/convert"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/stats/cluster"
)

var clusterBuiltins = []eval.Builtin{
	{
		Name: "dist", Params: `x, method = "euclidean", diag = FALSE, upper = FALSE, p = 2`, Fn: computeDistances,
		Help: `Returns the distances between the rows of a matrix: "euclidean", "maximum", "manhattan", ` +
			`"canberra", "binary" or "minkowski".`,
		Example: "dist(matrix(c(0, 3, 6, 0, 4, 8), 3))",
	},
	{
		Name: "as.dist", Params: "m, diag = FALSE, upper = FALSE", Generic: eval.S3, Fn: asDistances,
		Help:    "Takes the lower triangle of a square matrix as distances.",
		Example: "as.dist(1 - matrix(c(1, .6, .6, 1), 2))",
	},
	{
		Name: "as.matrix.dist", Params: "x, ...",
		Fn:   func(c *eval.Call) value.Value { return expandDistances(c.Arg("x")) },
		Help: "Returns distances as a symmetric matrix.", Example: `as.matrix(dist(c(a = 1, b = 2, c = 5)))`,
	},
	{
		Name:   "print.dist",
		Params: `x, diag = NULL, upper = NULL, digits = getOption("digits"), justify = "none", right = TRUE, ...`,
		Inert:  "justify ...", Fn: printDistances,
		Help: "Prints distances as a lower triangle.", Example: `dist(c(a = 1, b = 2, c = 5))`,
	},
	{
		Name: "hclust", Params: `d, method = "complete", members = NULL`, Fn: agglomerate,
		Help: `Builds a tree by merging the two nearest clusters until one remains. method is "complete", ` +
			`"single", "average", "mcquitty", "median", "centroid", "ward.D" or "ward.D2".`,
		Example: "tree <- hclust(dist(c(a = 1, b = 2, c = 6, d = 8)))\nplot(tree)",
	},
	{
		Name: "print.hclust", Params: "x, ...", Fn: printTree,
		Help: "Prints how a tree was built.", Example: `hclust(dist(t(mathmark)))`,
	},
	{
		Name: "cutree", Params: "tree, k = NULL, h = NULL", Fn: cutTree,
		Help:    "Cuts a tree from hclust into k clusters, or at height h, and returns each case's cluster.",
		Example: "cutree(hclust(dist(c(a = 1, b = 2, c = 6, d = 8))), k = 2)",
	},
}

func computeDistances(c *eval.Call) value.Value {
	matrix := c.Invoke("as.matrix", c.Arg("x"))
	cells, n := chart.AsNumbers("x", matrix), value.RowCount(matrix)
	rows := value.Map(value.Range(n), func(i int) []float64 {
		c.CheckInterrupt()
		return value.Map(value.Range(len(cells)/n), func(j int) float64 { return cells[i+n*j] })
	})
	metrics := []string{"euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"}
	method, power := c.OneOf("method", metrics...), value.Value(value.Null)
	if method == "minkowski" {
		power = c.Arg("p")
	}
	distances := value.Must(cluster.Distances(c.Context(), rows, cluster.Metric(slices.Index(metrics, method)),
		c.Float("p")))
	for i, d := range distances {
		if math.IsNaN(d) {
			distances[i] = value.NA()
		}
	}
	return value.WithAttrs(value.Of(distances), value.Named("Size", value.Int(n)),
		value.Named("Labels", value.StringsOrNull(value.DimLabels(matrix, 0))),
		value.Named("Diag", value.Lgl(c.Bool("diag"))), value.Named("Upper", value.Lgl(c.Bool("upper"))),
		value.Named("method", value.Str(method)), value.Named("p", power),
		value.Named("call", c.MatchedCall()), value.Named("class", value.Str("dist")))
}

func asDistances(c *eval.Call) value.Value {
	if value.Inherits(c.Arg("m"), "dist") {
		return c.Arg("m")
	}
	matrix := c.Invoke("as.matrix", c.Arg("m"))
	cells, n, labels := chart.AsNumbers("m", matrix), value.RowCount(matrix), value.DimLabels(matrix, 0)
	if len(cells) != n*n {
		panic(c.NewArgumentError("m", "a square matrix"))
	}
	var lowerTriangle []float64
	for j := range n {
		lowerTriangle = append(lowerTriangle, cells[j*n+j+1:(j+1)*n]...)
	}
	if labels == nil {
		labels = value.DimLabels(matrix, 1)
	}
	call := c.MatchedCall()
	call.Fn = value.Sym("as.dist.default")
	return value.WithAttrs(value.Of(lowerTriangle), value.Named("Labels", value.StringsOrNull(labels)),
		value.Named("Size", value.Int(n)), value.Named("call", call),
		value.Named("class", value.Str("dist")), value.Named("Diag", value.Lgl(c.Bool("diag"))),
		value.Named("Upper", value.Lgl(c.Bool("upper"))))
}

func countCases(d value.Value) int {
	size := d.Attr("Size")
	if size.Len() == 1 && value.IsNumeric(d) {
		n := value.AsInts(size)[0]
		if n >= 0 && n*(n-1)/2 == d.Len() {
			return n
		}
	}
	panic(value.Errorf("distances from dist or as.dist are needed, not %s", eval.Describe(d)))
}

func expandDistances(d value.Value) *value.Double {
	n, lowerTriangle, labels := countCases(d), value.AsDoubles(d), value.StringAttr(d, "Labels")
	matrix := value.Make[float64](value.CheckLength(float64(n) * float64(n)))
	for i := range n {
		for j := i + 1; j < n; j++ {
			matrix.V[i*n+j], matrix.V[j*n+i] = lowerTriangle[cluster.PairIndex(n, i, j)],
				lowerTriangle[cluster.PairIndex(n, i, j)]
		}
	}
	if len(labels) != n {
		labels = convert.GenerateNames("", n)
	}
	return value.WithDimNames(value.WithDim(matrix, n, n), nil, labels, labels)
}

func printDistances(c *eval.Call) value.Value {
	d := c.Arg("x")
	if d.Len() == 0 {
		c.Printf("dist(0)\n")
		return c.Invisible(d)
	}
	readFlag := func(name, attr string) bool {
		return c.HasNonNull(name) && c.Bool(name) ||
			!c.HasNonNull(name) && value.Identical(d.Attr(attr), value.Lgl(true))
	}
	matrix, includesDiagonal, includesUpper := expandDistances(d), readFlag("diag", "Diag"), readFlag("upper", "Upper")
	n := value.RowCount(matrix)
	cells := slices.Clone(
		value.AsStrings(c.InvokeWith("format", value.Arg{Value: matrix}, value.Named("digits", c.Arg("digits")))))
	for k := range cells {
		i, j := k%n, k/n
		if i == j && !includesDiagonal || i < j && !includesUpper {
			cells[k] = ""
		}
	}
	var table value.Value = value.WithAttrsOf(value.Of(cells), matrix)
	if !includesDiagonal && !includesUpper {
		table = value.Subset(table, []value.Value{value.Int(-1), value.Int(-n)}, false)
	}
	c.InvokeWith("print", value.Arg{Value: table}, value.Named("quote", value.Lgl(false)),
		value.Named("right", c.Arg("right")))
	return c.Invisible(d)
}

func agglomerate(c *eval.Call) value.Value {
	linkages := []string{"ward.D", "single", "complete", "average", "mcquitty", "median", "centroid", "ward.D2"}
	d, method := c.Arg("d"), "ward.D"
	if c.String("method") != "ward" {
		method = c.OneOf("method", linkages...)
	}
	sizes := slices.Repeat([]float64{1}, countCases(d))
	if c.HasNonNull("members") {
		if c.Arg("members").Len() != len(sizes) || slices.ContainsFunc(c.Floats("members"), func(size float64) bool {
			return !(size > 0) || math.IsInf(size, 1)
		}) {
			panic(c.NewArgumentError("members", "a positive size for each object in 'd'"))
		}
		sizes = c.Floats("members")
	}
	tree := value.Must(
		cluster.AgglomerateClusters(c.Context(), sizes, value.AsDoubles(d),
			cluster.Linkage(slices.Index(linkages, method))))
	n := tree.CaseCount()
	merges := make([]int, 2*(n-1))
	for i := range merges {
		merges[i] = tree.Merges[i%(n-1)][i/(n-1)] - n + 1
		if merges[i] <= 0 {
			merges[i] = -merges[i] - n
		}
	}
	return value.WithClass(value.NewList(
		value.Named("merge", value.WithDim(value.Ints(merges...), n-1, 2)),
		value.Named("height", value.Of(tree.Heights)),
		value.Named("order", value.ToOneBased(tree.Order())), value.Named("labels", d.Attr("Labels")),
		value.Named("method", value.Str(method)),
		value.Named("call", c.MatchedCall()), value.Named("dist.method", d.Attr("method")),
	), "hclust")
}

func printTree(c *eval.Call) value.Value {
	tree := c.Arg("x")
	call := value.Field(tree, "call")
	if call != value.Null {
		c.Printf("\nCall:\n%s\n\n", value.Deparse(call))
	}
	for _, line := range [][2]string{{"Cluster method", "method"}, {"Distance", "dist.method"}} {
		v := value.Field(tree, line[1])
		if v.Len() == 1 {
			c.Printf("%s: %s \n", format.AlignLeft(line[0], 17), value.AsStrings(v)[0])
		}
	}
	c.Printf("Number of objects: %d \n\n", chart.ReadClusterTree(tree).CaseCount())
	return c.Invisible(tree)
}

// readClusterCounts returns the argument k, or the number of clusters of tree at each height in h.
func readClusterCounts(c *eval.Call, tree cluster.Tree) []int {
	counts := c.Ints("k")
	if !c.HasNonNull("k") {
		if !slices.IsSorted(tree.Heights) {
			panic(value.Errorf("the 'height' component of 'tree' is not sorted (increasingly)"))
		}
		counts = value.Map(c.Floats("h"), func(h float64) int {
			return 1 + len(slices.DeleteFunc(slices.Clone(tree.Heights), func(height float64) bool {
				return height <= h
			}))
		})
	}
	if len(counts) == 0 {
		panic(value.Errorf("either 'k' or 'h' must be specified"))
	} else if slices.Min(counts) < 1 || slices.Max(counts) > tree.CaseCount() {
		panic(value.Errorf("elements of 'k' must be between 1 and %d", tree.CaseCount()))
	}
	return counts
}

func readLeafNames(tree value.Value) []string {
	labels := value.Field(tree, "labels")
	if labels.Len() == value.Field(tree, "height").Len()+1 {
		return value.Labels(labels)
	}
	return nil
}

func cutTree(c *eval.Call) value.Value {
	tree := chart.ReadClusterTree(c.Arg("tree"))
	counts, titles := readClusterCounts(c, tree), c.Strings("h")
	groups := value.ToOneBased(slices.Concat(value.Map(counts, tree.Cut)...))
	if len(counts) == 1 {
		return value.WithNames(groups, readLeafNames(c.Arg("tree")))
	} else if c.HasNonNull("k") {
		titles = c.Strings("k")
	}
	return value.WithDimNames(value.WithDim(groups, tree.CaseCount(), len(counts)), nil, readLeafNames(c.Arg("tree")),
		titles)
}
