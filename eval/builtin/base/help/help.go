// Package help provides the help at the prompt and the reference pages. Both are generated from the entries
// that define the built-ins.
package help

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/lang"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{Name: "base-help", Title: "Help", Package: "utils", Tables: [][]eval.Builtin{{
	{
		Name: "help",
		Params: `topic, package = NULL, lib.loc = NULL, verbose = getOption("verbose"), ` +
			`try.all.packages = getOption("help.try.all.packages"), ` +
			`help_type = ` +
			`getOption("help_type")`,
		Inert: "lib.loc verbose try.all.packages help_type", Lazy: true, Fn: showHelp,
		Help: "Explains a function or data set; ?name does the same. Without a name it lists the subjects, and " +
			"help(package = ) lists a package.",
		Example: `help(help)`,
	},
	{
		Name: "?", Params: "e1, e2", Lazy: true, Fn: evalHelpOperator,
		Help: "Explains a name, as in ?ug, or searches the help, as in ??clique.", Example: `?help`,
	},
	{
		Name: "help.search",
		Params: `pattern, fields = c("alias", "concept", "title"), apropos, keyword, whatis, ignore.case = TRUE, ` +
			`package = NULL, lib.loc = NULL, help.db = getOption("help.db"), verbose = getOption("verbose"), ` +
			`rebuild = FALSE, agrep = NULL, use_UTF8 = FALSE, ` +
			`types = getOption("help.search.types")`,
		Inert:       "lib.loc help.db verbose rebuild use_UTF8",
		Unsupported: "fields apropos keyword whatis ignore.case agrep types",
		Fn:          func(c *eval.Call) value.Value { return searchHelp(c, c.String("pattern"), c.Strings("package")) },
		Help:        "Lists the functions whose name or help contains a word; ??word does the same.",
		Example:     `help.search("history")`,
	},
	{
		Name: "apropos", Params: `what, where = FALSE, ignore.case = TRUE, dot_internals = FALSE, mode = "any"`,
		Unsupported: "dot_internals", Fn: findMatchingNames,
		Help:    "Lists the names of the variables and functions that match a regular expression.",
		Example: `apropos("^help")`,
	},
	{
		Name: "example",
		Params: `topic, package = NULL, lib.loc = NULL, character.only = FALSE, give.lines = FALSE, local = FALSE, ` +
			`type = c("console", "html"), echo = TRUE, verbose = getOption("verbose"), setRNG = FALSE, ` +
			`ask = getOption("example.ask"), prompt.prefix = "", catch.aborts = FALSE, run.dontrun = FALSE, ` +
			`run.donttest = ` +
			`interactive()`,
		Inert:       "lib.loc verbose ask run.dontrun run.donttest",
		Unsupported: "type setRNG prompt.prefix catch.aborts", Lazy: true, Fn: runExample,
		Help: "Runs a function's example in the workspace, showing each line.", Example: `example(length)`,
	},
}}}

// listEntries returns copies of module's entries, each with its Package set and its Name unqualified.
func listEntries(module *eval.Module) []eval.Builtin {
	return value.Map(slices.Concat(module.Tables...), func(b eval.Builtin) eval.Builtin {
		pkg, name := eval.SplitQualifiedName(b.Name)
		b.Name, b.Package = name, cmp.Or(pkg, b.Package, module.Package)
		return b
	})
}

func listAllEntries(c *eval.Call) []eval.Builtin {
	return slices.Concat(value.Map(c.Modules, listEntries)...)
}

// listDefinedNames returns the name, aliases and variant names of b, with any package qualifiers.
func listDefinedNames(b eval.Builtin) []string {
	return slices.Concat([]string{b.Name}, b.Aliases, value.Map(b.Variants, func(v eval.Variant) string {
		return v.Name
	}))
}

