package tabletest

import (
	"reflect"
	"slices"
	"testing"
)

func TestCasesAreValidAndDependOnlyOnTheSeed(t *testing.T) {
	cases := GenerateCases(NewRandom(1), 200, 8, 4)
	for v, column := range cases.Columns {
		if len(column) != cases.Rows || slices.Min(column) < 1 || int(slices.Max(column)) > cases.Dims[v] {
			t.Errorf("variable %d has %d levels, but the codes %v", v, cases.Dims[v], column)
		}
	}
	if !reflect.DeepEqual(cases, GenerateCases(NewRandom(1), 200, 8, 4)) {
		t.Error("the same seed generated different cases")
	}
}
