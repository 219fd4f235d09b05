package session

import (
	"cmp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

// targetRVersion is the release of R whose behaviour the built-ins follow, so that a script's version checks pass.
const targetRVersion = "4.5.3"

var versionBuiltins = []eval.Builtin{
	{
		Name: "packageVersion", Package: "utils", Params: "pkg, lib.loc = NULL", Inert: "lib.loc",
		Fn: func(c *eval.Call) value.Value {
			return newVersions(value.Field(buildDescription(c.String("pkg")), "Version"), "package_version")
		},
		Help: "Returns the release of a package that chordal follows.", Example: `packageVersion("gRbase") >= "2.0"`,
	},
	{
		Name: "packageDescription", Package: "utils",
		Params: `pkg, lib.loc = NULL, fields = NULL, drop = TRUE, encoding = ""`,
		Inert:  "lib.loc encoding", Fn: describePackage,
		Help:    "Returns the fields Package and Version of a package. Any other field is NA.",
		Example: `packageDescription("gRbase", fields = "Version")`,
	},
	{
		Name: "getRversion", Fn: func(*eval.Call) value.Value {
			return newVersions(value.Str(targetRVersion), "R_system_version", "package_version")
		},
		Help: "Returns the release of R that chordal follows.", Example: `getRversion() >= "4.1.0"`,
	},
	{
		Name: "R.version.string", Value: formatVersionString,
		Help: "Names this program and the version of R that it follows.", Example: `R.version.string`,
	},
	{
		Name: "R.version", Aliases: []string{"version"}, Value: buildVersionList,
		Help: "Lists the platform and the release of R that chordal follows.", Example: `R.version$major`,
	},
	{
		Name: "R.Version", Fn: func(*eval.Call) value.Value { return buildVersionList() },
		Help: "Returns R.version.", Example: `R.Version()$major`,
	},
	{
		Name: "numeric_version", Aliases: []string{"as.numeric_version"}, Params: "x, strict = TRUE",
		Unsupported: "strict", Fn: func(c *eval.Call) value.Value { return newVersions(readVersionStrings(c)) },
		Help: "Reads version numbers, which are compared by component.", Example: `numeric_version("1.10") > "1.9"`,
	},
	{
		Name: "package_version", Aliases: []string{"as.package_version"}, Params: "x, strict = TRUE",
		Unsupported: "strict", Fn: func(c *eval.Call) value.Value {
			return newVersions(readVersionStrings(c), "package_version")
		},
		Help: "Reads the version numbers of packages.", Example: `package_version("2.0-1")`,
	},
	{
		Name: "compareVersion", Package: "utils", Params: "a, b", Fn: func(c *eval.Call) value.Value {
			return value.Num(float64(slices.Compare(parseVersion(c.String("a")), parseVersion(c.String("b")))))
		},
		Help:    "Returns -1, 0 or 1 as one version is earlier than, the same as or later than another.",
		Example: `compareVersion("1.9", "1.10")`,
	},
	{
		Name: "Ops.numeric_version", Params: "e1, e2", Fn: compareVersions, Help: "Compares versions.",
		Example: `numeric_version("1.10") > "1.9"`,
	},
	{
		Name: "format.numeric_version", Aliases: []string{"as.character.numeric_version"}, Params: "x, ...",
		Inert: "...",
		Fn:    func(c *eval.Call) value.Value { return value.Of(formatVersions(c.Object("x", "numeric_version"))) },
		Help:  "Writes versions as strings.", Example: `format(numeric_version("1.10"))`,
	},
	{
		Name: "print.numeric_version", Params: "x, quote = FALSE, ...", Unsupported: "...",
		Fn: func(c *eval.Call) value.Value {
			versions := formatVersions(c.Object("x", "numeric_version"))
			if len(versions) == 0 {
				c.Printf("<0 elements>\n")
			} else {
				c.InvokeOn("print", c.Invoke("sQuote", value.Of(versions)),
					value.Named("quote", value.Lgl(c.Bool("quote"))))
			}
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints versions.", Example: `numeric_version("1.10")`,
	},
}

func formatVersionString() value.Value {
	return value.Str("chordal " + eval.Version + ", following R " + targetRVersion)
}

func buildVersionList() value.Value {
	major, minor, _ := strings.Cut(targetRVersion, ".")
	return value.NewList(
		value.Named("platform", value.Str(runtime.GOARCH+"-"+runtime.GOOS)),
		value.Named("arch", value.Str(runtime.GOARCH)),
		value.Named("os", value.Str(runtime.GOOS)), value.Named("major", value.Str(major)),
		value.Named("minor", value.Str(minor)),
		value.Named("language", value.Str("R")), value.Named("version.string", formatVersionString()))
}

// getPackageVersion returns the declared version of pkg, or else that of R.
func getPackageVersion(pkg eval.Package) string { return cmp.Or(pkg.Version, targetRVersion) }

// buildDescription returns the DESCRIPTION fields of the provided package called name.
func buildDescription(name string) *value.List {
	pkg, ok := findPackage(name)
	if !ok {
		panic(newNotProvidedError(name))
	}
	return value.NewList(value.Named("Package", value.Str(name)),
		value.Named("Version", value.Str(getPackageVersion(pkg))))
}

func describePackage(c *eval.Call) value.Value {
	description := buildDescription(c.String("pkg"))
	if !c.HasNonNull("fields") {
		return description
	}
	fields := value.Map(c.Strings("fields"), func(name string) value.Arg {
		field := value.Field(description, name)
		if field == value.Null {
			field = value.Scalar(value.NABool)
		}
		return value.Named(name, field)
	})
	if len(fields) == 1 && c.Bool("drop") {
		return fields[0].Value
	}
	return value.NewList(fields...)
}

func parseVersion(text string) []int {
	return value.Map(strings.Split(strings.ReplaceAll(text, "-", "."), "."), func(part string) int {
		number, err := strconv.Atoi(part)
		if err != nil {
			panic(value.Errorf("invalid version specification ‘%s’", value.FormatNAString(text)))
		}
		return number
	})
}

func formatVersions(x value.Value) []string {
	if !value.Inherits(x, "numeric_version") {
		return value.Labels(x)
	}
	return value.Map(value.AsList(x), func(parts value.Value) string {
		return strings.Join(value.AsStrings(parts), ".")
	})
}

// readVersionStrings returns the argument x. It rejects numbers, because 2.10 would be read as version 2.1.
func readVersionStrings(c *eval.Call) value.Value {
	x := c.Arg("x")
	if value.IsNumeric(x) && x.Len() > 0 {
		panic(c.NewArgumentError("x", "strings"))
	}
	return c.Arg("x")
}

func newVersions(x value.Value, class ...string) value.Value {
	versions := value.Map(formatVersions(x), func(text string) value.Value { return value.Ints(parseVersion(text)...) })
	return value.WithClass(value.Of(versions), append(class, "numeric_version")...)
}

func compareVersions(c *eval.Call) value.Value {
	op, _ := value.LookupOp(c.GenericName())
	if !slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, c.GenericName()) {
		panic(value.Errorf("%s not defined for \"numeric_version\" objects", c.GenericName()))
	}
	x, y := value.Map(formatVersions(c.Arg("e1")), parseVersion), value.Map(formatVersions(c.Arg("e2")), parseVersion)
	n := max(len(x), len(y)) * min(1, len(x), len(y))
	signs := value.Zip(x, y, n, func(a, b []int) int {
		length := max(len(a), len(b)) // zero padding makes 4.5 equal 4.5.0
		return slices.Compare(slices.Concat(a, make([]int, length-len(a))),
			slices.Concat(b, make([]int, length-len(b))))
	})
	return value.ApplyBinary(op, value.Ints(signs...), value.Int(0), c)
}
