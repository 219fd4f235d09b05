package builtin_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/builtin"
	"chordal/eval/builtin/casetest"
	"chordal/eval/value"
)

// TestCases runs the cases that span modules. The cases of one module are in its own directory.
func TestCases(t *testing.T) { casetest.RunCases(t) }

// listAllModules returns every module, starting with the evaluator's own.
func listAllModules() []*eval.Module {
	return eval.New(eval.Config{Modules: builtin.Modules()}).Modules
}

func TestSyntaxExamples(t *testing.T) { casetest.RunExamples(t, listAllModules()[0]) }

// listQualifiedNames returns every name that b defines, as pkg::name.
func listQualifiedNames(module *eval.Module, b *eval.Builtin) []string {
	names := slices.Concat([]string{b.Name}, b.Aliases, value.Map(b.Variants, func(v eval.Variant) string {
		return v.Name
	}))
	return value.Map(names, func(definedName string) string {
		pkg, name := eval.SplitQualifiedName(definedName)
		return cmp.Or(pkg, b.Package, module.Package) + "::" + name
	})
}

func TestTablesAreWellFormed(t *testing.T) {
	isDefined := map[string]bool{}
	for _, module := range listAllModules() {
		for _, b := range slices.Concat(module.Tables...) {
			names := listQualifiedNames(module, &b)
			if b.Generic != eval.NotGeneric && b.Fn != nil {
				names = append(names, names[0]+".default")
			}
			for _, name := range names {
				if isDefined[name] {
					t.Errorf("%s is defined twice", name)
				}
				isDefined[name] = true
			}
			checkSignature(t, b.Name, b.Signature)
			for _, variant := range b.Variants {
				checkSignature(t, variant.Name, variant.Signature)
			}
			for name := range strings.FieldsSeq(b.EvaluationOrder) {
				if b.Lazy || b.Generic != eval.NotGeneric || !slices.Contains(listParamNames(&b), name) {
					t.Errorf("%s cannot have %s in its EvaluationOrder", b.Name, name)
				}
			}
			if b.Help == "" || b.Example == "" || b.Fn == nil && b.Value == nil && b.Generic != eval.S3 {
				t.Errorf("%s needs help, an example, and a function or value", b.Name)
			}
		}
	}
}

// checkSignature fails if the lists of signature name a parameter that it does not declare.
func checkSignature(t *testing.T, name string, signature eval.Signature) {
	if _, err := value.Parse(name, "function("+signature.Params+") NULL"); err != nil {
		t.Fatalf("invalid signature: %v", err)
	}
	params := listParamNames(&eval.Builtin{Name: name, Params: signature.Params})
	references := strings.Fields(signature.Inert + " " + signature.Unsupported)
	for pair := range strings.FieldsSeq(signature.Synonyms) {
		_, param, _ := strings.Cut(pair, "=")
		references = append(references, param)
	}
	for _, param := range references {
		if !slices.Contains(params, param) {
			t.Errorf("%s has no parameter %q", name, param)
		}
	}
}
