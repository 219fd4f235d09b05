package pcalg

import (
	"errors"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/learn"
)

const (
	testParams       = "suffStat, indepTest, alpha, labels, p, "
	skeletonMethods  = `c("stable", "original", "stable.fast"), `
	constraintParams = "fixedGaps = NULL, fixedEdges = NULL, NAdelete = TRUE, "
)

var learnerBuiltins = []eval.Builtin{
	{
		Name: "skeleton", Generic: eval.S3, Inert: "numCores",
		Params: testParams + "method = " + skeletonMethods + "m.max = Inf, " + constraintParams +
			"numCores = 1, verbose = FALSE",
		Fn: func(c *eval.Call) value.Value {
			learner, labels := readLearner(c, "method")
			fit, err := learner.FindSkeleton(c.Context())
			return newPCAlgo(c, checkFit(c, fit, err), labels)
		},
		Help: "Estimates the skeleton of a DAG by the adjacency search of the PC algorithm.\n\n" +
			"indepTest(x, y, S, suffStat) returns a p-value. gaussCItest, disCItest, binCItest and dsepTest run on " +
			"all cores, and there a test with too few cases, or with a variable that S determines, removes no edge.",
		Example: exampleData + "pcalg::skeleton(s, gaussCItest, 0.01, p = 5)",
	},
	{
		Name: "pc", Explain: explainByRunning, Inert: "numCores", Fn: runPC,
		Params: testParams + constraintParams + `m.max = Inf, u2pd = c("relaxed", "rand", "retry"), skel.method = ` +
			skeletonMethods + "conservative = FALSE, maj.rule = FALSE, solve.confl = FALSE, numCores = 1, " +
			"verbose = FALSE",
		Help: "Estimates the equivalence class of a DAG by the PC algorithm, with tests as in skeleton.\n\n" +
			"With solve.confl and either conservative or maj.rule, the result does not depend on the order of the " +
			"variables. verbose prints each test and orientation.",
		Example: examplePC + "fit",
	},
	{
		Name: "fci", Inert: "numCores", Fn: runFCI,
		Params: testParams + "skel.method = " + skeletonMethods + `type = c("normal", "anytime", "adaptive"), ` +
			constraintParams + "m.max = Inf, pdsep.max = Inf, rules = rep(TRUE, 10), doPdsep = TRUE, biCC = FALSE, " +
			"conservative = FALSE, maj.rule = FALSE, numCores = 1, selectionBias = TRUE, " +
			`jci = c("0", "1", "12", "123"), contextVars = NULL, verbose = FALSE`,
		Help: "Estimates a partial ancestral graph by the FCI algorithm, which allows latent and selection " +
			"variables.\n\nIts time is exponential in the size of the Possible-D-SEP sets; m.max and pdsep.max " +
			"bound it.",
		Example: exampleFCI + "fit@amat",
	},
	{
		Name: "rfci", Inert: "numCores",
		Params: testParams + "skel.method = " + skeletonMethods + constraintParams +
			"m.max = Inf, rules = rep(TRUE, 10), conservative = FALSE, maj.rule = FALSE, numCores = 1, verbose = FALSE",
		Fn: func(c *eval.Call) value.Value {
			learner, labels := readLearner(c, "skel.method")
			learner.ColliderRule = readColliderRule(c)
			fit, err := learner.RunRFCI(c.Context(), readRules(c))
			return newFCIAlgo(c, checkFit(c, fit, err), labels)
		},
		Help:    "Is a faster fci, which conditions only on small sets and so may retain more edges.",
		Example: exampleData + "rfci(s, gaussCItest, 0.01, p = 5)@amat",
	},
	{
		Name: "dag2pag", Params: "suffStat, indepTest, graph, L, alpha, rules = rep(TRUE, 10), verbose = FALSE",
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadDAG(c, "graph")
			observedNodes := indices.Complement(g.Len(), graphargs.ReadNodes(c, "L", g)...)
			learner, labels := newLearner(c, g.Len()), convert.GenerateNames("", len(observedNodes))
			learner.OnStep = readStepPrinter(c, labels)
			fit, err := learner.RunOnAncestors(c.Context(), g.Graph, observedNodes, readRules(c))
			return newFCIAlgo(c, checkFit(c, fit, err), labels)
		},
		Help:    "Returns the partial ancestral graph of a DAG whose nodes L are latent. indepTest must be its oracle.",
		Example: exampleDAG + "dag2pag(list(g = g), dsepTest, g, L = 1, alpha = 0.5)@amat",
	},
	{
		Name: "udag2pdag", Params: "gInput, verbose = FALSE",
		Fn: func(c *eval.Call) value.Value { return orientSkeleton(c, learn.RandomFallback) },
		Help: "Orients the result of skeleton. If the orientations fit no DAG, it returns the class of a random DAG " +
			"on the skeleton.",
		Example: exampleData + "udag2pdag(pcalg::skeleton(s, gaussCItest, 0.01, p = 5))",
	},
	{
		Name: "udag2pdagRelaxed", Unsupported: "unfVect orientCollider rules",
		Params: "gInput, verbose = FALSE, unfVect = NULL, solve.confl = FALSE, orientCollider = TRUE, " +
			"rules = rep(TRUE, 3)",
		Fn: func(c *eval.Call) value.Value {
			return orientSkeleton(c, graphargs.Choose(c.Bool("solve.confl"), learn.Bidirect, learn.Overwrite))
		},
		Help:    "Orients the result of skeleton as pc does by default.",
		Example: exampleData + "udag2pdagRelaxed(pcalg::skeleton(s, gaussCItest, 0.01, p = 5))",
	},
}

