package convert

import (
	"slices"

	"chordal/eval/value"
)

// SparseClass is the class of a sparse matrix that is stored here as a dense matrix with a class attribute.
const SparseClass = "dgCMatrix"

// DenseFromS4 returns the S4 object v of R's package Matrix as an ordinary matrix. The three letters that start the
// name of its class give the type of the elements, the structure and the storage.
func DenseFromS4(v value.Value) value.Value {
	class, dim := value.Class(v)[0], value.AsInts(v.Attr("Dim"))
	if len(class) < 3 || len(dim) != 2 || dim[0] < 0 || dim[1] < 0 {
		panic(newInvalidMatrixError(v))
	}
	cells := value.Make[float64](value.CheckLength(float64(dim[0]) * float64(dim[1])))
	isSymmetric := v.Attr("uplo") != value.Null && v.Attr("diag") == value.Null
	visitEntries(v, dim, func(i, j int, x float64) {
		if i < 0 || i >= dim[0] || j < 0 || j >= dim[1] || isSymmetric && dim[0] != dim[1] {
			panic(newInvalidMatrixError(v))
		}
		cells.V[i+dim[0]*j] += x // a triplet matrix may repeat a position
		if isSymmetric && i != j {
			cells.V[j+dim[0]*i] += x
		}
	})
	if slices.Equal(value.StringAttr(v, "diag"), []string{"U"}) {
		for i := range min(dim[0], dim[1]) {
			cells.V[i+dim[0]*i] = 1
		}
	}
	matrix := value.Value(value.WithDim(cells, dim...))
	if class[0] == 'l' || class[0] == 'n' || v.Attr("perm") != value.Null {
		matrix = value.Coerce(matrix, value.LogicalType)
	}
	return value.SetAttr(matrix, "dimnames", S4DimNames(v))
}

// S4DimNames returns the dimnames of the S4 object v of R's package Matrix, or Null.
func S4DimNames(v value.Value) value.Value {
	dimnames, ok := v.Attr("Dimnames").(*value.List)
	if !ok || dimnames.Len() != 2 {
		return value.Null
	}
	rows, columns := dimnames.V[0], dimnames.V[1]
	switch isSymmetric := v.Attr("uplo") != value.Null && v.Attr("diag") == value.Null; {
	case rows == value.Null && columns == value.Null && value.IsPlain(dimnames):
		return value.Null
	case isSymmetric && columns == value.Null:
		columns = rows
	case isSymmetric:
		rows = columns
	}
	return value.WithAttrsOf(value.ListOf(rows, columns), dimnames)
}

func newInvalidMatrixError(v value.Value) *value.Error {
	return value.Errorf("the object of class \"%s\" is not a valid matrix", value.Class(v)[0])
}

// visitEntries calls visit with the zero-based row, column and value of each entry that v stores.
func visitEntries(v value.Value, dim []int, visit func(i, j int, x float64)) {
	rows, columns, x := value.AsInts(v.Attr("i")), value.AsInts(v.Attr("j")), value.AsDoubles(v.Attr("x"))
	switch hasRows, hasColumns := v.Attr("i") != value.Null, v.Attr("j") != value.Null; {
	case v.Attr("perm") != value.Null:
		columns = value.Map(value.AsInts(v.Attr("perm")), func(j int) int { return j - 1 })
		rows = value.Range(len(columns))
		if slices.Equal(value.AsInts(v.Attr("margin")), []int{2}) {
			rows, columns = columns, rows
		}
	case hasRows && hasColumns:
	case hasRows:
		columns = expandOffsets(v, len(rows))
	case hasColumns:
		rows = expandOffsets(v, len(columns))
	case v.Attr("diag") != value.Null && v.Attr("uplo") == value.Null:
		rows, columns = value.Range(len(x)), value.Range(len(x))
	default:
		visitDenseEntries(v, dim, x, visit)
		return
	}
	if v.Attr("x") == value.Null {
		x = slices.Repeat([]float64{1}, len(rows))
	}
	if len(rows) != len(x) || len(columns) != len(x) {
		panic(newInvalidMatrixError(v))
	}
	for k := range x {
		visit(rows[k], columns[k], x[k])
	}
}

// expandOffsets returns the column, or row, of each of the entryCount entries of the compressed matrix v.
func expandOffsets(v value.Value, entryCount int) (indexes []int) {
	for k, end := range value.AsInts(v.Attr("p")) {
		if end < len(indexes) || end > entryCount {
			panic(newInvalidMatrixError(v))
		}
		for len(indexes) < end {
			indexes = append(indexes, k-1)
		}
	}
	return indexes
}

// visitDenseEntries visits x, which holds all the entries by column or, if packed, those of one triangle.
func visitDenseEntries(v value.Value, dim []int, x []float64, visit func(i, j int, x float64)) {
	triangle, isPacked, k := value.StringAttr(v, "uplo"), len(x) != dim[0]*dim[1], 0
	if isPacked && (len(triangle) != 1 || dim[0] != dim[1] || len(x) != dim[0]*(dim[0]+1)/2) {
		panic(newInvalidMatrixError(v))
	}
	for j := range dim[1] {
		for i := range dim[0] {
			isStored := len(triangle) != 1 || i == j || (i < j) == (triangle[0] == "U")
			if isStored {
				visit(i, j, x[k])
			}
			if isStored || !isPacked {
				k++
			}
		}
	}
}

// SparseToS4 returns the numeric matrix as the S4 object of class dgCMatrix of R's package Matrix.
func SparseToS4(matrix value.Value) value.Value {
	dim, cells := value.Dim(matrix), value.AsDoubles(matrix)
	rows, offsets, entries := []int32{}, []int32{0}, []float64{}
	for j := range dim[1] {
		for i, x := range cells[j*dim[0] : (j+1)*dim[0]] {
			if x != 0 {
				rows, entries = append(rows, int32(i)), append(entries, x)
			}
		}
		offsets = append(offsets, int32(len(rows)))
	}
	dimnames := matrix.Attr("dimnames")
	if dimnames == value.Null {
		dimnames = value.ListOf(value.Null, value.Null)
	}
	return value.WithS4Class(value.WithAttrs(value.NewS4Object(),
		value.Named("i", value.Of(rows)), value.Named("p", value.Of(offsets)), value.Named("Dim", value.Ints(dim...)),
		value.Named("Dimnames", dimnames), value.Named("x", value.Of(entries)), value.Named("factors", value.ListOf()),
	), SparseClass, "Matrix")
}
