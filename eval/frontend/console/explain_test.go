//go:build unix

package console

import "testing"

func TestExplanationEndsWithItsAnswerInTheWindow(t *testing.T) {
	p := startPrompt(t, 80, t.TempDir(), "CHORDAL_GRAPHICS=text", "NO_COLOR=1")
	p.expectSuffix(`explain(isAdjustmentSet("dag { x <- z -> y; x -> y }", c(), "x", "y"))`+"\r",
		"[1] FALSE\n\nThe back-door path x <- z -> y is open given {}.\n  z is no collider, and is not given.\n>")
	p.expectSubstring("", "exposure")
	// This reason is taller than the window, so the answer follows it.
	p.expectSuffix("explain(pc(list(C = cor(marks), n = 88), gaussCItest, 0.01, labels = names(marks)))\r",
		"Total number of edges:       4\n>")
}
