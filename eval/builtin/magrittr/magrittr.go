// Package magrittr provides magrittr's pipes, and its names for operators.
package magrittr

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "magrittr", Title: "magrittr: pipes", Package: "magrittr",
	Tables: [][]eval.Builtin{magrittrBuiltins},
}

var magrittrBuiltins = []eval.Builtin{
	{
		Name: "%>%", Aliases: []string{"%T>%", "%$%", "%<>%"}, Params: "lhs, rhs", Lazy: true, Fn: pipe,
		Help: "Passes a value to a call, as its first argument or in place of a dot.\n\n" +
			"%T>% returns its input, %$% exposes its names, and %<>% assigns the result of the whole chain. A chain " +
			"that starts with a dot is a function.",
		Example: `1:3 %>% c(4) %>% length`,
	},
	{
		Name: "multiply_by", Params: "e1, e2", Fn: callAliasedOperator,
		Aliases: []string{
			"add", "subtract", "divide_by", "raise_to_power", "equals", "is_greater_than", "is_less_than",
		},
		Variants: []eval.Variant{
			{Name: "multiply_by_matrix", Params: "x, y", Synonyms: "e1=x e2=y"},
			{Name: "is_in", Params: "x, table", Synonyms: "e1=x e2=table"},
			{Name: "not", Params: "x", Synonyms: "e1=x"},
			{Name: "set_names", Params: "x, value", Synonyms: "e1=x e2=value"},
			{Name: "set_colnames", Params: "x, value", Synonyms: "e1=x e2=value"},
			{Name: "set_rownames", Params: "x, value", Synonyms: "e1=x e2=value"},
			{Name: "set_class", Params: "x, value", Synonyms: "e1=x e2=value"},
		},
		Help:    "Is an alias of an operator or a replacement function, for use in a pipeline.",
		Example: `1:2 %>% multiply_by(10) %>% set_names(c("a", "b"))`,
	},
	{
		Name: "extract", Aliases: []string{"extract2", "use_series"}, Params: "...", Lazy: true,
		Fn:   func(c *eval.Call) value.Value { return c.InvokeWith(aliasedOperators[c.Name()], c.LazyDots()...) },
		Help: "Is an alias of [, [[ or $, for use in a pipeline.", Example: `letters %>% extract(2)`,
	},
}

// aliasedOperators maps each alias to the function of package base that it calls.
var aliasedOperators = map[string]string{
	"add": "+", "subtract": "-", "multiply_by": "*", "divide_by": "/", "raise_to_power": "^",
	"multiply_by_matrix": "%*%",
	"is_in":              "%in%", "equals": "==", "is_greater_than": ">", "is_less_than": "<", "not": "!",
	"extract": "[", "extract2": "[[", "use_series": "$",
	"set_names": "names<-", "set_colnames": "colnames<-", "set_rownames": "rownames<-", "set_class": "class<-",
}

func callAliasedOperator(c *eval.Call) value.Value {
	if !c.Has("e2") {
		return c.Invoke(aliasedOperators[c.Name()], c.Arg("e1"))
	}
	return c.Invoke(aliasedOperators[c.Name()], c.Arg("e1"), c.Arg("e2"))
}

func asPipe(expr value.Value) (*value.Call, bool) {
	call, ok := expr.(*value.Call)
	return call, ok && len(call.Args) == 2 && slices.Contains([]string{"%>%", "%T>%", "%$%", "%<>%"}, call.Name())
}

// findFirstPipe returns the leftmost pipe of chain.
func findFirstPipe(chain *value.Call) *value.Call {
	if previousPipe, ok := asPipe(chain.Args[0].Value); ok {
		return findFirstPipe(previousPipe)
	}
	return chain
}

// replaceChainSource returns a copy of chain whose leftmost operand is source. A leading %<>% becomes %>%.
func replaceChainSource(chain *value.Call, source value.Value) *value.Call {
	result := &value.Call{Fn: chain.Fn, Args: value.PositionalArgs(source, chain.Args[1].Value), Pos: chain.Pos}
	if previousPipe, ok := asPipe(chain.Args[0].Value); ok {
		result.Args[0].Value = replaceChainSource(previousPipe, source)
	} else if chain.Name() == "%<>%" {
		result.Fn = value.Sym("%>%")
	}
	return result
}

func pipe(c *eval.Call) value.Value {
	chain := value.NewCall(c.Name(), value.PositionalArgs(c.Expr("lhs"), c.Expr("rhs"))...)
	switch first := findFirstPipe(chain); {
	case value.IsSymbol(first.Args[0].Value, "."):
		return &value.Closure{
			Params: []value.Arg{value.Named("value", value.EmptyArg)},
			Body:   replaceChainSource(chain, value.Sym("value")), Env: c.Env(),
		}
	case first.Name() == "%<>%":
		target := first.Args[0].Value
		return c.PreserveVisibility(
			c.Eval(value.NewCall("<-", value.PositionalArgs(target, replaceChainSource(chain, target))...), c.Env()))
	}
	input, scope := c.Arg("lhs"), value.NewEnv(c.Env())
	if c.Name() == "%$%" {
		return c.PreserveVisibility(c.Eval(c.Expr("rhs"), value.EnvOf(input, c.Env())))
	}
	scope.Set(".", input)
	result := c.Eval(insertDotArgument(c.Expr("rhs")), scope)
	if c.Name() == "%T>%" {
		return input
	}
	return c.PreserveVisibility(result)
}

// insertDotArgument returns stage as a call with `.` as its first argument, unless `.` is already an
// argument.
func insertDotArgument(stage value.Value) value.Value {
	dot := value.PositionalArgs(value.Sym("."))
	call, ok := stage.(*value.Call)
	if !ok || call.Name() == "(" || call.Name() == "::" || call.Name() == "function" {
		return &value.Call{Fn: stage, Args: dot}
	}
	for _, arg := range call.Args {
		if value.IsSymbol(arg.Value, ".") {
			return call
		}
	}
	if call.Name() == "{" {
		return call
	}
	return &value.Call{Fn: call.Fn, Args: append(dot, call.Args...), Pos: call.Pos}
}
