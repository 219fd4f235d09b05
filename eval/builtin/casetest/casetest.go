// Package casetest runs the tests that are written in R: a module's recorded cases and its help examples.
// docs/architecture.md describes the format of a case.
package casetest

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/builtin"
	"chordal/eval/value"
	"chordal/lang"
)

// Run runs R code in a fresh session and returns its standard output.
func Run(t *testing.T, source *lang.Source, extraModules ...*eval.Module) string {
	t.Helper()
	var stdout, stderr strings.Builder
	in := eval.New(eval.Config{
		Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr,
		Modules: append(builtin.Modules(), extraModules...),
	})
	err := in.RunSource(source)
	closeErr := in.Close()
	if err == nil {
		err = closeErr
	}
	if err != nil {
		in.Report(err)
		t.Fatal(stderr.String())
	}
	return stdout.String()
}

// RunCases compares the output of each NAME.R under testdata with NAME.out.
func RunCases(t *testing.T, extraModules ...*eval.Module) {
	ForEachCase(t, "testdata", func(t *testing.T, source *lang.Source, expected string) {
		difference := findFirstDifference(source.Text, Run(t, source, extraModules...), expected)
		if difference != "" {
			t.Error(difference)
		}
	})
}

// RunExamples fails if a help example of module raises an error.
func RunExamples(t *testing.T, module *eval.Module) {
	for _, b := range slices.Concat(module.Tables...) {
		if b.Example != "" {
			t.Run(b.Name, func(t *testing.T) {
				EnterTempDirectory(t)
				Run(t, &lang.Source{Name: b.Name, Text: b.Example})
			})
		}
	}
}

// ForEachCase runs test on each case under directory. The working directory is a temporary one, with a copy of
// the data directory next to the case, if any.
func ForEachCase(t *testing.T, directory string, test func(t *testing.T, source *lang.Source, expected string)) {
	root := value.Must(filepath.Abs(directory))
	value.Check(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == "data" {
			return fs.SkipDir
		}
		if name, ok := strings.CutSuffix(path, ".R"); ok {
			t.Run(filepath.ToSlash(name[len(root)+1:]), func(t *testing.T) {
				EnterTempDirectory(t)
				dataDirectory := filepath.Join(filepath.Dir(name), "data")
				if _, err := os.Stat(dataDirectory); err == nil {
					value.Check(os.CopyFS("data", os.DirFS(dataDirectory)))
				}
				test(t, value.Must(lang.ReadFile(path)), string(value.Must(os.ReadFile(name+".out"))))
			})
		}
		return err
	}))
}

// EnterTempDirectory sets the working, home, cache and data directories to temporary ones for the duration of
// t.
func EnterTempDirectory(t *testing.T) {
	t.Chdir(t.TempDir())
	home := t.TempDir()
	for _, name := range []string{"TMPDIR", "HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, home)
	}
}
