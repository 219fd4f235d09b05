package glm

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/stats/exact"
	"chordal/stats/special"
)

// Polynomials are orthogonal over a set of points. They satisfy the recurrence
//
//	P[k+1](x) = (x - Centres[k]) P[k](x) - Norms[k+1]/Norms[k] P[k-1](x)
//
// where Norms[k+1] is the sum of squares of P[k], and Norms[0] is 1
// (Kennedy and Gentle 1980, Statistical Computing, pages 343 and 344).
type Polynomials struct{ Centres, Norms []float64 }

// NewPolynomials returns the orthogonal polynomials of degrees 1 to degree over x, and their values at x in
// column-major order, scaled to unit norm.
func NewPolynomials(x []float64, degree int) (Polynomials, []float64, error) {
	if !special.AllFinite(x) {
		return Polynomials{}, nil, errors.New("NA/NaN/Inf in 'x'")
	}
	distinctValues := slices.Compact(slices.Sorted(slices.Values(x)))
	if degree >= len(distinctValues) {
		return Polynomials{}, nil, errors.New("'degree' must be less than number of unique points")
	}
	n := len(x)
	mean, centred := exact.Sum(x)/float64(n), slices.Clone(x)
	floats.AddConst(-mean, centred)
	p := Polynomials{Norms: []float64{1, float64(n)}}
	basis := slices.Repeat([]float64{1 / math.Sqrt(float64(n))}, n*(degree+1))
	for k := range degree {
		current, next := basis[k*n:(k+1)*n], basis[(k+1)*n:(k+2)*n]
		floats.MulTo(next, centred, current)
		p.Centres = append(p.Centres, mean+floats.Dot(next, current))
		// The recurrence alone loses orthogonality at high degree; two Gram-Schmidt passes preserve it.
		for range 2 {
			for previousColumn := range slices.Chunk(basis[:(k+1)*n], n) {
				floats.AddScaled(next, -floats.Dot(next, previousColumn), previousColumn)
			}
		}
		norm := floats.Norm(next, 2)
		floats.Scale(1/norm, next)
		p.Norms = append(p.Norms, p.Norms[k+1]*norm*norm)
	}
	return p, basis[n:], nil
}

// Evaluate returns the values of the polynomials at x, in column-major order.
func (p Polynomials) Evaluate(x []float64) []float64 {
	values := make([]float64, len(x)*len(p.Centres))
	for i, point := range x {
		previous, current := 0.0, 1.0
		for k, centre := range p.Centres {
			previous, current = current, (point-centre)*current-p.Norms[k+1]/p.Norms[k]*previous
			values[k*len(x)+i] = current / math.Sqrt(p.Norms[k+2])
		}
	}
	return values
}

// Powers returns x raised to the powers 1 to degree, in column-major order.
func Powers(x []float64, degree int) []float64 {
	powers := make([]float64, 0, len(x)*degree)
	for k := range degree {
		for _, point := range x {
			powers = append(powers, math.Pow(point, float64(k+1)))
		}
	}
	return powers
}

// A Product is a product of one polynomial in each of several variables.
type Product struct {
	Column      Column
	Degrees     []int // by variable
	TotalDegree int
}

// CrossPolynomials returns the products whose total degree is from 1 to maxDegree, with the degree in the first
// variable changing fastest. Each of bases has the values of degrees 1 to maxDegree in one variable, in
// column-major order. It returns false if, with the constant, there are more than maxColumns products.
func CrossPolynomials(bases [][]float64, maxDegree, maxColumns int) (products []Product, ok bool) {
	products = []Product{{}}
	for _, basis := range bases {
		var extendedProducts []Product
		rowCount := len(basis) / maxDegree
		for degree := range maxDegree + 1 {
			for _, product := range products {
				if product.TotalDegree+degree > maxDegree {
					continue
				}
				if degree > 0 {
					product.Column = append(slices.Clip(product.Column),
						Component{Values: basis[(degree-1)*rowCount : degree*rowCount]})
				}
				extendedProducts = append(extendedProducts, Product{
					product.Column, append(slices.Clip(product.Degrees), degree), product.TotalDegree + degree,
				})
			}
			if len(extendedProducts) > maxColumns {
				return nil, false
			}
		}
		products = extendedProducts
	}
	return products[1:], true
}
