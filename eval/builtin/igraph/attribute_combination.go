package igraph

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
)

// combineParallelEdges sorts the edges of g and merges parallel edges, combining their attributes as the argument
// edge.attr.comb specifies.
func combineParallelEdges(c *eval.Call, g *convert.IGraph) {
	graphargs.SortEdges(g, g.From, g.To)
	var groups [][]int
	for e, isDuplicate := range graphargs.MarkDuplicateEdges(g) {
		if !isDuplicate {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], e)
	}
	attrs := slices.Clone(g.EdgeAttrs)
	graphargs.RetainEdges(g, value.Map(groups, func(group []int) int { return group[0] }))
	for _, attr := range attrs {
		rule := findCombinationRule(c.Arg("edge.attr.comb"), attr.Name)
		g.EdgeAttrs.Set(attr.Name, combineAttribute(c, rule, value.AsVector(attr.Value), groups))
	}
}

// findCombinationRule returns the element of rules for the attribute name, or else the unnamed one, or else "ignore".
func findCombinationRule(rules value.Value, name string) value.Value {
	if value.IsFunction(rules) {
		return rules
	}
	fields := value.Fields(rules)
	for _, key := range []string{name, ""} {
		i := slices.IndexFunc(fields, func(field value.Arg) bool { return field.Name == key })
		if i >= 0 {
			return fields[i].Value
		}
	}
	return value.Str("ignore")
}

// combineAttribute returns one value for each of groups, which hold indexes into values, or NULL for the rule "ignore".
func combineAttribute(c *eval.Call, rule value.Value, values value.Vector, groups [][]int) value.Value {
	applyToGroups := func(fn value.Value) *value.List {
		return graphargs.MapToList(c, groups, func(group []int) value.Value {
			return c.Apply(fn, value.Arg{Value: value.Select(values, group)})
		})
	}
	if value.IsFunction(rule) {
		results := applyToGroups(rule)
		if slices.ContainsFunc(results.V, func(result value.Value) bool { return result.Len() != 1 }) {
			return results
		}
		return value.Unlist(results, false, false)
	}
	if rule.Type() != value.CharacterType || rule.Len() != 1 {
		panic(value.Errorf("each element of 'edge.attr.comb' must be a function or one string, not %s",
			eval.Describe(rule)))
	}
	switch name := value.AsStrings(rule)[0]; name {
	case "ignore":
		return value.Null
	case "first":
		return value.Select(values, value.Map(groups, slices.Min))
	case "last":
		return value.Select(values, value.Map(groups, slices.Max))
	case "concat":
		return combineAttribute(c, c.MustFindBuiltin("c"), values, groups)
	case "sum", "prod", "min", "max", "mean", "median":
		if !value.IsNumeric(values) {
			panic(value.Errorf("the rule '%s' of 'edge.attr.comb' needs a numeric attribute, not %s", name,
				eval.Describe(values)))
		}
		return value.Of(value.Map(applyToGroups(c.MustFindBuiltin(name)).V, func(v value.Value) float64 {
			return value.AsDoubles(v)[0]
		}))
	}
	panic(value.Errorf("the rule %s of 'edge.attr.comb' is not implemented", value.Deparse(rule)))
}
