package graphs

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/memory"
	"chordal/graphs/base/parallel"
	"chordal/graphs/base/progress"
)

// batchCount is fixed, so that the order of summation does not depend on the number of cores.
const batchCount = 32

// Betweenness returns, for each node, the fraction of the shortest paths between two other nodes that pass
// through it, summed over ordered pairs (Brandes 2001).
func (net *Network) Betweenness(ctx context.Context, mode Mode, weights []float64) ([]float64, error) {
	return net.sumOverSources(ctx, mode, weights, net.n, func(total []float64, paths shortestPathDAG) {
		for _, v := range paths.visitOrder[1:] {
			total[v] += paths.dependencies[v]
		}
	})
}

// EdgeBetweenness is Betweenness for each edge. It includes the paths that start or end at the edge's
// endpoints.
func (net *Network) EdgeBetweenness(ctx context.Context, mode Mode, weights []float64) ([]float64, error) {
	// A link does not store its edge index, which would slow Betweenness by a third, so parallel edges
	// accumulate on the first of them.
	index := net.ensureIndex(mode)
	sums, err := net.sumOverSources(ctx, mode, weights, len(net.from), func(total []float64, paths shortestPathDAG) {
		for _, l := range paths.links {
			total[net.FindEdge(int(l.from), int(l.to), mode)] += paths.computeLinkDependency(l)
		}
	})
	for v := 0; v < net.n && err == nil; v++ {
		for start, end := index.starts[v], index.starts[v]; start < index.starts[v+1]; start = end {
			for end < index.starts[v+1] && index.nodes[end] == index.nodes[start] {
				end++
			}
			if int(index.nodes[start]) > v || net.directed && mode != All {
				distributeOverParallelEdges(sums, index.edges[start:end], weights)
			}
		}
	}
	return sums, err
}

// distributeOverParallelEdges divides sums[edges[0]] equally among the parallel edges of minimum weight.
func distributeOverParallelEdges(sums []float64, edges []int32, weights []float64) {
	if len(edges) == 1 {
		return
	}
	sum := sums[edges[0]]
	sums[edges[0]] = 0
	if weights != nil {
		minWeightEdge := slices.MinFunc(edges, func(e, f int32) int { return cmp.Compare(weights[e], weights[f]) })
		edges = slices.DeleteFunc(slices.Clone(edges), func(e int32) bool {
			return weights[e] > weights[minWeightEdge]
		})
	}
	for _, e := range edges {
		sums[e] = sum / float64(len(edges))
	}
}

// A shortestPathDAG holds the shortest paths from the source visitOrder[0].
type shortestPathDAG struct {
	visitOrder []int
	links      []link
	// per node: the number of shortest paths to it, and the source's dependency on it
	pathCounts, dependencies []float64
}

func (p *shortestPathDAG) computeLinkDependency(l link) float64 {
	return p.pathCounts[l.from] / p.pathCounts[l.to] * (1 + p.dependencies[l.to])
}

// sumOverSources calls accumulate on the shortest paths from every source node, and returns the sum of the
// totals, each of size length.
func (net *Network) sumOverSources(
	ctx context.Context, mode Mode, weights []float64, length int,
	accumulate func(total []float64, paths shortestPathDAG),
) ([]float64, error) {
	const bytesPerNumber = 8
	if err := memory.Check(batchCount * bytesPerNumber * float64(length)); err != nil {
		return nil, err
	}
	net.ensureIndex(mode) // build the index before the workers read it concurrently
	net.ensureIndex(mode.reverse())
	totals, batchSize := make([][]float64, batchCount), (net.n+batchCount-1)/batchCount
	finders := make([]linkFinder, parallel.WorkerCount())
	var completedCount atomic.Int64
	err := parallel.For(ctx, batchCount, func(worker, batch int) {
		if finders[worker] == nil {
			finders[worker] = net.newLinkFinder(mode, weights)
		}
		total := make([]float64, length)
		paths := shortestPathDAG{pathCounts: make([]float64, net.n), dependencies: make([]float64, net.n)}
		for source := batch * batchSize; source < min((batch+1)*batchSize, net.n) && ctx.Err() == nil; source++ {
			paths.visitOrder, paths.links = finders[worker](source)
			countPaths(paths.pathCounts, source, paths.links)
			for _, l := range slices.Backward(paths.links) {
				paths.dependencies[l.from] += paths.computeLinkDependency(l)
			}
			accumulate(total, paths)
			for _, v := range paths.visitOrder {
				paths.dependencies[v], paths.pathCounts[v] = 0, 0
			}
			progress.Report(ctx, "nodes searched from", int(completedCount.Add(1)), net.n)
		}
		totals[batch] = total
	})
	sums := make([]float64, length)
	for _, total := range totals {
		for v, contribution := range total {
			sums[v] += contribution
		}
	}
	return sums, err
}

