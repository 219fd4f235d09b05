package grain

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/hypergraph"
	"chordal/stats/infer"
	"chordal/stats/loglin"
	"chordal/stats/table"
)

var compileBuiltins = []eval.Builtin{
	{
		Name: "grain", Params: "x, ...", Generic: eval.S3,
		Help: "Builds a network of discrete nodes that can be given evidence and queried.\n\n" +
			"x is the result of compileCPT or compilePOT, a log-linear model from dmod, or a DAG or chordal graph " +
			"whose tables are estimated from data. " +
			"data is a table or a data frame, as for dmod; each table uses the rows in which its variables are " +
			"observed. " +
			"smooth is added to every count. " +
			"grain.default lists the arguments.",
		Example: network.RainNetworkExample + "querygrain(net, \"wet\")\n" + chestClinicExample +
			"\nchest_bn <- grain(compileCPT(chest_cpt))\nquerygrain(chest_bn, \"lung\")",
	},
	{
		Name:   "grain.default",
		Params: "x, control = list(), smooth = 0, compile = TRUE, details = 0, data = NULL, propagate = FALSE",
		Inert:  "details", Fn: buildGrain,
		Help: "Builds a network from any of the objects that grain accepts, and compiles or propagates it as " +
			"requested.",
		Example: `grain(compileCPT(cptable(~rain, c("yes", "no"), c(1, 4))), compile = FALSE)`,
	},
	{
		Name:   "compile.grain",
		Params: "object, propagate = FALSE, tug = NULL, root = NULL, control = list(), details = 0, ..., smooth = 0",
		Inert:  "control details", Unsupported: "...", Fn: compileGrain,
		Help: "Moralizes and triangulates a network's graph, and assigns its tables to the cliques.\n\n" +
			"The nodes in root are put in one clique, which makes their joint distribution fast to compute. tug is a " +
			"triangulated graph to use.",
		Example: network.RainNetworkExample + `compile(net, root = c("rain", "wet"), propagate = TRUE)`,
	},
	{
		Name: "propagate.grain", Params: `object, details = 0, engine = "cpp", ...`, Inert: "details engine",
		Unsupported: "...", Fn: func(c *eval.Call) value.Value {
			return propagateEvidence(networkArg(c, "object"), c).Object
		},
		Help: "Converts the potential of each clique to its distribution given the evidence. Queries do this " +
			"automatically.",
		Example: network.RainNetworkExample + `propagate(net)`,
	},
	{
		Name: "replace_cpt", Aliases: []string{"replaceCPT", "setCPT"}, Params: "object, value", Fn: replaceCPT,
		Help: "Replaces the probabilities of the nodes named in value. The junction tree and the evidence are " +
			"preserved.",
		Example: network.RainNetworkExample + `querygrain(replace_cpt(net, list(rain = c(1, 1))), "wet")`,
	},
}

func buildPotentialGrain(u *network.Universe, potentials []*table.Table) value.Value {
	g := convert.NewGraph(u.Names()).WithEdges(infer.BuildDependenceGraph(len(u.Domain), potentials))
	return network.NewGrain("pot_grain", value.Named("cqpot", u.ToArrays(potentials)),
		value.Named("universe", u.ToValue()), value.Named("ug", g.ToValue()))
}

func buildGrain(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("details")
	object := buildUncompiledGrain(c)
	switch {
	case c.Bool("propagate"):
		return propagateEvidence(network.Compile(c, object, nil, nil), c).Object
	case c.Bool("compile"):
		return network.Compile(c, object, nil, nil).Object
	}
	return object
}

func buildUncompiledGrain(c *eval.Call) value.Value {
	x, smooth, dataValue := c.Arg("x"), network.FiniteNonNegativeArg(c, "smooth"), c.Arg("data")
	controlArg := c.Arg("control")
	if dataValue == value.Null && (value.IsFrame(controlArg) || value.Dim(controlArg) != nil) {
		dataValue = controlArg // older scripts call grain(graph, data)
	}
	switch class := value.Class(x)[0]; {
	case value.Inherits(x, "dModel"):
		return buildModelGrain(c, x, smooth)
	case dataValue != value.Null:
		g := network.GraphArg(c, "x", "dag")
		data := network.ReadObservedCounts(c, dataValue, g.Names, "data")
		if !g.IsUndirected() || g.Directed {
			return estimateCPTs(c, g, data, smooth).FillUndefined(c).ToGrain()
		}
		_, margins := countCliqueMargins(g, data)
		return buildPotentialGrain(network.NewUniverse(data.Domain, "node"),
			infer.EstimateCliquePotentials(margins, smooth))
	case convert.IsGraph(x) || value.IsMatrix(x):
		panic(value.Errorf("to build a network from a graph, give 'data' from which to estimate its tables"))
	case smooth != 0:
		panic(value.Errorf("'smooth' applies to counts: give it to extractCPT or cptable"))
	case class == "pot_spec" || class == "pot_representation" || class == "marg_representation":
		return buildPotentialGrain(readPotentials([]value.Value{x}))
	case class == "cpt_spec" || class == "cpt_spec_simple" || class == "cpt_representation" || class == "list":
		return readCPTs(c, network.FlattenLists([]value.Value{x})).ToGrain()
	}
	panic(c.NewArgumentError("x", "tables from compileCPT or compilePOT, a graph, or a model from dmod"))
}

