package ggm

import (
	"chordal/eval"
	"chordal/eval/value"
)

var vectorBuiltins = []eval.Builtin{
	{
		Name: "rem", Params: "a, r", Fn: func(c *eval.Call) value.Value {
			isRemoved := c.Invoke("%in%", c.Vector("a"), c.Vector("r"))
			return value.Subset(c.Arg("a"), []value.Value{c.Invoke("!", isRemoved)}, true)
		},
		Help: "Returns the elements of a that are not in r, keeping duplicates.", Example: `rem(1:5, c(2, 3))`,
	},
	{
		Name: "RR", Params: "a", Fn: func(c *eval.Call) value.Value {
			return c.Invoke("unique", c.Invoke("as.vector", c.Vector("a")))
		},
		Help: "Returns the distinct elements of a.", Example: `RR(c(1, 2, 2, 1))`,
	},
	{
		Name: "SPl", Params: "a, b", Fn: func(c *eval.Call) value.Value {
			return c.Invoke("which", c.Invoke("%in%", c.Vector("a"), c.Vector("b")))
		},
		Help: "Returns the indexes of the elements of a that are in b.", Example: `SPl(c(5, 6, 7), c(7, 5))`,
	},
}
