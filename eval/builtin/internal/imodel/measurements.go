package imodel

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/gauss"
	"chordal/stats/hypergraph"
	"chordal/stats/linalg"
	"chordal/stats/selection"
)

// Measurements is the dataset of a Gaussian model.
type Measurements struct {
	convert.Covariance
	Sample      *gauss.Sample
	Center      []float64
	source      value.Value    // the data argument, restricted to the model's variables
	logDet      func() float64 // of the covariance matrix; minus infinity if that is singular
	diagnostics selection.FitDiagnostics
}

func newMeasurements(s convert.Covariance, n float64, center []float64, source value.Value) *Measurements {
	logDet := sync.OnceValue(func() float64 { logDet, _ := gauss.LogDet(s.Matrix); return logDet })
	return &Measurements{
		Covariance: s, Sample: &gauss.Sample{S: s.Matrix, N: n}, Center: center, source: source, logDet: logDet,
	}
}

func restoreMeasurements(c *eval.Call, dataInfo value.Value) *Measurements {
	s, source := convert.AsCovariance(value.Field(dataInfo, "S"), "the model's S"), value.Field(dataInfo, "data")
	center := value.AsDoubles(value.Field(dataInfo, "center"))
	if len(center) != s.Rows { // a model saved by gRim has no means
		const owner = "the model's data"
		center = ReadMeasurements(c, source, owner,
			NewVariableIndex(ReadMeasuredNames(source, owner), owner).FindAll(s.Names)).Center
	}
	return newMeasurements(s, GetNumberField(dataInfo, "n.obs"), center, source)
}

func (dataset *Measurements) Family() selection.Family {
	return selection.Gaussian{Sample: dataset.Sample, Diagnostics: &dataset.diagnostics}
}

func (dataset *Measurements) VariableNames() []string { return dataset.Names }
func (dataset *Measurements) CaseCount() float64      { return dataset.Sample.N }
func (dataset *Measurements) ModelClass() string      { return "cModel" }

func (dataset *Measurements) buildDataInfo() value.Value {
	return value.NewList(value.Named("S", dataset.LabelMatrix(dataset.Matrix)),
		value.Named("n.obs", ToCountValue(dataset.CaseCount())),
		value.Named("data", dataset.source),
		value.Named("center", convert.NamedNumbers(dataset.Names, dataset.Center...)))
}

// reduceToClass returns the cliques of the graph of generators, since a Gaussian model is determined by its
// graph.
func (dataset *Measurements) reduceToClass(c *eval.Call, generators [][]int) hypergraph.Class {
	if graphs.IsGraphical(dataset.Rows, generators) {
		return hypergraph.Maximal(generators)
	}
	return value.Must(hypergraph.FromGraph(c.Context(), graphs.FromSets(dataset.Rows, generators)))
}

func (dataset *Measurements) EmitTestWarnings(c *eval.Call) { emitFitWarnings(c, &dataset.diagnostics) }

func emitFitWarnings(c *eval.Call, diagnostics *selection.FitDiagnostics) {
	if diagnostics.NoEstimate.Swap(false) {
		c.Warnf(
			"some edges could not be tested, because a variable is a linear function of others or there are too few " +
				"cases")
	}
	if diagnostics.Unconverged.Swap(false) {
		c.Warnf("some of the fits compared did not fully converge, so their tests are approximate")
	}
}

