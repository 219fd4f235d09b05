package pcalg

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/learn"
	"chordal/stats/linalg"
)

const (
	scoreClass   = "GaussL0penObsScore"
	exampleScore = exampleData + `score <- new("GaussL0penObsScore", x)` + "\n"
	exampleGES   = exampleScore + "fit <- ges(score)\n"
)

var gesBuiltins = []eval.Builtin{
	{
		Name: "new." + scoreClass, Inert: "use.cpp", Fn: newScore,
		Params: "data, nodes = colnames(data), lambda = 0.5 * log(nrow(data)), intercept = TRUE, use.cpp = TRUE",
		Help: `Is new("GaussL0penObsScore", data): the Gaussian log-likelihood minus lambda for each node and arc, ` +
			"which by default is BIC.",
		Example: exampleScore + "score$local.score(5, 1:2)",
	},
	{
		Name: "ges", Unsupported: "...", Fn: runGES,
		Params: `score, labels, fixedGaps = NULL, adaptive = c("none", "vstructures", "triples"), ` +
			`phase = c("forward", "backward", "turning"), iterate = length(phase) > 1, turning = NULL, ` +
			"maxDegree = integer(0), verbose = FALSE, ...",
		Help: "Estimates the equivalence class of a DAG by greedy equivalence search.\n\nThe result has the class, " +
			"essgraph, and one of its DAGs with estimated parameters, repr.",
		Example: exampleGES + "fit$repr$weight.mat()",
	},
}

func newScore(c *eval.Call) value.Value {
	x := convert.AsMatrix(c.Arg("data"), "data")
	if x.Rows < 2 || x.Cols == 0 || !x.IsFinite() {
		panic(c.NewArgumentError("data", "a matrix of finite numbers with at least 2 rows"))
	}
	convert.CheckNodeCount(x.Cols)
	nodes := convert.GenerateNames("", x.Cols)
	if c.HasNonNull("nodes") || value.IsFrame(c.Arg("data")) || value.DimLabels(c.Arg("data"), 1) != nil {
		nodes = c.Strings("nodes")
	}
	if len(nodes) != x.Cols {
		panic(c.NewArgumentError("nodes", "a vector with a name for each column of 'data'"))
	}
	means := make([]float64, x.Cols)
	var scatter linalg.Matrix
	if c.Bool("intercept") {
		means, scatter = linalg.ColumnMeans(x), linalg.Covariance(x, 1)
	} else {
		scatter = linalg.Gram(x)
	}
	v := slices.Index(scatter.Diagonal(), 0)
	if v >= 0 {
		panic(value.Errorf("the column %s of 'data' is constant, so its likelihood is unbounded", nodes[v]))
	}
	return newInstance(scoreClass, value.Named(".nodes", value.Of(nodes)), value.Named("pp.dat", value.NewList(
		value.Named("data", c.Arg("data")), value.Named("vertex.count", value.Int(x.Cols)),
		value.Named("total.data.count", value.Int(x.Rows)), value.Named("lambda", value.Num(c.NonNegative("lambda"))),
		value.Named("intercept", value.Lgl(c.Bool("intercept"))), value.Named("means", value.Of(means)),
		value.Named("centred.scatter", convert.FromMatrix(scatter, nil, nil)))))
}

// A gaussianScore is an instance of GaussL0penObsScore, unpacked.
type gaussianScore struct {
	learn.Gaussian
	learn.Score
	means []float64
}

func readScore(instance value.Value) gaussianScore {
	fields := getSlot(instance, "pp.dat")
	scatter := convert.AsSquareMatrix(value.Field(fields, "centred.scatter"), "score")
	data := learn.NewGaussianFromScatter(scatter, value.AsDoubles(value.Field(fields, "total.data.count"))[0])
	return gaussianScore{
		data, data.NewMaxLikelihoodScore(value.AsDoubles(value.Field(fields, "lambda"))[0]),
		value.AsDoubles(value.Field(fields, "means")),
	}
}

// readMaxDegrees reads the argument maxDegree: nothing, a fraction of caseCount, one limit, or one for each node.
func readMaxDegrees(c *eval.Call, nodeCount int, caseCount float64) []int {
	limits := c.Floats("maxDegree")
	if len(limits) == 0 {
		return nil
	}
	if len(limits) != 1 && len(limits) != nodeCount || !(slices.Min(limits) >= 0) {
		panic(c.NewArgumentError("maxDegree", "one non-negative number, or one for each node"))
	}
	return value.Map(slices.Repeat(limits, nodeCount/len(limits)), func(limit float64) int {
		return int(min(graphargs.Choose(limit < 1, math.Floor(limit*caseCount), limit), float64(nodeCount)))
	})
}

func runGES(c *eval.Call) value.Value {
	instance := c.Object("score", scoreClass)
	score, labels := readScore(instance), value.AsStrings(getSlot(instance, ".nodes"))
	if c.Has("labels") {
		labels = value.Labels(c.Vector("labels"))
	}
	if len(labels) != score.Len() {
		panic(c.NewArgumentError("labels", "a vector with a name for each variable"))
	}
	graphargs.CheckDistinct(labels)
	phaseNames := []string{"forward", "backward", "turning"}
	search := learn.GES{
		Score: score.Score, NodeCount: len(labels), Iterates: c.Bool("iterate"),
		FixedGaps:  readPairs(c, "fixedGaps", len(labels)),
		GapRule:    learn.GapRule(slices.Index([]string{"none", "vstructures", "triples"}, c.Choice("adaptive"))),
		MaxDegrees: readMaxDegrees(c, len(labels), score.Total()),
		Phases: value.Map(c.Strings("phase"), func(name string) learn.Phase {
			if value.PartialMatch(name, phaseNames) < 0 {
				panic(c.NewArgumentError("phase", `among "forward", "backward" and "turning"`))
			}
			return learn.Phase(value.PartialMatch(name, phaseNames))
		}),
	}
	if c.HasNonNull("turning") {
		search.Phases, search.Iterates = []learn.Phase{learn.ForwardPhase, learn.BackwardPhase}, c.Bool("turning")
		if c.Bool("turning") {
			search.Phases = append(search.Phases, learn.TurningPhase)
		}
	}
	if c.Bool("verbose") {
		search.OnMove = func(phase learn.Phase, arc learn.Arc, gain float64) {
			c.Printf("%s %s -> %s: the score rises by %.4f\n", []string{"Insert", "Delete", "Turn to"}[phase],
				labels[arc.From], labels[arc.To], gain)
		}
	}
	class := value.Must(search.Run(c.Context()))
	return value.NewList(
		value.Named("essgraph", newInstance("EssGraph", value.Named(".nodes", value.Of(labels)),
			value.Named(".in.edges", value.WithNames(listInEdges(class), labels)), value.Named(".score", instance))),
		value.Named("repr", fitParametricDAG(score, class.RepresentativeDAG(), labels)))
}
