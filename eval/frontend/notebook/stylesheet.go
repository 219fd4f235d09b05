package notebook

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A selector is the classes and ids of a compound CSS selector, each with its prefix "." or "#", in lower case.
type selector []string

func (s selector) matches(classes, ids []string) bool {
	return !slices.ContainsFunc(s, func(part string) bool {
		if part[0] == '#' {
			return !slices.Contains(ids, part[1:])
		}
		return !slices.Contains(classes, part[1:])
	})
}

var (
	// cssIgnoredPattern matches comments, statements such as @import, and @media blocks that are conditional.
	cssIgnoredPattern = compileLazily(`(?s)/\*.*?\*/|@[^{};]*;|` +
		`@media\s*(?:print|[^{}(]*\()[^{}]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}`)
	cssRulePattern = compileLazily(`([^{}]+)\{([^{}]*)\}`)
	// compoundSelectorPattern matches a selector without combinators or pseudo-classes.
	compoundSelectorPattern = compileLazily(`^\w*(?:[.#][\pL\pN_-]+)+$`)
	selectorPartPattern     = compileLazily(`[.#][^.#]+`)
)

// hasHidingDeclaration reports whether the CSS declarations hide an element.
func hasHidingDeclaration(declarations string) bool {
	declarations = strings.ToLower(strings.Join(strings.Fields(declarations), ""))
	return strings.Contains(declarations, "display:none") || strings.Contains(declarations, "visibility:hidden")
}

// findHidingSelectors returns the compound selectors whose elements stylesheet hides. It ignores their element names.
func findHidingSelectors(stylesheet string) (selectors []selector) {
	stylesheet = cssIgnoredPattern().ReplaceAllString(strings.ToLower(stylesheet), "")
	for _, rule := range cssRulePattern().FindAllStringSubmatch(stylesheet, -1) {
		for text := range strings.SplitSeq(rule[1], ",") {
			text = strings.TrimSpace(text)
			if !compoundSelectorPattern().MatchString(text) {
				continue
			}
			parts := selector(selectorPartPattern().FindAllString(text, -1))
			if hasHidingDeclaration(rule[2]) {
				selectors = append(selectors, parts)
			} else if strings.Contains(rule[2], "display") { // a later rule overrides an earlier one
				selectors = slices.DeleteFunc(selectors, func(s selector) bool { return slices.Equal(s, parts) })
			}
		}
	}
	return selectors
}

// readStylesheets returns the contents of the local files in the header's field css. It skips files that do not exist,
// as a browser does.
func (d *Document) readStylesheets() (string, error) {
	var stylesheet strings.Builder
	for _, section := range d.listSettingSections() {
		for _, path := range collectNames(findField(section, "css")) {
			if strings.Contains(path, "://") {
				continue
			}
			if !filepath.IsAbs(path) {
				path = filepath.Join(d.directory, path)
			}
			contents, err := os.ReadFile(path)
			if err != nil && !os.IsNotExist(err) {
				return "", fmt.Errorf("cannot read the stylesheet of %s: %w", d.Source.Name, err)
			}
			stylesheet.WriteString(string(contents) + "\n")
		}
	}
	return stylesheet.String(), nil
}
