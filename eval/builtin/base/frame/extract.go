package frame

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/value"
)

var extractBuiltins = []eval.Builtin{
	{
		Name: "[.data.frame", Params: "x, i, j, drop = TRUE", Lazy: true, Fn: dataframe.Extract,
		Help: "Selects columns with x[j], or rows and columns with x[i, j]. One column becomes a vector unless drop " +
			"is FALSE.",
		Example: `cars[cars$speed < 8, ]`,
	},
	{
		Name: "[[.data.frame", Params: "x, ..., exact = TRUE", Lazy: true, Fn: extractElement,
		Help: "Returns one column with x[[j]], or one cell with x[[i, j]].", Example: `cars[[3, "dist"]]`,
	},
}

func extractElement(c *eval.Call) value.Value {
	x, subscripts := c.DataFrame("x"), c.Subscripts()
	if len(subscripts) != 2 {
		if len(subscripts) == 1 && subscripts[0].Type() == value.CharacterType && subscripts[0].Len() == 1 &&
			!c.Bool("exact") {
			return value.Dollar(x, value.AsStrings(subscripts[0])[0])
		}
		return value.Element(x, subscripts)
	}
	column, row := value.Element(x, subscripts[1:]), subscripts[0]
	if row.Type() == value.CharacterType {
		rows := dataframe.ResolveRows(c, x, row)
		if slices.Contains(rows, -1) {
			panic(value.Errorf("subscript out of bounds"))
		}
		row = value.ToOneBased(rows)
	}
	if value.IsObject(column) {
		return c.Invoke("[[", column, row)
	}
	return value.Element(column, []value.Value{row})
}
