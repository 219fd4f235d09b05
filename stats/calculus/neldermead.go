package calculus

import (
	"math"
	"slices"

	"chordal/stats/linalg"
	"chordal/stats/special"
)

type vertex struct {
	x     []float64
	value float64
}

// NelderMead minimizes F from start by the method of Nelder and Mead, as in Nash (1990, algorithm 19).
// MaxIterations limits the number of evaluations.
func (p Problem) NelderMead(start []float64) (Minimum, error) {
	m, n := Minimum{EvaluationCount: 1}, len(start)
	simplex := []vertex{{slices.Clone(start), p.F(start)}}
	if !special.IsFinite(simplex[0].value) {
		return m, ErrInvalidStart
	}
	evaluateVertex := func(x []float64) vertex {
		m.EvaluationCount++
		value := p.F(x)
		if special.IsFinite(value) {
			return vertex{x, value}
		}
		return vertex{x, math.MaxFloat64}
	}
	// interpolateVertex evaluates the point (1-fraction)*a + fraction*b.
	interpolateVertex := func(a, b []float64, fraction float64) vertex {
		x := make([]float64, n)
		for i := range x {
			x[i] = (1-fraction)*a[i] + fraction*b[i]
		}
		return evaluateVertex(x)
	}
	step := 0.1 * linalg.MaxNorm(linalg.Column(start))
	if step == 0 {
		step = 0.1
	}
	for i := range n {
		x := slices.Clone(start)
		x[i] += step
		simplex = append(simplex, evaluateVertex(x))
	}
	tolerance, bestIndex := p.RelativeTolerance*(math.Abs(simplex[0].value)+p.RelativeTolerance), 0
	for {
		worstIndex := bestIndex
		for j, v := range simplex {
			if v.value > simplex[worstIndex].value {
				worstIndex = j
			}
			if v.value < simplex[bestIndex].value {
				bestIndex = j
			}
		}
		m.X, m.Value = simplex[bestIndex].x, simplex[bestIndex].value
		m.Converged = simplex[worstIndex].value <= m.Value+tolerance || m.Value <= p.AbsoluteTolerance
		if m.Converged || m.EvaluationCount > p.MaxIterations {
			return m, nil
		}
		centroid := computeCentroid(simplex, worstIndex)
		reflection := interpolateVertex(centroid, simplex[worstIndex].x, -1)
		isImproved := reflection.value < simplex[worstIndex].value
		if isImproved {
			simplex[worstIndex] = reflection
		}
		fraction := 0.5
		if reflection.value < m.Value {
			fraction = 2
		}
		trial := interpolateVertex(centroid, simplex[worstIndex].x, fraction)
		if trial.value < simplex[worstIndex].value {
			simplex[worstIndex] = trial
		} else if !isImproved {
			for j, v := range simplex {
				if j != bestIndex {
					simplex[j] = interpolateVertex(m.X, v.x, 0.5)
				}
			}
		}
	}
}

func computeCentroid(simplex []vertex, excludedIndex int) []float64 {
	centroid := make([]float64, len(simplex)-1)
	for i := range centroid {
		sum := -simplex[excludedIndex].x[i]
		for _, v := range simplex {
			sum += v.x[i]
		}
		centroid[i] = sum / float64(len(centroid))
	}
	return centroid
}
