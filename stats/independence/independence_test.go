package independence

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

var letters = strings.Split("ABCDEFGHIJKL", "")

func mustParse(text string) Statement {
	s, err := Parse(text, func(name string) int { return slices.Index(letters, name) })
	if err != nil {
		panic(err)
	}
	return s
}

func TestParseAcceptsOnlyValidStatements(t *testing.T) {
	for text, expected := range map[string]string{"A⊥(C,D)|B": "A _||_ C, D | B", "A ⫫ B ⊥⊥ D | ∅": "A _||_ B _||_ D"} {
		actual := mustParse(text).Format(letters)
		if actual != expected {
			t.Errorf("%s: got %s", text, actual)
		}
	}
	for _, text := range []string{"A | B", "A _||_ | B", "A _||_ B | A", "A _||_ B | C | D"} {
		if _, err := Parse(text, func(string) int { return 0 }); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestTextRoundTripsThroughParse(t *testing.T) {
	names := []string{"a, b", "x|y", "(z)", " padded", "a _||_ b", "∅", "log(x)"}
	s := Statement{Parts: [][]int{{2}, {0, 1, 6}}, ConditioningSet: []int{3, 4, 5}}
	parsedStatement, err := Parse(s.Format(names), func(name string) int { return slices.Index(names, name) })
	if err != nil || fmt.Sprint(parsedStatement) != fmt.Sprint(s) {
		t.Errorf("%s was parsed as %v, with the error %v", s.Format(names), parsedStatement, err)
	}
}

func newRandomGraph(random *rand.Rand, n int, kind graphs.Kind) *graphs.Graph {
	g, density := graphs.New(n), random.Float64()
	for v := range n {
		for u := range v {
			if random.Float64() < density {
				g.Add(kind, u, v)
			}
		}
	}
	return g
}

func newRandomStatement(random *rand.Rand, n int) Statement {
	for {
		var sets [4]mask
		for v := range n {
			sets[random.IntN(4)] |= newSingletonMask(v)
		}
		if sets[0] != 0 && sets[1] != 0 {
			return triple{sets[0], sets[1], sets[2]}.toStatement()
		}
	}
}

func holdsForAll(statements []Statement, m Model) bool {
	return !slices.ContainsFunc(statements, func(s Statement) bool {
		isIndependent, _ := s.Holds(m)
		return !isIndependent
	})
}

// newFactorizingTable returns a positive distribution of n binary variables with a random factor for each edge of g.
func newFactorizingTable(random *rand.Rand, g *graphs.Graph, n int) Table {
	p, _ := table.New(indices.Range(n), slices.Repeat([]int{2}, n))
	p.Fill(1)
	for _, e := range g.Edges() {
		factor, _ := table.New([]int{e.From, e.To}, []int{2, 2})
		for i := range factor.Cells {
			factor.Cells[i] = 0.1 + random.Float64()
		}
		p.MultiplyBy(factor)
	}
	return Table{p, 1e-10}
}

func TestMarkovPropertiesAgreeForPositiveDistributions(t *testing.T) {
	random, outcomeCounts := rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	for range 200 {
		n := 2 + random.IntN(4)
		trueGraph, g := newRandomGraph(random, n, graphs.Undirected), newRandomGraph(random, n, graphs.Undirected)
		p := newFactorizingTable(random, trueGraph, n)
		globalStatements, _ := Global(g)
		mutualStatements, _ := Mutual(t.Context(), g)
		expected := len(g.FillIn(trueGraph)) == 0
		for i, statements := range [][]Statement{
			Pairwise(g, false), Local(g, false), globalStatements, mutualStatements,
		} {
			if holdsForAll(statements, p) != expected {
				t.Fatalf("property %d of %v under %v is not %v", i, g.Edges(), trueGraph.Edges(), expected)
			}
		}
		recoveredGraph, _ := ConcentrationGraph(p, n)
		if !recoveredGraph.Equal(trueGraph) {
			t.Fatalf("edges %v were recovered as %v", trueGraph.Edges(), recoveredGraph.Edges())
		}
		outcomeCounts[expected]++
	}
	if outcomeCounts[true] < 20 || outcomeCounts[false] < 20 {
		t.Errorf("outcome counts are %v, expected at least 20 of each", outcomeCounts)
	}
}

// The local property of a DAG, and the pairwise one of an undirected graph
// with intersection, imply exactly the separations.
func TestDerivationsAreExactlyTheSeparations(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for trial := range 600 {
		n := 3 + random.IntN(4)
		g := newRandomGraph(random, n, graphs.Kind(trial%2))
		premises, axioms := Pairwise(g, false), Graphoid
		if trial%2 == int(graphs.Directed) {
			premises, axioms = Local(g, true), Semigraphoid
		}
		conclusion := newRandomStatement(random, n)
		derivation, _ := Derive(t.Context(), n, premises, conclusion, axioms)
		isSeparated, _ := conclusion.Holds(Graph{g})
		if derivation.Follows != isSeparated {
			t.Fatalf("%s in %v: derived %v", conclusion.Format(letters), g.Edges(), derivation.Follows)
		}
		checkLines(t, derivation)
	}
}

func TestEssentialGraphHasSameIndependencesAsDAG(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 200 {
		dag := newRandomGraph(random, 6, graphs.Directed)
		for range 10 {
			s := newRandomStatement(random, 6)
			if holdsForAll([]Statement{s}, Graph{dag}) != holdsForAll([]Statement{s}, Graph{dag.EssentialGraph()}) {
				t.Fatalf("%s in %v", s.Format(letters), dag.Edges())
			}
		}
	}
}

func TestDerivedStatementsHoldInGraphs(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for trial := range 1000 {
		g := newRandomGraph(random, 5, graphs.Kind(trial%3))
		separations, _ := Global(g)
		random.Shuffle(len(separations), func(i, j int) {
			separations[i], separations[j] = separations[j], separations[i]
		})
		conclusion := newRandomStatement(random, 5)
		derivation, _ := Derive(t.Context(), 5, separations[:min(4, len(separations))], conclusion, Compositional)
		isIndependent, _ := conclusion.Holds(Graph{g})
		if derivation.Follows && !isIndependent {
			t.Fatalf("%s is false in %v", conclusion.Format(letters), g.Edges())
		}
		checkLines(t, derivation)
	}
}

// followsByRule reports whether conclusion follows from antecedents by the textbook definition of rule, trying
// both orientations of each statement.
func followsByRule(rule string, antecedents []Statement, conclusion Statement) bool {
	listOrientations := func(s Statement) []triple {
		t := toTriple(s)
		return []triple{t, {t.b, t.a, t.conditioningSet}}
	}
	for _, z := range listOrientations(conclusion) {
		for _, x := range listOrientations(antecedents[0]) {
			for _, y := range listOrientations(antecedents[len(antecedents)-1]) {
				isUnion := x.a == z.a && y.a == z.a && x.b&y.b == 0 && x.b|y.b == z.b
				isWeaker := z.a&^x.a == 0 && z.b&^x.b == 0 && x.conditioningSet&^z.conditioningSet == 0
				if map[string]bool{
					"decomposition":                isWeaker && z.conditioningSet == x.conditioningSet,
					"weak union":                   isWeaker && z.a|z.b|z.conditioningSet == x.a|x.b|x.conditioningSet,
					"decomposition and weak union": isWeaker && z.conditioningSet&^(x.a|x.b|x.conditioningSet) == 0,
					"contraction": isUnion && x.conditioningSet == z.conditioningSet &&
						y.conditioningSet == z.conditioningSet|x.b,
					"intersection": isUnion && x.conditioningSet == z.conditioningSet|y.b &&
						y.conditioningSet == z.conditioningSet|x.b,
					"composition": isUnion && x.conditioningSet == z.conditioningSet &&
						y.conditioningSet == z.conditioningSet,
				}[rule] {
					return true
				}
			}
		}
	}
	return false
}

// checkLines checks that each line of d follows by its named rule from the earlier lines that it cites.
func checkLines(t *testing.T, d Derivation) {
	for i, line := range d.Lines {
		var antecedents []Statement
		for _, from := range line.From {
			antecedents = append(antecedents, d.Lines[:i][from].Statement)
		}
		if line.Reason != "premise" && !followsByRule(line.Reason, antecedents, line.Statement) {
			t.Fatalf("line %d of %v does not follow", i, d.Lines)
		}
	}
}

func ExampleDerive() {
	premises := []Statement{mustParse("A _||_ B | C"), mustParse("A _||_ C | B")}
	for _, axioms := range []Axioms{Semigraphoid, Graphoid} {
		d, _ := Derive(context.Background(), 3, premises, mustParse("A _||_ B"), axioms)
		fmt.Println(d.Follows)
		for _, line := range d.Lines {
			fmt.Println(line.Statement.Format(letters), "by", line.Reason, line.From)
		}
	}
	// Output:
	// false
	// true
	// A _||_ B | C by premise []
	// A _||_ C | B by premise []
	// A _||_ B, C by intersection [0 1]
	// A _||_ B by decomposition [2]
}

func BenchmarkDerive(b *testing.B) {
	premises := Pairwise(graphs.New(MaxVariables), false)
	for b.Loop() {
		_, _ = Derive(b.Context(), MaxVariables, premises, mustParse("A, B, C _||_ D, E, F"), Compositional)
	}
}