// readLabels reads the names of the variables from the arguments labels and p.
func readLabels(c *eval.Call) []string {
	if !c.Has("labels") && !c.Has("p") {
		panic(value.Errorf("need to specify 'labels' or 'p'"))
	}
	var labels []string
	if c.Has("labels") {
		labels = value.Labels(c.Vector("labels"))
	} else {
		convert.CheckNodeCount(c.Count("p"))
		labels = convert.GenerateNames("", c.Count("p"))
	}
	switch {
	case c.Has("p") && c.Count("p") != len(labels):
		panic(value.Errorf("'p' is not needed when 'labels' is specified, and must match length(labels)"))
	case len(labels) < 2:
		panic(value.Errorf("'labels' or 'p' must give at least 2 variables, not %d", len(labels)))
	}
	convert.CheckNodeCount(len(labels))
	graphargs.CheckDistinct(labels)
	return labels
}

// newLearner reads the test and its level.
func newLearner(c *eval.Call, nodeCount int) learn.CausalLearner {
	test, isNative := readTest(c, nodeCount)
	alpha := c.Float("alpha")
	if !(alpha >= 0 && alpha <= 1) {
		panic(c.NewArgumentError("alpha", "a significance level between 0 and 1"))
	}
	return learn.CausalLearner{NodeCount: nodeCount, Test: test, IsSequential: !isNative, Alpha: c.Float("alpha")}
}

// readLearner reads the arguments that skeleton, pc, fci and rfci share. methodParam selects the adjacency search.
func readLearner(c *eval.Call, methodParam string) (learner learn.CausalLearner, labels []string) {
	labels = readLabels(c)
	learner = newLearner(c, len(labels))
	learner.MissingPValue = float64(indices.OneIf(c.Bool("NAdelete")))
	learner.MaxConditioningSize = readLimit(c, "m.max")
	learner.FixedGaps = readPairs(c, "fixedGaps", len(labels))
	learner.FixedEdges = readPairs(c, "fixedEdges", len(labels))
	learner.IsOrderDependent = c.Choice(methodParam) == "original"
	learner.OnStep = readStepPrinter(c, labels)
	return learner, labels
}

func readColliderRule(c *eval.Call) learn.ColliderRule {
	switch {
	case c.Bool("conservative") && c.Bool("maj.rule"):
		panic(value.Errorf("only one of 'conservative' and 'maj.rule' can be TRUE"))
	case c.Bool("conservative"):
		return learn.Conservative
	case c.Bool("maj.rule"):
		return learn.Majority
	}
	return learn.FirstSeparator
}

