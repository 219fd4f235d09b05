package chordal

import (
	"slices"
	"strings"
	"unicode"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/draw"
	"chordal/stats/independence"
	"chordal/stats/table"
)

var factorizationBuiltins = []eval.Builtin{
	{
		Name: "factorization", Params: "g, latex = FALSE, levels = 2", Fn: factorizeGraph,
		Help: "Writes how a distribution factorizes over a graph, and counts the cells that the factors store.\n\n" +
			"A decomposable graph has two forms: $ratio, the cliques' margins over the separators', and " +
			"$conditional, each clique's new variables given its separator. " +
			"A DAG has only the second, and any other undirected graph only a product of $potentials, one for each " +
			"clique.\n\n" +
			"A bidirected, chain or regression graph has a $conditional factor for each block given its parents. " +
			"$margins lists the further equations that a block of bidirected edges satisfies.\n\n" +
			"$cells is the size of the factors and $full that of the full table. levels is the number of levels of " +
			"the variables: one number, or one for each, by name or in order. " +
			"A fitted model supplies its own levels, and has no cells if any variable is continuous.",
		Example: "g <- ug(~A:B + B:C:D + D:E)\nfactorization(g)\ncat(factorization(g, latex = TRUE)$ratio)",
	},
	{
		Name: "print.factorization", Params: "x", Fn: printFactorization, Help: "Shows a factorization.",
		Example: `factorization(ug(~a:b + b:c))`,
	},
}

// formatDensity returns "p(a, b | c)" for variables a and b and conditioningVariables c, or "" if variables
// is empty.
func formatDensity(variables, conditioningVariables []string, isLaTeX bool) string {
	if len(variables) == 0 {
		return ""
	}
	conditioningBar := " | "
	if isLaTeX {
		conditioningBar = ` \mid `
	}
	if len(conditioningVariables) == 0 {
		return "p(" + formatSymbols(variables, isLaTeX) + ")"
	}
	return "p(" + formatSymbols(variables, isLaTeX) + conditioningBar + formatSymbols(conditioningVariables, isLaTeX) +
		")"
}

func formatSymbols(names []string, isLaTeX bool) string {
	if isLaTeX {
		names = value.Map(names, formatLaTeXSymbol)
	}
	return strings.Join(names, ", ")
}

// formatLaTeXSymbol formats a letter followed by digits with a subscript (x4 as x_{4}), and a longer name
// with \text.
func formatLaTeXSymbol(name string) string {
	stem := strings.TrimRight(name, "0123456789")
	switch {
	case stem == "":
		return "x_{" + name + "}"
	case len(stem) > 1 || !unicode.IsLetter(rune(stem[0])):
		return `\text{` + draw.NewLaTeXEscaper().Replace(name) + "}"
	case stem == name:
		return name
	}
	return stem + "_{" + name[1:] + "}"
}

// readModelLevelCounts returns the number of levels of each of nodes in a fitted model, or nil if any
// variable is continuous. ok is false if model is not a fitted model.
func readModelLevelCounts(model value.Value, nodes []string) (levelCounts []int, ok bool) {
	switch {
	case value.Inherits(model, "dModel"):
		return convert.AsCountData(value.Field(value.Field(model, "datainfo"), "data"), nodes,
			"the model's data").Dims(), true
	case value.Inherits(model, "regressionGraph"):
		observed := value.Field(model, "observed")
		if value.Inherits(observed, "table") {
			levelCounts = convert.AsCountData(observed, nodes, "the model's data").Dims()
		}
		return levelCounts, true
	case value.Inherits(model, "grain"):
		levelLabels := value.Field(value.Field(model, "universe"), "levels")
		return value.Map(nodes, func(node string) int { return value.Field(levelLabels, node).Len() }), true
	case value.Inherits(model, "bn.fit.dnet"):
		return value.Map(nodes, func(node string) int {
			return value.RowCount(value.Field(value.Field(model, node), "prob"))
		}), true
	}
	return nil, value.Inherits(model, "iModel") || value.Inherits(model, "bn.fit")
}

func readLevelCounts(c *eval.Call, g *convert.Graph) []int {
	if levelCounts, ok := readModelLevelCounts(c.Arg("g"), g.Names); ok && !c.Has("levels") {
		return levelCounts
	}
	levelCounts := c.Ints("levels")
	names := value.Names(c.Arg("levels"))
	if names != nil {
		levelCounts = indices.Pick(levelCounts, convert.NewVariableIndex(names, "'levels'").FindAll(g.Names))
	}
	if len(levelCounts) != 1 && len(levelCounts) != len(g.Names) || slices.ContainsFunc(levelCounts, func(n int) bool {
		return n < 1
	}) {
		panic(c.NewArgumentError("levels", "one positive number, or one for each node"))
	}
	return value.AsInts(value.Ints(levelCounts...).Recycle(len(g.Names)))
}

