package value

import (
	"slices"

	"chordal/lang"
)

// A Symbol is a name. Symbols with the same Name are identical in R.
type Symbol struct {
	Header
	Name string
	Pos  lang.Pos
}

// Sym returns the symbol for name.
func Sym(name string) *Symbol { return &Symbol{Name: name} }

// EmptyArg is the symbol without a name: the missing subscript in x[, 1], and
// the default of a parameter that has none.
var EmptyArg = &Symbol{}

// IsEmptyArg reports whether v is the symbol without a name.
func IsEmptyArg(v Value) bool { return IsSymbol(v, "") }

// IsSymbol reports whether v is the symbol with this name.
func IsSymbol(v Value, name string) bool {
	s, ok := v.(*Symbol)
	return ok && s.Name == name
}

// Type implements Value.
func (*Symbol) Type() Type { return SymbolType }

// Len implements Value.
func (*Symbol) Len() int { return 1 }

// ShallowCopy implements Value.
func (*Symbol) ShallowCopy() Value { panic(Errorf("cannot set attribute on a 'symbol' object")) }

// A Call is code as data. A function literal is the call
// `function`(list of parameters, body); a formula is a call to `~` with a
// class and an .Environment attribute.
type Call struct {
	Header
	Fn   Value
	Args []Arg
	Pos  lang.Pos
	Text string // the source text of a function literal
}

// NewCall returns a call of the function named fn with args.
func NewCall(fn string, args ...Arg) *Call { return &Call{Fn: Sym(fn), Args: args} }

// Name returns the name of the function called, or "" if it is not a symbol.
func (c *Call) Name() string {
	if s, ok := c.Fn.(*Symbol); ok {
		return s.Name
	}
	return ""
}

// IsCallTo returns v if it is a call of the named function.
func IsCallTo(v Value, name string) (*Call, bool) {
	call, ok := v.(*Call)
	return call, ok && call.Name() == name
}

// Type implements Value.
func (*Call) Type() Type { return CallType }

// Len implements Value.
func (c *Call) Len() int { return len(c.Args) + 1 }

// ShallowCopy implements Value.
func (c *Call) ShallowCopy() Value { clone := *c; return &clone }

// AsList returns the function followed by the arguments.
func (c *Call) AsList() *List { return NewList(slices.Concat([]Arg{{Value: c.Fn}}, c.Args)...) }

// WithParts is the inverse of AsList. The result has c's attributes.
func (c *Call) WithParts(parts *List) Value {
	if parts.Len() == 0 {
		return Null
	}
	return &Call{Header: c.Header, Fn: parts.V[0], Args: Fields(parts)[1:]}
}

// FromSyntax returns a syntax tree as R code.
func FromSyntax(node lang.Node) Value {
	switch n := node.(type) {
	case *lang.Constant:
		return constantFromSyntax(n)
	case *lang.Symbol:
		return &Symbol{Name: n.Name, Pos: n.Pos}
	case *lang.Call:
		return &Call{Fn: FromSyntax(n.Fn), Args: Map(n.Args, argFromSyntax), Pos: n.Pos}
	case *lang.Function:
		params := NewList(Map(n.Params, argFromSyntax)...)
		return &Call{Fn: Sym("function"), Args: PositionalArgs(params, FromSyntax(n.Body)), Pos: n.Pos, Text: n.Text}
	}
	return EmptyArg
}

func argFromSyntax(a lang.Arg) Arg { return Arg{Name: a.Name, Value: FromSyntax(a.Value)} }

func constantFromSyntax(c *lang.Constant) Value {
	var v Vector
	switch c.Kind {
	case lang.Null:
		return Null
	case lang.Logical:
		v = Lgl(c.Number != 0)
	case lang.Integer:
		v = Int(int(c.Number))
	case lang.Double:
		v = Num(c.Number)
	case lang.Imaginary:
		v = Scalar(complex(0, c.Number))
	case lang.String:
		v = Str(c.Text)
	}
	if c.NA {
		return v.Take([]int{-1})
	}
	return v
}

// Parse returns the expressions in text. Its error is a *lang.SyntaxError.
func Parse(name, text string) ([]Value, error) {
	statements, err := lang.Parse(&lang.Source{Name: name, Text: text})
	return Map(statements, func(s lang.Statement) Value { return FromSyntax(s.Node) }), err
}

// A Closure is a function written in R. To change a field, build a new Closure: Compiled is valid only for
// these Params and Body.
type Closure struct {
	Header
	Params   []Arg
	Body     Value
	Env      *Env
	Text     string // the source, if it is retained for printing
	Compiled Compiled
}

// Compiled is the evaluator's form of a closure, made on first call.
type Compiled interface {
	Layout() *Layout
}

// Type implements Value.
func (*Closure) Type() Type { return ClosureType }

// Len implements Value.
func (*Closure) Len() int { return 1 }

// ShallowCopy implements Value.
func (c *Closure) ShallowCopy() Value { clone := *c; return &clone }

// A Builtin is a function written in Go. The evaluator defines them.
type Builtin interface {
	Value
	Name() string
	QualifiedName() string // pkg::name
	Params() []Arg
}
