// Package independence handles conditional independence statements: it lists those that a graph implies,
// tests whether one holds in a distribution, and derives one from others.
package independence

import (
	"fmt"
	"slices"
	"strings"
)

// A Statement asserts that its two or more Parts are mutually independent given the conditioning set.
// Variables are numbers, and the sets are disjoint.
type Statement struct {
	Parts           [][]int
	ConditioningSet []int
}

const independenceSymbol = "_||_"

// Parse parses text, a statement such as "A _||_ C, D | B". It calls lookupVariable to convert each name to a
// variable. A name in backquotes may contain any other character.
func Parse(text string, lookupVariable func(name string) int) (s Statement, err error) {
	const symbolToken, commaToken, barToken = "\x00", "\x01", "\x02"
	punctuation := strings.NewReplacer(independenceSymbol, symbolToken, "⊥⊥", symbolToken, "⊥", symbolToken, "⫫",
		symbolToken, "∣", barToken, "|", barToken, ",", commaToken)
	segments := strings.Split(text, "`")
	for i := 0; i < len(segments); i += 2 {
		segments[i] = punctuation.Replace(segments[i])
	}
	sides, condition, _ := strings.Cut(strings.Join(segments, "`"), barToken)
	parts := strings.Split(sides, symbolToken)
	if len(parts) < 2 || strings.ContainsAny(condition, barToken+symbolToken) || len(segments)%2 == 0 {
		return s, fmt.Errorf(`cannot read %q: write a statement as "A _||_ B, C | D"`, text)
	}
	seen := map[string]bool{}
	for i, part := range append(parts, condition) {
		var set []int
		for name := range strings.SplitSeq(trimBrackets(part), commaToken) {
			name = strings.TrimSpace(name)
			if name == "" || name == "∅" {
				continue
			}
			name = strings.Trim(name, "`")
			if seen[name] {
				return s, fmt.Errorf("%s occurs twice in %q", name, text)
			}
			seen[name], set = true, append(set, lookupVariable(name))
		}
		switch {
		case i == len(parts):
			s.ConditioningSet = set
		case set == nil:
			return s, fmt.Errorf("%q needs a variable on each side of %s", text, independenceSymbol)
		default:
			s.Parts = append(s.Parts, set)
		}
	}
	return s, nil
}

func trimBrackets(set string) string {
	set = strings.TrimSpace(set)
	n := len(set)
	if n >= 2 && (set[0] == '(' && set[n-1] == ')' || set[0] == '{' && set[n-1] == '}') {
		return set[1 : n-1]
	}
	return set
}

// Format formats s in the syntax of Parse, with names[v] for variable v.
func (s Statement) Format(names []string) string {
	formatSet := func(set []int) string {
		quotedNames := make([]string, len(set))
		for i, v := range set {
			quotedNames[i] = quoteName(names[v])
		}
		return strings.Join(quotedNames, ", ")
	}
	parts := make([]string, len(s.Parts))
	for i, part := range s.Parts {
		parts[i] = formatSet(part)
	}
	text := strings.Join(parts, " "+independenceSymbol+" ")
	if len(s.ConditioningSet) > 0 {
		text += " | " + formatSet(s.ConditioningSet)
	}
	return text
}

// quoteName encloses name in backquotes if Parse would otherwise split or alter it.
func quoteName(name string) string {
	if name == "" || strings.ContainsAny(name, ",|∣⊥⫫∅") || strings.ContainsAny(name[:1], "({") ||
		strings.TrimSpace(name) != name {
		return "`" + name + "`"
	}
	return name
}

// ToBinaryStatements returns statements of two parts whose conjunction is equivalent to s: each part is
// independent of the union of the preceding parts.
func (s Statement) ToBinaryStatements() (statements []Statement) {
	for i := 1; i < len(s.Parts); i++ {
		statements = append(statements, Statement{
			Parts: [][]int{slices.Concat(s.Parts[:i]...), s.Parts[i]}, ConditioningSet: s.ConditioningSet,
		})
	}
	return statements
}