// A linkFinder returns the nodes reachable from source, and the links in the order of appendLinks. The next
// call overwrites both slices.
type linkFinder func(source int) (visitOrder []int, links []link)

func (net *Network) newLinkFinder(mode Mode, weights []float64) linkFinder {
	index := net.ensureIndex(mode)
	links := make([]link, len(index.nodes)+1)
	if weights != nil {
		s := net.newSearch(mode, weights)
		return func(source int) ([]int, []link) {
			s.run(source)
			return s.Order, s.appendLinks(links[:0])
		}
	}
	const unvisited = math.MaxInt32
	depths, queue := slices.Repeat([]int32{unvisited}, net.n), make([]int, net.n+1)
	return func(source int) ([]int, []link) {
		queueLength, linkCount := 1, 0
		queue[0], depths[source] = source, 0
		for next := 0; next < queueLength; next++ {
			v := queue[next]
			nextDepth := depths[v] + 1
			// Branchless append: each step is stored and the length advances conditionally, since a branch
			// would be mispredicted.
			for _, w := range index.neighbours(v) {
				depth := depths[w]
				queue[queueLength], links[linkCount], depths[w] = int(w), link{int32(v), w}, min(depth, nextDepth)
				queueLength = queueLength + indices.OneIf(depth == unvisited)
				linkCount = linkCount + indices.OneIf(depth >= nextDepth)
			}
		}
		for _, v := range queue[:queueLength] {
			depths[v] = unvisited
		}
		return queue[:queueLength], links[:linkCount]
	}
}

// PageRank returns the stationary distribution of a random walk that follows an edge, in proportion to its
// weight, with probability damping, and otherwise or at a sink teleports to a node in proportion to
// teleportWeights (Brin and Page 1998). Nil weights and nil teleportWeights are all 1.
func (net *Network) PageRank(
	ctx context.Context, mode Mode, weights []float64, damping float64, teleportWeights []float64,
) ([]float64, error) {
	const bytesPerEdge = 72
	if err := memory.Check(bytesPerEdge * float64(len(net.from))); err != nil {
		return nil, err
	}
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(net.from))
	}
	// An edge that is traversable in both directions is listed once per direction.
	from, to := net.from, net.to
	if mode == All || !net.directed {
		from, to, weights = slices.Concat(from, to), slices.Concat(to, from), slices.Concat(weights, weights)
	} else if mode == In {
		from, to = to, from
	}
	outWeights, transitionProbabilities := make([]float64, net.n), make([]float64, len(from))
	for e, u := range from {
		outWeights[u] += weights[e]
	}
	for e, u := range from {
		if weights[e] > 0 {
			transitionProbabilities[e] = damping * weights[e] / outWeights[u]
		}
	}
	if teleportWeights == nil {
		teleportWeights = slices.Repeat([]float64{1}, net.n)
	}
	teleportTotal := 0.0
	for _, weight := range teleportWeights {
		teleportTotal += weight
	}
	rank, nextRank := slices.Repeat([]float64{1 / float64(net.n)}, net.n), make([]float64, net.n)
	// Each iteration multiplies the error by at most damping.
	for errorBound, change := 1.0, 1.0; min(errorBound, change) > 1e-15 && ctx.Err() == nil; errorBound *= damping {
		clear(nextRank)
		for e, u := range from {
			nextRank[to[e]] += rank[u] * transitionProbabilities[e]
		}
		teleportMass := 1.0
		for _, mass := range nextRank {
			teleportMass -= mass
		}
		change = 0
		for v := range nextRank {
			nextRank[v] += teleportMass * teleportWeights[v] / teleportTotal
			change += math.Abs(nextRank[v] - rank[v])
		}
		rank, nextRank = nextRank, rank
	}
	return rank, ctx.Err()
}

// ErrNoConvergence reports that an iterative method did not converge.
var ErrNoConvergence = errors.New("the iteration did not converge")

