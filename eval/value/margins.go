package value

import "slices"

// ResolveMargins returns the zero-based dimensions of the array x that subscript selects by number or by
// name. A duplicate is an error.
func ResolveMargins(x, subscript Value) []int {
	rank, dimensionNames := len(Dim(x)), DimTitles(x)
	if IsNumeric(subscript) && (subscript.Type() == LogicalType || slices.Contains(AsInts(subscript), 0)) {
		panic(Errorf("the dimensions must be numbers from 1 to %d", rank))
	}
	margins := ResolveSubscript(Unfactor(subscript), rank, dimensionNames)
	for i, d := range margins {
		switch {
		case d < 0 && subscript.Type() == CharacterType:
			name := FormatNAString(AsStrings(subscript)[i])
			panic(Errorf("the array has no dimension named '%s'%s", name, SuggestName(name, dimensionNames)))
		case d < 0 || d >= rank:
			panic(Errorf("the dimensions must be numbers from 1 to %d", rank))
		case slices.Contains(margins[:i], d):
			panic(Errorf("dimension %d is given twice", d+1))
		}
	}
	return margins
}
