package selection

import (
	"cmp"
	"context"
	"math"
	"slices"

	"chordal/graphs"
	"chordal/stats/hypergraph"
	"chordal/stats/nulldist"
)

// Calibrate returns test, the likelihood ratio test of submodel within supermodel, with a p-value that keeps its
// level. The classes must have the same variables. The p-value is computed on first use, and is the chi-squared one
// if ctx is cancelled by then.
//
// The deviance is a sum over the edges that supermodel loses one at a time. While the model stays decomposable, each
// term is a test in a clique, and is uncorrelated with the later ones given its margins, so their cumulants add. Any
// other term has approximate cumulants. Interactions that submodel lacks although it has their edges add a last term.
func Calibrate(ctx context.Context, family Family, test Test, submodel, supermodel hypergraph.Class) Test {
	source, ok := family.(cumulantSource)
	if !ok || math.IsInf(test.Statistic, 1) || math.IsInf(test.DF, 1) {
		return test
	}
	return test.withNull(func(df float64) nulldist.Distribution {
		null, err := computeComparisonNull(ctx, source, df, submodel, supermodel)
		if err != nil {
			return nil
		}
		return null
	})
}

// A cumulantSource is a Family that describes the null distributions of its deviances.
type cumulantSource interface {
	Family
	// computeEdgeCumulants returns the cumulants of the deviance for e.
	computeEdgeCumulants(ctx context.Context, e edgeDeletion) (nulldist.Cumulants, error)
	// computeInteractionCumulants returns the cumulants of the deviance of submodel within the part of supermodel
	// that has the same graph g, and whether those two models differ.
	computeInteractionCumulants(
		ctx context.Context, submodel, supermodel hypergraph.Class, g *graphs.Graph,
	) (cumulants nulldist.Cumulants, isPresent bool, err error)
}

// An edgeDeletion is the deletion of an edge from the model whose interactions are the subsets of the generators
// of class that are complete in graph.
type edgeDeletion struct {
	Edge
	class            hypergraph.Class
	graph            *graphs.Graph
	commonNeighbours graphs.Set
}

func computeComparisonNull(
	ctx context.Context, family cumulantSource, df float64, submodel, supermodel hypergraph.Class,
) (nulldist.Distribution, error) {
	// The mean deviance of a cell is concave in its expected count, and below 0.8 at a count of 1/4.
	const minDFPerCase, minDF = 4, 100
	if f, ok := family.(LogLinear); ok && len(supermodel) == 1 && df > minDF+minDFPerCase*f.Counts.Total() {
		return nil, nil
	}
	subgraph := graphs.FromSets(family.Len(), submodel)
	sum, hasInteractions, err := family.computeInteractionCumulants(ctx, submodel, supermodel, subgraph)
	if err != nil {
		return nil, err
	}
	supergraph := graphs.FromSets(family.Len(), supermodel)
	edges := listMissingEdges(supergraph, subgraph)
	if len(edges) == 1 && !hasInteractions && sumOverSquares(supergraph, edges[0], countOneSlope) == 0 {
		if test, ok := testInClique(family, supermodel, supergraph, edges[0]); ok {
			if test.calibration == nil {
				return nil, nil
			}
			return test.calibration.computeNull(df), nil
		}
	}
	// A Gaussian deviance is also the difference of those of independence within each model. That has fewer
	// approximate terms if submodel is sparse and only supermodel is decomposable.
	if _, ok := family.(Gaussian); ok && subgraph.CountEdges(graphs.Undirected) <= 2*len(edges) &&
		!subgraph.IsChordal() && supergraph.IsChordal() {
		return subtractEdgeCumulants(ctx, family, submodel, supermodel)
	}
	edgeSum, err := sumEdgeCumulants(ctx, family, supermodel, sortEdges(family, edges))
	return sum.AddScaled(1, edgeSum), err
}

// testInClique returns the test of e if one generator of class has e and all its common neighbours in g, and the test
// has a closed form.
func testInClique(family Family, class hypergraph.Class, g *graphs.Graph, e Edge) (test Test, ok bool) {
	conditioningSet := g.Neighbours(e.U).Intersection(g.Neighbours(e.V)).Members()
	if !class.Covers(slices.Sorted(slices.Values(append([]int{e.U, e.V}, conditioningSet...)))) {
		return test, false
	}
	test, err := family.Independence(e.U, e.V, conditioningSet)
	return test, err == nil
}

