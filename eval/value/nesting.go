package value

import "chordal/lang"

// MaxNesting is the maximum depth of lists and calls that can be traversed. Go cannot recover from a stack
// overflow.
const MaxNesting = lang.MaxDepth

// maxNodes bounds a traversal: repeating x <- list(x, x) makes the node count grow exponentially.
const maxNodes = 50_000_000

// CheckNesting raises an error if v is too deep or has too many nodes for a recursive traversal. Call it
// once, before the recursion starts.
func CheckNesting(v Value) { (&nestingChecker{includeData: true}).check(v, 0) }

// CheckCodeNesting is CheckNesting for a traversal that descends only into calls.
func CheckCodeNesting(v Value) { (&nestingChecker{}).check(v, 0) }

func checkDepth(depth int) {
	if depth > MaxNesting {
		panic(Errorf("lists or calls are nested more than %d deep", MaxNesting))
	}
}

type nestingChecker struct {
	includeData bool
	nodeCount   int
}

func (n *nestingChecker) enter(depth int) {
	checkDepth(depth)
	n.nodeCount++
	if n.nodeCount > maxNodes {
		panic(Errorf("the value contains more than %d lists or calls", maxNodes))
	}
}

func (n *nestingChecker) check(v Value, depth int) {
	if call, ok := v.(*Call); ok {
		n.enter(depth)
		n.check(call.Fn, depth+1)
		for _, arg := range call.Args {
			n.check(arg.Value, depth+1)
		}
	}
	if !n.includeData {
		return
	}
	switch x := v.(type) {
	case *List:
		n.enter(depth)
		for _, element := range x.V {
			n.check(element, depth+1)
		}
	case *Closure:
		n.check(x.Body, depth+1)
	case *Env:
		return // its attributes may refer back to it
	}
	for a := v.header().attributes; a != nil; a = a.next {
		checkDepth(depth)
		n.check(a.value, depth+1)
	}
}

// A Stack counts the active evaluation steps that use the Go stack. After a panic its owner restores it.
type Stack struct{ depth int }

const maxStackDepth = 30_000

// Enter increments the depth, and raises an error if it exceeds maxStackDepth.
func (s *Stack) Enter() {
	s.depth++
	if s.depth > maxStackDepth {
		panic(&Error{
			Message: "evaluation nested too deeply: infinite recursion?",
			Detail:  " Nested unevaluated arguments also count towards the depth.",
		})
	}
}

// Leave decrements the depth.
func (s *Stack) Leave() { s.depth-- }

// RaiseDepthLimit frees at least a quarter of maxStackDepth, so that condition handlers can run after an
// infinite recursion.
func (s *Stack) RaiseDepthLimit() { s.depth = min(s.depth, maxStackDepth*3/4) }
