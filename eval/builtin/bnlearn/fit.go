package bnlearn

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/infer"
)

// exampleFit is the R code that defines the fitted network used in examples.
const exampleFit = exampleDAG + `fit <- bn.fit(net, learning.test)
`

var fitBuiltins = []eval.Builtin{
	{
		Name: "bn.fit",
		Params: "x, data, cluster, method = NULL, ..., keep.fitted = TRUE, debug = FALSE, iss = 1, " +
			"replace.unidentifiable = FALSE",
		Inert:       "cluster",
		Unsupported: "...",
		Fn:          func(c *eval.Call) value.Value { return addClassifierAttributes(c.Arg("x"), fitNetwork(c)) },
		Help: "Estimates the distribution of each node of a DAG given its parents: a table for factors, and a linear " +
			"regression for numbers.\n\n" +
			`method "mle" takes relative frequencies, ` +
			`which are NaN where the parents' states never occur. "bayes" first distributes an imaginary sample ` +
			`of size iss uniformly over each table's cells; iss defaults to the value that x was learned with. ` +
			"Each node uses the cases in which it and its parents are all observed. A parent that is collinear with " +
			"the others has the coefficient NA. " +
			"replace.unidentifiable makes such coefficients 0, and such distributions uniform.",
		Example: exampleFit + `fit$B`,
	},
	{
		Name: "custom.fit", Params: "x, dist, ordinal = NULL, debug = FALSE", Fn: buildCustomFit,
		Help: "Builds a fitted network from a DAG and a named list with each node's distribution.\n\n" +
			"That of a discrete node is an array of the node and then its parents. That of a Gaussian node is " +
			"list(coef =, sd =) or a model from lm. ordinal names the discrete nodes whose states are ordered.",
		Example: `custom.fit(model2network("[A][B|A]"), list(A = list(coef = 0, sd = 1), B = list(coef = c(1, 2), ` +
			`sd = 0.5)))`,
	},
	{
		Name: "$<-.bn.fit", Aliases: []string{"[[<-.bn.fit"}, Params: "x, name, value",
		Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			nodeIndexes := s.ResolveVariables(c.Arg("name"))
			if len(nodeIndexes) != 1 {
				panic(c.NewArgumentError("name", "one node"))
			}
			nodes, distributions := slices.Clone(c.List("x").V), slices.Clone(c.List("x").V)
			distributions[nodeIndexes[0]] = c.Arg("value")
			nodes[nodeIndexes[0]] = value.AsList(buildFittedNetwork(c, s, distributions))[nodeIndexes[0]]
			return value.WithAttrsOf(value.Of(nodes), c.Arg("x"))
		},
		Help:    "Replaces the distribution of one node of a fitted network, as custom.fit takes it.",
		Example: exampleFit + `fit$F <- array(c(0.1, 0.9), 2, list(c("a", "b")))`,
	},
	{
		Name: "as.grain", Params: "x", Fn: func(c *eval.Call) value.Value {
			f := fittedArg(c, "x")
			if !f.IsDiscrete() {
				panic(value.Errorf("only a network of discrete nodes can be converted to a grain"))
			}
			return network.Compile(c, f.fillUndefinedTables(c).ToGrain(), nil, nil).Object
		},
		Help:    "Converts a fitted discrete network to a grain, for exact queries.",
		Example: exampleFit + `querygrain(as.grain(fit), "E")`,
	},
	{
		Name: "as.bn.fit", Params: "x, ..., including.evidence = FALSE", Unsupported: "... including.evidence",
		Fn: func(c *eval.Call) value.Value {
			tables := value.Field(network.GrainArg(c, "x"), "cptlist")
			if tables == value.Null {
				panic(value.Errorf("the network was built from potentials, so it has no DAG"))
			}
			return buildFittedNetwork(c, graphStructureArg(c, "x"), value.AsList(tables))
		},
		Help:    "Converts a grain to a fitted network, without its evidence.",
		Example: network.RainNetworkExample + `as.bn.fit(net)`,
	},
}

func buildCustomFit(c *eval.Call) value.Value {
	s := dagArg(c, "x")
	s.NameIndex.FindAll(value.Names(c.List("dist"))) // rejects a name that is not a node
	fit := buildFittedNetwork(c, s,
		value.Map(network.SelectColumns(c.Arg("dist"), s.Names(), "dist"), func(d value.Arg) value.Value {
			return d.Value
		}))
	trace(c, func(t tracer) { t.printDistributions(readDistributions(s, value.AsList(fit))) })
	ordinalNodes := s.FindAll(c.Arg("ordinal"))
	if len(ordinalNodes) == 0 {
		return fit
	}
	if !value.Inherits(fit, "bn.fit.dnet") {
		panic(value.Errorf("'ordinal' applies only to discrete nodes"))
	}
	nodes, class := slices.Clone(value.AsList(fit)), "bn.fit.donet"
	for _, v := range ordinalNodes {
		nodes[v] = value.WithClass(nodes[v], "bn.fit.onode")
	}
	if len(ordinalNodes) == len(nodes) {
		class = "bn.fit.onet"
	}
	return value.WithClass(value.WithAttrsOf(value.Of(nodes), fit), "bn.fit", class)
}

