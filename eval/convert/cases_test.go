package convert_test

import (
	"slices"
	"testing"

	"chordal/eval/convert"
	"chordal/eval/value"
)

func TestCompleteCasesRoundTrip(t *testing.T) {
	frame, droppedCount := convert.SelectCompleteCases([]value.Arg{
		value.Named("rain", value.Strs("yes", value.NAString, "no")),
		value.Named("wet", value.Strs("no", "no", "yes")),
	})
	roundTripFrame := convert.FromCases(convert.AsCases(value.Fields(frame)))
	rain, wet := value.Labels(value.Field(roundTripFrame, "rain")), value.Labels(value.Field(roundTripFrame, "wet"))
	if droppedCount != 1 || !slices.Equal(rain, []string{"yes", "no"}) || !slices.Equal(wet, []string{"no", "yes"}) {
		t.Errorf("actual: %d rows dropped, rain %v, wet %v", droppedCount, rain, wet)
	}
}
