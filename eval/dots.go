package eval

import (
	"strconv"
	"strings"

	"chordal/eval/value"
)

// parseDotsPosition parses a name such as ..2, and returns its number.
func parseDotsPosition(name string) (int, bool) {
	digits, ok := strings.CutPrefix(name, "..")
	if !ok {
		return 0, false
	}
	position, err := strconv.Atoi(digits)
	return position, err == nil
}

// DotsIn returns the arguments that `...` stands for in env.
func DotsIn(env *value.Env) []value.Arg {
	binding, _ := env.Lookup("...")
	dots, ok := binding.(*value.Dots)
	if !ok {
		panic(value.Errorf("'...' used in an incorrect context"))
	}
	return dots.Args
}

// DotsElement is R's ...elt.
func DotsElement(env *value.Env, position int) value.Value {
	dots := DotsIn(env)
	if position < 1 || position > len(dots) {
		panic(value.Errorf("the ... list contains fewer than %d elements", position))
	}
	return value.Force(dots[position-1].Value)
}
