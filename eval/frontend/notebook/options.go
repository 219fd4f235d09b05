package notebook

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/plot"
	"chordal/eval/value"
)

// optionPrefix is the prefix of the chunk defaults in options(), as in knitr.
const optionPrefix = "knitr.chunk."

// An indexFilter selects all of a chunk's expressions, figures or conditions, none, or those given by R indexes, as
// in echo = -1.
type indexFilter struct {
	selectsAll bool
	indexes    []int
}

func (f indexFilter) includes(index int) bool {
	if slices.ContainsFunc(f.indexes, func(i int) bool { return i < 0 }) {
		return !slices.Contains(f.indexes, -index)
	}
	return f.selectsAll || slices.Contains(f.indexes, index)
}

func (f indexFilter) isEmpty() bool { return !f.selectsAll && f.indexes == nil }

// An errorMode is the response to an error in a chunk. The values are those of a numeric option error.
type errorMode int

const (
	continueChunk errorMode = iota
	stopChunk
	stopDocument
)

// chunkOptions control the evaluation and output of one chunk.
type chunkOptions struct {
	values                         optionList
	indent                         string
	eval, echo, warnings, messages indexFilter
	onError                        errorMode
	include, showResults           bool
	asIs                           bool       // the output is Markdown
	figureSize                     plot.Point // zero for the default size
}

// newScriptOptions returns the fixed options of a plain script.
func newScriptOptions() *chunkOptions {
	all := indexFilter{selectsAll: true}
	return &chunkOptions{
		eval: all, echo: all, warnings: all, messages: all, onError: stopDocument, include: true, showResults: true,
	}
}

// An optionList holds named options, in the order of their evaluation.
type optionList []value.Arg

func (l optionList) get(name string) value.Value { return findOption(l, name) }

func (l optionList) has(name string) bool { return l.get(name) != value.Null }

func (l optionList) toList() value.Value { return value.NewList(l...) }

// isDeferredOption reports whether the option name is evaluated after its chunk.
func (k *knitState) isDeferredOption(name string) bool {
	return slices.Contains(value.AsStrings(k.getStore("opts_knit").get("eval.after")), name)
}

// resolveOptions returns the options of c: the defaults, overridden by the templates that opts.label names, and then
// by c's own. They are evaluated, except for the deferred ones, and passed through the option hooks.
func (k *knitState) resolveOptions(in *eval.Interp, c *chunk) optionList {
	defaults, localOptions := k.getStore("opts_chunk"), slices.Clone(c.options)
	for _, option := range newDefaultStore("opts_chunk") {
		v := in.Option(optionPrefix + option.Name)
		if v != value.Null &&
			value.Identical(defaults.get(option.Name), option.Value) {
			defaults = mergeOptions(defaults, value.Named(option.Name, v))
		}
	}
	options := optionList(mergeOptions(defaults, localOptions...))
	k.setStore("opts_current", options)
	templates, references := k.evaluate(in, options.get("opts.label")), k.evaluate(in, options.get("ref.label"))
	if templates == value.Null && value.Inherits(references, "AsIs") || value.Identical(templates, value.Lgl(true)) {
		templates = references
	}
	for _, label := range value.AsStrings(templates) {
		target := k.chunksByLabel[label]
		if target != nil {
			defaults = mergeOptions(defaults, target.options...)
		}
		defaults = mergeOptions(defaults, value.Fields(k.getStore("opts_template").get(label))...)
	}
	options = mergeOptions(mergeOptions(defaults, localOptions...), value.Named("opts.label", templates),
		value.Named("ref.label", references))
	for _, alias := range value.Fields(k.getStore("opts_knit").get("aliases")) {
		if options.has(alias.Name) {
			options = mergeOptions(options,
				value.Named(strings.Join(value.AsStrings(alias.Value), ""), options.get(alias.Name)))
		}
	}
	for i, option := range options {
		if !k.isDeferredOption(option.Name) {
			options[i].Value = k.evaluate(in, option.Value)
		}
	}
	return options
}

// applyOptionHooks passes options through each function of opts_hooks whose option is not NULL.
func (k *knitState) applyOptionHooks(in *eval.Interp, options optionList) optionList {
	for _, hook := range k.getStore("opts_hooks") {
		if hook.Value == value.Null || !options.has(hook.Name) {
			continue
		}
		result := callHook(in, hook, value.Arg{Value: options.toList()})
		if _, isList := result.(*value.List); !isList {
			panic(value.Errorf("the option hook '%s' must return the list of options", hook.Name))
		}
		options = value.Fields(result)
	}
	return options
}

func callHook(in *eval.Interp, hook value.Arg, args ...value.Arg) value.Value {
	return in.ApplyAs(value.NewCall(hook.Name), hook.Value, args, in.Global)
}

