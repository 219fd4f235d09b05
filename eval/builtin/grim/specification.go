package grim

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/combin"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/hypergraph"
)

var specificationBuiltins = []eval.Builtin{{
	Name:   "parse_gm_formula",
	Params: "formula, varnames = NULL, marginal = NULL, interactions = NULL, maximal_only = FALSE",
	Fn:     parseModelFormula,
	Help: "Returns the generators and variables that dmod would read from a formula. maximal_only drops the " +
		"generators that are subsets of others.",
	Example: `parse_gm_formula(~ .^2, c("a", "b", "c"))`,
}}

func parseModelFormula(c *eval.Call) value.Value {
	if c.HasNonNull("varnames") && c.Arg("varnames").Type() != value.CharacterType {
		panic(c.NewArgumentError("varnames", "a vector of names"))
	}
	variableNames := c.Strings("varnames")
	modelFormula := c.Arg("formula")
	if !c.HasNonNull("varnames") && formula.Is(modelFormula) {
		variableNames = slices.DeleteFunc(formula.VariableNames(modelFormula), func(name string) bool {
			return name == "."
		})
	}
	generators := readGenerators(c, c.Arg("formula"), variableNames, c.Arg("marginal"))
	if c.HasNonNull("interactions") {
		generators = limitOrder(generators, c.Int("interactions"))
	}
	names, generatorIndexes := convert.EncodeSets(generators)
	if c.Bool("maximal_only") {
		generatorIndexes = hypergraph.Maximal(generatorIndexes)
	}
	return value.NewList(value.Named("glist", convert.DecodeSets(names, generatorIndexes)),
		value.Named("varNames", value.Of(names)))
}

// readGenerators returns the generators of specification: a formula, a list of sets, a graph or another
// model. `.` expands to the variables in marginal, or to all variableNames if marginal is NULL.
func readGenerators(c *eval.Call, specification value.Value, variableNames []string, marginal value.Value) [][]string {
	nameIndex := imodel.NewVariableIndex(variableNames, "the data")
	if marginal != value.Null {
		nameIndex = imodel.NewVariableIndex(indices.Pick(variableNames, args.ReadDistinctSet(nameIndex, marginal)),
			"'marginal'")
		nameIndex.ExcludedNames = variableNames
	}
	switch {
	case value.Inherits(specification, "iModel"):
		specification = c.Invoke("terms", specification)
	case convert.IsGraph(specification) || value.IsMatrix(specification) && value.IsNumeric(specification):
		specification = listCliques(c, convert.AsGraph(specification))
	case specification.Type() == value.CharacterType && specification.Len() == 1 &&
		strings.Contains(value.AsStrings(specification)[0], "~"):
		specification = formula.From(c, specification, c.Global)
	}
	// A short formula such as ~ .^4 can expand to millions of sets.
	estimatedWork := int(min(math.Pow(float64(len(nameIndex.Names)), 4), math.MaxInt32))
	sets := c.RunInterruptible(estimatedWork, func() [][]int { return args.ReadSets(nameIndex, specification) })
	generators := slices.DeleteFunc(sets, func(set []int) bool { return len(set) == 0 })
	if len(generators) == 0 {
		panic(value.Errorf("the model has no variables"))
	}
	return imodel.ToNameSets(nameIndex.Names, generators)
}

// readModelFormula returns the generators of the argument formula, and the sorted indexes of their variables
// in variableNames.
func readModelFormula(c *eval.Call, variableNames []string) (generators [][]string, variables []int) {
	specification := c.Arg("formula")
	if formula.Is(specification) && formula.Left(specification) != nil {
		panic(value.Errorf("the formula of a graphical model has no left side"))
	}
	generators = readGenerators(c, specification, variableNames, c.Arg("marginal"))
	names, _ := convert.EncodeSets(generators)
	return generators, slices.Sorted(slices.Values(imodel.NewVariableIndex(variableNames, "the data").FindAll(names)))
}

func listCliques(c *eval.Call, g *convert.Graph) value.Value {
	if !g.IsUndirected() {
		panic(value.Errorf("the model's graph must be undirected; use moralize() on a DAG"))
	}
	return g.SetsToValue(value.Must(hypergraph.FromGraph(c.Context(), g.Graph)))
}

// limitOrder replaces each generator of more than maxOrder variables by its subsets of size maxOrder.
func limitOrder(generators [][]string, maxOrder int) [][]string {
	if maxOrder < 1 {
		panic(value.Errorf("'interactions' must be 1 or more"))
	}
	names, generatorIndexes := convert.EncodeSets(generators)
	var limitedGenerators [][]int
	for _, generator := range generatorIndexes {
		size := min(maxOrder, len(generator))
		if combin.GeneralizedBinomial(float64(len(generator)), float64(size)) > formula.MaxTerms {
			panic(value.Errorf("the model would have more than %d generators", formula.MaxTerms))
		}
		for _, subset := range combin.Combinations(len(generator), size) {
			limitedGenerators = append(limitedGenerators, indices.Pick(generator, subset))
		}
	}
	return imodel.ToNameSets(names, hypergraph.Maximal(limitedGenerators))
}
