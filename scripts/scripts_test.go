package scripts

import (
	"path/filepath"
	"testing"

	"chordal/lang"
)

// The program's own tests run the chapters, and compare what they print with testdata.
func TestEachChapterHasANameAndATitle(t *testing.T) {
	chapters := Chapters()
	if len(chapters) == 0 {
		t.Fatal("Chapters returned no chapters")
	}
	for _, c := range chapters {
		if !lang.IsName(c.Name) || c.Title == "" || c.Text[0] != '#' {
			t.Errorf("%s is named %q and titled %q", c.File, c.Name, c.Title)
		}
	}
}

func TestEveryScriptParses(t *testing.T) {
	paths, _ := filepath.Glob("*.R")
	for _, path := range paths {
		source, err := lang.ReadFile(path)
		if err == nil {
			_, err = lang.Parse(source)
		}
		if err != nil {
			t.Error(err)
		}
	}
}
