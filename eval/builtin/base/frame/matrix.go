package frame

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/convert"
	"chordal/eval/value"
)

var matrixBuiltins = []eval.Builtin{
	{
		Name: "as.matrix.data.frame", Params: "x, rownames.force = NA, ...", Fn: func(c *eval.Call) value.Value {
			return applyRowNamesForce(c, dataframe.AsMatrix(c, c.DataFrame("x")))
		},
		Help:    "Converts a data frame to a matrix, which is character unless every column is numeric or logical.",
		Example: `as.matrix(head(cars, 3))`,
	},
	{
		Name: "data.matrix", Params: "frame, rownames.force = NA", Fn: convertToNumericMatrix,
		Help:    "Converts a data frame to a numeric matrix. Factors and strings become their level codes.",
		Example: `data.matrix(data.frame(a = c("u", "v"), b = c(0.5, 2)))`,
	},
	{
		Name: "t.data.frame", Params: "x",
		Fn:   func(c *eval.Call) value.Value { return c.Invoke("t", dataframe.AsMatrix(c, c.DataFrame("x"))) },
		Help: "Transposes a data frame, returning a matrix.", Example: `t(head(cars, 3))`,
	},
}

func applyRowNamesForce(c *eval.Call, matrix value.Vector) value.Value {
	force, labels := value.AsBools(c.Arg("rownames.force")), value.DimLabels(matrix, 0)
	switch {
	case len(force) != 1:
		panic(c.NewArgumentError("rownames.force", "TRUE, FALSE or NA"))
	case force[0] == value.False:
		labels = nil
	case force[0] == value.True && labels == nil:
		labels = convert.GenerateNames("", value.RowCount(matrix))
	}
	return value.WithDimNames(matrix, nil, labels, value.DimLabels(matrix, 1))
}

func convertToNumericMatrix(c *eval.Call) value.Value {
	if !value.IsFrame(c.Arg("frame")) {
		return c.Invoke("as.matrix", c.Arg("frame"))
	}
	f := dataframe.Unpack(c.DataFrame("frame")).ExpandNestedColumns()
	for j, column := range f.Columns {
		switch column.Type() {
		case value.CharacterType:
			f.Columns[j] = value.AsFactor(column)
		case value.LogicalType:
			f.Columns[j] = value.Coerce(column, value.IntegerType)
		case value.ListType:
			f.Columns[j] = value.Coerce(column, value.DoubleType)
		}
	}
	return applyRowNamesForce(c, f.ToMatrix())
}
