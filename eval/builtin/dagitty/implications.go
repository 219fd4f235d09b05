package dagitty

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/value"
	"chordal/graphs/causal"
)

var implicationBuiltins = []eval.Builtin{
	{
		Name: "impliedConditionalIndependencies", Params: `x, type = "missing.edge", max.results = Inf`,
		Fn: listIndependences,
		Help: "Lists the conditional independences that a graph implies.\n\n" +
			"type \"missing.edge\" gives each minimal separator of each two observed nodes, \"all.pairs\" every " +
			"separator, and \"basis.set\" each node's independence of its non-descendants given its parents.",
		Example: exampleGraph + `impliedConditionalIndependencies(g)`,
	},
	{
		Name: "print.dagitty.cis", Params: "x, ..., abbreviate.names = TRUE", Inert: "...",
		Fn: func(c *eval.Call) value.Value {
			for _, statement := range c.List("x").V {
				c.Printf("%s\n", formatIndependence(c, statement, c.Bool("abbreviate.names")))
			}
			return c.Invisible(c.Arg("x"))
		},
		Help:    "Prints conditional independences, with abbreviated names by default.",
		Example: exampleGraph + `print(impliedConditionalIndependencies(g))`,
	},
	{
		Name: "print.dagitty.ci", Params: "x, ..., abbreviate.names = TRUE", Inert: "...",
		Fn: func(c *eval.Call) value.Value {
			c.Printf("%s \n", formatIndependence(c, c.List("x"), c.Bool("abbreviate.names")))
			return c.Invisible(c.Arg("x"))
		},
		Help:    "Prints one conditional independence.",
		Example: exampleGraph + `print(impliedConditionalIndependencies(g)[[1]])`,
	},
	{
		Name: "as.character.dagitty.ci", Params: "x, abbreviate.names = TRUE, ...", Inert: "...",
		Fn: func(c *eval.Call) value.Value {
			return value.Str(formatIndependence(c, c.List("x"), c.Bool("abbreviate.names")))
		},
		Help:    "Formats one conditional independence.",
		Example: exampleGraph + `as.character(impliedConditionalIndependencies(g)[[1]])`,
	},
	{
		Name: "vanishingTetrads", Params: "x, type = NA", Fn: listTetrads,
		Help: "Returns a row i, j, k, l for each cov(i, j) cov(k, l) - cov(i, k) cov(j, l) that is zero in every " +
			"linear model of a DAG.\n\n" +
			"type \"within\" selects four indicators of one latent node, \"epistemic\" three, and \"between\" two " +
			"each of two latent nodes.",
		Example: `vanishingTetrads("dag { u [latent] u -> {a b c d} }")`,
	},
}

func newIndependence(x, y, z value.Value) value.Value {
	return value.WithClass(value.NewList(value.Named("X", x), value.Named("Y", y), value.Named("Z", z)), "dagitty.ci")
}

func listIndependences(c *eval.Call) value.Value {
	g, limit := causalgraph.Read(c, "x", "dag", "mag", "pdag"), readLimit(c, "max.results")
	var statements []causal.Independence
	switch c.OneOf("type", "missing.edge", "basis.set", "all.pairs") {
	case "missing.edge":
		statements = value.Must(g.Model().ListMinimalIndependences(c.Context(), limit))
	case "all.pairs":
		statements = value.Must(g.Model().ListAllIndependences(c.Context(), limit))
	default:
		g.CheckAcyclic()
		statements = g.Model().ListLocalIndependences()
	}
	names := value.AsList(value.Of(g.Names()))
	return newNumberedList(value.Map(statements, func(s causal.Independence) value.Value {
		return newIndependence(names[s.X], toNames(g, s.Y.Members()), toNamesOrList(g, s.Z.Members()))
	}), "dagitty.cis")
}

// readIndependence returns the names in the fields X, Y and Z of statement.
func readIndependence(statement value.Value) (sets [3][]string) {
	for i, field := range []string{"X", "Y", "Z"} {
		sets[i] = value.AsStrings(value.Field(statement, field))
	}
	if len(sets[0]) == 0 || len(sets[1]) == 0 {
		panic(value.Errorf("each conditional independence in 'x' or 'tests' must be a list of names X, Y and Z"))
	}
	return sets
}

func formatIndependence(c *eval.Call, statement value.Value, abbreviates bool) string {
	var text strings.Builder
	for i, names := range readIndependence(statement) {
		if len(names) == 0 {
			continue
		}
		if abbreviates {
			names = value.AsStrings(c.Invoke("abbreviate", value.Of(names)))
		}
		text.WriteString([]string{"", " _||_ ", " | "}[i] + strings.Join(names, ", "))
	}
	return text.String()
}

func listTetrads(c *eval.Call) value.Value {
	g, tetradType := causalgraph.Read(c, "x", "dag"), causal.AnyTetrad
	names := value.AsStrings(c.Vector("type"))
	if len(names) != 1 || names[0] != value.NAString {
		tetradType = map[string]causal.TetradType{
			"within": causal.Within, "between": causal.Between, "epistemic": causal.Epistemic,
		}[c.OneOf("type", "within", "between", "epistemic")]
	}
	g.CheckAcyclic()
	tetrads := value.Must(g.Model().ListVanishingTetrads(c.Context(), tetradType))
	if len(tetrads) == 0 {
		return value.ListOf()
	}
	var cells []int
	for column := range 4 {
		cells = append(cells, value.Map(tetrads, func(t causal.Tetrad) int { return t[column] })...)
	}
	return value.WithDim(toNames(g, cells), len(tetrads), 4)
}
