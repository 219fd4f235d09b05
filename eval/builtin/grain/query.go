package grain

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/infer"
	"chordal/stats/table"
)

var queryBuiltins = []eval.Builtin{
	{
		Name: "querygrain", Explain: explainQuery, Aliases: []string{"qgrain"}, Fn: queryGrain,
		Params: `object, nodes = NULL, type = "marginal", evidence = NULL, exclude = TRUE, normalize = TRUE, ` +
			`simplify = FALSE, result = "array", details = 0, nslist = NULL`,
		Inert: "details",
		Help: "Returns exact probabilities from a network, given its evidence and the argument evidence.\n\n" +
			`type "marginal" gives each node's distribution, "joint" one table of them all, ` +
			`and "conditional" that of the first node given the others. ` +
			"Nodes with evidence are omitted unless exclude is FALSE. With normalize = FALSE, the probabilities are " +
			"joint with the evidence.",
		Example: network.RainNetworkExample + `querygrain(net, "rain", evidence = list(wet = "yes"))`,
	},
	{
		Name: "simplify_query", Params: "b", Fn: func(c *eval.Call) value.Value {
			if b, ok := c.Arg("b").(*value.List); ok && !value.IsFrame(b) &&
				slices.ContainsFunc(b.V, func(m value.Value) bool { return value.Names(m) == nil }) {
				panic(c.NewArgumentError("b", "a result of querygrain"))
			}
			return simplifyResult(c, c.Arg("b"))
		},
		Help: "Converts marginal distributions to a matrix with a row for each node, and a joint one to a data " +
			"frame.",
		Example: network.RainNetworkExample + `simplify_query(querygrain(net))`,
	},
	{
		Name: "simulate.grain", Params: "object, nsim = 1, seed = NULL, ...", Exported: true, Unsupported: "...",
		Fn:      simulateGrain,
		Help:    "Draws independent cases from a network, given its evidence.",
		Example: network.RainNetworkExample + `simulate(net, 5, seed = 1)`,
	},
	{
		Name:        "predict.grain",
		Params:      `object, response, predictors = setdiff(names(newdata), response), newdata, type = "class", ...`,
		Unsupported: "...", Fn: predictGrain,
		Help: "Predicts some nodes for each row of newdata, with the predictors as evidence.\n\n" +
			`type "class" gives the most probable state and "distribution" the probabilities. A predictor that is NA ` +
			`is unobserved, and a row of probability 0 gives NA.`,
		Example: network.RainNetworkExample + `predict(net, "rain", newdata = data.frame(wet = c("yes", "no")))`,
	},
}

func queryGrain(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("details")
	n := addEvidence(networkArg(c, "object"),
		slices.Concat(network.ReadEvidenceFields(c.Arg("evidence")), network.ReadEvidenceFields(c.Arg("nslist"))))
	queryType, order := c.OneOf("type", "marginal", "joint", "conditional"), listRIPNodes(n)
	requestedNodes := order
	if c.HasNonNull("nodes") {
		requestedNodes = n.FindAll(c.Arg("nodes"))
	}
	posterior, resultNodes := computePosterior(n, c), graphs.NewSet(len(order), requestedNodes...)
	if c.Bool("exclude") {
		resultNodes.RemoveAll(graphs.NewSet(len(order), network.ListObservedNodes(n.ReadFindings())...))
	}
	if queryType == "conditional" && len(requestedNodes) > 0 {
		resultNodes.Add(requestedNodes[0]) // otherwise another node would become the response
		order = requestedNodes
	}
	vars := slices.DeleteFunc(slices.Clone(order), func(v int) bool { return !resultNodes.Has(v) })
	if len(vars) == 0 {
		return value.Null
	}
	asFrame, normalize := c.OneOf("result", "array", "data.frame") == "data.frame", c.Bool("normalize")
	convertTable := func(t *table.Table) value.Value {
		if queryType == "conditional" {
			t = infer.Conditional(t, 0)
		} else if !normalize {
			t.ScaleBy(math.Exp(posterior.LogEvidence))
		}
		if asFrame {
			return simplifyResult(c, n.ToArray(t))
		}
		return n.ToArray(t)
	}
	var result value.Value
	if queryType == "marginal" {
		result = value.WithNames(value.Of(value.Map(vars, func(v int) value.Value {
			return convertTable(posterior.Marginal(v))
		})), n.SelectNames(vars))
	} else {
		result = convertTable(value.Must(posterior.ComputeJoint(c.Context(), vars)))
	}
	if c.Bool("simplify") && !asFrame {
		return simplifyResult(c, result)
	}
	return result
}

// simplifyResult converts a joint table to a data frame, and marginals with identical states to a matrix. It
// returns any other result unchanged.
func simplifyResult(c *eval.Call, result value.Value) value.Value {
	marginals, ok := result.(*value.List)
	if !ok && value.DimTitles(result) == nil || value.IsFrame(result) {
		return result
	}
	if !ok {
		return c.Invoke("as.data.frame", value.WithClass(result, "table"))
	}
	if slices.ContainsFunc(marginals.V, func(m value.Value) bool {
		return !slices.Equal(value.Names(m), value.Names(marginals.V[0]))
	}) {
		return result
	}
	return c.InvokeWith("rbind", value.Fields(marginals)...)
}

func simulateGrain(c *eval.Call) value.Value {
	defer args.ApplySeedArgument(c)()
	n, rowCount, generator := networkArg(c, "object"), c.Count("nsim"), args.Generator(c.Interp)
	value.CheckLength(float64(rowCount) * float64(len(n.Domain)))
	return n.ToFrame(value.Must(computePosterior(n, c).Sample(c.Context(), generator, rowCount)),
		value.Range(len(n.Domain)))
}

func predictGrain(c *eval.Call) value.Value {
	n := networkArg(c, "object")
	responses, predictors := n.FindAll(c.Arg("response")), n.LookupAll(args.ReadNames(c.Arg("predictors")))
	// By default, columns that are not nodes, such as an identifier, are ignored, unless no column is a node.
	if c.Has("predictors") || len(predictors) == 0 {
		predictors = n.FindAll(c.Arg("predictors"))
	}
	distributions, probabilities, err := n.Tree.Predict(c.Context(), n.ReadFindings(),
		n.ReadCases(c.Arg("newdata"), predictors, "newdata"), responses)
	value.Check(err)
	predictions := make([]value.Arg, len(responses))
	for i, variable := range indices.Pick(n.Domain, responses) {
		if c.OneOf("type", "class", "distribution") == "class" {
			predictions[i] = value.Named(variable.Name,
				value.Unfactor(network.BuildModeFactor(distributions[i], variable.Levels)))
		} else {
			predictions[i] = value.Named(variable.Name,
				c.Invoke("t", network.BuildProbabilityMatrix(distributions[i], variable.Levels)))
		}
	}
	return value.NewList(value.Named("pred", value.NewList(predictions...)),
		value.Named("pEvidence", value.Of(probabilities)))
}
