package mixed

import (
	"context"
	"math"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/gauss"
	"chordal/stats/hypergraph"
	"chordal/stats/linalg"
	"chordal/stats/loglin"
)

// A Fit is the maximum likelihood estimate of a model for its own variables.
type Fit struct {
	LogLik     float64
	Iterations int // the maximum over the components; 0 for a closed form
	Converged  bool

	data *Data
	// The density is the product of the components' densities divided by that of the separators'.
	components, separators []marginFit
}

// A marginFit is the fit of one component or separator, on the standardized scale.
type marginFit struct {
	factors, columns []int
	logLik           float64
	iterations       int
	converged        bool
	// computeMoments is evaluated lazily, because it needs the table of the factors.
	computeMoments func() (Moments, error)
}

// Fit fits the model class. It applies every strong decomposition (Frydenberg and Lauritzen 1989), and
// iterates only on the components that are not saturated.
func (d *Data) Fit(ctx context.Context, class hypergraph.Class) (Fit, error) {
	fit := Fit{Converged: true, data: d}
	if len(class) == 0 {
		return fit, nil
	}
	starNode := d.Len()
	for _, component := range d.addStarNode(class).Decompose() {
		if err := ctx.Err(); err != nil {
			return Fit{}, err
		}
		componentFit, err := d.fitComponent(ctx, component.Class.Restrict(indices.Without(component.Vars, starNode)))
		if err != nil {
			return Fit{}, err
		}
		separatorFit, err := d.fitSaturated(indices.Without(component.Separator, starNode))
		if err != nil {
			return Fit{}, err
		}
		fit.components, fit.separators = append(fit.components, componentFit), append(fit.separators, separatorFit)
		fit.LogLik += componentFit.logLik - separatorFit.logLik
		fit.Iterations = max(fit.Iterations, componentFit.iterations)
		fit.Converged = fit.Converged && componentFit.converged
	}
	_, columns := d.splitVariables(class.Variables())
	for _, column := range columns {
		fit.LogLik -= d.caseCount() * math.Log(d.standardDeviations[column])
	}
	return fit, nil
}

// addStarNode returns class with an extra variable, d.Len(), that is adjacent to each factor. Every decomposition
// of the result is strong (Leimer 1989).
func (d *Data) addStarNode(class hypergraph.Class) hypergraph.Class {
	sets := slices.Clone(class)
	for _, generator := range class {
		factors, _ := d.splitVariables(generator)
		if len(factors) > 0 {
			sets = append(sets, append(factors, d.Len()))
		}
	}
	return hypergraph.Maximal(sets)
}

// Triangulate returns a model with a closed form that contains class, which must include all the variables.
func (d *Data) Triangulate(class hypergraph.Class) hypergraph.Class {
	// Factors connected through continuous variables must be adjacent, and a minimal fill-in creates no more
	// such connections.
	g := graphs.FromSets(d.Len(), class)
	for _, continuousNodes := range g.ComponentsWithin(g.Nodes().Difference(g.Set(d.Discrete()...))) {
		g.Complete(g.Boundary(g.Set(continuousNodes...)))
	}
	tree, _ := g.MinimizeTriangulation(g.Triangulate(nil)).RIP() // a triangulation is chordal
	return tree.Cliques
}

func (d *Data) fitComponent(ctx context.Context, class hypergraph.Class) (marginFit, error) {
	if len(class) == 1 {
		return d.fitSaturated(class[0])
	}
	s := d.buildStructure(class)
	switch {
	case len(s.columns) == 0:
		return d.fitFactors(ctx, class)
	case len(s.discrete) == 0:
		return d.fitContinuous(ctx, s.columns, s.quadratic)
	}
	return d.fitByNewton(ctx, s)
}

// computeNormalLogLik returns the maximized log-likelihood of columnCount normal variables whose residual covariance
// matrix has the log determinant logDet.
func (d *Data) computeNormalLogLik(columnCount int, logDet float64) float64 {
	return gauss.MaximizedLogLik(logDet+float64(columnCount)*math.Log(2*math.Pi), columnCount, d.caseCount())
}

func (d *Data) fitSaturated(variables []int) (marginFit, error) {
	factors, columns := d.splitVariables(variables)
	covariance, _ := d.computePooledCovariance(factors, columns)
	logDet, err := gauss.LogDet(covariance)
	if err != nil {
		return marginFit{}, gauss.ErrNoEstimate
	}
	return marginFit{
		factors: factors, columns: columns, converged: true,
		logLik:         d.Counts.LogLik(factors) + d.computeNormalLogLik(len(columns), logDet),
		computeMoments: func() (Moments, error) { return d.computeObservedMoments(factors, columns, covariance) },
	}, nil
}

func (d *Data) fitFactors(ctx context.Context, class hypergraph.Class) (marginFit, error) {
	fit, err := loglin.New(ctx, d.Counts, class)
	if err != nil {
		return marginFit{}, err
	}
	factors := class.Variables()
	computeMoments := func() (Moments, error) {
		distribution, err := fit.Distribution()
		if err != nil {
			return Moments{}, err
		}
		p, err := distribution.ToTable(factors)
		if err != nil {
			return Moments{}, err
		}
		p.ScaleBy(1 / d.caseCount())
		return Moments{P: p, Mu: linalg.New(0, len(p.Cells))}, nil
	}
	return marginFit{
		factors: factors, logLik: fit.LogLik, iterations: fit.Cycles, converged: fit.Converged,
		computeMoments: computeMoments,
	}, nil
}

func (d *Data) fitContinuous(ctx context.Context, columns []int, g *graphs.Graph) (marginFit, error) {
	fit, err := gauss.FitConcentrationGraph(ctx, d.correlation.Select(columns, columns), g, gauss.Control{})
	if err != nil {
		return marginFit{}, err
	}
	return marginFit{
		columns: columns, logLik: d.computeNormalLogLik(len(columns), -fit.LogDetK), iterations: fit.Sweeps,
		converged:      fit.Converged,
		computeMoments: func() (Moments, error) { return d.computeObservedMoments(nil, columns, fit.Sigma) },
	}, nil
}

// computeObservedMoments returns the moments with the observed proportion and means of columns in each cell
// of factors, and the specified covariance.
func (d *Data) computeObservedMoments(factors, columns []int, covariance linalg.Matrix) (Moments, error) {
	z := d.z.Select(indices.Range(d.z.Rows), columns)
	counts, means, err := ComputeCellMeans(d.cases, factors, z)
	if err != nil {
		return Moments{}, err
	}
	counts.ScaleBy(1 / d.caseCount())
	return Moments{P: counts, Mu: means, Sigma: covariance}, nil
}
