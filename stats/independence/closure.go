package independence

import (
	"context"
	"math/bits"
)

// A mask is a set of variables as a bit mask.
type mask uint32

func newSingletonMask(v int) mask { return 1 << v }

func toMask(set []int) (m mask) {
	for _, v := range set {
		m |= newSingletonMask(v)
	}
	return m
}

func (m mask) minMember() int { return bits.TrailingZeros32(uint32(m)) }

func (m mask) listMembers() (set []int) {
	for ; m != 0; m &= m - 1 {
		set = append(set, m.minMember())
	}
	return set
}

// nextSubset returns the subset of m that follows subset in numeric order, and 0 after the last.
func (m mask) nextSubset(subset mask) mask { return (subset - m) & m }

// A triple states that a and b are independent given conditioningSet.
type triple struct{ a, b, conditioningSet mask }

func toTriple(s Statement) triple {
	return triple{toMask(s.Parts[0]), toMask(s.Parts[1]), toMask(s.ConditioningSet)}
}

func (t triple) toStatement() Statement {
	return Statement{
		Parts: [][]int{t.a.listMembers(), t.b.listMembers()}, ConditioningSet: t.conditioningSet.listMembers(),
	}
}

// canonicalize returns t with a and b in a fixed order, so that symmetric triples are equal.
func (t triple) canonicalize() triple { return triple{min(t.a, t.b), max(t.a, t.b), t.conditioningSet} }

// forEachElementary calls visit with each statement about two single variables
// that follows from t by decomposition and weak union.
func (t triple) forEachElementary(visit func(triple)) {
	for _, i := range t.a.listMembers() {
		for _, j := range t.b.listMembers() {
			remainingVariables := (t.a | t.b) &^ (newSingletonMask(i) | newSingletonMask(j))
			for subset := mask(0); ; {
				visit(triple{newSingletonMask(i), newSingletonMask(j), t.conditioningSet | subset})
				subset = remainingVariables.nextSubset(subset)
				if subset == 0 {
					break
				}
			}
		}
	}
}

// Axioms are the rules that a derivation may use.
type Axioms int

// Each value includes the rules of the previous one.
const (
	Semigraphoid  Axioms = iota // symmetry, decomposition, weak union and contraction
	Graphoid                    // and intersection, true of positive distributions
	Compositional               // and composition, true of regular Gaussian ones and of graphs
)

// MaxVariables is the maximum n for Derive: the closure grows as n^2 2^n.
const MaxVariables = 12

// A rule combines two elementary statements that share a variable.
type rule uint8

const (
	notDerived rule = iota
	premise
	contraction
	intersection
	composition
)

// An origin records how an elementary statement was derived: rule implied that sharedVariable is independent
// of first and second, given conditioningSet.
type origin struct {
	rule                          rule
	sharedVariable, first, second mask
	conditioningSet               mask
}

// listAntecedents returns the two statements to which o.rule was applied.
func (o origin) listAntecedents() [2]triple {
	first := triple{o.sharedVariable, o.first, o.conditioningSet}
	second := triple{o.sharedVariable, o.second, o.conditioningSet}
	if o.rule != composition {
		second.conditioningSet |= o.first
	}
	if o.rule == intersection {
		first.conditioningSet |= o.second
	}
	return [2]triple{first, second}
}

func (o origin) buildConsequence() triple {
	return triple{o.sharedVariable, o.first | o.second, o.conditioningSet}
}

// A closure holds every elementary statement that follows from the premises. These determine all the other
// statements (Matúš 1992), and the axioms need only be applied to them (Peña 2017).
type closure struct {
	n       int
	origins []origin
}

func (c *closure) getOrigin(t triple) *origin {
	t = t.canonicalize()
	return &c.origins[(t.a.minMember()*c.n+t.b.minMember())<<c.n|int(t.conditioningSet)]
}

// newClosure returns the closure of premises on n variables under axioms. It derives breadth first, which
// keeps derivations short.
func newClosure(ctx context.Context, n int, premises []triple, axioms Axioms) (*closure, error) {
	c := &closure{n: n, origins: make([]origin, n*n<<n)}
	var queue []triple
	addConsequences := func(t triple, source origin) {
		t.forEachElementary(func(elementary triple) {
			existingOrigin := c.getOrigin(elementary)
			if existingOrigin.rule == notDerived {
				*existingOrigin, queue = source, append(queue, elementary)
			}
		})
	}
	for _, t := range premises {
		addConsequences(t, origin{rule: premise})
	}
	for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		t := queue[0]
		for _, third := range ((newSingletonMask(n) - 1) &^ (t.a | t.b)).listMembers() {
			for r := contraction; r <= contraction+rule(axioms); r++ {
				k, conditioningSet := newSingletonMask(third), t.conditioningSet&^newSingletonMask(third)
				for _, o := range [...]origin{
					{r, t.a, t.b, k, conditioningSet}, {r, t.a, k, t.b, conditioningSet},
					{r, t.b, t.a, k, conditioningSet}, {r, t.b, k, t.a, conditioningSet},
				} {
					antecedents := o.listAntecedents()
					if c.getOrigin(antecedents[0]).rule != notDerived &&
						c.getOrigin(antecedents[1]).rule != notDerived && !c.hasConsequence(o) {
						addConsequences(o.buildConsequence(), o)
					}
				}
			}
		}
	}
	return c, ctx.Err()
}

// hasConsequence reports whether c already contains the consequence of o.
func (c *closure) hasConsequence(o origin) bool {
	for _, t := range [...]triple{
		{o.sharedVariable, o.first, o.conditioningSet}, {o.sharedVariable, o.second, o.conditioningSet},
		{o.sharedVariable, o.first, o.conditioningSet | o.second},
		{o.sharedVariable, o.second, o.conditioningSet | o.first},
	} {
		if c.getOrigin(t).rule == notDerived {
			return false
		}
	}
	return true
}

// findMissingConsequence returns an elementary consequence of t that is not in the closure, if there is one.
func (c *closure) findMissingConsequence(t triple) (missingConsequence triple, ok bool) {
	t.forEachElementary(func(elementary triple) {
		if !ok && c.getOrigin(elementary).rule == notDerived {
			missingConsequence, ok = elementary, true
		}
	})
	return missingConsequence, ok
}
