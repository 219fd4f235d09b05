package grain

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/exact"
	"chordal/stats/infer"
	"chordal/stats/table"
)

var cptBuiltins = []eval.Builtin{
	{
		Name: "cptable", Params: "vpar, levels = NULL, values = NULL, normalize = TRUE, smooth = 0", Fn: buildCPTable,
		Help: "Describes the distribution of a node given its parents, for compileCPT.\n\n" +
			"vpar is ~node | parent1:parent2, or the names with the node first. levels are the node's own states. " +
			"values hold a weight for each state, at each combination of the parents' states, with the first parent " +
			"changing fastest.",
		Example: `cptable(~wet | rain, values = c(9, 1, 2, 8), levels = c("yes", "no"))`,
	},
	{
		Name: "cpt", Params: `names, levels, values = 1, normalize = "first", smooth = 0`,
		Fn: func(c *eval.Call) value.Value {
			network.CheckWeights(c.Floats("values"), network.FormatFamily(args.ReadNames(c.Arg("names"))))
			cpt := network.NewTable(c, "names", false)
			if !c.Has("normalize") && value.Dim(cpt) != nil {
				reportRescaling(c, value.DimTitles(cpt), c.Floats("values"), value.Dim(cpt)[0])
			}
			return cpt
		},
		Help: "Creates the table of a node given its parents. It is like tabNew, normalized to sum to 1 over the " +
			"first variable.",
		Example: `cpt(~wet | rain, levels = c("yes", "no"), values = c(9, 1, 2, 8))`,
	},
	{
		Name: "ortable", Aliases: []string{"ortab"}, Params: "vpa, levels = c(TRUE, FALSE)",
		Fn:      func(c *eval.Call) value.Value { return buildLogicalTable(c, c.MustFindBuiltin("|")) },
		Help:    "Creates the table of a node that is in its first state exactly when one of its parents is.",
		Example: `ortable(~either | lung:tub, c("yes", "no"))`,
	},
	{
		Name: "andtable", Aliases: []string{"andtab"}, Params: "vpa, levels = c(TRUE, FALSE)",
		Fn:      func(c *eval.Call) value.Value { return buildLogicalTable(c, c.MustFindBuiltin("&")) },
		Help:    "Creates the table of a node that is in its first state exactly when all its parents are.",
		Example: `andtable(~both | lung:tub, c("yes", "no"))`,
	},
	{
		Name: "booltab", Params: "vpa, levels = c(TRUE, FALSE), op = `&`",
		Fn: func(c *eval.Call) value.Value { return buildLogicalTable(c, c.Func("op")) },
		Help: "Creates the table of a node that is a logical function of its parents. The first state represents " +
			"TRUE.",
		Example: `booltab(~odd | a:b, op = xor)`,
	},
	{
		Name: "compileCPT", Aliases: []string{"compile_cpt"}, Params: "x, ..., forceCheck = TRUE", Inert: "forceCheck",
		Fn: func(c *eval.Call) value.Value {
			c.ValidateUnusedArguments("forceCheck")
			return buildCPTSpec(readCPTs(c, network.FlattenLists(append([]value.Value{c.Arg("x")}, c.DotValues()...))))
		},
		Help: "Combines one table for each node into the specification of a Bayesian network, for grain.\n\n" +
			"It checks that every parent has a table, that sizes and states agree and that the graph is acyclic, and " +
			"scales each table to probabilities.",
		Example: `compileCPT(cptable(~rain, 1:2, c(1, 4)), cptable(~wet | rain, 1:2, c(9, 1, 2, 8)))`,
	},
	{
		Name: "parse_cpt", Params: "xi", Fn: parseCPT,
		Help:    "Returns the node, states, family and probabilities of one table.",
		Example: `parse_cpt(cptable(~rain, c("yes", "no"), c(1, 4)))`,
	},
	{
		Name: "print.cpt_spec", Aliases: []string{"summary.cpt_spec", "print.cpt_spec_simple"}, Params: "x, ...",
		Fn: func(c *eval.Call) value.Value {
			if value.Inherits(c.Arg("x"), "cpt_spec_simple") {
				c.Printf("cpt_spec_simple with probabilities:\n")
			}
			for _, array := range c.List("x").V {
				c.Printf(" P( %s )\n", network.FormatFamily(value.DimTitles(array)))
			}
			return c.Invisible(c.Arg("x"))
		},
		Help:    "Lists the factors of a network's specification.",
		Example: `compileCPT(cptable(~rain, c("yes", "no"), c(1, 4)))`,
	},
}

func buildCPTable(c *eval.Call) value.Value {
	names := args.ReadNames(c.Arg("vpar"))
	familyArg := c.Arg("vpar")
	if formula.Is(familyArg) && formula.Left(familyArg) != nil && formula.Left(familyArg) != value.Null {
		names = append(formula.VariableNames(formula.Left(familyArg)), names...)
	}
	names = network.NewNamesArg(c, "vpar", names)
	levels, values := value.Value(c.Vector("levels")), c.Arg("values")
	if levels.Type() == value.ListType {
		levels = value.Of(network.BuildDomain(names, c.Vector("levels"), false)[0].Levels)
	}
	network.CheckWeights(c.Floats("values"), network.FormatFamily(names))
	reportRescaling(c, names, c.Floats("values"), levels.Len())
	if values == value.Null {
		values = value.Num(1)
	}
	return value.WithClass(value.WithAttrs(value.WithoutAttributes(values), value.Named("vpa", value.Of(names)),
		value.Named("normalize", value.Lgl(c.Bool("normalize"))),
		value.Named("smooth", value.Num(network.FiniteNonNegativeArg(c, "smooth"))), value.Named("levels", levels)),
		"cptable_class")
}

