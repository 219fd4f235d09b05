//go:build unix

package console

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"

	"chordal/eval"
	"chordal/eval/frontend/session"
	"chordal/eval/value"
)

// TestMain runs the prompt instead of the tests if CHORDAL_TEST_PROMPT is set.
func TestMain(m *testing.M) {
	if os.Getenv("CHORDAL_TEST_PROMPT") == "" {
		os.Exit(m.Run())
	}
	config := eval.Config{
		Stdout: os.Stdout, Stderr: os.Stderr, Terminal: true, Interactive: true, Modules: []*eval.Module{Module},
	}
	status := NewStatus(&config)
	s := session.New(config)
	ConnectTerminal(s.Interp)
	_ = Run(s, status, nil)
}

// A promptProcess is a child process that runs the prompt in a pseudo-terminal.
type promptProcess struct {
	t        *testing.T
	terminal *os.File
	command  *exec.Cmd
	width    int
	mutex    sync.Mutex
	output   strings.Builder
}

func (p *promptProcess) Write(data []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.output.Write(data)
}

func (p *promptProcess) rawOutput() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.output.String()
}

func startPrompt(t *testing.T, width int, directory string, env ...string) *promptProcess {
	t.Parallel()
	return launchPrompt(t, width, directory, env...)
}

func launchPrompt(t *testing.T, width int, directory string, env ...string) *promptProcess {
	command := exec.Command(value.Must(os.Executable()))
	command.Dir = directory
	command.Env = append(env, "CHORDAL_TEST_PROMPT=1", "TERM=xterm",
		"CHORDAL_HISTORY="+filepath.Join(directory, ".history"))
	process := &promptProcess{
		t: t, command: command, width: width,
		terminal: value.Must(pty.StartWithSize(command, &pty.Winsize{Rows: 24, Cols: uint16(width)})),
	}
	go func() { _, _ = io.Copy(process, process.terminal) }()
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
		_ = process.terminal.Close()
	})
	return process.expectSuffix("", "\n>")
}

// expectSuffix sends keys and waits until the screen text ends with expected. The timeout only prevents a
// failing test from hanging.
func (p *promptProcess) expectSuffix(keys, expected string) *promptProcess {
	p.t.Helper()
	return p.waitUntil(keys, func(screenText string) bool { return strings.HasSuffix(screenText, expected) }, expected)
}

func (p *promptProcess) waitUntil(keys string, condition func(string) bool, expected string) *promptProcess {
	p.t.Helper()
	value.Must(p.terminal.WriteString(keys))
	for deadline := time.Now().Add(time.Minute); !condition(renderScreen(p.rawOutput(), p.width)); time.Sleep(
		10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("expected\n%s\nbut the screen is\n%s", expected, renderScreen(p.rawOutput(), p.width))
		}
	}
	return p
}

func (p *promptProcess) expectSubstring(keys, expected string) *promptProcess {
	p.t.Helper()
	return p.waitUntil(keys, func(screenText string) bool { return strings.Contains(screenText, expected) }, expected)
}

func TestContinuationAndErrors(t *testing.T) {
	startPrompt(t, 80, t.TempDir()).
		expectSuffix("x <- c(1,\r", "> x <- c(1,\n+").
		expectSuffix("2)\r", "+ 2)\n>").
		expectSubstring("x[3] <- stop('no')\r", "Error: no").
		expectSuffix("x\r", "[1] 1 2\n>").
		expectSuffix("cat('open')\r", "open\n>")
}

func TestPastedTranscriptIsExecuted(t *testing.T) {
	var transcript strings.Builder
	for i := range 50 {
		fmt.Fprintf(
			&transcript, "> f <- function(x) {\r+\tnchar(“it’s\ta”) + x − %d }\r> total <- total + f(%d)\r[1] 0\r", i,
			i)
	}
	startPrompt(t, 80, t.TempDir()).
		expectSuffix("total <- 0\r"+pasteStart+transcript.String()+"tot"+pasteEnd, "> tot").
		expectSuffix("al\r", "[1] 300\n>")
}

func TestInterruptPreservesWorkspaceAndDiscardsPaste(t *testing.T) {
	startPrompt(t, 80, t.TempDir()).
		expectSubstring(pasteStart+"x <- 1\r{ cat('begun', '\\n'); repeat {} }\rx <- 2\r"+pasteEnd, "\nbegun").
		expectSubstring("", "(Ctrl-C stops)").
		expectSuffix("\x03", "begun\nInterrupted.\n>").
		expectSuffix("x\r", "[1] 1\n>")
}

