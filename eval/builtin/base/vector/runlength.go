package vector

import (
	"fmt"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var runBuiltins = []eval.Builtin{
	{
		Name: "rle", Params: "x", Fn: encodeRuns,
		Help:    "Returns the lengths and values of the runs of equal elements.",
		Example: `rle(c(1, 1, 2, 1))`,
	},
	{
		Name: "inverse.rle", Params: "x, ...", Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			values, lengths := value.Field(c.List("x"), "values"), value.Field(c.List("x"), "lengths")
			if values == value.Null || values.Len() != lengths.Len() {
				panic(c.NewArgumentError("x", "a result of rle"))
			}
			return c.Invoke("rep", values, lengths)
		},
		Help:    "Undoes rle.",
		Example: `inverse.rle(rle(c(1, 1, 2)))`,
	},
	{
		Name: "print.rle", Params: `x, digits = getOption("digits", 7), prefix = "", ...`, Inert: "...", Fn: printRuns,
		Help: "Prints the result of rle.", Example: `rle(c(1, 1, 2))`,
	},
}

func encodeRuns(c *eval.Call) value.Value {
	x := c.Vector("x")
	if !value.IsAtomic(x) || value.IsObject(x) || value.Dim(x) != nil {
		panic(value.Errorf("'x' must be a vector of an atomic type"))
	}
	n := x.Len()
	equalsNext := value.AsBools(value.ApplyBinary(value.Equal, x.Slice(min(1, n), n), x.Slice(0, max(n-1, 0)), c))
	runEnds := indices.Where(n, func(i int) bool { return i == n-1 || equalsNext[i] != value.True })
	lengths, previousEnd := value.Make[int32](len(runEnds)), -1
	for i, runEnd := range runEnds {
		lengths.V[i], previousEnd = int32(runEnd-previousEnd), runEnd
	}
	names := value.Names(x)
	if names != nil { // as in R, a length is named for the element after its run
		lengths = value.With(lengths, "names", value.Of(append(names[min(1, n):n:n], "")).Take(runEnds))
	}
	return value.WithClass(
		value.NewList(value.Named("lengths", lengths), value.Named("values", value.Select(x, runEnds))), "rle")
}

func printRuns(c *eval.Call) value.Value {
	var text strings.Builder
	c.Finally(func() {
		for _, component := range []string{"lengths", "values"} {
			fmt.Fprintf(&text, "  %-7s:", component)
			c.InvokeWith("str", value.Arg{Value: value.Field(c.List("x"), component)},
				value.Named("digits.d", c.Arg("digits")))
		}
	}, c.RedirectOutput(&text))
	for line := range strings.Lines("Run Length Encoding\n" + text.String()) {
		c.Printf("%s%s", c.String("prefix"), line)
	}
	return c.Invisible(c.Arg("x"))
}
