package strings

import (
	"regexp/syntax"
	"unicode/utf8"
)

// The zero-width assertions of a simpleMatcher.

func isLookAround(tree *syntax.Regexp) bool { return tree.Op == syntax.OpCapture && tree.Name != "" }

// compileLookAround returns the step for the look-around in tree, or nil if it contains a group or another
// look-around, or is a look-behind of unbounded length.
func (m *simpleMatcher) compileLookAround(tree *syntax.Regexp, next step) step {
	inner := tree.Sub[0]
	if inner.MaxCap() > 0 {
		return nil
	}
	var matchInner step
	if tree.Name == lookAhead || tree.Name == negativeLookAhead {
		matchInner = m.compile(inner, func(int) bool { return true })
	} else {
		matchInner = m.compileLookBehind(inner)
	}
	if matchInner == nil {
		return nil
	}
	isPositive := tree.Name == lookAhead || tree.Name == lookBehind
	return func(offset int) bool { return matchInner(offset) == isPositive && next(offset) }
}

// compileLookBehind returns a step that reports whether a match of tree ends at its offset, or nil if tree is
// unsupported.
func (m *simpleMatcher) compileLookBehind(tree *syntax.Regexp) step {
	class := toCharacterClass(tree)
	if class != nil {
		return func(offset int) bool {
			r, size := utf8.DecodeLastRuneInString(m.text[:offset])
			return size > 0 && class.contains(r)
		}
	}
	end := 0
	maxLength, isBounded := computeMaxLength(tree)
	matchToEnd := m.compile(tree, func(offset int) bool { return offset == end })
	if !isBounded || matchToEnd == nil {
		return nil
	}
	return func(offset int) bool {
		end = offset
		for distance := 0; !matchToEnd(offset); distance++ {
			_, size := utf8.DecodeLastRuneInString(m.text[:offset])
			if distance == maxLength || size == 0 {
				return false
			}
			offset, m.remainingSteps = offset-size, m.remainingSteps-1
		}
		return true
	}
}

// computeMaxLength returns an upper bound on the number of characters in a match of tree, and whether such a
// bound exists.
func computeMaxLength(tree *syntax.Regexp) (maxLength int, isBounded bool) {
	for _, part := range tree.Sub {
		partLength, isBounded := computeMaxLength(part)
		if !isBounded {
			return 0, false
		}
		maxLength += partLength
	}
	switch tree.Op {
	case syntax.OpLiteral:
		return len(tree.Rune), true
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1, true
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		_, maxCount := getRepeatBounds(tree)
		return maxLength * maxCount, maxCount >= 0
	}
	return maxLength, true
}

func (m *simpleMatcher) isBoundary(offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(m.text[:offset])
	after, _ := utf8.DecodeRuneInString(m.text[offset:])
	return m.isWordCharacter(before) != m.isWordCharacter(after)
}

func (m *simpleMatcher) isWordCharacter(r rune) bool {
	return syntax.IsWordChar(r) || m.isUnicode && r >= utf8.RuneSelf && isUnicodeWordCharacter(r, m.isPerl)
}
