package strings

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"chordal/eval/value"
)

// A translation rewrites a regular expression in one of R's two dialects, POSIX extended or Perl, into the
// syntaxes of regexp and regexp2.
type translation struct {
	forRegexp, forRegexp2 strings.Builder
	groupNames            []string // "" for an unnamed group

	isUnicode       bool // classes such as \w include non-ASCII characters
	hasWordBoundary bool // the pattern contains \b or \B
	hasLookAround   bool
	hasDollarAnchor bool // the pattern contains $, which in Perl also matches before a final newline
	// hasBranches means that the pattern has an alternation, a quantified group or a back-reference. Otherwise the
	// first match in backtracking order is also the longest.
	hasBranches       bool
	hasLazyQuantifier bool

	remaining      string
	isPerl         bool
	openGroupCount int
}

// regexp/syntax cannot parse look-arounds, so they are encoded for it as groups with these names, which only
// simpleMatcher interprets.
const (
	lookAhead          = "ahead"
	negativeLookAhead  = "notAhead"
	lookBehind         = "behind"
	negativeLookBehind = "notBehind"
)

// expandClass returns the contents of a bracket expression that is equivalent to the POSIX class name, such
// as alpha.
func (t *translation) expandClass(name string) string {
	var ascii string
	switch name {
	case "alpha":
		ascii = `A-Za-z`
	case "digit":
		ascii = `0-9`
	case "alnum":
		ascii = `0-9A-Za-z`
	case "word":
		ascii = `0-9A-Za-z_`
	case "upper":
		ascii = `A-Z`
	case "lower":
		ascii = `a-z`
	case "space":
		ascii = `\t-\r `
	case "blank":
		ascii = `\t `
	case "punct":
		ascii = `!-/:-@\x5b-\x60{-~`
	case "cntrl":
		ascii = `\x00-\x1f\x7f`
	case "graph":
		ascii = `!-~`
	case "print":
		ascii = ` -~`
	case "xdigit":
		ascii = `0-9A-Fa-f`
	case "ascii":
		ascii = `\x00-\x7f`
	default:
		panic(value.Errorf("invalid regular expression: unknown character class [:%s:]", name))
	}
	if t.isUnicode {
		return ascii + expandUnicodeClass(name, t.isPerl)
	}
	return ascii
}

// expandShorthand returns the contents of a bracket expression that is equivalent to \w, \d, \s, \h or \v, or
// "" for any other letter.
func (t *translation) expandShorthand(letter rune) string {
	switch letter {
	case 'w':
		return t.expandClass("word")
	case 'd':
		return t.expandClass("digit")
	case 's':
		return t.expandClass("space")
	case 'h':
		return `\t \xa0`
	case 'v':
		return `\n-\r`
	}
	return ""
}

func translatePattern(key patternKey) *translation {
	t := &translation{remaining: key.source, isPerl: key.perl}
	t.isUnicode = (!t.isPerl || t.skip("(*UCP)")) && !key.useBytes
	if key.ignoreCase {
		t.write("(?i)")
	}
	if !t.isPerl {
		t.write("(?s)")
		t.remaining = strings.TrimLeft(t.remaining, "*+?") // a leading quantifier, as in "*.csv", is undefined in POSIX
	}
	for t.remaining != "" {
		switch r := t.readRune(); {
		case r == '\\':
			t.translateEscape()
		case r == '[':
			t.translateBracket()
		case r == '(':
			t.translateGroup()
		case r == ')' && t.openGroupCount == 0 && !t.isPerl: // an unmatched parenthesis is a literal in POSIX
			t.write(`\)`)
		case r == ')':
			t.openGroupCount--
			t.hasBranches = t.hasBranches || strings.IndexAny(t.remaining, "*+?{") == 0
			t.write(")")
		case r == '$' && !t.isPerl:
			t.write(`\z`)
		case r == '{' && strings.HasPrefix(t.remaining, ","):
			t.write("{0")
		default:
			t.hasBranches, t.hasDollarAnchor = t.hasBranches || r == '|', t.hasDollarAnchor || r == '$'
			t.hasLazyQuantifier = t.hasLazyQuantifier ||
				strings.ContainsRune("*+?}", r) && strings.HasPrefix(t.remaining, "?")
			t.write(string(r))
		}
	}
	return t
}

// isLeftmostLongest reports whether the search must continue after the first match, to find the longest.
func (t *translation) isLeftmostLongest() bool {
	return !t.isPerl && t.hasBranches && !t.hasLazyQuantifier
}

