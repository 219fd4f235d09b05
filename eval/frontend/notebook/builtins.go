package notebook

import (
	"html"
	"os"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/lang"
)

// Module holds the knitr functions that notebooks call.
var Module = &eval.Module{Name: "notebooks", Title: "Notebooks", Package: "knitr", Tables: [][]eval.Builtin{{{
	Name: "opts_chunk", Value: newStoreAccessors("opts_chunk"),
	Help: "Holds the defaults for a notebook's chunks: opts_chunk$set(echo = FALSE) changes them from the next chunk " +
		"on.\n\nLike the other option objects, it has the functions get, set, delete, merge and restore.",
	Example: `knitr::opts_chunk$set(echo = FALSE)`,
}, {
	Name: "opts_knit", Value: newStoreAccessors("opts_knit"),
	Help:    "Holds a notebook's settings: root.dir, eval.after, global.device and global.par.",
	Example: `knitr::opts_knit$set(root.dir = tempdir())`,
}, {
	Name: "opts_current", Value: newStoreAccessors("opts_current"),
	Help: "Holds the options of the running chunk.", Example: `knitr::opts_current$get("label")`,
}, {
	Name: "opts_template", Value: newStoreAccessors("opts_template"),
	Help:    "Holds lists of chunk options, which a chunk selects with opts.label.",
	Example: `knitr::opts_template$set(solution = list(echo = FALSE))`,
}, {
	Name: "opts_hooks", Value: newStoreAccessors("opts_hooks"),
	Help:    "Holds functions that modify the options of each chunk in which the option of that name is not NULL.",
	Example: `knitr::opts_hooks$set(solution = function(options) { options$echo <- FALSE; options })`,
}, {
	Name: "knit_hooks", Value: newStoreAccessors("knit_hooks"),
	Help: "Holds functions that format a page's source, output, warning, message, error, plot, inline and chunk.\n\n" +
		"A function with another name runs before and after each chunk in which that option is not NULL.",
	Example: `knitr::knit_hooks$set(seed = function(before, options) if (before) set.seed(options$seed))`,
}, {
	Name: "knit_engines", Value: newStoreAccessors("knit_engines"),
	Help:    "Holds functions that run the chunks of other engines. Each takes the options, and returns Markdown.",
	Example: `knitr::knit_engines$set(upper = function(options) toupper(options$code))`,
}, {
	Name: "knit_exit", Params: "append, fully = TRUE", Fn: exitNotebook,
	Help:    "Ends the notebook after the running chunk. With fully = FALSE, it ends only the child document.",
	Example: `knitr::knit_exit()`,
}, {
	Name: "knit_child", Params: "..., options = NULL, envir = knit_global()", Fn: knitChild,
	Help: "Runs a child document inside a notebook, and returns its Markdown. The dots are input, a path, or text, " +
		"its lines, and quiet.\n\nWrite the result with inline code, or with cat in a chunk with results = \"asis\".",
	Example: `if (file.exists("part.Rmd")) cat(knitr::knit_child("part.Rmd", quiet = TRUE))`,
}, {
	Name: "knit_global", Fn: func(c *eval.Call) value.Value { return c.State[knitState]().getEnvironment(c.Interp) },
	Help: "Returns the environment in which chunks run.", Example: `knitr::knit_global()`,
}, {
	Name: "asis_output", Params: "x, meta = NULL, cacheable = NA", Inert: "meta cacheable",
	Fn:   func(c *eval.Call) value.Value { return value.WithClass(c.Arg("x"), "knit_asis") },
	Help: "Marks text as Markdown, which a chunk then writes to the page.", Example: `knitr::asis_output("**Answer**")`,
}, {
	Name: "print.knit_asis", Params: "x, ...", Fn: printMarkdown,
	Help:    "Writes Markdown to the page, or else to standard output.",
	Example: `print(knitr::asis_output("**Answer**"))`,
}, {
	Name: "set_alias", Params: "...", Fn: setOptionAliases,
	Help: "Defines other names for chunk options.", Example: `knitr::set_alias(w = "fig.width")`,
}, {
	Name: "all_labels", Params: "...", Lazy: true, Fn: listLabels,
	Help:    "Lists the labels of the chunks with code whose options meet the conditions.",
	Example: `knitr::all_labels(engine == "R")`,
}, {
	Name: "read_chunk", Fn: readExternalChunks, Unsupported: "labels from to from.offset to.offset",
	Params: "path, lines = read_utf8(path), labels = NULL, from = NULL, to = NULL, from.offset = 0L, to.offset = 0L, " +
		"roxygen_comments = TRUE",
	Help:    "Reads the code for empty chunks from a script, in which a line ## ---- label ---- starts each part.",
	Example: `knitr::read_chunk(lines = c("## ---- fit ----", "x <- 1"))`,
}, {
	Name: "is_html_output", Params: "fmt = pandoc_to(), excludes = NULL",
	Fn: func(c *eval.Call) value.Value {
		format := readOutputFormat(c)
		return value.Lgl(slices.Contains(htmlFormats, format) &&
			!slices.Contains(value.AsStrings(c.Arg("excludes")), format))
	},
	Help: "Tests whether the output format is HTML, which it is in a notebook.", Example: `knitr::is_html_output()`,
}, {
	Name: "is_latex_output", Fn: func(*eval.Call) value.Value { return value.Lgl(false) },
	Help: "Returns FALSE, since a notebook's output format is HTML.", Example: `knitr::is_latex_output()`,
}, {
	Name: "include_graphics", Params: "path, auto_pdf = FALSE, dpi = NULL, rel_path = TRUE, error = TRUE",
	Inert: "auto_pdf dpi rel_path", Fn: includeGraphics,
	Help:    "Puts picture files on the page that chordal render makes. The page links to them.",
	Example: `if (file.exists("graph.png")) include_graphics("graph.png")`,
}}}}

