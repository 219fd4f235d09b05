package lm

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var scopeBuiltins = []eval.Builtin{{
	Name: "drop.scope", Params: "terms1, terms2", Fn: computeDropScope,
	Help:    "Lists the terms that can be dropped from a model, keeping it hierarchical and keeping terms2.",
	Example: `drop.scope(~ a * b + c)`,
}, {
	Name: "add.scope", Params: "terms1, terms2", Fn: computeAddScope,
	Help:    "Lists the terms of terms2 that can be added to a model, keeping it hierarchical.",
	Example: `add.scope(~ a + b + c, ~ a * b * c)`,
}}

// A namedTerm is a term that can be compared with those of other formulas, regardless of the order of its
// variables.
type namedTerm struct {
	label     string
	variables []string // sorted
}

func (t namedTerm) key() string { return strings.Join(t.variables, ":") }

func (t namedTerm) isMarginalTo(other namedTerm) bool {
	return len(t.variables) < len(other.variables) &&
		!slices.ContainsFunc(t.variables, func(v string) bool { return !slices.Contains(other.variables, v) })
}

type termSet []namedTerm

func newTermSet(t *formula.Terms) termSet {
	return value.Map(t.Terms, func(term formula.Term) namedTerm {
		return namedTerm{t.Label(term), slices.Sorted(slices.Values(indices.Pick(t.VariableLabels, term)))}
	})
}

// extractTermSet returns the terms of a model or formula.
func extractTermSet(c *eval.Call, object value.Value) termSet {
	return newTermSet(formula.AsTerms(c, c.Invoke("terms", object), nil))
}

// updateTermSet returns the terms of object's formula after an update.
func updateTermSet(c *eval.Call, object, change value.Value) termSet {
	return extractTermSet(c, formula.Update(c, formula.From(c, object, c.Env()), formula.From(c, change, c.Env())))
}

func parseTermLabels(c *eval.Call, labels []string) (terms termSet) {
	for _, label := range labels {
		parsedTerms := newTermSet(formula.Expand(c, formula.New(nil, parseTerm(label), nil), formula.ExpandOptions{}))
		if len(parsedTerms) != 1 {
			panic(value.Errorf("%s is not one term of a formula", value.Quote(label, '"')))
		}
		terms = append(terms, namedTerm{label, parsedTerms[0].variables})
	}
	return terms
}

func (s termSet) labels() []string { return value.Map(s, func(t namedTerm) string { return t.label }) }

// findPositions returns the index of each term of s in other, or -1.
func (s termSet) findPositions(other termSet) []int {
	return value.Match(value.Of(value.Map(s, namedTerm.key)), value.Of(value.Map(other, namedTerm.key)))
}

func (s termSet) subtract(other termSet) (difference termSet) {
	for i, position := range s.findPositions(other) {
		if position < 0 {
			difference = append(difference, s[i])
		}
	}
	return difference
}

// findDroppableTerms returns the terms of s that are not in lower and are marginal to no other such term.
func (s termSet) findDroppableTerms(lower termSet) termSet {
	missingTerms := lower.subtract(s)
	if len(missingTerms) > 0 {
		panic(value.Errorf("lower scope has term ‘%s’ not included in model", missingTerms[0].label))
	}
	candidates := s.subtract(lower)
	return slices.DeleteFunc(slices.Clone(candidates), func(t namedTerm) bool {
		return slices.ContainsFunc(candidates, t.isMarginalTo)
	})
}

// findAddableTerms returns the terms of upper that are not in s, and whose marginal terms in upper are all in s.
func (s termSet) findAddableTerms(upper termSet) termSet {
	missingTerms := s.subtract(upper)
	if len(missingTerms) > 0 {
		panic(value.Errorf("upper scope does not include model term ‘%s’", missingTerms[0].label))
	}
	candidates := upper.subtract(s)
	return slices.DeleteFunc(slices.Clone(candidates), func(t namedTerm) bool {
		return slices.ContainsFunc(candidates, func(margin namedTerm) bool { return margin.isMarginalTo(t) })
	})
}

func computeDropScope(c *eval.Call) value.Value {
	var lower termSet
	if c.Has("terms2") {
		lower = extractTermSet(c, c.Arg("terms2"))
	}
	return value.Of(extractTermSet(c, c.Arg("terms1")).findDroppableTerms(lower).labels())
}

func computeAddScope(c *eval.Call) value.Value {
	return value.Of(extractTermSet(c, c.Arg("terms1")).findAddableTerms(extractTermSet(c, c.Arg("terms2"))).labels())
}

// readScope reads the argument scope of drop1 or add1: term labels, or a formula.
func readScope(c *eval.Call, isAdding bool) termSet {
	object := c.Arg("object")
	var scope termSet
	switch modelTerms := extractTermSet(c, object); {
	case !c.HasNonNull("scope") && isAdding:
		panic(value.Errorf("no terms in scope"))
	case !c.HasNonNull("scope"):
		return modelTerms.findDroppableTerms(nil)
	case c.Arg("scope").Type() == value.CharacterType:
		scope = parseTermLabels(c, c.Strings("scope"))
	case isAdding:
		scope = modelTerms.findAddableTerms(updateTermSet(c, object, c.Arg("scope")))
	default:
		scope = updateTermSet(c, object, c.Arg("scope"))
	}
	if isAdding && len(scope) == 0 {
		panic(value.Errorf("no terms in scope for adding to object"))
	}
	if !isAdding && len(scope.subtract(extractTermSet(c, object))) > 0 {
		panic(value.Errorf("scope is not a subset of term labels"))
	}
	return scope
}

// newUpdateFormula returns the formula ~ . + terms, or ~ . - terms.
func newUpdateFormula(op string, labels ...string) value.Value {
	return formula.New(nil, formula.Join(op, append([]value.Value{value.Sym(".")}, value.Map(labels, parseTerm)...)),
		nil)
}
