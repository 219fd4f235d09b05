package value

import "slices"

// The Assign functions return x with some elements replaced. They mutate x only if it is owned (see
// ownership.go), and then only after every check has passed. Values passed to a built-in are never owned.

// makeWritable returns x, or a copy of it, as a mutable vector whose type is at least t.
func makeWritable(x Vector, t Type) Vector {
	if t <= x.Type() && IsOwned(x) {
		return x
	}
	Release(x)
	return Coerce(x, max(t, x.Type())).clone()
}

// AssignSubset is R's x[subscripts...] <- v, without dispatch.
func AssignSubset(x Value, subscripts []Value, v Value, w Warner) Value {
	if call, ok := x.(*Call); ok {
		return call.WithParts(AssignSubset(call.AsList(), subscripts, v, w).(*List))
	}
	target := asSubsettable(x)
	checkStorable(target, v)
	if _, ok := v.(Vector); !ok {
		v = ListOf(v)
	}
	if target == Null && v.Len() == 0 {
		return Null
	}
	if len(subscripts) > 1 {
		if len(subscripts) != x.Attr("dim").Len() {
			panic(Errorf("incorrect number of subscripts"))
		}
		cells := ComputeCellPositions(Dim(x), resolveArraySubscripts(x, subscripts))
		if v.Len() > 0 && len(cells)%v.Len() != 0 {
			panic(Errorf("number of items to replace is not a multiple of replacement length"))
		}
		return storeElements(target, cells, nil, 0, v)
	}
	subscript := Value(EmptyArg)
	if len(subscripts) == 1 {
		subscript = subscripts[0]
	}
	positions := resolveVectorSubscript(target, subscript)
	if v == Null && target.Type() >= ListType {
		if len(positions) > 0 && slices.Max(positions) > target.Len() { // R first pads the list to the maximum position
			target = storeElements(target, nil, nil, slices.Max(positions), v).(Vector)
		}
		return removeElements(target, positions)
	}
	if v.Len() > 0 && len(positions)%v.Len() != 0 {
		w.Warnf("number of items to replace is not a multiple of replacement length")
	}
	minLength := 0
	if subscript.Type() == LogicalType {
		minLength = subscript.Len()
	}
	return storeElements(target, positions, assignNewPositions(target, subscript, positions), minLength, v)
}

// checkStorable raises an error if v is a function or an environment, which would coerce the atomic vector
// target to a list.
func checkStorable(target Vector, v Value) {
	if (IsFunction(v) || v.Type() == EnvironmentType) && IsAtomic(target) && target.Len() > 0 {
		panic(Errorf("incompatible types (from %s to %s) in subassignment type fix", TypeName(v), TypeName(target)))
	}
}

// assignNewPositions updates positions so that each name in subscript that is not in x has a position past
// the end of x, and returns those names.
func assignNewPositions(x Vector, subscript Value, positions []int) (addedNames []string) {
	names, ok := subscript.(*Character)
	if !ok || len(positions) != names.Len() || !slices.Contains(positions, -1) {
		return nil
	}
	positionByName := map[string]int{}
	for i, name := range names.V {
		if positions[i] >= 0 {
			continue
		}
		if _, exists := positionByName[name]; !exists || name == "" {
			positionByName[name], addedNames = x.Len()+len(addedNames), append(addedNames, name)
		}
		positions[i] = positionByName[name]
	}
	return addedNames
}

// storeElements writes v to x at positions, first extending x to length or to the maximum position.
func storeElements(x Vector, positions []int, addedNames []string, length int, v Value) Value {
	if len(positions) > 0 && v.Len() == 0 {
		panic(Errorf("replacement has length zero"))
	}
	for _, p := range positions {
		if p < 0 && v.Len() > 1 {
			panic(Errorf("NAs are not allowed in subscripted assignments"))
		}
		length = max(length, p+1)
	}
	if length > MaxLength {
		CheckLength(float64(length))
	}
	if len(positions) > 0 {
		// before mutating x, since an interrupt or an allocation failure can abort it
		v = Coerce(v, max(x.Type(), v.Type()))
	}
	x = makeWritable(x, v.Type())
	if length > x.Len() {
		extendVector(x, length, addedNames)
	}
	if len(positions) > 0 {
		x.Put(positions, v.(Vector))
	}
	return x
}

func extendVector(x Vector, length int, addedNames []string) {
	var extendedNames []string
	names := Names(x)
	if names != nil || addedNames != nil {
		extendedNames = allocate[string](length)
		copy(extendedNames, names)
		copy(extendedNames[x.Len():], addedNames)
	}
	x.grow(length) // the last step that can fail
	if extendedNames != nil {
		x.header().set("names", Of(extendedNames))
	}
	x.header().set("dim", Null)
	x.header().set("dimnames", Null)
}

func removeElements(list Vector, positions []int) Value {
	Release(list)
	mask := slices.Repeat([]Bool{True}, list.Len())
	for _, p := range positions {
		if p >= 0 && p < len(mask) {
			mask[p] = False
		}
	}
	if !slices.Contains(mask, False) {
		return list.clone()
	}
	result := Select(list, resolveLogicalSubscript(mask, len(mask)))
	return WithShapeOf(WithAttrsOf(result, list), result)
}

// AssignElement is R's x[[subscripts...]] <- v, without dispatch.
func AssignElement(x Value, subscripts []Value, v Value) Value {
	switch x := x.(type) {
	case *Env:
		x.Set(extractVariableName(subscripts), v)
		return x
	case *Call:
		Release(v)
		return x.WithParts(AssignElement(x.AsList(), subscripts, v).(*List))
	}
	target := asSubsettable(x)
	if target == Null {
		if v == Null {
			return Null
		}
		target = ListOf()
	}
	if head, tail, ok := splitPath(target, subscripts); ok {
		return AssignElement(target, head, AssignElement(Element(target, head), tail, v))
	}
	checkStorable(target, v)
	positions := []int{resolveElementSubscripts(target, subscripts)}
	switch {
	case v == Null && target.Type() >= ListType:
		return removeElements(target, positions)
	case target.Type() >= ListType || !IsAtomic(v) && v != Null:
		v = ListOf(v)
	case v.Len() > 1:
		panic(Errorf("more elements supplied than there are to replace"))
	}
	addedNames := assignNewPositions(target, subscripts[0], positions)
	if positions[0] < 0 {
		panic(Errorf("subscript out of bounds"))
	}
	return storeElements(target, positions, addedNames, 0, v)
}

// AssignDollar is R's x$name <- v, without dispatch.
func AssignDollar(x Value, name string, v Value) Value {
	if IsAtomic(x) {
		x = Coerce(x, ListType)
	}
	return AssignElement(x, []Value{Str(name)}, v)
}
