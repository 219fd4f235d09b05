// Package imodel builds and reads the lists of class "iModel": log-linear, Gaussian and mixed graphical
// models.
//
// Each of the three model families implements the Dataset interface.
package imodel

import (
	"slices"
	"sync"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/hypergraph"
	"chordal/stats/selection"
)

// A Dataset is the data of a model, restricted to the model's variables.
type Dataset interface {
	// Family returns the likelihood family used by edge tests and stepwise selection.
	Family() selection.Family
	// VariableNames returns the variable names, in the index order of Family.
	VariableNames() []string
	CaseCount() float64
	// ModelClass is the R class of the data's models, such as "dModel".
	ModelClass() string
	// buildDataInfo returns a model's datainfo, from which readDataset restores the dataset.
	buildDataInfo() value.Value
	// reduceToClass returns the generating class of the model that generators define.
	reduceToClass(c *eval.Call, generators [][]int) hypergraph.Class
	// EmitTestWarnings raises the warnings recorded by edge tests since its last call.
	EmitTestWarnings(c *eval.Call)
	// ComputeFitInfo fits the model of generators and returns its fitinfo. That has at least logL, dev,
	// ideviance, aic, bic and dimension, whose names include mod.dim, df and idf.
	ComputeFitInfo(c *eval.Call, generators [][]int) value.Value
	// ExplainFit adds to e the fitting method of m and the derivation of its df.
	ExplainFit(c *eval.Call, e *eval.Explanation, m Model)
}

// readDataset is the inverse of buildDataInfo.
func readDataset(c *eval.Call, object value.Value) Dataset {
	dataInfo := value.Field(object, "datainfo")
	switch {
	case value.Inherits(object, "dModel"):
		return NewCounts(value.Field(dataInfo, "data"), nil, "the model's data")
	case value.Inherits(object, "cModel"):
		return restoreMeasurements(c, dataInfo)
	case value.Inherits(object, "mModel") && value.IsFrame(value.Field(dataInfo, "data")):
		return NewMixture(value.Field(dataInfo, "data"))
	}
	panic(value.Errorf("a model of class \"%s\" has no data that can be read", value.Class(object)[0]))
}

// datasetCache holds the most recently used dataset, so that successive calls on it, such as a loop of edge
// tests, reuse its cached margins.
type datasetCache struct {
	dataInfo value.Value
	data     Dataset
}

// A Model is the decoded form of an R object of class "iModel".
type Model struct {
	Object     value.Value
	Data       Dataset
	Generators [][]int // as specified by the user: unsorted, and not necessarily maximal
	Class      func() hypergraph.Class
}

func ReadModel(c *eval.Call, object value.Value) Model {
	cache, dataInfo := c.State[datasetCache](), value.Field(object, "datainfo")
	if cache.dataInfo != dataInfo {
		*cache = datasetCache{dataInfo, readDataset(c, object)}
	}
	data := cache.data
	generators := FindTerms(NewVariableIndex(data.VariableNames(), "the model"), GetGeneratorNames(object))
	if len(hypergraph.Class(generators).Variables()) < len(data.VariableNames()) {
		panic(value.Errorf("the model's generators, in modelinfo$glist, do not have all its variables"))
	}
	return Model{
		object, data, generators, sync.OnceValue(func() hypergraph.Class { return data.reduceToClass(c, generators) }),
	}
}

// GetGeneratorNames returns the generators of the model object as sets of variable names.
func GetGeneratorNames(object value.Value) [][]string {
	return value.Map(value.AsList(value.Field(value.Field(object, "modelinfo"), "glist")), value.AsStrings)
}

