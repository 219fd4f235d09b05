package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/builtin/base/help"
	"chordal/eval/frontend/command"
	"chordal/eval/frontend/session"
	"chordal/eval/value"
	"chordal/scripts"
)

// TestMain runs main instead of the tests if CHORDAL_TEST_MAIN is set.
func TestMain(m *testing.M) {
	if os.Getenv("CHORDAL_TEST_MAIN") != "" {
		main()
	}
	os.Exit(m.Run())
}

type processResult struct {
	stdout, stderr string
	status         int
}

func runChordal(t *testing.T, directory, stdin string, args ...string) processResult {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.Command(value.Must(os.Executable()), args...)
	cmd.Dir, cmd.Env = directory, append(os.Environ(), "CHORDAL_TEST_MAIN=1")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	err := cmd.Run()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return processResult{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func createDirectoryWithFile(t *testing.T, name, contents string) string {
	directory := t.TempDir()
	value.Check(os.WriteFile(filepath.Join(directory, name), []byte(contents), 0o600))
	return directory
}

func TestCommandLine(t *testing.T) {
	for name, test := range map[string]struct {
		script, stdin string
		args          []string
		expected      processResult
	}{
		"expressions": {args: []string{"-e", "x <- 2", "-e", "x^3"}, expected: processResult{stdout: "[1] 8\n"}},
		"piped input": {stdin: "1 +\n2", expected: processResult{stdout: "[1] 3\n"}},
		"arguments": {
			script: "commandArgs(TRUE)", args: []string{"s.R", "a", "--echo"},
			expected: processResult{stdout: "[1] \"a\"      \"--echo\"\n"},
		},
		"quit": {script: "1; quit(status = 3); 2", expected: processResult{stdout: "[1] 1\n", status: 3}},
		"no file": {
			args:     []string{"missing.R"},
			expected: processResult{stderr: "Error: open missing.R: no such file or directory\n", status: 1},
		},
		"bad option": {
			args: []string{"--fast"},
			expected: processResult{
				stderr: "chordal: flag provided but not defined: -fast; see chordal --help\n", status: 2,
			},
		},
		"saved on Windows": {
			script:   "\xef\xbb\xbf1 # caf\xe9\r\n'a\r\nb'\r\n",
			expected: processResult{stdout: "[1] 1\n[1] \"a\\nb\"\n"},
		},
		"messages": {
			script:   "message('m')\nf <- function() warning('w')\nf()",
			expected: processResult{stderr: "m\nWarning message:\nIn f() : w\n"},
		},
		"error": {
			script: "1\nf <- function(x) x + 'a'\nf(1)\n2",
			expected: processResult{"[1] 1\n",
				"Error in x + \"a\" : non-numeric argument to binary operator\n" +
					"  Here the sides are numeric and character.\n" +
					"  at s.R:2:20\n    f <- function(x) x + 'a'\n                       ^\n  while running s.R:3:1\n",
				1},
		},
		"syntax error": {
			script: "1\nc(1 2)\n3",
			expected: processResult{
				"[1] 1\n", "Error: unexpected numeric constant\n  at s.R:2:5\n    c(1 2)\n        ^\n", 1,
			},
		},
		"keep going": {
			script: "lengt(1)\n)\n3", args: []string{"--keep-going", "s.R"},
			expected: processResult{"[1] 3\n",
				"Error: could not find function \"lengt\"; did you mean 'length'?\n  at s.R:1:1\n    lengt(1)\n" +
					"    ^\n" +
					"Error: unexpected ')'\n  at s.R:2:1\n    )\n    ^\n2 of 3 expressions failed\n", 1},
		},
		"echo": {
			script: "# Sum\nx <- c(1,\n  2) # two\nx; 3\n# End\n", args: []string{"--echo", "s.R"},
			expected: processResult{stdout: "# Sum\n> x <- c(1,\n+   2) # two\n> x\n[1] 1 2\n> 3\n[1] 3\n# End\n"},
		},
		"missing package": {
			script: "library(ggplot2)\nggplot()",
			expected: processResult{"",
				"Warning message:\nIn library(ggplot2) : package 'ggplot2' is not provided by chordal\n" +
					"Error: could not find function \"ggplot\": it belongs to package 'ggplot2', which is not " +
					"provided\n  at s.R:2:1\n    ggplot()\n    ^\n", 1},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if test.args == nil && test.script != "" {
				test.args = []string{"s.R"}
			}
			actual := runChordal(t, createDirectoryWithFile(t, "s.R", test.script), test.stdin, test.args...)
			if actual != test.expected {
				t.Errorf("\n  actual %#v\nexpected %#v", actual, test.expected)
			}
		})
	}
}

// notebookText is written with ' for `, since Go's raw strings cannot contain a backtick.
var notebookText = strings.ReplaceAll(`---
title: "A <b> title"
---
'''{r setup, include=FALSE}
knitr::opts_chunk$set(echo = FALSE)
print("hidden")
'''
So $a_1 < b_1$ and 'r 6 * 7', for $5 or $6. <script>alert(1)</script>

'''{r shown-chunk, echo=TRUE}
c("<i>" = 1)
'''
'''{r, eval = 1 > 2}
stop("skipped")
'''
'''{r}
#| error: true
stop("tolerated")
2
'''
'''python
not R
'''
`, "'", "`")

func TestNotebookAppliesChunkOptions(t *testing.T) {
	actual := runChordal(t, createDirectoryWithFile(t, "n.Rmd", notebookText), "", "n.Rmd")
	expected := processResult{
		"> c(\"<i>\" = 1)\n<i> \n  1 \n[1] 2\n", "Error: tolerated\n  at n.Rmd:18:1\n    stop(\"tolerated\")\n    ^\n",
		0,
	}
	if actual != expected {
		t.Errorf("\n  actual %#v\nexpected %#v", actual, expected)
	}
}

func TestRenderWritesEscapedHTML(t *testing.T) {
	directory := createDirectoryWithFile(t, "n.qmd", notebookText)
	actual := runChordal(t, directory, "", "render", "n.qmd")
	if actual != (processResult{stderr: "Wrote n.html\n"}) {
		t.Fatalf("unexpected result %#v", actual)
	}
	page := string(value.Must(os.ReadFile(filepath.Join(directory, "n.html"))))
	for _, expected := range []string{
		"<h1>A &lt;b&gt; title</h1>", `<span class="math inline">a_1 &lt; b_1</span> and 42, for $5 or $6.`,
		`<pre class="output">&lt;i&gt;`, `<pre class="note">Error: tolerated`, "not R",
	} {
		if !strings.Contains(page, expected) {
			t.Errorf("the page does not contain %s", expected)
		}
	}
	for _, forbidden := range []string{"hidden", "skipped", "<i>", "<script>alert"} {
		if strings.Contains(page, forbidden) {
			t.Errorf("the page contains %s", forbidden)
		}
	}
}

var updateGoldenFiles = flag.Bool("update", false, "rewrite the reference pages and the course's expected output")

func checkGoldenFile(t *testing.T, path, expected string) {
	t.Helper()
	if *updateGoldenFiles {
		value.Check(os.WriteFile(path, []byte(expected), 0o644))
	}
	actual, _ := os.ReadFile(path) // a missing file is a mismatch
	if strings.ReplaceAll(string(actual), "\r", "") != expected {
		t.Errorf("%s differs from the generated text; for the differences, run go test . -update, and git diff", path)
	}
}

func TestReference(t *testing.T) {
	for name, page := range help.GenerateReference(session.New(eval.Config{Modules: command.ListModules()}).Modules) {
		checkGoldenFile(t, filepath.Join("docs", "reference", name), page)
	}
}

// Each built-in package tests its own examples. Those of the front-end modules need the complete program.
func TestFrontEndExamplesRun(t *testing.T) {
	for _, module := range command.ListModules() {
		for _, builtin := range slices.Concat(module.Tables...) {
			actual := runChordal(t, t.TempDir(), "", "-e", "example("+builtin.Name+")")
			if actual.status != 0 || !strings.HasPrefix(actual.stdout, "> ") {
				t.Errorf("%s: %+v", builtin.Name, actual)
			}
		}
	}
}

func TestCourse(t *testing.T) {
	for _, chapter := range scripts.Chapters() {
		actual := runChordal(t, t.TempDir(), "", "-e", "demo("+chapter.Name+")")
		if actual.status != 0 || strings.Contains(actual.stderr, "Warning") {
			t.Errorf("%s: %s", chapter.File, actual.stderr)
		}
		checkGoldenFile(t, filepath.Join("scripts", "testdata", chapter.Name+".out"), actual.stdout)
	}
}

func TestRenderEscapesFigureLabels(t *testing.T) {
	directory := createDirectoryWithFile(t, "s.R", "## Title\nplot(ug(list(c('<b>', 'y'))))\n# After\n1")
	runChordal(t, directory, "", "render", "s.R")
	page := string(value.Must(os.ReadFile(filepath.Join(directory, "s.html"))))
	if !regexp.MustCompile(`(?s)<h2>Title</h2>.*<figure><svg.*&lt;b&gt;.*</figure>.*<p>After</p>`).MatchString(page) ||
		strings.Contains(page, "<b>") {
		t.Error(page)
	}
}

// TestManual runs the R examples of each page in one session, and compares their output with the page. The
// output of a block without prompts is not compared.
func TestManual(t *testing.T) {
	t.Setenv("CHORDAL_GRAPHICS", "text")
	codeBlockPattern := regexp.MustCompile("(?s)```r\n(.*?)```")
	trailingSpacePattern := regexp.MustCompile(`(?m)[ \r]+$`)
	for _, path := range append(value.Must(filepath.Glob("docs/*.md")), "README.md") {
		var code, expected strings.Builder
		for _, block := range codeBlockPattern.FindAllStringSubmatch(
			trailingSpacePattern.ReplaceAllString(string(value.Must(os.ReadFile(path))), ""), -1) {
			if !strings.HasPrefix(block[1], "> ") {
				code.WriteString("svg(); invisible(capture.output({\n" + block[1] + "})); graphics.off()\n")
				continue
			}
			for line := range strings.Lines(block[1]) {
				if strings.HasPrefix(line, "> ") || strings.HasPrefix(line, "+  ") {
					code.WriteString(line[2:])
				} else {
					expected.WriteString(line)
				}
			}
		}
		actual := runChordal(t, t.TempDir(), code.String())
		if actual.status != 0 || trailingSpacePattern.ReplaceAllString(actual.stdout, "") != expected.String() {
			t.Errorf("%s:\n%s%s", path, actual.stdout, actual.stderr)
		}
	}
}
