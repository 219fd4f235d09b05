package delimited

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"chordal/eval/value"
)

// formulaEscape is the prefix with which a spreadsheet treats a cell as text.
const formulaEscape = "'"

// getQuantityPattern matches a signed number that is alone or followed by a word, as in "-5%" and "-1 to 0". The
// first is a constant, and the second is not formula syntax.
var getQuantityPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[+-] ?(Inf|[\d.,]+([eE][+-]?\d+)?) ?%? *($|[\pL°]+($| [^|!]*$))`)
})

// needsFormulaEscape reports whether a spreadsheet would evaluate cell, ignoring its leading escapes and whitespace.
// Ignoring the escapes makes the encoding reversible: text that already has one gets another.
func needsFormulaEscape(cell string) bool {
	if cell == "" || cell[0] > '@' { // fast path: every formula prefix precedes the letters in ASCII
		return false
	}
	cell = strings.TrimSpace(strings.TrimLeft(cell, formulaEscape))
	if len(cell) < 2 {
		return false
	}
	switch cell[0] {
	case '=':
		return true
	case '+', '-', '@':
		hasOperand := strings.ContainsFunc(cell, func(r rune) bool {
			return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '"'
		})
		return hasOperand && !getQuantityPattern().MatchString(cell)
	}
	return false
}

// EscapeFormulas returns cells with an apostrophe before each one that a spreadsheet would evaluate, and the number
// of such cells. It does not modify cells.
func EscapeFormulas(cells []string) (escapedCells []string, escapeCount int) {
	escapedCells = cells
	for i, cell := range cells {
		value.Checkpoint(i)
		if needsFormulaEscape(cell) {
			if escapeCount == 0 {
				escapedCells = slices.Clone(cells)
			}
			escapedCells[i] = formulaEscape + cell
			escapeCount++
		}
	}
	return escapedCells, escapeCount
}

// UnescapeFormulas reverses EscapeFormulas in place. It does nothing for whitespace-separated text, which no writer
// escapes.
func (s Syntax) UnescapeFormulas(cells []string) {
	if s.Separator == Whitespace {
		return
	}
	for i, cell := range cells {
		if strings.HasPrefix(cell, formulaEscape) && needsFormulaEscape(cell) {
			cells[i] = cell[len(formulaEscape):]
		}
	}
}