func fitNetwork(c *eval.Call) value.Value {
	checkCluster(c)
	c.ValidateUnusedArguments("keep.fitted")
	s, data := dagArg(c, "x"), network.AsFrame(c, c.Arg("data"))
	if value.IsFrame(data) && value.FrameRowCount(data) == 0 {
		panic(value.Errorf("'data' has no cases"))
	}
	data = args.ResolveFrequencyColumn(c, data, value.Of(s.Names()))
	if isContinuous(data, s.Names(), "data") {
		return fitRegressions(c, s.newFittedNetwork(), convert.ExpandCounts(data, "data"))
	}
	return fitTables(c, s.newFittedNetwork(), data)
}

func fitTables(c *eval.Call, f fittedNetwork, data value.Value) value.Value {
	imaginarySampleSize := 0.0
	if c.HasNonNull("method") && c.OneOf("method", "mle", "bayes") == "bayes" {
		imaginarySampleSize = network.FiniteNonNegativeArg(c, "iss")
		if !c.Has("iss") {
			imaginarySampleSize = readLearningOption(dagArg(c, "x").learning, "iss", imaginarySampleSize)
		}
	} else if c.Has("iss") {
		c.Warnf(`only method "bayes" uses 'iss'`)
	}
	allCounts := convert.AsCountData(data, f.Names(), "data")
	f.Universe = network.NewUniverse(allCounts.Domain, "node")
	network.ForEachNode(c, len(f.Domain), func(v int) {
		if len(f.Domain[v].Levels) == 0 {
			panic(value.Errorf("'%s' has no levels", f.Domain[v].Name))
		}
		family := network.ListFamily(f.graph, v)
		t := allCounts.ComputeObservedMargin(family)
		t = infer.Conditional(t, imaginarySampleSize/float64(len(t.Cells)))
		if c.Bool("replace.unidentifiable") {
			infer.FillUniform(t)
		}
		t.Vars, f.Tables = family, append(f.Tables, t)
	})
	trace(c, func(t tracer) { t.printDistributions(f) })
	return f.toFitValue(func(v int, node value.Value) value.Value {
		if value.IsFrame(data) && value.Inherits(value.Field(data, f.Domain[v].Name), "ordered") {
			return value.WithClass(node, "bn.fit.onode")
		}
		return node
	})
}

func fitRegressions(c *eval.Call, f fittedNetwork, data value.Value) value.Value {
	if c.HasNonNull("method") {
		c.OneOf("method", "mle-g")
	}
	cases, means := f.readFrame(data, value.Range(len(f.Domain)), "data"), make([][]float64, len(f.Domain))
	variables := network.SelectColumns(data, f.Names(), "data")
	network.ForEachNode(c, len(f.Domain), func(v int) {
		family := network.ListFamily(f.graph, v)
		completeColumns, _ := network.SelectCompleteNumericCases(indices.Pick(variables, family))
		if len(completeColumns[0]) <= len(family) {
			panic(value.Errorf("'%s' has %d parents, so %d complete cases are too few", f.Domain[v].Name,
				len(family)-1, len(completeColumns[0])))
		}
		r, aliasedIndexes := infer.FitRegression(completeColumns, 0, value.Range(len(family))[1:])
		r.Parents = family[1:]
		if c.Bool("keep.fitted") {
			means[v] = r.PredictMeans(cases.Numbers, cases.Rows)
		}
		if !c.Bool("replace.unidentifiable") {
			for _, j := range aliasedIndexes {
				r.Coefficients[j] = value.NA()
			}
		}
		f.Regressions = append(f.Regressions, r)
	})
	trace(c, func(t tracer) { t.printDistributions(f) })
	return f.toFitValue(func(v int, node value.Value) value.Value {
		if means[v] == nil {
			return node
		}
		residuals := floats.SubTo(make([]float64, cases.Rows), cases.Numbers[v], means[v])
		return network.WithElements(node, value.Named("residuals", value.Of(residuals)),
			value.Named("fitted.values", value.Of(means[v])))
	})
}