// runChunkHooks calls each chunk hook whose option is not NULL, and returns the text that they return. They run
// in the order of options before the chunk, and in reverse order after it.
func (k *knitState) runChunkHooks(in *eval.Interp, options optionList, isBefore bool) (markdown string) {
	hooks := value.Map(options, func(option value.Arg) value.Arg {
		return value.Named(option.Name, k.getStore("knit_hooks").get(option.Name))
	})
	if !isBefore {
		slices.Reverse(hooks)
	}
	for _, hook := range hooks {
		closure, isClosure := hook.Value.(*value.Closure)
		if !isClosure || !options.has(hook.Name) || slices.Contains(outputHookNames, hook.Name) {
			continue
		}
		paramNames := value.Names(callHook(in, value.Named("formals", in.MustFindFunction("formals", in.Base)),
			value.Arg{Value: closure}))
		args := slices.DeleteFunc([]value.Arg{
			value.Named("before", value.Lgl(isBefore)), value.Named("options", options.toList()),
			value.Named("envir", k.getEnvironment(in)), value.Named("name", value.Str(hook.Name)),
		}, func(arg value.Arg) bool {
			return !slices.Contains(paramNames, arg.Name) && !slices.Contains(paramNames, "...")
		})
		result := callHook(in, hook, args...)
		if result.Type() == value.CharacterType {
			markdown += strings.Join(value.AsStrings(result), "")
		}
	}
	return markdown
}

func (l optionList) readBool(name string, defaultValue bool) bool {
	v := l.get(name)
	if value.IsAtomic(v) && v.Len() == 1 && value.AsBools(v)[0] != value.NABool {
		return value.AsBools(v)[0] == value.True
	}
	return defaultValue
}

func (l optionList) readString(name string) string {
	return strings.Join(value.AsStrings(l.get(name)), "")
}

func (l optionList) isNumeric(name string) bool {
	return l.get(name).Type() == value.DoubleType || l.get(name).Type() == value.IntegerType
}

// readFilter reads indexes, or FALSE. As in knitr, any other value selects everything.
func (l optionList) readFilter(name string) indexFilter {
	v := l.get(name)
	if l.isNumeric(name) {
		return indexFilter{indexes: append([]int{}, value.AsInts(v)...)}
	}
	return indexFilter{selectsAll: v.Type() != value.LogicalType || l.readBool(name, true)}
}

// readConditionFilter is readFilter for the option warning or message, where NA also selects nothing.
func (l optionList) readConditionFilter(name string) indexFilter {
	if !l.readBool("include", true) || !l.readBool("output", true) ||
		l.get(name).Type() == value.LogicalType && !l.readBool(name, false) {
		return indexFilter{}
	}
	return l.readFilter(name)
}

func (l optionList) readChunkOptions() *chunkOptions {
	options := &chunkOptions{
		values: l, eval: l.readFilter("eval"), echo: l.readFilter("echo"), include: l.readBool("include", true),
		warnings: l.readConditionFilter("warning"), messages: l.readConditionFilter("message"), onError: stopDocument,
		asIs: l.readString("results") == "asis" || l.readString("output") == "asis", figureSize: l.readFigureSize(),
	}
	options.showResults = options.include && l.readString("results") != "hide" && l.readBool("results", true) &&
		l.readBool("output", true)
	if l.isNumeric("error") && l.get("error").Len() == 1 {
		options.onError = min(max(errorMode(value.AsInts(l.get("error"))[0]), continueChunk), stopDocument)
	} else if l.readBool("error", false) && options.include {
		options.onError = continueChunk
	}
	return options
}

// readFigureFilter returns the filter for a chunk that drew figureCount figures.
func (l optionList) readFigureFilter(figureCount int) indexFilter {
	switch mode := l.readString("fig.keep"); {
	case mode == "none" || l.readString("fig.show") == "hide" || !l.readBool("output", true):
		return indexFilter{}
	case mode == "first":
		return indexFilter{indexes: []int{1}}
	case mode == "last":
		return indexFilter{indexes: []int{figureCount}}
	}
	return l.readFilter("fig.keep")
}

// formatAttributes returns the Pandoc attributes of the options class.KIND and attr.KIND, without braces.
func (l optionList) formatAttributes(kind blockKind) string {
	return strings.TrimSpace(l.formatClasses("class."+string(kind)) + " " +
		strings.Join(value.AsStrings(l.get("attr."+string(kind))), " "))
}

// formatClasses returns the classes in the option name as Pandoc attributes.
func (l optionList) formatClasses(name string) string {
	classes := strings.Fields(strings.Join(value.AsStrings(l.get(name)), " "))
	return strings.Join(value.Map(classes, func(class string) string {
		return "." + strings.TrimPrefix(class, ".")
	}), " ")
}

func (l optionList) readFigureSize() plot.Point {
	const pointsPerInch = 72
	readNumber := func(name string, index int, defaultValue float64) float64 {
		numbers := value.AsDoubles(l.get(name))
		if index >= len(numbers) {
			return defaultValue
		}
		if !(numbers[index] > 0 && numbers[index] <= 1000) {
			panic(value.Errorf("the chunk option '%s' must be a positive number up to 1000", name))
		}
		return numbers[index]
	}
	defaultSize := plot.DefaultSize().Scale(1.0 / pointsPerInch)
	width := readNumber("fig.dim", 0, readNumber("fig.width", 0, defaultSize.X))
	height := readNumber("fig.dim", 1, readNumber("fig.height", 0, defaultSize.Y))
	return plot.Pt(width, width*readNumber("fig.asp", 0, height/width)).Scale(pointsPerInch)
}
