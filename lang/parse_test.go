package lang

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// formatPrefix formats the tree n with every call in prefix notation.
func formatPrefix(n Node) string {
	formatList := func(head string, args []Arg) string {
		for _, a := range args {
			head += " "
			if a.Name != "" {
				head += a.Name + "="
			}
			head += formatPrefix(a.Value)
		}
		return "(" + head + ")"
	}
	switch n := n.(type) {
	case *Symbol:
		return n.Name
	case *Constant:
		if n.Kind == String {
			return fmt.Sprintf("%q", n.Text)
		}
		return fmt.Sprint(n.Number)
	case *Call:
		return formatList(formatPrefix(n.Fn), n.Args)
	case *Function:
		return formatList("fn", n.Params) + formatPrefix(n.Body) + "<" + n.Text + ">"
	}
	return "_"
}

func TestParse(t *testing.T) {
	for text, expected := range map[string]string{
		"~A:B + B:C:D":                  "(~ (+ (: A B) (: (: B C) D)))",
		"Freq ~ a*b":                    "(~ Freq (* a b))",
		"-2^-1:3":                       "(: (- (^ 2 (- 1))) 3)",
		"!a == b & c":                   "(& (! (== a b)) c)",
		"a <- b = 2 -> c":               "(= (<- a b) (<- c 2))",
		"x[, 1][[i[2]]]$y":              "($ ([[ ([ x _ 1) ([ i 2)) y)",
		"x[]; f()":                      "([ x _); (f)",
		"f(1, -2, 3, a = 4, 'b' = , )":  "(f 1 (- 2) 3 a=4 b=_ _)",
		"f((a = 1),\n2\n+ 3)":           "(f (( (= a 1)) (+ 2 3))",
		"1\n+ 2 +\n3":                   "1; (+ (+ 2) 3)",
		"{\nif (a)\nb\n\nelse c\n;d\n}": "({ (if a b c) d)",
		"{}":                            "({)",
		"for (i in x) next":             "(for i x (next))",
		"g(\\(x, y = 2) x + y, 1)":      "(g (fn x=_ y=2)(+ x y)<\\(x, y = 2) x + y> 1)",
		"x |> f(1) |> g(y = _)":         "(g y=(f x 1))",
		"a::b(`c d`) %in% 0x10L":        "(%in% ((:: a b) c d) 16)",
		`'\u00e9\x41\n'; r"-(\)")-"`:    `"éA\n"; "\\)\""`,
		"1 # caf\xe9\r\n2":              "1; 2",
	} {
		statements, err := Parse(&Source{Text: text})
		var actual []string
		for _, s := range statements {
			actual = append(actual, formatPrefix(s.Node))
		}
		if err != nil || strings.Join(actual, "; ") != expected {
			t.Errorf("%q: actual %v, %v; expected %s", text, actual, err, expected)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for text, expected := range map[string]string{
		"f(1 2":                   "t:1:5: unexpected numeric constant",
		"x <- 1\ny <- )":          "t:2:6: unexpected ')'",
		"{a b}":                   "t:1:4: unexpected symbol",
		"if (a) 1\nelse 2":        "t:2:1: unexpected 'else'",
		"a < b < c":               "t:1:7: unexpected '<'",
		"f(a, * 2)":               "t:1:6: unexpected '*'",
		"{ f(g(a + , 1)) }":       "t:1:11: unexpected ','",
		"function(a, a) 1":        "t:1:13: repeated formal argument 'a'",
		`"\q"`:                    `t:1:2: '\q' is an unrecognized escape in character string`,
		strings.Repeat("(", 1001): "t:1:1001: brackets are nested more than 1000 deep",
	} {
		_, err := Parse(&Source{Name: "t", Text: text})
		syntaxErr, ok := errors.AsType[*SyntaxError](err)
		if !ok || syntaxErr.Incomplete || err.Error() != expected {
			t.Errorf("%.20q: actual %v, expected %s", text, err, expected)
		}
	}
}

func TestIncompleteInputIsReported(t *testing.T) {
	for _, text := range []string{
		"f(", "f(1,", "x +\n", "{ a\n", "if (a)\n", "function(x)", "'ab", "x[[1", "x$", "f(a =", "for (i in",
		"{ if (a) b else", "-",
	} {
		_, err := Parse(&Source{Text: text})
		syntaxErr, ok := errors.AsType[*SyntaxError](err)
		if !ok || !syntaxErr.Incomplete {
			t.Errorf("%q: actual %v, expected an incomplete expression", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("f <- function(x, ...) { if (x[[1]] > 0x1p2) 'a\\n' else -1:2 |> g() }")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := Parse(&Source{Text: text})
		syntaxErr, ok := errors.AsType[*SyntaxError](err)
		if err != nil && (!ok || syntaxErr.Pos.FormatExcerpt() == "") {
			t.Errorf("not a syntax error: %v", err)
		}
	})
}

func BenchmarkParseLongVector(b *testing.B) {
	source := &Source{Text: "c(" + strings.Repeat("-2.8269973931362795, ", 50000) + "1)"}
	for b.Loop() {
		if _, err := Parse(source); err != nil {
			b.Fatal(err)
		}
	}
}
