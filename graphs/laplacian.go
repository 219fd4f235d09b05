package graphs

import (
	"errors"
	"math"
)

// ErrZeroDegree reports that a normalized Laplacian would divide an edge weight by a degree that is not positive.
var ErrZeroDegree = errors.New(
	"the Laplacian cannot be normalized, because an endpoint of an edge has no positive out-degree")

// ComputeLaplacian stores D^-r (D - A) D^-c in matrix, which must be n by n, column-major and zero. A is the
// adjacency matrix, D is the diagonal matrix of out-degrees, r is rowExponent and c is columnExponent. Nil weights
// are all 1. A loop contributes only to the degrees that normalize, twice if it is undirected.
func (net *Network) ComputeLaplacian(matrix, weights []float64, rowExponent, columnExponent float64) error {
	forEachEntry := func(visit func(u, v int, weight float64)) {
		for e, u := range net.from {
			weight := 1.0
			if weights != nil {
				weight = weights[e]
			}
			visit(u, net.to[e], weight)
			if !net.directed {
				visit(net.to[e], u, weight)
			}
		}
	}
	degrees := make([]float64, net.n)
	forEachEntry(func(u, _ int, weight float64) { degrees[u] += weight })
	var err error
	forEachEntry(func(u, v int, weight float64) {
		if u == v || weight == 0 {
			return
		}
		divisor := math.Pow(degrees[u], rowExponent) * math.Pow(degrees[v], columnExponent)
		if !(divisor > 0) {
			err = ErrZeroDegree
		}
		matrix[u+net.n*v] -= weight / divisor
		matrix[u+net.n*u] += weight
	})
	for v, degree := range degrees {
		if degree != 0 {
			matrix[v+net.n*v] /= math.Pow(degree, rowExponent+columnExponent)
		}
	}
	return err
}
