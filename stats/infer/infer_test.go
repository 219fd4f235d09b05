package infer_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/stats/infer"
	"chordal/stats/rng"
	"chordal/stats/table"
)

func mustCompile(dims []int, factors []*table.Table) *infer.Tree {
	tree, err := infer.BuildTree(context.Background(), dims, factors)
	if err != nil {
		panic(err)
	}
	return tree
}

// newRandomNetwork draws the parents of each of n nodes from the preceding maxParentDistance nodes. Each
// probability is 0 with probability zeroFraction.
func newRandomNetwork(
	r *rand.Rand, n, maxParentDistance int, zeroFraction float64,
) (dims []int, tables []*table.Table) {
	for v := range n {
		dims = append(dims, 1+r.IntN(3))
		family := []int{v}
		for parent := max(0, v-maxParentDistance); parent < v; parent++ {
			if r.IntN(3) == 0 {
				family = append(family, parent)
			}
		}
		t, _ := table.New(family, indices.Pick(dims, family))
		for i := range t.Cells {
			if r.Float64() >= zeroFraction {
				t.Cells[i] = r.Float64()
			}
		}
		t = infer.Conditional(t, 0)
		infer.FillUniform(t)
		tables = append(tables, t)
	}
	return dims, tables
}

func computeJointTable(dims []int, factors []*table.Table, findings []infer.Finding) *table.Table {
	joint, _ := table.New(indices.Range(len(dims)), dims)
	joint.Fill(1)
	for _, factor := range factors {
		joint.MultiplyBy(factor)
	}
	for _, f := range findings {
		joint.MultiplyBy(&table.Table{Vars: []int{f.Var}, Dims: []int{dims[f.Var]}, Cells: f.Weights})
	}
	return joint
}

func TestPropagationEqualsSummingTheJointTable(t *testing.T) {
	r, impossibleCount := rand.New(rand.NewPCG(1, 2)), 0
	for trial := range 400 {
		n := 1 + r.IntN(10)
		dims, tables := newRandomNetwork(r, n, n, 0.2)
		tree, findings := mustCompile(dims, tables), []infer.Finding(nil)
		for _, v := range r.Perm(n)[:r.IntN(n)] {
			f := tree.NewObservation(v, r.IntN(dims[v]))
			f.Weights[r.IntN(dims[v])] += float64(r.IntN(2)) * r.Float64()
			findings = append(findings, f)
		}
		joint := computeJointTable(dims, tables, findings)
		p, err := tree.Propagate(t.Context(), findings)
		if errors.Is(err, infer.ErrImpossible) && joint.Total() == 0 {
			impossibleCount++
			continue
		}
		if err != nil || math.Abs(p.LogEvidence-math.Log(joint.Total())) > 1e-10 {
			t.Fatalf("trial %d: evidence of probability %g gave %+v, %v", trial, joint.Total(), p, err)
		}
		joint, vars := joint.Normalize(nil), r.Perm(n)[:1+r.IntN(n)]
		if actual, err := p.ComputeJoint(t.Context(), vars); err != nil ||
			!floats.EqualApprox(actual.Cells, joint.Margin(vars).Cells, 1e-10) {
			t.Fatalf("trial %d: the joint of %v is %v, %v", trial, vars, actual, err)
		}
		for v := range n {
			if !floats.EqualApprox(p.Marginal(v).Cells, joint.Margin([]int{v}).Cells, 1e-10) {
				t.Fatalf("trial %d: the marginal of %d is %v", trial, v, p.Marginal(v).Cells)
			}
		}
	}
	if impossibleCount == 0 {
		t.Error("no trial had impossible evidence")
	}
}

// newSensorTree returns a network of n binary nodes in which node 0 is uniform, and each other node v equals
// parent(v) with probability 0.9.
func newSensorTree(n int, parent func(v int) int) *infer.Tree {
	tables := []*table.Table{table.FromCells([]int{2}, []float64{0.5, 0.5})}
	for v := 1; v < n; v++ {
		tables = append(tables, &table.Table{
			Vars: []int{v, parent(v)}, Dims: []int{2, 2}, Cells: []float64{0.9, 0.1, 0.1, 0.9},
		})
	}
	return mustCompile(slices.Repeat([]int{2}, n), tables)
}

