package value

import (
	"slices"
	"strconv"
)

// Concat concatenates parts in their common type, without attributes.
func Concat(parts ...Value) Vector {
	t, length := NullType, 0
	for _, part := range parts {
		if _, ok := part.(Vector); ok {
			t, length = max(t, part.Type()), length+part.Len()
		} else {
			t, length = max(t, ListType), length+1
		}
	}
	result := MakeVector(t, length)
	result.truncate()
	for i, part := range parts {
		Checkpoint(i)
		if _, ok := part.(Vector); !ok {
			part = ListOf(part)
		}
		if part != Null {
			result.extend(Coerce(part, t))
		}
	}
	return result
}

// Combine is R's c, or R's unlist if recursive is set. Factors yield their codes.
func Combine(args []Arg, recursive, useNames bool) Vector {
	c := combiner{recursive: recursive, parts: make([]Value, 0, len(args))}
	for _, arg := range args {
		c.hasNames = c.hasNames || arg.Name != ""
		c.collect(arg.Value, 0)
	}
	result := Concat(c.parts...)
	if !useNames || !c.hasNames || result.Len() == 0 {
		return result
	}
	c.names = allocate[string](result.Len())[:0]
	for _, arg := range args {
		c.appendTaggedNames(arg.Value, "", arg.Name, &nameCounter{})
	}
	return WithNames(result, c.names)
}

type combiner struct {
	recursive bool
	parts     []Value
	hasNames  bool
	names     []string
	nesting   nestingChecker
}

func (c *combiner) collect(v Value, depth int) {
	if _, ok := v.(Vector); ok && !c.hasNames {
		c.hasNames = Names(v) != nil
	}
	list, ok := v.(*List)
	if !ok || !c.recursive {
		c.parts = append(c.parts, v)
		return
	}
	c.nesting.enter(depth)
	if cap(c.parts)-len(c.parts) < list.Len() {
		c.parts = slices.Grow(c.parts, CheckLength(float64(2*(len(c.parts)+list.Len())))/2-len(c.parts))
	}
	for _, element := range list.V {
		c.collect(element, depth+1)
	}
}

// A nameCounter numbers the elements under one tag: a1, a2, or a alone if there is only one.
type nameCounter struct {
	total, count int
}

func (c *combiner) appendTaggedNames(v Value, base, tag string, outerCounter *nameCounter) {
	if tag == "" {
		c.appendElementNames(v, base, outerCounter)
		return
	}
	counter := &nameCounter{total: c.countUntagged(v)}
	c.appendElementNames(v, joinNames(base, tag), counter)
	outerCounter.count += counter.count
}

func (c *combiner) appendElementNames(v Value, base string, counter *nameCounter) {
	if _, ok := v.(Vector); !ok {
		v = Lgl(true) // one element without a name
	}
	list, isList := v.(*List)
	for i, tag := range NamesOrBlank(v) {
		if isList && c.recursive {
			c.appendTaggedNames(list.V[i], base, tag, counter)
			continue
		}
		counter.count++
		name := joinNames(base, tag)
		if tag == "" && base != "" && counter.total != 1 {
			name += strconv.Itoa(counter.count)
		}
		Checkpoint(len(c.names))
		c.names = append(c.names, name)
	}
}

func (c *combiner) countUntagged(v Value) (count int) {
	list, ok := v.(*List)
	if _, isVector := v.(Vector); !isVector {
		return 1
	}
	if !ok || !c.recursive {
		return v.Len()
	}
	for i, tag := range NamesOrBlank(v) {
		if tag == "" {
			count += c.countUntagged(list.V[i])
		}
	}
	return count
}

func joinNames(base, tag string) string {
	if base == "" || tag == "" {
		return base + tag
	}
	return FormatNAString(base) + "." + FormatNAString(tag)
}

// FormatNAString returns s, or "NA" if s is NAString, as paste and cat write it.
func FormatNAString(s string) string {
	if s == NAString {
		return "NA"
	}
	return s
}

// Unlist is R's unlist, under which a list of factors stays a factor.
func Unlist(v Value, recursive, useNames bool) Value {
	list, ok := v.(*List)
	if !ok {
		return v
	}
	result := Combine(Fields(list), recursive, useNames)
	if result.Type() != IntegerType {
		return result
	}
	if factors, ok := appendFactors(nil, list); ok {
		return WithNames(ConcatFactors(factors), Names(result))
	}
	return result
}

// appendFactors appends the leaves of a nested list, if all are factors.
func appendFactors(factors []Value, v Value) (_ []Value, ok bool) {
	list, ok := v.(*List)
	if !ok {
		return append(factors, v), IsFactor(v)
	}
	for _, element := range list.V {
		factors, ok = appendFactors(factors, element)
		if !ok {
			return nil, false
		}
	}
	return factors, true
}

// ConcatFactors concatenates factors, with the union of their levels.
func ConcatFactors(factors []Value) *Integer {
	allLevels := Of(slices.Concat(Map(factors, Levels)...))
	groups, firstIndexes := GroupElements(allLevels)
	levels := allLevels.Take(firstIndexes)
	var codes []int32
	for _, f := range factors {
		levelCount := len(Levels(f))
		for _, code := range AsInt32s(f) {
			if code < 1 || int(code) > levelCount {
				codes = append(codes, NAInt)
			} else {
				codes = append(codes, groups[code-1]+1)
			}
		}
		groups = groups[levelCount:]
	}
	return NewFactor(codes, AsStrings(levels))
}
