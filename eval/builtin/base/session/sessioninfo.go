package session

import (
	"runtime"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var sessionInfoBuiltins = []eval.Builtin{
	{
		Name: "sessionInfo", Package: "utils", Aliases: []string{"session_info"}, Params: "package = NULL",
		Fn:      buildSessionInfo,
		Help:    "Returns chordal's version and platform, and the attached packages or those in package.",
		Example: `sessionInfo()$basePkgs`,
	},
	{
		Name: "print.sessionInfo", Package: "utils", Params: "x, locale = TRUE, tzone = locale, RNG = FALSE, ...",
		Fn:    printSessionInfo,
		Inert: "locale tzone ...", Unsupported: "RNG",
		Help: "Prints the result of sessionInfo.", Example: `sessionInfo()`,
	},
}

// basePackages lists the provided packages that are part of R itself.
var basePackages = strings.Fields("base stats stats4 utils methods graphics grDevices datasets tools parallel compiler")

func buildSessionInfo(c *eval.Call) value.Value {
	packages := listAttachedPackages(c)
	if c.HasNonNull("package") {
		packages = c.Strings("package")
	}
	var baseNames []string
	var otherDescriptions []value.Arg
	for _, name := range packages {
		if slices.Contains(basePackages, name) {
			baseNames = append(baseNames, name)
		} else {
			otherDescriptions = append(otherDescriptions, value.Named(name, buildDescription(name)))
		}
	}
	fields := []value.Arg{
		value.Named("R.version", buildVersionList()),
		value.Named("platform", value.Str(runtime.GOOS+"/"+runtime.GOARCH)),
		value.Named("basePkgs", value.Of(baseNames)),
	}
	if otherDescriptions != nil {
		fields = append(fields, value.Named("otherPkgs", value.NewList(otherDescriptions...)))
	}
	return value.WithClass(value.NewList(fields...), "sessionInfo")
}

func printSessionInfo(c *eval.Call) value.Value {
	info := c.Object("x", "sessionInfo")
	printSection := func(title string, items []string) {
		if len(items) > 0 {
			c.Printf("\n%s:\n", title)
			c.Print(c.Invoke("noquote", value.Of(items)))
		}
	}
	c.Printf("chordal %s, %s, %s/%s\n", eval.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	printSection("attached base packages", value.AsStrings(value.Field(info, "basePkgs")))
	printSection("other attached packages",
		value.Map(value.Fields(value.Field(info, "otherPkgs")), func(description value.Arg) string {
			return description.Name + "_" + strings.Join(value.AsStrings(value.Field(description.Value, "Version")), "")
		}))
	return c.Invisible(info)
}
