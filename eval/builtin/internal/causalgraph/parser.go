package causalgraph

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"chordal/eval/value"
	"chordal/graphs/layout"
)

const (
	maxGroupDepth = 1000
	maxEdgeCount  = 5_000_000
)

// A parser is a recursive descent parser of this grammar, in which a semicolon is whitespace:
//
//	graph     = type [id] "{" statement* "}" | statement*
//	statement = id "=" id | operand (operator operand)* ["[" (id ["=" id] [","])* "]"]
//	operand   = id | "{" statement* "}"
type parser struct {
	Builder
	text          string
	offset, depth int
}

// Parse returns the graph that text describes in dagitty's syntax. A syntax error is raised with its line and column.
func Parse(text string) *Graph {
	p := &parser{text: text}
	if p.parseHeader() {
		p.parseGroup()
	} else {
		p.Type, p.Name, p.offset = "dag", "", 0
		p.parseStatements()
	}
	if p.skipWhitespace(); p.offset < len(text) {
		panic(p.newUnexpectedError("the end of the graph"))
	}
	return p.sort()
}

// parseHeader reads the type and name, and reports whether they are present.
func (p *parser) parseHeader() bool {
	word, _ := p.scanIdentifier()
	p.Type = strings.ToLower(word)
	if !slices.Contains([]string{"dag", "mag", "pdag", "pag", "graph", "digraph"}, p.Type) {
		return false
	}
	p.Name, _ = p.scanIdentifier()
	return p.hasPrefix("{")
}

func (p *parser) newError(offset int, message string) *value.Error {
	before := p.text[:offset]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	return value.Errorf("syntax error in the graph at line %d, column %d: %s", strings.Count(before, "\n")+1,
		utf8.RuneCountInString(before[lineStart:])+1, message)
}

func (p *parser) newUnexpectedError(expected string) *value.Error {
	actual := "the end of the text"
	r, size := utf8.DecodeRuneInString(p.text[p.offset:])
	if size > 0 {
		actual = strconv.Quote(string(r))
	}
	return p.newError(p.offset, fmt.Sprintf("expected %s, but found %s", expected, actual))
}

func (p *parser) skipWhitespace() {
	p.offset = len(p.text) - len(strings.TrimLeft(p.text[p.offset:], " \t\r\n;"))
}

func (p *parser) hasPrefix(token string) bool {
	p.skipWhitespace()
	return strings.HasPrefix(p.text[p.offset:], token)
}

func (p *parser) accept(token string) bool {
	if !p.hasPrefix(token) {
		return false
	}
	p.offset += len(token)
	return true
}

func isBareCharacter(r rune) bool {
	return r == '_' || r == '.' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
}

// scanIdentifier reads a bare or quoted identifier, if one is next.
func (p *parser) scanIdentifier() (identifier string, ok bool) {
	if p.hasPrefix(`"`) {
		return p.scanString(), true
	}
	start := p.offset
	p.offset = len(p.text) - len(strings.TrimLeftFunc(p.text[start:], func(r rune) bool {
		return isBareCharacter(r) || unicode.IsLetter(r)
	}))
	return p.text[start:p.offset], p.offset > start
}

func (p *parser) scanString() string {
	var contents strings.Builder
	for i := p.offset + 1; i < len(p.text); i++ {
		switch {
		case p.text[i] == '"':
			p.offset = i + 1
			return contents.String()
		case strings.HasPrefix(p.text[i:], `\"`), strings.HasPrefix(p.text[i:], `\\`):
			i++
		}
		contents.WriteByte(p.text[i])
	}
	panic(p.newError(p.offset, "the quoted string is not closed"))
}

// parseValue reads the value after "=", which may be a negative number.
func (p *parser) parseValue() string {
	sign := ""
	if p.accept("-") {
		sign = "-"
	}
	text, ok := p.scanIdentifier()
	if !ok {
		panic(p.newUnexpectedError(`a value after "="`))
	}
	return sign + text
}

