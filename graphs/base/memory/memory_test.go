package memory

import "testing"

func TestCheckRejectsOnlyOversizedAllocations(t *testing.T) {
	if err := Check(16 << 20); err != nil {
		t.Errorf("Check rejected 16 MB: %v", err)
	}
	if Check(1e15) == nil {
		t.Error("Check accepted 1e15 bytes")
	}
}

func TestBufferRejectsWritesBeyondLimit(t *testing.T) {
	b := Buffer{Limit: 5}
	for _, chunk := range []string{"ab", "cde"} {
		if _, err := b.Write([]byte(chunk)); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := b.Write([]byte("f")); err == nil || b.String() != "abcde" {
		t.Errorf("write beyond Limit: got error %v and contents %q", err, b.String())
	}
	if (&Buffer{}).Reserve(1e15) == nil {
		t.Error("Reserve accepted 1e15 bytes")
	}
}