func TestCompletion(t *testing.T) {
	directory := t.TempDir()
	value.Check(os.WriteFile(filepath.Join(directory, "survey.csv"), nil, 0o600))
	process := startPrompt(t, 80, directory).expectSuffix("fit <- list(info = list(deviance = 1))\r", "1))\n>")
	for input, expected := range map[string]string{
		"environmentN":                         "environmentName",
		"fit$info$d":                           "fit$info$deviance",
		"match.arg(x, sev":                     "match.arg(x, several.ok =",
		`source("sur`:                          `source("survey.csv`,
		"f(, data = reinis)\x01\x06\x06~a:smo": "f(~a:smoke, data = reinis)",
	} {
		process.expectSuffix(input+"\t", "\n> "+expected).expectSuffix("\x03", "^C\n>")
	}
}

func TestHistoryPersistsMultilineEntries(t *testing.T) {
	directory := t.TempDir()
	startPrompt(t, 80, directory).expectSuffix("twice <- function(x) { # why\r2 * x }\r1 + 1\r", "[1] 2\n>")
	launchPrompt(t, 80, directory).
		expectSuffix("\x1b[A\x1b[A", "> twice <- function(x) { # why↵2 * x }").
		expectSuffix("\rtwice(4)\r", "[1] 8\n>").
		expectSuffix("\x121 +\r", "> 1 + 1\n[1] 2\n>")
}

func TestWrappingAndWideCharacters(t *testing.T) {
	startPrompt(t, 20, t.TempDir()).
		expectSuffix("nchar('a図図図図図図図bcd')", "\n> nchar('a図図図図図\n図図bcd')").
		expectSuffix("\x1b[1~\x1b[3~\x1b[3~\x1b[3~\x1b[3~\x1b[3~c", "\n> c('a図図図図図図図\nbcd')").
		expectSuffix("\x1b[4~\x7f\x7f\x7f\x7f\x7f\x7f\x7f\x7f')", "\n\n> c('a図図図図')").
		expectSuffix("\r\x1b[3~\x001:8\r", "[1] 1 2 3 4 5 6 7 8\n>").
		expectSuffix("1:9\r", "[1] 1 2 3 4 5 6 7 8\n[9] 9\n>")
}

func TestHighlightingRespectsNoColor(t *testing.T) {
	process := startPrompt(t, 80, t.TempDir()).expectSuffix("TRUE", "> TRUE")
	if !strings.Contains(process.rawOutput(), "\x1b[35mTRUE") {
		t.Error("TRUE is not highlighted")
	}
	process = launchPrompt(t, 80, t.TempDir(), "NO_COLOR=1").expectSuffix("TRUE", "> TRUE")
	if strings.Contains(process.rawOutput(), "\x1b[35m") {
		t.Error("TRUE is highlighted although NO_COLOR is set")
	}
}

func TestEnterStepsThroughDemo(t *testing.T) {
	startPrompt(t, 80, t.TempDir()).
		expectSubstring("demo(1)\r", "\n[1/").
		expectSubstring("6 * 7\r", "[1] 42\n[1/").
		expectSubstring("\r", "\n# ").
		expectSubstring("", "\n[2/").
		expectSuffix("demo(NULL)\r", "\n>")
}

func TestEditedHistoryEntryIsSavedWithEdits(t *testing.T) {
	startPrompt(t, 80, t.TempDir()).
		expectSuffix("1 + 1\r", "[1] 2\n>").
		expectSuffix("\x1b[A0\r", "[1] 11\n>").
		expectSuffix("\x1b[A", "[1] 11\n> 1 + 10")
}

func TestBuiltinsReadInteractiveInput(t *testing.T) {
	startPrompt(t, 80, t.TempDir()).
		expectSuffix("menu(c('a', 'b'))\r", "2: b\n\nSelection:").
		expectSuffix("b\r", "[1] 2\n>").
		expectSuffix("{cat('Name: '); readLines(stdin(), 1)}\r", "\nName:").
		expectSuffix("x\r", "Name: x\n[1] \"x\"\n>").
		expectSuffix("page(paste(1:30))\r", "\n22\n-- Enter for more, q to stop --").
		expectSuffix("\r", "\n22\n23\n24\n25\n26\n27\n28\n29\n30\n>")
}

func TestEditingKeysDoNotTerminateProcess(t *testing.T) {
	startPrompt(t, 80, t.TempDir()).
		expectSuffix("ab\x01"+strings.Repeat("\x1b[3~", 5)+"1\x14\x1b\x00\x16 + 1", "> 1 + 1").
		expectSuffix("\r", "[1] 2\n>")
}