func factorizeGraph(c *eval.Call) value.Value {
	g, isLaTeX := args.ReadGraph(c, c.Arg("g")), c.Bool("latex")
	if len(g.Names) == 0 {
		panic(value.Errorf("the graph has no nodes"))
	}
	var forms []value.Arg
	addForm := func(name string, factors ...string) {
		forms = append(
			forms, value.Named(name, value.Str(formatDensity(g.Names, nil, isLaTeX)+" = "+strings.Join(factors, " "))))
	}
	var factorScopes [][]int
	tree, err := g.RIP()
	switch {
	case !g.IsUndirected() && !g.IsDAG():
		chain := readChain(g)
		addForm("conditional", value.Map(chain.Blocks, func(block []int) string {
			factorScopes = append(factorScopes, slices.Concat(block, g.ParentSet(block).Members()))
			return formatGivenParents(g, block, block, isLaTeX)
		})...)
		equations := formatMarginalEquations(c, g, chain, isLaTeX)
		if equations != nil {
			forms = append(forms, value.Named("margins", value.Of(equations)))
		}
	case !g.IsUndirected():
		addForm("conditional", value.Map(value.Must(g.TopologicalOrder()), func(v int) string {
			factorScopes = append(factorScopes, append(g.Parents(v).Members(), v))
			return formatDensity(g.Names[v:v+1], g.NodeNames(g.Parents(v).Members()), isLaTeX)
		})...)
	case err == nil:
		factorScopes = tree.Cliques
		addForm("ratio", formatCliqueRatio(g, tree, isLaTeX))
		addForm("conditional", value.Map(value.Range(len(factorScopes)), func(i int) string {
			residualNodes := g.Set(factorScopes[i]...).Difference(g.Set(tree.Separators[i]...))
			return formatDensity(g.NodeNames(residualNodes.Members()), g.NodeNames(tree.Separators[i]), isLaTeX)
		})...)
	default:
		factorScopes = value.Must(g.MaximalCliques(c.Context()))
		psi := "psi"
		if isLaTeX {
			psi = `\psi`
		}
		addForm("potentials", value.Map(factorScopes, func(clique []int) string {
			return psi + "(" + formatSymbols(g.NodeNames(clique), isLaTeX) + ")"
		})...)
	}
	levelCounts, cellCount := readLevelCounts(c, g), 0.0
	if levelCounts != nil {
		for _, set := range factorScopes {
			cellCount += table.Size(indices.Pick(levelCounts, set))
		}
		forms = append(forms, value.Named("cells", value.Num(cellCount)),
			value.Named("full", value.Num(table.Size(levelCounts))))
	}
	return value.WithClass(value.NewList(forms...), "factorization")
}

// formatGivenParents formats the density of nodes given the parents of children.
func formatGivenParents(g *convert.Graph, nodes, children []int, isLaTeX bool) string {
	return formatDensity(g.NodeNames(nodes), g.NodeNames(g.ParentSet(children).Members()), isLaTeX)
}

// formatMarginalEquations returns the equations that define the model of each block of bidirected edges: a margin
// given the block's parents is the product of its connected components, each given its own parents.
func formatMarginalEquations(c *eval.Call, g *convert.Graph, chain graphs.Chain, isLaTeX bool) (equations []string) {
	for _, block := range chain.Blocks {
		if g.Spouses(block[0]).IsEmpty() {
			continue
		}
		for _, margin := range value.Must(independence.ListConstrainedMargins(c.Context(), g.Graph, block)) {
			factors := value.Map(g.SplitIntoDistricts(margin), func(district []int) string {
				return formatGivenParents(g, district, district, isLaTeX)
			})
			equations = append(equations, formatGivenParents(g, margin, block, isLaTeX)+" = "+
				strings.Join(factors, " "))
		}
	}
	return equations
}

func formatCliqueRatio(g *convert.Graph, tree *graphs.JunctionTree, isLaTeX bool) string {
	formatMargins := func(sets [][]int) []string {
		return slices.DeleteFunc(value.Map(sets, func(set []int) string {
			return formatDensity(g.NodeNames(set), nil, isLaTeX)
		}), func(s string) bool { return s == "" })
	}
	numerator, denominators := strings.Join(formatMargins(tree.Cliques), " "), formatMargins(tree.Separators)
	switch {
	case len(denominators) == 0:
		return numerator
	case isLaTeX:
		return `\frac{` + numerator + "}{" + strings.Join(denominators, " ") + "}"
	case len(denominators) == 1:
		return numerator + " / " + denominators[0]
	}
	return numerator + " / [" + strings.Join(denominators, " ") + "]"
}

func printFactorization(c *eval.Call) value.Value {
	x, previousProduct := c.List("x"), ""
	for _, field := range value.Fields(x) {
		if field.Value.Type() != value.CharacterType || field.Value.Len() != 1 || field.Name == "margins" {
			continue
		}
		joint, product, _ := strings.Cut(value.AsStrings(field.Value)[0], " = ")
		if previousProduct == "" {
			c.Printf("%s\n", joint)
		}
		if product != previousProduct { // wrap only between factors
			c.Printf(
				"%s\n", strings.ReplaceAll(
					format.WrapWithPrefix("  = ", strings.NewReplacer(") ", ") ", " ", "\x01").Replace(product), 4,
						c.Format().Width), "\x01", " "))
		}
		previousProduct = product
	}
	for i, equation := range value.AsStrings(value.Field(x, "margins")) {
		c.Printf("%s %s\n", graphargs.Choose(i == 0, "where", "     "), equation)
	}
	formatCount := func(name string) string { return c.Format().FormatNumber(value.AsDoubles(value.Field(x, name))[0]) }
	if value.Field(x, "cells").Len() == 1 && value.Field(x, "full").Len() == 1 {
		c.Printf("The factors store %s cells; the full table has %s.\n", formatCount("cells"), formatCount("full"))
	}
	return c.Invisible(x)
}
