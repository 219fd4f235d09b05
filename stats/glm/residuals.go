package glm

import (
	"context"
	"math"
)

// WorkingResiduals returns the residuals on the scale of the linear predictor.
func (p *Problem) WorkingResiduals(fit *Fit) []float64 {
	derivative := p.Link.Derivative(fit.Eta)
	return tabulate(len(derivative), func(i int) float64 { return (p.Y[i] - fit.Mu[i]) / derivative[i] })
}

// PearsonResiduals returns y - mu divided by its standard deviation.
func (p *Problem) PearsonResiduals(mu []float64) []float64 {
	variance := p.Family.Variance(mu)
	return tabulate(len(mu), func(i int) float64 {
		return (p.Y[i] - mu[i]) * math.Sqrt(p.Weights[i]) / math.Sqrt(variance[i])
	})
}

// DevianceResiduals returns the signed square root of each case's contribution to the deviance.
func (p *Problem) DevianceResiduals(mu []float64) []float64 {
	deviances := p.Family.Deviances(p.Y, mu, p.Weights)
	return tabulate(len(mu), func(i int) float64 {
		return math.Copysign(math.Sqrt(max(deviances[i], 0)), p.Y[i]-mu[i])
	})
}

// ScoreStatistic returns Rao's statistic, times the dispersion, for extending a fitted model to the design d:
// the weighted sum of squares that d explains in the model's working residuals.
func ScoreStatistic(ctx context.Context, d Design, residuals, weights []float64) (float64, error) {
	fit, err := FitLinear(ctx, d, residuals, weights, DefaultTolerance)
	if err != nil {
		return 0, err
	}
	return SumOfSquares(fit.Fitted, weights), nil
}

// WeightedResiduals returns the residuals of a linear model times the square roots of weights. residuals may
// contain several responses, in column-major order.
func WeightedResiduals(residuals, weights []float64) []float64 {
	return tabulate(len(residuals), func(i int) float64 { return residuals[i] * math.Sqrt(weights[i%len(weights)]) })
}
