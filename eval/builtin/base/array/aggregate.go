package array

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/stats/exact"
)

var aggregateBuiltins = []eval.Builtin{
	{
		Name: "rowSums", Aliases: []string{"colSums", "rowMeans", "colMeans"}, Params: "x, na.rm = FALSE, dims = 1",
		Borrows: true, Fn: summariseMargin,
		Help:    "Returns the sum or mean of each row or column. In an array, the first dims dimensions count as rows.",
		Example: `rowSums(matrix(1:6, 2)); colMeans(matrix(1:6, 2))`,
	},
	{
		Name: "rowsum", Params: "x, group, reorder = TRUE, na.rm = FALSE, ...", Unsupported: "...",
		Generic: eval.Internal, Fn: sumByGroup,
		Help:    "Sums the rows within each group.",
		Example: `rowsum(1:4, c("a", "b", "a", "b"))`,
	},
	{
		Name: "scale", Params: "x, center = TRUE, scale = TRUE", Generic: eval.Internal, Fn: standardiseColumns,
		Help:    "Subtracts each column's mean and divides by its standard deviation, or by the numbers given.",
		Example: `scale(cbind(a = 1:3, b = c(10, 20, 60)))`,
	},
}

func readNumericCells(x value.Value) []float64 {
	if x.Type() == value.ComplexType {
		panic(value.Errorf("complex numbers are not supported here: work with Re(x) and Im(x)"))
	}
	if !value.IsNumeric(x) {
		panic(value.Errorf("'x' must be numeric or complex"))
	}
	return value.AsDoubles(x)
}

func summariseMargin(c *eval.Call) value.Value {
	x, rowDimensionCount, skipNA := readArray(c, "x"), c.Int("dims"), c.Bool("na.rm")
	dim := value.Dim(x)
	if len(dim) < 2 {
		panic(value.Errorf("'x' must be an array of at least two dimensions"))
	}
	if rowDimensionCount < 1 || rowDimensionCount >= len(dim) {
		panic(value.Errorf("invalid 'dims'"))
	}
	cells := readNumericCells(x)
	rowCount := value.CellCount(dim[:rowDimensionCount])
	columnCount := value.CellCount(dim[rowDimensionCount:])
	var totals []exact.Accumulator
	var counts []int
	resultDimensions := value.Range(len(dim))
	if strings.HasPrefix(c.Name(), "row") {
		resultDimensions = resultDimensions[:rowDimensionCount]
		totals, counts = exact.AccumulateRows(cells, rowCount, columnCount, skipNA)
	} else {
		resultDimensions = resultDimensions[rowDimensionCount:]
		totals = make([]exact.Accumulator, columnCount)
		counts = make([]int, columnCount)
		for j := range totals {
			totals[j], counts[j] = exact.AccumulateColumn(cells[j*rowCount:(j+1)*rowCount], skipNA)
		}
	}
	results := value.Of(value.Map(totals, exact.Accumulator.Value))
	if strings.HasSuffix(c.Name(), "Means") {
		for i, total := range totals {
			results.V[i] = total.DivideBy(float64(counts[i]))
		}
	}
	if len(resultDimensions) > 1 {
		return withPermutedShape(results, x, resultDimensions)
	}
	return value.WithNames(results, value.DimLabels(x, resultDimensions[0]))
}

func sumByGroup(c *eval.Call) value.Value {
	x, group, skipNA := c.Vector("x"), c.Vector("group"), c.Bool("na.rm")
	if group.Len() != value.RowCount(x) {
		panic(value.Errorf("incorrect length for 'group'"))
	}
	var codes []int32
	var firstIndexes []int
	c.DoInterruptible(group.Len()*eval.SortStepsPerElement, func() { codes, firstIndexes = value.GroupElements(group) })
	distinctGroups := value.AsVector(value.SelectRows(value.With(group, "dim", value.Null), firstIndexes))
	order := value.Range(len(firstIndexes))
	if slices.ContainsFunc(order, distinctGroups.IsNA) {
		c.Warnf("missing values for 'group'")
	}
	if c.Bool("reorder") {
		order = value.Order(value.SortKey{Values: distinctGroups})
	}
	sumGroups := func(column value.Value) value.Value {
		totals := make([]exact.Accumulator, len(firstIndexes))
		for i, number := range readNumericCells(column) {
			c.CheckInterrupt()
			if !skipNA || !math.IsNaN(number) {
				totals[codes[i]].Add(number)
			}
		}
		sums := value.Map(order, func(g int) float64 { return totals[g].Value() })
		if slices.ContainsFunc(sums, func(sum float64) bool { return math.Abs(sum) > math.MaxInt32 }) {
			return value.Of(sums)
		}
		return value.Coerce(value.Of(sums), max(column.Type(), value.IntegerType))
	}
	names := value.AsStrings(c.Invoke("as.character", value.SelectRows(distinctGroups, order)))
	if value.IsFrame(x) {
		return value.With(value.WithAttrsOf(value.Of(value.Map(value.AsList(x), sumGroups)), x), "row.names",
			value.Of(names))
	}
	readNumericCells(x) // rejects a non-numeric x even if it has no columns
	x, n := vectorargs.AsColumn(x), len(codes)
	columns := value.Map(value.Range(value.Dim(x)[1]), func(j int) value.Value {
		return sumGroups(x.Slice(j*n, (j+1)*n))
	})
	cells := value.Concat(append(columns, value.Ints())...)
	return value.WithDimNames(value.WithDim(cells, len(names), len(columns)), nil, names, value.DimLabels(x, 1))
}

func standardiseColumns(c *eval.Call) value.Value {
	x := vectorargs.AsColumn(readArray(c, "x"))
	cells, dim := slices.Clone(readNumericCells(x)), value.Dim(x)
	getColumn := func(j int) []float64 { return cells[j*dim[0] : (j+1)*dim[0]] }
	result := value.WithAttrsOf(value.Of(cells), x)
	// adjustColumns applies one number to each column and stores the numbers in the attribute "scaled:name".
	// They are the named argument, or computeStatistic of each column if that is TRUE.
	adjustColumns := func(name string, computeStatistic func([]float64) float64, apply func([]float64, float64)) {
		numbers := c.Arg(name)
		if numbers.Type() == value.LogicalType {
			if !c.Bool(name) {
				return
			}
			numbers = value.WithNames(value.Of(value.Map(value.Range(dim[1]), func(j int) float64 {
				return computeStatistic(getColumn(j))
			})), value.DimLabels(x, 1))
		}
		if numbers.Len() != dim[1] {
			panic(value.Errorf("length of '%s' must equal the number of columns of 'x'", name))
		}
		for j, number := range value.AsDoubles(numbers) {
			apply(getColumn(j), number)
		}
		result = value.With(result, "scaled:"+name, numbers)
	}
	adjustColumns("center", exact.MeanWithoutNaN, func(numbers []float64, centre float64) {
		floats.AddConst(-centre, numbers)
	})
	adjustColumns("scale", exact.RootMeanSquare, func(numbers []float64, divisor float64) {
		for i := range numbers {
			numbers[i] /= divisor
		}
	})
	return result
}
