package network

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/infer"
	"chordal/stats/table"
)

// A Universe is a list of variables that can be found by name.
type Universe struct {
	table.Domain
	NameIndex *convert.NameIndex
	// a cached array for each variable, from which one-dimensional arrays copy their attributes
	templateArrays map[int]value.Value
}

// NewUniverse indexes the variables of domain by name. elementKind is "node" or "variable", for error
// messages. A duplicate name is an error.
func NewUniverse(domain table.Domain, elementKind string) *Universe {
	nameIndex := &convert.NameIndex{Names: domain.Names(), ElementKind: elementKind, ContainerName: "the network"}
	if elementKind == "variable" {
		nameIndex.ContainerName = "the table"
	}
	for v, name := range nameIndex.Names {
		if nameIndex.Lookup(name) != v {
			panic(value.Errorf("the %s '%s' occurs twice", elementKind, name))
		}
	}
	return &Universe{domain, nameIndex, map[int]value.Value{}}
}

// NewNodeUniverse returns a universe of the nodes called names, without states.
func NewNodeUniverse(names []string) *Universe {
	return NewUniverse(convert.DomainWithoutLevels(names), "node")
}

// FindNode returns the index of the variable called name, or raises an error.
func (u *Universe) FindNode(name string) int { return u.NameIndex.Find(name) }

// FindAll returns the distinct indexes of the variables named in v.
func (u *Universe) FindAll(v value.Value) []int {
	return indices.Distinct(u.NameIndex.FindAll(args.ReadNames(v)))
}

// ResolveVariables is like FindAll, but interprets numbers in v as one-based indexes.
func (u *Universe) ResolveVariables(v value.Value) []int { return args.ReadSet(u.NameIndex, v) }

// LookupAll returns the distinct indexes of the variables in names, and ignores names that are not in u.
func (u *Universe) LookupAll(names []string) []int {
	return indices.Distinct(indices.Without(value.Map(names, u.NameIndex.Lookup), -1))
}

// SelectNames returns the names of the variables vars.
func (u *Universe) SelectNames(vars []int) []string { return indices.Pick(u.Domain, vars).Names() }

// Complement returns the indexes that are not in vars, in increasing order.
func (u *Universe) Complement(vars []int) []int { return indices.Complement(len(u.Domain), vars...) }

// FindLevel returns the index of label among the levels of variable v, or raises an error.
func (u *Universe) FindLevel(v int, label string) int {
	levels := u.Domain[v].Levels
	level := slices.Index(levels, label)
	if level < 0 {
		panic(value.Errorf("'%s' has no state '%s'; its states are %s%s",
			u.Domain[v].Name, value.FormatNAString(label), strings.Join(levels, ", "),
			value.SuggestName(label, levels)))
	}
	return level
}

// ReadTable converts array, whose variables are in u, to a table with the levels in u's order. The result may
// alias the cells of array.
func (u *Universe) ReadTable(array value.Value, argument string) *table.Table {
	vars := value.Map(convert.DomainOf(array).Names(), u.FindNode)
	tableDomain := indices.Pick(u.Domain, vars)
	t := convert.AsTableInDomain(&tableDomain, array, argument)
	t.Vars = vars
	return t
}

// ToArray returns t as an R array with the names and levels of u.
func (u *Universe) ToArray(t *table.Table) value.Value {
	if len(t.Vars) != 1 {
		return convert.FromTable(t, u.Domain)
	}
	if u.templateArrays[t.Vars[0]] == nil {
		u.templateArrays[t.Vars[0]] = convert.FromTable(t, u.Domain)
	}
	return value.WithAttrsOf(value.Of(t.Cells), u.templateArrays[t.Vars[0]])
}

// ToArrays returns tables as a list of R arrays.
func (u *Universe) ToArrays(tables []*table.Table) *value.List {
	return value.Of(value.Map(tables, u.ToArray))
}

// encodeColumn returns column as one-based codes of the levels of variable v.
func (u *Universe) encodeColumn(v int, column value.Value) []int32 {
	if value.IsFactor(column) && slices.Equal(value.Levels(column), u.Domain[v].Levels) {
		return value.AsInt32s(column)
	}
	return value.Map(value.Labels(column), func(label string) int32 {
		if label == value.NAString {
			return value.NAInt
		}
		return int32(u.FindLevel(v, label)) + 1
	})
}

// ReadCases returns the columns of frame for the variables vars, encoded with the levels of u.
func (u *Universe) ReadCases(frame value.Value, vars []int, argument string) infer.Cases {
	if !value.IsFrame(frame) {
		panic(value.Errorf("'%s' must be a data frame, not %s", argument, eval.Describe(frame)))
	}
	cases := infer.NewCases(value.FrameRowCount(frame), u.Dims())
	for i, x := range SelectColumns(frame, u.SelectNames(vars), argument) {
		if x.Value.Len() != cases.Rows {
			panic(value.Errorf("'%s' must have one value for each row of '%s'", x.Name, argument))
		}
		cases.Columns[vars[i]] = u.encodeColumn(vars[i], x.Value)
	}
	return cases
}

// ToFrame returns the columns vars of cases as a data frame of factors.
func (u *Universe) ToFrame(cases *table.Cases, vars []int) *value.List {
	return convert.FromCases(&table.Cases{Columns: indices.Pick(cases.Columns, vars)}, indices.Pick(u.Domain, vars))
}