func TestLongPastedLineIsDrawnOnce(t *testing.T) {
	arguments := strings.Repeat("1,", 5000)
	process := startPrompt(t, 80, t.TempDir()).expectSuffix("sum(0)\x02\x02"+pasteStart+arguments+pasteEnd+"\r",
		"[1] 5000\n>")
	byteCount := len(process.rawOutput())
	if byteCount > 100*len(arguments) {
		t.Errorf("the prompt wrote %d bytes for a paste of %d", byteCount, len(arguments))
	}
}

func TestHelpAcceptsUnquotedKeywordsAndOperators(t *testing.T) {
	startPrompt(t, 80, t.TempDir()).expectSubstring("?if\r", "> ?if\nif (base)\n").
		expectSubstring("?%*%\r", "> ?%*%\n%*% (base)\n")
}

func TestCompletionMenuDoesNotTerminateProcess(t *testing.T) {
	startPrompt(t, 20, t.TempDir()).
		expectSuffix("図図図図a <- 図図図図b <- a_very_long_name_indeed_1 <- a_very_long_name_indeed_2 <- 1\r", "\n>").
		expectSuffix("図図図図\t\t\x0b\x15a_very\t\t\t\x0e\x01\x05\x15a_very\t2", "\nndeed_2").
		expectSuffix("\r", "[1] 1\n>")
}

func TestOutputWrapsInNarrowWindow(t *testing.T) {
	startPrompt(t, 36, t.TempDir()).
		expectSuffix("summary(HairEyeColor)\r",
			"factors:\n        Chisq = 164.92, "+
				"df = 24,\n          p-value = 5.321e-23\n        Chi-squared approximation\n"+
				"          may be incorrect\n>").
		expectSuffix("anova(lm(dist ~ speed, cars))\r", "codes:\n0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’\n  0.1 ‘ ’ 1\n>").
		expectSuffix("print(1:9, max = 2)\r",
			" [ reached 'max' /\n   getOption(\"max.print\") -- omitted\n   7 entries ]\n>").
		expectSuffix("kable(mathmark[1, ])\r",
			"| mechanics| vectors| algebra|\n|---------:|-------:|-------:|\n|        77|      82|      67|\n\n"+
				"| mechanics| analysis| statistics|\n|---------:|--------:|----------:|\n"+
				"|        77|       67|         81|\n>").
		expectSuffix("cat(strrep('abcd ', 8))\r", "abcd a\nbcd\n>").
		expectSuffix("length(capture.output(summary(HairEyeColor)))\r", "[1] 5\n>")
}

func TestQuitWithAskPromptsToSaveWorkspace(t *testing.T) {
	const question = "Save workspace image? [y/n/c]:"
	directory := t.TempDir()
	process := startPrompt(t, 80, directory).
		expectSuffix("x <- 7; q('ask')\r", question).expectSuffix("c\r", "c\n>").
		expectSuffix("q('ask')\r", "\n"+question).expectSuffix("what\r", "what\n"+question).expectSuffix("y\r", ": y")
	value.Check(process.command.Wait())
	launchPrompt(t, 80, directory).expectSubstring("", "[Previously saved workspace restored]").
		expectSuffix("x\r", "[1] 7\n>")
}

func TestEndOfInputAsksOnlyAboutUnsavedObjects(t *testing.T) {
	const question = "Save workspace image? [y/n/c]:"
	directory := t.TempDir()
	process := startPrompt(t, 80, directory).expectSuffix("x <- c(1, 2)\r", "2)\n>").
		expectSuffix("\x04", question).expectSuffix("c\r", "c\n>").
		expectSuffix("save.image(); x[2] <- 3; q()\r", "q()\n"+question).expectSuffix("y\r", ": y")
	value.Check(process.command.Wait())
	process = launchPrompt(t, 80, directory).expectSuffix("x\r", "[1] 1 3\n>").expectSubstring("\x04", "")
	value.Check(process.command.Wait())
}

func TestQuitKeepsWorkspaceThatWasNotLoaded(t *testing.T) {
	directory := t.TempDir()
	path := filepath.Join(directory, ".RData")
	value.Check(os.WriteFile(path, []byte("corrupt"), 0o600))
	process := startPrompt(t, 80, directory).expectSubstring("x <- 7; q('yes')\r", "saved in 'workspace-1.RData'")
	value.Check(process.command.Wait())
	contents := string(value.Must(os.ReadFile(path)))
	if contents != "corrupt" {
		t.Errorf(".RData contains %q", contents)
	}
	launchPrompt(t, 80, directory).expectSuffix("load('workspace-1.RData'); x\r", "[1] 7\n>")
}
