// Package lang parses R source text into syntax trees, and provides the lexical rules (operator precedence,
// valid names) that deparsing needs.
package lang

// A Node is a *Constant, *Symbol, *Call or *Function. As in R, operators,
// brackets and control flow are calls: `a + b` is the call `+`(a, b).
type Node interface {
	Position() Pos
}

// ConstantKind is the type of a literal.
type ConstantKind uint8

// The kinds of literal.
const (
	Null ConstantKind = iota
	Logical
	Integer
	Double
	Imaginary
	String
)

// A Constant is a literal. TRUE and FALSE are the Numbers 1 and 0.
type Constant struct {
	Pos
	Kind   ConstantKind
	NA     bool
	Number float64
	Text   string
}

// A Symbol is a name.
type Symbol struct {
	Pos
	Name string
}

// A Call applies Fn to Args. Its position is that of the function's name or
// of the operator.
type Call struct {
	Pos
	Fn   Node
	Args []Arg
}

// An Arg is an argument of a call or a parameter of a function. Value is nil for an empty argument, as in
// `x[, 1]`.
type Arg struct {
	Name  string
	Value Node
}

// A Function is a function literal with its source Text.
type Function struct {
	Pos
	Params []Arg
	Body   Node
	Text   string
}

// A Statement is a top-level expression and the bytes [Start, End) it spans.
type Statement struct {
	Node       Node
	Start, End int
}
