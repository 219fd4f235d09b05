package igraph

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var spectralBuiltins = []eval.Builtin{
	{
		Name: "laplacian_matrix", Fn: computeLaplacian,
		Params: `graph, weights = NULL, sparse = TRUE, normalization = c("unnormalized", "symmetric", "left", ` +
			`"right"), normalized = FALSE`,
		Variants: []eval.Variant{{
			Name: "graph.laplacian", Params: "graph, normalized = FALSE, weights = NULL, sparse = TRUE",
		}},
		Help: "Returns the diagonal matrix of degrees minus the adjacency matrix. normalization divides its rows " +
			"(left), its columns (right) or both (symmetric) by the degrees or their square roots.",
		Example: `laplacian_matrix(ug(~a:b + b:c))`,
	},
	{
		Name: "eigen_centrality", Aliases: []string{"evcent"},
		Params: "graph, directed = FALSE, scale = TRUE, weights = NULL, options = NULL", Inert: "options",
		Fn: computeEigenCentrality,
		Help: "Scores each vertex in proportion to the sum of its neighbours' scores, ignoring directions. The " +
			"largest score is 1.",
		Example: `eigen_centrality(ug(~a:b:c + c:d))$vector`,
	},
	{
		Name: "page_rank", Aliases: []string{"page.rank"},
		Params: `graph, algo = c("prpack", "arpack"), vids, directed = TRUE, damping = 0.85, personalized = NULL, ` +
			`weights = NULL, options = NULL`,
		Inert: "algo options",
		Fn:    computePageRank,
		Help: "Returns the stationary distribution of a random walk that follows an edge with probability damping " +
			"and otherwise restarts at a random vertex.",
		Example: `page_rank(dag(~c:a:b + d:c))$vector`,
	},
}

func computeLaplacian(c *eval.Call) value.Value {
	w, normalization := graphargs.ReadView(c, "graph"), c.ChoiceInAnyCase("normalization")
	if c.Bool("normalized") {
		normalization = graphargs.Choose(w.Object().Directed, "left", "symmetric")
	}
	var rowExponent, columnExponent float64
	switch normalization {
	case "symmetric":
		rowExponent, columnExponent = 0.5, 0.5
	case "left":
		rowExponent = 1
	case "right":
		columnExponent = 1
	}
	n := w.Object().VertexCount
	cells := value.Make[float64](value.CheckLength(float64(n) * float64(n)))
	value.Check(w.Network().ComputeLaplacian(cells.V, readWeights(c, w), rowExponent, columnExponent))
	m := buildVertexMatrix(w, cells, value.Range(n), value.Range(n))
	return graphargs.Choose(c.Bool("sparse"), graphargs.MarkSparseIfMatrix(m), m)
}

func computeEigenCentrality(c *eval.Call) value.Value {
	w := graphargs.ReadView(c, "graph")
	if c.Bool("directed") && w.Object().Directed {
		panic(value.Errorf("'directed' must be FALSE; for scores that use edge directions, use page_rank()"))
	}
	if !c.Bool("scale") {
		c.Warnf("as in igraph, the scores are always scaled to a maximum of 1")
	}
	scores, eigenvalue, err := w.Network().EigenCentrality(c.Context(), readLengths(c, w))
	value.Check(err)
	return buildScoreList(w, scores, value.Range(len(scores)), eigenvalue)
}

func buildScoreList(w *graphargs.View, scores []float64, vertices []int, eigenvalue float64) value.Value {
	return value.NewList(value.Named("vector", w.AddVertexNames(value.Of(indices.Pick(scores, vertices)), vertices)),
		value.Named("value", value.Num(eigenvalue)))
}

func computePageRank(c *eval.Call) value.Value {
	w, damping := graphargs.ReadView(c, "graph"), c.Float("damping")
	if !(damping >= 0 && damping < 1) {
		panic(c.NewArgumentError("damping", "at least 0 and below 1"))
	}
	var teleportWeights []float64
	if c.HasNonNull("personalized") {
		teleportWeights = c.Floats("personalized")
		isInvalid := func(x float64) bool { return !(x >= 0) || math.IsInf(x, 1) }
		if len(teleportWeights) != w.Object().VertexCount || slices.ContainsFunc(teleportWeights, isInvalid) ||
			!slices.ContainsFunc(teleportWeights, func(x float64) bool { return x > 0 }) {
			panic(c.NewArgumentError("personalized", "a non-negative number for each vertex, with a positive sum"))
		}
	}
	scores := value.Must(w.Network().PageRank(c.Context(), readDirection(c), readLengths(c, w), damping,
		teleportWeights))
	return value.NewList(append(value.Fields(buildScoreList(w, scores, graphargs.ReadVertices(c, "vids", w), 1)),
		value.Named("options", value.Null))...)
}
