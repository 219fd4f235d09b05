package lang

import (
	"fmt"

	"chordal/graphs/base/memory"
)

// MaxNesting is the maximum nesting depth of brackets.
const MaxNesting = 1000

// MaxDepth is the maximum depth of a syntax tree. A sum has one level per term.
const MaxDepth = 50_000

// participle recurses at a keyword, which uses far more stack than one level of the tree.
const keywordDepth = 10

// The measured memory per token, in bytes, retained by the scanner and by participle.
const scannedTokenBytes, parsedTokenBytes = 300, 1500

// checkMemory raises a syntax error if the tokens of the statement, at bytesPerToken each, exceed the memory
// limit.
func (s *scanner) checkMemory(bytesPerToken float64) {
	if err := memory.Check(bytesPerToken * float64(len(s.tokens))); err != nil {
		s.offset = len(s.text) // the end of the statement is unknown
		s.fail(s.tokens[0].start, "the expression is too long: "+err.Error())
	}
}

// checkDepth raises a syntax error, before any recursion, if a chain of operators, suffixes or keywords
// exceeds MaxDepth. Each of them adds a level.
func (s *scanner) checkDepth() {
	depth, baseDepth := 0, 0
	var baseDepths []int // the depths at the open brackets
	for _, t := range s.tokens {
		switch {
		case t.text == "(" || t.text == "[" || t.text == "[[" || t.text == "{":
			depth++
			baseDepths, baseDepth = append(baseDepths, baseDepth), depth
		case t.text == ")" || t.text == "]" || t.text == "]]" || t.text == "}":
			depth, baseDepth, baseDepths = baseDepth, baseDepths[len(baseDepths)-1], baseDepths[:len(baseDepths)-1]
		case t.text == "," || t.kind == separator:
			depth = baseDepth
		case t.kind == punctuation && isKeyword(t.text):
			depth += keywordDepth
		case t.kind == operator || t.kind == punctuation:
			depth++
		}
		if depth > MaxDepth {
			s.fail(t.start, fmt.Sprintf("the expression is nested too deeply: the limit is a chain of %d operations",
				MaxDepth))
		}
	}
}
