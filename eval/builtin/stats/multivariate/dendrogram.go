package multivariate

import (
	"cmp"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/stats/cluster"
)

var dendrogramBuiltins = []eval.Builtin{
	{
		Name: "plot.hclust",
		Params: `x, labels = NULL, hang = 0.1, check = TRUE, axes = TRUE, frame.plot = FALSE, ann = TRUE, ` +
			`main = "Cluster Dendrogram", sub = NULL, xlab = NULL, ylab = "Height", ...`,
		Inert: "hang check frame.plot", Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			r.SetDefault("main", value.Str("Cluster Dendrogram"))
			r.SetDefault("ylab", value.Str("Height"))
			return drawTree(r, chart.ReadClusterTree(r.Arg("x")), readLeafNames(r.Arg("x")))
		}),
		Help: "Draws a tree from hclust.", Example: `plot(hclust(dist(t(mathmark))))`,
	},
	{
		Name: "plot.dendrogram",
		Params: `x, type = c("rectangle", "triangle"), center = FALSE, edge.root = is.leaf(x) || !is.null(attr(x, ` +
			`"edgetext")), nodePar = NULL, edgePar = list(), leaflab = c("perpendicular", "textlike", "none"), ` +
			`dLeaf = NULL, xlab = "", ylab = "", xaxt = "n", yaxt = "s", horiz = FALSE, frame.plot = FALSE, xlim, ` +
			`ylim, ...`,
		Inert: "type center edge.root nodePar edgePar dLeaf xaxt frame.plot",
		Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			if r.Choice("leaflab") == "none" {
				r.SetDefault("labels", value.Lgl(false))
			}
			tree, names := convertDendrogram(r.Arg("x"))
			return drawTree(r, tree, names)
		}),
		Help:    "Draws a dendrogram, horizontally if horiz = TRUE.",
		Example: `plot(as.dendrogram(hclust(dist(t(mathmark)))))`,
	},
	{
		Name: "as.dendrogram", Params: "object, ...", Generic: eval.S3, Fn: asDendrogram,
		Help:    "Turns a tree from hclust into nested lists.",
		Example: "as.dendrogram(hclust(dist(c(1, 2, 6))))",
	},
	{
		Name: "print.dendrogram", Params: `x, digits = getOption("digits"), ...`, Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			formatAttribute := func(name string) string {
				return chart.RecycleAt(
					value.AsStrings(c.InvokeOn("format", x.Attr(name), value.Named("digits", c.Arg("digits")))), 0)
			}
			if x.Type() == value.ListType {
				c.Printf("'dendrogram' with %d branches and %s members total, at height %s \n", x.Len(),
					formatAttribute("members"), formatAttribute("height"))
			} else {
				c.Printf("'dendrogram' leaf '%s', at height %s \n", formatAttribute("label"), formatAttribute("height"))
			}
			return c.Invisible(x)
		},
		Help: "Prints the size and height of a dendrogram.", Example: `as.dendrogram(hclust(dist(t(mathmark))))`,
	},
	{
		Name: "order.dendrogram", Params: "x", Fn: func(c *eval.Call) value.Value {
			if !value.Inherits(c.Arg("x"), "dendrogram") {
				panic(c.NewArgumentError("x", "a dendrogram"))
			}
			return value.Unlist(value.WithoutAttributes(c.Arg("x")), true, false)
		},
		Help:    "Lists a dendrogram's cases from left to right.",
		Example: `order.dendrogram(as.dendrogram(hclust(dist(t(mathmark)))))`,
	},
	{
		Name: "labels.dendrogram", Params: "object, ...",
		Fn:      func(c *eval.Call) value.Value { return value.Concat(appendLeafLabels(nil, c.Arg("object"))...) },
		Help:    "Lists the labels of a dendrogram's cases from left to right.",
		Example: `labels(as.dendrogram(hclust(dist(t(mathmark)))))`,
	},
	{
		Name:        "rect.hclust",
		Params:      "tree, k = NULL, which = NULL, x = NULL, h = NULL, border = 2, cluster = NULL, ...",
		Unsupported: "cluster", Fn: chart.WrapDrawing(outlineClusters),
		Help: "Draws a rectangle around each cluster of the plotted tree, and returns their cases. which selects " +
			"clusters by index, from the left.",
		Example: "h <- hclust(dist(t(mathmark)))\nplot(h)\nrect.hclust(h, k = 2)",
	},
}