// parseGroup reads statements in braces, and returns the nodes that they mention.
func (p *parser) parseGroup() []int {
	if p.depth++; p.depth > maxGroupDepth {
		panic(p.newError(p.offset, fmt.Sprintf("braces are nested more than %d deep", maxGroupDepth)))
	}
	p.accept("{")
	nodes := p.parseStatements()
	if !p.accept("}") {
		panic(p.newUnexpectedError(`"}"`))
	}
	p.depth--
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

func (p *parser) parseStatements() (nodes []int) {
	for !p.hasPrefix("}") && p.offset < len(p.text) {
		start := p.offset
		if key, ok := p.scanIdentifier(); ok && p.accept("=") {
			text := p.parseValue()
			if key == "bb" {
				p.BoundingBox = text
			}
			continue
		}
		p.offset = start
		nodes = append(nodes, p.parseStatement()...)
	}
	return nodes
}

func (p *parser) parseOperand(expected string) []int {
	if p.hasPrefix("{") {
		return p.parseGroup()
	}
	name, ok := p.scanIdentifier()
	if !ok {
		panic(p.newUnexpectedError(expected))
	}
	return []int{p.AddNode(name)}
}

func (p *parser) scanOperator() (operator Operator, isReversed, ok bool) {
	for _, operator := range [...]Operator{Directed, Bidirected, CircleDirected, CircleTail, CircleCircle} {
		if p.accept(string(operator)) {
			return operator, false, true
		}
	}
	switch {
	case p.accept("<-@"):
		return CircleDirected, true, true
	case p.accept("--@"):
		return CircleTail, true, true
	case p.accept("<-"):
		return Directed, true, true
	}
	return Undirected, false, p.accept("--")
}

// parseStatement reads a node or a chain of edges with any attributes, and returns the nodes that it mentions.
func (p *parser) parseStatement() []int {
	left := p.parseOperand(`a variable name, "{" or an edge such as ->, <-, <-> or --`)
	nodes, isChain := slices.Clone(left), false
	var edges []int
	for operator, isReversed, ok := p.scanOperator(); ok; operator, isReversed, ok = p.scanOperator() {
		right := p.parseOperand(`a variable name or "{" after the edge`)
		if len(p.Edges)+len(left)*len(right) > maxEdgeCount {
			panic(p.newError(p.offset, fmt.Sprintf("the graph has more than %d edges", maxEdgeCount)))
		}
		tails, heads := left, right
		if isReversed {
			tails, heads = right, left
		}
		for _, tail := range tails {
			for _, head := range heads {
				edges = append(edges, p.AddEdge(tail, operator, head))
			}
		}
		nodes, left, isChain = append(nodes, right...), right, true
	}
	if !p.accept("[") {
		return nodes
	}
	for !p.accept("]") {
		start := p.offset
		key, ok := p.scanIdentifier()
		if !ok {
			panic(p.newUnexpectedError(`an attribute name or "]"`))
		}
		attribute := Attribute{key, "1"}
		if p.accept("=") {
			attribute.Value = p.parseValue()
		}
		p.accept(",")
		if isChain {
			p.setEdgeAttribute(edges, attribute, start)
		} else {
			p.setNodeAttribute(nodes, attribute, start)
		}
	}
	return nodes
}

func (p *parser) setNodeAttribute(nodes []int, attribute Attribute, offset int) {
	for _, v := range nodes {
		status := ParseStatus(attribute.Key)
		if status != 0 {
			p.Nodes[v].Status |= status
		} else {
			p.setProperty(&p.Nodes[v].Properties, attribute, offset)
		}
	}
}

func (p *parser) setEdgeAttribute(edges []int, attribute Attribute, offset int) {
	if decoded, err := url.PathUnescape(attribute.Value); err == nil && attribute.Key == "label" {
		attribute.Value = decoded
	}
	for _, i := range edges {
		p.setProperty(&p.Edges[i].Properties, attribute, offset)
	}
}

func (p *parser) setProperty(properties *Properties, attribute Attribute, offset int) {
	if attribute.Key != "pos" {
		properties.SetAttribute(attribute.Key, attribute.Value)
		return
	}
	parseCoordinate := func(text string) float64 {
		coordinate, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil || math.IsNaN(coordinate) || math.IsInf(coordinate, 0) {
			panic(p.newError(offset, fmt.Sprintf(`pos must be two numbers such as "1,2", not %q`, attribute.Value)))
		}
		return value.Must(strconv.ParseFloat(FormatCoordinate(coordinate), 64))
	}
	x, y, _ := strings.Cut(attribute.Value, ",")
	properties.Position = &layout.Point{X: parseCoordinate(x), Y: parseCoordinate(y)}
}

// ParseStatus returns the status that the node attribute key sets, or 0.
func ParseStatus(key string) Status {
	switch key {
	case "exposure", "e", "source":
		return Exposure
	case "outcome", "o", "target":
		return Outcome
	case "adjusted", "a", "adjustedNode":
		return Adjusted
	case "latent", "l", "unobserved", "u":
		return Latent
	case "selected", "s", "selectedNode":
		return Selected
	}
	return 0
}
