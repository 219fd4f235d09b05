package imodel

import (
	"context"
	"errors"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/gauss"
	"chordal/stats/hypergraph"
	"chordal/stats/linalg"
	"chordal/stats/mixed"
	"chordal/stats/selection"
	"chordal/stats/table"
)

// A MixedFrame holds complete cases, split into factors and continuous variables.
type MixedFrame struct {
	Factors    *table.Cases
	Domain     table.Domain
	Y          linalg.Matrix
	Continuous []string
}

func SplitFrame(frame value.Value) (mixedFrame MixedFrame) {
	var factors []value.Arg
	mixedFrame.Y.Rows = value.FrameRowCount(frame)
	for _, column := range value.Fields(frame) {
		if !convert.IsContinuous(column.Value) {
			factors = append(factors, column)
		} else if column.Value.Len() != mixedFrame.Y.Rows {
			panic(value.Errorf("'%s' must be one column, not a matrix", column.Name))
		} else {
			mixedFrame.Continuous = append(mixedFrame.Continuous, column.Name)
			mixedFrame.Y.Data = append(mixedFrame.Y.Data, value.AsDoubles(column.Value)...)
			mixedFrame.Y.Cols = mixedFrame.Y.Cols + 1
		}
	}
	mixedFrame.Factors, mixedFrame.Domain = convert.AsCases(factors)
	mixedFrame.Factors.Rows = mixedFrame.Y.Rows
	if value.Must(mixedFrame.Factors.DropIncomplete()) != mixedFrame.Factors {
		panic(value.Errorf("a factor has missing values"))
	}
	return mixedFrame
}

func (mixedFrame MixedFrame) ToValue() value.Value {
	return value.NewFrame(append(value.Fields(convert.FromCases(mixedFrame.Factors, mixedFrame.Domain)),
		ToNamedColumns(mixedFrame.Continuous, mixedFrame.Y)...)...)
}

// Mixture is the dataset of a mixed interaction model.
type Mixture struct {
	MixedFrame
	Data        *mixed.Data
	diagnostics selection.FitDiagnostics
}

func NewMixture(frame value.Value) *Mixture {
	mixedFrame := SplitFrame(frame)
	if mixedFrame.Y.Cols == 0 {
		panic(value.Errorf("the model has no numeric variable; use dmod()"))
	}
	value.CheckLength(float64(mixedFrame.Y.Cols) * float64(mixedFrame.Y.Cols))
	readNumericColumns(value.NewFrame(ToNamedColumns(mixedFrame.Continuous, mixedFrame.Y)...), "data")
	return &Mixture{MixedFrame: mixedFrame, Data: mixed.NewData(mixedFrame.Factors, mixedFrame.Y)}
}

func (dataset *Mixture) Family() selection.Family {
	return selection.ConditionalGaussian{Data: dataset.Data, Diagnostics: &dataset.diagnostics}
}

func (dataset *Mixture) VariableNames() []string {
	return slices.Concat(dataset.Domain.Names(), dataset.Continuous)
}
func (dataset *Mixture) CaseCount() float64            { return float64(dataset.Y.Rows) }
func (dataset *Mixture) ModelClass() string            { return "mModel" }
func (dataset *Mixture) EmitTestWarnings(c *eval.Call) { emitFitWarnings(c, &dataset.diagnostics) }

func (dataset *Mixture) buildDataInfo() value.Value {
	return value.NewList(value.Named("data", dataset.ToValue()),
		value.Named("data.names", value.Of(dataset.VariableNames())),
		value.Named("disc.names", value.Of(dataset.Domain.Names())),
		value.Named("cont.names", value.Of(dataset.Continuous)))
}

// reduceToClass returns the cliques of the graph of generators if they define the same model, as a:x:y does
// for a:x + a:y + x:y, and otherwise the maximal generators.
func (dataset *Mixture) reduceToClass(c *eval.Call, generators [][]int) hypergraph.Class {
	class := hypergraph.Maximal(generators)
	if graphs.IsGraphical(dataset.Data.Len(), generators) {
		return class
	}
	cliques := value.Must(hypergraph.FromGraph(c.Context(), graphs.FromSets(dataset.Data.Len(), generators)))
	if dataset.Data.Includes(class, cliques) {
		return cliques
	}
	return class
}

func (dataset *Mixture) Fit(c *eval.Call, generators [][]int) mixed.Fit {
	class := dataset.reduceToClass(c, generators)
	return value.Must(c.RunInterruptibleEngine(math.MaxInt, func(ctx context.Context) (mixed.Fit, error) {
		return dataset.Data.Fit(ctx, class)
	}))
}

