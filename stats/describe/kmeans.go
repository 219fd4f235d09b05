package describe

import (
	"context"
	"errors"
	"math"
	"slices"

	"chordal/stats/linalg"
)

var errEmptyCluster = errors.New("empty cluster: try a better set of initial centers")

// Clusters is a partition of cases. Each column of Centres is the centre of one cluster.
type Clusters struct {
	Assignments, Sizes  []int
	Centres             linalg.Matrix
	WithinSumsOfSquares []float64 // of each cluster
	Iterations          int
	Converged           bool
}

func computeSquaredDistance(a, b []float64) (sum float64) {
	for i, v := range a {
		sum += (v - b[i]) * (v - b[i])
	}
	return sum
}

// KMeans clusters the columns of cases, starting from centres, by the method of Hartigan and Wong (1979): a
// case is transferred whenever that lowers the total sum of squares. Each of at most maxIterations iterations
// tries every cluster once, and then only each case's second-nearest cluster until no case is transferred.
func KMeans(ctx context.Context, cases, centres linalg.Matrix, maxIterations int) (Clusters, error) {
	k := centres.Cols
	c := Clusters{Assignments: make([]int, cases.Cols), Sizes: make([]int, k), Centres: linalg.New(cases.Rows, k)}
	findMinCostCluster := func(excludedCluster int, cost func(cluster int) float64) (bestCluster int) {
		minCost := math.Inf(1)
		for cluster := range k {
			v := cost(cluster)
			if cluster != excludedCluster && v < minCost {
				bestCluster, minCost = cluster, v
			}
		}
		return bestCluster
	}
	for i := range c.Assignments {
		if ctx.Err() != nil {
			return c, ctx.Err()
		}
		c.Assignments[i] = findMinCostCluster(-1, func(cluster int) float64 {
			return computeSquaredDistance(cases.Col(i), centres.Col(cluster))
		})
		c.updateCluster(c.Assignments[i], cases.Col(i), 1)
	}
	if slices.Contains(c.Sizes, 0) {
		return c, errEmptyCluster
	}
	secondNearestCluster := make([]int, len(c.Assignments))
	transferCases := func(tryAllClusters bool) (hasMoved bool) {
		for i, currentCluster := range c.Assignments {
			if i%256 == 0 && ctx.Err() != nil {
				return false
			}
			x := cases.Col(i)
			if tryAllClusters {
				secondNearestCluster[i] = findMinCostCluster(currentCluster, func(cluster int) float64 {
					return c.computeTransferCost(cluster, x, 1)
				})
			}
			candidateCluster := secondNearestCluster[i]
			if candidateCluster != currentCluster && c.Sizes[currentCluster] > 1 &&
				c.computeTransferCost(candidateCluster, x, 1) < c.computeTransferCost(currentCluster, x, -1)*(1-1e-12) {
				c.updateCluster(currentCluster, x, -1)
				c.updateCluster(candidateCluster, x, 1)
				c.Assignments[i], secondNearestCluster[i], hasMoved = candidateCluster, currentCluster, true
			}
		}
		return hasMoved
	}
	const maxQuickTransfers = 50
	for ; !c.Converged && c.Iterations < maxIterations; c.Iterations++ {
		c.Converged = !transferCases(true)
		for quickTransferCount := 0; quickTransferCount < maxQuickTransfers && !c.Converged && transferCases(false); {
			quickTransferCount++
		}
	}
	c.computeWithinSumsOfSquares(cases)
	return c, ctx.Err()
}

func (c *Clusters) computeWithinSumsOfSquares(cases linalg.Matrix) {
	c.WithinSumsOfSquares = make([]float64, c.Centres.Cols)
	for i, cluster := range c.Assignments {
		c.WithinSumsOfSquares[cluster] += computeSquaredDistance(cases.Col(i), c.Centres.Col(cluster))
	}
}

// computeTransferCost returns the magnitude of the change in the cluster's sum of squares when x is added
// (direction 1) or removed (direction -1).
func (c *Clusters) computeTransferCost(cluster int, x []float64, direction int) float64 {
	return computeSquaredDistance(x,
		c.Centres.Col(cluster)) * float64(c.Sizes[cluster]) / float64(c.Sizes[cluster]+direction)
}

func (c *Clusters) updateCluster(cluster int, x []float64, direction int) {
	c.Sizes[cluster] += direction
	centre := c.Centres.Col(cluster)
	for j, v := range x {
		centre[j] += float64(direction) * (v - centre[j]) / float64(c.Sizes[cluster])
	}
}

// TotalSumOfSquares returns the sum of the squared distances of the rows of x from their mean.
func TotalSumOfSquares(x linalg.Matrix) float64 {
	norm := linalg.FrobeniusNorm(linalg.CentreColumns(x, linalg.ColumnMeans(x)))
	return norm * norm
}
