// Package notebook runs documents: R scripts, and the R chunks of R Markdown
// and Quarto files. It can echo them, step through them or render them as HTML.
package notebook

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"chordal/eval/value"
	"chordal/lang"
)

// A Document is a sequence of alternating prose and code.
type Document struct {
	// Source is the text of the file, without the indentation and block quote markers of the chunks' code.
	Source *lang.Source
	// IsNotebook is true for Markdown with chunks, and false for a script, which is one chunk.
	IsNotebook    bool
	directory     string     // the absolute path of a notebook's directory
	frontMatter   *yaml.Node // nil if there is none
	chunks        []*chunk
	trailingProse textRange // the prose after the last chunk
}

// A textRange is the bytes [start, end) of a source.
type textRange struct {
	source     *lang.Source
	start, end int
}

func newTextRange(name, text string) textRange {
	return textRange{source: &lang.Source{Name: name, Text: text}, end: len(text)}
}

func (r textRange) text() string {
	if r.source == nil {
		return ""
	}
	return r.source.Text[r.start:r.end]
}

func (r textRange) isBlank() bool { return strings.TrimSpace(r.text()) == "" }

type chunk struct {
	prose       textRange // the Markdown before the chunk
	position    lang.Pos  // of the opening fence
	indent      string    // the spaces and block quote markers before the fence
	engine      string
	header      string // the options between the braces, without the engine name
	optionLines string // the leading #| lines, without their prefix
	code        textRange
	label       string
	options     []value.Arg // unevaluated
}

// FromScript returns a Document for source, a plain R script.
func FromScript(source *lang.Source) *Document {
	return &Document{Source: source, chunks: []*chunk{{code: textRange{source: source, end: len(source.Text)}}}}
}

// Open reads a script, or a notebook if its name ends in .Rmd or .qmd.
func Open(path string) (*Document, error) {
	extension := strings.ToLower(filepath.Ext(path))
	if extension == ".rmd" || extension == ".qmd" {
		return openNotebook(path)
	}
	source, err := lang.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return FromScript(source), nil
}

func openNotebook(path string) (*Document, error) {
	source, err := lang.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseNotebook(source)
}

func (d *Document) isQuarto() bool { return strings.EqualFold(filepath.Ext(d.Source.Name), ".qmd") }