// parseTopic returns the topic that expr specifies: a name, a string or pkg::name.
func parseTopic(expr value.Value) string {
	call, ok := expr.(*value.Call)
	switch {
	case !ok:
		return strings.Join(value.AsStrings(expr), " ")
	case call.Name() != "::":
		return value.Deparse(call.Fn)
	}
	return parseTopic(call.Args[0].Value) + "::" + parseTopic(call.Args[1].Value)
}

// findEntry returns the entry for a name or pkg::name. Of several packages' entries, a bare name selects the
// one that is first on the search path.
func findEntry(c *eval.Call, qualifiedName string) (entry eval.Builtin, ok bool) {
	pkg, name := eval.SplitQualifiedName(qualifiedName)
	owner := c.Global.Parent.Where(name)
	if pkg == "" && owner != nil {
		pkg = owner.PackageName()
	}
	for _, b := range listAllEntries(c) {
		for _, definedName := range listDefinedNames(b) {
			qualifier, bareName := eval.SplitQualifiedName(definedName)
			if bareName == name && (!ok || cmp.Or(qualifier, b.Package) == pkg) {
				entry, ok = b, true
			}
		}
	}
	return entry, ok
}

// qualifyTopic returns the name that topic specifies, qualified by the argument package if there is one.
func qualifyTopic(c *eval.Call, topic value.Value) string {
	if c.Has("package") && c.Expr("package") != value.Null {
		return parseTopic(c.Expr("package")) + "::" + parseTopic(topic)
	}
	return parseTopic(topic)
}

func evalHelpOperator(c *eval.Call) value.Value {
	topicExpr := c.Expr("e1")
	if c.Has("e2") {
		topicExpr = c.Expr("e2")
	}
	if searchCall, ok := value.IsCallTo(topicExpr, "?"); ok {
		return searchHelp(c, parseTopic(searchCall.Args[0].Value), nil)
	}
	return showTopic(c, parseTopic(topicExpr))
}

func showHelp(c *eval.Call) value.Value {
	if c.Has("topic") {
		name := qualifyTopic(c, c.Expr("topic"))
		if _, hasEntry := findEntry(c, name); !hasEntry {
			if variable, ok := c.Global.Lookup(name); ok && variable.Type() == value.CharacterType &&
				variable.Len() == 1 {
				name = value.AsStrings(variable)[0]
			}
		}
		return showTopic(c, name)
	}
	if c.Has("package") {
		return showTopic(c, parseTopic(c.Expr("package")))
	}
	var text strings.Builder
	text.WriteString(
		"?name explains a function, ??word searches, example(name) runs an example,\n" +
			"and demo() starts the course. These list a subject's functions:\n\n")
	for _, module := range c.Modules {
		fmt.Fprintf(&text, "  help(%s %s\n", format.AlignLeft(`"`+module.Name+`:")`, 16), module.Title)
	}
	return showText(c, text.String())
}

// showText prints text, which ends in a newline. An interactive session uses the pager.
func showText(c *eval.Call, text string) value.Value {
	if c.Interactive && text != "" {
		c.Invoke("page", value.Of(strings.Split(strings.TrimSuffix(text, "\n"), "\n")))
	} else {
		c.Printf("%s", text)
	}
	return c.Invisible(value.Null)
}

func showTopic(c *eval.Call, name string) value.Value {
	if b, ok := findEntry(c, name); ok {
		return showText(c, formatPage(b, listMethodEntries(c, b), c.Format().Width))
	}
	entries := slices.DeleteFunc(listAllEntries(c), func(b eval.Builtin) bool { return b.Package != name })
	i := slices.IndexFunc(c.Modules, func(t *eval.Module) bool { return t.Name+":" == name })
	if i >= 0 {
		entries = listEntries(c.Modules[i])
	}
	if len(entries) == 0 {
		c.Messagef("No help for '%s'%s", name, value.SuggestName(name, c.Builtins.Names()))
	}
	return showSummaries(c, entries)
}

func listMethodEntries(c *eval.Call, generic eval.Builtin) []eval.Builtin {
	return slices.DeleteFunc(listAllEntries(c), func(b eval.Builtin) bool {
		return generic.Generic == eval.NotGeneric || !strings.HasPrefix(b.Name, generic.Name+".") || !c.IsMethod(b.Name)
	})
}

