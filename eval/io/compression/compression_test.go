package compression

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"chordal/eval/value"
)

type nopWriteCloser struct{ io.Writer }

func (nopWriteCloser) Close() error { return nil }

func compressText(m Method, text string) []byte {
	var file bytes.Buffer
	w := value.Must(m.NewWriter(nopWriteCloser{&file}, DefaultLevel))
	value.Must(io.WriteString(w, text))
	value.Check(w.Close())
	return file.Bytes()
}

func TestMethodIsDetectedFromContents(t *testing.T) {
	text := strings.Repeat("BZh is no magic here. ", 1e5)
	for _, m := range []Method{None, Gzip, Bzip2, XZ} {
		file := compressText(m, text)
		readContents := func(contents []byte, limit int) (string, error) {
			actual, err := ReadAll(t.Context(), bytes.NewReader(contents), limit, nil)
			return actual.String(), err
		}
		if actual, err := readContents(file, len(text)); actual != text || err != nil {
			t.Errorf("%q: actual %d bytes, %v", m, len(actual), err)
		}
		if _, err := readContents(file, 1<<20); err == nil || !strings.Contains(err.Error(), "limit of 1 MB") {
			t.Errorf("%q over the limit: %v", m, err)
		}
		if _, err := readContents(file[:len(file)/2], len(text)); m != None &&
			(err == nil || !strings.Contains(err.Error(), "truncated")) {
			t.Errorf("%q truncated: %v", m, err)
		}
	}
}

func TestReadingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ReadAll(ctx, strings.NewReader("text"), 100, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("unexpected error value: %v", err)
	}
}
