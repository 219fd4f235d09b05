package bnlearn

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/graphs/base/progress"
	"chordal/stats/exact"
	"chordal/stats/infer"
	"chordal/stats/special"
	"chordal/stats/table"
)

const samplingParams = `evidence = TRUE, cluster = NULL, method = c("ls", "lw"), ..., debug = FALSE, n = NULL, ` +
	`batch = 10000`

var samplingBuiltins = []eval.Builtin{
	{
		Name: "rbn", Params: "x, n = 1, ..., debug = FALSE, data", Fn: sampleNetwork,
		Help: "Draws independent cases from a fitted network, each node after its parents. If x is a DAG, it is " +
			"first fitted to data, which may also be the third argument.",
		Example: exampleFit + `rbn(fit, 5)`,
	},
	{
		Name: "cpquery", Params: "fitted, event, " + samplingParams, Inert: "cluster", Unsupported: "...", Lazy: true,
		Fn: estimateProbability,
		Help: "Estimates the probability of an event given evidence, from n random cases.\n\n" +
			`The event is a condition on the nodes. With method "ls" so is the evidence, ` +
			`and only the cases that satisfy it count. ` +
			`With "lw" it is a named list of values, which are fixed in every case, ` +
			`and the cases are weighted by their likelihood. For exact answers, see as.grain.`,
		Example: exampleFit + `cpquery(fit, B == "b", A == "a")`,
	},
	{
		Name: "cpdist", Params: "fitted, nodes, " + samplingParams, Inert: "cluster", Unsupported: "...", Lazy: true,
		Fn: sampleConditional,
		Help: `Draws cases of some nodes given evidence, as cpquery does. With method "lw", ` +
			`their weights are an attribute.`,
		Example: exampleFit + `table(cpdist(fit, "B", A == "a"))`,
	},
}

func sampleNetwork(c *eval.Call) value.Value {
	dataArgs := append(c.Dots(), collectSuppliedArgs(c, "data")...)
	for i, arg := range dataArgs {
		if i > 0 || arg.Name != "" && arg.Name != "data" {
			panic(
				value.Errorf("unused argument '%s': rbn takes only x, n, data and debug",
					cmp.Or(arg.Name, eval.Describe(arg.Value))))
		}
	}
	if len(dataArgs) == 1 && value.Inherits(c.Arg("x"), "bn") {
		return c.InvokeOn("rbn", c.Invoke("bn.fit", c.Arg("x"), dataArgs[0].Value),
			collectSuppliedArgs(c, "n", "debug")...)
	}
	f, rowCount := fittedArg(c, "x"), c.IntegerCount("n")
	order := f.sortByDepth()
	trace(c, func(t tracer) {
		t.printf("sampling %d cases in the node order %s", rowCount, formatNodeSet(f.Universe, order))
	})
	return f.toDataFrame(drawCases(c.Context(), c, f.NewSampler(), order, rowCount, nil), value.Range(len(f.Domain)))
}

func drawCases(
	ctx context.Context, c *eval.Call, sampler infer.Sampler, order []int, rowCount int,
	interventions map[int]infer.Intervention,
) infer.Cases {
	value.CheckLength(float64(rowCount) * float64(len(order)))
	return value.Must(sampler.Sample(ctx, args.Generator(c.Interp), order, rowCount, interventions))
}

// readIntervention returns the intervention that likelihood weighting applies to node v for observation.
func (f fittedNetwork) readIntervention(v int, observation value.Value) infer.Intervention {
	if f.IsDiscrete() {
		return infer.Intervention{States: f.ReadWeights(v, value.Of(value.Labels(observation)))}
	}
	if !value.IsNumeric(observation) || observation.Len() < 1 || observation.Len() > 2 ||
		!special.AllFinite(value.AsDoubles(observation)) {
		panic(value.Errorf("evidence on '%s' must be a number, or the two bounds of an interval", f.Domain[v].Name))
	}
	bounds := value.AsDoubles(observation)
	return infer.Intervention{Low: bounds[0], High: bounds[len(bounds)-1]}
}

