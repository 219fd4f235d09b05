package console

import (
	"chordal/eval"
	"chordal/eval/frontend/session"
	"chordal/eval/value"
)

// Module holds the built-ins that depend on the prompt.
var Module = &eval.Module{Name: "prompt", Title: "The prompt", Package: "utils", Tables: [][]eval.Builtin{{
	{
		Name: "demo",
		Params: `topic, package = NULL, lib.loc = NULL, character.only = FALSE, verbose = getOption("verbose"), ` +
			`type = c("console", "html"), echo = TRUE, ask = getOption("demo.ask"), ` +
			`encoding = ` +
			`getOption("encoding")`,
		Inert:       "lib.loc verbose ask encoding",
		Unsupported: "package type echo",
		Lazy:        true, Fn: runDemo,
		Help: "Lists the chapters of the course, or presents one.\n\n" +
			"Give a chapter's name, the start of it, or its number; demo(1:6) is the whole course. At the prompt, " +
			"Enter then runs each step, and demo(NULL) stops. In a script the whole chapter runs.",
		Example: `demo()`,
	},
	{
		Name: "history", Params: "max.show = 25, reverse = FALSE, pattern, ...", Unsupported: "reverse ...",
		Fn:      showHistory,
		Help:    "Shows the latest entries at the prompt, or those that match a pattern.",
		Example: `if (interactive()) history(5)`,
	},
	{
		Name: "savehistory", Params: `file = ".Rhistory"`, Fn: func(c *eval.Call) value.Value {
			return c.Invisible(c.Invoke("writeLines", value.Of(requireConsole(c).history.entries), c.Arg("file")))
		},
		Help:    "Writes the entries at the prompt to a file, as a script.",
		Example: `if (interactive()) savehistory(tempfile(fileext = ".R"))`,
	},
	{
		Name: "loadhistory", Params: `file = ".Rhistory"`, Fn: func(c *eval.Call) value.Value {
			for _, line := range value.AsStrings(c.Invoke("readLines", c.Arg("file"))) {
				requireConsole(c).addHistoryEntry(line)
			}
			return c.Invisible(value.Null)
		},
		Help:    "Adds the lines of a file to the history.",
		Example: `if (interactive() && file.exists(".Rhistory")) loadhistory()`,
	},
}, session.InputBuiltins, {
	{
		Name: "page", Params: `x, method = c("dput", "print"), ...`, Fn: showPaged,
		Help:    "Shows lines of text a screenful at a time, and any other object as dput or print writes it.",
		Example: `page(women, "print")`,
	},
}}}
