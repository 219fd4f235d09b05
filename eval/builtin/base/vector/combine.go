package vector

import (
	"chordal/eval"
	"chordal/eval/value"
)

var combineBuiltins = []eval.Builtin{
	{
		Name: "c", Params: "..., recursive = FALSE, use.names = TRUE", Generic: eval.Internal, Fn: combineArguments,
		Shortcut: combineScalars,
		Help:     "Concatenates its arguments into one vector, of the most general of their types.",
		Example:  `c(a = 1, b = 2:3)`,
	},
	{
		Name: "list", Params: "...", Fn: func(c *eval.Call) value.Value { return value.NewList(c.Dots()...) },
		Help:    "Creates a list of its arguments.",
		Example: `list(name = "A", levels = 1:2)`,
	},
	{
		Name: "length", Params: "x", Generic: eval.Internal, Borrows: true,
		Shortcut: getUnclassedLength,
		Fn:       func(c *eval.Call) value.Value { return value.Int(c.Arg("x").Len()) },
		Help:     "Counts the elements of a vector or list.",
		Example:  `length(1:5)`,
	},
	{
		Name: "lengths", Params: "x, use.names = TRUE", Generic: eval.Internal, Fn: computeLengths,
		Help:    "Returns the length of each element of a list.",
		Example: `lengths(list(a = 1:3, b = "x"))`,
	},
	{
		Name: "unlist", Params: "x, recursive = TRUE, use.names = TRUE", Generic: eval.Internal,
		Fn: func(c *eval.Call) value.Value {
			return value.Unlist(c.Arg("x"), c.Bool("recursive"), c.Bool("use.names"))
		},
		Help:    "Concatenates the elements of a list into one vector.",
		Example: `unlist(list(a = 1, b = list(c = 2, d = 3)))`,
	},
	{
		Name: "modifyList", Package: "utils", Params: "x, val, keep.null = FALSE",
		Fn: func(c *eval.Call) value.Value {
			value.CheckNesting(c.List("val"))
			return modifyList(c, c.List("x"), c.List("val"), c.Bool("keep.null"))
		},
		Help:    "Replaces, adds or removes the elements of a list that val names, at any depth.",
		Example: `modifyList(list(a = 1, b = 2), list(b = NULL, c = 3))`,
	},
}

func combineArguments(c *eval.Call) value.Value {
	return value.Combine(c.Dots(), c.Bool("recursive"), c.Bool("use.names"))
}

func computeLengths(c *eval.Call) value.Value {
	x := c.Vector("x")
	counts := value.Ints(value.Map(value.AsList(x), func(element value.Value) int {
		return dispatchLength(c, element)
	})...)
	if c.Bool("use.names") {
		return value.WithShapeOf(counts, x)
	}
	return value.With(counts, "dim", x.Attr("dim"))
}

func modifyList(c *eval.Call, list, changes value.Value, keepNull bool) value.Value {
	for _, change := range value.Fields(changes) {
		previous := value.Field(list, change.Name)
		if previous.Type() == value.ListType && change.Value.Type() == value.ListType {
			change.Value = modifyList(c, previous, change.Value, keepNull)
		}
		switch {
		case change.Name == "":
		case value.IsFrame(list):
			list = c.InvokeOn("[[<-", list, value.Arg{Value: value.Str(change.Name)},
				value.Named("value", change.Value))
		case keepNull && change.Value == value.Null:
			list = value.AssignSubset(list, []value.Value{value.Str(change.Name)}, value.ListOf(value.Null), nil)
		default:
			list = value.WithField(list, change.Name, change.Value)
		}
	}
	return list
}
