package notebook

import (
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// A visibilityScanner finds the parts of Pandoc's Markdown that an HTML page does not show: comments, conditional
// content, hidden elements, metadata, and raw text for other formats.
type visibilityScanner struct {
	text            string
	frontMatter     *yaml.Node
	stylesheet      string // the CSS found so far
	hidingSelectors []selector
	isHidden        []bool // for each byte of text
	openDivs        []openDiv
	openSpans       []int // the offsets of the unclosed brackets in the paragraph
	// sectionLevel is the level of the heading of the hidden section that starts at sectionStart, or 0.
	sectionLevel, sectionStart int
}

type openDiv struct {
	start               int
	isHidden, hasMarkup bool // hasMarkup is false if the fences are removed
}

var (
	codeFencePattern = compileLazily("^[ \t>]*(?:(?:[-*+]|\\d+[.)]) +)?(```+|~~~+)\\s*([^`]*)$")
	divFencePattern  = compileLazily(`^([ \t>]*(?:(?:[-*+]|\d+[.)]) +)?):::+\s*(.*?)[\s:]*$`)
	headingPattern   = compileLazily(`^(#{1,6})\s.*?(\{[^{}]*\})?\s*$`)
	metadataPattern  = compileLazily(`^---[ \t]*\n((?:[\w-]+:|#)(?:.*\n)+?)(?:---|\.\.\.)[ \t]*(?:\n|$)`)
	attributePattern = compileLazily(`([^\s={}]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s}]*)))?`)
	startTagPattern  = compileLazily(`^<([a-zA-Z][\w-]*)((?:\s(?:"[^"]*"|'[^']*'|[^<>])*)?)>`)
	formulaPattern   = compileLazily(`^(?:\$\$(?:.|\n.)+?\n?\$\$|\$[^\s$](?:[^$\n]*[^\s$\\])?\$\B|\\\(.+?\\\)|` +
		`\\\[(?:.|\n.)+?\n?\\\]|\\(?:re)?newcommand.*)`)
	texCommandPattern = compileLazily(`^\\([a-zA-Z]+)\*?(?:\[[^\]\n]*\])?\{([^{}]*)`)
)

// findHiddenBytes reports for each byte of text whether it is hidden. frontMatter is for conditions on metadata.
// The rules of stylesheet, and of the style elements in text, apply to all of text.
func findHiddenBytes(text string, frontMatter *yaml.Node, stylesheet string) []bool {
	s := &visibilityScanner{text: text, frontMatter: frontMatter, stylesheet: stylesheet}
	s.scan()
	selectors := findHidingSelectors(s.stylesheet)
	if len(selectors) > 0 {
		s = &visibilityScanner{text: text, frontMatter: frontMatter, hidingSelectors: selectors}
		s.scan()
	}
	return s.isHidden
}

// scan sets s.isHidden.
func (s *visibilityScanner) scan() {
	text := s.text
	s.isHidden = make([]bool, len(text))
	for offset := 0; offset < len(text); {
		end := offset
		if offset == 0 || text[offset-1] == '\n' {
			end = s.scanBlock(offset)
		}
		if end == offset {
			end = s.scanInline(offset)
		}
		offset = end
	}
	for _, div := range s.openDivs {
		if div.isHidden {
			s.hide(div.start, len(text))
		}
	}
	if s.sectionLevel > 0 {
		s.hide(s.sectionStart, len(text))
	}
}

// hide marks the bytes [start, end), and returns end.
func (s *visibilityScanner) hide(start, end int) int {
	for i := start; i < end; i++ {
		s.isHidden[i] = true
	}
	return end
}

// scanBlock handles the block syntax on the line at start, and returns its end, or start if there is none.
func (s *visibilityScanner) scanBlock(start int) int {
	line, _, _ := strings.Cut(s.text[start:], "\n")
	end := start + len(line)
	if strings.TrimSpace(line) == "" {
		s.openSpans = nil
		return start
	}
	groups := codeFencePattern().FindStringSubmatch(line)
	if groups != nil {
		return s.scanCodeBlock(start, end, groups[1], strings.TrimSpace(groups[2]))
	}
	if groups := divFencePattern().FindStringSubmatch(line); groups != nil {
		s.scanDivFence(start+len(groups[1]), end, groups[1] != "", groups[2])
		return end
	}
	if groups := headingPattern().FindStringSubmatch(line); groups != nil {
		if len(groups[1]) <= s.sectionLevel {
			s.hide(s.sectionStart, start)
			s.sectionLevel = 0
		}
		if s.sectionLevel == 0 && !strings.Contains(line, "]"+groups[2]) && s.hasHidingAttributes(groups[2]) {
			s.sectionLevel, s.sectionStart = len(groups[1]), start
		}
	}
	if start < 2 || s.text[start-2] == '\n' {
		groups := metadataPattern().FindStringSubmatch(s.text[start:])
		if groups != nil {
			if node, err := parseYAML(groups[1]); err == nil && node != nil && node.Kind == yaml.MappingNode {
				return s.hide(start, start+len(groups[0]))
			}
		}
	}
	return start
}

// scanCodeBlock returns the end of the block whose opening line is [start, lineEnd).
func (s *visibilityScanner) scanCodeBlock(start, lineEnd int, fence, info string) int {
	format, isRaw := parseRawFormat(info)
	isHidden := isRaw && !isHTMLFormat(format) || strings.HasPrefix(info, "{") && s.hasHidingAttributes(info)
	end := lineEnd
	for line := range strings.Lines(s.text[lineEnd:]) {
		end += len(line)
		trimmed := strings.Trim(line, " \t>\n")
		if !strings.HasPrefix(trimmed, fence) ||
			strings.Trim(trimmed, fence[:1]) != "" {
			continue
		}
		if isHidden {
			s.hide(start, end)
		} else if isRaw {
			s.hide(end-len(line), end)
			return s.hide(start, lineEnd)
		}
		return end
	}
	if isHidden {
		return s.hide(start, end)
	}
	return lineEnd
}

func parseRawFormat(attributes string) (format string, isRaw bool) {
	format, isRaw = strings.CutPrefix(strings.ReplaceAll(attributes, " ", ""), "{=")
	return strings.TrimSuffix(format, "}"), isRaw
}

func isHTMLFormat(format string) bool {
	return slices.Contains([]string{"html", "html4", "html5", "html:js"}, strings.ToLower(format))
}

func (s *visibilityScanner) scanDivFence(start, end int, isNested bool, attributes string) {
	div := openDiv{start: start, hasMarkup: !isNested}
	if attributes != "" {
		if !strings.HasPrefix(attributes, "{") {
			attributes = "." + attributes
		}
		div.isHidden = s.hasHidingAttributes(attributes)
		s.openDivs = append(s.openDivs, div)
	} else if last := len(s.openDivs) - 1; last >= 0 {
		div, s.openDivs = s.openDivs[last], s.openDivs[:last]
		if div.isHidden {
			start = div.start
		}
	}
	if div.isHidden || !div.hasMarkup {
		s.hide(start, end)
	}
}

// scanInline handles the inline syntax at start, and returns its end.
func (s *visibilityScanner) scanInline(start int) int {
	text := s.text[start:]
	switch text[0] {
	case '`':
		return s.scanCodeSpan(start)
	case '<':
		return s.scanHTML(start)
	case '$', '\\':
		formula := formulaPattern().FindString(text)
		if formula != "" {
			return start + len(formula)
		}
		if text[0] == '\\' {
			return s.scanTeX(start)
		}
	case '[':
		s.openSpans = append(s.openSpans, start)
	case ']':
		last := len(s.openSpans) - 1
		if last >= 0 {
			spanStart := s.openSpans[last]
			s.openSpans = s.openSpans[:last]
			s.scanSpanAttributes(spanStart, start+1)
		}
	}
	return start + 1
}

// readAttributes returns the attributes at offset with their braces, or "".
func (s *visibilityScanner) readAttributes(offset int) string {
	if !strings.HasPrefix(s.text[offset:], "{") {
		return ""
	}
	return s.text[offset : offset+strings.IndexByte(s.text[offset:], '}')+1]
}

// scanSpanAttributes handles the attributes after the brackets [start, end), or after the target of that link.
func (s *visibilityScanner) scanSpanAttributes(start, end int) {
	isLink := strings.HasPrefix(s.text[end:], "(")
	if isLink {
		end += strings.IndexByte(s.text[end:], ')') + 1
	}
	switch attributes := s.readAttributes(end); {
	case s.hasHidingAttributes(attributes):
		if isLink && start > 0 && s.text[start-1] == '!' {
			start--
		}
		s.hide(start, end+len(attributes))
	case !isLink && (strings.HasPrefix(attributes, "{.") || strings.Contains(attributes, "=")):
		s.hide(start, start+1)
		s.hide(end-1, end+len(attributes))
	}
}

func (s *visibilityScanner) scanCodeSpan(start int) int {
	countBackticks := func(offset int) int { return len(s.text[offset:]) - len(strings.TrimLeft(s.text[offset:], "`")) }
	length := countBackticks(start)
	for offset := start + length; offset < len(s.text) && !strings.HasPrefix(s.text[offset:], "\n\n"); {
		count := countBackticks(offset)
		offset += max(count, 1)
		if count != length {
			continue
		}
		attributes := s.readAttributes(offset)
		format, isRaw := parseRawFormat(attributes)
		if isRaw && isHTMLFormat(format) {
			s.hide(offset-length, offset+len(attributes))
			return s.hide(start, start+length)
		}
		if isRaw || s.hasHidingAttributes(attributes) {
			return s.hide(start, offset+len(attributes))
		}
		return offset
	}
	return start + length
}

// scanHTML hides the comment or the hidden element at start.
func (s *visibilityScanner) scanHTML(start int) int {
	text := s.text[start:]
	if strings.HasPrefix(text, "<!--") {
		length := strings.Index(text[2:], "-->")
		if length >= 0 {
			return s.hide(start, start+2+length+len("-->"))
		}
	}
	groups := startTagPattern().FindStringSubmatch(text)
	if groups == nil {
		return start + 1
	}
	name := strings.ToLower(groups[1])
	if css, _, isClosed := strings.Cut(text[len(groups[0]):], "</"+groups[1]); name == "style" && isClosed {
		if !strings.Contains(groups[2], "print") {
			s.stylesheet += css + "\n"
		}
		return start + len(groups[0]) + len(css)
	}
	if name != "template" && name != "noscript" && !s.hasHidingAttributes(groups[2]) {
		return start + 1
	}
	if slices.Contains([]string{"img", "br", "hr", "input"}, name) || strings.HasSuffix(groups[2], "/") {
		return s.hide(start, start+len(groups[0]))
	}
	depth := 0
	for _, match := range compileLazily(`(?i)<(/?)`+name+`(?:\s[^<>]*)?>`)().FindAllStringSubmatchIndex(text, -1) {
		depth += 1 - 2*(match[3]-match[2])
		if depth == 0 {
			return s.hide(start, start+match[1])
		}
	}
	return s.hide(start, len(s.text))
}

// mathEnvironments is the alternation of the TeX environments that are formulas.
const mathEnvironments = "align|alignat|equation|eqnarray|gather|multline"

// scanTeX hides the TeX environment, or the command with arguments, at start. It skips formulas and escapes.
func (s *visibilityScanner) scanTeX(start int) int {
	text := s.text[start:]
	groups := texCommandPattern().FindStringSubmatch(text)
	if groups == nil || groups[1] == "ref" || groups[1] == "eqref" {
		return min(start+2, len(s.text))
	}
	if groups[1] == "begin" {
		body, _, isClosed := strings.Cut(text, `\end{`+groups[2]+"}")
		if !isClosed {
			return start + 2
		}
		end := start + len(body) + len(`\end{`+groups[2]+"}")
		if slices.Contains(strings.Split(mathEnvironments, "|"), strings.TrimSuffix(groups[2], "*")) {
			return end
		}
		return s.hide(start, end)
	}
	for i, depth := len(groups[0]), 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 && !strings.HasPrefix(text[i+1:], "{") {
				return s.hide(start, start+i+1)
			}
		}
	}
	return start + 2
}

