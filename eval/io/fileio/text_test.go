package fileio

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chordal/eval/io/compression"
	"chordal/eval/value"
)

func TestEncodingsAndCompressionsDecodeToSameText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "saved")
	for _, test := range []struct{ bytes, encoding string }{
		{"\xef\xbb\xbfé\r\nb", ""}, {"\xff\xfe\xe9\x00\n\x00b\x00", ""}, {"\xfe\xff\x00\xe9\x00\r\x00b", ""},
		{"\xe9\nb", "windows-1252"}, {"\xff\xfe\xe9\x00\n\x00b\x00", "UTF-16LE"},
	} {
		for _, method := range []compression.Method{
			compression.None, compression.Gzip, compression.Bzip2, compression.XZ,
		} {
			w := value.Must((&Connection{Description: path, Compression: method}).Create(false))
			value.Must(w.Write([]byte(test.bytes)))
			value.Check(w.Close())
			actual := value.Must(ReadFile(t.Context(), path, test.encoding)).Text
			if actual != "é\nb" {
				t.Errorf("%q compressed by %q returned %q", test.bytes, method, actual)
			}
		}
	}
}

func TestInvalidUTF8ErrorReportsLine(t *testing.T) {
	err := (&Input{Name: "a.csv", Text: "x\ncaf\xe9\n"}).ValidateText("fileEncoding = %q")
	if err == nil || !strings.Contains(err.Error(), "line 2") ||
		!strings.Contains(err.Error(), `fileEncoding = "windows-1252"`) {
		t.Errorf("unexpected error value: %v", err)
	}
}

func TestFullDiskIsReported(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no device that is always full")
	}
	w := value.Must(CreateFile("/dev/full", false))
	defer w.Close()
	if _, err := w.Write([]byte("x")); err == nil {
		t.Error("expected a write error")
	}
}

func TestDatasetFilesAreListedInSearchOrder(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("CHORDAL_DATA", "course")
	t.Setenv("XDG_DATA_HOME", "home")
	for _, path := range []string{
		"home/chordal/pkg/data/a.RData", "course/a.csv.gz", "course/b.R", "data/a.txt", "data/a.rda",
	} {
		value.Check(os.MkdirAll(filepath.Dir(path), 0o700))
		value.Check(os.WriteFile(path, nil, 0o600))
	}
	actual := strings.Join(value.Map(ListDatasetFiles(), func(s DatasetFile) string {
		return s.Package + ":" + s.Name + "." + s.Extension
	}), " ")
	if actual != ":a.rda :a.txt :a.csv pkg:a.rdata" {
		t.Errorf("actual %s", actual)
	}
}
