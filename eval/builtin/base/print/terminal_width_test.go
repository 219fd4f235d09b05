package print_test

import (
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/builtin"
	"chordal/eval/format"
	"chordal/lang"
)

func TestWideOutputIsLimitedToWidthOnlyOnTerminal(t *testing.T) {
	for code, expectedText := range map[string]string{
		"str(iris)":                              "$ Species",
		"d <- iris; ls.str()":                    "$ Species",
		"ftable(Titanic, col.vars = c(1, 2, 4))": "Crew",
	} {
		for _, isTerminal := range []bool{true, false} {
			var out strings.Builder
			in := eval.New(eval.Config{Stdout: &out, Stderr: &out, Terminal: isTerminal, Modules: builtin.Modules()})
			if err := in.RunSource(&lang.Source{Name: "test", Text: "options(width = 40)\n" + code}); err != nil {
				t.Fatal(err)
			}
			if err := in.Close(); err != nil {
				t.Fatal(err)
			}
			fitsWidth := format.MaxWidth(strings.Split(out.String(), "\n")) <= 40
			if fitsWidth != isTerminal || !strings.Contains(out.String(), expectedText) {
				t.Errorf("%s with Terminal %v printed\n%s", code, isTerminal, &out)
			}
		}
	}
}
