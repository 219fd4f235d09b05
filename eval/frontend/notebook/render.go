package notebook

import (
	"cmp"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"chordal/eval"
	"chordal/eval/frontend/session"
	"chordal/eval/io/fileio"
	"chordal/lang"
)

//go:embed page.html
var pageTemplate string

type segmentKind int

const (
	proseText       segmentKind = iota // the author's Markdown, with placeholders for HTML
	inlineValue                        // the value of inline code, which is plain text
	printedMarkdown                    // output with results = "asis", in which HTML is plain text
)

// A segment is a part of the text of a page.
type segment struct {
	kind   segmentKind
	text   string
	source string // the Markdown equivalent of text, if text is the placeholder of code or output
}

// A Page accumulates a running document as Markdown. It is converted as a whole, since a comment, list or div can
// enclose chunks. A Page must be the session's standard output.
type Page struct {
	chunkOutput
	session            *session.Session
	document           *Document
	presentation       *Presentation
	console            io.Writer // receives the output that the page does not show
	converter          markdownConverter
	noteKind           blockKind // the kind of the text on standard error
	segments           []segment
	fragments          []string // the HTML of each placeholder
	nonce              string   // a random prefix that prevents data from forming a placeholder
	placeholderPattern *regexp.Regexp
	children           []snippet // the results of knit_child
	firstErr           error     // the first error from a script's inline code or from drawing
}

func (p *Page) initialize(s *session.Session, d *Document) {
	p.session, p.document, p.console = s, d, s.Stderr
	p.converter, p.nonce = newMarkdownConverter(), rand.Text()
	placeholder := "\ue002" + p.nonce + "(\\d+)\ue003"
	p.placeholderPattern = regexp.MustCompile("<p>\ue004" + placeholder + "</p>\n|\ue004?" + placeholder)
}

func (p *Page) writeProse(segments []segment) { p.segments = append(p.segments, segments...) }

// addFragment returns a placeholder for the HTML markup.
func (p *Page) addFragment(markup string) string {
	p.fragments = append(p.fragments, p.expandPlaceholders(markup))
	return fmt.Sprintf("\ue002%s%d\ue003", p.nonce, len(p.fragments)-1)
}

// addBlock is addFragment for block elements, which replace the paragraph that the placeholder forms.
func (p *Page) addBlock(markup string) string { return "\ue004" + p.addFragment(markup) }

// joinSegments returns segments as Markdown with placeholders.
func (p *Page) joinSegments(segments []segment) string {
	var markdown strings.Builder
	for _, s := range segments {
		switch {
		case s.kind == proseText || s.text == "":
			markdown.WriteString(s.text)
		case s.kind == inlineValue:
			markdown.WriteString(p.addFragment(html.EscapeString(s.text)))
		default:
			markdown.WriteString(p.addBlock(p.converter.convertTables(s.text, func(text string) string {
				return p.converter.toHTML(text, true)
			})))
		}
	}
	return markdown.String()
}

// convertMarkdown converts markdown to HTML, and replaces its placeholders.
func (p *Page) convertMarkdown(markdown string) string {
	return p.expandPlaceholders(p.converter.toHTML(markdown, false))
}

// expandPlaceholders replaces the placeholders in markup by their fragments.
func (p *Page) expandPlaceholders(markup string) string {
	return p.placeholderPattern.ReplaceAllStringFunc(markup, func(match string) string {
		groups := p.placeholderPattern.FindStringSubmatch(match)
		if index, err := strconv.Atoi(groups[1] + groups[2]); err == nil && index < len(p.fragments) {
			return p.fragments[index]
		}
		return "" // R code modified the placeholder
	})
}

// renderBody converts the visible parts of the segments to HTML. stylesheet is the CSS that the header names.
func (p *Page) renderBody(stylesheet string) string {
	p.restoreChildren()
	var text strings.Builder
	for _, s := range p.segments {
		text.WriteString(s.text)
	}
	isHidden := findHiddenBytes(text.String(), p.document.frontMatter, stylesheet)
	for i, s := range p.segments {
		var visibleText []byte
		for j := range len(s.text) {
			if !isHidden[j] {
				visibleText = append(visibleText, s.text[j])
			}
		}
		p.segments[i].text, isHidden = string(visibleText), isHidden[len(s.text):]
	}
	return p.convertMarkdown(p.joinSegments(p.segments))
}