// compileLazily returns a getter for the regular expression source, so that scripts do not pay for compiling it.
func compileLazily(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

var (
	// The groups are the indentation, the backticks, the engine and the options.
	chunkStartPattern = compileLazily("^([\t >]*)(```+)\\s*\\{(\\w+)((?:[ \t,].*)?)\\}\\s*$")
	chunkEndPattern   = compileLazily("^[\t >]*```+\\s*$")
)

// parseNotebook splits source into chunks. As in knitr, the surrounding Markdown is irrelevant: a chunk inside a
// comment or a code block is still a chunk.
func parseNotebook(source *lang.Source) (*Document, error) {
	directory, err := filepath.Abs(filepath.Dir(source.Name))
	if err != nil {
		return nil, err
	}
	d := &Document{Source: &lang.Source{Name: source.Name}, IsNotebook: true, directory: directory}
	lines := slices.Collect(strings.Lines(source.Text))
	headerLineCount, err := d.parseFrontMatter(lines)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	text.WriteString(strings.Join(lines[:headerLineCount], ""))
	proseStart := text.Len()
	for i := headerLineCount; i < len(lines); {
		groups, offset := chunkStartPattern().FindStringSubmatch(lines[i]), text.Len()
		text.WriteString(lines[i])
		i++
		if groups == nil {
			continue
		}
		c := &chunk{
			prose: textRange{d.Source, proseStart, offset}, position: lang.Pos{Source: d.Source, Offset: offset},
			indent: groups[1], engine: groups[3], header: strings.Trim(groups[4], " \t,"),
		}
		lineCount := findChunkEnd(lines[i:], groups[1]+groups[2])
		if lineCount < 0 {
			d.Source.Text = text.String()
			return nil, &lang.SyntaxError{Pos: c.position, Message: "this chunk is never closed"}
		}
		c.appendBody(&text, lines[i:i+lineCount])
		i += lineCount
		if chunkEndPattern().MatchString(lines[i]) {
			text.WriteString(lines[i])
			i++
		}
		d.chunks, proseStart = append(d.chunks, c), text.Len()
	}
	d.Source.Text = text.String()
	d.trailingProse = textRange{d.Source, proseStart, text.Len()}
	return d, nil
}

// findChunkEnd returns the index of the line that ends a chunk, or -1. fence is the opening backticks with their
// indentation. The chunk ends at the same fence; failing that, at any closing fence or at the next chunk.
func findChunkEnd(lines []string, fence string) int {
	end := -1
	for i, line := range lines {
		suffix, hasFence := strings.CutPrefix(line, fence)
		suffix = strings.TrimSpace(suffix)
		if hasFence && suffix == "" {
			return i
		}
		startsChunk := hasFence && suffix[0] == '{' && chunkStartPattern().MatchString(line)
		if end < 0 && (startsChunk || chunkEndPattern().MatchString(line)) {
			end = i
		}
		if startsChunk {
			break
		}
	}
	return end
}

// appendBody appends lines to text without c's indentation, and divides them into c's option lines and code.
func (c *chunk) appendBody(text *strings.Builder, lines []string) {
	prefixes := []string{"#|"}
	if !strings.EqualFold(c.engine, "r") {
		prefixes = append(prefixes, "//|", "--|", "%%|", "%|")
	}
	c.code = textRange{source: c.position.Source, start: text.Len()}
	isInOptions := true
	for _, line := range lines {
		line, isIndented := strings.CutPrefix(line, c.indent)
		if !isIndented {
			line = strings.TrimPrefix(line, strings.TrimRight(c.indent, " \t"))
		}
		text.WriteString(line)
		if !isInOptions {
			continue
		}
		prefix, option, hasSpace := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		isInOptions = hasSpace && slices.Contains(prefixes, prefix)
		if isInOptions {
			c.optionLines += option + "\n"
		}
		if isInOptions || c.optionLines != "" && strings.TrimSpace(line) == "" {
			c.code.start = text.Len()
		}
	}
	c.code.end = text.Len()
}

// parseFrontMatter reads the YAML header at the start of lines, and returns its number of lines. A line of dashes
// that does not open a YAML mapping is a horizontal rule.
func (d *Document) parseFrontMatter(lines []string) (lineCount int, err error) {
	start := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" }) + 1
	if start == 0 || strings.TrimSpace(lines[start-1]) != "---" {
		return 0, nil
	}
	length := slices.IndexFunc(lines[start:], func(line string) bool {
		line = strings.TrimRight(line, " \t\n")
		return line == "---" || line == "..."
	})
	if length < 0 || slices.ContainsFunc(lines[start:start+length], chunkStartPattern().MatchString) {
		return 0, nil
	}
	// Leading newlines make YAML's line numbers match the file's.
	node, err := parseYAML(strings.Repeat("\n", start) + strings.Join(lines[start:start+length], ""))
	switch {
	case err != nil && strings.TrimSpace(lines[start]) != "":
		return 0, fmt.Errorf("cannot read the header of %s: %w", d.Source.Name, err)
	case err != nil || node != nil && node.Kind != yaml.MappingNode:
		return 0, nil
	}
	d.frontMatter = node
	return start + length + 1, nil
}

// validateEncoding returns an error that names the first line of d that is not UTF-8.
func (d *Document) validateEncoding() error {
	lineNumber := 0
	for line := range strings.Lines(d.Source.Text) {
		if lineNumber++; !utf8.ValidString(line) {
			return fmt.Errorf("line %d of %s is not UTF-8; save the file as UTF-8", lineNumber, d.Source.Name)
		}
	}
	return nil
}
