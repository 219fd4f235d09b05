package notebook

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/frontend/session"
	"chordal/eval/value"
)

// childFiles are the files beside each notebook of TestVisibleMarkers.
var childFiles = map[string]string{
	"part/child.Rmd": "---\ntitle: _title\n---\n_child\n" + formatChunk("", "readLines('data.txt') # _code") +
		formatChunk("child = 'nested.Rmd'", ""),
	"part/nested.Rmd":   "_nested\n",
	"part/data.txt":     "_inner\n",
	"part/template.Rmd": "´r paste0('_item', i)´ <!-- _comment -->\n" + formatChunk("echo = FALSE", "message('_note')"),
	"part/failing.Rmd":  formatChunk("echo = FALSE", "stop('_failure')"),
	"data.txt":          "_outer\n",
	"style.css":         ".key { display: none }",
}

// renderMarkers renders text as the file name, and returns the words on the page that start with an underscore.
func renderMarkers(t *testing.T, name, text string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	directory := value.Must(os.Getwd())
	value.Check(os.Mkdir("part", 0o700))
	writeFile := func(path, contents string) {
		value.Check(os.WriteFile(path, []byte(strings.ReplaceAll(contents, "´", "`")), 0o600))
	}
	for path, contents := range childFiles {
		writeFile(path, contents)
	}
	writeFile(name, text)
	var page Page
	s := session.New(eval.Config{Stdout: &page, Stderr: &strings.Builder{}, Modules: []*eval.Module{Module}})
	if err := page.Render(s, value.Must(Open(name)), false); err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(string(value.Must(os.ReadFile(filepath.Join(directory, "n.html")))), "<body>")
	return strings.Join(regexp.MustCompile(`\b_[a-z0-9]+`).FindAllString(body, -1), " ")
}

