package lang

import (
	"slices"

	"github.com/alecthomas/participle/v2/lexer"
)

// placeholder represents the left operand of `|>` in its right operand.
const placeholder = "_"

func newCall(position Pos, fn string, operands ...Node) *Call {
	args := make([]Arg, len(operands))
	for i, operand := range operands {
		args[i].Value = operand
	}
	return &Call{Pos: position, Fn: &Symbol{Pos: position, Name: fn}, Args: args}
}

func (r *Reader) lookupToken(t lexer.Token) token { return r.tokens[t.Pos.Offset] }

func (r *Reader) tokenPosition(t lexer.Token) Pos { return r.newPos(r.lookupToken(t).start) }

// A precedenceParser applies precedence climbing to a flat sequence of operands and operators.
type precedenceParser struct {
	*Reader
	operand    *operand // the next operand, without the prefixes already consumed
	operations []*operation
}

func (r *Reader) buildExpression(e *expression) Node {
	return (&precedenceParser{Reader: r, operand: e.First, operations: e.Rest}).parseOperations(0)
}

// parseOperations parses an expression whose operators have a precedence of at least minPrecedence.
func (c *precedenceParser) parseOperations(minPrecedence int) Node {
	left := c.parseUnary()
	for previousPrecedence := 0; len(c.operations) > 0; {
		nextOperation := c.operations[0]
		op, ok := LookupBinaryOperator(nextOperation.Op.Value)
		if !ok || op.Precedence == comparisonPrecedence && previousPrecedence == comparisonPrecedence {
			c.failUnexpectedToken(nextOperation.Op.Pos.Offset)
		}
		if op.Precedence < minPrecedence {
			break
		}
		c.operand, c.operations, previousPrecedence = nextOperation.Operand, c.operations[1:], op.Precedence
		if !op.RightAssociative {
			op.Precedence++
		}
		left = c.buildBinaryCall(nextOperation.Op, left, c.parseOperations(op.Precedence))
	}
	return left
}

func (c *precedenceParser) parseUnary() Node {
	if len(c.operand.Prefixes) == 0 {
		return c.buildOperand(c.operand)
	}
	firstPrefix := c.operand.Prefixes[0].Op
	op, ok := LookupUnaryOperator(firstPrefix.Value)
	if !ok {
		c.failUnexpectedToken(firstPrefix.Pos.Offset)
	}
	c.operand.Prefixes = c.operand.Prefixes[1:]
	return newCall(c.tokenPosition(firstPrefix), firstPrefix.Value, c.parseOperations(op.Precedence+1))
}

func (r *Reader) buildBinaryCall(op lexer.Token, left, right Node) Node {
	switch op.Value {
	case "->":
		return newCall(r.tokenPosition(op), "<-", right, left)
	case "->>":
		return newCall(r.tokenPosition(op), "<<-", right, left)
	case "|>":
		call, ok := right.(*Call)
		if !ok {
			r.fail(right.Position().Offset, "the pipe operator requires a function call on its right")
		}
		if !fillPlaceholder(call, left) {
			call.Args = slices.Insert(call.Args, 0, Arg{Value: left})
		}
		return call
	}
	return newCall(r.tokenPosition(op), op.Value, left, right)
}

// fillPlaceholder substitutes pipedValue for a `_` that is an argument of call or starts a chain such as
// `_$a[1]`. It reports whether there was one.
func fillPlaceholder(call *Call, pipedValue Node) bool {
	for i, arg := range call.Args {
		if symbol, ok := arg.Value.(*Symbol); ok && symbol.Name == placeholder {
			call.Args[i].Value = pipedValue
			return true
		}
	}
	fn, _ := extractName(call.Fn)
	if len(call.Args) > 0 && (fn == "$" || fn == "[" || fn == "[[" || fn == "@") {
		innerCall, ok := call.Args[0].Value.(*Call)
		return ok && fillPlaceholder(innerCall, pipedValue)
	}
	return false
}

func (r *Reader) buildOperand(o *operand) Node {
	var node Node
	if o.Compound != nil {
		node = r.buildCompound(o.Compound)
	} else {
		node = r.lookupToken(o.Leaf).node
	}
	for _, s := range o.Suffixes {
		switch s.Open.Value {
		case "":
			field := r.lookupToken(s.Field).node
			if _, ok := extractName(field); !ok {
				r.failUnexpectedToken(s.Field.Pos.Offset)
			}
			node = newCall(r.tokenPosition(s.Accessor), s.Accessor.Value, node, field)
		case "(":
			if literal, ok := node.(*Constant); ok && literal.Kind == String {
				if literal.Text == "" {
					r.fail(literal.Offset, "attempt to use zero-length variable name")
				}
				node = &Symbol{Pos: literal.Pos, Name: literal.Text}
			}
			args := r.buildArguments(s.Arguments)
			if len(args) == 1 && args[0] == (Arg{}) {
				args = nil
			}
			node = &Call{Pos: node.Position(), Fn: node, Args: args}
		default:
			call := newCall(r.tokenPosition(s.Open), s.Open.Value, node)
			call.Args = append(call.Args, r.buildArguments(s.Arguments)...)
			node = call
		}
	}
	return node
}

func (r *Reader) buildArguments(parsedArguments []*argument) []Arg {
	args := make([]Arg, 0, len(parsedArguments))
	for _, a := range parsedArguments {
		if a.Run.Type != 0 {
			args = append(args, r.lookupToken(a.Run).run...)
		} else {
			args = append(args, r.buildArgument(a.Name, a.Value))
		}
	}
	return args
}

func (r *Reader) buildArgument(name lexer.Token, value *expression) (arg Arg) {
	if name.Type != 0 {
		arg.Name, _ = extractName(r.lookupToken(name).node)
	}
	if value != nil {
		arg.Value = r.buildExpression(value)
	}
	return arg
}

func (r *Reader) buildCompound(c *compound) Node {
	position := r.newPos(r.tokens[c.Pos.Offset].start)
	buildCall := func(fn string, operands ...*expression) *Call {
		result := newCall(position, fn)
		for _, subexpression := range operands {
			if subexpression != nil {
				result.Args = append(result.Args, Arg{Value: r.buildExpression(subexpression)})
			}
		}
		return result
	}
	switch {
	case c.Group != nil:
		return buildCall("(", c.Group)
	case c.Block != nil:
		return buildCall("{", c.Block.Statements...)
	case c.If != nil:
		return buildCall("if", c.If.Condition, c.If.Then, c.If.Else)
	case c.For != nil:
		return newCall(position, "for", r.lookupToken(c.For.Variable).node, r.buildExpression(c.For.Sequence),
			r.buildExpression(c.For.Body))
	case c.While != nil:
		return buildCall("while", c.While.Condition, c.While.Body)
	case c.Repeat != nil:
		return buildCall("repeat", c.Repeat)
	}
	return r.buildFunction(position, c.Function)
}

func (r *Reader) buildFunction(position Pos, f *function) Node {
	result := &Function{
		Pos: position, Body: r.buildExpression(f.Body), Text: r.text[position.Offset:r.tokens[f.EndPos.Offset-1].end],
	}
	for _, p := range f.Params {
		param := r.buildArgument(p.Name, p.Default)
		if slices.ContainsFunc(result.Params, func(other Arg) bool { return other.Name == param.Name }) {
			r.fail(r.lookupToken(p.Name).start, "repeated formal argument '"+param.Name+"'")
		}
		result.Params = append(result.Params, param)
	}
	return result
}
