package lm

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/glm"
)

// readCaseWeights validates weights, and returns rowCount ones if it is NULL.
func readCaseWeights(weights value.Value, rowCount int) []float64 {
	if weights == value.Null {
		return makeOnes(rowCount)
	}
	if !value.IsNumeric(weights) || weights.Len() != rowCount {
		panic(value.Errorf("'weights' must be a numeric vector with a value for each case"))
	}
	if slices.ContainsFunc(value.AsDoubles(weights), func(w float64) bool { return !(w >= 0) }) {
		panic(value.Errorf("missing or negative weights not allowed"))
	}
	if slices.Contains(value.AsDoubles(weights), math.Inf(1)) {
		panic(value.Errorf("infinite weights not allowed"))
	}
	return value.AsDoubles(weights)
}

func isNegative(x float64) bool { return x < 0 }

func isFraction(x float64) bool { return math.Abs(x-math.Round(x)) > 1e-3 }

// readResponse validates response against family, and returns it with its weights.
func readResponse(c *eval.Call, family string, response, weights value.Value) glm.Data {
	data := glm.Data{Weights: readCaseWeights(weights, value.RowCount(response))}
	if family == "binomial" || family == "quasibinomial" {
		return readBinomialResponse(c, family, response, data.Weights)
	}
	if !value.IsNumeric(response) || response.Len() != value.RowCount(response) {
		panic(
			value.Errorf("the response of a %s glm must be a numeric vector, not %s", family, eval.Describe(response)))
	}
	data.Y = value.AsDoubles(response)
	switch {
	case (family == "poisson" || family == "quasipoisson") && slices.ContainsFunc(data.Y, isNegative):
		panic(value.Errorf("negative values not allowed for the 'Poisson' family"))
	case (family == "Gamma" || family == "inverse.gaussian") && slices.ContainsFunc(data.Y, func(y float64) bool {
		return y <= 0
	}):
		panic(value.Errorf("non-positive values not allowed for the '%s' family", family))
	case family == "poisson" && slices.ContainsFunc(data.Y, isFraction):
		c.Warnf("non-integer counts in a poisson glm, so its AIC is infinite")
	}
	return data
}

func readBinomialResponse(c *eval.Call, family string, response value.Value, weights []float64) glm.Data {
	n := len(weights)
	if value.IsFactor(response) {
		response = value.Of(value.Map(value.AsInt32s(response), func(code int32) float64 {
			return float64(min(code-1, 1))
		}))
	}
	if !value.IsNumeric(response) || response.Len() != n && response.Len() != 2*n {
		panic(
			value.Errorf(
				"the response of a %s glm must be 0 or 1, a factor, a proportion or cbind(successes, failures), "+
					"not %s", family, eval.Describe(response)))
	}
	y := slices.Clone(value.AsDoubles(response))
	if len(y) > n {
		if slices.ContainsFunc(y, isNegative) {
			panic(value.Errorf("negative counts are not allowed in a %s glm", family))
		}
		if family == "binomial" && slices.ContainsFunc(y, isFraction) {
			c.Warnf("non-integer counts in a binomial glm!")
		}
		return glm.NewBinomialData(y[:n], y[n:], weights)
	}
	hasFractionalCount := false
	for i, w := range weights {
		if w == 0 {
			y[i] = 0
		} else if y[i] < 0 || y[i] > 1 {
			panic(value.Errorf("y values must be 0 <= y <= 1"))
		}
		hasFractionalCount = hasFractionalCount || isFraction(w*y[i])
	}
	if hasFractionalCount && family == "binomial" {
		c.Warnf("non-integer #successes in a binomial glm!")
	}
	return glm.Data{Y: y, Weights: weights}
}
