package bnlearn

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/exact"
	"chordal/stats/infer"
)

var fitMethodBuiltins = []eval.Builtin{
	{
		Name: "coef.bn.fit", Aliases: []string{"sigma.bn.fit", "fitted.bn.fit", "residuals.bn.fit"},
		Params: "object, ...", Fn: func(c *eval.Call) value.Value {
			components := value.Map(c.List("object").V, func(node value.Value) value.Value {
				return extractNodeComponent(c, node)
			})
			return value.WithNames(value.Of(components), value.Names(c.Arg("object")))
		},
		Help: "Lists each node's table or coefficients; for a Gaussian network, also its sigma, fitted values or " +
			"residuals.",
		Example: exampleFit + `coef(fit)$B`,
	},
	{
		Name: "coef.bn.fit.dnode", Aliases: []string{"coef.bn.fit.onode"}, Params: "object, for.parents, ...",
		Fn: extractNodeTable,
		Help: "Returns the table of a discrete node, or its distribution at the states in for.parents, a list named " +
			"by all its parents.",
		Example: exampleFit + `coef(fit$B, list(A = "b"))`,
	},
	{
		Name:    "coef.bn.fit.gnode",
		Aliases: []string{"sigma.bn.fit.gnode", "fitted.bn.fit.gnode", "residuals.bn.fit.gnode"},
		Params:  "object, ...", Fn: func(c *eval.Call) value.Value { return extractNodeComponent(c, c.Arg("object")) },
		Help:    "Returns a Gaussian node's coefficients, sigma, fitted values or residuals.",
		Example: `coef(bn.fit(model2network("[A][C|A]"), gaussian.test)$C)`,
	},
	{
		Name: "logLik.bn.fit",
		Variants: []eval.Variant{
			{Name: "AIC.bn.fit", Params: "object, data, ..., k = 1"}, {Name: "BIC.bn.fit", Params: "object, data, ..."},
		},
		Params:      "object, data, nodes = names(object), by.sample = FALSE, na.rm = FALSE, debug = FALSE, ..., k = 1",
		Unsupported: "...", Fn: computeFittedLogLik,
		Help: "Returns the log-likelihood of data under a fitted network, or its AIC or BIC as score defines " +
			"them.\n\n" +
			"With na.rm, each node adds its average over the cases in which it and its parents are observed, times " +
			"the number of all cases.",
		Example: exampleFit + `logLik(fit, learning.test)`,
	},
	{
		Name: "predict.bn.fit",
		Params: `object, node, data, cluster, method = c("parents", "bayes-lw", "exact"), ..., prob = FALSE, ` +
			`debug = FALSE, from = NULL, n = 500`, Inert: "cluster n",
		Unsupported: "...",
		Fn:          predictFitted,
		Help: "Predicts one node for each row of data: its most probable state, or its mean.\n\n" +
			`method "parents" uses only the node's parents. "exact" and "bayes-lw" both condition exactly on the ` +
			`nodes in from, by default all the others in data.`,
		Example: exampleFit + `predict(fit, "B", head(learning.test), method = "exact")`,
	},
	{
		Name: "gbn2mvnorm", Params: "fitted", Fn: func(c *eval.Call) value.Value {
			f := fittedArg(c, "fitted")
			if f.IsDiscrete() {
				panic(value.Errorf("'fitted' must be a Gaussian network, not a discrete one"))
			}
			joint := value.Must(f.ToNormal())
			return value.NewList(value.Named("mu", value.WithNames(value.Of(joint.Means), f.Names())),
				value.Named("sigma", convert.FromMatrix(joint.Covariance, f.Names(), f.Names())))
		},
		Help:    "Returns the means and the covariance matrix that a Gaussian network implies.",
		Example: `gbn2mvnorm(bn.fit(hc(marks), marks))`,
	},
}

// extractNodeComponent returns the component of node that the called generic (coef, sigma, fitted or
// residuals) extracts.
func extractNodeComponent(c *eval.Call, node value.Value) value.Value {
	generic, _, _ := strings.Cut(c.Name(), ".")
	componentNames := map[string][]string{
		"coef": {"prob", "coefficients"}, "sigma": {"sd"}, "fitted": {"fitted.values"}, "residuals": {"residuals"},
	}
	for _, name := range componentNames[generic] {
		component := value.Field(node, name)
		if component != value.Null {
			return component
		}
	}
	panic(value.Errorf("%s() is not available for the node '%s'", generic, readStringField(node, "node")))
}

