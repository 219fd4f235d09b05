package infer

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/memory"
	"chordal/stats/dist"
	"chordal/stats/exact"
	"chordal/stats/linalg"
)

// A Regression is the distribution of a node of a Gaussian network: normal, with a mean that is linear in its
// parents. Its methods take cases as a column for each variable.
type Regression struct {
	Parents      []int
	Coefficients []float64 // the intercept, then one for each parent
	SD           float64
}

// FitRegression estimates the regression of columns[v] on parents by least squares, with the unbiased
// variance. A parent that is collinear with the others gets the coefficient 0, and its index in Coefficients
// is listed in aliasedIndexes.
func FitRegression(columns [][]float64, v int, parents []int) (r Regression, aliasedIndexes []int) {
	const rankTolerance = 1e-7
	y, rowCount := columns[v], len(columns[v])
	// Centring prevents a column with a large mean from being numerically collinear with the intercept.
	design, means := linalg.New(rowCount, len(parents)), make([]float64, len(parents))
	for j, parent := range parents {
		copy(design.Col(j), columns[parent])
		means[j] = exact.Mean(columns[parent])
		floats.AddConst(-means[j], design.Col(j))
	}
	var slopes []float64
	if len(parents) > 0 {
		qr := linalg.NewQR(design, rankTolerance)
		slopes = qr.Coefficients(y, 0)
		for _, j := range qr.Pivot[qr.Rank:] {
			aliasedIndexes = append(aliasedIndexes, j+1)
		}
	}
	r = Regression{
		Parents: parents, Coefficients: append([]float64{exact.Mean(y) - floats.Dot(slopes, means)}, slopes...),
	}
	residuals := r.PredictMeans(columns, rowCount)
	floats.Sub(residuals, y)
	r.SD = math.Sqrt(floats.Dot(residuals, residuals) / float64(rowCount-len(r.Coefficients)))
	return r, aliasedIndexes
}

// PredictMeans returns the node's conditional expectation in each of the rowCount cases of columns.
func (r Regression) PredictMeans(columns [][]float64, rowCount int) []float64 {
	means := slices.Repeat(r.Coefficients[:1], rowCount)
	for j, parent := range r.Parents {
		floats.AddScaled(means, r.Coefficients[j+1], columns[parent])
	}
	return means
}

// computeLogDensities returns the log density of each of values, given the parents' values in columns.
func (r Regression) computeLogDensities(columns [][]float64, values []float64) []float64 {
	logValues, noise := r.PredictMeans(columns, len(values)), dist.Normal{SD: r.SD}
	maxLogDensity := noise.LogDensity(0) // avoids a logarithm for each case
	for i, mean := range logValues {
		z := (values[i] - mean) / r.SD
		if r.SD > 0 {
			logValues[i] = maxLogDensity - z*z/2
		} else {
			logValues[i] = noise.LogDensity(values[i] - mean)
		}
	}
	return logValues
}

// A Normal is the joint distribution of a Gaussian network.
type Normal struct {
	Means      []float64
	Covariance linalg.Matrix
}

// ToNormal returns the joint distribution that the regressions of n imply.
func (n Network) ToNormal() (Normal, error) {
	order, err := n.DAG.TopologicalOrder()
	nodeCount := float64(len(n.Regressions))
	if err := cmp.Or(err, memory.Check(8*nodeCount*nodeCount)); err != nil {
		return Normal{}, err
	}
	means, covariance := make([]float64, len(order)), linalg.New(len(order), len(order))
	for i, u := range order {
		r, column := n.Regressions[u], covariance.Col(u)
		means[u] = r.Coefficients[0]
		for j, parent := range r.Parents {
			means[u] += r.Coefficients[j+1] * means[parent]
			floats.AddScaled(column, r.Coefficients[j+1], covariance.Col(parent))
		}
		column[u] = r.SD * r.SD
		for j, parent := range r.Parents {
			column[u] += r.Coefficients[j+1] * column[parent]
		}
		for _, previousNode := range order[:i] {
			covariance.Set(u, previousNode, column[previousNode])
		}
	}
	return Normal{means, covariance}, nil
}

// computeRegressions returns the regression of each of nodes on predictors, without its SD. It omits predictors with
// zero variance, as after an intervention.
func (d Normal) computeRegressions(nodes, predictors []int) ([]Regression, error) {
	predictors = slices.DeleteFunc(slices.Clone(predictors), func(u int) bool { return d.Covariance.At(u, u) == 0 })
	slopes := linalg.New(0, len(nodes))
	if len(predictors) > 0 {
		factor, err := linalg.NewCholesky(d.Covariance.Select(predictors, predictors))
		if err != nil {
			return nil,
				errors.New("the nodes to predict from are collinear in the network, or a coefficient is unknown")
		}
		slopes = factor.Solve(d.Covariance.Select(predictors, nodes))
	}
	regressions := make([]Regression, len(nodes))
	for i, v := range nodes {
		intercept := d.Means[v]
		for j, slope := range slopes.Col(i) {
			intercept -= slope * d.Means[predictors[j]]
		}
		regressions[i] = Regression{Parents: predictors, Coefficients: append([]float64{intercept}, slopes.Col(i)...)}
	}
	return regressions, nil
}
