package help

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/value"
)

func formatUsage(b eval.Builtin, indent, width int) string {
	if b.Value != nil {
		return format.Spaces(indent) + b.Name
	}
	formatCall := func(name, params string) string {
		return format.WrapWithPrefix(format.Spaces(indent), name+"("+params+")", indent+4, width)
	}
	lines := []string{formatCall(value.Backquote(b.Name), b.Params)}
	for _, variant := range b.Variants {
		lines = append(lines, formatCall(variant.Name, variant.Params))
	}
	return strings.Join(lines, "\n")
}

// describeRestrictions returns a sentence for b's inert parameters and one for its unsupported ones, if it has any.
func describeRestrictions(b eval.Builtin) (sentences []string) {
	inert, unsupported := b.Inert, b.Unsupported
	for _, variant := range b.Variants {
		inert, unsupported = inert+" "+variant.Inert, unsupported+" "+variant.Unsupported
	}
	addSentence := func(prefix, list string) {
		params := slices.DeleteFunc(strings.Fields(list), func(param string) bool { return param == "..." })
		if len(params) > 0 {
			sentences = append(sentences, prefix+strings.Join(value.AsStrings(value.Unique(value.Of(params))), ", ")+
				".")
		}
	}
	addSentence("Accepted without effect: ", inert)
	addSentence("Accepted only at the default: ", unsupported)
	return sentences
}

func indentLines(text string) string {
	return "  " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ")
}

// formatPage returns the terminal help page of b and its methods, wrapped to width.
func formatPage(b eval.Builtin, methods []eval.Builtin, width int) string {
	width = min(width, 100)
	parts := []string{b.Name + " (" + b.Package + ")", formatUsage(b, 2, width)}
	for _, paragraph := range append(strings.Split(b.Help, "\n\n"), describeRestrictions(b)...) {
		parts = append(parts, format.WrapWithPrefix("", paragraph, 0, width))
	}
	if b.Aliases != nil {
		parts = append(parts, format.WrapWithPrefix("Also: ", strings.Join(b.Aliases, ", "), 2, width))
	}
	// The page of a generic with no default and at most 3 methods includes the methods' pages.
	if b.Fn == nil && len(methods) <= 3 {
		for _, method := range methods {
			parts = append(parts, strings.TrimSpace(formatPage(method, nil, width)))
		}
	} else if len(methods) > 0 {
		parts = append(
			parts, format.WrapWithPrefix("Methods, each with its own help: ",
				strings.Join(value.Map(methods, func(m eval.Builtin) string { return m.Name }), ", "), 2, width))
	}
	if b.Example != "" {
		parts = append(parts, "Example:\n"+indentLines(b.Example))
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// GenerateReference returns the pages of docs/reference, by file name.
func GenerateReference(modules []*eval.Module) map[string]string {
	const width, notice = 100, "<!-- Generated from the built-in tables: go test . -run Reference -update -->\n\n"
	escaper := strings.NewReplacer(`\`, `\\`, "<", `\<`, "*", `\*`, "_", `\_`, "$", `\$`, "[", `\[`, "~", `\~`)
	pages := map[string]string{"README.md": notice +
		"# Reference\n\nAt the prompt, `?name` shows the same entries.\n\n"}
	for _, module := range modules {
		var text strings.Builder
		fmt.Fprintf(&text, "%s# %s\n", notice, module.Title)
		for _, b := range listEntries(module) {
			fmt.Fprintf(&text, "\n## `%s`\n\n```r\n%s\n```\n\n%s\n", b.Name, formatUsage(b, 0, width),
				escaper.Replace(b.Help))
			for _, sentence := range describeRestrictions(b) {
				fmt.Fprintf(&text, "\n%s\n", escaper.Replace(sentence))
			}
			if b.Package != module.Package {
				fmt.Fprintf(&text, "\nPackage: %s.\n", b.Package)
			}
			if b.Aliases != nil {
				fmt.Fprintf(&text, "\nAlso: `%s`.\n", strings.Join(b.Aliases, "`, `"))
			}
			if b.Example != "" {
				fmt.Fprintf(&text, "\n```r\n%s\n```\n", strings.TrimSpace(b.Example))
			}
		}
		pages[module.Name+".md"] = text.String()
		pages["README.md"] += fmt.Sprintf("- [%s](%s.md)\n", module.Title, module.Name)
	}
	return pages
}
