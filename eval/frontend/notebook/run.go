package notebook

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/frontend/session"
	"chordal/lang"
)

// Options control how a document is run.
type Options struct {
	// Echo prints each expression before its result, with the preceding comments or prose. Without it a
	// notebook prints only its code, subject to the chunk options.
	Echo bool
	// KeepGoing reports an error and continues with the next expression.
	KeepGoing bool
	// Highlight colours echoed code. It may be nil.
	Highlight func(code string) string
}

// A renderer outputs the parts of a document as it runs.
type renderer interface {
	writeProse(segments []segment)
	// startChunk sets the options for all output up to endChunk.
	startChunk(options *chunkOptions)
	writeComments(lines string)
	writeCode(text string)
	// writeMarkdown writes text that a chunk's engine or hook produced.
	writeMarkdown(text string)
	// writeWarning reports a limitation to the user. It is not a part of the document.
	writeWarning(message string)
	reportError(err error)
	// endChunk may run R code, so it must be called beneath TopLevel.
	endChunk()
}

// A task is a unit of a running document: prose, the start or end of a chunk, or an expression. It may schedule
// further tasks.
type task func() error

// A Presentation runs a document one expression at a time.
type Presentation struct {
	session  *session.Session
	knit     *knitState
	document *Document
	renderer renderer
	tasks    []task // a stack, with the next task last
	// expressionCount is corrected when a chunk starts, since its options can replace its code.
	completedCount, expressionCount int
	evaluatedCount, chunkCount      int
	hasStepped                      bool // the current step has shown an expression
	openDocuments                   []openDocument
	exit                            *exitRequest // nil unless knit_exit was called
	isNested                        bool         // the tasks run inside a call of knit_child
}

// runAt runs body, and returns its error with position. Inside knit_child, the error propagates to the calling code.
func (p *Presentation) runAt(position lang.Pos, body func()) error {
	if p.isNested {
		body()
		return nil
	}
	return p.session.RunAt(position, body)
}

// runNextTask removes the next task from the stack and runs it.
func (p *Presentation) runNextTask() error {
	next := p.tasks[len(p.tasks)-1]
	p.tasks = p.tasks[:len(p.tasks)-1]
	return next()
}

// NewPresentation returns a Presentation of d that writes to standard output.
func NewPresentation(s *session.Session, d *Document, options Options) *Presentation {
	return newPresentation(s, d, &transcript{in: s.Interp, Options: options, showCode: options.Echo || d.IsNotebook})
}

func newPresentation(s *session.Session, d *Document, output renderer) *Presentation {
	p := &Presentation{session: s, knit: s.State[knitState](), document: d, renderer: output}
	if d.IsNotebook {
		p.schedule(append([]task{p.initializeNotebook}, p.planDocument(d, d.directory, nil)...)...)
	} else {
		p.schedule(p.planScript(d.chunks[0].code)...)
	}
	return p
}

// schedule makes tasks the next to run, in order.
func (p *Presentation) schedule(tasks ...task) {
	for _, t := range slices.Backward(tasks) {
		p.tasks = append(p.tasks, t)
	}
}

func (p *Presentation) planScript(code textRange) []task {
	steps, options := splitSteps(code), newScriptOptions()
	p.expressionCount = len(steps) - 1
	p.renderer.startChunk(options)
	tasks := make([]task, len(steps))
	for i := range steps {
		tasks[i] = func() error {
			s := &steps[i]
			comments := s.comments
			if s.statement.Start == len(comments) && strings.HasPrefix(comments, "#!") {
				_, comments, _ = strings.Cut(comments, "\n")
			}
			p.renderer.writeComments(comments)
			if s.code == "" {
				return p.session.TopLevel(p.renderer.endChunk)
			}
			p.renderer.writeCode(s.code)
			p.completedCount, p.evaluatedCount, p.hasStepped = p.completedCount+1, p.evaluatedCount+1, true
			if s.syntaxErr != nil {
				return s.syntaxErr
			}
			return p.session.Run(s.statement)
		}
	}
	return tasks
}

// Position returns the number of the next expression and the total, as in [3/40].
func (p *Presentation) Position() string {
	return fmt.Sprintf("[%d/%d]", p.completedCount+1, p.expressionCount)
}

// IsFinished reports whether every step has run.
func (p *Presentation) IsFinished() bool { return len(p.tasks) == 0 }

// Step prints and runs the next expression, with the text that precedes it.
func (p *Presentation) Step() error {
	for p.hasStepped = false; !p.IsFinished() && (!p.hasStepped || p.completedCount == p.expressionCount); {
		if err := p.runNextTask(); err != nil {
			return err
		}
	}
	return nil
}

// Run runs all of d, and writes to standard output.
func Run(s *session.Session, d *Document, options Options) error {
	p := NewPresentation(s, d, options)
	errorCount, err := p.runRemainingSteps(options.KeepGoing)
	if err != nil {
		return err
	}
	return p.reportErrorCount(options.KeepGoing, errorCount)
}

func (p *Presentation) runRemainingSteps(keepGoing bool) (errorCount int, err error) {
	for !p.IsFinished() {
		err := p.Step()
		if keepGoing && session.IsCodeError(err) {
			p.renderer.reportError(err)
			errorCount++
		} else if err != nil {
			return errorCount, err
		}
	}
	return errorCount, p.session.Flush()
}

func (p *Presentation) reportErrorCount(keepGoing bool, errorCount int) error {
	if keepGoing {
		p.session.PrintStderrf("%d of %d expressions failed\n", errorCount, p.evaluatedCount)
	}
	if errorCount > 0 {
		return &eval.Quit{Status: 1}
	}
	return nil
}