func countOneSlope(int) int { return 1 }

// sumOverSquares returns the sum of countSlopes(a) * countSlopes(b) over the chordless cycles e.U, a, b, e.V of g.
// Divided by the number of cases, it inflates the deviance for e like that many regressors.
func sumOverSquares(g *graphs.Graph, e Edge, countSlopes func(v int) int) (sum float64) {
	starts, ends := g.Neighbours(e.U).Difference(g.Neighbours(e.V)), g.Neighbours(e.V).Difference(g.Neighbours(e.U))
	starts.Remove(e.V)
	ends.Remove(e.U)
	for a := range starts.All() {
		for b := range g.Neighbours(a).Intersection(ends).All() {
			sum += float64(countSlopes(a) * countSlopes(b))
		}
	}
	return sum
}

func listMissingEdges(supergraph, subgraph *graphs.Graph) (edges []Edge) {
	for u := range supergraph.Len() {
		for v := range supergraph.Neighbours(u).Difference(subgraph.Neighbours(u)).All() {
			if u < v {
				edges = append(edges, Edge{u, v})
			}
		}
	}
	return edges
}

// sortEdges sorts edges by an order of their endpoints that depends on the data, but not on the numbering of the
// variables: by their total marginal deviance with the other endpoints, and then by their own likelihood.
func sortEdges(family Family, edges []Edge) []Edge {
	if len(edges) < 2 {
		return edges
	}
	endpointSet := graphs.NewSet(family.Len())
	for _, e := range edges {
		endpointSet.Add(e.U)
		endpointSet.Add(e.V)
	}
	endpoints := endpointSet.Members()
	deviances, logLiks := make([]float64, family.Len()), make([]float64, family.Len())
	for i, v := range endpoints {
		// A test or fit that fails contributes 0.
		score, _ := family.Fit(context.Background(), hypergraph.Class{{v}})
		logLiks[v] = score.LogLik
		for _, u := range endpoints[:i] {
			test, _ := family.Independence(u, v, nil)
			deviances[u], deviances[v] = deviances[u]+test.Statistic, deviances[v]+test.Statistic
		}
	}
	// Single precision makes values equal that differ by rounding error.
	slices.SortStableFunc(endpoints, func(u, v int) int {
		return cmp.Or(cmp.Compare(float32(1+deviances[u]), float32(1+deviances[v])),
			cmp.Compare(float32(logLiks[u]), float32(logLiks[v])))
	})
	ranks := make([]int, family.Len())
	for rank, v := range endpoints {
		ranks[v] = rank
	}
	computeKey := func(e Edge) int { return min(ranks[e.U], ranks[e.V])*len(ranks) + max(ranks[e.U], ranks[e.V]) }
	slices.SortFunc(edges, func(a, b Edge) int { return cmp.Compare(computeKey(a), computeKey(b)) })
	return edges
}

// sumEdgeCumulants returns the cumulants of the deviance for deleting edges from class. It deletes them in order, but
// defers those whose test has no closed form until no other remains.
func sumEdgeCumulants(
	ctx context.Context, family cumulantSource, class hypergraph.Class, edges []Edge,
) (sum nulldist.Cumulants, err error) {
	g, factors := graphs.FromSets(family.Len(), class), graphs.NewSet(family.Len())
	if mixed, ok := family.(Mixed); ok {
		factors = g.Set(mixed.Discrete()...)
	}
	for isForced := false; len(edges) > 0; {
		var deferredEdges []Edge
		completeSet := g.Set() // saves most tests of completeness
		for _, e := range edges {
			common := g.Neighbours(e.U).Intersection(g.Neighbours(e.V))
			hasClosedForm := (!factors.Has(e.U) || !factors.Has(e.V) || common.IsSubset(factors)) &&
				(common.IsSubset(completeSet) || g.IsComplete(common))
			if !hasClosedForm && !isForced {
				deferredEdges = append(deferredEdges, e)
				continue
			}
			term, err := family.computeEdgeCumulants(ctx, edgeDeletion{e, class, g, common})
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return sum, err
			}
			sum, completeSet = sum.AddScaled(1, term), g.Set()
			if hasClosedForm {
				completeSet = common
			}
			g.Remove(graphs.Undirected, e.U, e.V)
		}
		edges, isForced = deferredEdges, len(deferredEdges) == len(edges)
	}
	return sum, nil
}