func TestVisibleMarkers(t *testing.T) {
	formatSetup := func(code string) string { return formatChunk("include = FALSE", code) }
	formatHidden := func(code string) string { return formatChunk("echo = FALSE", code) }
	formatAsIs := func(code string) string { return formatChunk("echo = FALSE, results = 'asis'", code) }
	for name, test := range map[string]struct {
		text, expected string
		isQuarto       bool
	}{
		"option hook": {
			text: formatSetup("knitr::opts_hooks$set(key = function(options) { options$echo <- FALSE; options })") +
				formatChunk("key = TRUE", "'_a' # _b") + formatChunk("", "# _c"),
			expected: "_a _c",
		},
		"chunk hooks nest in the order of the options": {
			text: formatSetup("knitr::knit_hooks$set(hide = function(before) if (before) '<!--' else '-->',\n"+
				"box = function(before) if (before) '_start ' else ' _end')") +
				formatChunk("box = TRUE, hide = TRUE", "'_a'") + formatChunk("hide = TRUE, box = TRUE", "'_b'"),
			expected: "_start _end",
		},
		"chunk hook receives the text": {
			text: formatSetup("knitr::knit_hooks$set(chunk = function(x, options) gsub('_key', '_mask', x))") +
				formatChunk("", "'_key'") + formatAsIs("cat('<!--')") + "_a\n" + formatAsIs("cat('-->')"),
			expected: "_mask _mask",
		},
		"output hook runs for each expression": {
			text: formatSetup(`knitr::knit_hooks$set(output = function(x, options) strsplit(x, "\n")[[1]][1])`) +
				formatHidden(`cat("_a\n_b\n")`+"\n"+`cat("_c\n_d\n")`),
			expected: "_a _c",
		},
		"templates": {
			text: formatSetup("knitr::opts_template$set(key = list(echo = FALSE), off = list(eval = FALSE))") +
				formatChunk("opts.label = 'key'", "'_a'") + formatChunk("opts.label = c('key', 'off')", "'_b'") +
				formatChunk("opts.label = c('key', 'off'), echo = TRUE", "'_c'"),
			expected: "_a _c",
		},
		"alias": {
			text:     formatSetup("knitr::set_alias(show = 'echo')") + formatChunk("show = FALSE", "'_a' # _b"),
			expected: "_a",
		},
		"child": {
			text: formatChunk("child = 'part/child.Rmd', echo = FALSE", "") +
				formatChunk("child = 'part/child.Rmd', eval = FALSE", "") +
				formatChunk("", "readLines('data.txt') # _a"),
			expected: "_child _inner _nested _a _outer",
		},
		"child in root.dir": {
			text:     formatSetup("knitr::opts_knit$set(root.dir = 'part')") + formatChunk("child = 'nested.Rmd'", ""),
			expected: "_nested",
		},
		"include": {
			text: "{{< include part/template.Rmd >}}\n\n::: {.content-hidden}\n{{< include part/nested.Rmd >}}\n" +
				":::\n",
			isQuarto: true, expected: "_item1 _note",
		},
		"knit_child": {
			text: formatSetup("parts <- lapply(2:3, function(i) knitr::knit_child('part/template.Rmd', "+
				"envir = environment()))") + "_a\n" + formatAsIs("cat(unlist(parts))") +
				"´r knitr::knit_child('part/child.Rmd', options = list(echo = FALSE))´",
			expected: "_a _item2 _note _item3 _note _child _inner _nested",
		},
		"modified result of knit_child": {
			text:     formatAsIs("cat(sub('_code', '_mask', knitr::knit_child('part/child.Rmd')))"),
			expected: "_child _mask _inner _nested",
		},
		"error in knit_child": {
			text: formatHidden("tryCatch(knitr::knit_child('part/failing.Rmd'), error = conditionMessage)\n" +
				"readLines('data.txt')"),
			expected: "_failure _outer",
		},
		"asis_output": {
			text: formatHidden("knitr::asis_output('_a <!--')") + "_b\n" +
				formatHidden("knitr::asis_output('--> _c')") +
				formatChunk("echo = FALSE, results = 'hide'", "knitr::asis_output('_d')"),
			expected: "_a _c",
		},
		"error ends its line": {
			text: formatChunk("echo = FALSE, error = TRUE", "stop('_a'); '_b'\n'_c'"), expected: "_a _c",
		},
		"standard error": {
			text: formatHidden("cat('_a', file = stderr()); message('_b'); warning('_c')") +
				formatChunk("echo = FALSE, results = 'hide'", "try(stop('_d'))"),
			expected: "_b _c",
		},
		"parameter n": {text: "---\nparams:\n  a: n\n---\n´r paste0('_', params$a)´", expected: "_n"},
		"empty option line": {
			text: formatChunk("", "#| echo: false\n#|\n#| eval: false\n'_a'"), expected: "_a",
		},
		"classes of code and output": {
			text: formatChunk("class.source = 'hidden'", "'_a' # _b") +
				formatChunk(`attr.output = 'style="display: none"'`, "toupper('a') # _c\npaste0('_', 'd')") +
				formatChunk("", "#| classes: hidden\n'_e'"),
			expected: "_a _c",
		},
		"style element": {
			text: "::: key\n_a\n:::\n\n[_b]{.other} <span id=x>_c</span>\n\n<style>div.key, #x { display: none }\n" +
				"@media print { .other { display: none } }</style>\n<!-- <style>.other { display: none }</style> -->",
			expected: "_b",
		},
		"css chunks": {
			text: "´´´{css, echo = FALSE}\n.a { display: none }\n´´´\n´´´{css, echo = FALSE, eval = FALSE}\n" +
				".b { display: none }\n´´´\n[_a]{.a} [_b]{.b}",
			expected: "_b",
		},
		"stylesheet": {
			text:     "---\noutput:\n  html_document:\n    css: style.css\n---\n# _a {.key}\n_b\n\n# _c\n",
			expected: "_c",
		},
	} {
		t.Run(name, func(t *testing.T) {
			fileName := "n.Rmd"
			if test.isQuarto {
				fileName, test.text = "n.qmd", formatSetup("i <- 1")+test.text
			}
			actual := renderMarkers(t, fileName, test.text)
			if actual != test.expected {
				t.Errorf("expected %q, actual %q", test.expected, actual)
			}
		})
	}
}
