package bnlearn

import (
	"context"
	"fmt"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/progress"
	"chordal/stats/exact"
	"chordal/stats/learn"
)

const (
	arcConstraintParams = "whitelist = NULL, blacklist = NULL"
	// searchParams precede the parameters of one search algorithm, and searchLimitParams follow them.
	searchParams      = "x, start = NULL, " + arcConstraintParams + ", score = NULL, ..., debug = FALSE, "
	searchLimitParams = ", max.iter = Inf, maxp = Inf, optimized = TRUE, " + scoreParams
	testingParams     = "x, cluster, " + arcConstraintParams +
		", test = NULL, alpha = 0.05, ..., max.sx = NULL, debug = FALSE"
	constraintLearnerParams = testingParams + ", undirected = FALSE"
	skeletonParams          = testingParams + ", undirected = TRUE"
)

var learningBuiltins = []eval.Builtin{
	{
		Name: "hc", Explain: explainByRunning, Params: searchParams + "restart = 0, perturb = 1" + searchLimitParams,
		Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			return runScoreSearch(c, learn.Search{
				Restarts: c.Count("restart"), Perturbations: c.Count("perturb"), Generator: args.Generator(c.Interp),
			})
		},
		Help: "Learns a DAG by hill climbing: it adds, removes or reverses the arc that most increases the score, " +
			"until none does.\n\n" +
			"x is a data frame of factors or of numbers, or a table. whitelist and blacklist are the required and " +
			"the forbidden arcs, and maxp limits the number of parents. " +
			"With restart, it restarts the search after perturb random changes. See score for the scores. debug = " +
			"TRUE prints each move with its gain and the new score.",
		Example: `modelstring(hc(learning.test))`,
	},
	{
		Name: "tabu", Explain: explainByRunning,
		Params: searchParams + "tabu = 10, max.tabu = tabu" + searchLimitParams, Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			return runScoreSearch(c, learn.Search{
				TabuLength: c.Count("tabu"), MaxStepsWithoutImprovement: c.Count("max.tabu"),
			})
		},
		Help: "Learns a DAG by tabu search: like hc, but it continues from a local maximum, excluding the last " +
			"tabu networks, until max.tabu steps have not improved the score.",
		Example: `modelstring(tabu(coronary))`,
	},
	{
		Name: "gs", Params: constraintLearnerParams, Inert: "cluster", Unsupported: "...",
		Fn: newConstraintLearner(learn.GrowShrink),
		Help: "Learns an equivalence class from tests at level alpha, by growing and then shrinking each node's " +
			"Markov blanket.\n\n" +
			"Arcs whose direction is not identifiable stay undirected. See ci.test for the tests. max.sx limits the " +
			"number of variables conditioned on. debug = TRUE prints each test with its p-value.",
		Example: `arcs(gs(learning.test))`,
	},
	{
		Name: "iamb", Params: constraintLearnerParams, Inert: "cluster", Unsupported: "...",
		Fn:      newConstraintLearner(learn.IAMB),
		Help:    "Like gs, but adds the most dependent node to a Markov blanket first.",
		Example: `arcs(iamb(learning.test))`,
	},
	{
		Name: "pc.stable", Explain: explainByRunning, Params: constraintLearnerParams, Inert: "cluster",
		Unsupported: "...",
		Fn:          newConstraintLearner(learn.StablePC),
		Help: "Learns an equivalence class by the PC algorithm, which removes the arcs of the complete graph with " +
			"separating sets of increasing size.",
		Example: `arcs(pc.stable(learning.test))`,
	},
	{
		Name: "ntests", Params: "x", Fn: func(c *eval.Call) value.Value {
			return value.Field(structureArg(c, "x").learning, "ntests")
		},
		Help: "Counts the tests or scores that were computed to learn a network.", Example: `ntests(gs(learning.test))`,
	},
	{
		Name: "chow.liu", Params: "x, " + arcConstraintParams + ", mi = NULL, debug = FALSE",
		Fn: newPairwiseLearner(learn.ChowLiu),
		Help: "Learns the undirected tree of maximum likelihood, from the mutual information of each pair of " +
			"variables.",
		Example: `arcs(chow.liu(learning.test))`,
	},
	{
		Name: "aracne", Params: "x, " + arcConstraintParams + ", mi = NULL, debug = FALSE",
		Fn: newPairwiseLearner(learn.Aracne),
		Help: "Learns an undirected graph by removing, from each triple of variables, the pair with the minimum " +
			"mutual information.",
		Example: `arcs(aracne(learning.test))`,
	},
}

