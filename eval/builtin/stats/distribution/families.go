package distribution

import (
	"math"

	"chordal/eval/builtin/internal/vectorargs"
	"chordal/stats/dist"
	"chordal/stats/rng"
)

// parameters holds one value of each parameter of a parameterization, padded with zeros.
type parameters [3]float64

// A parameterization is one set of parameters that identifies a member of a family.
type parameterization struct {
	selectorParam   string // the argument whose presence selects it; empty for the default, which is last
	names           []string
	newDistribution func(p parameters) dist.Distribution
	draw            func(g *rng.Generator, p parameters) float64
	// completeRatio divides by the denominator of a ratio. R draws all the numerators before any denominator.
	completeRatio func(g *rng.Generator, p parameters, numerator float64) float64
}

// A family defines the d, p, q and r functions of one distribution.
type family struct {
	suffix, title     string
	params            string // in R syntax
	example           string // values of the parameters
	isDiscrete        bool
	countParam        string // the parameter for the number of draws, if not n
	parameterizations []parameterization
	// draws with the default parameters; set only where there is a fast path
	drawStandard func(*rng.Generator) float64
}

// roundNearInteger rounds x if it is within a relative tolerance of 1e-7 of an integer.
func roundNearInteger(x float64) float64 {
	nearestInteger := math.Round(x)
	if math.Abs(x-nearestInteger) <= 1e-7*max(1, math.Abs(x)) {
		return nearestInteger
	}
	return x
}

func computeFailureOdds(prob float64) float64 {
	if !(prob > 0 && prob <= 1) {
		return math.NaN()
	}
	return (1 - prob) / prob
}

