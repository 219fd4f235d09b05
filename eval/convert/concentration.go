package convert

import (
	"fmt"
	"strings"

	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/gauss"
)

// maxListedComponents is the maximum number of components in an explanation.
const maxListedComponents = 12

// ExplainConcentrationFit explains fit, the estimate for a Gaussian concentration graph, with one paragraph
// per line. It also returns a chordless cycle if one rules out a closed form.
func (g *Graph) ExplainConcentrationFit(fit *gauss.Estimate) (text string, cycle []string) {
	var lines []string
	addParagraphf := func(template string, args ...any) { lines = append(lines, fmt.Sprintf(template, args...)) }
	tree := g.PrimeComponents()
	nodes := g.FindChordlessCycle()
	if nodes == nil {
		addParagraphf("The graph is triangulated, so the concentration matrix has a closed form. " +
			"Each term is the inverse of a block of the covariance matrix S, filled out with zeros:")
		lines = append(lines, g.formatConcentrationTerms(tree)...)
	} else {
		cycle = g.NodeNames(nodes)
		addParagraphf("The cycle %s has no chord, so the model has no closed form.", g.FormatCycle(nodes))
		status := "had not converged"
		if fit.Converged {
			status = "converged"
		}
		addParagraphf("In each part that is not complete, every variable in turn was regressed on its neighbours, "+
			"which set its covariances with the others. "+
			"The fit %s after %d %s, when no correlation changed by more than %s.",
			status, fit.Sweeps, format.Pluralize(fit.Sweeps, "sweep"), value.FormatNumber(fit.MaxChange, 2, 0))
		if len(tree.Cliques) > 1 {
			addParagraphf(
				"The parts join as the cliques of a triangulated graph do. Each term is filled out with zeros:")
			lines = append(lines, g.formatConcentrationTerms(tree)...)
		}
	}
	pairCount, edgeCount := g.Len()*(g.Len()-1)/2, g.CountEdges(graphs.Undirected)
	addParagraphf("Each missing edge sets one concentration to zero. The graph joins %d of its %d %s of variables, "+
		"so df = %d - %d = %d.",
		edgeCount, pairCount, format.Pluralize(pairCount, "pair"), pairCount, edgeCount, pairCount-edgeCount)
	return strings.Join(lines, "\n"), cycle
}

func (g *Graph) formatConcentrationTerms(tree *graphs.JunctionTree) (lines []string) {
	formatTerm := func(nodes []int) string {
		if !g.IsComplete(g.Set(nodes...)) {
			return "the fitted K" + g.FormatSet(nodes)
		}
		return "inverse(S" + g.FormatSet(nodes) + ")"
	}
	for i, nodes := range tree.Cliques {
		switch {
		case i == 0:
			lines = append(lines, "  K = "+formatTerm(nodes))
		case i == maxListedComponents:
			return append(lines, "    + ...")
		case len(tree.Separators[i]) == 0:
			lines = append(lines, "    + "+formatTerm(nodes))
		default:
			lines = append(lines, "    + "+formatTerm(nodes)+" - "+formatTerm(tree.Separators[i]))
		}
	}
	return lines
}
