package strings

import (
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

var pasteBuiltins = []eval.Builtin{
	{
		Name: "paste", Params: `..., sep = " ", collapse = NULL, recycle0 = FALSE`,
		Fn: func(c *eval.Call) value.Value { return pasteStrings(c, c.String("sep")) },
		Help: "Concatenates vectors as strings, elementwise; collapse then concatenates the results into one " +
			"string.",
		Example: `paste("X", 1:3, sep = "", collapse = " + ")`,
	},
	{
		Name: "paste0", Params: `..., collapse = NULL, recycle0 = FALSE`,
		Fn:   func(c *eval.Call) value.Value { return pasteStrings(c, "") },
		Help: "Concatenates vectors as strings, with no separator.", Example: `paste0("X", 1:3)`,
	},
	{
		Name: "file.path", Params: `..., fsep = "/"`, Fn: func(c *eval.Call) value.Value {
			return value.Of(vectorargs.JoinColumns(c, readDotsAsStrings(c), c.String("fsep"), true))
		},
		Help: "Joins the components of paths.", Example: `file.path("data", "reinis.csv")`,
	},
}

func readDotsAsStrings(c *eval.Call) [][]string {
	return value.Map(c.DotValues(), func(v value.Value) []string { return vectorargs.AsStrings(c, v) })
}

func pasteStrings(c *eval.Call, separator string) value.Value {
	results := vectorargs.JoinColumns(c, readDotsAsStrings(c), separator, c.Bool("recycle0"))
	if c.HasNonNull("collapse") {
		return value.Str(strings.Join(results, c.String("collapse")))
	}
	return value.Of(results)
}
