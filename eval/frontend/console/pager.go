package console

import (
	"chordal/eval"
	"chordal/eval/value"
)

func showPaged(c *eval.Call) value.Value {
	state, text, method := c.State[console](), c.Arg("x"), c.Choice("method")
	if text.Type() != value.CharacterType {
		text = c.Invoke("capture.output",
			value.NewCall(method, append(value.PositionalArgs(value.NewCall("quote", value.Arg{Value: text})),
				c.Dots()...)...))
	}
	lines, pageHeight := value.AsStrings(text), max(queryTerminalHeight()-2, 1)
	for i, line := range lines {
		// Pasted lines are not answers, so paging is disabled during a paste.
		if i > 0 && i%pageHeight == 0 && i < len(lines)-1 && state.editor != nil && c.Terminal &&
			state.editor.pendingPaste == "" {
			answer, err := state.session.RequestInput("-- Enter for more, q to stop -- ")
			c.CheckInterrupt()
			if err != nil || answer != "" {
				if answer != "q" && err == nil { // the line is input for the main prompt
					state.editor.pendingPaste = answer + "\n" + state.editor.pendingPaste
				}
				break
			}
			c.PrintStderrf(eraseLineAbove)
		}
		c.PrintVerbatim(line + "\n")
	}
	return c.Invisible(value.Null)
}
