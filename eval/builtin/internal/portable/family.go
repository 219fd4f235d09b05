package portable

import (
	"slices"
	"strings"

	"chordal/eval/value"
)

// The components of a glm family call the built-ins .link and .distribution, which R lacks. They are saved in
// terms of the family's public constructor, as in stats::binomial()$variance(mu).

func isFamily(v value.Value) bool {
	return value.Inherits(v, "family") || value.Inherits(v, "link-glm")
}

func exportFamily(family value.Value) value.Value {
	exported := rewriteComponents(family)
	if value.Identical(exported, family) {
		return family
	}
	return value.With(exported, originalAttribute, wrapOriginal(family))
}

func importFamily(family value.Value) value.Value {
	original := unwrapOriginal(family.Attr(originalAttribute))
	current := value.With(family, originalAttribute, value.Null)
	if original.Type() == value.ListType && value.Identical(rewriteComponents(original), current) {
		return original
	}
	return current
}

func rewriteComponents(family value.Value) value.Value {
	return value.WithAttrsOf(value.Of(value.Map(value.AsList(family), rewriteComponent)), family)
}

func rewriteComponent(component value.Value) value.Value {
	if f, ok := component.(*value.Closure); ok {
		accessor, args := buildAccessor(f.Body)
		if accessor != nil {
			return &value.Closure{Params: f.Params, Body: &value.Call{Fn: accessor, Args: args}, Env: f.Env}
		}
	} else if component.Type() == value.ExpressionType && component.Len() == 1 {
		assignment, ok := value.IsCallTo(value.AsList(component)[0], "<-")
		if !ok || len(assignment.Args) != 2 {
			return component
		}
		accessor, _ := buildAccessor(assignment.Args[1].Value)
		if accessor != nil {
			return value.NewExpression([]value.Value{value.NewCall("eval", value.Arg{Value: accessor})})
		}
	}
	return component
}

// buildAccessor returns the expression that gives, in R, the component that code computes, and the arguments of
// that component. It returns nil unless code is a call of .link or .distribution.
func buildAccessor(code value.Value) (accessor value.Value, args []value.Arg) {
	call, ok := code.(*value.Call)
	if !ok || call.Name() != ".link" && call.Name() != ".distribution" || len(call.Args) < 2 {
		return nil, nil
	}
	spec, component := call.Args[0].Value, call.Args[1].Value
	if !value.IsAtomic(spec) || spec.Len() != 1 || component.Type() != value.CharacterType || component.Len() != 1 {
		return nil, nil
	}
	constructor := buildConstructorCall(spec, call.Name() == ".link")
	return value.NewCall("$", value.PositionalArgs(constructor, value.Sym(value.AsStrings(component)[0]))...),
		call.Args[2:]
}

func buildConstructorCall(spec value.Value, isLink bool) value.Value {
	newCall := func(pkg, name string, args ...value.Arg) value.Value {
		return &value.Call{
			Fn: value.NewCall("::", value.PositionalArgs(value.Sym(pkg), value.Sym(name))...), Args: args,
		}
	}
	name := value.AsStrings(spec)[0]
	switch {
	case isLink && value.IsNumeric(spec):
		return newCall("stats", "power", value.Arg{Value: spec})
	case isLink:
		return newCall("stats", "make.link", value.Arg{Value: spec})
	case value.IsNumeric(spec):
		return newCall("MASS", "negative.binomial", value.Arg{Value: spec})
	case slices.Contains(strings.Fields("constant mu(1-mu) mu mu^2 mu^3"), name):
		return newCall("stats", "quasi", value.Named("variance", spec))
	}
	return newCall("stats", name)
}