// findReferencedNodes returns the nodes that the condition in argument refers to. It returns all nodes if the condition
// calls eval or get.
func (f fittedNetwork) findReferencedNodes(c *eval.Call, argument string) (nodes []int) {
	names := value.Labels(c.Invoke("all.names", value.NewExpression([]value.Value{c.Expr(argument)})))
	if slices.Contains(names, "eval") || slices.Contains(names, "get") {
		return value.Range(len(f.Domain))
	}
	for _, name := range formula.VariableNames(c.Expr(argument)) {
		v := f.NameIndex.Lookup(name)
		if v >= 0 {
			nodes = append(nodes, v)
		} else if c.ExprEnv(argument).Where(name) == nil && !slices.Contains(names, "$") {
			f.FindNode(name)
		}
	}
	return nodes
}

// evaluateCondition evaluates the condition in argument for each row of frame. NA counts as false.
func evaluateCondition(c *eval.Call, argument string, frame *value.List, rowCount int) []bool {
	env := value.NewEnv(c.ExprEnv(argument))
	for _, field := range value.Fields(frame) {
		env.Set(field.Name, field.Value)
	}
	checkStates(c.Expr(argument), frame)
	conditionValues, ok := c.Eval(c.Expr(argument), env).(*value.Logical)
	if !ok || conditionValues.Len() != 1 && conditionValues.Len() != rowCount ||
		c.Expr(argument).Type() == value.LogicalType && conditionValues.IsNA(0) {
		panic(
			value.Errorf(
				`'%s' must be a condition on the nodes, such as A == "a"; a list of values needs method = "lw"`,
				argument))
	}
	if conditionValues.Len() == 1 {
		return slices.Repeat([]bool{conditionValues.V[0] == value.True}, rowCount)
	}
	isTrue := make([]bool, rowCount)
	for row, b := range conditionValues.V {
		isTrue[row] = b == value.True
	}
	return isTrue
}

// checkStates raises an error if expr compares a factor of frame, by == or !=, with a string that is not one
// of its levels.
func checkStates(expr value.Value, frame *value.List) {
	call, ok := expr.(*value.Call)
	if !ok {
		return
	}
	name := call.Name()
	if (name == "==" || name == "!=") && len(call.Args) == 2 && call.Args[1].Value.Type() == value.CharacterType {
		if node, ok := call.Args[0].Value.(*value.Symbol); ok && value.IsFactor(value.Field(frame, node.Name)) {
			u := network.NewUniverse(table.Domain{{
				Name: node.Name, Levels: value.Levels(value.Field(frame, node.Name)),
			}}, "node")
			u.ReadWeights(0, call.Args[1].Value)
		}
	}
	for _, arg := range call.Args {
		checkStates(arg.Value, frame)
	}
}

// A simulation holds the sampling parameters of one call of cpquery or cpdist.
type simulation struct {
	fittedNetwork
	evidenceNodes []int                      // the nodes that the evidence refers to
	interventions map[int]infer.Intervention // nil unless the method is likelihood weighting
	caseCount     int
}

func simulationArg(c *eval.Call) simulation {
	checkCluster(c)
	s := simulation{fittedNetwork: fittedArg(c, "fitted")}
	// The default sample sizes are bnlearn's.
	switch {
	case c.HasNonNull("n"):
		s.caseCount = unboundedCountArg(c, "n")
		if s.caseCount == 0 {
			panic(c.NewArgumentError("n", "1 or more"))
		}
	case s.IsDiscrete():
		s.caseCount = 5000 * int(max(1, math.Round(math.Log10(s.ParameterCount()))))
	default:
		s.caseCount = 500 * int(s.ParameterCount())
	}
	if c.Choice("method") == "ls" {
		s.evidenceNodes = s.findReferencedNodes(c, "evidence")
		return s
	}
	s.interventions = map[int]infer.Intervention{}
	if !value.Identical(c.Arg("evidence"), value.Lgl(true)) {
		for _, field := range network.ReadEvidenceFields(c.Arg("evidence")) {
			v := s.FindNode(field.Name)
			s.interventions[v], s.evidenceNodes = s.readIntervention(v, field.Value), append(s.evidenceNodes, v)
		}
	}
	return s
}

// A batch is a block of sampled cases. Logic sampling sets matchesEvidence, and likelihood weighting sets
// logWeights.
type batch struct {
	frame           *value.List
	rowCount        int
	matchesEvidence []bool
	logWeights      []float64
}

