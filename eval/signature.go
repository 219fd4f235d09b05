package eval

import (
	"slices"
	"strings"

	"chordal/eval/value"
)

// A Signature declares a built-in's parameters. Each of the lists is separated by spaces.
type Signature struct {
	// Params has the names and order of R's formals, in R syntax, followed by any parameters of our own. A default
	// may use other parameters.
	Params string
	// Inert lists the parameters that cannot change the result, and are accepted with any value.
	Inert string
	// Unsupported lists the parameters that are accepted only at their defaults. If it lists `...`, the parameters
	// after it match by prefix and by position, and an argument that matches none is an error.
	Unsupported string
	// Synonyms lists pairs synonym=parameter. Callers and the accessors of Call may use either name.
	Synonyms string
	// ForwardsDots marks a function that in R passes `...` to another, as read.csv does to read.table. The parameters
	// after `...` are then matched by prefix and by position, like those before it.
	ForwardsDots bool
}

// A Variant is an alias whose formals in R differ from those of its entry. Its Synonyms map the parameter names that
// Fn reads to its own. It also takes the entry's other implemented parameters, after its own.
type Variant struct {
	Name string // pkg::name if it is in another package
	Signature
}

func parseParams(name, params string) []value.Arg {
	literal := value.Must(value.Parse(name, "function("+params+") NULL"))[0]
	return value.Fields(literal.(*value.Call).Args[0].Value)
}

func parseSynonyms(list string) map[string]string {
	synonyms := map[string]string{}
	for pair := range strings.FieldsSeq(list) {
		synonym, param, _ := strings.Cut(pair, "=")
		synonyms[synonym] = param
	}
	return synonyms
}

// parseSignature returns the signature of the built-in called name, from its entry's declaration and any variant's.
func parseSignature(name string, entry Signature, variant *Variant) *signature {
	params, synonyms := parseParams(name, entry.Params), parseSynonyms(entry.Synonyms)
	unsupported := strings.Fields(entry.Unsupported)
	if variant != nil {
		entryParams, renamed := params, parseSynonyms(variant.Synonyms)
		unread := slices.Concat(unsupported, strings.Fields(entry.Inert))
		params = parseParams(name, variant.Params)
		for _, param := range entryParams {
			isDeclared := slices.ContainsFunc(params, func(p value.Arg) bool { return p.Name == param.Name })
			if !isDeclared && renamed[param.Name] == "" && !slices.Contains(unread, param.Name) {
				params = append(params, param)
			}
		}
		for synonym, param := range synonyms {
			if renamed[param] != "" {
				synonyms[synonym] = renamed[param]
			}
		}
		for synonym, param := range renamed {
			synonyms[synonym] = param
		}
		unsupported = append(unsupported, strings.Fields(variant.Unsupported)...)
	}
	s := newSignature(params)
	s.synonyms, s.unsupported = synonyms, unsupported
	s.acceptsDots = s.acceptsDots && !slices.Contains(unsupported, "...")
	if !s.acceptsDots || variant == nil && entry.ForwardsDots || variant != nil && variant.ForwardsDots {
		s.positionalCount = len(params)
	}
	return s
}

// rejectUnsupported raises an error if an unsupported parameter has an argument other than its default.
func (c *Call) rejectUnsupported() {
	for _, param := range c.plan.unsupported {
		declared := c.plan.signature.params[param]
		if !c.Has(declared.Name) || value.Identical(c.Expr(declared.Name), declared.Value) {
			continue
		}
		argument := c.Arg(declared.Name)
		switch {
		case argument == value.Null:
		case value.IsEmptyArg(declared.Value):
			panic(value.Errorf("the argument '%s' of %s is not implemented", declared.Name, c.fn.name))
		case !c.equalsDefault(argument, declared.Value):
			panic(value.Errorf("the argument '%s' of %s is implemented only for its default, %s",
				declared.Name, c.fn.name, value.Deparse(declared.Value)))
		}
	}
}

// equalsDefault reports whether argument means the same as the default expression: it is identical to its value,
// equal as numbers, or selects the first of its choices.
func (c *Call) equalsDefault(argument, expr value.Value) bool {
	var defaultValue value.Value
	c.Catch([]string{"error"}, func() { defaultValue = c.Eval(stripPositions(expr), c.ensureDefaultsEnv()) })
	switch {
	case defaultValue == nil:
		return false
	case value.Identical(argument, defaultValue):
		return true
	case value.IsNumeric(argument) && value.IsNumeric(defaultValue):
		return slices.Equal(value.AsDoubles(argument), value.AsDoubles(defaultValue))
	}
	return argument.Type() == value.CharacterType && argument.Len() == 1 &&
		defaultValue.Type() == value.CharacterType && defaultValue.Len() > 1 &&
		value.PartialMatch(value.AsStrings(argument)[0], value.AsStrings(defaultValue)) == 0
}
