package network

import (
	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/infer"
	"chordal/stats/table"
)

// NewTable returns the array that the arguments namesArg, levels, values, normalize and smooth describe.
func NewTable(c *eval.Call, namesArg string, usePrefix bool) value.Value {
	names := NewNamesArg(c, namesArg, args.ReadNames(c.Arg(namesArg)))
	if !value.IsNumeric(c.Arg("values")) {
		panic(c.NewArgumentError("values", "numeric"))
	}
	return NormalizeByArguments(c,
		FillArray(
			c.Vector("values"), NewUniverse(BuildDomain(names, c.Vector("levels"), usePrefix), "variable").Domain))
}

// BuildDomain returns the variables called names. levels is a named list, one element or level count for each
// variable, or one vector of labels for all of them. With usePrefix, generated levels start with the
// variable's name.
func BuildDomain(names []string, levels value.Vector, usePrefix bool) table.Domain {
	domain := make(table.Domain, len(names))
	for v, name := range names {
		value.Checkpoint(v)
		variableLevels := value.Value(levels)
		switch isList := levels.Type() == value.ListType; {
		case isList && value.Names(levels) != nil:
			variableLevels = SelectColumn(levels, name, "levels")
		case (isList || value.IsNumeric(levels) && levels.Type() != value.LogicalType) && levels.Len() == len(names):
			variableLevels = levels.At(v)
			if variableLevels.Len() == 1 && value.IsNumeric(variableLevels) {
				variableLevels = generateLevels(name, value.AsDoubles(variableLevels)[0], usePrefix)
			}
		case isList:
			panic(value.Errorf("'levels' must have names, or one element for each of the %d variables", len(names)))
		}
		domain[v] = (table.Variable{Name: name, Levels: value.Labels(variableLevels)})
		if variableLevels.Len() == 0 {
			panic(value.Errorf("'%s' has no levels", name))
		}
	}
	return domain
}

func generateLevels(name string, count float64, usePrefix bool) value.Value {
	if !(count >= 1) {
		panic(value.Errorf("'%s' must have at least one level", name))
	}
	if !usePrefix {
		name = ""
	}
	return value.Of(convert.GenerateNames(name, value.CheckLength(count)))
}

// FillArray returns an array over domain. values has one element, or one for each cell.
func FillArray(values value.Vector, domain table.Domain) value.Value {
	cellCount := table.Size(domain.Dims())
	if cellCount > table.MaxCells {
		value.Check(&table.TooLargeError{Variables: len(domain), Cells: cellCount})
	}
	if values.Len() != 1 && values.Len() != int(cellCount) {
		panic(value.Errorf("the table of %s has %d cells, but %d values were given", FormatFamily(domain.Names()),
			int(cellCount), values.Len()))
	}
	return convert.WithDomain(values.Recycle(int(cellCount)), domain)
}

// NormalizeByArguments returns array smoothed and normalized according to the arguments smooth and normalize.
func NormalizeByArguments(c *eval.Call, array value.Value) value.Value {
	return NormalizeArray(array, c.OneOf("normalize", "none", "first", "all"), FiniteNonNegativeArg(c, "smooth"))
}

// NormalizeArray adds smooth to each cell of array, and normalizes over the "first" variable, "all" of them or "none".
func NormalizeArray(array value.Value, normalization string, smooth float64) value.Value {
	t, _ := convert.AsTable(array, "tab")
	switch {
	case normalization == "first":
		t = infer.Conditional(t, smooth)
	case normalization == "all":
		t = infer.JointConditional(t, len(t.Vars), smooth)
	case smooth == 0:
		return array
	default:
		t.Cells = value.Map(t.Cells, func(x float64) float64 { return x + smooth })
	}
	return value.WithAttrsOf(value.Of(t.Cells), array)
}
