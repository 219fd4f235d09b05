package describe

import (
	"math"

	"chordal/stats/linalg"
)

// PrincipalComponents is the result of a principal component analysis.
type PrincipalComponents struct {
	StandardDeviations []float64     // of all components, in decreasing order
	Rotation           linalg.Matrix // the loadings of each retained component, as a column
}

// NewPrincipalComponents analyses the columns of x by singular value decomposition, without centring or
// scaling them. It retains at most maxRank components, and only those whose standard deviation exceeds
// tolerance times the first. A negative tolerance disables that test.
func NewPrincipalComponents(x linalg.Matrix, maxRank int, tolerance float64) (PrincipalComponents, error) {
	rank := min(maxRank, x.Rows, x.Cols)
	svd, err := linalg.NewSVD(x, 0, rank)
	if err != nil {
		return PrincipalComponents{}, err
	}
	deviations := make([]float64, len(svd.Values))
	for i, singularValue := range svd.Values {
		deviations[i] = singularValue / math.Sqrt(float64(max(1, x.Rows-1)))
	}
	for tolerance >= 0 && rank > 0 && deviations[rank-1] <= tolerance*deviations[0] {
		rank--
	}
	return PrincipalComponents{StandardDeviations: deviations, Rotation: svd.V.LeadingSubmatrix(svd.V.Rows, rank)}, nil
}

// ComputeScores returns the coordinates of the rows of x on the retained components.
func (p PrincipalComponents) ComputeScores(x linalg.Matrix) linalg.Matrix {
	return linalg.Mul(x, p.Rotation)
}

// VarianceProportions returns the proportion of the total variance in each of the components that have
// standardDeviations, and the cumulative proportions.
func VarianceProportions(standardDeviations []float64) (proportions, cumulativeProportions []float64) {
	totalVariance, cumulativeVariance := linalg.Gram(linalg.Column(standardDeviations)).Data[0], 0.0
	for _, deviation := range standardDeviations {
		cumulativeVariance += deviation * deviation
		proportions = append(proportions, deviation*deviation/totalVariance)
		cumulativeProportions = append(cumulativeProportions, cumulativeVariance/totalVariance)
	}
	return proportions, cumulativeProportions
}
