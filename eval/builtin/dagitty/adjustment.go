package dagitty

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/causal"
)

var adjustmentBuiltins = []eval.Builtin{
	{
		Name: "adjustmentSets", Explain: explainAdjustmentSets, Fn: listAdjustmentSets,
		Params: `x, exposure = NULL, outcome = NULL, type = c("minimal", "canonical", "all"), ` +
			`effect = c("total", "direct"), max.results = Inf`,
		Help: "Lists the sets of observed covariates that identify the effect of exposure on outcome.\n\n" +
			"By default they are the minimal sets for the total effect. The canonical set has the ancestors of both " +
			"that are not descendants of a mediator, and is valid if any set is. {} means that no adjustment is " +
			"needed, and no output that no set is valid.",
		Example: exampleGraph + "adjustmentSets(g)\nadjustmentSets(g, effect = \"direct\")",
	},
	{
		Name: "isAdjustmentSet", Explain: explainAdjustmentSet, Params: "x, Z, exposure = NULL, outcome = NULL",
		Fn: func(c *eval.Call) value.Value {
			g, effect := causalgraph.ReadEffect(c, false)
			return value.Lgl(effect.CheckAdjustment(g.ReadSet(c, "Z")).IsValid())
		},
		Help:    "Tests whether adjusting for Z identifies the total effect of exposure on outcome.",
		Example: exampleGraph + `isAdjustmentSet(g, c("z", "m"))`,
	},
	{
		Name: "instrumentalVariables", Explain: explainInstruments, Params: "x, exposure = NULL, outcome = NULL",
		Fn: listInstruments,
		Help: "Lists the instruments for the total effect of exposure on outcome in a linear model, each with the " +
			"covariates that it must be conditioned on.",
		Example: `instrumentalVariables("dag { i -> x -> y; x <-> y; i <- z -> y }", "x", "y")`,
	},
	{
		Name: "print.dagitty.sets", Params: `x, prefix = "", ...`, Inert: "prefix ...", Fn: printSets,
		Help:    "Prints each adjustment set in braces.",
		Example: exampleGraph + `print(adjustmentSets(g))`,
	},
	{
		Name: "print.dagitty.ivs", Params: `x, prefix = "", ...`, Inert: "...", Fn: printInstruments,
		Help:    "Prints each instrument with its conditioning set.",
		Example: exampleGraph + `print(instrumentalVariables(g))`,
	},
	{
		Name: "[.dagitty.sets", Aliases: []string{"[.dagitty.ivs", "[.dagitty.cis"}, Params: "x, y",
		Fn: func(c *eval.Call) value.Value {
			x := c.List("x")
			return value.WithClass(c.Invoke("[", value.With(x, "class", value.Null), c.Arg("y")), value.Class(x)...)
		},
		Help:    "Selects sets, instruments or independences, and retains the class.",
		Example: exampleGraph + `impliedConditionalIndependencies(g)[1:2]`,
	},
	{
		Name: "as.list.dagitty.sets", Aliases: []string{"as.list.dagitty.ivs", "as.list.dagitty.cis"},
		Params: "x, ...", Inert: "...",
		Fn:      func(c *eval.Call) value.Value { return value.WithClass(c.List("x"), "list") },
		Help:    "Returns sets, instruments or independences as a plain list.",
		Example: exampleGraph + `as.list(adjustmentSets(g))`,
	},
}

// newNumberedList returns the list of elements with the names 1, 2 and so on.
func newNumberedList(elements []value.Value, class string) value.Value {
	return value.WithClass(value.WithNames(value.Of(elements), convert.GenerateNames("", len(elements))), class)
}

func listAdjustmentSets(c *eval.Call) value.Value {
	setType, isDirect, limit := c.Choice("type"), c.Choice("effect") == "direct", readLimit(c, "max.results")
	if isDirect && setType != "minimal" {
		panic(value.Errorf("Only minimal adjustment sets are supported for direct effects!"))
	}
	g, effect := causalgraph.ReadEffect(c, isDirect)
	var sets []graphs.Set
	switch setType {
	case "minimal":
		sets = value.Must(effect.ListMinimalSets(c.Context(), limit))
	case "canonical":
		set := effect.FindCanonicalSet()
		if effect.CheckAdjustment(set).IsValid() {
			sets = append(sets, set)
		}
	default:
		return value.WithClass(value.Of(value.Map(value.Must(effect.ListAllSets(c.Context())),
			func(set graphs.Set) value.Value { return toNames(g, set.Members()) })), "dagitty.sets")
	}
	return newNumberedList(
		value.Map(sets, func(set graphs.Set) value.Value { return toNamesOrList(g, set.Members()) }), "dagitty.sets")
}

func listInstruments(c *eval.Call) value.Value {
	causalgraph.Read(c, "x", "dag")
	g, effect := causalgraph.ReadEffect(c, false)
	if effect.Exposures.Len() != 1 || effect.Outcomes.Len() != 1 {
		panic(value.Errorf("'exposure' and 'outcome' must each be one node"))
	}
	instruments := value.Must(effect.ListInstruments(c.Context()))
	return newNumberedList(value.Map(instruments, func(instrument causal.Instrument) value.Value {
		fields := []value.Arg{value.Named("I", value.Str(g.Nodes[instrument.Node].Name))}
		if !instrument.ConditioningSet.IsEmpty() {
			fields = append(fields, value.Named("Z", toNames(g, instrument.ConditioningSet.Members())))
		}
		return value.NewList(fields...)
	}), "dagitty.ivs")
}

func printSets(c *eval.Call) value.Value {
	for _, set := range c.List("x").V {
		if set.Len() == 0 {
			c.Printf(" {}\n")
			continue
		}
		text := value.Str("{ " + strings.Join(value.AsStrings(set), ", ") + " }")
		lines := c.InvokeOn("strwrap", text, value.Named("exdent", value.Int(2)))
		c.Printf("%s\n", strings.Join(value.AsStrings(lines), "\n"))
	}
	return c.Invisible(c.Arg("x"))
}

func printInstruments(c *eval.Call) value.Value {
	prefix := c.String("prefix")
	for _, instrument := range c.List("x").V {
		line := prefix + " " + strings.Join(value.AsStrings(value.Field(instrument, "I")), " ")
		set := value.Field(instrument, "Z")
		if set.Len() > 0 {
			line += " |  " + strings.Join(value.AsStrings(set), ", ")
		}
		c.Printf("%s\n", line)
	}
	return c.Invisible(c.Arg("x"))
}
