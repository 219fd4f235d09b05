package frame

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/value"
)

var operatorBuiltins = []eval.Builtin{
	{
		Name: "Ops.data.frame", Params: "e1, e2 = NULL", Fn: applyOperator,
		Help:    "Applies an operator to each column. Arithmetic gives a data frame, and comparison a logical matrix.",
		Example: `head(cars, 3) * 2`,
	},
	{
		Name: "Math.data.frame", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			x := requireNumericFrame(c.DataFrame("x"))
			f := dataframe.Unpack(x)
			f.Columns = value.Map(f.Columns, func(column value.Value) value.Value {
				return c.InvokeOn(c.GenericName(), column, c.Dots()...)
			})
			return dataframe.RequireFrame(f.PackLike(x))
		},
		Help:    "Applies a function such as log or round to each column of a numeric data frame.",
		Example: `log(head(cars, 3))`,
	},
	{
		Name: "Summary.data.frame", Params: "..., na.rm", Fn: func(c *eval.Call) value.Value {
			args := c.Dots()
			for i, arg := range args {
				if value.IsFrame(arg.Value) {
					args[i].Value = dataframe.AsMatrix(c, requireNumericFrame(arg.Value.(*value.List)))
				}
			}
			return c.InvokeWith(c.GenericName(), append(args, formatargs.CollectSuppliedArgs(c, "na.rm")...)...)
		},
		Help:    "Applies a function such as sum or range to all the cells of a numeric data frame.",
		Example: `range(cars)`,
	},
	{
		Name: "is.na.data.frame", Params: "x", Fn: func(c *eval.Call) value.Value {
			f := dataframe.Unpack(c.DataFrame("x")).ExpandNestedColumns()
			f.Columns = value.Map(f.Columns, func(column value.Value) value.Value { return c.Invoke("is.na", column) })
			return f.ToMatrix()
		},
		Help:    "Returns a logical matrix that marks the missing values of a data frame.",
		Example: `colSums(is.na(airquality))`,
	},
}

func requireNumericFrame(x *value.List) *value.List {
	var nonNumericNames []string
	for _, column := range value.Fields(x) {
		if !dataframe.IsNumber(column.Value) && column.Value.Type() != value.ComplexType {
			nonNumericNames = append(nonNumericNames, column.Name)
		}
	}
	if nonNumericNames != nil {
		panic(value.Errorf("non-numeric-alike variable(s) in data frame: %s", strings.Join(nonNumericNames, ", ")))
	}
	return x
}

func applyOperator(c *eval.Call) value.Value {
	name, operands := c.GenericName(), []value.Value{c.Arg("e1")}
	if c.Has("e2") {
		operands = append(operands, c.Arg("e2"))
	}
	prototype := operands[0]
	if !value.IsFrame(prototype) {
		prototype = operands[len(operands)-1]
	}
	f := dataframe.Unpack(dataframe.RequireFrame(prototype))
	parts := value.Map(operands, func(operand value.Value) []value.Value { return splitOperand(name, operand, f) })
	for j := range f.Columns {
		f.Columns[j] = c.Invoke(name, value.Map(parts, func(columns []value.Value) value.Value {
			return columns[j]
		})...)
	}
	if op, ok := value.LookupOp(name); ok && op < value.Equal {
		return dataframe.RequireFrame(f.Pack())
	}
	return f.ExpandNestedColumns().ToMatrix()
}

// splitOperand returns the part of operand that corresponds to each column of f.
func splitOperand(operator string, operand value.Value, f dataframe.Frame) []value.Value {
	n, p := f.RowCount(), len(f.Columns)
	switch {
	case value.IsFrame(operand) && (operand.Len() != p || value.FrameRowCount(operand) != n):
		panic(value.Errorf("‘%s’ only defined for equally-sized data frames", operator))
	case operand.Type() == value.ListType && operand.Len() != p && operand.Len() != 1:
		panic(value.Errorf("list of length %d not meaningful", operand.Len()))
	case operand.Type() == value.ListType:
		return value.AsList(value.AsVector(operand).Recycle(p))
	case operand.Len() == 0 && n*p > 0:
		panic(value.Errorf("‘%s’ cannot combine a data frame with a value of length 0", operator))
	case operand.Len() == 1:
		return value.AsList(value.ListOf(value.SetAttr(operand, "dim", value.Null)).Recycle(p))
	}
	return splitCells(operand, n, p)
}
