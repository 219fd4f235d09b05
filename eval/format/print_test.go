package format

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"chordal/eval/value"
)

func ExamplePrinter_Print() {
	counts := value.WithDim(value.Ints(12, 5, 7, 130), 2, 2)
	counts = value.WithDimNames(counts, []string{"smoke", "ill"}, []string{"y", "n"}, []string{"y", "n"})
	Printer{Options: DefaultOptions(), Out: os.Stdout}.Print(counts)
	// Output:
	//      ill
	// smoke  y   n
	//     y 12   7
	//     n  5 130
}

func printToString(o Options, v value.Value) string {
	var out strings.Builder
	Printer{Options: o, Out: &out}.Print(v)
	return out.String()
}

func TestPrintDoesNotExceedWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		o, numbers := DefaultOptions(), value.Of(generateNumbers(random, 24))
		o.Width = 30 + random.IntN(60)
		names := value.Map(numbers.V, func(float64) string { return strings.Repeat("名", random.IntN(6)) })
		for _, v := range []value.Value{
			numbers, value.Of(names), value.WithNames(numbers, names), value.WithDim(numbers, 2, 12),
			value.WithDim(numbers, 1, 12, 2),
		} {
			text := printToString(o, v)
			if MaxWidth(strings.Split(text, "\n")) > o.Width {
				t.Fatalf("output exceeds width %d:\n%s", o.Width, text)
			}
		}
	}
}

func TestPrintEscapesTerminalControlSequences(t *testing.T) {
	const label = "a\x1b[2Jb"
	o := DefaultOptions()
	o.Quote, o.NAPrint = false, new(label)
	labels := []string{label}
	for _, v := range []value.Value{
		value.WithNames(value.Str(label), labels),
		value.WithDimNames(value.WithDim(value.Str(label), 1, 1, 1), []string{label, label, label}, labels, labels,
			labels),
		value.NewList(value.Named(label, value.With(value.ListOf(value.Sym(label)), label, value.Str(value.NAString)))),
		&value.Closure{Text: "function() '" + label + "'", Body: value.Null, Env: value.NewEnv(nil)},
	} {
		text := printToString(o, v)
		if strings.Contains(text, "\x1b") || !strings.Contains(text, `\033`) {
			t.Errorf("expected the ESC character to be escaped, actual %q", text)
		}
	}
}

func TestWrapPreservesWordsWithinWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		words := value.Map(value.Range(40), func(int) string { return strings.Repeat("é", 1+random.IntN(8)) })
		width := 15 + random.IntN(40)
		lines := Wrap(strings.Join(words, " "), width, random.IntN(5), random.IntN(5))
		if MaxWidth(lines) >= width || !slices.Equal(strings.Fields(strings.Join(lines, " ")), words) {
			t.Fatalf("lines exceed width %d or change the words: %q", width, lines)
		}
	}
}
