package notebook

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval/value"
)

var yamlKeyPattern = compileLazily(`^\s*(?:#.*\n\s*)*[^ :=]+:\s`)

// parseOptions sets c.options and c.label from c's header and #| lines, which take precedence. number is used in
// the label of an unnamed chunk.
func (c *chunk) parseOptions(number int) {
	c.options = parseHeaderOptions(c.header)
	if !strings.EqualFold(c.engine, "r") {
		c.options = mergeOptions(c.options, value.Named("engine", value.Str(c.engine)))
	}
	if yamlKeyPattern().MatchString(c.optionLines) {
		node, err := parseYAML(c.optionLines)
		if err != nil {
			panic(value.Errorf("cannot read the chunk's #| options: %v", err))
		}
		c.options = mergeOptions(c.options, convertYAMLOptions(node)...)
	} else {
		c.options = mergeOptions(c.options, parseHeaderOptions(c.optionLines)...)
	}
	c.label = fmt.Sprintf("unnamed-chunk-%d", number)
	for _, name := range [...]string{"id", "label"} {
		label := findOption(c.options, name)
		if value.IsLanguage(label) {
			c.label = strings.ReplaceAll(value.DeparseFirstLine(label), " ", "")
		} else if label.Len() == 1 {
			c.label = value.AsStrings(label)[0]
		}
	}
	c.options = mergeOptions(c.options, value.Named("label", value.Str(c.label)))
}

// parseHeaderOptions parses header, such as `label, echo = FALSE`, into unevaluated options.
func parseHeaderOptions(header string) (options []value.Arg) {
	arguments := strings.ToValidUTF8(strings.Trim(header, " \t\n,"), "\ufffd")
	firstField, remainingFields, _ := strings.Cut(arguments, ",")
	if firstField != "" && !strings.Contains(firstField, "=") && !strings.ContainsAny(firstField[:1], `'"`) {
		arguments = value.Quote(strings.TrimSpace(firstField), '"') + "," + remainingFields // it need not be valid R
	}
	expressions, err := value.Parse("chunk options", "list("+arguments+"\n)")
	if err != nil || len(expressions) != 1 {
		panic(value.Errorf("cannot read the chunk options {r %s}", header))
	}
	for _, option := range expressions[0].(*value.Call).Args {
		if option.Value == nil || value.DeparseFirstLine(option.Value) == "" {
			continue
		}
		if option.Name == "" && findOption(options, "label") != value.Null {
			panic(value.Errorf("every chunk option but the label must be named, in {r %s}", header))
		}
		if option.Name == "" {
			option.Name = "label"
		}
		options = mergeOptions(options, option)
	}
	return options
}

// findOption returns the value for name in options, or Null.
func findOption(options []value.Arg, name string) value.Value {
	for _, option := range options {
		if option.Name == name {
			return option.Value
		}
	}
	return value.Null
}

// mergeOptions returns a copy of options in which overrides replace those of the same name, or are appended.
func mergeOptions(options []value.Arg, overrides ...value.Arg) []value.Arg {
	options = slices.Clone(options)
	for _, override := range overrides {
		i := slices.IndexFunc(options, func(option value.Arg) bool { return option.Name == override.Name })
		if i >= 0 {
			options[i] = override
		} else {
			options = append(options, override)
		}
	}
	return options
}
