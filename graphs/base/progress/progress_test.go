package progress

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
)

func ExampleReport() {
	var meter Meter
	ctx := WithMeter(context.Background(), &meter)
	Report(ctx, "samples drawn", 40, 100)
	fmt.Println(&meter)
	// Output: 40 of 100 samples drawn
}

func TestReaderReportsBytesRead(t *testing.T) {
	var meter Meter
	r := NewReader(WithMeter(t.Context(), &meter), strings.NewReader(strings.Repeat("x", 5000)), 5000)
	if _, err := io.ReadFull(r, make([]byte, 2000)); err != nil || meter.String() != "2 of 5 kB read" {
		t.Errorf("got %q, %v", meter.String(), err)
	}
	if _, err := io.ReadAll(r); err != nil || meter.String() != "" {
		t.Errorf("at the end, got %q, %v", meter.String(), err)
	}
}

func TestCountOfOneUsesSingularLabel(t *testing.T) {
	var meter Meter
	meter.Set("partial tables searched", 1, 0)
	if meter.String() != "1 partial table searched" {
		t.Errorf("got %q", meter.String())
	}
}

func TestOnlyLaterReportsAreCleared(t *testing.T) {
	var meter Meter
	meter.Set("rounds", 1, 0)
	mark := meter.Mark()
	meter.ClearSince(mark)
	if meter.String() != "1 round" {
		t.Error("an earlier report was cleared")
	}
	meter.Set("edges", 2, 0)
	meter.ClearSince(mark)
	if meter.String() != "" {
		t.Error("a later report was not cleared")
	}
}
