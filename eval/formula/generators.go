package formula

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/combin"

	"chordal/eval/value"
)

// ParseGenerators parses the right side of the formula f as the generators of a graphical model:
//
//	a:b, a*b, a|b   the generator {a, b}, its variables in source order
//	1:2:4, "a":"b"  numbers and strings are names
//	(a + b)*c       {a, c} and {b, c}
//	., .^1          a singleton for each of variables
//	.^2, (a+b+c)^2  every pair
//	.^.             the set of all variables
//	a:b:c - a:b     the maximal subsets that do not contain both a and b
//
// Generators are in source order. A duplicate is removed, but a subset of another generator is retained,
// because in a DAG it specifies a node's parents.
func ParseGenerators(f value.Value, variables []string) [][]string {
	seen := map[string]bool{}
	return slices.DeleteFunc(expandGenerators(Right(f), variables), func(generator []string) bool {
		key := strings.Join(generator, "\x00")
		value.Checkpoint(len(seen))
		isDuplicate := seen[key]
		seen[key] = true
		return isDuplicate || len(generator) == 0
	})
}

// splitTerms returns the terms of the sum expr, with each | replaced by a product of the two terms beside it. R parses
// a + b|a + c as (a + b)|(a + c), but here it is a + b:a + c.
func splitTerms(expr value.Value) []value.Value {
	call, ok := expr.(*value.Call)
	if !ok || len(call.Args) != 2 || call.Name() != "+" && call.Name() != "|" {
		return []value.Value{expr}
	}
	left, right := splitTerms(call.Args[0].Value), splitTerms(call.Args[1].Value)
	if call.Name() == "|" {
		lastIndex := len(left) - 1
		left[lastIndex], right = value.NewCall(":", value.PositionalArgs(left[lastIndex], right[0])...), right[1:]
	}
	return append(left, right...)
}

func expandGenerators(expr value.Value, variables []string) [][]string {
	if barCall, ok := value.IsCallTo(expr, "|"); ok && len(barCall.Args) == 2 {
		return slices.Concat(value.Map(splitTerms(expr), func(term value.Value) [][]string {
			return expandGenerators(term, variables)
		})...)
	}
	op, leftExpr, rightExpr := splitOperator(expr)
	if op == "" {
		return expandLeafGenerators(expr, variables)
	}
	var left [][]string
	if leftExpr != nil {
		left = expandGenerators(leftExpr, variables)
	}
	if op == "^" {
		if value.IsSymbol(rightExpr, ".") {
			return computeUnions(left, len(left))
		}
		return computeUnions(left, min(parseExponent(rightExpr), len(left)))
	}
	right := expandGenerators(rightExpr, variables)
	switch op {
	case "+", "(":
		return append(left, right...)
	case "-":
		for _, term := range right {
			left = removeInteraction(left, term)
		}
		return left
	case "/":
		return computeProducts([][]string{mergeSets(left...)}, right)
	case "%in%":
		return computeProducts(left, [][]string{mergeSets(right...)})
	}
	return computeProducts(left, right)
}

func expandLeafGenerators(expr value.Value, variables []string) [][]string {
	switch {
	case value.IsSymbol(expr, ".") && variables == nil:
		panic(value.Errorf("'.' in a formula requires data to define its variables"))
	case value.IsSymbol(expr, "."):
		return value.Map(variables, func(name string) []string { return []string{name} })
	case value.IsLanguage(expr):
		return [][]string{{ColumnName(expr)}}
	}
	return [][]string{value.AsStrings(expr)}
}

// mergeSets returns the distinct names in sets, in order of appearance.
func mergeSets(sets ...[]string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(sets...), func(name string) bool {
		isDuplicate := seen[name]
		seen[name] = true
		return isDuplicate
	})
}

func computeProducts(left, right [][]string) (result [][]string) {
	checkTermCount(float64(len(left)) * float64(len(right)))
	for _, a := range left {
		for _, b := range right {
			value.Checkpoint(len(result))
			result = append(result, mergeSets(a, b))
		}
	}
	return result
}

// computeUnions returns the union of each k-combination of sets.
func computeUnions(sets [][]string, k int) (result [][]string) {
	if k == len(sets) {
		return [][]string{mergeSets(sets...)}
	}
	checkTermCount(combin.GeneralizedBinomial(float64(len(sets)), float64(k)))
	combination := make([]int, k)
	for combinations := combin.NewCombinationGenerator(len(sets), k); combinations.Next(); {
		value.Checkpoint(len(result))
		result = append(result, mergeSets(value.Map(combinations.Combination(combination), func(i int) []string {
			return sets[i]
		})...))
	}
	return result
}

// removeInteraction returns the generators of the hierarchical model without the interaction term.
func removeInteraction(model [][]string, term []string) (result [][]string) {
	containsAll := func(set, subset []string) bool {
		return !slices.ContainsFunc(subset, func(name string) bool { return !slices.Contains(set, name) })
	}
	var subsets [][]string
	for _, generator := range model {
		if !containsAll(generator, term) {
			result = append(result, generator)
			continue
		}
		for _, removedName := range slices.Backward(term) {
			subsets = append(subsets, slices.DeleteFunc(slices.Clone(generator), func(name string) bool {
				return name == removedName
			}))
		}
	}
	for i, subset := range subsets {
		value.Checkpoint(i)
		if !slices.ContainsFunc(result, func(generator []string) bool { return containsAll(generator, subset) }) {
			result = append(result, subset)
		}
	}
	return result
}

// FromGenerators returns the formula ~a*b + b*c, with op between variables.
func FromGenerators(sets [][]string, op string, env *value.Env) *value.Call {
	var terms []value.Value
	for i, set := range sets {
		value.Checkpoint(i)
		if len(set) > 0 {
			terms = append(terms, Join(op, value.Map(set, func(name string) value.Value { return value.Sym(name) })))
		}
	}
	if terms == nil {
		return New(nil, value.Num(1), env)
	}
	return New(nil, Join("+", terms), env)
}
