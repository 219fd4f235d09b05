package lexer

import (
	"slices"
	"testing"
)

func TestTokenizeAcceptsIncompleteCode(t *testing.T) {
	expected := []Token{
		{Keyword, "if", false}, {Other, "(", false}, {Name, "a.b", false}, {Other, ">", false}, {Number, "1.5", false},
		{Comment, "# it's", false}, {Other, "\n", false}, {String, `"#\""`, false}, {String, "'open", true},
	}
	actual := Tokenize("if(a.b>1.5# it's\n\"#\\\"\"'open")
	if !slices.Equal(actual, expected) {
		t.Errorf("Tokenize returned %v, expected %v", actual, expected)
	}
}

func TestNormalizeTypographyPreservesStringsAndComments(t *testing.T) {
	for code, expected := range map[string]string{
		"g ← ug(∼a ∗ b)":    "g <- ug(~a * b)",
		"f(“it’s”, ‘a−b’)":  `f("it’s", 'a−b')`,
		`"“a”" − 1 # x − y`: `"“a”" - 1 # x − y`,
	} {
		actual := NormalizeTypography(code)
		if actual != expected {
			t.Errorf("NormalizeTypography(%q) = %q, expected %q", code, actual, expected)
		}
	}
}
