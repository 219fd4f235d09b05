package network

import (
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/learn"
	"chordal/stats/special"
)

// SelectColumns returns the columns of a data frame, or the elements of a list, that have the specified names.
// argument names frame in errors.
func SelectColumns(frame value.Value, names []string, argument string) []value.Arg {
	columns, nameIndex := value.AsList(frame), convert.NewVariableIndex(value.Names(frame), "'"+argument+"'")
	return value.Map(names, func(name string) value.Arg { return value.Named(name, columns[nameIndex.Find(name)]) })
}

// SelectColumn returns the one column of frame that has the specified name.
func SelectColumn(frame value.Value, name, argument string) value.Value {
	return SelectColumns(frame, []string{name}, argument)[0].Value
}

// FiniteNonNegativeArg returns the argument name as a finite, non-negative number.
func FiniteNonNegativeArg(c *eval.Call, name string) float64 {
	x := c.Float(name)
	if x >= 0 && special.IsFinite(x) {
		return x
	}
	panic(c.NewArgumentError(name, "zero or more"))
}

// CheckWeights raises an error unless every one of weights is finite and non-negative. variableName names them in it.
func CheckWeights(weights []float64, variableName string) {
	for _, x := range weights {
		if x < 0 || !special.IsFinite(x) {
			panic(value.Errorf("the values for %s must be finite and not negative, but one is %s", variableName,
				value.FormatNAString(value.NumberToString(x))))
		}
	}
}

// FlattenLists returns values with each list among them replaced by its elements.
func FlattenLists(values []value.Value) (leaves []value.Value) {
	for _, v := range values {
		if list, ok := v.(*value.List); ok && !value.IsFrame(v) {
			leaves = append(leaves, FlattenLists(list.V)...)
		} else if v != value.Null {
			leaves = append(leaves, v)
		}
	}
	return leaves
}

// NewNamesArg returns names after checking that there is at least one, and that none is NA or empty. argument
// names them in errors.
func NewNamesArg(c *eval.Call, argument string, names []string) []string {
	if len(names) == 0 || slices.Contains(names, value.NAString) || slices.Contains(names, "") {
		panic(c.NewArgumentError(argument, "one or more names"))
	}
	return names
}

// ReadArcs returns the arcs in v, which is a matrix or data frame of two columns, or one pair of node names.
func (u *Universe) ReadArcs(v value.Value, argument string) []learn.Arc {
	if v.Len() == 0 {
		return nil
	}
	endpoints := value.FlattenColumns(v)
	if v.Len() == 2 && value.Dim(v) == nil && !value.IsFrame(v) {
		endpoints = value.Map(value.AsList(v), value.AsVector)
	}
	if len(endpoints) != 2 || endpoints[0].Len() != endpoints[1].Len() {
		panic(value.Errorf("'%s' must be a matrix or data frame with the two columns from and to", argument))
	}
	labels := slices.Concat(value.Names(v), convert.ColumnLabels(v))
	if len(labels) >= 2 && labels[0] == "to" && labels[1] == "from" {
		slices.Reverse(endpoints)
	}
	return value.Zip(value.Labels(endpoints[0]), value.Labels(endpoints[1]), endpoints[0].Len(),
		func(from, to string) learn.Arc {
			return learn.Arc{From: u.FindNode(from), To: u.FindNode(to)}
		})
}

// WithElement returns a copy of list with the element name set to element. Unlike value.WithField, it retains an
// existing element that is set to NULL.
func WithElement(list value.Value, name string, element value.Value) value.Value {
	i := slices.Index(value.Names(list), name)
	if i < 0 {
		return value.WithField(list, name, element)
	}
	elements := slices.Clone(value.AsList(list))
	elements[i] = element
	return value.WithAttrsOf(value.Of(elements), list)
}

// WithElements returns a copy of list with each of elements set as by WithElement.
func WithElements(list value.Value, elements ...value.Arg) value.Value {
	for _, element := range elements {
		list = WithElement(list, element.Name, element.Value)
	}
	return list
}