func (p *Page) recordError(err error) {
	if p.firstErr == nil {
		p.firstErr = err
	}
}

// formatErrorMessage formats err without its source location.
func formatErrorMessage(err error) string {
	if syntaxErr, ok := errors.AsType[*lang.SyntaxError](err); ok {
		return "Error: " + syntaxErr.Message
	}
	if raised, ok := errors.AsType[*eval.UncaughtError](err); ok {
		return raised.Error()
	}
	return "Error: " + err.Error()
}

// validateDestination returns an error if the file at path exists and is not a page that Render wrote.
func validateDestination(path string) error {
	const (
		generatorTag = `<meta name="generator" content="chordal">`
		// Pages of release 0.3.0 and earlier have no generator tag, but they have this line.
		legacyMarker = "if (!window.katex) return; // offline, formulas stay as TeX"
	)
	contents, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	head, _, _ := strings.Cut(string(contents), "</head>")
	if err == nil && !strings.Contains(head, generatorTag) && !strings.Contains(head, legacyMarker) {
		return fmt.Errorf("%s exists, and chordal did not write it; rename or delete it first", path)
	}
	return err
}

// Render runs d and writes the page to the path of its source, with the extension .html. If d fails, nothing
// is written.
func (p *Page) Render(s *session.Session, d *Document, keepGoing bool) error {
	p.initialize(s, d)
	name := d.Source.Name
	path := strings.TrimSuffix(name, filepath.Ext(name)) + ".html"
	if path == name {
		return fmt.Errorf("rendering %s would overwrite it", name)
	}
	absolutePath, err := filepath.Abs(path) // the code may change the working directory
	if err := cmp.Or(err, validateDestination(path), d.validateEncoding()); err != nil {
		return err
	}
	stylesheet, err := d.readStylesheets()
	if err != nil {
		return err
	}
	s.CaptureFigures(p.writeFigure)
	s.State[knitState]().page = p
	s.Stderr = noteWriter{p}
	p.presentation = newPresentation(s, d, p)
	errorCount, err := p.presentation.runRemainingSteps(keepGoing)
	s.Stderr, p.options = p.console, nil
	if err := cmp.Or(err, p.firstErr, validateDestination(absolutePath)); err != nil {
		return err
	}
	title, headerHTML := p.renderHeader()
	page := strings.NewReplacer("@title@", title, "@body@",
		headerHTML+addOutline(p.renderBody(stylesheet), d.isEnabled("toc"), d.isEnabled("number_sections"))).Replace(
		pageTemplate)
	if err := fileio.ReplaceFile(absolutePath, []byte(strings.ToValidUTF8(page, "\ufffd"))); err != nil {
		return err
	}
	s.PrintStderrf("Wrote %s\n", path)
	return p.presentation.reportErrorCount(keepGoing, errorCount)
}

// renderHeader returns the plain-text title and the HTML header.
func (p *Page) renderHeader() (title, headerHTML string) {
	frontMatter := p.document.frontMatter
	for _, name := range [...]string{"title", "subtitle", "author", "date"} {
		text := strings.Join(collectNames(findField(frontMatter, name)), ", ")
		if name == "date" && text == "today" {
			text = time.Now().Format(time.DateOnly)
		}
		line := p.convertMarkdown(strings.ReplaceAll(text, "<", `\<`))
		if name == "title" && text != "" {
			line = strings.TrimSuffix(strings.TrimPrefix(line, "<p>"), "</p>\n")
			title, line = p.converter.tagPattern.ReplaceAllString(line, ""), "<h1>"+line+"</h1>\n"
		}
		headerHTML += line
	}
	if headerHTML != "" {
		headerHTML = "<header>\n" + headerHTML + "</header>\n"
	}
	return cmp.Or(title, html.EscapeString(filepath.Base(p.document.Source.Name))), headerHTML
}
