package bnlearn

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/stats/learn"
)

var interventionBuiltins = []eval.Builtin{{
	Name: "mutilated", Aliases: []string{"intervention"}, Params: "x, evidence", Fn: applyIntervention,
	Help: "Returns the network after an intervention on the nodes in evidence: their incoming arcs are removed and, " +
		"if it is fitted, they take the specified values with probability 1.\n\n" +
		"Unlike an observation, an intervention does not change the distribution of a node's ancestors.",
	Example: exampleFit + `mutilated(fit, list(B = "a"))$B`,
}}

func applyIntervention(c *eval.Call) value.Value {
	s, assignments := structureArg(c, "x"), network.ReadEvidenceFields(c.Arg("evidence"))
	targetNodes := value.Map(assignments, func(assignment value.Arg) int { return s.FindNode(assignment.Name) })
	mutilatedGraph := s.withArcs(slices.DeleteFunc(slices.Clone(s.arcs), func(a learn.Arc) bool {
		return slices.Contains(targetNodes, a.To)
	}))
	if !value.Inherits(c.Arg("x"), "bn.fit") {
		return mutilatedGraph.toValue()
	}
	f, distributions := fittedArg(c, "x"), slices.Clone(c.List("x").V)
	for i, v := range targetNodes {
		if !f.IsDiscrete() {
			distributions[v] = value.NewList(value.Named("coef", value.WithoutAttributes(assignments[i].Value)),
				value.Named("sd", value.Num(0)))
		} else {
			distributions[v] = value.WithNames(
				value.AsVector(c.Invoke("proportions", value.Of(f.ReadWeights(v, assignments[i].Value)))),
				f.Domain[v].Levels)
		}
	}
	return buildFittedNetwork(c, mutilatedGraph, distributions)
}
