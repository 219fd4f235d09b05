package bnlearn

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/learn"
)

// A sample is the data for structure learning. Its variables are all discrete or all continuous.
type sample struct {
	*network.Universe
	data      learn.Data
	isOrdinal bool
	// readCompleteCases returns the sample of the complete rows. It is nil unless data has incomplete rows.
	readCompleteCases func() sample
}

func (s sample) asDiscrete() (learn.Discrete, bool) {
	d, ok := s.data.(learn.Discrete)
	return d, ok
}

func (s sample) isDiscrete() bool {
	return len(s.Domain[0].Levels) > 0
}

// selectCompleteCases returns s without its incomplete rows, and reports their number.
func (s sample) selectCompleteCases() sample {
	if s.readCompleteCases == nil {
		return s
	}
	return s.readCompleteCases()
}

// isContinuous reports whether the named variables of data are numeric. A mixture of numeric variables and
// factors is an error.
func isContinuous(data value.Value, names []string, argument string) bool {
	factorNames, numericNames := network.PartitionVariables(data, names, argument)
	if numericNames != nil && factorNames != nil {
		panic(value.Errorf("the variables must be all factors or all numbers, but '%s' is numeric and '%s' is not; "+
			"convert with factor() or cut(), or use mmod()",
			numericNames[0], factorNames[0]))
	}
	return numericNames != nil
}

// newSample returns the named variables of data, a table, matrix or data frame. Incomplete rows are retained.
func newSample(c *eval.Call, data value.Value, names []string, argument string) sample {
	data = args.ResolveFrequencyColumn(c, network.AsFrame(c, data), value.Of(names))
	if len(names) == 0 {
		panic(value.Errorf("'%s' has no variables", argument))
	}
	if !isContinuous(data, names, argument) {
		return newDiscreteSample(c, data, names, argument)
	}
	if convert.FindFrequencyColumn(data) >= 0 {
		panic(value.Errorf("'%s' has counts in Freq, so its variables must be factors, but '%s' is numeric", argument,
			names[0]))
	}
	return newGaussianSample(c, data, names, argument)
}

func newDiscreteSample(c *eval.Call, data value.Value, names []string, argument string) sample {
	counts := network.ReadObservedCounts(c, data, names, argument)
	completeSample := sample{
		Universe: network.NewUniverse(counts.Domain, "variable"), data: learn.Discrete{Counts: counts.Counts},
		isOrdinal: value.IsFrame(data) && !slices.ContainsFunc(names, func(name string) bool {
			return !value.Inherits(value.Field(data, name), "ordered")
		}),
	}
	s := completeSample
	cases := counts.IncompleteCases()
	if cases != nil {
		s.data = learn.NewIncompleteDiscrete(cases)
		s.readCompleteCases = func() sample {
			network.CheckCompleteCases(c, counts, argument)
			return completeSample
		}
	}
	return s
}

func newGaussianSample(c *eval.Call, data value.Value, names []string, argument string) sample {
	u := network.NewNodeUniverse(names)
	readCompleteCases := func() sample {
		x := network.ReadNumericMatrix(c, data, names, argument)
		return sample{
			Universe: u,
			data:     c.RunInterruptible(x.Rows*x.Cols*x.Cols, func() learn.Gaussian { return learn.NewGaussian(x) }),
		}
	}
	variables := network.SelectColumns(data, names, argument)
	columns := value.Map(variables, func(x value.Arg) []float64 { return value.AsDoubles(x.Value) })
	if !slices.ContainsFunc(columns, floats.HasNaN) {
		return readCompleteCases()
	}
	for v, variable := range variables {
		if len(columns[v]) != value.FrameRowCount(data) {
			panic(value.Errorf("'%s' must be one column, not a matrix", variable.Name))
		}
		observedColumns, _ := network.SelectCompleteNumericCases(variables[v : v+1])
		network.CheckNotConstant(observedColumns[0], variable.Name)
	}
	return sample{Universe: u, data: learn.NewIncompleteGaussian(columns), readCompleteCases: readCompleteCases}
}
