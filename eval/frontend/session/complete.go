package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chordal/eval/frontend/lexer"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

// Complete returns the partial word that ends at the byte offset cursor in code,
// and the sorted, distinct candidates that start with it. It reads the workspace
// but runs none of the user's code.
func (s *Session) Complete(code string, cursor int) (prefix string, candidates []string, err error) {
	err = s.TopLevel(func() {
		prefix, candidates = s.findCandidates(lexer.Tokenize(code[:cursor]), lexer.Tokenize(code[cursor:]))
	})
	slices.Sort(candidates)
	return prefix, filterByPrefix(slices.Compact(candidates), prefix), err
}

// findCandidates returns the partial word at the end of before, and the names that
// are valid there. before and after are the tokens on each side of the cursor.
func (s *Session) findCandidates(before, after []lexer.Token) (prefix string, candidates []string) {
	if len(before) == 0 {
		return "", s.Global.Names()
	}
	tokens, lastToken := slices.Concat(before, after), before[len(before)-1]
	functionName, argument := findEnclosingCall(before)
	switch {
	case lastToken.Kind == lexer.Comment:
		return "", nil
	case lastToken.IsUnterminated:
		prefix = string([]rune(lastToken.Text)[1:])
		choices := s.listChoices(functionName, argument)
		if choices != nil {
			return prefix, choices
		}
		variables := filterByPrefix(s.listModelVariables(tokens), prefix)
		if variables != nil && !strings.Contains(functionName, "read") {
			return prefix, variables
		}
		return listFileNames(prefix)
	case isWord(lastToken):
		prefix, before = lastToken.Text, before[:len(before)-1]
	}
	if len(before) > 0 && before[len(before)-1].Text == "$" {
		return prefix, value.Map(listFieldNames(s.resolveFieldPath(before[:len(before)-1])), value.Backquote)
	}
	if slices.ContainsFunc(argument, func(token lexer.Token) bool { return token.Text == "~" }) {
		variables := filterByPrefix(value.Map(s.listFormulaVariables(tokens), value.Backquote), prefix)
		if variables != nil {
			return prefix, variables
		}
	}
	if functionName == "library" || functionName == "require" {
		return prefix, s.listPackages()
	}
	isAfterComma := strings.HasSuffix(joinTokens(before), ",")
	for _, param := range s.listParameters(functionName, isAfterComma && prefix != "") {
		if param.Name != "..." && joinTokens(argument) == prefix {
			candidates = append(candidates, param.Name+" = ")
		}
	}
	// After a comma, a prefix that matches a parameter rarely refers to a built-in.
	if prefix == "" || filterByPrefix(candidates, prefix) != nil && isAfterComma {
		return prefix, append(candidates, s.Global.Names()...)
	}
	return prefix, append(candidates, s.listVisibleNames(prefix)...)
}

func isWord(token lexer.Token) bool { return token.Kind == lexer.Name || token.Kind == lexer.Keyword }

func filterByPrefix(names []string, prefix string) (matches []string) {
	for _, name := range names {
		if strings.HasPrefix(name, prefix) {
			matches = append(matches, name)
		}
	}
	return matches
}

// findEnclosingCall returns the function name of the innermost unclosed call in
// tokens, and the tokens of its last argument. Without such a call it returns ""
// and tokens.
func findEnclosingCall(tokens []lexer.Token) (functionName string, argument []lexer.Token) {
	depth, commaIndex := 0, -1
	for i, token := range slices.Backward(tokens) {
		switch token.Text {
		case ")", "]", "}":
			depth++
		case ",":
			if depth == 0 && commaIndex < 0 {
				commaIndex = i
			}
		case "(", "[", "{":
			if depth == 0 && token.Text == "(" && i > 0 && tokens[i-1].Kind == lexer.Name {
				return tokens[i-1].Text, tokens[max(commaIndex, i)+1:]
			}
			depth = max(depth-1, 0)
		}
	}
	return "", tokens
}

func joinTokens(tokens []lexer.Token) string {
	return strings.TrimSpace(strings.Join(value.Map(tokens, func(token lexer.Token) string { return token.Text }), ""))
}

// listChoices returns the strings in the default value c(...) of the parameter
// that argument names.
func (s *Session) listChoices(functionName string, argument []lexer.Token) (choices []string) {
	name, _, _ := strings.Cut(joinTokens(argument), "=")
	for _, param := range s.listParameters(functionName, false) {
		if defaultCall, ok := value.IsCallTo(param.Value, "c"); ok && param.Name == strings.TrimSpace(name) {
			for _, choice := range defaultCall.Args {
				if choice.Value.Type() == value.CharacterType {
					choices = append(choices, value.AsStrings(choice.Value)...)
				}
			}
		}
	}
	return choices
}

// listFileNames returns the last element of partialPath, and the entries of its
// directory. Hidden files are omitted if that element is empty.
func listFileNames(partialPath string) (prefix string, names []string) {
	directory, prefix := filepath.Split(partialPath)
	entries, _ := os.ReadDir(filepath.Clean(fileio.ExpandPath(directory))) // an unreadable directory has no candidates
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, ".") && prefix == "":
		case entry.IsDir():
			names = append(names, name+"/")
		default:
			names = append(names, name)
		}
	}
	return prefix, names
}
