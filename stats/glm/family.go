package glm

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"chordal/stats/dist"
	"chordal/stats/exact"
	"chordal/stats/linalg"
	"chordal/stats/special"
)

// Data is a response with its prior weights. For a binomial response Y holds
// proportions, and Trials may hold the sizes of the groups.
type Data struct{ Y, Weights, Trials []float64 }

// A Family is an error distribution or, for a quasi-likelihood, only a variance function.
type Family struct {
	Variance    Transform
	IsValidMean func(mu []float64) bool
	// Deviances returns each case's contribution to the deviance.
	Deviances func(y, mu, weights []float64) []float64
	// Start returns the initial means for fitting.
	Start func(Data) []float64
	// AIC returns -2 log-likelihood, plus 2 if a dispersion is estimated. It
	// is nil if there is no likelihood.
	AIC func(data Data, mu []float64, deviance float64) float64
}

func newFamily(
	variance func(mu float64) float64, isValidMean func(mu float64) bool,
	deviance, start func(y, muOrWeight float64) float64,
) Family {
	return Family{
		Variance: vectorize(variance), IsValidMean: vectorizePredicate(isValidMean),
		Deviances: func(y, mu, weights []float64) []float64 {
			return tabulate(len(y), func(i int) float64 { return weights[i] * deviance(y[i], mu[i]) })
		},
		Start: func(data Data) []float64 {
			return tabulate(len(data.Y), func(i int) float64 { return start(data.Y[i], data.Weights[i]) })
		},
	}
}

func startAtResponse(y, _ float64) float64 { return y }

// multiplyByLogRatio returns y log(y / mu), which tends to 0 with y.
func multiplyByLogRatio(y, mu float64) float64 {
	if y == 0 {
		return 0
	}
	return y * math.Log(y/mu)
}

// computeMinusTwoLogLikelihood returns -2 times the sum of logLikelihood over the cases with nonzero weight.
func (data Data) computeMinusTwoLogLikelihood(logLikelihood func(i int) float64) float64 {
	return -2 * exact.Sum(tabulate(len(data.Weights), func(i int) float64 {
		if data.Weights[i] == 0 {
			return 0
		}
		return logLikelihood(i)
	}))
}

// CaseCount returns the number of cases with nonzero weight.
func (data Data) CaseCount() (n int) {
	for _, w := range data.Weights {
		if w != 0 {
			n++
		}
	}
	return n
}

// Gaussian returns the family with constant variance.
func Gaussian() Family {
	f := newFamily(func(float64) float64 { return 1 }, func(float64) bool { return true },
		func(y, mu float64) float64 { return (y - mu) * (y - mu) }, startAtResponse)
	f.AIC = func(data Data, _ []float64, deviance float64) float64 {
		return 2 - 2*NormalLogLikelihood(deviance, data.Weights, linalg.QR{})
	}
	return f
}

// Binomial returns the family with variance mu(1 - mu).
func Binomial() Family {
	f := newFamily(func(mu float64) float64 { return mu * (1 - mu) }, func(mu float64) bool { return mu > 0 && mu < 1 },
		func(y, mu float64) float64 { return 2 * (multiplyByLogRatio(y, mu) + multiplyByLogRatio(1-y, 1-mu)) },
		startAtResponse)
	f.Start = func(data Data) []float64 {
		trials := data.Trials
		if trials == nil {
			trials = data.Weights
		}
		return tabulate(len(data.Y), func(i int) float64 { return (trials[i]*data.Y[i] + 0.5) / (trials[i] + 1) })
	}
	f.AIC = func(data Data, mu []float64, _ float64) float64 {
		trials := data.Trials
		if vectorizePredicate(func(n float64) bool { return n <= 1 })(trials) {
			trials = data.Weights
		}
		return data.computeMinusTwoLogLikelihood(func(i int) float64 {
			groupDistribution := dist.Binomial{N: math.RoundToEven(trials[i]), P: mu[i]}
			return data.Weights[i] / trials[i] * groupDistribution.LogDensity(math.RoundToEven(trials[i]*data.Y[i]))
		})
	}
	return f
}

// Poisson returns the family with variance mu.
func Poisson() Family {
	f := newFamily(func(mu float64) float64 { return mu }, isPositive,
		func(y, mu float64) float64 { return 2 * (multiplyByLogRatio(y, mu) - (y - mu)) }, func(y, _ float64) float64 {
			return y + 0.1
		})
	f.AIC = func(data Data, mu []float64, _ float64) float64 {
		return data.computeMinusTwoLogLikelihood(func(i int) float64 {
			return data.Weights[i] * dist.Poisson{Mean: mu[i]}.LogDensity(data.Y[i])
		})
	}
	return f
}