// EigenCentrality returns the largest eigenvalue of the adjacency matrix, ignoring directions, and its
// eigenvector scaled to a maximum of 1. Nil weights are all 1, and none may be negative. Each iteration
// maximizes the Rayleigh quotient over the span of the current vector, its residual and the previous step
// (Knyazev 2001), which needs about the square root of the power method's iteration count.
func (net *Network) EigenCentrality(
	ctx context.Context, weights []float64,
) (scores []float64, eigenvalue float64, err error) {
	const tolerance, noiseThreshold = 1e-13, 1e-8
	if net.n == 0 {
		return nil, 0, nil
	}
	scores = slices.Repeat([]float64{1 / math.Sqrt(float64(net.n))}, net.n)
	var step []float64
	for iteration := 0; ; iteration++ {
		progress.Report(ctx, "rounds", iteration, 0)
		residual := net.multiplyAdjacency(weights, scores)
		eigenvalue = floats.Dot(scores, residual) / floats.Dot(scores, scores)
		floats.AddScaled(residual, -eigenvalue, scores)
		// The second term is the rounding error of the sums themselves.
		if math.Sqrt(floats.Dot(residual, residual)) <= eigenvalue*(tolerance+1e-16*float64(net.n)) {
			break
		}
		if ctx.Err() != nil || iteration > 10_000+100*net.n {
			return nil, 0, cmp.Or(ctx.Err(), ErrNoConvergence)
		}
		scores, step, err = net.maximizeRayleighQuotient(weights, orthonormalize(scores, residual, step), eigenvalue)
		if err != nil {
			return nil, 0, err
		}
	}
	for v, score := range scores {
		scores[v] = math.Abs(score)
	}
	maxScore := floats.Max(scores)
	for _, component := range net.Components() { // a component with a smaller eigenvalue contains only rounding error
		isNoise := !slices.ContainsFunc(component, func(v int) bool { return scores[v] > noiseThreshold*maxScore })
		for _, v := range component {
			scores[v] /= maxScore
			if isNoise {
				scores[v] = 0
			}
		}
	}
	return scores, eigenvalue, nil
}

func (net *Network) multiplyAdjacency(weights, x []float64) []float64 {
	product := make([]float64, net.n)
	for e, u := range net.from {
		v, weight := net.to[e], 1.0
		if weights != nil {
			weight = weights[e]
		}
		product[u] += weight * x[v]
		product[v] += weight * x[u]
	}
	return product
}

// orthonormalize applies Gram-Schmidt orthonormalization to vectors in place. It omits any vector that is nil or
// lies in the span of the preceding ones.
func orthonormalize(vectors ...[]float64) (basis [][]float64) {
	for _, x := range vectors {
		initialNorm := math.Sqrt(floats.Dot(x, x))
		for pass := 0; pass < 2 && x != nil; pass++ { // the second pass removes the rounding error of the first
			for _, basisVector := range basis {
				floats.AddScaled(x, -floats.Dot(x, basisVector), basisVector)
			}
		}
		norm := math.Sqrt(floats.Dot(x, x))
		if norm > 1e-10*initialNorm {
			floats.Scale(1/norm, x)
			basis = append(basis, x)
		}
	}
	return basis
}

// maximizeRayleighQuotient returns the unit vector in the span of basis with the maximum Rayleigh quotient, and its
// component orthogonal to basis[0]. The parameter quotient is the Rayleigh quotient of basis[0].
func (net *Network) maximizeRayleighQuotient(
	weights []float64, basis [][]float64, quotient float64,
) (ritzVector, step []float64, err error) {
	projection := mat.NewSymDense(len(basis), nil)
	projection.SetSym(0, 0, quotient)
	for i := 1; i < len(basis); i++ {
		product := net.multiplyAdjacency(weights, basis[i])
		for j, y := range basis[:i+1] {
			projection.SetSym(i, j, floats.Dot(product, y))
		}
	}
	var eigen mat.EigenSym
	var vectors mat.Dense
	if !eigen.Factorize(projection, true) {
		return nil, nil, ErrNoConvergence
	}
	eigen.VectorsTo(&vectors)
	coefficients := mat.Col(nil, len(basis)-1, &vectors) // the eigenvalues are in ascending order
	step = make([]float64, net.n)
	for i := 1; i < len(basis); i++ {
		floats.AddScaled(step, coefficients[i], basis[i])
	}
	return floats.AddScaledTo(make([]float64, net.n), step, coefficients[0], basis[0]), step, nil
}
