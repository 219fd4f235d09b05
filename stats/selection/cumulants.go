package selection

import (
	"context"

	"chordal/graphs"
	"chordal/stats/hypergraph"
	"chordal/stats/nulldist"
	"chordal/stats/table"
)

// This file implements cumulantSource for each Family.

func computeStrataCumulants(counts *table.Counts, e Edge, conditioningSet []int) (nulldist.Cumulants, error) {
	strata, err := counts.Strata(e.U, e.V, conditioningSet)
	return nulldist.Deviance.Cumulants(strata), err
}

func (f LogLinear) computeEdgeCumulants(ctx context.Context, e edgeDeletion) (nulldist.Cumulants, error) {
	return e.sumOverGenerators(ctx, f.Counts.Total(), func(v int) int { return f.Counts.Dims()[v] - 1 },
		func(conditioningSet []int) (nulldist.Cumulants, error) {
			return computeStrataCumulants(f.Counts, e.Edge, conditioningSet)
		})
}

func (f LogLinear) computeInteractionCumulants(
	ctx context.Context, submodel, supermodel hypergraph.Class, g *graphs.Graph,
) (sum nulldist.Cumulants, isPresent bool, err error) {
	supermodel, err = listCompleteSubsets(ctx, supermodel, g)
	if err != nil || submodel.Includes(supermodel) {
		return sum, false, err
	}
	for _, component := range submodel.Decompose() {
		superclass := supermodel.Restrict(component.Vars)
		if component.Class.Includes(superclass) {
			continue
		}
		term, ok, err := nulldist.SimulateLogLinear(ctx, f.Counts, component.Class, superclass)
		if !ok && err == nil {
			term, err = subtractEdgeCumulants(ctx, f, component.Class, superclass)
		}
		if err != nil {
			return sum, true, err
		}
		sum = sum.AddScaled(1, term)
	}
	return sum, true, nil
}

// computeEdgeCumulants treats the common neighbours as regressors, which is exact in a decomposable model and
// otherwise the approximation of Eriksen (1996), with a second-order term for chordless cycles of length 4.
func (f Gaussian) computeEdgeCumulants(_ context.Context, e edgeDeletion) (nulldist.Cumulants, error) {
	regressorCount := float64(e.commonNeighbours.Len()) + sumOverSquares(e.graph, e.Edge, countOneSlope)/f.Sample.N
	return f.describeRegression(regressorCount).Cumulants(), nil
}

// computeInteractionCumulants returns no term, since a concentration graph determines its model.
func (f Gaussian) computeInteractionCumulants(
	context.Context, hypergraph.Class, hypergraph.Class, *graphs.Graph,
) (nulldist.Cumulants, bool, error) {
	return nulldist.Cumulants{}, false, nil
}

func (f ConditionalGaussian) computeEdgeCumulants(ctx context.Context, e edgeDeletion) (nulldist.Cumulants, error) {
	dims := f.Data.Counts.Dims()
	countSlopes := func(v int) int {
		if v < len(dims) {
			return dims[v] - 1
		}
		return 1
	}
	return e.sumOverGenerators(ctx, f.Data.Counts.Total(), countSlopes,
		func(conditioningSet []int) (sum nulldist.Cumulants, err error) {
			addRegression := func(regressors []int, df float64) {
				if df > 0 {
					sum = sum.AddScaled(1, f.describeRegression(regressors, df).Cumulants())
				}
			}
			if e.V >= len(dims) {
				regressors := append([]int{e.U}, conditioningSet...)
				addRegression(regressors, f.countCoefficients(regressors)-f.countCoefficients(conditioningSet))
				return sum, nil
			}
			// Two factors lose their interaction in the cells' probabilities, where the continuous variables act like
			// regressors, and in the regression of each continuous variable on the earlier ones.
			factors := f.selectFactors(conditioningSet)
			sum, err = computeStrataCumulants(f.Data.Counts, e.Edge, factors)
			n := f.Data.Counts.Total()
			sum = sum.Scale(n / max(1, n-float64(len(conditioningSet)-len(factors))))
			countCells := func(vars ...int) float64 { return f.countCoefficients(append(vars, factors...)) }
			df := countCells(e.U, e.V) - countCells(e.U) - countCells(e.V) + countCells()
			for end := len(factors); end < len(conditioningSet); end++ {
				addRegression(append([]int{e.U, e.V}, conditioningSet[:end]...), df)
			}
			return sum, err
		})
}

func (f ConditionalGaussian) computeInteractionCumulants(
	ctx context.Context, submodel, supermodel hypergraph.Class, g *graphs.Graph,
) (cumulants nulldist.Cumulants, isPresent bool, err error) {
	supermodel, err = listCompleteSubsets(ctx, supermodel, g)
	if err != nil || f.Data.Includes(submodel, supermodel) {
		return cumulants, false, err
	}
	cumulants, err = subtractEdgeCumulants(ctx, f, submodel, supermodel)
	return cumulants, true, err
}