var htmlFormats = strings.Fields("html html4 html5 markdown gfm epub epub2 epub3 revealjs s5 slideous slidy")

func readOutputFormat(c *eval.Call) string {
	if c.Has("fmt") {
		return c.String("fmt")
	}
	if c.State[knitState]().presentation == nil {
		return ""
	}
	return "html"
}

func includeGraphics(c *eval.Call) value.Value {
	for _, path := range c.Strings("path") {
		_, err := os.Stat(path)
		if err != nil && c.Bool("error") && !strings.Contains(path, "://") {
			panic(value.Errorf("cannot find the picture '%s'", path))
		}
		page := c.State[knitState]().page
		if page != nil {
			page.writeImage(`<img src="` + html.EscapeString(path) + `" alt="">`)
		}
	}
	return c.Invisible(c.Arg("path"))
}

func printMarkdown(c *eval.Call) value.Value {
	text := strings.Join(c.Strings("x"), "")
	page := c.State[knitState]().page
	_, isPageSink := c.Out().(*pageSink)
	if page != nil && page.options != nil && (!c.IsRedirected() || isPageSink) {
		page.writeBlock(asisBlock, text)
	} else {
		c.PrintVerbatim(text + "\n")
	}
	return c.Invisible(c.Arg("x"))
}

func setOptionAliases(c *eval.Call) value.Value {
	for _, alias := range c.Dots() {
		if alias.Name == "" || alias.Value.Type() != value.CharacterType || alias.Value.Len() != 1 {
			panic(value.Errorf(`each argument must be named and be one option name, as in w = "fig.width"`))
		}
	}
	k := c.State[knitState]()
	k.setStore("opts_knit", mergeOptions(k.getStore("opts_knit"), value.Named("aliases", value.NewList(c.Dots()...))))
	return c.Invisible(value.Null)
}

func exitNotebook(c *eval.Call) value.Value {
	p := c.State[knitState]().presentation
	if p != nil {
		p.exit = &exitRequest{isComplete: c.Bool("fully")}
		if c.Has("append") {
			p.exit.markdown = strings.Join(c.Strings("append"), "\n")
		}
	}
	return c.Invisible(value.Null)
}

func listLabels(c *eval.Call) value.Value {
	k := c.State[knitState]()
	return value.StringsOrNull(slices.DeleteFunc(slices.Clone(k.labels), func(label string) bool {
		options := optionList(mergeOptions(k.getStore("opts_chunk"), k.chunksByLabel[label].options...))
		return slices.ContainsFunc(c.LazyDots(), func(condition value.Arg) bool {
			isMet := false
			c.Catch([]string{"error"}, func() { // an option that the chunk lacks fails the condition
				expression := value.NewCall("quote", value.Arg{Value: value.ExprOf(condition.Value)})
				result := c.Eval(value.NewCall("eval", value.Arg{Value: expression},
					value.Arg{Value: options.toList()}),
					c.Global)
				isMet = value.Identical(c.Eval(result, c.Global), value.Lgl(true))
			})
			return !isMet
		})
	}))
}

var sectionHeaderPattern = compileLazily(`^(?:#|--)+\s*(?:@knitr|----+)(.*?)-*\s*$`)

func readExternalChunks(c *eval.Call) value.Value {
	var lines []string
	if c.Has("lines") {
		lines = c.Strings("lines")
	} else {
		lines = strings.Split(value.Must(lang.ReadFile(c.String("path"))).Text, "\n")
	}
	var section chunk
	var code []string
	endSection := func() {
		completed := section
		if completed.header != "" {
			completed.parseOptions(0)
			completed.code = newTextRange("chunk "+completed.label, strings.Trim(strings.Join(code, "\n"), "\n")+"\n")
			c.State[knitState]().registerChunk(&completed, true)
		}
	}
	for _, line := range lines {
		groups := sectionHeaderPattern().FindStringSubmatch(line)
		if groups != nil {
			endSection()
			section, code = chunk{engine: "r", header: strings.TrimSpace(groups[1])}, nil
		} else if c.Bool("roxygen_comments") || !strings.HasPrefix(line, "#'") {
			code = append(code, line)
		}
	}
	endSection()
	return c.Invisible(value.Null)
}
