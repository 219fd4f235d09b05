// Package cluster measures the distances between cases and groups them into
// a hierarchy.
package cluster

import (
	"context"
	"fmt"
	"math"

	"chordal/graphs/base/memory"
	"chordal/graphs/base/progress"
)

// A Metric defines how the differences in each variable combine into a distance.
type Metric uint8

// The metrics.
const (
	Euclidean Metric = iota
	Maximum
	Manhattan
	Canberra
	Binary
	Minkowski
)

// Distances returns the distance between each pair of rows, in the order (0,1), (0,2), ..., (1,2), .... A
// variable with a NaN is omitted for that pair, and a sum is scaled up to compensate. Only Minkowski uses
// power.
func Distances(ctx context.Context, rows [][]float64, metric Metric, power float64) ([]float64, error) {
	n := len(rows)
	if metric == Minkowski && !(power > 0) {
		return nil, fmt.Errorf("the power of the Minkowski distance must be positive, not %g", power)
	}
	if err := memory.Check(4 * float64(n) * float64(n)); err != nil {
		return nil, err
	}
	distances := make([]float64, 0, n*max(n-1, 0)/2)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		progress.Report(ctx, "cases compared", i, n)
		for _, otherRow := range rows[i+1:] {
			distances = append(distances, metric.computeDistance(rows[i], otherRow, power))
		}
	}
	return distances, ctx.Err()
}

func (m Metric) computeDistance(a, b []float64, power float64) float64 {
	sum, validCount, nonzeroCount := 0.0, 0, 0
	if m == Euclidean {
		for k, x := range a {
			sum += (x - b[k]) * (x - b[k])
		}
		if !math.IsNaN(sum) && len(a) > 0 {
			return math.Sqrt(sum)
		}
		sum = 0
	}
	for k, x := range a {
		difference := math.Abs(x - b[k])
		if math.IsNaN(difference) || m == Canberra && x == 0 && b[k] == 0 {
			continue
		}
		switch validCount++; m {
		case Euclidean:
			sum += difference * difference
		case Maximum:
			sum = max(sum, difference)
		case Manhattan:
			sum += difference
		case Canberra:
			sum += difference / (math.Abs(x) + math.Abs(b[k]))
		case Minkowski:
			sum += math.Pow(difference, power)
		case Binary:
			if x != 0 || b[k] != 0 {
				nonzeroCount++
			}
			if (x != 0) != (b[k] != 0) {
				sum++
			}
		}
	}
	switch scaledSum := sum / (float64(validCount) / float64(len(a))); {
	case validCount == 0:
		return math.NaN()
	case m == Maximum:
		return sum
	case m == Binary:
		return sum / float64(max(nonzeroCount, 1))
	case m == Euclidean:
		return math.Sqrt(scaledSum)
	case m == Minkowski:
		return math.Pow(scaledSum, 1/power)
	default:
		return scaledSum
	}
}

// PairIndex returns the index of the pair i < j in the result of Distances for n rows.
func PairIndex(n, i, j int) int { return i*(2*n-i-1)/2 + j - i - 1 }