// run samples queryNodes, the evidence nodes and their ancestors, and calls processBatch for each batch of
// cases.
func (s simulation) run(c *eval.Call, queryNodes []int, processBatch func(batch)) {
	requiredNodes := s.graph.AncestralSet(s.graph.Set(slices.Concat(queryNodes, s.evidenceNodes)...))
	order := slices.DeleteFunc(s.sortByDepth(), func(v int) bool { return !requiredNodes.Has(v) })
	batchSize := max(1, c.Count("batch"))
	trace(c, func(t tracer) {
		t.printf("sampling %d cases of the nodes %s by method %s", s.caseCount, formatNodeSet(s.Universe, order),
			c.Choice("method"))
	})
	sampler := s.NewSampler()
	for drawnCount := 0; drawnCount < s.caseCount; drawnCount += batchSize {
		c.CheckInterrupt()
		progress.Report(c.Context(), "cases drawn", drawnCount, s.caseCount)
		cases := drawCases(progress.Suppress(c.Context()), c, sampler, order, min(s.caseCount-drawnCount, batchSize),
			s.interventions)
		frame := s.toDataFrame(cases, requiredNodes.Members())
		if s.interventions != nil {
			processBatch(batch{
				frame: frame, rowCount: cases.Rows,
				logWeights: value.Must(s.LogLiks(c.Context(), cases, s.evidenceNodes)),
			})
		} else {
			processBatch(batch{
				frame: frame, rowCount: cases.Rows,
				matchesEvidence: evaluateCondition(c, "evidence", frame, cases.Rows),
			})
		}
	}
}

func (s simulation) formatNoMatchMessage() string {
	return fmt.Sprintf(
		"none of the %d cases matches the evidence: its probability is 0, or so small that a larger 'n' is needed",
		s.caseCount)
}

func estimateProbability(c *eval.Call) value.Value {
	s, proportion := simulationArg(c), infer.WeightedProportion{}
	s.run(c, s.findReferencedNodes(c, "event"), func(b batch) {
		matchesEvent := evaluateCondition(c, "event", b.frame, b.rowCount)
		if b.matchesEvidence != nil {
			proportion.AddUnweighted(matchesEvent, b.matchesEvidence)
		} else {
			proportion.Add(matchesEvent, b.logWeights)
		}
	})
	trace(c, func(t tracer) { t.printf("estimated probability: %s", t.formatNumber(proportion.Value())) })
	if math.IsNaN(proportion.Value()) {
		c.Warnf("%s", s.formatNoMatchMessage())
	}
	return value.Num(proportion.Value())
}

func sampleConditional(c *eval.Call) value.Value {
	s := simulationArg(c)
	nodes, isWeighted := s.FindAll(c.Arg("nodes")), s.interventions != nil
	if len(nodes) == 0 {
		panic(c.NewArgumentError("nodes", "one or more nodes"))
	}
	var batches []value.Value
	var logWeights []float64
	var rowCount int
	s.run(c, nodes, func(b batch) {
		selectedRows := indices.Where(b.rowCount, func(row int) bool { return isWeighted || b.matchesEvidence[row] })
		batches = append(batches, selectRows(network.SelectColumns(b.frame, s.SelectNames(nodes), "fitted"),
			selectedRows))
		logWeights = append(logWeights, b.logWeights...)
		rowCount += len(selectedRows)
		value.CheckLength(float64(rowCount) * float64(len(nodes)+1))
	})
	trace(c, func(t tracer) { t.printf("cases retained: %d", rowCount) })
	result := value.With(value.WithClass(c.Invoke("rbind", batches...), "bn.cpdist", "data.frame"), "method",
		value.Str(c.Choice("method")))
	if !isWeighted {
		return result
	}
	weights := infer.ComputeRelativeWeights(logWeights)
	if exact.Sum(weights) == 0 {
		panic(value.Errorf("%s", s.formatNoMatchMessage()))
	}
	return value.With(result, "weights", value.Of(weights))
}

// selectRows returns a data frame of the specified rows of columns, with automatic row names.
func selectRows(columns []value.Arg, rows []int) *value.List {
	return value.NewFrame(value.Map(columns, func(x value.Arg) value.Arg {
		return value.Named(x.Name, value.Select(value.AsVector(x.Value), rows))
	})...)
}
