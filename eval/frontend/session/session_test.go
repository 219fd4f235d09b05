package session

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/plot"
	"chordal/eval/value"
)

// A testSession is an interactive Session that records its output.
type testSession struct {
	*Session
	stdout, stderr strings.Builder
}

func newTestSession() *testSession {
	s := &testSession{}
	s.Session = New(eval.Config{
		Stdout: &s.stdout, Stderr: &s.stderr, Interactive: true,
		Modules: []*eval.Module{{Name: "input", Tables: [][]eval.Builtin{InputBuiltins}}},
	})
	return s
}

func (s *testSession) executeCode(code string) error { return s.Execute(ParseInput("test", code)) }

func TestParseInputDetectsIncompleteCodeAndRewritesInvalidCode(t *testing.T) {
	for _, test := range []struct {
		code, expectedCode string
		isIncomplete       bool
	}{
		{"1 + 1", "1 + 1", false},
		{"f(1,", "f(1,", true},
		{"'text", "'text", true},
		{"1 )", "1 )", false},
		{"x ← “a”", `x <- "a"`, false},
		{"?if", `?"if"`, false},
	} {
		input := ParseInput("test", test.code)
		if input.Code() != test.expectedCode || input.IsIncomplete() != test.isIncomplete {
			t.Errorf("Code is %q and IsIncomplete is %t, expected %+v", input.Code(), input.IsIncomplete(), test)
		}
	}
}

func TestExecuteStopsAtFirstError(t *testing.T) {
	for code, expectedOutput := range map[string]string{"1; stop('e'); 2": "[1] 1\n", "1; )": ""} {
		s := newTestSession()
		err := s.executeCode(code)
		if !IsCodeError(err) || s.stdout.String() != expectedOutput {
			t.Errorf("%s: error %v and output %q, expected a code error and %q", code, err, s.stdout.String(),
				expectedOutput)
		}
	}
}

func TestInterruptStopsExecutionAndPreservesWorkspace(t *testing.T) {
	s := newTestSession()
	s.SetInputHandler(func(string) (string, error) {
		go s.Interrupt()
		return "", nil
	})
	err := s.executeCode("x <- 7; { readline(); repeat {} }")
	if _, ok := errors.AsType[*eval.Interrupted](err); !ok || IsCodeError(err) {
		t.Fatalf("the error is %v, expected an interrupt", err)
	}
	value.Check(s.executeCode("x"))
	if s.stdout.String() != "[1] 7\n" {
		t.Errorf("x prints as %q after the interrupt", s.stdout.String())
	}
}

func TestInputHandlerSuppliesReadlineMenuAndStdin(t *testing.T) {
	s := newTestSession()
	answers := []string{" text ", "9", "b", "line"}
	var prompts []string
	s.SetInputHandler(func(prompt string) (string, error) {
		prompts = append(prompts, prompt)
		if len(prompts) > len(answers) {
			return "", io.EOF
		}
		return answers[len(prompts)-1], nil
	})
	value.Check(
		s.executeCode("x <- c(readline('Name: '), menu(c('a', 'b')), readLines(stdin(), 1), menu('a')); cat(x)"))
	if !strings.HasSuffix(s.stdout.String(), "text 2 line 0") {
		t.Errorf("unexpected output %q", s.stdout.String())
	}
	expectedPrompts := []string{"Name: ", "Selection: ", "Selection: ", "", "Selection: "}
	if !slices.Equal(prompts, expectedPrompts) {
		t.Errorf("the prompts are %q, expected %q", prompts, expectedPrompts)
	}
}

func TestMenuFailsWithoutInputHandler(t *testing.T) {
	err := newTestSession().executeCode("menu('a')")
	if err == nil || !strings.Contains(err.Error(), "non-interactively") {
		t.Errorf("unexpected error %v", err)
	}
}

func TestCapturedFigureIsDisplayedOnceAtRequestedSize(t *testing.T) {
	s := newTestSession()
	var figures []string
	s.CaptureFigures(func(svg []byte) { figures = append(figures, string(svg)) })
	s.SetFigureSize(plot.Pt(288, 144))
	value.Check(s.executeCode("plot(1); title('Caption')"))
	value.Check(s.FlushFigures())
	value.Check(s.FlushFigures())
	if len(figures) != 1 || !strings.Contains(figures[0], `viewBox="0 0 288 144"`) ||
		!strings.Contains(figures[0], "Caption") {
		t.Errorf("expected one figure of 288 by 144 points with a title, actual %q", figures)
	}
}

func TestShutdownReturnsExitStatus(t *testing.T) {
	for code, expected := range map[string]int{"1": 0, "stop('e')": 1, "quit('no', status = 3)": 3} {
		s := newTestSession()
		actual := s.Shutdown(s.executeCode(code))
		if actual != expected || strings.Contains(s.stderr.String(), "Error") != (expected == 1) {
			t.Errorf("%s: status %d with stderr %q, expected status %d", code, actual, s.stderr.String(), expected)
		}
	}
}

// splitAtCursor returns text without its | marker, and the offset of the marker.
func splitAtCursor(text string) (code string, cursor int) {
	before, after, _ := strings.Cut(text, "|")
	return before + after, len(before)
}

func TestCompleteUsesContextOfCursor(t *testing.T) {
	t.Chdir(t.TempDir())
	value.Check(os.WriteFile("survey.csv", nil, 0o600))
	s := newTestSession()
	value.Check(s.executeCode("g <- ug(~left:lower); fit <- list(`a b` = 1)"))
	for text, expectedStart := range map[string]string{
		"|":                               "fit;g",
		"is.triang|":                      "is.triangulated",
		"fit$|":                           "`a b`",
		"separates(g, 'l|":                "left;lower",
		"dmod(~ l|":                       "left;lower",
		"dmod(~ smo|, data = reinis)":     "smoke",
		"stepwise(m, dir|":                "direction = ",
		"stepwise(m, direction = \"bo|":   "both",
		"plot(g, vertex.sh|":              "vertex.shape = ",
		"plot(dmod(~.^1, reinis), highl|": "highlight = ",
		"drawGraph(a, edge.w|":            "edge.width = ",
		"library(gRa|":                    "gRain",
		"read.csv('./sur|":                "survey.csv",
		"1 # is.triang|":                  "",
	} {
		_, candidates, err := s.Complete(splitAtCursor(text))
		actual := strings.Join(candidates, ";")
		if err != nil || !strings.HasPrefix(actual, expectedStart) || expectedStart == "" && actual != "" {
			t.Errorf("%s: candidates %q and error %v, expected %q first", text, actual, err, expectedStart)
		}
	}
}

func TestInspectReturnsHelpWithoutPrinting(t *testing.T) {
	s := newTestSession()
	value.Check(s.executeCode("x <- 'sum'; `?` <- function(...) stop('user code')"))
	for text, expectedTopic := range map[string]string{
		"1 + tri|mws(x)": "trimws", "trimws|": "trimws", "trimws(x|)": "trimws", "i|f (x) 1": "if", "x|": "", "|": "",
		"# trimws|": "",
	} {
		page, err := s.Inspect(splitAtCursor(text))
		if err != nil || !strings.HasPrefix(page, expectedTopic) || expectedTopic == "" && page != "" {
			t.Errorf("%s: page %q and error %v, expected the page for %q", text, page, err, expectedTopic)
		}
	}
	if s.stdout.Len()+s.stderr.Len() > 0 || !s.Interactive {
		t.Errorf("after Inspect, stdout is %q, stderr is %q and Interactive is %t", s.stdout.String(),
			s.stderr.String(), s.Interactive)
	}
}
