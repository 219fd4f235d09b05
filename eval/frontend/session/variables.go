package session

import (
	"chordal/eval/frontend/lexer"
	"chordal/eval/value"
)

// resolveFieldPath returns the value of the path a$b$c at the end of tokens, or Null.
func (s *Session) resolveFieldPath(tokens []lexer.Token) value.Value {
	n := len(tokens)
	if n == 0 || tokens[n-1].Kind != lexer.Name {
		return value.Null
	}
	if n > 1 && tokens[n-2].Text == "$" {
		return value.Dollar(s.resolveFieldPath(tokens[:n-2]), tokens[n-1].Text)
	}
	if v, ok := s.Global.Lookup(tokens[n-1].Text); ok {
		return v
	}
	return value.Null
}

func listFieldNames(v value.Value) []string {
	if env, ok := v.(*value.Env); ok {
		return env.Names()
	}
	return value.Names(v)
}

// listModelVariables returns the variables of the data sets, graphs and models
// that tokens name.
func (s *Session) listModelVariables(tokens []lexer.Token) (variables []string) {
	for _, token := range tokens {
		if token.Kind == lexer.Name {
			variables = append(variables, s.listVariables(s.resolveFieldPath([]lexer.Token{token}))...)
		}
	}
	return variables
}

// listFormulaVariables is listModelVariables with the entire workspace as a
// fallback, since the data argument follows the formula and is often still missing.
func (s *Session) listFormulaVariables(tokens []lexer.Token) []string {
	variables := s.listModelVariables(tokens)
	if variables != nil {
		return variables
	}
	return s.listModelVariables(value.Map(s.Global.Names(), func(name string) lexer.Token {
		return lexer.Token{Kind: lexer.Name, Text: name}
	}))
}

// listVariables returns the variable names of v: a data frame, graph, model, matrix or table.
func (s *Session) listVariables(v value.Value) []string {
	switch {
	case value.IsFrame(v):
		return value.Names(v)
	case value.Inherits(v, "igraph"):
		return value.AsStrings(s.callBuiltin("nodes", v))
	case value.IsObject(v) && s.hasBuiltinMethod("as.igraph", v):
		return s.listVariables(s.callBuiltin("as.igraph", v))
	case value.DimTitles(v) == nil && value.IsMatrix(v):
		return value.DimLabels(v, 1)
	}
	return value.DimTitles(v)
}
