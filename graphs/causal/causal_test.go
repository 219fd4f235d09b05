package causal

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"chordal/graphs"
)

const nodeCount, trialCount = 7, 200

// generateModel returns a random DAG in which one node may be latent, with bidirected edges if isMixed.
func generateModel(random *rand.Rand, isMixed bool) *Model {
	m, order := NewModel(graphs.New(nodeCount), DAG), random.Perm(nodeCount)
	for i, u := range order {
		for _, v := range order[i+1:] {
			if random.Float64() < 0.35 {
				m.Add(graphs.Directed, u, v)
			}
			if isMixed && random.Float64() < 0.08 {
				m.Add(graphs.Bidirected, u, v)
			}
		}
	}
	if isMixed && random.IntN(2) == 0 {
		m.Latent.Add(nodeCount - 1)
	}
	return m
}

// listSubsets returns the subsets of set in binary counting order.
func listSubsets(set graphs.Set) (subsets []graphs.Set) {
	for word := range uint64(1) << nodeCount {
		if word&^set[0] == 0 {
			subsets = append(subsets, graphs.Set{word})
		}
	}
	return subsets
}

// listPathsNaively returns every path from sources to targets that meets sources only at its start.
func listPathsNaively(g *graphs.Graph, sources, targets graphs.Set) (paths []Path) {
	var extend func(path Path, v int, visited graphs.Set)
	extend = func(path Path, v int, visited graphs.Set) {
		if targets.Has(v) {
			paths = append(paths, Path{path.Source, slices.Clone(path.Steps)})
		}
		for w := range g.Nodes().Difference(visited).All() {
			for _, step := range []Step{
				{w, graphs.Directed, false}, {w, graphs.Directed, true}, {w, graphs.Bidirected, false},
			} {
				if step.IsBackward && g.Has(step.Kind, w, v) || !step.IsBackward && g.Has(step.Kind, v, w) {
					extend(Path{path.Source, append(path.Steps, step)}, w, visited.Union(g.Set(w)))
				}
			}
		}
	}
	for source := range sources.All() {
		extend(Path{Source: source}, source, sources)
	}
	return paths
}

func isCausal(path Path) bool { return !slices.ContainsFunc(path.Steps, Step.hasHeadAtStart) }

// findForbiddenNaively returns the descendants of the nodes, other than the first, of the causal paths among paths.
func findForbiddenNaively(g *graphs.Graph, paths []Path) graphs.Set {
	mediators := g.Set()
	for _, path := range paths {
		for _, step := range path.Steps {
			if isCausal(path) {
				mediators.Add(step.Node)
			}
		}
	}
	return g.DescendantSet(mediators)
}

func hasOpenNonCausalPath(g *graphs.Graph, paths []Path, set graphs.Set) bool {
	return slices.ContainsFunc(paths, func(p Path) bool { return !isCausal(p) && p.IsOpen(set, g.AncestralSet(set)) })
}

func toSortedWords(sets []graphs.Set) (words []uint64) {
	for _, set := range sets {
		words = append(words, set[0])
	}
	slices.Sort(words)
	return words
}

func selectMinimal(sets []graphs.Set) (minimal []graphs.Set) {
	for _, i := range graphs.FindMinimalSets(sets) {
		minimal = append(minimal, sets[i])
	}
	return minimal
}

func TestAdjustmentSetsMatchTheDefinition(t *testing.T) {
	random, setCount := rand.New(rand.NewPCG(1, 1)), 0
	for trial := range 3 * trialCount {
		m := generateModel(random, trial%2 == 0)
		exposures, outcomes := m.Set(0, random.IntN(2)), m.Set(2, 2+random.IntN(2))
		effect, paths := m.NewTotalEffect(exposures, outcomes), listPathsNaively(m.Graph, exposures, outcomes)
		var expected []graphs.Set
		for _, set := range listSubsets(m.Nodes().Difference(exposures).Difference(outcomes)) {
			isValid := !set.Intersects(findForbiddenNaively(m.Graph, paths)) &&
				!hasOpenNonCausalPath(m.Graph, paths, set)
			if effect.CheckAdjustment(set).IsValid() != isValid {
				t.Fatalf("%v: the validity of %v is not %v", m.Edges(), set.Members(), isValid)
			}
			if isValid && !set.Intersects(m.Latent) {
				expected = append(expected, set)
			}
		}
		all, _ := effect.ListAllSets(t.Context())
		minimal, _ := effect.ListMinimalSets(t.Context(), math.MaxInt)
		if !slices.EqualFunc(all, expected, graphs.Set.Equal) ||
			!slices.Equal(toSortedWords(minimal), toSortedWords(selectMinimal(expected))) ||
			effect.CheckAdjustment(effect.FindCanonicalSet()).IsValid() != (expected != nil) {
			t.Fatalf("%v: all sets %v, minimal sets %v, expected %v", m.Edges(), all, minimal, expected)
		}
		setCount += len(expected)
	}
	if setCount < trialCount {
		t.Errorf("only %d valid sets were compared", setCount)
	}
}

