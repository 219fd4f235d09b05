package formula

import (
	"cmp"
	"encoding/binary"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

// A Term is a set of variables: ascending positions in Terms.Variables.
type Term []int

func (t Term) key() string {
	key := make([]byte, 0, 32)
	for _, v := range t {
		key = binary.AppendUvarint(key, uint64(v))
	}
	return string(key)
}

func (t Term) union(other Term) Term {
	variables := slices.Concat(t, other)
	slices.Sort(variables)
	return slices.Compact(variables)
}

// Contains reports whether every variable of other is in t.
func (t Term) Contains(other Term) bool {
	return !slices.ContainsFunc(other, func(v int) bool { return !slices.Contains(t, v) })
}

// A termList holds distinct terms in insertion order.
type termList struct {
	c     *eval.Call // for interrupt checks: a list may have millions of terms
	terms []Term
	seen  map[string]bool
}

func newTermList(c *eval.Call) *termList { return &termList{c: c, seen: map[string]bool{}} }

func (l *termList) add(terms ...Term) *termList {
	for _, term := range terms {
		l.c.CheckInterrupt()
		key := term.key()
		if !l.seen[key] {
			l.seen[key] = true
			l.terms = append(l.terms, term)
		}
	}
	checkTermCount(float64(len(l.terms)))
	return l
}

func (l *termList) remove(exclusions *termList) *termList {
	l.terms = slices.DeleteFunc(l.terms, func(term Term) bool {
		l.c.CheckInterrupt()
		key := term.key()
		if exclusions.seen[key] {
			delete(l.seen, key)
		}
		return exclusions.seen[key]
	})
	return l
}

func (l *termList) addProducts(left, right []Term) *termList {
	const duplicationFactor = 20 // a power generates each term once for each of its variables
	checkTermCount(float64(len(left)) * float64(len(right)) / duplicationFactor)
	for _, a := range left {
		for _, b := range right {
			l.add(a.union(b))
		}
	}
	return l
}

// ExpandOptions are the arguments of R's terms.formula.
type ExpandOptions struct {
	// Columns are the column names of the data. `.` denotes those not in the response.
	Columns []string
	// DotIsName reads `.` as a variable if there are no Columns.
	DotIsName bool
	// KeepOrder preserves the source order of the terms, instead of sorting them by interaction order.
	KeepOrder bool
}

// Expand returns the terms of a formula, in R's order.
func Expand(c *eval.Call, f value.Value, options ExpandOptions) *Terms {
	left, right := Left(f), Right(f)
	t := &Terms{
		Formula: value.WithoutAttributes(f.(*value.Call)), Env: Env(f, nil), Intercept: true, HasResponse: left != nil,
	}
	e := expander{Terms: t, c: c, positions: map[string]int{}, isAdding: true}
	if left != nil {
		e.internVariable(left)
	}
	if hasDot(right) && (options.Columns != nil || !options.DotIsName) {
		right = expandDot(left, right, options.Columns)
		t.Formula = value.WithoutAttributes(New(left, right, nil))
	}
	for _, term := range e.expand(right).terms {
		if !slices.ContainsFunc(term, t.isOffset) && (left == nil || len(term) > 1 || term[0] != 0) {
			t.Terms = append(t.Terms, term)
		}
	}
	if !options.KeepOrder {
		t.Terms = sortByOrder(t.Terms)
	}
	return t
}

// sortByOrder sorts terms stably by interaction order: main effects first, then two-way interactions, and so
// on.
func sortByOrder(terms []Term) []Term {
	var termsByOrder [][]Term
	for _, term := range terms {
		for len(termsByOrder) <= len(term) {
			termsByOrder = append(termsByOrder, nil)
		}
		termsByOrder[len(term)] = append(termsByOrder[len(term)], term)
	}
	return slices.Concat(termsByOrder...)
}

type expander struct {
	*Terms
	c         *eval.Call
	positions map[string]int // variable indexes, by label
	isAdding  bool           // false on the right of a minus
}

func (e *expander) internVariable(expr value.Value) int {
	name := formatLabel(expr)
	position, exists := e.positions[name]
	if !exists {
		position = len(e.Variables)
		e.positions[name] = position
		e.Variables, e.VariableLabels = append(e.Variables, expr), append(e.VariableLabels, name)
	}
	return position
}

func (e *expander) expand(expr value.Value) *termList {
	op, leftExpr, rightExpr := splitOperator(expr)
	if op == "" {
		return e.expandLeaf(expr)
	}
	left := e.expand(cmp.Or(leftExpr, value.Value(value.Null)))
	switch op {
	case "^":
		return expandPower(left, parseExponent(rightExpr))
	case "-":
		e.isAdding = !e.isAdding
		exclusions := e.expand(rightExpr)
		e.isAdding = !e.isAdding
		return left.remove(exclusions)
	}
	leftTerms, rightTerms := left.terms, e.expand(rightExpr).terms
	switch op {
	case ":":
		return newTermList(e.c).addProducts(leftTerms, rightTerms)
	case "*":
		return left.add(rightTerms...).addProducts(leftTerms, rightTerms)
	case "%in%":
		return newTermList(e.c).addProducts(leftTerms, []Term{slices.Concat(rightTerms...)})
	case "/":
		return left.addProducts([]Term{slices.Concat(leftTerms...)}, rightTerms)
	}
	return left.add(rightTerms...)
}

func (e *expander) expandLeaf(expr value.Value) *termList {
	switch {
	case value.IsLanguage(expr):
		return newTermList(e.c).add(Term{e.internVariable(expr)})
	case expr == value.Null:
	case value.IsNumeric(expr) && expr.Len() == 1 && (value.AsDoubles(expr)[0] == 0 || value.AsDoubles(expr)[0] == 1):
		e.Intercept = (value.AsDoubles(expr)[0] == 1) == e.isAdding
	default:
		panic(value.Errorf("invalid term in model formula: %s", value.Deparse(expr)))
	}
	return newTermList(e.c)
}

func parseExponent(expr value.Value) int {
	if !value.IsNumeric(expr) || expr.Len() != 1 || value.AsInts(expr)[0] < 1 {
		panic(value.Errorf("invalid power in formula: %s", value.Deparse(expr)))
	}
	return value.AsInts(expr)[0]
}

func expandPower(base *termList, n int) *termList {
	product := base
	for range min(n, len(base.terms)) - 1 {
		product = newTermList(base.c).addProducts(base.terms, product.terms)
	}
	return product
}
