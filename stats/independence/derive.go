package independence

import (
	"context"
	"fmt"
	"slices"
)

// A Line is one step of a derivation. Symmetry is applied implicitly.
type Line struct {
	Statement Statement
	Reason    string // "premise", or the rules used
	From      []int  // the zero-based indexes of the earlier lines used
}

// A Derivation is the result of Derive.
type Derivation struct {
	Follows                bool
	Lines                  []Line    // set if Follows; the last is the conclusion
	UnderivableConsequence Statement // otherwise, a consequence of the conclusion that cannot be derived
}

// Derive decides whether conclusion follows from premises under axioms, all on n variables. No finite set of
// axioms is complete (Studený 1992), so a conclusion that cannot be derived may still hold in every
// distribution that satisfies the premises.
func Derive(ctx context.Context, n int, premises []Statement, conclusion Statement, axioms Axioms) (Derivation, error) {
	if n > MaxVariables {
		return Derivation{}, fmt.Errorf("derivations are limited to %d variables, and these statements have %d",
			MaxVariables, n)
	}
	p := &prover{lineIndexes: map[triple]int{}}
	var premiseTriples []triple
	for _, s := range premises {
		premiseLine := p.appendLine(Line{Statement: s, Reason: "premise"})
		for _, binaryStatement := range s.ToBinaryStatements() {
			premiseTriples = append(premiseTriples, toTriple(binaryStatement))
			p.lineIndexes[toTriple(binaryStatement).canonicalize()] = premiseLine
			if len(s.Parts) > 2 {
				p.addStatement(toTriple(binaryStatement), "mutual independence", premiseLine)
			}
		}
	}
	var err error
	p.closure, err = newClosure(ctx, n, premiseTriples, axioms)
	if err != nil {
		return Derivation{}, err
	}
	p.premises = premiseTriples
	var conclusionLines []int
	for _, binaryStatement := range conclusion.ToBinaryStatements() {
		if missingConsequence, ok := p.findMissingConsequence(toTriple(binaryStatement)); ok {
			return Derivation{UnderivableConsequence: missingConsequence.toStatement()}, nil
		}
		conclusionLines = append(conclusionLines, p.prove(toTriple(binaryStatement)))
	}
	lastLine := conclusionLines[0]
	if len(conclusionLines) > 1 {
		lastLine = p.appendLine(Line{Reason: "mutual independence", From: conclusionLines})
	}
	p.lines[lastLine].Statement = conclusion
	return Derivation{Follows: true, Lines: pruneLines(p.lines, lastLine)}, nil
}

type prover struct {
	*closure
	premises     []triple
	lines        []Line
	lineIndexes  map[triple]int
	consequences []triple // derived by rules; later lines may weaken them
}

func (p *prover) appendLine(line Line) int {
	p.lines = append(p.lines, line)
	return len(p.lines) - 1
}

func (p *prover) addStatement(t triple, reason string, from ...int) int {
	p.lineIndexes[t.canonicalize()] = p.appendLine(Line{Statement: t.toStatement(), Reason: reason, From: from})
	return len(p.lines) - 1
}

// findWeakeningRule returns the names of the rules by which t follows from strongerTriple alone, or "".
func findWeakeningRule(strongerTriple, t triple) string {
	if t.a&^strongerTriple.a != 0 {
		t.a, t.b = t.b, t.a
	}
	allVariables := strongerTriple.a | strongerTriple.b | strongerTriple.conditioningSet
	switch {
	case t.a&^strongerTriple.a != 0 || t.b&^strongerTriple.b != 0 ||
		strongerTriple.conditioningSet&^t.conditioningSet != 0 || t.conditioningSet&^allVariables != 0:
		return ""
	case t.conditioningSet == strongerTriple.conditioningSet:
		return "decomposition"
	case t.a|t.b|t.conditioningSet == allVariables:
		return "weak union"
	}
	return "decomposition and weak union"
}

// findOrDeriveLine returns the index of the line for t, if one exists or can be added in one weakening step.
func (p *prover) findOrDeriveLine(t triple) (int, bool) {
	if lineIndex, ok := p.lineIndexes[t.canonicalize()]; ok {
		return lineIndex, true
	}
	for _, strongerTriple := range slices.Concat(p.premises, p.consequences) {
		reason := findWeakeningRule(strongerTriple, t)
		if reason != "" {
			return p.addStatement(t, reason, p.lineIndexes[strongerTriple.canonicalize()]), true
		}
	}
	return 0, false
}

// prove returns the index of the line for t, which must be in the closure.
func (p *prover) prove(t triple) int {
	if lineIndex, ok := p.findOrDeriveLine(t); ok {
		return lineIndex
	}
	if t.b&(t.b-1) == 0 {
		t.a, t.b = t.b, t.a
	}
	if t.b&(t.b-1) == 0 {
		o := *p.getOrigin(t)
		antecedents := o.listAntecedents()
		reason := [...]string{
			contraction: "contraction", intersection: "intersection", composition: "composition",
		}[o.rule]
		p.addStatement(o.buildConsequence(), reason, p.prove(antecedents[0]), p.prove(antecedents[1]))
		p.consequences = append(p.consequences, o.buildConsequence())
		return p.prove(t)
	}
	// Prefer a partition of b for which each of the two statements follows from one premise.
	firstSubset := t.b & -t.b
	for subset := t.b.nextSubset(0); subset != t.b; subset = t.b.nextSubset(subset) {
		if p.isImpliedByOnePremise(triple{t.a, subset, t.conditioningSet}) && p.isImpliedByOnePremise(triple{
			t.a, t.b &^ subset, t.conditioningSet | subset,
		}) {
			firstSubset = subset
			break
		}
	}
	first := p.prove(triple{t.a, firstSubset, t.conditioningSet})
	second := p.prove(triple{t.a, t.b &^ firstSubset, t.conditioningSet | firstSubset})
	if lineIndex, ok := p.findOrDeriveLine(t); ok { // derived while proving the two parts
		return lineIndex
	}
	return p.addStatement(t, "contraction", first, second)
}

func (p *prover) isImpliedByOnePremise(t triple) bool {
	return slices.ContainsFunc(p.premises, func(strongerTriple triple) bool {
		return strongerTriple.canonicalize() == t.canonicalize() || findWeakeningRule(strongerTriple, t) != ""
	})
}

// pruneLines returns the lines on which lines[lastLine] depends, including itself, renumbered.
func pruneLines(lines []Line, lastLine int) (retainedLines []Line) {
	isRequired := map[int]bool{lastLine: true}
	for i := lastLine; i >= 0; i-- {
		for _, from := range lines[i].From {
			isRequired[from] = isRequired[from] || isRequired[i]
		}
	}
	lineIndexes := make([]int, len(lines))
	for i, line := range lines {
		if isRequired[i] {
			for j, from := range line.From {
				line.From[j] = lineIndexes[from]
			}
			lineIndexes[i], retainedLines = len(retainedLines), append(retainedLines, line)
		}
	}
	return retainedLines
}
