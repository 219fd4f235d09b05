package notebook

import (
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/plot"
	"chordal/eval/value"
)

// A blockKind is the kind of a part of a chunk's output. Where knitr has an output hook for it, it is that hook's name.
type blockKind string

const (
	codeBlock     blockKind = "source"
	resultBlock   blockKind = "output"
	noteBlock     blockKind = "message"
	warningBlock  blockKind = "warning"
	errorBlock    blockKind = "error"
	figureBlock   blockKind = "plot"
	imageBlock    blockKind = "image"
	markdownBlock blockKind = "markdown"
	asisBlock     blockKind = "asis" // a value of asis_output
)

type block struct {
	kind blockKind
	text []byte
}

// chunkOutput collects the output of the running chunk.
type chunkOutput struct {
	options *chunkOptions // nil between chunks
	blocks  []*block
	// openFigure reserves the position of the figure that can still be modified, since it is rendered only once.
	openFigure *block
	// lastPage and lastMarkCount identify the state of the capture device at the last call of trackFigure.
	lastPage      *plot.Page
	lastMarkCount int
}

// Write appends printed output to the page.
func (p *Page) Write(text []byte) (int, error) {
	if p.options == nil {
		return p.console.Write(text)
	}
	p.appendText(resultBlock, string(text))
	return len(text), nil
}

// A noteWriter appends a script's messages and warnings, and reported errors, to its page. A notebook's messages and
// warnings go through writeCondition, and the rest of its standard error goes to the console.
type noteWriter struct{ *Page }

func (n noteWriter) Write(text []byte) (int, error) {
	if n.options == nil || n.document.IsNotebook && n.noteKind != errorBlock {
		return n.console.Write(text)
	}
	n.trackFigure()
	n.appendText(n.noteKind, string(text))
	return len(text), nil
}

// writeCondition appends a message or warning, according to kind.
func (p *Page) writeCondition(kind blockKind, condition value.Value) {
	text := eval.ConditionMessage(condition)
	if kind == warningBlock {
		prefix := "Warning"
		call := value.Field(condition, "call")
		if call != value.Null {
			prefix += " in " + value.DeparseFirstLine(call)
		}
		text = prefix + ": " + text + "\n"
	}
	p.writeBlock(kind, value.EscapeControlCharacters(text))
}

// writeBlock appends text after any pending results and figure.
func (p *Page) writeBlock(kind blockKind, text string) {
	p.recordError(p.session.Flush())
	p.trackFigure()
	p.appendText(kind, text)
}

// appendText appends text to the last block, first starting a new block if kind differs.
func (p *Page) appendText(kind blockKind, text string) {
	if len(p.blocks) == 0 || p.blocks[len(p.blocks)-1].kind != kind {
		p.blocks = append(p.blocks, &block{kind: kind})
	}
	last := p.blocks[len(p.blocks)-1]
	last.text = append(last.text, text...)
}

func (p *Page) startChunk(options *chunkOptions) {
	p.recordError(p.session.Flush())
	p.recordError(p.session.FlushFigures()) // those of inline code, which the page does not show
	p.options, p.noteKind = options, noteBlock
	p.session.SetFigureSize(options.figureSize)
	p.trackFigureBeforeOutput()
}

func (p *Page) trackFigureBeforeOutput() {
	p.session.BeforeOutput(func() {
		p.trackFigure()
		p.trackFigureBeforeOutput()
	})
}

// findCaptureDevice returns the device that draws on the page and its number, or nil.
func (p *Page) findCaptureDevice() (*plot.Device, int) {
	devices := p.session.State[plot.Session]()
	for _, number := range devices.DeviceNumbers() {
		device := devices.Device(number)
		if device.Name == "notebook" {
			return device, number
		}
	}
	return nil, 0
}

// trackFigure moves the open figure to the end of the output if it has changed since the last call.
func (p *Page) trackFigure() {
	device, _ := p.findCaptureDevice()
	if device == nil || device.Page() == nil || p.options == nil {
		return
	}
	markCount := 0
	for _, panel := range device.Page().Panels {
		markCount += 1 + len(panel.Marks)
	}
	if device.Page() == p.lastPage && markCount == p.lastMarkCount {
		return
	}
	p.lastPage, p.lastMarkCount = device.Page(), markCount
	p.recordError(p.session.Flush())
	p.blocks = slices.DeleteFunc(p.blocks, func(b *block) bool { return b == p.openFigure })
	p.openFigure = &block{kind: figureBlock}
	p.blocks = append(p.blocks, p.openFigure)
}

