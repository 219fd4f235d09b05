package strings

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// A simpleMatcher is a backtracking matcher for patterns whose quantifiers apply only to single characters.
// BenchmarkPatterns compares it with regexp and regexp2. Its steps are limited in proportion to the length of
// the string, and a search that exceeds the limit falls back on those engines.
type simpleMatcher struct {
	start             step
	canStart          [256]bool // whether a match can start with each byte
	isLeftmostLongest bool
	isUnicode         bool // word characters include non-ASCII letters and digits
	isPerl            bool
	// R's group number for each capture of the syntax tree, in which look-arounds are captures too
	groupNumbers []int
	// leadingClass is the class repeated at the start of the pattern, or nil. If no match starts at the first
	// character of a run of this class, none starts within the run.
	leadingClass *characterClass

	// The state of the current search.
	text                 string
	candidate, bestMatch match
	remainingSteps       int
}

// A step matches one node of a pattern at offset and then calls its continuation. It returns true to end the
// search.
type step func(offset int) bool

// newSimpleMatcher compiles tree, or returns nil if it has an unsupported construct.
func newSimpleMatcher(tree *syntax.Regexp, t *translation) *simpleMatcher {
	m := &simpleMatcher{isLeftmostLongest: t.isLeftmostLongest(), isUnicode: t.isUnicode, isPerl: t.isPerl}
	for _, name := range tree.CapNames() {
		m.groupNumbers = append(m.groupNumbers, len(m.candidate)/2)
		if name == "" {
			m.candidate = append(m.candidate, -1, -1)
		}
	}
	m.start = m.compile(tree, m.accept)
	if m.start == nil {
		return nil
	}
	firstNode := tree
	for firstNode.Op == syntax.OpConcat || firstNode.Op == syntax.OpCapture && !isLookAround(firstNode) {
		firstNode = firstNode.Sub[0]
	}
	if firstNode.Op == syntax.OpPlus || firstNode.Op == syntax.OpStar {
		m.leadingClass = toCharacterClass(firstNode.Sub[0])
	}
	if m.markFirstBytes(tree) {
		for b := range m.canStart {
			m.canStart[b] = true
		}
	}
	return m
}

// find appends up to limit matches in s to matches, or all if limit is -1. ok is false if the step limit was
// exceeded.
func (m *simpleMatcher) find(matches []match, s string, limit int) (_ []match, ok bool) {
	const stepsPerByte = 64
	m.text, m.remainingSteps, m.bestMatch = s, stepsPerByte*(len(s)+1), m.bestMatch[:0]
	for i := range m.candidate {
		m.candidate[i] = -1
	}
	for offset := 0; offset <= len(s) && len(matches) != limit; {
		if offset < len(s) && (!m.canStart[s[offset]] || !utf8.RuneStart(s[offset])) {
			offset++
			continue
		}
		m.candidate[0], m.bestMatch = offset, m.bestMatch[:0]
		m.start(offset)
		if m.remainingSteps < 0 {
			return nil, false
		}
		for len(m.bestMatch) == 0 && m.leadingClass != nil && offset < len(s) && s[offset] < utf8.RuneSelf &&
			m.leadingClass.ascii[s[offset]] {
			offset++
		}
		isAdjacentEmpty := len(matches) > 0 && len(m.bestMatch) > 0 && matches[len(matches)-1][1] == m.bestMatch[1]
		offset++
		if len(m.bestMatch) > 0 && !isAdjacentEmpty {
			matches, offset = appendMatch(matches, m.bestMatch...), max(offset, m.bestMatch[1])
		}
	}
	return matches, true
}

// accept records a match that ends at offset. It ends the search unless leftmost-longest semantics apply and
// a longer match is possible.
func (m *simpleMatcher) accept(offset int) bool {
	if len(m.bestMatch) == 0 || offset > m.bestMatch[1] {
		m.candidate[1] = offset
		m.bestMatch = append(m.bestMatch[:0], m.candidate...)
	}
	return !m.isLeftmostLongest || offset == len(m.text)
}

func (m *simpleMatcher) compile(tree *syntax.Regexp, next step) step {
	if next == nil {
		return nil
	}
	class := toCharacterClass(tree)
	if class != nil {
		return m.compileRepetition(class, 1, 1, next)
	}
	switch tree.Op {
	case syntax.OpEmptyMatch:
		return next
	case syntax.OpBeginText:
		return func(offset int) bool { return offset == 0 && next(offset) }
	case syntax.OpEndText:
		isDollar := tree.Flags&syntax.WasDollar != 0
		return func(offset int) bool {
			return (offset == len(m.text) || isDollar && m.text[offset:] == "\n") && next(offset)
		}
	case syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		expectBoundary := tree.Op == syntax.OpWordBoundary
		return func(offset int) bool { return m.isBoundary(offset) == expectBoundary && next(offset) }
	case syntax.OpLiteral:
		literal := string(tree.Rune)
		if tree.Flags&syntax.FoldCase == 0 {
			return func(offset int) bool {
				return strings.HasPrefix(m.text[offset:], literal) && next(offset+len(literal))
			}
		}
	case syntax.OpCapture:
		if isLookAround(tree) {
			return m.compileLookAround(tree, next)
		}
		slot := 2 * m.groupNumbers[tree.Cap]
		return m.compileCapture(slot, m.compile(tree.Sub[0], m.compileCapture(slot+1, next)))
	case syntax.OpConcat:
		for _, part := range slices.Backward(tree.Sub) {
			next = m.compile(part, next)
		}
		return next
	case syntax.OpAlternate:
		return m.compileAlternation(tree.Sub, next)
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		class := toCharacterClass(tree.Sub[0])
		if class != nil && tree.Flags&syntax.NonGreedy == 0 {
			minCount, maxCount := getRepeatBounds(tree)
			return m.compileRepetition(class, minCount, maxCount, next)
		}
	}
	return nil
}

