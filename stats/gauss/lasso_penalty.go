package gauss

import (
	"math"

	"chordal/stats/linalg"
)

// NewLassoPenalty expands rho to a symmetric p by p penalty matrix. rho has length 1, p or p*p. For length p, entry
// (i, j) is sqrt(rho[i] * rho[j]); a matrix is averaged with its transpose. The diagonal is zero unless
// penalizesDiagonal is true.
func NewLassoPenalty(rho []float64, p int, penalizesDiagonal bool) linalg.Matrix {
	penalty := linalg.New(p, p)
	for j := range p {
		for i := range p {
			switch {
			case i == j && !penalizesDiagonal:
			case len(rho) == 1:
				penalty.Set(i, j, rho[0])
			case len(rho) == p:
				penalty.Set(i, j, math.Sqrt(rho[i]*rho[j]))
			default:
				penalty.Set(i, j, (rho[i+j*p]+rho[j+i*p])/2)
			}
		}
	}
	return penalty
}
