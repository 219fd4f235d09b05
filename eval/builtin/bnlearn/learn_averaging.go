package bnlearn

import (
	"fmt"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/base/progress"
	"chordal/stats/exact"
	"chordal/stats/learn"
)

const bootstrapExample = `strengths <- boot.strength(learning.test, R = 20, algorithm = "hc")
`

var averagingBuiltins = []eval.Builtin{
	{
		Name: "boot.strength",
		Params: "data, cluster, R = 200, m = nrow(data), algorithm, algorithm.args = list(), cpdag = TRUE, " +
			"shuffle = TRUE, debug = FALSE",
		Inert: "cluster",
		Fn:    bootstrapArcs,
		Help: "Learns a structure from each of R resamples of m cases, and returns the proportion in which each pair " +
			"of nodes is adjacent.\n\n" +
			"strength is that proportion, and direction the proportion of those structures in which the arc is from " +
			"-> to; an undirected arc counts half in each direction. " +
			"shuffle reorders the variables each time, so that their order does not bias the directions.",
		Example: bootstrapExample + `subset(strengths, strength > 0.85 & direction >= 0.5)`,
	},
	{
		Name: "custom.strength", Params: "networks, nodes, weights = NULL, cpdag = TRUE, debug = FALSE",
		Fn: func(c *eval.Call) value.Value {
			counter, networks := newArcCounter(c, nodesArg(c)), c.List("networks").V
			weights := slices.Repeat([]float64{1}, len(networks))
			if c.HasNonNull("weights") {
				weights = c.Floats("weights")
			}
			network.CheckWeights(weights, "weights")
			if len(weights) != len(networks) || exact.Sum(weights) == 0 {
				panic(value.Errorf("one or more networks are needed, with a weight for each"))
			}
			for i, bn := range networks {
				g := counter.add(bn, weights[i])
				trace(c, func(t tracer) {
					t.printGraphSize(fmt.Sprintf("network %d with weight %s", i+1, t.formatNumber(weights[i])), g)
				})
			}
			return counter.toStrengthFrame()
		},
		Help:    "Like boot.strength, for a list of networks, or of their arcs.",
		Example: `custom.strength(random.graph(LETTERS[1:3], num = 10, prob = 0.5), LETTERS[1:3])`,
	},
	{
		Name: "inclusion.threshold", Params: "strength", Fn: func(c *eval.Call) value.Value {
			return value.Num(
				learn.EstimateInclusionThreshold(
					value.AsDoubles(network.SelectColumn(strengthsArg(c), "strength", "strength"))))
		},
		Help: "Returns the strength that best separates the arcs of the true network from the others (Scutari and " +
			"Nagarajan 2013).",
		Example: bootstrapExample + `inclusion.threshold(strengths)`,
	},
	{
		Name: "averaged.network", Params: `strength, threshold = attr(strength, "threshold")`, Fn: averageNetwork,
		Help: "Returns the network of the arcs whose strength exceeds threshold, each in its more frequent " +
			"direction. It omits the weakest arc of any cycle.",
		Example: bootstrapExample + `averaged.network(strengths)`,
	},
}

// An arcCounter accumulates the weighted arc frequencies of a set of networks.
type arcCounter struct {
	*network.Universe
	learn.ArcWeights
	useEquivalenceClass bool // count each DAG as its essential graph
}

func newArcCounter(c *eval.Call, u *network.Universe) *arcCounter {
	value.CheckLength(float64(len(u.Domain)) * float64(len(u.Domain)))
	return &arcCounter{Universe: u, useEquivalenceClass: c.Bool("cpdag")}
}

// add counts the arcs of network, a "bn" object or an arc matrix, with weight. It returns the graph that was counted.
func (counter *arcCounter) add(network value.Value, weight float64) *graphs.Graph {
	if value.Inherits(network, "bn") {
		network = value.Field(network, "arcs")
	}
	g := newStructure(counter.Universe, counter.ReadArcs(network, "networks"), value.Null).graph
	if counter.useEquivalenceClass && g.IsDAG() {
		g = g.EssentialGraph()
	}
	counter.Add(g, weight)
	return g
}

func (counter *arcCounter) toStrengthFrame() value.Value {
	var arcs []learn.Arc
	var strengths, directions []float64
	for from := range counter.Domain {
		for _, to := range counter.Complement([]int{from}) {
			s := counter.Support(learn.Arc{From: from, To: to})
			arcs = append(arcs, s.Arc)
			strengths = append(strengths, s.Strength)
			directions = append(directions, s.Direction)
		}
	}
	return buildStrengthFrame(counter.Universe, arcs, "bootstrap", learn.EstimateInclusionThreshold(strengths),
		value.Named("strength", value.Of(strengths)), value.Named("direction", value.Of(directions)))
}

func buildStrengthFrame(
	u *network.Universe, arcs []learn.Arc, method string, threshold float64, measures ...value.Arg,
) value.Value {
	endpoints := value.FlattenColumns(buildArcMatrix(u, arcs))
	frame := value.NewFrame(append([]value.Arg{
		value.Named("from", endpoints[0]), value.Named("to", endpoints[1]),
	}, measures...)...)
	return value.WithClass(value.WithAttrs(frame, value.Named("nodes", value.Of(u.Names())),
		value.Named("method", value.Str(method)), value.Named("threshold", value.Num(threshold))),
		"bn.strength", "data.frame")
}