// writeFigure receives a completed figure.
func (p *Page) writeFigure(svg []byte) {
	p.trackFigure()
	switch {
	case p.openFigure != nil:
		p.openFigure.text, p.openFigure = svg, nil
	case p.options != nil:
		p.recordError(p.session.Flush())
		p.blocks = append(p.blocks, &block{figureBlock, svg})
	}
}

func (p *Page) writeImage(markup string) {
	p.trackFigure()
	p.recordError(p.session.Flush())
	if p.options != nil && p.options.showResults {
		p.blocks = append(p.blocks, &block{imageBlock, []byte(markup)})
	}
}

// writeComments writes comment lines as prose for a script, and as code for a notebook.
func (p *Page) writeComments(lines string) {
	p.trackFigure()
	var prose strings.Builder
	for line := range strings.Lines(lines) {
		line = strings.TrimLeft(line, " \t")
		if !strings.HasPrefix(line, "##") { // ## is also a Markdown heading
			line = strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(line, "#"), "'"), " ")
		}
		prose.WriteString(line)
	}
	if p.document.IsNotebook || strings.TrimSpace(prose.String()) == "" {
		p.appendText(codeBlock, lines)
		return
	}
	options := p.options
	p.recordError(p.session.TopLevel(p.endChunk))
	segments, err := p.presentation.expandInlineCode(newTextRange(p.document.Source.Name, prose.String()))
	p.recordError(err)
	p.writeProse(segments)
	p.startChunk(options)
}

func (p *Page) writeCode(text string) {
	p.trackFigure()
	p.appendText(codeBlock, text+"\n")
}

func (p *Page) writeMarkdown(text string) {
	if text != "" {
		p.writeBlock(markdownBlock, text)
	}
}

func (p *Page) writeWarning(message string) {
	_, _ = io.WriteString(p.console, "Warning: "+message+"\n")
}

func (p *Page) reportError(err error) {
	if p.options != nil && p.options.include && p.options.values.readBool("output", true) {
		p.noteKind = errorBlock
	}
	// An excerpt of the source would reveal hidden code.
	if p.options != nil && !p.options.echo.selectsAll {
		p.session.PrintStderrf("%s\n", formatErrorMessage(err))
	} else {
		p.session.Report(err)
	}
	p.noteKind = noteBlock
}

// endChunk appends the collected output to the page.
func (p *Page) endChunk() {
	if p.options == nil {
		return
	}
	p.recordError(p.session.FlushFigures())
	p.recordError(p.session.Flush())
	knit := p.session.State[knitState]()
	settings := knit.getStore("opts_knit")
	if p.document.IsNotebook && !settings.readBool("global.device", false) &&
		!settings.readBool("global.par", false) {
		_, number := p.findCaptureDevice()
		p.recordError(p.session.State[plot.Session]().Close(p.session.Context(), number))
	}
	options, blocks := p.options, p.blocks
	p.options, p.blocks, p.openFigure = nil, nil, nil
	if !options.include {
		blocks = nil
	}
	_, hasOutputHook := knit.findOutputHook("output")
	segments := p.convertBlocks(arrangeBlocks(blocks, options.values, hasOutputHook), options)
	if hook, ok := knit.findOutputHook("chunk"); ok && options.include {
		original := newSnippet(segments)
		segments = original.restoreIn(p.applyHook(hook, value.Str("\n"+original.markdown+"\n"), options))
	}
	segments = wrapInDiv(segments, options.values.formatClasses("classes"))
	for _, s := range slices.Concat([]segment{{text: "\n"}}, segments, []segment{{text: "\n\n"}}) {
		if s.kind == proseText {
			s.text = strings.ReplaceAll(s.text, "\n", "\n"+options.indent)
		}
		p.segments = append(p.segments, s)
	}
	p.segments = append(p.segments, segment{text: "\n"})
}

// arrangeBlocks removes the figures that values hide, and moves the output that they hold to the end. It
// merges adjacent blocks, except that with separatesResults each expression keeps its own result block.
func arrangeBlocks(blocks []*block, values optionList, separatesResults bool) []*block {
	figureCount, figureNumber := 0, 0
	for _, b := range blocks {
		if b.kind == figureBlock && b.text != nil {
			figureCount++
		}
	}
	filter, mode := values.readFigureFilter(figureCount), values.readString("fig.show")
	var arranged, heldResults, heldFigures []*block
	for _, b := range blocks {
		if b.kind == figureBlock && b.text != nil {
			figureNumber++
		}
		switch {
		case b.text == nil, b.kind == figureBlock && !filter.includes(figureNumber),
			b.kind == imageBlock && mode == "hide":
		case b.kind == figureBlock && mode == "hold":
			heldFigures = append(heldFigures, b)
		case b.kind == resultBlock && values.readString("results") == "hold":
			heldResults = append(heldResults, b)
		default:
			arranged = append(arranged, b)
		}
	}
	var merged []*block
	for _, b := range slices.Concat(arranged, heldResults, heldFigures) {
		last := len(merged) - 1
		if last >= 0 && merged[last].kind == b.kind && b.kind != figureBlock &&
			b.kind != imageBlock &&
			(b.kind != resultBlock || !separatesResults || values.readString("results") == "hold") {
			merged[last].text = append(merged[last].text, b.text...)
		} else {
			merged = append(merged, b)
		}
	}
	return merged
}

