package rng

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"chordal/stats/dist"
)

func TestDrawsFollowTheirDistributions(t *testing.T) {
	const n = 20000
	var g Generator
	g.Seed(1)
	for distribution, draw := range map[dist.Distribution]func() float64{
		dist.Normal{SD: 1}:               g.Normal,
		dist.Gamma{Shape: 0.4, Scale: 2}: func() float64 { return g.Gamma(0.4, 2) },
		dist.Gamma{Shape: 3, Scale: 2}:   func() float64 { return g.Gamma(3, 2) },
		dist.Beta{A: 0.5, B: 3}:          func() float64 { return g.Beta(0.5, 3) },
		dist.Poisson{Mean: 40}:           func() float64 { return g.Poisson(40) },
		dist.Binomial{N: 900, P: 0.7}:    func() float64 { return g.Binomial(900, 0.7) },
		dist.Hypergeometric{White: 300, Black: 200, Drawn: 260}: func() float64 {
			return g.Hypergeometric(300, 200, 260)
		},
	} {
		g.Seed(1)
		threshold, lowerCount := distribution.Quantile(0.2, dist.Lower), 0.0
		for range n {
			if draw() <= threshold {
				lowerCount++
			}
		}
		expected := distribution.Prob(threshold, dist.Lower)
		if math.Abs(lowerCount/n-expected) > 0.012 {
			t.Errorf("%#v: lower tail fraction %g, expected %g", distribution, lowerCount/n, expected)
		}
	}
}

func TestStateResumesTheStream(t *testing.T) {
	var original, restored Generator
	original.Normal()
	if err := restored.SetState(original.State()); err != nil ||
		!slices.Equal(original.Sample(50, 50, false), restored.Sample(50, 50, false)) {
		t.Errorf("the streams differ (error %v)", err)
	}
}

func ExampleGenerator_Seed() {
	var g Generator
	g.Seed(1)
	fmt.Printf("%.7f\n", g.Uniform())
	// Output: 0.2655087
}

func BenchmarkNormal(b *testing.B) {
	var g Generator
	for b.Loop() {
		g.Normal()
	}
}

func TestSampledTablesPreserveMargins(t *testing.T) {
	var g Generator
	g.Seed(1)
	sampler, table := NewTableSampler([]int{5, 0, 9}, []int{3, 11}), make([]int32, 6)
	for range 200 {
		sampler.Draw(&g, table)
		if slices.Min(table) < 0 || table[0]+table[3] != 5 || table[2]+table[5] != 9 || table[0]+table[2] != 3 {
			t.Fatalf("table %v has incorrect margins", table)
		}
	}
}

func TestWeightedSamplesFollowTheirWeights(t *testing.T) {
	const size = 20000
	var g Generator
	g.Seed(1)
	for _, repeatCount := range []int{1, 200} { // by inversion, and by the alias method
		sample, err := g.SampleWeighted(slices.Repeat([]float64{1, 0, 3}, repeatCount), size, true)
		var counts [3]float64
		for _, index := range sample {
			counts[index%3]++
		}
		if err != nil || counts[1] > 0 || math.Abs(counts[0]/size-0.25) > 0.01 {
			t.Errorf("counts %v, error %v", counts, err)
		}
	}
}

func TestBlockDrawsMatchScalarDraws(t *testing.T) {
	var scalarGenerator, blockGenerator Generator
	scalarGenerator.Seed(7)
	blockGenerator.Seed(7)
	normals, uniforms := make([]float64, 1000), make([]float64, 700)
	blockGenerator.FillNormal(normals)
	blockGenerator.FillUniform(uniforms)
	for i, x := range normals {
		expected := scalarGenerator.Normal()
		if x != expected {
			t.Fatalf("normal %d is %g, expected %g", i, x, expected)
		}
	}
	for i, x := range uniforms {
		expected := scalarGenerator.Uniform()
		if x != expected {
			t.Fatalf("uniform %d is %g, expected %g", i, x, expected)
		}
	}
}

func TestGuideAgreesWithSearch(t *testing.T) {
	var g Generator
	g.Seed(7)
	for _, probs := range [][]float64{
		{1}, {0, 1}, {0.5, 0.5}, {0.25, 0.5, 0.25}, {0.1, 0.2, 0, 0.7}, append(make([]float64, 300), 0.4, 0.6),
	} {
		d := NewCategorical(probs)
		for k := range uint32(len(d.guide)) {
			start := k << (32 - guideBits)
			for _, word := range []uint32{start - 1, start, start + 1, g.twister.Uint32()} {
				if d.lookupOutcome(word) != d.searchOutcome(word) {
					t.Errorf("%v at %#x: outcome %d, expected %d", probs, word, d.lookupOutcome(word),
						d.searchOutcome(word))
				}
			}
		}
	}
}
