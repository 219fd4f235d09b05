package lm

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/glm"
)

// estimateSteps returns the approximate operation count of fitting d, for RunInterruptible.
func estimateSteps(d glm.Design) int { return int(d.OperationCount()) + 100*d.Rows }

// A problem is a glm.Problem built from a family object and a control list.
type problem struct {
	*glm.Problem
	callsR bool // to trace the fit, or to evaluate a user-defined family function
}

// newProblem returns a problem without its design and data.
func newProblem(c *eval.Call, family, control value.Value) problem {
	distribution, isBuiltinDistribution := familyReader{c, family}.readDistribution()
	link, isBuiltinLink := familyReader{c, family}.readLink()
	p := &glm.Problem{
		Family: distribution, Link: link,
		Epsilon:       requireNumber(value.Field(control, "epsilon"), "epsilon"),
		MaxIterations: int(min(requireNumber(value.Field(control, "maxit"), "maxit"), math.MaxInt32)),
	}
	if slices.Contains(value.AsBools(value.Field(control, "trace")), value.True) {
		p.Trace = func(iteration int, deviance float64) {
			c.Printf("Deviance = %s Iterations - %d\n", c.Format().FormatNumber(deviance), iteration)
		}
	}
	return problem{p, !isBuiltinDistribution || !isBuiltinLink || p.Trace != nil}
}

// estimateSteps returns the approximate operation count of fitting d, or 0 if the fit must run on the interpreter's
// goroutine.
func (p problem) estimateSteps(d glm.Design) int {
	if p.callsR {
		return 0
	}
	return estimateSteps(d)
}
