package array

import (
	"chordal/eval"
	"chordal/eval/value"
)

var bindBuiltins = []eval.Builtin{
	{
		Name: "cbind", Params: "..., deparse.level = 1",
		Fn:      func(c *eval.Call) value.Value { return bindArguments(c, 1) },
		Help:    "Binds vectors, matrices or data frames by column.",
		Example: `cbind(a = 1:2, b = 3:4)`,
	},
	{
		Name: "rbind", Params: "..., deparse.level = 1",
		Fn:      func(c *eval.Call) value.Value { return bindArguments(c, 0) },
		Help:    "Binds vectors, matrices or data frames by row.",
		Example: `rbind(diag(2), total = 1)`,
	},
}

// A block is one argument of cbind or rbind. count is its extent along the binding axis, and length its
// extent along the other axis.
type block struct {
	cells         value.Vector
	isMatrix      bool
	count, length int
	labels        []string // along the binding axis
	crossLabels   []string // along the other axis
}

// bindArguments concatenates the arguments along axis: 0 for rows, 1 for columns.
func bindArguments(c *eval.Call, axis int) value.Value {
	args := c.Dots()
	for _, arg := range args {
		if !value.IsObject(arg.Value) {
			continue
		}
		method := c.FindMethod(c.Name(), arg.Value, c.Env())
		if method != nil {
			return c.ApplyAs(c.Site, method, c.LazyDots(), c.Env())
		}
	}
	blocks, length := readBlocks(c, args, axis)
	cellType, count := value.NullType, 0
	for _, b := range blocks {
		cellType, count = max(cellType, b.cells.Type()), count+b.count
	}
	if cellType == value.NullType {
		return value.Null
	}
	value.CheckLength(float64(count) * float64(length))
	var dim [2]int
	var labels [2][]string
	dim[axis], dim[1-axis] = count, length
	labels[axis], labels[1-axis] = combineLabels(blocks, count, length)
	return value.WithDimNames(value.WithDim(combineCells(blocks, cellType, axis, count, length), dim[:]...), nil,
		labels[:]...)
}

// readBlocks returns args as blocks, and the result's extent along the other axis.
func readBlocks(c *eval.Call, args []value.Arg, axis int) (blocks []block, length int) {
	blocks = make([]block, len(args))
	length, maxVectorLength := -1, 0
	for i, arg := range args {
		cells, ok := arg.Value.(value.Vector)
		if !ok {
			panic(value.Errorf("cannot create a matrix from type '%s'", arg.Value.Type()))
		}
		if !value.IsMatrix(cells) {
			blocks[i] = block{cells: cells, count: 1, length: cells.Len(), crossLabels: value.Names(cells)}
			maxVectorLength = max(maxVectorLength, cells.Len())
			continue
		}
		dim := value.Dim(cells)
		if length >= 0 && dim[1-axis] != length {
			panic(value.Errorf("number of %s of matrices must match (see arg %d)", getCrossAxisName(axis), i+1))
		}
		length = dim[1-axis]
		blocks[i] = block{cells, true, dim[axis], length, value.DimLabels(cells, axis), value.DimLabels(cells, 1-axis)}
	}
	if length < 0 {
		length = maxVectorLength
	}
	deparseLevel := c.Int("deparse.level")
	for i, arg := range c.LazyDots() {
		switch b := &blocks[i]; {
		case b.isMatrix:
		case b.length == 0 && length > 0:
			b.count = 0
		default:
			b.labels = deriveVectorLabel(arg, deparseLevel)
			if b.length > 0 && (b.length > length || length%b.length != 0) {
				c.Warnf("number of %s of result is not a multiple of vector length (arg %d)", getCrossAxisName(axis),
					i+1)
			}
		}
	}
	return blocks, length
}

func getCrossAxisName(axis int) string { return [...]string{"columns", "rows"}[axis] }

func deriveVectorLabel(arg value.Arg, deparseLevel int) []string {
	switch expr := value.ExprOf(arg.Value); {
	case arg.Name != "":
		return []string{arg.Name}
	case deparseLevel >= 1 && expr.Type() == value.SymbolType:
		return value.AsStrings(expr)
	case deparseLevel == 2:
		return []string{value.Deparse(expr)}
	}
	return nil
}

// combineLabels returns the result's labels along the binding axis, and those along the other axis, which
// come from the first block that has labels of that length.
func combineLabels(blocks []block, count, length int) (axisLabels, crossLabels []string) {
	offset := 0
	for _, b := range blocks {
		if b.labels != nil && axisLabels == nil {
			axisLabels = make([]string, count)
		}
		if b.labels != nil {
			copy(axisLabels[offset:], b.labels)
		}
		offset += b.count
		if length > 0 && len(b.crossLabels) == length && crossLabels == nil {
			crossLabels = b.crossLabels
		}
	}
	return axisLabels, crossLabels
}

func combineCells(blocks []block, cellType value.Type, axis, count, length int) value.Vector {
	parts := make([]value.Value, len(blocks))
	for i, b := range blocks {
		parts[i] = value.Coerce(b.cells, cellType).Recycle(b.count * length)
	}
	if axis == 1 {
		return value.Concat(parts...)
	}
	switch cellType {
	case value.DoubleType:
		return value.Of(stackMatrices(value.Map(parts, value.AsDoubles), count, length))
	case value.IntegerType:
		return value.Of(stackMatrices(value.Map(parts, value.AsInt32s), count, length))
	}
	allCells := value.Concat(parts...)
	remainingPositions := value.Range(allCells.Len())
	positions := value.Map(parts, func(part value.Value) (partPositions []int) {
		partPositions, remainingPositions = remainingPositions[:part.Len()], remainingPositions[part.Len():]
		return partPositions
	})
	return allCells.Take(stackMatrices(positions, count, length))
}

// stackMatrices concatenates the rows of column-major matrices that each have columnCount columns.
func stackMatrices[T any](matrices [][]T, rowCount, columnCount int) []T {
	result, rowOffset := make([]T, rowCount*columnCount), 0
	for _, cells := range matrices {
		blockRowCount := len(cells) / max(columnCount, 1)
		for j := range columnCount {
			if blockRowCount == 1 {
				result[j*rowCount+rowOffset] = cells[j]
			} else {
				copy(result[j*rowCount+rowOffset:], cells[j*blockRowCount:(j+1)*blockRowCount])
			}
		}
		rowOffset += blockRowCount
	}
	return result
}