func asDendrogram(c *eval.Call) value.Value {
	if value.Inherits(c.Arg("object"), "dendrogram") {
		return c.Arg("object")
	}
	return buildDendrogram(chart.ReadClusterTree(c.Arg("object")), readLeafNames(c.Arg("object")))
}

// buildDendrogram returns tree as R's nested lists. If names is nil, the leaves are labelled by index.
func buildDendrogram(tree cluster.Tree, names []string) value.Value {
	var nodes []value.Value
	memberCounts, midpoints := slices.Repeat([]int{1}, tree.CaseCount()), make([]float64, tree.CaseCount())
	for i := range tree.CaseCount() {
		var label value.Value = value.Int(i + 1)
		if names != nil {
			label = value.Str(names[i])
		}
		nodes = append(nodes, value.WithAttrs(value.Int(i+1), value.Named("label", label),
			value.Named("members", value.Int(1)), value.Named("height", value.Num(0)),
			value.Named("leaf", value.Lgl(true)), value.Named("class", value.Str("dendrogram"))))
	}
	for i, merge := range tree.Merges {
		left, right := merge[0], merge[1]
		memberCounts, midpoints = append(memberCounts, memberCounts[left]+memberCounts[right]),
			append(midpoints, (float64(memberCounts[left])+midpoints[left]+midpoints[right])/2)
		nodes = append(nodes, value.WithAttrs(value.ListOf(nodes[left], nodes[right]),
			value.Named("members", value.Int(memberCounts[len(nodes)])),
			value.Named("midpoint", value.Num(midpoints[len(nodes)])),
			value.Named("height", value.Num(tree.Heights[i])), value.Named("class", value.Str("dendrogram"))))
	}
	return nodes[len(nodes)-1]
}

func appendLeafLabels(labels []value.Value, node value.Value) []value.Value {
	if node.Type() != value.ListType {
		return append(labels, node.Attr("label"))
	}
	for _, branch := range value.AsList(node) {
		labels = appendLeafLabels(labels, branch)
	}
	return labels
}

// convertDendrogram converts root to a tree whose cases are indexed in the order of their leaf numbers.
func convertDendrogram(root value.Value) (tree cluster.Tree, names []string) {
	cases := slices.Sorted(slices.Values(value.AsInts(value.Unlist(value.WithoutAttributes(root), true, false))))
	if len(slices.Compact(slices.Clone(cases))) != len(cases) || len(cases) < 2 {
		panic(value.Errorf("a dendrogram needs two or more leaves, each with its own number"))
	}
	names = make([]string, len(cases))
	var visit func(node value.Value) int
	visit = func(node value.Value) int {
		if node.Type() != value.ListType && node.Len() == 1 {
			i, _ := slices.BinarySearch(cases, value.AsInts(node)[0])
			names[i] = chart.RecycleAt(chart.FormatLabels(node.Attr("label")), 0)
			return i
		} else if node.Len() != 2 || node.Type() != value.ListType {
			panic(value.Errorf("each internal node of a dendrogram must have two branches"))
		}
		merge := [2]int{visit(value.AsList(node)[0]), visit(value.AsList(node)[1])}
		tree.Merges = append(tree.Merges, merge)
		tree.Heights = append(tree.Heights, chart.RecycleAt(chart.AsNumbers("height", node.Attr("height")), 0))
		return len(cases) + len(tree.Merges) - 1
	}
	visit(root)
	return tree, names
}

