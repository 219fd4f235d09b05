package marginal

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
)

// A Logistic is a multivariate logistic regression of binary responses: each marginal logit or higher interaction is
// linear in its own covariates (Glonek and McCullagh 1995).
type Logistic struct {
	ResponseCount int
	Cells         []int           // the joint response of each case; response v is bit v
	Interactions  [][]int         // the sets of responses that have a regression; the other interactions are zero
	Designs       []linalg.Matrix // the design matrix of each of Interactions, with a row for each case
	Constraints   linalg.Matrix   // each row is orthogonal to the concatenated coefficients
}

// A LogisticFit is the maximum likelihood estimate of a Logistic.
type LogisticFit struct {
	Convergence
	LogLik        float64
	Coefficients  []float64
	Covariance    linalg.Matrix // the inverse of the expected information
	Probabilities linalg.Matrix // a column for each case
	IsOnBoundary  bool          // a probability is numerically zero
}

// logisticLikelihood is the objective of a Logistic. The vector of all coefficients is basis times its parameters.
type logisticLikelihood struct {
	Logistic
	ctx              context.Context
	link             Link
	design, basis    linalg.Matrix
	interactionIndex []int // the row of link for each of Interactions
	inversions       []Inversion
}

// Fit maximizes the likelihood by Fisher scoring, the regression algorithm of Evans and Forcina (2013) with the link
// inverted at every step, until a step is shorter than tolerance standard errors or for maxIterations.
func (m Logistic) Fit(ctx context.Context, tolerance float64, maxIterations int) (*LogisticFit, error) {
	dims := slices.Repeat([]int{2}, m.ResponseCount)
	if err := CheckLinkSize(dims); err != nil {
		return nil, err
	}
	interactions := ListInteractions(m.ResponseCount)
	f := &logisticLikelihood{
		Logistic: m, ctx: ctx, link: NewLink(dims, make([]Logit, len(dims)), interactions),
		design: NewLocalDesign(dims, interactions), inversions: make([]Inversion, len(m.Cells)),
	}
	coefficientCount := 0
	for i, set := range m.Interactions {
		f.interactionIndex = append(f.interactionIndex,
			slices.IndexFunc(interactions, func(other []int) bool { return slices.Equal(set, other) }))
		coefficientCount += m.Designs[i].Cols
	}
	f.basis = linalg.Identity(coefficientCount)
	if m.Constraints.Rows > 0 {
		if m.Constraints.Cols != coefficientCount {
			return nil, fmt.Errorf("the constraints need a column for each of the %d coefficients", coefficientCount)
		}
		qr, rows := linalg.NewQR(m.Constraints.Transpose(), 1e-7), indices.Range(coefficientCount)
		f.basis = qr.Q(coefficientCount).Select(rows, rows[qr.Rank:])
	}
	if f.basis.Cols == 0 || len(m.Cells) == 0 {
		return nil, errors.New("the model has no free coefficients, or no cases")
	}
	parameters := make([]float64, f.basis.Cols)
	status, err := maximize(ctx, f, parameters, tolerance*tolerance, maxIterations)
	if err != nil {
		return nil, err
	}
	fit := &LogisticFit{
		Convergence: status, LogLik: f.evaluate(parameters), Coefficients: multiplyVector(f.basis, parameters),
		Probabilities: linalg.New(f.design.Rows, len(m.Cells)),
	}
	_, information, _ := f.differentiate()
	factor, err := factorizeWithDamping(information)
	if err != nil {
		return nil, errors.New("the information matrix is singular, so the coefficients cannot be estimated")
	}
	fit.Covariance = linalg.Mul(f.basis, factor.Solve(f.basis.Transpose()))
	for i, inversion := range f.inversions {
		copy(fit.Probabilities.Col(i), inversion.Probabilities)
	}
	const minProbability = 1e-12
	fit.IsOnBoundary = slices.Min(fit.Probabilities.Data) < minProbability
	return fit, ctx.Err()
}

// buildCaseDesign returns the matrix that maps the parameters to the link's values for case i.
func (f *logisticLikelihood) buildCaseDesign(i int) linalg.Matrix {
	x, column := linalg.New(f.design.Cols, f.basis.Rows), 0
	for k, design := range f.Designs {
		for j := range design.Cols {
			x.Set(f.interactionIndex[k], column, design.At(i, j))
			column++
		}
	}
	if f.Constraints.Rows == 0 {
		return x
	}
	return linalg.Mul(x, f.basis)
}

func (f *logisticLikelihood) evaluate(parameters []float64) (logLik float64) {
	const tolerance, maxResidual, maxIterations = 1e-13, 1e-8, 100
	for i, cell := range f.Cells {
		eta := multiplyVector(f.buildCaseDesign(i), parameters)
		inversion, err := f.link.Invert(f.ctx, eta, f.design, f.inversions[i].theta, tolerance, maxIterations)
		if err != nil || inversion.Residual > maxResidual {
			return math.Inf(-1)
		}
		f.inversions[i] = inversion
		logLik += math.Log(inversion.Probabilities[cell])
	}
	return logLik
}

// differentiate returns the expected information in place of the observed one.
func (f *logisticLikelihood) differentiate() (gradient []float64, observed, approximate linalg.Matrix) {
	gradient, information := make([]float64, f.basis.Cols), linalg.New(f.basis.Cols, f.basis.Cols)
	for i, cell := range f.Cells {
		p := f.inversions[i].Probabilities
		if p == nil || f.ctx.Err() != nil {
			break
		}
		jacobian := differentiateProbabilities(f.design, p)
		thetaJacobian, err := linalg.Solve(linalg.Mul(f.link.differentiate(p), jacobian), f.buildCaseDesign(i), 0)
		if err != nil {
			information.Data[0] = math.NaN()
			break
		}
		derivatives := linalg.Mul(jacobian, thetaJacobian).Transpose()
		linalg.AddScaled(gradient, 1/p[cell], derivatives.Col(cell))
		linalg.AddScaled(information.Data, 1, computeWeightedGram(derivatives, func(k int) float64 {
			return 1 / p[k]
		}).Data)
	}
	return gradient, information, information
}

// computeWeightedGram returns the sum over the columns k of x of weight(k) times the column's outer product.
func computeWeightedGram(x linalg.Matrix, weight func(k int) float64) linalg.Matrix {
	scales := make([]float64, x.Cols)
	for k := range scales {
		scales[k] = math.Sqrt(weight(k))
	}
	return linalg.RowGram(x.Clone().ScaleColumns(scales))
}
