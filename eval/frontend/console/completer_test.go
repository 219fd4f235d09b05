package console

import (
	"io"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/frontend/session"
	"chordal/eval/value"
)

func TestCompleterReturnsPrintableSuffixes(t *testing.T) {
	s := session.New(eval.Config{Stdout: io.Discard, Stderr: io.Discard})
	value.Check(s.Execute(session.ParseInput("test", "x <- c('a\\033[2J' = 1, abc = 2, axe = 3)")))
	for _, test := range []struct{ pendingCode, line, expected string }{
		{"", "x$a", "bc|xe"},
		{"", " ", "  "},
		{"", "# comment↵x$ab", "c"},
		{"match.arg(x,\n", "sev", "eral.ok = "},
	} {
		line := []rune(test.line)
		suffixes, _ := completer{s, func() string { return test.pendingCode }}.Do(line, len(line))
		actual := strings.Join(value.Map(suffixes, func(suffix []rune) string { return string(suffix) }), "|")
		if actual != test.expected {
			t.Errorf("%q: the suffixes are %q, expected %q", test.line, actual, test.expected)
		}
	}
}

func TestLongMenuCollapsesCommonPrefixes(t *testing.T) {
	names := []string{"abs", "as.list", "as.matrix", "as.vector", "attr"}
	for rowCount, expected := range map[int]string{5: strings.Join(names, " "), 1: "abs as. attr"} {
		actual := strings.Join(fitMenu(names, "a", 20, rowCount), " ")
		if actual != expected {
			t.Errorf("%d rows: the menu is %q, expected %q", rowCount, actual, expected)
		}
	}
}
