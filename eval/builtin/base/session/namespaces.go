package session

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var namespaceBuiltins = []eval.Builtin{
	{
		Name: "::", Aliases: []string{":::"}, Params: "pkg, name", Lazy: true, Fn: evalQualifiedName,
		Help: "Returns an export of a package, whatever the workspace or another package means by the name. ::: " +
			"also finds its S3 methods.",
		Example: `base::c(1, 2)`,
	},
	{
		Name: "getExportedValue", Params: "ns, name",
		Fn:   func(c *eval.Call) value.Value { return mustFindExport(c, readPackageName(c, "ns"), c.String("name")) },
		Help: "Returns an export of a package, by its name as a string.", Example: `getExportedValue("base", "pi")`,
	},
	{
		Name: "getFromNamespace", Package: "utils", Params: "x, ns, pos = -1, envir = as.environment(pos)",
		Unsupported: "pos envir",
		Fn: func(c *eval.Call) value.Value {
			return mustFindDefinition(c, readPackageName(c, "ns"), c.String("x"))
		},
		Help:    "Returns a definition of a package, exported or not.",
		Example: `args(getFromNamespace("print.lm", "stats"))`,
	},
	{
		Name: "getNamespaceExports", Params: "ns", Fn: func(c *eval.Call) value.Value {
			return value.Of(value.SortStrings(c.NewExportsEnv(readPackageName(c, "ns"), nil).Names()))
		},
		Help: "Lists the names of the exports of a package.", Example: `getNamespaceExports("glasso")`,
	},
	{
		Name: "asNamespace", Params: "ns, base.OK = TRUE", Unsupported: "base.OK",
		Variants: []eval.Variant{
			{Name: "getNamespace", Params: "name", Synonyms: "ns=name"},
			{
				Name: "loadNamespace", Synonyms: "ns=package",
				Inert: "lib.loc keep.source partial versionCheck keep.parse.data",
				Params: `package, lib.loc = NULL, keep.source = getOption("keep.source.pkgs"), partial = FALSE, ` +
					`versionCheck = NULL, keep.parse.data = getOption("keep.parse.data.pkgs")`,
			},
		},
		Fn: func(c *eval.Call) value.Value {
			namespace := c.Namespace(readPackageName(c, "ns"))
			if c.Name() == "loadNamespace" {
				return c.Invisible(namespace)
			}
			return namespace
		},
		Help: "Returns the environment of all a package's definitions.", Example: `asNamespace("gRbase")`,
	},
	{
		Name: "isNamespace", Params: "ns", Fn: func(c *eval.Call) value.Value {
			env, ok := c.Arg("ns").(*value.Env)
			return value.Lgl(ok && c.IsPackageEnv(env) && env.Info.IsNamespace)
		},
		Help: "Tests whether a value is a package's namespace.", Example: `isNamespace(environment(sd))`,
	},
	{
		Name: "requireNamespace", Params: "package, ..., quietly = FALSE", Inert: "... quietly",
		Fn:   func(c *eval.Call) value.Value { return c.Invisible(value.Lgl(isProvided(c.String("package")))) },
		Help: "Tests whether a package is provided.", Example: `print(requireNamespace("gRain"))`,
	},
	{
		Name: "isNamespaceLoaded", Params: "name",
		Fn:      func(c *eval.Call) value.Value { return value.Lgl(isProvided(c.String("name"))) },
		Help:    "Tests whether a package is provided, since all are always loaded.",
		Example: `isNamespaceLoaded("gRain")`,
	},
	{
		Name: "loadedNamespaces", Fn: func(*eval.Call) value.Value { return value.Of(listPackageNames()) },
		Help:    "Lists the names of the packages that are provided, since all are always loaded.",
		Example: `"gRim" %in% loadedNamespaces()`,
	},
}

// readPackageName returns the name of a provided package from an argument that is its name or its namespace.
func readPackageName(c *eval.Call, param string) string {
	if env, ok := c.Arg(param).(*value.Env); ok && c.IsPackageEnv(env) && env.Info.IsNamespace {
		return env.PackageName()
	}
	name := c.String(param)
	if !isProvided(name) {
		panic(newNotProvidedError(name))
	}
	return name
}

func evalQualifiedName(c *eval.Call) value.Value {
	pkg, name := c.NameOrString("pkg"), c.NameOrString("name")
	if c.Name() == ":::" {
		return mustFindDefinition(c, pkg, name)
	}
	return mustFindExport(c, pkg, name)
}

// mustFindDefinition returns pkg:::name.
func mustFindDefinition(c *eval.Call, pkg, name string) value.Value {
	namespace := c.Namespace(pkg)
	if namespace != nil && namespace.Has(name) {
		return namespace.GetOr(name, nil)
	}
	return mustFindExport(c, pkg, name)
}

// mustFindExport returns pkg::name, which may be a data set on disk.
func mustFindExport(c *eval.Call, pkg, name string) value.Value {
	export := c.FindExport(pkg, name)
	if export == nil {
		export = c.ResolveUndefined(pkg, name)
	}
	switch {
	case export != nil:
		return export
	case !isProvided(pkg) && name == "%>%": // many packages re-export it
		return c.MustFindBuiltin("magrittr::%>%")
	case !isProvided(pkg):
		panic(newNotProvidedError(pkg))
	}
	panic(value.Errorf("'%s' is not an exported object from 'namespace:%s'", name, pkg).Detailf("%s",
		suggestExport(c, pkg, name)))
}

// suggestExport returns the hint for a name that pkg does not export.
func suggestExport(c *eval.Call, pkg, name string) string {
	owners, reason := c.FindDefiningPackages(name), c.ExplainUndefined(name, true)
	switch {
	case slices.Contains(owners, pkg):
		return "; write " + pkg + ":::" + value.Backquote(name)
	case len(owners) > 0:
		return "; it is in package " + strings.Join(owners, " and ")
	case reason != "":
		return ": " + reason
	}
	return value.SuggestName(name, c.Namespace(pkg).Names())
}
