// Package vectorargs reads numbers, strings, factors and probabilities from the arguments of vectorized built-ins.
package vectorargs

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

// ReadCells returns the named argument as the elements of an array. A factor is converted to its labels.
func ReadCells(c *eval.Call, name string) value.Vector {
	if c.Arg(name) == value.Null {
		panic(value.Errorf("'%s' must be of a vector type, was 'NULL'", name))
	}
	return value.AsVector(value.Unfactor(c.Vector(name)))
}

func AsColumn(x value.Vector) value.Vector {
	if value.IsMatrix(x) {
		return x
	}
	if x == value.Null {
		panic(value.Errorf("'x' must be of a vector type, was 'NULL'"))
	}
	return value.WithDimNames(value.WithDim(value.WithoutAttributes(value.AsVector(value.Unfactor(x))), x.Len(), 1),
		nil, value.Names(x), nil)
}

// MatchPositions returns R's match(x, table): one-based positions, with NA for unmatched elements.
func MatchPositions(x, table value.Value) *value.Integer {
	return ToOneBasedOr(value.Match(x, table), value.NAInt)
}

func ToOneBasedOr(indexes []int, noMatch int32) *value.Integer {
	positions := make([]int32, len(indexes))
	for i, p := range indexes {
		positions[i] = int32(p + 1)
		if p < 0 {
			positions[i] = noMatch
		}
	}
	return value.Of(positions)
}

func AsMathOperand(x value.Value) []float64 {
	if x.Type() == value.ComplexType {
		panic(value.Errorf("unimplemented complex function"))
	}
	if !value.IsNumeric(x) {
		panic(value.Errorf("non-numeric argument to mathematical function"))
	}
	return value.AsDoubles(x)
}

// RemoveNA returns the elements of x that are not NA.
func RemoveNA(x value.Vector) value.Vector {
	if numbers, ok := x.(*value.Double); ok {
		return value.Of(slices.DeleteFunc(slices.Clone(numbers.V), math.IsNaN))
	}
	return x.Take(slices.DeleteFunc(value.Range(x.Len()), x.IsNA))
}

// SelectElements returns x[positions] for zero-based positions, with method dispatch.
func SelectElements(c *eval.Call, x value.Value, positions []int) value.Value {
	if v, ok := x.(value.Vector); ok && (!value.IsObject(x) || value.IsFactor(x)) && x.Attr("dim").Len() != 1 {
		return value.Select(v, positions)
	}
	return c.Invoke("[", x, value.ToOneBased(positions))
}

const MaxBins = 1_000_000