func readRules(c *eval.Call) (rules learn.ZhangRules) {
	flags := value.AsBools(c.Vector("rules"))
	if len(flags) != len(rules) {
		panic(c.NewArgumentError("rules", "a logical vector of length 10"))
	}
	for i, flag := range flags {
		rules[i] = flag == value.True
	}
	return rules
}

// checkFit raises err, and warns of any degenerate tests in fit.
func checkFit(c *eval.Call, fit *learn.CausalFit, err error) *learn.CausalFit {
	if _, ok := errors.AsType[*learn.PossibleDSepError](err); ok {
		panic(value.Errorf("%v; set 'm.max' or 'pdsep.max', or use rfci", err))
	}
	value.Check(err)
	if fit.DegenerateCount > 0 {
		c.Warnf("%d tests were undefined and removed no edge: they had too few cases, a missing correlation, or a "+
			"variable that the conditioning set determines", fit.DegenerateCount)
	}
	return fit
}

func runPC(c *eval.Call) value.Value {
	learner, labels := readLearner(c, "skel.method")
	learner.ColliderRule = readColliderRule(c)
	var orientation learn.Orientation
	switch method := c.Choice("u2pd"); {
	case method == "relaxed":
		orientation.ConflictRule = graphargs.Choose(c.Bool("solve.confl"), learn.Bidirect, learn.Overwrite)
	case c.Bool("solve.confl") || learner.ColliderRule != learn.FirstSeparator:
		panic(value.Errorf(`'conservative', 'maj.rule' and 'solve.confl' need u2pd = "relaxed"`))
	default:
		orientation.ConflictRule = graphargs.Choose(method == "rand", learn.RandomFallback, learn.RetryOrders)
		orientation.Generator = args.Generator(c.Interp)
	}
	explainResult := watchPC(c, &learner, labels)
	fit, err := learner.RunPC(c.Context(), orientation)
	explainResult(checkFit(c, fit, err).Graph)
	return newPCAlgo(c, fit, labels)
}

func runFCI(c *eval.Call) value.Value {
	learner, labels := readLearner(c, "skel.method")
	learner.ColliderRule = readColliderRule(c)
	options := learn.FCIOptions{
		Rules: readRules(c), SkipsPossibleDSep: !c.Bool("doPdsep"), MaxPossibleDSep: readLimit(c, "pdsep.max"),
		IsAdaptive: c.Choice("type") == "adaptive", IsWithinBlocks: c.Bool("biCC"),
		ContextNodes:           readPositions(c, "contextVars", len(labels)),
		ContextAssumptionCount: slices.Index([]string{"0", "1", "12", "123"}, c.Choice("jci")),
	}
	switch isBounded := !math.IsInf(c.Float("m.max"), 1); {
	case c.Choice("type") == "anytime" && !isBounded:
		panic(value.Errorf(`type = "anytime" needs a finite 'm.max'`))
	case options.IsAdaptive && isBounded:
		panic(value.Errorf(`type = "adaptive" chooses 'm.max' itself, so it must be Inf`))
	}
	if !c.Bool("selectionBias") {
		clear(options.Rules[4:7])
	}
	fit, err := learner.RunFCI(c.Context(), options)
	return newFCIAlgo(c, checkFit(c, fit, err), labels)
}

func orientSkeleton(c *eval.Call, rule learn.ConflictRule) value.Value {
	fit := c.Object("gInput", "pcAlgo")
	g := args.ReadGraph(c, getSlot(fit, "graph"))
	orientation := learn.Orientation{
		ConflictRule: rule, Generator: args.Generator(c.Interp), OnStep: readStepPrinter(c, g.Names),
	}
	oriented := orientation.Orient(g.Skeleton(), readSeparators(fit, g.Len()))
	return value.WithS4Slot(fit, "graph", toGraphNEL(oriented, g.Names, false))
}