func (dataset *Measurements) fit(c *eval.Call, g *graphs.Graph) *gauss.Estimate {
	fit, err := c.RunInterruptibleEngine(math.MaxInt, func(ctx context.Context) (*gauss.Estimate, error) {
		return gauss.FitConcentrationGraph(ctx, dataset.Matrix, g, gauss.Control{})
	})
	if errors.Is(err, gauss.ErrNoEstimate) && dataset.CaseCount() <= float64(dataset.Rows) {
		panic(value.Errorf("the estimate does not exist: %s cases are too few for this model of %d variables. Each "+
			"clique must at least have fewer variables than there are cases",
			FormatCount(dataset.CaseCount()), dataset.Rows))
	}
	if errors.Is(err, gauss.ErrNoEstimate) {
		for _, component := range g.PrimeComponents().Cliques {
			i := gauss.FindFirstDependent(dataset.Select(component, component))
			if i > 0 {
				panic(value.Errorf("the estimate does not exist: '%s' has zero residual variance given %s, so the "+
					"covariance matrix is not positive definite",
					dataset.Names[component[i]], convert.FormatSet(indices.Pick(dataset.Names, component[:i]))))
			}
		}
	}
	return value.Must(fit, err)
}

func (dataset *Measurements) ComputeFitInfo(c *eval.Call, generators [][]int) value.Value {
	g, n, p := graphs.FromSets(dataset.Rows, generators), dataset.CaseCount(), float64(dataset.Rows)
	fit := dataset.fit(c, g)
	if !fit.Converged {
		c.Warnf("the fit did not converge in %d sweeps", fit.Sweeps)
	}
	computeLogLik := func(logDet float64) float64 { return gauss.MaximizedLogLik(logDet, dataset.Rows, n) }
	modelScore := selection.Score{
		LogLik: fit.LogLikelihood(dataset.Matrix, n), Dimension: p + float64(g.CountEdges(graphs.Undirected)),
	}
	saturatedScore := selection.Score{
		LogLik:    computeLogLik(c.RunInterruptible(len(dataset.Data)*dataset.Rows, dataset.logDet)),
		Dimension: p * (p + 1) / 2,
	}
	independenceScore := selection.Score{LogLik: computeLogLik(gauss.DiagonalLogDet(dataset.Matrix)), Dimension: p}
	return value.NewList(slices.Concat([]value.Arg{
		value.Named("detK", value.Num(math.Exp(fit.LogDetK))),
		value.Named("nvar", value.Int(dataset.Rows)),
		value.Named("logL", value.Num(modelScore.LogLik)),
		value.Named("K", dataset.LabelMatrix(fit.K)),
		value.Named("iter", value.Int(max(fit.Sweeps, 1))),
	}, buildComparisonFields(modelScore, independenceScore, saturatedScore, n))...)
}

// buildComparisonFields returns the fitinfo fields that compare modelScore with the independence and
// saturated models, for n cases. saturatedScore.LogLik is infinite if the saturated model has no estimate.
func buildComparisonFields(modelScore, independenceScore, saturatedScore selection.Score, n float64) []value.Arg {
	saturatedTest, independenceTest := modelScore.TestAgainst(saturatedScore), independenceScore.TestAgainst(modelScore)
	for _, test := range []*selection.Test{&saturatedTest, &independenceTest} {
		if test.DF == 0 {
			test.Statistic = 0 // exactly zero in theory; this removes rounding error
		}
	}
	return []value.Arg{
		value.Named("dev", value.Num(saturatedTest.Statistic)),
		value.Named("ideviance", value.Num(independenceTest.Statistic)),
		value.Named("logL.sat", value.Num(saturatedScore.LogLik)),
		value.Named("aic", value.Num(-2*modelScore.LogLik+2*modelScore.Dimension)),
		value.Named("bic", value.Num(-2*modelScore.LogLik+math.Log(n)*modelScore.Dimension)),
		value.Named("dimension", convert.NamedNumbers([]string{"mod.dim", "sat.dim", "i.dim", "df", "idf"},
			modelScore.Dimension, saturatedScore.Dimension, independenceScore.Dimension, saturatedTest.DF,
			independenceTest.DF)),
	}
}

func ToNamedColumns(names []string, y linalg.Matrix) []value.Arg {
	return value.Map(value.Range(y.Cols), func(j int) value.Arg { return value.Named(names[j], value.Of(y.Col(j))) })
}
