package chordal

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/plot"
	"chordal/eval/value"
)

var explainBuiltins = []eval.Builtin{{
	Name: "explain", Params: "call, draw = NULL", Lazy: true, Fn: printExplanation,
	Help: "Prints the answer of a call together with the reason for it, and draws the graph with the witness " +
		"highlighted.\n\n" +
		"For undirected graphs it explains separates, is.triangulated, is.decomposition, rip and gyo. For DAGs and " +
		"mixed graphs: dSep, msep, dsep, dseparated, dconnected, moralize, moral, MarkEqMag, MarkEqRcg, cpdag, " +
		"dag2cpdag, essentialGraph, equivalenceClass, isAdjustmentSet, adjustmentSets and instrumentalVariables. " +
		"For models and data: dmod, cmod, mmod, a fitted model, fitConGraph, ciTest, stepwise, mciForward, pc, " +
		"pc.stable, hc, tabu and querygrain. For statements: holds and implies.\n\n" +
		"The invisible result has the call's own $answer, and a $witness: the nodes, in order, of the path or cycle " +
		"that decides it, or NULL. By default it draws at a terminal, in a rendered page and on an open file " +
		"device. draw = TRUE draws elsewhere too, and FALSE never does.",
	Example: "g <- ug(~A:B + B:C + C:D + D:A)\nexplain(is.triangulated(g))\nexplain(separates(\"A\", \"C\", \"B\", g))",
}}

func printExplanation(c *eval.Call) value.Value {
	e := buildExplanation(c)
	reason, shouldDraw := formatReason(c, e), e.Graph != nil && shouldDrawExplanation(c)
	if c.Terminal && !c.IsRedirected() {
		printInWindow(c, e, reason, shouldDraw)
	} else {
		c.Print(e.Answer)
		c.Printf("\n%s", reason)
		if shouldDraw {
			drawExplanation(c, e, 0)
		}
	}
	return c.Invisible(
		value.NewList(value.Named("answer", e.Answer), value.Named("witness", value.StringsOrNull(e.Witness))))
}

// printInWindow shows e at a terminal so that its answer does not scroll out of the window: the figure comes first,
// and the answer follows the reason if they do not fit together.
func printInWindow(c *eval.Call, e *eval.Explanation, reason string, shouldDraw bool) {
	answer := captureAnswer(c, e)
	rowCount := strings.Count(answer+reason, "\n") + 1
	if shouldDraw {
		drawExplanation(c, e, rowCount)
	}
	terminal := c.State[plot.Session]().Terminal
	if terminal != nil && rowCount >= terminal.Window().Rows {
		c.Printf("%s\n%s", reason, answer)
	} else {
		c.Printf("%s\n%s", answer, reason)
	}
}

func captureAnswer(c *eval.Call, e *eval.Explanation) string {
	var text strings.Builder
	defer c.RedirectOutput(&text)()
	c.Print(e.Answer)
	return text.String()
}

// formatReason returns the reason of e, wrapped at the output width.
func formatReason(c *eval.Call, e *eval.Explanation) string {
	var text strings.Builder
	for line := range strings.Lines(e.Reason()) {
		// Control characters are escaped so that a label cannot send commands to the terminal.
		paragraph := strings.ReplaceAll(format.Label(strings.TrimSuffix(line, "\n")), `\\`, `\`)
		if !strings.HasPrefix(paragraph, " ") {
			paragraph = format.WrapWithPrefix("", paragraph, 0, min(c.Format().Width, 100))
		}
		text.WriteString(paragraph + "\n")
	}
	return text.String()
}

// buildExplanation explains the unevaluated argument call if its function has an Explain hook, and otherwise
// the model that it evaluates to.
func buildExplanation(c *eval.Call) *eval.Explanation {
	if call, ok := c.Expr("call").(*value.Call); ok {
		e := c.Explain(call, c.ExprEnv("call"))
		if e != nil {
			return e
		}
	}
	v := c.Arg("call")
	if value.Inherits(v, "iModel") {
		return c.Explain(value.NewCall("print.iModel", value.Arg{Value: v}), c.DefiningEnv())
	}
	panic(
		value.Errorf(
			"there is no explanation for %s; there is one for a model from dmod, cmod or mmod, and for a call of %s",
			c.DeparseArg("call"), strings.Join(listExplainableFunctions(c), ", ")))
}

func listExplainableFunctions(c *eval.Call) (names []string) {
	for _, module := range c.Modules {
		for _, b := range slices.Concat(module.Tables...) {
			name := b.Name
			if b.Explain != nil && name != "print.iModel" {
				if c.IsMethod(name) || strings.HasSuffix(name, ".bn") {
					name = name[:strings.LastIndexByte(name, '.')]
				}
				names = append(names, name)
			}
		}
	}
	return slices.Compact(value.SortStrings(names))
}
