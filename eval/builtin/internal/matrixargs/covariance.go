package matrixargs

import (
	"context"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
)

func ReadSampleSize(c *eval.Call, name string) float64 {
	n := c.Float(name)
	if n > 0 && !math.IsInf(n, 1) && c.Arg(name).Type() != value.LogicalType {
		return n
	}
	panic(c.NewArgumentError(name, "the number of cases"))
}

// ReadControl reads the stopping rule of an iterative fit from the named arguments. If maxSweepsParam is
// empty, MaxSweeps keeps its default.
func ReadControl(c *eval.Call, toleranceParam, maxSweepsParam string) (control gauss.Control) {
	const minTolerance = 1e-13 // rounding error can make a smaller tolerance unattainable
	control.Tolerance = max(c.NonNegative(toleranceParam), minTolerance)
	if maxSweepsParam != "" {
		control.MaxSweeps = c.Int(maxSweepsParam)
		if control.MaxSweeps < 1 {
			panic(c.NewArgumentError(maxSweepsParam, "1 or more"))
		}
	}
	return control
}

// ReadGeneratorGraph returns the graph of generators, whose variables are names or indexes in s.
func ReadGeneratorGraph(s convert.Covariance, generators value.Value) *convert.Graph {
	if value.IsAtomic(generators) {
		generators = value.Of(value.AsList(generators))
	}
	sets := args.ReadSets(convert.NewVariableIndex(s.Names, "the covariance matrix"), generators)
	return convert.GraphFromSets(value.Map(sets, func(set []int) []string { return indices.Pick(s.Names, set) }))
}

// RestrictToGraph returns the submatrix of s for the nodes of g, and g with its nodes in the order of s.
func RestrictToGraph(s convert.Covariance, g *convert.Graph) (convert.Covariance, *graphs.Graph) {
	if len(g.Names) == 0 {
		panic(value.Errorf("the model has no variables"))
	}
	if !s.IsNamed && s.Rows == len(g.Names) && !slices.Equal(value.SortStrings(g.Names), value.SortStrings(s.Names)) {
		panic(value.Errorf("the covariance matrix has no names to match with the graph's nodes"))
	}
	variables := s.ResolveSubscript(value.Of(g.Names))
	s = s.Marginal(slices.Sorted(slices.Values(variables)))
	value.Check(gauss.CheckCorrelations(s.Matrix, s.Names))
	if slices.IsSorted(variables) {
		return s, g.Graph
	}
	return s, g.Subgraph(value.Order(value.SortKey{Values: value.Ints(variables...)}))
}

func FitConcentrations(c *eval.Call, s linalg.Matrix, g *graphs.Graph, control gauss.Control) *gauss.Estimate {
	return RunMatrixEngine(c, s, func(ctx context.Context) (*gauss.Estimate, error) {
		return gauss.FitConcentrationGraph(ctx, s, g, control)
	})
}

// CountDegreesOfFreedom returns the number of edges of the complete graph on p observed variables, minus that of
// the skeleton of g.
func CountDegreesOfFreedom(g *graphs.Graph, p int) float64 {
	return float64(p*(p-1)/2 - g.Skeleton().CountEdges(graphs.Undirected))
}

// ComputeDeviance returns the deviance of fit for the covariance s of n cases. It warns if fit did not converge or s
// is not positive definite.
func ComputeDeviance(c *eval.Call, fit *gauss.Estimate, s convert.Covariance, n float64) value.Value {
	if !fit.Converged {
		c.Warnf("the fit did not converge in %d sweeps", fit.Sweeps)
	}
	deviance := c.RunInterruptible(len(s.Data)*s.Rows, func() float64 { return fit.Deviance(s.Matrix, n) })
	if math.IsInf(deviance, 1) {
		c.Warnf(
			"the covariance matrix is not positive definite, so the saturated model has no estimate and the deviance " +
				"is infinite")
	}
	return value.Num(deviance)
}

func FactorizeCholesky(c *eval.Call, sigma linalg.Matrix, name string) linalg.Cholesky {
	return c.RunInterruptible(len(sigma.Data)*sigma.Rows, func() linalg.Cholesky {
		factor, err := linalg.NewCholesky(sigma)
		if err != nil {
			panic(value.Errorf("'%s' is not positive definite: %v", name, err))
		}
		return factor
	})
}

// EstimateDrawSteps estimates the number of steps in n draws from a p-variate normal distribution.
func EstimateDrawSteps(n, p int) int {
	return value.CheckLength(float64(n)*float64(p))*(eval.SortStepsPerElement+p) + p*p*p
}

func Invert(c *eval.Call, s linalg.Matrix) linalg.Matrix {
	return RunMatrixEngine(c, s, func(context.Context) (linalg.Matrix, error) { return gauss.Invert(s) })
}

func ComputePartialCorrelations(c *eval.Call, name string) value.Value {
	s := convert.AsCovariance(c.Arg(name), name)
	return s.LabelMatrix(gauss.PartialCorrelations(Invert(c, s.Matrix)))
}

// RunMatrixEngine calls run, an engine whose cost is cubic in the order of s. An interrupt returns at once,
// even during a factorization.
func RunMatrixEngine[T any](c *eval.Call, s linalg.Matrix, run func(ctx context.Context) (T, error)) T {
	return value.Must(c.RunInterruptibleEngine(len(s.Data)*s.Rows, run))
}