// convertBlocks converts the output of a chunk to segments, through any output hooks.
func (p *Page) convertBlocks(blocks []*block, options *chunkOptions) (segments []segment) {
	figureCount := 0
	for _, b := range blocks {
		text := strings.Trim(string(b.text), "\r\n")
		if strings.TrimSpace(text) == "" {
			continue
		}
		hook, hasHook := p.session.State[knitState]().findOutputHook(string(b.kind))
		var s segment
		switch {
		case b.kind == figureBlock || b.kind == imageBlock:
			if hasHook && strings.TrimSpace(p.applyHook(hook, options.values.get("label"), options).text) == "" {
				continue
			}
			s.text = p.addBlock(p.formatFigure(text, options.values, figureCount))
			figureCount++
		case b.kind == markdownBlock:
			s.text = text
		case hasHook && b.kind == codeBlock:
			s = p.applyHook(hook, value.Of(strings.Split(text, "\n")), options)
		case hasHook:
			s = p.applyHook(hook, value.Str(options.addCommentPrefix(text)+"\n"), options)
		case b.kind == resultBlock && options.asIs, b.kind == asisBlock:
			s = segment{kind: printedMarkdown, text: text}
		case b.kind == resultBlock:
			s.text = p.addBlock(p.converter.convertTables(text, func(segment string) string {
				return formatPreformatted("output", segment)
			}))
			s.source = text
			if p.converter.pipeTablePattern.FindString(text) != text {
				s.source = formatCodeFence(options.addCommentPrefix(text))
			}
		case b.kind == codeBlock:
			s.text, s.source = p.addBlock(formatPreformatted("code", text)), formatCodeFence(text)
		default:
			s.text, s.source = p.addBlock(formatPreformatted("note", text)),
				formatCodeFence(options.addCommentPrefix(text))
		}
		attributes := options.values.formatAttributes(b.kind)
		if b.kind == resultBlock && options.asIs {
			attributes = ""
		}
		segments = append(segments, wrapInDiv([]segment{{text: "\n\n"}, s}, attributes)...)
	}
	return segments
}

// wrapInDiv encloses segments in a div with attributes, unless attributes is empty.
func wrapInDiv(segments []segment, attributes string) []segment {
	if attributes == "" {
		return segments
	}
	return slices.Concat([]segment{{text: "\n\n::: {" + attributes + "}\n"}}, segments, []segment{{text: "\n\n:::\n"}})
}

// addCommentPrefix starts each line of text with the option comment.
func (o *chunkOptions) addCommentPrefix(text string) string {
	prefix := o.values.readString("comment")
	if o.asIs || prefix == "" || o.values.get("comment").Type() != value.CharacterType {
		return text
	}
	return prefix + " " + strings.ReplaceAll(text, "\n", "\n"+prefix+" ")
}

// formatCodeFence returns text as a Markdown code block.
func formatCodeFence(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return "\n\n" + fence + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence + "\n\n"
}

func (p *Page) applyHook(hook value.Arg, x value.Value, options *chunkOptions) segment {
	result := callHook(p.session.Interp, hook, value.PositionalArgs(x, options.values.toList())...)
	return segment{text: strings.Join(value.AsStrings(result), "")}
}

func formatPreformatted(class, text string) string {
	return fmt.Sprintf("<pre class=%q>%s</pre>\n", class, html.EscapeString(text))
}

// formatFigure returns the element for markup, the figure with the 0-based index in a chunk with the options values.
func (p *Page) formatFigure(markup string, values optionList, index int) string {
	style, caption := "", ""
	width := values.readString("out.width")
	if width != "" {
		style = ` class="sized"` + p.converter.formatWidthStyle(width)
	}
	if value.IsAtomic(values.get("fig.cap")) && values.get("fig.cap").Len() > 0 {
		captions := value.AsStrings(values.get("fig.cap"))
		caption = "<figcaption>" + p.converter.toHTML(captions[index%len(captions)], true) + "</figcaption>"
	}
	return fmt.Sprintf("<figure%s>%s%s</figure>\n", style, markup, caption)
}
