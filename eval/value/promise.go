package value

// A Thunk is an argument's expression with its compiled code, shared by every promise created at that source
// location.
type Thunk struct {
	Expr      Value
	Code      Code
	IsDefault bool
	// Stack counts the promise while it runs: a promise can force another that an earlier call left
	// unevaluated, to any depth.
	Stack *Stack
	// BorrowsResult means that Code leaves its result owned, for the promise to borrow.
	BorrowsResult bool
}

// A Promise is an argument that is evaluated when first needed.
type Promise struct {
	*Thunk
	Env         *Env
	result      Slot
	isForcing   bool
	isBorrowing bool
}

// NewEvaluatedPromise returns a promise for expr that is already forced, with the value v.
func NewEvaluatedPromise(expr, v Value) *Promise {
	return &Promise{Thunk: &Thunk{Expr: expr}, result: SlotOf(v)}
}

// Peek forces p without releasing the result. The caller must Release the result if it might retain it.
func (p *Promise) Peek() Slot {
	if p.result.Tag == Unbound {
		p.run()
	}
	return p.result
}

func (p *Promise) run() {
	p.Stack.Enter()
	if p.IsDefault {
		p.runDefault()
	} else {
		p.result = p.Code(p.Env)
		p.isBorrowing = p.BorrowsResult && p.result.Tag == Boxed && Borrow(p.result.Ref)
	}
	p.Stack.Leave()
}

// runDefault evaluates a default argument and detects recursion. Only a default can refer to itself, as in
// function(x = x).
func (p *Promise) runDefault() {
	if p.isForcing {
		panic(Errorf("promise already under evaluation: recursive default argument reference or earlier problems?"))
	}
	p.isForcing = true
	defer func() { p.isForcing = false }()
	p.result = p.Code(p.Env)
}

// IsForced reports whether p has its value.
func (p *Promise) IsForced() bool { return p.result.Tag != Unbound }

// EndBorrow ends the borrow of p's value. Call it only if p cannot be read again.
func (p *Promise) EndBorrow() {
	if p.isBorrowing {
		p.isBorrowing = false
		EndBorrow(p.result.Ref)
	}
}

// Force returns the value of v if it is a promise, and otherwise v.
func Force(v Value) Value {
	if p, ok := v.(*Promise); ok {
		v = p.Peek().Value()
		Release(v)
	}
	return v
}

// ExprOf returns the expression of v if it is a promise, and otherwise v.
func ExprOf(v Value) Value {
	if p, ok := v.(*Promise); ok {
		return p.Expr
	}
	return v
}

// Exprs returns args with each promise replaced by its expression.
func Exprs(args []Arg) []Arg {
	return Map(args, func(a Arg) Arg { return Named(a.Name, ExprOf(a.Value)) })
}

// Type implements Value.
func (*Promise) Type() Type { return PromiseType }

// Len implements Value.
func (*Promise) Len() int { return 1 }

// Attr implements Value.
func (*Promise) Attr(string) Value { return Null }

// ShallowCopy implements Value.
func (p *Promise) ShallowCopy() Value { return p }

func (*Promise) header() *Header { return Null.header() }

// Dots is the value of `...`: arguments, most of them promises.
type Dots struct {
	Header
	Args []Arg
}

// Type implements Value.
func (*Dots) Type() Type { return DotsType }

// Len implements Value.
func (d *Dots) Len() int { return len(d.Args) }

// ShallowCopy implements Value.
func (d *Dots) ShallowCopy() Value { return &Dots{Args: d.Args} }
