package learn

import (
	"fmt"

	"chordal/graphs"
	"chordal/stats/linalg"
	"chordal/stats/rng"
)

// A LinearDAG is a recursive system of linear equations, each with an error term of its own.
type LinearDAG struct {
	*graphs.Graph
	Weights linalg.Matrix // element (u, v) is the coefficient of u in the equation of v
}

// DrawWeightedArcs returns the arcs of a random DAG in which each node points to each later one with the specified
// probability, and their weights, which are uniform between minWeight and maxWeight.
func DrawWeightedArcs(
	generator *rng.Generator, nodeCount int, probability, minWeight, maxWeight float64,
) (arcs []Arc, weights []float64) {
	for u := range nodeCount - 1 {
		laterCount := nodeCount - 1 - u
		childCount := int(generator.Binomial(float64(laterCount), probability))
		offsets := make([]int, childCount)
		if laterCount > 1 {
			offsets = generator.Sample(laterCount, childCount, false)
		}
		for _, offset := range offsets {
			weight := minWeight
			if maxWeight > minWeight {
				weight += (maxWeight - minWeight) * generator.Uniform()
			}
			arcs, weights = append(arcs, Arc{u, u + 1 + offset}), append(weights, weight)
		}
	}
	return arcs, weights
}

// Propagate returns the values of the variables, given errorTerms with a row for each case.
func (d LinearDAG) Propagate(errorTerms linalg.Matrix) (linalg.Matrix, error) {
	order, err := d.TopologicalOrder()
	x := errorTerms.Clone()
	for _, v := range order {
		for u := range d.Parents(v).All() {
			linalg.AddScaled(x.Col(v), d.Weights.At(u, v), x.Col(u))
		}
	}
	return x, err
}

// ComputeTotalEffects returns the matrix whose element (u, v) is the total effect of u on v.
func (d LinearDAG) ComputeTotalEffects() (linalg.Matrix, error) {
	return d.Propagate(linalg.Identity(d.Len()))
}

// ComputeCovariance returns the covariance matrix for independent errors with the specified variances.
func (d LinearDAG) ComputeCovariance(errorVariances []float64) (linalg.Matrix, error) {
	effects, err := d.ComputeTotalEffects()
	return linalg.Mul(effects.Transpose().ScaleColumns(errorVariances), effects), err
}

// ComputeAdjustedEffect returns the coefficient of x in the regression of y on x and adjustmentSet.
func (g Gaussian) ComputeAdjustedEffect(x, y int, adjustmentSet []int) (float64, error) {
	xx, xy, _ := g.computeResidualProducts(x, y, adjustmentSet)
	if xx <= 0 {
		return 0, fmt.Errorf("the effect of variable %d is undefined: it is a linear function of the adjustment set",
			x+1)
	}
	return xy / xx, nil
}
