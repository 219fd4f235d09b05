package lang

import (
	"io"
	"math"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar is flat and never backtracks, because any rule that does takes
// exponential time on nested calls. Precedence is applied afterwards.

type expression struct {
	First *operand     `parser:"@@"`
	Rest  []*operation `parser:"@@*"`
}

type operation struct {
	Op      lexer.Token `parser:"@Operator"`
	Operand *operand    `parser:"@@"`
}

type operand struct {
	Prefixes []*prefix   `parser:"@@*"`
	Leaf     lexer.Token `parser:"( @(Name | Constant)"`
	Compound *compound   `parser:"| @@ )"`
	Suffixes []*suffix   `parser:"@@*"`
}

type prefix struct {
	Op lexer.Token `parser:"@Operator"`
}

type compound struct {
	Pos      lexer.Position
	Group    *expression  `parser:"  '(' @@ ')'"`
	Block    *block       `parser:"| @@"`
	If       *conditional `parser:"| 'if' @@"`
	For      *forLoop     `parser:"| 'for' @@"`
	While    *whileLoop   `parser:"| 'while' @@"`
	Repeat   *expression  `parser:"| 'repeat' @@"`
	Function *function    `parser:"| 'function' @@"`
}

type block struct {
	Statements []*expression `parser:"'{' @@? (Separator @@?)* '}'"`
}

type conditional struct {
	Condition *expression `parser:"'(' @@ ')'"`
	Then      *expression `parser:"@@"`
	Else      *expression `parser:"('else' @@)?"`
}

type forLoop struct {
	Variable lexer.Token `parser:"'(' @Name 'in'"`
	Sequence *expression `parser:"@@ ')'"`
	Body     *expression `parser:"@@"`
}

type whileLoop struct {
	Condition *expression `parser:"'(' @@ ')'"`
	Body      *expression `parser:"@@"`
}

type function struct {
	Params []*parameter `parser:"'(' (@@ (',' @@)*)? ')'"`
	Body   *expression  `parser:"@@"`
	EndPos lexer.Position
}

type parameter struct {
	Name    lexer.Token `parser:"  @Name | @ArgumentName"`
	Default *expression `parser:"@@"`
}

type suffix struct {
	Open      lexer.Token `parser:"  @('(' | '[' | '[[')"`
	Arguments []*argument `parser:"  @@* (')' | ']' | ']]')"`
	Accessor  lexer.Token `parser:"| @('$' | '@' | '::' | ':::')"`
	Field     lexer.Token `parser:"  @(Name | Constant)"`
}

// An argument starts at a marker token that the token stream emits after the opening bracket and for each
// comma, so that the argument may be empty.
type argument struct {
	Run   lexer.Token `parser:"',' @ConstantRun?"`
	Name  lexer.Token `parser:"@ArgumentName?"`
	Value *expression `parser:"@@?"`
}

var getParser = sync.OnceValue(func() *participle.Parser[expression] {
	participle.MaxIterations = math.MaxInt // checkMemory limits the length of an argument list, with a clearer error
	return participle.MustBuild[expression](participle.Lexer(lexerDefinition{}), participle.UseLookahead(0))
})

// lexerDefinition declares the token kinds for participle. The tokens are supplied by a tokenStream, one statement
// at a time.
type lexerDefinition struct{}

func (lexerDefinition) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF":          lexer.EOF,
		"Constant":     lexer.TokenType(constant),
		"Name":         lexer.TokenType(name),
		"ArgumentName": lexer.TokenType(argumentName),
		"Operator":     lexer.TokenType(operator),
		"Separator":    lexer.TokenType(separator),
		"ConstantRun":  lexer.TokenType(constantRun),
	}
}

func (lexerDefinition) Lex(string, io.Reader) (lexer.Lexer, error) { return &tokenStream{}, nil }

// A tokenStream supplies scanned tokens to participle. The Offset of a token is its index, which the tree
// builder uses to look up the scanner's token.
type tokenStream struct {
	tokens          []token
	nextIndex       int
	isMarkerEmitted bool // for the last opening bracket
}

func (t *tokenStream) Next() (lexer.Token, error) {
	position := lexer.Position{Offset: t.nextIndex}
	if t.nextIndex > 0 && t.tokens[t.nextIndex-1].opensArguments && !t.isMarkerEmitted {
		t.isMarkerEmitted = true
		return lexer.Token{Type: lexer.TokenType(punctuation), Value: ",", Pos: position}, nil
	}
	if t.nextIndex == len(t.tokens) {
		return lexer.EOFToken(position), nil
	}
	nextToken := t.tokens[t.nextIndex]
	t.nextIndex, t.isMarkerEmitted = t.nextIndex+1, false
	return lexer.Token{Type: lexer.TokenType(nextToken.kind), Value: nextToken.text, Pos: position}, nil
}

// joinConstantRuns replaces each run of constant arguments by one token. participle takes microseconds per
// token, and dput files contain millions.
func joinConstantRuns(tokens []token) []token {
	output := tokens[:0]
	for i := 0; i < len(tokens); i++ {
		n := len(output)
		node, tokenCount := parseConstantArgument(tokens[i:])
		switch {
		case tokenCount == 0 || n == 0 || output[n-1].text != "," && !output[n-1].opensArguments:
			output = append(output, tokens[i])
			continue
		case n > 1 && output[n-2].kind == constantRun:
			output[n-2].run = append(output[n-2].run, Arg{Value: node})
			output = output[:n-1]
		default:
			output = append(output, token{
				kind: constantRun, start: tokens[i].start, node: node, run: []Arg{{Value: node}},
			})
		}
		i += tokenCount - 1
	}
	return output
}

// parseConstantArgument parses an optionally negated constant that ends an argument. The result tokenCount is 0 if
// there is none.
func parseConstantArgument(tokens []token) (node Node, tokenCount int) {
	if tokens[0].text == "-" {
		tokenCount = 1
	}
	if len(tokens) < tokenCount+2 || tokens[tokenCount].kind != constant ||
		tokens[tokenCount+1].text != "," && tokens[tokenCount+1].text != ")" {
		return nil, 0
	}
	node = tokens[tokenCount].node
	if tokenCount == 1 {
		node = newCall(Pos{Source: node.Position().Source, Offset: tokens[0].start}, "-", node)
	}
	return node, tokenCount + 1
}
