package notebook

import (
	"os"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/lang"
)

// A pageSink sends results to a page. Each nested document needs its own, since sinks are removed by identity.
type pageSink struct{ *Page }

func knitChild(c *eval.Call) value.Value {
	k := c.State[knitState]()
	p := k.presentation
	if p == nil {
		panic(value.Errorf("knit_child must be called from a notebook"))
	}
	arguments := optionList(c.Dots())
	for i, argument := range arguments {
		if argument.Name == "" && !arguments.has("input") {
			arguments = slices.Clone(arguments)
			arguments[i].Name = "input"
		} else if !slices.Contains([]string{"input", "text", "quiet", "encoding"}, argument.Name) {
			panic(value.Errorf("argument %d is not supported; use input, text, quiet, options and envir", i+1))
		}
	}
	defaults, environment := optionList(value.Fields(c.Arg("options"))), k.getEnvironment(c.Interp)
	if c.Has("envir") {
		environment = c.Environment("envir")
	}
	workingDirectory := value.Must(os.Getwd())
	defer func() { _ = os.Chdir(workingDirectory) }() // the child may have deleted it
	p.enterCodeDirectory()
	var child *Document
	switch {
	case arguments.has("text"):
		text := strings.Join(value.AsStrings(arguments.get("text")), "\n") + "\n"
		child = value.Must(parseNotebook(&lang.Source{Name: "child text", Text: text}))
	case arguments.get("input").Len() == 1:
		child = p.openChild(arguments.readString("input"))
	default:
		panic(value.Errorf("'input' must be the path of one file, unless 'text' is given"))
	}
	return value.Str("\n" + p.runNestedDocument(child, defaults, environment).markdown + "\n")
}

// runNestedDocument runs child in environment, with defaults for its chunk options, and returns its output instead of
// writing it. The calling chunk continues afterwards, even if child raises an error.
func (p *Presentation) runNestedDocument(child *Document, defaults optionList, environment *value.Env) snippet {
	k, s, page := p.knit, p.session, p.knit.page
	if page == nil {
		page = &Page{presentation: p}
		page.initialize(s, p.document)
	} else {
		value.Check(s.FlushFigures())
	}
	value.Check(s.Flush())
	tasks := p.planChild(child, "", defaults)
	outer, outerKnit, outerStderr := *p, *k, s.Stderr
	outerOutput, outerSegments, outerOptions := page.chunkOutput, page.segments, k.getStore("opts_current")
	defer func() {
		p.renderer = outer.renderer
		p.tasks = outer.tasks
		p.openDocuments = outer.openDocuments
		p.isNested = outer.isNested
		p.hasStepped = outer.hasStepped
		p.completedCount = outer.completedCount
		p.expressionCount = outer.expressionCount
		k.page, k.environment, s.Stderr = outerKnit.page, outerKnit.environment, outerStderr
		page.chunkOutput, page.segments = outerOutput, outerSegments
		k.setStore("opts_current", outerOptions)
		if page.options != nil {
			s.SetFigureSize(page.options.figureSize)
		}
	}()
	defer s.RedirectOutput(&pageSink{page})()
	p.renderer, p.tasks, p.isNested = page, nil, true
	k.page, k.environment, s.Stderr = page, environment, noteWriter{page}
	page.chunkOutput, page.segments = chunkOutput{}, nil
	for p.schedule(tasks...); !p.IsFinished(); {
		value.Check(p.runNextTask())
	}
	result := newSnippet(page.segments)
	page.children = append(page.children, result)
	return result
}
