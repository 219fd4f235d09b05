package console

import (
	"os"

	"golang.org/x/term"

	"chordal/eval/frontend/session"
)

// restoreWorkspace loads .RData from the working directory, if it exists, and then calls any .First, as R does.
func (c *console) restoreWorkspace() error {
	if _, err := os.Stat(".RData"); err != nil {
		return nil //nolint:nilerr // there is no workspace to restore
	}
	return c.runWithStatus(func() error {
		if err := c.session.Execute(session.ParseInput("<startup>", `load(".RData")`)); err != nil {
			c.session.PrintStderrf("The workspace in .RData cannot be restored; quitting will not overwrite it.\n")
			return err
		}
		c.session.PrintStderrf("[Previously saved workspace restored]\n\n")
		if !c.session.Global.Has(".First") {
			return nil
		}
		return c.session.Execute(session.ParseInput("<startup>", "base::invisible(.First())"))
	})
}

// handleEndOfInput runs quit, which returns nil if the user cancels. If the terminal has been closed, no answer can
// be read, so it returns eof.
func (c *console) handleEndOfInput(eof error) error {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return eof
	}
	c.pendingCode = pendingCode{}
	return c.runWithStatus(func() error { return c.session.Execute(session.ParseInput("<prompt>", "base::quit()")) })
}
