package formula

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

func hasDot(expr value.Value) bool {
	op, left, right := splitOperator(expr)
	if op != "" {
		return hasDot(right) || left != nil && hasDot(left)
	}
	return value.IsSymbol(expr, ".")
}

func expandDot(left, right value.Value, columns []string) value.Value {
	if columns == nil {
		panic(value.Errorf("'.' in formula and no 'data' argument"))
	}
	responseNames, seen := VariableNames(left), map[string]bool{}
	var predictors []value.Value
	for _, column := range columns {
		if seen[column] {
			panic(value.Errorf("duplicated name '%s' in data frame using '.'", column))
		}
		seen[column] = true
		if !slices.Contains(responseNames, column) {
			predictors = append(predictors, value.Sym(column))
		}
	}
	if predictors == nil {
		return replaceDot(right, value.Null)
	}
	return replaceDot(right, Join("+", predictors))
}

// replaceDot returns expr with each `.` replaced by replacement, parenthesized where an operator of expr has
// higher precedence.
func replaceDot(expr, replacement value.Value) value.Value {
	if value.IsSymbol(expr, ".") {
		return replacement
	}
	call, ok := expr.(*value.Call)
	if !ok {
		return expr
	}
	outerOp, _, _ := splitOperator(expr)
	innerOp, _, _ := splitOperator(replacement)
	needsParentheses := outerOp != "" && outerOp != "(" && outerOp != "+" &&
		(innerOp == "+" || innerOp == "-" || outerOp == ":" && innerOp == "*" ||
			outerOp == "^" && innerOp != "" && innerOp != "(")
	return &value.Call{Fn: call.Fn, Args: value.Map(call.Args, func(arg value.Arg) value.Arg {
		if needsParentheses && value.IsSymbol(arg.Value, ".") {
			return value.Named(arg.Name, value.NewCall("(", value.Arg{Value: replacement}))
		}
		return value.Named(arg.Name, replaceDot(arg.Value, replacement))
	})}
}

// Update is R's update.formula: `.` in newFormula denotes the same side of oldFormula. As in R, the result is
// expanded into a sum of terms.
func Update(c *eval.Call, oldFormula, newFormula value.Value) *value.Call {
	return Expand(c, Substitute(oldFormula, newFormula), ExpandOptions{DotIsName: true}).ToSimplifiedFormula(c)
}

// Substitute is Update without the expansion into terms, for formulas that are parsed as generators.
func Substitute(oldFormula, newFormula value.Value) *value.Call {
	left := Left(newFormula)
	if left == nil {
		left = Left(oldFormula)
	} else if left == value.Null {
		left = nil
	} else if Left(oldFormula) != nil {
		left = replaceDot(left, Left(oldFormula))
	}
	return New(left, replaceDot(Right(newFormula), Right(oldFormula)), Env(oldFormula, Env(newFormula, nil)))
}
