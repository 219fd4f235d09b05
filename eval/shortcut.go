package eval

import "chordal/eval/value"

// tryShortcut evaluates the one or two unnamed arguments of a call, and passes them to the built-in's Scalar
// or Shortcut. If neither returns a result, it returns the arguments that it has evaluated; the others stay
// Unbound.
func (s *callSite) tryShortcut(in *Interp, f *Primitive, env *value.Env) (result value.Slot, args [2]value.Slot) {
	for i := range s.args {
		// Evaluating a second argument might change a first that is a vector.
		if i > 0 && !args[0].IsUnboxed() {
			return result, args
		}
		a := &s.args[i]
		if a.thunk != nil {
			args[i] = a.thunk.Code(env)
		} else {
			args[i] = value.SlotOf(a.constant)
		}
	}
	if f.Scalar != nil && len(s.args) == 1 &&
		(args[0].Tag == value.UnboxedDouble || args[0].IsUnboxed() && f.Shortcut == nil) {
		number := f.Scalar(args[0].Num)
		if number == number {
			return value.Slot{Num: number, Tag: value.UnboxedDouble}, args
		}
	}
	if f.Shortcut != nil {
		result = f.Shortcut(in, f.name, args[0], args[1])
	}
	return result, args
}

// isShortcutEligible reports whether a call has just one or two arguments, unnamed.
func (s *callSite) isShortcutEligible() bool {
	n := len(s.args)
	return (n == 1 || n == 2) && !s.hasDots && s.args[0].name == "" && s.args[n-1].name == ""
}
