package ggdag

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/value"
)

const exampleCoordinates = "coords <- list(x = c(a = 0, b = 1), y = c(a = 0, b = 2))\n"

var constructorBuiltins = []eval.Builtin{
	{
		Name: "dagify", Params: "..., exposure = NULL, outcome = NULL, latent = NULL, labels = NULL, coords = NULL",
		Fn: buildFromFormulas,
		Help: "Creates a dagitty graph from formulas: y ~ x + z has edges from x and z to y, and a ~~ b is a " +
			"bidirected edge.\n\nlabels is a character vector that is named by node. coords is a data frame with " +
			"the columns name, x and y, or a list of named vectors x and y.",
		Example: exampleGraph + "g",
	},
	{
		Name: "dag", Params: "...", Fn: buildFromStatements,
		Help: "Creates a dagitty graph from statements in dagitty's syntax.\n\nUnless the arguments are strings " +
			"with an edge, a brace or a bracket, it calls gRbase's dag, so dag(~a + b:a) works after library(ggdag).",
		Example: `ggdag::dag("{x m} -> y")`,
	},
	{
		Name: "coords2df", Params: "coord_list", Fn: func(c *eval.Call) value.Value {
			coordinates := readCoordinateList(c, "coord_list")
			x, y := value.Field(coordinates, "x"), value.Field(coordinates, "y")
			names := value.Of(value.Names(x))
			return value.NewFrame(value.Named("name", names), value.Named("x", value.WithoutAttributes(x)),
				value.Named("y", value.WithoutAttributes(c.Invoke("[", y, names))))
		},
		Help:    "Converts a list of named vectors x and y to a data frame with the columns name, x and y.",
		Example: exampleCoordinates + "coords2df(coords)",
	},
	{
		Name: "coords2list", Params: "coord_df",
		Fn:      func(c *eval.Call) value.Value { return readCoordinateFrame(c, "coord_df") },
		Help:    "Converts a data frame with the columns name, x and y to a list of named vectors x and y.",
		Example: exampleCoordinates + "coords2list(coords2df(coords))",
	},
}

func buildFromFormulas(c *eval.Call) value.Value {
	builder := causalgraph.Builder{}
	builder.Type = "dag"
	for _, dot := range c.Dots() {
		formula, ok := value.IsCallTo(dot.Value, "~")
		if !ok || len(formula.Args) != 2 {
			panic(value.Errorf("each argument in '...' must be a formula such as y ~ x + z, not %s",
				eval.Describe(dot.Value)))
		}
		sources, operator := formula.Args[1].Value, causalgraph.Directed
		if inner, ok := value.IsCallTo(sources, "~"); ok && len(inner.Args) == 1 {
			sources, operator = inner.Args[0].Value, causalgraph.Bidirected
		}
		value.CheckCodeNesting(formula)
		for _, to := range listTerms(formula.Args[0].Value) {
			for _, from := range listTerms(sources) {
				builder.AddEdge(builder.AddNode(from), operator, builder.AddNode(to))
			}
		}
	}
	for _, role := range roles {
		for _, v := range builder.ReadNodes(c, role.name) {
			builder.Nodes[v].Status |= role.status
		}
	}
	graph := builder.ToValue()
	if value.IsFrame(c.Arg("coords")) {
		graph = c.Invoke("dagitty::coordinates<-", graph, readCoordinateFrame(c, "coords"))
	} else if c.HasNonNull("coords") {
		graph = c.Invoke("dagitty::coordinates<-", graph, readCoordinateList(c, "coords"))
	}
	labels := c.Arg("labels")
	if labels != value.Null && (labels.Type() != value.CharacterType || value.Names(labels) == nil) {
		panic(c.NewArgumentError("labels", "a character vector that is named by node"))
	}
	return value.With(graph, "labels", labels)
}

// listTerms returns the variables in one side of a formula.
func listTerms(expr value.Value) []string {
	if symbol, ok := expr.(*value.Symbol); ok {
		return []string{symbol.Name}
	}
	if causalgraph.IsText(expr) {
		return value.AsStrings(expr)
	}
	call, ok := expr.(*value.Call)
	if !ok || !slices.Contains([]string{"+", "*", ":", "("}, call.Name()) {
		panic(value.Errorf("a formula in '...' must join names with +, but it has the term %s", value.Deparse(expr)))
	}
	return slices.Concat(value.Map(call.Args, func(a value.Arg) []string { return listTerms(a.Value) })...)
}

func buildFromStatements(c *eval.Call) value.Value {
	var statements []string
	for _, dot := range c.Dots() {
		if dot.Value.Type() != value.CharacterType || dot.Name != "" {
			return c.InvokeWith("gRbase::dag", c.Dots()...)
		}
		statements = append(statements, value.AsStrings(dot.Value)...)
	}
	text := strings.Join(statements, "\n")
	if !strings.ContainsAny(text, "<>{[") && !strings.Contains(text, "--") {
		return c.InvokeWith("gRbase::dag", c.Dots()...)
	}
	return causalgraph.Parse("dag {" + text + "\n}").ToValue()
}

func readCoordinateList(c *eval.Call, param string) value.Value {
	coordinates := value.Value(c.List(param))
	if coordinates.Len() == 2 && !slices.ContainsFunc(value.Names(coordinates), func(name string) bool {
		return name == "x" || name == "y"
	}) { // the axes are matched by position
		coordinates = value.WithNames(coordinates, []string{"x", "y"})
	}
	for _, axis := range []string{"x", "y"} {
		v := value.Field(coordinates, axis)
		if !value.IsNumeric(v) || value.Names(v) == nil {
			panic(c.NewArgumentError(param, "a list of numeric vectors x and y that are named by node"))
		}
	}
	return coordinates
}

// readCoordinateFrame returns the data frame in the argument param as a list of named vectors x and y.
func readCoordinateFrame(c *eval.Call, param string) value.Value {
	frame := c.DataFrame(param)
	names := value.Field(frame, "name")
	return value.NewList(value.Map([]string{"x", "y"}, func(axis string) value.Arg {
		v := value.Field(frame, axis)
		if !value.IsNumeric(v) || !value.IsAtomic(names) || v.Len() != names.Len() {
			panic(c.NewArgumentError(param, "a data frame with the column name and the numeric columns x and y"))
		}
		return value.Named(axis, value.WithNames(v, value.Labels(names)))
	})...)
}