// A learningInput holds the data and arc constraints of one call of a structure learning algorithm.
type learningInput struct {
	sample
	ctx              context.Context
	constraints      learn.ArcConstraints
	constraintFields []value.Arg // the whitelist and blacklist, for the learning record
}

func newLearningInput(c *eval.Call) learningInput {
	data := network.AsFrame(c, c.Arg("x"))
	if c.State[resamplingState]().isActive && convert.FindFrequencyColumn(data) >= 0 {
		data = convert.WithFrequencyAsVariable(data) // counts were expanded to cases before resampling
	}
	data = args.ResolveFrequencyColumn(c, data)
	l := learningInput{sample: newSample(c, data, network.ReadLearnableNames(data, "x"), "x"), ctx: c.Context()}
	if c.State[resamplingState]().isActive {
		l.ctx = progress.Suppress(l.ctx)
	}
	whitelist, blacklist := l.ReadArcs(c.Arg("whitelist"), "whitelist"), l.ReadArcs(c.Arg("blacklist"), "blacklist")
	requiredStructure := newStructure(l.Universe, whitelist, value.Null).requireAcyclic()
	l.constraints = learn.NewArcConstraints(len(l.Domain), requiredStructure.arcs, blacklist)
	// The effective blacklist is recorded: it excludes whitelisted arcs, and includes the reverse of each
	// directed one.
	blacklist = slices.DeleteFunc(blacklist, func(a learn.Arc) bool {
		return requiredStructure.graph.Has(graphs.Directed, a.From, a.To) ||
			requiredStructure.graph.Has(graphs.Undirected, a.From, a.To)
	})
	for _, a := range requiredStructure.selectArcs(graphs.Directed) {
		reversedArc := a.Reverse()
		if !slices.Contains(blacklist, reversedArc) {
			blacklist = append(blacklist, reversedArc)
		}
	}
	l.constraintFields = []value.Arg{
		value.Named("whitelist", buildConstraintMatrix(l.Universe, whitelist)),
		value.Named("blacklist", buildConstraintMatrix(l.Universe, blacklist)),
	}
	return l
}

// buildConstraintMatrix returns arcs as the whitelist or blacklist of a learning record: a matrix, or NULL if there are
// none.
func buildConstraintMatrix(u *network.Universe, arcs []learn.Arc) value.Value {
	if len(arcs) == 0 {
		return value.Null
	}
	return buildArcMatrix(u, arcs)
}

// restrictLearningRecord returns the learning record of s with its whitelist and blacklist restricted to
// retainedNodes, which are renamed to the nodes of u.
func (s structure) restrictLearningRecord(retainedNodes []int, u *network.Universe) value.Value {
	learning := s.learning
	for _, name := range []string{"whitelist", "blacklist"} {
		var arcs []learn.Arc
		for _, a := range s.readRecordedArcs(name) {
			from, to := slices.Index(retainedNodes, a.From), slices.Index(retainedNodes, a.To)
			if from >= 0 && to >= 0 {
				arcs = append(arcs, learn.Arc{From: from, To: to})
			}
		}
		if value.Field(learning, name) != value.Null {
			learning = network.WithElements(learning, value.Named(name, buildConstraintMatrix(u, arcs)))
		}
	}
	return learning
}

func (s structure) readRecordedArcs(listName string) []learn.Arc {
	return s.ReadArcs(value.Field(s.learning, listName), "x")
}

func (l learningInput) buildResult(arcs []learn.Arc, learning value.Value, extraFields ...value.Arg) value.Value {
	return newStructure(l.Universe, arcs,
		network.WithElements(learning, append(l.constraintFields, extraFields...)...)).toValue()
}

