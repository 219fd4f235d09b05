package bnlearn

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/exact"
	"chordal/stats/learn"
)

// scoreParams declares the parameters of the scores.
const scoreParams = `k = NULL, iss = 1, iss.mu = 1, iss.w = NULL, prior = "uniform"`

var scoreBuiltins = []eval.Builtin{
	{
		Name: "score.bn", Aliases: []string{"score.default"},
		Params: "x, data, type = NULL, ..., by.node = FALSE, debug = FALSE, " + scoreParams, Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			s, data := readDAGAndSample(c, "x")
			terms := scoreArg(c, "type", data, s.learning, "pnal").ComputeTerms(s.graph)
			trace(c, func(t tracer) {
				t.printFamilies(s, func(v int) string { return "score " + t.formatNumber(terms[v]) })
			})
			if c.Bool("by.node") {
				return value.WithNames(value.Of(terms), s.Names())
			}
			return value.Num(exact.Sum(terms))
		},
		Help:    "Scores a DAG on data; see score. With by.node, it returns each node's term.",
		Example: exampleDAG + `score(net, learning.test, by.node = TRUE)`,
	},
	{
		Name: "score", Params: "x, ...", Generic: eval.S3,
		Help: "Scores a DAG on data, with the arguments of score.bn. Larger is better.\n\n" +
			`For factors, type is "bic" (the default), "aic", "loglik", "bde" or "k2"; ` +
			`for numbers, "bic-g", "aic-g", "loglik-g" or "bge". ` +
			"BIC and AIC are the log-likelihood minus k for each parameter, so they are minus half of what BIC() " +
			"gives for other models. iss is the imaginary sample size of the prior. " +
			"The options are by default those that x was learned with, if that was by the same score.\n\n" +
			`With missing values, "nal" averages each node's log-likelihood over the rows in which its family is ` +
			`observed. "pnal", then the default, subtracts k for each parameter, divided by the number of rows. ` +
			`"nal-bic", then the default of hc and tabu, adds up each parent's gain in BIC per row, ` +
			`comparing families on equal rows. For numbers, add "-g". The other scores use the complete rows.`,
		Example: exampleDAG + `score(net, learning.test, type = "bde", iss = 10)`,
	},
	{
		Name: "BF", Params: "num, den, data, score = NULL, ..., log = TRUE, " + scoreParams, Unsupported: "...",
		Fn: computeBayesFactor,
		Help: `Gives the Bayes factor of one DAG against another, ` +
			`by default as a logarithm. The score is "bde" or "k2" for factors, and "bge" for numbers.`,
		Example: exampleDAG + `BF(net, empty.graph(nodes(net)), learning.test)`,
	},
	{
		Name: "logLik.bn", Aliases: []string{"AIC.bn", "BIC.bn"}, Params: "object, data, ..., k = 1",
		Unsupported: "...", Fn: func(c *eval.Call) value.Value {
			s, data := readDAGAndSample(c, "object")
			data = data.selectCompleteCases()
			return value.Num(
				exact.Sum(
					learn.NewPenalizedScore(data.data, computePenalty(c, data.data.Total())).ComputeTerms(s.graph)))
		},
		Help:    "Returns the log-likelihood, AIC or BIC of a DAG on data, with the sign and scale of score.",
		Example: exampleDAG + `BIC(net, learning.test)`,
	},
	{
		Name: "nparams", Params: "x, data, debug = FALSE", Fn: func(c *eval.Call) value.Value {
			if value.Inherits(c.Arg("x"), "bn.fit") {
				f := fittedArg(c, "x")
				trace(c, func(t tracer) { t.printDistributions(f) })
				return value.Num(f.ParameterCount())
			}
			s, data := readDAGAndSample(c, "x")
			parameterCounts := learn.Score{Local: data.data.Parameters}.ComputeTerms(s.graph)
			trace(c, func(t tracer) {
				t.printFamilies(s, func(v int) string {
					return t.formatNumber(parameterCounts[v]) + " free parameters"
				})
			})
			return value.Num(exact.Sum(parameterCounts))
		},
		Help:    "Counts the free parameters of a fitted network, or of a DAG for some data.",
		Example: exampleDAG + `nparams(net, learning.test)`,
	},
	{
		Name: "arc.strength", Params: "x, data, criterion = NULL, ..., debug = FALSE, alpha = 0.05, " + scoreParams,
		Unsupported: "...", Fn: computeArcStrengths,
		Help: "Measures each arc of a DAG: by the p-value of a test given the node's other parents, or by the change " +
			"in a score if it were removed.\n\n" +
			"Lower is stronger. The criterion is by default the one that the network was learned with.",
		Example: exampleDAG + `arc.strength(net, learning.test, criterion = "bic")`,
	},
}

