package notebook

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v4"

	"chordal/eval/value"
	"chordal/lang"
)

// An openDocument is the running notebook, or one of the child documents that it is in.
type openDocument struct {
	directory string
	taskCount int // the size of the task stack without the document's contents
}

// An exitRequest records a call of knit_exit.
type exitRequest struct {
	markdown   string // the text to append
	isComplete bool   // the parent documents end too
}

// initializeNotebook applies the YAML header, and runs its inline code.
func (p *Presentation) initializeNotebook() error {
	d := p.document
	p.knit.presentation = p
	err := p.session.TopLevel(func() {
		value.Check(os.Chdir(d.directory))
		d.defineParams(p.session.Interp)
		d.applySettings(p.session.Interp)
		if p.knit.page != nil {
			p.session.SetOption("try.outFile", value.Str("")) // the errors that try reports are results
		}
	})
	if err != nil {
		return err
	}
	return p.expandHeaderCode(d.frontMatter)
}

// expandHeaderCode replaces the inline code in the scalars of node by its values.
func (p *Presentation) expandHeaderCode(node *yaml.Node) error {
	if node == nil {
		return nil
	}
	for _, child := range node.Content {
		if err := p.expandHeaderCode(child); err != nil {
			return err
		}
	}
	segments, err := p.expandInlineCode(newTextRange("the header of "+p.document.Source.Name, node.Value))
	page := p.knit.page
	if page != nil && len(segments) > 1 {
		node.Value = page.joinSegments(segments)
	}
	return err
}

// planDocument returns the tasks that run the notebook d in directory, with defaults for its chunk options.
func (p *Presentation) planDocument(d *Document, directory string, defaults optionList) []task {
	var contents []task
	for _, c := range d.chunks {
		expressionCount := len(splitChunkSteps(c.code)) - 1
		p.expressionCount += expressionCount
		contents = append(contents, func() error { return p.runProse(c.prose) }, func() error {
			p.expressionCount -= expressionCount
			return p.startChunk(c)
		})
	}
	contents = append(contents, func() error { return p.runProse(d.trailingProse) })
	var previousDefaults optionList
	return []task{func() error {
		allowsDuplicates := value.Identical(p.session.Option("knitr.duplicate.label"), value.Str("allow"))
		p.openDocuments = append(p.openDocuments, openDocument{directory, len(p.tasks)})
		for _, c := range d.chunks {
			p.chunkCount++
			if err := p.runAt(c.position, func() {
				c.parseOptions(p.chunkCount)
				p.knit.registerChunk(c, allowsDuplicates)
			}); err != nil {
				return err
			}
		}
		previousDefaults = p.knit.getStore("opts_chunk")
		p.knit.setStore("opts_chunk", mergeOptions(previousDefaults, defaults...))
		p.schedule(contents...)
		return nil
	}, func() error {
		for _, option := range defaults {
			current := p.knit.getStore("opts_chunk")
			if value.Identical(current.get(option.Name), option.Value) {
				p.knit.setStore("opts_chunk",
					mergeOptions(current, value.Named(option.Name, previousDefaults.get(option.Name))))
			}
		}
		p.openDocuments = p.openDocuments[:len(p.openDocuments)-1]
		return nil
	}}
}

// openChild reads the child document at path.
func (p *Presentation) openChild(path string) *Document {
	child := value.Must(openNotebook(path))
	if p.knit.page != nil {
		value.Check(child.validateEncoding())
	}
	return child
}

// planChild returns the tasks that run child as a part of the current document. Its code runs in directory, or in
// its own if directory is "".
func (p *Presentation) planChild(child *Document, directory string, defaults optionList) []task {
	const maxDepth = 50
	if len(p.openDocuments) >= maxDepth {
		p.tasks = nil // continuing after the error could repeat it exponentially often
		panic(value.Errorf("child documents are nested more than %d deep; does '%s' include itself?", maxDepth,
			child.Source.Name))
	}
	return p.planDocument(child, cmp.Or(directory, child.directory), defaults)
}

func (p *Presentation) getDocumentDirectory() string {
	if len(p.openDocuments) == 0 {
		return p.document.directory
	}
	return p.openDocuments[len(p.openDocuments)-1].directory
}

// enterCodeDirectory changes to the directory in which code runs: root.dir, or else that of the current document.
func (p *Presentation) enterCodeDirectory() {
	directory := p.knit.getStore("opts_knit").readString("root.dir")
	if directory == "" {
		directory = p.getDocumentDirectory()
	} else if !filepath.IsAbs(directory) {
		directory = filepath.Join(p.document.directory, directory)
	}
	value.Check(os.Chdir(directory))
}

var includeShortcodePattern = compileLazily(`(?m)^[ \t]*\{\{< *include +(.+?) *>\}\}[ \t]*$`)

// runProse runs the inline code of prose and writes it. In Quarto, it also schedules the files that prose includes.
func (p *Presentation) runProse(prose textRange) error {
	var match []int
	if p.document.isQuarto() {
		match = includeShortcodePattern().FindStringSubmatchIndex(prose.text())
	}
	if match != nil {
		path := strings.Trim(prose.text()[match[2]:match[3]], `"'`)
		remainder := textRange{prose.source, prose.start + match[1], prose.end}
		prose.end = prose.start + match[0]
		p.schedule(func() error {
			return p.runAt(lang.Pos{Source: prose.source, Offset: prose.end}, func() {
				value.Check(os.Chdir(p.document.directory))
				p.schedule(p.planChild(p.openChild(path), p.getDocumentDirectory(), nil)...)
			})
		}, func() error { return p.runProse(remainder) })
	}
	segments, err := p.expandInlineCode(prose)
	p.renderer.writeProse(segments)
	p.handleExit()
	return err
}

// handleExit discards the remaining tasks of the documents that a call of knit_exit ended, if there was one.
func (p *Presentation) handleExit() {
	if p.exit == nil {
		return
	}
	p.renderer.writeProse([]segment{{text: p.exit.markdown}})
	if p.exit.isComplete {
		p.tasks = nil
		if p.isNested { // the caller of knit_child ends too
			p.exit.markdown = ""
			return
		}
	} else {
		p.tasks = p.tasks[:p.openDocuments[len(p.openDocuments)-1].taskCount]
	}
	p.exit = nil
}
