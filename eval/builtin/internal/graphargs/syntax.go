package graphargs

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/formula"
	"chordal/eval/value"
)

const syntaxHint = "write an undirected graph as ug(~a:b + b:c), and a DAG as dag(~b:a + c:b), each node before its " +
	"parents"

// ReadCompleteSets is ReadGenerators for the specification of an undirected graph. It rejects a formula with a left
// side, or with an operator that defines no edges.
func ReadCompleteSets(v value.Value) [][]string {
	return ReadGenerators(mapFormulas(v, func(f value.Value) value.Value {
		if formula.Left(f) != nil {
			panic(value.Errorf("the formula of an undirected graph has no left side, unlike %s; %s", value.Deparse(f),
				syntaxHint))
		}
		checkTerms(formula.Right(f), true)
		return f
	}))
}

// ReadFamilies is ReadGenerators for the specification of a DAG, in which child ~ parents is also a family.
func ReadFamilies(v value.Value) [][]string {
	return ReadGenerators(mapFormulas(v, func(f value.Value) value.Value {
		if formula.Left(f) != nil {
			return value.Of(ReadRegressionFamily(f))
		}
		checkTerms(formula.Right(f), false)
		return f
	}))
}

// ReadRegressionFamily returns the node on the left of the formula f, followed by its parents on the right.
func ReadRegressionFamily(f value.Value) []string {
	child := formula.Left(f)
	if child == nil || child.Type() != value.SymbolType && (!value.IsAtomic(child) || child.Len() != 1) {
		panic(value.Errorf("each formula needs one node on its left, as in y ~ x + z, not %s", value.Deparse(f)))
	}
	checkTerms(formula.Right(f), false)
	names := slices.Concat(formula.ParseGenerators(f, nil)...)
	if value.IsNumeric(child) {
		return append(value.AsStrings(child), names...)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "0" || name == "1" }) // the intercept
	if value.IsAtomic(child) {
		return append(slices.Clone(value.AsStrings(child)), names...)
	}
	return append([]string{formula.ColumnName(child)}, names...)
}

// mapFormulas returns v with transform applied to each formula in it, at any depth of lists.
func mapFormulas(v value.Value, transform func(value.Value) value.Value) value.Value {
	value.CheckNesting(v)
	var visit func(v value.Value) value.Value
	visit = func(v value.Value) value.Value {
		switch {
		case formula.Is(v):
			return transform(v)
		case v.Type() == value.ListType && !value.IsObject(v):
			return value.Of(value.Map(value.AsList(v), visit))
		}
		return v
	}
	return visit(v)
}

// checkTerms raises an error if expr has a call other than the operators that combine nodes. If isUndirected, it also
// accepts powers, and the subtraction of an interaction of nodes that precede it.
func checkTerms(expr value.Value, isUndirected bool) {
	call, isCall := expr.(*value.Call)
	if !isCall {
		return
	}
	switch operator, isBinary := call.Name(), len(call.Args) == 2; {
	case operator == "(" || isBinary && slices.Contains([]string{"+", ":", "*", "|"}, operator):
	case isUndirected && isBinary && operator == "^":
	case isUndirected && isBinary && operator == "-" && isEdgeRemoval(call.Args[0].Value, call.Args[1].Value):
	default:
		panic(value.Errorf("'%s' in %s does not define nodes or edges; %s", value.Deparse(call.Fn), value.Deparse(call),
			syntaxHint))
	}
	for _, operand := range call.Args {
		checkTerms(operand.Value, isUndirected)
	}
}

// isEdgeRemoval reports whether each term of right is an interaction within a term of left.
func isEdgeRemoval(left, right value.Value) bool {
	parseTerms := func(expr value.Value) [][]string { return formula.ParseGenerators(formula.New(nil, expr, nil), nil) }
	generators := parseTerms(left)
	return !slices.ContainsFunc(parseTerms(right), func(term []string) bool {
		return len(term) < 2 || !slices.ContainsFunc(generators, func(generator []string) bool {
			return !slices.ContainsFunc(term, func(name string) bool { return !slices.Contains(generator, name) })
		})
	})
}

// ReadSpecifications returns the arguments in ... as a list. It rejects edges in a notation that would be read as the
// name of a node: arrows, and operators in strings if no argument defines an edge.
func ReadSpecifications(c *eval.Call) value.Value {
	specifications := c.DotValues()
	if c.Site != nil {
		for _, argument := range c.Site.Args {
			// R parses ~a -> b as an assignment of ~a to b.
			if assignment, ok := value.IsCallTo(argument.Value, "<-"); ok && len(assignment.Args) == 2 &&
				isSingleNodeFormula(assignment.Args[1].Value) {
				panic(value.Errorf("'->' in a formula is an assignment and not an edge; %s", syntaxHint))
			}
		}
	}
	if !slices.ContainsFunc(specifications, func(v value.Value) bool { return v.Type() == value.CharacterType }) {
		return value.Of(specifications)
	}
	hasOnlySingleStrings := !slices.ContainsFunc(specifications, func(v value.Value) bool {
		return v.Type() != value.CharacterType || v.Len() != 1
	})
	for _, v := range specifications {
		if v.Type() != value.CharacterType {
			continue
		}
		for _, name := range value.AsStrings(v) {
			if hasEdgeOperator(name) || hasOnlySingleStrings && hasInfixOperator(name) {
				panic(value.Errorf("the string \"%s\" would be the name of one node; %s. For a node with that name, "+
					"put "+
					"it in a list", name, syntaxHint))
			}
		}
	}
	return value.Of(specifications)
}

// isSingleNodeFormula reports whether expr is the code of a formula such as ~a.
func isSingleNodeFormula(expr value.Value) bool {
	call, ok := value.IsCallTo(expr, "~")
	return ok && len(call.Args) == 1 && call.Args[0].Value.Type() == value.SymbolType
}

func hasEdgeOperator(name string) bool {
	return slices.ContainsFunc([]string{"->", "<-", "--", " - ", "~", "][", "→", "←"}, func(operator string) bool {
		return strings.Contains(name, operator)
	})
}

// hasInfixOperator reports whether name has an operator or separator between two other characters.
func hasInfixOperator(name string) bool {
	return len(name) > 2 && strings.ContainsAny(name[1:len(name)-1], ":+*|;,-<>")
}
