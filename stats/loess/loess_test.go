package loess

import (
	"math"
	"testing"

	"chordal/stats/linalg"
)

func TestOnlyQuadraticFitReproducesQuadraticSurface(t *testing.T) {
	predictors, responses := linalg.New(60, 2), linalg.New(60, 1)
	for i := range 60 {
		x, y := math.Sin(float64(i)), 10*math.Cos(float64(i*i))
		predictors.Col(0)[i], predictors.Col(1)[i], responses.Data[i] = x, y, 1+x*y-y*y
	}
	for degree := range 3 {
		residuals, err := Options{Span: 0.5, Degree: degree}.ComputeResiduals(t.Context(), predictors, responses)
		norm := linalg.MaxNorm(residuals)
		if err != nil || (norm < 1e-8) != (degree == 2) {
			t.Errorf("degree %d: largest residual %g, error %v", degree, norm, err)
		}
	}
}
