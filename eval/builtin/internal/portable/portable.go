// Package portable converts values to and from the representation that R needs in a saved file.
package portable

import (
	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
)

// originalAttribute holds the value from which a converted value was made. The opposite conversion returns it,
// provided that the converted value has not changed since.
const originalAttribute = "chordal.original"

// maxDenseCells is the largest size at which a loaded dgCMatrix is stored as a dense matrix.
const maxDenseCells = 1 << 24

// Export returns the value to write in place of v, which has a class attribute.
func Export(in *eval.Interp, v value.Value) value.Value {
	switch {
	case value.IsS4(v):
		return v
	case value.Inherits(v, convert.SparseClass) && value.IsMatrix(v) && value.IsNumeric(v):
		return convert.SparseToS4(v)
	case v.Type() != value.ListType:
		return v
	case value.Inherits(v, "graphNEL") && convert.IsGraph(v):
		return convertReversibly(v, exportGraph, importGraph)
	case isFamily(v):
		return exportFamily(v)
	case isModel(v):
		v = withFullQR(in, v)
		if !value.IsLoaded(v) {
			v = restrictToOwnVariables(in, v)
		}
	}
	return v
}

// Import returns the value to load in place of v, which has a class attribute.
func Import(v value.Value) value.Value {
	switch {
	case value.IsS4Matrix(v) && value.Inherits(v, convert.SparseClass):
		return importSparse(v)
	case v.Type() == value.S4Type && value.Inherits(v, "graphNEL"):
		return convertReversibly(v, importGraph, exportGraph)
	case v.Type() != value.ListType:
		return v
	case isFamily(v):
		return importFamily(v)
	case isModel(v):
		return value.MarkLoaded(withCompactQR(v))
	}
	return v
}

// convertReversibly returns forward(v), with v attached if backward would not restore it. If v is itself the
// unchanged result of backward, it returns the value attached to v. It returns v if v is malformed.
func convertReversibly(v value.Value, forward, backward func(value.Value) value.Value) value.Value {
	return tryConversion(v, func() value.Value {
		original, current := unwrapOriginal(v.Attr(originalAttribute)), value.With(v, originalAttribute, value.Null)
		if original != value.Null && value.Identical(backward(original), current) {
			return original
		}
		converted := forward(current)
		if value.Identical(backward(converted), current) {
			return converted
		}
		return value.With(converted, originalAttribute, wrapOriginal(current))
	})
}

// wrapOriginal returns list(v without its class, the class), which is not converted when it is written or read.
func wrapOriginal(v value.Value) value.Value {
	return value.ListOf(value.With(v, "class", value.Null), v.Attr("class"))
}

// unwrapOriginal is the inverse of wrapOriginal. It returns Null for any other value.
func unwrapOriginal(wrapper value.Value) value.Value {
	parts, ok := wrapper.(*value.List)
	if !ok || parts.Len() != 2 || parts.V[0].Type() != value.ListType && parts.V[0].Type() != value.S4Type {
		return value.Null
	}
	return value.With(parts.V[0], "class", parts.V[1])
}

// tryConversion returns the result of conversion, or v if that raises an R error, so that a malformed object does
// not stop a workspace from being saved or loaded.
func tryConversion(v value.Value, conversion func() value.Value) (result value.Value) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case *value.Error:
			result = v
		default:
			panic(recovered)
		}
	}()
	return conversion()
}

// importSparse returns the dgCMatrix v as a dense matrix if that is small and loses nothing, and otherwise v.
func importSparse(v value.Value) value.Value {
	return tryConversion(v, func() value.Value {
		dim := value.AsDoubles(v.Attr("Dim"))
		if len(dim) != 2 || dim[0]*dim[1] > maxDenseCells {
			return v
		}
		dense := convert.DenseFromS4(v)
		if !value.Identical(convert.SparseToS4(dense), v) {
			return v
		}
		return value.WithClass(dense, convert.SparseClass)
	})
}
