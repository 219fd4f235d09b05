package learn

import (
	"context"

	"chordal/graphs"
	"chordal/stats/rng"
)

// A ConflictRule resolves orientations that contradict each other.
type ConflictRule uint8

// The rules. The last two ensure that the result has a consistent extension.
const (
	Overwrite      ConflictRule = iota // the later v-structure takes precedence
	Bidirect                           // the edge becomes bidirected (Colombo and Maathuis 2014)
	RandomFallback                     // Overwrite, or else the class of a random DAG on the skeleton
	RetryOrders                        // RandomFallback, after trying the v-structures in random orders
)

// An Orientation turns a skeleton into a partially directed graph: v-structures first, and then Meek's rules.
type Orientation struct {
	ConflictRule
	Generator *rng.Generator // for RandomFallback and RetryOrders
	OnStep    StepReporter

	ambiguousTriples tripleSet
}

// RunPC runs the PC algorithm (Spirtes, Glymour and Scheines 2000).
func (l CausalLearner) RunPC(ctx context.Context, orientation Orientation) (*CausalFit, error) {
	return l.run(ctx, func(s *causalSearch) {
		s.findSkeleton()
		s.classifyTriples(l.ColliderRule, false)
		if s.ctx.Err() == nil {
			orientation.ambiguousTriples, orientation.OnStep = s.ambiguousTriples, l.OnStep
			s.Graph = orientation.Orient(s.skeleton, s.Separators)
		}
	})
}

// Orient returns skeleton with the orientations that separators imply.
func (o Orientation) Orient(skeleton *graphs.Graph, separators Separators) *graphs.Graph {
	const maxRetryCount = 100
	var colliders []graphs.Collider
	for _, t := range skeleton.ListUnshieldedTriples() {
		if !o.ambiguousTriples[t] && !separators.Has(t.Left, t.Right, t.Middle) {
			colliders = append(colliders, t)
			o.OnStep.report(CausalStep{
				Kind: ColliderStep, U: t.Left, Middle: t.Middle, V: t.Right, Set: separators.Get(t.Left, t.Right),
			})
		}
	}
	g := o.orientColliders(skeleton, colliders)
	for retryCount := 0; o.ConflictRule >= RandomFallback && g.ConsistentExtension() == nil; retryCount++ {
		if o.ConflictRule == RandomFallback || retryCount == maxRetryCount {
			return OrientRandomly(skeleton, o.Generator).EssentialGraph()
		}
		shuffled := make([]graphs.Collider, len(colliders))
		for i, position := range o.Generator.Sample(len(colliders), len(colliders), false) {
			shuffled[i] = colliders[position]
		}
		g = o.orientColliders(skeleton, shuffled)
	}
	for hasChanged := true; hasChanged; {
		hasChanged = false
		for rule := 1; rule <= 3; rule++ {
			hasChanged = o.applyRule(g, rule) || hasChanged
		}
	}
	return g
}

// OrientRandomly returns the DAG on skeleton whose topological order is a random permutation.
func OrientRandomly(skeleton *graphs.Graph, generator *rng.Generator) *graphs.Graph {
	return skeleton.Orient(generator.Sample(skeleton.Len(), skeleton.Len(), false))
}

func (o Orientation) orientColliders(skeleton *graphs.Graph, colliders []graphs.Collider) *graphs.Graph {
	g := skeleton.Clone()
	for _, c := range colliders {
		o.addArrowhead(g, c.Left, c.Middle)
		o.addArrowhead(g, c.Right, c.Middle)
	}
	return g
}

// addArrowhead orients the edge between u and v towards v.
func (o Orientation) addArrowhead(g *graphs.Graph, u, v int) {
	switch {
	case g.Has(graphs.Bidirected, u, v):
	case o.ConflictRule == Bidirect && g.Has(graphs.Directed, v, u):
		g.Remove(graphs.Directed, v, u)
		g.Add(graphs.Bidirected, u, v)
		o.OnStep.report(CausalStep{Kind: ConflictStep, U: u, V: v})
	default:
		g.Direct(u, v)
	}
}

// applyRule makes one pass of one of Meek's rules over g, and reports whether it oriented an edge. Rule 1 visits the
// edges in order of their tails, and the others in order of their heads. Rule 1, and every rule under Bidirect, reads
// its premises from the graph as it was before the pass.
func (o Orientation) applyRule(g *graphs.Graph, rule int) (hasChanged bool) {
	premises := g
	if rule == 1 || o.ConflictRule == Bidirect {
		premises = g.Clone()
	}
	for node := range g.Len() {
		for neighbour := range premises.Neighbours(node).All() {
			u, v := neighbour, node
			if rule == 1 {
				u, v = v, u
			}
			if o.ConflictRule != Bidirect && !g.Has(graphs.Undirected, u, v) {
				continue
			}
			premise := premises.FindMeekPremise(rule, u, v, o.ambiguousTriples.has)
			if premise != nil {
				o.OnStep.report(CausalStep{Kind: MeekStep, Rule: rule, U: u, V: v, Set: premise})
				o.addArrowhead(g, u, v)
				hasChanged = true
			}
		}
	}
	return hasChanged
}