// buildModelGrain returns the network of the fitted distribution of model, which need not be decomposable.
func buildModelGrain(c *eval.Call, model value.Value, smooth float64) value.Value {
	dataValue := value.Field(value.Field(model, "datainfo"), "data")
	if c.HasNonNull("data") {
		dataValue = args.ResolveFrequencyColumn(c, c.Arg("data"), model)
	}
	data := network.ReadCounts(c, dataValue, value.AsStrings(value.Field(model, "varNames")), "data")
	u := network.NewUniverse(data.Domain, "node")
	generators := value.Map(value.AsList(value.Field(value.Field(model, "modelinfo"), "glist")), u.FindAll)
	if graphs.IsDecomposable(len(u.Domain), generators) {
		_, margins := countCliqueMargins(
			convert.NewGraph(u.Names()).WithEdges(graphs.FromSets(len(u.Domain), generators)), data)
		return buildPotentialGrain(u, infer.EstimateCliquePotentials(margins, smooth))
	}
	fit := value.Must(loglin.New(c.Context(), data.Counts, hypergraph.Maximal(generators)))
	if !fit.Converged {
		c.Warnf("the model's fit did not converge in %d cycles", fit.Cycles)
	}
	return buildPotentialGrain(u, infer.EstimateCliquePotentials(value.Must(fit.Distribution()), smooth))
}

func compileGrain(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("details")
	object := network.GrainArg(c, "object")
	if network.FiniteNonNegativeArg(c, "smooth") != 0 {
		c.Warnf("the tables are already estimated, so 'smooth' has no effect here: give it to grain()")
	}
	var n network.Network
	switch {
	case c.HasNonNull("tug"):
		n = network.Compile(c, object, network.ReadUniverse(object).FindAll(c.Arg("root")),
			network.GraphArg(c, "tug", "ug"))
	case c.HasNonNull("root"):
		n = network.Compile(c, object, network.ReadUniverse(object).FindAll(c.Arg("root")), nil)
	default:
		n = networkArg(c, "object")
	}
	if c.Bool("propagate") {
		n = propagateEvidence(n, c)
	}
	return n.Object
}

func replaceCPT(c *eval.Call) value.Value {
	n := networkArg(c, "object")
	arrays, ok := value.Field(n.Object, "cptlist").(*value.List)
	if !ok {
		panic(value.Errorf("the network was built from potentials, so it has no conditional tables to replace"))
	}
	if value.Names(c.List("value")) == nil {
		panic(c.NewArgumentError("value", "a list named by nodes"))
	}
	tables := slices.Clone(arrays.V)
	for _, field := range value.Fields(c.List("value")) {
		v, replacement := n.FindNode(field.Name), field.Value
		family := value.Map(value.DimTitles(tables[v]), n.FindNode)
		if value.DimTitles(replacement) == nil && !value.Inherits(replacement, "cptable_class") {
			replacement = network.FillArray(value.AsVector(replacement), indices.Pick(n.Domain, family))
		}
		t := readCPT(c, n.Universe, replacement)
		if t.Vars[0] != v || len(t.Vars) != len(family) || len(indices.Without(t.Vars, family...)) > 0 {
			panic(value.Errorf("the new table must be of %s, not %s", network.FormatFamily(n.SelectNames(family)),
				network.FormatFamily(n.SelectNames(t.Vars))))
		}
		tables[v] = n.ToArray(t.Permute(family))
	}
	object := network.WithElement(n.Object, "cptlist", value.WithAttrsOf(value.Of(tables), arrays))
	cliques := value.Map(n.Tree.Potentials, func(t *table.Table) []int { return t.Vars })
	return network.WithTree(c, object, n.Universe,
		value.Must(infer.Compile(c.Context(), n.Dims(), cliques, network.ReadFactors(object, n.Universe)))).Object
}

// readCPTs validates the tables cpts, and normalizes them to conditional probabilities.
func readCPTs(c *eval.Call, cpts []value.Value) network.Conditionals {
	if len(cpts) == 0 {
		panic(value.Errorf("a network needs at least one node"))
	}
	convert.CheckNodeCount(len(cpts))
	u := network.NewUniverse(value.Map(cpts, func(cpt value.Value) table.Variable {
		names, levels := readFamily(cpt)
		return table.Variable{Name: names[0], Levels: levels}
	}), "node")
	return network.Conditionals{
		Universe: u, Tables: value.Map(cpts, func(cpt value.Value) *table.Table { return readCPT(c, u, cpt) }),
	}
}

func readCPT(c *eval.Call, u *network.Universe, cpt value.Value) *table.Table {
	names, _ := readFamily(cpt)
	for i, name := range names {
		if u.NameIndex.Lookup(name) < 0 {
			panic(
				value.Errorf("'%s', a parent of '%s', has no table of its own%s", name, names[0],
					value.SuggestName(name, u.Names())))
		}
		if slices.Contains(names[:i], name) {
			panic(value.Errorf("'%s' occurs twice in the table of %s", name, network.FormatFamily(names)))
		}
	}
	smooth := readSmoothing(cpt)
	if value.Inherits(cpt, "cptable_class") {
		cpt = network.FillArray(value.AsVector(cpt), indices.Pick(u.Domain, value.Map(names, u.FindNode)))
	} else {
		reportRescaling(c, names, value.AsDoubles(cpt), value.Dim(cpt)[0])
	}
	t := u.FillUndefinedDistributions(c, u.ReadTable(cpt, network.FormatFamily(names)))
	network.CheckWeights(t.Cells, network.FormatFamily(names))
	t = infer.Conditional(t, smooth)
	if slices.ContainsFunc(t.Cells, math.IsNaN) {
		panic(
			value.Errorf(
				"the values for %s are all 0 at some states of the parents, so they cannot be made probabilities",
				network.FormatFamily(names)))
	}
	return t
}