// getRepeatBounds returns the minimum and maximum counts of a repetition. maxCount is -1 if it is unbounded.
func getRepeatBounds(tree *syntax.Regexp) (minCount, maxCount int) {
	switch tree.Op {
	case syntax.OpStar:
		return 0, -1
	case syntax.OpPlus:
		return 1, -1
	case syntax.OpQuest:
		return 0, 1
	}
	return tree.Min, tree.Max
}

// compileCapture returns a step that stores its offset in m.candidate[slot] while next runs.
func (m *simpleMatcher) compileCapture(slot int, next step) step {
	if next == nil {
		return nil
	}
	return func(offset int) bool {
		m.candidate[slot] = offset
		isDone := next(offset)
		m.candidate[slot] = -1
		return isDone
	}
}

func (m *simpleMatcher) compileAlternation(trees []*syntax.Regexp, next step) step {
	branches := make([]step, len(trees))
	for i, tree := range trees {
		branches[i] = m.compile(tree, next)
		if branches[i] == nil {
			return nil
		}
	}
	return func(offset int) bool {
		m.remainingSteps--
		return m.remainingSteps < 0 || slices.ContainsFunc(branches, func(branch step) bool { return branch(offset) })
	}
}

func (m *simpleMatcher) compileRepetition(class *characterClass, minCount, maxCount int, next step) step {
	return func(offset int) bool {
		text, count := m.text, 0
		for ; count != maxCount && offset < len(text); count++ {
			if text[offset] < utf8.RuneSelf && class.ascii[text[offset]] {
				offset++
				continue
			}
			r, size := utf8.DecodeRuneInString(text[offset:])
			if r < utf8.RuneSelf || !class.contains(r) {
				break
			}
			offset += size
		}
		for m.remainingSteps -= count; count >= minCount; count-- {
			if m.remainingSteps < 0 || next(offset) {
				return true
			}
			_, size := utf8.DecodeLastRuneInString(text[:offset])
			offset -= size
		}
		return false
	}
}

// markFirstBytes sets m.canStart for each byte that a match of tree can start with, and reports whether the
// match can be empty.
func (m *simpleMatcher) markFirstBytes(tree *syntax.Regexp) (mayBeEmpty bool) {
	class := toCharacterClass(tree)
	if class != nil {
		for b := range m.canStart {
			m.canStart[b] = m.canStart[b] || b >= utf8.RuneSelf || class.ascii[b]
		}
		return false
	}
	if isLookAround(tree) {
		return true
	}
	switch tree.Op {
	case syntax.OpLiteral:
		m.canStart[string(tree.Rune)[0]] = true
		return false
	case syntax.OpConcat, syntax.OpCapture:
		return !slices.ContainsFunc(tree.Sub, func(part *syntax.Regexp) bool { return !m.markFirstBytes(part) })
	case syntax.OpAlternate:
		for _, branch := range tree.Sub {
			mayBeEmpty = m.markFirstBytes(branch) || mayBeEmpty
		}
		return mayBeEmpty
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		minCount, _ := getRepeatBounds(tree)
		return m.markFirstBytes(tree.Sub[0]) || minCount == 0
	}
	return true
}

type characterClass struct {
	ascii  [utf8.RuneSelf]bool
	ranges []rune // inclusive pairs of bounds, in ascending order
}

// toCharacterClass returns the class of tree, or nil unless tree matches exactly one character.
func toCharacterClass(tree *syntax.Regexp) *characterClass {
	class := &characterClass{}
	switch {
	case tree.Op == syntax.OpCharClass:
		class.ranges = tree.Rune
	case tree.Op == syntax.OpAnyChar:
		class.ranges = []rune{0, utf8.MaxRune}
	case tree.Op == syntax.OpAnyCharNotNL:
		class.ranges = []rune{0, '\n' - 1, '\n' + 1, utf8.MaxRune}
	case tree.Op == syntax.OpLiteral && len(tree.Rune) == 1 && tree.Flags&syntax.FoldCase == 0:
		class.ranges = []rune{tree.Rune[0], tree.Rune[0]}
	default:
		return nil
	}
	for r := range class.ascii {
		class.ascii[r] = class.contains(rune(r))
	}
	return class
}

func (class *characterClass) contains(r rune) bool {
	i, isBound := slices.BinarySearch(class.ranges, r)
	return isBound || i%2 == 1
}
