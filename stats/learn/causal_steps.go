package learn

// A StepKind identifies an event of a causal search.
type StepKind uint8

// The kinds of step, each with the fields of CausalStep that it sets.
const (
	LevelStep   StepKind = iota // tests given Size variables begin, with EdgeCount edges remaining
	TestStep                    // U was tested against V given Set, with the p-value P (NaN if undefined)
	RemovalStep                 // Set separates U and V, so their edge was removed
	// the unshielded triple U, Middle, V was oriented as a collider; Set separates U and V
	ColliderStep
	AmbiguityStep // the separators of U and V disagree on whether Middle is a collider
	MeekStep      // Rule oriented U -> V; Set is the result of graphs.FindMeekPremise
	ConflictStep  // the edge between U and V was oriented both ways, and became bidirected
	ZhangStep     // Rule of Zhang (2008) changed the edge between U and V to Edge; Set is its premise
)

// A CausalStep is one event of a causal search. Set is valid only during the call that reports the step.
type CausalStep struct {
	Kind                  StepKind
	U, Middle, V          int
	Set                   []int
	P                     float64
	Rule, Size, EdgeCount int
	Edge                  string // such as "o->"
}

// A StepReporter receives each step of a search, in a deterministic order. It may be nil.
type StepReporter func(CausalStep)

func (r StepReporter) report(step CausalStep) {
	if r != nil {
		r(step)
	}
}
