package convert_test

import (
	"slices"
	"testing"

	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/table"
)

func TestTablesInOneDomainHaveSameLevelOrder(t *testing.T) {
	rain := value.WithDimNames(value.WithDim(value.Of([]float64{1, 2}), 2), []string{"rain"}, []string{"yes", "no"})
	wet := value.WithDimNames(value.WithDim(value.Of([]float64{1, 2, 3, 4}), 2, 2), []string{"wet", "rain"}, []string{
		"yes", "no",
	}, []string{"no", "yes"})
	var domain table.Domain
	convert.AsTableInDomain(&domain, rain, "rain")
	actual := convert.AsTableInDomain(&domain, wet, "wet")
	if !slices.Equal(actual.Vars, []int{1, 0}) || !slices.Equal(actual.Cells, []float64{3, 4, 1, 2}) {
		t.Errorf("actual %+v", actual)
	}
	roundTripArray := convert.FromTable(actual, domain)
	if !slices.Equal(value.DimLabels(roundTripArray, 1), []string{"yes", "no"}) {
		t.Errorf("actual %s", value.Deparse(roundTripArray))
	}
}

func TestFreqColumnIsReadAsCounts(t *testing.T) {
	frame := value.NewFrame(value.Named("Freq", value.Ints(3, 4, 5, 6)),
		value.Named("a", value.Strs("y", "x", value.NAString, "y")))
	data := convert.AsCountData(frame, nil, "data")
	margin, _ := data.Margin([]int{0})
	if !slices.Equal(data.Domain.Names(), []string{"a"}) || !slices.Equal(margin.Cells, []float64{4, 9}) ||
		data.DroppedRowCount != 1 {
		t.Errorf("actual %v for %v, with %d rows dropped", margin.Cells, data.Domain, data.DroppedRowCount)
	}
}
