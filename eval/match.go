package eval

import (
	"slices"
	"strings"

	"chordal/eval/value"
)

// A signature is a function's parameters.
type signature struct {
	params []value.Arg
	names  []string
	dots   int // the position of `...`, or len(params)
	// positionalCount is the end of the range of params that match by prefix and by position. `...` itself never does.
	positionalCount int

	acceptsDots bool
	unsupported []string          // as in Signature
	synonyms    map[string]string // to the names of params

	last      *matchPlan
	lastNames []string
}

func newSignature(params []value.Arg) *signature {
	s := &signature{params: params, names: value.Map(params, func(p value.Arg) string { return p.Name })}
	s.dots = slices.Index(s.names, "...")
	s.acceptsDots = s.dots >= 0
	if !s.acceptsDots {
		s.dots = len(params)
	}
	s.positionalCount = s.dots
	return s
}

// findParam returns the index of the parameter that has name as its name or synonym, or -1.
func (s *signature) findParam(name string) int {
	param := slices.Index(s.names, name)
	if param < 0 && s.synonyms[name] != "" {
		return slices.Index(s.names, s.synonyms[name])
	}
	return param
}

// A matchPlan maps a call's arguments to parameters. It depends only on their names, so a call site can cache it.
type matchPlan struct {
	signature   *signature
	argument    []int // for each parameter, or -1
	dots        []int
	unsupported []int // the unsupported parameters that have an argument
}

// match is R's matching: by exact name, then by prefix, then by position.
func (s *signature) match(args []value.Arg) *matchPlan {
	p := &matchPlan{signature: s, argument: slices.Repeat([]int{-1}, len(s.params))}
	used := make([]bool, len(args))
	bindArgument := func(param, arg int) {
		if p.argument[param] >= 0 {
			panic(value.Errorf(`formal argument "%s" matched by multiple actual arguments`, s.names[param]))
		}
		p.argument[param], used[arg] = arg, true
		if slices.Contains(s.unsupported, s.names[param]) {
			p.unsupported = append(p.unsupported, param)
		}
	}
	for i, arg := range args {
		param := s.findParam(arg.Name)
		if param >= 0 && param != s.dots {
			bindArgument(param, i)
		}
	}
	for i, arg := range args {
		for param, name := range s.names[:s.positionalCount] {
			if arg.Name == "" || param == s.dots || !strings.HasPrefix(name, arg.Name) || s.findParam(arg.Name) >= 0 ||
				p.argument[param] >= 0 && args[p.argument[param]].Name == name {
				continue
			}
			if used[i] {
				panic(value.Errorf("argument %d matches multiple formal arguments", i+1))
			}
			bindArgument(param, i)
		}
	}
	next := 0
	for i, arg := range args {
		for next < s.positionalCount && (p.argument[next] >= 0 || next == s.dots) {
			next++
		}
		switch {
		case used[i]:
		case arg.Name == "" && next < s.positionalCount:
			bindArgument(next, i)
		default:
			p.dots = append(p.dots, i)
		}
	}
	if len(p.dots) > 0 && !s.acceptsDots {
		panic(s.newUnusedArgumentError(value.Map(p.dots, func(i int) value.Arg { return args[i] })))
	}
	return p
}

func (s *signature) newUnusedArgumentError(args []value.Arg) *value.Error {
	argumentText, plural := value.DeparseFirstLine(&value.Call{Fn: value.EmptyArg, Args: value.Exprs(args)}), ""
	if len(args) > 1 {
		plural = "s"
	}
	return value.Errorf("unused argument%s %s", plural, argumentText).Detailf("%s",
		value.SuggestName(args[0].Name, s.names))
}

// MatchArgs names args after the params that they match, and puts them in
// that order, as match.call does. Unless expanded, the dots become one list.
func MatchArgs(params, args []value.Arg, expandDots bool) []value.Arg {
	return newSignature(params).nameArguments(args, expandDots)
}

func (s *signature) nameArguments(args []value.Arg, expandDots bool) (matched []value.Arg) {
	p := s.match(args)
	for param, i := range p.argument {
		if param == s.dots {
			dots := value.Map(p.dots, func(i int) value.Arg { return args[i] })
			if !expandDots && len(dots) > 0 {
				dots = []value.Arg{value.Named("...", value.NewList(dots...))}
			}
			matched = append(matched, dots...)
		} else if i >= 0 && !value.IsEmptyArg(args[i].Value) {
			matched = append(matched, value.Named(s.names[param], args[i].Value))
		}
	}
	return matched
}

// ParamsOf returns the parameters of a closure or built-in.
func ParamsOf(fn value.Value) []value.Arg {
	switch f := fn.(type) {
	case *value.Closure:
		return f.Params
	case *Primitive:
		return f.Params()
	}
	return nil
}

// matchCached reuses the last plan if the names are the same, as they
// are each time that sapply calls its function.
func (s *signature) matchCached(args []value.Arg) *matchPlan {
	if s.last == nil || !slices.EqualFunc(s.lastNames, args, func(name string, a value.Arg) bool {
		return name == a.Name
	}) {
		s.last = s.match(args)
		s.lastNames = value.Map(args, func(a value.Arg) string { return a.Name })
	}
	return s.last
}
