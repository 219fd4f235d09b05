package eval

import (
	"math"

	"chordal/eval/value"
)

// compileOperator compiles arithmetic, comparison and logic. Unboxed operands are handled here, and all others in
// package value or by a method.
func (c *compiler) compileOperator(call *value.Call, _ signalContext) value.Code {
	name := call.Name()
	switch {
	case hasDots(call.Args):
		return nil
	case len(call.Args) == 1 && (name == "-" || name == "!"):
		return c.compileUnary(call)
	case len(call.Args) != 2 || name == "!":
		return nil
	}
	in := c.in
	op, _ := value.LookupOp(name)
	left, _ := c.compilePeek(call.Args[0].Value)
	right, _ := c.compilePeek(call.Args[1].Value)
	slowPath := &operation{
		in: in, call: call, op: op,
		isTemporary: [2]bool{c.isArithmetic(call.Args[0].Value), c.isArithmetic(call.Args[1].Value)},
	}
	return func(env *value.Env) value.Slot {
		x := left(env)
		if !x.IsUnboxed() {
			reusable := slowPath.findReusable(0, x)
			return slowPath.apply(reusable, x, runWhileBorrowed(x.Ref, right, env), env)
		}
		y := right(env)
		if !y.IsUnboxed() || x.Num != x.Num || y.Num != y.Num {
			return slowPath.apply(nil, x, y, env)
		}
		in.Visible = true
		var result float64
		switch op {
		case value.Add:
			result = x.Num + y.Num
		case value.Subtract:
			result = x.Num - y.Num
		case value.Multiply:
			result = x.Num * y.Num
		case value.Divide:
			return value.Slot{Num: x.Num / y.Num, Tag: value.UnboxedDouble}
		case value.Power:
			return value.Slot{Num: op.Apply(x.Num, y.Num), Tag: value.UnboxedDouble}
		case value.Modulo, value.IntegerDivide:
			result = op.Apply(x.Num, y.Num)
		case value.Equal:
			return newLogicalSlot(x.Num == y.Num)
		case value.Less:
			return newLogicalSlot(x.Num < y.Num)
		case value.And, value.Or:
			return newLogicalSlot(op.ApplyLogical(value.BoolOf(x.Num != 0), value.BoolOf(y.Num != 0)) == value.True)
		default:
			return newLogicalSlot(op.Compare(x.Num, y.Num) == value.True)
		}
		if max(x.Tag, y.Tag) == value.UnboxedDouble {
			return value.Slot{Num: result, Tag: value.UnboxedDouble}
		}
		if math.Abs(result) <= math.MaxInt32 {
			// the conversion drops the sign of a zero
			return value.Slot{Num: float64(int32(result)), Tag: value.UnboxedInteger}
		}
		return slowPath.apply(nil, x, y, env)
	}
}

// runWhileBorrowed runs code while operand is borrowed, because code might replace part of the variable that operand
// was read from.
func runWhileBorrowed(operand value.Value, code value.Code, env *value.Env) value.Slot {
	if !value.Borrow(operand) {
		return code(env)
	}
	s := code(env)
	value.EndBorrow(operand)
	return s
}

// An operation is the general case of an operator, for vectors and objects.
type operation struct {
	in          *Interp
	call        *value.Call
	op          value.Op
	isTemporary [2]bool // the operand is itself the result of arithmetic
}

func (c *compiler) isArithmetic(expr value.Value) bool {
	call, ok := expr.(*value.Call)
	if !ok || c.isRedefined(call.Name()) {
		return false
	}
	op, isOperator := value.LookupOp(call.Name())
	return isOperator && op < value.Equal && len(call.Args) == 2 && !hasDots(call.Args) ||
		call.Name() == "(" && len(call.Args) == 1 && c.isArithmetic(call.Args[0].Value)
}

// findReusable returns the operand s if nothing else can refer to it, so that (x - m)^2 / s needs one new vector
// rather than three.
func (o *operation) findReusable(side int, s value.Slot) *value.Double {
	if numbers, ok := s.Ref.(*value.Double); ok && o.isTemporary[side] && !o.in.lastOperatorDispatched {
		return numbers
	}
	return nil
}

func (o *operation) apply(reusable *value.Double, left, right value.Slot, env *value.Env) value.Slot {
	in, x, y := o.in, left.Value(), right.Value()
	if value.IsObject(x) || value.IsObject(y) {
		result := in.callSyntax(o.call, o.op.String(), env, x, y)
		in.lastOperatorDispatched = true
		return result
	}
	if reusable == nil {
		reusable = o.findReusable(1, right)
	}
	outer := in.site
	in.site = o.call
	result := in.applyBinary(reusable, o.op, x, y)
	in.site, in.Visible, in.lastOperatorDispatched = outer, true, false
	return value.SlotOf(result)
}

// applyBinary is an interruptible value.ApplyBinaryInto.
func (in *Interp) applyBinary(reusable *value.Double, op value.Op, x, y value.Value) value.Value {
	steps := max(x.Len(), y.Len())
	if x.Type() == value.CharacterType || y.Type() == value.CharacterType {
		steps *= FormatStepsPerElement
	}
	if IsShortComputation(steps) {
		return value.ApplyBinaryInto(reusable, op, x, y, in)
	}
	var result value.Value
	var warnings deferredWarnings
	in.runBorrowing([]value.Value{x, y}, steps, func() {
		result = value.ApplyBinaryInto(reusable, op, x, y, &warnings)
	})
	warnings.emit(in)
	return result
}

// callSyntax passes values that compiled code has evaluated to the built-in called name, which dispatches.
func (in *Interp) callSyntax(call *value.Call, name string, env *value.Env, values ...value.Value) value.Slot {
	args := make([]value.Arg, len(values))
	for i, v := range values {
		value.Release(v)
		args[i].Value = v
		if i < len(call.Args) && value.IsLanguage(call.Args[i].Value) && !value.IsEmptyArg(v) && name != "$" {
			args[i].Value = value.NewEvaluatedPromise(call.Args[i].Value, v)
		}
	}
	return in.apply(call, in.MustFindFunction(name, in.Base), args, env, nil)
}

func (c *compiler) compileUnary(call *value.Call) value.Code {
	in, negates, inner := c.in, call.Name() == "-", c.compile(call.Args[0].Value, asOperand)
	return func(env *value.Env) value.Slot {
		s := inner(env)
		in.Visible = true
		switch {
		case negates && s.Tag == value.UnboxedDouble:
			return value.Slot{Num: -s.Num, Tag: s.Tag}
		case negates && s.IsUnboxed():
			return value.Slot{Num: float64(-int32(s.Num)), Tag: value.UnboxedInteger}
		case s.Tag == value.UnboxedLogical:
			return newLogicalSlot(s.Num == 0)
		}
		return in.callSyntax(call, call.Name(), env, s.Value())
	}
}
