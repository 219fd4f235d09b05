package args

import (
	"fmt"
	"testing"

	"chordal/eval/convert"
	"chordal/eval/value"
)

// formatResultOrError returns the result of read as text, or the error that it raises.
func formatResultOrError[T any](read func() T) (text string) {
	defer func() {
		err := recover()
		if err != nil {
			text = fmt.Sprint(err)
		}
	}()
	return fmt.Sprint(read())
}

func parseFormula(text string) value.Value {
	return value.WithClass(value.Must(value.Parse("", text))[0], "formula")
}

func TestReadSetsAcceptsEveryInputType(t *testing.T) {
	for _, test := range []struct {
		input    value.Value
		expected string
	}{
		{value.Null, "[]"},
		{value.Strs("wet", "rain", "wet"), "[[2 0]]"},
		{value.Ints(3, 1), "[[2 0]]"},
		{value.Lgls(true, false, true), "[[0 2]]"},
		{parseFormula("~ rain:wet + road"), "[[0 2] [1]]"},
		{parseFormula("~ .^."), "[[0 1 2]]"},
		{value.ListOf(value.Str("road"), value.ListOf(value.Ints(1, 2))), "[[1] [0 1]]"},
		{value.WithDim(value.Ints(1, 2, 3, 3), 2, 2), "[[0 2] [1 2]]"},
		{value.Str("wett"), "there is no variable 'wett' in the data; did you mean 'wet'?"},
		{value.Num(1.5), "there is no variable number 1.5 in the data, which has 3"},
		{value.Lgl(true), "3 logical values are needed, one for each variable in the data, not 1"},
	} {
		index := convert.NewVariableIndex([]string{"rain", "road", "wet"}, "the data")
		actual := formatResultOrError(func() [][]int { return ReadSets(index, test.input) })
		if actual != test.expected {
			t.Errorf("%s: actual %s, expected %s", value.Deparse(test.input), actual, test.expected)
		}
	}
}

func TestAbbreviationsResolveAndDuplicatesAreRejected(t *testing.T) {
	index := convert.NewVariableIndex([]string{"rain", "road", "wet", "wet"}, "the data")
	index.AllowAbbreviations = true
	for range 3 { // the index switches from linear search to hashing
		for input, expected := range map[string]string{
			"ro":   "[0 1]",
			"2":    "[0 1]",
			"r":    "'r' could be the variable 'rain' or 'road'",
			"wet":  "more than one variable in the data is called 'wet'",
			"rain": "the variable 'rain' is given twice",
		} {
			actual := formatResultOrError(func() []int { return ReadDistinctSet(index, value.Strs("rain", input)) })
			if actual != expected {
				t.Errorf("%s: actual %s, expected %s", input, actual, expected)
			}
		}
	}
}

func TestNumbersResolveAsNodeNamesIfAllMatch(t *testing.T) {
	index := convert.NewNodeIndex([]string{"3", "1", "x"})
	actual := fmt.Sprint(ReadPositions(index, value.Ints(1, 3)), ReadPositions(index, value.Ints(1, 2)))
	if actual != "[1 0] [0 1]" {
		t.Errorf("actual %s", actual)
	}
}
