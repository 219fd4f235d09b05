// Package glasso provides the graphical lasso and its regularization path.
package glasso

import (
	"context"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "glasso", Title: "glasso: the graphical lasso", Package: "glasso",
	Tables: [][]eval.Builtin{glassoBuiltins},
}

var glassoBuiltins = []eval.Builtin{
	{
		Name: "glasso", Fn: fitGraphicalLasso,
		Params: `s, rho, nobs = NULL, zero = NULL, thr = 1e-8, maxit = 10000, approx = FALSE, ` +
			`penalize.diagonal = TRUE, start = c("cold", "warm"), w.init = NULL, wi.init = NULL, trace = FALSE`,
		Inert: "start w.init wi.init trace",
		Help: "Estimates a sparse concentration matrix by the graphical lasso.\n\n" +
			"It maximizes the Gaussian likelihood minus rho times the absolute concentrations, so a larger rho " +
			"leaves fewer edges. rho may be a number, a vector or a matrix. " +
			"w is the fitted covariance matrix and wi its inverse, whose zeros are the missing edges. Each row of " +
			"zero names a pair whose concentration must be zero. " +
			"With approx, wi contains the coefficients of a separate lasso regression for each variable.\n\n" +
			"thr bounds the last change of any correlation. The estimate is unique, so a warm start cannot change it.",
		Example: `round(glasso(cor(mathmark), rho = 0.4)$wi, 2)`,
	},
	{
		Name: "glassopath", Fn: fitGraphicalLassoPath,
		Params: `s, rholist = NULL, thr = 1e-8, maxit = 10000, approx = FALSE, penalize.diagonal = TRUE, ` +
			`w.init = NULL, wi.init = NULL, trace = 0`,
		Inert: "w.init wi.init trace",
		Help: "Runs the graphical lasso for several penalties, by default ten up to the largest covariance. w and " +
			"wi have a slice for each.",
		Example: "path <- glassopath(cor(mathmark), c(0.2, 0.5, 0.7))\napply(path$wi != 0, 3, sum)",
	},
}

// buildPenaltyMatrix validates rho and expands it to the penalty matrix of p variables.
func buildPenaltyMatrix(c *eval.Call, rho []float64, p int) linalg.Matrix {
	if len(rho) != 1 && len(rho) != p && len(rho) != p*p || slices.ContainsFunc(rho, func(r float64) bool {
		return !(r >= 0)
	}) {
		panic(
			value.Errorf(
				"the penalty must be one number, one for each variable or one for each pair, and none may be negative"))
	}
	return gauss.NewLassoPenalty(rho, p, c.Bool("penalize.diagonal"))
}

func fitLasso(c *eval.Call, s, penalty linalg.Matrix) *gauss.Estimate {
	control := matrixargs.ReadControl(c, "thr", "maxit")
	if c.Bool("approx") {
		coefficients := value.Must(gauss.NeighbourhoodLasso(c.Context(), s, penalty, control))
		return &gauss.Estimate{Sigma: linalg.New(s.Rows, s.Rows), K: coefficients, Sweeps: 1}
	}
	fit := matrixargs.RunMatrixEngine(c, s, func(ctx context.Context) (*gauss.Estimate, error) {
		return gauss.GraphicalLasso(ctx, s, penalty, control)
	})
	if !fit.Converged {
		c.Warnf("the fit did not converge in %d sweeps", fit.Sweeps)
	}
	return fit
}

func fitGraphicalLasso(c *eval.Call) value.Value {
	s := convert.AsCovariance(c.Arg("s"), "s")
	penalty := buildPenaltyMatrix(c, c.Floats("rho"), s.Rows)
	if c.HasNonNull("zero") {
		endpoints := s.ResolveSubscript(value.WithoutAttributes(c.Arg("zero")))
		dim := value.Dim(c.Arg("zero"))
		if len(endpoints) != 2 && (len(dim) != 2 || dim[1] != 2) {
			panic(c.NewArgumentError("zero", "a matrix with two columns"))
		}
		for row, i := range endpoints[:len(endpoints)/2] {
			j := endpoints[len(endpoints)/2+row]
			if i != j {
				penalty.Set(i, j, math.Inf(1))
				penalty.Set(j, i, math.Inf(1))
			}
		}
	}
	fit, logLikelihood := fitLasso(c, s.Matrix, penalty), value.Value(value.Scalar(value.NABool))
	if c.HasNonNull("nobs") && !c.Bool("approx") {
		logLikelihood = value.Num(fit.PenalizedLogLikelihood(s.Matrix, penalty, matrixargs.ReadSampleSize(c, "nobs")))
	}
	return value.NewList(
		value.Named("w", convert.FromMatrix(fit.Sigma, nil, nil)),
		value.Named("wi", convert.FromMatrix(fit.K, nil, nil)),
		value.Named("loglik", logLikelihood),
		value.Named("errflag", value.Int(0)),
		value.Named("approx", value.Lgl(c.Bool("approx"))),
		value.Named("del", value.Num(fit.MaxChange)),
		value.Named("niter", value.Int(fit.Sweeps)),
	)
}

func fitGraphicalLassoPath(c *eval.Call) value.Value {
	const defaultPathLength = 10
	s, rhos := convert.AsCovariance(c.Arg("s"), "s"), value.SortNumbers(c.Floats("rholist"))
	if len(rhos) == 0 {
		maxVariance := slices.Max(append(s.Diagonal(), 0))
		rhos = value.Map(value.Range(defaultPathLength), func(i int) float64 {
			return maxVariance * float64(i+1) / defaultPathLength
		})
	}
	value.CheckLength(float64(len(s.Data)) * float64(len(rhos)))
	var w, wi []float64
	for _, rho := range rhos {
		fit := fitLasso(c, s.Matrix, buildPenaltyMatrix(c, []float64{rho}, s.Rows))
		w, wi = append(w, fit.Sigma.Data...), append(wi, fit.K.Data...)
	}
	return value.NewList(
		value.Named("w", value.WithDim(value.Of(w), s.Rows, s.Rows, len(rhos))),
		value.Named("wi", value.WithDim(value.Of(wi), s.Rows, s.Rows, len(rhos))),
		value.Named("approx", value.Lgl(c.Bool("approx"))),
		value.Named("rholist", value.Of(rhos)),
		value.Named("errflag", value.Make[int32](len(rhos))),
	)
}
