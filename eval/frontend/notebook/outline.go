package notebook

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// addOutline numbers the headings in body if numberSections is set, and prepends a table of contents if
// includeContents is set.
func addOutline(body string, includeContents, numberSections bool) string {
	const maxContentsDepth = 3
	elementPattern := regexp.MustCompile(`<h([1-6])([^>]*)>(.*?)</h[1-6]>`)
	if !includeContents && !numberSections {
		return body
	}
	topLevel := 6
	for _, groups := range elementPattern.FindAllStringSubmatch(body, -1) {
		topLevel = min(topLevel, int(groups[1][0]-'0'))
	}
	var contents strings.Builder
	var counters [6]int
	sectionCount := 0
	body = elementPattern.ReplaceAllStringFunc(body, func(match string) string {
		groups := elementPattern.FindStringSubmatch(match)
		level, attributes, text := int(groups[1][0]-'0'), groups[2], groups[3]
		depth := level - topLevel
		if numberSections && !strings.Contains(attributes, "unnumbered") {
			counters[depth]++
			clear(counters[depth+1:])
			var numberParts []string
			for _, count := range counters[:depth+1] {
				numberParts = append(numberParts, strconv.Itoa(count))
			}
			text = strings.Join(numberParts, ".") + " " + text
		}
		sectionCount++
		if includeContents && depth < maxContentsDepth {
			fmt.Fprintf(&contents, "<a href=\"#section-%d\" style=\"margin-left: %dem\">%s</a>\n", sectionCount, depth,
				text)
		}
		return fmt.Sprintf(`<h%d%s><a id="section-%d"></a>%s</h%[1]d>`, level, attributes, sectionCount, text)
	})
	if contents.Len() == 0 {
		return body
	}
	return "<nav>\n" + contents.String() + "</nav>\n" + body
}
