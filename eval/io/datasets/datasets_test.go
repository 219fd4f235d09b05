package datasets

import (
	"testing"

	"chordal/eval/value"
)

func TestEveryFileIsListedAndLoads(t *testing.T) {
	entries := value.Must(files.ReadDir("files"))
	if len(entries) != len(All) {
		t.Errorf("%d files for %d data sets", len(entries), len(All))
	}
	for _, d := range All {
		if d.Load().Len() == 0 || d.Credit == "" {
			t.Errorf("%s is empty or has no credit", d.Name)
		}
	}
}
