package imodel

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/hypergraph"
	"chordal/stats/loglin"
	"chordal/stats/selection"
	"chordal/stats/table"
)

// MaxEagerCells is the largest cell count for which a model stores its data and fit as tables. A larger model
// stores the cases of a data frame, and computes table-sized fields only when they are read.
const MaxEagerCells = 1 << 16

// Counts is the dataset of a log-linear model.
type Counts struct {
	convert.CountData
	storedData        value.Value // the table or data frame stored in datainfo
	hasUnconvergedFit atomic.Bool
}

// NewCounts returns the dataset of the variables names in data, a table or data frame. A nil names selects
// all variables. Errors refer to data as param.
func NewCounts(data value.Value, names []string, param string) *Counts {
	dataset := &Counts{CountData: convert.AsCountData(data, names, param), storedData: data}
	if len(dataset.Domain) == 0 {
		panic(value.Errorf("'%s' has no variables", param))
	}
	CheckHasCases(dataset.CountData)
	switch {
	case value.IsFrame(data) && dataset.CellCount() > MaxEagerCells:
		dataset.storedData = convert.FromCases(dataset.Cases(), dataset.Domain)
	case value.IsFrame(data):
		observed := dataset.ComputeObservedTable()
		dataset.Counts = table.FromTable(observed)
		dataset.storedData = dataset.ToTableValue(observed)
		if convert.FindFrequencyColumn(data) < 0 {
			dataset.storedData = value.Coerce(dataset.storedData, value.IntegerType)
		}
	case !slices.Equal(dataset.VariableNames(), value.DimTitles(data)):
		dataset.storedData = dataset.ToTableValue(dataset.ComputeObservedTable())
	}
	return dataset
}

func CheckHasCases(data convert.CountData) {
	switch {
	case data.Total() > 0:
	case data.DroppedRowCount > 0:
		i := slices.IndexFunc(data.Domain, func(v table.Variable) bool { return len(v.Levels) == 0 })
		if i >= 0 {
			panic(value.Errorf("the data have no complete cases: '%s' is always missing", data.Domain[i].Name))
		}
		panic(value.Errorf("the data have no complete cases: every row has a missing value"))
	default:
		panic(value.Errorf("the data have no cases, or only counts of zero"))
	}
}

// ReadCounts is NewCounts that also reports dropped rows, and numeric columns with many distinct values.
func ReadCounts(c *eval.Call, data value.Value, names []string, param string) *Counts {
	dataset := NewCounts(data, names, param)
	args.ReportDroppedRows(c, dataset.DroppedRowCount)
	const maxCategoryCount = 20 // a numeric column with more distinct values is probably continuous
	for _, v := range dataset.Domain {
		if len(v.Levels) > maxCategoryCount && value.IsFrame(data) && convert.IsContinuous(value.Field(data, v.Name)) {
			c.Messagef("'%s' is numeric, and each of its %d values is taken as a level; see cut() and mmod().", v.Name,
				len(v.Levels))
		}
	}
	return dataset
}

func (dataset *Counts) Family() selection.Family { return dataset.NewLogLinearFamily(false) }
func (dataset *Counts) VariableNames() []string  { return dataset.Domain.Names() }
func (dataset *Counts) CaseCount() float64       { return dataset.Total() }
func (dataset *Counts) ModelClass() string       { return "dModel" }
func (dataset *Counts) buildDataInfo() value.Value {
	return value.NewList(value.Named("data", dataset.storedData))
}

func (dataset *Counts) listVariables() []int { return value.Range(len(dataset.Domain)) }
func (dataset *Counts) CellCount() float64   { return table.Size(dataset.Dims()) }
func (dataset *Counts) ComputeObservedTable() *table.Table {
	return value.Must(dataset.Margin(dataset.listVariables()))
}

func (dataset *Counts) NewLogLinearFamily(nominalDF bool) selection.LogLinear {
	return selection.LogLinear{Counts: dataset.Counts, NominalDF: nominalDF, Unconverged: &dataset.hasUnconvergedFit}
}

func (dataset *Counts) reduceToClass(_ *eval.Call, generators [][]int) hypergraph.Class {
	return hypergraph.Maximal(generators)
}

func (dataset *Counts) EmitTestWarnings(c *eval.Call) {
	if dataset.hasUnconvergedFit.Swap(false) {
		c.Warnf(
			"some of the fits compared did not fully converge, so their tests are approximate. With empty cells, an " +
				"estimate may exist only as a limit")
	}
}

func (dataset *Counts) ToTableValue(t *table.Table) value.Value {
	return value.WithClass(convert.FromTable(t, dataset.Domain), "table")
}

func (dataset *Counts) Fit(c *eval.Call, generators [][]int) *loglin.Fit {
	return value.Must(c.RunInterruptibleEngine(math.MaxInt, func(ctx context.Context) (*loglin.Fit, error) {
		return loglin.New(ctx, dataset.Counts, hypergraph.Maximal(generators))
	}))
}

func (dataset *Counts) ComputeFittedTable(fit *loglin.Fit) *table.Table {
	return value.Must(value.Must(fit.Distribution()).ToTable(dataset.listVariables()))
}

