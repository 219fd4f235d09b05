package notebook

import (
	"io"
	"os"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/frontend/session"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

// A chunkRun is the state of a running chunk.
type chunkRun struct {
	*Presentation
	options *chunkOptions
	// evalIndex and echoIndex are the numbers by which the options eval and echo select the current code. As in
	// knitr, they count comment lines and blank lines, and expressions that share a line count once.
	evalIndex, echoIndex int
	warningCount         int
	messageCount         int
	isStopped            bool // an error ended the evaluation of the chunk
	hasLineFailed        bool // an error ended the evaluation of the current line
}

// startChunk evaluates the options of c, and schedules its expressions or child documents.
func (p *Presentation) startChunk(c *chunk) error {
	in := p.session.Interp
	return p.runAt(c.position, func() {
		p.enterCodeDirectory()
		values := p.knit.resolveOptions(in, c)
		p.enterCodeDirectory()
		code := p.knit.resolveCode(c, values)
		lines := value.Of(strings.Split(strings.TrimSuffix(code.text(), "\n"), "\n"))
		values = p.knit.applyOptionHooks(in, mergeOptions(values, value.Named("code", lines)))
		if !value.Identical(values.get("code"), lines) {
			code = newTextRange("chunk "+c.label, strings.Join(value.AsStrings(values.get("code")), "\n")+"\n")
		}
		if values.has("child") {
			p.scheduleChildren(c, values)
			return
		}
		run := &chunkRun{Presentation: p, options: values.readChunkOptions()}
		run.options.indent = c.indent
		p.knit.setStore("opts_current", values)
		hookText := p.knit.runChunkHooks(in, values, true)
		p.renderer.startChunk(run.options)
		p.renderer.writeMarkdown(hookText)
		p.schedule(func() error { return p.runAt(c.position, run.end) })
		engine := values.readString("engine")
		if engine != "" && !strings.EqualFold(engine, "r") {
			run.runEngine(engine, code.text())
			return
		}
		steps := splitChunkSteps(code)
		p.expressionCount += len(steps) - 1
		p.schedule(value.Map(steps, func(s step) task { return func() error { return run.runStep(s) } })...)
	})
}

// scheduleChildren schedules the documents of the option child. c's own options are the defaults for their chunks.
func (p *Presentation) scheduleChildren(c *chunk, values optionList) {
	if !values.readBool("eval", true) {
		return
	}
	var defaults optionList
	for _, option := range c.options {
		if option.Name != "label" && option.Name != "child" {
			defaults = append(defaults, value.Named(option.Name, values.get(option.Name)))
		}
	}
	var tasks []task
	writeSeparator := func() error {
		p.renderer.writeProse([]segment{{text: "\n"}})
		return nil
	}
	for _, path := range value.AsStrings(values.get("child")) {
		tasks = append(append(tasks, p.planChild(p.openChild(path), "", defaults)...), writeSeparator)
	}
	p.schedule(tasks...)
}

// end evaluates the deferred options, runs the hooks, and completes the chunk's output.
func (r *chunkRun) end() {
	in := r.session.Interp
	in.Finally(func() {
		values := slices.Clone(r.options.values)
		for i, option := range values {
			if r.knit.isDeferredOption(option.Name) && value.IsLanguage(option.Value) {
				values[i].Value = value.Null
				if !r.options.eval.isEmpty() {
					values[i].Value = r.knit.evaluate(in, option.Value)
				}
			}
		}
		r.options.values = values
		r.renderer.writeMarkdown(r.knit.runChunkHooks(in, values, false))
	}, r.renderer.endChunk)
	r.handleExit()
}

// proseEngines are the engines of knitr and bookdown whose content is Markdown.
var proseEngines = strings.Fields("asis block block2 theorem lemma corollary proposition conjecture definition " +
	"example exercise hypothesis proof remark solution")

// runEngine handles a chunk that is not R code.
func (r *chunkRun) runEngine(engine, code string) {
	options := r.options
	hook := value.Named(engine, r.knit.getStore("knit_engines").get(engine))
	switch {
	case hook.Value != value.Null:
		result := callHook(r.session.Interp, hook, value.Arg{Value: options.values.toList()})
		r.renderer.writeMarkdown(strings.Join(value.AsStrings(result), "\n"))
	case slices.Contains(proseEngines, engine):
		if options.echo.selectsAll {
			r.renderer.writeMarkdown(code)
		}
	case engine == "comment":
	case engine == "cat":
		settings := optionList(value.Fields(options.values.get("engine.opts")))
		path := settings.readString("file")
		if path != "" && !options.eval.isEmpty() {
			if previousText, err := os.ReadFile(path); err == nil && settings.readBool("append", false) {
				code = string(previousText) + code
			}
			value.Check(fileio.ReplaceFile(path, []byte(code)))
		}
	default:
		for line := range strings.Lines(code) {
			r.echoLine(line)
		}
		page := r.knit.page
		if page != nil && engine == "css" && !options.eval.isEmpty() && options.showResults {
			page.writeMarkdown("<style>\n" + code + "</style>")
		}
		if !options.eval.isEmpty() && !slices.Contains([]string{"verbatim", "embed", "css"}, engine) {
			r.renderer.writeWarning("the chunk '" + options.values.readString("label") +
				"' was not run: its engine is " +
				engine + ", and only R is provided")
		}
	}
}

func (r *chunkRun) isEchoed() bool { return r.options.include && r.options.echo.includes(r.echoIndex) }

// echoLine counts line, which is not evaluated, and writes it if the option echo selects it.
func (r *chunkRun) echoLine(line string) {
	if r.echoIndex++; r.isEchoed() {
		r.renderer.writeComments(line)
	}
}

func (r *chunkRun) runStep(s step) error {
	options := r.options
	for line := range strings.Lines(s.comments) {
		r.evalIndex++
		r.echoLine(line)
	}
	if s.code == "" {
		return nil
	}
	r.completedCount, r.hasStepped = r.completedCount+1, options.include
	if r.isStopped {
		return nil
	}
	if s.continuesLine {
		r.echoIndex--
	} else {
		r.evalIndex++
		r.hasLineFailed = false
		r.renderer.writeComments("") // separates the results of consecutive expressions, even if their code is hidden
	}
	isEvaluated := options.eval.includes(r.evalIndex) || s.syntaxErr != nil && !options.eval.isEmpty()
	if !isEvaluated && (options.eval.indexes != nil || options.echo.indexes != nil) {
		for line := range strings.Lines(s.code + "\n") {
			if options.eval.indexes != nil {
				line = "## " + line
			}
			r.echoLine(line)
		}
	} else if r.echoIndex++; r.isEchoed() {
		r.renderer.writeCode(s.code)
	}
	if !isEvaluated || r.hasLineFailed {
		return nil
	}
	r.evaluatedCount++
	err := r.evaluateStep(s)
	if !session.IsCodeError(err) || options.onError == stopDocument {
		return err
	}
	r.isStopped, r.hasLineFailed = options.onError == stopChunk, true
	if options.include {
		r.renderer.reportError(err)
	}
	return nil
}

// evaluateStep runs s, and discards the output and conditions that the options hide.
func (r *chunkRun) evaluateStep(s step) error {
	if s.syntaxErr != nil {
		return s.syntaxErr
	}
	handlers := []eval.Handler{
		r.newConditionHandler(warningBlock, "muffleWarning", r.options.warnings, &r.warningCount),
		r.newConditionHandler(noteBlock, "muffleMessage", r.options.messages, &r.messageCount),
	}
	in := r.session.Interp
	if !r.options.showResults {
		defer in.RedirectOutput(&struct{ io.Writer }{io.Discard})() // a distinct sink, since knit_child nests chunks
	}
	if !r.isNested {
		return in.Run(s.statement, handlers...)
	}
	var caughtClasses []string
	if r.options.onError != stopDocument {
		caughtClasses = []string{"error"}
	}
	condition, _ := in.Catch(caughtClasses, func() {
		in.WithHandlers(handlers, func() {
			result := r.knit.evaluate(in, value.FromSyntax(s.statement.Node))
			if in.Visible {
				in.Print(result)
			}
		})
	})
	if condition != nil {
		return &eval.UncaughtError{Condition: condition}
	}
	return nil
}

// newConditionHandler returns the handler for the conditions of kind. It discards those that filter excludes, and
// writes the others to the page, if there is one. count is the number of conditions so far.
func (r *chunkRun) newConditionHandler(kind blockKind, restart string, filter indexFilter, count *int) eval.Handler {
	in := r.session.Interp
	return eval.Handler{Class: string(kind), Handle: func(condition value.Value) {
		if *count++; filter.includes(*count) {
			isIgnoredOrError := slices.ContainsFunc(value.AsInts(in.Option("warn")), func(level int) bool {
				return level < 0 || level >= 2
			})
			if r.knit.page == nil || kind == warningBlock && isIgnoredOrError {
				return
			}
			r.knit.page.writeCondition(kind, condition)
		}
		in.Catch([]string{"error"}, func() { in.InvokeRestart(restart, nil) }) // signalCondition has no restart
	}}
}
