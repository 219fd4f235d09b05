package console

import (
	"context"
	"io"
	"os"
	"regexp"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/chzyer/readline"

	"chordal/eval"
	"chordal/eval/plot"
)

// replyTimeout is the maximum wait for a terminal's replies. It elapses only if the terminal does not
// respond.
const replyTimeout = 500 * time.Millisecond

// A terminalConnection is the terminal's input stream, in which replies to queries are interleaved with
// keystrokes. Read returns all the keystrokes and none of the replies.
type terminalConnection struct {
	source io.Reader
	// ownsInput is true if all keystrokes are addressed to this process. During a script, type-ahead may be
	// intended for the shell, and cannot be unread.
	ownsInput bool

	mutex            sync.Mutex
	bufferedKeys     []byte         // keystrokes received while waiting for replies
	lateReplyPattern *regexp.Regexp // non-nil after a timeout, when replies may still arrive
}

// ConnectTerminal lets the plot devices of in query the terminal's size and graphics capabilities. It must be
// called before Run.
func ConnectTerminal(in *eval.Interp) {
	c := in.State[terminalConnection]()
	c.source, c.ownsInput = in.Stdin, in.Interactive
	if in.Interactive {
		c.source = readline.Stdin
	}
	if in.Terminal {
		in.Stdin, in.State[plot.Session]().Terminal = c, c
	}
}

func (c *terminalConnection) Read(p []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for len(c.bufferedKeys) == 0 {
		n, err := c.source.Read(p)
		if c.lateReplyPattern == nil || n == 0 {
			return n, err
		}
		c.bufferedKeys = c.lateReplyPattern.ReplaceAll(p[:n], nil)
	}
	n := copy(p, c.bufferedKeys)
	c.bufferedKeys = c.bufferedKeys[n:]
	return n, nil
}

// Query implements plot.TerminalConnection.
func (c *terminalConnection) Query(ctx context.Context, queries string) (replies string) {
	if !c.mutex.TryLock() { // a concurrent Read would consume the replies
		return ""
	}
	defer c.mutex.Unlock()
	reader, ok := openTerminalReader()
	if !ok {
		return ""
	}
	defer reader.close()
	if !c.ownsInput && reader.hasInput(0) {
		return ""
	}
	if _, err := os.Stdout.WriteString(queries + ansi.RequestPrimaryDeviceAttributes); err != nil {
		return ""
	}
	const (
		attributesReply        = `\x1b\[\?[0-9;]*c`
		cellSizeReply          = `\x1b\[6;[0-9]+;[0-9]+t`
		versionOrGraphicsReply = `\x1b(P>\||_G)[^\x1b]*\x1b\\`
	)
	lastReplyPattern := regexp.MustCompile(attributesReply)
	replyPattern := regexp.MustCompile(attributesReply + "|" + cellSizeReply + "|" + versionOrGraphicsReply)
	var received []byte
	for deadline := time.Now().Add(replyTimeout); !lastReplyPattern.Match(received); received = append(received,
		reader.readAvailable()...) {
		if time.Now().After(deadline) || ctx.Err() != nil {
			c.lateReplyPattern = replyPattern
			break
		}
	}
	c.bufferedKeys = append(c.bufferedKeys, replyPattern.ReplaceAll(received, nil)...)
	for _, reply := range replyPattern.FindAll(received, -1) {
		replies += string(reply)
	}
	return replies
}

// Window implements plot.TerminalConnection.
func (c *terminalConnection) Window() plot.Window {
	return plot.Window{Columns: queryTerminalWidth(), Rows: queryTerminalHeight(), CellSize: queryCellSize()}
}
