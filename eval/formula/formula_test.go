package formula

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

func parseFormula(text string) value.Value { return value.Must(value.Parse("test", text))[0] }

func generateNames(n int) []string {
	return value.Map(value.Range(n), func(i int) string { return fmt.Sprint("v", i) })
}

func newCall() *eval.Call {
	return &eval.Call{Interp: eval.New(eval.Config{Stdout: io.Discard, Stderr: io.Discard})}
}

func TestTermOrderMatchesR(t *testing.T) {
	c := newCall()
	for text, expected := range map[string]string{
		"y ~ a*b*c":           "a b c a:b a:c b:c a:b:c",
		"y ~ b:a + a":         "a b:a",
		"y ~ (a + b)/c":       "a b a:b:c",
		"y ~ a + b %in% a":    "a a:b",
		"y ~ .^2 - a:b":       "a b c a:c b:c",
		"log(a) ~ .":          "y b c",
		"y ~ `x 1` + I(a^2)":  "`x 1` I(a^2)",
		"y ~ a + offset(b)-1": "a",
	} {
		terms := Expand(c, parseFormula(text), ExpandOptions{Columns: []string{"y", "a", "b", "c"}})
		for _, candidate := range []*Terms{terms, AsTerms(c, terms.ToValue(c), nil)} {
			actual := strings.Join(candidate.Labels(), " ")
			if actual != expected {
				t.Errorf("%s: actual %s, expected %s", text, actual, expected)
			}
		}
	}
}

func TestExpansionStopsOnInterrupt(t *testing.T) {
	defer func() {
		if _, ok := recover().(*eval.Interrupted); !ok {
			t.Error("Expand did not stop on the interrupt")
		}
	}()
	c := newCall()
	c.Interrupt()
	Expand(c, parseFormula("~ .^3"), ExpandOptions{Columns: generateNames(50)})
}

func TestFactorUsesContrastsIfEarlierTermSpansMargin(t *testing.T) {
	c, random := newCall(), rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		labels := value.Map(value.Range(6), func(int) string {
			return strings.Join(indices.Pick(generateNames(5), random.Perm(5)[:1+random.IntN(4)]), ":")
		})
		terms := Expand(c, parseFormula("~"+strings.Join(labels, "+")), ExpandOptions{KeepOrder: trial%2 == 0})
		for k, usesContrasts := range terms.computeContrastFlags() {
			for i, v := range terms.Terms[k] {
				margin := indices.Without(terms.Terms[k], v)
				expected := len(margin) == 0 || slices.ContainsFunc(terms.Terms[:k], func(earlierTerm Term) bool {
					return earlierTerm.Contains(margin)
				})
				if usesContrasts[i] != expected {
					t.Fatalf("%v: incorrect contrast flag for variable %d of term %d", terms.Labels(), i, k)
				}
			}
		}
	}
}

func ExampleExpand() {
	fmt.Println(Expand(newCall(), parseFormula("y ~ a*b + c"), ExpandOptions{}).Labels())
	// Output: [a b c a:b]
}

func TestParseGeneratorsSupportsOperators(t *testing.T) {
	for text, expected := range map[string]string{
		"~ b:a + b*c*d":       "[[b a] [b c d]]",
		"~ 1:2:4 + 3":         "[[1 2 4] [3]]",
		"~ (a + b)*c":         "[[a c] [b c]]",
		"~ a + b|a + c|a:b":   "[[a] [b a] [c a b]]",
		"~ .^1":               "[[a] [b] [c]]",
		"~ .^2":               "[[a b] [a c] [b c]]",
		"~ .^.":               "[[a b c]]",
		"~ .^. - a:b":         "[[a c] [b c]]",
		`n ~ "x y":a + a:a:b`: "[[x y a] [a b]]",
	} {
		actual := fmt.Sprint(ParseGenerators(parseFormula(text), []string{"a", "b", "c"}))
		if actual != expected {
			t.Errorf("%s: actual %s, expected %s", text, actual, expected)
		}
	}
}

func TestWideGeneratorsAreNotExpandedIntoSubsets(t *testing.T) {
	product := ParseGenerators(parseFormula("~"+strings.Join(generateNames(60), "*")), nil)
	saturated := ParseGenerators(parseFormula("~ .^."), generateNames(1000))
	if len(product) != 1 || len(product[0]) != 60 || len(saturated) != 1 || len(saturated[0]) != 1000 {
		t.Errorf("actual %d and %d generators", len(product), len(saturated))
	}
}

func TestGeneratorCountOverLimitIsRejected(t *testing.T) {
	defer func() {
		actual := fmt.Sprint(recover())
		if !strings.Contains(actual, "expands to more than") {
			t.Errorf("expected a term limit error, actual %s", actual)
		}
	}()
	ParseGenerators(parseFormula("~ .^5"), generateNames(1000))
}

func BenchmarkExpandPairs(b *testing.B) {
	c, f, columns := newCall(), parseFormula("~ .^2"), generateNames(100)
	for b.Loop() {
		Expand(c, f, ExpandOptions{Columns: columns}).ToValue(c)
	}
}
