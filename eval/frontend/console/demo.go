package console

import (
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/frontend/notebook"
	"chordal/eval/frontend/session"
	"chordal/eval/value"
	"chordal/lang"
	"chordal/scripts"
)

func runDemo(c *eval.Call) value.Value {
	chapters, state := scripts.Chapters(), c.State[console]()
	names := value.Map(chapters, func(chapter scripts.Chapter) string { return chapter.Name })
	switch {
	case !c.Has("topic"):
		for i, chapter := range chapters {
			c.Printf("%d  %-14s %s\n", i+1, chapter.Name, chapter.Title)
		}
		c.Printf("\nStart one with demo(1) or demo(%s).\n", names[0])
		return c.Invisible(value.Null)
	case c.Expr("topic") == value.Null:
		state.presentation = nil
		return c.Invisible(value.Null)
	}
	topic := c.Expr("topic")
	if c.Bool("character.only") || topic.Type() == value.CallType {
		topic = c.Arg("topic")
	}
	var files, texts []string
	for _, name := range value.AsStrings(topic) {
		i := value.PartialMatch(name, names)
		number, err := strconv.Atoi(name)
		if err == nil {
			i = number - 1
		}
		if i < 0 || i >= len(chapters) {
			panic(
				value.Errorf("the course has no chapter '%s' (demo() lists them)%s", name,
					value.SuggestName(name, names)))
		}
		files, texts = append(files, chapters[i].File), append(texts, chapters[i].Text)
	}
	document := notebook.FromScript(&lang.Source{Name: strings.Join(files, " + "), Text: strings.Join(texts, "\n")})
	if state.editor != nil {
		state.startPresentation(document)
	} else {
		value.Check(notebook.Run(session.FromInterp(c.Interp), document, notebook.Options{
			Echo: true, Highlight: NewHighlighter(c.Interp),
		}))
	}
	return c.Invisible(value.Null)
}

func (c *console) startPresentation(document *notebook.Document) {
	c.presentation = notebook.NewPresentation(c.session, document, notebook.Options{
		Echo: true, Highlight: NewHighlighter(c.session.Interp),
	})
	c.session.PrintStderrf("Press Enter for each step of %s.\nType any code in between; demo(NULL) stops.\n",
		document.Source.Name)
}

func (c *console) runNextStep() error {
	c.session.PrintStderrf(eraseLineAbove) // the step replaces the empty prompt line
	presentation := c.presentation
	err := c.runWithStatus(presentation.Step)
	if presentation.IsFinished() && c.presentation == presentation {
		c.session.PrintStderrf("That was the last step.\n")
		c.presentation = nil
	}
	return err
}
