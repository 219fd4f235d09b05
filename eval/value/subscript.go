package value

import (
	"math"
	"slices"
)

// ResolveSubscript converts subscript to zero-based positions in a vector that has length n and names. NA and
// an unmatched name yield -1. Positions past the end are returned, for the caller to pad or reject.
func ResolveSubscript(subscript Value, n int, names []string) []int {
	switch s := subscript.(type) {
	case *Logical:
		return resolveLogicalSubscript(s.V, n)
	case *Integer:
		return resolveNumericSubscript(s.V, n, func(i int32) bool { return i == NAInt })
	case *Double:
		return resolveNumericSubscript(s.V, n, func(x float64) bool { return !(math.Abs(x) < 1<<52) })
	case *Character:
		return resolveNameSubscript(s.V, names)
	}
	if subscript == Null {
		return nil
	}
	if IsEmptyArg(subscript) {
		return Range(n)
	}
	panic(Errorf("invalid subscript type '%s'", subscript.Type()))
}

func resolveLogicalSubscript(mask []Bool, n int) []int {
	if len(mask) > 0 && len(mask) < n {
		mask = AsBools(Of(mask).Recycle(n))
	}
	count := 0
	for _, b := range mask {
		count += int(BoolOf(b != False))
	}
	positions := make([]int, 0, count)
	for i, b := range mask {
		switch b {
		case True:
			positions = append(positions, i)
		case NABool:
			positions = append(positions, -1)
		}
	}
	return positions
}

func resolveNumericSubscript[T int32 | float64](subscripts []T, n int, isNA func(T) bool) []int {
	positions := make([]int, 0, len(subscripts))
	var exclusionMask []bool
	for _, s := range subscripts {
		switch {
		case s >= 1 && float64(s) < 1<<52:
			positions = append(positions, int(s)-1)
		case isNA(s):
			positions = append(positions, -1)
		case s <= -1:
			if exclusionMask == nil {
				exclusionMask = make([]bool, n+1)
			}
			exclusionMask[min(int(-s)-1, n)] = true
		}
	}
	if exclusionMask == nil {
		return positions
	}
	if len(positions) > 0 {
		panic(Errorf("only 0's may be mixed with negative subscripts"))
	}
	positions = make([]int, 0, n)
	for i, isExcluded := range exclusionMask[:n] {
		if !isExcluded {
			positions = append(positions, i)
		}
	}
	return positions
}

func resolveNameSubscript(subscripts, names []string) []int {
	var positions []int
	if len(subscripts) < 8 {
		positions = Map(subscripts, func(name string) int { return slices.Index(names, name) })
	} else {
		positions = Match(Of(subscripts), Of(names))
	}
	for i, name := range subscripts {
		if name == "" || name == NAString {
			positions[i] = -1
		}
	}
	return positions
}

// resolveVectorSubscript is ResolveSubscript for x[subscript], where a matrix with a column for each
// dimension of x selects single cells.
func resolveVectorSubscript(x, subscript Value) []int {
	t := subscript.Type()
	if t == LogicalType || !IsMatrix(subscript) || Dim(subscript)[1] != x.Attr("dim").Len() {
		return ResolveSubscript(subscript, x.Len(), Names(x))
	}
	rowCount := Dim(subscript)[0]
	cells, stride := make([]int, rowCount), 1
	for d, extent := range Dim(x) {
		column := AsVector(subscript).Slice(d*rowCount, (d+1)*rowCount)
		if column.Type() != CharacterType && slices.ContainsFunc(AsDoubles(column), func(i float64) bool {
			return i < 1
		}) {
			panic(Errorf("negative or zero values are not allowed in a matrix subscript"))
		}
		for i, p := range resolveDimensionSubscript(x, d, column) {
			if p < 0 || cells[i] < 0 {
				cells[i] = -1
			} else {
				cells[i] += p * stride
			}
		}
		stride *= extent
	}
	return cells
}

// resolveDimensionSubscript is ResolveSubscript within one dimension of the array x.
func resolveDimensionSubscript(x Value, dimension int, subscript Value) []int {
	extent := int(x.Attr("dim").(*Integer).V[dimension])
	if subscript.Type() == LogicalType && subscript.Len() > extent {
		panic(Errorf("(subscript) logical subscript too long"))
	}
	positions := ResolveSubscript(subscript, extent, DimLabels(x, dimension))
	for _, p := range positions {
		if p < 0 && subscript.Type() == CharacterType {
			name := AsStrings(subscript)[slices.Index(positions, p)]
			panic(newOutOfBoundsError().Detailf(": dimension %d has no '%s'%s", dimension+1, FormatNAString(name),
				SuggestName(name, DimLabels(x, dimension))))
		}
		if p >= extent {
			panic(newOutOfBoundsError().Detailf(": %d, where dimension %d has extent %d", p+1, dimension+1, extent))
		}
	}
	return positions
}

func newOutOfBoundsError() *Error {
	return &Error{Message: "subscript out of bounds", Class: "subscriptOutOfBoundsError"}
}

// resolveArraySubscripts resolves one subscript for each dimension of x.
func resolveArraySubscripts(x Value, subscripts []Value) [][]int {
	if len(subscripts) != x.Attr("dim").Len() {
		panic(Errorf("incorrect number of dimensions").Detailf(": %d subscripts, expected %d", len(subscripts),
			max(1, x.Attr("dim").Len())))
	}
	selections := make([][]int, len(subscripts))
	for d, subscript := range subscripts {
		selections[d] = resolveDimensionSubscript(x, d, subscript)
	}
	return selections
}

// resolveElementSubscripts resolves the subscripts of x[[...]]. It may return -1 or a
// position past the end.
func resolveElementSubscripts(x Value, subscripts []Value) int {
	var positions []int
	switch {
	case len(subscripts) == 0 || slices.ContainsFunc(subscripts, IsEmptyArg):
		panic(Errorf("invalid subscript: [[ needs an index"))
	case len(subscripts) > 1:
		positions = ComputeCellPositions(Dim(x), resolveArraySubscripts(x, subscripts))
	case subscripts[0].Type() == LogicalType:
		positions = ResolveSubscript(Coerce(subscripts[0], IntegerType), x.Len(), nil)
	case subscripts[0].Type() == SymbolType:
		positions = resolveNameSubscript(AsStrings(subscripts[0]), Names(x))
	default:
		positions = ResolveSubscript(subscripts[0], x.Len(), Names(x))
	}
	if len(positions) > 1 {
		panic(Errorf("attempt to select more than one element"))
	}
	if len(positions) == 0 {
		panic(Errorf("attempt to select less than one element"))
	}
	return positions[0]
}