func TestSetIsValidInClassIfValidInEveryMember(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for range trialCount {
		dag := generateModel(random, false)
		class := NewModel(FindEquivalenceClass(dag.Graph), PDAG)
		members, err := ListExtensions(t.Context(), class.Graph, dag.Edges(), math.MaxInt)
		if err != nil || !class.Equal(dag.EssentialGraph()) || !members[0].Equal(dag.Graph) {
			t.Fatalf("%v: class %v, error %v", dag.Edges(), class.Edges(), err)
		}
		x, y := dag.Set(0), dag.Set(1)
		for _, set := range listSubsets(dag.Set(2, 3, 4, 5, 6)) {
			expected := !slices.ContainsFunc(members, func(member *graphs.Graph) bool {
				return !NewModel(member, DAG).NewTotalEffect(x, y).CheckAdjustment(set).IsValid()
			})
			if class.NewTotalEffect(x, y).CheckAdjustment(set).IsValid() != expected {
				t.Fatalf("%v: the validity of %v is not %v", class.Edges(), set.Members(), expected)
			}
		}
	}
}

func TestInstrumentsMatchTheDefinition(t *testing.T) {
	random, instrumentCount := rand.New(rand.NewPCG(3, 1)), 0
	for range trialCount {
		m := generateModel(random, true)
		x, y := m.Set(0), m.Set(1)
		effect := m.NewTotalEffect(x, y)
		g := effect.BackDoorGraph
		excluded := findForbiddenNaively(m.Graph, listPathsNaively(m.Graph, x, y)).Union(m.Latent).Union(m.Set(0, 1))
		for z := range nodeCount {
			isConnected := func(target, set graphs.Set) bool {
				return slices.ContainsFunc(listPathsNaively(g, m.Set(z), target),
					func(p Path) bool { return p.IsOpen(set, g.AncestralSet(set)) })
			}
			isValid := func(set graphs.Set) bool { return isConnected(x, set) && !isConnected(y, set) }
			candidates := listSubsets(g.AncestralSet(m.Set(1, z)).Difference(excluded).Difference(m.Set(z)))
			expected := !excluded.Has(z) && slices.ContainsFunc(candidates, isValid)
			instrument, ok := effect.FindInstrument(z)
			if ok != expected ||
				ok && (!isValid(instrument.ConditioningSet) || instrument.ConditioningSet.Intersects(excluded)) {
				t.Fatalf("%v: node %d gives %v, %v; expected %v", m.Edges(), z, instrument, ok, expected)
			}
			if ok {
				instrumentCount++
			}
		}
	}
	if instrumentCount < 50 {
		t.Errorf("only %d instruments were compared", instrumentCount)
	}
}

func TestIndependencesAreTheMinimalSeparators(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 1))
	for range trialCount {
		m := generateModel(random, true)
		actual, expected := map[[3]uint64]int{}, map[[3]uint64]int{}
		statements, _ := m.ListMinimalIndependences(t.Context(), math.MaxInt)
		for _, s := range statements {
			actual[[3]uint64{uint64(s.X), s.Y[0], s.Z[0]}]++
		}
		observed := m.Nodes().Difference(m.Latent)
		for x := range observed.All() {
			for y := range x {
				separators := slices.DeleteFunc(listSubsets(observed.Difference(m.Set(x, y))),
					func(set graphs.Set) bool { return !m.MSeparates(m.Set(x), m.Set(y), set) })
				for _, set := range selectMinimal(separators) {
					expected[[3]uint64{uint64(y), m.Set(x)[0], set[0]}]++
				}
			}
		}
		if !maps.Equal(actual, expected) {
			t.Fatalf("%v: statements %v, expected %v", m.Edges(), actual, expected)
		}
		paths, _ := ListPaths(t.Context(), m.Graph, m.Set(0), m.Set(1), false, math.MaxInt)
		expectedCount := len(listPathsNaively(m.Graph, m.Set(0), m.Set(1)))
		if len(paths) != expectedCount {
			t.Fatalf("%v: %d paths, expected %d", m.Edges(), len(paths), expectedCount)
		}
	}
}
