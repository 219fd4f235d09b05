package notebook

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	htmlrenderer "github.com/yuin/goldmark/v2/renderer/html"
)

// A markdownConverter converts Pandoc's Markdown, with TeX formulas, to HTML.
type markdownConverter struct {
	parser   parser.Parser
	renderer htmlrenderer.Renderer
	// syntaxPattern matches the syntax that goldmark does not support or must not process. It also matches
	// code spans and escapes, in order to skip them.
	syntaxPattern                                  *regexp.Regexp
	tagPattern, cssLengthPattern, pipeTablePattern *regexp.Regexp
	// braceLinePattern matches a line that ends with a closing brace.
	// braceSyntaxPattern matches those that end with attributes or define a link.
	braceLinePattern, braceSyntaxPattern *regexp.Regexp
}

func newMarkdownConverter() markdownConverter {
	const tag = `</?(?P<tag>[a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*)?/?>`
	return markdownConverter{
		parser: parser.New(parser.WithAttribute(), parser.WithExtensions(
			extension.NewGFMParser(), extension.NewFootnoteParser(), extension.NewDefinitionListParser(),
		)),
		renderer: htmlrenderer.New(htmlrenderer.WithExtensions(
			extension.NewGFMHTMLRenderer(), extension.NewFootnoteHTMLRenderer(),
			extension.NewDefinitionListHTMLRenderer(),
		)),
		syntaxPattern: regexp.MustCompile("(?sm)" + strings.Join([]string{
			"```.*?```", "`[^`\n]*`", `\\[$<~^]`, `~~.+?~~`, `\[\^`,
			`https?://[^\s<>()]+`,
			`(?P<comment><!--.*?-->|<script.*?</script>|<style.*?</style>)`, tag,
			`\$\$(?P<display>.+?)\$\$`, `\\\[(?P<display>.+?)\\\]`,
			`(?P<display>\\begin\{(?:` + mathEnvironments + `)\*?\}.+?\\end\{(?:` + mathEnvironments + `)\*?\})`,
			`\$(?P<inline>[^\s$](?:[^$\n]*[^\s$\\])?)\$\B`, `\\\((?P<inline>.+?)\\\)`,
			`~(?P<sub>[\pL\pN,+-]+)~`, `\^(?P<sup>[\pL\pN,+-]+)\^`, `^(?P<division>:::[^\n]*)`,
			`^(?P<macro>\\(?:re)?newcommand[^\n]*)`, `(?P<unnumbered>\{-\})[ \t]*$`,
			`^(?P<comment>\\(?:newpage|pagebreak|clearpage|bigskip|medskip|smallskip|noindent))\b`,
			`(?P<image>!\[[^\n]*?\]\([^)\n]*\))\{(?:[^}\n]*width="?(?P<width>[^\s}"]+))?[^}\n]*\}`,
		}, "|")),
		tagPattern:       regexp.MustCompile(tag),
		braceLinePattern: regexp.MustCompile(`(?m)^.*\}[ \t\r]*$`),
		braceSyntaxPattern: regexp.MustCompile(
			`\{(?:\s*(?:[#.][^\s}]+|[\w:.-]+\s*=\s*(?:"[^"]*"|[^\s}]+)))*\s*\}\s*$|^\s*\[[^\]]+\]:`),
		cssLengthPattern: regexp.MustCompile(`^[0-9.]+(%|px|in|cm|mm|em|pt)$`),
		pipeTablePattern: regexp.MustCompile(`(?m)^(?:Table: (.*)\n\n)?(\|.*\|\n\|(?::?-+:?\|)+(?:\n\|.*\|)*)$`),
	}
}

// extractGroups returns the named groups of syntaxPattern in match.
func (m markdownConverter) extractGroups(match string) map[string]string {
	groups := map[string]string{}
	for i, text := range m.syntaxPattern.FindStringSubmatch(match) {
		groups[m.syntaxPattern.SubexpNames()[i]] += text
	}
	return groups
}

// toHTML converts prose to HTML. Raw HTML is removed, except for emphasis, line breaks and collapsed details. If
// isPrinted is set, prose is the output of code, and its HTML is escaped instead.
func (m markdownConverter) toHTML(prose string, isPrinted bool) string {
	var replacements []string // pairs of a placeholder and its HTML
	addPlaceholder := func(markup string) string {
		replacements = append(replacements, fmt.Sprintf("\ue000%d\ue001", len(replacements)), markup)
		return replacements[len(replacements)-2]
	}
	addBlockPlaceholder := func(markup string) string {
		placeholder := addPlaceholder(markup)
		replacements = append(replacements, "<p>"+placeholder+"</p>", markup)
		return "\n\n" + placeholder + "\n\n"
	}
	var closingTags []string // of the open divs
	var replaceMatch func(match string) string
	replaceMatch = func(match string) string {
		switch groups := m.extractGroups(match); {
		case isPrinted && match[0] == '<':
			return addPlaceholder(html.EscapeString(match))
		case groups["macro"] != "":
			return addPlaceholder(formatFormula("macro", groups["macro"]))
		case groups["display"] != "":
			return addPlaceholder(formatFormula("display", groups["display"]))
		case groups["inline"] != "":
			return addPlaceholder(formatFormula("inline", groups["inline"]))
		case groups["tag"] == "details" || groups["tag"] == "summary":
			return addBlockPlaceholder(match[:strings.Index(match, groups["tag"])] + groups["tag"] + ">")
		case slices.Contains(strings.Fields("br sub sup b i u em strong"), groups["tag"]):
			return addPlaceholder(match[:strings.Index(match, groups["tag"])] + groups["tag"] + ">")
		case groups["tag"] != "" || groups["comment"] != "":
			return ""
		case groups["sub"] != "":
			return addPlaceholder("<sub>" + groups["sub"] + "</sub>")
		case groups["sup"] != "":
			return addPlaceholder("<sup>" + groups["sup"] + "</sup>")
		case groups["unnumbered"] != "":
			return "{.unnumbered}"
		case groups["image"] != "":
			return addPlaceholder(`<span class="sized"`+m.formatWidthStyle(groups["width"])+">") +
				m.syntaxPattern.ReplaceAllStringFunc(groups["image"], replaceMatch) + addPlaceholder("</span>")
		case groups["division"] != "":
			return addBlockPlaceholder(convertDivFence(match, &closingTags))
		}
		return match
	}
	var markup strings.Builder
	source := []byte(m.protectLiteralBraces(m.syntaxPattern.ReplaceAllStringFunc(prose, replaceMatch),
		addPlaceholder("")))
	_ = m.renderer.Render(&markup, source, m.parser.Parse(source)) // a Builder cannot fail
	return strings.NewReplacer(replacements...).Replace(markup.String())
}

