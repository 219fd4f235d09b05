// Package formula interprets R's formulas. It parses them as the terms of a regression (Expand) or as the
// generators of a graphical model (ParseGenerators), and builds model frames and design matrices from them.
package formula

import (
	"chordal/eval"
	"chordal/eval/value"
)

// MaxTerms is the maximum number of terms or generators that a formula may expand to.
const MaxTerms = 2_000_000

// Is reports whether v is a formula, or a quoted call that evaluates to one.
func Is(v value.Value) bool {
	call, ok := value.IsCallTo(v, "~")
	return ok && (len(call.Args) == 1 || len(call.Args) == 2)
}

// New returns the formula left ~ right. It is one-sided if left is nil.
func New(left, right value.Value, env *value.Env) *value.Call {
	call := value.NewCall("~", value.Arg{Value: right})
	if left != nil {
		call.Args = value.PositionalArgs(left, right)
	}
	call = value.WithClass(call, "formula")
	if env == nil {
		return call
	}
	return value.With(call, ".Environment", env)
}

// From is R's as.formula: v is a formula, a quoted formula, its text or a model. env is the environment of a
// result that has none of its own.
func From(c *eval.Call, v value.Value, env *value.Env) *value.Call {
	value.CheckCodeNesting(v)
	if text, ok := v.(*value.Character); ok && text.Len() == 1 {
		expressions := value.Must(value.Parse("<text>", text.V[0]))
		if len(expressions) == 1 && Is(expressions[0]) {
			v = expressions[0]
		}
	} else if v.Type() == value.ListType {
		v = c.Invoke("formula", v)
	} else if parenthesesCall, ok := value.IsCallTo(v, "("); ok && len(parenthesesCall.Args) == 1 {
		return From(c, parenthesesCall.Args[0].Value, env)
	}
	if !Is(v) {
		panic(value.Errorf("invalid formula: expected one such as y ~ a + b, not %s", eval.Describe(v)))
	}
	if value.Inherits(v, "formula") {
		return v.(*value.Call)
	}
	return New(Left(v), Right(v), env)
}

func extractOperands(f value.Value) []value.Arg {
	if !Is(f) {
		panic(value.Errorf("expected a formula such as y ~ a + b, not %s", eval.Describe(f)))
	}
	return f.(*value.Call).Args
}

// Left returns the response of a formula, or nil if it is one-sided.
func Left(f value.Value) value.Value {
	operands := extractOperands(f)
	if len(operands) == 2 {
		return operands[0].Value
	}
	return nil
}

// Right returns the right side of a formula.
func Right(f value.Value) value.Value {
	operands := extractOperands(f)
	return operands[len(operands)-1].Value
}

// Env returns the environment of the formula f, or defaultEnv if it has none.
func Env(f value.Value, defaultEnv *value.Env) *value.Env {
	if env, ok := f.Attr(".Environment").(*value.Env); ok {
		return env
	}
	return defaultEnv
}

// Join returns the code parts[0] op parts[1] op ...; parts must not be empty.
func Join(op string, parts []value.Value) value.Value {
	result := parts[0]
	for i, part := range parts[1:] {
		value.Checkpoint(i)
		result = value.NewCall(op, value.PositionalArgs(result, part)...)
	}
	return result
}

// ColumnName returns the name of the column for variable in a model frame.
func ColumnName(variable value.Value) string {
	if symbol, ok := variable.(*value.Symbol); ok {
		return symbol.Name
	}
	return value.Deparse(variable)
}

// formatLabel is ColumnName as R code, the form used in term and coefficient names.
func formatLabel(variable value.Value) string {
	if symbol, ok := variable.(*value.Symbol); ok {
		return value.Backquote(symbol.Name)
	}
	return value.Deparse(variable)
}

// splitOperator returns the formula operator that expr applies and its operands,
// or "" if expr is a variable or a constant.
func splitOperator(expr value.Value) (op string, left, right value.Value) {
	call, ok := expr.(*value.Call)
	if !ok {
		return "", nil, nil
	}
	op = call.Name()
	switch {
	case len(call.Args) == 1 && (op == "(" || op == "+" || op == "-"):
		return op, nil, call.Args[0].Value
	case len(call.Args) == 2 &&
		(op == "+" || op == "-" || op == ":" || op == "*" || op == "/" || op == "^" || op == "%in%"):
		return op, call.Args[0].Value, call.Args[1].Value
	}
	return "", nil, nil
}

func checkTermCount(termCount float64) {
	if termCount > MaxTerms {
		panic(value.Errorf("the formula expands to more than %d terms", MaxTerms))
	}
}

// VariableNames is R's all.vars: the distinct names in expr, in source order, regardless of the operators. So
// ~a | b + c yields a, b and c.
func VariableNames(expr value.Value) []string {
	var names []string
	var collect func(value.Value)
	collect = func(expr value.Value) {
		switch x := expr.(type) {
		case *value.Symbol:
			names = append(names, x.Name)
		case *value.Call:
			for _, arg := range x.Args {
				collect(arg.Value)
			}
		}
	}
	collect(expr)
	return mergeSets(names)
}
