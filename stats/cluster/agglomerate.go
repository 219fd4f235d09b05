package cluster

import (
	"context"
	"errors"
	"math"
	"slices"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/memory"
	"chordal/graphs/base/progress"
	"chordal/stats/special"
)

// A Linkage defines the distance between two clusters.
type Linkage uint8

// The linkages. WardSquared is Ward's criterion on the squares of the distances.
const (
	Ward Linkage = iota
	Single
	Complete
	Average
	McQuitty
	Median
	Centroid
	WardSquared
)

// Agglomerate clusters n cases by merging the two nearest clusters until one remains, updating distances by
// the formula of Lance and Williams (1967). Ties are resolved in favour of the first pair. distances is in
// the order that Distances returns.
func Agglomerate(ctx context.Context, n int, distances []float64, linkage Linkage) (Tree, error) {
	return AgglomerateClusters(ctx, slices.Repeat([]float64{1}, max(n, 0)), distances, linkage)
}

// AgglomerateClusters is Agglomerate for initial clusters that have initialSizes cases each.
func AgglomerateClusters(ctx context.Context, initialSizes, distances []float64, linkage Linkage) (Tree, error) {
	n := len(initialSizes)
	if n < 2 {
		return Tree{}, errors.New("must have n >= 2 objects to cluster")
	}
	d, err := linkage.initializeDissimilarities(ctx, distances)
	if err != nil {
		return Tree{}, err
	}
	// A cluster is stored at the index of its first case, with its nearest neighbour among the clusters of
	// higher index and the distance to that neighbour.
	activeClusters, nodeIDs, sizes := indices.Range(n), indices.Range(n), slices.Clone(initialSizes)
	nearestCluster, nearestDistance := make([]int, n), make([]float64, n)
	findNearest := func(position int) {
		i := activeClusters[position]
		nearestDistance[i] = math.Inf(1)
		for _, j := range activeClusters[position+1:] {
			x := d[PairIndex(n, i, j)]
			if x < nearestDistance[i] {
				nearestCluster[i], nearestDistance[i] = j, x
			}
		}
	}
	for position := 0; position < n && ctx.Err() == nil; position++ {
		findNearest(position)
	}
	var t Tree
	for len(activeClusters) > 1 && ctx.Err() == nil {
		progress.Report(ctx, "clusters merged", len(t.Merges), n-1)
		i := activeClusters[0]
		for _, k := range activeClusters {
			if nearestDistance[k] < nearestDistance[i] {
				i = k
			}
		}
		j, height := nearestCluster[i], nearestDistance[i]
		t.Merges = append(t.Merges, [2]int{min(nodeIDs[i], nodeIDs[j]), max(nodeIDs[i], nodeIDs[j])})
		t.Heights = append(t.Heights, height)
		if linkage == WardSquared {
			t.Heights[len(t.Heights)-1] = math.Sqrt(height)
		}
		removedPosition, _ := slices.BinarySearch(activeClusters, j)
		activeClusters = slices.Delete(activeClusters, removedPosition, removedPosition+1)
		for _, k := range activeClusters {
			if k != i {
				ik := PairIndex(n, min(i, k), max(i, k))
				d[ik] = linkage.updateDistance(d[ik], d[PairIndex(n, min(j, k), max(j, k))], height, sizes[i],
					sizes[j], sizes[k])
				if k < i && d[ik] < nearestDistance[k] {
					nearestCluster[k], nearestDistance[k] = i, d[ik]
				}
			}
		}
		nodeIDs[i], sizes[i] = n+len(t.Merges)-1, sizes[i]+sizes[j]
		for position, k := range activeClusters {
			if (nearestCluster[k] == i || nearestCluster[k] == j) && ctx.Err() == nil {
				findNearest(position)
			}
		}
	}
	return t, ctx.Err()
}

// initializeDissimilarities returns a working copy of distances, squared if l is WardSquared.
func (l Linkage) initializeDissimilarities(ctx context.Context, distances []float64) ([]float64, error) {
	const cancellationCheckInterval = 1 << 16
	if err := memory.Check(8 * float64(len(distances))); err != nil {
		return nil, err
	}
	d := make([]float64, len(distances))
	for i, x := range distances {
		if l == WardSquared {
			x *= x
		}
		d[i] = x
		if !special.IsFinite(x) {
			return nil, errors.New("the distances must not be missing or infinite")
		} else if i%cancellationCheckInterval == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return d, nil
}

// updateDistance returns the distance from a cluster of size k to the union of clusters of sizes i and j, given the
// pairwise distances ik, jk and ij.
func (l Linkage) updateDistance(ik, jk, ij, i, j, k float64) float64 {
	switch l {
	case Single:
		return min(ik, jk)
	case Complete:
		return max(ik, jk)
	case Average:
		return (i*ik + j*jk) / (i + j)
	case McQuitty:
		return (ik + jk) / 2
	case Median:
		return (ik + jk - ij/2) / 2
	case Centroid:
		return (i*ik + j*jk - i*j*ij/(i+j)) / (i + j)
	}
	return ((i+k)*ik + (j+k)*jk - k*ij) / (i + j + k)
}
