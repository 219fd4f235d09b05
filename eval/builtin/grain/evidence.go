package grain

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/stats/infer"
)

var evidenceBuiltins = []eval.Builtin{
	{
		Name: "setEvidence",
		Variants: []eval.Variant{{
			Name:   "setFinding",
			Params: "object, nodes = NULL, states = NULL, flist = NULL, propagate = TRUE, details = 0",
			Inert:  "details",
		}},
		Params: "object, nodes = NULL, states = NULL, evidence = NULL, propagate = TRUE, details = 0, nslist = NULL, " +
			"flist = NULL",
		Inert: "details",
		Fn:    setEvidence,
		Help: "Returns a network in which some nodes are observed.\n\n" +
			"Give nodes and their states, or evidence, a list named by nodes. In place of a state, a weight for each " +
			"state is soft evidence: " +
			"the likelihood of the observation. New evidence on a node replaces the old, and a state that is NA is " +
			"ignored.",
		Example: network.RainNetworkExample + `querygrain(setEvidence(net, "wet", "yes"))`,
	},
	{
		Name: "evidence_add", Params: "object, evidence, propagate = TRUE, details = 0", Inert: "details",
		Fn: func(c *eval.Call) value.Value {
			c.ValidateUnusedArguments("details")
			return propagateIfRequested(c,
				addEvidence(networkArg(c, "object"), network.ReadEvidenceFields(c.Arg("evidence"))))
		},
		Help:    "Like setEvidence, for a list named by nodes.",
		Example: network.RainNetworkExample + `evidence_add(net, list(wet = "yes"))`,
	},
	{
		Name: "retractEvidence", Aliases: []string{"retractFinding", "evidence_drop"},
		Params: "object, nodes = NULL, propagate = TRUE", Fn: retractEvidence,
		Help:    "Retracts the evidence on some nodes, or on all.",
		Example: network.RainNetworkExample + `retractEvidence(setEvidence(net, "wet", "yes"))`,
	},
	{
		Name: "getEvidence", Aliases: []string{"getFinding", "evidence_get"}, Params: "object, short = TRUE",
		Inert:   "short",
		Fn:      func(c *eval.Call) value.Value { return value.Field(network.GrainArg(c, "object"), "evidence") },
		Help:    "Returns a network's evidence as a data frame, or NULL if it has none.",
		Example: network.RainNetworkExample + `getEvidence(setEvidence(net, "wet", "yes"))`,
	},
	{
		Name: "pEvidence", Aliases: []string{"pFinding", "evidence_prob"},
		Params: "object, evidence = NULL, log = FALSE", Fn: func(c *eval.Call) value.Value {
			n := addEvidence(networkArg(c, "object"), network.ReadEvidenceFields(c.Arg("evidence")))
			switch {
			case value.Field(n.Object, "evidence") == value.Null && !c.HasNonNull("evidence"):
				return value.Null
			case c.Bool("log"):
				return value.Num(computeLogEvidence(n, c))
			}
			return value.Num(math.Exp(computeLogEvidence(n, c)))
		},
		Help: "Returns the probability of a network's evidence, combined with the argument evidence. Use log = " +
			"TRUE if it would underflow to 0.",
		Example: network.RainNetworkExample + `pEvidence(net, list(wet = "yes"))`,
	},
	{
		Name: "absorbEvidence", Params: "object, propagate = TRUE", Fn: func(c *eval.Call) value.Value {
			n := networkArg(c, "object")
			tree := value.Must(infer.NewTree(n.Dims(), n.Tree.EnterFindings(n.ReadFindings())))
			// The weights are stored with the network's factors, so that recompiling preserves them.
			absorbedWeights := value.Concat(value.Field(n.Object, "absorbed"),
				value.Field(value.Field(n.Object, "evidence"), "evi_weight"))
			object := network.WithElements(n.Object, value.Named("evidence", value.Null),
				value.Named("absorbed", absorbedWeights))
			return propagateIfRequested(c, network.WithTree(c, object, n.Universe, tree))
		},
		Help:    "Makes the evidence part of the potentials, so that it can no longer be retracted.",
		Example: network.RainNetworkExample + `absorbEvidence(setEvidence(net, "wet", "yes"))`,
	},
}

// propagateIfRequested returns the object of n, propagated if the argument propagate is TRUE.
func propagateIfRequested(c *eval.Call, n network.Network) value.Value {
	if c.Bool("propagate") {
		return propagateEvidence(n, c).Object
	}
	return n.Object
}

func setEvidence(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("details")
	n := networkArg(c, "object")
	var observations []value.Arg
	if c.HasNonNull("nodes") && !c.HasNonNull("states") && value.Names(c.Arg("nodes")) != nil {
		observations = network.ReadEvidenceFields(c.Arg("nodes"))
	} else {
		nodes, states := args.ReadNames(c.Arg("nodes")), value.AsList(value.Unfactor(c.Vector("states")))
		if len(nodes) == 1 && len(states) > 1 && c.Arg("states").Type() != value.ListType {
			states = []value.Value{c.Arg("states")}
		}
		if len(nodes) != len(states) {
			panic(value.Errorf("there must be one state for each node, but there are %d nodes and %d states",
				len(nodes), len(states)))
		}
		observations = value.Zip(nodes, states, len(nodes), value.Named)
	}
	observations = slices.Concat(observations, network.ReadEvidenceFields(c.Arg("evidence")),
		network.ReadEvidenceFields(c.Arg("nslist")))
	for _, pair := range c.List("flist").V {
		if pair.Len() != 2 {
			panic(c.NewArgumentError("flist", "a list of pairs c(node, state)"))
		}
		observations = append(observations, value.Named(value.Labels(pair)[0], value.AsList(pair)[1]))
	}
	return propagateIfRequested(c, addEvidence(n, observations))
}

// addEvidence returns n with observations added to its evidence. They replace existing evidence on the same
// nodes.
func addEvidence(n network.Network, observations []value.Arg) network.Network {
	var newFindings []infer.Finding
	isNew := make([]bool, len(n.Domain))
	for _, field := range observations {
		v, observation := n.FindNode(field.Name), value.AsVector(field.Value)
		if observation.Len() == 1 && observation.IsNA(0) {
			continue
		}
		if isNew[v] {
			panic(value.Errorf("the evidence names '%s' twice", field.Name))
		}
		isNew[v], newFindings = true, append(newFindings, infer.Finding{Var: v, Weights: n.ReadWeights(v, observation)})
	}
	if newFindings == nil {
		return n
	}
	return n.WithFindings(append(slices.DeleteFunc(n.ReadFindings(), func(f infer.Finding) bool {
		return isNew[f.Var]
	}), newFindings...))
}

func retractEvidence(c *eval.Call) value.Value {
	n := networkArg(c, "object")
	var retainedFindings []infer.Finding
	if c.HasNonNull("nodes") {
		retractedNodes := n.FindAll(c.Arg("nodes"))
		retainedFindings = slices.DeleteFunc(n.ReadFindings(), func(f infer.Finding) bool {
			return slices.Contains(retractedNodes, f.Var)
		})
	}
	return propagateIfRequested(c, n.WithFindings(retainedFindings))
}
