package netfile

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/scanner"
	"unicode/utf8"

	"chordal/stats/table"
)

// A parser collects the blocks of a file, without checking their consistency. The keywords of the formats do
// not conflict, so one grammar covers them all.
type parser struct {
	lexer
	nodes             []node
	distributions     []distribution
	multiwordPrefixes map[string]bool // the prefixes of unquoted names that have several words
}

type node struct {
	table.Variable
	label string
	line  int
}

type distribution struct {
	family        []string // the node, then its parents
	entries       []entry
	hasExpression bool
	line          int
}

// An entry is one statement that contains probabilities.
type entry struct {
	kind    entryKind
	states  []string // the states of the parents, if the entry is a single row
	numbers []float64
	line    int
}

type entryKind int

const (
	rowByStateName   entryKind = iota // BIF's (yes, no) 0.1, 0.9;
	rowByStateIndex                   // DSC's (0, 1) : 0.1, 0.9;
	defaultRowEntry                   // default 0.1, 0.9;
	tableNodeFastest                  // NET's data = (...);
	tableNodeSlowest                  // BIF's table ...;
)

// orderVariables returns family sorted from the fastest varying variable to the slowest, as in a full table of kind k.
func (k entryKind) orderVariables(family []int) []int {
	variables := slices.Clone(family)
	if k == tableNodeFastest {
		slices.Reverse(variables[1:])
	} else {
		slices.Reverse(variables)
	}
	return variables
}

func newParser(ctx context.Context, text string, format Format) *parser {
	p := &parser{line: 1, multiwordPrefixes: map[string]bool{}}
	p.init(ctx, text, format)
	return p
}

func (p *parser) parseBlocks() {
	for inClass := false; p.kind != scanner.EOF || inClass && p.err == nil; {
		switch {
		case p.accept("node"), p.accept("variable"):
			p.parseNode()
		case p.word == "potential", p.word == "probability":
			p.parseDistribution()
		case slices.Contains([]string{"continuous", "decision", "utility", "function", "instance"}, p.word):
			p.fail("only discrete chance nodes can be read, not %s nodes", p.word)
		case p.accept("discrete"):
		case p.accept("belief"):
			p.expect("network")
			p.parseName()
		case p.accept("net"), p.accept("network"), p.accept("properties"), p.kind == '{':
			p.skipPast("{")
			for p.hasMoreBefore("}") {
				p.skipStatement()
			}
		case !inClass && p.accept("class"): // Hugin's wrapper around an entire network
			p.skipPast("{")
			inClass = true
		case inClass:
			inClass = p.hasMoreBefore("}")
			if inClass {
				p.parseName()
				p.expect("=")
				p.skipStatement()
			}
		default:
			p.failUnexpected("a node or a table of a " + strings.ToUpper(string(p.format)) + " file")
		}
	}
}

func (p *parser) skipStatement() {
	if p.word == "property" { // free text, such as a URL with two slashes
		p.scanner.Mode = scanner.ScanIdents
		for p.kind != ';' && p.kind != scanner.EOF {
			p.nextToken()
		}
		p.scanner.Mode = skipCommentsMode
	}
	for ; p.hasMoreBefore(";"); p.nextToken() {
		if p.kind == '}' {
			p.failUnexpected("';'")
		}
	}
}

// parseDeclaredName parses the name in a node declaration. bnlearn writes names of several words without quotes.
func (p *parser) parseDeclaredName() string {
	start, line := p.start, p.line
	name := p.parseName()
	for ; p.kind != '{' && p.kind != scanner.EOF && p.line == line &&
		p.end-start < maxMultiwordNameBytes; p.nextToken() {
		name = p.text[start:p.end]
		p.multiwordPrefixes[name] = true
	}
	return name
}

const maxMultiwordNameBytes = 200

// parseNameReference parses a reference to a node, matching the multiword names that parseDeclaredName recorded.
func (p *parser) parseNameReference() string {
	start := p.start
	name := p.parseName()
	for ; p.kind != scanner.EOF && p.multiwordPrefixes[p.text[start:p.end]]; p.nextToken() {
		name = p.text[start:p.end]
	}
	return name
}

