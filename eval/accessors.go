package eval

import (
	"math"
	"slices"
	"strings"

	"chordal/eval/value"
)

// The typed accessors return an argument, or its default, and otherwise raise
// an error that names it. Slices may be the argument's own storage.

// NewArgumentError returns the error for an argument that does not meet expectation, as in
// panic(c.NewArgumentError("n", "a positive number")).
func (c *Call) NewArgumentError(name, expectation string) *value.Error {
	return value.Errorf("'%s' must be %s, not %s", c.plan.signature.names[c.findParam(name)], expectation,
		Describe(c.Arg(name)))
}

// Bool returns TRUE or FALSE.
func (c *Call) Bool(name string) bool {
	v := c.Arg(name)
	if value.IsAtomic(v) && v.Len() == 1 {
		b := value.AsBools(v)[0]
		if b != value.NABool {
			return b == value.True
		}
	}
	panic(c.NewArgumentError(name, "TRUE or FALSE"))
}

// BoolOr is Bool, or defaultValue if the argument is missing or NULL.
func (c *Call) BoolOr(name string, defaultValue bool) bool {
	if c.HasNonNull(name) {
		return c.Bool(name)
	}
	return defaultValue
}

// Float returns one number, which may be NA.
func (c *Call) Float(name string) float64 {
	v := c.Arg(name)
	if value.IsNumeric(v) && v.Len() == 1 {
		return value.AsDoubles(v)[0]
	}
	panic(c.NewArgumentError(name, "one number"))
}

// NonNegative returns one number that is zero or more.
func (c *Call) NonNegative(name string) float64 {
	x := c.Float(name)
	if x >= 0 {
		return x
	}
	panic(c.NewArgumentError(name, "zero or more"))
}

// Int returns one number that is not NA, truncated. Inf is a very large int.
func (c *Call) Int(name string) int {
	x := c.Float(name)
	if math.IsNaN(x) {
		panic(c.NewArgumentError(name, "a whole number"))
	}
	return int(max(-1<<52, min(x, 1<<52)))
}

// Count returns a number that can be a vector's length.
func (c *Call) Count(name string) int {
	n := c.Int(name)
	if n >= 0 {
		return value.CheckLength(float64(n))
	}
	panic(c.NewArgumentError(name, "zero or more"))
}

// PositiveCount is Count for an argument that must be at least 1.
func (c *Call) PositiveCount(name string) int {
	if c.Int(name) < 1 {
		panic(c.NewArgumentError(name, "1 or more"))
	}
	return c.Count(name)
}

// IntegerCount is Count that rejects a fraction or a logical value.
func (c *Call) IntegerCount(name string) int {
	n := c.Count(name)
	if float64(n) != c.Float(name) || c.Arg(name).Type() == value.LogicalType {
		panic(c.NewArgumentError(name, "a whole number"))
	}
	return n
}

// ValidateUnusedArguments type-checks arguments that cannot change the result. Each must be logical if its
// default is, and otherwise a number.
func (c *Call) ValidateUnusedArguments(names ...string) {
	for _, name := range names {
		switch {
		case !c.Has(name):
		case c.plan.signature.params[c.findParam(name)].Value.Type() == value.LogicalType:
			c.Bool(name)
		default:
			c.Int(name)
		}
	}
}

// String returns one string that is not NA.
func (c *Call) String(name string) string {
	if text, ok := value.Unfactor(c.Arg(name)).(*value.Character); ok && text.Len() == 1 &&
		text.V[0] != value.NAString {
		return text.V[0]
	}
	panic(c.NewArgumentError(name, "one string"))
}

// StringOr is String, or defaultValue if the argument is missing, NULL or NA.
func (c *Call) StringOr(name, defaultValue string) string {
	if !c.HasNonNull(name) || value.IsAtomic(c.Arg(name)) && c.Arg(name).Len() == 1 && c.Vector(name).IsNA(0) {
		return defaultValue
	}
	return c.String(name)
}

// NameOrString returns an argument that is written as a name or as one string, as in
// library(MASS).
func (c *Call) NameOrString(name string) string {
	expr := c.Expr(name)
	if expr.Len() == 1 && !value.IsEmptyArg(expr) &&
		(expr.Type() == value.SymbolType || expr.Type() == value.CharacterType) {
		return value.AsStrings(expr)[0]
	}
	panic(value.Errorf("'%s' must be a name or one string", name))
}

func (c *Call) readNumeric(name string) value.Value {
	v := c.Arg(name)
	if v == value.Null || value.IsNumeric(v) {
		return v
	}
	panic(c.NewArgumentError(name, "numeric"))
}

// Floats returns the elements of a numeric or logical vector, or of NULL.
func (c *Call) Floats(name string) []float64 { return value.AsDoubles(c.readNumeric(name)) }

// Ints is Floats, truncated, without NAs.
func (c *Call) Ints(name string) []int {
	return value.Map(value.AsInt32s(c.readNumeric(name)), func(i int32) int {
		if i == value.NAInt {
			panic(c.NewArgumentError(name, "whole numbers without NA"))
		}
		return int(i)
	})
}

