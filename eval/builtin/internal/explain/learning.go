package explain

import (
	"fmt"
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/graphs"
	"chordal/stats/learn"
)

// A PCTrace records a run of the PC algorithm.
type PCTrace struct {
	testCounts   []int // by size of the conditioning set
	removals     []edgeRemoval
	separators   map[learn.Arc][]int // with From < To
	colliders    []graphs.Collider
	ambiguous    []graphs.Collider
	orientations []graphs.MeekOrientation
	conflicts    []graphs.Edge
}

// An edgeRemoval is the test that removed an edge.
type edgeRemoval struct {
	edge      graphs.Edge
	separator []int
	pValue    float64
}

// Record adds step to t. It is a learn.StepReporter.
func (t *PCTrace) Record(step learn.CausalStep) {
	switch triple := (graphs.Collider{Left: step.U, Middle: step.Middle, Right: step.V}); step.Kind {
	case learn.TestStep:
		for len(t.testCounts) <= len(step.Set) {
			t.testCounts = append(t.testCounts, 0)
		}
		t.testCounts[len(step.Set)]++
	case learn.RemovalStep:
		if t.separators == nil {
			t.separators = map[learn.Arc][]int{}
		}
		pair := learn.Arc{From: min(step.U, step.V), To: max(step.U, step.V)}
		if _, isRemoved := t.separators[pair]; !isRemoved {
			t.separators[pair] = slices.Clone(step.Set)
			t.removals = append(t.removals,
				edgeRemoval{graphs.Edge{From: pair.From, To: pair.To}, t.separators[pair], step.P})
		}
	case learn.ColliderStep:
		t.colliders = append(t.colliders, triple)
	case learn.AmbiguityStep:
		t.ambiguous = append(t.ambiguous, triple)
	case learn.MeekStep:
		t.orientations = append(t.orientations,
			graphs.MeekOrientation{From: step.U, To: step.V, Rule: step.Rule, Premise: slices.Clone(step.Set)})
	case learn.ConflictStep:
		t.conflicts = append(t.conflicts, graphs.Edge{From: step.U, To: step.V, Kind: graphs.Bidirected})
	}
}

func (t *PCTrace) getSeparator(c graphs.Collider) []int {
	return t.separators[learn.Arc{From: min(c.Left, c.Right), To: max(c.Left, c.Right)}]
}

// DeriveOrientations records the v-structures and compelled edges of result, for a search that reports only its
// tests. It returns the directed edges that are neither.
func (t *PCTrace) DeriveOrientations(result *graphs.Graph) (otherEdges []graphs.Edge) {
	t.colliders = slices.DeleteFunc(result.UnshieldedColliders(), func(c graphs.Collider) bool {
		separator, isSeparated := t.separators[learn.Arc{From: c.Left, To: c.Right}]
		return !isSeparated || slices.Contains(separator, c.Middle)
	})
	t.orientations, otherEdges = result.DeriveOrientations(t.colliders)
	return otherEdges
}

// ExplainSkeleton adds to e the edges that tests at the level alpha removed, and draws result.
func (t *PCTrace) ExplainSkeleton(e *eval.Explanation, result *convert.Graph, alpha float64) {
	SetGraph(e, result)
	e.AddParagraphf("1. Skeleton. From the complete graph, an edge is removed when a test given some neighbours has "+
		"a p-value above %g. The sets are tried by size.", alpha)
	for size, testCount := range t.testCounts {
		removals := slices.DeleteFunc(slices.Clone(t.removals), func(r edgeRemoval) bool {
			return len(r.separator) != size
		})
		e.AddParagraphf(" Size %d: tests %d, edges removed %d", size, testCount, len(removals))
		addTable(e, []string{"Edge", "Given", "p-value"}, len(removals), maxStepRows, func(i int) []string {
			r := removals[i]
			return []string{formatEdge(result, r.edge), result.FormatSet(r.separator), fmt.Sprintf("%.3g", r.pValue)}
		})
	}
}

// ExplainOrientation adds to e the v-structures and the edges that they compel in result.
func (t *PCTrace) ExplainOrientation(e *eval.Explanation, result *convert.Graph) {
	e.AddParagraphf("2. V-structures. A common neighbour of two separated nodes is a collider if they are separated " +
		"without it.")
	if len(t.colliders) == 0 {
		e.AddParagraphf("  There is none.")
	}
	addTable(e, []string{"V-structure", "Separated by", ""}, len(t.colliders), maxTableRows, func(i int) []string {
		c, note := t.colliders[i], ""
		if result.Has(graphs.Directed, c.Middle, c.Left) || result.Has(graphs.Directed, c.Middle, c.Right) {
			note = "overruled by a conflicting orientation"
		} else if slices.Contains(t.getSeparator(c), c.Middle) {
			note = "but most separating sets lack it"
		}
		return []string{formatCollider(result, c), result.FormatSet(t.getSeparator(c)), note}
	})
	if len(t.ambiguous) > 0 {
		e.AddParagraphf("The separating sets disagree on %s.", joinItems(t.ambiguous, func(c graphs.Collider) string {
			return result.Names[c.Left] + " - " + result.Names[c.Middle] + " - " + result.Names[c.Right]
		}))
	}
	if len(t.orientations) == 0 {
		e.AddParagraphf("3. No other direction is compelled.")
	}
	listOrientations(e, result, "3. Compelled directions.", t.orientations)
	if len(t.conflicts) > 0 {
		e.AddParagraphf("Oriented both ways by conflicting tests: %s.", formatEdges(result, t.conflicts))
	}
	listUndirectedEdges(e, result, "Left undirected")
	highlightColliders(e, result, t.colliders)
}

// ScoreSearch adds to e the steps by which search, with the score scoreName, reached result, whose score is
// bestScore.
func ScoreSearch(
	c *eval.Call, e *eval.Explanation, result *convert.Graph, search learn.Search, steps []learn.Step, scoreName string,
	bestScore float64,
) {
	SetGraph(e, result)
	formatNumber, startScore := c.Format().FormatNumber, bestScore
	if len(steps) > 0 {
		startScore = steps[0].Score - steps[0].Gain
	}
	e.AddParagraphf("The search starts at the %s score %s. Each step adds, removes or reverses the arc with the "+
		"largest gain, among those allowed that make no cycle.", scoreName, formatNumber(startScore))
	addTable(e, []string{"Step", "Move", "Gain", "Score"}, len(steps), maxStepRows, func(i int) []string {
		step := steps[i]
		move := [...]string{learn.Addition: "add ", learn.Deletion: "remove ", learn.Reversal: "reverse "}[step.Kind] +
			formatEdge(result, graphs.Edge{From: step.From, To: step.To, Kind: graphs.Directed})
		if step.IsPerturbation {
			move += " (random restart)"
		}
		return []string{strconv.Itoa(i + 1), move, fmt.Sprintf("%.2f", step.Gain), formatNumber(step.Score)}
	})
	switch {
	case search.TabuLength > 0 || search.Restarts > 0:
		e.AddParagraphf("The search goes on from a local maximum. The result is the best DAG that it visited, with "+
			"the score %s.", formatNumber(bestScore))
	case len(steps) >= search.MaxSteps:
		e.AddParagraphf("It stops at the limit max.iter, with the score %s.", formatNumber(bestScore))
	default:
		e.AddParagraphf("No move improves on %s. That is a local maximum, and a DAG further away may score higher.",
			formatNumber(bestScore))
	}
	highlightColliders(e, result, result.UnshieldedColliders())
	e.Witness = nil
}