// NewModel returns the R model of generators, which must cover all the variables of data. It is fitted if
// shouldFit is true.
func NewModel(c *eval.Call, data Dataset, generators [][]int, shouldFit bool, call value.Value) value.Value {
	names, dataInfo := data.VariableNames(), data.buildDataInfo()
	*c.State[datasetCache]() = datasetCache{dataInfo, data}
	class := data.reduceToClass(c, generators)
	isGraphical := graphs.IsGraphical(len(names), class)
	isDecomposable := isGraphical && selection.NewModel(data.Family(), class).IsDecomposable()
	var fitInfo value.Value = value.Null
	if shouldFit {
		fitInfo = data.ComputeFitInfo(c, generators)
	}
	return value.WithClass(value.NewList(
		value.Named("modelinfo", value.NewList(
			value.Named("glist", convert.DecodeSets(names, generators)),
			value.Named("glistNUM", value.Of(value.Map(generators, func(set []int) value.Value {
				return value.ToOneBased(set)
			}))),
			value.Named("ug", convert.GraphFromSets(ToNameSets(names, generators)).ToValue()),
			value.Named("properties", value.WithNames(value.Lgls(isGraphical, isDecomposable), []string{
				"isg", "issd",
			})),
		)),
		value.Named("varNames", value.Of(names)),
		value.Named("datainfo", dataInfo),
		value.Named("fitinfo", fitInfo),
		value.Named("isFitted", value.Lgl(shouldFit)),
		value.Named("call", call),
	), data.ModelClass(), "iModel")
}

func (m Model) ToSearchModel() *selection.Model {
	return selection.NewModel(m.Data.Family(), m.Class())
}

func (m Model) BuildGraph() *convert.Graph {
	names := m.Data.VariableNames()
	return convert.NewGraph(names).WithEdges(graphs.FromSets(len(names), m.Generators))
}

func (m Model) NewNameIndex() *convert.NameIndex {
	return NewVariableIndex(m.Data.VariableNames(), "the model")
}

// WithClass returns the R model of class for the data of m. Its generators are sorted by decreasing size, and
// those also in m keep their order of variables.
func (m Model) WithClass(c *eval.Call, class hypergraph.Class, shouldFit bool) value.Value {
	originalByKey := map[string][]int{}
	for _, original := range m.Generators {
		originalByKey[hypergraph.Maximal([][]int{original}).Key()] = original
	}
	generators := value.Map(class, func(generator []int) []int {
		if original, ok := originalByKey[hypergraph.Class{generator}.Key()]; ok {
			return original
		}
		return generator
	})
	slices.SortStableFunc(generators, func(a, b []int) int { return len(b) - len(a) })
	return NewModel(c, m.Data, generators, shouldFit, value.Field(m.Object, "call"))
}

// GetNumberField returns the first element of the numeric field name of object.
func GetNumberField(object value.Value, name string) float64 {
	return ToFirstNumber(value.Field(object, name), name)
}

func ToFirstNumber(v value.Value, name string) float64 {
	if !value.IsNumeric(v) || v.Len() == 0 {
		panic(value.Errorf("the field '%s' is missing or is not a number", name))
	}
	return value.AsDoubles(v)[0]
}

func ToNameSets(names []string, sets [][]int) [][]string {
	return value.Map(sets, func(set []int) []string { return indices.Pick(names, set) })
}

// NewVariableIndex returns an index of names that matches as gRim does: by name, by unique prefix, or by
// position. Errors name owner as the source of the variables.
func NewVariableIndex(names []string, owner string) *convert.NameIndex {
	nameIndex := convert.NewVariableIndex(names, owner)
	nameIndex.AllowAbbreviations = true
	return nameIndex
}

// FindTerms returns the distinct variable indexes of each of terms.
func FindTerms(nameIndex *convert.NameIndex, terms [][]string) [][]int {
	return value.Map(terms, func(term []string) []int { return indices.Distinct(nameIndex.FindAll(term)) })
}

func ReadSignificanceLevel(c *eval.Call) float64 {
	alpha := c.Float("alpha")
	if alpha >= 0 && alpha <= 1 {
		return alpha
	}
	panic(c.NewArgumentError("alpha", "between 0 and 1"))
}
