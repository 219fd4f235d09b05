package eval

import "chordal/eval/value"

// Go cannot recover from a stack overflow, so all unbounded nesting is counted: calls of closures against
// MaxDepth, and calls of built-ins, promises and long chains of operators against value.Stack.

// MaxDepth is how deep calls of R functions may nest.
const MaxDepth = 5000

func newDepthError() *value.Error {
	return value.Errorf("evaluation nested too deeply: infinite recursion? The limit is %d calls", MaxDepth)
}

// levelsPerCount levels of an expression take about the stack of one call of a
// built-in. Ordinary code is shallower, and so is never counted.
const levelsPerCount = 16

// compileNested compiles one level of an expression.
func (c *compiler) compileNested(compile func() value.Code) value.Code {
	c.level++
	code, isCounted, stack := compile(), c.level%levelsPerCount == 0, &c.in.stack
	c.level--
	if code == nil || !isCounted {
		return code
	}
	return func(env *value.Env) value.Slot {
		stack.Enter()
		s := code(env)
		stack.Leave()
		return s
	}
}
