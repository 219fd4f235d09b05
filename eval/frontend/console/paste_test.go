package console

import (
	"strings"
	"testing"
)

func TestSkipOutputStopsAtNextStatement(t *testing.T) {
	for paste, expected := range map[string]string{
		"[1] 3\ncharacter(0)\n(Intercept)\n> x\n": "> x\n",
		"\nCall:\nlm(y ~ x)\n\nplot(g)\n":         "plot(g)\n",
		"Model: A dModel\nf <- function() {\n":    "f <- function() {\n",
		"[1] 3\nunfinished":                       "unfinished",
	} {
		actual := skipOutput(paste)
		if actual != expected {
			t.Errorf("skipOutput(%q) = %q, expected %q", paste, actual, expected)
		}
	}
}

func TestBurstOfLinesIsDetectedAsPaste(t *testing.T) {
	for input, expected := range map[string]string{
		"a\tb\rc\r":     "a\tb\rc\r",
		"a\rb \xe2\x8a": "a\rb ",
		"a\t":           "",
		"a\r":           "",
		"\r\r\r":        "",
		"a\r\x1b[A\r":   "",
	} {
		actual := newKeyboard(strings.NewReader(input)).readBurst()
		if actual != expected {
			t.Errorf("input %q: readBurst returned %q, expected %q", input, actual, expected)
		}
	}
}

func TestPendingCodeIsOpenUntilExpressionMayEnd(t *testing.T) {
	for code, expected := range map[string]bool{
		"f <- function() {\nx # }": true, "{\n'}\n}'": true, "a +\n\n# comment": true, "'a\nb": true,
		"{\n'{\n'}": false, "a +\nb # +": false, "f(\nx[1])": false,
	} {
		var pending pendingCode
		for line := range strings.SplitSeq(code, "\n") {
			pending.appendLine(line)
		}
		if pending.isOpen() != expected {
			t.Errorf("isOpen() is %v after %q", !expected, code)
		}
	}
}