func (dataset *Counts) ComputeFitInfo(c *eval.Call, generators [][]int) value.Value {
	fit := dataset.Fit(c, generators)
	if !fit.Converged {
		c.Warnf("the fit did not converge in %d cycles: its margins deviate by up to %.2g. With empty cells, the "+
			"estimate may exist only as a limit",
			fit.Cycles, fit.MaxDeviation)
	}
	independenceFit := dataset.Fit(c, value.Map(dataset.listVariables(), func(v int) []int { return []int{v} }))
	fitInfo := value.NewList(
		value.Named("dev", value.Num(max(0, 2*(dataset.LogLik(dataset.listVariables())-fit.LogLik)))),
		value.Named("pearson", value.Null),
		value.Named("margin", convert.DecodeSets(dataset.VariableNames(), generators)),
		value.Named("fit", value.Null),
		value.Named("logL", value.Num(fit.LogLik)),
		value.Named("ideviance", value.Num(max(0, 2*(fit.LogLik-independenceFit.LogLik)))),
		value.Named("aic", value.Num(-2*fit.LogLik+2*fit.Dimension)),
		value.Named("bic", value.Num(-2*fit.LogLik+math.Log(dataset.Total())*fit.Dimension)),
		value.Named("sparseinfo", dataset.computeSparsityFlags(fit)),
		value.Named("dimension", dataset.computeDimensions(c, fit, independenceFit.Dimension)),
	)
	if dataset.CellCount() > MaxEagerCells {
		return value.WithClass(value.With(fitInfo, "data", dataset.storedData), "dModelFit")
	}
	fitted := dataset.ComputeFittedTable(fit)
	_, pearson := loglin.GoodnessOfFit(dataset.ComputeObservedTable().Cells, fitted.Cells)
	return value.WithField(value.WithField(fitInfo, "pearson", value.Num(pearson)), "fit", dataset.ToTableValue(fitted))
}

// computeSparsityFlags returns fitinfo$sparseinfo: whether the chi-squared approximation is valid, whether
// the nominal df are valid, and whether the adjusted df are exact.
func (dataset *Counts) computeSparsityFlags(fit *loglin.Fit) value.Value {
	const minExpectedCount = 5
	isInterior, hasClosedForm := !fit.IsOnBoundary(), fit.Components.IsDecomposable()
	isChiSquaredValid := isInterior
	if isChiSquaredValid && !hasClosedForm {
		isChiSquaredValid = dataset.CellCount() <= min(dataset.Total()/minExpectedCount, table.MaxCells) &&
			slices.Min(dataset.ComputeFittedTable(fit).Cells) > minExpectedCount
	}
	return value.WithNames(value.Lgls(isChiSquaredValid, isInterior, hasClosedForm), []string{
		"chi2.ok", "df.ok", "sparse.df.ok",
	})
}

func (dataset *Counts) computeDimensions(c *eval.Call, fit *loglin.Fit, independenceDimension float64) value.Value {
	saturatedDimension := dataset.CellCount() - 1
	df := saturatedDimension - fit.Dimension
	if math.IsInf(fit.Dimension, 1) && len(fit.Components) == 1 {
		df = 0
	}
	adjustedDimension, adjustedDF := value.NA(), value.NA()
	if fit.IsOnBoundary() {
		estimableCount := c.RunInterruptible(math.MaxInt, fit.AdjustedDimension)
		adjustedDimension = convert.NaNToNA(estimableCount)
		adjustedDF = convert.NaNToNA(fit.SupportSize() - 1 - estimableCount)
	} else if fit.Components.IsDecomposable() {
		adjustedDimension, adjustedDF = fit.Dimension, df
	}
	return convert.NamedNumbers([]string{
		"mod.dim", "mod.dim.adj", "sat.dim", "sat.dim.adj", "i.dim", "df", "df.adj", "idf",
	},
		fit.Dimension, adjustedDimension, saturatedDimension,
		float64(dataset.Summary(dataset.listVariables()).PositiveCount-1), independenceDimension, df, adjustedDF,
		fit.Dimension-independenceDimension)
}

const HairExample = "m <- dmod(~ Hair:Eye + Hair:Sex, HairEyeColor)\n"

func ComputeResidualTable(observed []float64, fitted value.Value, residualType string) value.Value {
	computeResidual := func(observed, fitted float64) float64 { return observed - fitted }
	switch residualType {
	case "deviance":
		computeResidual = loglin.DevianceResidual
	case "pearson":
		computeResidual = loglin.PearsonResidual
	}
	return value.WithAttrsOf(value.Of(value.Zip(observed, value.AsDoubles(fitted), len(observed), computeResidual)),
		fitted)
}

// ReadScalingOptions reads the arguments eps and iter. Margins are fitted in the order given, so that the
// iteration stops at the same table as in R.
func ReadScalingOptions(c *eval.Call) loglin.Scaling {
	return loglin.Scaling{Tolerance: c.NonNegative("eps"), MaxCycles: c.PositiveCount("iter"), InOrder: true}
}
