package args

import (
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

// ReadNames returns the names of the variables or nodes in v, which is a vector, a formula or a list of
// these. It preserves order and duplicates.
func ReadNames(v value.Value) []string {
	return slices.Concat(value.Map(collectVectors(v, nil), value.Labels)...)
}

// ReadNameSets returns the sets of names in v: each term of a formula, each
// generator of a model, each vector, and each row of a matrix or data frame.
func ReadNameSets(v value.Value) [][]string { return value.Map(collectSets(v, nil), value.Labels) }

// IsGeneratingClass reports whether v is a formula, or a list of formulas or of sets.
func IsGeneratingClass(v value.Value) bool {
	if list, ok := v.(*value.List); ok && !value.IsObject(v) && slices.ContainsFunc(list.V, formula.Is) {
		return true
	}
	return formula.Is(v) || convert.IsListOfSets(v)
}

// ReadPositions is ReadNames as positions in index. It also accepts numbers, and `.` in a formula denotes all
// names.
func ReadPositions(index *convert.NameIndex, v value.Value) []int {
	return slices.Concat(value.Map(collectVectors(v, index.Names), index.Resolve)...)
}

// ReadSet is ReadPositions without duplicates.
func ReadSet(index *convert.NameIndex, v value.Value) []int {
	return indices.Distinct(ReadPositions(index, v))
}

// ReadDistinctSet is ReadPositions, but raises an error on a duplicate.
func ReadDistinctSet(index *convert.NameIndex, v value.Value) []int {
	positions := ReadPositions(index, v)
	if name, hasDuplicate := convert.FindDuplicate(indices.Pick(index.Names, positions)); hasDuplicate {
		panic(value.Errorf("the %s '%s' is given twice", index.ElementKind, name))
	}
	return positions
}

// ReadSets is ReadNameSets as positions in index, with each set resolved as by ReadSet.
func ReadSets(index *convert.NameIndex, v value.Value) [][]int {
	return value.Map(collectSets(v, index.Names), func(set value.Value) []int {
		return indices.Distinct(index.Resolve(set))
	})
}

func collectSets(v value.Value, allNames []string) (sets []value.Value) {
	for _, vector := range collectVectors(v, allNames) {
		value.Checkpoint(len(sets))
		if !value.IsMatrix(vector) {
			sets = append(sets, vector)
			continue
		}
		for row := range value.RowCount(vector) {
			value.Checkpoint(row)
			sets = append(sets, value.SelectRows(vector, []int{row}))
		}
	}
	return sets
}

// collectVectors flattens v into non-empty atomic vectors. `.` in a formula denotes allNames.
func collectVectors(v value.Value, allNames []string) (vectors []value.Value) {
	value.CheckNesting(v)
	var collect func(v value.Value)
	collect = func(v value.Value) {
		value.Checkpoint(len(vectors))
		switch {
		case formula.Is(v):
			for _, set := range formula.ParseGenerators(v, allNames) {
				vectors = append(vectors, value.Of(set))
			}
		case value.Inherits(v, "iModel"):
			collect(value.Field(value.Field(v, "modelinfo"), "glist"))
		case value.Inherits(v, "igraph.vs") && value.Names(v) != nil:
			collect(value.Of(value.Names(v)))
		case value.IsFrame(v):
			cells := value.Of(slices.Concat(value.Map(value.AsList(v), value.Labels)...))
			collect(value.SetAttr(cells, "dim", value.Ints(value.FrameRowCount(v), v.Len())))
		case v.Type() == value.ListType && !convert.IsGraph(v):
			for _, element := range value.AsList(v) {
				collect(element)
			}
		case v != value.Null && !value.IsAtomic(v):
			panic(value.Errorf("variables or nodes must be given as a vector, a formula or a list of these, not as %s",
				eval.Describe(v)))
		case v.Len() > 0:
			vectors = append(vectors, v)
		}
	}
	collect(v)
	return vectors
}