// listCompleteSubsets returns the maximal subsets of the generators of class that are complete in g.
func listCompleteSubsets(ctx context.Context, class [][]int, g *graphs.Graph) (hypergraph.Class, error) {
	var subsets [][]int
	for _, generator := range class {
		if g.IsComplete(g.Set(generator...)) {
			subsets = append(subsets, generator)
			continue
		}
		cliques, err := hypergraph.FromGraph(ctx, g.Subgraph(generator))
		if err != nil {
			return nil, err
		}
		for _, clique := range cliques {
			subset := make([]int, len(clique))
			for i, index := range clique {
				subset[i] = generator[index]
			}
			subsets = append(subsets, subset)
		}
	}
	return hypergraph.Maximal(subsets), nil
}

// sumOverGenerators returns the cumulants for e, where computeInClique gives those for deleting its edge from the
// saturated model with conditioningSet. Each generator that has the edge contributes such a term, and their
// intersections are removed by inclusion and exclusion. A common neighbour in none of those generators acts like a
// regressor with countSlopes(v) coefficients, among caseCount cases.
func (e edgeDeletion) sumOverGenerators(
	ctx context.Context, caseCount float64, countSlopes func(v int) int,
	computeInClique func(conditioningSet []int) (nulldist.Cumulants, error),
) (nulldist.Cumulants, error) {
	var sets [][]int
	for _, generator := range e.class {
		if hypergraph.Contains(generator, []int{e.U, e.V}) {
			sets = append(sets, e.graph.Set(generator...).Intersection(e.commonNeighbours).Members())
		}
	}
	conditioningSets, err := listCompleteSubsets(ctx, sets, e.graph)
	if err != nil {
		return nulldist.Cumulants{}, err
	}
	cumulantsByClass := map[string]nulldist.Cumulants{}
	var sumOverSets func(class hypergraph.Class) nulldist.Cumulants
	sumOverSets = func(class hypergraph.Class) (sum nulldist.Cumulants) {
		key := class.Key()
		if cachedSum, ok := cumulantsByClass[key]; ok || err != nil {
			return cachedSum
		}
		if len(class) <= 1 {
			sum, err = computeInClique(class.Variables())
		} else {
			for i, set := range class {
				sum = sum.AddScaled(1, sumOverSets(class[i:i+1]))
				if i > 0 {
					sum = sum.AddScaled(-1, sumOverSets(class[:i].Restrict(set)))
				}
			}
		}
		cumulantsByClass[key] = sum
		return sum
	}
	sum, slopeCount := sumOverSets(conditioningSets), sumOverSquares(e.graph, e.Edge, countSlopes)/caseCount
	for v := range e.commonNeighbours.Difference(e.graph.Set(conditioningSets.Variables()...)).All() {
		slopeCount += float64(countSlopes(v))
	}
	return sum.Scale(caseCount / max(1, caseCount-slopeCount)), err
}

// subtractEdgeCumulants approximates the cumulants of the deviance of submodel within supermodel by the difference
// of those for deleting all their edges.
func subtractEdgeCumulants(
	ctx context.Context, family cumulantSource, submodel, supermodel hypergraph.Class,
) (nulldist.Cumulants, error) {
	superEdges := sortEdges(family,
		listMissingEdges(graphs.FromSets(family.Len(), supermodel), graphs.New(family.Len())))
	subgraph := graphs.FromSets(family.Len(), submodel)
	subEdges := slices.DeleteFunc(slices.Clone(superEdges), func(e Edge) bool { return !subgraph.IsAdjacent(e.U, e.V) })
	subSum, subErr := sumEdgeCumulants(ctx, family, submodel, subEdges)
	superSum, superErr := sumEdgeCumulants(ctx, family, supermodel, superEdges)
	difference := superSum.AddScaled(-1, subSum)
	if difference.Variance <= 0 {
		difference = nulldist.ChiSquaredCumulants(max(0, difference.Mean))
	}
	return difference, cmp.Or(subErr, superErr)
}
