package eval

import (
	"slices"
	"strings"

	"chordal/eval/value"
)

// R evaluates an argument when the function first reads it, and a built-in has
// its arguments evaluated beforehand. Under a seed the order shows, as in
// cor(rnorm(9), runif(9)), so the arguments that are calls follow R's.

// isCall reports whether evaluating the argument could do more than read a variable.
func (a *siteArg) isCall() bool { return a.thunk != nil && !a.thunk.BorrowsResult }

// evaluateInOrder evaluates the arguments that are calls in R's order for f, and
// leaves the others Unbound. It returns nil if that order is as written.
func (s *callSite) evaluateInOrder(in *Interp, f *Primitive, env *value.Env) []value.Slot {
	if s.callCount < 2 || s.hasDots || f.Generic != NotGeneric {
		return nil
	}
	if s.orderedFor != f.Builtin {
		outer := in.site
		in.site = s.call // for an error in matching
		s.order, s.orderedFor = s.findOrder(f), f.Builtin
		in.site = outer
	}
	if s.order == nil {
		return nil
	}
	evaluated := make([]value.Slot, len(s.args))
	for _, i := range s.order {
		evaluated[i] = s.args[i].thunk.Code(env)
	}
	return evaluated
}

func (s *callSite) findOrder(f *Primitive) (order []int) {
	sig := f.signature()
	params := strings.Fields(f.EvaluationOrder)
	if !sig.acceptsDots {
		params = append(params, sig.names...)
	} else if len(params) == 0 {
		return nil
	}
	plan := s.match(sig, s.call.Args)
	for _, name := range params {
		if name == "..." {
			order = append(order, plan.dots...)
			continue
		}
		i := plan.argument[sig.findParam(name)]
		if i >= 0 && !slices.Contains(order, i) {
			order = append(order, i)
		}
	}
	order = slices.DeleteFunc(order, func(i int) bool { return !s.args[i].isCall() })
	if f.EvaluationOrder == "" && slices.IsSorted(order) {
		return nil
	}
	return order
}