// resamplingState records that boot.strength or bn.cv is running, so that the algorithms they call suppress their
// progress reports.
type resamplingState struct{ isActive bool }

func startResampling(c *eval.Call) (stop func()) {
	state := c.State[resamplingState]()
	state.isActive = true
	return func() { state.isActive = false }
}

// listAlgorithms returns the names of the built-ins that learn a structure with data as their only required
// argument.
func listAlgorithms() []string {
	return []string{
		"hc", "tabu", "gs", "iamb", "pc.stable", "mmpc", "si.hiton.pc", "mmhc", "rsmax2", "chow.liu", "aracne",
	}
}

// resamplingDataArg returns the argument data with a row for each case. Character and logical columns become
// factors, so that every subsample has all the levels.
func resamplingDataArg(c *eval.Call) *value.List {
	data := args.ResolveCases(c, network.AsFrame(c, c.Arg("data")), "data")
	if !value.IsFrame(data) || value.FrameRowCount(data) == 0 {
		panic(c.NewArgumentError("data", "a data frame with a row for each case"))
	}
	network.ReadLearnableNames(data, "data")
	return value.NewFrame(value.Map(value.Fields(data), func(x value.Arg) value.Arg {
		if x.Value.Type() == value.CharacterType || x.Value.Type() == value.LogicalType {
			x.Value = value.AsFactor(value.AsVector(x.Value))
		}
		return x
	})...)
}

// validationDataArg returns the complete cases of resamplingDataArg.
func validationDataArg(c *eval.Call) *value.List {
	completeCases, droppedRowCount := convert.SelectCompleteCases(value.Fields(resamplingDataArg(c)))
	args.ReportDroppedRows(c, droppedRowCount)
	if value.FrameRowCount(completeCases) == 0 {
		panic(value.Errorf("'data' has no complete cases"))
	}
	return completeCases
}

func bootstrapArcs(c *eval.Call) value.Value {
	checkCluster(c)
	c.IntegerCount("R")
	cases, replicateCount := resamplingDataArg(c), c.PositiveCount("R")
	counter := newArcCounter(c, network.NewNodeUniverse(value.Names(cases)))
	algorithm := c.OneOf("algorithm", listAlgorithms()...)
	rowCount := value.FrameRowCount(cases)
	sampleSize := rowCount
	if c.Has("m") {
		sampleSize = c.IntegerCount("m")
	}
	defer startResampling(c)()
	for replicate := range replicateCount {
		progress.Report(c.Context(), "resamples", replicate, replicateCount)
		generator, variables := args.Generator(c.Interp), value.Fields(cases)
		sampledRows := generator.Sample(rowCount, sampleSize, true)
		if c.Bool("shuffle") {
			variables = indices.Pick(variables, generator.Sample(len(variables), len(variables), false))
		}
		g := counter.add(
			c.InvokeOn(algorithm, selectRows(variables, sampledRows), value.Fields(c.List("algorithm.args"))...), 1)
		trace(c, func(t tracer) { t.printGraphSize(fmt.Sprintf("replicate %d of %d", replicate+1, replicateCount), g) })
	}
	return counter.toStrengthFrame()
}

func strengthsArg(c *eval.Call) value.Value {
	frame := c.Arg("strength")
	if value.Inherits(frame, "bn.strength") && value.IsFrame(frame) && value.Field(frame, "from") != value.Null {
		return frame
	}
	panic(c.NewArgumentError("strength", "the result of boot.strength, custom.strength or arc.strength"))
}

func readArcStrengths(u *network.Universe, frame value.Value) ([]learn.Arc, []float64) {
	return u.ReadArcs(
		value.ListOf(network.SelectColumn(frame, "from", "strength"), network.SelectColumn(frame, "to", "strength")),
		"strength"), value.AsDoubles(network.SelectColumn(frame, "strength", "strength"))
}

func averageNetwork(c *eval.Call) value.Value {
	frame := strengthsArg(c)
	if value.Field(frame, "direction") == value.Null {
		panic(value.Errorf("'strength' must come from boot.strength or custom.strength, which also measure directions"))
	}
	u := network.NewNodeUniverse(value.Labels(frame.Attr("nodes")))
	threshold := network.FiniteNonNegativeArg(c, "threshold")
	candidateArcs, strengths := readArcStrengths(u, frame)
	supports := make([]learn.Support, len(candidateArcs))
	for row, direction := range value.AsDoubles(value.Field(frame, "direction")) {
		supports[row] = learn.Support{Arc: candidateArcs[row], Strength: strengths[row], Direction: direction}
	}
	arcs, cyclicArcs := learn.SelectConsensusArcs(len(u.Domain), supports, threshold)
	for _, a := range cyclicArcs {
		c.Warnf("the arc %s -> %s would create a cycle, so it is omitted", u.Domain[a.From].Name, u.Domain[a.To].Name)
	}
	return newStructure(u, arcs, newGenerationRecord("averaged",
		value.Named("threshold", value.Num(threshold)))).toValue()
}