// reportRescaling emits a message if values, the weights of the family names for stateCount states at a time, appear to
// be probabilities but do not sum to 1. They appear so if none exceeds 1 and some is a fraction.
func reportRescaling(c *eval.Call, names []string, values []float64, stateCount int) {
	const roundingTolerance = 0.002
	if stateCount == 0 || slices.ContainsFunc(values, func(x float64) bool { return x > 1 }) ||
		!slices.ContainsFunc(values, func(x float64) bool { return x > 0 && x < 1 }) {
		return
	}
	for distribution := range slices.Chunk(values, stateCount) {
		sum := exact.Sum(distribution)
		if len(distribution) == stateCount && sum > 0 &&
			math.Abs(sum-1) > roundingTolerance {
			c.Messagef("The values %s for %s sum to %.6g, and are rescaled to sum to 1.",
				strings.Join(value.Map(distribution, value.NumberToString), ", "), network.FormatFamily(names), sum)
			return
		}
	}
}

func buildLogicalTable(c *eval.Call, op value.Value) value.Value {
	names := network.NewNamesArg(c, "vpa", args.ReadNames(c.Arg("vpa")))
	const maxParentCount = 19 // limits the table to about a million cells
	if len(names) < 2 || len(names) > 1+maxParentCount {
		panic(c.NewArgumentError("vpa", fmt.Sprint("a node and from 1 to ", maxParentCount, " parents")))
	}
	if c.Vector("levels").Len() != 2 {
		panic(c.NewArgumentError("levels", "two states, the true one first"))
	}
	var logicalValues value.Value
	combinations := value.Range(1 << (len(names) - 1))
	for parent := range names[1:] {
		isTrue := value.Lgls(value.Map(combinations, func(bits int) bool { return bits>>parent&1 == 0 })...)
		if parent == 0 {
			logicalValues = isTrue
		} else {
			logicalValues = c.Apply(op, value.PositionalArgs(logicalValues, isTrue)...)
		}
	}
	var cells []float64
	for _, p := range value.AsDoubles(logicalValues) {
		cells = append(cells, p, 1-p)
	}
	return network.FillArray(value.Of(cells), network.BuildDomain(names, value.Of(c.Strings("levels")), false))
}

// readFamily returns the node and parent names of cpt, a cptable or an array, and the node's states.
func readFamily(cpt value.Value) (names, levels []string) {
	if value.Inherits(cpt, "cptable_class") {
		names, levels = value.StringAttr(cpt, "vpa"), value.Labels(cpt.Attr("levels"))
	} else if value.DimTitles(cpt) != nil {
		names, levels = value.DimTitles(cpt), convert.DomainOf(cpt)[0].Levels
	}
	if len(names) == 0 || !value.IsNumeric(cpt) {
		panic(value.Errorf("a node's table must come from cptable or be an array with named dimensions, not %s",
			eval.Describe(cpt)))
	}
	if len(levels) == 0 {
		panic(value.Errorf("the table of '%s' has no levels", names[0]))
	}
	if value.Unique(value.Of(levels)).Len() < len(levels) {
		panic(value.Errorf("the states of '%s' must all differ", names[0]))
	}
	return names, levels
}

func readSmoothing(cpt value.Value) float64 { return exact.Sum(value.AsDoubles(cpt.Attr("smooth"))) }

func parseCPT(c *eval.Call) value.Value {
	cpt := c.Arg("xi")
	names, levels := readFamily(cpt)
	network.CheckWeights(value.AsDoubles(cpt), network.FormatFamily(names))
	if cpt.Len()%len(levels) != 0 {
		panic(value.Errorf("the table of %s must have a value for each of its %d states", network.FormatFamily(names),
			len(levels)))
	}
	probabilities := infer.Conditional(
		table.FromCells([]int{len(levels), cpt.Len() / len(levels)}, value.AsDoubles(cpt)), readSmoothing(cpt))
	return value.WithClass(value.NewList(value.Named("vnam", value.Str(names[0])),
		value.Named("vlev", value.Of(levels)), value.Named("vpar", value.Of(names)),
		value.Named("values", value.Of(probabilities.Cells)), value.Named("normalize", value.Str("first")),
		value.Named("smooth", value.Num(readSmoothing(cpt)))), "cpt_generic")
}

// buildCPTSpec returns n as an object of class "cpt_spec", the result of compileCPT.
func buildCPTSpec(n network.Conditionals) value.Value {
	list := value.With(value.WithNames(n.ToArrays(n.Tables), n.Names()), "universe", n.ToValue())
	return value.WithClass(value.With(list, "dag", n.ToDAGValue()), "cpt_spec")
}