func readDAGAndSample(c *eval.Call, name string) (structure, sample) {
	s := dagArg(c, name)
	return s, newSample(c, c.Arg("data"), s.Names(), "data")
}

func computeBayesFactor(c *eval.Call) value.Value {
	num, data := readDAGAndSample(c, "num")
	den, scores := dagArg(c, "den").reindexNodes(num.Universe), []string{"bge"}
	if data.isDiscrete() {
		scores = []string{"bde", "k2"}
	}
	name := scores[0]
	if c.HasNonNull("score") {
		name = c.OneOf("score", scores...)
	}
	score := newScore(c, name, data, num.learning)
	logFactor := exact.Sum(score.ComputeTerms(num.graph)) - exact.Sum(score.ComputeTerms(den.graph))
	if c.Bool("log") {
		return value.Num(logFactor)
	}
	return value.Num(math.Exp(logFactor))
}

// computePenalty returns the penalty per parameter for the called method: 0 for logLik, k for AIC, and
// log(caseCount)/2 for BIC.
func computePenalty(c *eval.Call, caseCount float64) float64 {
	switch {
	case strings.HasPrefix(c.Name(), "AIC"):
		return network.FiniteNonNegativeArg(c, "k")
	case strings.HasPrefix(c.Name(), "BIC"):
		return math.Log(caseCount) / 2
	}
	return 0
}

type namedScore struct {
	learn.Score
	name string
	args []value.Arg
}

// listScoreNames returns the scores that apply to s, with the default first.
func (s sample) listScoreNames() []string {
	if s.isDiscrete() {
		return []string{"bic", "aic", "loglik", "bde", "k2", "nal", "pnal", "nal-bic"}
	}
	return []string{"bic-g", "aic-g", "loglik-g", "bge", "nal-g", "pnal-g", "nal-bic-g"}
}

// scoreArg returns the score in the argument name. The default is BIC, or incompleteDefault if s has incomplete rows.
func scoreArg(c *eval.Call, name string, s sample, learning value.Value, incompleteDefault string) namedScore {
	if c.HasNonNull(name) {
		return newScore(c, c.OneOf(name, s.listScoreNames()...), s, learning)
	}
	if s.readCompleteCases != nil {
		if !s.isDiscrete() {
			incompleteDefault += "-g"
		}
		return newScore(c, incompleteDefault, s, learning)
	}
	return newScore(c, s.listScoreNames()[0], s, learning)
}

// readLearningOption returns the numeric option in the record learning, or defaultValue if it is not recorded.
func readLearningOption(learning value.Value, option string, defaultValue float64) float64 {
	recordedValue := value.Field(value.Field(learning, "args"), option)
	if recordedValue.Len() == 1 {
		return value.AsDoubles(recordedValue)[0]
	}
	return defaultValue
}

