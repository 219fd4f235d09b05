package frame

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/formula"
	"chordal/eval/value"
)

var stackBuiltins = []eval.Builtin{
	{
		Name: "stack", Package: "utils", Params: "x, drop = FALSE, ..., select", Unsupported: "...", Generic: eval.S3,
		Fn: stackColumns,
		Help: "Concatenates the vectors of a list or data frame into one column, values, with a factor, ind, that " +
			"names the source of each.",
		Example: `stack(list(a = 1:2, b = 3))`,
	},
	{
		Name: "stack.data.frame", Package: "utils", Params: "x, select, drop = FALSE, ...", Unsupported: "...",
		Lazy: true, Fn: stackColumns,
		Help: "Stacks the columns of a data frame that select names.", Example: `stack(head(cars, 2), -dist)`,
	},
	{
		Name: "unstack", Package: "utils", Params: "x, form = NULL, ...", Unsupported: "...", Generic: eval.S3,
		Fn:      unstackColumns,
		Help:    "Inverts stack: the formula values ~ group gives a column for each group.",
		Example: `unstack(stack(list(a = 1:2, b = 3:4)))`,
	},
}

func stackColumns(c *eval.Call) value.Value {
	x := value.Value(c.Vector("x"))
	if value.Names(x) == nil {
		panic(c.NewArgumentError("x", "a data frame or a list with names"))
	}
	if c.Has("select") {
		selection := evaluateInFields(c, "select", mapNamesToIndexes(value.Names(x)))
		x = value.Subset(x, []value.Value{selection}, false)
		if slices.Contains(value.Names(x), value.NAString) {
			panic(value.Errorf("'select' names columns that 'x' does not have"))
		}
	}
	vectors := slices.DeleteFunc(value.Fields(x), func(f value.Arg) bool {
		return value.IsObject(f.Value) || value.Dim(f.Value) != nil
	})
	if len(vectors) == 0 {
		panic(value.Errorf("no vector columns were selected"))
	}
	if len(vectors) < x.Len() {
		c.Warnf("non-vector columns will be ignored")
	}
	if c.Bool("drop") {
		vectors = slices.DeleteFunc(vectors, func(f value.Arg) bool { return f.Value.Len() == 0 })
	}
	var sources []int
	for i, vector := range vectors {
		sources = append(sources, slices.Repeat([]int{i}, vector.Value.Len())...)
	}
	names := dataframe.NewFactorInOrder(value.Map(vectors, func(f value.Arg) string { return f.Name }))
	return value.NewFrame(value.Named("values", value.Combine(vectors, true, false)),
		value.Named("ind", value.Select(names, sources)))
}

func unstackColumns(c *eval.Call) value.Value {
	x, f := c.List("x"), c.Arg("form")
	if f == value.Null {
		f = c.Invoke("formula", x)
	}
	f = formula.From(c, f, c.Env())
	if formula.Left(f) == nil {
		panic(c.NewArgumentError("form", "a two-sided formula"))
	}
	env := value.EnvOf(x, formula.Env(f, c.Env()))
	groups := c.Invoke("split", c.Eval(formula.Left(f), env), c.Eval(formula.Right(f), env))
	lengths := value.Map(value.AsList(groups), value.Value.Len)
	if len(slices.Compact(lengths)) > 1 {
		return groups
	}
	return dataframe.ToFrame(c, groups)
}
