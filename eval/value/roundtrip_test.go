package value

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"chordal/lang"
)

// A codeGenerator generates random R code.
type codeGenerator struct{ *rand.Rand }

const (
	leafTokens = "a x.1 `a+b` `if` ..1 ... 1 2.5 1e-9 1e5 0x1F 3L Inf NaN NA NA_integer_ NA_character_ NULL TRUE " +
		"break " +
		`"s" '\n' "\\" "\u00e9" r"(\)" ""`
	operatorTokens = "+ - * / ^ : %% %in% < == & && | || ~ <- <<- -> = ? ** :="
	// # is a placeholder for an expression, and @ for a binary operator.
	expressionTemplates = "#@#;#@#;#@#;-#;!#;+#;~#;(#);{#};{#\n" +
		"#};{};f();f(#, n = #);f(, #);#(#);#[#];#[, #];#[[#]];#$a;#$`a b`;a::b;" +
		"if (#) #;if (#) # else #;for (i in #) #;while (#) #;repeat #;function(x, y = #) #;\\(...) #;# |> f()"
)

func (g codeGenerator) chooseRandom(choices []string) string { return choices[g.IntN(len(choices))] }

func (g codeGenerator) generateCode(depth int) string {
	if depth == 0 || g.IntN(5) == 0 {
		return g.chooseRandom(strings.Fields(leafTokens))
	}
	var text strings.Builder
	for _, r := range g.chooseRandom(strings.Split(expressionTemplates, ";")) {
		switch r {
		case '#':
			text.WriteString(g.generateCode(depth - 1))
		case '@':
			text.WriteString(" " + g.chooseRandom(strings.Fields(operatorTokens)) + " ")
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

// mutateText deletes, repeats or inserts a few bytes of text.
func (g codeGenerator) mutateText(text string) string {
	const noiseBytes = "()[]{}'\"`\\#%,;\n_.e0x\x00\xff"
	from := g.IntN(len(text) + 1)
	to := max(0, min(from+g.IntN(7)-3, len(text)))
	noiseIndex := g.IntN(len(noiseBytes))
	return text[:from] + noiseBytes[noiseIndex:noiseIndex+g.IntN(2)] + text[to:]
}

// removeParentheses returns v without parentheses, since deparsing may add redundant ones.
func removeParentheses(v Value) Value {
	stripArg := func(a Arg) Arg { return Named(a.Name, removeParentheses(a.Value)) }
	switch x := v.(type) {
	case *List:
		return NewList(Map(Fields(x), stripArg)...)
	case *Call:
		if x.Name() == "(" {
			return removeParentheses(x.Args[0].Value)
		}
		return &Call{Fn: removeParentheses(x.Fn), Args: Map(x.Args, stripArg)}
	}
	return v
}

func TestDeparsedCodeRoundTrips(t *testing.T) {
	generator := codeGenerator{rand.New(rand.NewPCG(1, 2))}
	for range 2000 {
		text := generator.generateCode(4)
		expressions, _ := Parse("", text)
		for _, expr := range expressions {
			deparsedText := strings.Join(DeparseLines(NewCall("(", Arg{Value: expr})), "\n")
			if reparsed, err := Parse("", deparsedText); err != nil ||
				!Identical(removeParentheses(reparsed[0]), removeParentheses(expr)) {
				t.Errorf("%s\nwas deparsed as\n%s\nerror: %v", text, deparsedText, err)
			}
		}
	}
}

func TestMutatedCodeYieldsOnlySyntaxErrors(t *testing.T) {
	generator := codeGenerator{rand.New(rand.NewPCG(3, 4))}
	for range 5000 {
		text := generator.mutateText(generator.mutateText(generator.generateCode(3)))
		expressions, err := Parse("", text)
		syntaxError, ok := errors.AsType[*lang.SyntaxError](err)
		if err != nil && (!ok || syntaxError.Pos.FormatExcerpt() == "") {
			t.Errorf("%q: not a syntax error: %v", text, err)
		}
		for _, expr := range expressions {
			Deparse(expr)
		}
	}
}

func TestDeparseFirstLineMatchesDeparseLines(t *testing.T) {
	longVector := Sequence(1, 500).Take(slices.Repeat([]int{3, 1}, 250))
	for _, v := range []Value{
		Num(1), longVector, ListOf(Str("a"), longVector),
		NewCall("f", Named("x", Of(AsList(longVector))), Named("y", longVector)),
	} {
		actual, expected := DeparseFirstLine(v), DeparseLines(v)[0]
		if actual != expected {
			t.Errorf("actual %q, expected %q", actual, expected)
		}
	}
}
