package notebook

import (
	"os"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/frontend/session"
	"chordal/eval/value"
)

// renderNotebook returns the HTML body for the notebook text, in which ´ replaces `, since Go's raw strings
// cannot contain a backtick.
func renderNotebook(t *testing.T, text string) (string, error) {
	t.Helper()
	directory := t.TempDir()
	t.Chdir(directory)
	value.Check(os.Mkdir("work", 0o700))
	value.Check(os.WriteFile("work/beside.txt", []byte("found\n"), 0o600))
	value.Check(os.WriteFile("work/n.Rmd", []byte(strings.ReplaceAll(text, "´", "`")), 0o600))
	document, err := Open("work/n.Rmd")
	if err != nil {
		return "", err
	}
	var page Page
	s := session.New(eval.Config{Stdout: &page, Stderr: &strings.Builder{}, Modules: []*eval.Module{Module}})
	if err := page.Render(s, document, false); err != nil {
		return "", err
	}
	_, body, _ := strings.Cut(string(value.Must(os.ReadFile(directory+"/work/n.html"))), "<body>")
	return body, nil
}

func formatChunk(header, code string) string {
	return "´´´{r " + header + "}\n" + code + "\n´´´\n"
}

func TestRenderedPageContents(t *testing.T) {
	for name, test := range map[string]struct{ text, expected, forbidden string }{
		"authors": {
			text: "---\nauthor:\n  - A\n  - name: B\n    affiliation: C\n---\n", expected: "<p>A, B</p>",
		},
		"comment": {
			text: "<!--\n" + formatChunk("", "x <- 6; 'secret'") + "-->\n´r x´", expected: "<p>6", forbidden: "secret",
		},
		"conditional content": {
			text: "::: {.content-visible when-format=pdf}\nsecret\n:::\nA [secret]{.content-hidden}", expected: "<p>A",
			forbidden: "secret",
		},
		"reference": {
			text: "> ´´´{r a, eval = FALSE}\n> 6 * 7\n> ´´´\n" + formatChunk("", "<<a>>"), expected: "[1] 42",
		},
		"exit": {
			text: formatChunk("", "knitr::knit_exit(); 6 * 7") + "secret", expected: "[1] 42", forbidden: "secret",
		},
		"title": {
			text: "---\ntitle: '*A* <b> ´r 1 + 1´'\n---\n", expected: "<h1><em>A</em> &lt;b&gt; 2</h1>",
		},
		"parameters": {
			text: "---\nparams:\n  a: 0.5\n  b: {value: !r 1 + 1}\n  c: [x, z]\n---\n" +
				"´r params$a * params$b´ ´r params$c´", expected: "1 x, z",
		},
		"contents": {
			text:     "---\ntoc: true\nnumber-sections: yes\n---\n## A\n### B\n## C {-}\n## D",
			expected: `style="margin-left: 0em">2 D</a>`,
		},
		"heading attributes": {text: "# A {#a .tabset}", expected: `<h1 id="a" class="tabset">A</h1>`},
		"set in heading":     {text: "# Clique {a, *b*}", expected: "<h1>Clique {a, <em>b</em>}</h1>"},
		"merge key as value": {text: "---\nparams:\n  a: <<\n---\n´r params$a´", expected: "<p>&lt;&lt;</p>"},
		"subscripts and superscripts": {
			text:     "H~2~O, x^2^, ~~no~~, ´a~b~c´",
			expected: "H<sub>2</sub>O, x<sup>2</sup>, <del>no</del>, <code>a~b~c</code>",
		},
		"callout": {
			text: "::: {.callout-tip}\nA\n:::\n\\newpage\n", expected: "<div class=\"callout\">\n<p>A</p>\n</div>",
			forbidden: "newpage",
		},
		"raw HTML": {
			text: "<div onclick=\"f()\">\nA<br/>B\n</div>\n<script>f()</script>", expected: "A<br>B", forbidden: "f()",
		},
		"image":             {text: "![](a.png){width=50%}", expected: `style="width: 50%"><img src="a.png"`},
		"code in formula":   {text: "$a_1 = ´r 2^3´$", expected: `<span class="math inline">a_1 = 8</span>`},
		"working directory": {text: formatChunk("", "readLines('beside.txt')"), expected: "found"},
		"expression indexes": {
			text:     formatChunk("eval = -2, echo = 2", "1 + 1\n3 + 4"),
			expected: "[1] 2</pre>\n<pre class=\"code\">## 3 + 4</pre>", forbidden: "7",
		},
		"document options": {
			text: "---\nexecute:\n  echo: false\n---\n" + formatChunk("", "1 + 1"), expected: "[1] 2",
			forbidden: "1 + 1",
		},
		"R in #| lines": {
			text: formatChunk("", "#| echo = FALSE,\n#| fig.cap = 'a: b'\n1 + 1"), expected: "[1] 2",
			forbidden: "1 + 1",
		},
		"figure size": {
			text: formatChunk("fig.width = 4, fig.asp = 0.5", "plot(1)"), expected: `viewBox="0 0 288 144"`,
		},
		"captions": {
			text:     formatChunk("", "#| fig-cap:\n#|   - A\n#|   - $B$\nplot(1); plot(2)"),
			expected: `<figcaption><p><span class="math inline">B<`,
		},
		"hidden figure": {
			text: formatChunk("fig.show = 'hide'", "plot(1)"), expected: "plot(1)", forbidden: "<svg",
		},
		"picture file": {
			text: formatChunk("", "knitr::include_graphics('beside.txt')"), expected: `<figure><img src="beside.txt"`,
		},
		"table": {
			text:     formatChunk("echo = FALSE", "1; knitr::kable(data.frame(x = '<b>*a*|'))"),
			expected: `left">&lt;b&gt;*a*|</td>`, forbidden: ":--",
		},
		"printed Markdown": {
			text: formatChunk("results = 'asis', echo = FALSE", "cat('*a* <b>')"), expected: "<em>a</em> &lt;b&gt;",
		},
	} {
		t.Run(name, func(t *testing.T) {
			page, err := renderNotebook(t, test.text)
			if err != nil || !strings.Contains(page, test.expected) ||
				test.forbidden != "" && strings.Contains(page, test.forbidden) {
				t.Errorf("expected %s and not %q; the error is %v, and the page is\n%s", test.expected, test.forbidden,
					err, page)
			}
		})
	}
}

func TestInvalidNotebookErrorsNameTheCause(t *testing.T) {
	for text, expected := range map[string]string{
		"---\na: 1\ntitle: a: b\n---\n":    "header of work/n.Rmd: yaml: line 3",
		"´´´{r}\n1\n":                      "never closed",
		formatChunk("a, echo = )", "1"):    "cannot read the chunk options",
		formatChunk("child = 'n.Rmd'", ""): "include itself",
		formatChunk("a", "<<a>>"):          "refers to itself",
		formatChunk("", "1\n…"):            "unexpected input",
		"a\n\xe9":                          "line 2 of work/n.Rmd is not UTF-8",
		formatChunk("fig.width = -1", "1"): "'fig.width' must be a positive number",
	} {
		_, err := renderNotebook(t, text)
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: expected an error containing %q, actual %v", text, expected, err)
		}
	}
}
