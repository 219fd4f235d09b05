package value

import (
	"strings"

	"chordal/lang"
)

func (d *deparser) writeCall(c *Call) {
	if d.writeSpecialForm(c) || d.writeOperator(c) {
		return
	}
	_, isFunctionLiteral := IsCallTo(c.Fn, "function")
	d.writeOperand(c.Fn, isFunctionLiteral || c.Fn.Type() == ClosureType ||
		computePrecedence(c.Fn) < lang.SuffixPrecedence)
	d.write("(")
	d.writeArguments(c.Args, false)
	d.write(")")
}

func (d *deparser) writeArguments(args []Arg, areParams bool) {
	baseIndent := d.indent
	for i, arg := range args {
		if i > 0 {
			d.write(", ")
			d.wrapLine(baseIndent)
		}
		d.write(Backquote(arg.Name))
		if arg.Name != "" && (!areParams || !IsEmptyArg(arg.Value)) {
			d.write(" = ")
		}
		_, isAssignment := IsCallTo(arg.Value, "=")
		d.writeOperand(arg.Value, isAssignment)
	}
	d.indent = baseIndent
}

func (d *deparser) writeOperand(v Value, needsParentheses bool) {
	if needsParentheses {
		d.write("(")
		defer d.write(")")
	}
	d.writeValue(v)
}

// writeSequence writes each of prefixes, followed by the corresponding element of args if there is one.
func (d *deparser) writeSequence(args []Arg, prefixes ...string) {
	for i, prefix := range prefixes {
		d.write(prefix)
		if i < len(args) {
			d.writeValue(args[i].Value)
		}
	}
}

// writeSpecialForm writes c if it has a syntax of its own, such as if or [, and reports whether it does.
func (d *deparser) writeSpecialForm(c *Call) bool {
	switch name, n := c.Name(), len(c.Args); {
	case name == "{":
		d.writeBlock(c.Args)
	case name == "(" && n == 1:
		d.writeSequence(c.Args, "(", ")")
	case name == "if" && (n == 2 || n == 3):
		d.writeConditional(c.Args)
	case name == "for" && n == 3:
		d.writeSequence(c.Args, "for (", " in ", ") ")
	case name == "while" && n == 2:
		d.writeSequence(c.Args, "while (", ") ")
	case name == "repeat" && n == 1:
		d.writeSequence(c.Args, "repeat ")
	case (name == "break" || name == "next") && n == 0:
		d.write(name)
	case name == "function" && n >= 2:
		d.write("function(")
		d.writeArguments(Fields(c.Args[0].Value), true)
		d.writeSequence(c.Args[1:], ") ")
	case (name == "[" || name == "[[") && n > 0:
		d.writeOperand(c.Args[0].Value, computePrecedence(c.Args[0].Value) < lang.SuffixPrecedence)
		d.write(name)
		d.writeArguments(c.Args[1:], false)
		d.write(strings.Repeat("]", len(name)))
	case (name == "$" || name == "@" || name == "::" || name == ":::") && n == 2:
		d.writeOperand(c.Args[0].Value, computePrecedence(c.Args[0].Value) < lang.SuffixPrecedence)
		d.writeSequence(c.Args[1:], name)
	default:
		return false
	}
	return true
}

func (d *deparser) writeBlock(statements []Arg) {
	d.write("{")
	d.braceDepth++
	d.indent++
	for _, statement := range statements {
		d.endLine()
		d.writeValue(statement.Value)
	}
	d.indent--
	d.braceDepth--
	d.endLine()
	d.write("}")
}

// writeConditional writes an if expression. It puts the branches on separate lines only inside braces, since
// elsewhere else cannot start a line.
func (d *deparser) writeConditional(parts []Arg) {
	d.writeSequence(parts[:1], "if (", ") ")
	_, isBlock := IsCallTo(parts[1].Value, "{")
	if d.braceDepth > 0 && !isBlock {
		d.endLine()
		d.indent++
		d.writeValue(parts[1].Value)
		d.indent--
	} else {
		d.writeValue(parts[1].Value)
	}
	if len(parts) == 2 {
		return
	}
	if d.braceDepth > 0 {
		d.endLine()
	} else {
		d.write(" ")
	}
	d.writeSequence(parts[2:], "else ")
}

func lookupOperator(c *Call) (lang.Operator, bool) {
	if len(c.Args) == 1 {
		return lang.LookupUnaryOperator(c.Name())
	}
	op, ok := lang.LookupBinaryOperator(c.Name())
	return op, ok && len(c.Args) == 2 && c.Name() != ":="
}

// computePrecedence returns the precedence of v as an operand.
func computePrecedence(v Value) int {
	if call, ok := v.(*Call); ok {
		if op, ok := lookupOperator(call); ok {
			return op.Precedence
		}
	}
	if IsNumeric(v) && v.Len() == 1 && AsDoubles(v)[0] < 0 {
		op, _ := lang.LookupUnaryOperator("-")
		return op.Precedence
	}
	if v.Type() == ComplexType && v.Len() == 1 { // it is written as a sum
		op, _ := lang.LookupBinaryOperator("+")
		return op.Precedence
	}
	if isIntegerRange(v) {
		op, _ := lang.LookupBinaryOperator(":")
		return op.Precedence
	}
	return lang.SuffixPrecedence
}

// hasTrailingBody reports whether v ends in a body, such as a function's, that would extend over any code
// written after it.
func hasTrailingBody(v Value) bool {
	call, ok := v.(*Call)
	if !ok {
		return false
	}
	switch call.Name() {
	case "if", "for", "while", "repeat", "function":
		return true
	}
	_, ok = lookupOperator(call)
	return ok && hasTrailingBody(call.Args[len(call.Args)-1].Value)
}

func (d *deparser) writeOperator(c *Call) bool {
	op, ok := lookupOperator(c)
	if !ok {
		return false
	}
	name, right, baseIndent := c.Name(), c.Args[len(c.Args)-1].Value, d.indent
	if len(c.Args) == 1 {
		d.write(name)
		d.writeOperand(right, computePrecedence(right) < op.Precedence)
		return true
	}
	leftPrecedence := computePrecedence(c.Args[0].Value)
	d.writeOperand(c.Args[0].Value, leftPrecedence < op.Precedence ||
		leftPrecedence == op.Precedence && op.RightAssociative || hasTrailingBody(c.Args[0].Value))
	switch name {
	case "/", "^", ":", "%%", "%/%", "?":
		d.write(name)
	case "<-", "<<-", "=":
		d.write(" ", name, " ")
	default:
		d.write(" ", name, " ")
		d.wrapLine(baseIndent)
	}
	// A prefix operator on the right needs no parentheses: it parses unambiguously.
	isPrefixOperator := right.Type() == CallType && right.Len() == 2
	d.writeOperand(right, !isPrefixOperator &&
		(computePrecedence(right) < op.Precedence || computePrecedence(right) == op.Precedence && !op.RightAssociative))
	d.indent = baseIndent
	return true
}
