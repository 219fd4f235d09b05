package value

// Select is x[positions] for zero-based positions. It retains the names and the attributes of a factor.
func Select(x Vector, positions []int) Vector {
	result := x.Take(positions)
	if IsPlain(x) {
		return result
	}
	names := Names(x)
	if names != nil {
		selectedNames := Of(names).Take(positions).(*Character)
		for i, p := range positions {
			if p < 0 || p >= len(names) {
				selectedNames.V[i] = NAString
			}
		}
		result.header().set("names", selectedNames)
	}
	return copyFactorAttributes(result, x)
}

func copyFactorAttributes(result Vector, x Value) Vector {
	if IsFactor(x) {
		for _, name := range [...]string{"contrasts", "levels", "class"} {
			result.header().set(name, x.Attr(name))
		}
	}
	return result
}

func asSubsettable(x Value) Vector {
	v, ok := x.(Vector)
	if !ok {
		panic(&Error{Message: "object of type '" + TypeName(x) + "' is not subsettable", Class: "notSubsettableError"})
	}
	return v
}

// Subset is R's x[subscripts...], without dispatch. An empty subscript is
// EmptyArg. The result never shares storage with x.
func Subset(x Value, subscripts []Value, drop bool) Value {
	if call, ok := x.(*Call); ok {
		return call.WithParts(Subset(call.AsList(), subscripts, drop).(*List))
	}
	v := asSubsettable(x)
	switch {
	case v == Null || len(subscripts) == 0 || len(subscripts) == 1 && IsEmptyArg(subscripts[0]):
		return v.clone()
	case len(subscripts) > 1:
		return subsetArray(v, resolveArraySubscripts(v, subscripts), drop)
	}
	result := Select(v, resolveVectorSubscript(v, subscripts[0]))
	if v.Attr("dim").Len() == 1 && (result.Len() > 1 || !drop) {
		return WithDimNames(WithDim(result, result.Len()), DimTitles(v), Names(result))
	}
	return result
}

func subsetArray(x Vector, selections [][]int, drop bool) Value {
	result := x.Take(ComputeCellPositions(Dim(x), selections))
	result.header().set("dim", Ints(Map(selections, func(positions []int) int { return len(positions) })...))
	if dimnames, ok := x.Attr("dimnames").(*List); ok {
		labels := Make[Value](len(selections)).V
		for d, positions := range selections {
			if len(positions) > 0 {
				labels[d] = dimnames.V[d].(Vector).Take(positions)
			}
		}
		result.header().set("dimnames", buildDimNames(labels, Names(dimnames)))
	}
	result = copyFactorAttributes(result, x)
	if drop {
		return Drop(result)
	}
	return result
}

// Element is R's x[[subscripts...]], without dispatch.
func Element(x Value, subscripts []Value) Value {
	switch x := x.(type) {
	case *Env:
		return x.GetOr(extractVariableName(subscripts), Null)
	case *Call:
		return Element(x.AsList(), subscripts)
	}
	v := asSubsettable(x)
	if v == Null {
		return Null
	}
	if head, tail, ok := splitPath(v, subscripts); ok {
		element := Element(v, head)
		if element == Null {
			panic(newOutOfBoundsError())
		}
		return Element(element, tail)
	}
	switch p := resolveElementSubscripts(v, subscripts); {
	case p < 0 && (v.Type() >= ListType || subscripts[0].Type() != CharacterType):
		return v.Take([]int{p}).At(0)
	case p < 0:
		name := AsStrings(subscripts[0])[0]
		panic(
			newOutOfBoundsError().Detailf(": no element is named '%s'%s", FormatNAString(name),
				SuggestName(name, Names(v))))
	case p >= v.Len():
		panic(newOutOfBoundsError().Detailf(": %d, where the length is %d", p+1, v.Len()))
	case v.Type() >= ListType:
		return v.At(p)
	default:
		return copyFactorAttributes(v.At(p).(Vector), v)
	}
}

// splitPath splits the recursive subscript of x[[c(i, j)]] into those of x[[i]][[j]].
func splitPath(x Vector, subscripts []Value) (head, tail []Value, ok bool) {
	if len(subscripts) != 1 || subscripts[0].Len() < 2 || x.Type() < ListType || !IsAtomic(subscripts[0]) {
		return nil, nil, false
	}
	path := subscripts[0].(Vector)
	return []Value{path.Slice(0, 1)}, []Value{path.Slice(1, path.Len())}, true
}

func extractVariableName(subscripts []Value) string {
	if len(subscripts) != 1 || subscripts[0].Type() != CharacterType || subscripts[0].Len() != 1 {
		panic(Errorf("wrong arguments for subsetting an environment"))
	}
	return AsStrings(subscripts[0])[0]
}

// Dollar is R's x$name, without dispatch. A list's names match by prefix.
func Dollar(x Value, name string) Value {
	switch x := x.(type) {
	case *Env:
		return x.GetOr(name, Null)
	case *Call:
		return Dollar(x.AsList(), name)
	case *List:
		i := PartialMatch(name, Names(x))
		if i >= 0 {
			return x.V[i]
		}
		return Null
	}
	if asSubsettable(x) != Null {
		panic(Errorf("$ operator is invalid for atomic vectors"))
	}
	return Null
}
