package convert

import (
	"math"
	"slices"
	"strconv"

	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

// DomainOf returns the variables of array. Unnamed variables are named Var1, Var2 and so on, and unnamed
// levels are numbered.
func DomainOf(array value.Value) table.Domain {
	dims, dimensionNames := value.Dim(array), value.DimTitles(array)
	domain := make(table.Domain, len(dims))
	for v, levelCount := range dims {
		domain[v] = table.Variable{Name: "Var" + strconv.Itoa(v+1), Levels: value.DimLabels(array, v)}
		if dimensionNames != nil && dimensionNames[v] != "" {
			domain[v].Name = dimensionNames[v]
		}
		if domain[v].Levels == nil {
			domain[v].Levels = GenerateNames("", levelCount)
		}
	}
	return domain
}

// DomainWithoutLevels returns a domain of the variables in names, whose levels are unknown or do not exist.
func DomainWithoutLevels(names []string) table.Domain {
	return value.Map(names, func(name string) table.Variable { return table.Variable{Name: name} })
}

// AsTable converts a numeric array to a table of the variables 0, 1, ..., and returns their domain. The table
// may share the array's cells, so Clone it before mutating it. argumentName identifies array in error
// messages.
func AsTable(array value.Value, argumentName string) (*table.Table, table.Domain) {
	if !value.IsNumeric(array) || value.Dim(array) == nil {
		panic(value.Errorf("'%s' must be a table or a numeric array, not of class \"%s\"", argumentName,
			value.Class(array)[0]))
	}
	return table.FromCells(value.Dim(array), value.AsDoubles(array)), DomainOf(array)
}

// AsTableInDomain is AsTable with the variables numbered as in domain, to which it appends new variables.
// Tables converted into one domain can be combined: levels are permuted to the domain's order.
func AsTableInDomain(domain *table.Domain, array value.Value, argumentName string) *table.Table {
	t, arrayDomain := AsTable(array, argumentName)
	vars := make([]int, len(arrayDomain))
	for i, variable := range arrayDomain {
		vars[i] = domain.Find(variable.Name)
		if vars[i] < 0 {
			vars[i], *domain = len(*domain), append(*domain, variable)
		}
		if slices.Contains(vars[:i], vars[i]) {
			panic(value.Errorf("'%s' has two variables called '%s'", argumentName, variable.Name))
		}
		domainLevels := (*domain)[vars[i]].Levels
		if !slices.Equal(domainLevels, variable.Levels) {
			order := value.Match(value.Of(domainLevels), value.Of(variable.Levels))
			if len(domainLevels) != len(variable.Levels) || slices.Contains(order, -1) {
				panic(value.Errorf("the levels of '%s' differ between tables: %s and %s",
					variable.Name, value.Deparse(value.Of(domainLevels)), value.Deparse(value.Of(variable.Levels))))
			}
			t = t.SelectLevels(i, order)
		}
	}
	t.Vars = vars
	return t
}

// FromTable returns t as an array without a class, sharing its cells. A table without variables becomes a
// scalar.
func FromTable(t *table.Table, domain table.Domain) *value.Double {
	return WithDomain(value.Of(t.Cells), indices.Pick(domain, t.Vars))
}

// WithDomain returns cells as an array with a dimension for each variable.
func WithDomain[V value.Value](cells V, domain table.Domain) V {
	if len(domain) == 0 {
		return cells
	}
	levels := value.Map(domain, func(v table.Variable) []string { return v.Levels })
	return value.WithDimNames(value.WithDim(cells, domain.Dims()...), domain.Names(), levels...)
}

// VariableNames returns the variables of a table, or the columns of a data frame other than its frequency
// column.
func VariableNames(data value.Value, argumentName string) []string {
	if !value.IsFrame(data) {
		if !value.IsNumeric(data) || value.Dim(data) == nil {
			panic(value.Errorf("'%s' must be a table or a data frame, not of class \"%s\"", argumentName,
				value.Class(data)[0]))
		}
		return DomainOf(data).Names()
	}
	names := value.NamesOrBlank(data)
	i := FindFrequencyColumn(data)
	if i >= 0 {
		return slices.Delete(slices.Clone(names), i, i+1)
	}
	return names
}

// CountData is a table or a data frame as a source of margins.
type CountData struct {
	*table.Counts
	Domain          table.Domain
	DroppedRowCount int // the number of rows dropped because of a missing value

	allCases *table.Cases // includes the incomplete rows; nil for a table
}

// IncompleteCases returns all the rows, including those with missing values, or nil if every row is complete.
func (data CountData) IncompleteCases() *table.Cases {
	if data.DroppedRowCount == 0 {
		return nil
	}
	return data.allCases
}

// ComputeObservedMargin returns the table of vars from the rows in which they are all observed.
func (data CountData) ComputeObservedMargin(vars []int) *table.Table {
	if data.DroppedRowCount == 0 {
		return value.Must(data.Margin(vars))
	}
	return value.Must(data.allCases.Tabulate(slices.Clone(vars)))
}

// AsCountData returns the variables in names from the table or data frame data, numbered in that order; nil
// selects all. The column that FindFrequencyColumn finds holds each row's count.
func AsCountData(data value.Value, names []string, argumentName string) CountData {
	availableNames := VariableNames(data, argumentName)
	if names == nil {
		names = availableNames
	}
	positions := NewVariableIndex(availableNames, "'"+argumentName+"'").FindAll(names)
	if name, hasDuplicate := FindDuplicate(names); hasDuplicate {
		panic(value.Errorf("the variable '%s' is given twice", name))
	}
	if value.IsFrame(data) {
		return countDataFromFrame(data.(*value.List), names, argumentName)
	}
	t, domain := AsTable(data, argumentName)
	checkCounts(t.Cells, argumentName)
	if !slices.Equal(positions, t.Vars) {
		t = t.Margin(positions)
	}
	return CountData{Counts: table.FromTable(t), Domain: indices.Pick(domain, positions)}
}

func countDataFromFrame(frame *value.List, names []string, argumentName string) CountData {
	fields, countColumn := value.Fields(frame), FindFrequencyColumn(frame)
	if countColumn >= 0 {
		fields = slices.Delete(fields, countColumn, countColumn+1)
	}
	cases, domain := AsCases(
		indices.Pick(fields, value.Match(value.Of(names), value.Of(VariableNames(frame, argumentName)))))
	cases.Rows = value.FrameRowCount(frame)
	if countColumn >= 0 {
		cases.Weights = slices.Clone(value.AsDoubles(frame.V[countColumn]))
		for row, count := range cases.Weights {
			if math.IsNaN(count) && isBlankRow(cases, row) {
				cases.Weights[row] = 0
			}
		}
		checkCounts(cases.Weights, argumentName+"$Freq")
	}
	completeCases := value.Must(cases.DropIncomplete())
	return CountData{table.FromCases(completeCases), domain, cases.Rows - completeCases.Rows, cases}
}

func checkCounts(counts []float64, argumentName string) {
	for _, n := range counts {
		switch {
		case n >= 0 && n <= math.MaxFloat64:
		case n < 0:
			panic(value.Errorf("'%s' has a negative count, %s", argumentName, value.NumberToString(n)))
		default:
			panic(value.Errorf("'%s' has a count that is missing or infinite", argumentName))
		}
	}
}
