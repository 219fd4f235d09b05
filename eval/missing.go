package eval

import (
	"fmt"

	"chordal/eval/value"
)

// IsMissing is R's missing for a variable of env.
func IsMissing(env *value.Env, name string) bool {
	switch stored := env.Slot(name).Ref.(type) {
	case *value.Promise:
		if symbol, ok := stored.Expr.(*value.Symbol); ok && !stored.IsDefault && stored.Env != nil {
			return isOmitted(stored.Env, symbol.Name)
		}
		return stored.IsDefault
	case *value.Dots:
		return len(stored.Args) == 0
	}
	return env.Slot(name).Tag == value.Omitted
}

// isOmitted reports whether a variable of env is a parameter without a value, following it through any number
// of calls.
func isOmitted(env *value.Env, name string) bool {
	s := env.Slot(name)
	return s.Tag == value.Omitted || s.Tag == value.Delayed && isOmittedArg(s.Ref)
}

// isOmittedArg reports whether an argument is empty or names such a parameter.
func isOmittedArg(arg value.Value) bool {
	p, ok := arg.(*value.Promise)
	if !ok {
		return value.IsEmptyArg(arg)
	}
	symbol, ok := p.Expr.(*value.Symbol)
	return ok && !p.IsForced() && !p.IsDefault && isOmitted(p.Env, symbol.Name)
}

// NewMissingArgumentError is the error for reading a parameter that has no value.
func NewMissingArgumentError(name string) *value.Error {
	return &value.Error{Message: fmt.Sprintf(`argument "%s" is missing, with no default`, name), Class: "getvarError"}
}