func (p *parser) parseNode() {
	n := node{line: p.line,
		Name: strings.Clone(p.parseDeclaredName())} // so that the file's text can be freed
	for p.expect("{"); p.hasMoreBefore("}"); p.skipStatement() {
		switch {
		case p.accept("label"):
			p.accept("=")
			n.label = p.word
		case p.accept("states"):
			p.expect("=")
			p.expect("(")
			n.Levels = p.parseStates(")", 0)
		case p.accept("type"):
			n.Levels = p.parseDiscreteType(n.Name)
		}
	}
	for i, state := range n.Levels {
		n.Levels[i] = strings.Clone(state)
	}
	if !utf8.ValidString(n.Name + " " + n.label + " " + strings.Join(n.Levels, " ")) {
		p.fail("the name, label or states of %q are not UTF-8", n.Name)
	}
	p.nodes = append(p.nodes, n)
}

func (p *parser) parseDiscreteType(name string) []string {
	p.acceptAssignment()
	if !p.accept("discrete") {
		p.failUnexpected("'discrete', the only type of node that can be read")
	}
	p.expect("[")
	stateCount, err := strconv.Atoi(p.word)
	if err != nil {
		p.failUnexpected("the number of states")
	}
	p.nextToken()
	p.expect("]")
	p.accept("=")
	p.expect("{")
	states := p.parseStates("}", stateCount)
	if len(states) != stateCount {
		p.fail("'%s' should have %d states, but %d are listed", name, stateCount, len(states))
	}
	return states
}

func (p *parser) parseDistribution() {
	const functionTableMessage = "the table of '%s' is given by a function; save it in full"
	d := distribution{line: p.line}
	requiresBar := p.nextToken() == "potential"
	p.expect("(")
	d.family = []string{p.parseNameReference()}
	if !p.accept("|") && requiresBar && p.kind != ')' {
		p.failUnexpected("'|' after the one node that the table is of")
	}
	for p.hasMoreBefore(")") {
		if !p.accept(",") {
			d.family = append(d.family, p.parseNameReference())
		}
	}
	for p.expect("{"); p.hasMoreBefore("}"); {
		e, parentCount := entry{line: p.line}, len(d.family)-1
		switch _, isNumber := p.peekNumber(); {
		case p.accept("("):
			e.states = p.parseStates(")", parentCount)
			if len(e.states) != parentCount {
				p.fail("'%s' has %d parents, but the row is for %d states", d.family[0], parentCount, len(e.states))
			}
			if p.acceptAssignment() {
				e.kind = rowByStateIndex
			}
		case p.accept("default"):
			e.kind = defaultRowEntry
			p.acceptAssignment()
		case p.accept("data"):
			e.kind = tableNodeFastest
			p.expect("=")
		case p.accept("table"), isNumber && parentCount == 0:
			e.kind = tableNodeSlowest
		case isNumber:
			p.failUnexpected("the parents' states, in brackets")
		case p.word == "type" || p.word == "function": // DSC's noisy-max, whose rows are not the table's
			p.fail(functionTableMessage, d.family[0])
		case p.word == "model_data": // Hugin's expression, which is saved together with the resulting table
			d.hasExpression = true
			fallthrough
		default:
			p.skipStatement()
			continue
		}
		e.numbers = p.parseProbabilities()
		d.entries = append(d.entries, e)
	}
	if d.hasExpression && d.entries == nil {
		p.line = d.line
		p.fail(functionTableMessage, d.family[0])
	}
	p.distributions = append(p.distributions, d)
}

func (p *parser) peekNumber() (x float64, ok bool) {
	if p.kind != scanner.Ident {
		return 0, false
	}
	x, err := strconv.ParseFloat(p.word, 64)
	return x, err == nil
}

// parseProbabilities parses numbers up to the end of the statement. Commas and parentheses are ignored.
func (p *parser) parseProbabilities() (numbers []float64) {
	for ; p.hasMoreBefore(";"); p.nextToken() {
		if x, ok := p.peekNumber(); ok && x >= 0 && !math.IsInf(x, 0) {
			numbers = append(numbers, x)
		} else if p.kind != ',' && p.kind != '(' && p.kind != ')' {
			p.failUnexpected("a probability or ';'")
		}
	}
	return numbers
}
