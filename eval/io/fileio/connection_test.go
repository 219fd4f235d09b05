package fileio

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chordal/eval/value"
)

type recordingConsole struct{ stdout, stderr strings.Builder }

func (c *recordingConsole) Out() io.Writer { return &c.stdout }
func (c *recordingConsole) PrintStderrf(format string, args ...any) {
	fmt.Fprintf(&c.stderr, format, args...)
}

func (*recordingConsole) Context() context.Context { return context.Background() }

func TestWriteSelectsTargetStream(t *testing.T) {
	var connections Connections
	var console recordingConsole
	var connectionOutput strings.Builder
	connection := connections.Add(&Connection{Writer: &connectionOutput}, "textConnection")
	for i, target := range []value.Value{
		value.Str(""), NewConnectionValue(Stdout, "terminal"), NewConnectionValue(Stderr, "terminal"), connection,
	} {
		connections.Write(target, false, &console, fmt.Append(nil, i))
	}
	actual := console.stdout.String() + "|" + console.stderr.String() + "|" + connectionOutput.String()
	if actual != "01|2|3" {
		t.Errorf("actual %q", actual)
	}
}

func TestOldFileIsUnchangedUntilClose(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.txt")
	value.Check(os.WriteFile(path, []byte("old"), 0o600))
	w := value.Must(CreateFile(path, false))
	value.Must(io.WriteString(w, "new"))
	contentsBeforeClose := string(value.Must(os.ReadFile(path)))
	value.Check(w.Close())
	contentsAfterClose := string(value.Must(os.ReadFile(path)))
	if contentsBeforeClose != "old" || contentsAfterClose != "new" {
		t.Errorf("the file contained %q and then %q", contentsBeforeClose, contentsAfterClose)
	}
}