// drawBranches draws tree. toPoint maps a 1-based leaf position and a fraction of the tree's height to plot
// coordinates.
func drawBranches(r *chart.Request, tree cluster.Tree, toPoint func(position, fraction float64) plot.Point) {
	if len(tree.Merges) == 0 {
		return
	}
	positions := make([]float64, tree.CaseCount())
	fractions := make([]float64, tree.CaseCount())
	maxHeight := cmp.Or(slices.Max(tree.Heights), 1)
	for position, leaf := range tree.Order() {
		positions[leaf] = float64(position + 1)
	}
	for i, merge := range tree.Merges {
		a, b, fraction := merge[0], merge[1], tree.Heights[i]/maxHeight
		r.Add(plot.Line{
			Pen: plot.NewThinPen(chart.Black()),
			Points: []plot.Point{
				toPoint(positions[a], fractions[a]), toPoint(positions[a], fraction), toPoint(positions[b], fraction),
				toPoint(positions[b], fractions[b]),
			},
		})
		positions, fractions = append(positions, (positions[a]+positions[b])/2), append(fractions, fraction)
	}
}

func drawTree(r *chart.Request, tree cluster.Tree, names []string) value.Value {
	isHorizontal, maxHeight := r.Flag("horiz", false), cmp.Or(slices.Max(tree.Heights), 1)
	positions := []float64{0.5, float64(tree.CaseCount()) + 0.5}
	heights := []float64{0, maxHeight}
	leafSide := plot.Bottom
	heightSide := plot.Left
	if isHorizontal {
		r.SetDefault("xlim", value.Of([]float64{maxHeight, 0}))
		positions, heights, leafSide, heightSide = heights, positions, plot.Right, plot.Bottom
	}
	r.OpenWindow(positions, heights, 2, 3, 2, 1)
	drawBranches(r, tree, func(position, fraction float64) plot.Point {
		return chart.OrientPoint(isHorizontal, position, fraction*maxHeight)
	})
	r.AddAxes(r.NewAxis(heightSide, nil, nil))
	if !value.Identical(r.ChartOption("labels"), value.Lgl(false)) {
		r.AddTickLabels(leafSide, chart.GenerateSequence(tree.CaseCount()), r.LabelOption("labels", names...),
			tree.Order())
	}
	return r.AddTitles("", "")
}

func outlineClusters(r *chart.Request) value.Value {
	if r.HasNonNull("k") == r.HasNonNull("h") {
		panic(value.Errorf("specify exactly one of 'k' and 'h'"))
	}
	tree := chart.ReadClusterTree(r.Arg("tree"))
	k, n, order := readClusterCounts(r.Call, tree)[0], tree.CaseCount(), tree.Order()
	if k < 2 || k >= n {
		panic(value.Errorf("k must be between 2 and %d", n-1))
	}
	r.SetDefault("border", value.Int(2))
	groups, top, pens := tree.Cut(k), (tree.Heights[n-k-1]+tree.Heights[n-k])/2, r.BorderPens()
	var starts []int // the leaf position at which each cluster starts
	for position, leaf := range order {
		if position == 0 || groups[leaf] != groups[order[position-1]] {
			starts = append(starts, position)
		}
	}
	starts = append(starts, n)
	cases := value.WithNames(value.Sequence(1, n), readLeafNames(r.Arg("tree")))
	var clusters []value.Value
	if r.HasOption("x") {
		if r.HasOption("which") {
			panic(value.Errorf("specify exactly one of 'which' and 'x'"))
		}
		r.SetDefault("which", value.Ints(value.Map(r.Numbers("x"), func(x float64) int {
			clusterNumber, _ := slices.BinarySearch(starts, int(math.Ceil(x)))
			return clusterNumber
		})...))
	}
	r.SetDefault("which", value.Sequence(1, k))
	for i, clusterNumber := range r.Numbers("which") {
		if !(clusterNumber >= 1 && clusterNumber <= float64(k)) {
			panic(value.Errorf("all elements of 'which' must be between 1 and %d", k))
		}
		first, end := starts[int(clusterNumber)-1], starts[int(clusterNumber)]
		box := plot.Rect{
			Min: plot.Pt(float64(first)+0.66, r.Panel().Y.FromFraction(0.01)), Max: plot.Pt(float64(end)+0.33, top),
		}
		r.Add(plot.Polygon{Points: box.Corners(), Pen: pens(i)})
		clusters = append(clusters, value.Select(cases, slices.Sorted(slices.Values(order[first:end]))))
	}
	return value.Of(clusters)
}
