package notebook

import (
	"cmp"
	"slices"
	"strings"
)

// A snippet is a part of a page that R code receives as Markdown: the argument of the chunk hook, or the result of
// knit_child. Where the code writes it back unchanged, the page uses the original segments.
type snippet struct {
	markdown string // without leading and trailing newlines
	segments []segment
}

func newSnippet(segments []segment) snippet {
	var markdown strings.Builder
	for _, s := range segments {
		markdown.WriteString(cmp.Or(s.source, s.text))
	}
	return snippet{strings.Trim(markdown.String(), "\n"), segments}
}

// restoreIn splits s where whole lines equal n.markdown, and inserts n.segments there.
func (n snippet) restoreIn(s segment) (segments []segment) {
	if n.markdown == "" || !strings.Contains(s.text, n.markdown) {
		return []segment{s}
	}
	text, separator := "\n"+s.text+"\n", segment{text: "\n"}
	for {
		before, after, isFound := strings.Cut(text, "\n"+n.markdown+"\n")
		if !isFound && segments == nil {
			return []segment{s}
		}
		if strings.TrimSpace(before) != "" {
			segments = append(segments, segment{kind: s.kind, text: before}, separator)
		}
		if !isFound {
			return segments
		}
		segments = append(append(append(segments, separator), n.segments...), separator, separator)
		text = "\n" + after
	}
}

// restoreChildren replaces the results of knit_child in printed Markdown and inline values by their segments.
func (p *Page) restoreChildren() {
	for _, child := range slices.Backward(p.children) { // a document is completed after those that it contains
		var segments []segment
		for _, s := range p.segments {
			if s.kind == proseText {
				segments = append(segments, s)
			} else {
				segments = append(segments, child.restoreIn(s)...)
			}
		}
		p.segments = segments
	}
}
