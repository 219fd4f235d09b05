package session

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var searchBuiltins = []eval.Builtin{
	{
		Name: "attach", Params: "what, pos = 2L, name = NULL, warn.conflicts = TRUE", Fn: attachVariables,
		Help:    "Makes a copy of a list's or data frame's elements visible as variables.",
		Example: "attach(cars)\nlength(speed)\ndetach(cars)",
	},
	{
		Name: "detach", Params: "name, pos = 2L, unload = FALSE, character.only = FALSE, force = FALSE",
		Inert: "unload force",
		Lazy:  true, Fn: detachEnvironment,
		Help:    "Undoes attach or library. A package's names stay available, but no longer mask others.",
		Example: "library(igraph)\ndetach(\"package:igraph\")",
	},
	{
		Name: "search", Fn: func(c *eval.Call) value.Value { return value.Of(value.Map(c.SearchPath(), c.SearchName)) },
		Help: "Lists the names of the environments in which variables are looked up, in order. Autoloads holds " +
			"every built-in package's names.",
		Example: `search()`,
	},
	{
		Name: ".packages", Params: "all.available = FALSE, lib.loc = NULL", Inert: "lib.loc",
		Fn: func(c *eval.Call) value.Value {
			if c.Bool("all.available") {
				return value.Of(listPackageNames())
			}
			return c.Invisible(value.Of(listAttachedPackages(c)))
		},
		Help: "Lists the names of the attached packages.", Example: `print(.packages())`,
	},
	{
		Name: "find", Package: "utils", Params: `what, mode = "any", numeric = FALSE, simple.words = TRUE`,
		Unsupported: "numeric simple.words",
		Fn:          findOnSearchPath,
		Help:        "Lists the names of the environments on the search path that have a variable.",
		Example:     "library(bnlearn)\nfind(\"parents\")",
	},
}

func listAttachedPackages(c *eval.Call) (names []string) {
	for _, env := range c.SearchPath() {
		if c.IsPackageEnv(env) && isProvided(env.PackageName()) {
			names = append(names, env.PackageName())
		}
	}
	return names
}

func findOnSearchPath(c *eval.Call) value.Value {
	what, mode := value.Str(c.String("what")), value.Named("mode", value.Str(c.String("mode")))
	owners := slices.DeleteFunc(c.SearchPath(), func(env *value.Env) bool {
		exists := c.InvokeOn("exists", what, value.Named("envir", env), mode, value.Named("inherits", value.Lgl(false)))
		return value.AsBools(exists)[0] != value.True
	})
	names := value.Map(owners, c.SearchName)
	if len(names) > 1 { // Autoloads repeats the attached packages' names
		names = slices.DeleteFunc(names, func(name string) bool { return name == "Autoloads" })
	}
	return value.Of(names)
}

func attachVariables(c *eval.Call) value.Value {
	name, contents := c.DeparseArg("what"), c.Arg("what")
	if c.HasNonNull("name") {
		name = c.String("name")
	}
	if contents.Type() == value.CharacterType { // the path of a saved workspace
		workspace := value.NewEnv(nil)
		c.Invoke("load", contents, workspace)
		contents = workspace
	}
	if contents.Type() == value.EnvironmentType {
		contents = c.Invoke("as.list", contents)
	} else {
		contents = c.List("what")
	}
	env := value.EnvOf(contents, nil)
	env.Info = &value.EnvInfo{Name: name}
	c.Attach(env, c.Int("pos"))
	for _, variable := range env.Names() {
		if c.Global.Has(variable) && c.Bool("warn.conflicts") {
			c.Messagef("'%s' in %s is masked by the workspace's variable of that name", variable, name)
		}
	}
	return c.Invisible(env)
}

func detachEnvironment(c *eval.Call) value.Value {
	path := c.SearchPath()
	var index int
	switch {
	case !c.Has("name"):
		index = c.Int("pos") - 1
	case value.IsNumeric(c.Expr("name")):
		index = c.Int("name") - 1
	default:
		name := strings.Trim(c.DeparseArg("name"), `"`)
		if c.Bool("character.only") {
			name = c.String("name")
		}
		index = slices.Index(value.Map(path, c.SearchName), name)
		if index < 0 && strings.HasPrefix(name, "package:") {
			return c.Invisible(value.Null) // its names are in Autoloads, or it is not provided
		}
		if index < 0 {
			panic(value.Errorf("'%s' is not attached", name))
		}
	}
	if index < 0 || index >= len(path) {
		panic(value.Errorf("invalid 'pos' argument").Detailf(": the search path has %d positions", len(path)))
	}
	c.Detach(path[index])
	return c.Invisible(path[index])
}
