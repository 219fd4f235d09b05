package bnlearn

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/stats/learn"
)

const phaseParams = "restrict.args = list(), maximize.args = list(), debug = FALSE"

var hybridBuiltins = []eval.Builtin{
	{
		Name: "mmpc", Params: skeletonParams, Inert: "cluster", Unsupported: "...",
		Fn: newConstraintLearner(learn.MaxMinPC),
		Help: "Learns an undirected skeleton by finding each node's parents and children, adding first the " +
			"candidate with the maximum of the minimum association.",
		Example: `arcs(mmpc(learning.test))`,
	},
	{
		Name: "si.hiton.pc", Params: skeletonParams, Inert: "cluster", Unsupported: "...",
		Fn:      newConstraintLearner(learn.HitonPC),
		Help:    "Like mmpc, but takes the candidates in the order of their marginal dependence.",
		Example: `arcs(si.hiton.pc(learning.test))`,
	},
	{
		Name: "mmhc", Params: "x, " + arcConstraintParams + ", " + phaseParams,
		Fn: func(c *eval.Call) value.Value { return runHybridSearch(c, "mmpc", "hc") },
		Help: "Learns a DAG by hc, among the arcs of the skeleton that mmpc finds. restrict.args and " +
			"maximize.args hold the arguments of the two phases.",
		Example: `modelstring(mmhc(learning.test))`,
	},
	{
		Name: "rsmax2",
		Params: "x, " + arcConstraintParams +
			`, restrict = c("si.hiton.pc", "mmpc", "gs", "iamb", "pc.stable", "chow.liu", "aracne"), ` +
			`maximize = c("hc", "tabu"), ` + phaseParams,
		Fn: func(c *eval.Call) value.Value {
			return runHybridSearch(c, c.Choice("restrict"), c.Choice("maximize"))
		},
		Help:    "Like mmhc, with a choice of method for each phase.",
		Example: `modelstring(rsmax2(learning.test, restrict = "gs", maximize = "tabu"))`,
	},
}

func runHybridSearch(c *eval.Call, restrict, maximize string) value.Value {
	runPhase := func(method string, blacklist value.Value, optionsParam string) value.Value {
		args := []value.Arg{
			{Value: c.Arg("x")}, value.Named("whitelist", c.Arg("whitelist")), value.Named("blacklist", blacklist),
		}
		if value.Field(c.List(optionsParam), "debug") == value.Null {
			args = append(args, collectSuppliedArgs(c, "debug")...)
		}
		return c.InvokeWith(method, append(args, value.Fields(c.List(optionsParam))...)...)
	}
	restriction := readStructure(runPhase(restrict, c.Arg("blacklist"), "restrict.args"), "x")
	forbiddenArcs := append(restriction.ReadArcs(c.Arg("blacklist"), "blacklist"),
		listArcs(restriction.graph.Skeleton().Complement())...)
	maximization := readStructure(runPhase(maximize, buildArcMatrix(restriction.Universe, forbiddenArcs),
		"maximize.args"), "x")
	testCount := 0.0
	var options []value.Arg
	for _, learning := range []value.Value{restriction.learning, maximization.learning} {
		testCount = testCount + value.AsDoubles(value.Field(learning, "ntests"))[0]
		options = append(options, value.Fields(value.Field(learning, "args"))...)
	}
	maximization.learning = network.WithElements(maximization.learning,
		value.Named("blacklist", value.Field(restriction.learning, "blacklist")),
		value.Named("ntests", value.Num(testCount)), value.Named("algo", value.Str(c.Name())),
		value.Named("args", value.NewList(options...)), value.Named("restrict", value.Str(restrict)),
		value.Named("rstest", value.Field(restriction.learning, "test")), value.Named("maximize", value.Str(maximize)),
	)
	return c.Invisible(maximization.toValue())
}
