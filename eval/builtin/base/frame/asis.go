package frame

import (
	"strings"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/value"
)

var asIsBuiltins = []eval.Builtin{
	{
		Name: "I", Params: "x", Fn: func(c *eval.Call) value.Value { return markAsIs(c.Arg("x")) },
		Help: "Adds the class AsIs, which protects a value from conversion, such as a list that is to be one " +
			"column.",
		Example: `data.frame(id = 1:2, sets = I(list(1, 2:3)))`,
	},
	{
		Name: "[.AsIs", Params: "x, i, ...", Lazy: true, Fn: func(c *eval.Call) value.Value {
			c.Object("x", "AsIs")
			return markAsIs(c.NextMethod())
		},
		Help: "Subsets an AsIs value, preserving the class.", Example: `I(list("a", c("a", "b")))[2]`,
	},
	{
		Name: "print.AsIs", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			c.InvokeOn("print", value.WithoutClass(c.Object("x", "AsIs"), "AsIs"), c.Dots()...)
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints an AsIs value without its class.", Example: `I(1:3)`,
	},
	{
		Name: "format.AsIs", Params: "x, width = 12L, ...", Fn: formatAsIs,
		Help:    "Formats an AsIs value. Each element of a list is truncated to width.",
		Example: `format(I(list("a", c("a", "b"))))`,
	},
}

func markAsIs(x value.Value) value.Value {
	if x == value.Null {
		panic(value.Errorf("attempt to set an attribute on NULL"))
	}
	if value.Inherits(x, "AsIs") {
		return x
	}
	return value.SetAttr(x, "class", value.Concat(value.Str("AsIs"), x.Attr("class")))
}

func formatAsIs(c *eval.Call) value.Value {
	const ellipsis = "...."
	x := value.WithoutClass(c.Object("x", "AsIs"), "AsIs")
	if x.Type() != value.ListType || value.IsObject(x) {
		return c.InvokeOn("format", x, c.Dots()...)
	}
	width := max(c.Int("width"), len(ellipsis)+2)
	texts := value.Map(value.AsList(x), func(element value.Value) string {
		c.CheckInterrupt()
		parts := value.AsStrings(c.InvokeOn("format", value.Unlist(element, true, false), c.Dots()...))
		text := []rune(strings.Join(value.Map(parts, func(part string) string {
			return strings.TrimSpace(value.FormatNAString(part))
		}), ", "))
		if len(text) > width {
			return string(text[:width-len(ellipsis)]) + ellipsis
		}
		return string(text)
	})
	return value.WithShapeOf(value.Of(format.AlignAllRight(texts)), x)
}