func (t *translation) write(text string) {
	t.forRegexp.WriteString(text)
	t.forRegexp2.WriteString(text)
}

func (t *translation) readRune() rune {
	if t.remaining == "" {
		panic(value.Errorf("invalid regular expression: it ends inside [ ] or after a backslash"))
	}
	r, size := utf8.DecodeRuneInString(t.remaining)
	t.remaining = t.remaining[size:]
	return r
}

func (t *translation) skip(prefix string) (ok bool) {
	t.remaining, ok = strings.CutPrefix(t.remaining, prefix)
	return ok
}

func (t *translation) readUntil(delimiter string) (before string) {
	before, t.remaining, _ = strings.Cut(t.remaining, delimiter)
	return before
}

func (t *translation) translateEscape() {
	switch r := t.readRune(); {
	case r == 'Q':
		t.write(regexp.QuoteMeta(t.readUntil(`\E`)))
	case r == 'b' || r == 'B':
		t.writeBoundary(r)
	case r == '<' && !t.isPerl:
		t.writeBoundary('b')
		t.openLookAround("(?=", lookAhead)
		t.write("[" + t.expandClass("word") + "])")
	case r == '>' && !t.isPerl:
		t.writeBoundary('b')
		t.openLookAround("(?<=", lookBehind)
		t.write("[" + t.expandClass("word") + "])")
	case r == 'k' && t.isPerl && t.skip("<"):
		t.write(`(?:\` + strconv.Itoa(t.findGroupNumber(t.readUntil(">"))) + ")")
	case t.expandShorthand(r) != "":
		t.write("[" + t.expandShorthand(r) + "]")
	case t.expandShorthand(unicode.ToLower(r)) != "":
		t.write("[^" + t.expandShorthand(unicode.ToLower(r)) + "]")
	case r >= utf8.RuneSelf || r == '_' || r == '<' || r == '>':
		t.write(string(r))
	default:
		t.hasBranches = t.hasBranches || unicode.IsDigit(r)
		t.write(`\` + string(r))
	}
}

// writeBoundary writes \b or \B. For regexp2, which defines word characters differently, it writes the
// equivalent look-arounds.
func (t *translation) writeBoundary(letter rune) {
	t.hasWordBoundary = true
	t.forRegexp.WriteString(`\` + string(letter))
	expansion := `(?:(?<=W)(?!W)|(?<!W)(?=W))`
	if letter == 'B' {
		expansion = `(?:(?<=W)(?=W)|(?<!W)(?!W))`
	}
	t.forRegexp2.WriteString(strings.ReplaceAll(expansion, "W", "["+t.expandClass("word")+"]"))
}

func (t *translation) openLookAround(prefix, name string) {
	t.hasLookAround = true
	t.forRegexp.WriteString("(?P<" + name + ">")
	t.forRegexp2.WriteString(prefix)
}

// translateGroup translates the opening of a group. It records and removes the group's name, because regexp2
// numbers named groups last.
func (t *translation) translateGroup() {
	t.openGroupCount++
	for i, kind := range []string{"?=", "?!", "?<=", "?<!"} {
		if t.skip(kind) {
			t.openLookAround("("+kind, []string{lookAhead, negativeLookAhead, lookBehind, negativeLookBehind}[i])
			return
		}
	}
	t.write("(")
	switch {
	case t.skip("?<") || t.skip("?P<"):
		t.groupNames = append(t.groupNames, t.readUntil(">"))
	case !strings.HasPrefix(t.remaining, "?"):
		t.groupNames = append(t.groupNames, "")
	}
}

func (t *translation) findGroupNumber(name string) int {
	i := slices.Index(t.groupNames, name)
	if i >= 0 {
		return i + 1
	}
	panic(value.Errorf("invalid regular expression: no earlier group is named '%s'", name))
}

func (t *translation) translateBracket() {
	t.write("[")
	if t.skip("^") {
		t.write("^")
	}
	for isFirst := true; ; isFirst = false {
		switch r := t.readRune(); {
		case r == ']' && !isFirst:
			t.write("]")
			return
		case r == '[' && strings.Contains(t.remaining, ":]") && t.skip(":"):
			t.write(t.expandClass(t.readUntil(":]")))
		case r == '\\' && t.isPerl:
			r = t.readRune()
			t.write(cmp.Or(t.expandShorthand(r), `\`+string(r)))
		case r == '\\' || r == '[' || r == ']': // POSIX has no escapes in a bracket expression
			t.write(`\` + string(r))
		default:
			t.write(string(r))
		}
	}
}
