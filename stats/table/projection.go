package table

// A Projection maps each cell of one table to the cell of another that has the same levels of their common
// variables. Reusing one repeats an operation without allocating.
//
// Cell i maps to outer[i/len(inner)] + inner[i%len(inner)], so the memory use is about the square root of the
// table's.
type Projection struct{ inner, outer []int32 }

// Project returns the projection from source onto target. It reads only their Vars and Dims. A variable that
// only target has is fixed at its first level.
func Project(source, target *Table) Projection {
	// Below this length, the overhead of the inner loop exceeds its work.
	const minBlockLength = 16
	size, innerDimCount, blockLength := int(Size(source.Dims)), 0, 1
	for innerDimCount < len(source.Dims) && (blockLength < minBlockLength || blockLength*blockLength < size) {
		blockLength *= source.Dims[innerDimCount]
		innerDimCount++
	}
	if size == 0 {
		return Projection{}
	}
	storage := make([]int32, blockLength+size/blockLength)
	p := Projection{storage[:blockLength], storage[blockLength:]}
	fillOffsets(p.inner, source.Vars[:innerDimCount], source.Dims[:innerDimCount], target)
	fillOffsets(p.outer, source.Vars[innerDimCount:], source.Dims[innerDimCount:], target)
	return p
}

func fillOffsets(offsets []int32, vars, dims []int, target *Table) {
	filledCount := 1
	for i, v := range vars {
		stride := int32(target.Stride(v))
		for next := filledCount; next < filledCount*dims[i]; next++ {
			offsets[next] = offsets[next-filledCount] + stride
		}
		filledCount *= dims[i]
	}
}

// Index returns the index in the target table to which cell maps.
func (p Projection) Index(cell int) int {
	return int(p.outer[cell/len(p.inner)] + p.inner[cell%len(p.inner)])
}

// Sum sets each element of margin to the sum of the cells that map to it.
func (p Projection) Sum(margin, cells []float64) {
	clear(margin)
	for block, start := range p.outer {
		blockCells, sums := cells[block*len(p.inner):][:len(p.inner)], margin[start:]
		for i, offset := range p.inner {
			sums[offset] += blockCells[i]
		}
	}
}

// Max sets each element of margin to the maximum of the cells, which must not be negative, that map to it.
func (p Projection) Max(margin, cells []float64) {
	clear(margin)
	for block, start := range p.outer {
		blockCells, maxima := cells[block*len(p.inner):][:len(p.inner)], margin[start:]
		for i, offset := range p.inner {
			if blockCells[i] > maxima[offset] {
				maxima[offset] = blockCells[i]
			}
		}
	}
}

// Spread sets each of cells to the element of margin to which it maps.
func (p Projection) Spread(cells, margin []float64) {
	for block, start := range p.outer {
		blockCells, values := cells[block*len(p.inner):][:len(p.inner)], margin[start:]
		for i, offset := range p.inner {
			blockCells[i] = values[offset]
		}
	}
}

// Multiply multiplies each of cells by the element of margin to which it maps.
func (p Projection) Multiply(cells, margin []float64) {
	for block, start := range p.outer {
		blockCells, factors := cells[block*len(p.inner):][:len(p.inner)], margin[start:]
		for i, offset := range p.inner {
			blockCells[i] *= factors[offset]
		}
	}
}

// Apply replaces each of cells by op of it and the element of margin to which it maps.
func (p Projection) Apply(cells, margin []float64, op func(cell, marginal float64) float64) {
	for block, start := range p.outer {
		blockCells, values := cells[block*len(p.inner):][:len(p.inner)], margin[start:]
		for i, offset := range p.inner {
			blockCells[i] = op(blockCells[i], values[offset])
		}
	}
}
