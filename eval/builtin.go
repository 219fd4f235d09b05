package eval

import (
	"chordal/eval/value"
)

// A Module is the built-ins of one directory under builtin: a whole R package, or one subject of base or stats.
type Module struct {
	Name    string // of its reference page
	Title   string
	Package string      // the R package of the entries that do not name another
	Tables  [][]Builtin // one for each file
	// Packages declares R packages that library can attach. They need not be those of Tables.
	Packages []Package
	// ListS4Classes, if set, returns the class of an S4 instance and then its superclasses, nearest first.
	ListS4Classes func(in *Interp, instance value.Value) []string
	// ExplainUndefined, if set, returns the reason why name is not provided, or "".
	ExplainUndefined func(in *Interp, name string, isCalled bool) string
	// ResolveUndefined, if set, returns a value for an undefined variable of pkg, or nil. An empty pkg is any package.
	ResolveUndefined func(in *Interp, pkg, name string) value.Value
}

// A Builtin defines one of R's names. The one entry serves argument matching,
// completion, help and the reference pages.
type Builtin struct {
	// Name is the R name. An S3 method is named generic.class.
	Name string
	// Aliases are other names for it. An alias in another package is written pkg::name.
	Aliases []string
	Package string // the R package that defines it, if that is not the module's
	// Variants are aliases with formals of their own.
	Variants []Variant
	Signature
	// Exported marks a name that its package exports although it has the form of an S3 method, such as predict.lm or
	// t.test. ExportsDefault does the same for the name.default of a generic.
	Exported, ExportsDefault bool

	Help    string // a sentence that says what it does, then any more paragraphs
	Example string // R code

	Fn func(c *Call) value.Value
	// Explain, if set, is what explain() calls instead of Fn. It sets the Answer.
	Explain func(c *Call, e *Explanation)
	// Value is set instead of Fn for a constant or data set. It is called on first use.
	Value func() value.Value
	// Scalar, if set, must agree with Fn on one plain number that it does not
	// map to NaN. Loops then call it without boxing.
	Scalar func(float64) float64
	// Shortcut, if set, may answer a call of the given alias with one or two
	// unnamed arguments before they are boxed and matched. An absent second is
	// Unbound, and so is the result that leaves the call to Fn. It must agree
	// with Fn, and keep neither argument.
	Shortcut func(in *Interp, name string, first, second value.Slot) value.Slot

	Generic Generic
	Group   string // "Ops", "Math" or "Summary", for group methods
	// Lazy leaves each argument unevaluated until Fn reads it.
	Lazy bool
	// EvaluationOrder names, between spaces, the parameters that R evaluates first, if it
	// does not take them in order. It is for a built-in that is not lazy or generic.
	EvaluationOrder string
	// Borrows promises that Fn neither keeps nor returns the elements of an
	// argument, so that calling it in a loop does not force `x[i] <- v` to copy.
	Borrows bool
}

// Generic says whether a built-in looks for an S3 method. Fn is the default
// method, and is also defined as name.default.
type Generic uint8

// The kinds of dispatch.
const (
	NotGeneric Generic = iota
	// Internal dispatches only on a class attribute, as length and c do.
	Internal
	// S3 is UseMethod: implicit classes count, arguments are lazy, and Fn may be nil.
	S3
)

// A Primitive is a Builtin as an R value.
type Primitive struct {
	value.Header
	*Builtin
	name      string
	isDefault bool // it is name.default, which does not dispatch
	variant   *Variant
	namespace *namespace
	parsed    *signature
}

// NewPrimitive returns b as a value, for a function that is part of another
// value rather than a name of its own.
func NewPrimitive(b *Builtin) *Primitive { return &Primitive{Builtin: b, name: b.Name} }

// Name implements value.Builtin.
func (p *Primitive) Name() string { return p.name }

// Params implements value.Builtin.
func (p *Primitive) Params() []value.Arg { return p.signature().params }

// Type implements value.Value.
func (*Primitive) Type() value.Type { return value.BuiltinType }

// Len implements value.Value.
func (*Primitive) Len() int { return 1 }

// ShallowCopy implements value.Value.
func (p *Primitive) ShallowCopy() value.Value { copied := *p; return &copied }

// PackageName returns the name of the R package that defines p, or "" if p is part of another value.
func (p *Primitive) PackageName() string {
	if p.namespace == nil {
		return ""
	}
	return p.namespace.Name
}

// QualifiedName implements value.Builtin.
func (p *Primitive) QualifiedName() string {
	name := p.name
	if p.isDefault {
		name += ".default"
	}
	if p.namespace == nil {
		return name
	}
	return p.namespace.Name + "::" + name
}

func (p *Primitive) signature() *signature {
	if p.parsed == nil {
		p.parsed = parseSignature(p.name, p.Signature, p.variant)
	}
	return p.parsed
}