// searchHelp lists the entries whose names or help contain pattern, in packages or, if that is empty, in any package.
func searchHelp(c *eval.Call, pattern string, packages []string) value.Value {
	matches := slices.DeleteFunc(listAllEntries(c), func(b eval.Builtin) bool {
		return len(packages) > 0 && !slices.Contains(packages, b.Package) ||
			!strings.Contains(strings.ToLower(strings.Join(listDefinedNames(b), " ")+" "+b.Help),
				strings.ToLower(pattern))
	})
	if len(matches) == 0 {
		c.Messagef("Nothing in the help mentions '%s'", pattern)
	}
	scoreNameMatch := func(b eval.Builtin) int {
		return int(value.BoolOf(strings.Contains(strings.ToLower(b.Name), strings.ToLower(pattern))))
	}
	slices.SortStableFunc(matches, func(a, b eval.Builtin) int { return scoreNameMatch(b) - scoreNameMatch(a) })
	return showSummaries(c, matches)
}

func showSummaries(c *eval.Call, entries []eval.Builtin) value.Value {
	const nameWidth = 22
	var text strings.Builder
	for _, b := range entries {
		summary, _, _ := strings.Cut(b.Help, "\n")
		fmt.Fprintln(&text, format.WrapWithPrefix(format.AlignLeft(b.Name+" ", nameWidth), summary, nameWidth,
			c.Format().Width))
	}
	return showText(c, text.String())
}

func findMatchingNames(c *eval.Call) value.Value {
	var names, positions []string
	mode := value.Named("mode", value.Str(c.String("mode")))
	for i, env := range c.SearchPath() {
		matches := c.InvokeOn("grep", c.Arg("what"), value.Named("x", value.Of(env.Names())),
			value.Named("ignore.case", c.Arg("ignore.case")), value.Named("value", value.Lgl(true)))
		for _, name := range value.AsStrings(matches) {
			if c.SearchName(env) == "Autoloads" && c.Global.Parent.Where(name) != env {
				continue // an attached package has already supplied the name
			}
			exists := c.InvokeOn("exists", value.Str(name), value.Named("envir", env), mode,
				value.Named("inherits", value.Lgl(false)))
			if value.AsBools(exists)[0] == value.True {
				names, positions = append(names, name), append(positions, strconv.Itoa(i+1))
			}
		}
	}
	if c.Bool("where") {
		return c.Invoke("sort", value.WithNames(value.Of(names), positions))
	}
	return value.Of(value.SortStrings(names))
}

func runExample(c *eval.Call) value.Value {
	topic := c.Expr("topic")
	if c.Bool("character.only") {
		topic = value.Str(c.String("topic"))
	}
	name := qualifyTopic(c, topic)
	b, ok := findEntry(c, name)
	if !ok {
		panic(value.Errorf("no help for '%s'%s", name, value.SuggestName(name, c.Builtins.Names())))
	}
	code := b.Example
	for _, method := range listMethodEntries(c, b) {
		if code == "" {
			code = method.Example
		}
	}
	if code == "" {
		c.Messagef("'%s' has no example", name)
	}
	if c.Bool("give.lines") {
		return value.Of(strings.Split(code, "\n"))
	}
	env, echoes := c.Global, c.Bool("echo")
	if c.Bool("local") {
		env = value.NewEnv(c.Global)
	}
	for _, statement := range value.Must(lang.Parse(&lang.Source{Name: "example(" + name + ")", Text: code})) {
		if echoes {
			c.PrintVerbatim("> " + strings.ReplaceAll(code[statement.Start:statement.End], "\n", "\n+ ") + "\n")
		}
		result := c.Eval(value.FromSyntax(statement.Node), env)
		if c.Visible && echoes {
			c.Print(result)
		}
	}
	return c.Invisible(value.Null)
}