// hasHidingAttributes reports whether an element with attributes, in the syntax of Pandoc or HTML, is hidden.
func (s *visibilityScanner) hasHidingAttributes(attributes string) bool {
	var classes, ids []string
	meetsConditions := true
	for _, groups := range attributePattern().FindAllStringSubmatch(attributes, -1) {
		name, text := strings.TrimPrefix(strings.ToLower(groups[1]), "data-"), groups[2]+groups[3]+groups[4]
		polarity, subject, _ := strings.Cut(name, "-")
		switch {
		case strings.HasPrefix(name, "."):
			classes = append(classes, name[1:])
		case name == "class":
			classes = append(classes, strings.Fields(strings.ToLower(text))...)
		case strings.HasPrefix(name, "#"):
			ids = append(ids, name[1:])
		case name == "id":
			ids = append(ids, strings.ToLower(text))
		case name == "hidden":
			return true
		case name == "style":
			if hasHidingDeclaration(text) {
				return true
			}
		case polarity == "when" || polarity == "unless":
			meetsConditions = meetsConditions && s.testCondition(subject, text) == (polarity == "when")
		}
	}
	return slices.Contains(classes, "hidden") || slices.Contains(classes, "d-none") ||
		slices.ContainsFunc(s.hidingSelectors, func(rule selector) bool { return rule.matches(classes, ids) }) ||
		slices.Contains(classes, "content-hidden") && meetsConditions ||
		slices.Contains(classes, "content-visible") && !meetsConditions
}

// testCondition evaluates Quarto's when-format, when-profile or when-meta, of which subject is the last word.
func (s *visibilityScanner) testCondition(subject, text string) bool {
	switch subject {
	case "format":
		return isHTMLFormat(text)
	case "profile":
		return slices.Contains(strings.Split(os.Getenv("QUARTO_PROFILE"), ","), text)
	}
	node := s.frontMatter
	for key := range strings.SplitSeq(text, ".") {
		node = findField(node, key)
	}
	var isTrue bool
	return node != nil && node.Decode(&isTrue) == nil && isTrue
}
