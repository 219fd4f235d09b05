package print

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/value"
)

var lsStrBuiltins = []eval.Builtin{
	{
		Name: "ls.str", Package: "utils", Params: `pos = -1, name, envir, all.names = FALSE, pattern, mode = "any"`,
		Fn:   listStructures,
		Help: "Lists the variables of an environment, each with its structure.", Example: "x <- 1:3\nls.str()",
	},
	{
		Name: "print.ls_str", Package: "utils", Params: "x, max.level = 1, give.attr = FALSE, ..., digits = 3",
		Unsupported: "...", Fn: printStructures,
		Help: "Prints the result of ls.str.", Example: "x <- 1:3\nprint(ls.str())",
	},
}

func listStructures(c *eval.Call) value.Value {
	env := c.Env()
	for _, name := range []string{"pos", "name", "envir"} {
		if c.Has(name) && !value.Identical(c.Arg(name), value.Num(-1)) {
			env = c.Invoke("as.environment", c.Arg(name)).(*value.Env)
		}
	}
	args := []value.Arg{value.Named("envir", env), value.Named("all.names", c.Arg("all.names"))}
	if c.Has("pattern") {
		args = append(args, value.Named("pattern", c.Arg("pattern")))
	}
	names := slices.DeleteFunc(slices.Clone(value.AsStrings(c.InvokeWith("ls", args...))), func(name string) bool {
		return c.String("mode") != "any" && c.String("mode") != value.Mode(env.GetOr(name, value.Null))
	})
	return value.WithClass(value.With(value.Of(names), "envir", env), "ls_str")
}

func printStructures(c *eval.Call) value.Value {
	env, ok := c.Arg("x").Attr("envir").(*value.Env)
	if !ok {
		panic(c.NewArgumentError("x", "the result of ls.str"))
	}
	writer := newStructureWriter(c)
	writer.maxLevel, writer.showAttributes, writer.isWidthLimited = c.Int("max.level"), c.Bool("give.attr"), true
	writer.style.Digits = formatargs.ReadBoundedArg(c, "digits", 0, value.MaxDigits)
	for _, name := range c.Strings("x") {
		writer.printf("%s : ", name)
		variable := env.GetOr(name, value.Null)
		value.CheckNesting(variable)
		writer.describe(variable)
	}
	writer.flush(chooseDefaultStrictWidth(c))
	return c.Invisible(c.Arg("x"))
}
