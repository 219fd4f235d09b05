package format

import (
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"chordal/eval/value"
)

func generateNumbers(random *rand.Rand, n int) []float64 {
	return value.Map(value.Range(n), func(int) float64 { return random.NormFloat64() * math.Pow10(random.IntN(20)-10) })
}

func TestFormatVectorPreservesDigitsAtCommonWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		numbers, digits := generateNumbers(random, 1+random.IntN(5)), 1+random.IntN(12)
		style := Style{Options: DefaultOptions().WithDigits(digits), Big: ","}
		texts := style.FormatVector(value.Of(numbers))
		for i, text := range texts {
			parsedNumber, err := strconv.ParseFloat(strings.NewReplacer(" ", "", ",", "").Replace(text), 64)
			if err != nil || len(text) != len(texts[0]) ||
				math.Abs(parsedNumber/numbers[i]-1) > 0.51*math.Pow10(1-digits) {
				t.Fatalf("%v formatted to %d digits: actual %q", numbers, digits, texts)
			}
		}
	}
}

func TestFormatPValuesHandlesBoundAndNA(t *testing.T) {
	actual := DefaultOptions().WithDigits(5).FormatPValues([]float64{0.1, 0.0001, 1e-27, value.NA()}, Epsilon)
	expected := []string{"1e-01", "1e-04", "<2e-16", "NA"}
	if !slices.Equal(actual, expected) {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}

func TestConversionMatchesCPrintf(t *testing.T) {
	for _, test := range []struct {
		Conversion
		x        float64
		expected string
	}{
		{Conversion{"0", 8, 2, 'f'}, -3.14159, "-0003.14"},
		{Conversion{"", 0, -1, 'g'}, 100000, "100000"},
		{Conversion{"", 0, -1, 'G'}, 1e6, "1E+06"},
		{Conversion{"#", 0, 3, 'g'}, 1, "1.00"},
		{Conversion{"+-", 6, 1, 'f'}, math.Inf(1), "+Inf  "},
	} {
		actual := string(test.AppendFloat(nil, test.x))
		if actual != test.expected {
			t.Errorf("%+v: actual %q", test, actual)
		}
	}
}

func BenchmarkPrintMatrix(b *testing.B) {
	matrix := value.WithDim(value.Of(generateNumbers(rand.New(rand.NewPCG(1, 2)), 50_000)), 1000, 50)
	for b.Loop() {
		Printer{Options: DefaultOptions(), Out: io.Discard}.Print(matrix)
	}
}
