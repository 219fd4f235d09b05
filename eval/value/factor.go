package value

import "slices"

// IsFactor reports whether v is a factor, and so an *Integer of codes from 1.
func IsFactor(v Value) bool {
	codes, ok := v.(*Integer)
	return ok && !codes.IsPlain() && Inherits(v, "factor")
}

// Levels returns a factor's levels.
func Levels(v Value) []string { return StringAttr(v, "levels") }

// NewFactor returns a factor with the one-based codes into levels.
func NewFactor(codes []int32, levels []string) *Integer {
	return WithClass(With(Of(codes), "levels", Of(levels)), "factor")
}

// AsFactor is R's as.factor: its levels are v's sorted distinct values.
func AsFactor(v Value) *Integer {
	if IsFactor(v) {
		return v.(*Integer)
	}
	x := AsVector(v)
	groups, firstIndexes := GroupElements(x)
	distinctValues := x.Take(firstIndexes)
	labels := AsStrings(distinctValues)
	// Doubles that differ past 15 digits have one label, and so one level.
	levels, codeOfLabel := []string{}, map[string]int32{NAString: NAInt}
	for _, g := range Order(SortKey{Values: distinctValues}) {
		if _, exists := codeOfLabel[labels[g]]; !exists {
			levels = append(levels, labels[g])
			codeOfLabel[labels[g]] = int32(len(levels))
		}
	}
	codes := Map(labels, func(label string) int32 { return codeOfLabel[label] })
	for i, g := range groups {
		groups[i] = codes[g]
	}
	return WithNames(NewFactor(groups, levels), Names(v))
}

// Labels is AsStrings, except that a factor yields its labels, not its codes.
func Labels(v Value) []string {
	if !IsFactor(v) {
		return AsStrings(v)
	}
	levels := Levels(v)
	return Map(v.(*Integer).V, func(code int32) string {
		if code < 1 || int(code) > len(levels) {
			return NAString
		}
		return levels[code-1]
	})
}

// Unfactor converts a factor to a character vector, and returns any other v unchanged.
func Unfactor(v Value) Value {
	if IsFactor(v) {
		return WithShapeOf(Of(Labels(v)), v)
	}
	return v
}

// Recode returns f with other levels. Old level i becomes level codes[i], and
// NA becomes naCode.
func Recode(f *Integer, codes []int32, naCode int32, levels []string) *Integer {
	newCodes := Make[int32](f.Len()).V
	for i, code := range f.V {
		newCodes[i] = naCode
		if code >= 1 && int(code) <= len(codes) {
			newCodes[i] = codes[code-1]
		}
	}
	return With(WithAttrsOf(Of(newCodes), f), "levels", Of(levels))
}

// FindUsedLevels reports for each level of f whether it occurs.
func FindUsedLevels(f *Integer) []bool {
	isUsed := make([]bool, len(Levels(f)))
	unusedCount := len(isUsed)
	for _, code := range f.V {
		if code >= 1 && int(code) <= len(isUsed) && !isUsed[code-1] {
			isUsed[code-1] = true
			unusedCount--
			if unusedCount == 0 {
				break
			}
		}
	}
	return isUsed
}

// SelectLevels returns f with only the levels for which isSelected is true; elements at other levels become
// NA. It returns f itself if all levels are selected, and otherwise drops every attribute except the levels
// and the factor and ordered classes.
func SelectLevels(f *Integer, isSelected []bool) *Integer {
	if !slices.Contains(isSelected, false) {
		return f
	}
	codes, selectedLevels := make([]int32, len(isSelected)), []string{}
	for i, level := range Levels(f) {
		codes[i] = NAInt
		if isSelected[i] {
			selectedLevels = append(selectedLevels, level)
			codes[i] = int32(len(selectedLevels))
		}
	}
	result := NewFactor(Recode(f, codes, NAInt, selectedLevels).V, selectedLevels)
	if Inherits(f, "ordered") {
		return WithClass(result, "ordered", "factor")
	}
	return result
}