// newScore returns the score called name on s, with the arguments in scoreParams. If learning records the
// same score, its options replace the defaults.
func newScore(c *eval.Call, name string, s sample, learning value.Value) namedScore {
	score := namedScore{name: name}
	// readOption reads and records a numeric option, which must exceed lowerBound.
	readOption := func(option string, optionValue, lowerBound float64) float64 {
		if c.HasNonNull(option) {
			optionValue = network.FiniteNonNegativeArg(c, option)
		} else if slices.Contains(value.Labels(value.Field(learning, "test")), name) {
			optionValue = readLearningOption(learning, option, optionValue)
		}
		if optionValue <= lowerBound {
			panic(c.NewArgumentError(option, "more than "+value.NumberToString(lowerBound)))
		}
		score.args = append(score.args, value.Named(option, value.Num(optionValue)))
		return optionValue
	}
	prior := value.Named("prior", value.Str(c.OneOf("prior", "uniform")))
	if !slices.Contains([]string{"nal", "pnal", "nal-bic"}, strings.TrimSuffix(name, "-g")) {
		s = s.selectCompleteCases()
	}
	discrete, _ := s.asDiscrete()
	switch nodeCount := float64(s.data.Len()); strings.TrimSuffix(name, "-g") {
	case "bic":
		score.Score = learn.NewPenalizedScore(s.data, readOption("k", math.Log(s.data.Total())/2, math.Inf(-1)))
	case "aic":
		score.Score = learn.NewPenalizedScore(s.data, readOption("k", 1, math.Inf(-1)))
	case "loglik":
		score.Score = learn.NewPenalizedScore(s.data, 0)
	case "nal":
		score.Score = learn.NewNodeAverageScore(s.data, 0)
	case "pnal":
		score.Score = learn.NewNodeAverageScore(s.data,
			readOption("k", math.Pow(s.data.Total(), -0.25)/nodeCount, math.Inf(-1)))
	case "nal-bic":
		score.Score = learn.NewNodeAverageBIC(s.data)
	case "k2":
		score.Score = discrete.K2()
	case "bde":
		score.args = []value.Arg{prior}
		score.Score = discrete.BDeu(readOption("iss", 1, 0))
	case "bge":
		score.args = []value.Arg{prior}
		score.Score = s.data.(learn.Gaussian).BGe(readOption("iss.mu", 1, 0),
			readOption("iss.w", nodeCount+2, nodeCount+1))
	}
	for _, optionName := range []string{"k", "iss", "iss.mu", "iss.w"} {
		if c.HasNonNull(optionName) && value.Field(value.NewList(score.args...), optionName) == value.Null {
			c.Warnf("the score \"%s\" does not use '%s'", name, optionName)
		}
	}
	return score
}

func computeArcStrengths(c *eval.Call) value.Value {
	s, data := readDAGAndSample(c, "x")
	criteria := slices.Concat(data.listTestNames(), data.listScoreNames())
	criterion := value.Labels(value.Field(s.learning, "test"))
	if c.HasNonNull("criterion") {
		criterion = []string{c.OneOf("criterion", criteria...)}
	} else if len(criterion) != 1 || !slices.Contains(criteria, criterion[0]) {
		criterion = criteria
	}
	method, threshold := "test", network.FiniteNonNegativeArg(c, "alpha")
	if !c.Has("alpha") {
		threshold = readLearningOption(s.learning, "alpha", threshold)
	}
	computeStrength := func(a learn.Arc, otherParents []int) float64 {
		test := findTest(criterion[0])
		if !c.HasNonNull("criterion") {
			test = test.withCalibration()
		}
		return value.Must(data.data.Test(test.statistic, a.From, a.To, otherParents)).P()
	}
	if slices.Contains(data.listScoreNames(), criterion[0]) {
		score := newScore(c, criterion[0], data, s.learning)
		method, threshold = "score", 0
		computeStrength = func(a learn.Arc, otherParents []int) float64 {
			return score.Local(a.To, otherParents) - score.Local(a.To, s.graph.Parents(a.To).Members())
		}
	}
	return buildStrengthFrame(s.Universe, s.arcs, method, threshold,
		value.Named("strength", value.Of(value.Map(s.arcs, func(a learn.Arc) float64 {
			c.CheckInterrupt()
			strength := computeStrength(a, indices.Without(s.graph.Parents(a.To).Members(), a.From))
			trace(c, func(t tracer) {
				t.printf("arc %s: strength %s by %s", formatArc(s.Universe, a), t.formatNumber(strength), criterion[0])
			})
			return strength
		}))))
}
