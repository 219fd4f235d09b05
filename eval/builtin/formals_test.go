package builtin_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/builtin"
	"chordal/eval/value"
)

// Each line of formals.tsv has a package, a function, "export" or "method", and the names of the function's formals in
// R. For a generic with a default method, they are those of the default.
func TestSignaturesMatchR(t *testing.T) {
	in := eval.New(eval.Config{Modules: builtin.Modules()})
	for line := range strings.Lines(string(value.Must(os.ReadFile("testdata/formals.tsv")))) {
		fields := strings.Split(line, "\t")
		pkg, name, kind, expected := fields[0], fields[1], fields[2], strings.Fields(fields[3])
		params := eval.ParamsOf(in.Namespace(pkg).GetOr(name, value.Null))
		actual := value.Map(params, func(param value.Arg) string { return param.Name })
		if !slices.Equal(actual[:min(len(actual), len(expected))], expected) {
			t.Errorf("%s::%s has the parameters %v, expected %v first", pkg, name, actual, expected)
		}
		if !in.Namespace(pkg).Has(name) || kind == "export" && in.FindExport(pkg, name) == nil {
			t.Errorf("%s does not have %s as its %s", pkg, name, kind)
		}
	}
}