func extractNodeTable(c *eval.Call) value.Value {
	prob := extractNodeComponent(c, c.Arg("object"))
	if !c.HasNonNull("for.parents") {
		return prob
	}
	parents := network.NewUniverse(convert.DomainOf(prob)[1:], "variable")
	states := network.ReadEvidenceFields(c.Arg("for.parents"))
	if len(states) != len(parents.Domain) || slices.ContainsFunc(states, func(state value.Arg) bool {
		return state.Value.Len() != 1
	}) {
		panic(
			value.Errorf("'for.parents' must have one state for each of the parents %s",
				formatNodeSet(parents, value.Range(len(parents.Domain)))))
	}
	subscripts := slices.Repeat([]value.Value{value.EmptyArg}, 1+len(states))
	for _, state := range states {
		v := parents.FindNode(state.Name)
		subscripts[1+v] = value.Int(1 + parents.FindLevel(v, value.Labels(state.Value)[0]))
	}
	return value.Subset(prob, subscripts, true)
}

func computeFittedLogLik(c *eval.Call) value.Value {
	f, data := fittedArg(c, "object"), c.Arg("data")
	nodes := f.FindAll(c.Arg("nodes"))
	requiredNodes := f.graph.Set(nodes...)
	for _, v := range nodes {
		requiredNodes.AddAll(f.graph.Parents(v))
	}
	if value.Inherits(data, "table") {
		data = c.Invoke("as.data.frame", data)
	} else if !c.Bool("by.sample") {
		data = args.ResolveFrequencyColumn(c, data, value.Of(f.Names()))
		if !f.IsDiscrete() {
			data = convert.ExpandCounts(data, "data")
		}
	}
	cases := f.readFrame(data, requiredNodes.Members(), "data")
	trace(c, func(t tracer) {
		t.printf("log-likelihood of the nodes %s on %d rows", formatNodeSet(f.Universe, nodes), cases.Rows)
	})
	if c.Bool("by.sample") {
		return value.Of(value.Map(value.Must(f.LogLiks(c.Context(), cases, nodes)), convert.NaNToNA))
	}
	caseCount := float64(cases.Rows)
	i := convert.FindFrequencyColumn(data)
	if i >= 0 && f.IsDiscrete() {
		cases.Weights = value.AsDoubles(value.AsList(data)[i])
		network.CheckWeights(cases.Weights, "Freq")
		caseCount = exact.Sum(cases.Weights)
	}
	logLik := value.Must(f.LogLik(c.Context(), cases, nodes, c.Bool("na.rm"))) -
		computePenalty(c, caseCount)*f.ParameterCount()
	return value.WithAttrs(value.WithClass(value.Num(convert.NaNToNA(logLik)), "logLik"),
		value.Named("nobs", value.Num(caseCount)), value.Named("df", value.Num(f.ParameterCount())))
}

func predictFitted(c *eval.Call) value.Value {
	checkCluster(c)
	f := fittedArg(c, "object")
	v, useParentsOnly := f.FindNode(c.String("node")), c.Choice("method") == "parents"
	predictors := f.graph.Parents(v).Members()
	switch {
	case useParentsOnly && c.HasNonNull("from"):
		panic(value.Errorf(`'from' needs method = "exact"`))
	case c.HasNonNull("from"):
		predictors = indices.Without(f.FindAll(c.Arg("from")), v)
	case !useParentsOnly:
		predictors = indices.Without(f.LookupAll(value.Names(c.Arg("data"))), v)
	}
	cases := f.readFrame(c.Arg("data"), predictors, "data")
	trace(c, func(t tracer) {
		t.printf("predicting %s from %s for %d rows", f.Domain[v].Name, formatNodeSet(f.Universe, predictors),
			cases.Rows)
	})
	switch {
	case !f.IsDiscrete() && useParentsOnly:
		return value.Of(f.Regressions[v].PredictMeans(cases.Numbers, cases.Rows))
	case !f.IsDiscrete():
		return value.Of(value.Must(f.PredictMeans(c.Context(), cases, v)))
	case useParentsOnly:
		return buildPredictionFactor(c, f.PredictFromParents(cases, v), f.Domain[v].Levels)
	}
	f.Tables = f.fillUndefinedTables(c).Tables
	return buildPredictionFactor(c, value.Must(f.Predict(c.Context(), cases, v)), f.Domain[v].Levels)
}

func buildPredictionFactor(c *eval.Call, predictions infer.Predictions, levels []string) value.Value {
	if c.Bool("prob") {
		return value.With(network.BuildModeFactor(predictions, levels), "prob",
			network.BuildProbabilityMatrix(predictions, levels))
	}
	return network.BuildModeFactor(predictions, levels)
}
