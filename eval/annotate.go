package eval

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chordal/eval/value"
)

// Many of R's errors, such as "non-conformable arguments", do not name the invalid argument. Such an error
// keeps its message, and is printed with a line that describes the arguments.

// annotateWithArguments returns err with a description of the current built-in's arguments, unless err
// already names one.
func (in *Interp) annotateWithArguments(err *value.Error) *value.Error {
	c := in.userCall
	if c == nil || c.plan == nil || c.Site.Pos != in.currentPosition() || err.Detail != "" {
		return err
	}
	var clauses []string
	for i, arg := range c.args {
		label := c.formatArgumentLabel(i)
		if strings.Contains(err.Message, label) ||
			isQuotedIn(err.Message, value.ExprOf(c.promiseArgument(i)), maxQuoteSearchDepth) {
			return err
		}
		if p, lazy := arg.Value.(*value.Promise); (!lazy || p.IsForced()) && !value.IsEmptyArg(arg.Value) {
			clauses = append(clauses, label+" is "+Describe(value.Force(arg.Value)))
		}
	}
	const maxClauses = 5
	if len(clauses) == 0 {
		return err
	}
	if len(clauses) > maxClauses {
		clauses = append(clauses[:maxClauses], "...")
	}
	return &value.Error{Message: err.Message, Class: err.Class, Detail: "\n  Here " + strings.Join(clauses, "; ") + "."}
}

// formatArgumentLabel returns the label of the call's i-th argument in an error message.
func (c *Call) formatArgumentLabel(i int) string {
	param := slices.Index(c.plan.argument, i)
	if param >= 0 {
		return "'" + c.plan.signature.names[param] + "'"
	}
	name := c.args[i].Name
	if name != "" {
		return "'" + name + "'"
	}
	return fmt.Sprint("argument ", i+1)
}

// maxQuoteSearchDepth is enough to reach the variables of any hand-written formula.
const maxQuoteSearchDepth = 50

// isQuotedIn reports whether message quotes a name or string that occurs in code within depth levels.
func isQuotedIn(message string, code value.Value, depth int) bool {
	var name string
	switch x := code.(type) {
	case *value.Symbol:
		name = x.Name
	case *value.Character:
		if len(x.V) == 1 {
			name = x.V[0]
		}
	case *value.Call:
		return depth > 0 && slices.ContainsFunc(x.Args, func(a value.Arg) bool {
			return isQuotedIn(message, a.Value, depth-1)
		})
	}
	return name != "" && slices.ContainsFunc([]string{"'" + name + "'", "‘" + name + "’", `"` + name + `"`},
		func(quoted string) bool { return strings.Contains(message, quoted) })
}

// Describe names a value briefly, for an error message.
func Describe(v value.Value) string {
	const maxDeparseWidth = 40
	shape := strings.Join(value.Map(value.Dim(v), strconv.Itoa), " x ")
	switch {
	case value.IsFrame(v):
		return fmt.Sprintf("a data frame (%d x %d)", value.FrameRowCount(v), v.Len())
	case value.IsFactor(v):
		return fmt.Sprint("a factor of length ", v.Len())
	case value.Inherits(v, "table") && shape != "":
		return "a table (" + shape + ")"
	case value.Inherits(v, "formula") && len(value.Deparse(v)) <= maxDeparseWidth:
		return "the formula " + value.Deparse(v)
	case value.IsObject(v):
		return "an object of class " + value.Quote(value.Class(v)[0], '"')
	case value.IsFunction(v):
		return "a function"
	case shape != "":
		return fmt.Sprintf("a %s %s (%s)", value.Mode(v), value.Class(v)[0], shape)
	case v.Type() < value.ListType && v.Len() <= 3 && len(value.Deparse(value.WithoutAttributes(v))) <= maxDeparseWidth:
		return value.Deparse(value.WithoutAttributes(v))
	case value.IsAtomic(v):
		return fmt.Sprintf("a %s vector of length %d", value.Mode(v), v.Len())
	case v.Type() == value.ListType:
		return fmt.Sprint("a list of length ", v.Len())
	}
	return "an object of type " + value.Quote(v.Type().String(), '"')
}