// protectLiteralBraces inserts placeholder after each line-final closing brace in
// markdown that is ordinary text. goldmark would otherwise parse the set in a
// heading such as "Clique {a, b}" as attributes without values, and remove it.
func (m markdownConverter) protectLiteralBraces(markdown, placeholder string) string {
	return m.braceLinePattern.ReplaceAllStringFunc(markdown, func(line string) string {
		if m.braceSyntaxPattern.MatchString(line) {
			return line
		}
		end := strings.LastIndexByte(line, '}') + 1
		return line[:end] + placeholder + line[end:]
	})
}

func formatFormula(class, tex string) string {
	return `<span class="math ` + class + `">` + html.EscapeString(tex) + "</span>"
}

// convertDivFence converts a Pandoc div fence, a line of colons. A fence with attributes opens a div, and one
// without closes it. closingTags is the stack of the end tags of the open divs.
func convertDivFence(fence string, closingTags *[]string) string {
	startTag, endTag := "<div>", "</div>"
	switch {
	case strings.Trim(fence, ": \t\r") == "":
		last := len(*closingTags) - 1
		if last >= 0 {
			endTag, *closingTags = (*closingTags)[last], (*closingTags)[:last]
		}
		return endTag
	case strings.Contains(fence, "callout") && strings.Contains(strings.ReplaceAll(fence, `"`, ""), "collapse=true"):
		startTag, endTag = `<details class="callout">`, "</details>"
	case strings.Contains(fence, "callout"):
		startTag = `<div class="callout">`
	}
	*closingTags = append(*closingTags, endTag)
	return startTag
}

// formatWidthStyle returns a style attribute for width, or "" if width is not a CSS length.
func (m markdownConverter) formatWidthStyle(width string) string {
	if !m.cssLengthPattern.MatchString(width) {
		return ""
	}
	return ` style="width: ` + width + `"`
}

// convertTables converts the pipe tables that kable printed in output to HTML, and applies convertText to the
// text between them.
func (m markdownConverter) convertTables(output string, convertText func(text string) string) string {
	var markup strings.Builder
	tables := m.pipeTablePattern.FindAllStringSubmatch(output, -1)
	for i, text := range m.pipeTablePattern.Split(output, -1) {
		if strings.TrimSpace(text) != "" {
			markup.WriteString(convertText(strings.Trim(text, "\n")))
		}
		if i < len(tables) {
			markup.WriteString(m.convertTable(tables[i][1], strings.Split(tables[i][2], "\n")))
		}
	}
	return markup.String()
}

// convertTable converts the rows of a pipe table to HTML. Cells are data, so they are escaped rather than
// parsed as Markdown, except for formulas.
func (m markdownConverter) convertTable(caption string, rows []string) string {
	splitCells := func(row string) []string { return strings.Split(row[1:len(row)-1], "|") }
	var markup strings.Builder
	markup.WriteString("<table>\n")
	if caption != "" {
		markup.WriteString("<caption>" + m.toHTML(caption, true) + "</caption>\n")
	}
	delimiters, element := splitCells(rows[1]), "th"
	for _, row := range slices.Delete(rows, 1, 2) {
		markup.WriteString("<tr>")
		for j, cell := range splitCells(row) {
			delimiter, alignment := delimiters[j%len(delimiters)], "left"
			if strings.HasSuffix(delimiter, ":") {
				alignment = "right"
				if delimiter[0] == ':' {
					alignment = "center"
				}
			}
			fmt.Fprintf(&markup, `<%s style="text-align:%s">%s</%[1]s>`, element, alignment, m.convertCell(cell))
		}
		markup.WriteString("</tr>\n")
		element = "td"
	}
	return markup.String() + "</table>\n"
}

func (m markdownConverter) convertCell(text string) string {
	text = strings.ReplaceAll(strings.TrimSpace(text), "&#124;", "|")
	groups := m.extractGroups(text)
	if groups["inline"] != "" && text == "$"+groups["inline"]+"$" {
		return formatFormula("inline", groups["inline"])
	}
	return html.EscapeString(text)
}