// Gamma returns the family with variance mu^2.
func Gamma() Family {
	f := newFamily(func(mu float64) float64 { return mu * mu }, isPositive, func(y, mu float64) float64 {
		if y == 0 {
			return max(0, 2*(math.Log(mu)-1)) // R's substitute for an infinite deviance in the quasi family
		}
		return 2 * ((y-mu)/mu - math.Log(y/mu))
	}, startAtResponse)
	f.AIC = func(data Data, mu []float64, deviance float64) float64 {
		dispersion := deviance / exact.Sum(data.Weights)
		return 2 + data.computeMinusTwoLogLikelihood(func(i int) float64 {
			return data.Weights[i] * dist.Gamma{Shape: 1 / dispersion, Scale: mu[i] * dispersion}.LogDensity(data.Y[i])
		})
	}
	return f
}

// InverseGaussian returns the family with variance mu^3.
func InverseGaussian() Family {
	f := newFamily(func(mu float64) float64 { return mu * mu * mu }, func(float64) bool { return true },
		func(y, mu float64) float64 { return (y - mu) * (y - mu) / (y * mu * mu) }, startAtResponse)
	f.AIC = func(data Data, _ []float64, deviance float64) float64 {
		n := exact.Sum(data.Weights)
		return n*(math.Log(2*math.Pi*deviance/n)+1) + 2 + data.computeMinusTwoLogLikelihood(func(i int) float64 {
			return -1.5 * data.Weights[i] * math.Log(data.Y[i])
		})
	}
	return f
}

// NegativeBinomial returns the family with variance mu + mu^2 / theta.
func NegativeBinomial(theta float64) Family {
	f := newFamily(func(mu float64) float64 { return mu + mu*mu/theta }, isPositive,
		func(y, mu float64) float64 {
			return 2 * (multiplyByLogRatio(y, mu) - multiplyByLogRatio(y+theta, mu+theta))
		},
		func(y, _ float64) float64 {
			if y == 0 {
				return 1.0 / 6
			}
			return y
		})
	f.AIC = func(data Data, mu []float64, _ float64) float64 {
		return data.computeMinusTwoLogLikelihood(func(i int) float64 {
			y := data.Y[i]
			return data.Weights[i] * (special.LogGamma(theta+y) - special.LogGamma(theta) - special.LogGamma(y+1) -
				theta*math.Log1p(mu[i]/theta) + y*math.Log(mu[i]/(mu[i]+theta)))
		})
	}
	return f
}

// Quasi returns the family, without a likelihood, whose variance function has
// one of R's names: constant, mu(1-mu), mu, mu^2 or mu^3.
func Quasi(variance string) (f Family, ok bool) {
	start := func(y float64) float64 {
		if y == 0 {
			return 0.1
		}
		return y
	}
	switch variance {
	case "constant":
		f, start = Gaussian(), func(y float64) float64 { return y }
	case "mu(1-mu)":
		f, start = Binomial(), func(y float64) float64 { return min(max(y, 0.001), 0.999) }
	case "mu":
		f = Poisson()
	case "mu^2":
		f = Gamma()
	case "mu^3":
		f = InverseGaussian()
	default:
		return f, false
	}
	f.Start, f.AIC = func(data Data) []float64 { return vectorize(start)(data.Y) }, nil
	return f, true
}

// NewBinomialData returns the Data of a binomial response from counts of successes and failures.
func NewBinomialData(successes, failures, weights []float64) Data {
	trials := tabulate(len(weights), func(i int) float64 { return successes[i] + failures[i] })
	return Data{
		Y: tabulate(len(trials), func(i int) float64 {
			if trials[i] == 0 {
				return 0
			}
			return successes[i] / trials[i]
		}),
		Weights: tabulate(len(trials), func(i int) float64 { return weights[i] * trials[i] }), Trials: trials,
	}
}

// EstimateGammaShape returns the maximum-likelihood shape of a fitted gamma model.
func EstimateGammaShape(data Data, deviance float64) float64 {
	computeScore := func(shape float64) float64 {
		return exact.Sum(tabulate(len(data.Weights), func(i int) float64 {
			w := data.Weights[i]
			if w == 0 {
				return 0
			}
			return w * (math.Log(w*shape) - mathext.Digamma(w*shape))
		})) - deviance/2
	}
	// As 1/(2x) < log x - digamma(x) < 1/x, the root is within a factor of two.
	low := float64(data.CaseCount()) / deviance
	high := 2 * low
	for range 52 {
		midpoint := (low + high) / 2
		if computeScore(midpoint) > 0 {
			low = midpoint
		} else {
			high = midpoint
		}
	}
	return low
}
