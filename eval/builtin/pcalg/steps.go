package pcalg

import (
	"fmt"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/graphs/base/indices"
	"chordal/stats/learn"
)

// readStepPrinter returns a reporter that prints each step if the argument verbose is true, and otherwise nil.
func readStepPrinter(c *eval.Call, labels []string) learn.StepReporter {
	if !c.Bool("verbose") {
		return nil
	}
	return func(step learn.CausalStep) { c.Printf("%s\n", formatStep(step, labels)) }
}

func formatStep(step learn.CausalStep, labels []string) string {
	u, middle, v := labels[step.U], labels[step.Middle], labels[step.V]
	set := convert.FormatSet(indices.Pick(labels, step.Set))
	switch step.Kind {
	case learn.LevelStep:
		return fmt.Sprintf("Conditioning sets of size %d, with %d edges remaining", step.Size, step.EdgeCount)
	case learn.TestStep:
		return fmt.Sprintf("  %s and %s given %s: p = %.4g", u, v, set, step.P)
	case learn.RemovalStep:
		return fmt.Sprintf("  removed %s - %s: separated by %s", u, v, set)
	case learn.ColliderStep:
		return fmt.Sprintf("Collider %s -> %s <- %s: %[2]s is not in the separating set %[4]s", u, middle, v, set)
	case learn.AmbiguityStep:
		return fmt.Sprintf("Ambiguous triple %s - %s - %s", u, middle, v)
	case learn.MeekStep:
		return fmt.Sprintf("Rule %d: %s -> %s, because of %s", step.Rule, u, v, set)
	case learn.ConflictStep:
		return fmt.Sprintf("Conflict: %s <-> %s", u, v)
	}
	return fmt.Sprintf("Rule %d: %s %s %s, because of %s", step.Rule, u, step.Edge, v, set)
}
