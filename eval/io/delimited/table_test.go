package delimited

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"chordal/eval/value"
)

func newCSVFormat() Format {
	return Format{Separator: ',', Quotes: `"`, Decimal: '.', NAStrings: []string{"NA"}, MaxRows: -1}
}

// The table spans many chunks, and its last row invalidates the kinds inferred from the first rows.
func TestWriteReadRoundTrip(t *testing.T) {
	const rowCount = 40000
	for _, specialText := range []string{"a, \"b\"", "two\nlines,\n"} {
		random := rand.New(rand.NewPCG(1, 2))
		counts := make([]int32, rowCount)
		amounts := make([]float64, rowCount)
		codes := make([]string, rowCount)
		notes := make([]string, rowCount)
		for i := range rowCount {
			counts[i], amounts[i] = random.Int32N(2000)-1000, float64(random.IntN(100))
			codes[i], notes[i] = fmt.Sprintf("%03d", i%50), specialText
		}
		counts[7], amounts[rowCount-1], codes[rowCount-1] = value.NAInt, random.NormFloat64(), "none"
		expected := []value.Vector{value.Of(counts), value.Of(amounts), value.Of(codes), value.Of(notes)}
		style := Style{Separator: ",", LineEnd: "\n\n", NAString: "NA", Decimal: ".", EscapedQuote: `""`, Exact: true}
		text := style.FormatTable(t.Context(), nil, value.Map(expected, func(v value.Vector) Column {
			return Column{v, QuoteAsNeeded}
		}), rowCount)
		for j, actual := range newCSVFormat().Read(t.Context(), string(text), 0, make([]Kind, len(expected))).Columns {
			if !value.Identical(actual, expected[j]) {
				t.Errorf("with %q, column %d differs", specialText, j+1)
			}
		}
	}
}

func TestSimpleDecimalsRoundCorrectly(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		text := strconv.FormatFloat(1000*random.NormFloat64(), 'f', random.IntN(11), 64)
		actual, kind := parseSimpleDecimal(text, '.')
		if kind == Text || actual != value.Must(strconv.ParseFloat(text, 64)) {
			t.Fatalf("%s was read as %v", text, actual)
		}
	}
}

func TestNumberFastPathMatchesFormatNumber(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 20000 {
		x := value.Signif(random.NormFloat64(), 1+random.IntN(16)) * []float64{1e-4, 1e-3, 1, 1e4, 1e5}[random.IntN(5)]
		actual := string((&Style{}).appendNumber(nil, x))
		if actual != value.FormatNumber(x, 15, 0) {
			t.Fatalf("%v was written as %s", x, actual)
		}
	}
}

func TestRandomTextReturnsTableOrError(t *testing.T) {
	tokens := append(strings.Fields(`, , ; " ' # \ 1 2.5 1,5 NA a é sep=; -`), "\n", "\n", "\n", " ", "\t")
	random := rand.New(rand.NewPCG(7, 8))
	for range 20000 {
		var builder strings.Builder
		for range random.IntN(30) {
			builder.WriteString(tokens[random.IntN(len(tokens))])
		}
		f, text := newCSVFormat(), builder.String()
		f.Syntax = Syntax{
			Separator: ",\t\x00"[random.IntN(3)], Quotes: `"'`, Comment: "#", StripWhite: random.IntN(2) == 0,
			Escapes: random.IntN(2) == 0,
		}
		f.Fill, f.KeepBlankLines, f.MaxRows = random.IntN(4) > 0, random.IntN(2) == 0, random.IntN(4)-1
		func() {
			defer func() {
				recovered := recover()
				if recovered != nil {
					if _, isRError := recovered.(*value.Error); !isRError {
						t.Fatalf("%q with %+v: %v", text, f, recovered)
					}
				}
			}()
			start, _ := f.InferLayout(text, 0, InferenceOptions{Separator: true, Title: true})
			width, _ := f.MeasureWidth(text, start, 5)
			table := f.Read(t.Context(), text, start, make([]Kind, width))
			value.Must(f.ConvertWithAlternateDecimal(table.Columns, strings.Clone))
			if slices.ContainsFunc(table.Columns, func(column value.Vector) bool {
				return column.Len() != table.RowCount
			}) {
				t.Fatalf("%q returned columns of different lengths", text)
			}
		}()
	}
}

func BenchmarkRead(b *testing.B) {
	text := strings.Repeat(`"1","0",-0.1234,12.5,yes`+"\n", 200000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		newCSVFormat().Read(b.Context(), text, 0, make([]Kind, 5))
	}
}
