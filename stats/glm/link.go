package glm

import (
	"math"

	"chordal/stats/dist"
	"chordal/stats/linalg"
	"chordal/stats/special"
)

// A Link relates the mean mu to the linear predictor eta.
type Link struct {
	Eta        Transform // from mu
	Mean       Transform // from eta
	Derivative Transform // d mu / d eta, from eta
	IsValid    func(eta []float64) bool
}

// boundaryEpsilon is the minimum distance of means and derivatives from their bounds, as in R, so that the working
// weights of separated data stay positive.
const boundaryEpsilon = linalg.Epsilon

func newLink(eta, mean, derivative func(float64) float64, isValid func(float64) bool) Link {
	link := Link{vectorize(eta), vectorize(mean), vectorize(derivative), func([]float64) bool { return true }}
	if isValid != nil {
		link.IsValid = vectorizePredicate(isValid)
	}
	return link
}

// LookupLink returns R's standard link with the given name.
func LookupLink(name string) (link Link, ok bool) {
	switch name {
	case "logit":
		return newLink(func(mu float64) float64 { return math.Log(mu / (1 - mu)) }, logistic, logisticDerivative, nil),
			true
	case "probit":
		normal := dist.Normal{SD: 1}
		return newQuantileLink(func(p float64) float64 { return normal.Quantile(p, dist.Lower) },
			func(x float64) float64 { return normal.Prob(x, dist.Lower) }, normal.Density), true
	case "cauchit":
		cauchy := dist.T{DF: 1}
		return newQuantileLink(func(p float64) float64 { return cauchy.Quantile(p, dist.Lower) },
			func(x float64) float64 { return cauchy.Prob(x, dist.Lower) }, cauchy.Density), true
	case "cloglog":
		return newQuantileLink(func(p float64) float64 { return math.Log(-math.Log1p(-p)) },
			func(x float64) float64 { return -math.Expm1(-math.Exp(x)) },
			func(x float64) float64 { return math.Exp(min(x, 700) - math.Exp(min(x, 700))) }), true
	case "identity":
		identity := func(x float64) float64 { return x }
		return newLink(identity, identity, func(float64) float64 { return 1 }, nil), true
	case "log":
		exp := func(eta float64) float64 { return max(math.Exp(eta), boundaryEpsilon) }
		return newLink(math.Log, exp, exp, nil), true
	case "sqrt":
		return newLink(math.Sqrt, func(eta float64) float64 { return eta * eta }, func(eta float64) float64 {
			return 2 * eta
		}, isPositive), true
	case "1/mu^2":
		return newLink(func(mu float64) float64 { return 1 / (mu * mu) }, func(eta float64) float64 {
			return 1 / math.Sqrt(eta)
		},
			func(eta float64) float64 { return -1 / (2 * eta * math.Sqrt(eta)) }, isPositive), true
	case "inverse":
		reciprocal := func(x float64) float64 { return 1 / x }
		return newLink(reciprocal, reciprocal, func(eta float64) float64 { return -1 / (eta * eta) },
			func(eta float64) bool { return eta != 0 && special.IsFinite(eta) }), true
	}
	return link, false
}

// NewPowerLink returns the link eta = mu^power, for a positive power.
func NewPowerLink(power float64) Link {
	return newLink(func(mu float64) float64 { return math.Pow(mu, power) },
		func(eta float64) float64 { return max(math.Pow(eta, 1/power), boundaryEpsilon) },
		func(eta float64) float64 { return max(math.Pow(eta, 1/power-1)/power, boundaryEpsilon) }, isPositive)
}

func newQuantileLink(quantile, probability, density func(float64) float64) Link {
	return newLink(quantile, func(eta float64) float64 {
		return min(max(probability(eta), boundaryEpsilon), 1-boundaryEpsilon)
	},
		func(eta float64) float64 { return max(density(eta), boundaryEpsilon) }, nil)
}

// logitLimit is the magnitude of eta beyond which R clamps the logistic function.
const logitLimit = 30

func logistic(eta float64) float64 {
	odds := math.Exp(eta)
	if eta < -logitLimit {
		odds = boundaryEpsilon
	} else if eta > logitLimit {
		odds = 1 / boundaryEpsilon
	}
	return odds / (1 + odds)
}

func logisticDerivative(eta float64) float64 {
	if math.Abs(eta) > logitLimit {
		return boundaryEpsilon
	}
	odds := math.Exp(eta)
	return odds / ((1 + odds) * (1 + odds))
}
