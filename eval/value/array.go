package value

import "slices"

// Dim returns the dim attribute, or nil. For data frames see FrameRowCount.
func Dim(v Value) []int {
	if dim, ok := v.Attr("dim").(*Integer); ok {
		return AsInts(dim)
	}
	return nil
}

// IsMatrix reports whether v has exactly two dimensions.
func IsMatrix(v Value) bool { return v.Attr("dim").Len() == 2 }

// DimLabels returns the dimnames of v for the zero-based dimension, or nil.
func DimLabels(v Value, dimension int) []string {
	if dimnames, ok := v.Attr("dimnames").(*List); ok && dimension < dimnames.Len() {
		return asStringsOrNil(dimnames.V[dimension])
	}
	return nil
}

// DimTitles returns names(dimnames(v)): a table's variables, or nil.
func DimTitles(v Value) []string { return Names(v.Attr("dimnames")) }

// WithDim returns v as an array with extents dim and no dimnames.
func WithDim[V Value](v V, dim ...int) V {
	checkExtents(v, dim)
	return With(With(With(v, "names", Null), "dimnames", Null), "dim", Ints(dim...))
}

// WithDimNames returns the array v with labels for each dimension, and with dimensionNames as
// names(dimnames(v)). Any of them may be nil.
func WithDimNames[V Value](v V, dimensionNames []string, labels ...[]string) V {
	return With(v, "dimnames", buildDimNames(Map(labels, StringsOrNull), dimensionNames))
}

func buildDimNames(labels []Value, dimensionNames []string) Value {
	if dimensionNames == nil && !slices.ContainsFunc(labels, func(l Value) bool { return l != Null }) {
		return Null
	}
	return WithNames(Of(labels), dimensionNames)
}

// Drop is R's drop: it removes the dimensions of extent one.
func Drop(v Value) Value {
	dim := Dim(v)
	if !slices.Contains(dim, 1) {
		return v
	}
	var retainedDims, labelledDims []int
	for d, extent := range dim {
		if extent != 1 {
			retainedDims = append(retainedDims, d)
		}
		if DimLabels(v, d) != nil {
			labelledDims = append(labelledDims, d)
		}
	}
	vector := With(With(v, "dimnames", Null), "dim", Null)
	switch {
	case len(retainedDims) == 1:
		return WithNames(vector, DimLabels(v, retainedDims[0]))
	case len(retainedDims) == 0 && len(labelledDims) == 1:
		return WithNames(vector, DimLabels(v, labelledDims[0]))
	case len(retainedDims) == 0:
		return vector
	}
	result := With(vector, "dim", v.Attr("dim").(Vector).Take(retainedDims))
	if !slices.ContainsFunc(retainedDims, func(d int) bool { return slices.Contains(labelledDims, d) }) {
		return result
	}
	return With(result, "dimnames", Select(v.Attr("dimnames").(Vector), retainedDims))
}

// ComputeCellPositions returns the storage positions of the cells that selections, one list of positions per
// dimension, selects in an array with extents dim. The first dimension varies fastest. A negative position,
// which represents NA, yields -1.
func ComputeCellPositions(dim []int, selections [][]int) []int {
	count := 1.0
	for _, positions := range selections {
		count *= float64(len(positions))
	}
	if count == 0 {
		return nil
	}
	cells := make([]int, CheckLength(count))
	blockLength, stride := 1, 1
	for d, positions := range selections {
		// Iterate in reverse, so that the first block is read before it is overwritten.
		for j, position := range slices.Backward(positions) {
			target, offset := cells[j*blockLength:(j+1)*blockLength], position*stride
			for i, cell := range cells[:blockLength] {
				target[i] = cell + offset
				if cell|offset < 0 {
					target[i] = -1
				}
			}
		}
		blockLength, stride = blockLength*len(positions), stride*dim[d]
	}
	return cells
}

// A Shape caches the attributes of a value that scalar indexing depends on. Attributes are immutable, so a
// loop that reuses a Shape reads them once. The zero Shape describes a vector without attributes.
type Shape struct {
	Extents     []int32
	IsObject    bool
	HasNames    bool // x[i] would have a name
	CellHasName bool // x[i, j] would: exactly one dimension has labels

	attributes *attribute
}

// Update sets s to the shape of v.
func (s *Shape) Update(v Value) {
	if s.attributes != v.header().attributes {
		s.load(v)
	}
}

func (s *Shape) load(v Value) {
	labelledCount := 0
	*s = Shape{attributes: v.header().attributes, IsObject: IsObject(v), HasNames: Names(v) != nil}
	if dim, ok := v.Attr("dim").(*Integer); ok {
		s.Extents = dim.V
	}
	for d := range s.Extents {
		labelledCount += int(BoolOf(DimLabels(v, d) != nil))
	}
	s.CellHasName = labelledCount == 1
}

// CellCount returns the number of cells in an array with extents dim.
func CellCount(dim []int) int {
	count := 1
	for _, extent := range dim {
		count *= extent
	}
	return count
}

// PermuteCells returns the elements of the array x, whose extents are dim, with its dimensions permuted by
// order.
func PermuteCells(x Vector, dim, order []int) Vector {
	switch x := x.(type) {
	case *Double:
		return Of(permuteElements(x.V, dim, order))
	case *Integer:
		return Of(permuteElements(x.V, dim, order))
	case *Logical:
		return Of(permuteElements(x.V, dim, order))
	}
	return x.Take(permuteElements(Range(x.Len()), dim, order))
}

func permuteElements[T comparable](cells []T, dim, order []int) []T {
	strides, stride := make([]int, len(dim)), 1
	for d, n := range dim {
		strides[d], stride = stride, stride*n
	}
	result, index := Make[T](len(cells)).V, make([]int, len(dim))
	runLength, step, start := dim[order[0]], strides[order[0]], 0
	for remainingCells := result; len(remainingCells) > 0; remainingCells = remainingCells[runLength:] {
		for i := range remainingCells[:runLength] {
			remainingCells[i] = cells[start+i*step]
		}
		for _, d := range order[1:] {
			start += strides[d]
			index[d]++
			if index[d] < dim[d] {
				break
			}
			index[d], start = 0, start-dim[d]*strides[d]
		}
	}
	return result
}
