package learn

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"chordal/graphs"
	"chordal/graphs/base/parallel"
	"chordal/graphs/base/progress"
	"chordal/stats/linalg"
)

// ComputePairWeights returns the symmetric matrix of weight(u, v) for each pair of n variables.
func ComputePairWeights(ctx context.Context, n int, weight func(u, v int) (float64, error)) (linalg.Matrix, error) {
	weights := linalg.New(n, n)
	var doneCount atomic.Int64
	err := parallel.Try(ctx, n, func(v int) error {
		progress.Report(ctx, "pairs weighed", int(doneCount.Add(int64(v)))-v, n*(n-1)/2)
		for u := range v {
			w, err := weight(u, v)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			weights.Set(u, v, w)
			weights.Set(v, u, w)
		}
		return nil
	})
	return weights, err
}

// computeMutualInformation returns twice the number of cases times the mutual information of u and v given
// conditioningSet.
func computeMutualInformation(data Data, u, v int, conditioningSet ...int) (float64, error) {
	if d, ok := data.(*Incomplete); ok {
		return d.computeInformation(u, v, conditioningSet)
	}
	test, err := data.Test(LikelihoodRatio, u, v, conditioningSet)
	return test.Statistic, err
}

// MaximumSpanningForest returns, in decreasing order of weight, the edges of a maximum spanning forest among
// the pairs whose entry in the symmetric matrix weights exceeds minWeight (Prim 1957). It connects
// discreteNodes first, so that no path between two of them contains a continuous node, which keeps a mixed
// model strongly decomposable (Edwards, de Abreu and Labouriau 2010).
func MaximumSpanningForest(weights linalg.Matrix, minWeight float64, discreteNodes []int) (forest []Arc) {
	type weightedArc struct {
		Arc
		weight float64
	}
	compareByWeight := func(a, b weightedArc) int { return cmp.Or(cmp.Compare(b.weight, a.weight), a.Compare(b.Arc)) }
	// bestArcs holds, for each pending node, its maximum-weight arc to a node in the forest.
	var selectedArcs []weightedArc
	bestArcs := slices.Repeat([]weightedArc{{weight: minWeight}}, weights.Rows)
	for _, pendingNodes := range [][]int{
		slices.Clone(discreteNodes),
		graphs.FullSet(weights.Rows).Difference(graphs.NewSet(weights.Rows, discreteNodes...)).Members(),
	} {
		for len(pendingNodes) > 0 {
			v := slices.MinFunc(pendingNodes, func(u, v int) int { return compareByWeight(bestArcs[u], bestArcs[v]) })
			pendingNodes = slices.DeleteFunc(pendingNodes, func(u int) bool { return u == v })
			if bestArcs[v].weight > minWeight {
				selectedArcs = append(selectedArcs, bestArcs[v])
			}
			for u, weight := range weights.Col(v) {
				l := weightedArc{Arc{min(u, v), max(u, v)}, weight}
				if weight >= bestArcs[u].weight && compareByWeight(l, bestArcs[u]) < 0 {
					bestArcs[u] = l
				}
			}
		}
	}
	for _, l := range slices.SortedFunc(slices.Values(selectedArcs), compareByWeight) {
		forest = append(forest, l.Arc)
	}
	return forest
}

// ChowLiu returns the maximum likelihood tree for data under constraints (Chow and Liu 1968).
func ChowLiu(ctx context.Context, data Data, constraints ArcConstraints) (*graphs.Graph, error) {
	edges, err := findConstrainedForest(ctx, data, constraints)
	if err != nil {
		return nil, err
	}
	tree := graphs.New(data.Len())
	for _, a := range edges {
		tree.Add(graphs.Undirected, a.From, a.To)
	}
	return tree, nil
}

// findConstrainedForest returns the edges of a spanning forest that satisfies constraints and has maximum mutual
// information given conditioningSet. The variables in conditioningSet are isolated.
func findConstrainedForest(
	ctx context.Context, data Data, constraints ArcConstraints, conditioningSet ...int,
) ([]Arc, error) {
	weights, err := ComputePairWeights(ctx, data.Len(), func(u, v int) (float64, error) {
		switch {
		case constraints.requiresPair(u, v):
			return math.Inf(1), nil
		case !constraints.allowsPair(u, v), slices.Contains(conditioningSet, u), slices.Contains(conditioningSet, v):
			return math.Inf(-1), nil
		}
		return computeMutualInformation(data, u, v, conditioningSet...)
	})
	if err != nil {
		return nil, err
	}
	forest := MaximumSpanningForest(weights, math.Inf(-1), nil)
	for _, a := range constraints.listRequiredArcs() {
		if !slices.Contains(forest, a) && !slices.Contains(forest, a.Reverse()) {
			return nil, errors.New("the required edges form a cycle, so no tree has them all")
		}
	}
	return forest, nil
}

// LearnAugmentingTree returns the maximum likelihood tree under constraints on the variables other than class, with
// class as a parent of them all. Its arcs are directed away from root (Friedman, Geiger and Goldszmidt 1997).
func LearnAugmentingTree(
	ctx context.Context, data Data, constraints ArcConstraints, class, root int,
) (tree []Arc, err error) {
	edges, err := findConstrainedForest(ctx, data, constraints, class)
	if err != nil {
		return nil, err
	}
	if len(edges) < data.Len()-2 {
		return nil, errors.New("the forbidden edges disconnect the explanatory variables, so no tree spans them")
	}
	var from, to []int
	for _, a := range edges {
		from, to = append(from, a.From), append(to, a.To)
	}
	search := graphs.NewNetwork(data.Len(), from, to, false).Search(root, graphs.All, nil)
	for _, v := range search.Order[1:] {
		tree = append(tree, Arc{search.Predecessor[v].Node, v})
	}
	return tree, nil
}

// Aracne returns the graph in which two variables are adjacent unless a third has greater mutual information
// with each of them than they have with each other (Margolin and others 2006), subject to constraints.
func Aracne(ctx context.Context, data Data, constraints ArcConstraints) (*graphs.Graph, error) {
	weights, err := ComputePairWeights(ctx, data.Len(), func(u, v int) (float64, error) {
		return computeMutualInformation(data, u, v)
	})
	g := graphs.New(data.Len())
	for v := 0; v < data.Len() && err == nil; v++ {
		progress.Report(ctx, "nodes joined", v, data.Len())
		for u := range v {
			isDirect, pairWeight, weightsToV := true, weights.At(u, v), weights.Col(v)
			for thirdNode, weight := range weights.Col(u) {
				if weight > pairWeight && weightsToV[thirdNode] > pairWeight {
					isDirect = false
					break
				}
			}
			if constraints.requiresPair(u, v) || isDirect && constraints.allowsPair(u, v) {
				g.Add(graphs.Undirected, u, v)
			}
		}
		err = ctx.Err()
	}
	return g, err
}
