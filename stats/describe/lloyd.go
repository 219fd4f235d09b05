package describe

import (
	"context"
	"math"
	"slices"

	"chordal/stats/linalg"
)

// KMeansLloyd is KMeans by the method of Lloyd (1982): each iteration assigns every case to its nearest
// centre and then recomputes the centres. It stops when no assignment changes, or after maxIterations.
// Iterations is maxIterations + 1 if it did not converge.
func KMeansLloyd(ctx context.Context, cases, centres linalg.Matrix, maxIterations int) (Clusters, error) {
	c := Clusters{Assignments: slices.Repeat([]int{-1}, cases.Cols), Centres: centres}
	for c.Iterations = 1; c.Iterations <= maxIterations; c.Iterations++ {
		hasChanged, err := c.reassignCases(ctx, cases)
		if err != nil {
			return c, err
		}
		if !hasChanged {
			c.Converged = true
			break
		}
	}
	c.computeWithinSumsOfSquares(cases)
	return c, nil
}

// KMeansMacQueen is KMeansLloyd by the method of MacQueen (1967): after the initial assignment, the two
// affected centres are updated as soon as a case is transferred.
func KMeansMacQueen(ctx context.Context, cases, centres linalg.Matrix, maxIterations int) (Clusters, error) {
	c := Clusters{Assignments: slices.Repeat([]int{-1}, cases.Cols), Centres: centres}
	if _, err := c.reassignCases(ctx, cases); err != nil {
		return c, err
	}
	for c.Iterations = 1; c.Iterations <= maxIterations; c.Iterations++ {
		c.Converged = true
		for i, currentCluster := range c.Assignments {
			if i%256 == 0 && ctx.Err() != nil {
				return c, ctx.Err()
			}
			nearestCluster := c.findNearestCluster(cases.Col(i))
			if nearestCluster != currentCluster && c.Sizes[currentCluster] > 1 {
				c.updateCluster(currentCluster, cases.Col(i), -1)
				c.updateCluster(nearestCluster, cases.Col(i), 1)
				c.Assignments[i], c.Converged = nearestCluster, false
			}
		}
		if c.Converged {
			break
		}
	}
	c.computeWithinSumsOfSquares(cases)
	return c, nil
}

// reassignCases assigns each column of cases to its nearest centre, and then replaces the centres by the
// cluster means.
func (c *Clusters) reassignCases(ctx context.Context, cases linalg.Matrix) (hasChanged bool, err error) {
	next := Clusters{Sizes: make([]int, c.Centres.Cols), Centres: linalg.New(cases.Rows, c.Centres.Cols)}
	for i, currentCluster := range c.Assignments {
		if i%256 == 0 && ctx.Err() != nil {
			return false, ctx.Err()
		}
		c.Assignments[i] = c.findNearestCluster(cases.Col(i))
		hasChanged = hasChanged || c.Assignments[i] != currentCluster
		next.updateCluster(c.Assignments[i], cases.Col(i), 1)
	}
	if slices.Contains(next.Sizes, 0) {
		return false, errEmptyCluster
	}
	c.Sizes, c.Centres = next.Sizes, next.Centres
	return hasChanged, nil
}

func (c *Clusters) findNearestCluster(x []float64) (nearestCluster int) {
	minDistance := math.Inf(1)
	for cluster := range c.Centres.Cols {
		distance := computeSquaredDistance(x, c.Centres.Col(cluster))
		if distance < minDistance {
			nearestCluster, minDistance = cluster, distance
		}
	}
	return nearestCluster
}
