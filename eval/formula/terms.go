package formula

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

// Terms is an expanded formula: R's terms object.
type Terms struct {
	Formula        *value.Call // with `.` expanded, and no attributes
	Env            *value.Env  // nil if the formula had none
	Variables      []value.Value
	VariableLabels []string
	Terms          []Term
	Intercept      bool
	HasResponse    bool     // Variables[0] is the response
	Specials       []string // functions whose calls are recorded in the specials attribute

	// A model frame sets the expressions that compute the variables for new data, and the required class of
	// each.
	predictors  []value.Value
	dataClasses value.Value
}

func (t *Terms) isCallTo(variable int, function string) bool {
	_, ok := value.IsCallTo(t.Variables[variable], function)
	return ok
}

func (t *Terms) isOffset(variable int) bool { return t.isCallTo(variable, "offset") }

// FindCalls returns the indexes of the variables that are calls to function.
func (t *Terms) FindCalls(function string) []int {
	return indices.Where(len(t.Variables), func(v int) bool { return t.isCallTo(v, function) })
}

// Label returns a term's label, such as "a:b".
func (t *Terms) Label(term Term) string {
	return strings.Join(indices.Pick(t.VariableLabels, term), ":")
}

// Labels returns the label of each term.
func (t *Terms) Labels() []string { return value.Map(t.Terms, t.Label) }

func (t *Terms) buildExpression(term Term) value.Value {
	return Join(":", value.Map(term, func(v int) value.Value {
		if call, ok := t.Variables[v].(*value.Call); ok && (call.Name() == "|" || call.Name() == "||") {
			return value.NewCall("(", value.Arg{Value: call})
		}
		return t.Variables[v]
	}))
}

// stepsPerTerm is the approximate cost of labelling a term, for RunInterruptible.
const stepsPerTerm = 1000

// ToSimplifiedFormula returns the formula expanded into a sum of its terms.
func (t *Terms) ToSimplifiedFormula(c *eval.Call) *value.Call {
	parts := c.RunInterruptible(len(t.Terms)*stepsPerTerm, func() []value.Value {
		return value.Map(t.Terms, t.buildExpression)
	})
	parts = append(parts, indices.Pick(t.Variables, t.FindCalls("offset"))...)
	if len(parts) == 0 {
		parts = append(parts, value.Num(1))
	}
	right := Join("+", parts)
	if !t.Intercept {
		right = Join("-", []value.Value{right, value.Num(1)})
	}
	return New(Left(t.Formula), right, t.Env)
}

// Select returns the model that has only the terms at positions. It retains the prediction calls and data
// classes that a model frame recorded for their variables.
func (t *Terms) Select(c *eval.Call, positions []int) *Terms {
	reducedTerms := *t
	reducedTerms.Terms = indices.Pick(t.Terms, positions)
	result := Expand(c, reducedTerms.ToSimplifiedFormula(c), ExpandOptions{})
	result.Specials, result.dataClasses = t.Specials, t.dataClasses
	variableIndexes := value.Match(value.Of(result.VariableLabels), value.Of(t.VariableLabels))
	if t.predictors != nil && !slices.Contains(variableIndexes, -1) {
		result.predictors = indices.Pick(t.predictors, variableIndexes)
	}
	return result
}

// WithoutResponse is R's delete.response.
func (t *Terms) WithoutResponse() *Terms {
	if !t.HasResponse {
		return t
	}
	result := *t
	result.HasResponse, result.Formula = false, value.WithoutAttributes(New(nil, Right(t.Formula), nil))
	result.Variables, result.VariableLabels = t.Variables[1:], t.VariableLabels[1:]
	if t.predictors != nil {
		result.predictors = t.predictors[1:]
	}
	result.Terms = value.Map(t.Terms, func(term Term) Term {
		return slices.DeleteFunc(value.Map(term, func(v int) int { return v - 1 }), func(v int) bool { return v < 0 })
	})
	return &result
}

// computeContrastFlags reports, for each variable of each term, whether the earlier terms span the term
// without that variable. If not, a factor needs an indicator for every level.
func (t *Terms) computeContrastFlags() [][]bool {
	usesContrasts := make([][]bool, len(t.Terms))
	isSpanned, maxOrder := map[string]bool{}, 0 // the earlier terms, and each without one variable
	for k, term := range t.Terms {
		for i := range term {
			margin := slices.Concat(term[:i], term[i+1:])
			key := margin.key()
			usesContrasts[k] = append(usesContrasts[k], len(margin) == 0 || isSpanned[key] ||
				maxOrder > len(term) && slices.ContainsFunc(t.Terms[:k], func(earlierTerm Term) bool {
					return earlierTerm.Contains(margin)
				}))
			isSpanned[key] = true
		}
		isSpanned[term.key()], maxOrder = true, max(maxOrder, len(term))
	}
	return usesContrasts
}