// Strings returns the elements of a vector as strings: the labels of a factor, and a date in its default
// format.
func (c *Call) Strings(name string) []string {
	v := c.Vector(name)
	if value.IsTemporal(v) {
		return value.AsStrings(c.Invoke("as.character", v))
	}
	return c.Labels(v)
}

// Labels is an interruptible value.Labels, because formatting numbers is slow.
func (c *Call) Labels(v value.Value) []string {
	if text, ok := v.(*value.Character); ok {
		return text.V
	}
	return c.RunInterruptible(v.Len()*FormatStepsPerElement, func() []string { return value.Labels(v) })
}

// Vector returns an atomic vector, a list or NULL.
func (c *Call) Vector(name string) value.Vector {
	if v, ok := c.Arg(name).(value.Vector); ok {
		return v
	}
	panic(c.NewArgumentError(name, "a vector"))
}

// List returns a list. NULL is an empty one.
func (c *Call) List(name string) *value.List {
	if list, ok := c.Arg(name).(*value.List); ok {
		return list
	}
	if c.Arg(name) == value.Null {
		return value.ListOf()
	}
	panic(c.NewArgumentError(name, "a list"))
}

// DataFrame returns a data frame.
func (c *Call) DataFrame(name string) *value.List {
	v := c.Arg(name)
	if value.IsFrame(v) {
		return v.(*value.List)
	}
	panic(c.NewArgumentError(name, "a data frame"))
}

// Object returns an argument that inherits from one of classes. A method needs this check because it can be
// called by its full name, with any value.
func (c *Call) Object(name string, classes ...string) value.Value {
	v := c.Arg(name)
	if !slices.ContainsFunc(classes, func(class string) bool { return value.Inherits(v, class) }) {
		panic(c.NewArgumentError(name, `of class "`+strings.Join(classes, `" or "`)+`"`))
	}
	return v
}

// Environment returns an environment.
func (c *Call) Environment(name string) *value.Env {
	if env, ok := c.Arg(name).(*value.Env); ok {
		return env
	}
	panic(c.NewArgumentError(name, "an environment"))
}

// Func is R's match.fun: it returns a function, which may be given by name.
func (c *Call) Func(name string) value.Value {
	v := c.Arg(name)
	if value.IsFunction(v) {
		return v
	}
	if v.Len() == 1 && (v.Type() == value.CharacterType || v.Type() == value.SymbolType) {
		text := value.AsStrings(v)[0]
		fn := c.FindFunction(text, c.env)
		if fn != nil {
			return fn
		}
		panic(c.annotateUndefined(value.Errorf("object '%s' of mode 'function' was not found", text), text, c.env,
			true))
	}
	// A variable may hide the function, as in sapply(x, c) after c <- 1.
	if symbol, ok := c.Expr(name).(*value.Symbol); ok {
		fn := c.FindFunction(symbol.Name, c.env)
		if fn != nil {
			return fn
		}
	}
	panic(c.NewArgumentError(name, "a function"))
}

// Choice is R's match.arg, for a parameter whose default is c("a", "b", ...).
func (c *Call) Choice(name string) string {
	return c.readChoice(name, func(text string) string { return text })
}

// ChoiceInAnyCase is Choice among lower-case strings, ignoring the case of the argument as igraph does.
func (c *Call) ChoiceInAnyCase(name string) string { return c.readChoice(name, strings.ToLower) }

func (c *Call) readChoice(name string, fold func(string) string) string {
	defaultChoices := c.plan.signature.params[c.findParam(name)].Value.(*value.Call).Args
	choices := value.Map(defaultChoices, func(a value.Arg) string { return value.AsStrings(a.Value)[0] })
	if !c.HasNonNull(name) || value.Identical(c.Arg(name), value.Of(choices)) {
		return choices[0]
	}
	return matchChoice(name, fold(c.String(name)), choices)
}

// OneOf returns the element of choices that the argument matches exactly or as a unique prefix.
func (c *Call) OneOf(name string, choices ...string) string {
	return matchChoice(name, c.String(name), choices)
}

func matchChoice(name, text string, choices []string) string {
	i := value.PartialMatch(text, choices)
	if i >= 0 {
		return choices[i]
	}
	oneOf := "one of "
	if len(choices) == 1 {
		oneOf = ""
	}
	panic(value.Errorf("'%s' should be %s“%s”", name, oneOf, strings.Join(choices, "”, “")).Detailf("%s",
		value.SuggestName(text, choices)))
}

// NamesInDots returns the names or strings written as `...` of a Lazy built-in,
// after those that its argument `list` holds, as in rm(a, "b", list = more).
func (c *Call) NamesInDots() []string {
	names := slices.Clone(c.Strings("list"))
	for _, dot := range value.Exprs(c.LazyDots()) {
		t := dot.Value.Type()
		if t != value.SymbolType && t != value.CharacterType {
			panic(value.Errorf("%s takes names, not the expression %s; names held in a vector go in 'list'", c.Name(),
				value.Deparse(dot.Value)))
		}
		names = append(names, value.AsStrings(dot.Value)...)
	}
	return names
}