func TestLargeEvidenceSetDoesNotUnderflow(t *testing.T) {
	const n = 2002
	chain, star := newSensorTree(n, func(v int) int { return v - 1 }), newSensorTree(n, func(int) int { return 0 })
	var alternatingEvidence, splitEvidence []infer.Finding
	for v := 1; v < n; v++ {
		alternatingEvidence = append(alternatingEvidence, chain.NewObservation(v, v%2))
		splitEvidence = append(splitEvidence, star.NewObservation(v, 2*v/n))
	}
	p, err := chain.Propagate(t.Context(), alternatingEvidence)
	expected := math.Log(0.5) + (n-2)*math.Log(0.1)
	if err != nil || math.Abs(p.LogEvidence-expected) > 1e-8 || math.Abs(p.Marginal(0).Cells[1]-0.9) > 1e-10 {
		t.Errorf("chain: got error %v, expected log evidence %g and marginal 0.9", err, expected)
	}
	// 1,000 sensors are observed at level 0, and then 1,001 at level 1.
	p, err = star.Propagate(t.Context(), splitEvidence)
	if err != nil || math.Abs(p.Marginal(0).Cells[1]-0.9) > 1e-8 {
		t.Errorf("star: got error %v, expected marginal 0.9", err)
	}
}

func TestSampleFrequenciesMatchPosterior(t *testing.T) {
	const rowCount = 50_000
	dims, tables := newRandomNetwork(rand.New(rand.NewPCG(3, 4)), 7, 7, 0)
	tree, generator := mustCompile(dims, tables), &rng.Generator{}
	generator.Seed(1)
	findings := []infer.Finding{tree.NewObservation(6, 0)}
	p, _ := tree.Propagate(t.Context(), findings)
	cases, _ := p.Sample(t.Context(), generator, rowCount)
	checkFrequencies(t, cases, computeJointTable(dims, tables, findings).Normalize(nil))
}

func checkFrequencies(t *testing.T, cases *table.Cases, joint *table.Table) {
	t.Helper()
	rowCount := float64(cases.Rows)
	counts, _ := cases.Tabulate(joint.Vars)
	for cell, expected := range joint.Cells {
		if math.Abs(counts.Cells[cell]-rowCount*expected) > 5*math.Sqrt(rowCount*expected) {
			t.Errorf("cell %d has %g cases, expected about %g", cell, counts.Cells[cell], rowCount*expected)
		}
	}
}

func TestOversizedCliqueIsRejected(t *testing.T) {
	_, err := infer.Compile(t.Context(), slices.Repeat([]int{2}, 40), [][]int{indices.Range(40)}, nil)
	if err == nil || !strings.Contains(err.Error(), "a clique of 40 nodes") {
		t.Errorf("the error is %v", err)
	}
}

func ExampleTree_Propagate() {
	const rain, wet = 0, 1
	tree, _ := infer.BuildTree(context.Background(), []int{2, 2}, []*table.Table{
		{Vars: []int{rain}, Dims: []int{2}, Cells: []float64{0.2, 0.8}},
		{Vars: []int{wet, rain}, Dims: []int{2, 2}, Cells: []float64{0.9, 0.1, 0.2, 0.8}},
	})
	p, _ := tree.Propagate(context.Background(), []infer.Finding{tree.NewObservation(wet, 0)})
	fmt.Printf("%.3f %.2f\n", p.Marginal(rain).Cells, math.Exp(p.LogEvidence))
	// Output: [0.529 0.471] 0.34
}

func BenchmarkPropagate(b *testing.B) {
	tree := mustCompile(newRandomNetwork(rand.New(rand.NewPCG(1, 2)), 1000, 8, 0))
	for b.Loop() {
		if _, err := tree.Propagate(b.Context(), []infer.Finding{tree.NewObservation(500, 0)}); err != nil {
			b.Fatal(err)
		}
	}
}
