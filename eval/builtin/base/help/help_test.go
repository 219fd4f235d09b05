package help

import (
	"errors"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/builtin/base/language"
	"chordal/eval/builtin/base/print"
	"chordal/eval/value"
	"chordal/lang"
)

func newSampleModule() *eval.Module {
	returnConstant := func(*eval.Call) value.Value { return value.Int(42) }
	return &eval.Module{Name: "sample", Title: "A sample", Tables: [][]eval.Builtin{{
		{Name: "cut", Params: "x", Fn: returnConstant, Help: "Splits a clique."},
		{
			Name: "clique", Aliases: []string{"cl"}, Package: "pkg", Params: "g, n = 1", Fn: returnConstant,
			Help: "Finds <one>.\n\nIn detail.", Example: "clique(\n  1)",
		},
	}}}
}

func TestHelpOutput(t *testing.T) {
	const entry = "clique (pkg)\n\n  clique(g, n = 1)\n\nFinds <one>.\n\nIn detail.\n\nAlso: cl\n\nExample:\n" +
		"  clique(\n    1)\n"
	const clique, cut = "clique                Finds <one>.\n", "cut                   Splits a clique.\n"
	for code, expected := range map[string]string{
		"?clique":                   entry,
		"?pkg::cl":                  entry,
		"name <- 'cl'; help(name)":  entry,
		"??'SPLITS a'":              cut,
		"help(package = pkg)":       clique,
		"help('sample:')":           cut + clique,
		"example(cl)":               "> clique(\n+   1)\n[1] 42\n",
		"example(cl, echo = FALSE)": "",
		"name <- 'cl'; example(name, character.only = TRUE, give.lines = TRUE)": "[1] \"clique(\" \"  1)\"   \n",
		"help.search('clique', package = 'pkg')":                                clique,
		"example(cut)":                                                          "'cut' has no example\n",
		"?cliqe": "No help for 'cliqe'; did you mean " +
			"'clique'?\n",
		"help.search('nonexistent')": "Nothing in the help mentions " +
			"'nonexistent'\n",
	} {
		var output strings.Builder
		in := eval.New(eval.Config{
			Stdout: &output, Stderr: &output,
			Modules: []*eval.Module{language.Module, print.Module, Module, newSampleModule()},
		})
		if err := errors.Join(in.RunSource(&lang.Source{Text: code}), in.Close()); err != nil ||
			output.String() != expected {
			t.Errorf("%s: actual %v\n%s\nexpected\n%s", code, err, output.String(), expected)
		}
	}
}

func TestReferenceEscapesMarkdown(t *testing.T) {
	pages := GenerateReference([]*eval.Module{newSampleModule()})
	if !strings.Contains(pages["sample.md"], `Finds \<one>.`) ||
		!strings.Contains(pages["README.md"], "[A sample](sample.md)") {
		t.Error(pages)
	}
}
