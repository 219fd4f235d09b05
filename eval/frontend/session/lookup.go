package session

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/lang"
)

// callBuiltin applies the built-in function name to arg, ignoring any function
// of that name in the workspace.
func (s *Session) callBuiltin(name string, arg value.Value) value.Value {
	return s.ApplyAs(value.NewCall(name), s.MustFindFunction(name, s.Builtins), value.PositionalArgs(arg), s.Builtins)
}

// evaluateWithBuiltins evaluates expr, resolving its names among the built-ins only.
func (s *Session) evaluateWithBuiltins(expr value.Value) value.Value { return s.Eval(expr, s.Builtins) }

// hasBuiltinMethod reports whether generic has a built-in S3 method for the class of v.
func (s *Session) hasBuiltinMethod(generic string, v value.Value) bool {
	return s.FindMethod(generic, v, s.Builtins) != nil
}

// listBuiltinMethods returns the built-ins whose names start with generic and a dot.
func (s *Session) listBuiltinMethods(generic string) []value.Value {
	return value.Map(filterByPrefix(s.Builtins.Names(), generic+"."), func(name string) value.Value {
		return s.Builtins.Slot(name).Ref
	})
}

// listVisibleNames returns the names on the search path that start with prefix.
// It omits the built-in S3 methods, which are called through their generics.
func (s *Session) listVisibleNames(prefix string) (names []string) {
	for env := s.Global; env != nil; env = env.Parent {
		for _, name := range filterByPrefix(env.Names(), prefix) {
			if lang.IsName(name) && (!s.IsPackageEnv(env) || !s.IsMethod(name)) {
				names = append(names, name)
			}
		}
	}
	return names
}

// listPackages returns the names of the packages that library can attach.
func (s *Session) listPackages() (names []string) {
	for _, module := range s.Modules {
		for _, pkg := range module.Packages {
			names = append(names, pkg.Name)
		}
	}
	return names
}

// listParameters returns the parameters of the function functionName, and of its
// methods if it is a built-in generic. If the generic has a default method and
// more than maxMethodCount others, they are included only if includeAllMethods is set.
func (s *Session) listParameters(functionName string, includeAllMethods bool) []value.Arg {
	const maxMethodCount = 3
	function := s.FindFunction(functionName, s.Global)
	params := slices.Clone(eval.ParamsOf(function))
	if builtin, ok := function.(*eval.Primitive); ok && builtin.Generic == eval.S3 {
		methods := s.listBuiltinMethods(functionName)
		if includeAllMethods || builtin.Fn == nil || len(methods) <= maxMethodCount {
			for _, method := range methods {
				params = append(params, eval.ParamsOf(method)...)
			}
		}
	}
	return params
}
