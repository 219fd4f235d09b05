package notebook

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"chordal/eval"
	"chordal/eval/value"
)

// findField returns the value for key in mapping, or nil. Dots, underscores (R Markdown) and hyphens (Quarto)
// in keys are equivalent.
func findField(mapping *yaml.Node, key string) *yaml.Node {
	hyphenate := strings.NewReplacer(".", "-", "_", "-").Replace
	for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if hyphenate(mapping.Content[i].Value) == hyphenate(key) {
			return mapping.Content[i+1]
		}
	}
	return nil
}

// parseYAML returns the root node of text, or nil if the document is empty.
func parseYAML(text string) (*yaml.Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(strings.ToValidUTF8(text, "\ufffd")), &document); err != nil ||
		len(document.Content) == 0 {
		return nil, err
	}
	return document.Content[0], nil
}

// listSettingSections returns the mappings of the YAML header that hold settings: those for HTML, then those for all
// formats.
func (d *Document) listSettingSections() []*yaml.Node {
	frontMatter := d.frontMatter
	htmlFormat := findField(findField(frontMatter, "format"), "html")
	return []*yaml.Node{
		findField(htmlFormat, "execute"), htmlFormat, findField(frontMatter, "execute"),
		findField(findField(frontMatter, "output"), "html_document"), frontMatter,
	}
}

// findSetting returns the first scalar for name in the YAML header's sections, or nil.
func (d *Document) findSetting(name string) *yaml.Node {
	for _, section := range d.listSettingSections() {
		node := findField(section, name)
		if node != nil && node.Kind == yaml.ScalarNode {
			return node
		}
	}
	return nil
}

// applySettings copies the chunk defaults and knitr settings of the YAML header to opts_chunk and opts_knit.
func (d *Document) applySettings(in *eval.Interp) {
	k := in.State[knitState]()
	var defaults optionList
	for name := range strings.FieldsSeq("eval echo include error results output warning message fig.width fig.height " +
		"fig.asp fig.show fig.keep fig.cap out.width") {
		node := d.findSetting(name)
		if node != nil {
			defaults = append(defaults, value.Named(name, fromYAML(node)))
		}
	}
	if d.isQuarto() && defaults.has("warning") && !defaults.has("message") {
		defaults = append(defaults, value.Named("message", defaults.get("warning")))
	}
	k.setStore("opts_chunk", mergeOptions(k.getStore("opts_chunk"), defaults...))
	for _, section := range []*yaml.Node{d.frontMatter, findField(findField(d.frontMatter, "format"), "html")} {
		for _, name := range [...]string{"opts_chunk", "opts_knit"} {
			options := convertYAMLOptions(findField(findField(section, "knitr"), name))
			for i, option := range options {
				options[i].Value = in.Eval(option.Value, in.Global)
			}
			k.setStore(name, mergeOptions(k.getStore(name), options...))
		}
	}
}

// convertYAMLOptions returns the fields of mapping as unevaluated options, with dots for the hyphens in their names.
func convertYAMLOptions(mapping *yaml.Node) (options []value.Arg) {
	if mapping == nil || mapping.Kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(mapping.Content, 2) {
		options = append(options, value.Named(strings.ReplaceAll(pair[0].Value, "-", "."), fromYAML(pair[1])))
	}
	return options
}

func (d *Document) isEnabled(name string) bool {
	var isEnabled bool
	node := d.findSetting(name)
	return node != nil && node.Decode(&isEnabled) == nil && isEnabled
}

// collectNames returns the text of a scalar node, or the name of each author in a list.
func collectNames(node *yaml.Node) []string {
	switch {
	case node == nil:
		return nil
	case node.Kind == yaml.SequenceNode:
		return slices.Concat(value.Map(node.Content, collectNames)...)
	case node.Kind == yaml.MappingNode:
		return collectNames(findField(node, "name"))
	}
	return []string{node.Value}
}

// fromYAML converts node to an R value, or to an expression if it contains the tag !expr or !r.
func fromYAML(node *yaml.Node) value.Value {
	var boolean bool
	var number float64
	switch {
	case node == nil || node.Tag == "!!null":
		return value.Null
	case node.Tag == "!expr" || node.Tag == "!r":
		return value.Must(value.Parse("YAML", "("+node.Value+"\n)"))[0]
	case node.Tag == "!!merge": // the scalar <<, which Decode accepts as any type
		return value.Str(node.Value)
	case node.Kind == yaml.AliasNode:
		panic(value.Errorf("YAML aliases such as *%s are not provided", node.Value))
	case node.Kind == yaml.SequenceNode:
		items := value.PositionalArgs(value.Map(node.Content, fromYAML)...)
		if containsExpression(items) {
			return value.NewCall("c", items...)
		}
		return value.Unlist(value.NewList(items...), false, false)
	case node.Kind == yaml.MappingNode:
		return mappingToList(node, fromYAML)
	case node.Style == 0 && len(node.Value) > 1 && node.Decode(&boolean) == nil: // y and n are strings
		return value.Lgl(boolean)
	case node.Decode(&number) != nil:
		return value.Str(node.Value)
	case node.Tag == "!!int" && number == float64(int32(number)):
		return value.Int(int(number))
	}
	return value.Num(number)
}

func mappingToList(mapping *yaml.Node, convert func(*yaml.Node) value.Value) value.Value {
	var fields []value.Arg
	for pair := range slices.Chunk(mapping.Content, 2) {
		fields = append(fields, value.Named(pair[0].Value, convert(pair[1])))
	}
	if containsExpression(fields) {
		return value.NewCall("list", fields...)
	}
	return value.NewList(fields...)
}

func containsExpression(fields []value.Arg) bool {
	return slices.ContainsFunc(fields, func(field value.Arg) bool { return value.IsLanguage(field.Value) })
}

// defineParams assigns the global list params, if the YAML header has that field.
func (d *Document) defineParams(in *eval.Interp) {
	params := findField(d.frontMatter, "params")
	if params != nil && params.Kind == yaml.MappingNode {
		in.Global.Set("params", in.Eval(mappingToList(params, func(param *yaml.Node) value.Value {
			return fromYAML(cmp.Or(findField(param, "value"), param))
		}), in.Global))
	}
}