func runScoreSearch(c *eval.Call, search learn.Search) value.Value {
	l := newLearningInput(c)
	learning, maxParents := value.Value(value.Null), unboundedCountArg(c, "maxp")
	var start []learn.Arc
	if c.HasNonNull("start") {
		s := dagArg(c, "start").reindexNodes(l.Universe)
		for v, node := range s.Domain {
			if s.graph.Parents(v).Len() > maxParents {
				panic(value.Errorf("in 'start', '%s' has more parents than 'maxp'", node.Name))
			}
		}
		start, learning = s.arcs, s.learning
	}
	score := scoreArg(c, "score", l.sample, learning, "nal-bic")
	search.Score = score.Score
	search.ArcConstraints = l.constraints
	search.MaxParents = maxParents
	search.MaxSteps = unboundedCountArg(c, "max.iter")
	trace(c, func(t tracer) {
		t.printf("%s on %d nodes with the score %s", c.Name(), len(l.Domain), score.name)
		search.OnStep = func(step learn.Step) { t.printStep(l.Universe, step) }
	})
	explainResult := watchScoreSearch(c, l, &search, score.name)
	arcs, evaluationCount, err := search.Run(l.ctx, len(l.Domain), start)
	value.Check(err)
	explainResult(arcs)
	trace(c, func(t tracer) {
		bestScore := exact.Sum(score.ComputeTerms(newStructure(l.Universe, arcs, value.Null).graph))
		t.printf("best score %s, after %d evaluations", t.formatNumber(bestScore), evaluationCount)
	})
	return c.Invisible(l.buildResult(arcs, newLearningRecord(c.Name(), score.name, evaluationCount, score.args),
		value.Named("optimized", value.Lgl(c.Bool("optimized")))))
}

func newConstraintLearner(method learn.Method) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		checkCluster(c)
		l := newLearningInput(c)
		test := testArg(c, l.listTestNames())
		search := learn.ConstraintLearner{
			Method: method, Statistic: test.statistic, ArcConstraints: l.constraints, Alpha: c.Float("alpha"),
			MaxConditioningSize: len(l.Domain), Undirected: c.Bool("undirected"),
		}
		if !(search.Alpha > 0 && search.Alpha < 1) {
			panic(c.NewArgumentError("alpha", "between 0 and 1"))
		}
		if (method == learn.MaxMinPC || method == learn.HitonPC) && !search.Undirected {
			panic(value.Errorf("%s finds only the skeleton; for directions, use mmhc or pc.stable", c.Name()))
		}
		if c.HasNonNull("max.sx") {
			search.MaxConditioningSize = unboundedCountArg(c, "max.sx")
		}
		trace(c, func(t tracer) {
			t.printf("%s on %d nodes with the test %s at level %s", c.Name(), len(l.Domain), test.name,
				t.formatNumber(search.Alpha))
			search.OnTest = func(u, v int, conditioningSet []int, result learn.Test) {
				t.printTest(l.SelectNames(append([]int{u, v}, conditioningSet...)), result.P())
			}
		})
		explainResult := watchPC(c, l, &search)
		g, testCount, err := search.Run(l.ctx, l.data)
		value.Check(err)
		explainResult(g)
		trace(c, func(t tracer) { t.printGraphSize(fmt.Sprintf("result of %d tests", testCount), g) })
		learning := newLearningRecord(c.Name(), test.name, testCount,
			[]value.Arg{value.Named("alpha", value.Num(search.Alpha))})
		return c.Invisible(
			l.buildResult(listArcs(g), learning, value.Named("undirected", value.Lgl(search.Undirected))))
	}
}

func newPairwiseLearner(
	learnGraph func(context.Context, learn.Data, learn.ArcConstraints) (*graphs.Graph, error),
) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		l, estimator := newLearningInput(c), "mi-g"
		if l.isDiscrete() {
			estimator = "mi"
		}
		if c.HasNonNull("mi") {
			c.OneOf("mi", estimator)
		}
		g := value.Must(learnGraph(l.ctx, l.data, l.constraints))
		var arcs []learn.Arc
		for _, e := range g.Edges() {
			trace(c, func(t tracer) { t.printf("select %s", formatEdge(l.Universe, g, e.From, e.To)) })
			arcs = append(arcs, learn.Arc{From: e.From, To: e.To}, learn.Arc{From: e.To, To: e.From})
		}
		pairCount := len(l.Domain) * (len(l.Domain) - 1) / 2
		trace(c, func(t tracer) {
			t.printGraphSize(fmt.Sprintf("result of the mutual information of %d pairs", pairCount), g)
		})
		return c.Invisible(
			l.buildResult(
				arcs, newLearningRecord(c.Name(), estimator, pairCount,
					[]value.Arg{value.Named("estimator", value.Str(estimator))})))
	}
}
