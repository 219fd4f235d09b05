package apply

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/calls"
	"chordal/eval/value"
)

var groupBuiltins = []eval.Builtin{
	{
		Name: "tapply", Params: "X, INDEX, FUN = NULL, ..., default = NA, simplify = TRUE", EvaluationOrder: "INDEX X",
		Fn: applyToGroups,
		Help: "Calls a function on the elements in each group, and returns a table with a dimension for each " +
			"factor.",
		Example: `tapply(1:4, c("a", "b", "a", "b"), mean)`,
	},
}

// computeCellIndexes returns the shape of the cross-classification by the factors in index, and the 1-based
// cell index of each case.
func computeCellIndexes(c *eval.Call, index value.Value, caseCount int) (table shape, cells *value.Integer) {
	if index.Type() != value.ListType {
		index = value.ListOf(index)
	}
	if index.Len() == 0 {
		panic(value.Errorf("'INDEX' is of length zero"))
	}
	table.titles, cells = value.Names(index), value.Of(slices.Repeat([]int32{1}, caseCount))
	for _, variable := range value.AsList(index) {
		f, stride := c.Invoke("as.factor", variable), int32(table.size())
		if f.Len() != caseCount {
			panic(value.Errorf("arguments must have same length"))
		}
		table.dim, table.labels = append(table.dim, len(value.Levels(f))), append(table.labels, value.Levels(f))
		for i, code := range value.AsInt32s(f) {
			if code == value.NAInt || cells.V[i] == value.NAInt {
				cells.V[i] = value.NAInt
			} else {
				cells.V[i] += (code - 1) * stride
			}
		}
	}
	table.size() // raises an error if the cell indexes have overflowed
	return table, cells
}

func applyToGroups(c *eval.Call) value.Value {
	x, index := c.Arg("X"), c.Arg("INDEX")
	caseCount := x.Len()
	if value.IsFrame(x) {
		caseCount = value.FrameRowCount(x)
		if value.Inherits(index, "formula") {
			index = c.InvokeWith("model.frame", value.Arg{Value: index}, value.Named("data", x),
				value.Named("na.action", value.Str("na.pass")))
		}
	}
	table, cells := computeCellIndexes(c, index, caseCount)
	if !c.HasNonNull("FUN") {
		return cells
	}
	occupiedCells := value.AsFactor(cells)
	positions := value.Map(value.AsInts(occupiedCells.Attr("levels")), func(cell int) int { return cell - 1 })
	results := calls.NewUnaryCaller(c, c.Func("FUN"), c.Dots()).MapElements(
		value.AsVector(value.WithoutAttributes(c.Invoke("split", x, occupiedCells))))
	defaultValue, groupValues := value.Value(value.ListOf(value.Null)), value.Vector(results)
	if c.Bool("simplify") && !slices.ContainsFunc(results.V, func(v value.Value) bool { return v.Len() != 1 }) {
		defaultValue, groupValues = c.Vector("default"), value.Concat(results.V...)
		if defaultValue.Len() != 1 {
			panic(c.NewArgumentError("default", "one value"))
		}
	}
	cellType := max(defaultValue.Type(), groupValues.Type())
	allCells := value.Coerce(defaultValue, cellType).Take(make([]int, table.size()))
	allCells.Put(positions, value.Coerce(groupValues, cellType))
	return table.toArray(allCells)
}