var families = []family{
	{suffix: "norm", title: "normal", params: "mean = 0, sd = 1", example: "sd = 2",
		drawStandard: (*rng.Generator).Normal, parameterizations: []parameterization{{
			names:           []string{"mean", "sd"},
			newDistribution: func(p parameters) dist.Distribution { return dist.Normal{Mean: p[0], SD: p[1]} },
			draw: func(g *rng.Generator, p parameters) float64 {
				return vectorargs.DrawLocationScale(p[0], p[1], g.Normal)
			},
		}}},
	{suffix: "unif", title: "uniform", params: "min = 0, max = 1", example: "0, 4",
		drawStandard: (*rng.Generator).Uniform, parameterizations: []parameterization{{
			names:           []string{"min", "max"},
			newDistribution: func(p parameters) dist.Distribution { return dist.Uniform{Min: p[0], Max: p[1]} },
			draw: func(g *rng.Generator, p parameters) float64 {
				return vectorargs.DrawLocationScale(p[0], p[1]-p[0], g.Uniform)
			},
		}}},
	{suffix: "chisq", title: "chi-squared", params: "df, ncp = 0", example: "df = 3",
		parameterizations: []parameterization{{
			names: []string{"df", "ncp"},
			newDistribution: func(p parameters) dist.Distribution {
				return dist.ChiSquared{DF: p[0], Noncentrality: p[1]}
			},
			draw: func(g *rng.Generator, p parameters) float64 { return g.ChiSquared(p[0], p[1]) },
		}}},
	{suffix: "t", title: "t", params: "df, ncp = 0", example: "df = 10", parameterizations: []parameterization{{
		selectorParam: "ncp", names: []string{"df", "ncp"}, newDistribution: newTDistribution,
		draw: func(g *rng.Generator, p parameters) float64 {
			return vectorargs.DrawLocationScale(p[1], 1, g.Normal)
		},
		completeRatio: func(g *rng.Generator, p parameters, z float64) float64 {
			return z / math.Sqrt(g.MeanSquare(p[0], 0))
		},
	}, {
		names: []string{"df"}, newDistribution: newTDistribution,
		draw: func(g *rng.Generator, p parameters) float64 { return g.T(p[0]) },
	}}},
	{suffix: "f", title: "F", params: "df1, df2, ncp = 0", example: "2, 27", parameterizations: []parameterization{{
		selectorParam: "ncp", names: []string{"df1", "df2", "ncp"}, newDistribution: newFDistribution,
		draw:          func(g *rng.Generator, p parameters) float64 { return g.MeanSquare(p[0], p[2]) },
		completeRatio: func(g *rng.Generator, p parameters, x float64) float64 { return x / g.MeanSquare(p[1], 0) },
	}, {
		names: []string{"df1", "df2"}, newDistribution: newFDistribution,
		draw: func(g *rng.Generator, p parameters) float64 { return g.F(p[0], p[1]) },
	}}},
	{suffix: "gamma", title: "gamma", params: "shape, rate = 1, scale = 1/rate", example: "shape = 2",
		parameterizations: []parameterization{{
			selectorParam: "scale", names: []string{"shape", "scale"},
			newDistribution: func(p parameters) dist.Distribution { return dist.Gamma{Shape: p[0], Scale: p[1]} },
			draw:            func(g *rng.Generator, p parameters) float64 { return g.Gamma(p[0], p[1]) },
		}, {
			names:           []string{"shape", "rate"},
			newDistribution: func(p parameters) dist.Distribution { return dist.Gamma{Shape: p[0], Scale: 1 / p[1]} },
			draw:            func(g *rng.Generator, p parameters) float64 { return g.Gamma(p[0], 1/p[1]) },
		}}},
	{suffix: "beta", title: "beta", params: "shape1, shape2, ncp = 0", example: "2, 5",
		parameterizations: []parameterization{{
			selectorParam: "ncp", names: []string{"shape1", "shape2", "ncp"}, newDistribution: newBetaDistribution,
			draw: func(g *rng.Generator, p parameters) float64 { return g.ChiSquared(2*p[0], p[2]) },
			completeRatio: func(g *rng.Generator, p parameters, x float64) float64 {
				return x / (x + g.ChiSquared(2*p[1], 0))
			},
		}, {
			names: []string{"shape1", "shape2"}, newDistribution: newBetaDistribution,
			draw: func(g *rng.Generator, p parameters) float64 { return g.Beta(p[0], p[1]) },
		}}},
	{suffix: "exp", title: "exponential", params: "rate = 1", example: "rate = 2",
		parameterizations: []parameterization{{
			names:           []string{"rate"},
			newDistribution: func(p parameters) dist.Distribution { return dist.Weibull{Shape: 1, Scale: 1 / p[0]} },
			draw: func(g *rng.Generator, p parameters) float64 {
				return vectorargs.DrawLocationScale(0, 1/p[0], g.Exponential)
			},
		}}},
	{suffix: "weibull", title: "Weibull", params: "shape, scale = 1", example: "shape = 2",
		parameterizations: []parameterization{{
			names:           []string{"shape", "scale"},
			newDistribution: func(p parameters) dist.Distribution { return dist.Weibull{Shape: p[0], Scale: p[1]} },
			draw: func(g *rng.Generator, p parameters) float64 {
				if !(p[0] > 0) {
					return math.NaN()
				}
				return vectorargs.DrawLocationScale(0, p[1], func() float64 {
					return dist.Weibull{Shape: p[0], Scale: 1}.Quantile(g.Uniform(), dist.Upper)
				})
			},
		}}},
	{suffix: "lnorm", title: "log-normal", params: "meanlog = 0, sdlog = 1", example: "sdlog = 2",
		parameterizations: []parameterization{{
			names: []string{"meanlog", "sdlog"},
			newDistribution: func(p parameters) dist.Distribution {
				return dist.LogNormal{Log: dist.Normal{Mean: p[0], SD: p[1]}}
			},
			draw: func(g *rng.Generator, p parameters) float64 {
				return math.Exp(vectorargs.DrawLocationScale(p[0], p[1], g.Normal))
			},
		}}},
	{suffix: "logis", title: "logistic", params: "location = 0, scale = 1", example: "scale = 2",
		parameterizations: []parameterization{{
			names:           []string{"location", "scale"},
			newDistribution: func(p parameters) dist.Distribution { return dist.Logistic{Location: p[0], Scale: p[1]} },
			draw: func(g *rng.Generator, p parameters) float64 {
				return vectorargs.DrawLocationScale(p[0], p[1], func() float64 {
					return dist.Logistic{Scale: 1}.Quantile(g.Uniform(), dist.Lower)
				})
			},
		}}},
	{suffix: "cauchy", title: "Cauchy", params: "location = 0, scale = 1", example: "scale = 2",
		parameterizations: []parameterization{{
			names:           []string{"location", "scale"},
			newDistribution: func(p parameters) dist.Distribution { return dist.Cauchy{Location: p[0], Scale: p[1]} },
			draw: func(g *rng.Generator, p parameters) float64 {
				return vectorargs.DrawLocationScale(p[0], p[1], func() float64 {
					return math.Tan(math.Pi * g.Uniform())
				})
			},
		}}},
	{suffix: "binom", title: "binomial", params: "size, prob", example: "10, 0.3", isDiscrete: true,
		parameterizations: []parameterization{{
			names: []string{"size", "prob"},
			newDistribution: func(p parameters) dist.Distribution {
				return dist.Binomial{N: roundNearInteger(p[0]), P: p[1]}
			},
			draw: func(g *rng.Generator, p parameters) float64 {
				return g.Binomial(roundNearInteger(p[0]), p[1])
			},
		}}},
	{suffix: "pois", title: "Poisson", params: "lambda", example: "2.5", isDiscrete: true,
		parameterizations: []parameterization{{
			names:           []string{"lambda"},
			newDistribution: func(p parameters) dist.Distribution { return dist.Poisson{Mean: p[0]} },
			draw:            func(g *rng.Generator, p parameters) float64 { return g.Poisson(p[0]) },
		}}},
	{suffix: "geom", title: "geometric", params: "prob", example: "0.2", isDiscrete: true,
		parameterizations: []parameterization{{
			names: []string{"prob"},
			newDistribution: func(p parameters) dist.Distribution {
				return dist.NegativeBinomial{Size: 1, Odds: computeFailureOdds(p[0])}
			},
			draw: func(g *rng.Generator, p parameters) float64 {
				return g.Poisson(g.Exponential() * computeFailureOdds(p[0]))
			},
		}}},
	{suffix: "nbinom", title: "negative binomial", params: "size, prob, mu", example: "3, mu = 4", isDiscrete: true,
		parameterizations: []parameterization{{
			selectorParam: "mu", names: []string{"size", "mu"},
			newDistribution: func(p parameters) dist.Distribution {
				switch {
				case math.IsInf(p[0], 1):
					return dist.Poisson{Mean: p[1]}
				case p[0] == 0:
					return dist.NegativeBinomial{Odds: p[1]}
				}
				return dist.NegativeBinomial{Size: p[0], Odds: p[1] / p[0]}
			},
			draw: func(g *rng.Generator, p parameters) float64 {
				size := min(p[0], math.MaxFloat64/2)
				return drawNegativeBinomial(g, size, p[1]/size)
			},
		}, {
			names: []string{"size", "prob"},
			newDistribution: func(p parameters) dist.Distribution {
				return dist.NegativeBinomial{Size: p[0], Odds: computeFailureOdds(p[1])}
			},
			draw: func(g *rng.Generator, p parameters) float64 {
				return drawNegativeBinomial(g, p[0], computeFailureOdds(p[1]))
			},
		}}},
	{suffix: "hyper", title: "hypergeometric", params: "m, n, k", example: "7, 9, 6", isDiscrete: true,
		countParam: "nn", parameterizations: []parameterization{{
			names: []string{"m", "n", "k"},
			newDistribution: func(p parameters) dist.Distribution {
				return dist.Hypergeometric{
					White: roundNearInteger(p[0]), Black: roundNearInteger(p[1]), Drawn: roundNearInteger(p[2]),
				}
			},
			draw: func(g *rng.Generator, p parameters) float64 {
				return g.Hypergeometric(math.RoundToEven(p[0]), math.RoundToEven(p[1]), math.RoundToEven(p[2]))
			},
		}}},
}

func drawNegativeBinomial(g *rng.Generator, size, odds float64) float64 {
	if size == 0 {
		return math.NaN()
	}
	return g.Poisson(g.Gamma(size, odds))
}

func newTDistribution(p parameters) dist.Distribution {
	if p[1] == 0 {
		return dist.T{DF: p[0]}
	}
	return dist.NoncentralT{DF: p[0], Noncentrality: p[1]}
}

func newFDistribution(p parameters) dist.Distribution {
	return dist.F{DF1: p[0], DF2: p[1], Noncentrality: p[2]}
}

func newBetaDistribution(p parameters) dist.Distribution {
	return dist.Beta{A: p[0], B: p[1], Noncentrality: p[2]}
}
