package frame

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var subsetBuiltins = []eval.Builtin{
	{
		Name: "subset", Params: "x, subset, ..., select, drop = FALSE", Unsupported: "...", ForwardsDots: true,
		Generic: eval.S3, Fn: selectSubset,
		Help: "Selects the rows, or elements, for which a condition is true, and the columns in select. Both may " +
			"use the names of columns.",
		Example: `subset(as.data.frame(UCBAdmissions), Dept == "A", select = -Dept)`,
	},
	{
		Name: "within", Params: "data, expr, ...", Unsupported: "...", Generic: eval.S3, Fn: evaluateWithin,
		Help:    "Runs code with the columns of a data frame or list as variables, and returns it with the changes.",
		Example: `within(data.frame(x = 1:3), y <- x^2)`,
	},
	{
		Name: "transform", Params: "`_data`, ...", Generic: eval.S3, Fn: transformColumns,
		Help:    "Changes or adds columns, each computed from the original ones.",
		Example: `transform(data.frame(x = 1:3), y = x^2)`,
	},
	{
		Name: "duplicated.data.frame", Params: "x, incomparables = FALSE, fromLast = FALSE, ...",
		Unsupported: "incomparables ...", Help: "Reports which rows duplicate an earlier row.",
		Example: `which(duplicated(iris))`,
		Fn:      func(c *eval.Call) value.Value { return value.Lgls(findDuplicateRows(c)...) },
	},
	{
		Name: "unique.data.frame", Params: "x, incomparables = FALSE, fromLast = FALSE, ...",
		Unsupported: "incomparables ...", Help: "Drops the rows that duplicate an earlier row.",
		Example: `unique(warpbreaks[c("wool", "tension")])`,
		Fn: func(c *eval.Call) value.Value {
			return dataframe.SelectRows(c, c.DataFrame("x"), dataframe.FindIndexes(findDuplicateRows(c), false))
		},
	},
	{
		Name: "droplevels.data.frame", Params: "x, except = NULL, exclude, ...", Fn: dropLevels,
		Help:    "Drops the unused levels of every factor in a data frame.",
		Example: `levels(droplevels(head(iris))$Species)`,
	},
}

// evaluateInFields evaluates the lazy argument called name with the elements of the list fields as variables.
func evaluateInFields(c *eval.Call, name string, fields value.Value) value.Value {
	return c.Eval(c.Expr(name), value.EnvOf(fields, c.ExprEnv(name)))
}

// mapNamesToIndexes returns a list that binds each name to its 1-based index, so that select can be a:c or
// -b.
func mapNamesToIndexes(names []string) value.Value {
	return value.WithNames(value.Of(value.AsList(value.Sequence(1, len(names)))), names)
}

// toSubsetMask returns the logical vector v with NA replaced by FALSE.
func toSubsetMask(v value.Value) value.Value {
	mask, ok := v.(*value.Logical)
	if !ok {
		panic(value.Errorf("'subset' must be logical"))
	}
	return value.Of(value.Map(mask.V, func(b value.Bool) value.Bool { return value.BoolOf(b == value.True) }))
}

func selectSubset(c *eval.Call) value.Value {
	x := c.Arg("x")
	names := value.DimLabels(x, 1)
	if value.IsFrame(x) {
		names = value.Names(x)
	} else if !value.IsMatrix(x) || value.IsObject(x) {
		if c.Has("select") {
			panic(c.NewArgumentError("x", "a data frame or matrix if 'select' is given"))
		}
		return c.Invoke("[", x, toSubsetMask(c.Arg("subset")))
	}
	rows, columns := value.Value(value.Sequence(1, value.RowCount(x))), value.Value(value.Lgl(true))
	if c.Has("subset") && value.IsFrame(x) {
		rows = toSubsetMask(evaluateInFields(c, "subset", x))
	} else if c.Has("subset") {
		rows = toSubsetMask(c.Arg("subset"))
	}
	if c.Has("select") {
		columns = evaluateInFields(c, "select", mapNamesToIndexes(names))
	} else if x.Len() == 0 {
		columns = value.Lgls()
	}
	return c.InvokeOn("[", x, value.Arg{Value: rows}, value.Arg{Value: columns}, value.Named("drop", c.Arg("drop")))
}

func evaluateWithin(c *eval.Call) value.Value {
	data := value.Value(c.List("data"))
	env := value.EnvOf(data, c.ExprEnv("expr"))
	c.Eval(c.Expr("expr"), env)
	names := slices.DeleteFunc(slices.Clone(value.Names(data)), func(name string) bool { return name == "" })
	// R adds the new variables last one first.
	for _, name := range slices.Backward(env.Names()) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, name := range names {
		c.CheckInterrupt()
		v := env.GetOr(name, value.Null)
		if value.IsFrame(data) {
			data = replaceColumn(c, data.(*value.List), value.Str(name), v)
		} else {
			data = value.WithField(data, name, v)
		}
	}
	return data
}

func transformColumns(c *eval.Call) value.Value {
	data := c.Arg("_data")
	if !value.IsFrame(data) {
		data = c.InvokeWith("data.frame", value.Arg{Value: value.NewEvaluatedPromise(value.Sym("X_data"), data)})
	}
	env := value.EnvOf(data, c.Env())
	result := data.(*value.List)
	var newColumns []value.Arg
	for _, arg := range c.LazyDots() {
		switch v := c.Eval(value.ExprOf(arg.Value), env); {
		case arg.Name == "":
			panic(
				value.Errorf("every new column needs a name, as in transform(d, y = %s)",
					value.Deparse(value.ExprOf(arg.Value))))
		case slices.Contains(value.Names(data), arg.Name):
			result = replaceColumn(c, result, value.Str(arg.Name), v).(*value.List)
		case v != value.Null:
			newColumns = append(newColumns, value.Named(arg.Name, v))
		}
	}
	if newColumns == nil {
		return result
	}
	return c.InvokeOn("data.frame", result, append(newColumns, value.Named("check.names", value.Lgl(false)))...)
}

func findDuplicateRows(c *eval.Call) []bool {
	x := dataframe.RequireFrame(c.DataFrame("x"))
	groups, retainedRows := dataframe.GroupRows(c, value.FlattenColumns(x), value.FrameRowCount(x))
	if c.Bool("fromLast") {
		for row, g := range groups {
			retainedRows[g] = row
		}
	}
	isDuplicate := slices.Repeat([]bool{true}, len(groups))
	for _, row := range retainedRows {
		isDuplicate[row] = false
	}
	return isDuplicate
}

func dropLevels(c *eval.Call) value.Value {
	x := c.DataFrame("x")
	f := dataframe.Unpack(x)
	for _, j := range indices.Complement(x.Len(), dataframe.ResolveColumns(x, c.Arg("except"))...) {
		if value.IsFactor(f.Columns[j]) {
			f.Columns[j] = c.InvokeOn("droplevels", f.Columns[j],
				append(formatargs.CollectSuppliedArgs(c, "exclude"), c.Dots()...)...)
		}
	}
	return f.PackLike(x)
}
