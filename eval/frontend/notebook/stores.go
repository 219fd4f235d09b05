package notebook

import (
	"cmp"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

// knitState is the state that a running notebook shares with the knitr functions.
type knitState struct {
	stores        map[string]optionList // by the name of the R object, such as opts_chunk
	chunksByLabel map[string]*chunk
	labels        []string      // the keys of chunksByLabel, in the order of definition
	presentation  *Presentation // nil unless a notebook is running
	page          *Page         // nil unless a document is being rendered
	environment   *value.Env    // the argument envir of the running knit_child, or nil
}

// getEnvironment returns the environment of chunks, options and inline code.
func (k *knitState) getEnvironment(in *eval.Interp) *value.Env {
	return cmp.Or(k.environment, in.Global)
}

func (k *knitState) evaluate(in *eval.Interp, expression value.Value) value.Value {
	return in.Eval(expression, k.getEnvironment(in))
}

// outputHookNames are the entries of knit_hooks that format output. Any other entry is a chunk hook.
var outputHookNames = []string{"source", "output", "warning", "message", "error", "plot", "inline", "chunk"}

func (k *knitState) getStore(name string) optionList {
	if _, ok := k.stores[name]; !ok {
		k.setStore(name, newDefaultStore(name))
	}
	return k.stores[name]
}

func (k *knitState) setStore(name string, options optionList) {
	if k.stores == nil {
		k.stores = map[string]optionList{}
	}
	k.stores[name] = options
}

// findOutputHook returns the function that the notebook set as the output hook name, if there is one.
func (k *knitState) findOutputHook(name string) (value.Arg, bool) {
	hook := k.getStore("knit_hooks").get(name)
	_, isClosure := hook.(*value.Closure)
	return value.Named(name, hook), isClosure
}

func newDefaultStore(name string) (options optionList) {
	add := func(name string, v value.Value) { options = append(options, value.Named(name, v)) }
	switch name {
	case "opts_chunk":
		add("eval", value.Lgl(true))
		add("echo", value.Lgl(true))
		add("results", value.Str("markup"))
		add("comment", value.Str("##"))
		add("cache", value.Lgl(false))
		add("fig.keep", value.Str("high"))
		add("fig.show", value.Str("asis"))
		add("fig.width", value.Num(7))
		add("fig.height", value.Num(5.25))
		add("fig.cap", value.Null)
		add("out.width", value.Null)
		add("warning", value.Lgl(true))
		add("error", value.Lgl(false))
		add("message", value.Lgl(true))
		add("engine", value.Str("R"))
		add("include", value.Lgl(true))
	case "opts_knit":
		add("eval.after", value.Of([]string{"fig.cap", "fig.scap", "fig.alt"}))
		add("rmarkdown.pandoc.to", value.Str("html"))
	case "knit_hooks":
		for _, hookName := range outputHookNames {
			add(hookName, newDefaultOutputHook(hookName))
		}
	}
	return options
}

// newDefaultOutputHook returns the initial value of an output hook, which a notebook's own hook may call.
func newDefaultOutputHook(name string) value.Value {
	return eval.NewPrimitive(&eval.Builtin{Name: name, Params: "x, options = NULL", Fn: func(c *eval.Call) value.Value {
		switch name {
		case "inline":
			return value.Str(formatInlineValue(c.Interp, c.Arg("x")))
		case "chunk", "plot":
			return c.Arg("x")
		}
		text := strings.Join(c.Strings("x"), "\n")
		if name == "output" && optionList(value.Fields(c.Arg("options"))).readString("results") == "asis" {
			return value.Str(text)
		}
		return value.Str(formatCodeFence(text))
	}})
}

// newStoreAccessors returns a constructor of the R object for the store name: a list of functions.
func newStoreAccessors(name string) func() value.Value {
	return func() value.Value {
		var methods []value.Arg
		add := func(method, params string, fn func(c *eval.Call, k *knitState) value.Value) {
			methods = append(methods, value.Named(method, eval.NewPrimitive(&eval.Builtin{
				Name: name + "$" + method, Params: params,
				Fn: func(c *eval.Call) value.Value { return fn(c, c.State[knitState]()) },
			})))
		}
		add("get", "name, default = FALSE, drop = TRUE", func(c *eval.Call, k *knitState) value.Value {
			options := k.getStore(name)
			if c.Bool("default") {
				options = newDefaultStore(name)
			}
			if !c.Has("name") {
				return options.toList()
			}
			names := c.Strings("name")
			if len(names) == 1 && c.Bool("drop") {
				return options.get(names[0])
			}
			return options.selectByName(names).toList()
		})
		add("set", "...", func(c *eval.Call, k *knitState) value.Value {
			overrides := c.Dots()
			if len(overrides) == 1 && overrides[0].Name == "" {
				overrides = value.Fields(overrides[0].Value)
			}
			names := value.Map(overrides, func(option value.Arg) string { return option.Name })
			validateStoreKeys(name, names)
			previousOptions := k.getStore(name)
			k.setStore(name, mergeOptions(previousOptions, overrides...))
			return c.Invisible(previousOptions.selectByName(names).toList())
		})
		add("delete", "keys", func(c *eval.Call, k *knitState) value.Value {
			k.setStore(name, slices.DeleteFunc(slices.Clone(k.getStore(name)), func(option value.Arg) bool {
				return slices.Contains(c.Strings("keys"), option.Name)
			}))
			return c.Invisible(value.Null)
		})
		add("merge", "values", func(c *eval.Call, k *knitState) value.Value {
			return value.NewList(mergeOptions(k.getStore(name), value.Fields(c.Arg("values"))...)...)
		})
		add("restore", "target", func(c *eval.Call, k *knitState) value.Value {
			k.setStore(name, newDefaultStore(name))
			if c.Has("target") {
				k.setStore(name, value.Fields(c.Arg("target")))
			}
			return c.Invisible(value.Null)
		})
		return value.NewList(methods...)
	}
}

func (l optionList) selectByName(names []string) optionList {
	return value.Map(names, func(name string) value.Arg { return value.Named(name, l.get(name)) })
}

func validateStoreKeys(store string, keys []string) {
	for _, key := range keys {
		if key == "" {
			panic(value.Errorf("%s$set needs named arguments, or one list of them", store))
		}
		if store == "knit_hooks" && slices.Contains([]string{"document", "text", "evaluate", "evaluate.inline"}, key) {
			panic(value.Errorf("the hook '%s' is not provided", key))
		}
	}
}
