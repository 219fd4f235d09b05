package lm

import (
	"math"
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/value"
	"chordal/stats/glm"
)

var simulateBuiltins = []eval.Builtin{{
	Name: "simulate.lm", Params: "object, nsim = 1, seed = NULL, ...", Fn: simulateResponses,
	Help: "Draws nsim new responses for the cases of a linear model or glm. With a seed, the state of the random " +
		"number generator is restored afterwards.",
	Example: `head(simulate(glm(carb ~ wt, poisson, mtcars), 3, seed = 1))`,
}}

func simulateResponses(c *eval.Call) value.Value {
	m, sampleCount := readSingleResponseModel(c, "object"), c.Count("nsim")
	value.CheckLength(float64(sampleCount) * float64(m.caseCount()))
	defer args.ApplySeedArgument(c)()
	seed := args.RandomState(c)
	if c.HasNonNull("seed") {
		seed = value.With(c.Arg("seed"), "kind", value.Of(value.AsList(c.Invoke("RNGkind"))))
	}
	simulateFunction := value.Field(m.field("family"), "simulate")
	var draws value.Value
	if m.family() == "gaussian" {
		draws = drawNormal(m, sampleCount)
	} else if value.IsFunction(simulateFunction) {
		draws = c.Apply(simulateFunction, value.PositionalArgs(m.object, value.Int(sampleCount))...)
	} else {
		panic(value.Errorf("family '%s' has no distribution to simulate from", m.family()))
	}
	n, omittedRows := m.caseCount(), m.field("na.action")
	if draws.Type() == value.ListType && draws.Len() != sampleCount ||
		draws.Type() != value.ListType && draws.Len() != sampleCount*n {
		panic(value.Errorf("the family's simulate function must return %d samples of %d cases", sampleCount, n))
	}
	columns := value.Map(value.Range(sampleCount), func(i int) value.Arg {
		sample := value.AsVector(draws).At(i)
		if draws.Type() != value.ListType {
			sample = value.AsVector(draws).Slice(i*n, (i+1)*n)
		}
		return value.Named("sim_"+strconv.Itoa(i+1), padExcluded(sample, omittedRows))
	})
	rowNames := value.Of(value.Names(m.toCaseVector(m.readNumbers("fitted.values"))))
	return value.With(value.With(value.NewFrame(columns...), "row.names", rowNames), "seed", seed)
}

// drawNormal returns sampleCount samples of normal responses. Like R, it also consumes a random number for
// each excluded case.
func drawNormal(m *model, sampleCount int) value.Value {
	mu, weights, variance := m.readNumbers("fitted.values"), m.priorWeights(), m.deviance()/m.readNumber("df.residual")
	rows, draws := mapDataRows(len(mu), m.field("na.action")), make([]float64, 0, sampleCount*len(mu))
	for i, z := range value.AsDoubles(m.c.Invoke("rnorm", value.Int(sampleCount*len(rows)))) {
		row := rows[i%len(rows)]
		if row >= 0 {
			draws = append(draws, mu[row]+math.Sqrt(variance/weights[row])*z)
		}
	}
	return value.Of(draws)
}

// drawResponses returns sampleCount samples, concatenated or in a list.
func drawResponses(m *model, family value.Value, sampleCount int) value.Value {
	c, mu, weights, n := m.c, m.readNumbers("fitted.values"), m.priorWeights(), value.Int(sampleCount*m.caseCount())
	if value.IsNumeric(family) {
		return c.InvokeWith("rnbinom", value.Arg{Value: n}, value.Named("size", family),
			value.Named("mu", value.Of(mu)))
	}
	switch joinWithSpaces(family) {
	case "Gamma":
		shapes := scaleVector(weights, glm.EstimateGammaShape(m.buildFittedProblem().Data, m.deviance()))
		return c.Invoke("rgamma", n, value.Of(shapes), value.Of(value.Zip(shapes, mu, len(mu), value.Divide.Apply)))
	case "binomial":
		return drawBinomial(m, sampleCount)
	}
	if slices.ContainsFunc(weights, func(w float64) bool { return w != 1 }) {
		c.Warnf("ignoring prior weights")
	}
	return c.Invoke("rpois", n, value.Of(mu))
}

// drawBinomial returns sampleCount samples in the form of the response: a factor, two columns of counts or a
// proportion.
func drawBinomial(m *model, sampleCount int) value.Value {
	response, n, trials := m.frame().Response(), m.caseCount(), m.priorWeights()
	if slices.ContainsFunc(trials, isFraction) {
		panic(value.Errorf("cannot simulate from non-integer prior.weights"))
	}
	counts := value.AsDoubles(response)
	if len(counts) == 2*n {
		trials = addOffset(counts[:n], counts[n:])
	} else if value.IsFactor(response) {
		trials = makeOnes(n)
	}
	var samples []value.Value
	for successes := range slices.Chunk(
		value.AsDoubles(m.c.Invoke("rbinom", value.Int(n*sampleCount), value.Of(trials), m.field("fitted.values"))),
		n) {
		switch {
		case value.IsFactor(response):
			samples = append(samples, value.NewFactor(value.Map(successes, func(y float64) int32 {
				return int32(y) + 1
			}), value.Levels(response)))
		case response.Len() == 2*n:
			samples = append(samples, newMatrix(slices.Concat(successes, subtractOffset(trials, successes)), n, 2, nil,
				value.DimLabels(response, 1)))
		default:
			samples = append(samples, value.Of(value.Zip(successes, trials, n, value.Divide.Apply)))
		}
	}
	return value.Of(samples)
}