func (dataset *Mixture) ComputeFitInfo(c *eval.Call, generators [][]int) value.Value {
	computeScore := func(fit mixed.Fit, class hypergraph.Class) selection.Score {
		return selection.Score{LogLik: fit.LogLik, Dimension: dataset.Data.Dimensions(class).Total()}
	}
	fit, variables := dataset.Fit(c, generators), value.Range(dataset.Data.Len())
	if !fit.Converged {
		c.Warnf("the fit did not converge in %d steps. With empty cells, the estimate may exist only as a limit",
			fit.Iterations)
	}
	saturatedFit, err := dataset.Data.Fit(c.Context(), hypergraph.Class{variables})
	if errors.Is(err, gauss.ErrNoEstimate) {
		saturatedFit.LogLik, err = math.Inf(1), nil
	}
	value.Check(err)
	class, singletons := hypergraph.Maximal(generators), value.Map(variables, func(v int) []int { return []int{v} })
	isSmall := table.Size(dataset.Factors.Dims)*float64(dataset.Y.Cols) <= MaxEagerCells
	var parameters value.Value = value.Null
	if isSmall {
		parameters = dataset.BuildParameterList(c, fit, "ghk")
	}
	fitInfo := value.NewList(append(
		[]value.Arg{
			value.Named("parms", parameters), value.Named("logL", value.Num(fit.LogLik)),
			value.Named("iter", value.Int(max(fit.Iterations, 1))),
		},
		buildComparisonFields(computeScore(fit, class), computeScore(dataset.Fit(c, singletons), singletons),
			computeScore(saturatedFit, hypergraph.Class{variables}), dataset.CaseCount())...,
	)...)
	if !dataset.Data.HasEmptyMargin(class) {
		return fitInfo
	}
	adjustedDimension, saturatedDimension := math.NaN(), math.NaN()
	if isSmall {
		moments, _ := ComputeParameters(c, fit)
		adjustedDimension, saturatedDimension = dataset.Data.AdjustedDimension(class, moments.P)
	}
	return value.WithField(fitInfo, "dimension",
		c.Invoke("c", value.Field(fitInfo, "dimension"),
			convert.NamedNumbers([]string{"mod.dim.adj", "df.adj"}, convert.NaNToNA(adjustedDimension),
				convert.NaNToNA(saturatedDimension-adjustedDimension))))
}

// ComputeParameters calls fit.Parameters so that it can be interrupted.
func ComputeParameters(c *eval.Call, fit mixed.Fit) (mixed.Moments, mixed.Canonical) {
	var moments mixed.Moments
	var canonical mixed.Canonical
	var err error
	c.DoInterruptible(math.MaxInt, func() { moments, canonical, err = fit.Parameters() })
	value.Check(err)
	return moments, canonical
}

// BuildParameterList returns gRim's list of the canonical ("ghk") or moment ("pms") parameters.
func (dataset *Mixture) BuildParameterList(c *eval.Call, fit mixed.Fit, parameterization string) value.Value {
	moments, canonical := ComputeParameters(c, fit)
	fields := []value.Arg{
		value.Named("g", convert.FromTable(canonical.G, dataset.Domain)),
		value.Named("h", toUnnamedMatrix(canonical.H)), value.Named("K", toUnnamedMatrix(canonical.K)),
	}
	if parameterization == "pms" {
		fields = []value.Arg{
			value.Named("p", convert.FromTable(moments.P, dataset.Domain)),
			value.Named("mu", toUnnamedMatrix(moments.Mu)), value.Named("Sigma", toUnnamedMatrix(moments.Sigma)),
		}
	}
	observed := value.Must(dataset.Data.ObservedMoments())
	withinCellSums := value.Map(observed.Sigma.Data, func(x float64) float64 { return x * dataset.CaseCount() })
	return value.NewList(slices.Concat(fields, []value.Arg{value.Named("gentype", value.Str("mixed"))},
		dataset.BuildNameFields(), []value.Arg{
			value.Named("N", value.Num(dataset.CaseCount())),
			value.Named("SSD", value.WithDim(value.Of(withinCellSums), dataset.Y.Cols, dataset.Y.Cols)),
			value.Named("SS", convert.FromMatrix(linalg.Gram(dataset.Y), dataset.Continuous, dataset.Continuous)),
		})...)
}

func toUnnamedMatrix(m linalg.Matrix) value.Value { return convert.FromMatrix(m, nil, nil) }

func (mixedFrame MixedFrame) BuildNameFields() []value.Arg {
	var levels value.Value = value.Null
	if len(mixedFrame.Domain) > 0 {
		levels = value.Ints(mixedFrame.Domain.Dims()...)
	}
	return []value.Arg{
		value.Named("cont.names", value.Of(mixedFrame.Continuous)),
		value.Named("disc.names", value.Of(mixedFrame.Domain.Names())), value.Named("disc.levels", levels),
	}
}

// FormatCellLabels returns the label of each cell: its levels, separated by "|".
func (mixedFrame MixedFrame) FormatCellLabels() (labels []string) {
	for v, variable := range mixedFrame.Domain {
		if v == 0 {
			labels = variable.Levels
			continue
		}
		labels = slices.Concat(value.Map(variable.Levels, func(level string) []string {
			return value.Map(labels, func(label string) string { return label + "|" + level })
		})...)
	}
	return labels
}
